//! Lays out the parts of the window, and handles the actions that their controls return.

use eframe::egui::{CentralPanel, Context, Event, Key, Panel, RawInput, Rect, Ui, ViewportCommand};
use number_guess::Rules;
use number_guess::palette::PAPER;

use super::bars::{self, WorkbookBar};
use super::state::{Action, Dialog, FormState};
use super::style::{self, to_color32};
use super::worker::{Job, Update, Worker};
use super::{coaching, dialogs, forms};
use crate::messages::{describe_merge, error_with_remedy};
use crate::session::{Question, Session};

pub(super) struct App {
    pub state: FormState,
    worker: Worker,
    workbook_bar: WorkbookBar,
    /// The input events after an Enter, which are held back for the next frame.
    typed_ahead: Vec<Event>,
    /// The position and size of the form in the previous frame.
    form_rect: Rect,
}

impl App {
    pub fn new(mut session: Session, worker: Worker, context: &Context) -> Self {
        style::apply(context);
        session.play_again();
        let question: Option<Question> = session.question();
        let mut state = FormState::new(session);
        state.dialog = question.map(|question| Dialog::Question(question, None));
        Self {
            state,
            worker,
            workbook_bar: WorkbookBar::default(),
            typed_ahead: Vec::new(),
            form_rect: Rect::NOTHING,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        for update in self.worker.updates.try_iter() {
            match update {
                Update::Message(result) => self.workbook_bar.show_result(result),
                Update::Saved => self.state.session.on_save(),
                Update::Report(blocks) => self.state.dialog = Some(Dialog::Report(blocks)),
                Update::IsWaiting(is_waiting) => self.workbook_bar.is_waiting = is_waiting,
            }
        }
        style::fit_spacing(ui);
        // The dialog is shown first, so that it gets the key presses before the form under it does.
        let answer = dialogs::show(ui, &self.state);
        let above = Panel::top("tabs")
            .frame(style::panel(ui, PAPER))
            .show(ui, |ui| bars::top_bar(ui, &self.state.session));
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
        self.state.wants_focus = true;
        let closed_dialog: Option<Dialog> = self.state.dialog.take();
        if action.needs_workbook()
            && let Some(question) = self.state.session.question()
        {
            self.state.dialog = Some(Dialog::Question(question, Some(action)));
            return;
        }
        let rules: Rules = self.state.game().rules();
        let is_in_progress: bool = self.state.session.is_in_progress();
        match action {
            Action::Submit => {
                self.state.submit(forms::of(rules).shows_last_guess);
                if self.state.game().is_over() {
                    self.end_game();
                }
            }
            Action::Cancel => self.state.cancel(),
            Action::GiveUp => self.end_game(),
            Action::NewGame => self.state.play_again(),
            Action::Reset if is_in_progress => self.state.dialog = Some(Dialog::ConfirmReset),
            Action::Reset | Action::ConfirmReset => {
                let secret: u32 = self.state.game().secret();
                self.end_game();
                self.request(Job::Reset, "Clearing the table…");
                self.state.play_again();
                if is_in_progress {
                    let alert = format!("You gave up that game. The number was {secret}.");
                    self.state.alert = Some(alert);
                }
            }
            Action::Answer(is_yes) => {
                if let Some(Dialog::Question(question, interrupted)) = closed_dialog {
                    self.answer(&question, is_yes);
                    if let Some(action) = interrupted {
                        self.handle_action(action, context);
                    }
                }
            }
            Action::Dismiss => {}
            Action::SwitchGame(_) if is_in_progress => {}
            Action::SwitchGame(chosen) => {
                self.state.session.choose(chosen);
                self.state.clear();
                context.send_viewport_cmd(ViewportCommand::Title(forms::of(chosen).title.into()));
            }
            Action::TodaysNumber => {
                self.state.session.choose_todays_number();
                self.state.clear();
            }
            Action::ToggleExplain => self.state.toggle_explain(),
            Action::Review => {
                let played = self.state.session.just_played().cloned();
                self.request(Job::Review(played), "");
            }
            Action::Stats => self.request(Job::Stats, ""),
            Action::OpenWorkbook => self.request(Job::Open, "Opening the workbook…"),
            Action::StopWaiting => self.request(Job::StopWaiting, ""),
        }
    }

    fn answer(&mut self, question: &Question, is_yes: bool) {
        let result = self.state.session.answer(question, is_yes);
        self.request(Job::Use(self.state.session.workbook.path().to_owned()), "");
        self.workbook_bar.show_result(match result {
            Ok(Some(restored)) => Ok(describe_merge(&restored).join("\n")),
            Ok(None) => Ok(String::new()),
            Err(error) => Err(error_with_remedy(&error)),
        });
        self.state.announce_replay();
    }

    /// Ends the game and saves it, unless it has no guess or has already ended.
    fn end_game(&mut self) {
        if let Some(attempt) = self.state.end_game() {
            self.request(Job::Save(attempt), "Saving…");
        }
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
        let is_enter = |event: &Event| match event {
            Event::Key { key, pressed, .. } => *pressed && *key == Key::Enter,
            _ => false,
        };
        if let Some(enter) = input.events.iter().position(is_enter) {
            self.typed_ahead = input.events.split_off(enter + 1);
            context.request_repaint();
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.end_game();
    }
}
