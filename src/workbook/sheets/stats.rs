//! Lays out the `Stats` sheet. Its figures are stored as values and not as formulas, so that they
//! show even in viewers that cannot calculate.
//!
//! Owners refer to the figures of the three standard games in their own formulas, so those figures
//! have fixed cells, whether or not the game was played. Everything that can grow is placed below
//! them.

use super::chart::{Chart, ChartKind};
use super::wording::{NO_FIGURE, SKILL};
use super::{Address, Area, Cell, PageSetup, Sheet, Style, Value};
use crate::game::{Rules, Stats};
use crate::workbook::Record;

pub(crate) const NAME: &str = "Stats";
const ABOUT_SKILL: &str =
    "Skill is how close your guesses were to the best ones. Giving up scores 0.";
/// The cell that all others on the sheet are positioned from: B4, the first heading.
const ANCHOR: Address = Address { row: 3, column: 1 };
/// The top left corner of the first two charts, B14.
const TOP_CHARTS: Address = ANCHOR.below(10);
/// The first heading of the data that the charts plot, B26.
const CHART_DATA: Address = TOP_CHARTS.below(CHART_ROWS + 1);
/// The cell where the figures for games with custom rules start, B49. Cells from here down have no
/// fixed position.
const CUSTOM_GAMES: Address = CHART_DATA.below(CHART_DATA_ROWS + 3);

/// The number of rows in each table that a chart plots. One table has a row for each round, and the
/// other has a row for each recent game.
const CHART_DATA_ROWS: u32 = 20;
const COLUMN_WIDTH: u32 = 15;
/// The width of the third column, which has the longest heading.
const WIDE_COLUMN_WIDTH: u32 = 22;
const CHART_PIXELS: u32 = 432;
const CHART_ROWS: u32 = 11;
const ROWS_ON_A_PAGE: u32 = 75;

const TOTALS_HEADINGS: [&str; 8] = [
    "Game",
    "Played",
    "Won",
    "Lost",
    "Unfinished",
    "Win rate",
    "Current streak",
    "Best streak",
];
const SKILL_HEADINGS: [&str; 4] = ["Game", SKILL, "Average guesses to win", "With help"];

/// Builds the `Stats` sheet. `recent_first` has the statistics for each set of rules, starting with
/// the most recently played.
pub(crate) fn sheet(recent_first: &[Stats], records: &[&Record]) -> Sheet {
    let labels = recent_first
        .iter()
        .map(|stats| stats.rules.full_title().len() as u32);
    let mut widths = [COLUMN_WIDTH; 8];
    widths[0] = labels.fold(COLUMN_WIDTH, u32::max);
    widths[2] = WIDE_COLUMN_WIDTH;
    let mut sheet = Sheet::titled("Statistics", widths);
    sheet.movable_from = Some(CUSTOM_GAMES);
    sheet.note = Some(ANCHOR.offset(-1, 0));

    let recency = |rules: Rules| recent_first.iter().position(|stats| stats.rules == rules);
    let standard = Rules::STANDARD.map(|rules| match recency(rules) {
        Some(index) => recent_first[index].clone(),
        None => Stats::without_skill(rules, &[]),
    });
    let standard = standard.each_ref();
    put_summary(&mut sheet, ANCHOR, &standard);
    sheet.put(TOP_CHARTS.offset(-1, 0), ABOUT_SKILL, Style::SmallPrint);
    let mut charts = Vec::from_iter(put_recent_skills(
        &mut sheet,
        CHART_DATA.offset(0, 6),
        standard[0],
        records,
    ));
    charts.extend(put_wins(&mut sheet, CHART_DATA, &standard));

    let mut end = CUSTOM_GAMES;
    let mut custom = Vec::from_iter(
        recent_first
            .iter()
            .filter(|stats| !stats.rules.is_standard()),
    );
    if let Some(&latest) = custom.first() {
        let pointer = "Games with your own range or rounds are further down.";
        sheet.put(TOP_CHARTS.offset(-1, 5), pointer, Style::SmallPrint);
        custom.sort_by_key(|stats| stats.rules);
        let chart_data = put_summary(&mut sheet, CUSTOM_GAMES, &custom);
        if latest.skill.is_some() {
            charts.extend(put_recent_skills(
                &mut sheet,
                chart_data.offset(0, 6),
                latest,
                records,
            ));
        }
        charts.extend(put_wins(&mut sheet, chart_data, &[latest]));
        end = chart_data.below(CHART_DATA_ROWS + 3);
    }

    charts.sort_by_key(|(rules, _)| recency(*rules));
    place_charts(&mut sheet, charts.into_iter().map(|(_, chart)| chart), end);
    sheet.page = if end.row > ROWS_ON_A_PAGE {
        PageSetup::Several {
            break_at: CUSTOM_GAMES.row,
        }
    } else {
        PageSetup::Portrait
    };
    sheet
}

