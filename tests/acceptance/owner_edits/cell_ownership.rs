//! Tests that a save changes only the cells and charts that the program drew on `Game` and `Stats`,
//! and reports it when it has to overwrite anything of the owner's.

use calamine::Data;
use rust_xlsxwriter::{Chart, ChartType, Format, Formula, Table, TableColumn, Workbook};

use super::preserved_content::with_owner_content;
use crate::support::book::{Book, edit, edit_xml, parts, xml};
use crate::support::{Sandbox, WORKBOOK};

const GAME: &str = "xl/worksheets/sheet1.xml";

/// Plays one game of each kind and resets once. None of these saves may give a notice.
pub fn play_all_kinds(sandbox: &Sandbox) {
    for (command, guesses) in [
        ("--secret 42", "50 25 37 42"),
        ("--game ten-tries --secret 3", "1 2 3"),
        ("reset_game", ""),
        ("--game hot-cold --secret 2", "1 2"),
    ] {
        sandbox.play(command, guesses).succeeds().stays_quiet();
    }
}

fn block(sandbox: &Sandbox, sheet: &str, cells: &str) -> Vec<String> {
    Book::open(&sandbox.workbook()).block(sheet, cells)
}

fn add_excel_table_on_game(workbook: &mut Workbook, (row, column): (u32, u16), headings: &[&str]) {
    let columns = Vec::from_iter(
        headings
            .iter()
            .map(|heading| TableColumn::new().set_header(*heading)),
    );
    let table = Table::new().set_name("Mine").set_columns(&columns);
    let last = column + headings.len() as u16 - 1;
    let sheet = workbook.worksheet_from_name("Game").unwrap();
    sheet.add_table(row, column, row + 5, last, &table).unwrap();
}

#[test]
fn owner_cells_that_repeat_the_programs_labels_are_kept_and_ignored() {
    let sandbox = Sandbox::with_history();
    let notes: [(&str, &str, Data); 10] = [
        ("Game", "L5", "Best streak".into()),
        ("Game", "K8", "Best guess".into()),
        ("Game", "D60", "Correct!".into()),
        ("Game", "L2", "Round".into()),
        ("Game", "M2", "Guess".into()),
        ("Game", "N2", "Status".into()),
        ("Game", "F9", "Warmer".into()),
        ("Game", "B31", "Game over: really".into()),
        ("Stats", "G10", "Skill".into()),
        ("Stats", "J4", "Best streak".into()),
    ];
    edit(&sandbox.workbook(), |book| {
        for (sheet, cell, note) in &notes {
            book.set(sheet, cell, note.clone());
        }
    });
    assert_eq!(sandbox.guesses_shown(), [500, 750, 600, 650, 720, 690, 700]);
    play_all_kinds(&sandbox);
    for (sheet, cell, note) in notes {
        assert_eq!(block(&sandbox, sheet, cell), [note.to_string()]);
    }
    assert_eq!(sandbox.guesses_shown(), [1, 2]);
}

#[test]
fn a_pasted_copy_of_the_whole_sheet_is_not_redrawn() {
    for (rows, columns, cells) in [(0, 10, "K1:T25"), (30, 0, "A31:J55")] {
        let sandbox = Sandbox::with_history();
        edit(&sandbox.workbook(), |book| {
            let sheet = book.sheet("Game");
            let copy = sheet.clone();
            sheet.resize(60, Vec::new());
            for (row, cells) in copy.into_iter().enumerate() {
                sheet[row + rows].resize(columns, Data::Empty);
                sheet[row + rows].extend(cells);
            }
            // Clearing the original makes the copy the better match for the manifest.
            for row in sheet[1..25].iter_mut().filter(|row| row.len() > 8) {
                row[..9].fill(Data::Empty);
            }
        });
        let copy = block(&sandbox, "Game", cells);
        play_all_kinds(&sandbox);
        assert_eq!(block(&sandbox, "Game", cells), copy);
        assert_eq!(
            block(&sandbox, "Game", "B9:D10"),
            ["1|1|Too Low", "2|2|Correct!"]
        );
    }
}

