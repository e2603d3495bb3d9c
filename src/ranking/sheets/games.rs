//! Writes the ranking's `Games` sheet, which has one row for each game of each pupil, with the
//! guesses coloured.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::text_size::width_for;
use super::{ANCHOR, CAPTION, left_aligned};
use crate::coach::Coach;
use crate::game::Game;
use crate::ranking::standings::Ranking;
use crate::text::excerpt;
use crate::workbook::sheets::history::{HELP, HELPED, NUMBER, guess_heading};
use crate::workbook::sheets::wording::{NO_FIGURE, OUTCOME, SECRET, SKILL};
use crate::workbook::sheets::{Cell, Sheet, Style, Value};
use crate::workbook::{Record, write};

const NAME: &str = "Games";
/// The most games that the sheet lists. If there are more, each pupil gets an equal share of the
/// rows, filled with their latest games.
const MAX_GAMES: usize = 50_000;
const LONGEST_NAME: usize = 60;

pub(super) fn worksheet(ranking: &Ranking) -> Result<Worksheet, XlsxError> {
    let (standings, rules) = (&ranking.standings, ranking.rules);
    let all_games: usize = standings.iter().map(|one| one.played as usize).sum();
    let share = (all_games > MAX_GAMES).then(|| MAX_GAMES.div_ceil(standings.len()));
    let mut players: Vec<String> = Vec::new();
    let mut rows: Vec<(usize, &Record, bool)> = Vec::new();
    for (player, standing) in standings.iter().enumerate() {
        players.push(excerpt(&standing.player, LONGEST_NAME));
        let skipped = share.map_or(0, |share| (standing.played as usize).saturating_sub(share));
        let records = standing.pupil.file.records_with(rules).skip(skipped);
        rows.extend(records.map(|(record, counts)| (player, record, counts)));
    }
    // Games are reviewed only if someone has a skill, because a review can be slow even when it
    // gives none.
    let has_skills = standings.iter().any(|standing| standing.skill.is_some());
    let has_help = standings.iter().any(|standing| standing.helped > 0);
    let lengths = rows.iter().map(|(_, record, _)| record.game.rounds().len());
    let rounds = lengths.fold(rules.rounds_shown() as usize, usize::max);

    let digits = rules.highest.max(1000).ilog10() + 1;
    let mut columns = vec![
        (Ranking::HEADINGS[1], width_for(&players, 60)),
        (NUMBER, 8),
        (SECRET, digits + 4),
        (OUTCOME, 11),
    ];
    if has_skills {
        columns.push((SKILL, 8));
    }
    if has_help {
        columns.push((HELP, 7));
    }
    let first_guess = columns.len() as i16;
    let widths = columns.iter().map(|&(_, width)| width);
    let mut sheet = Sheet::titled(NAME, widths.chain(vec![digits + 8; rounds]));
    let which = share.map_or("Every game".to_owned(), |share| {
        format!("The last {share} games")
    });
    let mut caption = format!("{which} of each player, in the order of the ranking.");
    if has_skills {
        caption += " A game that does not count has no skill.";
    }
    sheet.put(CAPTION, caption, Style::Muted);
    let headings = columns.iter().map(|(heading, _)| heading.to_string());
    let headings = headings.chain((1..=rounds).map(guess_heading));
    sheet.put_across(ANCHOR, headings, Style::Heading);

    let (mut coach, mut row) = (Coach::default(), ANCHOR);
    for &(_, Record { number, game, .. }, counts) in &rows {
        row = row.below(1);
        let mut facts = vec![
            Cell::new(*number, Style::Body),
            Cell::new(game.secret(), Style::Body),
            Cell::new(game.outcome().as_str(), Style::Body),
        ];
        if has_skills {
            let skill = counts.then(|| coach.counted_skill(game)).flatten();
            facts.push(skill.map_or(Cell::new(NO_FIGURE, Style::Body), Cell::percent));
        }
        if has_help {
            facts.push(Cell::new(game.is_helped().then_some(HELPED), Style::Body));
        }
        sheet.put_row(row.offset(0, 1), facts);
        sheet.put_row(row.offset(0, first_guess), guess_cells(game));
    }

    let mut worksheet = write::worksheet(&sheet, NAME)?;
    // A pupil's name is bold in the first of their rows.
    let (first, later) = (left_aligned().set_bold(), left_aligned());
    let mut previous = None;
    for (row, &(player, ..)) in (ANCHOR.row + 1..).zip(&rows) {
        let is_first = previous.replace(player) != Some(player);
        let format = if is_first { &first } else { &later };
        worksheet.write_with_format(row, ANCHOR.column, &players[player], format)?;
    }
    worksheet
        .set_freeze_panes(ANCHOR.row + 1, 0)?
        .set_header("&LGames&RPage &P")
        .set_portrait()
        .set_print_fit_to_pages(1, 0);
    Ok(worksheet)
}

/// Returns the cells for a game's guesses in their colours, followed by an empty cell for each
/// unused round.
fn guess_cells(game: &Game) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for round in game.rounds() {
        let swatch = round.swatch(game.rules());
        let style = swatch.map_or(Style::Guess(None), Style::HistoryGuess);
        cells.push(Cell::new(round.guess, style));
    }
    let rounds = cells.len().max(game.rules().rounds_shown() as usize);
    cells.resize(rounds, Cell::new(Value::Blank, Style::Body));
    cells
}
