//! The output of the commands that only read: `show`, `stats` and `review`. Scripts rely on the
//! JSON keys, so the keys must not change.

use number_guess::text::printable;
use number_guess::{Review, Round, Snapshot, Step, Workbook};
use serde::Serialize;

use super::arguments::OutputOptions;
use super::failure::Failure;
use super::missing::refuse_if_renamed;
use crate::report;
use crate::terminal::{READING, Spinner, print, print_line, tables};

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
    let json = serde_json::to_string(value).map_err(std::io::Error::from)?;
    Ok(print(
        &(json.chars().map(escaped).collect::<String>() + "\n"),
    )?)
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
    refuse_if_renamed(workbook)?;
    Ok(Spinner::during(READING, || workbook.read())?)
}

pub(super) fn show(workbook: &mut Workbook, output: &OutputOptions) -> Result<(), Failure> {
    let snapshot = read(workbook)?;
    let game = snapshot.table()?;
    if output.json {
        let secret = match game {
            Some(game) if !snapshot.is_in_play(game) => Some(game.secret()),
            _ => None,
        };
        return print_json(&ShowJson {
            rounds: game.map_or_else(Vec::new, |game| game.rounds().collect()),
            secret,
            outcome: game.map(|game| game.outcome().as_str()),
        });
    }
    let text: String = match game {
        Some(game) if snapshot.is_in_play(game) => tables::game_in_play(game),
        Some(game) => tables::game(game),
        None => tables::empty_table(),
    };
    print(&text)?;
    if let Some(line) = snapshot.share_line() {
        print_line(&line)?;
    }
    Ok(())
}

pub(super) fn stats(workbook: &mut Workbook, output: &OutputOptions) -> Result<(), Failure> {
    let snapshot = read(workbook)?;
    let stats = Spinner::during(READING, || snapshot.stats());
    if output.json {
        return print_json(&stats);
    }
    Ok(print(&tables::report(report::stats(stats)))?)
}

pub(super) fn review(
    workbook: &mut Workbook,
    number: Option<u32>,
    output: &OutputOptions,
) -> Result<(), Failure> {
    let snapshot = read(workbook)?;
    let record = match number {
        Some(number) => snapshot.records().rfind(|record| record.number == number),
        None => snapshot.latest(),
    };
    let game = match (record, number) {
        (Some(record), _) => Some(&record.game),
        (None, Some(number)) => return Err(no_such_game(&snapshot, number).into()),
        // The macro workbook has no history, but it may have a game in its guess table.
        (None, None) => snapshot.table()?,
    };
    let number = record.map(|record| record.number);
    if output.json {
        let review = game.map(Review::of);
        return print_json(&ReviewJson {
            rounds: review.as_ref().map_or(&[][..], Review::steps),
            game: number,
            skill: review.as_ref().and_then(Review::skill),
        });
    }
    let Some(game) = game else {
        return Ok(print_line(report::NO_REVIEW)?);
    };
    let blocks = report::review(number, game, snapshot.is_in_play(game));
    Ok(print(&tables::report(blocks))?)
}

fn no_such_game(snapshot: &Snapshot, number: u32) -> String {
    let numbers = || snapshot.records().map(|record| record.number);
    match numbers().min().zip(numbers().max()) {
        Some((first, last)) => {
            format!("the history has no game {number}. Its first is {first}, and its last {last}.")
        }
        None => format!("the history has no game {number}, nor any other. Play one first."),
    }
}
