//! Opens a workbook in the user's spreadsheet program.

use std::path::{self, Path};
use std::time::Duration;

use number_guess::text::shown;

use crate::command_text::command;

/// How long to wait for the system to report that it cannot open the file. After a success, the
/// system's launcher may run for as long as the spreadsheet program does.
const FAILURE_TIMEOUT: Duration = Duration::from_millis(1500);

/// Opens `file` in a spreadsheet program. Both `Ok` and `Err` hold a message for the user.
pub fn launch(file: &Path) -> Result<String, String> {
    // An absolute path cannot be mistaken for a web address.
    let opened = path::absolute(file).and_then(|file| {
        if cfg!(windows) {
            // Only this call asks Windows directly. The other needs PowerShell.
            open::that_detached(file)
        } else {
            open::that_detached_with_timeout(file, FAILURE_TIMEOUT)
        }
    });
    match opened {
        Ok(()) => Ok(format!("Opening {}", shown(file))),
        Err(_) => Err(format!(
            "no spreadsheet program would open {}. Open it yourself, or print its table with {}.",
            shown(file),
            command("show")
        )),
    }
}
