//! The `window` command. It runs the window and then reports its saves in the terminal. In a build
//! without the window, it says how to get one.

#[cfg(feature = "window")]
pub(super) use with_window::play;

#[cfg(not(feature = "window"))]
pub(super) fn play(
    _: number_guess::Game,
    _: Option<number_guess::Daily>,
    _: crate::help::HelpOptions,
    _: &std::path::Path,
) -> Result<(), super::failure::Failure> {
    let message = "this build has no window. In the project's folder, run \
                   `cargo run --release --features window -- window`, or install it with \
                   `cargo install --locked --path . --features window`.";
    Err(message.to_owned().into())
}

#[cfg(feature = "window")]
mod with_window {
    use std::path::Path;

    use number_guess::{Daily, Game, Saved, Workbook};

    use crate::cli::failure::Failure;
    use crate::cli::saving;
    use crate::help::HelpOptions;
    use crate::messages::{
        Operation, PRACTICE, RunMode, describe_notice, describe_save, error_with_remedy,
    };
    use crate::terminal::{READING, Spinner, eprint_line, print, print_line, signals, tables};
    use crate::window::{self, Options, SaveResult};

    pub fn play(
        first_game: Game,
        daily: Option<Daily>,
        help: HelpOptions,
        path: &Path,
    ) -> Result<(), Failure> {
        let mut workbook = Workbook::at(path);
        Spinner::during(READING, || workbook.check())?;
        let options = Options {
            first_game,
            daily,
            help,
        };
        signals::install_handlers();
        let results = window::run(options, workbook).map_err(|cause| {
            format!("cannot open a window: {cause}. Play in the terminal with `number_guess play`.")
        })?;
        // The window may have closed before a save finished, so the saves are reported in the
        // terminal too.
        let last = results.len();
        let mut outcome: Result<(), Failure> = Ok(());
        for (number, result) in (1..).zip(results) {
            let Err(failure) = report(result, number == last) else {
                continue;
            };
            // Only the last failure is returned, so an earlier one is printed here.
            if let Err(earlier) = outcome
                && let Some(message) = earlier.message
            {
                eprint_line(&format!("error: {message}"));
            }
            outcome = Err(failure);
        }
        outcome?;
        Ok(signals::check()?)
    }

    /// Reports one save in the terminal. Only the last report says where the save went, because
    /// that also applies to the earlier saves.
    fn report(result: SaveResult, is_last: bool) -> Result<(), Failure> {
        let report_saved = |operation: Operation, saved: &Saved| {
            if is_last {
                saving::report(operation, saved)
            } else {
                let (_, notices) = describe_save(operation, saved, RunMode::SingleCommand);
                for notice in &notices {
                    saving::warn(notice);
                }
                Ok(())
            }
        };
        match result {
            SaveResult::Game {
                game,
                share_line,
                saved,
            } => {
                let reported = match saved {
                    Ok(Some(saved)) => report_saved(Operation::SaveGame, &saved),
                    Ok(None) => {
                        eprint_line(PRACTICE);
                        Ok(())
                    }
                    Err(error) => {
                        let _ = print(&tables::game(&game));
                        Err(error.into())
                    }
                };
                let shared = match share_line {
                    Some(line) => print_line(&line),
                    None => Ok(()),
                };
                reported?;
                Ok(shared?)
            }
            SaveResult::Reset(saved) => report_saved(Operation::Reset, &saved?),
            SaveResult::Merge(saved) => {
                match saved {
                    Ok(saved) => {
                        for notice in &saved.notices {
                            eprint_line(&describe_notice(notice));
                        }
                    }
                    Err(error) => saving::warn(&error_with_remedy(&error)),
                }
                Ok(())
            }
        }
    }
}
