//! Prints text without panicking on a closed pipe, and wraps sentences at spaces on a terminal.

use std::io::{self, Write};

use dialoguer::console::{Term, measure_text_width};

/// Writes to standard output. It is not an error if the reader has gone, as after `| head`.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes to standard error. A failure is ignored, because there is nowhere left to report it.
pub fn eprint(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn print_line(sentence: &str) -> io::Result<()> {
    print(&format_line(sentence))
}

pub fn eprint_line(sentence: &str) {
    eprint(&wrap_words(sentence, &Term::stderr()));
}

/// Returns `sentence` as it would be printed on standard output: wrapped, and ending in a newline.
pub(super) fn format_line(sentence: &str) -> String {
    wrap_words(sentence, &Term::stdout())
}

/// Wraps `sentence` to the width of `screen`, if that is a terminal, and adds a newline. A word
/// that is longer than a line, such as a path, stays whole so that it can be copied. So does a
/// command between backticks.
pub(super) fn wrap_words(sentence: &str, screen: &Term) -> String {
    let Some((_, columns)) = screen.size_checked() else {
        return format!("{sentence}\n");
    };
    let mut text = String::new();
    let mut used: usize = 0;
    let mut is_in_command = false;
    let ends_word = |character: char| {
        is_in_command ^= character == '`';
        character == ' ' && !is_in_command
    };
    for (index, word) in sentence.split(ends_word).enumerate() {
        let width = measure_text_width(word);
        if used > 0 && used + 1 + width >= columns.into() {
            text.push('\n');
            used = 0;
        } else if index > 0 {
            text.push(' ');
            used += 1;
        }
        text += word;
        used += width;
    }
    text + "\n"
}
