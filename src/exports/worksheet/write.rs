//! Writes the worksheet's layout and formulas to a file, with validation, colours and protection.

use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, Format, FormatAlign, Formula, ProtectionOptions,
    Worksheet, XlsxError,
};

use super::layout::{self, Board, NAME_AREA, SCORE_CELL};
use super::{formulas, wording};
use crate::error::Problem;
use crate::game::Rules;
use crate::text::TITLE;
use crate::workbook::sheets::worksheet::{PLAY_TAB, SECRETS_TAB};
use crate::workbook::sheets::{Address, Area, Style};
use crate::workbook::write::{new_workbook, worksheet};
use crate::xlsx::Parts;

/// The font size of the clues in points. It is small enough for an error message to fit its cell in
/// two lines.
const CLUE_FONT_SIZE: u8 = 10;
const TEXT_FORMAT: &str = "@";
const WORKBOOK_PART: &str = "xl/workbook.xml";
/// The password that protects the `Secrets` sheet. It only keeps a pupil from lifting the
/// protection with one click, so it need not be secret.
const PASSWORD: &str = "no peeking";

pub(super) fn build_workbook(rules: Rules, boards: &[Board]) -> Result<Vec<u8>, Problem> {
    let mut play = worksheet(&layout::play_sheet(rules, boards), PLAY_TAB)?;
    // Until a guess is typed, every formula gives empty text, except the score and the prompt of
    // each first round. Those get their own cached results.
    play.set_formula_result_default("");
    add_name_and_score(&mut play, boards)?;
    for &board in boards {
        add_board_formulas(&mut play, board)?;
        add_guess_cells(&mut play, board)?;
        add_colours(&mut play, board)?;
    }
    set_up_screen_and_paper(&mut play, boards)?;
    play.protect();

    let mut workbook = new_workbook();
    workbook.push_worksheet(play);
    workbook.push_worksheet(build_secrets_sheet(boards)?);
    lock_structure(workbook.save_to_buffer()?)
}

/// Builds the hidden `Secrets` sheet. LibreOffice 7.4 offers to show even a very hidden sheet of a
/// locked workbook, so the secrets are also in a hidden column, and no cell can be selected.
fn build_secrets_sheet(boards: &[Board]) -> Result<Worksheet, XlsxError> {
    let mut sheet = worksheet(&layout::secrets_sheet(boards), SECRETS_TAB)?;
    let hidden_from_formula_bar = Style::Hidden.format().set_hidden();
    for Address { row, column } in boards.iter().map(|board| board.secret_cell()) {
        sheet
            .set_cell_format(row, column, &hidden_from_formula_bar)?
            .set_column_hidden(column)?;
    }
    sheet
        .set_very_hidden(true)
        .protect_with_password(PASSWORD)
        .protect_with_options(&ProtectionOptions {
            select_locked_cells: false,
            select_unlocked_cells: false,
            ..ProtectionOptions::default()
        });
    Ok(sheet)
}

/// Edits the finished file to lock its structure, which forbids showing, copying and deleting
/// sheets. rust_xlsxwriter has no option for that.
fn lock_structure(package: Vec<u8>) -> Result<Vec<u8>, Problem> {
    let mut parts = Parts::open(package.into())?;
    let locked = r#"<workbookProtection lockStructure="1"/><bookViews>"#;
    let xml = parts.text(WORKBOOK_PART)?.replace("<bookViews>", locked);
    parts.put(WORKBOOK_PART, &xml)?;
    Ok(parts.finish()?)
}

fn add_name_and_score(sheet: &mut Worksheet, boards: &[Board]) -> Result<(), XlsxError> {
    let name = Style::Body
        .format()
        .set_align(FormatAlign::Left)
        .set_num_format(TEXT_FORMAT)
        .set_unlocked();
    merge(sheet, NAME_AREA, &name)?;
    if let (Some(&first), Some(&last)) = (boards.first(), boards.last()) {
        let (score, result) = formulas::score(first, last);
        write_formula(sheet, SCORE_CELL, score, &Style::Strong.format())?;
        sheet.set_formula_result(SCORE_CELL.row, SCORE_CELL.column, result);
    }
    Ok(())
}

