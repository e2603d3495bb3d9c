//! Makes room in the [list] for new games, and extends everything that covers the whole list: the
//! Excel table, the filter, the owner's formula columns, and the ranges of charts, formats and the
//! like.
//!
//! The range in a formula is never extended. If a table, filter or formula cannot include a new
//! game, the owner is told once, on the first save that leaves a game out.
//!
//! [list]: super::list::GameList

use std::collections::{BTreeMap, BTreeSet};

use super::formula_columns::{self, FormulaColumn};
use super::list::GameList;
use super::table::TableGrower;
use super::{filter, short_formulas};
use crate::workbook::notice::Notice;
use crate::xlsx::ranges::{self, RangeUse};
use crate::xlsx::{Address, Area, Book, Error, ExcelTable, FormulaIndex, SheetXml};

/// The rows chosen for the new games, and the cells that have to be written along with them.
#[derive(Default)]
pub(super) struct GrowthPlan {
    pub game_rows: Vec<u32>,
    /// The rows that join the list: those of the new games, and any others that the Excel table has
    /// grown over.
    pub new_rows: BTreeSet<u32>,
    /// The headings to write, keyed by column.
    pub headings: BTreeMap<u16, String>,
    /// The range of the Excel table's totals row and the row that it moves to, if it has to move.
    pub totals: Option<(Area, u32)>,
    pub formula_columns: Vec<FormulaColumn>,
    pub notices: Vec<Notice>,
}

/// Chooses a row for each new game, and extends the Excel table, the filter and other ranges that
/// cover the list over those rows and the new columns. `games` is the number of new games, and
/// `headings` has the heading of each new column.
pub(super) fn grow(
    list: &GameList,
    formulas: &FormulaIndex,
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    games: usize,
    headings: BTreeMap<u16, String>,
) -> Result<GrowthPlan, Error> {
    let tables = ExcelTable::all_on(book, &sheet_xml.tab)?;
    let mut table = tables
        .into_iter()
        .find(|table| Some(table.area) == list.map.excel_table);
    let totals = table.as_ref().and_then(ExcelTable::totals);
    let is_free = |row: u32| list.is_free(row) && totals.is_none_or(|totals| !totals.has_row(row));
    let our_columns = list.layout.columns.all().chain(headings.keys().copied());
    let last_column = our_columns.max().unwrap_or(0);
    let mut plan = GrowthPlan {
        game_rows: list.rows_below(games, is_free)?,
        headings,
        ..GrowthPlan::default()
    };

    if let Some(table) = &mut table {
        let grower = TableGrower { list, formulas };
        let old_body = table.body();
        let too_short = grower.add_rows(book, sheet_xml, table, &mut plan.game_rows)?;
        let too_narrow = grower.add_columns(sheet_xml, table, last_column, &mut plan.headings)?;
        plan.notices.extend(too_short.into_iter().chain(too_narrow));
        plan.new_rows
            .extend(old_body.last.row + 1..=table.body().last.row);
        plan.totals = totals
            .filter(|totals| !totals.has_row(table.area.last.row))
            .map(|totals| (totals, table.area.last.row));
    }
    plan.new_rows.extend(&plan.game_rows);
    plan.formula_columns = formula_columns::find(list, sheet_xml, table.as_ref(), &plan.new_rows)?;
    plan.notices.extend(short_formulas::notice(
        list,
        formulas,
        table.as_ref(),
        &plan.formula_columns,
    ));
    if let Some(table) = table {
        table.save(book)?;
    }

    let last_row = plan.game_rows.last().copied().unwrap_or(0);
    let grown = list.area.extended_to(Address {
        row: last_row,
        column: last_column,
    });
    if grown != list.area {
        ranges::update_all(book, sheet_xml, |range, usage| {
            Some(grown_range(list, &plan, range, usage))
        })?;
    }
    let obstacle = filter::grow(list, book, sheet_xml, grown);
    plan.notices
        .extend(obstacle.map(|cell| list.cannot_grow_notice("filter", cell)));
    Ok(plan)
}

/// Returns `range` as it should be after the new games are added. If it covers all the games, it is
/// extended over the new ones, and if it also covers all our columns, over the new columns. It is
/// unchanged if `usage` says that it belongs to a formula or a hyperlink.
fn grown_range(list: &GameList, plan: &GrowthPlan, range: Area, usage: RangeUse) -> Area {
    let follows_the_games = match usage {
        RangeUse::Rule => true,
        // While there is only one game, a chart of that game's row is not a chart of all games.
        RangeUse::Data => range.first.row < range.last.row || range.first == range.last,
        RangeUse::Link | RangeUse::Formula => false,
    };
    if !follows_the_games || !list.is_covered_by(range) {
        return range;
    }
    let mut last = range.last;
    last.row = match plan.totals {
        Some((totals, destination)) if range.has_row(totals.last.row) => destination,
        _ => plan.game_rows.last().copied().unwrap_or(0),
    };
    if list
        .layout
        .columns
        .all()
        .all(|column| range.has_column(column))
    {
        last.column = plan.headings.keys().last().copied().unwrap_or(0);
    }
    range.extended_to(last)
}
