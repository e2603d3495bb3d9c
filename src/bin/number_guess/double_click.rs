//! Handles a start from a file manager. In that case no shell has chosen the working folder, and no
//! terminal stays open to show an error.

use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use dialoguer::console::Term;
use number_guess::Workbook;
use number_guess::text::shown;

use crate::cli::{self, failure::Failure};
use crate::terminal::eprint_line;

const UNPACK_FIRST: &str = "Number Guess was started in a temporary folder, where your games would \
    be lost. Unpack the download first (right-click it and choose Extract), into a folder such as \
    Documents, and start the program there.";

/// The two ways in which a file manager starts the program.
#[derive(Clone, Copy)]
pub enum DoubleClick {
    /// Windows opens a console for the program, and closes it as soon as the program ends.
    OwnConsole,
    /// A Linux desktop opens no terminal, so the game has to be played in its window.
    NoTerminal,
}

impl DoubleClick {
    /// Returns how a file manager started the program, or `None` if a shell or a script started it.
    pub fn detect() -> Option<Self> {
        let arguments = Vec::from_iter(env::args_os().skip(1));
        // The download's "Play in a window" script passes the single argument `window`, and a
        // shortcut might do the same.
        let only_plays = arguments.is_empty() || arguments == ["window"];
        if only_plays && io::stdin().is_terminal() && is_alone_on_its_console() {
            Some(Self::OwnConsole)
        } else if arguments.is_empty() && has_only_a_display() {
            Some(Self::NoTerminal)
        } else {
            None
        }
    }

    pub fn play(self) -> Result<(), Failure> {
        let folder_error = |error: io::Error| format!("cannot find the program's folder: {error}");
        let program = env::current_exe().map_err(folder_error)?;
        choose_working_folder(&program).map_err(folder_error)?;
        let workbook = path::absolute(cli::workbook_path()).map_err(folder_error)?;
        if is_temporary(&program) || is_temporary(&workbook) {
            return Err(UNPACK_FIRST.to_owned().into());
        }
        match self {
            Self::OwnConsole => {
                eprint_line(&format!("Your games are kept in {}\n", shown(&workbook)));
                cli::run()
            }
            Self::NoTerminal => play_in_a_window(&program, &workbook),
        }
    }

    /// Keeps an error that was just printed on the screen, and returns when the user has dismissed
    /// it.
    pub fn keep_on_screen(self, message: &str) {
        match self {
            Self::OwnConsole => {
                eprint_line("\nPress any key to close this window.");
                let _ = Term::stderr().read_key();
            }
            Self::NoTerminal => show_in_a_window(message),
        }
    }
}

/// Changes to the program's folder, unless the workbook is, or was, in the current folder. The user
/// did not choose the current folder: the Windows Start menu, for example, uses `System32`.
fn choose_working_folder(program: &Path) -> io::Result<()> {
    let workbook = Workbook::at(cli::workbook_path());
    let is_here = workbook.path().exists() || workbook.was_deleted();
    match program.parent() {
        Some(folder) if !is_here => env::set_current_dir(folder),
        _ => Ok(()),
    }
}

/// Returns whether `path` is in the temporary folder or in `~/.cache`. A program that is started
/// from inside its archive is first copied to one of those folders.
fn is_temporary(path: &Path) -> bool {
    let mut folders = vec![env::temp_dir()];
    if let Some(home) = env::home_dir() {
        folders.push(home.join(".cache"));
    }
    // Windows may spell one folder in two ways, as `ALEXAN~1` and `Alexandra`.
    let canonical = |path: &Path| fs::canonicalize(path).ok();
    let temporary: Vec<PathBuf> = folders
        .iter()
        .filter_map(|folder| canonical(folder))
        .collect();
    path.ancestors()
        .filter_map(canonical)
        .any(|folder| temporary.contains(&folder))
}

/// Runs the `window` command as a child process, to capture the errors that it would print to a
/// terminal.
fn play_in_a_window(program: &Path, workbook: &Path) -> Result<(), Failure> {
    let output = Command::new(program)
        .args(["window", "--workbook"])
        .arg(workbook)
        .stdout(Stdio::null())
        .output()
        .map_err(|error| format!("cannot start {}: {error}", shown(program)))?;
    if output.status.success() {
        return Ok(());
    }
    let printed = String::from_utf8_lossy(&output.stderr).replace("error: ", "");
    let message = match printed.trim() {
        "" => None,
        text => Some(text.to_owned()),
    };
    Err(Failure { message, status: 1 })
}

/// Returns whether this is the only process attached to its console. A shell that had started the
/// program would be attached too. The `win32console` crate pads the list of processes with zeros.
#[cfg(windows)]
fn is_alone_on_its_console() -> bool {
    win32console::console::WinConsole::get_process_list().is_ok_and(|processes| {
        let used = processes.into_iter().filter(|&process| process != 0);
        used.eq([std::process::id()])
    })
}

#[cfg(not(windows))]
fn is_alone_on_its_console() -> bool {
    false
}

/// Returns whether the window is the only way to play: there is a display, but no terminal, no
/// input, and no script that reads the output.
fn has_only_a_display() -> bool {
    if !cfg!(all(target_os = "linux", feature = "window")) {
        return false;
    }
    let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let stream = |number: u8| fs::read_link(format!("/proc/self/fd/{number}")).unwrap_or_default();
    ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(is_set)
        && fs::File::open("/dev/tty").is_err()
        && stream(0) == Path::new("/dev/null")
        && !stream(1).to_string_lossy().starts_with("pipe:")
}

#[cfg(feature = "window")]
fn show_in_a_window(message: &str) {
    use eframe::egui::{CentralPanel, Event, RichText, ViewportBuilder, ViewportCommand};

    let message = RichText::new(message).size(16.0);
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default().with_inner_size([520.0, 220.0]),
        ..Default::default()
    };
    // If the window cannot open either, there is nowhere left to report the error.
    let _ = eframe::run_ui_native("Number Guess: error", options, move |ui, _| {
        CentralPanel::default().show(ui, |ui| {
            ui.label(message.clone().strong());
            ui.label(RichText::new("\nPress any key to close this window.").size(16.0));
        });
        let is_key = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
        if ui.input(|input| input.events.iter().any(is_key)) {
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    });
}

#[cfg(not(feature = "window"))]
fn show_in_a_window(_: &str) {}
