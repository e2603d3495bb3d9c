//! Opens a workbook in the user's spreadsheet program.

use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use number_guess::text::shown;

/// A launcher that cannot help says so at once. One that can may run as long as the program does.
const FAILURE_TIMEOUT: Duration = Duration::from_millis(1500);

/// Either way, the result is a message for the user.
pub fn launch(file: &Path) -> Result<String, String> {
    // An absolute path cannot be taken for an option or a web address.
    let absolute = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_desktop =
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(is_set);
    let mut launchers = open::commands(&absolute);
    // A bare desktop may have LibreOffice, but nothing that knows which program opens what.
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

fn try_launcher(mut launcher: Command) -> bool {
    // In its own group, the spreadsheet program is spared a Ctrl-C that is meant for the game.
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
    // Explorer, the fallback where PowerShell is barred, reports a failure whatever happens.
    if launcher.get_program() == "explorer.exe" {
        return true;
    }
    let (sender, succeeded) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait().is_ok_and(|status| status.success())));
    succeeded.recv_timeout(FAILURE_TIMEOUT).unwrap_or(true)
}
