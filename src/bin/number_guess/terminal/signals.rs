//! Catches the signals that would kill the process, so that the game can be saved before it exits.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

#[cfg(unix)]
use signal_hook::flag;

use super::StopReason;

pub(super) const CTRL_C: StopReason = StopReason::Signal(SIGINT);
pub(super) const HANG_UP: StopReason = StopReason::Signal(SIGHUP);
const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
pub(super) const CHECK_INTERVAL: Duration = Duration::from_millis(50);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static RESUMED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Starts catching signals. Call this once there is a game to lose. Until then, a signal should
/// simply kill the process.
pub(crate) fn install_handlers() {
    static ONCE: Once = Once::new();
    // An error is ignored, because the game can still be played if a signal cannot be caught.
    ONCE.call_once(|| {
        let _ = register();
    });
}

#[cfg(unix)]
fn register() -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGTERM};

    // A second Ctrl-C ends the process at once, in case a save hangs.
    let interrupted = Arc::<AtomicBool>::default();
    flag::register_conditional_default(SIGINT, interrupted.clone())?;
    flag::register(SIGINT, interrupted)?;
    flag::register(SIGCONT, RESUMED.clone())?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
    }
    Ok(())
}

/// Registers the console handlers. Windows ends the process as soon as the handler for a closed
/// console returns. Tokio's handler never returns, which leaves five seconds for the save.
#[cfg(windows)]
fn register() -> io::Result<()> {
    use std::{process, thread};
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    fn interrupt() {
        // A second Ctrl-C ends the process at once, in case a save hangs.
        if RECEIVED.swap(SIGINT as usize, Ordering::SeqCst) == SIGINT as usize {
            process::exit(128 + SIGINT);
        }
    }

    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let _context = runtime.enter();
    let (mut interrupts, mut breaks, mut closes) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    runtime.spawn(async move {
        while interrupts.recv().await.is_some() {
            interrupt();
        }
    });
    runtime.spawn(async move {
        while breaks.recv().await.is_some() {
            interrupt();
        }
    });
    thread::spawn(move || {
        while runtime.block_on(closes.recv()).is_some() {
            RECEIVED.store(SIGHUP as usize, Ordering::SeqCst);
        }
    });
    Ok(())
}

/// Stops `SIGXFSZ` from killing the process. A write past the file size limit then fails with an
/// error, as it does on a full disk.
pub(crate) fn ignore_file_size_signal() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Returns an error if a signal has asked the process to stop.
pub(crate) fn check() -> Result<(), StopReason> {
    match RECEIVED.load(Ordering::SeqCst) {
        0 => Ok(()),
        signal => Err(StopReason::Signal(signal as i32)),
    }
}

/// Returns whether the process has been suspended and resumed since the last call.
pub(super) fn was_resumed() -> bool {
    RESUMED.swap(false, Ordering::SeqCst)
}

/// Blocks until `input` delivers a value or a signal arrives, and calls `on_tick` regularly in the
/// meantime. Input is read on its own thread, because a blocking read cannot be interrupted.
pub(super) fn wait_for<T>(
    input: &Receiver<Result<T, StopReason>>,
    mut on_tick: impl FnMut() -> Result<(), StopReason>,
) -> Result<T, StopReason> {
    loop {
        check()?;
        let received = input.recv_timeout(CHECK_INTERVAL);
        on_tick()?;
        match received {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => return Err(StopReason::EndOfInput),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// Returns an error if the terminal has closed. crossterm may not report that, and SIGHUP does not
/// reach every process.
pub(super) fn check_terminal() -> Result<(), StopReason> {
    if io::stdin().is_terminal() {
        Ok(())
    } else {
        Err(HANG_UP)
    }
}
