//! Lists the things on a sheet that apply to a range of cells, such as merges, tables and filters.

use super::XmlPart;
use super::error::Error;
use super::relationships::Relationships;
use super::sheet_settings::area_of;
use super::{Area, Book, ExcelTable, SheetXml};

/// Something that occupies a range of cells, apart from the cells' own values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RangeFeature {
    Merge,
    /// An Excel table or a pivot table.
    Table,
    /// The sheet's AutoFilter. The filter of an Excel table counts as part of that table.
    Filter,
    /// The cells that an array formula fills. In the file, all but the first look like typed
    /// values.
    ArrayFormula,
    Comment,
}

impl RangeFeature {
    /// Returns every feature on the sheet, each with the range that it covers.
    pub fn all_on(book: &mut Book, sheet_xml: &SheetXml) -> Result<Vec<(Self, Area)>, Error> {
        let merges = sheet_xml.settings.merges().into_iter();
        let mut all: Vec<(Self, Area)> = merges.map(|area| (Self::Merge, area)).collect();
        all.extend(sheet_xml.settings.filter().map(|area| (Self::Filter, area)));
        let arrays = sheet_xml.formulas.values().filter_map(|one| one.array);
        all.extend(arrays.map(|area| (Self::ArrayFormula, area)));
        let tables = ExcelTable::all_on(book, &sheet_xml.tab)?;
        all.extend(tables.iter().map(|table| (Self::Table, table.area)));

        let relationships = Relationships::of(&mut book.parts, &sheet_xml.part)?;
        for (feature, kind, name) in [
            (Self::Comment, "comments", "comment"),
            (Self::Table, "pivotTable", "location"),
        ] {
            for part in relationships.parts_of_kind(kind) {
                let root = XmlPart::open(&mut book.parts, &part)?.root;
                let areas = root.descendants(name).into_iter().filter_map(area_of);
                all.extend(areas.map(|area| (feature, area)));
            }
        }
        Ok(all)
    }
}
