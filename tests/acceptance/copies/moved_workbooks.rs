//! Tests of a workbook that is renamed, deleted, or moved away and put back.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use number_guess::{Rules, Workbook};
use proptest::prelude::*;
use proptest::sample::Index;

use super::typed_and_deleted_rows::type_row;
use crate::support::book::edit;
use crate::support::{Sandbox, WAITING, WORKBOOK, played_game, run_with_input, seeded_config};

#[test]
fn a_workbook_that_is_put_back_gets_the_games_played_in_the_meantime() {
    let sandbox = Sandbox::with_history();
    fs::rename(sandbox.workbook(), sandbox.path("away.xlsx")).unwrap();
    sandbox.win(4);
    sandbox.win(5);
    assert_eq!(sandbox.secrets(WORKBOOK), "4 5");
    fs::rename(sandbox.path("away.xlsx"), sandbox.workbook()).unwrap();
    sandbox.win(6).warns("Put back 2 games");
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4 5 6");
    sandbox.run("recover").prints("nothing to recover");
}

#[test]
fn waiting_games_follow_a_renamed_workbook_but_not_a_copy() {
    let sandbox = Sandbox::with_waiting_games();
    sandbox.write("output/copy.xlsx", sandbox.read(WORKBOOK));
    assert_eq!(sandbox.json("stats -w output/copy.xlsx")[0]["played"], 1);
    fs::remove_file(sandbox.path("output/copy.xlsx")).unwrap();

    fs::rename(sandbox.workbook(), sandbox.path("output/mine.xlsx")).unwrap();
    assert_eq!(sandbox.json("stats -w output/mine.xlsx")[0]["played"], 3);
    sandbox
        .play("--secret 4 -w output/mine.xlsx", "4")
        .warns("Moved 2 waiting games");
    assert_eq!(sandbox.secrets("output/mine.xlsx"), "1 2 3 4");
    assert!(!sandbox.path(WAITING).exists());
}

#[test]
fn waiting_games_follow_a_renamed_workbook_that_has_lost_its_stamp() {
    let sandbox = Sandbox::with_waiting_games();
    edit(&sandbox.workbook(), |book| {
        drop(book.sheet("Game").remove(0))
    });
    fs::rename(sandbox.workbook(), sandbox.path("output/mine.xlsx")).unwrap();
    sandbox
        .play("--secret 4 -w output/mine.xlsx", "4")
        .succeeds();
    assert_eq!(sandbox.secrets("output/mine.xlsx"), "1 2 3 4");
}

#[test]
fn commands_in_the_output_folder_use_the_workbook_that_is_there() {
    let sandbox = Sandbox::with_history();
    let run_in_output = |command: &str| {
        run_with_input(
            sandbox.command(command).current_dir(sandbox.path("output")),
            "",
        )
        .succeeds()
    };
    run_in_output("reset_game");
    assert!(sandbox.guesses_shown().is_empty());
    fs::remove_file(sandbox.workbook()).unwrap();
    run_in_output("recover");
    run_in_output("worksheet");
    assert_eq!(
        sandbox.files(),
        ["number_guess.xlsx", "number_guess_worksheet.xlsx"]
    );

    sandbox
        .play("--secret 1 -w number_guess.xlsx", "1")
        .succeeds();
    sandbox.win(2);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 2");
}

#[derive(Clone, Debug)]
enum Action {
    Play,
    OpenOrClose,
    TypeRow,
    /// The owner gives a game another secret and guess, or deletes its row.
    ChangeRow {
        row: Index,
        is_deleted: bool,
    },
    Rename,
    DeleteAndRestore,
    /// The workbook is moved away, and a game starts a new one.
    MoveAway,
    PutBack,
}

/// The games of one file, each identified by its secret.
type Secrets = BTreeSet<u32>;

/// A real folder, together with the games that each file in it is expected to hold.
struct Folder {
    sandbox: Sandbox,
    name: String,
    is_open: bool,
    file: Secrets,
    /// The games of the last save, or `None` if there has been none under the workbook's name.
    spare: Option<Secrets>,
    waiting: Secrets,
    away: Option<Secrets>,
}

