//! Writes the notes for the teacher about a pupil, such as "Handed in twice."

use super::luck::ImprobableWins;
use super::naming::PupilName;
use super::pupils::Pupil;
use super::submission::Submission;
use crate::game::Rules;
use crate::text::{count, excerpt};
use crate::workbook::sheets::worksheet::PLAY_TAB;
use crate::workbook::{InvalidGuess, InvalidReason, Record};

/// The most games that the notes list one by one. It equals the number of games on the default
/// worksheet.
const MAX_GAMES_LISTED: usize = 10;

/// The reasons for a note that do not show in the pupil's own files, but only in comparison with
/// the rest of the class.
pub(super) struct Findings<'a> {
    pub name: &'a PupilName,
    /// Whether the name may have wrong letters, because it comes from a zip that does not state the
    /// encoding of its file names.
    pub may_be_misspelt: bool,
    /// The number of games that count, if that is too few to compare the pupil with the others.
    pub few_games: Option<usize>,
    pub improbable_wins: Option<ImprobableWins>,
    /// The secrets that most of the class has, if there are such secrets.
    pub class_secrets: Option<&'a [u32]>,
}

/// Returns the notes about one pupil, each as a short sentence.
pub(super) fn for_pupil(pupil: &Pupil, findings: &Findings, rules: Rules) -> Vec<String> {
    let submission = &pupil.file;
    let mut notes: Vec<String> = Vec::new();
    let handed_in = pupil
        .files()
        .filter(|file| file.is_played() && !file.is_working_copy());
    match handed_in.count() {
        ..=1 => {}
        2 => notes.push("Handed in twice.".to_owned()),
        times => notes.push(format!("Handed in {times} times.")),
    }
    match findings.name.similar_rows {
        ..=1 => {}
        files if findings.name.is_typed => {
            notes.push(format!("The same name is in {files} files."))
        }
        files => notes.push(format!("A similar name is in {files} files.")),
    }
    if submission.is_working_copy() {
        notes.push("This is a working copy, which was not handed in.".to_owned());
    }
    if findings.may_be_misspelt {
        notes.push("For the right name, unpack the zip first.".to_owned());
    }
    if let Some(tab) = &submission.worksheet.copied_tab {
        notes.push(format!(
            "The guesses on the tab \"{}\" count only if you copy them to {PLAY_TAB}.",
            excerpt(tab, 40)
        ));
    }

    if !submission.is_played() {
        notes.push("No games played.".to_owned());
    } else if let Some(games) = findings.few_games
        && !submission.records.is_empty()
    {
        notes.push(match games {
            0 => "Few games: none counts.".to_owned(),
            _ => format!("Few games: only {}.", count(games, "counts", "count")),
        });
    }
    let left_out = submission.records.len() - submission.records_with(rules).count();
    if left_out > 0 {
        notes.push(format!(
            "Left out: {} by other rules.",
            count(left_out, "game", "games")
        ));
    }
    if submission.has_other_secrets(findings.class_secrets) {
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

    if let Some(ImprobableWins {
        wins,
        games,
        by_round,
    }) = findings.improbable_wins
    {
        let when = if by_round == 1 { "in" } else { "by" };
        let played = count(games, "game", "games");
        notes.push(format!(
            "Too lucky to believe: {wins} of {played} won {when} round {by_round}."
        ));
    }
    notes
}

/// Returns a note that lists the pupil's unfinished games, if there are any.
///
/// A game that stopped at an invalid guess is left out here, because it has a note of its own.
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
