//! The [`Player`] for a person or a script at standard input.

use std::io::{self, IsTerminal};

use dialoguer::console::Style;
use number_guess::text::excerpt;
use number_guess::{Game, Player, Reply, Review, Round, Rules, Turn};

use super::lines::Lines;
use super::{
    Keyboard, READING, SAVING, Spinner, StopReason, eprint_line, print, print_line, signals, tables,
};
use crate::help::HelpOptions;
use crate::messages::PRACTICE;

const MAX_INVALID_LINES: u32 = 1_000;
const KEYS: &str = "Type a number and press Enter. ? shows the rules, and q leaves.";
const KEYS_WITH_MENU: &str =
    "Type a number and press Enter. Tab opens the menu, ? shows the rules, q leaves.";

/// The player of one game in the terminal. It ignores errors in printing, so that they cannot stop
/// the game from being saved.
pub struct TerminalPlayer<'a> {
    input: Input<'a>,
    rules: Rules,
    help: HelpOptions,
    is_practice: bool,
    /// The last round that was asked for. A round is asked again after an invalid entry, but
    /// `start_round` runs only once for it.
    round: u32,
    invalid_in_a_row: u32,
    spinner: Option<Spinner>,
    stop: Option<StopReason>,
    /// The game as it ended. This is `None` until the game ends, and stays `None` if no guess was
    /// made.
    finished_game: Option<Game>,
}

/// The final state of a game in the terminal, and the reason if the player left it early. A
/// [`TerminalPlayer`] returns this after the save.
pub struct Ended {
    /// The game, or `None` if no guess was made.
    pub game: Option<Game>,
    /// Why the game was left early, if it was.
    pub stop: Option<StopReason>,
    has_keyboard: bool,
}

impl Ended {
    /// Prints the game-over message and the verdict for a player at a keyboard. They are printed
    /// last of all, so that no table or notice can push them off the screen when the menu follows.
    pub fn print_closing_lines(&self) {
        if let Some(game) = self.game.as_ref().filter(|_| self.has_keyboard) {
            let _ = print(&tables::closing_lines(game));
            if let Some(verdict) = Review::of(game).verdict() {
                eprint_line(&verdict);
            }
        }
    }
}

enum Input<'a> {
    Keyboard(&'a mut Keyboard),
    Lines(Lines),
}

impl<'a> TerminalPlayer<'a> {
    pub fn new(
        keyboard: Option<&'a mut Keyboard>,
        rules: Rules,
        help: HelpOptions,
        is_practice: bool,
    ) -> Self {
        let input = match keyboard {
            Some(keyboard) => Input::Keyboard(keyboard),
            None => Input::Lines(Lines::from_stdin()),
        };
        Self {
            input,
            rules,
            help,
            is_practice,
            round: 0,
            invalid_in_a_row: 0,
            spinner: Some(Spinner::start(READING)),
            stop: None,
            finished_game: None,
        }
    }

    /// Stops the spinner that runs during the save, and returns how the game ended.
    pub fn end(self) -> Ended {
        Ended {
            has_keyboard: self.has_keyboard(),
            game: self.finished_game,
            stop: self.stop,
        }
    }

    /// Prints a line in the same place as the prompts: on standard error for a keyboard, and on
    /// standard output for a piped game.
    fn say(&self, style: Style, text: &str) {
        match self.input {
            Input::Keyboard(_) => eprint_line(&style.for_stderr().apply_to(text).to_string()),
            Input::Lines(_) => {
                let _ = print_line(&style.apply_to(text).to_string());
            }
        }
    }

    /// Prints what comes before a round's first prompt: the introduction in round 1, and any help.
    fn start_round(&mut self, turn: &Turn) {
        if turn.number() == 1 {
            self.spinner = None;
            signals::install_handlers();
            // At a keyboard the question is not printed here, because the input box shows it in
            // every round.
            if let Input::Lines(_) = self.input {
                self.say(Style::new().bold(), &self.rules.question());
            }
            if self.has_keyboard() {
                self.say(Style::new().dim(), KEYS_WITH_MENU);
            } else if self.is_interactive() {
                self.say(Style::new().dim(), KEYS);
            }
            if self.is_practice {
                eprint_line(PRACTICE);
            }
            if self.is_interactive() {
                self.say(Style::new(), "");
            }
        }
        self.explain(turn);
        if self.help.advice {
            self.say(Style::new().cyan(), &turn.advice());
        }
    }

