//! Drives the real store on two computers with random actions, and checks one rule: a game that
//! nobody deleted is in the workbook exactly once, after the commands that the messages give.
//!
//! Every game has an id, which is its first guess. The variable `SEQUENCES` sets how many sequences
//! of actions are tried.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use calamine::Data;
use number_guess::{Daily, Error, ErrorKind, LocalTime, Notice, Rules, Saved, Workbook};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::book::{Book, edit};
use crate::support::{Sandbox, played_game};

const SECRET: usize = 6;
const FIRST_GUESS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Play,
    PlayDaily,
    Reset,
    ResetAll,
    OpenOrClose,
    /// The waiting games are merged, as the command `open` does first.
    CatchUp,
    Scribble,
    DeleteRow,
    CorrectRow,
    TypeRow,
    Renumber,
    LoseStamp,
    Rename,
    /// The owner keeps a copy of the workbook elsewhere.
    KeepCopy,
    /// That copy replaces the workbook, as in a save by a program that had an older version open.
    PutCopyBack,
    Delete,
    /// The other computer's workbook replaces this one.
    Overwrite,
    /// A sync program puts the other computer's workbook beside this one, as a conflicted copy.
    Conflict,
    Recover,
    RecoverOther,
    RecoverCopy,
    /// The owner closes the workbook and runs the commands that the messages gave.
    Settle,
}

use Action::*;

#[rustfmt::skip]
const WEIGHTS: [(Action, u32); 22] = [
    (Play, 12), (PlayDaily, 2), (Reset, 2), (ResetAll, 1), (OpenOrClose, 6), (CatchUp, 1),
    (Scribble, 1), (DeleteRow, 3), (CorrectRow, 2), (TypeRow, 2), (Renumber, 1), (LoseStamp, 2),
    (Rename, 2), (KeepCopy, 3), (PutCopyBack, 3), (Delete, 2), (Overwrite, 4), (Conflict, 1),
    (Recover, 2), (RecoverOther, 3), (RecoverCopy, 1), (Settle, 2),
];

/// One action on one computer. `id` names the game that it adds, and `pick` chooses a row.
#[derive(Clone, Copy, Debug)]
struct Step {
    computer: usize,
    action: Action,
    id: u32,
    pick: usize,
}

type Ids = BTreeSet<u32>;

#[derive(Default)]
struct Computer {
    folder: PathBuf,
    name: String,
    is_open: bool,
    is_renamed: bool,
    /// The games that must be in this workbook unless somebody deleted them.
    expected: Ids,
    /// The games that a save has written to the stamp of the file that is the workbook now.
    stamped: Ids,
    /// The games that were deleted from the file that is the workbook now, and must stay out of it.
    unwanted: Ids,
    /// The files that messages have said to recover, each with whether to add `--deleted`.
    advice: Vec<(PathBuf, bool)>,
}

/// What is true of the games, on whichever computer they are.
#[derive(Default)]
struct Truth {
    deleted: Ids,
    corrected: Ids,
    has_lost_a_stamp: bool,
    last_daily: Option<LocalTime>,
}

fn id_of(row: &[Data]) -> Option<u32> {
    row[FIRST_GUESS].to_string().parse().ok()
}

fn ids_in(file: &Path) -> Ids {
    let mut book = Book::open(file);
    book.history().iter().filter_map(|row| id_of(row)).collect()
}

fn ensure(is_true: bool, complaint: impl FnOnce() -> String) -> Result<(), String> {
    if is_true { Ok(()) } else { Err(complaint()) }
}

impl Computer {
    fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    fn workbook(&self) -> Workbook {
        Workbook::at(self.path())
    }

    fn set_open(&mut self, is_open: bool) {
        let marker = self.folder.join(format!(".~lock.{}#", self.name));
        match (self.is_open, is_open) {
            (false, true) => fs::write(marker, "").unwrap(),
            (true, false) => fs::remove_file(marker).unwrap(),
            _ => {}
        }
        self.is_open = is_open;
    }

