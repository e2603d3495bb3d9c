//! The macro workbook's `Help` sheet, which says what to do if the buttons do nothing.

use crate::workbook::sheets::{Address, Sheet, Style};

pub(super) const TAB: &str = "Help";
/// The line beside the buttons that points to the `Help` sheet.
pub(super) const SEE_HELP_TAB: &str = "Buttons do nothing? See the Help tab below.";

/// How to enable macros in Excel, how to enable them in LibreOffice, and what to do without them.
pub(super) const ENABLING: [&str; 3] = [
    "To enable macros in Excel, click Enable Content. If it blocks a downloaded file, first \
     right-click the file, choose Properties and tick Unblock.",
    "In LibreOffice, set Tools > Options > LibreOffice > Security > Macro Security to Medium, open \
     the file again and click Enable Macros.",
    "If you may not enable macros, use the worksheet, which needs none. It comes with the game as \
     play_without_macros.xlsx, and the command `number_guess worksheet` writes a new one.",
];
/// How to play after LibreOffice 7.4 has saved the .xlsm. That version keeps the macros, but drops
/// the link from each shape to its macro.
const AFTER_LIBREOFFICE_SAVE: &str = "The buttons stop working after a save in LibreOffice 7.4, but \
    not in 25.2. Choose Tools > Macros > Run Macro, open this file's VBAProject > NumberGuess, and \
    run Number_Guess.";
const INTRODUCTION: Address = Address { row: 2, column: 1 };

pub(super) fn sheet() -> Sheet {
    let mut sheet = Sheet::titled("If the buttons do nothing", [90]);
    let introduction = "The buttons run small programs called macros, which you have to allow.";
    sheet.put(INTRODUCTION, introduction, Style::Question);

    let [excel, libreoffice, worksheet] = ENABLING;
    let topics = [
        ("In Excel", excel),
        ("In LibreOffice", libreoffice),
        ("If they worked before", AFTER_LIBREOFFICE_SAVE),
        ("Without macros", worksheet),
    ];
    for (rows_down, (heading, text)) in (2..).step_by(4).zip(topics) {
        let top = INTRODUCTION.below(rows_down);
        sheet.put(top, heading, Style::Strong);
        sheet.put_paragraph(top.below(1).to(top.below(3)), text);
    }
    sheet
}
