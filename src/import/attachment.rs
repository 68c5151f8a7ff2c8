//! What a user's own program gave: its output as text, or a screenshot.

use std::sync::Arc;

use imagesize::ImageType;
use kurbo::Size;

use super::Input;
use crate::error::{Result, invalid};

const MAX_TEXT_MEGABYTES: u64 = 1;
const MAX_IMAGE_MEGABYTES: u64 = 10;
/// A file with one of these extensions is not meant as text, whatever it holds.
const PICTURES: &[&str] =
    &["bmp", "gif", "heic", "jpeg", "jpg", "pdf", "png", "svg", "tif", "tiff", "webp"];

/// A PNG or JPEG file, which goes into a document as it is.
#[derive(Clone)]
pub(crate) struct Image {
    pub bytes: Arc<[u8]>,
    /// Its extension, which is also its media type's second half.
    pub kind: &'static str,
    pub pixels: Size,
}

pub(crate) enum Attachment {
    Text(String),
    Screenshot(Image),
}

/// A terminal shows these codes as colours, but they stay in what is redirected.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut rest = piece.trim_start_matches(|c| ('0'..='?').contains(&c)).chars();
        rest.next();
        plain += rest.as_str();
    }
    plain
}

impl Input {
    /// The text of a program or of its output, without empty lines around it.
    pub(crate) fn listing(&self) -> Result<String> {
        self.check_size(MAX_TEXT_MEGABYTES)?;
        Ok(self.text()?.trim_start_matches('\n').trim_end().to_owned())
    }

    pub(crate) fn attachment(&self) -> Result<Attachment> {
        let name = &self.name;
        let is_a_picture = PICTURES.contains(&self.extension().as_str());
        let kind = match imagesize::image_type(&self.bytes) {
            Ok(ImageType::Png) => "png",
            Ok(ImageType::Jpeg) => "jpeg",
            _ if is_a_picture || self.is_workbook() => {
                return Err(invalid!(
                    "{name} must be plain text, or a PNG or JPEG picture",
                    "{name} 应是纯文本，或 PNG、JPEG 图片"
                ));
            }
            _ => {
                return match without_colours(&self.listing()?) {
                    text if text.is_empty() => Err(invalid!("{name} is empty", "{name} 是空的")),
                    text => Ok(Attachment::Text(text)),
                };
            }
        };
        self.check_size(MAX_IMAGE_MEGABYTES)?;
        let size = imagesize::blob_size(&self.bytes)
            .ok()
            .filter(|size| size.width > 0 && size.height > 0)
            .ok_or_else(|| invalid!("the picture {name} is damaged", "图片 {name} 已损坏"))?;
        Ok(Attachment::Screenshot(Image {
            bytes: self.bytes.clone(),
            kind,
            pixels: Size::new(size.width as f64, size.height as f64),
        }))
    }
}
