//! Writes the notes for the teacher about a submitted file, such as "Handed in twice."
//!
//! A *worksheet* here is the file that a pupil plays by typing into cells. All pupils normally get
//! copies of one worksheet, with the same secrets in the same order.

use super::luck::{self, ImprobableWins};
use super::naming::PupilName;
use super::submission::Submission;
use crate::game::Rules;
use crate::text::{count, excerpt};
use crate::workbook::sheets::worksheet::PLAY_TAB;
use crate::workbook::{InvalidGuess, InvalidReason, Record};

/// The most games that the notes list one by one. It equals the number of games on the default
/// worksheet.
const MAX_GAMES_LISTED: usize = 10;

/// What is normal in the class, which each submission is compared with.
pub(super) struct ClassNorms {
    /// The rules that are being ranked.
    pub rules: Rules,
    /// How many games a pupil must finish to be ranked with the others.
    pub minimum_games: usize,
    /// The secrets that more than half of the worksheets have, if there are such secrets.
    pub secrets: Option<Vec<u32>>,
}

/// Returns the notes about one submitted file, each as a short sentence.
pub(super) fn for_submission(
    submission: &Submission,
    name: &PupilName,
    class: &ClassNorms,
    has_few_games: bool,
) -> Vec<String> {
    let rules = class.rules;
    let mut notes: Vec<String> = Vec::new();
    match name.submission_count {
        ..=1 => {}
        2 => notes.push("Handed in twice.".to_owned()),
        times => notes.push(format!("Handed in {times} times.")),
    }
    if name.same_typed_name_count > 1 {
        notes.push(format!(
            "The same name is typed in {} files.",
            name.same_typed_name_count
        ));
    }
    if name.is_working_copy {
        notes.push("This is a working copy, which was not handed in.".to_owned());
    }
    if name.may_be_misspelt {
        notes.push("For the right name, unpack the zip first.".to_owned());
    }
    if let Some(tab) = &submission.worksheet.copied_tab {
        notes.push(format!(
            "The guesses on the tab \"{}\" count only if you copy them to {PLAY_TAB}.",
            excerpt(tab, 40)
        ));
    }

    let games = submission.games_with(rules);
    if !submission.is_played() {
        notes.push("No games played.".to_owned());
    } else if has_few_games && !submission.records.is_empty() {
        notes.push(format!(
            "Few games: {} finished.",
            submission.count_finished(rules)
        ));
    }
    let left_out = submission.records.len() - games.len();
    if left_out > 0 {
        notes.push(format!(
            "Left out: {} by other rules.",
            count(left_out, "game", "games")
        ));
    }
    if let (Some(own), Some(usual)) = (submission.worksheet_secrets(), &class.secrets)
        && own != usual
    {
        notes.push("Not the same secrets as most of the class.".to_owned());
    }
    notes.extend(unfinished_note(submission, rules));

    let invalid_guesses = &submission.worksheet.invalid_guesses;
    notes.extend(
        invalid_guesses
            .iter()
            .take(MAX_GAMES_LISTED)
            .map(invalid_guess_note),
    );
    if invalid_guesses.len() > MAX_GAMES_LISTED {
        let more = count(
            invalid_guesses.len() - MAX_GAMES_LISTED,
            "more game is",
            "more games are",
        );
        notes.push(format!("{more} held up like that."));
    }

    if let Some(ImprobableWins { wins, by_round }) = luck::find_improbable_wins(&games, rules) {
        let when = if by_round == 1 { "in" } else { "by" };
        let played = count(games.len(), "game", "games");
        notes.push(format!(
            "Too lucky to believe: {wins} of {played} won {when} round {by_round}."
        ));
    }
    notes
}

/// Returns a note that lists the pupil's unfinished games, if there are any.
///
/// Skill ignores unfinished games, so a pupil could raise it by giving up. A game that stopped at
/// an invalid guess is left out here, because it has a note of its own.
fn unfinished_note(submission: &Submission, rules: Rules) -> Option<String> {
    let mut numbers: Vec<String> = Vec::new();
    for Record { number, game, .. } in &submission.records {
        let has_slip = submission
            .worksheet
            .invalid_guesses
            .iter()
            .any(|invalid| invalid.game == *number);
        if game.rules() == rules && !game.is_over() && !has_slip {
            numbers.push(number.to_string());
        }
    }
    let games = match numbers.len() {
        0 => return None,
        1 => format!("game {}", numbers[0]),
        2..=MAX_GAMES_LISTED => format!("games {}", numbers.join(", ")),
        many => format!("{many} games"),
    };
    Some(format!("Unfinished: {games}."))
}

fn invalid_guess_note(invalid: &InvalidGuess) -> String {
    let fault = match invalid.reason {
        InvalidReason::Text => "is text, not a number",
        InvalidReason::NotWhole => "is not a whole number",
        InvalidReason::OutOfRange => "is out of range",
        InvalidReason::AfterAGap => "follows an empty round",
    };
    format!(
        "Game {}: \"{}\" in cell {} {fault}.",
        invalid.game, invalid.value, invalid.cell
    )
}
