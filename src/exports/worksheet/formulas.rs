//! The rules of the game as formulas, using only functions that every spreadsheet program has.
//!
//! A round counts if its guess is a whole number in range, and the round above it was a wrong
//! guess. `workbook/read/worksheet.rs` must count the same rounds.
//!
//! A formula refers to a guess by its offset from the cell with the round's number, which is
//! locked. A plain reference would follow a guess that is cut and pasted, or would turn into
//! `#REF!`. Validation and conditional formats refer only to their own sheet, because some programs
//! do not let them refer to another.

use super::layout::Board;
use super::wording::{ENTRY_IS_TEXT, ROUND_SKIPPED, SCORE, prompt};
use crate::game::words::{LOST, WON, fill_placeholder};
use crate::game::{Hint, Outcome, Rejection, Status, Swatch};
use crate::workbook::sheets::worksheet::SECRETS_TAB;

/// Returns the formula of a status cell. The cell shows the prompt, the status, or what is wrong
/// with the entry. The formula has to check the entry itself, because validation does not apply to
/// pasted values.
pub(super) fn status(board: Board, round: u32) -> String {
    let guess = guess(board, round);
    let secret = secret(board);
    let (lowest, highest) = board.rules.range().into_inner();
    let not_whole = Rejection::NotWhole.cause();

    let mut if_blank = quoted(&prompt(board.rules, round));
    if round > 1 {
        if_blank = nested_ifs(&[(is_wrong_guess(board, round - 1), if_blank)], "");
    }
    let mut cases = vec![(format!("ISBLANK({guess})"), if_blank)];
    if round > 1 {
        cases.extend([
            (
                is_won(board, round - 1),
                quoted(&Rejection::GameOver.cause()),
            ),
            (
                format!("NOT({})", is_wrong_guess(board, round - 1)),
                quoted(ROUND_SKIPPED),
            ),
        ]);
    }
    cases.extend([
        (format!("ISTEXT({guess})"), quoted(ENTRY_IS_TEXT)),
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
    nested_ifs(&cases, Status::Correct.as_str())
}

/// Returns the formula of a [hint] cell. `round` must be 2 or more.
///
/// [hint]: crate::Hint
pub(super) fn hint(board: Board, round: u32) -> String {
    let guess = guess(board, round);
    let secret = secret(board);
    let previous = format!("OFFSET({},-1,1)", board.round_cell(round));
    let cases = [
        (format!("NOT({})", is_wrong_guess(board, round)), quoted("")),
        (
            format!("ABS({guess}-{secret})<ABS({previous}-{secret})"),
            quoted(Hint::Warmer.as_str()),
        ),
    ];
    nested_ifs(&cases, Hint::Colder.as_str())
}

/// Returns the formula that shows `Won` or `Lost` once the game is over.
pub(super) fn outcome(board: Board) -> String {
    let [won, lost] = [Outcome::Won, Outcome::Lost].map(|outcome| quoted(outcome.as_str()));
    when_game_over(board, won, lost)
}

/// Returns the formula that shows the game-over line once the game is over.
pub(super) fn closing_line(board: Board) -> String {
    let winning_round = format!(
        "MATCH({},{},0)",
        quoted(Status::Correct.as_str()),
        statuses(board, board.rules.last_round())
    );
    let values = [("round", winning_round), ("secret", secret(board))];
    when_game_over(
        board,
        text_formula(WON, &values),
        text_formula(LOST, &values),
    )
}

/// Returns the formula that shows how many games on the boards from `first` to `last` are won, lost
/// and left. Also returns the text that it shows before any game is over.
pub(super) fn score(first: Board, last: Board) -> (String, String) {
    let outcomes = first.outcome_cell().to(last.outcome_cell());
    let [won, lost] = [Outcome::Won, Outcome::Lost]
        .map(|outcome| format!("COUNTIF({outcomes},{})", quoted(outcome.as_str())));
    let left = format!("({}-{won}-{lost})", last.number);
    let formula = text_formula(SCORE, &[("won", won), ("lost", lost), ("left", left)]);
    let mut result = SCORE.to_owned();
    for (name, value) in [("won", 0), ("lost", 0), ("left", last.number)] {
        result = fill_placeholder(&result, name, value);
    }
    (formula, result)
}

/// Returns the validation formula of a guess cell, which is true if the entry is acceptable. A
/// validation formula may be at most 255 characters long.
pub(super) fn is_valid_guess(board: Board, round: u32) -> String {
    let entry = board.guess_cell(round).to_string();
    let (lowest, highest) = board.rules.range().into_inner();
    let mut tests = format!("{entry}=INT({entry}),{entry}>={lowest},{entry}<={highest}");
    if round > 1 {
        tests += &format!(",{}", is_wrong_guess(board, round - 1));
    }
    format!("IF({},AND({tests}),FALSE)", is_number(&entry))
}

/// Returns a conditional format's formula, which is true if the first round's status or hint is the
/// word of `swatch`. Spreadsheet programs adjust the formula for the rows below.
pub(super) fn has_colour(board: Board, swatch: Swatch) -> String {
    let word = quoted(swatch.word);
    format!(
        "OR(${}={word},${}={word})",
        board.status_cell(1),
        board.hint_cell(1)
    )
}

/// Returns a formula that gives `if_won` or `if_lost`, or empty text while the game is unfinished.
fn when_game_over(board: Board, if_won: String, if_lost: String) -> String {
    let last = board.rules.last_round();
    let cases = [
        (is_won(board, last), if_won),
        (is_wrong_guess(board, last), if_lost),
    ];
    nested_ifs(&cases, "")
}

fn guess(board: Board, round: u32) -> String {
    format!("OFFSET({},0,1)", board.round_cell(round))
}

fn secret(board: Board) -> String {
    format!("{SECRETS_TAB}!{}", board.secret_cell())
}

fn statuses(board: Board, up_to: u32) -> String {
    board
        .status_cell(1)
        .to(board.status_cell(up_to))
        .to_string()
}

fn is_won(board: Board, by_round: u32) -> String {
    let correct = quoted(Status::Correct.as_str());
    format!("COUNTIF({},{correct})>0", statuses(board, by_round))
}

fn is_wrong_guess(board: Board, round: u32) -> String {
    let status = board.status_cell(round);
    let [high, low] = [Status::TooHigh, Status::TooLow].map(|wrong| quoted(wrong.as_str()));
    format!("OR({status}={high},{status}={low})")
}

/// Returns a formula that is true if `cell` holds a number. `ISNUMBER` is not enough, because
/// LibreOffice treats `TRUE` as a number.
fn is_number(cell: &str) -> String {
    format!("AND(ISNUMBER({cell}),NOT(ISLOGICAL({cell})))")
}

/// Returns nested `IF`s that give the result of the first case whose test is true, or else the text
/// `otherwise`. Later tests are not evaluated, so they never see a value that an earlier test has
/// caught.
fn nested_ifs(cases: &[(String, String)], otherwise: &str) -> String {
    let mut formula = quoted(otherwise);
    for (test, result) in cases.iter().rev() {
        formula = format!("IF({test},{result},{formula})");
    }
    formula
}

/// Returns a formula for the text `template`, in which each `{name}` is replaced by the result of
/// its formula in `values`.
fn text_formula(template: &str, values: &[(&str, String)]) -> String {
    let mut formula = quoted(template);
    for (name, value) in values {
        formula = fill_placeholder(&formula, name, format!("\"&{value}&\""));
    }
    formula
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
