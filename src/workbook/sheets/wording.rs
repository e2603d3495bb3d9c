//! The sheets' own words. They are also how a save tells our cells from the owner's, since styles
//! and positions do not survive every program.

use crate::coach::{CAPTIONS, NARROWING_HEADINGS, ODDS_HEADINGS};
use crate::game::words::RATINGS;
use crate::game::{Outcome, Rules, Status};
use crate::text::TITLE;
use crate::workbook::stamp;

pub(crate) const RULES_HEADINGS: [&str; 4] = ["Rules", "Lowest", "Highest", "Rounds"];
pub(crate) const SECRET: &str = "Secret";
pub(crate) const OUTCOME: &str = "Outcome";
pub(crate) const NO_LIMIT: &str = "no limit";
pub(crate) const GAME_OVER: &str = "Game over:";
pub(super) const REDRAWN: &str =
    "The game redraws this sheet. Write to the right of column J, or on a sheet of your own.";

pub(crate) const STATS_TITLE: &str = "Statistics";
pub(crate) const STATS_HEADINGS: [&str; 8] = [
    "Game",
    "Played",
    "Won",
    "Lost",
    "Unfinished",
    "Win rate",
    "Current streak",
    "Best streak",
];
pub(crate) const SKILL: &str = "Skill";
pub(super) const AVERAGE: &str = "Average guesses";
pub(super) const HELPED: &str = "With help";
pub(super) const WON_IN_ROUND: &str = "Won in round";
pub(super) const RECENT_GAME: &str = "Recent game";
pub(super) const CUSTOM_GAME: &str = "custom game";
pub(super) const NO_GAMES: &str = "No games yet.";
pub(crate) const NO_FIGURE: &str = "–";
/// What each table on `Stats` begins with.
pub(crate) const FIRST_HEADINGS: [&str; 3] = [STATS_HEADINGS[0], WON_IN_ROUND, RECENT_GAME];

/// Words that only earlier releases wrote. Add any that you reword, or they pass for the owner's.
const RETIRED: [&str; 3] = [
    "no odds",
    "Wins",
    "A chance is that of winning after the guess, with perfect play from there.",
];

/// Whether `Game` or `Stats` could hold this text by our hand. A verdict is known by its place.
pub(crate) fn is_ours(text: &str) -> bool {
    let lists: [&[&str]; 9] = [
        &[
            TITLE,
            SECRET,
            OUTCOME,
            NO_LIMIT,
            REDRAWN,
            STATS_TITLE,
            SKILL,
            AVERAGE,
            HELPED,
        ],
        &[WON_IN_ROUND, RECENT_GAME, CUSTOM_GAME, NO_GAMES, NO_FIGURE],
        &RULES_HEADINGS,
        &STATS_HEADINGS,
        &ODDS_HEADINGS,
        &NARROWING_HEADINGS,
        &CAPTIONS,
        &RATINGS,
        &RETIRED,
    ];
    let text = Vec::from_iter(text.split_whitespace())
        .join(" ")
        .to_lowercase();
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(&text));
    let is_word_of = |rules: Rules| {
        let legend = rules.legend().map(|swatch| [swatch.word, swatch.meaning]);
        let is_label = text == rules.name() || text.starts_with(&format!("{} (", rules.name()));
        is_label || is_among(legend.as_flattened()) || is_among(rules.headings())
    };
    let beginnings = ["I have a number between ", GAME_OVER, stamp::PREFIX];
    lists.into_iter().any(is_among)
        || Rules::STANDARD.into_iter().any(is_word_of)
        || is_among(&Status::ALL.map(Status::as_str))
        || is_among(&Outcome::ALL.map(Outcome::as_str))
        || beginnings
            .iter()
            .any(|start| text.starts_with(&start.to_lowercase()))
        || is_span(&text)
}

/// `24 to 36` or `only 42`.
fn is_span(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    match text.split_once(" to ") {
        Some((first, last)) => is_number(first) && is_number(last),
        None => text.strip_prefix("only ").is_some_and(is_number),
    }
}
