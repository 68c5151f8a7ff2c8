//! PNG, with its resolution recorded so that it pastes at page size.

use std::io::{self, Write};

use resvg::tiny_skia::{Color, Pixmap, Transform};

use crate::draw::Drawing;
use crate::error::{Result, over_limit};
use crate::export::fonts::Lettering;
use crate::message::{option, say};

const MAX_PIXELS: f64 = 100e6;

pub fn write(
    drawing: &Drawing,
    lettering: &Lettering,
    dpi: u32,
    out: &mut dyn Write,
) -> Result<()> {
    let scale = f64::from(dpi) / 72.0;
    let size = (drawing.size * drawing.print_scale() * scale).floor().max((1.0, 1.0).into());
    let kurbo::Size { width, height } = size;
    let too_large = || {
        let most = MAX_PIXELS / 1e6;
        over_limit!(
            "the PNG would be {width} × {height} pixels, past the limit of {most} million",
            "PNG 将有 {width} × {height} 像素，超过了 {most} 百万像素的上限"
        )
        .remedy(say!(
            "lower {dpi}, pick a smaller {view}, or use SVG or PDF",
            "请调低 {dpi}，选择较小的 {view}，或改用 SVG、PDF",
            dpi = option("dpi"),
            view = option("view")
        ))
    };
    if size.area() > MAX_PIXELS {
        return Err(too_large());
    }
    let tree = super::typeset::typesetting(drawing, lettering)?(drawing)?;
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(too_large)?;
    pixmap.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());

    // The encoder would hide why a write fails, so it writes to memory.
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let density = crate::export::dots_per_metre(dpi);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    encoder.add_text_chunk("Software".into(), "stategraph".into()).map_err(io::Error::from)?;
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    let opaque: Vec<u8> =
        pixmap.take().chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&opaque));
    written.map_err(io::Error::from)?;
    Ok(out.write_all(&bytes)?)
}
