//! The `Games` sheet: a row for each game of each player, drawn as on `History`.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::prose::{Prose, width_for};
use crate::coach::Coach;
use crate::ranking::standings::{Ranking, Standing};
use crate::text::excerpt;
use crate::workbook::sheets::history::{self, Columns, HELPED};
use crate::workbook::sheets::wording::{NO_FIGURE, OUTCOME, SECRET, SKILL};
use crate::workbook::sheets::{Address, Cell, Sheet, Style, Value};
use crate::workbook::{Record, write};

const NAME: &str = "Games";
const ANCHOR: Address = Address { row: 4, column: 1 };
const HEADINGS: [&str; 6] = [
    Ranking::HEADINGS[1],
    history::NUMBER,
    SECRET,
    OUTCOME,
    SKILL,
    history::HELP,
];
/// Past this, each player gets an equal share of the rows, for their latest games.
const MOST_GAMES: usize = 50_000;
const LONGEST_NAME: usize = 200;

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let standings = &ranking.standings;
    let all_games: usize = standings
        .iter()
        .map(|standing| standing.records.len())
        .sum();
    let share = (all_games > MOST_GAMES).then(|| MOST_GAMES.div_ceil(standings.len()));
    let records: Vec<Record> = standings
        .iter()
        .flat_map(|standing| latest(standing, share))
        .cloned()
        .collect();
    let players: Vec<String> = standings
        .iter()
        .map(|standing| excerpt(&standing.player, LONGEST_NAME))
        .collect();

    // The guesses take the columns after ours, with the headings and widths of `History`.
    let (mut columns, header) = Columns::standard(&records);
    let secret_width = header[usize::from(columns.facts[4])].1;
    let (guess_headings, guess_widths): (Vec<String>, Vec<u32>) = columns
        .guesses
        .iter()
        .map(|&column| header[usize::from(column)].clone())
        .unzip();
    let first_guess = ANCHOR.offset(0, HEADINGS.len() as i16);
    columns.guesses = (first_guess.column..).take(guess_headings.len()).collect();

    let widths = [width_for(&players, 60), 8, secret_width, 11, 8, 7];
    let mut sheet = Sheet::titled(NAME, widths.into_iter().chain(guess_widths));
    let which = share.map_or("Every game".to_owned(), |share| {
        format!("The last {share} games")
    });
    let caption = format!("{which} of each player, in the order of the ranking.");
    sheet.put(ANCHOR.offset(-2, 0), caption, Style::Note);
    sheet.put_across(ANCHOR, HEADINGS, Style::HistoryHeading);
    sheet.put_across(first_guess, guess_headings, Style::HistoryHeading);

    // Rules that give no skill can still take a long search for each game.
    let has_skills = standings.iter().any(|standing| standing.skill.is_some());
    let (mut coach, mut prose, mut row) = (Coach::default(), Prose::default(), ANCHOR);
    for (standing, player) in standings.iter().zip(players) {
        for (index, Record { number, game, .. }) in latest(standing, share).iter().enumerate() {
            row = row.below(1);
            // Bold where a player's games begin.
            let style = if index == 0 {
                Style::Strong
            } else {
                Style::Note
            };
            prose.put(&mut sheet, row.to(row), player.clone(), style);
            let skill = has_skills.then(|| coach.review(game).skill()).flatten();
            let facts = [
                Cell::new(*number, Style::Body),
                Cell::new(game.secret(), Style::Body),
                Cell::new(game.outcome().as_str(), Style::Body),
                skill.map_or(Cell::new(NO_FIGURE, Style::Body), Cell::percent),
                Cell::new(game.is_helped().then_some(HELPED), Style::Body),
            ];
            sheet.put_row(row.offset(0, 1), facts);
            for &column in columns
                .guesses
                .iter()
                .take(ranking.rules.rounds_shown() as usize)
            {
                sheet.put(Address { column, ..row }, Value::Blank, Style::Body);
            }
            for (column, mut cell) in columns.guess_cells(game) {
                if cell.style == Style::HistoryCell {
                    // `History` shows its gridlines, and this sheet draws borders.
                    cell.style = Style::Guess(None);
                }
                sheet.cells.insert(Address { column, ..row }, cell);
            }
        }
    }

    let mut worksheet = write::worksheet(&sheet, NAME)?;
    prose.finish(&mut worksheet)?;
    let last_column = first_guess.column + columns.guesses.len() as u16 - 1;
    worksheet
        .set_row_height(ANCHOR.row, 32)?
        .set_freeze_panes(ANCHOR.row + 1, 0)?
        .autofilter(ANCHOR.row, ANCHOR.column, row.row, last_column)?
        // As on `History`, since a repeated row makes LibreOffice draw false page breaks.
        .set_header(format!("&L{} and each guess&RPage &P", HEADINGS.join(", ")))
        .set_portrait()
        .set_print_fit_to_pages(1, 0);
    Ok(worksheet)
}

fn latest(standing: &Standing, share: Option<usize>) -> &[Record] {
    let skipped = share.map_or(0, |share| standing.records.len().saturating_sub(share));
    &standing.records[skipped..]
}
