//! Where results go. Files are written whole or not at all.

use std::fs;
use std::hash::Hasher;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::values::one_of;
use super::{Out, progress, tell};
use crate::error::{Error, ErrorKind, Result};
use crate::export::Format;

pub const DEFAULT_FOLDER: &str = "output";
/// Leaves room for a suffix under the usual limit of 255 bytes on a name.
const LONGEST_STEM: usize = 150;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// One format, or several with commas; by default, that of the -o file
    #[arg(short, long, value_parser = one_of(Format::NAMES), ignore_case = true, value_delimiter = ',', num_args = 1)]
    pub format: Vec<Format>,
    /// A file, a FOLDER/, or - for stdout [default: output/]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Leave out the byte-order mark that Excel needs at the start of a CSV file
    #[arg(long)]
    pub no_bom: bool,
}

enum Target {
    Stdout,
    File(PathBuf),
    Folder(PathBuf),
}

/// The files of one run. None replaces an old one until all are written.
pub struct Outputs {
    pub formats: Vec<Format>,
    pub byte_order_mark: bool,
    target: Target,
    staged: Vec<(NamedTempFile, PathBuf, PathBuf)>,
}

impl OutputArgs {
    pub fn is_given(&self) -> bool {
        !self.format.is_empty() || self.output.is_some()
    }

    /// `allowed` are the formats that the command can write; `default` is for when none is named.
    pub fn open(&self, default: Format, allowed: impl Fn(Format) -> bool) -> Result<Outputs> {
        let target = match self.output.clone() {
            None => Target::Folder(DEFAULT_FOLDER.into()),
            Some(path) if path == Path::new("-") => Target::Stdout,
            Some(path)
                if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) =>
            {
                Target::Folder(path)
            }
            Some(path) => Target::File(path),
        };
        let extension = if let Target::File(path) = &target {
            path.extension().map(|name| name.to_string_lossy())
        } else {
            None
        };
        let names = Format::NAMES
            .iter()
            .filter(|(_, format)| allowed(*format))
            .map(|(name, _)| *name);
        let mut formats = Vec::new();
        for &format in &self.format {
            formats.extend((!formats.contains(&format)).then_some(format));
        }
        let implied = extension.as_deref().and_then(Format::from_extension);
        match (&formats[..], extension) {
            ([], Some(extension)) => formats
                .push(implied.ok_or_else(|| Error::unknown("format", &extension, names.clone()))?),
            ([], None) => formats.push(default),
            ([_, _, ..], _) if !matches!(target, Target::Folder(_)) => {
                return Err(Error::input(
                    "several formats need a folder: end -o with a slash, as in -o figures/",
                ));
            }
            ([format], Some(extension)) if implied.is_some_and(|implied| implied != *format) => {
                return Err(Error::input(format!(
                    "--format {} does not match the extension .{extension} of -o",
                    format.name()
                )));
            }
            _ => {}
        }
        if let Some(format) = formats.iter().find(|&&format| !allowed(format)) {
            return Err(Error::input(format!(
                "this command cannot write {}; choose from: {}",
                format.name(),
                names.collect::<Vec<_>>().join(", ")
            )));
        }
        let to_stdout = matches!(target, Target::Stdout);
        if to_stdout && formats[0].is_binary() && io::stdout().is_terminal() {
            return Err(Error::input(format!(
                "{} is not text; give -o a file name",
                formats[0].name()
            )));
        }
        Ok(Outputs {
            formats,
            byte_order_mark: !self.no_bom && !to_stdout,
            target,
            staged: Vec::new(),
        })
    }
}

/// Cuts a long name, and keeps it unique with a hash of the whole.
pub fn shortened(stem: &str) -> String {
    if stem.len() <= LONGEST_STEM {
        return stem.to_owned();
    }
    let kept: String = stem
        .char_indices()
        .take_while(|(at, _)| *at < LONGEST_STEM)
        .map(|(_, c)| c)
        .collect();
    format!("{kept}-{}", fingerprint(stem))
}

fn fingerprint(text: &str) -> String {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(text.as_bytes());
    format!("{:08x}", hasher.finish() as u32)
}

fn cannot_write(path: &Path, error: impl Into<Error>) -> Error {
    let error = error.into();
    if error.kind() == ErrorKind::Io {
        error.context(format_args!("cannot write {}", path.display()))
    } else {
        error
    }
}

impl Outputs {
    pub fn into_folder(folder: PathBuf) -> Self {
        Self {
            formats: Vec::new(),
            byte_order_mark: true,
            target: Target::Folder(folder),
            staged: Vec::new(),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.target, Target::Folder(_))
    }

    /// `stem` and `extension` name the file if it goes into a folder.
    pub fn write(
        &mut self,
        stem: &str,
        extension: &str,
        stdout: &mut Out,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let path = match &self.target {
            Target::Stdout => return content(stdout),
            Target::File(path) => path.clone(),
            Target::Folder(folder) => folder.join(format!("{}.{extension}", shortened(stem))),
        };
        let failed = |error: io::Error| cannot_write(&path, error);
        let fill = |file: &fs::File| {
            let mut file = Watched {
                file,
                has_failed: false,
            };
            let mut buffer = BufWriter::with_capacity(1 << 16, &mut file);
            let written = progress::showing("writing", None, || content(&mut buffer))
                .and_then(|()| Ok(buffer.flush()?));
            drop(buffer);
            written.map_err(|error| {
                if file.has_failed {
                    cannot_write(&path, error)
                } else {
                    error
                }
            })
        };
        let existing = fs::metadata(&path).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            // A device or a pipe cannot be replaced.
            return fill(&fs::File::create(&path).map_err(failed)?);
        }
        if existing
            .as_ref()
            .is_some_and(|existing| existing.permissions().readonly())
        {
            return Err(failed(io::Error::other("the file is read-only")));
        }
        let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let folder = real
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(failed)?;
        // Made like any other file, since a temporary file's usual permissions would outlive it.
        let create = |path: &Path| fs::File::create_new(path);
        let temporary = tempfile::Builder::new()
            .prefix(".stategraph-")
            .make_in(folder, create)
            .map_err(failed)?;
        if let Some(existing) = existing {
            temporary
                .as_file()
                .set_permissions(existing.permissions())
                .map_err(failed)?;
        }
        fill(temporary.as_file())?;
        self.staged.push((temporary, real, path));
        Ok(())
    }

    /// Puts the files in place, and says so.
    pub fn finish(self) -> Result<()> {
        for (temporary, real, path) in self.staged {
            temporary.persist(real).map_err(|failure| {
                cannot_write(
                    &path,
                    io::Error::other(format!("{}; is it open in another program?", failure.error)),
                )
            })?;
            tell(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }
}

/// Tells a failure of the file from one of the work that fills it.
struct Watched<'a> {
    file: &'a fs::File,
    has_failed: bool,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .write(bytes)
            .inspect_err(|_| self.has_failed = true)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
