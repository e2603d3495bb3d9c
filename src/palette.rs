//! The exact shades, shared by the sheets, the macros and the window, as `0xRRGGBB`.

use crate::game::Colour;

pub(crate) const INK: u32 = 0x1F2328;
pub(crate) const PAPER: u32 = 0xFFFFFF;
pub(crate) const MUTED: u32 = 0x595F66;
pub(crate) const RULE: u32 = 0xC4C8CC;
pub(crate) const PANEL: u32 = 0xF2F2F2;
/// Grey, so that no heading or button can be taken for a clue.
pub(crate) const HEADING: u32 = 0x3A3F45;

impl Colour {
    pub(crate) fn fill(self) -> u32 {
        match self {
            Self::Red => 0xD12424,
            Self::Blue => 0x1A56DB,
            Self::Green => 0x188028,
            Self::Yellow => 0xFFE033,
        }
    }

    /// Text on the fill has a contrast of at least 4.5:1.
    pub(crate) fn text(self) -> u32 {
        match self {
            Self::Red | Self::Blue | Self::Green => PAPER,
            Self::Yellow => INK,
        }
    }
}
