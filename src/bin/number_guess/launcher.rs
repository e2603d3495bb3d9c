//! Opens a workbook in the user's spreadsheet program.

use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use number_guess::text::shown;

/// How long to wait for a launcher, such as `xdg-open`, to fail. A launcher that cannot open the
/// file exits at once. One that succeeds may run for as long as the spreadsheet program does.
const FAILURE_TIMEOUT: Duration = Duration::from_millis(1500);

/// Opens `file` in a spreadsheet program. Both `Ok` and `Err` hold a message for the user.
pub fn launch(file: &Path) -> Result<String, String> {
    // An absolute path cannot be mistaken for an option or a web address.
    let absolute = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_desktop =
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(is_set);
    let mut launchers = open::commands(&absolute);
    // A minimal desktop may have LibreOffice, but no tool that finds the program for a file type.
    if has_desktop {
        launchers.push(open::with_command(&absolute, "libreoffice"));
    }
    for launcher in launchers {
        if try_launcher(launcher) {
            return Ok(format!("Opening {}", shown(file)));
        }
    }
    let cause = if has_desktop {
        "no program is set up to open it. Install a spreadsheet program, such as LibreOffice"
    } else {
        "there is no display to open it on. Copy it to a desktop"
    };
    Err(format!(
        "{}: {cause}, or print its table with `number_guess show`.",
        shown(file)
    ))
}

/// Runs a launcher, and returns whether it seems to have opened the file.
fn try_launcher(mut launcher: Command) -> bool {
    // The spreadsheet program gets its own process group, so that a Ctrl-C meant for the game does
    // not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut launcher, 0);
    let Ok(mut child) = launcher
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
    else {
        return false;
    };
    // Explorer is the fallback where PowerShell is blocked. It reports a failure even when it
    // succeeds.
    if launcher.get_program() == "explorer.exe" {
        return true;
    }
    let (sender, succeeded) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait().is_ok_and(|status| status.success())));
    succeeded.recv_timeout(FAILURE_TIMEOUT).unwrap_or(true)
}
