//! `play`: one game from a pipe or, at a keyboard, games and the menu between them.

use number_guess::{Game, Rules, Workbook};

use super::arguments::PlayOptions;
use super::failure::Failure;
use super::play::play;
use super::reports::{self, Format};
use super::{open, saving};
use crate::help::Help;
use crate::messages::deletion_warning;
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

pub(super) fn run(options: &PlayOptions, workbook: &mut Workbook) -> Result<(), Failure> {
    let (first, day) = options.first_game();
    if let Some(warning) = deletion_warning(workbook) {
        saving::note(&warning);
    }
    let mut session = Session {
        workbook,
        help: options.help(),
        rules: first.rules(),
        keyboard: Keyboard::attached(),
    };
    let result = session
        .play_one(first, day.as_deref())
        .and_then(|()| session.offer_menu());
    if session.keyboard.is_some()
        && result
            .as_ref()
            .err()
            .is_none_or(|failure| failure.message.is_none())
    {
        saving::catch_up(session.workbook);
    }
    result
}

struct Session<'a> {
    workbook: &'a mut Workbook,
    help: Help,
    rules: Rules,
    keyboard: Option<Keyboard>,
}

impl Session<'_> {
    /// `day` is the date of a daily game.
    fn play_one(&mut self, game: Game, day: Option<&str>) -> Result<(), Failure> {
        let (keyboard, path) = (self.keyboard.as_mut(), self.workbook.path());
        play(game, day, self.help, keyboard, path)
    }

    fn offer_menu(&mut self) -> Result<(), Failure> {
        while let Some(keyboard) = &mut self.keyboard {
            tell("\n");
            let chosen =
                keyboard.menu("What next?", MENU.map(|(_, label)| label.to_owned()).into())?;
            let choice = chosen.map_or(Choice::Quit, |index| MENU[index].0);
            if !matches!(choice, Choice::Open | Choice::Quit) {
                saving::catch_up(self.workbook);
            }
            let result = match choice {
                Choice::Again => {
                    self.play_next()?;
                    Ok(())
                }
                Choice::OtherGame => {
                    if let Some(rules) = choose_game(keyboard, self.rules)? {
                        self.rules = rules;
                        self.play_next()?;
                    }
                    Ok(())
                }
                Choice::Open => open::open(self.workbook, Some(keyboard)),
                Choice::Reset => saving::reset(self.workbook.path()),
                Choice::Review => reports::review(self.workbook, None, Format::Text),
                Choice::Stats => reports::stats(self.workbook, Format::Text),
                Choice::Quit => break,
            };
            // An error goes back to the menu, but a signal ends the session.
            match result {
                Err(Failure {
                    message: Some(message),
                    ..
                }) => Keyboard::complain(&message),
                other => other?,
            }
        }
        Ok(())
    }

    fn play_next(&mut self) -> Result<(), Failure> {
        tell("\n");
        self.play_one(Game::new(self.rules), None)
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
    let chosen = keyboard.menu("Which game?", others.iter().map(describe).collect())?;
    Ok(chosen.map(|index| others[index]))
}
