//! The relationships of a part. Programs rename parts as they save, so each is found through these.

use super::error::Error;
use super::parts::Parts;
use super::{Document, Element};

pub(crate) const NAMESPACE: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const NONE_YET: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

pub(crate) struct Links {
    document: Document,
    folder: String,
}

/// The part that holds the relationships of `part`.
pub(crate) fn part_for(part: &str) -> String {
    match part.rsplit_once('/') {
        Some((folder, name)) => format!("{folder}/_rels/{name}.rels"),
        None => format!("_rels/{part}.rels"),
    }
}

impl Links {
    /// The package's own are those of the part with the empty name.
    pub fn of(parts: &mut Parts, part: &str) -> Result<Self, Error> {
        let name = part_for(part);
        let document = if parts.has(&name) {
            Document::open(parts, &name)?
        } else {
            Document::new(&name, NONE_YET)?
        };
        let folder = part.rsplit_once('/').map_or("", |(folder, _)| folder);
        Ok(Self {
            document,
            folder: folder.to_owned(),
        })
    }

    pub fn part_with_id(&self, id: &str) -> Option<String> {
        self.target(
            self.document
                .root
                .elements()
                .find(|link| link.get("Id").as_deref() == Some(id))?,
        )
    }

    pub fn id_of(&self, part: &str) -> Option<String> {
        let mut links = self.document.root.elements();
        links
            .find(|link| self.target(link).as_deref() == Some(part))?
            .get("Id")
    }

    /// `kind` is the last word of the relationship's type, such as `styles`.
    pub fn parts_of_kind(&self, kind: &str) -> Vec<String> {
        let links = self
            .document
            .root
            .elements()
            .filter(|link| is_of_kind(link, kind));
        links.filter_map(|link| self.target(link)).collect()
    }

    fn target(&self, link: &Element) -> Option<String> {
        let target = link.get("Target")?.replace('\\', "/");
        let start = if target.starts_with('/') {
            ""
        } else {
            &self.folder
        };
        let mut steps: Vec<&str> = Vec::new();
        for step in start.split('/').chain(target.split('/')) {
            match step {
                "" | "." => {}
                ".." => drop(steps.pop()),
                _ => steps.push(step),
            }
        }
        Some(steps.join("/"))
    }

    /// Returns the new relationship's id.
    pub fn add(&mut self, kind: &str, part: &str) -> Result<String, Error> {
        let mut ids = (1u32..).map(|number| format!("rId{number}"));
        let id = ids
            .find(|id| self.part_with_id(id).is_none())
            .unwrap_or_default();
        let link =
            format!(r#"<Relationship Id="{id}" Type="{NAMESPACE}/{kind}" Target="/{part}"/>"#);
        self.document.root.push_xml(&link)?;
        Ok(id)
    }

    pub fn remove_id(&mut self, id: &str) {
        self.document
            .root
            .remove_where(|link| link.get("Id").as_deref() == Some(id));
    }

    pub fn remove_kind(&mut self, kind: &str) {
        self.document
            .root
            .remove_where(|link| is_of_kind(link, kind));
    }

    pub fn save(self, parts: &mut Parts) -> Result<(), Error> {
        self.document.save(parts)
    }
}

fn is_of_kind(link: &Element, kind: &str) -> bool {
    link.get("Type")
        .is_some_and(|found| found.rsplit('/').next() == Some(kind))
}
