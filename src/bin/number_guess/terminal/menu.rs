//! A list to choose from, which is dialoguer's `Select`.

use std::io::{self, ErrorKind};
use std::sync::{Once, mpsc};
use std::{panic, thread};

use dialoguer::Select;
use dialoguer::console::{Term, truncate_str};

use super::raw_mode::RawMode;
use super::theme::theme;
use super::{StopReason, eprint_line, signals};

/// The prompt, one item, and the cursor's line under them.
const MIN_ROWS: u16 = 3;
/// The prompt fits on one line.
const MIN_COLUMNS: u16 = 16;
/// The mark before an item, and a column for the cursor.
const MARGIN: u16 = 3;
const THREAD_NAME: &str = "menu";

/// The index of the chosen item. It is `None` for Esc or `q`, and in a terminal that is too small.
pub(super) fn choose(prompt: &'static str, items: &[String]) -> Result<Option<usize>, StopReason> {
    let (rows, columns) = Term::stderr().size();
    if rows < MIN_ROWS || columns < MIN_COLUMNS {
        return Ok(report_too_small());
    }
    // dialoguer would not erase all of an item that wrapped.
    let fitted = |item: &String| truncate_str(item, (columns - MARGIN).into(), "").into_owned();
    let items: Vec<String> = items.iter().map(fitted).collect();

    signals::install_handlers();
    let raw_mode = RawMode::for_dialoguer()?;
    // It blocks in a read, so it gets a thread, and this one listens for signals.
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
    // dialoguer gives up with a panic if the terminal shrinks to two rows while it shows.
    silence_menu_panics();
    let answer = panic::catch_unwind(|| {
        Select::with_theme(&theme())
            .with_prompt(prompt)
            .items(items)
            .default(0)
            .interact_opt()
            .map_err(io::Error::from)
    });
    match answer {
        Ok(Ok(chosen)) => Ok(chosen),
        Ok(Err(error)) if error.kind() == ErrorKind::Interrupted => Err(signals::CTRL_C),
        // A terminal refuses to be read or drawn on only once it has closed.
        Ok(Err(_)) => Err(signals::HANG_UP),
        Err(_) => Ok(report_too_small()),
    }
}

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