    fn replace_with(&mut self, file: &Path) {
        fs::copy(file, self.path()).unwrap();
        self.forget_stamp();
    }

    /// Notes that the workbook's stamp is gone or replaced, and with it the memory of deletions.
    fn forget_stamp(&mut self) {
        self.stamped.clear();
        self.unwanted.clear();
    }

    /// Runs a command, and notes its advice and the games that it saved. A command may be refused
    /// only because a file is open or missing.
    fn run(
        &mut self,
        command: impl FnOnce(&mut Workbook) -> Result<Option<Saved>, Error>,
    ) -> Result<bool, String> {
        let before = fs::read(self.path()).ok();
        let saved = match command(&mut self.workbook()) {
            Ok(saved) => saved,
            Err(error) => {
                let usual = [ErrorKind::Open, ErrorKind::Missing, ErrorKind::Deleted];
                return ensure(usual.contains(&error.kind()), || error.to_string()).map(|()| false);
            }
        };
        for notice in saved.iter().flat_map(|saved| &saved.notices) {
            self.note(notice);
        }
        if fs::read(self.path()).ok() != before {
            self.stamped = ids_in(&self.path());
            self.expected.extend(&self.stamped);
        }
        Ok(saved.is_some())
    }

    fn note(&mut self, notice: &Notice) {
        let file = notice.file_with_games();
        self.advice.extend(file.map(|file| (file.into(), false)));
        // A backup is made for games that the program could only assume to be deleted.
        let is_backup = |file: &&Path| file.to_string_lossy().contains(".backup-");
        let file = notice.file_with_deleted_games().filter(is_backup);
        self.advice.extend(file.map(|file| (file.into(), true)));
    }

    /// Recovers `file`, which must bring every game that reading it shows, except deleted ones.
    fn recover_from(&mut self, file: &Path, truth: &Truth) -> Result<(), String> {
        let Ok(theirs) = Workbook::at(file).read() else {
            return Ok(());
        };
        self.run(|workbook| workbook.recover_from(file))?;
        if self.is_open || !self.path().exists() {
            return Ok(());
        }
        let first_guesses = theirs.records().map(|record| record.game.rounds().next());
        let theirs = Ids::from_iter(first_guesses.map(|round| round.unwrap().guess));
        // A game that is only assumed to be deleted comes back with the advised command.
        self.expected.extend(&theirs - &ids_in(&self.path()));
        let left = &(&theirs - &truth.deleted) - &ids_in(&self.path());
        ensure(left.is_empty() || truth.has_lost_a_stamp, || {
            format!("{left:?} were not added")
        })
    }

    fn settle(&mut self, truth: &Truth) -> Result<(), String> {
        self.set_open(false);
        self.run(|workbook| workbook.reset().map(Some))?;
        // A save looks only at files with the workbook's name, so a rename needs `recover`.
        if self.is_renamed {
            self.run(Workbook::recover)?;
        }
        while let Some((file, with_deleted)) = self.advice.pop() {
            if with_deleted {
                self.unwanted.clear();
                self.run(|workbook| workbook.recover_deleted_from(file))?;
            } else {
                self.run(|workbook| workbook.recover_from(file))?;
            }
        }
        let lost = &(&self.expected - &truth.deleted) - &ids_in(&self.path());
        ensure(lost.is_empty(), || format!("{lost:?} are lost"))
    }

