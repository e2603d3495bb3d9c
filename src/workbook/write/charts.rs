//! Replaces our charts on a sheet, and leaves the owner's charts and pictures beside them.

use quick_xml::escape::escape;

use super::pen;
use crate::workbook::sheets::Sheet;
use crate::workbook::sheets::chart::{Chart, TITLES};
use crate::xlsx::Book;
use crate::xlsx::Error;
use crate::xlsx::Grid;
use crate::xlsx::Parts;
use crate::xlsx::chart_defaults;
use crate::xlsx::links::{self, Links};
use crate::xlsx::xml::{DECLARATION, Document, Element};

const DRAWING_ML: &str = "http://schemas.openxmlformats.org/drawingml/2006";
const UNITS_IN_A_PIXEL: u32 = 9_525;
/// The parts that a program may hang on a chart.
const CHART_EXTRAS: [&str; 4] = [
    "chartStyle",
    "chartColorStyle",
    "chartUserShapes",
    "themeOverride",
];

pub(super) fn replace(
    book: &mut Book,
    grid: &mut Grid,
    sheet: &Sheet,
    tab: &str,
) -> Result<(), Error> {
    let mut sheet_links = Links::of(&mut book.parts, &grid.part)?;
    let part = match grid
        .frame
        .0
        .child("drawing")
        .and_then(Element::relationship)
    {
        Some(id) => sheet_links
            .part_with_id(&id)
            .ok_or_else(|| Error::NotUnderstood("a lost drawing".to_owned()))?,
        None if sheet.charts.is_empty() => return Ok(()),
        None => {
            let empty =
                format!(r#"{DECLARATION}<xdr:wsDr xmlns:xdr="{DRAWING_ML}/spreadsheetDrawing"/>"#);
            let part = book.add_part("xl/drawings/drawing", "drawing", &empty)?;
            let reference = grid.frame.child("drawing")?;
            reference.set("xmlns:r", links::NAMESPACE);
            reference.set("r:id", sheet_links.add("drawing", &part)?);
            part
        }
    };
    sheet_links.save(&mut book.parts)?;

    let mut drawing = Document::open(&mut book.parts, &part)?;
    let mut links = Links::of(&mut book.parts, &part)?;
    remove_ours(book, &mut drawing.root, &mut links)?;
    for (chart, xml) in sheet.charts.iter().zip(chart_parts(sheet, tab)?) {
        let part = book.add_part("xl/charts/chart", "drawingml.chart", &xml)?;
        let shapes = drawing
            .root
            .descendants("cNvPr")
            .into_iter()
            .filter_map(|shape| shape.number("id"));
        let number = shapes.max().unwrap_or(1).saturating_add(1);
        drawing
            .root
            .push(anchor(chart, number, &links.add("chart", &part)?)?);
    }
    drawing.save(&mut book.parts)?;
    links.save(&mut book.parts)
}

/// A chart is ours by its title, which is all that every program keeps.
fn remove_ours(book: &mut Book, drawing: &mut Element, links: &mut Links) -> Result<(), Error> {
    let chart_id = |anchor: &Element| {
        anchor
            .child("graphicFrame")?
            .descendants("chart")
            .first()?
            .relationship()
    };
    let ids: Vec<String> = drawing.elements().filter_map(chart_id).collect();
    for id in ids {
        let Some(part) = links.part_with_id(&id) else {
            continue;
        };
        let chart = Document::open(&mut book.parts, &part)?.root;
        let title = chart.child("chart").and_then(|chart| chart.child("title"));
        let pieces = title
            .into_iter()
            .flat_map(|title| [title.descendants("t"), title.descendants("v")].concat());
        let title: String = pieces.map(Element::text).collect();
        if TITLES.iter().any(|ours| title.starts_with(ours)) {
            let extras = Links::of(&mut book.parts, &part)?;
            for extra in CHART_EXTRAS
                .iter()
                .flat_map(|kind| extras.parts_of_kind(kind))
            {
                book.remove_part(&extra);
            }
            book.remove_part(&part);
            links.remove_id(&id);
            drawing.remove_where(|anchor| chart_id(anchor).as_ref() == Some(&id));
        }
    }
    Ok(())
}

/// rust_xlsxwriter draws them, in a workbook that is made only for that.
fn chart_parts(sheet: &Sheet, tab: &str) -> Result<Vec<String>, Error> {
    if sheet.charts.is_empty() {
        return Ok(Vec::new());
    }
    let mut workbook = pen::new_workbook();
    workbook.push_worksheet(pen::worksheet(sheet, tab).map_err(std::io::Error::other)?);
    let mut parts = Parts::open(
        workbook
            .save_to_buffer()
            .map_err(std::io::Error::other)?
            .into(),
    )?;
    let mut charts: Vec<String> = Vec::new();
    for number in 1..=sheet.charts.len() {
        let mut chart = Document::open(&mut parts, &format!("xl/charts/chart{number}.xml"))?.root;
        chart_defaults::spell_out(&mut chart, "")?;
        charts.push(format!("{DECLARATION}{chart}"));
    }
    Ok(charts)
}

fn anchor(chart: &Chart, number: u32, id: &str) -> Result<Element, Error> {
    let (row, column, title) = (chart.corner.row, chart.corner.column, escape(chart.title()));
    let [width, height] =
        [chart.width_pixels, chart.height_pixels()].map(|pixels| pixels * UNITS_IN_A_PIXEL);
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
