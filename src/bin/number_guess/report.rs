//! The words and figures of the review and the statistics, which both front ends draw.

use number_guess::text::{count, one_decimal, percent};
use number_guess::{Error, Game, Record, Review, Stats, Step, Workbook};

use crate::session::Attempt;

/// The characters that draw a skill from 0 to 1.
pub const SKILL_BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const LONGEST_BAR: u32 = 30;
const NO_GAMES: &str = "The history holds no games. Play one first.";
pub const NO_REVIEW: &str = "There is no game to review. Play one first.";

/// One part of a review or of the statistics.
pub enum Block {
    Bold(String),
    Line(String),
    /// A table, given by its headings and its rows.
    Table(Vec<&'static str>, Vec<Vec<String>>),
    /// A row of a chart, given by its label, its bar and its figure.
    Bar(u32, String, u32),
}

pub fn stats(all: Vec<Stats>) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for stats in all {
        if !blocks.is_empty() {
            blocks.push(Block::Line(String::new()));
        }
        blocks.push(Block::Bold(stats.rules.full_title()));
        for sentence in sentences(&stats) {
            blocks.push(Block::Line(format!("  {sentence}")));
        }
        if let Some(&most) = stats.wins_by_round.values().max() {
            blocks.push(Block::Line("  Wins by round:".to_owned()));
            for (round, wins) in stats.wins_by_round {
                let bar: String = "█".repeat((wins * LONGEST_BAR).div_ceil(most) as usize);
                blocks.push(Block::Bar(round, bar, wins));
            }
        }
    }
    if blocks.is_empty() {
        blocks.push(Block::Line(NO_GAMES.to_owned()));
    }
    blocks
}

fn sentences(stats: &Stats) -> Vec<String> {
    let (played, won, lost, unfinished) = (stats.played, stats.won, stats.lost, stats.unfinished);
    let (streak, best) = (stats.current_streak, stats.best_streak);
    let outcomes: String = format!("won {won}, lost {lost}, unfinished {unfinished}");
    let rate: String = percent(stats.win_rate());
    let mut sentences: Vec<String> = vec![
        format!("Played {played}: {outcomes}. Win rate {rate}."),
        format!("Current streak {streak}, best streak {best}."),
    ];
    if let Some(average) = stats.average_guesses {
        sentences.push(format!("Average guesses to win: {}.", one_decimal(average)));
    }
    if let Some(skill) = stats.skill.map(percent) {
        let games: String = count(stats.recent_skills.len(), "game", "games");
        let bar = |skill: &f64| SKILL_BARS[(skill * 7.0).round() as usize];
        let bars: String = stats.recent_skills.iter().map(bar).collect();
        sentences.push(format!(
            "Skill {skill} of perfect play, over {games}: {bars}"
        ));
        if unfinished > 0 && stats.recent_skills.contains(&0.0) {
            sentences.push("A game that was given up has a skill of 0%.".to_owned());
        }
    }
    if stats.helped > 0 {
        sentences.push(format!("Played with help: {}.", stats.helped));
    }
    sentences
}

/// Reviews the game that was just played or, before a session's first game, the workbook's latest.
pub fn last_game(workbook: &mut Workbook, played: Option<&Attempt>) -> Result<Vec<Block>, Error> {
    let Some(attempt) = played else {
        let snapshot = workbook.read()?;
        return Ok(match snapshot.latest() {
            Some(record) => review(Some(record.number), &record.game, false),
            None => vec![Block::Line(NO_REVIEW.to_owned())],
        });
    };
    let mut number: Option<u32> = None;
    if let Ok(snapshot) = workbook.read() {
        let saved: Option<&Record> = snapshot.records().rfind(|saved| saved.game == attempt.game);
        number = saved.map(|record| record.number);
    }
    Ok(review(number, &attempt.game, false))
}

/// Reviews a game. `number` is its number in the history, if it is there. The secret stays hidden
/// if the game `is_in_play`.
pub fn review(number: Option<u32>, game: &Game, is_in_play: bool) -> Vec<Block> {
    let (review, rules) = (Review::of(game), game.rules());
    let name: String = number.map_or("The game".to_owned(), |number| format!("Game {number}"));
    let state: String = if is_in_play {
        "still in play".to_owned()
    } else {
        let outcome: String = game.outcome().as_str().to_lowercase();
        format!("{outcome}. The number was {}", game.secret())
    };
    let row = |step: &Step| [&step.round.cells(rules)[..2], &review.cells(step)].concat();
    let mut blocks: Vec<Block> = vec![
        Block::Bold(format!("{name}, {}: {state}.", rules.full_title())),
        Block::Line(review.caption().to_owned()),
        Block::Table(
            [&rules.headings()[..2], review.headings()].concat(),
            review.steps().iter().map(row).collect(),
        ),
    ];
    for step in review.steps() {
        if let Some(reason) = step.explanation() {
            let round: u32 = step.round.number;
            blocks.push(Block::Line(format!("Round {round}: {reason}")));
        }
    }
    // If a guess was wasted, the verdict is about that guess, and would repeat a line above.
    if !review.steps().iter().any(Step::is_wasted) {
        blocks.extend(review.verdict().map(Block::Bold));
    }
    if let Some(skill) = review.skill().map(percent) {
        let mut line: String = format!("Skill: {skill} of perfect play.");
        if game.is_helped() {
            line += " It does not count, because you had help.";
        }
        blocks.push(Block::Line(line));
    }
    blocks
}
