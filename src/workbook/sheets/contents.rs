//! Everything that a save puts into a workbook.

use super::Sheet;
use crate::workbook::Record;

pub(crate) struct Contents<'a> {
    pub game: Sheet,
    pub records: Vec<&'a Record>,
    pub stats: Sheet,
}
