//! Writes the ranking's `Progress` sheet, whose three panels each compare one figure of this lesson
//! with the same figure of an earlier lesson.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::CAPTION;
use super::panel::{self, draw_bars, write_question, write_remark};
use crate::game::Rules;
use crate::ranking::lesson::LessonFigures;
use crate::ranking::standings::Progress;
use crate::text::{count, one_decimal, percent};
use crate::workbook::sheets::{Address, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Progress";
const BEFORE: &str = "Before";
const AFTER: &str = "After";

pub(super) fn worksheet(progress: &Progress, rules: Rules) -> Result<Worksheet, XlsxError> {
    let mut sheet = Sheet::titled(progress.headline(), []);
    if progress.pupils == 0 {
        return write::worksheet(&sheet, NAME);
    }
    let pupils = count(progress.pupils, "pupil", "pupils");
    let caption = format!(
        "{}. These figures are about the {pupils} who played in both lessons.",
        rules.full_title()
    );
    sheet.put(CAPTION, caption, Style::Muted);
    let mut worksheet = write::worksheet(&sheet, NAME)?;
    let introduction =
        "The rule is to guess the middle of the numbers that are still possible, using every clue.";
    let [left, middle, right] = panel::lay_out(&mut worksheet, introduction)?;
    draw_ruled_out(&mut worksheet, left, progress)?;
    match progress.before.skill.zip(progress.after.skill) {
        Some(skills) => draw_skill(&mut worksheet, middle, skills)?,
        None => draw_guesses(&mut worksheet, middle, progress)?,
    }
    draw_wins(&mut worksheet, right, progress)?;
    Ok(worksheet)
}

fn draw_ruled_out(
    sheet: &mut Worksheet,
    corner: Address,
    Progress { before, after, .. }: &Progress,
) -> Result<(), XlsxError> {
    let sentence = format!(
        "Before, {} of our {} had been ruled out by a clue. After, it was {} of {}.",
        before.ruled_out,
        count(before.comparison.class.guesses, "guess", "guesses"),
        after.ruled_out,
        after.comparison.class.guesses
    );
    write_question(sheet, corner, "Did we use the clues?", &sentence)?;
    write_remark(
        sheet,
        corner,
        "A number that a clue has ruled out cannot be the secret, so a shorter bar is better.",
    )?;
    let bars = [
        (BEFORE, before.share_ruled_out()),
        (AFTER, after.share_ruled_out()),
    ];
    draw_bars(sheet, corner, &bars, "0%")
}

fn draw_skill(
    sheet: &mut Worksheet,
    corner: Address,
    (before, after): (f64, f64),
) -> Result<(), XlsxError> {
    let sentence = format!(
        "Our average skill was {} before, and {} after.",
        percent(before),
        percent(after)
    );
    write_question(sheet, corner, "How good were our guesses?", &sentence)?;
    write_remark(
        sheet,
        corner,
        "Skill is how close our guesses were to the best ones. The best guess in every round scores 100%, even in a lost game.",
    )?;
    draw_bars(sheet, corner, &[(BEFORE, before), (AFTER, after)], "0%")
}

/// Draws the panel that compares the average number of guesses in the two lessons. It replaces the
/// panel about skill when the pupils have no skills to compare.
fn draw_guesses(
    sheet: &mut Worksheet,
    corner: Address,
    progress: &Progress,
) -> Result<(), XlsxError> {
    let [before, after] =
        [&progress.before, &progress.after].map(|lesson| lesson.comparison.class.average_guesses());
    let sentence = format!(
        "A game took us {} guesses on average before, and {} after.",
        one_decimal(before),
        one_decimal(after)
    );
    write_question(sheet, corner, "How many guesses did we need?", &sentence)?;
    draw_bars(sheet, corner, &[(BEFORE, before), (AFTER, after)], "0.0")
}

fn draw_wins(
    sheet: &mut Worksheet,
    corner: Address,
    Progress { before, after, .. }: &Progress,
) -> Result<(), XlsxError> {
    let (first, second) = (before.comparison.class, after.comparison.class);
    let sentence = format!(
        "Before, we won {} of {}. After, we won {} of {}.",
        first.wins,
        count(first.games, "game", "games"),
        second.wins,
        second.games
    );
    let by_the_rule = |lesson: &LessonFigures| lesson.comparison.on_class_secrets.by_the_rule();
    let remark = format!(
        "Some secrets are easier than others. On the same secrets, the rule would have won {} before, and {} after.",
        count(by_the_rule(before).wins, "game", "games"),
        by_the_rule(after).wins
    );
    write_question(sheet, corner, "Did we win more often?", &sentence)?;
    write_remark(sheet, corner, &remark)?;
    let bars = [
        ("Before: the class", first.share_won()),
        ("Before: the rule", by_the_rule(before).share_won()),
        ("After: the class", second.share_won()),
        ("After: the rule", by_the_rule(after).share_won()),
    ];
    draw_bars(sheet, corner, &bars, "0%")
}
