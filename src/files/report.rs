//! Writes a report as a folder, which may hold an earlier one.

use std::path::Path;

use super::staging::{Staging, has_extension, rename_or_force};
use crate::error::invalid;
use crate::message::{Notice, NoticeKind, say};
use crate::{Error, Format, Named, Output, Result};

/// The files that a report of ours links to, and that stand beside it.
fn linked_files(report: &str) -> impl Iterator<Item = &str> {
    let is_ours = |name: &&str| {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let kind = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        match extension {
            "csv" => crate::TableKind::named(kind).is_ok(),
            _ => {
                ["png", "svg", "jpeg"].contains(&extension)
                    && ["diagram", "storyboard", "tree", "search", "boards", "screenshot"]
                        .contains(&kind)
            }
        }
    };
    report.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(is_ours)
}

impl Staging<'_> {
    pub(super) fn add_report(&mut self, folder: &Path, output: &Output) -> Result<()> {
        if has_extension(folder, &["pdf", "doc", "wps", "odt", "md", "html", "tex", "txt"]) {
            let name = folder.display();
            let message = say!(
                "{name} is taken as the name of a folder for Markdown",
                "{name} 被当作存放 Markdown 的文件夹名"
            );
            let remedy = say!(
                "for one file, end the name in .docx; Word and WPS can save that as PDF",
                "要得到单个文件，请以 .docx 结尾，再用 Word 或 WPS 另存为 PDF 等格式"
            );
            self.notices.push(Notice::new(NoticeKind::Warning, message).with_remedy(remedy));
        }
        let path = folder.join("report.md");
        let name = path.display();
        let old = path.exists().then(|| std::fs::read(&path)).transpose().map_err(|error| {
            Error::from(error).context(say!("cannot read {name}", "无法读取 {name}"))
        })?;
        let mut new = Vec::new();
        output.write(Format::Markdown, &mut new)?;
        if !self.replaces_edited && old.as_ref().is_some_and(|old| *old != new) {
            return Err(invalid!(
                "{name} exists and differs from the new report",
                "{name} 已存在，且与新报告不同"
            )
            .remedy(rename_or_force()));
        }
        let files = output.files(Format::Markdown)?;
        let old = String::from_utf8_lossy(old.as_deref().unwrap_or_default());
        let stale =
            linked_files(&old).filter(|stale| files.iter().all(|file| file.name() != *stale));
        self.stale.extend(stale.map(|stale| folder.join(stale)));
        self.add_all(folder, &files)
    }
}
