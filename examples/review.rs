//! Reviews a game against perfect play.
//!
//! `cargo run --example review`

use std::error::Error;
use std::io::{self, Write};

use number_guess::{Game, Review, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::FIVE_ROUNDS;
    let mut game = Game::with_secret(rules, 42)?;
    for entry in ["50", "25", "37", "43", "42"] {
        game.enter(entry)
            .map_err(|rejection| rejection.message(rules))?;
    }

    let review = Review::of(&game);
    let mut out = io::stdout();
    for step in review.steps() {
        writeln!(
            out,
            "{}: {}",
            step.round.guess,
            step.explanation().unwrap_or(step.round.clues())
        )?;
        if let Some(odds) = step.odds
            && odds.wins < odds.best_wins
        {
            writeln!(
                out,
                "    It wins for {} secrets, and {} for {}.",
                odds.wins, odds.best_guess, odds.best_wins
            )?;
        }
    }
    writeln!(out, "{}", review.verdict().unwrap_or_default())?;
    Ok(())
}
