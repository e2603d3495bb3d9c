//! Writes the ranking's `Class` sheet, whose three panels each answer one question about how the
//! class played.

use rust_xlsxwriter::{FormatAlign, Worksheet, XlsxError};

use super::CAPTION;
use super::panel::{
    self, FIGURE_ROWS, FIGURES, FONT_SIZE, LAST_COLUMN, REMARK, draw_bars, paragraph,
    write_question, write_remark,
};
use crate::coach::GuessKind;
use crate::game::Rules;
use crate::ranking::comparison::{Comparison, Score};
use crate::ranking::lesson::{Example, Lesson};
use crate::ranking::standings::Ranking;
use crate::text::count;
use crate::workbook::sheets::{Address, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Class";
/// The most earlier rounds that the example game shows. The other two rows of its panel hold the
/// headings and the mistaken guess.
const ROUNDS_SHOWN: usize = FIGURE_ROWS as usize - 2;

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let mut sheet = Sheet::titled("How the class played", []);
    let games = match ranking.lesson {
        None => "No game counts yet.",
        Some(_) if ranking.standings.iter().any(|standing| standing.helped > 0) => {
            "A game that was given up counts as lost. Games with the program's hints are left out."
        }
        Some(_) => "A game that was given up counts as lost.",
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

    let [left, middle, right] = panel::lay_out(&mut worksheet, define_halving(ranking.rules))?;
    draw_wins(&mut worksheet, left, &lesson.comparison)?;
    draw_guesses(&mut worksheet, middle, lesson)?;
    if let Some(example) = &lesson.example {
        draw_example(&mut worksheet, right, example, ranking.rules)?;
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
        write_remark(sheet, corner, &remark)?;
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
        pupils,
        missed,
    }: &Example,
    rules: Rules,
) -> Result<(), XlsxError> {
    let game = match task.game_number {
        Some(number) => format!("game {number}"),
        None => "this game".to_owned(),
    };
    let who = match pupils {
        1 => "One".to_owned(),
        many => many.to_string(),
    };
    let sentence = format!(
        "{who} of us guessed {} in {game}. That could not be right: {}.",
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
