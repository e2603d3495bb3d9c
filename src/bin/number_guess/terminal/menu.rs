//! Shows a menu with dialoguer's `Select`.

use std::io::{self, ErrorKind};
use std::sync::{Once, mpsc};
use std::{panic, thread};

use dialoguer::Select;
use dialoguer::console::{Term, truncate_str};

use super::raw_mode::RawMode;
use super::theme::theme;
use super::{StopReason, eprint_line, signals};

/// The fewest rows that a menu needs: the prompt, one item, and the cursor's line under them.
const MIN_ROWS: u16 = 3;
/// The fewest columns in which the prompt fits on one line.
const MIN_COLUMNS: u16 = 16;
/// The columns that an item cannot use: the mark before it, and one for the cursor.
const MARGIN: u16 = 3;
const THREAD_NAME: &str = "menu";

/// Shows a menu and returns the index of the chosen item. Returns `None` for Esc or `q`, and if the
/// terminal is too small.
pub(super) fn choose(
    prompt: &'static str,
    items: &[impl AsRef<str>],
) -> Result<Option<usize>, StopReason> {
    let (rows, columns) = Term::stderr().size();
    if rows < MIN_ROWS || columns < MIN_COLUMNS {
        return Ok(report_too_small());
    }
    // Items are truncated, because dialoguer would not erase all of an item that wrapped.
    let fit = |item: &str| truncate_str(item, (columns - MARGIN).into(), "").into_owned();
    let items: Vec<String> = items.iter().map(|item| fit(item.as_ref())).collect();
    signals::install_handlers();
    let raw_mode = RawMode::for_dialoguer()?;
    // dialoguer blocks while it reads, so it runs on its own thread and this thread checks for
    // signals.
    let (sender, answer) = mpsc::channel();
    thread::Builder::new()
        .name(THREAD_NAME.to_owned())
        .spawn(move || sender.send(select(prompt, &items)))?;
    signals::wait_for(&answer, || {
        signals::check_terminal()?;
        if signals::was_resumed() {
            raw_mode.reapply()?;
        }
        Ok(())
    })
}

fn select(prompt: &str, items: &[String]) -> Result<Option<usize>, StopReason> {
    // dialoguer panics if the terminal shrinks to two rows while the menu is shown.
    silence_menu_panics();
    let answer = panic::catch_unwind(|| {
        Select::with_theme(&theme())
            .with_prompt(prompt)
            .items(items)
            .default(0)
            .interact_opt()
    });
    match answer {
        Ok(chosen) => chosen.map_err(stop_reason),
        Err(_) => Ok(report_too_small()),
    }
}

fn stop_reason(error: dialoguer::Error) -> StopReason {
    match io::Error::from(error).kind() {
        ErrorKind::Interrupted => signals::CTRL_C,
        // Reading from or drawing on a terminal fails only after the terminal has closed.
        _ => signals::HANG_UP,
    }
}

/// Installs a panic hook that prints nothing for a panic on the menu's thread.
fn silence_menu_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let default_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if thread::current().name() != Some(THREAD_NAME) {
                default_hook(panic);
            }
        }));
    });
}

fn report_too_small() -> Option<usize> {
    eprint_line("Make this window larger to get the menu next time.");
    None
}
