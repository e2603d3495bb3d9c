//! Writes the ranking's `Class` sheet, whose three panels each answer one question about how the
//! class played.

use rust_xlsxwriter::{FormatAlign, Worksheet, XlsxError};

use super::CAPTION;
use super::panel::{
    self, ABOUT_WASTE, FIGURE_ROWS, FIGURES, FONT_SIZE, LAST_COLUMN, REMARK, draw_bars, paragraph,
    write_question, write_remark,
};
use crate::coach::Score;
use crate::game::Rules;
use crate::ranking::comparison::Comparison;
use crate::ranking::example::Example;
use crate::ranking::standings::Ranking;
use crate::text::count;
use crate::workbook::sheets::{Address, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Class";
const ABOUT_HALVING: &str = "Plain halving is the rule without Warmer and Colder.";
/// The most earlier rounds that the example game shows. The other two rows of its panel hold the
/// headings and the mistaken guess.
const ROUNDS_SHOWN: usize = FIGURE_ROWS as usize - 2;

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let rules = ranking.rules;
    let games = match ranking.comparison {
        None => "No game counts yet.",
        Some(_) if ranking.standings.iter().any(|standing| standing.helped > 0) => {
            "A game that was given up counts as lost. Games with help are left out."
        }
        Some(_) => "A game that was given up counts as lost.",
    };
    let mut sheet = Sheet::titled("How the class played", []);
    sheet.put(
        CAPTION,
        format!("{}. {games}", rules.full_title()),
        Style::Muted,
    );
    let mut worksheet = write::worksheet(&sheet, NAME)?;
    if let Some(comparison) = &ranking.comparison {
        let [left, middle, right] = panel::lay_out(&mut worksheet)?;
        draw_wins(&mut worksheet, left, comparison, rules)?;
        draw_guesses(&mut worksheet, middle, comparison.class, rules)?;
        if let Some(example) = &ranking.example {
            draw_example(&mut worksheet, right, example, rules)?;
        }
    }
    Ok(worksheet)
}

fn draw_wins(
    sheet: &mut Worksheet,
    corner: Address,
    comparison: &Comparison,
    rules: Rules,
) -> Result<(), XlsxError> {
    let (figure, number_format): (fn(Score) -> f64, &str) = if comparison.is_always_won() {
        (Score::average_guesses, "0.0")
    } else {
        (Score::share_won, "0% \"won\"")
    };
    let mut bars = vec![
        ("The class", figure(comparison.class)),
        ("The rule", figure(comparison.rule)),
    ];
    if rules.tells_warmth() {
        bars.insert(1, ("Plain halving", figure(comparison.halving)));
        write_remark(sheet, corner, ABOUT_HALVING)?;
    }
    write_question(sheet, corner, "How did we do?", &comparison.headline())?;
    draw_bars(sheet, corner, &bars, number_format)
}

fn draw_guesses(
    sheet: &mut Worksheet,
    corner: Address,
    class: Score,
    rules: Rules,
) -> Result<(), XlsxError> {
    let (wasted, by_hint) = (class.wasted as f64, class.wasted_by_hint as f64);
    let mut bars = vec![
        ("Ruled out by Too High or Too Low", wasted - by_hint),
        ("Could have been right", class.guesses as f64 - wasted),
    ];
    if rules.tells_warmth() {
        bars.insert(1, ("Ruled out only by Warmer or Colder", by_hint));
    }
    let guesses = count(class.guesses, "guess", "guesses");
    let sentence = format!("We wasted {} of our {guesses}.", class.wasted);
    write_question(sheet, corner, "Did we use the clues?", &sentence)?;
    write_remark(sheet, corner, ABOUT_WASTE)?;
    draw_bars(sheet, corner, &bars, "0")
}

fn draw_example(
    sheet: &mut Worksheet,
    corner: Address,
    example: &Example,
    rules: Rules,
) -> Result<(), XlsxError> {
    let (task, missed) = (example.task, &example.missed);
    let game = match task.game_number {
        Some(number) => format!("game {number}"),
        None => "a game".to_owned(),
    };
    let who = match example.pupils {
        1 => "One".to_owned(),
        many => many.to_string(),
    };
    let sentence = format!(
        "{who} of us began {game} like this. {} could not be right: {}.",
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

    let mut remark = format!("The secret was {}.", task.secret);
    if let losses @ 2.. = example.score.losses() {
        remark += &format!(
            " The class played this game {} times, and lost {losses} times.",
            example.score.games
        );
    }

    // The remark follows the table after one empty row, if the table leaves room for that.
    let end = corner.below(REMARK).offset(0, LAST_COLUMN as i16);
    let first_row = (row + 2).min(end.row);
    let format = paragraph().set_align(FormatAlign::Top);
    sheet.merge_range(first_row, column, end.row, end.column, &remark, &format)?;
    Ok(())
}
