//! A property test that applies random actions to two synced folders on disk, and compares the
//! games with a simple reference model. The library's unit tests run much longer sequences in
//! memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use calamine::Data;
use number_guess::{ErrorKind, Rules, Workbook};
use proptest::prelude::*;

use crate::support::book::edit;
use crate::support::repairs::needed_repairs;
use crate::support::{
    LIBREOFFICE_MARKER, OTHER_MARKER, Sandbox, WAITING, WORKBOOK, played_game, seeded_config,
};

#[derive(Clone, Debug)]
enum Action {
    Play,
    Reset,
    ClearAll,
    Open(&'static str),
    Close,
    /// The waiting games are merged, as the command `open` does before it opens the file.
    CatchUp,
    /// A spreadsheet program loads the workbook without leaving a marker.
    Copy,
    /// That program saves what it loaded over the current workbook.
    StaleSave,
    DeleteRow(prop::sample::Index),
    CorrectRow(prop::sample::Index),
    /// The owner deletes column A or row 1 of `Game`, and renumbers the games.
    LoseStamp {
        by_row: bool,
    },
    /// The other folder's workbook replaces this one, which becomes a conflicted copy.
    Sync,
}

/// The reference model of one file. It identifies each game by its secret. A game counts as
/// corrected once the owner has typed a wrong guess before its winning one.
#[derive(Clone, Default)]
struct FileModel {
    is_corrected: BTreeMap<u32, bool>,
    ever_had: BTreeSet<u32>,
}

impl FileModel {
    fn merge_from(&mut self, copy: &Self) {
        let new = copy
            .is_corrected
            .iter()
            .filter(|(secret, _)| !self.ever_had.contains(secret));
        self.is_corrected.extend(new);
        self.ever_had.extend(&copy.ever_had);
    }
}

/// A real folder, together with the reference model of each file in it.
struct Folder {
    sandbox: Sandbox,
    file: FileModel,
    spare: FileModel,
    waiting: FileModel,
    conflicts: Vec<FileModel>,
    marker: Option<&'static str>,
    stale: (Vec<u8>, FileModel),
}

impl Folder {
    fn with(workbook: &[u8]) -> Self {
        let (sandbox, none) = (Sandbox::new(), FileModel::default);
        sandbox.write(WORKBOOK, workbook);
        let stale = (workbook.to_vec(), none());
        Self {
            sandbox,
            file: none(),
            spare: none(),
            waiting: none(),
            conflicts: Vec::new(),
            marker: None,
            stale,
        }
    }

    fn workbook(&self) -> Workbook {
        Workbook::at(self.sandbox.workbook())
    }

    fn merged_model(&self) -> FileModel {
        let mut model = self.file.clone();
        model.merge_from(&self.spare);
        model.merge_from(&self.waiting);
        model
    }

    fn save(&mut self, change: impl FnOnce(&mut FileModel)) {
        let mut model = self.merged_model();
        change(&mut model);
        match self.marker {
            Some(_) => self.waiting = model,
            None => {
                (self.file, self.spare, self.waiting) = (model.clone(), model, FileModel::default())
            }
        }
    }

    /// Changes one row of `History`, and returns the secret of its game.
    fn edit_row(&self, index: prop::sample::Index, change: impl FnOnce(&mut Vec<Data>)) -> u32 {
        let secret = *index.get(&Vec::from_iter(self.file.is_corrected.keys().copied()));
        edit(&self.sandbox.workbook(), |book| {
            change(
                book.history()
                    .iter_mut()
                    .find(|row| row[6] == f64::from(secret))
                    .unwrap(),
            );
        });
        secret
    }

    fn is_as_last_saved(&self) -> bool {
        self.file.ever_had == self.spare.ever_had
            && self.file.is_corrected == self.spare.is_corrected
            && self
                .sandbox
                .path("output/.number_guess.xlsx.spare")
                .exists()
    }

    fn close(&mut self) {
        if let Some(marker) = self.marker.take() {
            fs::remove_file(self.sandbox.path(marker)).unwrap();
        }
    }

