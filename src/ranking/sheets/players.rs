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
/// The width in characters of the column that has the data bars.
const BAR_COLUMN_WIDTH: u32 = 28;
/// The label beside a pupil who is placed at the end for having too few games or implausibly lucky
/// ones. It is the same for both reasons, so that it accuses nobody.
const NOT_COMPARED: &str = "Not compared";
const ABOUT_SKILL: &str = "Skill is how close the guesses were to the best ones. The best guesses \
    score 100% even in a lost game, and giving up scores 0.";

/// One column of figures in the ranking, to the right of the place and the name.
struct Column {
    heading: &'static str,
    figure: fn(&Standing) -> Option<f64>,
    style: fn(f64) -> Style,
    /// Whether the column decides the order. The first such column gets data bars.
    decides_order: bool,
}

const COLUMNS: [Column; 6] = [
    Column {
        heading: Ranking::HEADINGS[2],
        figure: |standing| standing.skill,
        style: Style::percent,
        decides_order: true,
    },
    Column {
        heading: Ranking::SKILL_BEFORE_HEADING,
        figure: |standing| standing.skill_before,
        style: Style::percent,
        decides_order: false,
    },
    Column {
        heading: Ranking::HEADINGS[3],
        figure: |standing| Some(standing.played.into()),
        style: |_| Style::Body,
        decides_order: false,
    },
    Column {
        heading: Ranking::HEADINGS[4],
        figure: |standing| Some(standing.won.into()),
        style: |_| Style::Body,
        decides_order: true,
    },
    Column {
        heading: Ranking::HEADINGS[5],
        figure: |standing| standing.average_guesses,
        style: |_| Style::DECIMAL,
        decides_order: false,
    },
    Column {
        heading: Ranking::HEADINGS[6],
        figure: |standing| Some(standing.helped.into()),
        style: |_| Style::Body,
        decides_order: false,
    },
];

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let standings = &ranking.standings;
    let names: Vec<String> = standings
        .iter()
        .map(|one| excerpt(&one.player, LONGEST_NAME))
        .collect();
    let name_width = width_for(&names, 2 * LONGEST_NAME as u32);
    let mut columns: Vec<&Column> = COLUMNS.iter().collect();
    columns.retain(|column| column.is_needed(standings));

    let with_bars = columns.iter().position(|column| column.decides_order);

    let mut widths = vec![7, name_width];
    for (index, column) in columns.iter().enumerate() {
        if Some(index) == with_bars {
            widths.push(BAR_COLUMN_WIDTH);
        } else {
            widths.push(column.heading.len().max(6) as u32 + 1);
        }
    }
    widths.push(NOT_COMPARED.len() as u32 + 2);
    let mut sheet = Sheet::titled(NAME, widths);
    sheet.put(CAPTION, caption(ranking), Style::Muted);
    if has_skills(ranking) {
        sheet.put(CAPTION.below(1), ABOUT_SKILL, Style::Muted);
    }
    let headings = columns.iter().map(|column| column.heading);
    sheet.put_across(
        ANCHOR,
        Ranking::HEADINGS.into_iter().take(2).chain(headings),
        Style::Heading,
    );
    for (row, standing) in (1..).zip(standings) {
        sheet.put(ANCHOR.below(row), standing.place, Style::Body);
        let cells = columns.iter().map(|column| column.cell(standing));
        sheet.put_row(ANCHOR.below(row).offset(0, 2), cells);
        if standing.details.group != Group::Compared {
            let after_the_figures = ANCHOR.below(row).offset(0, 2 + columns.len() as i16);
            sheet.put(after_the_figures, NOT_COMPARED, Style::LegendText);
        }
    }

    let mut worksheet = write::worksheet(&sheet, NAME)?;
    let name_format = left_aligned().set_bold().set_shrink();
    worksheet
        .write_column_with_format(ANCHOR.row + 1, ANCHOR.column + 1, names, &name_format)?
        .set_freeze_panes(ANCHOR.row + 1, 0)?
        .set_print_fit_to_pages(1, 0)
        .set_margins(0.4, 0.4, 0.4, 0.4, 0.2, 0.2);
    if let Some(index) = with_bars {
        add_data_bars(&mut worksheet, ranking, ANCHOR.column + 2 + index as u16)?;
    }
    Ok(worksheet)
}

impl Column {
    /// Returns whether the sheet shows this column, which it does if any pupil has a value in it. A
    /// count of zero is treated as no value, but a skill of zero is a value.
    fn is_needed(&self, standings: &[Standing]) -> bool {
        let mut figures = standings.iter().filter_map(self.figure);
        figures.any(|figure| figure > 0.0 || (self.style)(figure) != Style::Body)
    }

    fn cell(&self, standing: &Standing) -> Cell {
        match (self.figure)(standing) {
            Some(figure) => Cell::new(figure, (self.style)(figure)),
            None => Cell::new(NO_FIGURE, Style::Body),
        }
    }
}

fn has_skills(ranking: &Ranking) -> bool {
    ranking
        .standings
        .iter()
        .any(|standing| standing.skill.is_some())
}

fn caption(ranking: &Ranking) -> String {
    let standings = &ranking.standings;
    let order = if has_skills(ranking) { "skill" } else { "wins" };
    let mut caption = format!("{}, in order of {order}.", ranking.rules.full_title());
    if standings.iter().any(|standing| standing.helped > 0) {
        caption += " Games with help do not count.";
    }
    if standings
        .iter()
        .any(|standing| standing.details.group != Group::Compared)
    {
        caption += " Players come last if their games are too few or too unusual to compare.";
    }
    caption
}

/// Draws a bar behind each figure in `column`. Bars start at zero, and a skill of 100% fills its
/// cell.
fn add_data_bars(sheet: &mut Worksheet, ranking: &Ranking, column: u16) -> Result<(), XlsxError> {
    let mut bars = ConditionalFormatDataBar::new()
        .set_fill_color(BORDER)
        .set_solid_fill(true)
        .set_border_off(true)
        .set_minimum(ConditionalFormatType::Number, 0);
    if has_skills(ranking) {
        bars = bars.set_maximum(ConditionalFormatType::Number, 1);
    }
    let last_row = ANCHOR.row + ranking.standings.len() as u32;
    sheet.add_conditional_format(ANCHOR.row + 1, column, last_row, column, &bars)?;
    Ok(())
}