    /// Checks that no game is there twice or has come back, and that each day's number counts once.
    fn check(&self, truth: &Truth) -> Result<(), String> {
        let Ok(snapshot) = self.workbook().read() else {
            return ensure(!self.path().exists(), || "it cannot be read".into());
        };
        let (mut copies, mut dailies) = (BTreeMap::new(), Vec::new());
        for game in snapshot.records().map(|record| &record.game) {
            *copies
                .entry(game.rounds().next().unwrap().guess)
                .or_insert(0) += 1;
            dailies.extend((game.rules() != Rules::HOT_COLD).then(|| game.rules()));
        }
        for (id, copies) in copies {
            // Nothing identifies a deleted game in a copy that has changed it and lost its tag.
            let is_unrecognisable = truth.has_lost_a_stamp && truth.corrected.contains(&id);
            ensure(copies == 1, || format!("{id} is there {copies} times"))?;
            let is_back = self.unwanted.contains(&id) && !is_unrecognisable;
            ensure(!is_back, || format!("{id} has come back"))?;
        }
        let later_tries = dailies.len() - BTreeSet::from_iter(&dailies).len();
        let counted: u32 = snapshot.stats().iter().map(|stats| stats.played).sum();
        let is_right = counted as usize == snapshot.records().count() - later_tries;
        ensure(is_right || truth.has_lost_a_stamp, || {
            format!("{counted} games count")
        })
    }

    fn play_daily(&mut self, step: Step, truth: &mut Truth) -> Result<(), String> {
        // Two tries in the same second could not come from a person, and would look like one game.
        while truth.last_daily == Some(LocalTime::now()) {
            thread::sleep(Duration::from_millis(20));
        }
        let rules = Rules::HOT_COLD.with_range(1, 2000 + step.pick as u32 % 2);
        let daily = Daily::today(rules.unwrap(), &mut self.workbook());
        let mut game = daily.game();
        game.enter(&step.id.to_string()).unwrap();
        if self.run(|workbook| daily.save(&game, workbook))? {
            self.expected.insert(step.id);
            truth.last_daily = Some(LocalTime::now());
        }
        Ok(())
    }

    fn edit(&mut self, step: Step, truth: &mut Truth) {
        edit(&self.path(), |book| {
            let rows = book.history();
            let index = (rows.len() > 1).then(|| 1 + step.pick % (rows.len() - 1));
            match (step.action, index) {
                (DeleteRow, Some(index)) => {
                    let id = id_of(&rows.remove(index)).unwrap();
                    truth.deleted.insert(id);
                    self.unwanted.extend(self.stamped.get(&id));
                }
                (CorrectRow, Some(index)) if rows[index][7] == "Won" => {
                    let row = &mut rows[index];
                    truth.corrected.extend(id_of(row));
                    row[FIRST_GUESS + 1] = f64::from(step.id).into();
                    row[FIRST_GUESS + 2] = row[SECRET].clone();
                }
                (TypeRow, _) => {
                    let last = rows[1..]
                        .iter()
                        .map(|row| row[0].to_string().parse().unwrap());
                    let (id, secret) = (f64::from(step.id), f64::from(500 + step.id));
                    let number = last.fold(0.0, f64::max) + 1.0;
                    let mut row = Vec::from(
                        [number, 45000.0 + id, 0.0, 1.0, 1000.0, 0.0, secret].map(Data::from),
                    );
                    (row[2], row[5]) = ("hot-cold".into(), Data::Empty);
                    row.extend([Data::Empty, Data::Empty, Data::Empty]);
                    row.extend([id, secret].map(Data::from));
                    rows.push(row);
                }
                (Renumber, _) => {
                    for (number, row) in (1..).zip(&mut rows[1..]) {
                        row[0] = f64::from(number).into();
                    }
                }
                (LoseStamp, _) => {
                    book.set("Game", "A1", Data::Empty);
                    truth.has_lost_a_stamp = true;
                    self.forget_stamp();
                }
                _ => book.set("Game", "L2", f64::from(step.id)),
            }
        });
    }

