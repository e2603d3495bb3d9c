//! Lays out the parts of the window, and handles the actions that their controls return.

use eframe::egui::{CentralPanel, Context, Event, Key, Panel, RawInput, Rect, Ui, ViewportCommand};
use number_guess::palette::PAPER;
use number_guess::{Daily, Game, Rules, Workbook};

use super::bars::{self, WorkbookBar};
use super::state::{Action, Dialog, FormState};
use super::style::{self, to_color32};
use super::worker::{Job, Update, Worker};
use super::{coaching, dialogs, forms};
use crate::help::HelpOptions;

/// The settings that the window starts with.
pub struct Options {
    pub first_game: Game,
    /// Today's date and whether this is a replay, if the first game is today's number.
    pub daily: Option<Daily>,
    pub help: HelpOptions,
}

pub(super) struct App {
    pub state: FormState,
    /// The three games that the top bar offers. The one chosen on the command line keeps its custom
    /// range and rounds.
    game_choices: [Rules; 3],
    help: HelpOptions,
    worker: Worker,
    /// A handle that is used only for reading. Every change to the workbook is the worker's job.
    workbook: Workbook,
    /// Whether the player has answered the offer to restore the deleted workbook. It is cleared
    /// when the workbook is found to exist again, so that a later deletion brings a new offer.
    has_answered_offer: bool,
    workbook_bar: WorkbookBar,
    /// The input events after an Enter, which are held back for the next frame.
    typed_ahead: Vec<Event>,
    /// The position and size of the form in the previous frame.
    form_rect: Rect,
}

impl App {
    pub fn new(options: Options, workbook: Workbook, worker: Worker, context: &Context) -> Self {
        style::apply(context);
        let chosen: Rules = options.first_game.rules();
        let with_custom_rules = |rules: Rules| {
            if chosen.standard() == rules {
                chosen
            } else {
                rules
            }
        };
        let help: HelpOptions = options.help;
        let mut app = Self {
            state: FormState::new(options.first_game, help),
            game_choices: Rules::STANDARD.map(with_custom_rules),
            help,
            worker,
            workbook,
            has_answered_offer: false,
            workbook_bar: WorkbookBar::default(),
            typed_ahead: Vec::new(),
            form_rect: Rect::NOTHING,
        };
        if let Some(daily) = options.daily {
            app.state.set_daily(daily);
        }
        app.offer_to_restore(false);
        app
    }

    pub fn show(&mut self, ui: &mut Ui) {
        for update in self.worker.updates.try_iter() {
            // Only the restored workbook can show whether today's number has been played.
            if matches!(update, Update::RestoreEnded) && self.state.daily.is_some() {
                let rules: Rules = self.state.game.rules();
                self.state
                    .set_daily(Daily::today(rules, &mut self.workbook));
            }
            self.workbook_bar.update(update);
        }
        style::fit_spacing(ui);
        // The dialog is shown first, so that it gets the key presses before the form under it does.
        let answer = dialogs::show(ui, &self.state);
        let above = Panel::top("tabs")
            .frame(style::panel(ui, PAPER))
            .show(ui, |ui| {
                bars::top_bar(ui, self.game_choices, &self.state, self.help)
            });
        let below = Panel::bottom("workbook")
            .frame(style::panel(ui, PAPER))
            .show(ui, |ui| self.workbook_bar.show(ui));
        if coaching::is_visible(&self.state) {
            Panel::bottom("coaching")
                .frame(style::panel(ui, PAPER))
                .show(ui, |ui| coaching::show(ui, &mut self.state));
        }
        let (fill, ink) = forms::background(&self.state);
        let form = CentralPanel::default()
            .frame(style::panel(ui, fill))
            .show(ui, |ui| {
                ui.visuals_mut().widgets.noninteractive.fg_stroke.color = to_color32(ink);
                forms::show(ui, &mut self.state)
            });
        // egui places a bar by its height in the previous frame. Without another frame, text that
        // has grown would stay cut off.
        if self.form_rect != form.response.rect {
            self.form_rect = form.response.rect;
            ui.ctx().request_repaint();
        }
        // The action is handled last, so that the click or key that caused it cannot also reach the
        // new form.
        if let Some(action) = answer.or(above.inner).or(below.inner).or(form.inner) {
            self.handle_action(action, ui.ctx());
            ui.ctx().request_repaint();
        }
    }

