//! The output of the commands that only read: `show`, `stats` and `review`. Scripts rely on the
//! JSON keys, so the keys must not change.

use number_guess::text::printable;
use number_guess::{Review, Round, Snapshot, Step, Workbook};
use serde::Serialize;

use super::arguments::OutputOptions;
use super::failure::Failure;
use crate::command_text::command;
use crate::terminal::{READING, Spinner, format_line, print, tables};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Text,
    Json,
}

impl Format {
    pub fn of(output: &OutputOptions) -> Self {
        if output.json { Self::Json } else { Self::Text }
    }
}

#[derive(Serialize)]
struct ShowJson {
    rounds: Vec<Round>,
    secret: Option<u32>,
    outcome: Option<&'static str>,
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    rounds: &'a [Step],
    game: Option<u32>,
    skill: Option<f64>,
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    Ok(print(&json(value)?)?)
}

fn json(value: &impl Serialize) -> Result<String, Failure> {
    let json = serde_json::to_string(value).map_err(std::io::Error::from)?;
    Ok(json.chars().map(escaped).collect::<String>() + "\n")
}

/// Escapes a character that is not safe to print. JSON allows some characters that a terminal acts
/// on, such as U+009B.
fn escaped(character: char) -> String {
    let text = character.to_string();
    if printable(&text) == text {
        text
    } else {
        format!("\\u{:04x}", u32::from(character))
    }
}

fn read(workbook: &mut Workbook) -> Result<Snapshot, Failure> {
    Ok(Spinner::during(READING, || workbook.read())?)
}

pub(super) fn show(workbook: &mut Workbook, format: Format) -> Result<String, Failure> {
    let snapshot = read(workbook)?;
    let game = snapshot.table()?;
    if format == Format::Json {
        let secret = match game {
            Some(game) if !snapshot.is_in_play(game) => Some(game.secret()),
            _ => None,
        };
        return json(&ShowJson {
            rounds: game.map_or_else(Vec::new, |game| game.rounds().collect()),
            secret,
            outcome: game.map(|game| game.outcome().as_str()),
        });
    }
    Ok(match game {
        Some(game) if snapshot.is_in_play(game) => tables::game_in_play(game),
        Some(game) => tables::game(game),
        None => tables::empty_table(),
    })
}

pub(super) fn stats(workbook: &mut Workbook, format: Format) -> Result<String, Failure> {
    let stats = Spinner::during(READING, || workbook.read().map(|snapshot| snapshot.stats()))?;
    match format {
        Format::Json => json(&stats),
        Format::Text => Ok(tables::stats(&stats)),
    }
}

pub(super) fn review(
    workbook: &mut Workbook,
    number: Option<u32>,
    format: Format,
) -> Result<String, Failure> {
    let snapshot = read(workbook)?;
    let record = snapshot
        .records()
        .rfind(|record| number.is_none_or(|number| record.number == number));
    let game = match (record, number) {
        (Some(record), _) => Some(&record.game),
        (None, Some(number)) => return Err(no_such_game(&snapshot, number).into()),
        // The macro workbook has no history, but it may have a game in its guess table.
        (None, None) => snapshot.table()?,
    };
    let number = record.map(|record| record.number);
    let review = game.map(Review::of);
    if format == Format::Json {
        let rounds = review.as_ref().map_or(&[][..], Review::steps);
        return json(&ReviewJson {
            rounds,
            game: number,
            skill: review.as_ref().and_then(Review::skill),
        });
    }
    Ok(match game.zip(review) {
        Some((game, review)) => tables::review(number, game, &review, &snapshot),
        None => format_line(&format!(
            "There is no game to review. Play one with {}.",
            command("play")
        )),
    })
}

fn no_such_game(snapshot: &Snapshot, number: u32) -> String {
    let numbers = || snapshot.records().map(|record| record.number);
    match numbers().min().zip(numbers().max()) {
        Some((first, last)) => {
            format!("the history has no game {number}. Its first is {first}, and its last {last}.")
        }
        None => format!(
            "the history has no game {number}, nor any other. Play one with {}.",
            command("play")
        ),
    }
}
