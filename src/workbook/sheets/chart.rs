//! Describes the workbook's charts, and builds them with rust_xlsxwriter.

use rust_xlsxwriter as xlsx;
use rust_xlsxwriter::{
    ChartDataLabel, ChartFont, ChartFormat, ChartLegendPosition, ChartLine, ChartLineDashType,
    ChartMarker, ChartMarkerType, ChartSeries, ChartSolidFill, ChartType,
};

use super::{Address, Area};
use crate::game::Colour;
use crate::palette::{BORDER, INK, PANEL};

pub(crate) const ROW_PIXELS: u32 = 21;

#[derive(Clone)]
pub(crate) enum ChartKind {
    /// A line chart of the player's chance of winning in each round. The `Area` is the range of
    /// cells with the best possible chances, which are plotted as a second line.
    Chances(Area),
    /// A column chart of how many games were won in each round. The string names the rules, such as
    /// `five-rounds`, and goes in the chart's title.
    Wins(String),
    /// A line chart of the player's [skill](crate::Review::skill) in each recent game. The string
    /// names the rules, such as `five-rounds`, and goes in the chart's title.
    Skill(String),
}

#[derive(Clone)]
pub(crate) struct Chart {
    pub kind: ChartKind,
    /// The cell under the chart's top left corner.
    pub corner: Address,
    pub width_pixels: u32,
    /// The chart's height, as a number of sheet rows.
    pub rows: u32,
    pub labels: Area,
    /// The column of cells that the chart plots. The cell directly above it names the series.
    pub values: Area,
}

impl Chart {
    pub fn height_pixels(&self) -> u32 {
        self.rows * ROW_PIXELS
    }

    pub fn title(&self) -> String {
        match &self.kind {
            ChartKind::Chances(_) => "Chance of winning, by round".to_owned(),
            ChartKind::Wins(game) => format!("Wins by round: {game}"),
            ChartKind::Skill(game) => format!("Skill in recent games: {game}"),
        }
    }

    pub fn moved(&self, shift: impl Fn(Address) -> Address + Copy) -> Self {
        let kind = match &self.kind {
            ChartKind::Chances(best) => ChartKind::Chances(best.map(shift)),
            other => other.clone(),
        };
        Self {
            kind,
            corner: shift(self.corner),
            labels: self.labels.map(shift),
            values: self.values.map(shift),
            ..*self
        }
    }

    /// Builds the rust_xlsxwriter chart, with its data taken from the sheet named `tab`.
    pub fn build(&self, tab: &str) -> xlsx::Chart {
        let mut chart = match self.kind {
            ChartKind::Chances(best) => self.line_chart(tab, Some(best)),
            ChartKind::Skill(_) => self.line_chart(tab, None),
            ChartKind::Wins(_) => self.column_chart(tab),
        };
        let title = self.title();
        chart
            .title()
            .set_name(&title)
            .set_font(font().set_size(11).set_bold());
        chart
            .x_axis()
            .set_font(&font())
            .set_name_font(font().set_bold());
        chart.y_axis().set_font(&font());
        chart.legend().set_font(&font());
        chart
            .chart_area()
            .set_format(ChartFormat::new().set_line(ChartLine::new().set_color(BORDER)));
        chart
            .set_alt_text(&title)
            .set_width(self.width_pixels)
            .set_height(self.height_pixels());
        chart
    }

    /// Builds a line chart of percentages. With `best`, it compares the player's chances with the
    /// best ones by round. Without it, it shows the skill by game.
    fn line_chart(&self, tab: &str, best: Option<Area>) -> xlsx::Chart {
        let mut chart = xlsx::Chart::new(ChartType::Line);
        let up = chart.y_axis().set_min(0).set_max(1).set_major_unit(0.25);
        up.set_num_format("0%")
            .set_major_gridlines_line(ChartLine::new().set_color(PANEL));
        if let Some(best) = best {
            let series = self.add_series(&mut chart, tab, best);
            style_line(series, BORDER, ChartLineDashType::Dash, 9);
            chart.legend().set_position(ChartLegendPosition::Right);
        } else {
            chart.x_axis().set_name("Game");
            chart.legend().set_hidden();
        }
        let series = self.add_series(&mut chart, tab, self.values);
        style_line(series, INK, ChartLineDashType::Solid, 6);
        chart
    }

    fn column_chart(&self, tab: &str) -> xlsx::Chart {
        let mut chart = xlsx::Chart::new(ChartType::Column);
        let mut label = ChartDataLabel::new();
        label.show_value().set_font(&font()).set_num_format("0;;");
        self.add_series(&mut chart, tab, self.values)
            .set_format(ChartSolidFill::new().set_color(Colour::Green.fill()))
            .set_data_label(&label)
            .set_gap(60);
        chart.x_axis().set_name("Round");
        // The value axis is hidden, because each bar has a label and the axis would show half wins.
        let up = chart.y_axis().set_min(0);
        up.set_hidden(true).set_major_gridlines(false);
        chart.legend().set_hidden();
        chart
    }

    fn add_series<'a>(
        &self,
        chart: &'a mut xlsx::Chart,
        tab: &str,
        values: Area,
    ) -> &'a mut ChartSeries {
        let range =
            |Area { first, last }: Area| (tab, first.row, first.column, last.row, last.column);
        let heading = values.first.offset(-1, 0);
        chart
            .add_series()
            .set_name((tab, heading.row, heading.column))
            .set_categories(range(self.labels))
            .set_values(range(values))
    }
}

/// Returns the font for chart text. It is chosen by name, because the owner's workbook may have a
/// different theme or none.
fn font() -> ChartFont {
    ChartFont::new().set_name("Calibri").clone()
}

fn style_line(series: &mut ChartSeries, colour: u32, dashes: ChartLineDashType, marker_size: u8) {
    let mut marker = ChartMarker::new();
    marker
        .set_type(ChartMarkerType::Circle)
        .set_size(marker_size)
        .set_format(ChartSolidFill::new().set_color(colour));
    series
        .set_format(
            ChartLine::new()
                .set_color(colour)
                .set_width(2)
                .set_dash_type(dashes),
        )
        .set_marker(&marker);
}