/// Writes the table of totals and the table of [skill](crate::Review::skill) at `corner`. Each item
/// of `games` is the statistics for one set of rules, and gets a row in both tables. Returns the
/// cell below them at which the next table can start.
fn put_summary(sheet: &mut Sheet, corner: Address, games: &[&Stats]) -> Address {
    let height = games.len() as u32 + 2;
    let plain = |figure: u32| Cell::new(figure, Style::Body);
    let or_dash = |cell: Option<Cell>| cell.unwrap_or(Cell::new(NO_FIGURE, Style::Body));
    sheet.put_across(corner, TOTALS_HEADINGS, Style::Heading);
    sheet.put_across(corner.below(height), SKILL_HEADINGS, Style::Heading);
    for (line, stats) in (1..).zip(games) {
        let label = Cell::new(stats.rules.full_title(), Style::Body);
        let totals = [
            label.clone(),
            plain(stats.played),
            plain(stats.won),
            plain(stats.lost),
            plain(stats.unfinished),
            or_dash((stats.played > 0).then(|| Cell::percent(stats.win_rate()))),
            plain(stats.current_streak),
            plain(stats.best_streak),
        ];
        let average = stats
            .average_guesses
            .map(|average| Cell::new(average, Style::DECIMAL));
        let quality = [
            label,
            or_dash(stats.skill.map(Cell::percent)),
            or_dash(average),
            plain(stats.helped),
        ];
        sheet.put_row(corner.below(line), totals);
        sheet.put_row(corner.below(height + line), quality);
    }
    corner.below(2 * height)
}

/// Writes a table of wins by round at `corner`, with one column for each set of rules in `games`.
/// Returns a chart for each set of rules with at least one win.
fn put_wins(sheet: &mut Sheet, corner: Address, games: &[&Stats]) -> Vec<(Rules, Chart)> {
    let late = CHART_DATA_ROWS + 1;
    sheet.put(corner, "Won in round", Style::Heading);
    for round in 1..late {
        sheet.put(corner.below(round), round, Style::Body);
    }
    sheet.put(corner.below(late), format!("{late} or later"), Style::Body);

    let mut charts: Vec<(Rules, Chart)> = Vec::new();
    for (column, stats) in (1..).zip(games) {
        let (rules, heading) = (stats.rules, corner.offset(0, column));
        let name = if rules.is_standard() {
            rules.title()
        } else {
            "Latest of these"
        };
        sheet.put(heading, name, Style::Heading);
        for line in 1..=late {
            let rounds = stats.wins_by_round.iter();
            let wins: u32 = rounds
                .filter(|(round, _)| late.min(**round) == line)
                .map(|(_, wins)| wins)
                .sum();
            let figure = (line <= rules.last_round()).then_some(wins);
            sheet.put(heading.below(line), figure, Style::Body);
        }
        if stats.won > 0 {
            let bars = stats.bars().into_keys().max().unwrap_or(1).min(late);
            charts.push((
                rules,
                chart(ChartKind::Wins(rules.full_title()), corner, heading, bars),
            ));
        }
    }
    charts
}

/// Writes a table at `corner` of the player's skill in recent games with the rules of `stats`.
/// Returns those rules and a line chart of the table, or `None` if fewer than two games have a
/// skill figure.
fn put_recent_skills(
    sheet: &mut Sheet,
    corner: Address,
    stats: &Stats,
    records: &[&Record],
) -> Option<(Rules, Chart)> {
    sheet.put_across(corner, ["Recent game", SKILL], Style::Heading);
    for line in 1..=CHART_DATA_ROWS {
        sheet.put_across(
            corner.below(line),
            [Value::Blank, Value::Blank],
            Style::Body,
        );
    }
    let by_these_rules = |record: &&Record| record.game.rules() == stats.rules;
    let played: Vec<&Record> = records.iter().copied().filter(by_these_rules).collect();
    let recent = stats.recent_game_indexes.iter().zip(&stats.recent_skills);
    for (line, (&index, &skill)) in (1..).zip(recent) {
        let number = Cell::new(played[index].number, Style::Body);
        sheet.put_row(corner.below(line), [number, Cell::percent(skill)]);
    }
    let (kind, games) = (
        ChartKind::Skill(stats.rules.full_title()),
        stats.recent_skills.len() as u32,
    );
    (games > 1).then(|| (stats.rules, chart(kind, corner, corner.offset(0, 1), games)))
}

/// Describes a chart whose data is in two columns of the sheet, each `length` cells long. `labels`
/// and `values` are the heading cells above those columns.
fn chart(kind: ChartKind, labels: Address, values: Address, length: u32) -> Chart {
    let under = |heading: Address| -> Area { heading.below(1).to(heading.below(length)) };
    Chart {
        kind,
        corner: TOP_CHARTS,
        width_pixels: CHART_PIXELS,
        rows: CHART_ROWS,
        labels: under(labels),
        values: under(values),
    }
}

/// Adds the charts to the sheet, two side by side. The first two go in B14, and any others start at
/// `end`, which is the first free cell below all the tables. If there are no charts, a message
/// takes their place.
fn place_charts(sheet: &mut Sheet, charts: impl Iterator<Item = Chart>, end: Address) {
    for (index, chart) in (0u32..).zip(charts) {
        let band = match index / 2 {
            0 => TOP_CHARTS,
            band => end.below((band - 1) * (CHART_ROWS + 1)),
        };
        let corner = band.offset(0, 4 * (index % 2) as i16);
        sheet.charts.push(Chart { corner, ..chart });
    }
    if sheet.charts.is_empty() {
        sheet.put(
            TOP_CHARTS,
            "Charts appear here once you have won a game.",
            Style::Muted,
        );
    }
}