#[test]
fn a_cell_that_the_owner_typed_over_is_backed_up_before_it_is_cleared() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.set("Game", "D12", "Correct!")
    });
    let owners = sandbox.read(WORKBOOK);
    sandbox
        .run("reset_game")
        .succeeds()
        .warns("The game cleared Game!D12 to");
    assert!(sandbox.read("output/number_guess.backup-1.xlsx") == owners);
    assert_eq!(block(&sandbox, "Game", "B9:E15"), ["|||"; 7]);
}

#[test]
fn inserted_rows_and_columns_keep_their_content_and_deleted_ones_are_redrawn() {
    let plain = Sandbox::with_history();
    let before = plain.read(WORKBOOK);
    play_all_kinds(&plain);
    for (sheet, index) in [
        ("Game", 2),
        ("Game", 4),
        ("Game", 8),
        ("Stats", 4),
        ("Stats", 6),
    ] {
        for change in ["insert row", "insert column", "delete row", "delete column"] {
            let sandbox = Sandbox::new();
            sandbox.write(WORKBOOK, &before);
            let insert = |book: &mut Book| match change {
                "insert row" => book
                    .sheet(sheet)
                    .insert(index, vec![Data::Empty, "mine".into()]),
                "insert column" => {
                    for row in book.sheet(sheet) {
                        row.insert(index, Data::Empty);
                    }
                    book.sheet(sheet)[9][index] = "mine".into();
                }
                _ => {}
            };
            edit(&sandbox.workbook(), |book| {
                insert(book);
                if change == "delete row" {
                    book.sheet(sheet).remove(index);
                } else if change == "delete column" {
                    for row in book.sheet(sheet) {
                        row.remove(index);
                    }
                }
            });
            play_all_kinds(&sandbox);
            let mut expected = Book::open(&plain.workbook());
            insert(&mut expected);
            if change == "insert column" {
                let note = "The game redraws these tables. You may write from column L onwards.";
                expected.set(sheet, if sheet == "Game" { "B4" } else { "B3" }, note);
            }
            assert_eq!(
                block(&sandbox, sheet, "B2:L50"),
                expected.block(sheet, "B2:L50"),
                "{sheet} {index} {change}"
            );
        }
    }
}

#[test]
fn a_chart_that_the_owner_retitled_is_neither_replaced_nor_covered() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    edit_xml(&sandbox.workbook(), "xl/charts/chart1.xml", |xml| {
        xml.replace("Wins by round", "My wins")
    });
    sandbox.run("reset_game").succeeds().stays_quiet();
    assert!(xml(&sandbox.workbook(), "xl/charts/chart1.xml").contains("My wins"));
    assert!(!parts(&sandbox.workbook()).contains_key("xl/charts/chart2.xml"));
}

#[test]
fn the_owners_chart_is_kept_even_with_the_title_of_a_generated_chart() {
    let sandbox = with_owner_content(|workbook| {
        for (cells, row) in [("History!$G$2:$G$4", 13), ("Stats!$D$5:$D$7", 60)] {
            let mut chart = Chart::new(ChartType::Pie);
            chart.title().set_name("Wins by round: five-rounds");
            chart.add_series().set_values(cells);
            workbook
                .worksheet_from_name("Stats")
                .unwrap()
                .insert_chart(row, 11, &chart)
                .unwrap();
        }
    });
    play_all_kinds(&sandbox);
    let charts = parts(&sandbox.workbook())
        .into_iter()
        .filter(|(name, _)| name.starts_with("xl/charts/"));
    let (pies, ours): (Vec<_>, Vec<_>) =
        charts.partition(|(_, xml)| String::from_utf8_lossy(xml).contains("pieChart"));
    assert_eq!((pies.len(), ours.len()), (2, 4));
}

#[test]
fn the_figures_of_the_standard_games_never_move() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 42").succeeds();
    let labels = |sandbox: &Sandbox| {
        ["B4:B12", "B26:B47", "C4:I4", "C26:I26"].map(|cells| {
            block(sandbox, "Stats", cells)[..]
                .join(" ")
                .replace("Games with", "")
        })
    };
    let figures = |sandbox: &Sandbox| {
        ["C5:I5", "C10:E10", "C27:C31", "I27"].map(|cells| block(sandbox, "Stats", cells))
    };
    let first = (labels(&sandbox), figures(&sandbox));
    assert_eq!(block(&sandbox, "Stats", "D10"), ["3"]);
    assert_eq!(
        block(&sandbox, "Stats", "B6:I6"),
        ["Ten Tries|0|0|0|0|–|0|0"]
    );
    for (command, guesses) in [
        (
            "--game hot-cold --secret 30",
            &*Vec::from_iter((1..=30).map(|n| n.to_string())).join(" "),
        ),
        ("--max 50 --secret 3", "25 3"),
        ("--game ten-tries --hints --secret 2", "1 2"),
        ("reset_game", ""),
    ] {
        sandbox.play(command, guesses).succeeds();
        assert_eq!((labels(&sandbox), figures(&sandbox)), first, "{command}");
    }
    assert_eq!(block(&sandbox, "Stats", "B47:E47"), ["21 or later|||1"]);
    assert_eq!(
        block(&sandbox, "Stats", "B50:C50"),
        ["Five Rounds (1 to 50, 5 rounds)|1"]
    );
}

