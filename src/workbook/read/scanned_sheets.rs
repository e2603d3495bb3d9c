//! Finds `Game` and `Stats`, whatever their owner has called them, and reads each in one pass.

use super::rows::{self, FilledRow};
use super::{SheetScan, WorkbookReader, guess_table, hidden, legacy};
use crate::error::Problem;
use crate::game::Game;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::{game, stats};
use crate::workbook::stamp::Stamp;

/// The sheets that could be ours. There are several of a kind if the owner has kept copies.
#[derive(Clone, Default)]
pub(crate) struct ScannedSheets {
    /// The one with the newest stamp comes first.
    pub game: Vec<SheetScan>,
    pub stats: Vec<SheetScan>,
}

impl ScannedSheets {
    /// Also gives the newest stamp on any of them. Those that are `not_needed` are passed over.
    pub(super) fn read(
        reader: &mut WorkbookReader,
        not_needed: &[Option<&str>],
    ) -> Result<(Self, Option<Stamp>), Problem> {
        let (mut tabs, mut newest) = (Self::default(), None);
        let tag_count = |stamp: &Option<Stamp>| stamp.as_ref().map(|stamp| stamp.ledger.len());
        for tab in reader
            .tabs()
            .iter()
            .filter(|tab| !not_needed.contains(&Some(tab)))
        {
            let [is_game, is_stats] = [game::NAME, stats::NAME].map(|name| is_named(tab, name));
            let rows = match rows::collect(reader, tab, |row| {
                is_game || is_stats || has_hidden_text_or_header(row)
            }) {
                // What we cannot read on the other sheets costs no game.
                Err(_) if !is_game => continue,
                rows => rows?,
            };
            let stamp = hidden::find(&rows, HiddenText::STAMP);
            let on_game = hidden::find(&rows, HiddenText::GAME_MANIFEST);
            let on_stats = hidden::find(&rows, HiddenText::STATS_MANIFEST);
            if !on_stats.cells.is_empty() || legacy::looks_like_stats(&rows, is_stats) {
                let guess = || legacy::our_cells(&rows, &legacy::STATS);
                tabs.stats
                    .push(SheetScan::new(tab, &rows, [&on_stats, &stamp], guess));
            }
            if !stamp.cells.is_empty()
                || !on_game.cells.is_empty()
                || legacy::looks_like_game(&rows, is_game)
            {
                let guess = || legacy::our_cells(&rows, &legacy::GAME);
                let mut scan = SheetScan::new(tab, &rows, [&on_game, &stamp], guess);
                let table = guess_table::read(&rows, &scan).map_err(|problem| problem.to_string());
                let stamp = stamp.as_stamp()?;
                (scan.guess_table, scan.has_stamp) = (Some(table), stamp.is_some());
                tabs.game.push(scan);
                if tag_count(&stamp) > tag_count(&newest) {
                    tabs.game.rotate_right(1);
                    newest = stamp;
                }
            }
        }
        Ok((tabs, newest))
    }

    /// Leaves out the owner's copies, as far as they can be told from ours. `last` has the sheets
    /// as we last saved them.
    pub fn without_copies(&self, last: &Self) -> Self {
        let (game, stats) = last.last_drawn();
        Self {
            game: best_candidates(&self.game, &last.game, game, game::NAME),
            stats: best_candidates(&self.stats, &last.stats, stats, stats::NAME),
        }
    }

    /// Gives the sheets that have lost their records those of the `last` save.
    pub fn adopt_manifests(&mut self, last: &Self, may_be_stale: bool) {
        let (game, stats) = last.last_drawn();
        for (scans, last) in [(&mut self.game, game), (&mut self.stats, stats)] {
            if let ([scan], Some(manifest)) =
                (&mut scans[..], last.and_then(|last| last.manifest.as_ref()))
            {
                scan.adopt_manifest(manifest, may_be_stale);
            }
        }
    }

    /// What the first `Game` has in its table.
    pub fn guess_table(&self) -> Option<Result<Option<Game>, String>> {
        self.game.first()?.guess_table.clone()
    }

    /// In a file that we saved, `Game` has the newest stamp. `Stats` has only its name to go by.
    fn last_drawn(&self) -> (Option<&SheetScan>, Option<&SheetScan>) {
        let is_ours = |scan: &&SheetScan| self.stats.len() == 1 || is_named(&scan.tab, stats::NAME);
        (self.game.first(), self.stats.iter().find(is_ours))
    }
}

/// The sheet with the name of the one that we have `drawn_on`. Failing that, those with our hidden
/// cells, of which one with the `usual` name comes before the others. Failing that, all. A sheet
/// that was among the `last` ones and was not drawn on is the owner's for good.
fn best_candidates(
    scans: &[SheetScan],
    last: &[SheetScan],
    drawn_on: Option<&SheetScan>,
    usual: &str,
) -> Vec<SheetScan> {
    let name = drawn_on.map_or(usual, |scan| scan.tab.trim());
    let may_be_ours = |scan: &&SheetScan| {
        is_named(&scan.tab, name) || last.iter().all(|other| other.tab != scan.tab)
    };
    let priority = |SheetScan {
                        tab,
                        hidden_cells: hidden,
                        ..
                    }: &SheetScan| {
        let is_marked = !hidden.is_empty();
        (
            is_named(tab, name),
            is_marked && is_named(tab, usual),
            is_marked,
        )
    };
    let best = scans.iter().filter(may_be_ours).map(priority).max();
    let is_best = |scan: &&SheetScan| Some(priority(scan)) == best;
    scans
        .iter()
        .filter(may_be_ours)
        .filter(is_best)
        .cloned()
        .collect()
}

fn is_named(tab: &str, name: &str) -> bool {
    tab.trim().eq_ignore_ascii_case(name)
}

fn has_hidden_text_or_header(row: &FilledRow) -> bool {
    let has = |hidden: HiddenText| hidden::pieces_in(row, hidden).next().is_some();
    has(HiddenText::STAMP)
        || has(HiddenText::GAME_MANIFEST)
        || has(HiddenText::STATS_MANIFEST)
        || legacy::is_header(row)
}
