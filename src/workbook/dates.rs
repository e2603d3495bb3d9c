//! Reads and writes the time at which a game was played. A spreadsheet stores it as a number of
//! days, in local time with no time zone.
//!
//! This uses chrono, which loads only the local time zone. jiff lists all zones first, which would
//! slow every save.

use std::fmt;

use calamine::{DataRef, DataType};
use chrono::{DateTime, Datelike, Local, NaiveDate, NaiveDateTime, NaiveTime, SubsecRound};

use crate::game::{Game, Rules};

const SECONDS_A_DAY: f64 = 86_400.0;
// These three values are counted from 30 December 1899, which is day zero in a spreadsheet.
const DAYS_TO_1904: f64 = 1_462.0;
const SECONDS_TO_1970: i64 = 25_569 * 86_400;
const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;

// These are the accepted ways to type a date, after its separators have been replaced by spaces.
// `%B` matches a month's name, long or short.
const DATE_FORMATS: [&str; 10] = [
    "%Y %m %d",
    "%d %m %Y",
    "%m %d %Y",
    "%d %m %y",
    "%m %d %y",
    "%d %B %Y",
    "%d %B %y",
    "%B %d %Y",
    "%A %B %d %Y",
    "%A %d %B %Y",
];
const TIME_FORMATS: [&str; 4] = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"];

/// The date system of a workbook, which decides the day that its dates are counted from.
#[derive(Clone, Copy)]
pub(crate) enum Epoch {
    From1900,
    From1904,
}

impl Epoch {
    fn offset_days(self) -> f64 {
        match self {
            Self::From1900 => 0.0,
            Self::From1904 => DAYS_TO_1904,
        }
    }
}

/// One day's number: the secret that everyone gets on a date, for one range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DailyNumber {
    pub date: NaiveDate,
    /// The lowest and the highest possible secret.
    pub range: (u32, u32),
}

impl DailyNumber {
    pub fn new(date: NaiveDate, rules: Rules) -> Self {
        let range = rules.range().into_inner();
        Self { date, range }
    }

    /// Returns the line that a player can share after `game`, or `None` if it is unfinished.
    pub fn share_line(self, game: &Game, is_replay: bool) -> Option<String> {
        let replay = if is_replay { " (replay)" } else { "" };
        let line = game.share_line(&self.date.to_string()) + replay;
        game.is_over().then_some(line)
    }

    /// Returns the date as one number, such as 20260331 for 31 March 2026.
    pub fn date_digits(self) -> u64 {
        let day = self.date;
        u64::from(day.year().unsigned_abs() * 10_000 + day.month() * 100 + day.day())
    }
}

/// A local date and time, to the second. It prints as `2026-03-31 14:05:00`.
// The value is whole seconds since day zero. Spreadsheet programs keep only 15 digits of a date,
// and rounding to seconds makes it compare equal after such a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalTime(i64);

impl LocalTime {
    /// Returns the current time on this computer's clock.
    pub fn now() -> Self {
        Self::from_naive(Local::now().naive_local())
    }

    /// Returns the date without the time, such as `2026-03-31`.
    pub fn date(self) -> String {
        self.day().to_string()
    }

    pub(crate) fn day(self) -> NaiveDate {
        self.to_naive().date()
    }

    pub(crate) fn from_seconds(seconds: i64) -> Self {
        Self(seconds)
    }

    /// Returns the whole seconds since day zero of a spreadsheet, which is 30 December 1899.
    pub(crate) fn seconds(self) -> i64 {
        self.0
    }

    /// Returns the number that a spreadsheet stores for this time: the days since the workbook's
    /// epoch.
    pub(crate) fn serial_days(self, epoch: Epoch) -> f64 {
        self.0 as f64 / SECONDS_A_DAY - epoch.offset_days()
    }

    /// Returns whether the year is 2000 or later. This tells a real date from a small number, which
    /// would be read as a date near 1900.
    pub(crate) fn is_this_century(self) -> bool {
        self.to_naive().year() >= 2000
    }

    /// Reads a date from a cell that holds a date, a number or text. Returns `None` if the cell is
    /// not a date, or is ambiguous, such as 01/02/2026.
    pub(crate) fn read(cell: &DataRef, epoch: Epoch) -> Option<Self> {
        let from_days = |days: f64| {
            let days = days + epoch.offset_days();
            (1.0..DAYS_TO_YEAR_10000)
                .contains(&days)
                .then(|| Self((days * SECONDS_A_DAY).round() as i64))
        };
        match cell {
            DataRef::DateTime(date) => from_days(date.as_f64()),
            DataRef::Float(days) => from_days(*days),
            DataRef::DateTimeIso(text) => Self::parse(text),
            _ => {
                let text = cell.get_string()?.trim().trim_start_matches('\'');
                Self::parse(text).or_else(|| from_days(text.replace(',', ".").parse().ok()?))
            }
        }
    }

    fn from_naive(time: NaiveDateTime) -> Self {
        Self(time.and_utc().timestamp() + SECONDS_TO_1970)
    }

    fn to_naive(self) -> NaiveDateTime {
        DateTime::from_timestamp(self.0 - SECONDS_TO_1970, 0)
            .unwrap_or_default()
            .naive_utc()
    }

    fn parse(text: &str) -> Option<Self> {
        // ISO 8601 is tried first. Its clock time is taken as written, and any time zone is
        // ignored.
        if let Ok((time, _)) =
            NaiveDateTime::parse_and_remainder(&text.replace(' ', "T"), "%Y-%m-%dT%H:%M:%S%.f")
            && time.year() >= 1900
            && !text.ends_with(['M', 'm'])
        {
            return Some(Self::from_naive(time.round_subsecs(0)));
        }
        let spaced = text.replace(['-', '/', '.', ','], " ");
        // A date written with dots never has the month first.
        let is_dotted = text
            .split('.')
            .take(2)
            .all(|part| part.parse::<u8>().is_ok());
        let reading = |form: &&str| {
            let (day, rest) = NaiveDate::parse_and_remainder(&spaced, form).ok()?;
            let time = match rest.strip_prefix(|c: char| c == 'T' || c.is_whitespace()) {
                Some(time) => TIME_FORMATS
                    .iter()
                    .find_map(|form| NaiveTime::parse_from_str(time.trim(), form).ok())?,
                None => rest.is_empty().then_some(NaiveTime::MIN)?,
            };
            // `%Y` also matches a two-digit year, and would read 26 as the year 26.
            (day.year() >= 1900).then(|| day.and_time(time))
        };
        let mut readings = DATE_FORMATS
            .iter()
            .filter(|form| !(is_dotted && form.starts_with("%m")))
            .filter_map(reading);
        let first = readings.next()?;
        readings
            .all(|other| other == first)
            .then(|| Self::from_naive(first))
    }
}

impl fmt::Display for LocalTime {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_naive().fmt(formatter)
    }
}
