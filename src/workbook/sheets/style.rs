//! Every style that this program gives to a cell. The set is fixed, so that repeated saves do not
//! keep adding styles to a workbook.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder};

use crate::game::{Colour, Rules, Swatch};
use crate::palette::{BORDER, HEADING, INK, MUTED, PANEL, PAPER};
use crate::text::percent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Title,
    Question,
    Strong,
    Muted,
    LegendText,
    SmallPrint,
    Paragraph,
    FactLabel,
    Fact,
    Heading,
    Body,
    /// An ordinary table cell that shows its number in the given number format.
    Figure(&'static str),
    Guess(Option<Colour>),
    Hidden,
    HistoryCell,
    HistoryDate,
    /// A coloured guess on the `History` sheet. Its number format shows a word such as `Warmer`
    /// after the guess, so the cell's value is still a number.
    HistoryGuess(Swatch),
}

impl Style {
    pub const DECIMAL: Self = Self::Figure("0.0");
    const PERCENT: Self = Self::Figure("0%");
    const NEARLY_NONE: Self = Self::Figure("\"<1%\"");
    const NEARLY_ALL: Self = Self::Figure("\">99%\"");

    /// Returns the style that displays `fraction` as a percentage. A value that would round to 0%
    /// or 100% without being exactly that shows as `<1%` or `>99%`.
    pub fn percent(fraction: f64) -> Self {
        match percent(fraction).chars().next() {
            Some('<') => Self::NEARLY_NONE,
            Some('>') => Self::NEARLY_ALL,
            _ => Self::PERCENT,
        }
    }

    /// Returns every style together with its rust_xlsxwriter format.
    pub fn formats() -> Vec<(Self, Format)> {
        let mut all = vec![
            Self::Title,
            Self::Question,
            Self::Strong,
            Self::Muted,
            Self::LegendText,
            Self::SmallPrint,
            Self::Paragraph,
            Self::FactLabel,
            Self::Fact,
            Self::Heading,
            Self::Body,
            Self::DECIMAL,
            Self::PERCENT,
            Self::NEARLY_NONE,
            Self::NEARLY_ALL,
            Self::Guess(None),
            Self::Hidden,
            Self::HistoryCell,
            Self::HistoryDate,
        ];
        for swatch in Rules::STANDARD.into_iter().flat_map(Rules::legend) {
            all.extend([Self::Guess(Some(swatch.colour)), Self::HistoryGuess(swatch)]);
        }
        all.into_iter()
            .map(|style| (style, style.format()))
            .collect()
    }

    pub fn format(self) -> Format {
        let text = Format::new()
            .set_font_color(INK)
            .set_align(FormatAlign::VerticalCenter);
        let note = text.clone().set_font_color(MUTED);
        let centred = text.clone().set_align(FormatAlign::Center);
        let body = centred
            .clone()
            .set_border(FormatBorder::Thin)
            .set_border_color(BORDER);
        let filled = |fill: u32, ink: u32| {
            body.clone()
                .set_bold()
                .set_background_color(fill)
                .set_font_color(ink)
        };
        match self {
            Self::Title => text.set_font_size(20).set_bold(),
            Self::Question => note.set_font_size(12),
            Self::Strong => text.set_bold(),
            Self::Muted => note,
            Self::LegendText => note.set_indent(1),
            Self::SmallPrint => note.set_font_size(9),
            Self::Paragraph => note.set_text_wrap().set_align(FormatAlign::Top),
            Self::FactLabel => centred
                .set_font_size(9)
                .set_font_color(MUTED)
                .set_background_color(PANEL),
            Self::Fact => centred.set_bold().set_background_color(PANEL),
            Self::Heading => filled(HEADING, PAPER),
            Self::Body => body,
            Self::Figure(code) => body.set_num_format(code),
            Self::Guess(None) => body.set_bold(),
            Self::Guess(Some(colour)) => filled(colour.fill(), colour.text()),
            // The text is also white, for viewers that ignore the number format that hides it.
            Self::Hidden => text.set_num_format(";;;").set_font_color(PAPER),
            Self::HistoryCell => centred,
            Self::HistoryDate => centred.set_num_format("yyyy-mm-dd hh:mm:ss"),
            Self::HistoryGuess(Swatch { colour, word, .. }) => {
                filled(colour.fill(), colour.text()).set_num_format(format!("0\" {word}\""))
            }
        }
    }
}
