//! [`Session`], which makes the decisions that the terminal and the window share. It neither draws
//! nor prints.

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use number_guess::{Daily, Error, Game, Rules, Saved, Turn, Workbook};

use crate::command_text::remember_chosen_workbook;

/// The kinds of help that a player can ask for.
#[derive(Clone, Copy, Default)]
pub struct Help {
    /// Whether to show the best guess before each guess. The option `--hints` sets this.
    pub advice: bool,
    /// Whether to say which numbers are left, and why, after each guess.
    pub explain: bool,
}

/// A game, which is either an ordinary one or a try at today's number.
#[derive(Clone)]
pub struct Attempt {
    pub game: Game,
    daily: Option<Daily>,
}

impl Attempt {
    /// Returns whether today's number is known to have been played before this game.
    pub fn is_replay(&self) -> bool {
        self.daily.as_ref().is_some_and(Daily::is_replay)
    }

    /// Saves the game. Returns `None` for a replay of today's number, which is not saved.
    pub fn save(&self, workbook: &mut Workbook) -> Result<Option<Saved>, Error> {
        match &self.daily {
            Some(daily) => daily.save(&self.game, workbook),
            None => workbook.save(&self.game).map(Some),
        }
    }

    /// Returns the line to share for a finished try at today's number.
    pub fn share_line(&self) -> Option<String> {
        self.daily.as_ref()?.share_line(&self.game)
    }
}

/// A question about a missing workbook. After a no, the next save starts a new workbook.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Asks whether to continue with this file, to which the workbook has been renamed.
    Continue(PathBuf),
    /// Asks whether to restore the workbook, which has been moved or deleted.
    Restore,
}

/// A series of games that one player plays in one run of the program.
pub struct Session {
    pub workbook: Workbook,
    /// The rules of the first game, which may have a custom range and rounds.
    first_rules: Rules,
    help: Help,
    current: Attempt,
    /// Whether the current game is won, lost or given up.
    has_ended: bool,
    just_played: Option<Attempt>,
    /// Whether the player has answered a [`Question`] with no since the last save.
    wants_new_workbook: bool,
}

impl Session {
    pub fn new(workbook: Workbook, game: Game, help: Help) -> Self {
        Self {
            workbook,
            first_rules: game.rules(),
            help,
            current: Attempt { game, daily: None },
            has_ended: false,
            just_played: None,
            wants_new_workbook: false,
        }
    }

    /// Returns the game that is about to be played, is in progress, or has just ended.
    pub fn game(&self) -> &Game {
        &self.current.game
    }

    pub fn help(&self) -> Help {
        self.help
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn is_in_progress(&self) -> bool {
        self.game().is_started() && !self.has_ended
    }

    pub fn is_todays_number(&self) -> bool {
        self.current.daily.is_some()
    }

    pub fn is_replay(&self) -> bool {
        self.current.is_replay()
    }

    /// Returns the last game that ended in this session, even if it was not saved.
    pub fn just_played(&self) -> Option<&Attempt> {
        self.just_played.as_ref()
    }

    /// Returns the prompt for `turn`, which also says if the game is today's number.
    pub fn prompt(&self, turn: &Turn) -> String {
        let name: &str = match &self.current.daily {
            Some(daily) if daily.is_replay() => "Today's number (replay). ",
            Some(_) => "Today's number. ",
            None => "",
        };
        format!("{name}{}", turn.prompt())
    }

    /// Returns the games on offer. The session's first game keeps its custom range and rounds.
    pub fn choices(&self) -> [Rules; Rules::STANDARD.len()] {
        let first: Rules = self.first_rules;
        Rules::STANDARD.map(|rules| {
            if rules == first.standard() {
                first
            } else {
                rules
            }
        })
    }

    /// Moves on to a new ordinary game, if the current one has ended. A game without a guess stays,
    /// because the player may have chosen its secret.
    pub fn play_again(&mut self) {
        if self.has_ended {
            self.choose(self.game().rules());
        }
    }

    /// Makes the next game an ordinary one with these rules. No game may be in progress.
    pub fn choose(&mut self, rules: Rules) {
        if self.has_ended || self.is_todays_number() || rules != self.game().rules() {
            self.start(Game::new(rules), None);
        }
    }

    /// Makes today's number the next game. No game may be in progress.
    pub fn choose_todays_number(&mut self) {
        let daily = Daily::today(self.game().rules(), &mut self.workbook);
        self.start(daily.game(), Some(daily));
    }

    fn start(&mut self, game: Game, daily: Option<Daily>) {
        self.current = Attempt { game, daily };
        self.has_ended = false;
    }

    /// Plays `entry` as the next guess, for a front end that has no loop over the rounds.
    #[cfg(any(test, feature = "window"))]
    pub fn enter(&mut self, entry: &str) -> Result<number_guess::Round, number_guess::Rejection> {
        self.current.game.enter(entry)
    }

    /// Turns explanations on or off. Either way, a game in progress has then had help.
    pub fn toggle_explain(&mut self) {
        self.help.explain = !self.help.explain;
        if self.is_in_progress() {
            self.current.game.mark_helped();
        }
    }

    /// Ends the current game in the state `game`, and returns it for saving. Returns `None` and
    /// changes nothing if the game has no guess or has already ended.
    pub fn end(&mut self, mut game: Game) -> Option<Attempt> {
        if self.has_ended || !game.is_started() {
            return None;
        }
        if self.help.advice || self.help.explain {
            game.mark_helped();
        }
        self.current.game = game;
        self.has_ended = true;
        self.just_played = Some(self.current.clone());
        self.just_played.clone()
    }

    /// Returns the question that the player has to answer before the workbook is used, if any.
    pub fn question(&self) -> Option<Question> {
        if self.wants_new_workbook || !self.workbook.was_deleted() {
            return None;
        }
        let renamed: Option<PathBuf> = self.workbook.renamed_to();
        Some(renamed.map_or(Question::Restore, Question::Continue))
    }

    /// Acts on the player's answer. Returns the save that restored the workbook, if there was one.
    pub fn answer(&mut self, question: &Question, is_yes: bool) -> Result<Option<Saved>, Error> {
        let mut restored: Option<Saved> = None;
        match question {
            _ if !is_yes => self.wants_new_workbook = true,
            Question::Restore => restored = self.workbook.recover()?,
            Question::Continue(file) => {
                self.workbook = Workbook::at(file);
                remember_chosen_workbook(file);
            }
        }
        // The workbook that is back may show that today's number has already been played.
        if self.is_todays_number() && !self.game().is_started() {
            self.choose_todays_number();
        }
        Ok(restored)
    }

    /// Records that the workbook has been saved, so that losing it again brings a new question.
    pub fn on_save(&mut self) {
        self.wants_new_workbook = false;
    }
}
