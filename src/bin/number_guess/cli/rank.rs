//! The `rank` command, which prints the ranking and reports the games and files that were left out.

use std::io::{self, IsTerminal};
use std::path::Path;

use dialoguer::console::{Term, measure_text_width, truncate_str};
use number_guess::text::{count, one_decimal, percent, printable, shown};
use number_guess::{CompareError, Error, ErrorKind, Ranking, Rules, Standing};

use super::arguments::{RankOptions, RulesOptions, exit_with_usage_error};
use super::exports::overwrite;
use super::failure::Failure;
use super::reports::print_json;
use crate::terminal::tables::{bold_line, grid};
use crate::terminal::{Spinner, eprint, eprint_line, print, print_line};

/// A column of figures: its heading, its heading on a narrow screen, and a player's figure.
type Column = (&'static str, &'static str, fn(&Standing) -> Option<String>);

const MIN_NAME_WIDTH: usize = 10;

pub(super) fn rank(options: &RankOptions) -> Result<(), Failure> {
    // The name is checked before the files are read, because reading may take a long time.
    if let Some(path) = &options.out
        && !has_extension(path, "xlsx")
    {
        exit_with_usage_error("the name after --out must end in .xlsx");
    }
    let rules = (options.rules != RulesOptions::default()).then(|| options.rules.rules());
    let mut ranking = read_ranking(&options.paths, rules);
    let has_players = !ranking.standings.is_empty();
    if has_players && let Some(path) = &options.before {
        compare(&mut ranking, path)?;
    }
    let out = options.out.as_deref().filter(|_| has_players);
    // The terminal may be on a projector, so it names nobody if a workbook has the details.
    if let Some(path) = out.filter(|_| !options.output.json && io::stdout().is_terminal()) {
        write(&ranking, path, options.force)?;
        print_summary(&ranking)?;
        report_rules_and_lessons(&ranking);
        if let files @ 1.. = ranking.failures.len() + ranking.other_files.len() {
            let files = count(files, "file", "files");
            eprint_line(&format!(
                "note: the sheet Teacher lists {files} that could not be ranked."
            ));
        }
    } else {
        if options.output.json {
            print_json(&ranking.standings)?;
        } else if has_players {
            print_table(&ranking)?;
            print_summary(&ranking)?;
        }
        report_rules_and_lessons(&ranking);
        report_files(&ranking);
        if let Some(path) = out {
            write(&ranking, path, options.force)?;
        }
    }
    match (ranking.standings.len(), ranking.failures.len()) {
        (0, 0) => Err("there are no workbooks to rank there.".to_owned().into()),
        // Each failure has already been printed, so there is no message to add.
        (0, _) => Err(Failure {
            message: None,
            status: 1,
        }),
        (_, 0) => Ok(()),
        (ranked, failed) => {
            let ranked = count(ranked, "file was", "files were");
            Err(format!("{ranked} ranked, but {failed} could not be read.").into())
        }
    }
}

/// Compares `ranking` with the lesson at `path`. The files of that lesson which could not be read
/// are added to the ranking's failures.
fn compare(ranking: &mut Ranking, path: &Path) -> Result<(), Failure> {
    let before = read_ranking(&[path], Some(ranking.rules));
    match (ranking.compare_with(&before), before.failures.first()) {
        (Ok(()), _) => {
            ranking.failures.extend(before.failures);
            Ok(())
        }
        (Err(CompareError::NoGames), Some(failure)) => {
            Err(format!("{failure} {}", Ranking::remedy(failure)).into())
        }
        (Err(error), _) => {
            Err(format!("{}: {error}. Check the name after --before.", shown(path)).into())
        }
    }
}

fn read_ranking(paths: &[impl AsRef<Path>], rules: Option<Rules>) -> Ranking {
    let spinner = Spinner::start("Looking for workbooks");
    let progress = |done: usize, all: usize| {
        spinner.set_message(format!("Reading file {} of {all}", done + 1))
    };
    match rules {
        Some(rules) => Ranking::of(paths, rules, progress),
        None => Ranking::by_usual_rules(paths, progress),
    }
}

fn write(ranking: &Ranking, path: &Path, force: bool) -> Result<(), Failure> {
    ranking
        .write(path, overwrite(force))
        .map_err(write_failure)?;
    // This goes to standard error, because standard output may be JSON.
    eprint_line(&format!("Wrote {}", shown(path)));
    Ok(())
}

fn print_summary(ranking: &Ranking) -> io::Result<()> {
    let sentences = [
        ranking.headline(),
        ranking.progress_headline(),
        ranking.progress_basis(),
    ];
    sentences
        .iter()
        .flatten()
        .try_for_each(|sentence| print_line(sentence))
}

