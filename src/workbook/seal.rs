//! Tells a workbook that nobody has edited, wherever it was copied to. One of its document
//! properties is a digest of all its other parts, so a save by any program breaks the seal.

use rust_xlsxwriter::DocProperties;
use sha2::{Digest, Sha256};

use crate::error::Problem;
use crate::xlsx::{Bytes, Parts, XmlPart};

const PROPERTY: &str = "NumberGuessSeal";
pub(crate) const PROPERTIES_PART: &str = "docProps/custom.xml";
const PLACEHOLDER: &str = "not sealed yet";

pub(crate) fn add_placeholder(properties: DocProperties) -> DocProperties {
    properties.set_custom_property(PROPERTY, PLACEHOLDER)
}

pub(crate) fn apply(parts: &mut Parts) -> Result<(), Problem> {
    let properties = parts
        .text(PROPERTIES_PART)?
        .replace(PLACEHOLDER, &digest(parts));
    Ok(parts.put(PROPERTIES_PART, &properties)?)
}

pub(crate) fn is_intact(bytes: &Bytes) -> bool {
    let Ok(mut parts) = Parts::open(bytes.clone()) else {
        return false;
    };
    let Ok(properties) = XmlPart::open(&mut parts, PROPERTIES_PART) else {
        return false;
    };
    // The digest cannot cover its own part, so any third property there is the owner's.
    properties.root.elements().count() == 2 && properties.root.to_string().contains(&digest(&parts))
}

fn digest(parts: &Parts) -> String {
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
