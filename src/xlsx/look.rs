//! How a cell looks, in terms that serve a new file and an edited one alike.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder};

/// Colours are `0xRRGGBB`.
pub(crate) struct Look {
    pub size: u8,
    pub is_bold: bool,
    pub ink: u32,
    pub fill: Option<u32>,
    pub border: Option<u32>,
    pub is_centred: bool,
    pub is_at_top: bool,
    pub wraps: bool,
    pub indent: u8,
    pub number_format: Option<String>,
}

impl Look {
    /// The same look, for rust_xlsxwriter.
    pub fn format(self) -> Format {
        let vertical = if self.is_at_top {
            FormatAlign::Top
        } else {
            FormatAlign::VerticalCenter
        };
        let mut format = Format::new()
            .set_font_size(self.size)
            .set_font_color(self.ink)
            .set_align(vertical);
        if self.is_bold {
            format = format.set_bold();
        }
        if let Some(fill) = self.fill {
            format = format.set_background_color(fill);
        }
        if let Some(border) = self.border {
            format = format
                .set_border(FormatBorder::Thin)
                .set_border_color(border);
        }
        if self.is_centred {
            format = format.set_align(FormatAlign::Center);
        }
        if self.wraps {
            format = format.set_text_wrap();
        }
        if let Some(number_format) = self.number_format {
            format = format.set_num_format(number_format);
        }
        format.set_indent(self.indent)
    }
}
