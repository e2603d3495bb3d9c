//! Builds the ranking's horizontal bar charts, which have one labelled bar for each row of data.

use rust_xlsxwriter::{
    Chart, ChartAxisTickType, ChartDataLabel, ChartFont, ChartFormat, ChartLayout, ChartLine,
    ChartSolidFill, ChartType,
};

use crate::palette::{BORDER, HEADING, INK, PAPER};
use crate::workbook::sheets::Area;

/// The length of the value axis, as a multiple of the longest bar. The extra space holds that bar's
/// label.
const HEADROOM: f64 = 1.35;
/// The minimum height of a chart. In a smaller one, LibreOffice breaks a label such as `100%` over
/// two lines.
const MIN_HEIGHT_PIXELS: u32 = 160;

pub(super) struct BarChart<'a> {
    pub tab: &'a str,
    pub names: Area,
    pub figures: Area,
    pub largest: f64,
    pub number_format: &'a str,
    pub font_size: u8,
    pub row_pixels: u32,
    /// The width of the area for the bars' names. The whole chart is this wide plus `bar_pixels`.
    pub name_pixels: u32,
    pub bar_pixels: u32,
}

impl BarChart<'_> {
    /// Builds the chart with a fixed layout. With an automatic layout, spreadsheet programs squeeze
    /// long names until they overlap, and then hide every second one.
    pub fn build(&self) -> Chart {
        let range =
            |Area { first, last }: Area| (self.tab, first.row, first.column, last.row, last.column);
        let mut font = ChartFont::new();
        font.set_name("Calibri")
            .set_size(self.font_size)
            .set_color(INK);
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
            .set_gap(50);
        // In a horizontal bar chart, the names are on the y axis.
        chart
            .y_axis()
            .set_reverse()
            .set_label_interval(1)
            .set_major_tick_type(ChartAxisTickType::None)
            .set_format(ChartLine::new().set_color(BORDER))
            .set_font(&font);
        chart
            .x_axis()
            .set_min(0)
            .set_max(HEADROOM * self.largest.max(0.01))
            .set_hidden(true)
            .set_major_gridlines(false);

        let plot_pixels = (self.names.last.row - self.names.first.row + 1) * self.row_pixels;
        let (width, height) = (
            self.name_pixels + self.bar_pixels,
            plot_pixels.max(MIN_HEIGHT_PIXELS),
        );
        let left = f64::from(self.name_pixels) / f64::from(width);
        let bottom = f64::from(plot_pixels) / f64::from(height);
        // A layout is given in fractions of the chart's size, which must be above 0 and at most 1.
        let plot = ChartLayout::new()
            .set_offset(left, 0.0001)
            .set_dimensions(0.99 - left, 0.999 * bottom);
        chart.set_width(width).set_height(height);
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
