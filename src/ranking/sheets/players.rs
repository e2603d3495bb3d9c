//! The `Ranking` sheet: a row for each player, the files that were not ranked, and a chart.

use std::path::Path;

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::prose::{Prose, width_for};
use crate::ranking::standings::{Ranking, Standing};
use crate::text::{count, excerpt, printable, shown};
use crate::workbook::sheets::chart::{Chart, Kind};
use crate::workbook::sheets::wording::{NO_FIGURE, SKILL};
use crate::workbook::sheets::{Address, Cell, Page, Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Ranking";
const ANCHOR: Address = Address { row: 4, column: 1 };
// Offsets from the anchor.
const PLAYER: i16 = 1;
const SKILL_FIGURE: i16 = 2;
const WON: i16 = 4;
const FILE: i16 = 7;
const NOTES: i16 = 8;
const FILE_COLUMN: u16 = ANCHOR.offset(0, FILE).column;

const PLAYERS_IN_CHART: usize = 20;
/// A pupil may hand in a whole project. The command names every file.
const OTHER_FILES_LISTED: usize = 100;
/// A zip may give a name longer than a cell holds.
const LONGEST_TEXT: usize = 1_000;
const PAGE_PIXELS: u32 = 900;
/// In characters. A learning platform's paths are longer, and would push the notes out of sight.
const WIDEST_FILES_SHOWN: u32 = 40;

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let (mut sheet, mut prose) = (Sheet::default(), Prose::default());
    let below_table = draw_table(&mut sheet, &mut prose, ranking);
    let corner = draw_unranked(&mut sheet, &mut prose, ranking, below_table.below(1));
    let folds_files = folds_files(&sheet);
    if folds_files {
        let hint = "To see the files, click the + above.";
        sheet.put(ANCHOR.offset(-1, NOTES), hint, Style::SmallPrint);
    }
    sheet.charts.extend(chart(&ranking.standings, corner));
    let chart_pixels: u32 = sheet.charts.iter().map(Chart::height_pixels).sum();
    if prose.pixels_above(corner) + chart_pixels > PAGE_PIXELS {
        sheet.page = Page::Several {
            break_at: corner.row - 1,
        };
    }
    let mut worksheet = write::worksheet(&sheet, NAME)?;
    prose.finish(&mut worksheet)?;
    if folds_files {
        worksheet.group_columns_collapsed(FILE_COLUMN, FILE_COLUMN)?;
    }
    worksheet
        .set_landscape()
        .set_margins(0.4, 0.4, 0.4, 0.4, 0.2, 0.2);
    Ok(worksheet)
}

fn folds_files(sheet: &Sheet) -> bool {
    sheet.widths[&FILE_COLUMN] > WIDEST_FILES_SHOWN
}

