//! Tests of what the commands say and do when one computer's file is merged into, or copied over,
//! another's. `model.rs` checks that no sequence of such steps loses a game.

use std::fs;

use calamine::Data;

use crate::support::book::{Book, edit, shift_time};
use crate::support::{Run, Sandbox, WAITING, WORKBOOK, finish_with_input, start_game};

const LAPTOP: &str = "laptop.xlsx";
const DAILY: &str = "--daily --min 7 --max 8 --rounds 1";

fn win_in(sandbox: &Sandbox, file: &str, secret: u32) -> Run {
    let options = format!("--secret {secret} -w {file}");
    sandbox.play(&options, &secret.to_string()).succeeds()
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

/// Runs the command that a message gives between backticks.
fn follow(sandbox: &Sandbox, run: &Run) -> Run {
    let messages = format!("{}{}", run.stdout, run.stderr).replace(['"', '\''], "");
    let command = messages.split("`number_guess ").nth(1).expect(&messages);
    sandbox.run(command.split('`').next().unwrap()).succeeds()
}

#[test]
fn the_desktops_game_comes_back_after_the_laptops_file_is_copied_over_it() {
    for is_merged_first in [true, false] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        sandbox.run(&format!("recover {WORKBOOK} -w {LAPTOP}"));
        sandbox.win(2);
        win_in(&sandbox, LAPTOP, 3);
        if is_merged_first {
            sandbox.run("recover laptop.xlsx").succeeds();
        } else {
            edit(&sandbox.path(LAPTOP), |_| {});
        }
        sandbox.write(WORKBOOK, sandbox.read(LAPTOP));
        follow(&sandbox, &sandbox.win(4).warns("has 1 game"));
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4 2");
    }
}

#[test]
fn a_game_that_a_copy_without_a_stamp_lacks_is_still_found_after_waiting_and_a_rename() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    win_in(&sandbox, LAPTOP, 2);
    sandbox.run("recover laptop.xlsx").succeeds();
    sandbox.write(WORKBOOK, sandbox.read(LAPTOP));
    edit(&sandbox.workbook(), |book| {
        book.set("Game", "A1", Data::Empty)
    });
    sandbox.mark_workbook_open();
    sandbox.win(3);
    sandbox.mark_workbook_closed();
    rename(&sandbox, WORKBOOK, "output/mine.xlsx");
    follow(&sandbox, &sandbox.run("recover -w output/mine.xlsx"));
    assert_eq!(sandbox.secrets("output/mine.xlsx"), "2 3 1");
}

#[test]
fn a_game_that_one_computer_only_assumed_to_be_deleted_stays_on_the_other() {
    let sandbox = Sandbox::with_history();
    sandbox.write(LAPTOP, sandbox.read(WORKBOOK));
    win_in(&sandbox, LAPTOP, 4);
    edit(&sandbox.workbook(), |book| {
        book.history().remove(1);
        book.set("Game", "A1", Data::Empty);
    });
    sandbox.win(5).warns("1 game that was deleted");
    sandbox.write(LAPTOP, sandbox.read(WORKBOOK));
    win_in(&sandbox, LAPTOP, 6).warns("Put back 2 games");
}

#[test]
fn a_workbook_that_is_put_back_gets_a_game_from_after_its_backup_was_recovered() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| drop(book.history().remove(1)));
    sandbox.win(4);
    rename(&sandbox, WORKBOOK, "away.xlsx");
    follow(&sandbox, &sandbox.win(5));
    rename(&sandbox, "away.xlsx", WORKBOOK);
    sandbox.win(6).warns("Put back 1 game");
    assert_eq!(sandbox.secrets(WORKBOOK), "99 700 4 5 6");
}

#[test]
fn recover_names_the_file_with_your_games_after_another_workbook_was_copied_over_yours() {
    let sandbox = Sandbox::with_history();
    win_in(&sandbox, LAPTOP, 1);
    sandbox.write(WORKBOOK, sandbox.read(LAPTOP));
    follow(&sandbox, &sandbox.run("recover").warns("has 3 games"));
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42 99 700");
}

