//! Workbooks that were saved by earlier releases or by other spreadsheet programs.

mod released_formats;
mod spreadsheet_programs;
