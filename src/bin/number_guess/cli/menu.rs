//! A session at the keyboard: a series of games, with a menu between them.

use number_guess::text::count;
use number_guess::{Rules, Saved};

use super::failure::Failure;
use super::play::play;
use super::watcher::Watcher;
use super::{missing, open, saving, window_command};
use crate::close_detector::{StaleWindow, waits_for_closing};
use crate::command_text::command;
use crate::messages::{EXPLAIN_IS_ON, RunMode, error_in_session};
use crate::report;
use crate::session::{Attempt, Session};
use crate::terminal::{Keyboard, READING, Spinner, eprint, eprint_line, tables};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    Open,
    Reset,
    Review,
    Stats,
    OtherGame,
    TodaysNumber,
    ToggleExplain,
    Window,
    Quit,
}

pub(super) fn run(mut session: Session, mut keyboard: Keyboard) -> Result<(), Failure> {
    missing::ask(&mut session, &mut keyboard)?;
    let mut menu = Menu {
        watcher: Watcher::start(session.workbook.path(), keyboard.message_sender()),
        session,
        keyboard,
        run_mode: RunMode::Session,
    };
    let result: Result<Item, Failure> = menu.run();
    menu.watcher.stop();
    drop(menu.keyboard);
    match result {
        Ok(Item::Window) => return window_command::play(menu.session),
        // After an error, a merge would only repeat that error.
        Err(failure) if failure.message.is_some() => return Err(failure),
        _ => saving::merge_waiting_files(&mut menu.session.workbook),
    }
    if StaleWindow::detect(&mut menu.session.workbook).is_some() {
        let open: String = command("open");
        eprint_line(&format!("To update the workbook, close it and run {open}."));
    }
    result.map(drop)
}

struct Menu {
    session: Session,
    keyboard: Keyboard,
    watcher: Watcher,
    run_mode: RunMode,
}

impl Menu {
    /// Plays the first game and then follows the player's choices. Returns the item by which the
    /// player left.
    fn run(&mut self) -> Result<Item, Failure> {
        let mut item = Item::Play;
        while item != Item::Window && item != Item::Quit {
            missing::ask(&mut self.session, &mut self.keyboard)?;
            match item {
                Item::Play => self.play()?,
                Item::Open => continue_after_error(self.open())?,
                Item::Reset => continue_after_error(self.reset())?,
                Item::Review | Item::Stats => continue_after_error(self.show(item))?,
                Item::OtherGame => self.play_other_game()?,
                Item::TodaysNumber => {
                    self.session.choose_todays_number();
                    self.play()?;
                }
                Item::ToggleExplain => self.toggle_explain(),
                Item::Window | Item::Quit => {}
            }
            let (items, labels): (Vec<Item>, Vec<&str>) = self.items().into_iter().unzip();
            let chosen: Option<usize> = self.keyboard.menu("What next?", &labels)?;
            item = chosen.map_or(Item::Quit, |index| items[index]);
        }
        Ok(item)
    }

    fn items(&self) -> Vec<(Item, &'static str)> {
        let explain: &str = if self.session.help().explain {
            "Turn explanations off"
        } else {
            "Turn explanations on"
        };
        let play: &str = if self.session.has_ended() {
            "Play again"
        } else {
            "Play"
        };
        let mut items: Vec<(Item, &str)> = vec![
            (Item::Play, play),
            (Item::Open, "Open the workbook"),
            (Item::Reset, "Reset the table"),
            (Item::Review, "Review the last game"),
            (Item::Stats, "Statistics"),
            (Item::OtherGame, "Choose another game"),
            (Item::TodaysNumber, "Play today's number"),
            (Item::ToggleExplain, explain),
        ];
        if cfg!(feature = "window") {
            items.push((Item::Window, "Play in a window"));
        }
        items.push((Item::Quit, "Quit"));
        items
    }

    fn play(&mut self) -> Result<(), Failure> {
        if self.session.just_played().is_some() {
            eprint("\n");
        }
        if let Some(saved) = play(&mut self.session, Some(&mut self.keyboard), self.run_mode)? {
            self.on_save(&saved);
        }
        Ok(())
    }

    fn on_save(&mut self, saved: &Saved) {
        self.session.on_save();
        self.run_mode = RunMode::Session;
        if waits_for_closing(saved) {
            self.watcher.watch(self.session.workbook.path());
            self.run_mode = RunMode::SessionStillWaiting;
        }
    }

    fn play_other_game(&mut self) -> Result<(), Failure> {
        let mut others: Vec<Rules> = self.session.choices().to_vec();
        others.retain(|&rules| rules != self.session.game().rules());
        let labels: Vec<String> = others.iter().copied().map(describe_game).collect();
        if let Some(index) = self.keyboard.menu("Which game?", &labels)? {
            self.session.choose(others[index]);
            self.play()?;
        }
        Ok(())
    }

    fn toggle_explain(&mut self) {
        self.session.toggle_explain();
        if self.session.help().explain {
            eprint_line(EXPLAIN_IS_ON);
        }
    }

    /// Shows the review or the statistics, whichever `item` is.
    fn show(&mut self, item: Item) -> Result<(), Failure> {
        let played: Option<Attempt> = self.session.just_played().cloned();
        let workbook = &mut self.session.workbook;
        let blocks = Spinner::during(READING, || match item {
            Item::Review => report::last_game(workbook, played.as_ref()),
            _ => Ok(report::stats(workbook.read()?.stats())),
        });
        let text: String = tables::report(blocks.map_err(|error| error_in_session(&error))?);
        Ok(self.keyboard.show_before_menu(&text, self.items().len())?)
    }

    fn open(&mut self) -> Result<(), Failure> {
        let workbook = &mut self.session.workbook;
        workbook
            .latest_file()
            .map_err(|error| error_in_session(&error))?;
        open::open(workbook, Some(&mut self.keyboard), RunMode::Session)
    }

    fn reset(&mut self) -> Result<(), Failure> {
        let saved: Saved = saving::reset(self.session.workbook.path(), self.run_mode)?;
        self.on_save(&saved);
        Ok(())
    }
}

/// Prints an error and returns `Ok`, so that the menu is shown again. A failure without a message,
/// such as a signal, is passed on and ends the session.
fn continue_after_error(result: Result<(), Failure>) -> Result<(), Failure> {
    if let Err(failure) = &result
        && let Some(message) = &failure.message
    {
        Keyboard::show_error(message);
        return Ok(());
    }
    result
}

fn describe_game(rules: Rules) -> String {
    let (lowest, highest) = rules.range().into_inner();
    let limit: String = match rules.rounds() {
        Some(rounds) => "in ".to_owned() + &count(rounds as usize, "guess", "guesses"),
        None => "until you find it".to_owned(),
    };
    format!("{}: {lowest} to {highest} {limit}", rules.title())
}
