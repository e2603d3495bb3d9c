//! The text of the game, which the terminal, the window, the sheets and the macros all share.

use super::{Colour, Game, Hint, Outcome, Rejection, Round, Rules, Turn};
use crate::text::{TITLE, count};

/// The ratings of a game of `ten-tries`, from best to worst.
pub(crate) const RATINGS: [&str; 4] = [
    "Either you know the secret or you got lucky!",
    "You're pretty good at this!",
    "You'll do better next time.",
    "Sorry - You have taken too many guesses.",
];

// These sentences are templates, because the macros also fill them in at run time.
pub(crate) const ROUND_OF: &str = "Round {round} of {rounds}";
pub(crate) const ONE_REMAINING: &str = "{count} guess remaining";
pub(crate) const MANY_REMAINING: &str = "{count} guesses remaining";
pub(crate) const WON: &str = "Game over: you won in round {round}! The number was {secret}.";
pub(crate) const LOST: &str = "Game over: no guesses left. The number was {secret}.";
const UNFINISHED: &str = "Game over: left unfinished. The number was {secret}.";
pub(crate) const AMBIGUOUS: &str = "That could be {small} or {large}, so leave out the dot.";

/// Replaces `{name}` in `template` with `value`.
pub(crate) fn fill_placeholder(template: &str, name: &str, value: impl ToString) -> String {
    template.replace(&format!("{{{name}}}"), &value.to_string())
}

pub(crate) fn guesses_remaining(remaining: u32) -> String {
    let template = if remaining == 1 {
        ONE_REMAINING
    } else {
        MANY_REMAINING
    };
    fill_placeholder(template, "count", remaining)
}

impl Rules {
    /// Returns the opening question, such as `I have a number between 1 and 100 -- can you guess my
    /// number?`
    pub fn question(self) -> String {
        let Self {
            lowest, highest, ..
        } = self;
        format!("I have a number between {lowest} and {highest} -- can you guess my number?")
    }

    pub(crate) fn what_to_enter(self) -> String {
        format!(
            "Enter a whole number from {} to {}.",
            self.lowest, self.highest
        )
    }

    /// Returns the game's [`name`](Self::name), as the sheets and the JSON show it. A custom game
    /// also gets its range and rounds, as in `five-rounds (1 to 20, 3 rounds)`.
    pub fn label(self) -> String {
        self.with_custom_settings(self.name())
    }

    /// Returns the game's [`title`](Self::title), as the menu shows it. A custom game also gets its
    /// range and rounds, as in `Five Rounds (1 to 20, 3 rounds)`.
    pub fn full_title(self) -> String {
        self.with_custom_settings(self.title())
    }

    /// Returns `name`, followed by the range and the rounds if they are not the standard ones.
    fn with_custom_settings(self, name: &str) -> String {
        if self.is_standard() {
            return name.to_owned();
        }
        let rounds = match self.rounds {
            Some(rounds) => count(rounds as usize, "round", "rounds"),
            None => "no limit".to_owned(),
        };
        format!("{name} ({} to {}, {rounds})", self.lowest, self.highest)
    }

    /// Returns the headings of the guess table. `ten-tries` has no `Hint` column.
    pub fn headings(self) -> &'static [&'static str] {
        let all = &["Round", "Guess", "Status", "Hint"];
        if self.tells_warmth() { all } else { &all[..3] }
    }

    /// Returns instructions for the player, one sentence each: first the rules, and then how to
    /// win.
    pub fn how_to_play(self) -> Vec<String> {
        let Self {
            lowest, highest, ..
        } = self;
        let limit = match self.rounds {
            Some(rounds) => format!("in {}", count(rounds as usize, "guess", "guesses")),
            None => "in as few guesses as you can".to_owned(),
        };
        let counting = if self.tells_warmth() {
            ", counting Warmer and Colder"
        } else {
            ""
        };
        let mut lines = vec![
            format!("Find my number from {lowest} to {highest} {limit}."),
            "Too High means that my number is lower, and Too Low that it is higher.".to_owned(),
        ];
        if self.tells_warmth() {
            lines.push(
                "Warmer means that my number is nearer to this guess than to the one before, \
                 and Colder that it is not."
                    .to_owned(),
            );
        }
        lines.push(format!(
            "To win, guess the middle of what is still possible{counting}."
        ));
        lines
    }
}

