//! The `rank` command, which prints the ranking and reports the games and files that were left out.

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

/// The headings that replace [`Ranking::HEADINGS`] on a narrow screen.
const SHORT_HEADINGS: [&str; 7] = [
    "Place", "Player", "Skill", "Played", "Won", "Guesses", "Help",
];
/// The position of the column with the earlier skill, which is shown only with `--before`.
const SKILL_BEFORE_COLUMN: usize = 3;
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
    if options.output.json {
        print_json(&ranking.standings)?;
    } else if has_players {
        print_table(&ranking)?;
        for headline in [ranking.headline(), ranking.progress_headline()]
            .into_iter()
            .flatten()
        {
            print_line(&headline)?;
        }
    }
    if ranking.has_two_lessons && options.before.is_none() {
        eprint_line(
            "note: these files seem to be from two lessons. To compare them, rank the second with \
             --before and the first, as in `number_guess rank second.zip --before first.zip`.",
        );
    }
    report_left_out(&ranking);
    if has_players && let Some(path) = &options.out {
        ranking
            .write(path, overwrite(options.force))
            .map_err(write_failure)?;
        // This goes to standard error, because standard output may be JSON.
        eprint_line(&format!("Wrote {}", shown(path)));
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
            Err(format!("{failure} {}", remedy(failure)).into())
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

/// Prints the ranking as a table, without the players' file names, which only the JSON and the
/// workbook list. If the table is too wide for the screen, the headings and names are shortened,
/// and the notes are printed under it.
fn print_table(ranking: &Ranking) -> Result<(), Failure> {
    print(&bold_line(&ranking.rules.full_title()))?;
    let mut headings = [
        &Ranking::HEADINGS[..SHORT_HEADINGS.len()],
        &[Ranking::NOTES_HEADING],
    ]
    .concat();
    if is_compared(ranking) {
        headings.insert(SKILL_BEFORE_COLUMN, Ranking::SKILL_BEFORE_HEADING);
    }
    let rows = ranking.standings.iter().map(|standing| {
        row(
            ranking,
            standing,
            printable(&standing.player),
            notes(standing),
        )
    });
    let table = grid(&headings, rows);
    let width = table.lines().next().map_or(0, measure_text_width);
    match Term::stdout().size_checked() {
        Some((_, columns)) if width > columns.into() => print_narrow_table(ranking, columns.into()),
        _ => Ok(print(&table)?),
    }
}

fn print_narrow_table(ranking: &Ranking, columns: usize) -> Result<(), Failure> {
    let mut headings = [&SHORT_HEADINGS[..], &[Ranking::NOTES_HEADING]].concat();
    if is_compared(ranking) {
        headings.insert(SKILL_BEFORE_COLUMN, "Before");
    }
    // Each column has a border and two spaces around its heading. The names take the remaining
    // width.
    let width: usize = headings.iter().map(|heading| heading.len() + 3).sum();
    let name_width = (columns + SHORT_HEADINGS[1].len())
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
        rows.push(row(
            ranking,
            standing,
            truncate_str(&player, name_width, "…").into_owned(),
            mark,
        ));
    }
    print(&grid(&headings, rows))?;
    for footnote in &footnotes {
        print_line(footnote)?;
    }
    Ok(())
}

fn is_compared(ranking: &Ranking) -> bool {
    ranking.progress_headline().is_some()
}

fn row(ranking: &Ranking, standing: &Standing, player: String, notes: String) -> Vec<String> {
    let or_dash = |figure: Option<String>| figure.unwrap_or("-".to_owned());
    let mut cells = vec![
        standing.place.to_string(),
        player,
        or_dash(standing.skill.map(percent)),
        standing.played.to_string(),
        standing.won.to_string(),
        or_dash(standing.average_guesses.map(one_decimal)),
        standing.helped.to_string(),
        notes,
    ];
    if is_compared(ranking) {
        cells.insert(
            SKILL_BEFORE_COLUMN,
            or_dash(standing.skill_before.map(percent)),
        );
    }
    cells
}

fn notes(standing: &Standing) -> String {
    printable(&standing.notes.join(" "))
}

fn report_left_out(ranking: &Ranking) {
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
        eprint_line(&format!("error: {failure} {}", remedy(failure)));
    }
}

/// Returns the remedy for a submission that could not be read. The usual remedies assume that the
/// workbook is the user's own, and a submission belongs to someone else.
fn remedy(error: &Error) -> &'static str {
    let in_a_zip = error
        .path()
        .ancestors()
        .any(|path| has_extension(path, "zip"));
    match error.kind() {
        ErrorKind::Missing if has_extension(error.path(), "icloud") => "Download it first.",
        ErrorKind::Missing | ErrorKind::Deleted => "Check its name.",
        ErrorKind::Damaged => "Download it again, or ask for a new copy.",
        ErrorKind::Encrypted => "Ask for a copy without one.",
        ErrorKind::Newer => "Update number_guess.",
        ErrorKind::TooLarge if in_a_zip => {
            "Ask for the workbooks alone, or put them in a folder and rank that."
        }
        ErrorKind::Unclear => "Mend that in your spreadsheet program, or ask for a new copy.",
        ErrorKind::Open | ErrorKind::Busy => "Close it first.",
        ErrorKind::Io => "Check its permissions.",
        _ => "If it is someone's work, ask for their Number Guess workbook, saved as .xlsx.",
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