#[test]
fn recovering_a_file_includes_the_games_that_wait_beside_it() {
    let sandbox = Sandbox::with_waiting_games();
    let waiting = sandbox.read(WAITING);
    sandbox
        .run(&format!("recover {WORKBOOK} -w {LAPTOP}"))
        .prints("Brought back 3 games");
    assert_eq!(sandbox.secrets(LAPTOP), "1 2 3");
    assert!(sandbox.read(WAITING) == waiting);
}

#[test]
fn games_that_were_deleted_only_in_another_file_are_still_added() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    win_in(&sandbox, LAPTOP, 2);
    sandbox.write("copy.xlsx", sandbox.read(LAPTOP));
    sandbox.run("reset_game --all --yes -w laptop.xlsx");
    win_in(&sandbox, LAPTOP, 3);
    sandbox.run("recover laptop.xlsx").succeeds();
    sandbox.run("recover copy.xlsx").succeeds();
    assert_eq!(sandbox.secrets(WORKBOOK), "1 3 2");
}

#[test]
fn every_game_comes_back_after_an_older_copy_with_waiting_games_was_deleted() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let older = sandbox.read(WORKBOOK);
    sandbox.win(2);
    sandbox.write(WORKBOOK, older);
    sandbox.mark_workbook_open();
    sandbox.win(3);
    sandbox.mark_workbook_closed();
    fs::remove_file(sandbox.workbook()).unwrap();
    follow(&sandbox, &sandbox.win(4));
    assert_eq!(sandbox.secrets(WORKBOOK), "2 3 4 1");
}

#[test]
fn deleted_games_come_back_only_with_the_option_and_only_once() {
    type Edit = fn(&mut Book);
    let changes_to_the_copy: [Edit; 3] = [
        |_| {},
        |book| book.set("Game", "A1", Data::Empty),
        |book| {
            book.set("Game", "A1", Data::Empty);
            book.set("History", "A4", 9.0);
        },
    ];
    for change in changes_to_the_copy {
        for (is_cleared, left, message) in [(false, "42", "2 games"), (true, "", "3 games")] {
            let sandbox = Sandbox::with_history();
            sandbox.write("copy.xlsx", sandbox.read(WORKBOOK));
            edit(&sandbox.path("copy.xlsx"), change);
            if is_cleared {
                sandbox.run("reset_game --all --yes").succeeds();
            } else {
                edit(&sandbox.workbook(), |book| book.history().truncate(2));
            }
            let run = sandbox
                .run("recover copy.xlsx")
                .prints(&format!("copy.xlsx still has {message} that were deleted"))
                .prints("`number_guess recover copy.xlsx --deleted`");
            assert_eq!(sandbox.secrets(WORKBOOK), left);
            follow(&sandbox, &run).prints(&format!("Brought back {message}"));
            follow(&sandbox, &run).prints("nothing was added");
            assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700");
        }
    }
    Sandbox::new().run("recover --deleted").exits(2);
}

#[test]
fn a_waiting_game_follows_its_renamed_workbook_and_not_another_persons_copy() {
    for has_anna_played in [true, false] {
        let sandbox = Sandbox::new();
        sandbox.run("reset_game -w anna.xlsx").succeeds();
        sandbox.write("ben.xlsx", sandbox.read("anna.xlsx"));
        win_in(&sandbox, "ben.xlsx", 20);
        if has_anna_played {
            win_in(&sandbox, "anna.xlsx", 10);
        }
        sandbox.write(".~lock.anna.xlsx#", "");
        win_in(&sandbox, "anna.xlsx", 11);
        rename(&sandbox, "anna.xlsx", "mine.xlsx");
        win_in(&sandbox, "ben.xlsx", 21);
        win_in(&sandbox, "mine.xlsx", 12).warns("Moved 1 waiting game");
        assert_eq!(sandbox.secrets("ben.xlsx"), "20 21");
        assert!(sandbox.secrets("mine.xlsx").ends_with("11 12"));
    }
}

#[test]
fn clearing_a_renamed_workbook_names_the_spare_and_the_backup_under_its_old_name() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |_| {});
    sandbox.win(4);
    rename(&sandbox, WORKBOOK, "output/mine.xlsx");
    sandbox
        .run("reset_game --all --yes -w output/mine.xlsx")
        .warns(".number_guess.xlsx.spare")
        .warns("number_guess.backup.xlsx");
}

