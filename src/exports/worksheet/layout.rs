//! The position of everything on the worksheet, and the cells that never change. Each game has a
//! small table, called a *board*. The boards are stacked in four narrow columns, so that a phone
//! only has to scroll down.

use crate::game::{Game, Rules};
use crate::text::TITLE;
use crate::workbook::FORMAT_VERSION;
use crate::workbook::sheets::wording::{RULES_HEADINGS, SECRET};
use crate::workbook::sheets::worksheet::{BOARD_TITLE, MARKER, NAME_LABEL};
use crate::workbook::sheets::{Address, Area, Cell, Sheet, Style, Value};

pub(super) const SCORE_CELL: Address = Address { row: 2, column: 1 };
pub(super) const NAME_AREA: Area = to_right_edge(SCORE_CELL.offset(2, 1));
const QUESTION: Area = to_right_edge(SCORE_CELL.below(4));
const INSTRUCTIONS: Address = SCORE_CELL.below(5);
const LEGEND: Address = SCORE_CELL.below(8);
const FIRST_TITLE: Address = SCORE_CELL.below(12);

const MARKER_CELL: Address = Address { row: 0, column: 0 };
const SECRETS_HEADER: Address = MARKER_CELL.below(1);

const ASK_FOR_NAME: &str = "Type your first and last name in the box.";
const HOW_TO_PLAY: [&str; 2] = [
    "Type a number under Guess, and press Enter.",
    "The clues appear beside your guess.",
];
const COLUMN_WIDTHS: [u32; 4] = [8, 11, 16, 8];
const GAP_PIXELS: u32 = 8;
const LINE_PIXELS: u32 = 24;
/// The height of a round's row. It fits two lines, because an error message wraps within its cell.
const ROUND_PIXELS: u32 = 36;
const PARAGRAPH_PIXELS: u32 = 42;
/// The height of a printed page. It fits between the margins of both A4 and Letter, with some room
/// left over.
const PAGE_PIXELS: u32 = 930;

/// Returns the cells from `first` to the right edge of the boards.
const fn to_right_edge(first: Address) -> Area {
    first.to(Address {
        row: first.row,
        column: COLUMN_WIDTHS.len() as u16,
    })
}

/// The block of cells for one game: a title, a guess table and the game-over line.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub number: u32,
    pub rules: Rules,
    secret: u32,
    /// The cell with the heading `Round`. The board's other cells are at offsets from it.
    pub anchor: Address,
}

impl Board {
    pub fn new(number: u32, game: &Game) -> Self {
        let height = game.rules().last_round() + 3;
        Self {
            number,
            rules: game.rules(),
            secret: game.secret(),
            anchor: FIRST_TITLE.below((number - 1) * height + 1),
        }
    }

    pub fn title(self) -> String {
        format!("{BOARD_TITLE}{}", self.number)
    }

    pub fn rounds(self) -> impl Iterator<Item = u32> {
        1..=self.rules.last_round()
    }

    /// Returns the cell that holds the number of `round`.
    pub fn round_cell(self, round: u32) -> Address {
        self.anchor.below(round)
    }

    pub fn guess_cell(self, round: u32) -> Address {
        self.round_cell(round).offset(0, 1)
    }

    pub fn status_cell(self, round: u32) -> Address {
        self.round_cell(round).offset(0, 2)
    }

    pub fn hint_cell(self, round: u32) -> Address {
        self.round_cell(round).offset(0, 3)
    }

    /// Returns the cell beside the title that shows `Won` or `Lost`.
    pub fn outcome_cell(self) -> Address {
        self.anchor.offset(-1, 3)
    }

    pub fn closing_line_area(self) -> Area {
        to_right_edge(self.round_cell(self.rules.last_round() + 1))
    }

    /// Returns the cell on the `Secrets` sheet that holds this board's secret.
    pub fn secret_cell(self) -> Address {
        SECRETS_HEADER
            .below(self.number)
            .offset(0, RULES_HEADINGS.len() as i16)
    }

    fn title_cell(self) -> Address {
        self.anchor.offset(-1, 0)
    }
}

/// Builds the `Play` sheet, without its formulas and without the cells that the player types in.
pub(super) fn play_sheet(rules: Rules, boards: &[Board]) -> Sheet {
    let mut sheet = Sheet::titled(TITLE, COLUMN_WIDTHS);
    sheet.widths.insert(0, 1);
    sheet.put(NAME_AREA.first.offset(-1, -1), ASK_FOR_NAME, Style::Muted);
    sheet.put(NAME_AREA.first.offset(0, -1), NAME_LABEL, Style::Strong);
    sheet.put_paragraph(QUESTION, rules.question());
    for (line, text) in (0..).zip(HOW_TO_PLAY) {
        sheet.put(INSTRUCTIONS.below(line), text, Style::Muted);
    }
    for (line, swatch) in (0..).zip(rules.legend()) {
        let cells = [
            Cell::new(swatch.word, Style::Guess(Some(swatch.colour))),
            Cell::new(swatch.meaning, Style::LegendText),
        ];
        sheet.put_row(LEGEND.below(line), cells);
    }
    for board in boards {
        sheet.put(board.title_cell(), board.title(), Style::Strong);
        let headings = rules.headings().iter().copied();
        sheet.put_across(board.anchor, headings, Style::Heading);
        for round in board.rounds() {
            sheet.put(board.round_cell(round), round, Style::Body);
        }
    }
    sheet
}

/// Builds the `Secrets` sheet, with a row for each board. The cells are formatted to look empty, in
/// case a program shows the sheet although it is hidden.
pub(super) fn secrets_sheet(boards: &[Board]) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.put(
        MARKER_CELL,
        format!("{MARKER}{FORMAT_VERSION}"),
        Style::Muted,
    );
    let headings = RULES_HEADINGS.into_iter().chain([SECRET]);
    sheet.put_across(SECRETS_HEADER, headings, Style::Hidden);
    for board in boards {
        let values: [Value; 5] = [
            board.rules.name().into(),
            board.rules.lowest.into(),
            board.rules.highest.into(),
            board.rules.last_round().into(),
            board.secret.into(),
        ];
        sheet.put_across(SECRETS_HEADER.below(board.number), values, Style::Hidden);
    }
    sheet
}

/// Returns the height in pixels of every row of the `Play` sheet, from the top.
pub(super) fn row_heights(boards: &[Board]) -> Vec<u32> {
    let mut heights = vec![LINE_PIXELS; FIRST_TITLE.row as usize];
    heights[..2].copy_from_slice(&[GAP_PIXELS, PARAGRAPH_PIXELS]);
    heights[QUESTION.first.row as usize] = PARAGRAPH_PIXELS;
    for below_gap in [QUESTION.first, LEGEND, FIRST_TITLE] {
        heights[below_gap.row as usize - 1] = GAP_PIXELS;
    }
    for board in boards {
        heights.extend([LINE_PIXELS; 2]);
        heights.extend(board.rounds().map(|_| ROUND_PIXELS));
        heights.push(PARAGRAPH_PIXELS);
    }
    heights
}

/// Returns the rows that start a new printed page. No board is split across pages unless it is
/// taller than a page.
pub(super) fn page_breaks(boards: &[Board]) -> Vec<u32> {
    let heights = row_heights(boards);
    let mut breaks: Vec<u32> = Vec::new();
    for board in boards.iter().skip(1) {
        let top = breaks.last().copied().unwrap_or(0) as usize;
        let bottom = board.closing_line_area().last.row as usize;
        if heights[top..=bottom].iter().sum::<u32>() > PAGE_PIXELS {
            breaks.push(board.title_cell().row);
        }
    }
    breaks
}
