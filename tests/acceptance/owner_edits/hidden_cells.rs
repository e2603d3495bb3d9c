//! Tests of workbooks that have lost their hidden cells. The stamp and the manifests are in row 1
//! and column A, which look empty, so owners delete them or type in them.

use calamine::Data;

use crate::support::book::{Book, edit, xml};
use crate::support::{Sandbox, WORKBOOK};

const SPARE: &str = "output/.number_guess.xlsx.spare";
const CONFLICT: &str = "output/number_guess (conflicted copy).xlsx";

type Edit = fn(&mut Book);
const WAYS_TO_LOSE_THE_STAMP: [Edit; 4] = [
    delete_column_a,
    delete_row_1,
    |book| book.set("Game", "A1", Data::Empty),
    |book| {
        delete_column_a(book);
        delete_row_1(book);
    },
];

fn delete_column_a(book: &mut Book) {
    for row in book.sheet("Game") {
        row.remove(0);
    }
}

fn delete_row_1(book: &mut Book) {
    book.sheet("Game").remove(0);
}

pub fn delete_and_renumber(book: &mut Book, game: usize) {
    book.history().remove(game);
    for (number, row) in (1..).zip(&mut book.history()[1..]) {
        row[0] = f64::from(number).into();
    }
}

fn copy_sheet(book: &mut Book, sheet: &str) {
    let copy = book.sheet(sheet).clone();
    book.sheets.insert(0, (format!("My {sheet}"), copy));
}

/// Returns a sandbox whose workbook has been edited by its owner, and has games 1 to 5. Each game's
/// secret is its number.
fn edited_with_five_games() -> Sandbox {
    let sandbox = Sandbox::new();
    for secret in 1..=4 {
        sandbox.win(secret);
    }
    edit(&sandbox.workbook(), |book| {
        book.set("History", "T2", "my note")
    });
    sandbox.win(5);
    sandbox
}

fn block(sandbox: &Sandbox, sheet: &str, cells: &str) -> Vec<String> {
    Book::open(&sandbox.workbook()).block(sheet, cells)
}