/// Returns the first free row.
fn draw_table(sheet: &mut Sheet, prose: &mut Prose, ranking: &Ranking) -> Address {
    let texts = |text: fn(&Standing) -> String| Vec::from_iter(ranking.standings.iter().map(text));
    let players = texts(|standing| excerpt(&standing.player, LONGEST_TEXT));
    let files = texts(|standing| file_name(&standing.file));
    let notes = texts(|standing| {
        Vec::from_iter(standing.notes.iter().map(|note| printable(note))).join("\n")
    });
    // The column also says why a file was not ranked.
    let is_all_ranked = ranking.failures.is_empty() && ranking.other_files.is_empty();
    let narrowest_notes = if is_all_ranked { 28 } else { 44 };
    let widths = [
        7,
        width_for(&players, 50),
        8,
        8,
        7,
        16,
        10,
        width_for(&files, 120),
        width_for(&notes, 56).max(narrowest_notes),
    ];
    *sheet = Sheet::titled(NAME, widths);

    let mut order = format!(
        "{}, in order of skill and then of wins.",
        ranking.rules.label()
    );
    if ranking
        .standings
        .iter()
        .any(|standing| standing.has_few_games)
    {
        order += " Players with few games come last.";
    }
    sheet.put(ANCHOR.offset(-2, 0), order, Style::Note);
    let headings = Ranking::HEADINGS
        .into_iter()
        .chain([Ranking::NOTES_HEADING]);
    sheet.put_across(ANCHOR, headings, Style::Heading);

    let missing = || Cell::new(NO_FIGURE, Style::Body);
    for (index, standing) in ranking.standings.iter().enumerate() {
        let row = ANCHOR.below(index as u32 + 1);
        let figures = [
            standing.skill.map_or_else(missing, Cell::percent),
            Cell::new(standing.played, Style::Body),
            Cell::new(standing.won, Style::Body),
            standing
                .average_guesses
                .map_or_else(missing, |average| Cell::new(average, Style::DECIMAL)),
            Cell::new(standing.helped, Style::Body),
        ];
        sheet.put(row, standing.place, Style::Body);
        sheet.put_row(row.offset(0, SKILL_FIGURE), figures);
        for (column, texts, style) in [
            (PLAYER, &players, Style::Strong),
            (FILE, &files, Style::Note),
            (NOTES, &notes, Style::Body),
        ] {
            let cell = row.offset(0, column);
            prose.put(sheet, cell.to(cell), texts[index].clone(), style);
        }
    }
    ANCHOR.below(ranking.standings.len() as u32 + 1)
}

/// Every file that has no row above, and why. Returns where the chart can go.
fn draw_unranked(
    sheet: &mut Sheet,
    prose: &mut Prose,
    ranking: &Ranking,
    start: Address,
) -> Address {
    let mut lines: Vec<(String, String)> = Vec::new();
    for failure in &ranking.failures {
        let cause = excerpt(&failure.problem.to_string(), LONGEST_TEXT);
        lines.push((file_name(failure.path()), format!("Not read: {cause}.")));
    }
    for file in ranking.other_files.iter().take(OTHER_FILES_LISTED) {
        lines.push((
            file_name(file),
            "Not a workbook that can be ranked.".to_owned(),
        ));
    }
    let more = ranking.other_files.len().saturating_sub(OTHER_FILES_LISTED);
    if more > 0 {
        lines.push((
            count(more, "more file", "more files"),
            "The same.".to_owned(),
        ));
    }
    if lines.is_empty() {
        return start;
    }

    sheet.put(start, "Not ranked", Style::Strong);
    let last_shown = if folds_files(sheet) { FILE - 1 } else { FILE };
    let mut row = start.below(1);
    for (file, why) in lines {
        prose.put(sheet, row.to(row.offset(0, last_shown)), file, Style::Body);
        let cell = row.offset(0, NOTES);
        prose.put(sheet, cell.to(cell), why, Style::Body);
        row = row.below(1);
    }
    row.below(1)
}

/// Bars for the leaders, as far down as they descend: it stops at the players with few games.
fn chart(standings: &[Standing], corner: Address) -> Option<Chart> {
    let leaders = || {
        standings
            .iter()
            .take(PLAYERS_IN_CHART)
            .take_while(|one| !one.has_few_games)
    };
    let skilled = leaders()
        .filter(|standing| standing.skill.is_some())
        .count() as u32;
    let winners = leaders().filter(|standing| standing.won > 0).count() as u32;
    let (kind, column, bars) = match skilled {
        0 => (Kind::Ranking("Wins", "0"), WON, winners),
        _ => (Kind::Ranking(SKILL, "0%"), SKILL_FIGURE, skilled),
    };
    let down = |column: i16| {
        ANCHOR
            .offset(1, column)
            .to(ANCHOR.below(bars).offset(0, column))
    };
    (bars > 0).then(|| Chart {
        kind,
        corner,
        width_pixels: 720,
        rows: 4 + bars,
        labels: down(PLAYER),
        values: down(column),
    })
}

fn file_name(file: &Path) -> String {
    excerpt(&shown(file), LONGEST_TEXT)
}
