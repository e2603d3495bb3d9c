//! What a sheet has that covers cells without being in them.

use super::XmlPart;
use super::error::Error;
use super::relationships::Relationships;
use super::sheet_settings::area_of;
use super::{Area, Book, ExcelTable, SheetXml};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RangeFeature {
    Merge,
    /// An Excel table or a pivot table.
    Table,
    /// The sheet's own filter. A table's is part of the table.
    Filter,
    /// The cells that an array formula fills. All but the first look like typed values.
    ArrayFormula,
    Comment,
}

impl RangeFeature {
    pub fn all_on(book: &mut Book, sheet_xml: &SheetXml) -> Result<Vec<(Self, Area)>, Error> {
        let mut all: Vec<(Self, Area)> = Vec::new();
        all.extend(
            sheet_xml
                .settings
                .merges()
                .into_iter()
                .map(|area| (Self::Merge, area)),
        );
        all.extend(sheet_xml.settings.filter().map(|area| (Self::Filter, area)));
        let arrays = sheet_xml
            .formulas
            .values()
            .filter_map(|formula| formula.array);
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
