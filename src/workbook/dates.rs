//! When a game was played: a spreadsheet's date, which is local time with no zone.

use calamine::{DataRef, DataType};
use jiff::civil::{DateTime, Time, date};
use jiff::fmt::strtime;

const SECONDS_A_DAY: f64 = 86_400.0;
const DAY_ZERO: DateTime = date(1899, 12, 30).at(0, 0, 0, 0);
const DAYS_TO_1904: f64 = 1_462.0;
const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;

const DAY_FORMS: [&str; 12] = [
    "%Y %m %d",
    "%d %m %Y",
    "%m %d %Y",
    "%d %m %y",
    "%m %d %y",
    "%d %b %Y",
    "%d %B %Y",
    "%d %b %y",
    "%b %d %Y",
    "%B %d %Y",
    "%A %B %d %Y",
    "%A %d %B %Y",
];
const TIME_FORMS: [&str; 5] = ["", " %H:%M", " %H:%M:%S%.f", " %I:%M %p", " %I:%M:%S %p"];

/// Whole seconds since day zero, so that a re-save, which keeps 15 digits, changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LocalTime(i64);

impl LocalTime {
    pub fn now() -> Self {
        Self::from(jiff::ZonedDateTime::now().datetime())
    }

    pub fn days(self) -> f64 {
        self.0 as f64 / SECONDS_A_DAY
    }

    /// `None` if the cell is no date, or could be two, like 01/02/2026.
    pub fn read(cell: &DataRef, counts_from_1904: bool) -> Option<Self> {
        let from_days = |days: f64| {
            let days = days + if counts_from_1904 { DAYS_TO_1904 } else { 0.0 };
            (1.0..DAYS_TO_YEAR_10000).contains(&days).then(|| Self((days * SECONDS_A_DAY).round() as i64))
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

    fn parse(text: &str) -> Option<Self> {
        let is_sane = |time: &DateTime| time.year() >= 1900;
        if let Some(iso) = text.trim_end_matches('Z').parse().ok().filter(is_sane) {
            return Some(Self::from(iso));
        }
        let spaced = text.replace(['-', '/', '.', ',', '\u{A0}', '\u{202F}'], " ");
        // Nobody writes the month first with dots.
        let is_dotted = text.split('.').take(2).all(|part| part.parse::<u8>().is_ok());
        let mut readings = DAY_FORMS
            .iter()
            .filter(|day| !(is_dotted && day.starts_with("%m")))
            .flat_map(|day| TIME_FORMS.map(|time| strtime::parse(format!("{day}{time}"), &spaced)))
            .filter_map(|parsed| {
                let parsed = parsed.ok()?;
                Some(parsed.to_date().ok()?.to_datetime(parsed.to_time().unwrap_or(Time::midnight())))
            })
            .filter(is_sane);
        let first = readings.next()?;
        readings.all(|other| other == first).then(|| Self::from(first))
    }
}

impl From<DateTime> for LocalTime {
    fn from(time: DateTime) -> Self {
        Self(time.duration_since(DAY_ZERO).as_secs())
    }
}
