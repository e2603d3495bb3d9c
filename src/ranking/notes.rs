//! What a teacher would want to look at in a hand-in.

use super::hand_in::HandIn;
use super::luck::{self, Windfall};
use super::naming::Name;
use crate::game::Rules;
use crate::text::{count, excerpt};
use crate::workbook::sheets::worksheet::PLAY_TAB;
use crate::workbook::{Fault, Record, Slip};

/// One for each game of the usual worksheet.
const GAMES_NAMED: usize = 10;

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
    if name.may_be_misspelt {
        notes.push("For the right name, unpack the zip first.".to_owned());
    }
    if let Some(tab) = &hand_in.form.copied_tab {
        notes.push(format!(
            "The guesses on the tab \"{}\" count only if you copy them to {PLAY_TAB}.",
            excerpt(tab, 40)
        ));
    }

    let games = hand_in.games_by(rules);
    if !hand_in.is_played() {
        notes.push("No games played.".to_owned());
    } else if has_few_games && !hand_in.records.is_empty() {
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
    notes.extend(about_unfinished(hand_in, rules));

    let slips = &hand_in.form.slips;
    notes.extend(slips.iter().take(GAMES_NAMED).map(about_slip));
    if slips.len() > GAMES_NAMED {
        let more = count(slips.len() - GAMES_NAMED, "more game is", "more games are");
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

/// Skill leaves these out, so giving up before a last guess can raise it. A game that a slip holds
/// up has a note of its own.
fn about_unfinished(hand_in: &HandIn, rules: Rules) -> Option<String> {
    let mut numbers: Vec<String> = Vec::new();
    for Record { number, game, .. } in &hand_in.records {
        let has_slip = hand_in.form.slips.iter().any(|slip| slip.game == *number);
        if game.rules() == rules && !game.is_over() && !has_slip {
            numbers.push(number.to_string());
        }
    }
    let games = match numbers.len() {
        0 => return None,
        1 => format!("game {}", numbers[0]),
        2..=GAMES_NAMED => format!("games {}", numbers.join(", ")),
        many => format!("{many} games"),
    };
    Some(format!("Unfinished: {games}."))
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
