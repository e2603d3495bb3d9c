//! Helpers that read a saved workbook, and edit it as the owner's spreadsheet program would.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use calamine::{Data, Reader, Xlsx, open_workbook};
use rust_xlsxwriter::utility::row_col_to_cell;
use rust_xlsxwriter::{DocProperties, Format, Workbook};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub type Grid = Vec<Vec<Data>>;

/// A workbook in memory: its format number, and the values of every sheet, starting at A1.
pub struct Book {
    pub sheets: Vec<(String, Grid)>,
    pub version: Option<i32>,
}

impl Book {
    pub fn open(path: &Path) -> Self {
        let mut xlsx: Xlsx<_> = open_workbook(path).unwrap();
        let properties = xlsx.workbook_properties().unwrap().custom_properties;
        let sheets = xlsx.worksheets().into_iter().map(|(name, range)| {
            let Some((rows, columns)) = range.end() else {
                return (name, Vec::new());
            };
            (
                name,
                range
                    .range((0, 0), (rows, columns))
                    .rows()
                    .map(<[_]>::to_vec)
                    .collect(),
            )
        });
        Self {
            sheets: sheets.collect(),
            version: properties
                .get("NumberGuessFormat")
                .map(|v| v.parse().unwrap()),
        }
    }

    pub fn sheet(&mut self, name: &str) -> &mut Grid {
        &mut self
            .sheets
            .iter_mut()
            .find(|(found, _)| found == name)
            .unwrap()
            .1
    }

    pub fn history(&mut self) -> &mut Grid {
        self.sheet("History")
    }

    /// Returns one string for each row of a range such as `B8:E10`, with the cells joined by `|`.
    pub fn block(&mut self, sheet: &str, block: &str) -> Vec<String> {
        let (first, last) = block.split_once(':').unwrap_or((block, block));
        let ((top, left), (bottom, right)) = (address(first), address(last));
        let grid = self.sheet(sheet);
        let text = |row: usize, column: usize| {
            grid.get(row)
                .and_then(|row| row.get(column))
                .map(Data::to_string)
        };
        let line = |row| {
            (left..=right)
                .map(|column| text(row, column).unwrap_or_default())
                .collect::<Vec<_>>()
        };
        (top..=bottom).map(|row| line(row).join("|")).collect()
    }

    /// Returns the values under a heading of `History`.
    pub fn column(&mut self, heading: &str) -> Vec<String> {
        let column = self.history()[0]
            .iter()
            .position(|cell| cell == heading)
            .unwrap();
        self.history()[1..]
            .iter()
            .map(|row| row[column].to_string())
            .collect()
    }

    pub fn set(&mut self, sheet: &str, cell: &str, value: impl Into<Data>) {
        let ((row, column), grid) = (address(cell), self.sheet(sheet));
        grid.resize(grid.len().max(row + 1), Vec::new());
        let length = grid[row].len().max(column + 1);
        grid[row].resize(length, Data::Empty);
        grid[row][column] = value.into();
    }

    /// Repeats the records of `History`, with new numbers, until there are `games` of them.
    pub fn grow_history(&mut self, games: usize) {
        let rows: Grid = self.history().drain(1..).collect();
        for (number, mut row) in (1..=games).zip(rows.into_iter().cycle()) {
            row[0] = Data::Float(number as f64);
            self.history().push(row);
        }
    }

    pub fn save(&self, path: &Path) {
        self.save_with(path, |_| {});
    }

    /// Saves the values to `path`. `add` is called first, to put in formulas, charts and the like.
    pub fn save_with(&self, path: &Path, add: impl FnOnce(&mut Workbook)) {
        let mut workbook = Workbook::new();
        if let Some(version) = self.version {
            workbook.set_properties(
                &DocProperties::new().set_custom_property("NumberGuessFormat", version),
            );
        }
        let date = Format::new().set_num_format("dd/mm/yy");
        for (name, grid) in &self.sheets {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            for (row, cells) in (0..).zip(grid) {
                for (column, cell) in (0..).zip(cells) {
                    match cell {
                        Data::Empty => continue,
                        Data::Float(number) => sheet.write(row, column, *number),
                        Data::Bool(truth) => sheet.write(row, column, *truth),
                        Data::DateTime(time) => {
                            sheet.write_with_format(row, column, time.as_f64(), &date)
                        }
                        other => sheet.write(row, column, other.to_string()),
                    }
                    .unwrap();
                }
            }
        }
        add(&mut workbook);
        workbook.save(path).unwrap();
    }
}

