//! Writes the notes for the teacher about a pupil, such as "Handed in twice."

use std::collections::HashSet;
use std::path::PathBuf;

use super::luck::{self, ImprobableWins};
use super::name::NameIndex;
use super::order;
use super::pupils::Pupil;
use super::submission::Submission;
use crate::game::Rules;
use crate::text::{count, excerpt};
use crate::workbook::sheets::worksheet::PLAY_TAB;
use crate::workbook::{InvalidGuess, InvalidReason};

/// The most games that the notes list one by one. It equals the number of games on the default
/// worksheet.
const MAX_GAMES_LISTED: usize = 10;
const UNCLEAR_NAME: &str = "Another row has this name too. If both are one pupil, remove one file. \
    If not, type the first and last name into this file.";

/// The reasons for a note that do not show in the pupil's own files, but only in comparison with
/// the rest of the class.
pub(super) struct Findings {
    /// Whether another row has every word of this row's name, and may be the same pupil's.
    is_name_unclear: bool,
    /// Whether the name may have wrong letters, because it comes from a zip that does not state the
    /// encoding of its file names.
    may_be_misspelt: bool,
    has_other_secrets: bool,
    /// The number of games that count, if that is too few to compare the pupil with the others.
    pub few_games: Option<usize>,
    pub improbable_wins: Option<ImprobableWins>,
}

impl Findings {
    /// Returns the findings about each of `files`, which are the ranked files of a class.
    pub fn for_class(
        files: &[&Submission],
        rules: Rules,
        secrets: &[u32],
        unknown_encoding: &HashSet<PathBuf>,
    ) -> Vec<Self> {
        // A pupil who was absent says nothing about how many games there was time for.
        let played = files.iter().filter(|file| file.is_played());
        let minimum =
            order::minimum_games(played.map(|file| file.counted_games(rules).len()).collect());
        let index = NameIndex::of(files.iter().map(|file| &file.identity.name));
        let mut all: Vec<Self> = Vec::new();
        for (row, file) in files.iter().enumerate() {
            let (counted, identity) = (file.counted_games(rules), &file.identity);
            // A learning platform knows who is who, so its namesakes are different pupils.
            let may_be_same = |other: usize| {
                other != row && (file.account.is_none() || files[other].account.is_none())
            };
            all.push(Self {
                is_name_unclear: index.containing(&identity.name).any(may_be_same),
                may_be_misspelt: identity.text != file.typed_name()
                    && !identity.text.is_ascii()
                    && file
                        .file
                        .ancestors()
                        .any(|part| unknown_encoding.contains(part)),
                has_other_secrets: file.has_other_secrets(secrets),
                few_games: Some(counted.len()).filter(|&games| games < minimum),
                improbable_wins: luck::find_improbable_wins(&counted, rules),
            });
        }
        all
    }
}

/// Returns the notes about one pupil. A note on something doubtful also says what to do.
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
    if findings.is_name_unclear {
        notes.push(UNCLEAR_NAME.to_owned());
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
    if findings.has_other_secrets {
        notes.push(
            "Not on Class: most of the class has other secrets. Ask for this lesson's file."
                .to_owned(),
        );
    }
    notes.extend(unfinished_note(submission, rules));

    let invalid_guesses = &submission.worksheet.invalid_guesses;
    for invalid in invalid_guesses.iter().take(MAX_GAMES_LISTED) {
        notes.push(invalid_guess_note(invalid));
    }
    if let more @ 1.. = invalid_guesses.len().saturating_sub(MAX_GAMES_LISTED) {
        let more = count(more, "more game is", "more games are");
        notes.push(format!("{more} held up like that."));
    }

    if let Some(luck) = findings.improbable_wins {
        let (wins, round) = (luck.wins, luck.by_round);
        let when = if round == 1 { "in" } else { "by" };
        let played = count(luck.games, "game", "games");
        notes.push(format!(
            "Too lucky to believe: {wins} of {played} won {when} round {round}."
        ));
    }
    notes
}

/// Returns a note that lists the unfinished games which count as lost, if there are any.
///
/// A game that stopped at an invalid guess is left out here, because it has a note of its own.
fn unfinished_note(submission: &Submission, rules: Rules) -> Option<String> {
    let invalid_guesses = &submission.worksheet.invalid_guesses;
    let mut numbers: Vec<String> = Vec::new();
    for record in submission.counted_records(rules) {
        let has_slip = invalid_guesses.iter().any(|one| one.game == record.number);
        if !record.game.is_over() && !has_slip {
            numbers.push(record.number.to_string());
        }
    }
    let games = match numbers.len() {
        0 => return None,
        1 => format!("game {}", numbers[0]),
        2..=MAX_GAMES_LISTED => format!("games {}", numbers.join(", ")),
        many => format!("{many} games"),
    };
    Some(format!("Given up: {games}."))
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
