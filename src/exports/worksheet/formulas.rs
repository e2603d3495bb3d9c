//! The rules of the game as formulas, in functions that every spreadsheet program has.
//!
//! A round counts if its guess is a whole number in range, and the round above it was a miss.
//! `read/worksheet.rs` must count the same rounds.
//!
//! Cells reach a guess by its offset from the round's number, which is locked. A plain reference
//! would follow a guess that is cut and pasted, or turn into `#REF!`. Validation and colours look
//! only at their own sheet, since not every program lets them look at another.

use super::layout::Board;
use super::wording::{IS_TEXT, SCORE, SKIPPED, prompt};
use crate::game::words::{LOST, WON, fill};
use crate::game::{Hint, Outcome, Rejection, Status, Swatch};
use crate::workbook::sheets::worksheet::SECRETS_TAB;

/// The prompt, the clue, or what is wrong with the entry, since validation does not see a paste.
pub(super) fn status(board: Board, round: u32) -> String {
    let (guess, secret) = (guess(board, round), secret(board));
    let (lowest, highest) = board.rules.range().into_inner();
    let not_whole = Rejection::NotWhole.cause();

    let mut asking = quoted(&prompt(board.rules, round));
    if round > 1 {
        asking = first_of(&[(is_miss(board, round - 1), asking)], "");
    }
    let mut cases = vec![(format!("ISBLANK({guess})"), asking)];
    if round > 1 {
        cases.extend([
            (
                is_won(board, round - 1),
                quoted(&Rejection::GameOver.cause()),
            ),
            (
                format!("NOT({})", is_miss(board, round - 1)),
                quoted(SKIPPED),
            ),
        ]);
    }
    cases.extend([
        (format!("ISTEXT({guess})"), quoted(IS_TEXT)),
        (format!("NOT({})", is_number(&guess)), quoted(&not_whole)),
        (format!("{guess}<>INT({guess})"), quoted(&not_whole)),
        (
            format!("OR({guess}<{lowest},{guess}>{highest})"),
            quoted(&Rejection::OutOfRange.cause()),
        ),
        (
            format!("{guess}>{secret}"),
            quoted(Status::TooHigh.as_str()),
        ),
        (format!("{guess}<{secret}"), quoted(Status::TooLow.as_str())),
    ]);
    first_of(&cases, Status::Correct.as_str())
}

/// For a round after the first.
pub(super) fn hint(board: Board, round: u32) -> String {
    let (guess, secret) = (guess(board, round), secret(board));
    let previous = format!("OFFSET({},-1,1)", board.round(round));
    let cases = [
        (format!("NOT({})", is_miss(board, round)), quoted("")),
        (
            format!("ABS({guess}-{secret})<ABS({previous}-{secret})"),
            quoted(Hint::Warmer.as_str()),
        ),
    ];
    first_of(&cases, Hint::Colder.as_str())
}

pub(super) fn outcome(board: Board) -> String {
    let [won, lost] = [Outcome::Won, Outcome::Lost].map(|outcome| quoted(outcome.as_str()));
    at_the_end(board, won, lost)
}

pub(super) fn closing_line(board: Board) -> String {
    let winning_round = format!(
        "MATCH({},{},0)",
        quoted(Status::Correct.as_str()),
        statuses(board, board.rules.last_round())
    );
    let values = [("round", winning_round), ("secret", secret(board))];
    at_the_end(board, joined(WON, &values), joined(LOST, &values))
}

/// The formula, and its result before any game is over.
pub(super) fn score(first: Board, last: Board) -> (String, String) {
    let outcomes = first.outcome().to(last.outcome());
    let [won, lost] = [Outcome::Won, Outcome::Lost]
        .map(|outcome| format!("COUNTIF({outcomes},{})", quoted(outcome.as_str())));
    let left = format!("({}-{won}-{lost})", last.number);
    (
        joined(SCORE, &[("won", won), ("lost", lost), ("left", left)]),
        fill(
            &fill(&fill(SCORE, "won", 0), "lost", 0),
            "left",
            last.number,
        ),
    )
}

/// Whether what is being typed may stand. It may be at most 255 characters long.
pub(super) fn is_allowed(board: Board, round: u32) -> String {
    let entry = board.guess(round).to_string();
    let (lowest, highest) = board.rules.range().into_inner();
    let mut tests = format!("{entry}=INT({entry}),{entry}>={lowest},{entry}<={highest}");
    if round > 1 {
        tests += &format!(",{}", is_miss(board, round - 1));
    }
    format!("IF({},AND({tests}),FALSE)", is_number(&entry))
}

/// Whether the first guess takes this colour. Programs shift it to the rows below.
pub(super) fn has_colour(board: Board, swatch: Swatch) -> String {
    let word = quoted(swatch.word);
    format!("OR(${}={word},${}={word})", board.status(1), board.hint(1))
}

fn at_the_end(board: Board, if_won: String, if_lost: String) -> String {
    let last = board.rules.last_round();
    let cases = [
        (is_won(board, last), if_won),
        (is_miss(board, last), if_lost),
    ];
    first_of(&cases, "")
}

fn guess(board: Board, round: u32) -> String {
    format!("OFFSET({},0,1)", board.round(round))
}

fn secret(board: Board) -> String {
    format!("{SECRETS_TAB}!{}", board.secret())
}

fn statuses(board: Board, up_to: u32) -> String {
    board.status(1).to(board.status(up_to)).to_string()
}

fn is_won(board: Board, by_round: u32) -> String {
    let correct = quoted(Status::Correct.as_str());
    format!("COUNTIF({},{correct})>0", statuses(board, by_round))
}

fn is_miss(board: Board, round: u32) -> String {
    let status = board.status(round);
    let [high, low] = [Status::TooHigh, Status::TooLow].map(|miss| quoted(miss.as_str()));
    format!("OR({status}={high},{status}={low})")
}

/// To LibreOffice, `TRUE` is a number.
fn is_number(cell: &str) -> String {
    format!("AND(ISNUMBER({cell}),NOT(ISLOGICAL({cell})))")
}

/// The result of the first test that holds. No later one is tried, so none meets a bad value.
fn first_of(cases: &[(String, String)], otherwise: &str) -> String {
    cases
        .iter()
        .rfold(quoted(otherwise), |rest, (test, result)| {
            format!("IF({test},{result},{rest})")
        })
}

/// A sentence of the game, with a formula in place of each `{name}`.
fn joined(pattern: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(quoted(pattern), |text, (name, value)| {
        fill(&text, name, format!("\"&{value}&\""))
    })
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
