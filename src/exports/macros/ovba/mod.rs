//! Writes a `vbaProject.bin` from VBA source, following Microsoft's MS-OVBA specification. The
//! comments use that specification's section numbers and record names.
//!
//! The file contains no compiled code, so the spreadsheet program compiles the source when it loads
//! the file. This module knows nothing about the game.

mod compression;
#[cfg(test)]
mod tests;

use std::io::{self, Cursor, Write};
use std::time::UNIX_EPOCH;

use cfb::{CompoundFile, Version};
use compression::compress;

const PROJECT_NAME: &str = "VBAProject";
const PROJECT_ID: &str = "{5C0D8E1B-7A43-4F96-B2D1-3E9A6C48F705}";
const WORKBOOK_CLASS: &str = "{00020819-0000-0000-C000-000000000046}";
const WORKSHEET_CLASS: &str = "{00020820-0000-0000-C000-000000000046}";
const STDOLE: &str = r"*\G{00020430-0000-0000-C000-000000000046}#2.0#0#C:\Windows\System32\stdole2.tlb#OLE Automation";
/// The `_VBA_PROJECT` stream of a project that has no cache of compiled code. A project says so by
/// giving the version 0xFFFF, which matches no version of VBA.
const NO_CACHE: [u8; 7] = [0xCC, 0x61, 0xFF, 0xFF, 0, 0, 0];
const US_ENGLISH: u32 = 0x409;
const CODE_PAGE: u16 = 1252;
const NO_COOKIE: u16 = 0xFFFF;

/// A VBA module.
pub(super) struct Module {
    name: &'static str,
    /// The source code, which must be ASCII with CRLF line endings.
    source: String,
    /// Whether the module belongs to the workbook or a sheet, as opposed to being a standard
    /// module.
    is_document: bool,
}

impl Module {
    pub fn standard(name: &'static str, source: String) -> Self {
        Self {
            name,
            source,
            is_document: false,
        }
    }

    /// Creates the empty module of the workbook. The workbook and each of its sheets must have a
    /// module under their code name, even if it holds no code.
    pub fn workbook(code_name: &'static str) -> Self {
        Self::document(code_name, WORKBOOK_CLASS)
    }

    pub fn sheet(code_name: &'static str) -> Self {
        Self::document(code_name, WORKSHEET_CLASS)
    }

    fn document(name: &'static str, class: &str) -> Self {
        let attributes = [
            &format!("Name = \"{name}\""),
            &format!("Base = \"0{class}\""),
            "GlobalNameSpace = False",
            "Creatable = False",
            "PredeclaredId = True",
            "Exposed = True",
            "TemplateDerived = False",
            "Customizable = True",
        ];
        Self {
            name,
            source: attributes
                .map(|line| format!("Attribute VB_{line}\r\n"))
                .concat(),
            is_document: true,
        }
    }
}

/// Returns the bytes of a `vbaProject.bin` that contains `modules`.
pub(super) fn build_project(modules: &[Module]) -> io::Result<Vec<u8>> {
    // LibreOffice loads no macros from a compound file of version 4, which is the default.
    let mut file = CompoundFile::create_with_version(Version::V3, Cursor::new(Vec::new()))?;
    file.create_storage("VBA")?;
    // The times are fixed so that the same source always gives the same bytes.
    file.set_created_time("VBA", UNIX_EPOCH)?;
    file.set_modified_time("VBA", UNIX_EPOCH)?;
    let mut add = |path: &str, bytes: &[u8]| {
        let mut stream = file.create_stream(path)?;
        stream.write_all(bytes)?;
        stream.flush()
    };
    add("PROJECT", project_stream(modules).as_bytes())?;
    add("PROJECTwm", &project_wm_stream(modules))?;
    add("VBA/_VBA_PROJECT", &NO_CACHE)?;
    add("VBA/dir", &compress(&dir_stream(modules))?)?;
    for module in modules {
        add(
            &format!("VBA/{}", module.name),
            &compress(module.source.as_bytes())?,
        )?;
    }
    file.flush()?;
    Ok(file.into_inner().into_inner())
}