    fn apply(&mut self, step: Step, other: &Path, truth: &mut Truth) -> Result<(), String> {
        let (path, copy) = (self.path(), self.folder.join("elsewhere/copy.xlsx"));
        match step.action {
            Play => {
                let secret = 500 + step.id;
                let game = played_game(Rules::HOT_COLD, secret, [step.id, secret]);
                self.run(|workbook| workbook.save(&game).map(Some))?;
                self.expected.insert(step.id);
            }
            PlayDaily => self.play_daily(step, truth)?,
            Reset => drop(self.run(|workbook| workbook.reset().map(Some))?),
            ResetAll if !self.is_open => {
                self.settle(truth)?;
                let cleared = ids_in(&path);
                self.run(|workbook| workbook.reset_all().map(Some))?;
                truth.deleted.extend(&cleared);
                self.unwanted.extend(cleared);
            }
            CatchUp => drop(self.run(Workbook::catch_up)?),
            Recover => drop(self.run(Workbook::recover)?),
            RecoverOther => self.recover_from(other, truth)?,
            RecoverCopy => self.recover_from(&copy, truth)?,
            Settle => self.settle(truth)?,
            PutCopyBack if copy.exists() => self.replace_with(&copy),
            Overwrite if other.exists() => self.replace_with(other),
            Conflict if other.exists() => {
                let name = self
                    .name
                    .replace(".xlsx", &format!(" (conflict {}).xlsx", step.id));
                fs::copy(other, self.folder.join(name)).unwrap();
            }
            _ if !path.exists() => {}
            OpenOrClose => self.set_open(!self.is_open),
            KeepCopy => drop(fs::copy(path, copy).unwrap()),
            Scribble | DeleteRow | CorrectRow | TypeRow | Renumber | LoseStamp => {
                self.edit(step, truth);
            }
            Rename => {
                self.set_open(false);
                self.name = format!("renamed {:03}.xlsx", step.id);
                self.is_renamed = true;
                fs::rename(path, self.path()).unwrap();
            }
            Delete => {
                self.set_open(false);
                self.forget_stamp();
                fs::remove_file(path).unwrap();
            }
            ResetAll | PutCopyBack | Overwrite | Conflict => {}
        }
        self.check(truth)
    }
}

fn run(steps: &[Step]) -> Result<(), String> {
    let (sandbox, mut truth) = (Sandbox::new(), Truth::default());
    let mut computers = ["desktop", "laptop"].map(|name| {
        fs::create_dir_all(sandbox.path(name).join("elsewhere")).unwrap();
        Computer {
            folder: sandbox.path(name),
            name: "games.xlsx".into(),
            ..Computer::default()
        }
    });
    for &step in steps {
        let other = computers[1 - step.computer].path();
        computers[step.computer].apply(step, &other, &mut truth)?;
    }
    for computer in &mut computers {
        computer.settle(&truth)?;
        computer.check(&truth)?;
    }
    Ok(())
}

/// Runs the sequence of one seed. If it fails, returns the failure with only the steps that it needs.
fn failure_of(seed: u64) -> Option<String> {
    let random = &mut StdRng::seed_from_u64(seed);
    let step = |id| Step {
        computer: random.random_range(0..2),
        action: WEIGHTS.choose_weighted(random, |item| item.1).unwrap().0,
        id,
        pick: random.random_range(0..1000),
    };
    let mut steps = Vec::from_iter((1..=30).map(step));
    let mut failure = run(&steps).err()?;
    for index in (0..steps.len()).rev() {
        let fewer = [&steps[..index], &steps[index + 1..]].concat();
        if let Err(same) = run(&fewer) {
            (steps, failure) = (fewer, same);
        }
    }
    let describe = |step: &Step| format!("{}:{:?}({})", step.computer, step.action, step.id);
    let steps = Vec::from_iter(steps.iter().map(describe)).join(" ");
    Some(format!("seed {seed}: {failure} after {steps}"))
}

#[test]
fn a_game_that_nobody_deleted_is_in_the_workbook_exactly_once() {
    const THREADS: u64 = 4;
    let sequences: u64 = env::var("SEQUENCES").map_or(24, |count| count.parse().unwrap());
    let threads = (0..THREADS).map(|first| {
        let seeds = (first..sequences).step_by(THREADS as usize);
        let report = |failure: &String| eprintln!("{failure}");
        thread::spawn(move || seeds.filter_map(failure_of).inspect(report).count())
    });
    let threads = Vec::from_iter(threads);
    let failures: usize = threads.into_iter().map(|one| one.join().unwrap()).sum();
    assert_eq!(failures, 0, "of {sequences} sequences");
}
