//! The game on the form, the state of the controls around it, and what the player can ask for.

use number_guess::{Colour, Game, Rejection, Review, Round, Rules};

use crate::daily::Daily;
use crate::help::HelpOptions;

/// What the player asked for.
pub(super) enum Action {
    Submit,
    Cancel,
    GiveUp,
    NewGame,
    /// In mid-game it only asks.
    Reset,
    ConfirmReset,
    Dismiss,
    SwitchGame(Rules),
    ToggleExplain,
    OpenWorkbook,
    StopWaiting,
}

/// A box over the form, which takes the keyboard until it is answered.
#[derive(Clone, Copy)]
pub(super) enum Dialog {
    GameOver,
    ConfirmReset,
}

pub(super) struct FormState {
    pub game: Game,
    pub daily: Option<Daily>,
    pub entry: String,
    /// Why the last entry was no guess, or how the game before was ended.
    pub alert: Option<String>,
    pub explanation: Option<String>,
    /// This and the verdict take a search each, so they are kept.
    pub advice: Option<String>,
    pub verdict: Option<String>,
    /// Whether it is won, lost or given up.
    pub has_ended: bool,
    pub dialog: Option<Dialog>,
    /// Whether it follows another game on the same form.
    pub is_rematch: bool,
    pub is_copied: bool,
    /// The control that the player needs next should take the focus.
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

    /// Help that is first asked for after the end does not count: the game is saved by then.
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

    /// That form's whole background takes the colour, and its box keeps the guess.
    pub fn is_hot_cold(&self) -> bool {
        self.game.rules().standard() == Rules::HOT_COLD
    }

    pub fn is_in_progress(&self) -> bool {
        self.game.is_started() && !self.has_ended
    }
}