/// Builds the `dir` stream (section 2.3.4.2). The specification fixes the order of its records.
fn dir_stream(modules: &[Module]) -> Vec<u8> {
    let zero = 0u32.to_le_bytes();
    let mut dir = DirRecords::default();
    dir.add(0x01, 1u32.to_le_bytes()); // PROJECTSYSKIND: 32-bit Windows
    dir.add(0x02, US_ENGLISH.to_le_bytes()); // PROJECTLCID
    dir.add(0x14, US_ENGLISH.to_le_bytes()); // PROJECTLCIDINVOKE
    dir.add(0x03, CODE_PAGE.to_le_bytes()); // PROJECTCODEPAGE
    dir.add(0x04, PROJECT_NAME); // PROJECTNAME
    dir.add_text(0x05, 0x40, ""); // PROJECTDOCSTRING
    dir.add_text(0x06, 0x3D, ""); // PROJECTHELPFILEPATH
    dir.add(0x07, zero); // PROJECTHELPCONTEXT
    dir.add(0x08, zero); // PROJECTLIBFLAGS
    dir.add(0x09, 1u32.to_le_bytes()); // PROJECTVERSION

    // The size field of PROJECTVERSION does not count the minor version, so that is added here.
    dir.0.extend([0, 0]);
    dir.add_text(0x0C, 0x3C, ""); // PROJECTCONSTANTS
    dir.add_text(0x16, 0x3E, "stdole"); // REFERENCENAME
    let stdole_length = (STDOLE.len() as u32).to_le_bytes();
    dir.add(0x0D, [&stdole_length, STDOLE.as_bytes(), &[0; 6]].concat()); // REFERENCEREGISTERED
    dir.add(0x0F, (modules.len() as u16).to_le_bytes()); // PROJECTMODULES
    dir.add(0x13, NO_COOKIE.to_le_bytes()); // PROJECTCOOKIE
    for module in modules {
        dir.add_text(0x19, 0x47, module.name); // MODULENAME
        dir.add_text(0x1A, 0x32, module.name); // MODULESTREAMNAME
        dir.add_text(0x1C, 0x48, ""); // MODULEDOCSTRING
        dir.add(0x31, zero); // MODULEOFFSET: 0, because no compiled cache precedes the source
        dir.add(0x1E, zero); // MODULEHELPCONTEXT
        dir.add(0x2C, NO_COOKIE.to_le_bytes()); // MODULECOOKIE
        dir.add(if module.is_document { 0x22 } else { 0x21 }, []); // MODULETYPE
        dir.add(0x2B, []); // Terminator of the module
    }
    dir.add(0x10, []); // Terminator of the stream
    dir.0
}

/// The bytes of the `dir` stream, as a sequence of MS-OVBA records. Each has an ID, a size and a
/// body.
#[derive(Default)]
struct DirRecords(Vec<u8>);

impl DirRecords {
    fn add(&mut self, id: u16, body: impl AsRef<[u8]>) {
        self.0.extend(id.to_le_bytes());
        self.0.extend((body.as_ref().len() as u32).to_le_bytes());
        self.0.extend(body.as_ref());
    }

    /// Adds `text` as two records: one in the project's code page, and one in UTF-16.
    fn add_text(&mut self, id: u16, utf16_id: u16, text: &str) {
        self.add(id, text);
        self.add(utf16_id, utf16(text));
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Builds the `PROJECTwm` stream (section 2.3.3), which maps each module's name to its UTF-16 form.
fn project_wm_stream(modules: &[Module]) -> Vec<u8> {
    let mut stream: Vec<u8> = Vec::new();
    for module in modules {
        stream.extend(module.name.as_bytes());
        stream.push(0);
        stream.extend(utf16(module.name));
        stream.extend([0, 0]);
    }
    stream.extend([0, 0]);
    stream
}

/// Builds the `PROJECT` stream (section 2.3.1), which lists the project's properties.
fn project_stream(modules: &[Module]) -> String {
    let mut declarations = String::new();
    for module in modules {
        if module.is_document {
            declarations += &format!("Document={}/&H00000000\r\n", module.name);
        } else {
            declarations += &format!("Module={}\r\n", module.name);
        }
    }
    let unprotected = obfuscate(&[0; 4]);
    let no_password = obfuscate(&[0]);
    let visible = obfuscate(&[0xFF]);
    format!(
        "ID=\"{PROJECT_ID}\"\r\n{declarations}Name=\"{PROJECT_NAME}\"\r\nHelpContextID=\"0\"\r\n\
         VersionCompatible32=\"393222000\"\r\nCMG=\"{unprotected}\"\r\nDPB=\"{no_password}\"\r\nGC=\"{visible}\"\r\n\r\n\
         [Host Extender Info]\r\n&H00000001={{3832D640-CF90-11CF-8E43-00A0C911005A}};VBE;&H00000000\r\n"
    )
}

/// Applies the "data encryption" of section 2.4.3, and returns the result in hexadecimal. The key
/// is derived from the project's ID.
fn obfuscate(data: &[u8]) -> String {
    // Any seed is valid. Bits 1 and 2 of the seed give the length of the padding, which is three
    // bytes here.
    const SEED: u8 = 0x06;
    const VERSION: u8 = 2;
    let key = PROJECT_ID.bytes().fold(0, u8::wrapping_add);
    let mut out = vec![SEED, SEED ^ VERSION, SEED ^ key];
    let mut previous = key;
    for byte in [&[0; 3][..], &(data.len() as u32).to_le_bytes(), data].concat() {
        out.push(byte ^ out[out.len() - 2].wrapping_add(previous));
        previous = byte;
    }
    out.iter().map(|byte| format!("{byte:02X}")).collect()
}
