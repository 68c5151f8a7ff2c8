//! Where a result goes: to the terminal, a file or a folder.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::staging::Staging;
use super::{input, progress, tell};
use crate::error::invalid;
use crate::message::say;
use crate::{Error, ExportOptions, Format, Lang, Message, Named, Output, Result};

const DEFAULT_FOLDER: &str = "output";

/// Text is printed, and Markdown is what `report` writes.
fn is_offered(format: &Format) -> bool {
    !matches!(format, Format::Text | Format::Markdown)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// One format, or several with commas; by default, that of the -o file
    #[arg(short, long, ignore_case = true, value_delimiter = ',', num_args = 1, value_parser = PossibleValuesParser::new(Format::ALL.iter().copied().filter(is_offered).map(Format::name)).try_map(|typed| Format::named(&typed)))]
    format: Vec<Format>,
    /// A file, a FOLDER/, or - for stdout [default: output/]
    #[arg(short, long, value_name = "PATH", value_parser = input::path)]
    output: Option<PathBuf>,
    /// Leave out the byte-order mark that Excel needs at the start of a CSV file
    #[arg(long, hide_short_help = true)]
    no_bom: bool,
    /// Replace a Word file that has been edited
    #[arg(long, hide_short_help = true)]
    force: bool,
}

enum Target<'a> {
    Stdout,
    File(&'a Path),
    Folder(&'a Path),
}

fn conclude(output: &Output, lang: Lang) -> Result<bool> {
    output
        .notices()
        .iter()
        .for_each(|notice| tell(notice, lang));
    output.is_yes()
}

fn to_stdout(output: &Output, format: Format) -> Result<()> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() {
        // Unbuffered, so that each line shows as soon as it is found.
        return output.write(format, &mut progress::Quieting(stdout));
    }
    let mut buffer = BufWriter::with_capacity(1 << 16, stdout);
    output.write(format, &mut buffer)?;
    Ok(buffer.flush()?)
}

pub fn print(output: &Output, as_json: bool, lang: Lang) -> Result<bool> {
    to_stdout(output, if as_json { Format::Json } else { Format::Text })?;
    conclude(output, lang)
}

fn from_extension(extension: &str) -> Option<Format> {
    let extension = match extension.to_lowercase().as_str() {
        "gv" => "dot".to_owned(),
        "htm" => "html".to_owned(),
        other => other.to_owned(),
    };
    Format::ALL
        .iter()
        .copied()
        .filter(is_offered)
        .find(|format| [format.extension(), format.name()].contains(&extension.as_str()))
}

