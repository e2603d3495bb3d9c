//! Formats games, reviews and statistics as text for standard output.

use dialoguer::console::{self, Alignment, Style, measure_text_width, pad_str};
use number_guess::{Colour, Game, Rules};

use super::output::format_line;
use super::theme::has_few_symbols;
use crate::report::{Block, SKILL_BARS};

/// The characters that replace [`SKILL_BARS`] in a console whose fonts lack those.
const SKILL_SHADES: [&str; 8] = ["·", "░", "░", "▒", "▒", "▓", "▓", "█"];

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

/// Formats a review or the statistics.
pub fn report(blocks: Vec<Block>) -> String {
    let mut text = String::new();
    for block in blocks {
        text += &match block {
            Block::Bold(line) => bold_line(&line),
            Block::Line(line) => format_line(&line),
            Block::Table(headings, rows) => grid(&headings, rows),
            Block::Bar(round, bar, wins) => {
                format!("  {round:>4} │{} {wins}\n", console::style(bar).green())
            }
        };
    }
    if has_few_symbols() && console::user_attended() {
        for (bar, shade) in SKILL_BARS.into_iter().zip(SKILL_SHADES) {
            text = text.replace(bar, shade);
        }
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
