//! What a build without the `render` feature answers for PNG and PDF.

use std::io::Write;

use super::fonts::Lettering;
use crate::draw::Drawing;
use crate::error::{Result, invalid};

pub fn png(drawing: &Drawing, lettering: &Lettering, _dpi: u32, out: &mut dyn Write) -> Result<()> {
    pdf(drawing, lettering, out)
}

pub fn pdf(_drawing: &Drawing, _lettering: &Lettering, _out: &mut dyn Write) -> Result<()> {
    Err(invalid!(
        "this build has no `render` feature, so it cannot draw PNG or PDF",
        "此版本没有 `render` 功能，不能绘制 PNG 或 PDF"
    ))
}
