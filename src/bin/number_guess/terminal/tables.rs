//! Formats games, reviews and statistics as text for standard output.

use dialoguer::console::{self, Alignment, Style, measure_text_width, pad_str};
use number_guess::text::{ABOUT_SKILL, count, one_decimal, percent};
use number_guess::{Colour, Game, Review, Rules, Snapshot, Stats, Step};

use super::output::format_line;
use super::theme::has_few_symbols;
use crate::command_text::command;

const BAR_COLUMNS: u32 = 30;

/// Returns the style of a guess. It uses the terminal's standard colours, which suit the user's
/// theme and do not need true colour.
pub(super) fn guess_style(colour: Option<Colour>) -> Style {
    match colour {
        Some(Colour::Red) => Style::new().bold().white().bright().on_red(),
        Some(Colour::Blue) => Style::new().bold().white().bright().on_blue(),
        Some(Colour::Green) => Style::new().black().on_green(),
        Some(Colour::Yellow) => Style::new().black().on_yellow(),
        None => Style::new().bold(),
    }
}

/// Formats the game-over line, any rating, and the guess table.
pub fn game(game: &Game) -> String {
    closing_lines(game) + &guess_table(game)
}

/// Formats the game-over line and any rating.
pub(super) fn closing_lines(game: &Game) -> String {
    bold_line(&game.closing_line()) + &game.rating().map(format_line).unwrap_or_default()
}

/// Formats the guess table of a game that can still be played, without revealing its secret.
pub fn game_in_play(game: &Game) -> String {
    bold_line(&format!("Still in play. {}.", game.turn().prompt())) + &guess_table(game)
}

pub(super) fn guess_table(game: &Game) -> String {
    let rules = game.rules();
    let width = rules.range().end().to_string().len().max(3);
    let rows = game.rounds().map(|round| {
        let mut cells = round.cells(rules);
        cells[1] = guess_style(round.colour(rules))
            .apply_to(format!(" {:>width$} ", round.guess))
            .to_string();
        cells
    });
    grid(rules.headings(), rows)
}

pub fn empty_table() -> String {
    grid(Rules::FIVE_ROUNDS.headings(), [])
        + &format_line("The table is empty. Play a game to fill it.")
}

pub fn stats(all: &[Stats]) -> String {
    if all.is_empty() {
        return format_line(&format!(
            "The history holds no games. Add one with {}.",
            command("play")
        ));
    }
    Vec::from_iter(all.iter().map(stats_of)).join("\n")
}

fn stats_of(stats: &Stats) -> String {
    let Stats {
        played,
        won,
        lost,
        unfinished,
        current_streak,
        best_streak,
        helped,
        ..
    } = stats;
    let win_rate = percent(stats.win_rate());
    let mut sentences = vec![
        format!(
            "Played {played}: won {won}, lost {lost}, unfinished {unfinished}. Win rate {win_rate}."
        ),
        format!("Current streak {current_streak}, best streak {best_streak}."),
    ];
    if let Some(average) = stats.average_guesses {
        sentences.push(format!("Average guesses to win: {}.", one_decimal(average)));
    }
    if let Some(skill) = stats.skill {
        let games = count(stats.recent_skills.len(), "game", "games");
        sentences.push(format!(
            "Skill {}, over {games}: {}",
            percent(skill),
            sparkline(&stats.recent_skills)
        ));
        sentences.push(ABOUT_SKILL.to_owned());
    }
    if *helped > 0 {
        sentences.push(format!("Played with help: {helped}."));
    }

    let mut text = bold_line(&stats.rules.full_title());
    for sentence in &sentences {
        text += &format_line(&format!("  {sentence}"));
    }
    if let Some(&most) = stats.wins_by_round.values().max() {
        text += "  Wins by round:\n";
        for (round, wins) in &stats.wins_by_round {
            let bar = "█".repeat((wins * BAR_COLUMNS).div_ceil(most) as usize);
            text += &format!("  {round:>4} │{} {wins}\n", console::style(bar).green());
        }
    }
    text
}

/// Returns a sparkline with one character for each skill, in the order given.
fn sparkline(skills: &[f64]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const SHADES: [char; 8] = ['·', '░', '░', '▒', '▒', '▓', '▓', '█'];
    let is_plain = has_few_symbols() && console::user_attended();
    let bars = if is_plain { SHADES } else { BARS };
    skills
        .iter()
        .map(|skill| bars[(skill * 7.0).round() as usize])
        .collect()
}

/// Formats the review of a game. `number` is the game's number in the history, if it has one.
pub fn review(number: Option<u32>, game: &Game, review: &Review, snapshot: &Snapshot) -> String {
    let name = number.map_or("The game".to_owned(), |number| format!("Game {number}"));
    let outcome = game.outcome().as_str().to_lowercase();
    let state = if snapshot.is_in_play(game) {
        "still in play".to_owned()
    } else {
        format!("{outcome}. The number was {}", game.secret())
    };
    let title = game.rules().full_title();
    let mut text = bold_line(&format!("{name}, {title}: {state}."));
    text += &format_line(review.caption());
    if review.is_judged_by_odds() {
        text += &format_line("Both chances suppose that you make the best guesses from then on.");
    }

    let rows = review
        .steps()
        .iter()
        .map(|step| [&step.round.cells(game.rules())[..2], &review.cells(step)].concat());
    text += &grid(
        &[&game.rules().headings()[..2], review.headings()].concat(),
        rows,
    );
    for step in review.steps() {
        if let Some(reason) = step.explanation() {
            text += &format_line(&format!("Round {}. {reason}", step.round.number));
        }
    }
    // If a guess was wasted, the verdict is about that guess, and would repeat the line above.
    let has_wasted_guess = review.steps().iter().any(Step::is_wasted);
    if !has_wasted_guess && let Some(verdict) = review.verdict() {
        text += &bold_line(&verdict);
    }
    if let Some(skill) = review.skill() {
        let aside = if game.is_helped() {
            ", with help, so it does not count"
        } else {
            ""
        };
        let skill = percent(skill);
        text += &format_line(&format!("Skill: {skill}{aside}."));
        text += &format_line(ABOUT_SKILL);
    }
    text
}

pub fn bold_line(sentence: &str) -> String {
    format_line(&console::style(sentence).bold().to_string())
}

/// Formats rows as a table with borders. On a terminal the headings are drawn in the top border,
/// which saves two rows on a small screen.
pub fn grid(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let header: Vec<String> = headings
        .iter()
        .map(|heading| console::style(heading).bold().to_string())
        .collect();
    let rows = Vec::from_iter(rows);
    let width = |column: usize| {
        rows.iter()
            .chain([&header])
            .map(|row| measure_text_width(&row[column]))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let border = |left: char, joint: &str, right: char| {
        let pieces: Vec<String> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}\n", pieces.join(joint))
    };
    let row = |cells: &Vec<String>| {
        let cells = cells
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
        format!("│ {} │\n", Vec::from_iter(cells).join(" │ "))
    };
    let top = if console::user_attended() {
        let pieces = header.iter().zip(&widths).map(|(heading, width)| {
            let rest = "─".repeat(width - measure_text_width(heading));
            format!(" {heading} {rest}")
        });
        format!("┌{}┐\n", Vec::from_iter(pieces).join("┬"))
    } else {
        border('┌', "┬", '┐') + &row(&header) + &border('├', "┼", '┤')
    };
    let body: String = rows.iter().map(row).collect();
    top + &body + &border('└', "┴", '┘')
}
