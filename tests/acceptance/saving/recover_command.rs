//! Tests of the `recover` command on damaged and deleted workbooks.

use std::fs;

use crate::support::book::{Book, edit};
use crate::support::{Sandbox, WAITING, WORKBOOK};

const BACKUP: &str = "output/number_guess.backup-1.xlsx";

fn with_a_flipped_bit(mut bytes: Vec<u8>, part: &str) -> Vec<u8> {
    let name = bytes
        .windows(part.len())
        .position(|name| name == part.as_bytes())
        .unwrap();
    bytes[name + 300] ^= 1;
    bytes
}

#[test]
fn recover_restores_a_damaged_workbook_from_the_spare_and_backs_up_the_damaged_file() {
    type Damage = fn(Vec<u8>) -> Vec<u8>;
    let damages: [Damage; 4] = [
        |bytes| with_a_flipped_bit(bytes, "theme1.xml"),
        |bytes| bytes[..bytes.len() / 2].to_vec(),
        |bytes| vec![0; bytes.len()],
        |_| b"overwritten".to_vec(),
    ];
    for damage in damages {
        let sandbox = Sandbox::with_history();
        edit(&sandbox.workbook(), |book| {
            book.set("History", "T2", "my note")
        });
        sandbox.win(4);
        let damaged = damage(sandbox.read(WORKBOOK));
        sandbox.write(WORKBOOK, &damaged);
        sandbox
            .play("--secret 5", "5")
            .exits(1)
            .warns("damaged")
            .warns("number_guess recover");

        sandbox
            .run("recover")
            .succeeds()
            .prints("Recovered")
            .warns("backup-1.xlsx");
        assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4");
        assert_eq!(
            Book::open(&sandbox.workbook()).block("History", "T2"),
            ["my note"]
        );
        assert!(sandbox.read(BACKUP) == damaged);
    }
}

#[test]
fn recover_restores_a_deleted_workbook_with_its_waiting_games() {
    let sandbox = Sandbox::with_history();
    fs::remove_file(sandbox.workbook()).unwrap();
    sandbox
        .run("show")
        .exits(1)
        .warns("moved or deleted")
        .warns("number_guess recover");

    let sandbox = Sandbox::with_waiting_games();
    fs::remove_file(sandbox.workbook()).unwrap();
    sandbox.run("recover").succeeds();
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("1 2 3".into(), 1)
    );
}

#[test]
fn recover_without_a_spare_succeeds_only_if_the_history_sheet_is_intact() {
    let bytes = Sandbox::with_history().read(WORKBOOK);
    for part in ["theme1.xml", "sheet1.xml"] {
        let sandbox = Sandbox::new();
        sandbox.write(WORKBOOK, with_a_flipped_bit(bytes.clone(), part));
        sandbox
            .run("recover")
            .succeeds()
            .warns("Brought back 3 games");
        assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700");
    }
    let sandbox = Sandbox::new();
    let hopeless = with_a_flipped_bit(bytes, "sheet2.xml");
    sandbox.write(WORKBOOK, &hopeless);
    sandbox.run("recover").exits(1).warns("no spare copy");
    assert!(sandbox.read(WORKBOOK) == hopeless);
}

#[test]
fn recover_changes_nothing_if_the_workbook_is_intact_or_never_existed() {
    let sandbox = Sandbox::new();
    sandbox.run("recover").exits(1).warns("no spare copy");
    assert!(!sandbox.path("output").exists());

    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| drop(book.history().pop()));
    let edited = sandbox.read(WORKBOOK);
    sandbox
        .run("recover")
        .succeeds()
        .prints("nothing to recover");
    assert!(sandbox.read(WORKBOOK) == edited);
}

#[test]
fn recover_moves_a_damaged_waiting_file_to_a_backup() {
    let sandbox = Sandbox::with_waiting_games();
    sandbox.write(WAITING, b"PK and no more");
    sandbox
        .run("stats")
        .exits(1)
        .warns("waiting-1.xlsx")
        .warns("number_guess recover");
    sandbox.run("recover").succeeds().warns("backup-1.xlsx");
    sandbox.win(4).stays_quiet();
    // Games 2 and 3 were only in the damaged file.
    assert_eq!(sandbox.secrets(WORKBOOK), "1 4");
}

#[test]
fn a_deleted_workbook_that_a_new_one_replaced_is_kept_as_a_backup() {
    let sandbox = Sandbox::with_history();
    fs::remove_file(sandbox.workbook()).unwrap();
    sandbox.run("reset_game").succeeds();
    sandbox.win(1);
    sandbox
        .run("recover")
        .succeeds()
        .prints("backup-1.xlsx has 3 games");
    assert_eq!(
        [WORKBOOK, BACKUP].map(|file| sandbox.secrets(file)),
        ["1", "42 99 700"]
    );
}
