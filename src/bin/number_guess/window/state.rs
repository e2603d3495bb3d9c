//! What the form shows of the session, and the actions that the player can take.

use number_guess::{Colour, Game, Rejection, Review, Round, Rules};

use crate::messages::{EXPLAIN_IS_ON, REPLAY};
use crate::report::Block;
use crate::session::{Attempt, Question, Session};

/// Something that the player asked for with a click or a key.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Submit,
    Cancel,
    GiveUp,
    NewGame,
    /// Clears the guess table. During a game, this only opens the confirmation dialog.
    Reset,
    ConfirmReset,
    /// Answers the question about a missing workbook, with `true` for yes.
    Answer(bool),
    /// Closes the dialog.
    Dismiss,
    SwitchGame(Rules),
    TodaysNumber,
    ToggleExplain,
    Review,
    Stats,
    OpenWorkbook,
    /// Stops waiting for the workbook's stale window to close.
    StopWaiting,
}

impl Action {
    /// Returns whether the question about a missing workbook has to be answered before this action.
    pub fn needs_workbook(self) -> bool {
        !matches!(
            self,
            Self::Answer(_) | Self::Dismiss | Self::Cancel | Self::StopWaiting
        )
    }
}

/// A dialog over the form, which takes all key presses until it is answered.
pub(super) enum Dialog {
    GameOver,
    ConfirmReset,
    /// The question about a missing workbook, and the action that follows the answer.
    Question(Question, Option<Action>),
    Report(Vec<Block>),
}

pub(super) struct FormState {
    pub session: Session,
    pub entry: String,
    /// The message that is shown in place of the legend until the next guess, such as the reason
    /// why the last entry was rejected.
    pub alert: Option<String>,
    pub explanation: Option<String>,
    /// The advice for this round. It is stored because it is too slow to compute in every frame.
    pub advice: Option<String>,
    /// The verdict on the finished game, which is stored for the same reason as the advice.
    pub verdict: Option<String>,
    pub dialog: Option<Dialog>,
    /// Whether the player asked for this game with a button for a new game or a reset. The Hot and
    /// Cold form then says `New Game Started!` until the first guess.
    pub is_rematch: bool,
    /// Whether the line to share has been copied to the clipboard.
    pub is_copied: bool,
    /// Whether the control that the player needs next should take the focus.
    pub wants_focus: bool,
}

impl FormState {
    pub fn new(session: Session) -> Self {
        let mut state = Self {
            session,
            entry: String::new(),
            alert: None,
            explanation: None,
            advice: None,
            verdict: None,
            dialog: None,
            is_rematch: false,
            is_copied: false,
            wants_focus: true,
        };
        state.clear();
        state
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// Puts the form back to its start, for a game that has no guess.
    pub fn clear(&mut self) {
        self.entry.clear();
        self.verdict = None;
        (self.is_rematch, self.is_copied) = (false, false);
        self.start_round();
        self.announce_replay();
    }

    pub fn announce_replay(&mut self) {
        self.alert = self.session.is_replay().then(|| REPLAY.to_owned());
    }

    pub fn play_again(&mut self) {
        self.session.play_again();
        self.clear();
        self.is_rematch = true;
    }

    /// Plays the entry as a guess. A valid guess stays in the input box if `keeps_entry` is true.
    pub fn submit(&mut self, keeps_entry: bool) {
        if let Err(rejection) = self.session.enter(&self.entry) {
            self.alert = Some(rejection.message(self.game().rules()));
            return;
        }
        if !keeps_entry {
            self.entry.clear();
        }
        self.start_round();
    }

    pub fn cancel(&mut self) {
        self.entry.clear();
        self.alert = Some(Rejection::Cancelled.message(self.game().rules()));
    }

    /// Ends the game as it stands, and returns it if it has to be saved.
    pub fn end_game(&mut self) -> Option<Attempt> {
        let attempt: Attempt = self.session.end(self.game().clone())?;
        (self.alert, self.advice) = (None, None);
        if attempt.game.is_over() {
            self.dialog = Some(Dialog::GameOver);
            self.verdict = Review::of(&attempt.game).verdict();
        } else {
            self.entry.clear();
        }
        Some(attempt)
    }

    pub fn toggle_explain(&mut self) {
        self.session.toggle_explain();
        self.alert = self
            .session
            .help()
            .explain
            .then(|| EXPLAIN_IS_ON.to_owned());
        self.update_explanation();
    }

    fn start_round(&mut self) {
        let has_advice: bool = self.session.help().advice && !self.game().is_over();
        self.advice = has_advice.then(|| self.game().turn().advice());
        self.alert = None;
        self.update_explanation();
    }

    fn update_explanation(&mut self) {
        let is_wanted: bool = self.session.help().explain;
        self.explanation = self.game().turn().explanation().filter(|_| is_wanted);
    }

    pub fn last_round(&self) -> Option<Round> {
        self.game().rounds().last()
    }

    pub fn colour(&self) -> Option<Colour> {
        self.last_round()?.colour(self.game().rules())
    }
}
