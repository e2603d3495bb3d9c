//! The state of the form, and the actions that the player can take.

use number_guess::{Colour, Daily, Game, Rejection, Review, Round, Rules};

use crate::help::HelpOptions;
use crate::messages::PRACTICE;

/// Something that the player asked for with a click or a key.
pub(super) enum Action {
    Submit,
    Cancel,
    GiveUp,
    NewGame,
    /// Clears the guess table. During a game, this only opens the confirmation dialog.
    Reset,
    ConfirmReset,
    /// Answers the offer to restore the deleted workbook, with `restore` true for yes. `then_reset`
    /// is true if the offer interrupted a reset, which is then carried out whatever the answer.
    AnswerRestore {
        restore: bool,
        then_reset: bool,
    },
    /// Closes the dialog.
    Dismiss,
    SwitchGame(Rules),
    ToggleExplain,
    OpenWorkbook,
    /// Stops waiting for the workbook's stale window to close.
    StopWaiting,
}

/// A dialog over the form, which takes all key presses until it is answered.
#[derive(Clone, Copy)]
pub(super) enum Dialog {
    GameOver,
    ConfirmReset,
    /// The offer to restore a deleted workbook, before a game or a reset.
    Restore {
        then_reset: bool,
    },
}

pub(super) struct FormState {
    pub game: Game,
    pub daily: Option<Daily>,
    pub entry: String,
    /// The message that is shown in place of the legend. It says why the last entry was rejected,
    /// that the previous game was given up, or that this game is only practice.
    pub alert: Option<String>,
    pub explanation: Option<String>,
    /// The advice for this round. It is stored because it is too slow to compute in every frame.
    pub advice: Option<String>,
    /// The verdict on the finished game. It is stored because it is too slow to compute in every
    /// frame.
    pub verdict: Option<String>,
    /// Whether the game is won, lost or given up.
    pub has_ended: bool,
    pub dialog: Option<Dialog>,
    /// Whether this game replaced one with the same rules, after the player asked for a new game or
    /// a reset. The Hot and Cold form then says `New Game Started!` until the first guess.
    pub is_rematch: bool,
    /// Whether the line to share has been copied to the clipboard.
    pub is_copied: bool,
    /// Whether the control that the player needs next should take the focus.
    pub wants_focus: bool,
}

impl FormState {
    pub fn new(game: Game, help: HelpOptions) -> Self {
        let mut state = Self {
            game,
            daily: None,
            entry: String::new(),
            alert: None,
            explanation: None,
            advice: None,
            verdict: None,
            has_ended: false,
            dialog: None,
            is_rematch: false,
            is_copied: false,
            wants_focus: true,
        };
        state.update_help(help);
        state
    }

    /// Makes this the daily game, and tells the player if it is only practice.
    pub fn set_daily(&mut self, daily: Daily) {
        if daily.is_replay() {
            self.alert = Some(PRACTICE.to_owned());
        }
        self.daily = Some(daily);
    }

    pub fn submit(&mut self, help: HelpOptions) {
        if let Err(rejection) = self.game.enter(&self.entry) {
            self.show_rejection(rejection);
            return;
        }
        if !self.is_hot_cold() {
            self.entry.clear();
        }
        self.alert = None;
        self.advice = None;
        self.update_help(help);
        if self.game.is_over() {
            self.has_ended = true;
            self.dialog = Some(Dialog::GameOver);
            self.verdict = Review::of(&self.game).verdict();
        }
    }

    pub fn cancel(&mut self) {
        self.entry.clear();
        self.show_rejection(Rejection::Cancelled);
    }

    pub fn give_up(&mut self) {
        self.entry.clear();
        self.alert = None;
        self.advice = None;
        self.has_ended = true;
    }

    fn show_rejection(&mut self, rejection: Rejection) {
        self.alert = Some(rejection.message(self.game.rules()));
    }

    /// Updates the explanation and the advice, and marks the game as helped if either is shown.
    /// Help that is first shown after the game has ended does not count, because the game is
    /// already saved.
    pub fn update_help(&mut self, help: HelpOptions) {
        let turn = self.game.turn();
        self.explanation = if help.explain {
            turn.explanation()
        } else {
            None
        };
        if self.has_ended {
            return;
        }
        if help.advice && self.advice.is_none() && !self.game.is_over() {
            self.advice = Some(turn.advice());
        }
        if self.explanation.is_some() || self.advice.is_some() {
            self.game.mark_helped();
        }
    }

    pub fn share_line(&self) -> Option<String> {
        self.daily.as_ref()?.share_line(&self.game)
    }

    pub fn last_round(&self) -> Option<Round> {
        self.game.rounds().last()
    }

    pub fn colour(&self) -> Option<Colour> {
        self.last_round()?.colour(self.game.rules())
    }

    /// Returns whether the game is Hot and Cold. On that form the whole background takes the colour
    /// of the guess, and the input box keeps the guess.
    pub fn is_hot_cold(&self) -> bool {
        self.game.rules().standard() == Rules::HOT_COLD
    }

    pub fn is_in_progress(&self) -> bool {
        self.game.is_started() && !self.has_ended
    }
}
