//! The charts on a sheet. Pictures and shapes beside them are left as they are.

use quick_xml::escape::escape;

use super::Document;
use super::error::{Error, not_understood};
use super::links::{self, Links};
use super::references::{Reference, references};
use super::xml::{DECLARATION, Element};
use super::{Address, Area, Book, Grid, chart_defaults};

const DRAWING_ML: &str = "http://schemas.openxmlformats.org/drawingml/2006";
const UNITS_IN_A_PIXEL: u32 = 9_525;
/// The parts that a program may hang on a chart.
const CHART_EXTRAS: [&str; 4] = [
    "chartStyle",
    "chartColorStyle",
    "chartUserShapes",
    "themeOverride",
];

pub(crate) struct Drawing {
    document: Document,
    links: Links,
    tab: String,
}

/// A chart that a sheet has.
pub(crate) struct FoundChart {
    id: String,
    part: String,
    pub title: String,
    pub corner: Option<Address>,
    /// The cells of its own sheet that it draws.
    pub plots: Vec<Area>,
}

pub(crate) struct NewChart {
    /// Its part, as rust_xlsxwriter writes it.
    pub xml: String,
    pub title: String,
    pub corner: Address,
    /// Its width and its height.
    pub pixels: [u32; 2],
}

impl Drawing {
    /// `None` if nothing is drawn on the sheet.
    pub fn open(book: &mut Book, grid: &Grid) -> Result<Option<Self>, Error> {
        let Some(id) = grid
            .frame
            .0
            .child("drawing")
            .and_then(Element::relationship)
        else {
            return Ok(None);
        };
        let part = Links::of(&mut book.parts, &grid.part)?.part_with_id(&id);
        let part = part.ok_or_else(|| not_understood("a lost drawing"))?;
        Self::in_part(book, grid, &part).map(Some)
    }

    /// For a sheet that has none.
    pub fn create(book: &mut Book, grid: &mut Grid) -> Result<Self, Error> {
        let empty =
            format!(r#"{DECLARATION}<xdr:wsDr xmlns:xdr="{DRAWING_ML}/spreadsheetDrawing"/>"#);
        let part = book.add_part("xl/drawings/drawing", "drawing", &empty)?;
        let mut sheet_links = Links::of(&mut book.parts, &grid.part)?;
        let reference = grid.frame.child("drawing")?;
        reference.set("xmlns:r", links::NAMESPACE);
        reference.set("r:id", sheet_links.add("drawing", &part)?);
        sheet_links.save(&mut book.parts)?;
        Self::in_part(book, grid, &part)
    }

    fn in_part(book: &mut Book, grid: &Grid, part: &str) -> Result<Self, Error> {
        Ok(Self {
            document: Document::open(&mut book.parts, part)?,
            links: Links::of(&mut book.parts, part)?,
            tab: grid.tab.to_lowercase(),
        })
    }

    pub fn charts(&self, book: &mut Book) -> Result<Vec<FoundChart>, Error> {
        let mut charts: Vec<FoundChart> = Vec::new();
        for anchor in self.document.root.elements() {
            let Some(id) = chart_id(anchor) else { continue };
            let Some(part) = self.links.part_with_id(&id) else {
                continue;
            };
            let chart = Document::open(&mut book.parts, &part)?.root;
            let (title, corner, plots) = (title(&chart), corner(anchor), self.plots(&chart));
            charts.push(FoundChart {
                id,
                part,
                title,
                corner,
                plots,
            });
        }
        Ok(charts)
    }

    fn plots(&self, chart: &Element) -> Vec<Area> {
        let ranges = chart
            .descendants("f")
            .into_iter()
            .flat_map(|range| references(&range.text()));
        let on_this_sheet = |reference: Reference| match reference {
            Reference::Cells { tab, area, .. } if tab.as_ref() == Some(&self.tab) => Some(area),
            _ => None,
        };
        ranges.filter_map(on_this_sheet).collect()
    }

    pub fn remove(&mut self, book: &mut Book, chart: &FoundChart) -> Result<(), Error> {
        let extras = Links::of(&mut book.parts, &chart.part)?;
        for extra in CHART_EXTRAS
            .iter()
            .flat_map(|kind| extras.parts_of_kind(kind))
        {
            book.remove_part(&extra);
        }
        book.remove_part(&chart.part);
        self.links.remove_id(&chart.id);
        self.document
            .root
            .remove_where(|anchor| chart_id(anchor).as_ref() == Some(&chart.id));
        Ok(())
    }

    pub fn add(&mut self, book: &mut Book, chart: &NewChart) -> Result<(), Error> {
        let mut root = Element::parse(&chart.xml)?;
        chart_defaults::spell_out(&mut root, "")?;
        let part = book.add_part(
            "xl/charts/chart",
            "drawingml.chart",
            &format!("{DECLARATION}{root}"),
        )?;
        let shapes = self.document.root.descendants("cNvPr");
        let numbers = shapes.into_iter().filter_map(|shape| shape.number("id"));
        let number = numbers.max().unwrap_or(1).saturating_add(1);
        let id = self.links.add("chart", &part)?;
        self.document.root.push(anchor(chart, number, &id)?);
        Ok(())
    }

    pub fn save(self, book: &mut Book) -> Result<(), Error> {
        self.document.save(&mut book.parts)?;
        self.links.save(&mut book.parts)
    }
}

fn chart_id(anchor: &Element) -> Option<String> {
    anchor
        .child("graphicFrame")?
        .descendants("chart")
        .first()?
        .relationship()
}

fn title(chart: &Element) -> String {
    let title = chart.child("chart").and_then(|chart| chart.child("title"));
    let pieces = title
        .into_iter()
        .flat_map(|title| [title.descendants("t"), title.descendants("v")].concat());
    pieces.map(Element::text).collect()
}

fn corner(anchor: &Element) -> Option<Address> {
    let number = |name: &str| {
        anchor
            .child("from")?
            .child(name)?
            .text()
            .trim()
            .parse()
            .ok()
    };
    Address::new(number("row")?, number("col")?)
}

fn anchor(chart: &NewChart, number: u32, id: &str) -> Result<Element, Error> {
    let (row, column, title) = (chart.corner.row, chart.corner.column, escape(&chart.title));
    let [width, height] = chart.pixels.map(|pixels| pixels * UNITS_IN_A_PIXEL);
    let relationships = links::NAMESPACE;
    let xml = format!(
        r#"
<xdr:oneCellAnchor xmlns:xdr="{DRAWING_ML}/spreadsheetDrawing" xmlns:a="{DRAWING_ML}/main">
<xdr:from><xdr:col>{column}</xdr:col><xdr:colOff>0</xdr:colOff>
<xdr:row>{row}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from>
<xdr:ext cx="{width}" cy="{height}"/>
<xdr:graphicFrame macro="">
<xdr:nvGraphicFramePr><xdr:cNvPr id="{number}" name="Chart {number}" descr="{title}"/>
<xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>
<xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>
<a:graphic><a:graphicData uri="{DRAWING_ML}/chart">
<c:chart xmlns:c="{DRAWING_ML}/chart" xmlns:r="{relationships}" r:id="{id}"/>
</a:graphicData></a:graphic>
</xdr:graphicFrame>
<xdr:clientData/>
</xdr:oneCellAnchor>"#
    );
    Element::parse(&xml.replace(['\r', '\n'], ""))
}