    fn apply(&mut self, action: Action, secret: u32, theirs: (Vec<u8>, FileModel)) {
        let has_rows = !self.file.is_corrected.is_empty();
        match action {
            Action::Play => {
                self.workbook()
                    .save(&played_game(Rules::HOT_COLD, secret, [secret]))
                    .unwrap();
                self.save(|model| {
                    model.is_corrected.insert(secret, false);
                    model.ever_had.insert(secret);
                });
            }
            Action::Reset => {
                self.workbook().reset().unwrap();
                self.save(|_| {});
            }
            Action::ClearAll if self.marker.is_some() => assert_eq!(
                self.workbook().reset_all().unwrap_err().kind(),
                ErrorKind::Open
            ),
            Action::ClearAll => {
                self.workbook().reset_all().unwrap();
                self.save(|model| model.is_corrected.clear());
            }
            Action::CatchUp => {
                let before = self.sandbox.read(WORKBOOK);
                self.workbook().catch_up().unwrap();
                if self.sandbox.read(WORKBOOK) != before {
                    self.save(|_| {});
                } else if self.marker.is_none() {
                    self.waiting = FileModel::default();
                }
            }
            Action::Open(marker) => self.sandbox.write(self.marker.get_or_insert(marker), ""),
            Action::Close => self.close(),
            Action::Copy => self.stale = (self.sandbox.read(WORKBOOK), self.file.clone()),
            Action::StaleSave => {
                self.sandbox.write(WORKBOOK, &self.stale.0);
                self.file = self.stale.1.clone();
            }
            Action::DeleteRow(index) if has_rows => {
                let secret = self.edit_row(index, Vec::clear);
                self.file.is_corrected.remove(&secret);
            }
            Action::CorrectRow(index) if has_rows => {
                let secret = self.edit_row(index, |row| {
                    (row[10], row[11]) = (1000.0.into(), row[6].clone())
                });
                self.file.is_corrected.insert(secret, true);
            }
            Action::LoseStamp { by_row } if self.is_as_last_saved() => {
                edit(&self.sandbox.workbook(), |book| {
                    if by_row {
                        book.sheet("Game").remove(0);
                    } else {
                        for row in book.sheet("Game") {
                            row.remove(0);
                        }
                    }
                    let games = book.history()[1..]
                        .iter_mut()
                        .filter(|row| row[0] != Data::Empty);
                    for (row, number) in games.zip(1..) {
                        row[0] = f64::from(number).into();
                    }
                });
                self.assert_matches_model();
                // Another computer would not have this spare, and could only guess which games were
                // deleted. So a save restores the stamp before the next sync.
                self.close();
                self.workbook().reset().unwrap();
                self.save(|_| {});
            }
            Action::DeleteRow(_) | Action::CorrectRow(_) | Action::LoseStamp { .. } => {}
            Action::Sync => {
                let name = format!("output/number_guess (conflicted copy {secret:03}).xlsx");
                self.sandbox.write(&name, self.sandbox.read(WORKBOOK));
                self.sandbox.write(WORKBOOK, theirs.0);
                self.conflicts
                    .push(std::mem::replace(&mut self.file, theirs.1));
            }
        }
    }

    fn assert_matches_model(&self) {
        assert_eq!(
            needed_repairs(&self.sandbox.read(WORKBOOK)),
            Some([].into())
        );
        let snapshot = self.workbook().read().unwrap();
        let mut found = Vec::from_iter(
            snapshot
                .records()
                .map(|record| (record.game.secret(), record.game.rounds().len() == 2)),
        );
        found.sort();
        assert_eq!(found, Vec::from_iter(self.merged_model().is_corrected));
        assert!(
            snapshot
                .records()
                .map(|record| record.number)
                .is_sorted_by(|a, b| a < b)
        );
    }
}

fn actions() -> impl Strategy<Value = Vec<(usize, Action)>> {
    let plain = [
        Action::Reset,
        Action::ClearAll,
        Action::Open(LIBREOFFICE_MARKER),
        Action::Open(OTHER_MARKER),
        Action::Close,
        Action::Close,
        Action::CatchUp,
        Action::Copy,
        Action::StaleSave,
        Action::Sync,
    ];
    let action = prop_oneof![
        6 => Just(Action::Play),
        10 => prop::sample::select(plain.to_vec()),
        2 => any::<prop::sample::Index>().prop_map(Action::DeleteRow),
        2 => any::<prop::sample::Index>().prop_map(Action::CorrectRow),
        3 => any::<bool>().prop_map(|by_row| Action::LoseStamp { by_row }),
    ];
    prop::collection::vec((0..2usize, action), 20..40)
}

proptest! {
    #![proptest_config(seeded_config(10))]

    #[test]
    fn random_saves_edits_and_syncs_on_disk_match_a_reference_model(actions in actions()) {
        let first = Sandbox::new();
        number_guess::reset_game(first.workbook()).unwrap();
        let mut folders = [(); 2].map(|()| Folder::with(&first.read(WORKBOOK)));
        for (secret, (side, action)) in (1..).zip(actions) {
            let theirs = (folders[1 - side].sandbox.read(WORKBOOK), folders[1 - side].file.clone());
            folders[side].apply(action, secret, theirs);
            folders[side].assert_matches_model();
        }
        for folder in &mut folders {
            folder.close();
            folder.workbook().reset().unwrap();
            folder.workbook().recover().unwrap();
            let conflicts = folder.conflicts.clone();
            folder.save(|model| {
                for copy in &conflicts {
                    model.merge_from(copy);
                }
            });
            folder.assert_matches_model();
            prop_assert_eq!(folder.sandbox.secrets(WORKBOOK).split_whitespace().count(), folder.file.is_corrected.len());
            prop_assert!(!folder.sandbox.path(WAITING).exists());
        }
    }
}
