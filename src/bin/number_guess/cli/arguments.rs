//! Parses the command line. The doc comments on the types that derive clap's traits are the text of
//! `--help`.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use number_guess::text::printable;
use number_guess::{Game, Rules, RulesError, Workbook};

use super::recover::RecoverOptions;
use crate::command_text;
use crate::session::{Help, Session};

const WORKBOOK_NAME: &str = "number_guess.xlsx";
const OUTPUT_FOLDER: &str = "output/";

const EXAMPLES: &str = "\
Examples:
  number_guess                      Five guesses at a number from 1 to 100
  number_guess --game hot-cold      1 to 1000, until you find it
  number_guess --explain            Learn what each clue rules out
  number_guess --max 20 --rounds 3  Your own range and rounds
  number_guess --daily              Today's number, the same for everyone
  number_guess open                 See the coloured table
  number_guess review               Compare your last game with perfect play
  number_guess reset_game           Clear the coloured table, keep the history

Exit status: 0 done (a lost game too), 1 error, 2 wrong usage, 130 Ctrl-C";

/// Guess the number, and keep every game in a coloured workbook
#[derive(Parser)]
#[command(name = "number_guess", bin_name = "number_guess", version, after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// The workbook that keeps the games [default: output/number_guess.xlsx]
    #[arg(short, long, global = true, value_name = "PATH", value_hint = ValueHint::FilePath)]
    #[arg(env = "NUMBER_GUESS_WORKBOOK", hide_env_values = true)]
    workbook: Option<PathBuf>,

    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play, then save the game (the default)
    Play(PlayOptions),
    /// Play in a desktop window
    Window(PlayOptions),
    /// Clear the coloured table of guesses, and keep the history of games
    #[command(name = "reset_game", visible_alias = "reset", alias = "reset-game")]
    Reset {
        /// Clear the history too, after asking
        #[arg(long)]
        all: bool,
        /// Do not ask
        #[arg(short, long)]
        yes: bool,
    },
    /// Open the workbook in your spreadsheet program
    Open,
    /// Print the table that the workbook holds
    Show(OutputOptions),
    /// Print statistics over the history
    Stats(OutputOptions),
    /// Compare a game with perfect play
    Review {
        /// Its number in the history [default: the last game]
        #[arg(value_name = "N")]
        number: Option<u32>,
        #[command(flatten)]
        output: OutputOptions,
    },
    /// Rank a class from the files that the pupils handed in
    Rank(RankOptions),
    /// Bring back a damaged or deleted workbook, or add the games of another file
    Recover(RecoverOptions),
    /// Write a file to play in a spreadsheet program, by typing into cells
    Worksheet(WorksheetOptions),
    /// Write a file to play in a spreadsheet program, with buttons and macros
    Xlsm(XlsmOptions),
    /// Print completions for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct OutputOptions {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Default, PartialEq)]
pub(super) struct PlayOptions {
    #[command(flatten)]
    rules: RulesOptions,
    /// Draw the first secret from this seed, the same on every machine
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "secret",
        allow_negative_numbers = true
    )]
    seed: Option<u64>,
    /// Fix the first secret, for marking and demonstrations
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    secret: Option<u32>,
    /// Play today's number, the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "secret"])]
    daily: bool,
    /// After each guess, say which numbers are left and why
    #[arg(long)]
    explain: bool,
    /// Show the numbers still possible and the best guess at each prompt
    #[arg(long)]
    hints: bool,
}

#[derive(Args)]
pub(super) struct RankOptions {
    /// Workbooks (.xlsx, .xlsm, .ods, .xls), or folders and zips that hold them
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
    /// Compare with an earlier lesson, whose files are in this folder or zip
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub before: Option<PathBuf>,
    /// Also write the ranking as a workbook, with a summary for the class and every game
    #[arg(long, value_name = "FILE.xlsx", value_hint = ValueHint::FilePath)]
    pub out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    pub force: bool,
    #[command(
        flatten,
        next_help_heading = "Rules (without any, those that most worksheets hold)"
    )]
    pub rules: RulesOptions,
}

#[derive(Args)]
#[command(mut_arg("rounds", |rounds| rounds.help("The number of guesses, up to 30")))]
pub(super) struct WorksheetOptions {
    /// Where to write it [default: output/number_guess_worksheet.xlsx]
    #[arg(value_hint = ValueHint::FilePath)]
    pub path: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    /// The number of games, up to 100
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10,
        allow_negative_numbers = true
    )]
    pub games: u32,
    /// Draw the secrets from seeds N, N+1 and so on [default: a random one, which is printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub(super) struct XlsmOptions {
    /// Where to write it [default: output/number_guess.xlsm, or --workbook if that is an .xlsm]
    #[arg(value_hint = ValueHint::FilePath)]
    pub path: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    /// Draw the first 50 secrets after each opening from seeds N, N+1 and so on
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args, Default, PartialEq)]
pub(super) struct RulesOptions {
    /// Which game [default: five-rounds]
    #[arg(long, value_name = "GAME")]
    game: Option<GameName>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args, Default, PartialEq)]
