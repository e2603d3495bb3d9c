//! An interactive session at the keyboard: a series of games, with a menu between them.

use number_guess::{Daily, ErrorKind, Game, Rules, Workbook};

use super::arguments::PlayOptions;
use super::failure::Failure;
use super::play::{Ending, play};
use super::reports::{self, Format};
use super::watcher::Watcher;
use super::{open, recovery, saving, window_command};
use crate::help::HelpOptions;
use crate::messages::RunMode;
use crate::terminal::{Keyboard, eprint, eprint_line};

#[derive(Clone, Copy)]
enum MenuItem {
    PlayAgain,
    Open,
    Reset,
    Review,
    Stats,
    OtherGame,
    Daily,
    ToggleExplain,
    Leave(Exit),
}

#[derive(Clone, Copy)]
enum Exit {
    ToWindow,
    Quit,
}

fn menu_items(help: HelpOptions, has_unplayed_game: bool) -> Vec<(MenuItem, &'static str)> {
    let explain = if help.explain {
        "Turn explanations off"
    } else {
        "Turn explanations on"
    };
    let play = if has_unplayed_game {
        "Play"
    } else {
        "Play again"
    };
    let mut items = vec![
        (MenuItem::PlayAgain, play),
        (MenuItem::Open, "Open the workbook"),
        (MenuItem::Reset, "Reset the table"),
        (MenuItem::Review, "Review the last game"),
        (MenuItem::Stats, "Statistics"),
        (MenuItem::OtherGame, "Choose another game"),
        (MenuItem::Daily, "Play today's number"),
        (MenuItem::ToggleExplain, explain),
    ];
    if cfg!(feature = "window") {
        items.push((MenuItem::Leave(Exit::ToWindow), "Play in a window"));
    }
    items.push((MenuItem::Leave(Exit::Quit), "Quit"));
    items
}

pub(super) fn run(
    options: &PlayOptions,
    mut keyboard: Keyboard,
    workbook: &mut Workbook,
) -> Result<(), Failure> {
    recovery::offer_to_restore(workbook, &mut keyboard)?;
    let (first, daily) = options.first_game(workbook);
    let mut session = Session {
        watcher: Watcher::start(workbook.path(), keyboard.message_sender()),
        workbook,
        help: options.help(),
        rules: first.rules(),
        keyboard,
        unplayed: None,
    };
    let result = session.play(first, daily).and_then(|()| session.run_menu());
    session.watcher.stop();
    drop(session.keyboard);
    if let Ok(Exit::ToWindow) = result {
        return window_command::play(
            Game::new(session.rules),
            None,
            session.help,
            workbook.path(),
        );
    }
    // After an error, a merge would only repeat that error.
    let has_error = result
        .as_ref()
        .is_err_and(|failure| failure.message.is_some());
    if !has_error {
        saving::merge_waiting_files(workbook);
    }
    result.map(drop)
}

struct Session<'a> {
    workbook: &'a mut Workbook,
    watcher: Watcher,
    help: HelpOptions,
    rules: Rules,
    keyboard: Keyboard,
    /// The game that the player left for the menu before its first guess. It is played next,
    /// because its secret may have been chosen on the command line.
    unplayed: Option<(Game, Option<Daily>)>,
}

