//! Builds the horizontal bar charts of the sheets `Class` and `Progress`, which have a labelled bar
//! for each figure.

use rust_xlsxwriter::{
    Chart, ChartAxisTickType, ChartDataLabel, ChartFont, ChartFormat, ChartLayout, ChartLine,
    ChartSolidFill, ChartType,
};

use crate::palette::{BORDER, HEADING, INK, PAPER};
use crate::workbook::sheets::Area;

/// The length of the value axis, as a multiple of the longest bar. The extra space holds that bar's
/// label.
const HEADROOM: f64 = 1.35;
const FONT_SIZE: u8 = 12;

pub(super) struct BarChart<'a> {
    pub tab: &'a str,
    pub names: Area,
    pub figures: Area,
    pub largest: f64,
    pub number_format: &'a str,
    pub width_pixels: u32,
    /// The chart's height. Below 160 pixels, LibreOffice breaks a label such as `100%` over two
    /// lines.
    pub height_pixels: u32,
}

impl BarChart<'_> {
    /// Builds the chart, with the names in its left half and the bars in its right half. With an
    /// automatic layout, spreadsheet programs would squeeze the names.
    pub fn build(&self) -> Chart {
        let range =
            |Area { first, last }: Area| (self.tab, first.row, first.column, last.row, last.column);
        let mut font = ChartFont::new();
        font.set_name("Calibri").set_size(FONT_SIZE).set_color(INK);
        let mut label = ChartDataLabel::new();
        label
            .show_value()
            .set_num_format(self.number_format)
            .set_font(font.clone().set_bold());

        let mut chart = Chart::new(ChartType::Bar);
        chart
            .add_series()
            .set_categories(range(self.names))
            .set_values(range(self.figures))
            // The bars are grey, because red, blue and green have meanings in the game.
            .set_format(ChartSolidFill::new().set_color(HEADING))
            .set_data_label(&label)
            .set_gap(80);
        // In a horizontal bar chart, the names are on the y axis.
        chart
            .y_axis()
            .set_reverse()
            .set_major_tick_type(ChartAxisTickType::None)
            .set_format(ChartLine::new().set_color(BORDER))
            .set_font(&font);
        chart
            .x_axis()
            .set_min(0)
            .set_max(HEADROOM * self.largest.max(0.01))
            .set_hidden(true)
            .set_major_gridlines(false);

        // A layout is given in fractions of the chart's size, which must be above 0 and at most 1.
        let plot = ChartLayout::new()
            .set_offset(0.5, 0.0001)
            .set_dimensions(0.49, 0.999);
        chart
            .set_width(self.width_pixels)
            .set_height(self.height_pixels);
        chart.plot_area().set_layout(&plot);
        chart.chart_area().set_format(
            ChartFormat::new()
                .set_no_border()
                .set_solid_fill(ChartSolidFill::new().set_color(PAPER)),
        );
        chart.title().set_hidden();
        chart.legend().set_hidden();
        chart
    }
}
