//! Puts the layout and the formulas into a file, with its validation, colours and protection.

use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, Format, FormatAlign, Formula, Worksheet, XlsxError,
};

use super::layout::{self, Board, NAME, SCORE};
use super::{formulas, wording};
use crate::game::Rules;
use crate::text::TITLE;
use crate::workbook::sheets::worksheet::{PLAY_TAB, SECRETS_TAB};
use crate::workbook::sheets::{Address, Area, Style};
use crate::workbook::write::{new_workbook, worksheet};

/// Small enough for a complaint to fit its cell in two lines.
const CLUE_POINTS: u8 = 10;
const TEXT_FORMAT: &str = "@";

pub(super) fn workbook(rules: Rules, boards: &[Board]) -> Result<Vec<u8>, XlsxError> {
    let mut play = worksheet(&layout::play_sheet(rules, boards), PLAY_TAB)?;
    // The true result of every formula but the score and the first prompts, until a guess is typed.
    play.set_formula_result_default("");
    add_name_and_score(&mut play, boards)?;
    for &board in boards {
        add_answers(&mut play, board)?;
        add_guess_cells(&mut play, board)?;
        add_colours(&mut play, board)?;
    }
    set_up_screen_and_paper(&mut play, boards)?;
    play.protect();

    let mut workbook = new_workbook();
    workbook.push_worksheet(play);
    workbook.push_worksheet(secrets(boards)?);
    workbook.save_to_buffer()
}

fn secrets(boards: &[Board]) -> Result<Worksheet, XlsxError> {
    let mut sheet = worksheet(&layout::secrets_sheet(boards), SECRETS_TAB)?;
    let out_of_the_formula_bar = Style::Hidden.format().set_hidden();
    for Address { row, column } in boards.iter().map(|board| board.secret()) {
        sheet.set_cell_format(row, column, &out_of_the_formula_bar)?;
    }
    sheet.set_very_hidden(true).protect();
    Ok(sheet)
}

fn add_name_and_score(sheet: &mut Worksheet, boards: &[Board]) -> Result<(), XlsxError> {
    let name = Style::Body
        .format()
        .set_align(FormatAlign::Left)
        .set_num_format(TEXT_FORMAT)
        .set_unlocked();
    merge(sheet, NAME, &name)?;
    if let Some((&first, &last)) = boards.first().zip(boards.last()) {
        let (score, result) = formulas::score(first, last);
        put(sheet, SCORE, score, &Style::Strong.format())?;
        sheet.set_formula_result(SCORE.row, SCORE.column, result);
    }
    Ok(())
}

fn add_answers(sheet: &mut Worksheet, board: Board) -> Result<(), XlsxError> {
    let clue = Style::Body
        .format()
        .set_font_size(CLUE_POINTS)
        .set_text_wrap();
    for round in board.rounds() {
        put(
            sheet,
            board.status(round),
            formulas::status(board, round),
            &clue,
        )?;
        let hint = board.hint(round);
        match round {
            _ if !board.rules.tells_warmth() => {}
            1 => drop(sheet.write_blank(hint.row, hint.column, &clue)?),
            _ => put(sheet, hint, formulas::hint(board, round), &clue)?,
        }
    }
    let Address { row, column } = board.status(1);
    sheet.set_formula_result(row, column, wording::prompt(board.rules, 1));
    let outcome = Style::Strong.format().set_align(FormatAlign::Center);
    put(sheet, board.outcome(), formulas::outcome(board), &outcome)?;

    let closing = Style::Strong.format().set_text_wrap();
    merge(sheet, board.closing_line(), &closing)?;
    put(
        sheet,
        board.closing_line().first,
        formulas::closing_line(board),
        &closing,
    )
}

fn add_guess_cells(sheet: &mut Worksheet, board: Board) -> Result<(), XlsxError> {
    let unlocked = Style::Guess(None).format().set_unlocked();
    for round in board.rounds() {
        let Address { row, column } = board.guess(round);
        let validation = DataValidation::new()
            .allow_custom(Formula::new(formulas::is_allowed(board, round)))
            .set_error_title(TITLE)?
            .set_error_message(wording::refusal(board.rules, round))?;
        sheet
            .write_blank(row, column, &unlocked)?
            .add_data_validation(row, column, row, column, &validation)?;
    }
    Ok(())
}

fn add_colours(sheet: &mut Worksheet, board: Board) -> Result<(), XlsxError> {
    let (first, last) = (board.guess(1), board.guess(board.rules.last_round()));
    for swatch in board.rules.legend() {
        let look = Format::new()
            .set_background_color(swatch.colour.fill())
            .set_font_color(swatch.colour.text());
        let rule = ConditionalFormatFormula::new()
            .set_rule(Formula::new(formulas::has_colour(board, swatch)))
            .set_format(look);
        sheet.add_conditional_format(first.row, first.column, last.row, last.column, &rule)?;
    }
    Ok(())
}

fn set_up_screen_and_paper(sheet: &mut Worksheet, boards: &[Board]) -> Result<(), XlsxError> {
    for (row, height) in (0..).zip(layout::row_heights(boards)) {
        sheet.set_row_height_pixels(row, height)?;
    }
    let Address { row, column } = NAME.first;
    sheet
        .set_freeze_panes(SCORE.row + 1, 0)?
        .set_selection(row, column, row, column)?
        .set_portrait()
        .set_margins(0.5, 0.5, 0.5, 0.5, 0.3, 0.3)
        .set_print_fit_to_pages(1, 0)
        .set_page_breaks(&layout::page_breaks(boards))
        .map(drop)
}

fn put(
    sheet: &mut Worksheet,
    cell: Address,
    formula: String,
    format: &Format,
) -> Result<(), XlsxError> {
    // The formula bar would show where the secrets are.
    let hidden = format.clone().set_hidden();
    sheet
        .write_formula_with_format(cell.row, cell.column, Formula::new(formula), &hidden)
        .map(drop)
}

fn merge(
    sheet: &mut Worksheet,
    Area { first, last }: Area,
    format: &Format,
) -> Result<(), XlsxError> {
    sheet
        .merge_range(first.row, first.column, last.row, last.column, "", format)
        .map(drop)
}
