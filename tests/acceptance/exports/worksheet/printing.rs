//! Tests of the worksheet as a PDF. Other tests read the colours from a PDF too, since a saved
//! workbook does not say which conditional formats apply.

use super::{FILE, exported_worksheet};
use crate::support::book::colour_name;
use crate::support::{Sandbox, run_with_input};

/// A word on a PDF page, with its left edge and its vertical middle in points.
struct Word {
    text: String,
    left: f64,
    middle: f64,
}

fn pages(sandbox: &Sandbox, pdf: &str) -> Vec<Vec<Word>> {
    let word = |element: &str| {
        let pieces = Vec::from_iter(element.split('"'));
        let [left, top, bottom] = [1, 3, 7].map(|index| pieces[index].parse::<f64>().unwrap());
        Word {
            text: pieces[8][1..].split('<').next().unwrap().to_owned(),
            left,
            middle: top.midpoint(bottom),
        }
    };
    let boxes =
        run_with_input(sandbox.program("pdftotext").args(["-bbox", pdf, "-"]), "").succeeds();
    let pages = boxes.stdout.split("<page ").skip(1);
    pages
        .map(|page| page.split("<word ").skip(1).map(word).collect())
        .collect()
}

/// Returns the colour of each guess cell in a PDF, from top to bottom, or "" if it has none.
pub fn guess_colours(sandbox: &Sandbox, pdf: &str) -> Vec<&'static str> {
    let mut colours = Vec::new();
    for (number, mut words) in (1..).zip(pages(sandbox, pdf)) {
        let page = number.to_string();
        let arguments = ["-r", "72", "-f", &page, "-singlefile", pdf, "page"];
        run_with_input(sandbox.program("pdftoppm").args(arguments), "").succeeds();
        let image = sandbox.read("page.ppm");
        let pieces = Vec::from_iter(image.splitn(5, u8::is_ascii_whitespace));
        let width: usize = str::from_utf8(pieces[1]).unwrap().parse().unwrap();

        words.sort_by(|a, b| a.middle.total_cmp(&b.middle));
        let last = |text: &str| words.iter().rfind(|word| word.text == text);
        let Some((round, guess)) = last("Round").zip(last("Guess")) else {
            continue;
        };
        let is_a_round = |word: &&Word| {
            word.text.parse::<u32>().is_ok() && (word.left - round.left - 12.0).abs() < 5.0
        };
        for word in words.iter().filter(is_a_round) {
            // This pixel is in the guess cell but to the left of its heading, so no digit covers
            // it.
            let at = 3 * (word.middle as usize * width + guess.left as usize - 8);
            let [red, green, blue] = [0, 1, 2].map(|channel| pieces[4][at + channel]);
            colours.push(colour_name(u32::from_be_bytes([0, red, green, blue])).unwrap_or(""));
        }
    }
    colours
}

#[test]
#[ignore = "needs LibreOffice and poppler"]
fn no_board_is_cut_between_pages_and_no_secret_is_printed() {
    let sandbox = exported_worksheet("--min 7001 --max 7999");
    sandbox.convert_with_libreoffice(FILE, "pdf");
    let pages = pages(&sandbox, "converted/number_guess_worksheet.pdf");
    let count = |page: &[Word], text: &str| page.iter().filter(|word| word.text == text).count();
    let boards = pages.iter().map(|page| count(page, "Round"));
    assert_eq!(Vec::from_iter(boards), [2, 3, 3, 2]);
    // "5" appears twice on each board, as the last round and in "5 guesses remaining". It appears
    // once more in the title of game 5.
    let last_rounds = pages.iter().map(|page| count(page, "5"));
    assert_eq!(Vec::from_iter(last_rounds), [4, 7, 6, 4]);
    let numbers = pages
        .iter()
        .flatten()
        .filter(|word| word.text.len() == 4 && word.text.starts_with('7'));
    assert_eq!(
        Vec::from_iter(numbers.map(|word| &word.text)),
        ["7001", "7999"]
    );
}
