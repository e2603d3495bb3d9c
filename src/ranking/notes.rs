//! What a teacher would want to look at in a hand-in.

use super::hand_in::HandIn;
use super::luck::{self, Windfall};
use super::naming::Name;
use crate::game::Rules;
use crate::text::count;
use crate::workbook::{Fault, Slip};

/// One for each game of the usual worksheet.
const SLIPS_NAMED: usize = 10;

pub(super) fn about(
    hand_in: &HandIn,
    name: &Name,
    rules: Rules,
    has_few_games: bool,
) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    match name.hand_ins {
        ..=1 => {}
        2 => notes.push("Handed in twice.".to_owned()),
        times => notes.push(format!("Handed in {times} times.")),
    }

    let games = hand_in.games_by(rules);
    if hand_in.records.is_empty() {
        notes.push("No games played.".to_owned());
    } else if has_few_games {
        notes.push(format!(
            "Few games: {} finished.",
            hand_in.finished_by(rules)
        ));
    }
    let left_out = hand_in.records.len() - games.len();
    if left_out > 0 {
        notes.push(format!(
            "Left out: {} by other rules.",
            count(left_out, "game", "games")
        ));
    }

    let slips = &hand_in.form.slips;
    notes.extend(slips.iter().take(SLIPS_NAMED).map(about_slip));
    if slips.len() > SLIPS_NAMED {
        let more = count(slips.len() - SLIPS_NAMED, "more game is", "more games are");
        notes.push(format!("{more} held up like that."));
    }

    if let Some(Windfall { wins, by_round }) = luck::windfall(&games, rules) {
        let when = if by_round == 1 { "in" } else { "by" };
        let played = count(games.len(), "game", "games");
        notes.push(format!(
            "Too lucky to believe: {wins} of {played} won {when} round {by_round}."
        ));
    }
    notes
}

fn about_slip(slip: &Slip) -> String {
    let fault = match slip.fault {
        Fault::Text => "is text, not a number",
        Fault::NotWhole => "is not a whole number",
        Fault::OutOfRange => "is out of range",
        Fault::AfterAGap => "follows an empty round",
    };
    format!(
        "Game {}: \"{}\" in cell {} {fault}.",
        slip.game, slip.entry, slip.cell
    )
}
