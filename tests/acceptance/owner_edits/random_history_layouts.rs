//! A property test that saves into random `History` sheets, which have shuffled columns, the
//! owner's cells anywhere, and unusual but valid XML.

use calamine::Data;
use number_guess::{Rules, Workbook};
use proptest::prelude::*;

use crate::support::book::{Book, edit_parts};
use crate::support::repairs::needed_repairs;
use crate::support::{Sandbox, WORKBOOK, played_game, seeded_config};

/// Returns the sheet's XML with a namespace prefix on every element.
fn with_namespace_prefix(xml: &str) -> String {
    let (declaration, sheet) = xml.split_once("?>").unwrap();
    let sheet = sheet
        .replace('<', "<x:")
        .replace("<x:/", "</x:")
        .replace(" xmlns=", " xmlns:x=");
    format!("{declaration}?>{sheet}")
}

/// Returns the sheet's XML with a line break before each row and cell, and without the address of
/// any row or cell that directly follows the previous one.
fn with_implicit_addresses(xml: &str) -> String {
    let (mut row, mut column) = (0, 0);
    let tag = |tag: &str| {
        let Some((name @ ("<row" | "<c"), rest)) = tag.split_once(" r=\"") else {
            return tag.to_owned();
        };
        let (address, rest) = rest.split_once('"').unwrap();
        let follows = if name == "<row" {
            column = 0;
            let previous = row;
            row = address.parse().unwrap();
            row == previous + 1
        } else {
            let letters = address.bytes().take_while(u8::is_ascii_uppercase);
            let previous = column;
            column = letters.fold(0, |sum, letter| sum * 26 + u32::from(letter - b'@'));
            column == previous + 1
        };
        if follows {
            format!("\n {name}{rest}")
        } else {
            format!("\n {tag}")
        }
    };
    xml.split_inclusive('>').map(tag).collect()
}

proptest! {
    #![proptest_config(seeded_config(40))]

    #[test]
    fn a_save_adds_the_game_to_any_history_layout_without_changing_existing_cells(
        order in Just(Vec::from_iter(0..15usize)).prop_shuffle(),
        inserted_columns in prop::collection::vec(0..15usize, 0..4),
        inserted_rows in prop::collection::vec(0..4usize, 0..4),
        notes in prop::collection::vec((0..12usize, 0..30usize, "[a-z<&=' ]{0,6}!"), 0..8),
        (is_prefixed, is_loose) in any::<(bool, bool)>(),
        length in 1..12u32,
    ) {
        let sandbox = Sandbox::new();
        let mut workbook = Workbook::at(sandbox.workbook());
        let mut games = Vec::from_iter((2..=4).map(|secret| played_game(Rules::HOT_COLD, secret, 1..=secret)));
        for game in &games {
            workbook.save(game).unwrap();
        }

        let mut book = Book::open(&sandbox.workbook());
        // `None` marks an empty cell of a record, where the owner's text must not be put.
        let ours = |row: &Vec<Data>| Vec::from_iter(order.iter().map(|&column| Some(row[column].clone()).filter(|cell| *cell != Data::Empty)));
        let mut grid = Vec::from_iter(book.history().iter().map(ours));
        for column in inserted_columns {
            for row in &mut grid {
                row.insert(column, Some(Data::Empty));
            }
        }
        for row in inserted_rows {
            grid.insert(row, Vec::new());
        }
        grid.resize(12, Vec::new());
        for row in &mut grid {
            row.resize(30, Some(Data::Empty));
        }
        for (row, column, note) in notes {
            if grid[row][column] == Some(Data::Empty) {
                grid[row][column] = Some(note.into());
            }
        }
        *book.history() = Vec::from_iter(grid.into_iter().map(|row| Vec::from_iter(row.into_iter().map(Option::unwrap_or_default))));
        book.save(&sandbox.workbook());
        edit_parts(&sandbox.workbook(), |parts| {
            for (_, bytes) in parts.iter_mut().filter(|(name, _)| name.starts_with("xl/worksheets/sheet")) {
                let mut xml = String::from_utf8(bytes.clone()).unwrap();
                if is_loose {
                    xml = with_implicit_addresses(&xml);
                }
                if is_prefixed {
                    xml = with_namespace_prefix(&xml);
                }
                *bytes = xml.into();
            }
        });

        games.push(played_game(Rules::HOT_COLD, length, 1..=length));
        prop_assert_eq!(workbook.save(&games[3]).unwrap().notices, []);
        prop_assert_eq!(needed_repairs(&sandbox.read(WORKBOOK)), Some([].into()));
        let snapshot = Workbook::at(sandbox.workbook()).read().unwrap();
        prop_assert_eq!(Vec::from_iter(snapshot.records().map(|record| record.game.clone())), games);
        // The new game is directly under the last one. If a row was inserted for it, all later rows
        // are one further down.
        let mut saved = Book::open(&sandbox.workbook());
        let has_rules = |cells: &Vec<Data>| cells.contains(&"hot-cold".into());
        let new_row = book.history().iter().rposition(has_rules).unwrap() + 1;
        prop_assert!(has_rules(&saved.history()[new_row]));
        let keeps_all = |inserted: usize| book.sheets[1].1.iter().enumerate().all(|(row, cells)| {
            let now = saved.sheets[1].1.get(row + if row >= new_row { inserted } else { 0 });
            cells.iter().enumerate().all(|(column, cell)| *cell == Data::Empty || now.and_then(|now| now.get(column)) == Some(cell))
        });
        prop_assert!(keeps_all(0) || keeps_all(1));
    }
}
