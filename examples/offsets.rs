//! Plays a scripted game, and shows which cell gets which colour, and why.
//!
//! No cell of the table is addressed by name. Each is an offset from one anchor, the heading
//! `Round`: a guess is as many rows below it as its round, and one column to the right.

use std::error::Error;
use std::io::{self, Write};

use calamine::{DataType, Reader, Xlsx, open_workbook};
use number_guess::{Colour, Game, Reply, Rules, Turn, number_guess};
use rust_xlsxwriter::utility::row_col_to_cell;

/// B8, as a row and a column that count from zero.
const ANCHOR: (u32, u32) = (7, 1);
const SECRET: u32 = 42;
const GUESSES: [&str; 5] = ["50", "25", "37", "43", "42"];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("offsets.xlsx");
    let mut player = |turn: &Turn| Reply::Text(GUESSES[turn.rounds().len()].to_owned());
    let game = Game::with_secret(Rules::FIVE_ROUNDS, SECRET)?;
    let game = number_guess(game, &mut player, &path)?.game;

    let mut saved: Xlsx<_> = open_workbook(&path)?;
    let (values, styles) = (
        saved.worksheet_range("Game")?,
        saved.worksheet_style("Game")?,
    );
    let distance = |cell| Some((values.get_value(cell)?.as_f64()? - f64::from(SECRET)).abs());
    let fill = |cell| Some(styles.get(cell)?.fill.as_ref()?.get_color()?.to_argb() & 0xFF_FFFF);

    let mut out = io::stdout();
    writeln!(out, "The secret is {SECRET}, and the anchor is B8.")?;
    for round in game.rounds() {
        let cell = (ANCHOR.0 + round.number, ANCHOR.1 + 1);
        let above = (cell.0 - 1, cell.1);
        let (colour, why) = match (distance(cell), distance(above)) {
            (Some(0.0), _) => (Some(Colour::Green), "it is the secret"),
            (_, None) => (None, "there is no guess at offset (-1, 0)"),
            (now, before) if now < before => (Some(Colour::Red), "closer than offset (-1, 0)"),
            _ => (Some(Colour::Blue), "no closer than offset (-1, 0)"),
        };
        assert_eq!(
            fill(cell),
            colour.map(Colour::fill),
            "the saved file disagrees"
        );

        let name = row_col_to_cell(cell.0, cell.1 as u16);
        let colour = colour.map_or("Plain".to_owned(), |colour| format!("{colour:?}"));
        let (rows, guess) = (round.number, round.guess);
        writeln!(
            out,
            "Offset ({rows}, 1) is {name:<3} and holds {guess}. {colour}: {why}."
        )?;
    }
    Ok(())
}

#[test]
fn the_saved_file_has_the_colours_that_the_offsets_give() -> Result<(), Box<dyn Error>> {
    main()
}
