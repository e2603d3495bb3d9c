//! Writes the ranking's `Teacher` sheet, which has one row for every submitted file, with the notes
//! about it.

use std::path::Path;

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::text_size::{height_for, width_for};
use super::{ANCHOR, CAPTION, left_aligned};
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
/// folder. Without `--out`, the `rank` command prints them all.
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
    let ranked = ranking.standings.iter().map(ranked_row);
    let (plain, mut lines): (Vec<Row>, Vec<Row>) =
        ranked.partition(|[_, notes, _]| notes.is_empty());
    let unranked = |file: &Path, why: &str| {
        let player = ranking.platform_names.get(file).map_or("", String::as_str);
        row(player, format!("Not ranked: {why}"), file)
    };
    for failure in &ranking.failures {
        let cause = excerpt(&failure.problem.to_string(), LONGEST_TEXT);
        let why = format!("{cause}. {}", Ranking::remedy(failure));
        lines.push(unranked(failure.path(), &why));
    }
    let earlier = ranking.progress.iter().flat_map(|one| &one.other_files);
    let mut other_files = ranking.other_files.iter().chain(earlier);
    for file in other_files.by_ref().take(OTHER_FILES_LISTED) {
        lines.push(unranked(file, "if it is their work, ask for an .xlsx."));
    }
    if let more @ 1.. = other_files.count() {
        let files = count(more, "more file", "more files");
        lines.push([String::new(), "The same.".to_owned(), files]);
    }
    for (player, file, reason) in ranking.progress.iter().flat_map(|one| &one.left_out) {
        lines.push(row(player, format!("Not on Progress: {reason}."), file));
    }
    for standing in &ranking.standings {
        for (other, reason) in &standing.pupil.others {
            let mut note = format!("Not ranked: {reason}.");
            if other.account.is_none() && other.is_played() {
                note += " If it is another pupil's, type a different name into it.";
            }
            lines.push(row(&standing.player, note, &other.file));
        }
    }
    lines.extend(plain);
    lines
}

fn ranked_row(standing: &Standing) -> Row {
    let mut notes: Vec<String> = standing.notes.iter().map(|note| printable(note)).collect();
    let file = &standing.pupil.file;
    if !file.identity.typed.is_empty() && !file.identity.typed.agrees_with(&file.identity.name) {
        notes.push(format!(
            "The typed name is \"{}\". Check whose work this is.",
            file.typed_name()
        ));
    }
    row(&standing.player, notes.join("\n"), &standing.file)
}

fn row(player: &str, notes: String, file: &Path) -> Row {
    [
        excerpt(player, LONGEST_TEXT),
        notes,
        excerpt(&shown(file), LONGEST_TEXT),
    ]
}
