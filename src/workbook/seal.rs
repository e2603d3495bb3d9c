//! Detects whether a workbook has been edited since this program wrote it.
//!
//! The *seal* is a document property that holds a hash of all the other files in the .xlsx archive.
//! Saving in any spreadsheet program changes those files, so the seal no longer matches. Copying or
//! moving the workbook leaves it intact.

use rust_xlsxwriter::DocProperties;
use sha2::{Digest, Sha256};

use crate::error::Problem;
use crate::xlsx::{Bytes, Parts, XmlPart};

const PROPERTY: &str = "NumberGuessSeal";
pub(crate) const PROPERTIES_PART: &str = "docProps/custom.xml";
const PLACEHOLDER: &str = "not sealed yet";

/// Adds the seal's property with a placeholder value, which [`apply`] later replaces.
pub(crate) fn add_placeholder(properties: DocProperties) -> DocProperties {
    properties.set_custom_property(PROPERTY, PLACEHOLDER)
}

/// Seals a finished workbook, by replacing the placeholder with the hash of the files in its
/// archive.
pub(crate) fn apply(parts: &mut Parts) -> Result<(), Problem> {
    let properties = parts
        .text(PROPERTIES_PART)?
        .replace(PLACEHOLDER, &hash_of(parts));
    Ok(parts.put(PROPERTIES_PART, &properties)?)
}

/// Returns whether the file is exactly as this program wrote it.
pub(crate) fn is_intact(bytes: &Bytes) -> bool {
    let Ok(mut parts) = Parts::open(bytes.clone()) else {
        return false;
    };
    let Ok(properties) = XmlPart::open(&mut parts, PROPERTIES_PART) else {
        return false;
    };
    // The hash cannot cover the part that stores it. We write two properties there, so a third one
    // means that the owner has edited the file.
    properties.root.elements().count() == 2
        && properties.root.to_string().contains(&hash_of(&parts))
}

fn hash_of(parts: &Parts) -> String {
    let others = parts.all().filter(|part| part.name != PROPERTIES_PART);
    let list: String = others
        .map(|part| format!("{} {} {}\n", part.name, part.size, part.checksum))
        .collect();
    sha256(list.as_bytes())
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
