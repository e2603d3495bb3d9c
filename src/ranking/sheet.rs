//! The sheet that ranks players.

use super::Ranking;
use crate::text::{printable, shown};
use crate::workbook::sheets::chart::{Chart, Kind};
use crate::workbook::sheets::wording::{NO_FIGURE, SKILL};
use crate::workbook::sheets::{Address, Cell, Page, Sheet, Style};

pub(crate) const NAME: &str = "Ranking";
const ANCHOR: Address = Address { row: 4, column: 1 };
const PLAYERS_IN_CHART: u32 = 20;
const PLAYERS_ON_A_PAGE: u32 = 45;

pub(crate) fn sheet(ranking: &Ranking) -> Sheet {
    let standings = &ranking.standings;
    let players: Vec<String> = standings
        .iter()
        .map(|standing| printable(&standing.player))
        .collect();
    let files: Vec<String> = standings
        .iter()
        .map(|standing| shown(&standing.file))
        .collect();
    let width = |texts: &[String]| {
        texts
            .iter()
            .map(|text| text.chars().count() as u32 + 3)
            .fold(12, u32::max)
            .min(60)
    };
    let mut sheet = Sheet::titled(NAME, [7, width(&players), 9, 9, 9, 16, 11, width(&files)]);
    let note = format!(
        "{}, in order of skill and then of wins.",
        ranking.rules.label()
    );
    sheet.put(ANCHOR.offset(-2, 0), note, Style::Note);
    sheet.put_across(ANCHOR, Ranking::HEADINGS, Style::Heading);

    let missing = || Cell::new(NO_FIGURE, Style::Body);
    for (index, standing) in standings.iter().enumerate() {
        let cells = [
            Cell::new(standing.place, Style::Body),
            Cell::new(players[index].clone(), Style::Body),
            standing.skill.map_or_else(missing, Cell::percent),
            Cell::new(standing.played, Style::Body),
            Cell::new(standing.won, Style::Body),
            standing
                .average_guesses
                .map_or_else(missing, |average| Cell::new(average, Style::DECIMAL)),
            Cell::new(standing.helped, Style::Body),
            Cell::new(files[index].clone(), Style::Body),
        ];
        sheet.put_row(ANCHOR.below(index as u32 + 1), cells);
    }

    let skilled = standings
        .iter()
        .filter(|standing| standing.skill.is_some())
        .count() as u32;
    let winners = standings.iter().filter(|standing| standing.won > 0).count() as u32;
    let (kind, column, bars) = match skilled {
        0 => (Kind::Ranking("Wins", "0"), 4, winners),
        _ => (Kind::Ranking(SKILL, "0%"), 2, skilled),
    };
    let bars = bars.min(PLAYERS_IN_CHART);
    let corner = ANCHOR.below(standings.len() as u32 + 2);
    if bars > 0 {
        let down = |column: i16| {
            ANCHOR
                .offset(1, column)
                .to(ANCHOR.below(bars).offset(0, column))
        };
        let (labels, values) = (down(1), down(column));
        sheet.charts.push(Chart {
            kind,
            corner,
            width_pixels: 560,
            rows: 4 + bars,
            labels,
            values,
        });
    }
    let is_long = standings.len() as u32 > PLAYERS_ON_A_PAGE;
    sheet.page = if is_long {
        Page::Several {
            break_at: corner.row,
        }
    } else {
        Page::Portrait
    };
    sheet
}
