//! Compares three strategies by playing each against every secret from 1 to 100.
//!
//! `cargo run --release --example bot`

use std::error::Error;
use std::io::{self, Write};

use number_guess::{Game, Outcome, Reply, Rules, RulesError, Status, Turn, play};

/// Guesses the middle of the numbers that Too High and Too Low leave, ignoring Warmer and Colder.
fn halving(turn: &Turn) -> u32 {
    let (mut lowest, mut highest) = turn.rules().range().into_inner();
    for round in turn.rounds() {
        match round.status {
            Status::TooHigh => highest = round.guess - 1,
            _ => lowest = round.guess + 1,
        }
    }
    lowest.midpoint(highest)
}

/// Guesses the middle of the numbers that all the clues leave. A person can follow this strategy.
fn middle(turn: &Turn) -> u32 {
    let (lowest, highest) = turn.possible().into_inner();
    lowest.midpoint(highest)
}

/// Plays the coach's best guess, or the middle if the coach has none.
fn perfect(turn: &Turn) -> u32 {
    turn.best_guess().unwrap_or_else(|| middle(turn))
}

fn count_wins(rules: Rules, strategy: fn(&Turn) -> u32) -> Result<u32, RulesError> {
    let mut bot = |turn: &Turn| Reply::Text(strategy(turn).to_string());
    let mut wins: u32 = 0;
    for secret in rules.range() {
        let game = play(Game::with_secret(rules, secret)?, &mut bot);
        if game.outcome() == Outcome::Won {
            wins += 1;
        }
    }
    Ok(wins)
}

/// Returns the number of wins and a description for each strategy.
fn tournament() -> Result<[(u32, &'static str); 4], RulesError> {
    let five = Rules::FIVE_ROUNDS;
    Ok([
        (count_wins(five, halving)?, "by plain halving"),
        (
            count_wins(five, middle)?,
            "by the middle of what is still possible",
        ),
        (count_wins(five, perfect)?, "by perfect play"),
        (
            count_wins(five.with_rounds(6)?, perfect)?,
            "by perfect play in six rounds",
        ),
    ])
}

fn main() -> Result<(), Box<dyn Error>> {
    for (wins, how) in tournament()? {
        writeln!(io::stdout(), "{wins:>3} of 100 {how}")?;
    }
    Ok(())
}

#[test]
fn halving_wins_31_the_middle_66_and_perfect_play_69() {
    assert_eq!(
        tournament().unwrap().map(|(wins, _)| wins),
        [31, 66, 69, 100]
    );
}
