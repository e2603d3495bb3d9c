//! One XML file inside a workbook, parsed into a tree for editing.

use super::Parts;
use super::error::Error;
use super::xml::{DECLARATION, Element};

/// An XML part of the workbook, with its path and its parsed contents.
pub(crate) struct XmlPart {
    pub part: String,
    pub root: Element,
    original: Element,
}

impl XmlPart {
    pub fn open(parts: &mut Parts, part: &str) -> Result<Self, Error> {
        Self::new(part, &parts.text(part)?)
    }

    pub fn new(part: &str, xml: &str) -> Result<Self, Error> {
        let root = Element::parse(xml)?;
        Ok(Self {
            part: part.to_owned(),
            original: root.clone(),
            root,
        })
    }

    /// Writes the XML back into `parts`, unless it is unchanged.
    pub fn save(self, parts: &mut Parts) -> Result<(), Error> {
        if self.root == self.original {
            return Ok(());
        }
        parts.put(&self.part, &format!("{DECLARATION}{}", self.root))
    }
}