#[test]
fn lost_hidden_cells_are_restored_without_a_notice() {
    let plain = edited_with_five_games();
    plain.play("--secret 42", "50 42");
    for lose in WAYS_TO_LOSE_THE_STAMP {
        let sandbox = edited_with_five_games();
        edit(&sandbox.workbook(), |book| {
            lose(book);
            book.sheet("Stats").remove(0);
        });
        assert_eq!(sandbox.guesses_shown(), [5]);
        sandbox.run("recover").prints("nothing to recover");
        sandbox
            .play("--secret 42", "50 42")
            .succeeds()
            .stays_quiet();
        assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 4 5 42");
        assert_eq!(
            sandbox.files(),
            ["number_guess.backup.xlsx", "number_guess.xlsx"]
        );
        for sheet in ["Game", "Stats"] {
            assert_eq!(
                block(&sandbox, sheet, "B2:L60"),
                block(&plain, sheet, "B2:L60")
            );
        }
        let game = xml(&sandbox.workbook(), "xl/worksheets/sheet1.xml");
        assert!(game.contains(r#"<row r="2" ht="30""#));
    }
}

/// If this test fails after a change to the text on `Game` or `Stats`, add the new text to the
/// reader's list of everything that any release has written.
#[test]
fn drawn_cells_are_recognised_by_their_text_without_a_manifest_or_a_spare() {
    for (command, guesses) in [
        ("--secret 42", "50 25 37 43 42"),
        ("--secret 42", "1 2 3 4 5"),
        ("--secret 42 --hints", "50"),
        ("--secret 42 --game ten-tries", "50 60 42"),
        ("--secret 42 --game hot-cold", "50 60 42"),
        ("--secret 7 --max 20 --rounds 3", "10 5 7"),
        ("reset_game", ""),
    ] {
        let (plain, sandbox) = (Sandbox::new(), Sandbox::new());
        sandbox.play(command, guesses);
        plain.write(WORKBOOK, sandbox.read(WORKBOOK));
        edit(&sandbox.workbook(), |book| {
            delete_row_1(book);
            book.sheet("Stats").remove(0);
        });
        std::fs::remove_file(sandbox.path(SPARE)).unwrap();
        plain.win(6);
        sandbox.win(6).stays_quiet();
        for sheet in ["Game", "Stats"] {
            assert_eq!(
                block(&sandbox, sheet, "B2:L90"),
                block(&plain, sheet, "B2:L90"),
                "{command}"
            );
        }
    }
}

#[test]
fn a_stale_save_without_hidden_cells_reports_only_the_restored_game() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 37 43 42");
    let stale = sandbox.read(WORKBOOK);
    sandbox.play("--secret 9 --game ten-tries", "50 9");
    sandbox.write(WORKBOOK, stale);
    edit(&sandbox.workbook(), delete_row_1);
    let run = sandbox.win(6).warns("Put back 1 game");
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
    assert_eq!(sandbox.secrets(WORKBOOK), "42 9 6");
}

#[test]
fn without_the_stamp_and_stats_only_the_newest_deleted_game_is_restored() {
    for lose in WAYS_TO_LOSE_THE_STAMP {
        let sandbox = edited_with_five_games();
        edit(&sandbox.workbook(), |book| {
            lose(book);
            book.sheets.retain(|(name, _)| name != "Stats");
            book.history().pop();
            delete_and_renumber(book, 2);
        });
        sandbox
            .win(6)
            .warns("Put back 1 game")
            .warns("backup-1.xlsx");
        sandbox.win(7).stays_quiet();
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4 5 6 7");
        assert_eq!(
            sandbox.secrets("output/number_guess.backup-1.xlsx"),
            "1 2 3 4 5"
        );
    }
}

#[test]
fn a_conflicted_copys_game_is_merged_even_if_a_deleted_game_had_its_number() {
    let (here, there) = (Sandbox::new(), Sandbox::new());
    here.win(1);
    here.win(2);
    there.write(WORKBOOK, here.read(WORKBOOK));
    there.win(33);
    here.win(3);
    here.win(4);
    edit(&here.workbook(), |book| {
        delete_column_a(book);
        book.history().remove(3);
    });
    here.win(5);
    here.write(CONFLICT, there.read(WORKBOOK));
    here.run("recover").succeeds().warns("Brought back 1 game");
    assert_eq!(here.secrets(WORKBOOK), "1 2 4 5 33");
}

#[test]
fn without_the_stamp_waiting_games_are_merged_once_with_or_without_a_spare() {
    for has_spare in [true, false] {
        let sandbox = edited_with_five_games();
        sandbox.mark_workbook_open();
        sandbox.win(6);
        sandbox.mark_workbook_closed();
        edit(&sandbox.workbook(), |book| {
            delete_column_a(book);
            delete_and_renumber(book, 2);
        });
        if !has_spare {
            std::fs::remove_file(sandbox.path(SPARE)).unwrap();
        }
        sandbox.win(7).warns("Moved 1 waiting game");
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4 5 6 7");
    }
}

#[test]
fn a_stamp_altered_by_replace_all_duplicates_no_game() {
    for digit in ["0", "7", "a", "e"] {
        let sandbox = edited_with_five_games();
        edit(&sandbox.workbook(), |book| {
            let stamp = book.block("Game", "A1").concat();
            let (label, text) = stamp.split_once("1/1").unwrap();
            book.set(
                "Game",
                "A1",
                format!("{label}1/1{}", text.replace(digit, "9")),
            );
        });
        sandbox.win(6).stays_quiet();
        assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 4 5 6");
    }
}

#[test]
fn a_copy_of_a_sheet_is_not_redrawn_when_the_original_loses_its_hidden_cells() {
    let type_a_title: Edit = |book| book.set("Game", "A1", "My title");
    for lose in WAYS_TO_LOSE_THE_STAMP.into_iter().chain([type_a_title]) {
        for is_older in [true, false] {
            let sandbox = edited_with_five_games();
            edit(&sandbox.workbook(), |book| {
                copy_sheet(book, "Game");
                copy_sheet(book, "Stats");
            });
            let copies = || ["My Game", "My Stats"].map(|tab| block(&sandbox, tab, "A1:L60"));
            let before = copies();
            if is_older {
                sandbox.win(6);
                sandbox.win(7);
            }
            edit(&sandbox.workbook(), |book| {
                lose(book);
                book.sheet("Stats").remove(0);
                delete_and_renumber(book, if is_older { 6 } else { 2 });
            });
            sandbox.win(8);
            sandbox.win(9).stays_quiet();
            assert_eq!(copies(), before);
            assert_eq!(block(&sandbox, "Game", "B9:D9"), ["1|9|Correct!"]);
            let games = if is_older {
                "1 2 3 4 5 7 8 9"
            } else {
                "1 3 4 5 8 9"
            };
            assert_eq!(sandbox.secrets(WORKBOOK), games);
        }
    }
}

#[test]
fn a_renamed_sheet_is_distinguished_from_its_copy_by_its_name_at_the_last_save() {
    let sandbox = edited_with_five_games();
    edit(&sandbox.workbook(), |book| {
        book.sheets[0].0 = "Spiel".into()
    });
    sandbox.win(6);
    edit(&sandbox.workbook(), |book| copy_sheet(book, "Spiel"));
    sandbox.win(7).stays_quiet();
    sandbox.win(8).stays_quiet();
    assert_eq!(
        ["My Spiel", "Spiel"].map(|tab| block(&sandbox, tab, "C9")),
        [["6"], ["8"]]
    );
}

#[test]
fn a_restored_column_gets_its_original_width() {
    let sandbox = edited_with_five_games();
    let mut book = Book::open(&sandbox.workbook());
    delete_column_a(&mut book);
    book.save_with(&sandbox.workbook(), |workbook| {
        let game = workbook.worksheet_from_name("Game").unwrap();
        game.set_column_width(0, 14).unwrap();
    });
    sandbox.win(6).stays_quiet();
    let game = xml(&sandbox.workbook(), "xl/worksheets/sheet1.xml");
    assert!(
        game.contains(r#"<col min="1" max="1" width="2.71""#),
        "{game}"
    );
}

#[test]
fn a_copy_of_a_sheet_seen_by_an_earlier_save_is_not_redrawn_when_the_original_is_deleted() {
    let sandbox = edited_with_five_games();
    edit(&sandbox.workbook(), |book| {
        copy_sheet(book, "Game");
        copy_sheet(book, "Stats");
    });
    sandbox.win(6);
    let copies = || ["My Game", "My Stats"].map(|tab| block(&sandbox, tab, "A1:L60"));
    let before = copies();
    edit(&sandbox.workbook(), |book| {
        book.set("Stats", "B1", Data::Empty)
    });
    sandbox.win(7).stays_quiet();
    edit(&sandbox.workbook(), |book| {
        book.sheets
            .retain(|(tab, _)| tab != "Game" && tab != "Stats")
    });
    sandbox
        .win(8)
        .warns("a new one, Game")
        .warns("a new one, Stats");
    assert_eq!(copies(), before);
    assert_eq!(block(&sandbox, "Game", "C9"), ["8"]);
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 4 5 6 7 8");
}
