//! Reads entries from a pipe or a file, one on each line.

use std::convert::Infallible;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{StopReason, signals};

const MAX_LINE_BYTES: usize = 4096;

/// The lines of standard input. They are read on a background thread, so that a signal can
/// interrupt the wait for one.
pub(super) struct Lines(Receiver<Result<String, StopReason>>);

impl Lines {
    pub fn from_stdin() -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let Err(stop) = send_lines(&sender);
            let _ = sender.send(Err(stop));
        });
        Self(receiver)
    }

    pub fn next(&self) -> Result<String, StopReason> {
        signals::wait_for(&self.0, || Ok(()))
    }
}

fn send_lines(sender: &SyncSender<Result<String, StopReason>>) -> Result<Infallible, StopReason> {
    let mut reader = LineReader {
        input: decode(io::stdin().lock())?,
        after_return: false,
    };
    loop {
        let line = reader.next_line()?;
        // The send fails once the game is over, because the receiver has been dropped.
        sender.send(Ok(line)).map_err(|_| StopReason::Quit)?;
    }
}

/// Returns a reader that converts `input` to UTF-8 if it is UTF-16, and otherwise passes it
/// through.
fn decode(mut input: impl BufRead + 'static) -> Result<Box<dyn BufRead>, StopReason> {
    let Some(encoding) = detect_utf16(input.fill_buf()?) else {
        return Ok(Box::new(input));
    };
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .build(input);
    Ok(Box::new(BufReader::new(decoder)))
}

/// Returns the UTF-16 encoding of input that begins with the bytes `start`, or `None` if it is not
/// UTF-16. PowerShell writes UTF-16. It is recognised by a byte order mark, or else by the zero
/// byte in each ASCII character.
fn detect_utf16(start: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(start) {
        return if marked == UTF_8 { None } else { Some(marked) };
    }
    match start {
        [1..=0xFF, 0, 1..=0xFF, 0, ..] => Some(UTF_16LE),
        [0, 1..=0xFF, 0, 1..=0xFF, ..] => Some(UTF_16BE),
        _ => None,
    }
}

struct LineReader {
    input: Box<dyn BufRead>,
    /// Whether the last byte was a CR. The reader cannot block to see whether an LF follows a CR,
    /// so it skips that LF when it reads the next line.
    after_return: bool,
}

impl LineReader {
    /// Reads one line. A line ends at LF, CRLF, CR or the end of the input.
    fn next_line(&mut self) -> Result<String, StopReason> {
        let mut line: Vec<u8> = Vec::new();
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            let follows_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' => return Ok(String::from_utf8_lossy(&line).into_owned()),
                _ if line.len() == MAX_LINE_BYTES => return Err(StopReason::LongLine),
                _ => line.push(byte),
            }
        }
        if line.is_empty() {
            Err(StopReason::EndOfInput)
        } else {
            Ok(String::from_utf8_lossy(&line).into_owned())
        }
    }
}
