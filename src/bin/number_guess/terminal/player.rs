//! The [`Player`] for a person or a script at standard input.

use std::io::{self, IsTerminal};

use dialoguer::console::Style;
use number_guess::text::excerpt;
use number_guess::{Game, Player, Reply, Review, Round, Turn};

use super::lines::Lines;
use super::{Keyboard, StopReason, eprint_line, print, print_line, signals, tables};
use crate::messages::REPLAY;
use crate::session::Session;

const MAX_INVALID_LINES: u32 = 1_000;
const KEYS: &str = "Type a number and press Enter. ? shows the rules, and q leaves.";
const KEYS_WITH_MENU: &str =
    "Type a number and press Enter. Tab opens the menu, ? shows the rules, q leaves.";

/// The player of one game in the terminal. It ignores errors in printing, so that they cannot stop
/// the game from being saved.
pub struct TerminalPlayer<'a> {
    input: Input<'a>,
    session: &'a Session,
    /// The last round that was asked for. A round is asked again after an invalid entry, but
    /// `start_round` runs only once for it.
    round: u32,
    invalid_in_a_row: u32,
    /// Why the player left the game early, if they did.
    pub stop: Option<StopReason>,
}

/// Prints the game-over message and the verdict for a player at a keyboard. They are printed last
/// of all, so that no table or notice can push them off the screen when the menu follows.
pub fn print_closing_lines(game: &Game) {
    let _ = print(&tables::closing_lines(game));
    if let Some(verdict) = Review::of(game).verdict() {
        eprint_line(&verdict);
    }
}

enum Input<'a> {
    Keyboard(&'a mut Keyboard),
    Lines(Lines),
}

impl<'a> TerminalPlayer<'a> {
    pub fn new(keyboard: Option<&'a mut Keyboard>, session: &'a Session) -> Self {
        let input = match keyboard {
            Some(keyboard) => Input::Keyboard(keyboard),
            None => Input::Lines(Lines::from_stdin()),
        };
        Self {
            input,
            session,
            round: 0,
            invalid_in_a_row: 0,
            stop: None,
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
            signals::install_handlers();
            // At a keyboard the question is not printed here, because the input box shows it in
            // every round.
            if let Input::Lines(_) = self.input {
                self.say(Style::new().bold(), &turn.rules().question());
            }
            if self.has_keyboard() {
                self.say(Style::new().dim(), KEYS_WITH_MENU);
            } else if self.is_interactive() {
                self.say(Style::new().dim(), KEYS);
            }
            if self.session.is_replay() {
                eprint_line(REPLAY);
            }
            if self.is_interactive() {
                self.say(Style::new(), "");
            }
        }
        self.explain(turn);
        if self.session.help().advice {
            self.say(Style::new().cyan(), &turn.advice());
        }
    }

    fn explain(&self, turn: &Turn) {
        if self.session.help().explain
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
                    for line in self.session.game().rules().how_to_play() {
                        self.say(Style::new(), &line);
                    }
                }
                _ => return Ok(entry),
            }
        }
    }

    fn read(&mut self, prompt: &str) -> Result<Option<String>, StopReason> {
        let question: String = self.session.game().rules().question();
        match &mut self.input {
            // After the first guess, going to the menu would give the game up by accident.
            Input::Keyboard(keyboard) => keyboard.ask(&question, prompt, self.round == 1),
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
        match self.read_guess(&self.session.prompt(turn)) {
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
            tables::guess_style(round.colour(self.session.game().rules())),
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
    }
}
