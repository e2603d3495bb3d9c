//! Number Guess on one page: find a secret number, and see your guesses coloured in a spreadsheet.
//! `cargo run --example exercise` plays. Add `-- reset_game` to clear the table instead.

use std::io::{Cursor, IsTerminal, Write, stderr, stdin, stdout};
use std::num::IntErrorKind::{Empty, InvalidDigit};
use std::{cmp::Ordering, env, error::Error, fs, process};

use calamine::{Data, DataType, Reader, Xlsx, open_workbook};
use dialoguer::{Input, console::style};
use rust_xlsxwriter::{Format, FormatAlign, Workbook};

const ROUNDS: i32 = 5;
const LOWEST: i64 = 1;
const HIGHEST: i64 = 100;

/// The row and column of the table's first heading. Both count from zero, so this is cell B2.
const ANCHOR: (u32, u16) = (1, 1);
const FILE: &str = "output/exercise.xlsx";
const SHEET: &str = "Game";
const RED: u32 = 0xD12424;
const BLUE: u32 = 0x1A56DB;
const GREEN: u32 = 0x188028;
const WHITE: u32 = 0xFFFFFF;

/// `?` can pass on an error from any of the crates, or a message of our own.
type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    let mut workbook = Workbook::new();
    let result = match env::args_os().nth(1) {
        None => number_guess(&mut workbook),
        Some(word) if word == "reset_game" || word == "reset" => reset_game(&mut workbook),
        Some(_) => Err("Give no argument to play, or `reset_game` to clear the table.".into()),
    };
    if let Err(error) = result {
        let _ = writeln!(stderr(), "{error}");
        process::exit(1);
    }
}

fn number_guess(workbook: &mut Workbook) -> Result<()> {
    if !stdin().is_terminal() || !stderr().is_terminal() {
        return Err("Run the game in a terminal, so that it can ask for your guesses.".into());
    }
    reset_game(workbook)?;
    let secret = rand::random_range(LOWEST..=HIGHEST);

    let mut ending = "no guesses left.".to_owned();
    for round in 1..=ROUNDS {
        let guess = ask_for_guess(round)?;
        write_round(workbook, round, guess, secret)?;
        save(workbook)?;
        print_row(round)?;
        if guess == secret {
            ending = format!("you won in round {round}!");
            break;
        }
    }
    writeln!(stdout(), "\nGame over: {ending} The number was {secret}.")?;
    Ok(())
}

/// rust_xlsxwriter cannot edit a file, so a new workbook with just headings replaces the old one.
fn reset_game(workbook: &mut Workbook) -> Result<()> {
    *workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name(SHEET)?;
    let headings = ["Round", "Guess", "Status", "Hint"];
    sheet.write_row_with_format(ANCHOR.0, ANCHOR.1, headings, &centred().set_bold())?;
    save(workbook)?;
    writeln!(stdout(), "A new table is in {FILE}.\n")?;
    print_row(0)
}

/// Only a valid guess ends the loop, so a bad entry costs no round.
fn ask_for_guess(round: i32) -> Result<i64> {
    let left = ROUNDS - round + 1;
    let guesses = if left == 1 { "guess" } else { "guesses" };
    let mut complaint = String::new();
    loop {
        // `Input` has no Cancel: Esc leaves the box standing, and Ctrl-C ends the program.
        let input = Input::new().allow_empty(true).with_prompt(format!(
            "{complaint}\n\
             I have a number between {LOWEST} and {HIGHEST} -- can you guess my number?\n\
             Round {round} of {ROUNDS}, {left} {guesses} remaining"
        ));
        let entry: String = input.report(false).interact_text()?;
        let cause = match entry.trim().parse() {
            Ok(guess @ LOWEST..=HIGHEST) => return Ok(guess),
            Err(error) if *error.kind() == Empty => "The entry is empty.",
            Err(error) if *error.kind() == InvalidDigit => "That is not a whole number.",
            _ => "That number is out of range.",
        };
        complaint = format!("\n{cause} Enter a whole number from {LOWEST} to {HIGHEST}.");
    }
}

/// Returns the cell that is so many rows down and columns right from another, like VBA's `Offset`.
fn offset((row, column): (u32, u16), down: i32, right: i16) -> (u32, u16) {
    ((row as i32 + down) as u32, (column as i16 + right) as u16)
}

/// A guess goes as many rows below the anchor as its round, and one column to the right.
fn write_round(workbook: &mut Workbook, round: i32, guess: i64, secret: i64) -> Result<()> {
    let guess_cell = offset(ANCHOR, round, 1);
    let status = match guess.cmp(&secret) {
        Ordering::Greater => "Too High",
        Ordering::Less => "Too Low",
        Ordering::Equal => "Correct!",
    };

    // The guess before is in the cell above. In round 1 that is a heading, which gives `None`.
    let (row, column) = offset(guess_cell, -1, 0);
    let table = Xlsx::new(Cursor::new(workbook.save_to_buffer()?))?.worksheet_range(SHEET)?;
    let previous = table.get_value((row, column.into())).and_then(Data::as_i64);

    // Only a guess that is strictly closer to the secret is warmer, so a tie is colder.
    let distance = |number: i64| number.abs_diff(secret);
    let filled = |fill| centred().set_background_color(fill).set_font_color(WHITE);
    let (hint, format) = match previous {
        _ if guess == secret => ("", filled(GREEN)),
        None => ("", centred()),
        Some(previous) if distance(guess) < distance(previous) => ("Warmer", filled(RED)),
        Some(_) => ("Colder", filled(BLUE)),
    };

    let sheet = workbook.worksheet_from_name(SHEET)?;
    let (round_cell, status_cell) = (offset(guess_cell, 0, -1), offset(guess_cell, 0, 1));
    sheet.write_with_format(round_cell.0, round_cell.1, round, &centred())?;
    sheet.write_with_format(guess_cell.0, guess_cell.1, guess, &format)?;
    sheet.write_row_with_format(status_cell.0, status_cell.1, [status, hint], &centred())?;
    Ok(())
}

fn centred() -> Format {
    Format::new().set_align(FormatAlign::Center)
}

/// Each save writes the whole file again. Excel forbids that while it has the file open.
fn save(workbook: &mut Workbook) -> Result<()> {
    let bytes = workbook.save_to_buffer()?;
    while let Err(error) = fs::create_dir_all("output").and_then(|()| fs::write(FILE, &bytes)) {
        writeln!(stderr(), "Cannot write {FILE}: {error}")?;
        writeln!(stderr(), "If it is open, close it. Then press Enter.")?;
        if stdin().read_line(&mut String::new())? == 0 {
            return Err("The table was not saved.".into());
        }
    }
    Ok(())
}

/// The row is read back from the file, so the screen shows what was really saved.
fn print_row(rows_down: i32) -> Result<()> {
    let mut file: Xlsx<_> = open_workbook(FILE)?;
    let (values, styles) = (file.worksheet_range(SHEET)?, file.worksheet_style(SHEET)?);
    for columns_right in 0..4 {
        let (row, column) = offset(ANCHOR, rows_down, columns_right);
        let cell = (row, column.into());
        let value = values.get_value(cell).map(ToString::to_string);
        let mut text = style(format!("{:^10}", value.unwrap_or_default()));
        let fill = styles.get(cell).and_then(|look| look.fill.as_ref());
        if let Some(rgb) = fill.and_then(|fill| fill.get_color()) {
            text = text.white().on_true_color(rgb.red, rgb.green, rgb.blue);
        }
        write!(stdout(), "{text}")?;
    }
    Ok(writeln!(stdout())?)
}