    fn handle_action(&mut self, action: Action, context: &Context) {
        let rules: Rules = self.state.game.rules();
        self.state.wants_focus = true;
        match action {
            Action::Submit if !self.state.game.is_started() && self.offer_to_restore(false) => {}
            Action::Submit => {
                self.state.submit(self.help);
                if self.state.has_ended {
                    self.save();
                }
            }
            Action::Cancel => self.state.cancel(),
            Action::GiveUp => self.give_up(),
            Action::NewGame => {
                self.play_again();
                self.offer_to_restore(false);
            }
            Action::Reset if self.state.is_in_progress() => {
                self.state.dialog = Some(Dialog::ConfirmReset)
            }
            Action::Reset => {
                if !self.offer_to_restore(true) {
                    self.reset();
                }
            }
            Action::AnswerRestore {
                restore,
                then_reset,
            } => {
                self.state.dialog = None;
                self.has_answered_offer = true;
                if restore {
                    self.request(Job::Restore, "Restoring the workbook…");
                }
                if then_reset {
                    self.reset();
                }
            }
            Action::ConfirmReset => {
                let secret: u32 = self.state.game.secret();
                self.give_up();
                self.reset();
                self.state.alert = Some(format!("You gave up that game. The number was {secret}."));
            }
            Action::Dismiss => self.state.dialog = None,
            Action::SwitchGame(chosen) if chosen == rules => {}
            Action::SwitchGame(chosen) => {
                self.state = FormState::new(Game::new(chosen), self.help);
                context.send_viewport_cmd(ViewportCommand::Title(forms::title(chosen).to_owned()));
                self.offer_to_restore(false);
            }
            Action::ToggleExplain => {
                self.help.explain = !self.help.explain;
                self.state.update_help(self.help);
            }
            Action::OpenWorkbook => self.request(Job::Open, "Opening the workbook…"),
            Action::StopWaiting => self.request(Job::StopWaiting, ""),
        }
    }

    /// Opens the dialog that offers to restore the workbook, if the workbook has been deleted and
    /// the player has not answered yet. Returns whether the dialog was opened. If `then_reset` is
    /// true, a reset follows the answer.
    fn offer_to_restore(&mut self, then_reset: bool) -> bool {
        if !self.workbook.was_deleted() {
            self.has_answered_offer = false;
            return false;
        }
        if !self.has_answered_offer {
            self.state.dialog = Some(Dialog::Restore { then_reset });
        }
        !self.has_answered_offer
    }

    fn reset(&mut self) {
        self.request(Job::Reset, "Clearing the table…");
        self.play_again();
    }

    fn play_again(&mut self) {
        self.state = FormState::new(Game::new(self.state.game.rules()), self.help);
        self.state.is_rematch = true;
    }

    fn give_up(&mut self) {
        if self.state.is_in_progress() {
            self.state.give_up();
            self.save();
        }
    }

    fn save(&mut self) {
        let game = self.state.game.clone();
        let daily = self.state.daily.clone();
        self.request(Job::Save { game, daily }, "Saving…");
    }

    /// Sends a job to the worker, and shows `progress_message` until the worker reports back.
    fn request(&mut self, job: Job, progress_message: &str) {
        self.workbook_bar.set_message(progress_message);
        self.worker.request(job);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Holds back the input events after a frame's first Enter until the next frame. Otherwise two
    /// quick guesses would be read as one number.
    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.typed_ahead.drain(..));
        let is_enter = |event: &Event| {
            matches!(
                event,
                Event::Key {
                    key: Key::Enter,
                    pressed: true,
                    ..
                }
            )
        };
        if let Some(enter) = input.events.iter().position(is_enter) {
            self.typed_ahead = input.events.split_off(enter + 1);
            context.request_repaint();
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.give_up();
    }
}
