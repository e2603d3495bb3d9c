//! The one path that every change takes: lock, load, change, and deliver or wait.

use super::deliver::deliver;
use super::files::Files;
use super::load::{Cache, Loaded};
use super::lock::Lock;
use super::relatives::{self, Relative};
use super::waiting;
use crate::coach::Coach;
use crate::error::Error;
use crate::game::Game;
use crate::workbook::LocalTime;
use crate::workbook::notice::{Notice, Saved};

#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    AddGame(&'a Game),
    ClearTable,
    ClearAll,
    /// Only what waits moves in, with the games of these other copies.
    CatchUp(&'a [Relative]),
}

pub(super) fn commit(
    files: &Files,
    cache: &mut Cache,
    coach: &mut Coach,
    change: Change,
) -> Result<Saved, Error> {
    let lock = Lock::acquire(files);
    let mut loaded = Loaded::load(files, cache, lock.as_ref().ok());
    loaded.refuse_if_unwritable()?;

    let mut news: Vec<Notice> = Vec::new();
    match change {
        Change::AddGame(game) => {
            loaded.games.add(game, LocalTime::now());
            news = relatives::mention_once(files, &mut loaded.games);
        }
        Change::ClearTable => loaded.games.clear_table(),
        Change::ClearAll => loaded.clear_all(),
        Change::CatchUp(copies) => news = relatives::bring_in(copies, &mut loaded),
    }

    let (lock, delivered) = match lock {
        Ok(lock) => (Some(lock), deliver(&mut loaded, coach)),
        Err(problem) => (None, Err(problem)),
    };
    let (path, notices) = match (delivered, change) {
        (Ok(notices), _) => (files.given.clone(), notices),
        (Err(problem), Change::AddGame(_)) => {
            waiting::write(&mut loaded, coach, problem, lock.as_ref())
                .map_err(|error| waiting::rescue(&loaded, coach, error))?
        }
        (Err(problem), Change::ClearTable) => {
            waiting::write(&mut loaded, coach, problem, lock.as_ref())?
        }
        (Err(problem), Change::ClearAll | Change::CatchUp(_)) => {
            return Err(problem.at(&files.given));
        }
    };
    Ok(Saved::new(path, [notices, news].concat()))
}
