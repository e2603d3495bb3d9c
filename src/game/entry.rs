//! Parses an entry, which is the text typed as a guess, into a number. An entry is never rounded,
//! truncated or wrapped into range.

/// The reason why an entry is not accepted as a guess. A rejected entry does not use up a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The input box was dismissed.
    Cancelled,
    /// Nothing was typed.
    Empty,
    /// The entry is not a whole number.
    NotWhole,
    /// The number is outside the game's range.
    OutOfRange,
    /// The entry could mean two numbers, because its dot may be a decimal point or a thousands
    /// separator. For example, `1.000` is 1 in London and 1000 in Berlin. The value is the larger
    /// number.
    Ambiguous(u32),
    /// The game is already won or lost.
    GameOver,
}

/// The code point of the digit zero in every set of decimal digits in Unicode 17, except ASCII. The
/// digits one to nine follow each zero in order.
pub(crate) const DIGIT_ZEROS: [u32; 76] = [
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6,
    0xE50, 0xED0, 0xF20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50,
    0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
    0x104A0, 0x10D30, 0x10D40, 0x11066, 0x110F0, 0x11136, 0x111D0, 0x112F0, 0x11450, 0x114D0,
    0x11650, 0x116C0, 0x116D0, 0x116DA, 0x11730, 0x118E0, 0x11950, 0x11BF0, 0x11C50, 0x11D50,
    0x11DA0, 0x11DE0, 0x11F50, 0x16130, 0x16A60, 0x16AC0, 0x16B50, 0x16D70, 0x1CCF0, 0x1D7CE,
    0x1D7D8, 0x1D7E2, 0x1D7EC, 0x1D7F6, 0x1E140, 0x1E2F0, 0x1E4F0, 0x1E5F1, 0x1E950, 0x1FBF0,
];
const THOUSANDS_SEPARATORS: [char; 4] = [',', '.', ' ', '\''];

/// Parses a whole number that is not negative. The entry may use the digits of any script, a sign,
/// thousands separators and a fraction of zero, as in `42.0`.
pub(crate) fn parse_number(entry: &str) -> Result<u32, Rejection> {
    let normalised: String = entry.chars().filter_map(normalise_char).collect();
    let signed = normalised.trim();
    if signed.is_empty() {
        return Err(Rejection::Empty);
    }
    let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let digits = digits_without_separators(unsigned)
        .or_else(|| digits_without_separators(without_zero_fraction(unsigned)?))
        .ok_or(Rejection::NotWhole)?;
    let number: u32 = digits.parse().map_err(|_| Rejection::OutOfRange)?;

    let one_dot_is_grouping = unsigned
        .split_once('.')
        .is_some_and(|(head, tail)| digits == format!("{head}{tail}") && !tail.is_empty());
    if signed.starts_with('-') && number > 0 {
        Err(Rejection::OutOfRange)
    } else if one_dot_is_grouping {
        Err(Rejection::Ambiguous(number))
    } else {
        Ok(number)
    }
}

/// Returns the ASCII form of a digit, sign, separator or space, and any other character unchanged.
/// Returns `None` for the invisible formatting characters that pasted text may contain.
fn normalise_char(c: char) -> Option<char> {
    let digit = |zero: u32| char::from_digit(u32::from(c).checked_sub(zero)?, 10);
    match c {
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{FF0B}' => Some('+'),
        '\u{FF0C}' => Some(','),
        '\u{FF0D}' | '\u{2212}' => Some('-'),
        '\u{FF0E}' => Some('.'),
        '\u{2019}' => Some('\''),
        _ if c.is_whitespace() => Some(' '),
        _ => DIGIT_ZEROS.into_iter().find_map(digit).or(Some(c)),
    }
}

/// Returns the digits of `text`, such as `1000` for `1000` or `1,000`. Returns `None` unless `text`
/// is plain digits, or is grouped in thousands with a single kind of separator.
fn digits_without_separators(text: &str) -> Option<String> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let Some(separator) = text.chars().find(|c| THOUSANDS_SEPARATORS.contains(c)) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let (first, rest) = text.split_once(separator)?;
    let first_group_is_valid = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    let rest_is_in_threes = rest
        .split(separator)
        .all(|group| is_digits(group) && group.len() == 3);
    (first_group_is_valid && rest_is_in_threes).then(|| text.replace(separator, ""))
}

/// Removes a fraction of zero, so that `42.0` and `42,00` become `42`. Returns `None` if `text`
/// does not end in such a fraction.
fn without_zero_fraction(text: &str) -> Option<&str> {
    let trimmed = text.trim_end_matches('0');
    for separator in ['.', ','] {
        if let Some(whole) = trimmed.strip_suffix(separator)
            && !whole.contains(separator)
        {
            return Some(whole);
        }
    }
    None
}