impl Folder {
    fn path(&self) -> PathBuf {
        self.sandbox.path(&self.name)
    }

    fn play(&mut self, secret: u32) {
        let game = played_game(Rules::HOT_COLD, secret, [secret]);
        Workbook::at(self.path()).save(&game).unwrap();
        self.waiting.insert(secret);
        if !self.is_open {
            self.file.append(&mut self.waiting);
            self.spare = Some(self.file.clone());
        }
    }

    fn apply(&mut self, action: Action, secret: u32) {
        let (path, away) = (self.path(), self.sandbox.path("away.moved"));
        match action {
            Action::Play => self.play(secret),
            Action::OpenOrClose => {
                let marker = format!(".~lock.{}#", self.name);
                self.is_open = !self.is_open;
                if self.is_open {
                    self.sandbox.write(&marker, "");
                } else {
                    fs::remove_file(self.sandbox.path(&marker)).unwrap();
                }
            }
            Action::TypeRow => {
                edit(&path, |book| type_row(book, 1000 * secret, secret));
                self.file.insert(secret);
            }
            Action::ChangeRow { row, is_deleted } if self.file.len() > 1 => {
                let old = *row.get(&Vec::from_iter(self.file.clone()));
                edit(&path, |book| {
                    let rows = book.history();
                    let index = rows
                        .iter()
                        .position(|row| row[6] == f64::from(old))
                        .unwrap();
                    (rows[index][6], rows[index][10]) =
                        (f64::from(secret).into(), f64::from(secret).into());
                    if is_deleted {
                        rows.remove(index);
                    }
                });
                self.file.remove(&old);
                self.file.extend((!is_deleted).then_some(secret));
            }
            _ if self.is_open => {}
            Action::Rename => {
                self.name = format!("renamed {secret:03}.xlsx");
                fs::rename(path, self.path()).unwrap();
                self.spare = None;
            }
            _ if self.spare.is_none() => {}
            Action::DeleteAndRestore => {
                fs::remove_file(&path).unwrap();
                Workbook::at(path).recover().unwrap();
                self.file = self.spare.take().unwrap();
                self.play(secret);
            }
            Action::MoveAway if self.away.is_none() => {
                fs::rename(path, away).unwrap();
                self.away = Some(std::mem::take(&mut self.file));
                self.play(secret);
            }
            Action::PutBack if self.away.is_some() => {
                fs::rename(away, path).unwrap();
                self.file = &self.away.take().unwrap() | &self.spare.take().unwrap();
                self.play(secret);
            }
            _ => {}
        }
    }
}

fn action() -> impl Strategy<Value = Action> {
    let plain = [
        Action::TypeRow,
        Action::Rename,
        Action::DeleteAndRestore,
        Action::MoveAway,
        Action::PutBack,
    ];
    prop_oneof![
        3 => Just(Action::Play),
        3 => Just(Action::OpenOrClose),
        7 => prop::sample::select(plain.to_vec()),
        3 => any::<(Index, bool)>().prop_map(|(row, is_deleted)| Action::ChangeRow { row, is_deleted }),
    ]
}

proptest! {
    #![proptest_config(seeded_config(12))]

    #[test]
    fn random_typed_rows_renames_and_deletions_match_a_reference_model(actions in prop::collection::vec(action(), 20..40)) {
        let mut folder = Folder {
            sandbox: Sandbox::new(),
            name: "games.xlsx".into(),
            is_open: false,
            file: Secrets::new(),
            spare: None,
            waiting: Secrets::new(),
            away: None,
        };
        folder.play(1);
        for (secret, action) in (2..).zip(actions) {
            folder.apply(action, secret);
            let snapshot = Workbook::at(folder.path()).read().unwrap();
            let mut found = Vec::from_iter(snapshot.records().map(|record| record.game.secret()));
            found.sort();
            prop_assert_eq!(found, Vec::from_iter(&folder.file | &folder.waiting));
        }
    }
}
