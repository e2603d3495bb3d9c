//! Every style that a cell of ours can have. The list is closed, so that no save adds to it.

use crate::game::{Colour, Rules, Swatch};
use crate::palette::{BORDER, HEADING, INK, MUTED, PANEL, PAPER};
use crate::text::percent;
use crate::xlsx::Look;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Title,
    Question,
    Strong,
    Note,
    Meaning,
    SmallPrint,
    Paragraph,
    FactLabel,
    Fact,
    Heading,
    Body,
    /// A body cell with this number format.
    Figure(&'static str),
    Guess(Option<Colour>),
    Hidden,
    HistoryHeading,
    HistoryGuessHeading,
    HistoryCell,
    HistoryDate,
    /// The number format puts the colour's word beside the guess, which stays a number.
    HistoryGuess(Swatch),
}

const TEXT: Look = Look {
    size: 11,
    is_bold: false,
    ink: INK,
    fill: None,
    border: None,
    is_centred: false,
    is_at_top: false,
    wraps: false,
    indent: 0,
    number_format: None,
};
const NOTE: Look = Look { ink: MUTED, ..TEXT };
const CENTRED: Look = Look {
    is_centred: true,
    ..TEXT
};
const BODY: Look = Look {
    border: Some(BORDER),
    ..CENTRED
};

impl Style {
    pub const DECIMAL: Self = Self::Figure("0.0");
    const PERCENT: Self = Self::Figure("0%");
    const NEARLY_NONE: Self = Self::Figure("\"<1%\"");
    const NEARLY_ALL: Self = Self::Figure("\">99%\"");

    pub fn percent(fraction: f64) -> Self {
        match percent(fraction).chars().next() {
            Some('<') => Self::NEARLY_NONE,
            Some('>') => Self::NEARLY_ALL,
            _ => Self::PERCENT,
        }
    }

    pub fn looks() -> impl Iterator<Item = (Self, Look)> {
        let mut all = vec![
            Self::Title,
            Self::Question,
            Self::Strong,
            Self::Note,
            Self::Meaning,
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
            Self::HistoryHeading,
            Self::HistoryGuessHeading,
            Self::HistoryCell,
            Self::HistoryDate,
        ];
        for swatch in Rules::STANDARD.into_iter().flat_map(Rules::legend) {
            all.extend([Self::Guess(Some(swatch.colour)), Self::HistoryGuess(swatch)]);
        }
        all.into_iter().map(|style| (style, style.look()))
    }

    pub fn look(self) -> Look {
        let showing = |format: &str, look: Look| Look {
            number_format: Some(format.to_owned()),
            ..look
        };
        match self {
            Self::Title => Look {
                size: 20,
                is_bold: true,
                ..TEXT
            },
            Self::Question => Look { size: 12, ..NOTE },
            Self::Strong => Look {
                is_bold: true,
                ..TEXT
            },
            Self::Note => NOTE,
            Self::Meaning => Look { indent: 1, ..NOTE },
            Self::SmallPrint => Look { size: 9, ..NOTE },
            Self::Paragraph => Look {
                wraps: true,
                is_at_top: true,
                ..NOTE
            },
            Self::FactLabel => Look {
                size: 9,
                ink: MUTED,
                fill: Some(PANEL),
                ..CENTRED
            },
            Self::Fact => Look {
                is_bold: true,
                fill: Some(PANEL),
                ..CENTRED
            },
            Self::Heading => Look {
                is_bold: true,
                ink: PAPER,
                fill: Some(HEADING),
                ..BODY
            },
            Self::Body => BODY,
            Self::Figure(format) => showing(format, BODY),
            Self::Guess(colour) => Look {
                is_bold: true,
                ink: colour.map_or(INK, Colour::text),
                fill: colour.map(Colour::fill),
                ..BODY
            },
            // The colour of the paper is for a viewer that ignores the format.
            Self::Hidden => showing(";;;", Look { ink: PAPER, ..TEXT }),
            // At the top of a tall row, clear of the filter's buttons.
            Self::HistoryHeading => Look {
                is_at_top: true,
                ..Self::Heading.look()
            },
            // LibreOffice pushes a heading aside for its button, unless it fills its cell.
            Self::HistoryGuessHeading => showing(r#""     "@"     ""#, Self::HistoryHeading.look()),
            Self::HistoryCell => CENTRED,
            Self::HistoryDate => showing("yyyy-mm-dd hh:mm:ss", CENTRED),
            Self::HistoryGuess(Swatch { colour, word, .. }) => {
                showing(&format!("0\" {word}\""), Self::Guess(Some(colour)).look())
            }
        }
    }
}