impl Turn {
    /// Returns the prompt for this turn, such as `Round 2 of 5, 4 guesses remaining`.
    pub fn prompt(&self) -> String {
        let Some(rounds) = self.rules.rounds else {
            return format!("Round {}", self.number());
        };
        let round = fill_placeholder(ROUND_OF, "round", self.number());
        let round = fill_placeholder(&round, "rounds", rounds);
        let remaining: String = guesses_remaining(rounds + 1 - self.number());
        format!("{round}, {remaining}")
    }
}

impl Round {
    /// Returns this round's row of the guess table, with a cell for each of [`Rules::headings`].
    pub fn cells(self, rules: Rules) -> Vec<String> {
        let mut cells = vec![
            self.number.to_string(),
            self.guess.to_string(),
            self.status.as_str().to_owned(),
        ];
        if rules.tells_warmth() {
            cells.push(self.hint.map_or("", Hint::as_str).to_owned());
        }
        cells
    }

    /// Returns the status and any hint as text, such as `Too High, Warmer`.
    pub fn clues(self) -> String {
        match self.hint {
            Some(hint) => format!("{}, {}", self.status.as_str(), hint.as_str()),
            None => self.status.as_str().to_owned(),
        }
    }
}

impl Rejection {
    pub(crate) fn cause(self) -> String {
        match self {
            Self::Cancelled => "Cancelled: no guess was made.".to_owned(),
            Self::Empty => "The entry is empty.".to_owned(),
            Self::NotWhole => "That is not a whole number.".to_owned(),
            Self::OutOfRange => "That number is out of range.".to_owned(),
            Self::GameOver => "The game is over.".to_owned(),
            Self::Ambiguous(large) => {
                let text = fill_placeholder(AMBIGUOUS, "small", f64::from(large) / 1000.0);
                fill_placeholder(&text, "large", large)
            }
        }
    }

    /// Returns a message that says why the entry was rejected and, unless the game is over, what to
    /// enter instead.
    pub fn message(self, rules: Rules) -> String {
        match self {
            Self::GameOver => self.cause(),
            _ => format!("{} {}", self.cause(), rules.what_to_enter()),
        }
    }
}

impl Game {
    /// Returns the line that says `Game over` and reveals the secret.
    pub fn closing_line(&self) -> String {
        let template = match self.outcome() {
            Outcome::Won => WON,
            Outcome::Lost => LOST,
            Outcome::Unfinished => UNFINISHED,
        };
        let line = fill_placeholder(template, "round", self.guesses.len());
        fill_placeholder(&line, "secret", self.secret)
    }

    /// Returns the rating of a finished game of `ten-tries`, and `None` for any other game.
    pub fn rating(&self) -> Option<&'static str> {
        if !self.rules.is_rated() {
            return None;
        }
        let [lucky, good, slow, lost] = RATINGS;
        match (self.outcome(), self.guesses.len()) {
            (Outcome::Won, ..=4) => Some(lucky),
            (Outcome::Won, 5..=7) => Some(good),
            (Outcome::Won, 8..) => Some(slow),
            (Outcome::Lost, _) => Some(lost),
            (Outcome::Unfinished, _) => None,
        }
    }

    /// Returns a summary of the game that the player can share, because it reveals no guess and no
    /// secret. An example is `Number Guess 2026-03-31 3/5 ⬜🟦🟩`.
    pub fn share_line(&self, date: &str) -> String {
        let square = |round: Round| match round.colour(self.rules) {
            Some(Colour::Red) => '🟥',
            Some(Colour::Blue) => '🟦',
            Some(Colour::Green) => '🟩',
            Some(Colour::Yellow) => '🟨',
            None => '⬜',
        };
        let mut parts = vec![TITLE.to_owned(), date.to_owned()];
        if self.rules != Rules::FIVE_ROUNDS {
            parts.push(self.rules.label());
        }
        let used = self.guesses.len();
        parts.push(match (self.outcome(), self.rules.rounds) {
            (Outcome::Won, Some(rounds)) => format!("{used}/{rounds}"),
            (Outcome::Won, None) => count(used, "guess", "guesses"),
            (_, Some(rounds)) => format!("X/{rounds}"),
            (_, None) => "X".to_owned(),
        });
        parts.push(self.rounds().map(square).collect());
        if self.is_helped {
            parts.push("with help".to_owned());
        }
        parts.join(" ")
    }
}
