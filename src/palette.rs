//! The exact colours that the sheets, the macros and the window share, written as `0xRRGGBB`.

use crate::game::Colour;

/// The colour of ordinary text.
pub const INK: u32 = 0x1F2328;
/// The colour of the ordinary background.
pub const PAPER: u32 = 0xFFFFFF;
/// The colour of less important text.
pub(crate) const MUTED: u32 = 0x595F66;
/// The colour of borders.
pub const BORDER: u32 = 0xC4C8CC;
/// The background colour of an area that is set apart from the rest.
pub const PANEL: u32 = 0xF2F2F2;
/// The colour of headings and buttons. It is grey, so that it cannot be mistaken for the colour of
/// a clue.
pub const HEADING: u32 = 0x3A3F45;

impl Colour {
    /// Returns the background colour of a guess, as `0xRRGGBB`.
    pub fn fill(self) -> u32 {
        match self {
            Self::Red => 0xD12424,
            Self::Blue => 0x1A56DB,
            Self::Green => 0x188028,
            Self::Yellow => 0xFFE033,
        }
    }

    /// Returns the colour of text on [`Self::fill`], as `0xRRGGBB`. The contrast between the two is
    /// at least 4.5:1.
    pub fn text(self) -> u32 {
        match self {
            Self::Red | Self::Blue | Self::Green => PAPER,
            Self::Yellow => INK,
        }
    }
}
