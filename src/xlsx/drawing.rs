//! Lists, adds and removes the charts on a sheet. Pictures and shapes are left as they are.

use quick_xml::escape::escape;

use super::XmlPart;
use super::error::{Error, unsupported};
use super::references::cell_references;
use super::relationships::Relationships;
use super::xml::{DECLARATION, Element, RELATIONSHIPS_NAMESPACE};
use super::{Address, Area, Book, SheetXml, chart_defaults};

const DRAWING_ML: &str = "http://schemas.openxmlformats.org/drawingml/2006";
/// The number of English Metric Units (EMUs) in a pixel. Drawings are measured in those units.
const EMUS_PER_PIXEL: u32 = 9_525;
/// The relationship types of a chart's supporting files in the zip archive, such as its style and
/// colours. Those files must be removed together with the chart.
const CHART_CHILD_PARTS: [&str; 4] = [
    "chartStyle",
    "chartColorStyle",
    "chartUserShapes",
    "themeOverride",
];

/// The drawing layer of one sheet, which holds the sheet's charts, pictures and shapes.
pub(crate) struct Drawing {
    xml_part: XmlPart,
    relationships: Relationships,
    tab: String,
}

/// A chart that is already on a sheet.
pub(crate) struct ExistingChart {
    id: String,
    part: String,
    pub title: String,
    pub corner: Option<Address>,
    /// The ranges that the chart takes its data from. Ranges on other sheets are left out.
    pub plotted_areas: Vec<Area>,
    pub plots_other_sheets: bool,
}

/// A chart to be added to a sheet.
pub(crate) struct NewChart {
    /// The chart's XML, as rust_xlsxwriter generates it.
    pub xml: String,
    pub title: String,
    pub corner: Address,
    /// The chart's width and height in pixels.
    pub pixels: [u32; 2],
}

impl Drawing {
    /// Opens the sheet's drawing layer. Returns `None` if the sheet has none.
    pub fn open(book: &mut Book, sheet_xml: &SheetXml) -> Result<Option<Self>, Error> {
        let Some(id) = sheet_xml
            .settings
            .0
            .child("drawing")
            .and_then(Element::relationship_id)
        else {
            return Ok(None);
        };
        let part = Relationships::of(&mut book.parts, &sheet_xml.part)?.part_with_id(&id);
        let part = part.ok_or_else(|| unsupported("a lost drawing"))?;
        Self::open_part(book, sheet_xml, &part).map(Some)
    }

    /// Creates an empty drawing layer for a sheet that has none yet.
    pub fn create(book: &mut Book, sheet_xml: &mut SheetXml) -> Result<Self, Error> {
        let empty =
            format!(r#"{DECLARATION}<xdr:wsDr xmlns:xdr="{DRAWING_ML}/spreadsheetDrawing"/>"#);
        let part = book.add_part("xl/drawings/drawing", "drawing", &empty)?;
        let mut sheet_relationships = Relationships::of(&mut book.parts, &sheet_xml.part)?;
        let reference = sheet_xml.settings.child_or_insert("drawing")?;
        reference.set_relationship_id(&sheet_relationships.add("drawing", &part)?);
        sheet_relationships.save(&mut book.parts)?;
        Self::open_part(book, sheet_xml, &part)
    }

    fn open_part(book: &mut Book, sheet_xml: &SheetXml, part: &str) -> Result<Self, Error> {
        Ok(Self {
            xml_part: XmlPart::open(&mut book.parts, part)?,
            relationships: Relationships::of(&mut book.parts, part)?,
            tab: sheet_xml.tab.to_lowercase(),
        })
    }

    pub fn charts(&self, book: &mut Book) -> Result<Vec<ExistingChart>, Error> {
        let mut charts: Vec<ExistingChart> = Vec::new();
        for anchor in self.xml_part.root.elements() {
            let Some(id) = chart_id(anchor) else { continue };
            let Some(part) = self.relationships.part_with_id(&id) else {
                continue;
            };
            let chart = XmlPart::open(&mut book.parts, &part)?.root;
            let ranges = chart.descendants("f").into_iter();
            let (here, elsewhere): (Vec<_>, Vec<_>) = ranges
                .flat_map(|range| Vec::from_iter(cell_references(&range.text())))
                .partition(|cells| cells.tab.as_ref() == Some(&self.tab));
            let is_plotted = |tab: &String| {
                let tab = Some(tab.to_lowercase());
                elsewhere.iter().any(|cells| cells.tab == tab)
            };
            charts.push(ExistingChart {
                id,
                part,
                title: title(&chart),
                corner: corner(anchor),
                plotted_areas: here.iter().map(|cells| cells.area).collect(),
                plots_other_sheets: book.worksheets().iter().any(is_plotted),
            });
        }
        Ok(charts)
    }

    pub fn remove(&mut self, book: &mut Book, chart: &ExistingChart) -> Result<(), Error> {
        let extras = Relationships::of(&mut book.parts, &chart.part)?;
        for extra in CHART_CHILD_PARTS
            .iter()
            .flat_map(|kind| extras.parts_of_kind(kind))
        {
            book.remove_part(&extra);
        }
        book.remove_part(&chart.part);
        self.relationships.remove_id(&chart.id);
        self.xml_part
            .root
            .remove_where(|anchor| chart_id(anchor).as_ref() == Some(&chart.id));
        Ok(())
    }

    pub fn add(&mut self, book: &mut Book, chart: &NewChart) -> Result<(), Error> {
        let mut root = Element::parse(&chart.xml)?;
        chart_defaults::add_explicit_defaults(&mut root, "")?;
        let part = book.add_part(
            "xl/charts/chart",
            "drawingml.chart",
            &format!("{DECLARATION}{root}"),
        )?;
        let shapes = self.xml_part.root.descendants("cNvPr");
        let numbers = shapes.into_iter().filter_map(|shape| shape.number("id"));
        let number = numbers.max().unwrap_or(1).saturating_add(1);
        let id = self.relationships.add("chart", &part)?;
        self.xml_part.root.push(anchor(chart, number, &id)?);
        Ok(())
    }

    pub fn save(self, book: &mut Book) -> Result<(), Error> {
        self.xml_part.save(&mut book.parts)?;
        self.relationships.save(&mut book.parts)
    }
}

fn chart_id(anchor: &Element) -> Option<String> {
    anchor
        .child("graphicFrame")?
        .descendants("chart")
        .first()?
        .relationship_id()
}

fn title(chart: &Element) -> String {
    let title = chart.child("chart").and_then(|chart| chart.child("title"));
    let pieces = title
        .into_iter()
        .flat_map(|title| [title.descendants("t"), title.descendants("v")].concat());
    pieces.map(Element::text).collect()
}

/// Returns the cell under the top left corner of a chart, given the XML element that positions it.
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

/// Builds the XML element that positions a new chart on its sheet. `number` identifies the chart
/// within the drawing, and `id` is the id of the relationship that links to the chart's XML.
fn anchor(chart: &NewChart, number: u32, id: &str) -> Result<Element, Error> {
    let (row, column, title) = (chart.corner.row, chart.corner.column, escape(&chart.title));
    let [width, height] = chart.pixels.map(|pixels| pixels * EMUS_PER_PIXEL);
    let relationships = RELATIONSHIPS_NAMESPACE;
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
