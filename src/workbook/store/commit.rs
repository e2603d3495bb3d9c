//! The one path that every change takes: lock, load, change, and deliver or wait.

use super::load::Loaded;
use super::lock::Lock;
use super::{Notice, Saved, Snapshot, Workbook, save};
use crate::error::{Error, Problem};
use crate::game::Game;
use crate::workbook::sheets::{self, Contents};
use crate::workbook::write::Games;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, Record};

/// The custom games that get a skill on `Stats`. Each takes a search, at every save.
const CUSTOM_SETS_WITH_SKILL: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    Game(&'a Game),
    ClearTable,
    ClearAll,
    /// Only what waits moves in.
    Nothing,
}

impl Workbook {
    pub(super) fn commit(&mut self, change: Change) -> Result<Saved, Error> {
        let lock = Lock::acquire(&self.files);
        let mut loaded = self.load();
        loaded.snapshot.refuse_worksheet()?;
        let first_free = loaded.snapshot.stamp.highest.saturating_add(1);
        let waiting_from = loaded
            .snapshot
            .arrivals
            .first()
            .map_or(first_free, |record| record.number);
        let moved = loaded.snapshot.arrivals.len() - loaded.restored;
        match change {
            Change::Game(game) => loaded.snapshot.add_game(game),
            Change::ClearTable | Change::ClearAll => loaded.snapshot.clear_table(),
            Change::Nothing => {}
        }

        let (lock, obstacle) = match lock {
            Ok(lock) => (Some(lock), save::obstacle(&self.files, &mut loaded)),
            Err(problem) => (None, Some(problem)),
        };
        let delivered = match obstacle {
            Some(problem) => Err(problem),
            None => self.deliver(&mut loaded, change, moved),
        };
        match (delivered, change) {
            (Ok(notices), _) => Ok(Saved::new(self.files.given.clone(), notices)),
            (Err(problem), Change::ClearAll | Change::Nothing) => Err(self.error(problem)),
            (Err(problem), _) => {
                loaded.snapshot.stamp.waiting_from = Some(waiting_from);
                self.wait(&loaded, self.error(problem), lock.is_some(), change)
            }
        }
    }

    fn deliver(
        &mut self,
        loaded: &mut Loaded,
        change: Change,
        moved: usize,
    ) -> Result<Vec<Notice>, Problem> {
        if !loaded.snapshot.is_behind {
            return Ok(save::remove_waiting(&self.files, loaded, &self.files.real));
        }
        if let Change::ClearAll = change {
            loaded.snapshot.stamp.highest = 0;
            let contents = self.draw(&loaded.snapshot, Vec::new());
            return save::deliver(&self.files, loaded, &contents, Games::Clear);
        }
        let contents = self.draw(&loaded.snapshot, loaded.snapshot.records().collect());
        if contents.records.len() > MAX_GAMES {
            return Err(Problem::Full(GAME_LIMIT));
        }
        let mut notices = save::deliver(
            &self.files,
            loaded,
            &contents,
            Games::Add(&loaded.snapshot.arrivals),
        )?;
        notices.extend((loaded.restored > 0).then_some(Notice::Restored(loaded.restored)));
        notices.extend((moved > 0).then_some(Notice::MovedIn(moved)));
        Ok(notices)
    }

    /// The waiting workbook is whole, unless there is room only for the games that the real one
    /// lacks.
    fn wait(
        &mut self,
        loaded: &Loaded,
        mut obstacle: Error,
        has_lock: bool,
        change: Change,
    ) -> Result<Saved, Error> {
        let snapshot = &loaded.snapshot;
        let whole: Vec<&Record> = snapshot.records().collect();
        let attempts = [whole, snapshot.arrivals.iter().collect()];
        for records in attempts
            .into_iter()
            .filter(|records| records.len() <= MAX_GAMES)
        {
            let contents = self.draw(snapshot, records);
            if let Ok((path, mut notices)) = save::wait(&self.files, loaded, &contents, has_lock) {
                let reason = match obstacle.problem {
                    Problem::Open => Notice::WaitsForClosing,
                    _ => Notice::Waits {
                        cause: obstacle.to_string(),
                        path: path.clone(),
                    },
                };
                notices.insert(0, reason);
                return Ok(Saved::new(path, notices));
            }
        }
        if let Change::Game(_) = change {
            obstacle.rescued_to =
                save::rescue(&self.draw(snapshot, snapshot.arrivals.iter().collect()));
        }
        Err(obstacle)
    }

    /// The sheets for a snapshot, with these records as its history.
    pub(super) fn draw<'a>(
        &mut self,
        snapshot: &Snapshot,
        records: Vec<&'a Record>,
    ) -> Contents<'a> {
        let game = snapshot.game_to_draw();
        let review = self.coach.review(&game);
        let stats = self.coach.stats(
            records.iter().map(|record| &record.game),
            CUSTOM_SETS_WITH_SKILL,
        );
        Contents {
            game: sheets::game::sheet(&game, &review, snapshot.stamp.to_string()),
            stats: sheets::stats::sheet(&stats),
            records,
        }
    }
}
