//! A property test that adds random content to all three sheets, and then plays and resets. The
//! variable `OWNERS` sets how many workbooks it tries.

use std::collections::BTreeMap;
use std::path::Path;

use calamine::{Data, Xlsx, open_workbook};
use number_guess::{Game, Notice, Rules, Workbook};
use proptest::prelude::*;
use rust_xlsxwriter::utility::{cell_range, row_col_to_cell};
use rust_xlsxwriter::{Chart, ChartType, Format, Formula, Note, Table, TableColumn, Worksheet};

use super::preserved_content::add_table;
use crate::support::book::{Book, edit_parts, parts};
use crate::support::repairs::needed_repairs;
use crate::support::{Sandbox, WORKBOOK, played_game, seeded_config};

const SHEETS: [&str; 3] = ["Game", "History", "Stats"];
const PROGRAM_LABELS: [&str; 12] = [
    "Best streak",
    "Correct!",
    "Round",
    "Guess",
    "Status",
    "Won",
    "Skill",
    "five-rounds",
    "Warmer",
    "Secret",
    "Game over: no",
    "only 42",
];
/// Every addition fits in a block that is this many rows high and two columns wide.
const HEIGHT: u32 = 3;

#[derive(Clone, Copy, Debug)]
enum Addition {
    Word(&'static str),
    Number,
    Total,
    /// A sum over the three games, which must grow with the history.
    SumOfGames,
    Merge,
    Table,
    Array,
    Shared,
    Comment,
    Chart,
}

fn write_addition(sheet: &mut Worksheet, addition: Addition, row: u32, column: u16) {
    let last = row + HEIGHT - 1;
    match addition {
        Addition::Word(word) => sheet.write(row, column, word),
        Addition::Number => sheet.write(row, column, 5),
        Addition::Total => sheet.write(row, column, Formula::new("SUM(History!G:G)+Stats!C5")),
        Addition::SumOfGames => sheet.write(row, column, Formula::new("SUM(History!$I$2:$I$4)")),
        Addition::Merge => {
            sheet.merge_range(row, column, row + 1, column + 1, "Won", &Format::new())
        }
        Addition::Table => {
            let columns = ["Hint", "Lost"].map(|name| TableColumn::new().set_header(name));
            sheet.add_table(
                row,
                column,
                last,
                column + 1,
                &Table::new().set_columns(&columns),
            )
        }
        Addition::Array => sheet.write_array_formula(row, column, last, column, "Z1:Z3*2"),
        // rust_xlsxwriter cannot write shared formulas, so these are placeholders that
        // `with_shared_formulas` replaces.
        Addition::Shared => {
            let cells = cell_range(row, column, last, column);
            sheet.write_column(
                row,
                column,
                [format!("FIRST {cells}"), "NEXT".into(), "NEXT".into()]
                    .map(|mark| Formula::new(format!("{mark} {row}0{column}"))),
            )
        }
        Addition::Comment => sheet.insert_note(row, column, &Note::new("Too Low")),
        Addition::Chart => {
            let mut chart = Chart::new(ChartType::Pie);
            chart.title().set_name("Chance of winning, by round");
            chart.add_series().set_values("History!$G$2:$G$4");
            sheet.insert_chart(row, column, &chart)
        }
    }
    .unwrap();
}

fn with_shared_formulas(xml: &str) -> String {
    let formula = |piece: &str| {
        let Some((text, rest)) = piece.split_once("</f>") else {
            return piece.to_owned();
        };
        match Vec::from_iter(text.split(' '))[..] {
            ["FIRST", cells, group] => {
                format!(r#"<f t="shared" ref="{cells}" si="{group}">Z1+1</f>{rest}"#)
            }
            ["NEXT", group] => format!(r#"<f t="shared" si="{group}"/>{rest}"#),
            _ => format!("<f>{piece}"),
        }
    };
    let (start, rest) = xml.split_once("<f>").unwrap_or((xml, ""));
    [start.to_owned()]
        .into_iter()
        .chain(rest.split("<f>").map(formula))
        .collect()
}

/// Returns the formula of every filled cell, or its value if it has none. The key is the cell's
/// sheet, row and column.
fn filled_cells(path: &Path) -> BTreeMap<(usize, u32, u16), String> {
    let mut xlsx: Xlsx<_> = open_workbook(path).unwrap();
    let mut all = BTreeMap::new();
    for (index, sheet) in SHEETS.into_iter().enumerate() {
        let mut reader = xlsx.worksheet_cells_reader(sheet).unwrap();
        while let Some(cell) = reader.next_cell_with_formula().unwrap() {
            let text = cell.formula.unwrap_or(Data::from(cell.value).to_string());
            if !text.is_empty() {
                all.insert((index, cell.pos.0, cell.pos.1 as u16), text);
            }
        }
    }
    all
}

fn count_pie_charts(path: &Path) -> usize {
    parts(path)
        .values()
        .filter(|xml| String::from_utf8_lossy(xml).contains("<c:pieChart>"))
        .count()
}

fn additions() -> impl Strategy<Value = Vec<(usize, u32, u16, Addition)>> {
    let others = vec![
        Addition::Number,
        Addition::Total,
        Addition::SumOfGames,
        Addition::Merge,
        Addition::Table,
        Addition::Array,
        Addition::Shared,
        Addition::Comment,
        Addition::Chart,
    ];
    let addition = prop_oneof![1 => prop::sample::select(&PROGRAM_LABELS[..]).prop_map(Addition::Word), 2 => prop::sample::select(others)];
    prop::collection::vec((0..3usize, 1..26u32, 0..22u16, addition), 10..30)
}

/// Returns a game for kinds 0 to 3, and `None` for the two kinds of reset: 4 keeps the history, and
/// 5 clears it.
fn game_of_kind(kind: u32, length: u32) -> Option<Game> {
    let custom = Rules::FIVE_ROUNDS
        .with_range(1, 20)
        .unwrap()
        .with_rounds(3)
        .unwrap();
    let rules = [
        Rules::FIVE_ROUNDS,
        Rules::TEN_TRIES,
        Rules::HOT_COLD,
        custom,
    ]
    .get(kind as usize)
    .copied()?;
    Some(played_game(rules, length, 1..=length))
}

#[test]
fn a_chart_of_the_owners_with_our_title_stays_where_ours_was_or_would_move_to() {
    for row in [15, 17] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        let path = sandbox.workbook();
        Book::open(&path).save_with(&path, |file| {
            let sheet = file.worksheet_from_index(0).unwrap();
            write_addition(sheet, Addition::Chart, row, 6);
        });
        for _ in 0..2 {
            sandbox.play("--max 20 --rounds 3 --secret 2", "1 2");
            assert_eq!(count_pie_charts(&path), 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(std::env::var("OWNERS").map_or(16, |count| count.parse().unwrap())))]

    #[test]
    fn random_owner_content_is_kept_or_backed_up_and_the_file_needs_no_repair(
        additions in additions(),
        has_totals in prop::option::of(any::<bool>()),
        actions in prop::collection::vec((0..6u32, 1..14u32), 3..6),
    ) {
        let sandbox = Sandbox::new();
        let (path, mut workbook) = (sandbox.workbook(), Workbook::at(sandbox.workbook()));
        let mut games = vec![played_game(Rules::HOT_COLD, 7, 1..=7), played_game(Rules::TEN_TRIES, 2, 1..=2), played_game(Rules::FIVE_ROUNDS, 3, 1..=3)];
        for game in &games {
            workbook.save(game).unwrap();
        }
        let (ours, untouched) = (filled_cells(&path), sandbox.path("untouched.xlsx"));
        std::fs::copy(&path, &untouched).unwrap();

        let mut taken = Vec::from_iter(ours.keys().copied().chain((0..5).flat_map(|row| (0..17).map(move |column| (1, row, column)))));
        let mut blocks = Vec::new();
        Book::open(&path).save_with(&path, |file| {
            if let Some(has_totals) = has_totals {
                add_table(file, has_totals);
            }
            for &(sheet, row, column, addition) in &additions {
                let block = Vec::from_iter((row..row + HEIGHT).flat_map(|row| [(sheet, row, column), (sheet, row, column + 1)]));
                if !block.iter().any(|cell| taken.contains(cell)) {
                    write_addition(file.worksheet_from_index(sheet).unwrap(), addition, row, column);
                    taken.extend(&block);
                    blocks.push(block);
                }
            }
        });
        edit_parts(&path, |parts| {
            for (_, xml) in parts.iter_mut().filter(|(name, _)| name.starts_with("xl/worksheets/sheet")) {
                *xml = with_shared_formulas(std::str::from_utf8(xml).unwrap()).into();
            }
        });
        prop_assert_eq!(needed_repairs(&sandbox.read(WORKBOOK)), Some([].into()));
        let (mut owners, charts) = (filled_cells(&path), count_pie_charts(&path));
        owners.retain(|cell, _| blocks.iter().any(|block| block.contains(cell)));

        let mut games_added = 0;
        for (kind, length) in actions {
            let (game, before) = (game_of_kind(kind, length), sandbox.read(WORKBOOK));
            let [saved, _] = [&path, &untouched].map(|path| match &game {
                Some(game) => Workbook::at(path).save(game),
                None if kind == 4 => Workbook::at(path).reset(),
                None => Workbook::at(path).reset_all().inspect(|_| games.clear()),
            });
            if let Some(game) = &game {
                games.push(game.clone());
                games_added += 1;
            }
            let (now, drawn, mut named) = (filled_cells(&path), filled_cells(&untouched), Vec::new());
            for notice in saved.unwrap().notices {
                match notice {
                    Notice::Displaced { cells, backup, .. } => {
                        prop_assert!(std::fs::read(backup).unwrap() == before);
                        named = cells;
                    }
                    Notice::StaysShort { .. } | Notice::BackupsKept(_) => {}
                    other => prop_assert!(false, "{other}"),
                }
            }
            // Rows may have been inserted on `History`, and references follow them. So a cell there
            // is looked for anywhere in its column, and the digits of a text are not compared.
            let letters = |text: &String| text.replace(|c: char| c.is_ascii_digit(), "");
            for (cell, text) in owners.clone() {
                let block = blocks.iter().find(|block| block.contains(&cell)).unwrap();
                let is_named = block.iter().any(|&(sheet, row, column)| named.contains(&format!("{}!{}", SHEETS[sheet], row_col_to_cell(row, column))));
                // If the program draws the same text that the owner typed there, nothing is lost.
                // The cell then belongs to the program, so it is no longer checked.
                let may_be_drawn = cell.0 != 1 && cell.2 < 10;
                let mut rows = cell.1..=cell.1 + if cell.0 == 1 { games_added } else { 0 };
                let has_references = text.contains(['!', 'Z']);
                let is_kept = rows.any(|row| now.get(&(cell.0, row, cell.2)).is_some_and(|found| *found == text || (has_references && letters(found) == letters(&text))));
                prop_assert!(is_kept || (may_be_drawn && is_named), "{cell:?} lost {text}");
                if is_named || (may_be_drawn && drawn.get(&cell) == Some(&text)) {
                    owners.remove(&cell);
                }
            }
            // The games stand in one block under the headings, and each sum and chart has them all.
            let numbers = Book::open(&path).column("Game");
            prop_assert_eq!(&numbers[..games.len()], Vec::from_iter((1..=games.len()).map(|number| number.to_string())));
            let all = Vec::from_iter(now.values().cloned().chain(parts(&path).into_values().map(|xml| String::from_utf8_lossy(&xml).into_owned())));
            for text in all.iter().filter(|text| text.starts_with("SUM(History!$I") || text.contains("<c:pieChart>")) {
                let end = text.split("$2:$").nth(1).unwrap()[2..].split([')', '<']).next().unwrap();
                prop_assert!(end.parse::<usize>().unwrap() > games.len(), "{text}");
            }
            prop_assert_eq!((needed_repairs(&sandbox.read(WORKBOOK)), count_pie_charts(&path)), (Some([].into()), charts));
            let snapshot = Workbook::at(&path).read().unwrap();
            prop_assert_eq!(&Vec::from_iter(snapshot.records().map(|record| record.game.clone())), &games);
            prop_assert_eq!(snapshot.table().unwrap(), game.as_ref());
        }
    }
}
