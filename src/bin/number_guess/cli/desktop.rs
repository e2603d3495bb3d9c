//! `window`: joins the window to the command line, or says how to get a build that has one.

#[cfg(feature = "window")]
pub(super) use with_window::play;

#[cfg(not(feature = "window"))]
pub(super) fn play(
    _: number_guess::Game,
    _: Option<crate::daily::Daily>,
    _: crate::help::Help,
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

    use number_guess::{Game, Saved, Workbook};

    use crate::cli::failure::Failure;
    use crate::cli::saving;
    use crate::daily::Daily;
    use crate::help::Help;
    use crate::messages::{Afterwards, Deed, deletion_warning, describe, with_advice};
    use crate::terminal::{READING, Spinner, print, print_line, signals, tables, tell_line};
    use crate::window::{self, Options, Receipt};

    pub fn play(
        first_game: Game,
        daily: Option<Daily>,
        help: Help,
        path: &Path,
    ) -> Result<(), Failure> {
        let mut workbook = Workbook::at(path);
        Spinner::during(READING, || workbook.check())?;
        let warning = deletion_warning(&workbook);
        let options = Options {
            first_game,
            daily,
            help,
            warning,
        };
        signals::catch();
        let receipts = window::run(options, workbook).map_err(|cause| {
            format!("cannot open a window: {cause}. Play in the terminal with `number_guess play`.")
        })?;
        // The window may have closed before a save ended, so the terminal is told too.
        let last = receipts.len();
        let mut outcome: Result<(), Failure> = Ok(());
        let reports = (1..)
            .zip(receipts)
            .map(|(place, receipt)| report(receipt, place == last));
        for failure in reports.filter_map(Result::err) {
            if let Some(earlier) = outcome.err().and_then(|earlier| earlier.message) {
                tell_line(&format!("error: {earlier}"));
            }
            outcome = Err(failure);
        }
        outcome?;
        Ok(signals::check()?)
    }

    /// Only the last says where the save went, since it is true of the earlier ones too.
    fn report(receipt: Receipt, is_last: bool) -> Result<(), Failure> {
        let tell = |deed: Deed, saved: &Saved| {
            if is_last {
                saving::report(deed, saved)
            } else {
                let (_, notes) = describe(deed, saved, Afterwards::Ends);
                notes.iter().for_each(|note| saving::note(note));
                Ok(())
            }
        };
        match receipt {
            Receipt::Game {
                game,
                share_line,
                saved,
            } => {
                let reported = match saved {
                    Ok(saved) => tell(Deed::Game, &saved),
                    Err(error) => {
                        let _ = print(&tables::game(&game));
                        Err(error.into())
                    }
                };
                let shared = share_line.map_or(Ok(()), |line| print_line(&line));
                reported.and(shared.map_err(Failure::from))
            }
            Receipt::Reset(saved) => tell(Deed::Reset, &saved?),
            Receipt::CatchUp(saved) => {
                match saved {
                    Ok(saved) => saved.warnings.iter().for_each(|note| tell_line(note)),
                    Err(error) => saving::note(&with_advice(&error)),
                }
                Ok(())
            }
        }
    }
}
