//! A sitting at the keyboard: games, and the menu between them.

use number_guess::{Game, Rules, Workbook};

use super::arguments::PlayOptions;
use super::failure::Failure;
use super::play::play;
use super::reports::{self, Format};
use super::watcher::Watcher;
use super::{desktop, open, saving};
use crate::daily::Daily;
use crate::help::Help;
use crate::messages::Afterwards;
use crate::terminal::{Keyboard, tell, tell_line};

#[derive(Clone, Copy)]
enum Choice {
    Again,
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

fn menu(help: Help) -> Vec<(Choice, &'static str)> {
    let explain = if help.explain {
        "Turn explanations off"
    } else {
        "Turn explanations on"
    };
    let mut items = vec![
        (Choice::Again, "Play again"),
        (Choice::Open, "Open the workbook"),
        (Choice::Reset, "Reset the table"),
        (Choice::Review, "Review the last game"),
        (Choice::Stats, "Statistics"),
        (Choice::OtherGame, "Choose another game"),
        (Choice::Daily, "Play today's number"),
        (Choice::ToggleExplain, explain),
    ];
    if cfg!(feature = "window") {
        items.push((Choice::Leave(Exit::ToWindow), "Play in a window"));
    }
    items.push((Choice::Leave(Exit::Quit), "Quit"));
    items
}

pub(super) fn run(
    options: &PlayOptions,
    keyboard: Keyboard,
    workbook: &mut Workbook,
) -> Result<(), Failure> {
    let (first, daily) = options.first_game(workbook);
    saving::warn_of_deletion(workbook);
    let mut session = Session {
        watcher: Watcher::start(workbook.path(), keyboard.messenger()),
        workbook,
        help: options.help(),
        rules: first.rules(),
        keyboard,
        ordinary_games: Vec::new(),
    };
    let result = session
        .play(first, daily)
        .and_then(|()| session.offer_menu());
    session.watcher.stop();
    drop(session.keyboard);
    if let Ok(Exit::ToWindow) = result {
        return desktop::play(
            Game::new(session.rules),
            None,
            session.help,
            workbook.path(),
        );
    }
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
    result.map(drop)
}

struct Session<'a> {
    workbook: &'a mut Workbook,
    watcher: Watcher,
    help: Help,
    rules: Rules,
    keyboard: Keyboard,
    /// Those of this sitting that were not the daily one.
    ordinary_games: Vec<Game>,
}

impl Session<'_> {
    fn play(&mut self, game: Game, daily: Option<Daily>) -> Result<(), Failure> {
        let is_ordinary = daily.is_none();
        let (keyboard, path) = (Some(&mut self.keyboard), self.workbook.path());
        let played = play(game, daily, self.help, keyboard, path)?;
        if let Some(saved) = played.saved {
            self.watcher.hear_of(saved);
        }
        if is_ordinary {
            self.ordinary_games.push(played.game);
        }
        Ok(())
    }

    fn offer_menu(&mut self) -> Result<Exit, Failure> {
        loop {
            let items = menu(self.help);
            let labels = Vec::from_iter(items.iter().map(|&(_, label)| label.to_owned()));
            let Some(chosen) = self.keyboard.menu("What next?", &labels)? else {
                return Ok(Exit::Quit);
            };
            match items[chosen].0 {
                Choice::Again => self.play_next()?,
                Choice::Open => carry_on(self.open())?,
                Choice::Reset => carry_on(self.reset())?,
                Choice::Review => carry_on(self.review())?,
                Choice::Stats => carry_on(self.stats())?,
                Choice::OtherGame => self.play_another()?,
                Choice::Daily => self.play_daily()?,
                Choice::ToggleExplain => self.toggle_explain(),
                Choice::Leave(exit) => return Ok(exit),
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

    fn play_daily(&mut self) -> Result<(), Failure> {
        let (game, daily) = Daily::today(self.rules, self.workbook, &self.ordinary_games);
        tell("\n");
        self.play(game, Some(daily))
    }

    fn toggle_explain(&mut self) {
        self.help.explain = !self.help.explain;
        if self.help.explain {
            tell_line(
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
        let items = menu(self.help).len();
        Ok(self.keyboard.show_before_menu(text, items)?)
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
