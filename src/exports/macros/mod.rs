//! The macro workbook, which has a `Game` sheet with two rectangular buttons that run VBA macros.

mod help;
mod ovba;
mod source;

use std::io::{self, Write};
use std::path::Path;

use ovba::Module;
use rust_xlsxwriter::{
    Shape, ShapeFont, ShapeFormat, ShapeGradientFill, ShapeGradientStop, ShapeLine, ShapeText,
    ShapeTextHorizontalAlignment, ShapeTextVerticalAlignment,
};

use crate::error::{Error, Problem};
use crate::game::Rules;
use crate::palette::{BORDER, HEADING, INK, PAPER};
use crate::text::{PLAY_BUTTON, RESET_BUTTON};
use crate::workbook::sheets::Style;
use crate::workbook::sheets::game::{self, SIDE_PANEL};
use crate::workbook::store::export;
use crate::workbook::{Overwrite, write};
use crate::xlsx::Parts;

/// The label of each button, and the name of the macro that it runs.
const BUTTONS: [(&str, &str); 2] = [(PLAY_BUTTON, "Number_Guess"), (RESET_BUTTON, "Reset_Game")];
const BUTTON_PIXELS: (u32, u32) = (206, 40);
const WORKBOOK_CODE_NAME: &str = "ThisWorkbook";
const GAME_CODE_NAME: &str = "Sheet1";
const HELP_CODE_NAME: &str = "Sheet2";
const DRAWING_PART: &str = "xl/drawings/drawing1.xml";

/// An .xlsm workbook in which `five-rounds` is played with two buttons that run macros.
#[derive(Clone, Copy, Debug)]
pub struct MacroWorkbook {
    rules: Rules,
    seed: Option<u64>,
}

impl MacroWorkbook {
    /// Instructions for enabling the macros in Excel and in LibreOffice, and for playing without
    /// them.
    pub const ENABLING: &[&str] = &help::ENABLING;

    /// Creates a macro workbook for `rules`, with random secrets.
    pub fn new(rules: Rules) -> Self {
        Self { rules, seed: None }
    }

    /// Gives the first 50 games the same secrets each time that the file is opened. Later games
    /// have random secrets.
    ///
    /// The first game has the secret that [`Game::with_seed`](crate::Game::with_seed) draws from
    /// `seed`. The second game uses `seed + 1`, and so on. The seed wraps to 0 after `u64::MAX`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Writes the macro workbook to `path`.
    ///
    /// # Errors
    ///
    /// Fails if the name does not end in .xlsm, if the file exists and may not be replaced, or if
    /// it is open or cannot be written.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        export(path.as_ref(), "xlsm", overwrite, || {
            build_workbook(self.rules, self.seed)
        })
    }
}

fn build_workbook(rules: Rules, seed: Option<u64>) -> Result<Vec<u8>, Problem> {
    let mut cells = game::base_sheet(rules, rules.last_round());
    cells.put(SIDE_PANEL.below(4), help::SEE_HELP_TAB, Style::Muted);
    let mut sheet = write::worksheet(&cells, game::NAME)?;
    // The sheet is protected because the rules are constants in the macros, so the cells that show
    // the rules must not change.
    sheet.set_vba_name(GAME_CODE_NAME)?.protect();
    // Each button and the gap under it take up two rows.
    sheet.set_default_row_height_pixels(BUTTON_PIXELS.1 / 2 + 3);
    for (row, (label, _)) in (0..).step_by(2).zip(BUTTONS) {
        sheet.insert_shape(
            SIDE_PANEL.offset(row, 0).row,
            SIDE_PANEL.column,
            &button_shape(label),
        )?;
    }

    let mut help = write::worksheet(&help::sheet(), help::TAB)?;
    help.set_vba_name(HELP_CODE_NAME)?;

    let mut modules = vec![
        Module::workbook(WORKBOOK_CODE_NAME),
        Module::sheet(GAME_CODE_NAME),
        Module::sheet(HELP_CODE_NAME),
    ];
    for (name, module) in source::MODULES {
        modules.push(Module::standard(
            name,
            source::with_constants(module, rules, seed),
        ));
    }
    // rust_xlsxwriter can read a VBA project only from a file.
    let mut project = tempfile::NamedTempFile::new()?;
    project.write_all(&ovba::build_project(&modules)?)?;

    let mut workbook = write::new_workbook();
    workbook
        .add_vba_project(project.path())?
        .set_vba_name(WORKBOOK_CODE_NAME)?
        .push_worksheet(sheet);
    workbook.push_worksheet(help);
    bind_buttons_to_macros(workbook.save_to_buffer()?)
}

fn button_shape(label: &str) -> Shape {
    let centred = ShapeText::new()
        .set_horizontal_alignment(ShapeTextHorizontalAlignment::Center)
        .set_vertical_alignment(ShapeTextVerticalAlignment::Middle);
    let raised = ShapeGradientFill::new().set_gradient_stops(&[
        ShapeGradientStop::new(PAPER, 0),
        ShapeGradientStop::new(BORDER, 100),
    ]);
    Shape::textbox()
        .set_text(label)
        .set_alt_text(label)
        .set_width(BUTTON_PIXELS.0)
        .set_height(BUTTON_PIXELS.1)
        .set_text_options(&centred)
        .set_font(&ShapeFont::new().set_bold().set_size(13).set_color(INK))
        .set_format(
            &ShapeFormat::new()
                .set_line(&ShapeLine::new().set_color(HEADING).set_width(1.25))
                .set_gradient_fill(&raised),
        )
}

/// Edits the finished file so that each text box becomes a rectangle that runs its macro. This is
/// needed because rust_xlsxwriter can bind a macro only to a form button.
fn bind_buttons_to_macros(package: Vec<u8>) -> Result<Vec<u8>, Problem> {
    let mut parts = Parts::open(package.into())?;
    let mut drawing = parts.text(DRAWING_PART)?;
    for (_, macro_name) in BUTTONS {
        drawing = replace_first(
            &drawing,
            r#"macro="""#,
            &format!(r#"macro="[0]!{macro_name}""#),
        )?;
        drawing = replace_first(&drawing, r#" txBox="1""#, "")?;
        drawing = replace_first(&drawing, r#"name="TextBox "#, r#"name="Rectangle "#)?;
    }
    parts.put(DRAWING_PART, &drawing)?;
    Ok(parts.finish()?)
}

fn replace_first(xml: &str, old: &str, new: &str) -> io::Result<String> {
    let (before, after) = xml.split_once(old).ok_or_else(|| {
        io::Error::other(format!(
            "the buttons cannot be bound, because rust_xlsxwriter no longer writes {old}"
        ))
    })?;
    Ok([before, new, after].concat())
}
