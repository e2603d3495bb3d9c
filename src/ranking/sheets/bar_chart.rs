//! Builds the horizontal bar charts of the sheets `Class` and `Progress`, which have a labelled bar
//! for each figure.

use rust_xlsxwriter::{
    Chart, ChartAxisTickType, ChartDataLabel, ChartFont, ChartFormat, ChartLayout, ChartLine,
    ChartSolidFill, ChartType, IntoChartRange,
};

use crate::palette::{BORDER, HEADING, INK, PAPER};

/// The length of the value axis, as a multiple of the longest bar. The extra space holds that bar's
/// label.
const HEADROOM: f64 = 1.35;
const FONT_SIZE: u8 = 12;

/// Builds a chart of `figures`, of which `largest` is the greatest. The names are in its left half
/// and the bars in its right half, because an automatic layout would squeeze the names.
pub(super) fn bar_chart<Range: IntoChartRange>(
    names: Range,
    figures: Range,
    largest: f64,
    number_format: &str,
) -> Chart {
    let mut font = ChartFont::new();
    font.set_name("Calibri").set_size(FONT_SIZE).set_color(INK);
    let mut label = ChartDataLabel::new();
    label
        .show_value()
        .set_num_format(number_format)
        .set_font(font.clone().set_bold());

    let mut chart = Chart::new(ChartType::Bar);
    chart
        .add_series()
        .set_categories(names)
        .set_values(figures)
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
        .set_max(HEADROOM * largest.max(0.01))
        .set_hidden(true)
        .set_major_gridlines(false);

    // A layout is given in fractions of the chart's size, which must be above 0 and at most 1.
    let plot = ChartLayout::new()
        .set_offset(0.5, 0.0001)
        .set_dimensions(0.49, 0.999);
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
