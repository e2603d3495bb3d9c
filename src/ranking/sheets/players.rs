//! Writes the `Ranking` sheet, which lists each pupil's place, name and figures. It has no remarks
//! about pupils, so it may be shown to the class.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::bar_chart::BarChart;
use super::text_size::width_for;
use super::{ANCHOR, CAPTION, ROW_PIXELS, left_aligned, teacher};
use crate::ranking::standings::{Ranking, Standing};
use crate::text::excerpt;
use crate::workbook::sheets::wording::NO_FIGURE;
use crate::workbook::sheets::{Address, Cell, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Ranking";
/// The most characters of a name that are shown, so that the table and the chart fit on one screen.
const LONGEST_NAME: usize = 32;
/// The approximate width of one letter in the chart.
const LETTER_PIXELS: u32 = 6;
const BAR_PIXELS: u32 = 150;

/// One column of figures in the ranking, to the right of the place and the name.
struct Column {
    heading: &'static str,
    figure: fn(&Standing) -> Option<f64>,
    style: fn(f64) -> Style,
    /// The number format for the chart's labels, or `None` if this column is never charted.
    bars: Option<&'static str>,
}

const COLUMNS: [Column; 5] = [
    Column {
        heading: Ranking::HEADINGS[2],
        figure: |standing| standing.skill,
        style: Style::percent,
        bars: Some("0%;;"),
    },
    Column {
        heading: Ranking::HEADINGS[3],
        figure: |standing| Some(standing.played.into()),
        style: |_| Style::Body,
        bars: None,
    },
    Column {
        heading: Ranking::HEADINGS[4],
        figure: |standing| Some(standing.won.into()),
        style: |_| Style::Body,
        bars: Some("0;;"),
    },
    Column {
        heading: Ranking::HEADINGS[5],
        figure: |standing| standing.average_guesses,
        style: |_| Style::DECIMAL,
        bars: None,
    },
    Column {
        heading: Ranking::HEADINGS[6],
        figure: |standing| Some(standing.helped.into()),
        style: |_| Style::Body,
        bars: None,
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
    columns.retain(|column| column.largest(standings) > 0.0);

    let widths = columns
        .iter()
        .map(|column| column.heading.len().max(6) as u32 + 1);
    let mut sheet = Sheet::titled(NAME, [7, name_width].into_iter().chain(widths));
    sheet.put(CAPTION, caption(ranking), Style::Muted);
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
    }

    let mut worksheet = write::worksheet(&sheet, NAME)?;
    let name_format = left_aligned().set_bold().set_shrink();
    worksheet
        .write_column_with_format(ANCHOR.row + 1, ANCHOR.column + 1, names, &name_format)?
        .set_default_row_height_pixels(ROW_PIXELS)
        .set_print_fit_to_pages(1, 0)
        .set_margins(0.4, 0.4, 0.4, 0.4, 0.2, 0.2);
    draw_chart(&mut worksheet, standings, &columns, name_width)?;
    Ok(worksheet)
}

impl Column {
    fn largest(&self, standings: &[Standing]) -> f64 {
        standings.iter().filter_map(self.figure).fold(0.0, f64::max)
    }

    fn cell(&self, standing: &Standing) -> Cell {
        match (self.figure)(standing) {
            Some(figure) => Cell::new(figure, (self.style)(figure)),
            None => Cell::new(NO_FIGURE, Style::Body),
        }
    }
}

fn caption(ranking: &Ranking) -> String {
    let standings = &ranking.standings;
    let has_skills = standings.iter().any(|standing| standing.skill.is_some());
    let order = if has_skills {
        "skill and then of wins"
    } else {
        "wins"
    };
    let mut caption = format!("{}, in order of {order}.", ranking.rules.full_title());
    if standings.iter().any(|standing| standing.has_few_games) {
        caption += " Players with few games come last.";
    }
    if teacher::has_notes(ranking) {
        caption += &format!(" The sheet {} has notes.", teacher::NAME);
    }
    caption
}

/// Draws a bar chart of the skills, or of the wins if nobody has a skill. Each bar lines up with
/// its pupil's row.
fn draw_chart(
    sheet: &mut Worksheet,
    standings: &[Standing],
    columns: &[&Column],
    name_width: u32,
) -> Result<(), XlsxError> {
    let mut numbered = (2..).zip(columns);
    let charted = numbered.find_map(|(offset, column)| Some((offset, column, column.bars?)));
    let Some((offset, charted, number_format)) = charted else {
        return Ok(());
    };
    let rows = standings.len() as u32;
    let down = |offset: i16| {
        ANCHOR
            .offset(1, offset)
            .to(ANCHOR.below(rows).offset(0, offset))
    };
    let name_pixels = name_width * LETTER_PIXELS;
    let mut chart = BarChart {
        tab: NAME,
        names: down(1),
        figures: down(offset),
        largest: charted.largest(standings),
        number_format,
        font_size: 9,
        row_pixels: ROW_PIXELS,
        name_pixels,
        bar_pixels: BAR_PIXELS,
    }
    .build();
    let title = format!("{} by player", charted.heading);
    chart.set_alt_text(&title);

    let Address { row, column } = ANCHOR.offset(0, 2 + columns.len() as i16);
    sheet
        .set_column_width_pixels(column, name_pixels)?
        .write_with_format(row, column + 1, title, &Style::Strong.format())?
        .insert_chart_with_offset(row + 1, column, &chart, 4, 0)?;
    Ok(())
}