/// Returns the columns of figures. Those for the earlier skill and for help are left out if they
/// would say nothing.
fn columns(ranking: &Ranking) -> Vec<Column> {
    let [_, _, skill, played, won, guesses, helped, _] = Ranking::HEADINGS;
    let mut columns: Vec<Column> = vec![
        (skill, skill, |one| one.skill.map(percent)),
        (played, played, |one| Some(one.played.to_string())),
        (won, won, |one| Some(one.won.to_string())),
        (guesses, "Guesses", |one| {
            one.average_guesses.map(one_decimal)
        }),
    ];
    if ranking.progress_headline().is_some() {
        let before = Ranking::SKILL_BEFORE_HEADING;
        columns.insert(1, (before, "Before", |one| one.skill_before.map(percent)));
    }
    if ranking.standings.iter().any(|one| one.helped > 0) {
        columns.push((helped, "Help", |one| Some(one.helped.to_string())));
    }
    columns
}

/// Prints the ranking as a table, without the players' file names, which only the JSON and the
/// workbook list. If the table is too wide for the screen, the headings and names are shortened,
/// and the notes are printed under it.
fn print_table(ranking: &Ranking) -> io::Result<()> {
    print(&bold_line(&ranking.rules.full_title()))?;
    let columns = columns(ranking);
    let rows = ranking
        .standings
        .iter()
        .map(|one| row(&columns, one, printable(&one.player), notes(one)));
    let table = grid(&headings(columns.iter().map(|column| column.0)), rows);
    let width = table.lines().next().map_or(0, measure_text_width);
    match Term::stdout().size_checked() {
        Some((_, screen)) if width > screen.into() => {
            print_narrow_table(ranking, &columns, screen.into())
        }
        _ => print(&table),
    }
}

fn print_narrow_table(ranking: &Ranking, columns: &[Column], screen: usize) -> io::Result<()> {
    let headings = headings(columns.iter().map(|column| column.1));
    // Each column has a border and two spaces around its heading. The names take the remaining
    // width.
    let width: usize = headings.iter().map(|heading| heading.len() + 3).sum();
    let name_width = (screen + headings[1].len())
        .saturating_sub(width + 1)
        .max(MIN_NAME_WIDTH);
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut footnotes: Vec<String> = Vec::new();
    for standing in &ranking.standings {
        let player = printable(&standing.player);
        let mut mark = String::new();
        if !standing.notes.is_empty() {
            mark = format!("[{}]", footnotes.len() + 1);
            footnotes.push(format!("{mark} {player}: {}", notes(standing)));
        }
        let player = truncate_str(&player, name_width, "…").into_owned();
        rows.push(row(columns, standing, player, mark));
    }
    print(&grid(&headings, rows))?;
    footnotes
        .iter()
        .try_for_each(|footnote| print_line(footnote))
}

fn headings(figures: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let place_and_player = Ranking::HEADINGS.into_iter().take(2);
    Vec::from_iter(
        place_and_player
            .chain(figures)
            .chain([Ranking::NOTES_HEADING]),
    )
}

fn row(columns: &[Column], standing: &Standing, player: String, notes: String) -> Vec<String> {
    let mut cells = vec![standing.place.to_string(), player];
    for (_, _, figure) in columns {
        cells.push(figure(standing).unwrap_or("-".to_owned()));
    }
    cells.push(notes);
    cells
}

fn notes(standing: &Standing) -> String {
    printable(&standing.notes.join(" "))
}

/// Says if the files seem to be from two lessons, or have games by other rules. It names no pupil.
fn report_rules_and_lessons(ranking: &Ranking) {
    if ranking.has_two_lessons && ranking.progress_headline().is_none() {
        eprint_line(
            "note: these files seem to be from two lessons. To compare them, rank the second with \
             --before and the first, as in `number_guess rank second.zip --before first.zip`.",
        );
    }
    if !ranking.left_out.is_empty() {
        let games = |(rules, &games): (&Rules, &u32)| {
            format!(
                "{} of {}",
                count(games as usize, "game", "games"),
                rules.full_title()
            )
        };
        eprint_line(&format!(
            "note: only {} is ranked, which leaves out {}. To rank by other rules, give them with \
             --game, --min, --max or --rounds.",
            ranking.rules.full_title(),
            Vec::from_iter(ranking.left_out.iter().map(games)).join(", "),
        ));
    }
}

/// Lists the files that could not be ranked.
fn report_files(ranking: &Ranking) {
    if !ranking.other_files.is_empty() {
        eprint_line(&format!(
            "note: {} cannot be ranked. Where it is someone's work, ask for their workbook itself, \
             saved as .xlsx:",
            count(ranking.other_files.len(), "other file", "other files")
        ));
        for file in &ranking.other_files {
            eprint(&format!("  {}\n", shown(file)));
        }
    }
    for failure in &ranking.failures {
        eprint_line(&format!("error: {failure} {}", Ranking::remedy(failure)));
    }
}

/// Converts an error from writing `--out` into a failure. The usual remedy for a wrong file
/// mentions `--workbook`, which is not the option that named this file.
fn write_failure(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::Foreign => format!("{error} Give another name.").into(),
        _ => error.into(),
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
