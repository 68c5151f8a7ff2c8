//! PDF: one page, cropped to the figure, with real text in subset fonts.

use std::io::Write;

use svg2pdf::{ConversionOptions, PageOptions};

use crate::draw::Drawing;
use crate::error::{Error, Result};

/// The longest side that PDF readers must accept, in points.
const LONGEST_SIDE: f32 = 14_400.0;

pub fn write(drawing: &Drawing, font: Option<&str>, out: &mut dyn Write) -> Result<()> {
    let tree = super::fonts::typeset(drawing, font)?;
    let shrink = (tree.size().width().max(tree.size().height()) / LONGEST_SIDE).max(1.0);
    let pdf = svg2pdf::to_pdf(
        &tree,
        ConversionOptions::default(),
        PageOptions { dpi: 72.0 * shrink },
    );
    Ok(out.write_all(&pdf.map_err(|error| {
        Error::input(format!("cannot make the PDF: {error}; try another --font"))
    })?)?)
}
