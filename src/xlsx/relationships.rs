//! Reads and edits `.rels` files, which say which other [parts] a part refers to.
//!
//! Spreadsheet programs rename parts when they save, so a part is always found through its
//! relationship and never by a fixed name.
//!
//! [parts]: crate::xlsx::Parts

use super::error::Error;
use super::parts::Parts;
use super::xml::RELATIONSHIPS_NAMESPACE;
use super::{Element, XmlPart};

const EMPTY_RELATIONSHIPS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

/// The relationships of one part: its links to other parts, each with an id and a type.
pub(crate) struct Relationships {
    xml_part: XmlPart,
    folder: String,
}

/// Returns the path of the `.rels` file that holds the relationships of `part`.
pub(crate) fn relationships_part(part: &str) -> String {
    match part.rsplit_once('/') {
        Some((folder, name)) => format!("{folder}/_rels/{name}.rels"),
        None => format!("_rels/{part}.rels"),
    }
}

impl Relationships {
    /// Loads the relationships of `part`, which may have none yet. Pass an empty name to get the
    /// top-level relationships of the whole file.
    pub fn of(parts: &mut Parts, part: &str) -> Result<Self, Error> {
        let name = relationships_part(part);
        let xml_part = if parts.has(&name) {
            XmlPart::open(parts, &name)?
        } else {
            XmlPart::new(&name, EMPTY_RELATIONSHIPS)?
        };
        let folder = part.rsplit_once('/').map_or("", |(folder, _)| folder);
        Ok(Self {
            xml_part,
            folder: folder.to_owned(),
        })
    }

    pub fn part_with_id(&self, id: &str) -> Option<String> {
        self.target(
            self.xml_part
                .root
                .elements()
                .find(|relationship| relationship.get("Id").as_deref() == Some(id))?,
        )
    }

    pub fn id_of(&self, part: &str) -> Option<String> {
        let mut relationships = self.xml_part.root.elements();
        relationships
            .find(|relationship| self.target(relationship).as_deref() == Some(part))?
            .get("Id")
    }

    /// Returns the paths of the related parts of one type. `kind` is the last word of the type's
    /// URL, such as `styles`.
    pub fn parts_of_kind(&self, kind: &str) -> Vec<String> {
        let relationships = self
            .xml_part
            .root
            .elements()
            .filter(|relationship| is_of_kind(relationship, kind));
        relationships
            .filter_map(|relationship| self.target(relationship))
            .collect()
    }

    /// Returns the path that a relationship points to, counted from the root of the archive.
    fn target(&self, relationship: &Element) -> Option<String> {
        let target = relationship.get("Target")?.replace('\\', "/");
        let start = if target.starts_with('/') {
            ""
        } else {
            &self.folder
        };
        let mut steps: Vec<&str> = Vec::new();
        for step in start.split('/').chain(target.split('/')) {
            match step {
                "" | "." => {}
                ".." => {
                    steps.pop();
                }
                _ => steps.push(step),
            }
        }
        Some(steps.join("/"))
    }

    /// Adds a relationship of the type `kind` that points to `part`, and returns its id.
    pub fn add(&mut self, kind: &str, part: &str) -> Result<String, Error> {
        let mut ids = (1u32..).map(|number| format!("rId{number}"));
        let id = ids
            .find(|id| self.part_with_id(id).is_none())
            .unwrap_or_default();
        let relationship = format!(
            r#"<Relationship Id="{id}" Type="{RELATIONSHIPS_NAMESPACE}/{kind}" Target="/{part}"/>"#
        );
        self.xml_part.root.push_xml(&relationship)?;
        Ok(id)
    }

    pub fn remove_id(&mut self, id: &str) {
        self.xml_part
            .root
            .remove_where(|relationship| relationship.get("Id").as_deref() == Some(id));
    }

    pub fn remove_kind(&mut self, kind: &str) {
        self.xml_part
            .root
            .remove_where(|relationship| is_of_kind(relationship, kind));
    }

    pub fn save(self, parts: &mut Parts) -> Result<(), Error> {
        self.xml_part.save(parts)
    }
}

fn is_of_kind(relationship: &Element, kind: &str) -> bool {
    relationship
        .get("Type")
        .is_some_and(|found| found.rsplit('/').next() == Some(kind))
}
