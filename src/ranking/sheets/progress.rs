//! Writes the ranking's `Progress` sheet, whose three panels each compare one figure of this lesson
//! with the same figure of an earlier lesson.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::CAPTION;
use super::panel::{self, ABOUT_WASTE, draw_bars, write_question, write_remark};
use crate::ranking::standings::{Progress, Ranking};
use crate::text::{count, one_decimal, percent};
use crate::workbook::sheets::{Address, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Progress";
const BEFORE: &str = "Before";
const AFTER: &str = "After";

pub(super) fn worksheet(ranking: &Ranking, progress: &Progress) -> Result<Worksheet, XlsxError> {
    let mut sheet = Sheet::titled(ranking.progress_headline().unwrap_or_default(), []);
    let (title, basis) = (
        ranking.rules.full_title(),
        ranking.progress_basis().unwrap_or_default(),
    );
    sheet.put(CAPTION, format!("{title}. {basis}"), Style::Muted);
    let mut worksheet = write::worksheet(&sheet, NAME)?;
    if progress.compared > 0 {
        let [left, middle, right] = panel::lay_out(&mut worksheet)?;
        draw_wasted(&mut worksheet, left, progress)?;
        match progress.skills {
            Some(skills) => draw_skill(&mut worksheet, middle, skills)?,
            None => draw_guesses(&mut worksheet, middle, progress)?,
        }
        draw_wins(&mut worksheet, right, progress)?;
    }
    Ok(worksheet)
}

fn draw_wasted(sheet: &mut Worksheet, at: Address, progress: &Progress) -> Result<(), XlsxError> {
    let (before, after) = (progress.before.class, progress.after.class);
    let sentence = format!(
        "Before, we wasted {} of {}. After, we wasted {} of {}.",
        before.wasted,
        count(before.guesses, "guess", "guesses"),
        after.wasted,
        after.guesses
    );
    write_question(sheet, at, "Did we use the clues?", &sentence)?;
    write_remark(
        sheet,
        at,
        &format!("{ABOUT_WASTE} A shorter bar is better."),
    )?;
    let bars = [
        (BEFORE, before.share_wasted()),
        (AFTER, after.share_wasted()),
    ];
    draw_bars(sheet, at, &bars, "0%")
}

fn draw_skill(sheet: &mut Worksheet, at: Address, skills: (f64, f64)) -> Result<(), XlsxError> {
    let (before, after) = (percent(skills.0), percent(skills.1));
    let sentence = format!("Our average skill was {before} before, and {after} after.");
    let remark = "Skill is how close our guesses were to the best ones. The best guess in every \
        round scores 100%, even in a lost game.";
    write_question(sheet, at, "How good were our guesses?", &sentence)?;
    write_remark(sheet, at, remark)?;
    draw_bars(sheet, at, &[(BEFORE, skills.0), (AFTER, skills.1)], "0%")
}

/// Draws the panel that compares the average number of guesses in the two lessons. It replaces the
/// panel about skill when the pupils have no skills to compare.
fn draw_guesses(sheet: &mut Worksheet, at: Address, progress: &Progress) -> Result<(), XlsxError> {
    let guesses = [&progress.before, &progress.after].map(|one| one.class.average_guesses());
    let [before, after] = guesses.map(one_decimal);
    let sentence = format!("A game took us {before} guesses on average before, and {after} after.");
    write_question(sheet, at, "How many guesses did we need?", &sentence)?;
    draw_bars(
        sheet,
        at,
        &[(BEFORE, guesses[0]), (AFTER, guesses[1])],
        "0.0",
    )
}

fn draw_wins(sheet: &mut Worksheet, at: Address, progress: &Progress) -> Result<(), XlsxError> {
    let (before, after) = (progress.before.class, progress.after.class);
    let sentence = format!(
        "Before, we won {} of {}. After, we won {} of {}.",
        before.wins,
        count(before.games, "game", "games"),
        after.wins,
        after.games
    );
    let remark = format!(
        "On the same secrets, the rule would have won {} of the games before, and {} after.",
        percent(progress.before.rule.share_won()),
        percent(progress.after.rule.share_won())
    );
    write_question(sheet, at, "Did we win more often?", &sentence)?;
    write_remark(sheet, at, &remark)?;
    let bars = [(BEFORE, before.share_won()), (AFTER, after.share_won())];
    draw_bars(sheet, at, &bars, "0%")
}
