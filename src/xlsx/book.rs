//! A workbook that is open for editing: its sheets, and the indexes that list its [parts].
//!
//! [parts]: crate::xlsx::Parts

use quick_xml::escape::escape;

use super::XmlPart;
use super::error::Error;
use super::error::unsupported;
use super::parts::Parts;
use super::relationships::{self, Relationships};
use super::xml::{DECLARATION, RELATIONSHIPS_NAMESPACE};

const MAIN_NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument";
const RELATIONSHIPS_TYPE: &str = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#;
const EMPTY_SHEET: &str = concat!(
    r#"<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>"#,
    r#"<sheetViews><sheetView showGridLines="0" workbookViewId="0"/></sheetViews>"#,
    "<sheetData/></worksheet>",
);

/// An .xlsx file that is being edited in memory. [`Self::into_parts`] finishes the edit.
pub(crate) struct Book {
    pub parts: Parts,
    pub workbook: XmlPart,
    pub relationships: Relationships,
    content_types: XmlPart,
}

impl Book {
    /// Opens a workbook for editing. Fails if it is signed, tracks changes or is Strict Open XML,
    /// because an edit could damage such a file.
    pub fn open(mut parts: Parts) -> Result<Self, Error> {
        let package = Relationships::of(&mut parts, "")?;
        if !package.parts_of_kind("origin").is_empty() {
            return Err(unsupported("a digital signature"));
        }
        let main = package
            .parts_of_kind("officeDocument")
            .pop()
            .ok_or_else(|| unsupported("no workbook"))?;
        let workbook = XmlPart::open(&mut parts, &main)?;
        let relationships = Relationships::of(&mut parts, &main)?;
        if !workbook.root.attribute_text().contains(MAIN_NAMESPACE) {
            return Err(unsupported("been saved as a Strict Open XML spreadsheet"));
        } else if !relationships.parts_of_kind("revisionHeaders").is_empty() {
            return Err(unsupported("tracked changes"));
        }
        let content_types = XmlPart::open(&mut parts, "[Content_Types].xml")?;
        Ok(Self {
            parts,
            workbook,
            relationships,
            content_types,
        })
    }

    /// Returns each sheet's name and the path of its XML part, in the order of the tabs.
    fn sheets(&self) -> Vec<(String, String)> {
        let sheets = self.workbook.root.items("sheets").map(|sheet| {
            let part = sheet
                .relationship_id()
                .and_then(|id| self.relationships.part_with_id(&id));
            (
                sheet.get("name").unwrap_or_default(),
                part.unwrap_or_default(),
            )
        });
        sheets.collect()
    }

    /// Returns the names of the ordinary sheets in order, leaving out chart sheets and the like.
    pub fn worksheets(&self) -> Vec<String> {
        let parts = self.relationships.parts_of_kind("worksheet");
        let worksheets = self
            .sheets()
            .into_iter()
            .filter(|(_, part)| parts.contains(part));
        worksheets.map(|(name, _)| name).collect()
    }

    /// Returns the path of the XML part that holds the sheet named `tab`.
    pub fn part_of(&self, tab: &str) -> Result<String, Error> {
        let found = self.sheets().into_iter().find(|(name, _)| name == tab);
        found
            .map(|(_, part)| part)
            .ok_or_else(|| unsupported("a sheet's name"))
    }

    /// Adds an empty sheet after the others, and returns its name. That is `name`, with a number
    /// added if another sheet already has that name.
    pub fn add_sheet(&mut self, name: &str) -> Result<String, Error> {
        let taken = self.sheets();
        let mut names = [name.to_owned()]
            .into_iter()
            .chain((2u32..).map(|number| format!("{name} {number}")));
        let is_free = |name: &String| {
            taken
                .iter()
                .all(|(other, _)| !other.eq_ignore_ascii_case(name))
        };
        let tab = names.find(is_free).unwrap_or_default();

        let id = self.add_empty_sheet_part()?;
        let sheets = self
            .workbook
            .root
            .child_mut("sheets")
            .ok_or_else(|| unsupported("no sheets"))?;
        let number = sheets.next_number("sheetId");
        let (name, namespace) = (escape(&tab), RELATIONSHIPS_NAMESPACE);
        sheets.push_xml(&format!(
            r#"<sheet xmlns:r="{namespace}" name="{name}" sheetId="{number}" r:id="{id}"/>"#
        ))?;
        Ok(tab)
    }

    /// Adds the part for an empty sheet, and returns the id by which the workbook can link to it.
    pub(super) fn add_empty_sheet_part(&mut self) -> Result<String, Error> {
        let empty = format!(r#"{DECLARATION}<worksheet xmlns="{MAIN_NAMESPACE}">{EMPTY_SHEET}"#);
        let part = self.add_part("xl/worksheets/sheet", "spreadsheetml.worksheet", &empty)?;
        self.relationships.add("worksheet", &part)
    }

    /// Adds a part under the first free name of `{stem}1.xml`, `{stem}2.xml` and so on, and returns
    /// that name. `kind` is the word, such as `drawing`, that tells its content type from those of
    /// other parts.
    pub fn add_part(&mut self, stem: &str, kind: &str, xml: &str) -> Result<String, Error> {
        let mut names = (1u32..).map(|number| format!("{stem}{number}.xml"));
        let part = names.find(|name| !self.parts.has(name)).unwrap_or_default();
        // The content types may still list this name, although no such part exists.
        self.remove_part(&part);
        self.parts.put(&part, xml)?;
        self.content_types.root.push_xml(&format!(
            r#"<Override PartName="/{part}" ContentType="{CONTENT_TYPE}.{kind}+xml"/>"#
        ))?;
        Ok(part)
    }

    /// Removes a part, its relationships and its content type.
    pub fn remove_part(&mut self, part: &str) {
        for part in [part, &relationships::relationships_part(part)] {
            self.parts.remove(part);
            let listed = format!("/{part}");
            self.content_types.root.remove_where(|item| {
                item.get("PartName")
                    .is_some_and(|name| name.eq_ignore_ascii_case(&listed))
            });
        }
    }

    /// Removes the calculation chain, which is Excel's cached list of the cells that have formulas.
    ///
    /// Excel reports damage if that list names a cell whose formula was removed. It rebuilds a
    /// missing list by itself.
    pub fn drop_calculation_chain(&mut self) {
        for part in self.relationships.parts_of_kind("calcChain") {
            self.remove_part(&part);
        }
        self.relationships.remove_kind("calcChain");
    }

    /// Writes the workbook's changed indexes back, and returns all the parts of the file.
    pub fn into_parts(mut self) -> Result<Parts, Error> {
        self.workbook.save(&mut self.parts)?;
        self.relationships.save(&mut self.parts)?;
        // Old programs declare the content type of each `.rels` part by name. A part that we added
        // would then have no type, so this declares one for the whole extension.
        let types = &mut self.content_types.root;
        if !types.elements().any(|item| {
            item.get("Extension")
                .is_some_and(|found| found.eq_ignore_ascii_case("rels"))
        }) {
            types.push_xml(RELATIONSHIPS_TYPE)?;
        }
        self.content_types.save(&mut self.parts)?;
        Ok(self.parts)
    }
}
