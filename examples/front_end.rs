//! Shows how to write a front end. The example calls `Game::enter` itself instead of using the
//! library's loop, as an event-driven front end has to.
//!
//! `cargo run --example front_end`

use std::error::Error;
use std::io::{self, Write};

use number_guess::{Game, Rules, Workbook};

fn main() -> Result<(), Box<dyn Error>> {
    let mut workbook = Workbook::at("output/front_end.xlsx");
    workbook.check()?;

    let rules = Rules::FIVE_ROUNDS;
    let mut game = Game::new(rules);
    let mut out = io::stdout();
    writeln!(out, "{}", rules.question())?;
    while !game.is_over() {
        writeln!(out, "{}", game.turn().prompt())?;
        let Some(entry) = io::stdin().lines().next() else {
            break;
        };
        match game.enter(&entry?) {
            Ok(round) => writeln!(out, "{}", round.clues())?,
            Err(rejection) => writeln!(out, "{}", rejection.message(rules))?,
        }
    }
    writeln!(out, "{}", game.closing_line())?;

    if game.is_started() {
        for notice in workbook.save(&game)?.notices {
            writeln!(out, "{notice}")?;
        }
    }
    Ok(())
}
