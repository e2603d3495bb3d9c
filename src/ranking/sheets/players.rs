//! Writes the `Ranking` sheet, which lists each pupil's place, name and figures. The notes about
//! pupils are left to the sheet `Teacher`.

use super::text_size::width_for;
use super::{ANCHOR, CAPTION, left_aligned};
use crate::palette::BORDER;
use crate::ranking::standings::{Group, Ranking, Standing};
use crate::text::excerpt;
use crate::workbook::sheets::wording::NO_FIGURE;
use crate::workbook::sheets::{Cell, Sheet, Style};
use crate::workbook::write;
use rust_xlsxwriter::{ConditionalFormatDataBar, ConditionalFormatType, Worksheet, XlsxError};

const NAME: &str = "Ranking";
/// The most characters of a name that are shown, so that the table fits on one screen.
const LONGEST_NAME: usize = 48;
/// The width in characters of the column of skills, which has a bar behind each figure.
const BAR_COLUMN_WIDTH: u32 = 28;
/// The label beside a pupil who is placed at the end for having too few games or implausibly lucky
/// ones. It is the same for both reasons, so that it accuses nobody.
const NOT_COMPARED: &str = "Not compared";
const ABOUT_SKILL: &str = "Skill is how close the guesses were to the best ones. The best guesses \
    score 100% even in a lost game, and giving up scores 0.";

/// One column of figures: its heading, a pupil's figure, and the style of the cell for a figure.
type Column = (&'static str, fn(&Standing) -> Option<f64>, fn(f64) -> Style);

/// The columns to the right of the place and the name.
const COLUMNS: [Column; 6] = {
    let [_, _, skill, played, won, guesses, helped, _] = Ranking::HEADINGS;
    let before = Ranking::SKILL_BEFORE_HEADING;
    [
        (skill, |one| one.skill, Style::percent),
        (before, |one| one.skill_before, Style::percent),
        (played, |one| Some(one.played.into()), |_| Style::Body),
        (won, |one| Some(one.won.into()), |_| Style::Body),
        (guesses, |one| one.average_guesses, |_| Style::DECIMAL),
        (helped, |one| Some(one.helped.into()), |_| Style::Body),
    ]
};

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let standings = &ranking.standings;
    let has_skills = standings.iter().any(|one| one.skill.is_some());
    let names = standings
        .iter()
        .map(|one| excerpt(&one.player, LONGEST_NAME));
    let names: Vec<String> = names.collect();
    // A column is shown if any pupil has a value in it. A count of zero is no value.
    let mut columns = COLUMNS.to_vec();
    columns.retain(|&(_, figure, style)| {
        let mut figures = standings.iter().filter_map(figure);
        figures.any(|figure| figure > 0.0 || style(figure) != Style::Body)
    });
    let headings = columns.iter().map(|&(heading, ..)| heading);

    let mut widths = vec![7, width_for(&names, 2 * LONGEST_NAME as u32)];
    widths.extend(headings.clone().map(|text| text.len().max(6) as u32 + 1));
    widths.push(NOT_COMPARED.len() as u32 + 2);
    if has_skills {
        widths[2] = BAR_COLUMN_WIDTH;
    }
    let mut sheet = Sheet::titled(NAME, widths);
    sheet.put(CAPTION, caption(ranking, has_skills), Style::Muted);
    if has_skills {
        sheet.put(CAPTION.below(1), ABOUT_SKILL, Style::Muted);
    }
    let headings = Ranking::HEADINGS.into_iter().take(2).chain(headings);
    sheet.put_across(ANCHOR, headings, Style::Heading);
    for (row, standing) in (1..).zip(standings) {
        let mut cells: Vec<Cell> = Vec::new();
        for (_, figure, style) in &columns {
            cells.push(match figure(standing) {
                Some(figure) => Cell::new(figure, style(figure)),
                None => Cell::new(NO_FIGURE, Style::Body),
            });
        }
        if standing.group != Group::Compared {
            cells.push(Cell::new(NOT_COMPARED, Style::LegendText));
        }
        sheet.put(ANCHOR.below(row), standing.place, Style::Body);
        sheet.put_row(ANCHOR.below(row).offset(0, 2), cells);
    }

    let mut worksheet = write::worksheet(&sheet, NAME)?;
    let name_format = left_aligned().set_bold().set_shrink();
    worksheet
        .write_column_with_format(ANCHOR.row + 1, ANCHOR.column + 1, names, &name_format)?
        .set_freeze_panes(ANCHOR.row + 1, 0)?
        .set_print_fit_to_pages(1, 0)
        .set_margins(0.4, 0.4, 0.4, 0.4, 0.2, 0.2);
    if has_skills {
        let bars = ConditionalFormatDataBar::new()
            .set_fill_color(BORDER)
            .set_solid_fill(true)
            .set_border_off(true)
            .set_minimum(ConditionalFormatType::Number, 0)
            .set_maximum(ConditionalFormatType::Number, 1);
        let (column, last_row) = (ANCHOR.column + 2, ANCHOR.row + standings.len() as u32);
        worksheet.add_conditional_format(ANCHOR.row + 1, column, last_row, column, &bars)?;
    }
    Ok(worksheet)
}

fn caption(ranking: &Ranking, has_skills: bool) -> String {
    let standings = &ranking.standings;
    let order = if has_skills {
        "skill"
    } else {
        "the share of games won, and then of fewer guesses"
    };
    let mut caption = format!("{}, in order of {order}.", ranking.rules.full_title());
    if standings.iter().any(|one| one.helped > 0) {
        caption += " Games with help do not count.";
    }
    if standings.iter().any(|one| one.group != Group::Compared) {
        caption += " Players come last if their games are too few or too unusual to compare.";
    }
    caption
}