impl Session<'_> {
    fn play(&mut self, game: Game, daily: Option<Daily>) -> Result<(), Failure> {
        self.unplayed = None;
        let keyboard = Some(&mut self.keyboard);
        match play(
            game.clone(),
            daily.as_ref(),
            self.help,
            keyboard,
            self.workbook,
        )? {
            Ending::Played(Some(saved)) => self.watcher.on_save(saved),
            Ending::Played(None) => {}
            Ending::Menu => self.unplayed = Some((game, daily)),
        }
        Ok(())
    }

    fn menu_items(&self) -> Vec<(MenuItem, &'static str)> {
        menu_items(self.help, self.unplayed.is_some())
    }

    fn run_menu(&mut self) -> Result<Exit, Failure> {
        loop {
            let items = self.menu_items();
            let labels = Vec::from_iter(items.iter().map(|&(_, label)| label.to_owned()));
            let Some(chosen) = self.keyboard.menu("What next?", &labels)? else {
                return Ok(Exit::Quit);
            };
            match items[chosen].0 {
                MenuItem::Open | MenuItem::Review | MenuItem::Stats if self.has_no_workbook() => {
                    eprint_line("There is nothing to show until you have played a game.");
                }
                MenuItem::PlayAgain => self.play_again()?,
                MenuItem::Open => continue_after_error(self.open())?,
                MenuItem::Reset => continue_after_error(self.reset())?,
                MenuItem::Review => continue_after_error(self.review())?,
                MenuItem::Stats => continue_after_error(self.stats())?,
                MenuItem::OtherGame => self.play_other_game()?,
                MenuItem::Daily => self.play_daily()?,
                MenuItem::ToggleExplain => self.toggle_explain(),
                MenuItem::Leave(exit) => return Ok(exit),
            }
        }
    }

    fn has_no_workbook(&mut self) -> bool {
        let file = self.workbook.latest_file();
        file.is_err_and(|error| error.kind() == ErrorKind::Missing)
    }

    fn play_again(&mut self) -> Result<(), Failure> {
        recovery::offer_to_restore(self.workbook, &mut self.keyboard)?;
        let (game, daily) = self
            .unplayed
            .take()
            .unwrap_or_else(|| (Game::new(self.rules), None));
        eprint("\n");
        self.play(game, daily)
    }

    fn play_other_game(&mut self) -> Result<(), Failure> {
        if let Some(rules) = choose_game(&mut self.keyboard, self.rules)? {
            self.rules = rules;
            self.unplayed = None;
            self.play_again()?;
        }
        Ok(())
    }

    fn play_daily(&mut self) -> Result<(), Failure> {
        recovery::offer_to_restore(self.workbook, &mut self.keyboard)?;
        let daily = Daily::today(self.rules, self.workbook);
        eprint("\n");
        self.play(daily.game(), Some(daily))
    }

    fn toggle_explain(&mut self) {
        self.help.explain = !self.help.explain;
        if self.help.explain {
            eprint_line(
                "Each guess will be explained, and those games will not count for your skill.",
            );
        }
    }

    fn review(&mut self) -> Result<(), Failure> {
        let text = reports::review(self.workbook, None, Format::Text)?;
        self.show(&text)
    }

    fn stats(&mut self) -> Result<(), Failure> {
        let text = reports::stats(self.workbook, Format::Text)?;
        self.show(&text)
    }

    fn show(&mut self, text: &str) -> Result<(), Failure> {
        let items = self.menu_items().len();
        Ok(self.keyboard.show_before_menu(text, items)?)
    }

    fn open(&mut self) -> Result<(), Failure> {
        open::open(self.workbook, Some(&mut self.keyboard), RunMode::Session)
    }

    fn reset(&mut self) -> Result<(), Failure> {
        recovery::offer_to_restore(self.workbook, &mut self.keyboard)?;
        let saved = saving::reset(self.workbook.path(), RunMode::Session)?;
        self.watcher.on_save(saved);
        Ok(())
    }
}

/// Prints an error and returns `Ok`, so that the menu is shown again. A failure without a message,
/// such as a signal, is passed on and ends the session.
fn continue_after_error(result: Result<(), Failure>) -> Result<(), Failure> {
    match result {
        Err(Failure {
            message: Some(message),
            ..
        }) => {
            Keyboard::show_error(&message);
            Ok(())
        }
        other => other,
    }
}

fn choose_game(keyboard: &mut Keyboard, current: Rules) -> Result<Option<Rules>, Failure> {
    let others: Vec<Rules> = Rules::STANDARD
        .into_iter()
        .filter(|&rules| rules != current)
        .collect();
    let describe = |rules: &Rules| {
        let limit = match rules.rounds() {
            Some(rounds) => format!("in {rounds} guesses"),
            None => "until you find it".to_owned(),
        };
        format!(
            "{}: {} to {} {limit}",
            rules.title(),
            rules.range().start(),
            rules.range().end()
        )
    };
    let chosen = keyboard.menu(
        "Which game?",
        &others.iter().map(describe).collect::<Vec<_>>(),
    )?;
    Ok(chosen.map(|index| others[index]))
}
