//! Finds `Game` and `Stats`, whatever their owner has called them.

use super::rows;
use super::{Package, hidden, legacy};
use crate::error::Problem;
use crate::game::Rules;
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::wording::RULES_HEADINGS;
use crate::workbook::sheets::{game, stats};

/// The sheets with our stamp or, failing that, with the table and its rules.
pub(super) fn of_game(package: &mut Package) -> Result<Vec<String>, Problem> {
    let mut tabs = hiding(package, game::NAME, Hidden::STAMP)?;
    if tabs.is_empty() {
        let headings = Rules::TEN_TRIES.headings();
        tabs = rows::tabs_with(package, game::NAME, |row| row.has_most_of(headings))?;
        tabs.retain(|tab| rows::header(package, tab, &RULES_HEADINGS, |_| Ok(())).is_ok());
    }
    Ok(tabs)
}

pub(super) fn of_stats(package: &mut Package) -> Result<Vec<String>, Problem> {
    let tabs = hiding(package, stats::NAME, Hidden::DRAWN_ON_STATS)?;
    if tabs.is_empty() {
        legacy::stats_tabs(package)
    } else {
        Ok(tabs)
    }
}

fn hiding(package: &mut Package, usual: &str, hidden: Hidden) -> Result<Vec<String>, Problem> {
    rows::tabs_with(package, usual, |row| {
        hidden::pieces_in(row, hidden).next().is_some()
    })
}
