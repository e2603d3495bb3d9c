//! Writes the ranking's `Teacher` sheet, which has one row for every submitted file, with the notes
//! about it.

use std::path::Path;

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::text_size::{height_for, width_for};
use super::{ANCHOR, CAPTION, left_aligned};
use crate::ranking::name_text::normalized;
use crate::ranking::pupils::Unranked;
use crate::ranking::standings::{Ranking, Standing};
use crate::text::{count, excerpt, printable, shown};
use crate::workbook::sheets::{Sheet, Style};
use crate::workbook::write;

const NAME: &str = "Teacher";
const HEADINGS: [&str; 3] = [
    Ranking::HEADINGS[1],
    Ranking::NOTES_HEADING,
    Ranking::HEADINGS[7],
];
/// The maximum width of each column, in characters. Together they fill a screen that is 1280 pixels
/// wide.
const MAX_WIDTHS: [u32; 3] = [28, 54, 62];
/// The most files other than workbooks that are listed, since a pupil may hand in a whole project
/// folder. The `rank` command still prints them all.
const OTHER_FILES_LISTED: usize = 100;
/// The most characters that are written to one cell. A name from a zip can be longer than a cell
/// can hold.
const LONGEST_TEXT: usize = 1_000;

/// One row of the sheet: the pupil's name, the notes, and the file's path.
type Row = [String; 3];

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let lines = rows(ranking);
    let widths = [0, 1, 2].map(|at| width_for(lines.iter().map(|line| &line[at]), MAX_WIDTHS[at]));
    let mut sheet = Sheet::titled("For the teacher", widths);
    let caption = "Every file that was handed in. Keep this sheet off the projector.";
    sheet.put(CAPTION, caption, Style::Muted);
    sheet.put_across(ANCHOR, HEADINGS, Style::Heading);

    let mut worksheet = write::worksheet(&sheet, NAME)?;
    let wrapped = left_aligned().set_text_wrap();
    for (row, line) in (ANCHOR.row + 1..).zip(lines) {
        let heights = line
            .iter()
            .zip(widths)
            .map(|(text, width)| height_for(text, width));
        worksheet
            .set_row_height_pixels(row, heights.fold(0, u32::max))?
            .write_row_with_format(row, ANCHOR.column, line, &wrapped)?;
    }
    worksheet
        .set_freeze_panes(ANCHOR.row + 1, 0)?
        .set_print_fit_to_pages(1, 0);
    Ok(worksheet)
}

/// Returns the sheet's rows. Files with notes or errors come first, so that the teacher sees them
/// at once.
fn rows(ranking: &Ranking) -> Vec<Row> {
    let (plain, noted): (Vec<&Standing>, Vec<&Standing>) = ranking
        .standings
        .iter()
        .partition(|one| one.notes.is_empty());
    let mut lines: Vec<Row> = noted.into_iter().map(ranked_row).collect();
    for failure in &ranking.failures {
        let cause = excerpt(&failure.problem.to_string(), LONGEST_TEXT);
        lines.push(unranked_row(ranking, failure.path(), &cause));
    }
    for file in ranking.other_files.iter().take(OTHER_FILES_LISTED) {
        lines.push(unranked_row(
            ranking,
            file,
            "if it is their work, ask for an .xlsx",
        ));
    }
    let more = ranking.other_files.len().saturating_sub(OTHER_FILES_LISTED);
    if more > 0 {
        let files = count(more, "more file", "more files");
        lines.push([String::new(), "The same.".to_owned(), files]);
    }
    for (player, file, reason) in ranking
        .progress
        .iter()
        .flat_map(|progress| &progress.left_out)
    {
        lines.push(row(player, format!("Not on Progress: {reason}."), file));
    }
    lines.extend(plain.into_iter().map(ranked_row));
    for standing in &ranking.standings {
        for (file, reason) in &standing.details.passed_over {
            let why = match reason {
                Unranked::OtherSecrets => "they have a file with the class's secrets",
                Unranked::Unplayed => "it is unplayed, and they have another",
                Unranked::WorkingCopy => "it is a working copy, and they handed in a file",
                Unranked::FewerGames => "they have a file with more finished games",
                Unranked::Earlier => "they have a later file with as many finished games",
            };
            lines.push(row(&standing.player, format!("Not ranked: {why}."), file));
        }
    }
    lines
}

fn ranked_row(standing: &Standing) -> Row {
    let mut notes: Vec<String> = standing.notes.iter().map(|note| printable(note)).collect();
    if let Some(typed) = &standing.details.typed_name
        && !standing.details.name.is_typed
        && normalized(&standing.player) != normalized(typed)
    {
        notes.push(format!("The typed name is \"{typed}\"."));
    }
    row(&standing.player, notes.join("\n"), &standing.file)
}

fn unranked_row(ranking: &Ranking, file: &Path, why: &str) -> Row {
    let player = ranking.platform_names.get(file);
    row(
        player.map_or("", String::as_str),
        format!("Not ranked: {why}."),
        file,
    )
}

fn row(player: &str, notes: String, file: &Path) -> Row {
    [
        excerpt(player, LONGEST_TEXT),
        notes,
        excerpt(&shown(file), LONGEST_TEXT),
    ]
}
