//! A sitting at the keyboard: games, and the menu between them.

use number_guess::{Game, Rules, Workbook};

use super::arguments::PlayOptions;
use super::failure::Failure;
use super::play::play;
use super::reports::{self, Format};
use super::watcher::Watcher;
use super::{open, saving};
use crate::help::Help;
use crate::messages::Afterwards;
use crate::terminal::{Keyboard, tell};

#[derive(Clone, Copy)]
enum Choice {
    Again,
    Open,
    Reset,
    Review,
    Stats,
    OtherGame,
    Quit,
}

const MENU: [(Choice, &str); 7] = [
    (Choice::Again, "Play again"),
    (Choice::Open, "Open the workbook"),
    (Choice::Reset, "Reset the table"),
    (Choice::Review, "Review the last game"),
    (Choice::Stats, "Statistics"),
    (Choice::OtherGame, "Choose another game"),
    (Choice::Quit, "Quit"),
];

pub(super) fn run(
    options: &PlayOptions,
    keyboard: Keyboard,
    workbook: &mut Workbook,
) -> Result<(), Failure> {
    let (first, day) = options.first_game();
    saving::warn_of_deletion(workbook);
    let mut session = Session {
        watcher: Watcher::start(workbook.path(), keyboard.messenger()),
        workbook,
        help: options.help(),
        rules: first.rules(),
        keyboard,
    };
    let result = session.play(first, day).and_then(|()| session.offer_menu());
    session.watcher.stop();
    drop(session.keyboard);
    // After an error, trying again would only repeat it.
    if !matches!(
        result,
        Err(Failure {
            message: Some(_),
            ..
        })
    ) {
        saving::catch_up(workbook);
    }
    saving::say_what_waits(workbook);
    result
}

struct Session<'a> {
    workbook: &'a mut Workbook,
    watcher: Watcher,
    help: Help,
    rules: Rules,
    keyboard: Keyboard,
}

impl Session<'_> {
    /// `day` is the date of a daily game.
    fn play(&mut self, game: Game, day: Option<String>) -> Result<(), Failure> {
        let (keyboard, path) = (Some(&mut self.keyboard), self.workbook.path());
        if let Some(saved) = play(game, day, self.help, keyboard, path)? {
            self.watcher.hear_of(saved);
        }
        Ok(())
    }

    fn offer_menu(&mut self) -> Result<(), Failure> {
        loop {
            tell("\n");
            let labels = MENU.map(|(_, label)| label.to_owned());
            let chosen = self.keyboard.menu("What next?", &labels)?;
            match chosen.map_or(Choice::Quit, |index| MENU[index].0) {
                Choice::Again => self.play_next()?,
                Choice::Open => carry_on(self.open())?,
                Choice::Reset => carry_on(self.reset())?,
                Choice::Review => carry_on(reports::review(self.workbook, None, Format::Text))?,
                Choice::Stats => carry_on(reports::stats(self.workbook, Format::Text))?,
                Choice::OtherGame => self.play_another()?,
                Choice::Quit => return Ok(()),
            }
        }
    }

    fn play_next(&mut self) -> Result<(), Failure> {
        tell("\n");
        self.play(Game::new(self.rules), None)
    }

    fn play_another(&mut self) -> Result<(), Failure> {
        if let Some(rules) = choose_game(&mut self.keyboard, self.rules)? {
            self.rules = rules;
            self.play_next()?;
        }
        Ok(())
    }

    fn open(&mut self) -> Result<(), Failure> {
        open::open(self.workbook, Some(&mut self.keyboard), Afterwards::Watches)
    }

    fn reset(&mut self) -> Result<(), Failure> {
        let saved = saving::reset(self.workbook.path(), Afterwards::Watches)?;
        self.watcher.hear_of(saved);
        Ok(())
    }
}

/// An error goes back to the menu, but a signal ends the sitting.
fn carry_on(result: Result<(), Failure>) -> Result<(), Failure> {
    match result {
        Err(Failure {
            message: Some(message),
            ..
        }) => {
            Keyboard::complain(&message);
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
        let limit = rules
            .rounds()
            .map_or("until you find it".to_owned(), |rounds| {
                format!("in {rounds} guesses")
            });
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