#[test]
fn recover_names_a_backup_that_can_replace_an_emptied_workbook_and_spare() {
    let sandbox = Sandbox::with_history();
    sandbox.write("output/number_guess.backup.xlsx", sandbox.read(WORKBOOK));
    sandbox.write(WORKBOOK, "");
    sandbox.write("output/.number_guess.xlsx.spare", "");
    let run = sandbox.run("recover").prints("backup.xlsx has 3 games");
    follow(&sandbox, &run);
    sandbox.win(4).stays_quiet();
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4");
}

#[test]
fn show_and_review_agree_on_the_latest_game_without_the_game_sheet() {
    let sandbox = Sandbox::new();
    win_in(&sandbox, LAPTOP, 1);
    shift_time(&sandbox.path(LAPTOP), 1, -1.0);
    sandbox.win(2);
    sandbox.run("recover laptop.xlsx").succeeds();
    edit(&sandbox.workbook(), |book| drop(book.sheets.remove(0)));
    assert_eq!(sandbox.guesses_shown(), [2]);
    assert_eq!(sandbox.json("review")["rounds"][0]["guess"], 2);
}

#[test]
fn of_two_tries_at_one_number_that_meet_in_a_merge_only_the_first_counts() {
    for (days, uncounted, counted_guess) in [(1.0, "Game 2", 7), (-1.0, "Game 1", 8)] {
        let sandbox = Sandbox::new();
        sandbox.play(DAILY, "7").succeeds();
        sandbox.play(&format!("{DAILY} -w {LAPTOP}"), "8");
        shift_time(&sandbox.path(LAPTOP), 1, days);
        sandbox
            .run("recover laptop.xlsx")
            .prints(&format!("{uncounted} is not the first try"));
        let is_won = sandbox
            .secrets(WORKBOOK)
            .starts_with(&counted_guess.to_string());
        let stats = &sandbox.json("stats")[0];
        assert_eq!([&stats["played"], &stats["won"]], [1, i32::from(is_won)]);
        let mut book = Book::open(&sandbox.workbook());
        assert_eq!(book.column("Guess 1"), ["7", "8"]);
        assert_eq!(book.block("Stats", "C50"), ["1"]);
        sandbox.win(1).stays_quiet();
    }
}

#[test]
fn a_try_that_was_waiting_when_the_workbook_was_deleted_makes_the_next_one_practice() {
    let sandbox = Sandbox::with_history();
    sandbox.mark_workbook_open();
    sandbox.play(DAILY, "7").succeeds();
    sandbox.mark_workbook_closed();
    fs::remove_file(sandbox.workbook()).unwrap();
    sandbox.play(DAILY, "8").prints("(replay)");
    sandbox.win(1);
    sandbox.play(DAILY, "8").prints("(replay)");
    assert_eq!(
        Book::open(&sandbox.workbook()).column("Guess 1"),
        ["7", "1"]
    );
}

#[test]
fn of_several_terminals_that_play_todays_number_at_once_only_one_counts() {
    let sandbox = Sandbox::new();
    let games = [(); 4].map(|()| start_game(&mut sandbox.command(DAILY)));
    let threads = games.map(|game| std::thread::spawn(|| finish_with_input(game, "7")));
    let runs = threads.map(|thread| thread.join().unwrap().succeeds());
    let replays = runs.iter().filter(|run| run.stdout.contains("(replay)"));
    assert_eq!(replays.count(), 3);
    assert_eq!(Book::open(&sandbox.workbook()).column("Guess 1"), ["7"]);
}

#[test]
fn a_game_played_after_the_clock_went_back_keeps_its_place_through_a_merge() {
    let sandbox = Sandbox::new();
    win_in(&sandbox, LAPTOP, 1);
    shift_time(&sandbox.path(LAPTOP), 1, 1.0);
    win_in(&sandbox, LAPTOP, 2);
    sandbox.win(3);
    sandbox.run("recover laptop.xlsx").succeeds();
    assert_eq!(sandbox.guesses_shown(), [2]);
}