impl OutputArgs {
    fn target(&self) -> Target<'_> {
        match self.output.as_deref() {
            None => Target::Folder(Path::new(DEFAULT_FOLDER)),
            Some(path) if path == Path::new("-") => Target::Stdout,
            Some(path)
                if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) =>
            {
                Target::Folder(path)
            }
            Some(path) => Target::File(path),
        }
    }

    pub fn apply(&self, options: ExportOptions) -> ExportOptions {
        options.byte_order_mark(!self.no_bom && !matches!(self.target(), Target::Stdout))
    }

    /// `default` is for when none is named.
    pub fn formats(&self, output: &Output, default: Format) -> Result<Vec<Format>> {
        let extension = match self.target() {
            Target::File(path) => path
                .extension()
                .map(|extension| extension.to_string_lossy()),
            _ => None,
        };
        let implied = extension.as_deref().and_then(from_extension);
        let firsts = self
            .format
            .iter()
            .enumerate()
            .filter(|&(at, format)| !self.format[..at].contains(format));
        let mut formats: Vec<_> = firsts.map(|(_, &format)| format).collect();
        match (&formats[..], extension) {
            ([], None) => formats.push(default),
            ([], Some(extension)) => {
                let known = output
                    .formats()
                    .into_iter()
                    .filter(is_offered)
                    .map(Format::name);
                formats.push(
                    implied.ok_or_else(|| Error::unknown(["format", "格式"], &extension, known))?,
                );
            }
            ([_, _, ..], _) if !matches!(self.target(), Target::Folder(_)) => {
                return Err(invalid!(
                    "several formats need a folder: end -o with a slash, as in -o figures/",
                    "多种格式要写入文件夹：请让 -o 以斜杠结尾，如 -o figures/"
                ));
            }
            (&[format], Some(extension)) if implied.is_some_and(|implied| implied != format) => {
                return Err(invalid!(
                    "--format {} does not match the extension .{extension} of -o",
                    "--format {} 与 -o 的扩展名 .{extension} 不符",
                    format.name()
                ));
            }
            _ => {}
        }
        formats
            .iter()
            .try_for_each(|&format| output.check_format(format))
            .map(|()| formats)
    }

    pub fn write_or_print(
        &self,
        output: &Output,
        default: Format,
        as_json: bool,
        lang: Lang,
    ) -> Result<bool> {
        match self.format.is_empty() && self.output.is_none() {
            true => print(output, as_json, lang),
            false => self.write(output, default, lang),
        }
    }

    pub fn write(&self, output: &Output, default: Format, lang: Lang) -> Result<bool> {
        let mut staging = Staging::new(self.force);
        for format in self.formats(output, default)? {
            match self.target() {
                Target::Stdout
                    if matches!(
                        format,
                        Format::Png | Format::Pdf | Format::Xlsx | Format::Docx
                    ) && io::stdout().is_terminal() =>
                {
                    return Err(invalid!("{} is not text", "{} 不是文本", format.name())
                        .remedy(say!("give -o a file name", "请用 -o 指定文件名")));
                }
                Target::Stdout => to_stdout(output, format)?,
                Target::File(path) => {
                    staging.add(path, |out| output.write(format, out))?;
                    for key in output.attachments(format)? {
                        let name =
                            format!("{}-key.csv", path.file_stem().unwrap_or_default().display());
                        staging.add(&path.with_file_name(name), |out| key.write(out))?;
                    }
                }
                Target::Folder(folder) => staging.add_all(folder, &output.files(format)?)?,
            }
        }
        staging.finish(Message::default(), lang)?;
        conclude(output, lang)
    }
}

/// The files that a report of ours links to, and that stand beside it.
fn linked_files(report: &str) -> impl Iterator<Item = &str> {
    let is_ours = |name: &&str| {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let kind = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        match extension {
            "csv" => crate::TableKind::named(kind).is_ok(),
            _ => {
                ["png", "svg"].contains(&extension)
                    && ["diagram", "storyboard", "tree"].contains(&kind)
            }
        }
    };
    report
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next())
        .filter(is_ours)
}

pub fn write_report(
    output: &Output,
    folder: Option<PathBuf>,
    force: bool,
    lang: Lang,
) -> Result<bool> {
    if folder.as_ref().is_some_and(|path| {
        !path.is_dir()
            && path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("docx"))
    }) {
        return OutputArgs {
            format: Vec::new(),
            output: folder,
            no_bom: false,
            force,
        }
        .write(output, Format::Docx, lang);
    }
    let folder =
        folder.unwrap_or_else(|| Path::new(DEFAULT_FOLDER).join(output.name(Format::Markdown)));
    if folder == Path::new("-") {
        return Err(invalid!(
            "a report is a folder, and cannot go to stdout",
            "报告是一个文件夹，不能写到标准输出"
        ));
    }
    let path = folder.join("report.md");
    let name = path.display();
    let old = path
        .exists()
        .then(|| std::fs::read(&path))
        .transpose()
        .map_err(|error| {
            Error::from(error).context(say!("cannot read {name}", "无法读取 {name}"))
        })?;
    let mut new = Vec::new();
    output.write(Format::Markdown, &mut new)?;
    if !force && old.as_ref().is_some_and(|old| *old != new) {
        return Err(invalid!(
            "{name} exists and differs from the new report",
            "{name} 已存在，且与新报告不同"
        )
        .remedy(say!(
            "choose another name with -o, or overwrite it with --force",
            "请用 -o 另选名称，或用 --force 覆盖"
        )));
    }
    let files = output.files(Format::Markdown)?;
    let mut staging = Staging::new(force);
    staging.add_all(&folder, &files)?;
    staging.finish(Message::default(), lang)?;
    for stale in linked_files(&String::from_utf8_lossy(&old.unwrap_or_default())) {
        if files.iter().all(|file| file.name() != stale) && !input::is_input(&folder.join(stale)) {
            let _already_gone = std::fs::remove_file(folder.join(stale));
        }
    }
    conclude(output, lang)
}