    fn explain(&self, turn: &Turn) {
        if self.help.explain
            && let Some(explanation) = turn.explanation()
        {
            self.say(Style::new().cyan(), &explanation);
        }
    }

    /// Returns whether a person is typing, even at a terminal that can only send whole lines.
    fn is_interactive(&self) -> bool {
        self.has_keyboard() || io::stdin().is_terminal()
    }

    fn has_keyboard(&self) -> bool {
        matches!(self.input, Input::Keyboard(_))
    }

    /// Reads an entry, or returns `None` for Esc. The commands to quit and to show the rules work
    /// only when a person is typing, so that a stray `q` cannot end a script's game.
    fn read_guess(&mut self, prompt: &str) -> Result<Option<String>, StopReason> {
        loop {
            let entry = self.read(prompt)?;
            let word = entry.as_deref().unwrap_or_default().trim().to_lowercase();
            match word.as_str() {
                "q" | "quit" | "exit" if self.is_interactive() => return Err(StopReason::Quit),
                "?" | "？" | "help" if self.is_interactive() => {
                    for line in self.rules.how_to_play() {
                        self.say(Style::new(), &line);
                    }
                }
                _ => return Ok(entry),
            }
        }
    }

    fn read(&mut self, prompt: &str) -> Result<Option<String>, StopReason> {
        match &mut self.input {
            // After the first guess, going to the menu would give the game up by accident.
            Input::Keyboard(keyboard) => {
                keyboard.ask(&self.rules.question(), prompt, self.round == 1)
            }
            Input::Lines(_) if self.invalid_in_a_row >= MAX_INVALID_LINES => {
                Err(StopReason::TooManyInvalid)
            }
            Input::Lines(lines) => read_piped(lines, prompt).map(Some),
        }
    }
}

fn read_piped(lines: &Lines, prompt: &str) -> Result<String, StopReason> {
    let _ = print(&format!("{prompt}: "));
    let line = lines.next();
    // The entry is echoed for the transcript, unless a terminal has echoed it already.
    if !(io::stdin().is_terminal() && line.is_ok()) {
        let entry = line
            .as_deref()
            .unwrap_or_default()
            .trim_start_matches('\u{FEFF}');
        let _ = print(&format!("{}\n", excerpt(entry.trim(), 40)));
    }
    line
}

impl Player for TerminalPlayer<'_> {
    fn ask(&mut self, turn: &Turn) -> Reply {
        if self.round != turn.number() {
            self.round = turn.number();
            self.start_round(turn);
        }
        match self.read_guess(&turn.prompt()) {
            Ok(Some(entry)) => Reply::Text(entry),
            Ok(None) => Reply::Cancel,
            Err(stop) => {
                self.stop = Some(stop);
                Reply::Quit
            }
        }
    }

    fn rejected(&mut self, message: &str) {
        self.invalid_in_a_row = self.invalid_in_a_row.saturating_add(1);
        match self.input {
            Input::Keyboard(_) => Keyboard::show_error(message),
            Input::Lines(_) => eprint_line(message),
        }
    }

    fn judged(&mut self, round: Round) {
        self.invalid_in_a_row = 0;
        self.say(
            tables::guess_style(round.colour(self.rules)),
            &format!("  {}  ", round.clues()),
        );
    }

    fn finished(&mut self, game: &Game) {
        if let Input::Keyboard(keyboard) = &mut self.input {
            keyboard.end_game();
        }
        if game.is_over() {
            self.explain(&game.turn());
        }
        if !game.is_started() {
            return;
        }
        if self.has_keyboard() {
            let _ = print(&format!("\n{}", tables::guess_table(game)));
        } else {
            let _ = print(&format!("\n{}", tables::game(game)));
            if self.is_interactive()
                && let Some(verdict) = Review::of(game).verdict()
            {
                self.say(Style::new(), &verdict);
            }
        }
        self.finished_game = Some(game.clone());
        self.spinner = Some(Spinner::start(SAVING));
    }
}
