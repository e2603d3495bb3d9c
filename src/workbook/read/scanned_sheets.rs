//! Finds the `Game` and `Stats` sheets, even if the owner has renamed or copied them, and scans
//! each in one pass.

use super::rows::{self, FilledRow};
use super::{SheetScan, WorkbookReader, guess_table, hidden, legacy};
use crate::error::Problem;
use crate::workbook::games::GuessTable;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::{game, stats};
use crate::workbook::stamp::Stamp;

/// The sheets that look like our `Game` or `Stats` sheet. There can be several of each kind,
/// because the owner may have copied a sheet.
#[derive(Clone, Default)]
pub(crate) struct ScannedSheets {
    /// The sheets that look like `Game`. The one with the most recent [stamp] comes first.
    ///
    /// [stamp]: crate::workbook::stamp
    pub game: Vec<SheetScan>,
    pub stats: Vec<SheetScan>,
    /// Whether the most recent stamp was written in version 3 of the file format.
    pub has_format_3_stamp: bool,
}

impl ScannedSheets {
    /// Scans every sheet except those named in `not_needed`. Returns the sheets that look like
    /// `Game` or `Stats`, and the most recent stamp found on any of them.
    pub(super) fn read(
        reader: &mut WorkbookReader,
        not_needed: &[Option<&str>],
    ) -> Result<(Self, Option<Stamp>), Problem> {
        let (mut tabs, mut newest) = (Self::default(), None);
        let has_format_property = reader.has_format_property;
        let tag_count =
            |stamp: &Option<Stamp>| stamp.as_ref().map(|stamp| stamp.ledger.tags().count());
        for tab in reader
            .tabs()
            .iter()
            .filter(|tab| !not_needed.contains(&Some(tab)))
        {
            let [is_game, is_stats] = [game::NAME, stats::NAME].map(|name| is_named(tab, name));
            let rows = match rows::collect(reader, tab, |row| {
                is_game || is_stats || has_hidden_text_or_header(row)
            }) {
                // An unreadable sheet is skipped, unless it is `Game`, because no game is lost with
                // it.
                Err(_) if !is_game => continue,
                rows => rows?,
            };
            let stamp = hidden::find(&rows, HiddenText::STAMP);
            let on_game = hidden::find(&rows, HiddenText::GAME_MANIFEST);
            let on_stats = hidden::find(&rows, HiddenText::STATS_MANIFEST);
            if !on_stats.cells.is_empty() || legacy::looks_like_stats(&rows, is_stats) {
                let estimate = || legacy::our_cells(&rows, &legacy::STATS);
                tabs.stats
                    .push(SheetScan::new(tab, &rows, [&on_stats, &stamp], estimate));
            }
            if !stamp.cells.is_empty()
                || !on_game.cells.is_empty()
                || legacy::looks_like_game(&rows, is_game)
            {
                let estimate = || legacy::our_cells(&rows, &legacy::GAME);
                let mut scan = SheetScan::new(tab, &rows, [&on_game, &stamp], estimate);
                let table = guess_table::read(&rows, &scan).map_err(|problem| problem.to_string());
                let is_format_3 = stamp.version == "3";
                let stamp = stamp.as_stamp(has_format_property)?;
                scan.guess_table = Some(table);
                scan.has_stamp = stamp.is_some();
                tabs.game.push(scan);
                if tag_count(&stamp) > tag_count(&newest) {
                    tabs.game.rotate_right(1);
                    (newest, tabs.has_format_3_stamp) = (stamp, is_format_3);
                }
            }
        }
        Ok((tabs, newest))
    }

    /// Returns only the sheets that this program should draw on, leaving out the owner's copies
    /// where they can be told apart. `last` has the sheets of the previous save, for comparison.
    pub fn without_copies(&self, last: &Self) -> Self {
        let (game, stats) = last.last_drawn();
        Self {
            game: best_candidates(&self.game, &last.game, game, game::NAME),
            stats: best_candidates(&self.stats, &last.stats, stats, stats::NAME),
            ..*self
        }
    }

    /// Gives the `Game` or `Stats` sheet the [manifest] of the previous save, `last`, if its own
    /// was deleted and no other sheet looks like it. `may_be_stale` says whether this file may be
    /// older than that save. See [`SheetScan::adopt_manifest`].
    ///
    /// [manifest]: crate::workbook::sheets::manifest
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

    /// Returns whether `Stats` has the figures that the previous save, `last`, wrote. The figures
    /// change with every game, so a match shows that this file is an edit of that save and not of
    /// an earlier one.
    pub fn has_stats_of(&self, last: &Self) -> bool {
        let drawn = last.last_drawn().1.and_then(|scan| scan.manifest.as_ref());
        match (&self.stats[..], drawn) {
            ([scan], Some(manifest)) => scan.was_drawn_as(manifest),
            _ => false,
        }
    }

    /// Returns the guess table of the first `Game` sheet, or `None` if there is no such sheet.
    pub fn guess_table(&self) -> Option<GuessTable> {
        self.game.first()?.guess_table.clone()
    }

    /// Returns the `Game` and `Stats` sheets that this program wrote when it saved the file, and
    /// not the owner's copies of them.
    ///
    /// For `Game` that is the sheet with the most recent stamp. `Stats` has no stamp, so it is the
    /// only sheet that looks like it, or else the one that is named `Stats`.
    fn last_drawn(&self) -> (Option<&SheetScan>, Option<&SheetScan>) {
        let is_ours = |scan: &&SheetScan| self.stats.len() == 1 || is_named(&scan.tab, stats::NAME);
        (self.game.first(), self.stats.iter().find(is_ours))
    }
}

/// Returns those of `scans` that are most likely to be our own sheet, and not the owner's copy of
/// it.
///
/// `last` holds the sheets of this kind at the previous save, and `drawn_on` is the one that the
/// save wrote to. A sheet with the name of `drawn_on` is preferred. Next comes one with our hidden
/// cells and the default name, `usual`, then any with our hidden cells, and then all the rest. The
/// other sheets in `last` are never chosen.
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
    let priority = |scan: &SheetScan| {
        let has_hidden_cells = !scan.hidden_cells.is_empty();
        let is_usual = has_hidden_cells && is_named(&scan.tab, usual);
        (is_named(&scan.tab, name), is_usual, has_hidden_cells)
    };
    let best = scans.iter().filter(may_be_ours).map(priority).max();
    let is_best = |scan: &&SheetScan| Some(priority(scan)) == best;
    let candidates = scans.iter().filter(may_be_ours);
    candidates.filter(is_best).cloned().collect()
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
