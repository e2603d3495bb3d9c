//! Writes the ranking's `Class` sheet: three panels side by side, each of which answers one
//! question about how the class played. It is sized for a projector of 1280 by 720 pixels.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use super::bar_chart::BarChart;
use super::{ANCHOR, CAPTION};
use crate::coach::GuessKind;
use crate::game::Rules;
use crate::palette::INK;
use crate::ranking::comparison::{Comparison, Score};
use crate::ranking::lesson::{Example, Lesson};
use crate::ranking::standings::Ranking;
use crate::text::count;
use crate::workbook::sheets::{Address, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Class";
/// The cell above the panels that says what halving is.
const DEFINITION: Address = CAPTION.below(1);
/// The widths of the four columns of each panel. LibreOffice draws them a tenth wider.
const COLUMN_PIXELS: [u32; 4] = [52, 52, 126, 100];
const GAP_PIXELS: u32 = 16;
const LAST_COLUMN: u16 = COLUMN_PIXELS.len() as u16 - 1;

// A panel has a question, a sentence that answers it, a chart or a table, and a closing remark.
// `SENTENCE`, `FIGURES` and `REMARK` are row offsets from the question.
const SENTENCE: u32 = 1;
const FIGURES: u32 = 2;
const FIGURE_ROWS: u32 = 6;
const REMARK: u32 = FIGURES + FIGURE_ROWS;
const QUESTION_PIXELS: u32 = 32;
const SENTENCE_PIXELS: u32 = 96;
const FIGURE_ROW_PIXELS: u32 = 28;
const REMARK_PIXELS: u32 = 156;
/// The height of a panel's chart in pixels. It leaves a small gap between the chart and the text
/// under it.
const CHART_PIXELS: u32 = FIGURE_ROWS * FIGURE_ROW_PIXELS - 8;
const FONT_SIZE: u8 = 13;
/// The most earlier rounds that the example game shows. The other two rows of its panel hold the
/// headings and the mistaken guess.
const ROUNDS_SHOWN: usize = FIGURE_ROWS as usize - 2;

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let mut sheet = Sheet::titled("How the class played", []);
    let games = match ranking.lesson {
        Some(_) => "These are the games that were finished without help.",
        None => "No game has been finished without help yet.",
    };
    sheet.put(
        CAPTION,
        format!("{}. {games}", ranking.rules.full_title()),
        Style::Muted,
    );
    let mut worksheet = write::worksheet(&sheet, NAME)?;
    let Some(lesson) = &ranking.lesson else {
        return Ok(worksheet);
    };

    let panel = [&COLUMN_PIXELS[..], &[GAP_PIXELS]].concat();
    for (column, pixels) in (ANCHOR.column..).zip(panel.repeat(3)) {
        worksheet.set_column_width_pixels(column, pixels)?;
    }
    let Address { row, column } = DEFINITION;
    let definition = define_halving(ranking.rules);
    worksheet
        .write_with_format(row, column, definition, &Style::Question.format())?
        .set_row_height_pixels(row, FIGURE_ROW_PIXELS)?
        .set_row_height_pixels(ANCHOR.row + REMARK, REMARK_PIXELS)?
        .set_row_height_pixels(ANCHOR.row, QUESTION_PIXELS)?
        .set_row_height_pixels(ANCHOR.row + SENTENCE, SENTENCE_PIXELS)?;
    for row in FIGURES..FIGURES + FIGURE_ROWS {
        worksheet.set_row_height_pixels(ANCHOR.row + row, FIGURE_ROW_PIXELS)?;
    }
    let corner = |index: i16| ANCHOR.offset(0, index * panel.len() as i16);
    draw_wins(&mut worksheet, corner(0), &lesson.comparison)?;
    draw_guesses(&mut worksheet, corner(1), lesson)?;
    if let Some(example) = &lesson.example {
        draw_example(&mut worksheet, corner(2), example, ranking.rules)?;
    }
    Ok(worksheet)
}

fn define_halving(rules: Rules) -> &'static str {
    if rules.tells_warmth() {
        "Halving means guessing the middle of the numbers that are still possible. Plain halving \
         uses only Too High and Too Low, and ignores Warmer and Colder."
    } else {
        "Plain halving means guessing the middle of the numbers that are still possible."
    }
}

fn draw_wins(
    sheet: &mut Worksheet,
    corner: Address,
    comparison: &Comparison,
) -> Result<(), XlsxError> {
    let (figure, number_format): (fn(Score) -> f64, &str) = if comparison.is_always_won() {
        (Score::average_guesses, "0.0")
    } else {
        (Score::share_won, "0% \"won\"")
    };
    let strategies = comparison.on_class_secrets;
    let mut bars = vec![
        ("The class", figure(comparison.class)),
        ("Plain halving", figure(strategies.plain)),
    ];
    if let Some(score) = strategies.with_hints {
        bars.push(("Halving with Warmer and Colder", figure(score)));
    }
    write_question(sheet, corner, "How did we do?", &comparison.headline())?;
    if let Some(remark) = comparison.on_all_secrets() {
        let format = paragraph().set_align(FormatAlign::Top).set_bold();
        write_across_panel(sheet, corner.below(REMARK), &remark, &format)?;
    }
    draw_bars(sheet, corner, &bars, number_format)
}

