//! Finds `Game` and `Stats`, whatever their owner has called them, and reads each in one pass.

use super::rows::{self, FilledRow};
use super::{Package, Survey, hidden, legacy, table};
use crate::error::Problem;
use crate::game::Game;
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::{game, stats};
use crate::workbook::stamp::Stamp;

/// The sheets that could be ours. There are several of a kind if the owner has kept copies.
#[derive(Clone, Default)]
pub(crate) struct Tabs {
    /// The one with the newest stamp comes first.
    pub game: Vec<Survey>,
    pub stats: Vec<Survey>,
}

impl Tabs {
    /// Also gives the newest stamp on any of them. Those that are `not_needed` are passed over.
    pub(super) fn read(
        package: &mut Package,
        not_needed: &[Option<&str>],
    ) -> Result<(Self, Option<Stamp>), Problem> {
        let (mut tabs, mut newest) = (Self::default(), None);
        let saves = |stamp: &Option<Stamp>| stamp.as_ref().map(|stamp| stamp.ledger.len());
        for tab in package
            .tabs()
            .iter()
            .filter(|tab| !not_needed.contains(&Some(tab)))
        {
            let [is_game, is_stats] = [game::NAME, stats::NAME].map(|name| is_named(tab, name));
            let rows = match rows::collect(package, tab, |row| is_game || is_stats || has_ours(row))
            {
                // What we cannot read on the other sheets costs no game.
                Err(_) if !is_game => continue,
                rows => rows?,
            };
            let stamp = hidden::find(&rows, Hidden::STAMP);
            let on_game = hidden::find(&rows, Hidden::DRAWN_ON_GAME);
            let on_stats = hidden::find(&rows, Hidden::DRAWN_ON_STATS);
            if !on_stats.cells.is_empty() || legacy::looks_like_stats(&rows, is_stats) {
                let guess = || legacy::our_cells(&rows, &legacy::STATS);
                tabs.stats
                    .push(Survey::of(tab, &rows, [&on_stats, &stamp], guess));
            }
            if !stamp.cells.is_empty()
                || !on_game.cells.is_empty()
                || legacy::looks_like_game(&rows, is_game)
            {
                let guess = || legacy::our_cells(&rows, &legacy::GAME);
                let mut survey = Survey::of(tab, &rows, [&on_game, &stamp], guess);
                let table = table::read(&rows, &survey).map_err(|problem| problem.to_string());
                let stamp = stamp.as_stamp()?;
                (survey.table, survey.has_stamp) = (Some(table), stamp.is_some());
                tabs.game.push(survey);
                if saves(&stamp) > saves(&newest) {
                    tabs.game.rotate_right(1);
                    newest = stamp;
                }
            }
        }
        Ok((tabs, newest))
    }

    /// Leaves out the owner's copies, as far as they can be told from ours. `last` has the sheets
    /// as we last saved them.
    pub fn ours(&self, last: &Self) -> Self {
        let (game, stats) = last.drawn_on();
        Self {
            game: likeliest(&self.game, &last.game, game, game::NAME),
            stats: likeliest(&self.stats, &last.stats, stats, stats::NAME),
        }
    }

    /// Gives the sheets that have lost their records those of the `last` save.
    pub fn take_records(&mut self, last: &Self, may_be_stale: bool) {
        let (game, stats) = last.drawn_on();
        for (surveys, last) in [(&mut self.game, game), (&mut self.stats, stats)] {
            if let ([survey], Some(record)) =
                (&mut surveys[..], last.and_then(|last| last.record.as_ref()))
            {
                survey.take_record(record, may_be_stale);
            }
        }
    }

    /// What the first `Game` has in its table.
    pub fn table(&self) -> Option<Result<Option<Game>, String>> {
        self.game.first()?.table.clone()
    }

    /// In a file that we saved, `Game` has the newest stamp. `Stats` has only its name to go by.
    fn drawn_on(&self) -> (Option<&Survey>, Option<&Survey>) {
        let is_ours =
            |survey: &&Survey| self.stats.len() == 1 || is_named(&survey.tab, stats::NAME);
        (self.game.first(), self.stats.iter().find(is_ours))
    }
}

/// The sheet with the name of the one that we have `drawn_on`. Failing that, those with our hidden
/// cells, of which one with the `usual` name comes before the others. Failing that, all. A sheet
/// that was among the `last` ones and was not drawn on is the owner's for good.
fn likeliest(
    surveys: &[Survey],
    last: &[Survey],
    drawn_on: Option<&Survey>,
    usual: &str,
) -> Vec<Survey> {
    let name = drawn_on.map_or(usual, |survey| survey.tab.trim());
    let may_be_ours = |survey: &&Survey| {
        is_named(&survey.tab, name) || last.iter().all(|other| other.tab != survey.tab)
    };
    let likelihood = |Survey { tab, hidden, .. }: &Survey| {
        let is_marked = !hidden.is_empty();
        (
            is_named(tab, name),
            is_marked && is_named(tab, usual),
            is_marked,
        )
    };
    let best = surveys.iter().filter(may_be_ours).map(likelihood).max();
    let is_best = |survey: &&Survey| Some(likelihood(survey)) == best;
    surveys
        .iter()
        .filter(may_be_ours)
        .filter(is_best)
        .cloned()
        .collect()
}

fn is_named(tab: &str, name: &str) -> bool {
    tab.trim().eq_ignore_ascii_case(name)
}

fn has_ours(row: &FilledRow) -> bool {
    let has = |hidden: Hidden| hidden::pieces_in(row, hidden).next().is_some();
    has(Hidden::STAMP)
        || has(Hidden::DRAWN_ON_GAME)
        || has(Hidden::DRAWN_ON_STATS)
        || legacy::is_header(row)
}
