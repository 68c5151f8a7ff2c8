//! The zip that holds an Office file's parts. Its dates are fixed, so that its bytes are too.

use std::io::{self, BufWriter, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::error::Result;

pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub const RELATIONSHIPS: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub const COMPRESSED: SimpleFileOptions = SimpleFileOptions::DEFAULT
    .compression_method(CompressionMethod::Deflated)
    .compression_level(Some(3))
    .system(zip::System::Dos);

const USUAL_TYPES: &str = concat!(
    r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#,
    r#"<Default Extension="xml" ContentType="application/xml"/>"#,
    r#"<Default Extension="png" ContentType="image/png"/>"#,
    r#"<Default Extension="svg" ContentType="image/svg+xml"/>"#,
);

pub struct Package {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    content_types: String,
}

impl Package {
    pub fn new() -> Self {
        Self { zip: ZipWriter::new(Cursor::new(Vec::new())), content_types: USUAL_TYPES.to_owned() }
    }

    pub fn file(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.zip.start_file(name, COMPRESSED).map_err(io::Error::from)?;
        let mut buffer = BufWriter::with_capacity(1 << 16, &mut self.zip);
        fill(&mut buffer)?;
        Ok(buffer.flush()?)
    }

    /// A picture whose media type is `image/{kind}`.
    pub fn image(&mut self, name: &str, kind: &str, bytes: &[u8]) -> Result<()> {
        self.content_types +=
            &format!(r#"<Override PartName="/{name}" ContentType="image/{kind}"/>"#);
        self.file(name, |out| Ok(out.write_all(bytes)?))
    }

    /// An XML part, whose content type ends in `kind`.
    pub fn part(&mut self, name: &str, kind: &str, xml: &str) -> Result<()> {
        self.streamed_part(name, kind, |out| Ok(out.write_all(xml.as_bytes())?))
    }

    pub fn streamed_part(
        &mut self,
        name: &str,
        kind: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.content_types += &format!(
            r#"<Override PartName="/{name}" ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>"#
        );
        self.file(name, |out| {
            out.write_all(DECLARATION.as_bytes())?;
            fill(out)
        })
    }

    /// Each link is a kind and a target. Their ids are `rId1`, `rId2` and so on.
    pub fn links(&mut self, name: &str, links: &[(&str, String)]) -> Result<()> {
        let link = |((kind, target), id)| {
            format!(
                r#"<Relationship Id="rId{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#
            )
        };
        let links: String = links.iter().cloned().zip(1..).map(link).collect();
        self.index(name, "Relationships", "relationships", &links)
    }

    /// A file that tells of the others.
    fn index(&mut self, name: &str, root: &str, schema: &str, entries: &str) -> Result<()> {
        let xml = format!(
            r#"{DECLARATION}<{root} xmlns="http://schemas.openxmlformats.org/package/2006/{schema}">{entries}</{root}>"#
        );
        self.file(name, |out| Ok(out.write_all(xml.as_bytes())?))
    }

    pub fn finish(mut self, main_part: &str, out: &mut dyn Write) -> Result<()> {
        self.links("_rels/.rels", &[("officeDocument", main_part.to_owned())])?;
        self.index("[Content_Types].xml", "Types", "content-types", &self.content_types.clone())?;
        write_sealed(self.zip.finish().map_err(io::Error::from)?.into_inner(), out)
    }
}

pub fn write_sealed(mut zip: Vec<u8>, out: &mut dyn Write) -> Result<()> {
    // A zip ends with the length of its comment, and the comment.
    zip.truncate(zip.len() - 2);
    out.write_all(&zip)?;
    Ok(out.write_all(&seal(&zip))?)
}

/// A zip comment that holds the checksum of all before it.
fn seal(bytes: &[u8]) -> Vec<u8> {
    let comment = format!("stategraph {:08x}", crc32fast::hash(bytes));
    [&(comment.len() as u16).to_le_bytes(), comment.as_bytes()].concat()
}

/// Whether this is a file of ours that no program has saved since.
#[cfg(feature = "cli")]
pub fn is_untouched(file: &[u8]) -> bool {
    let (bytes, end) = file.split_at(file.len().saturating_sub(seal(&[]).len()));
    end == seal(bytes)
}
