//! The one path that every change takes: lock, read, decide, and write.

use super::backup::Rolling;
use super::deliver::deliver;
use super::files::Files;
use super::found::Found;
use super::lock::Lock;
use super::plan::{Change, Plan};
use super::{relatives, waiting};
use crate::coach::Coach;
use crate::error::Error;
use crate::workbook::notice::Saved;

/// `found` is the last reading of the files, and becomes this one.
pub(super) fn commit(
    files: &Files,
    found: &mut Found,
    coach: &mut Coach,
    change: Change,
) -> Result<Saved, Error> {
    let lock = Lock::acquire(files);
    let troubles;
    (*found, troubles) = found.read_again(files, lock.as_ref().ok());
    if let Some(file) = found.file().filter(|file| !file.keeps_a_history()) {
        file.layout().map_err(|problem| problem.at(&files.given))?;
    }
    let rolling = Rolling::find(files, found);

    let plan = Plan::new(found).with(change);
    let mentions = match change {
        Change::AddGame(..) => relatives::unmentioned(files, &plan.games),
        _ => Vec::new(),
    };
    let plan = plan.noting(mentions, rolling.as_ref().map(Rolling::digests));

    let (lock, delivered) = match (lock, troubles.with_workbook) {
        (Ok(lock), None) => (Some(lock), deliver(files, &plan, rolling, coach)),
        (Ok(lock), Some(problem)) => (Some(lock), Err(problem)),
        (Err(problem), _) => (None, Err(problem)),
    };
    let obstacle = match (delivered, change) {
        (Ok(notices), _) => {
            return Ok(Saved::new(
                files.given.clone(),
                [notices, plan.news].concat(),
            ));
        }
        (Err(problem), Change::ClearAll | Change::CatchUp(_)) => {
            return Err(problem.at(&files.given));
        }
        (Err(problem), _) => problem,
    };
    let plan = plan.waiting();
    match waiting::write(files, &plan, coach, obstacle, lock.as_ref()) {
        Ok((path, notice)) => Ok(Saved::new(path, [vec![notice], plan.news].concat())),
        Err(mut error) => {
            if let Change::AddGame(..) = change {
                error.rescued_to = waiting::rescue(&plan, coach);
            }
            Err(error)
        }
    }
}
