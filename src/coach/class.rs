//! Analyses a class's games: how simple strategies would have done on the same secrets, and which
//! clues the pupils ignored.

use std::ops::RangeInclusive;

use super::position::Position;
use super::{Coach, reasons};
use crate::game::{Game, Outcome, Round, Rules, Status};

/// A guessing strategy that a class is compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Guesses the middle of the numbers that `Too High` and `Too Low` still allow.
    Halving,
    /// Guesses the middle of the numbers that all the clues still allow. This is the rule that the
    /// manual teaches.
    EveryClue,
}

/// Whether a guess could still be the secret, given the earlier clues.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GuessKind {
    Possible,
    /// The guess had been ruled out, but only by `Warmer` or `Colder`.
    RuledOutByHint,
    /// The guess had been ruled out by `Too High` or `Too Low`.
    RuledOutByStatus,
}

/// The totals of a set of games, by which a class and the strategies are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub games: usize,
    pub wins: usize,
    pub guesses: usize,
    /// The number of guesses that an earlier clue had ruled out.
    pub wasted: usize,
    /// The number of wasted guesses that only `Warmer` or `Colder` had ruled out.
    pub wasted_by_hint: usize,
}

/// A guess that the earlier clues had already ruled out, with those clues and a better guess.
#[derive(Debug)]
pub(crate) struct MissedClue {
    /// The rounds before the guess, each with the range that was possible after it, such as `38 to
    /// 49`.
    pub earlier: Vec<(Round, String)>,
    pub guess: u32,
    /// A phrase that says which clue had ruled the guess out, and why.
    pub reason: String,
    /// The best guess in that position, or `None` if it cannot be computed, as in a game with
    /// unlimited rounds.
    pub best_guess: Option<u32>,
    pub middle: u32,
}

/// Returns the [`GuessKind`] of each guess in the game, in order.
pub(crate) fn classify_guesses(game: &Game) -> Vec<GuessKind> {
    let turn = game.turn();
    let mut by_status = game.rules().range();
    let mut kinds: Vec<GuessKind> = Vec::new();
    for (&round, position) in turn.rounds().iter().zip(Position::history_of(&turn)) {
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

/// Returns those of `numbers` that are still possible after `round`, using only `Too High` and `Too
/// Low`.
fn narrowed(numbers: RangeInclusive<u32>, round: Round) -> RangeInclusive<u32> {
    let (lowest, highest) = numbers.into_inner();
    match round.status {
        Status::TooHigh => lowest..=highest.min(round.guess - 1),
        Status::TooLow => lowest.max(round.guess + 1)..=highest,
        Status::Correct => round.guess..=round.guess,
    }
}

impl Score {
    pub fn add(&mut self, game: &Game) {
        self.games += 1;
        self.wins += usize::from(game.outcome() == Outcome::Won);
        for kind in classify_guesses(game) {
            self.guesses += 1;
            self.wasted += usize::from(kind != GuessKind::Possible);
            self.wasted_by_hint += usize::from(kind == GuessKind::RuledOutByHint);
        }
    }

    pub fn losses(self) -> usize {
        self.games - self.wins
    }

    pub fn share_won(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    pub fn share_wasted(self) -> f64 {
        self.wasted as f64 / self.guesses as f64
    }

    pub fn average_guesses(self) -> f64 {
        self.guesses as f64 / self.games as f64
    }
}

impl Method {
    /// Plays one game by this strategy for each of `secrets`, and returns the totals.
    pub fn score(self, rules: Rules, secrets: &[u32]) -> Score {
        let mut score = Score::default();
        for game in secrets
            .iter()
            .filter_map(|&secret| self.play(rules, secret))
        {
            score.add(&game);
        }
        score
    }

    /// Plays a whole game by this strategy. Returns `None` if the secret is outside the range.
    pub fn play(self, rules: Rules, secret: u32) -> Option<Game> {
        let mut game = Game::with_secret(rules, secret).ok()?;
        let (mut position, mut by_status) = (Position::opening(rules), rules.range());
        while !game.is_over() {
            let guess = match self {
                Self::Halving => by_status.start().midpoint(*by_status.end()),
                Self::EveryClue => position.middle(),
            };
            let round = game.guess(guess).ok()?;
            position = position.after(round, rules).unwrap_or(position);
            by_status = narrowed(by_status, round);
        }
        Some(game)
    }
}

impl Coach {
    /// Explains why the guess at `index` had been ruled out. Returns `None` if it was still
    /// possible, or if it was as good as any other guess: perfect play sometimes guesses a number
    /// that is ruled out.
    pub fn missed_clue(&mut self, game: &Game, index: usize) -> Option<MissedClue> {
        let turn = game.turn();
        let (earlier, guess) = (&turn.rounds()[..index], turn.rounds()[index].guess);
        let reason = reasons::Waste::of(guess, earlier)?.long_description();
        let positions = Position::history_of(&turn);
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
            .map(|after| reasons::format_range(&after.possible()));
        Some(MissedClue {
            earlier: earlier.iter().copied().zip(left).collect(),
            guess,
            reason,
            best_guess: best.map(|best| best.guess),
            middle: position.middle(),
        })
    }
}