fn add_board_formulas(sheet: &mut Worksheet, board: Board) -> Result<(), XlsxError> {
    let clue = Style::Body
        .format()
        .set_font_size(CLUE_FONT_SIZE)
        .set_text_wrap();
    for round in board.rounds() {
        let (status, hint) = (board.status_cell(round), board.hint_cell(round));
        write_formula(sheet, status, formulas::status(board, round), &clue)?;
        if round == 1 {
            sheet.set_formula_result(status.row, status.column, wording::prompt(board.rules, 1));
        }
        if board.rules.tells_warmth() && round == 1 {
            sheet.write_blank(hint.row, hint.column, &clue)?;
        } else if board.rules.tells_warmth() {
            write_formula(sheet, hint, formulas::hint(board, round), &clue)?;
        }
    }
    let (outcome, closing) = (board.outcome_cell(), board.closing_line_area());
    let centred = Style::Strong.format().set_align(FormatAlign::Center);
    write_formula(sheet, outcome, formulas::outcome(board), &centred)?;
    let wrapped = Style::Strong.format().set_text_wrap();
    merge(sheet, closing, &wrapped)?;
    write_formula(
        sheet,
        closing.first,
        formulas::closing_line(board),
        &wrapped,
    )
}

fn add_guess_cells(sheet: &mut Worksheet, board: Board) -> Result<(), XlsxError> {
    let unlocked = Style::Guess(None).format().set_unlocked();
    for round in board.rounds() {
        let Address { row, column } = board.guess_cell(round);
        let validation = DataValidation::new()
            .allow_custom(Formula::new(formulas::is_valid_guess(board, round)))
            .set_error_title(TITLE)?
            .set_error_message(wording::validation_message(board.rules, round))?;
        sheet
            .write_blank(row, column, &unlocked)?
            .add_data_validation(row, column, row, column, &validation)?;
    }
    Ok(())
}

fn add_colours(sheet: &mut Worksheet, board: Board) -> Result<(), XlsxError> {
    let [first, last] = [1, board.rules.last_round()].map(|round| board.guess_cell(round));
    for swatch in board.rules.legend() {
        let format = Format::new()
            .set_background_color(swatch.colour.fill())
            .set_font_color(swatch.colour.text());
        let rule = ConditionalFormatFormula::new()
            .set_rule(Formula::new(formulas::has_colour(board, swatch)))
            .set_format(format);
        sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    }
    Ok(())
}

fn set_up_screen_and_paper(sheet: &mut Worksheet, boards: &[Board]) -> Result<(), XlsxError> {
    for (row, height) in (0..).zip(layout::row_heights(boards)) {
        sheet.set_row_height_pixels(row, height)?;
    }
    let Address { row, column } = NAME_AREA.first;
    sheet
        .set_freeze_panes(SCORE_CELL.row + 1, 0)?
        .set_selection(row, column, row, column)?
        .set_portrait()
        .set_margins(0.5, 0.5, 0.5, 0.5, 0.3, 0.3)
        .set_print_fit_to_pages(1, 0)
        .set_page_breaks(&layout::page_breaks(boards))?;
    Ok(())
}

fn write_formula(
    sheet: &mut Worksheet,
    cell: Address,
    formula: String,
    format: &Format,
) -> Result<(), XlsxError> {
    // The formula is hidden, because the formula bar would show where the secrets are.
    let hidden = format.clone().set_hidden();
    sheet.write_formula_with_format(cell.row, cell.column, Formula::new(formula), &hidden)?;
    Ok(())
}

fn merge(sheet: &mut Worksheet, area: Area, format: &Format) -> Result<(), XlsxError> {
    let Area { first, last } = area;
    sheet.merge_range(first.row, first.column, last.row, last.column, "", format)?;
    Ok(())
}
