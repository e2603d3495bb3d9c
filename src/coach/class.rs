//! What a whole class's games show: how other ways of guessing would have done, and which clues
//! were missed.

use std::ops::RangeInclusive;

use super::position::Position;
use super::{Coach, reasons};
use crate::game::{Game, Round, Rules, Status};

/// A way of guessing that a class can be compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// It guesses the middle of what `Too High` and `Too Low` leave.
    Halving,
    /// It guesses the middle of what all the clues leave, which is the manual's rule.
    EveryClue,
    Perfect,
}

/// What the earlier clues said about a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GuessKind {
    Possible,
    /// Only `Warmer` or `Colder` had ruled it out.
    RuledOutByHint,
    /// `Too High` or `Too Low` had ruled it out.
    RuledOutByStatus,
}

/// A position at which a player guessed a number that was already ruled out.
#[derive(Debug)]
pub(crate) struct MissedClue {
    /// Each round before it, with the numbers that it left, in words.
    pub earlier: Vec<(Round, String)>,
    pub guess: u32,
    /// Which clue had ruled the guess out, and how.
    pub reason: String,
    /// `None` where there is no search, as in a game without a limit on rounds.
    pub best_guess: Option<u32>,
    pub middle: u32,
}

/// One for each guess of the game.
pub(crate) fn classify_guesses(game: &Game) -> Vec<GuessKind> {
    let turn = game.turn();
    let mut by_status = game.rules().range();
    let mut kinds: Vec<GuessKind> = Vec::new();
    for (&round, position) in turn.rounds().iter().zip(Position::all_of(&turn)) {
        kinds.push(if position.contains(round.guess) {
            GuessKind::Possible
        } else if by_status.contains(&round.guess) {
            GuessKind::RuledOutByHint
        } else {
            GuessKind::RuledOutByStatus
        });
        by_status = narrowed(by_status, round);
    }
    kinds
}

/// What is left of `numbers` for someone who heeds only `Too High` and `Too Low`.
fn narrowed(numbers: RangeInclusive<u32>, round: Round) -> RangeInclusive<u32> {
    let (lowest, highest) = numbers.into_inner();
    match round.status {
        Status::TooHigh => lowest..=highest.min(round.guess - 1),
        Status::TooLow => lowest.max(round.guess + 1)..=highest,
        Status::Correct => round.guess..=round.guess,
    }
}

impl Coach {
    /// The games that `method` plays against these secrets. All the searches share one budget, and
    /// the result is `None` if perfect play is beyond it.
    pub fn replay(&mut self, method: Method, rules: Rules, secrets: &[u32]) -> Option<Vec<Game>> {
        let search = self.search(rules);
        search.solver.refill();
        let mut games: Vec<Game> = Vec::new();
        for &secret in secrets {
            let mut game = Game::with_secret(rules, secret).ok()?;
            let (mut position, mut by_status) = (Position::opening(rules), rules.range());
            while !game.is_over() {
                let guess = match method {
                    Method::Halving => by_status.start().midpoint(*by_status.end()),
                    Method::EveryClue => position.middle(),
                    Method::Perfect if !game.is_started() => search.opening?.guess,
                    Method::Perfect => search.solver.best(position)?.guess,
                };
                let round = game.guess(guess).ok()?;
                position = position.after(round, rules).unwrap_or(position);
                by_status = narrowed(by_status, round);
            }
            games.push(game);
        }
        Some(games)
    }

    /// The clue that the guess at `index` went against. `None` if it fitted them all, or if it was
    /// as good as any: perfect play sometimes guesses a number that is ruled out.
    pub fn missed_clue(&mut self, game: &Game, index: usize) -> Option<MissedClue> {
        let turn = game.turn();
        let (earlier, guess) = (&turn.rounds()[..index], turn.rounds()[index].guess);
        let reason = reasons::Waste::of(guess, earlier)?.in_full();
        let positions = Position::all_of(&turn);
        let position = positions[index];

        let solver = &mut self.search(game.rules()).solver;
        let best = solver.best(position);
        if let Some(best) = best
            && best.wins < position.size()
            && solver.wins_after(position, guess) == Some(best.wins)
        {
            return None;
        }
        let left = positions[1..]
            .iter()
            .map(|after| reasons::span(&after.possible()));
        Some(MissedClue {
            earlier: earlier.iter().copied().zip(left).collect(),
            guess,
            reason,
            best_guess: best.map(|best| best.guess),
            middle: position.middle(),
        })
    }
}