/// Loads the workbook, applies `change` and saves it. Only the values and the format number are
/// kept, so even an empty change counts as an edit by the owner.
pub fn edit(path: &Path, change: impl FnOnce(&mut Book)) {
    let mut book = Book::open(path);
    change(&mut book);
    book.save(path);
}

/// Moves the time of the game in this row of `History`, counted from 1, by a number of days.
pub fn shift_time(path: &Path, row: usize, days: f64) {
    edit(path, |book| {
        let cell = &mut book.history()[row][1];
        let Data::DateTime(time) = cell else {
            panic!("{cell} is no time")
        };
        *cell = Data::Float(time.as_f64() + days);
    });
}

/// Returns the row and column of a cell such as `C10`, counted from zero.
pub fn address(cell: &str) -> (usize, usize) {
    let (letters, digits) = cell.split_at(cell.find(|c: char| c.is_ascii_digit()).unwrap());
    let column = letters.bytes().fold(0, |column, letter| {
        column * 26 + usize::from(letter - b'A') + 1
    });
    (digits.parse::<usize>().unwrap() - 1, column - 1)
}

/// Returns the cells that are filled in one of the game's colours, in the form `C10 red`. It also
/// asserts that their text has enough contrast.
pub fn coloured_cells(path: &Path, sheet: &str) -> Vec<String> {
    let mut xlsx: Xlsx<_> = open_workbook(path).unwrap();
    let styles = xlsx.worksheet_style(sheet).unwrap();
    let (rows, columns) = styles.end().unwrap();
    let cells = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    cells
        .filter_map(|(row, column)| {
            let style = styles.get((row, column))?;
            let fill = style.fill.as_ref()?.get_color()?.to_argb();
            let name = colour_name(fill)?;
            let text = style.font.as_ref().unwrap().color.unwrap().to_argb();
            assert!(contrast(fill, text) >= 4.5, "{text:x} on {fill:x}");
            Some(format!("{} {name}", row_col_to_cell(row, column as u16)))
        })
        .collect()
}

pub fn colour_name(rgb: u32) -> Option<&'static str> {
    match rgb.to_be_bytes() {
        [_, 180..=255, ..80, ..80] => Some("red"),
        [_, ..80, ..100, 180..=255] => Some("blue"),
        [_, ..60, 120..=255, ..60] => Some("green"),
        [_, 220..=255, 200..=255, ..100] => Some("yellow"),
        _ => None,
    }
}

/// Returns the contrast ratio of two colours, as WCAG defines it.
fn contrast(a: u32, b: u32) -> f64 {
    let luminance = |rgb: u32| {
        let linear = rgb.to_be_bytes().map(|byte| match f64::from(byte) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * linear[1] + 0.7152 * linear[2] + 0.0722 * linear[3] + 0.05
    };
    (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
}

/// Returns one part of a workbook, which is one file inside its zip.
pub fn part(path: &Path, name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut zip = ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn xml(path: &Path, name: &str) -> String {
    String::from_utf8(part(path, name)).unwrap()
}

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn parts(path: &Path) -> BTreeMap<String, Vec<u8>> {
    let zip = ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let names = zip.file_names().map(|name| name.unwrap().into_owned());
    names
        .map(|name| (name.clone(), part(path, &name)))
        .collect()
}

pub fn edit_parts(path: &Path, change: impl FnOnce(&mut BTreeMap<String, Vec<u8>>)) {
    let mut parts = parts(path);
    change(&mut parts);
    let parts = Vec::from_iter(
        parts
            .iter()
            .map(|(name, bytes)| (name.as_str(), &bytes[..])),
    );
    std::fs::write(path, zipped(&parts)).unwrap();
}

/// Changes the XML of one part, and asserts that the change had an effect.
pub fn edit_xml(path: &Path, name: &str, change: impl FnOnce(&str) -> String) {
    let old = xml(path, name);
    let new = change(&old);
    assert_ne!(old, new);
    edit_parts(path, |parts| {
        drop(parts.insert(name.to_owned(), new.into()))
    });
}