#[test]
fn an_excel_table_over_the_guess_table_survives_games_and_resets() {
    let sandbox = with_owner_content(|workbook| {
        add_excel_table_on_game(workbook, (7, 1), &["Round", "Guess", "Status", "Hint"])
    });
    play_all_kinds(&sandbox);
    assert!(xml(&sandbox.workbook(), "xl/tables/table1.xml").contains("B8:E13"));
    assert_eq!(sandbox.guesses_shown(), [1, 2]);
}

#[test]
fn an_excel_table_whose_header_must_change_is_removed_unless_a_formula_uses_it() {
    for (formula, note, header) in [
        ("1+1", "The game cleared Game!H8", "Your chance"),
        (
            "SUM(Mine[Ruled out])",
            "could not write in Game!H8",
            "Ruled out",
        ),
    ] {
        let sandbox = with_owner_content(|workbook| {
            add_excel_table_on_game(
                workbook,
                (7, 6),
                &["Still possible", "Ruled out", "Left after"],
            );
            workbook
                .add_worksheet()
                .write(0, 0, Formula::new(formula))
                .unwrap();
        });
        sandbox.play("--secret 42", "50 42").succeeds().warns(note);
        assert_eq!(block(&sandbox, "Game", "H8"), [header]);
        assert_eq!(
            parts(&sandbox.workbook()).contains_key("xl/tables/table1.xml"),
            header == "Ruled out"
        );
    }
}

#[test]
fn only_merges_and_formulas_that_overlap_the_guess_table_are_removed() {
    let sandbox = with_owner_content(|workbook| {
        let game = workbook.worksheet_from_name("Game").unwrap();
        game.merge_range(1, 1, 1, 4, "Number Guess", &Format::new())
            .unwrap();
        game.merge_range(15, 0, 15, 2, "mine", &Format::new())
            .unwrap();
        game.write_array_formula(16, 0, 17, 1, "1+1").unwrap();
        game.write(17, 3, Formula::new("L18"))
            .unwrap()
            .write(30, 3, Formula::new("L31"))
            .unwrap();
    });
    edit_xml(&sandbox.workbook(), GAME, |xml| {
        xml.replace(
            "<f>L18</f>",
            r#"<f t="shared" ref="D18:D31" si="0">L18</f>"#,
        )
        .replace("<f>L31</f>", r#"<f t="shared" si="0"/>"#)
    });
    let run = sandbox
        .play("--game ten-tries --secret 10", "1 2 3 4 5 6 7 8 9 10")
        .succeeds();
    run.warns("The game cleared Game!A16, Game!A17, Game!D18 to");
    let sheet = xml(&sandbox.workbook(), GAME);
    assert!(
        sheet.contains("B2:E2")
            && sheet.contains("<f>L31</f>")
            && !sheet.contains("A16:C16")
            && !sheet.contains("1+1")
    );
    assert_eq!(sandbox.guesses_shown().len(), 10);
}

#[test]
fn the_manifest_of_the_longest_game_lets_the_next_save_clear_all_its_cells() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("--game hot-cold --secret 2", "1\n".repeat(1000))
        .succeeds();
    edit(&sandbox.workbook(), |book| {
        book.set("Game", "F900", "Colder")
    });
    sandbox.win(1).stays_quiet();
    let mut left = block(&sandbox, "Game", "B21:J1020");
    left.retain(|row| row != "||||||||");
    assert_eq!(
        (left, block(&sandbox, "Game", "C1:J1")),
        (vec!["||||Colder||||".into()], vec!["|||||||".into()])
    );
}