pub(super) struct Limits {
    /// The lowest number, from 0
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min: Option<u32>,
    /// The highest number, up to 1000000000
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max: Option<u32>,
    /// The number of guesses, up to 1000
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rounds: Option<u32>,
}

#[derive(Clone, PartialEq)]
struct GameName(Rules);

impl ValueEnum for GameName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<GameName>> =
            LazyLock::new(|| Rules::STANDARD.map(GameName).into());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.name()))
    }
}

/// Returns the command and the workbook's path. Exits the process on wrong usage, `--help` and
/// `--version`.
pub(super) fn parse() -> (Command, PathBuf) {
    let Arguments {
        command,
        workbook,
        play,
    } = Arguments::try_parse().unwrap_or_else(|error| exit_with_parse_error(error));
    if let Some(path) = &workbook {
        command_text::remember_chosen_workbook(path);
    }
    let workbook = workbook.unwrap_or_else(|| default_path(WORKBOOK_NAME));
    match command {
        None => (Command::Play(play), workbook),
        Some(command) if play == PlayOptions::default() => (command, workbook),
        Some(_) => exit_with_usage_error(
            "the options of a game go after its command, as in `number_guess play --max 20`",
        ),
    }
}

/// Returns the path for a file called `name`, if the user has given none.
///
/// That path is in the folder `output`, unless the only workbook is in the current folder, as it is
/// after `cd output`. A deleted workbook that can be restored counts only if neither exists.
pub(super) fn default_path(name: &str) -> PathBuf {
    let folders = [OUTPUT_FOLDER, ""];
    let workbook_in = |folder: &str| Workbook::at(format!("{folder}{WORKBOOK_NAME}"));
    let existing = folders
        .into_iter()
        .find(|folder| workbook_in(folder).path().exists());
    let deleted = || {
        folders
            .into_iter()
            .find(|folder| workbook_in(folder).was_deleted())
    };
    format!(
        "{}{name}",
        existing.or_else(deleted).unwrap_or(OUTPUT_FOLDER)
    )
    .into()
}

/// Prints clap's message and exits. clap would print a wrong argument unchanged, with any control
/// characters in it, so the arguments are sanitised and parsed again to get a safe message.
fn exit_with_parse_error(error: clap::Error) -> ! {
    let sanitised = env::args_os().map(|argument| printable(&argument.to_string_lossy()));
    match Arguments::try_parse_from(sanitised) {
        Err(error) => error.exit(),
        Ok(_) => exit_with_usage_error(&printable(&error.kind().to_string())),
    }
}

pub(super) fn exit_with_usage_error(message: &str) -> ! {
    Arguments::command()
        .error(ErrorKind::ValueValidation, message)
        .exit()
}

/// Returns the value of `result`, or exits with a usage error that says to change `flags`.
fn unwrap_or_exit<T>(result: Result<T, RulesError>, flags: &str) -> T {
    result.unwrap_or_else(|error| exit_with_usage_error(&format!("{error}. Change {flags}.")))
}

impl Limits {
    /// Returns `rules` with the range and rounds from the command line. Exits if those are not
    /// valid.
    pub fn apply(&self, rules: Rules) -> Rules {
        let (lowest, highest) = rules.range().into_inner();
        let ranged = rules.with_range(self.min.unwrap_or(lowest), self.max.unwrap_or(highest));
        let rules = unwrap_or_exit(ranged, "--min or --max");
        match self.rounds {
            Some(rounds) => unwrap_or_exit(rules.with_rounds(rounds), "--rounds"),
            None => rules,
        }
    }
}

impl RulesOptions {
    pub fn rules(&self) -> Rules {
        self.limits
            .apply(self.game.as_ref().map_or(Rules::FIVE_ROUNDS, |game| game.0))
    }
}

impl PlayOptions {
    /// Starts a session. Only its first game is affected by `--seed`, `--secret` and `--daily`.
    pub fn session(&self, workbook: Workbook) -> Session {
        let rules = self.rules.rules();
        let game = match (self.secret, self.seed) {
            (Some(secret), _) => unwrap_or_exit(Game::with_secret(rules, secret), "--secret"),
            (None, Some(seed)) => Game::with_seed(rules, seed),
            (None, None) => Game::new(rules),
        };
        let help = Help {
            advice: self.hints,
            explain: self.explain,
        };
        let mut session = Session::new(workbook, game, help);
        if self.daily {
            session.choose_todays_number();
        }
        session
    }
}