fn draw_guesses(sheet: &mut Worksheet, corner: Address, lesson: &Lesson) -> Result<(), XlsxError> {
    let mut bars: Vec<(&str, f64)> = Vec::new();
    let mut ruled_out = 0;
    for &(kind, guesses) in &lesson.guesses {
        let name = match kind {
            GuessKind::RuledOutByStatus => "Ruled out by Too High or Too Low",
            GuessKind::RuledOutByHint => "Ruled out only by Warmer or Colder",
            GuessKind::Possible => "Could have been right",
        };
        bars.push((name, guesses as f64));
        if kind != GuessKind::Possible {
            ruled_out += guesses;
        }
    }
    let all = count(lesson.comparison.class.guesses, "guess", "guesses");
    let sentence = match ruled_out {
        0 => "Every guess was a number that was still possible.".to_owned(),
        _ => format!("Of {all}, {ruled_out} went to a number that a clue had already ruled out."),
    };
    write_question(sheet, corner, "Did we use the clues?", &sentence)?;
    draw_bars(sheet, corner, &bars, "0")
}

fn draw_example(
    sheet: &mut Worksheet,
    corner: Address,
    Example {
        task,
        score,
        missed,
    }: &Example,
    rules: Rules,
) -> Result<(), XlsxError> {
    let game = match task.game_number {
        Some(number) => format!("game {number}"),
        None => "this game".to_owned(),
    };
    let sentence = format!(
        "In {game}, one of us guessed {}. That could not be right: {}.",
        missed.guess, missed.reason
    );
    write_question(sheet, corner, "Which game should we talk about?", &sentence)?;

    let large = |style: Style| style.format().set_font_size(FONT_SIZE).set_shrink();
    let (body, bold) = (large(Style::Body), large(Style::Guess(None)));
    let Address { mut row, column } = corner.below(FIGURES);
    let headings = ["Round", "Guess", "Clues", "Possible after"];
    let heading = large(Style::FactLabel).set_font_size(FONT_SIZE - 2);
    sheet.write_row_with_format(row, column, headings, &heading)?;
    let skipped = missed.earlier.len().saturating_sub(ROUNDS_SHOWN);
    for (round, left) in &missed.earlier[skipped..] {
        row += 1;
        let coloured = large(Style::Guess(round.colour(rules)));
        sheet
            .write_with_format(row, column, round.number, &body)?
            .write_with_format(row, column + 1, round.guess, &coloured)?
            .write_with_format(row, column + 2, round.clues(), &body)?
            .write_with_format(row, column + 3, left, &body)?;
    }
    let advice = match missed.best_guess {
        Some(best) => format!("Ruled out; {best} was best."),
        None => format!("Ruled out; the middle was {}.", missed.middle),
    };
    row += 1;
    sheet
        .write_with_format(row, column, missed.earlier.len() as u32 + 1, &body)?
        .write_with_format(row, column + 1, missed.guess, &bold)?
        .merge_range(row, column + 2, row, column + 3, &advice, &bold)?;

    let mut remark = match task.game_number {
        Some(number) => format!(
            "The secret of game {number} on the worksheet was {}.",
            task.secret
        ),
        None => format!("The secret was {}.", task.secret),
    };
    if score.losses() > 1 {
        let (losses, games) = (score.losses(), score.games);
        remark += &format!(" The class played it {games} times, and lost {losses} times.");
    }

    // The remark follows the table after one empty row, if the table leaves room for that.
    let end = corner.below(REMARK).offset(0, LAST_COLUMN as i16);
    let first_row = (row + 2).min(end.row);
    let format = paragraph().set_align(FormatAlign::Top);
    sheet.merge_range(first_row, column, end.row, end.column, &remark, &format)?;
    Ok(())
}

/// Writes a panel's heading, which is a question, and the sentence that answers it.
fn write_question(
    sheet: &mut Worksheet,
    corner: Address,
    question: &str,
    answer: &str,
) -> Result<(), XlsxError> {
    let heading = Style::Heading.format().set_font_size(FONT_SIZE + 1);
    write_across_panel(sheet, corner, question, &heading)?;
    write_across_panel(sheet, corner.below(SENTENCE), answer, &paragraph())
}

/// Writes text in one row of a panel, with the panel's columns merged. `start` is the row's first
/// cell.
fn write_across_panel(
    sheet: &mut Worksheet,
    start: Address,
    text: &str,
    format: &Format,
) -> Result<(), XlsxError> {
    let Address { row, column } = start;
    sheet.merge_range(row, column, row, column + LAST_COLUMN, text, format)?;
    Ok(())
}

/// Returns the format of a sentence, which is large enough for a projector.
fn paragraph() -> Format {
    Style::Paragraph
        .format()
        .set_font_size(FONT_SIZE)
        .set_font_color(INK)
        .set_align(FormatAlign::VerticalCenter)
}

/// Draws a bar chart in a panel. Its data is written to the cells behind the chart, where a screen
/// reader can find it.
fn draw_bars(
    sheet: &mut Worksheet,
    corner: Address,
    bars: &[(&str, f64)],
    number_format: &str,
) -> Result<(), XlsxError> {
    let first = corner.below(FIGURES);
    let figure_format = Format::new().set_num_format(number_format);
    for (row, &(name, figure)) in (first.row..).zip(bars) {
        sheet
            .write_with_format(row, first.column, name, &Style::LegendText.format())?
            .write_with_format(row, first.column + 2, figure, &figure_format)?;
    }
    let last = first.below(bars.len() as u32 - 1);

    let mut chart = BarChart {
        tab: NAME,
        names: first.to(last),
        figures: first.offset(0, 2).to(last.offset(0, 2)),
        largest: bars.iter().map(|&(_, figure)| figure).fold(0.0, f64::max),
        number_format,
        width_pixels: COLUMN_PIXELS.iter().sum(),
        height_pixels: CHART_PIXELS,
    }
    .build();
    chart.set_alt_text("A bar for each of the figures in the cells behind this chart");
    sheet.insert_chart(first.row, first.column, &chart)?;
    Ok(())
}
