//! Which files a result becomes.

use std::path::{Path, PathBuf};

use super::staging::{Staging, has_extension};
use super::{Files, input};
use crate::error::invalid;
use crate::message::{option, option_at, say};
use crate::request::{Command, Request, Terminal};
use crate::{Error, Format, Named, Output, Result};

const DEFAULT_FOLDER: &str = "output";

enum Target {
    File(PathBuf),
    Folder(PathBuf),
}

fn target(terminal: &Terminal) -> Result<Target> {
    let Some(name) = &terminal.output else {
        return Ok(Target::Folder(DEFAULT_FOLDER.into()));
    };
    let path = input::path(name)?;
    let is_a_folder = path.is_dir() || name.ends_with(std::path::is_separator);
    Ok(if is_a_folder { Target::Folder(path) } else { Target::File(path) })
}

fn from_extension(extension: &str) -> Option<Format> {
    let extension = match extension.to_lowercase().as_str() {
        "gv" => "dot".to_owned(),
        "htm" => "html".to_owned(),
        other => other.to_owned(),
    };
    let mut formats = Command::Export.formats().into_iter().chain([Format::Plan]);
    formats.find(|format| [format.extension(), format.name()].contains(&extension.as_str()))
}

fn asked_formats(output: &Output, terminal: &Terminal) -> Result<Vec<Format>> {
    let target = target(terminal)?;
    let extension = match &target {
        Target::File(path) => path.extension().map(|extension| extension.to_string_lossy()),
        _ => None,
    };
    let implied = extension.as_deref().and_then(from_extension);
    let mut formats = terminal.formats.clone();
    match (&formats[..], extension) {
        ([], None) if terminal.picture.is_some() => formats.extend(terminal.picture),
        ([], _) if implied.is_none() && output.formats().contains(&Format::Plan) => {
            formats.push(Format::Plan)
        }
        ([], Some(extension))
            if extension.eq_ignore_ascii_case("txt")
                && output.formats().contains(&Format::Text) =>
        {
            formats.push(Format::Text)
        }
        // A result that has nodes and arrows is first of all a figure.
        ([], None) if output.formats().contains(&Format::Dot) => formats.push(Format::Svg),
        ([], None) => formats.push(Format::Csv),
        ([], Some(extension)) => {
            let offered = Command::Export.formats();
            let known = output.formats().into_iter().filter(|format| offered.contains(format));
            let unknown =
                || Error::unknown(["format", "格式"], &extension, known.map(Format::name));
            formats.push(implied.ok_or_else(unknown)?);
        }
        ([_, _, ..], _) if matches!(target, Target::File(_)) => {
            return Err(invalid!(
                "several formats need a folder: end {output} with a slash, as in {example}",
                "多种格式要写入文件夹：请让 {output} 以斜杠结尾，如 {example}",
                output = option("output"),
                example = option_at("output", "figures/")
            ));
        }
        (&[format], Some(extension)) if implied.is_some_and(|implied| implied != format) => {
            return Err(invalid!(
                "{format} does not match the extension .{extension} of {output}",
                "{format} 与 {output} 的扩展名 .{extension} 不符",
                format = option_at("format", format.name()),
                output = option("output")
            ));
        }
        _ => {}
    }
    Ok(formats)
}

/// The formats that were asked for, once the result is known to have them all.
pub fn formats(request: &Request, output: &Output, terminal: &Terminal) -> Result<Vec<Format>> {
    let formats = asked_formats(output, terminal)?;
    let has_any = |wanted: &[Format]| formats.iter().any(|format| wanted.contains(format));
    if request.gives("table") && !has_any(&[Format::Csv, Format::Xlsx, Format::Docx]) {
        return Err(invalid!(
            "{table} goes with {format} csv, xlsx or docx",
            "{table} 要与 {format} csv、xlsx 或 docx 一起使用",
            table = option("table"),
            format = option("format")
        ));
    }
    // Without a Word file among them, the user would take the key for the sheets.
    if request.gives("sheets") && !has_any(&[Format::Docx]) && has_any(&[Format::Xlsx, Format::Pdf])
    {
        return Err(invalid!(
            "the sheets are a Word file, and other formats hold the key",
            "练习卷是 Word 文件，其他格式写出的是答案"
        )
        .remedy(say!(
            "give {both} {folder} for both; Word and WPS can save the sheets as PDF",
            "用 {both} {folder} 可同时得到两者；Word 或 WPS 可把练习卷另存为 PDF",
            both = option_at("format", "docx,xlsx"),
            folder = say!("{output} FOLDER/", "{output} 文件夹/", output = option("output"))
        )));
    }
    formats.iter().try_for_each(|&format| output.check_format(format))?;
    Ok(formats)
}

impl Files {
    /// Writes the result where `terminal` says. No file is in its place before [`Staging::finish`].
    pub fn stage(
        &self,
        request: &Request,
        output: &Output,
        terminal: &Terminal,
    ) -> Result<Staging<'_>> {
        let mut staging = Staging::new(self, terminal.replaces_edited);
        let target = target(terminal)?;
        let (Target::File(path) | Target::Folder(path)) = &target;
        let is_a_file = matches!(target, Target::File(_));
        match request.command {
            Command::New => staging.add_example(path, output)?,
            Command::Report if terminal.output.is_none() => {
                staging.add_report(&path.join(output.name(Format::Markdown)), output)?;
            }
            Command::Report if !(is_a_file && has_extension(path, &["docx"])) => {
                staging.add_report(path, output)?
            }
            _ => {
                for format in formats(request, output, terminal)? {
                    if is_a_file {
                        staging.add_with_key(path, output, format)?;
                    } else {
                        staging.add_all(path, &output.files(format)?)?;
                    }
                }
            }
        }
        Ok(staging)
    }
}

impl Staging<'_> {
    fn add_with_key(&mut self, path: &Path, output: &Output, format: Format) -> Result<()> {
        self.add(path, |out| output.write(format, out))?;
        let name = format!("{}-key.csv", path.file_stem().unwrap_or_default().display());
        let keys = output.attachments(format)?;
        keys.iter().try_for_each(|key| self.add_unnamed(&path.with_file_name(&name), key))
    }

    fn add_example(&mut self, path: &Path, example: &Output) -> Result<()> {
        let name = path.display();
        if path.symlink_metadata().is_ok() {
            return Err(invalid!(
                "{name} already exists, and `new` never overwrites",
                "{name} 已存在，而 `new` 从不覆盖文件"
            )
            .remedy(say!("choose another name", "请换一个名字")));
        }
        let choose = if example.name(Format::Text).ends_with(".dot") { "--graph" } else { "-p" };
        self.remark = say!(
            "; try: stategraph solve {choose} \"{name}\"",
            "；可以试试：stategraph solve {choose} \"{name}\""
        );
        self.add(path, |out| example.write(Format::Text, out))
    }
}
