//! Files are written whole or not at all, and none replaces an old one until all are written.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::{Files, ownership};
use crate::error::invalid;
use crate::message::{option, say};
use crate::{Error, ErrorKind, File, Message, Notice, NoticeKind, Result};

/// The unfinished files, where a handler of Ctrl-C can reach them.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the unfinished files. No other is begun or finished while `exit` runs.
pub fn discard_unfinished_and(exit: impl FnOnce()) {
    let files = unfinished();
    files.iter().for_each(|file| drop(fs::remove_file(file)));
    exit();
}

struct Staged {
    /// Dropping it deletes the file.
    temporary: TempPath,
    /// The path that it replaces.
    real: PathBuf,
    given: PathBuf,
}

/// Files that are written, and not yet in their places.
pub struct Staging<'a> {
    read: &'a Files,
    files: Vec<Staged>,
    pub(super) replaces_edited: bool,
    /// Files of an earlier result, which go once the new ones are there.
    pub(super) stale: Vec<PathBuf>,
    pub(super) notices: Vec<Notice>,
    /// Follows the name of a file that was written.
    pub(super) remark: Message,
}

fn cannot_write(path: &Path, error: impl Into<Error>) -> Error {
    match error.into() {
        error if error.kind() == ErrorKind::Io && error.notice().remedy().is_none() => {
            error.context(say!("cannot write {}", "无法写入 {}", path.display()))
        }
        error => error,
    }
}

pub fn rename_or_force() -> Message {
    say!(
        "choose another name with {output}, or overwrite it with {force}",
        "请用 {output} 另选名称，或用 {force} 覆盖",
        output = option("output"),
        force = option("force")
    )
}

fn not_ours(path: &Path) -> Error {
    invalid!(
        "{} exists, and has been edited or is not stategraph's",
        "{} 已存在，且被修改过或不是 stategraph 写出的",
        path.display()
    )
    .remedy(rename_or_force())
}

pub fn has_extension(path: &Path, all: &[&str]) -> bool {
    path.extension().is_some_and(|own| all.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

impl<'a> Staging<'a> {
    pub(super) fn new(read: &'a Files, replaces_edited: bool) -> Self {
        let (files, stale, notices) = Default::default();
        Self { read, files, replaces_edited, stale, notices, remark: Message::default() }
    }

    fn has(&self, path: &Path) -> bool {
        self.files.iter().any(|staged| staged.given == path)
    }

    pub(super) fn add_all(&mut self, folder: &Path, files: &[File]) -> Result<()> {
        files.iter().try_for_each(|file| self.add_unnamed(&folder.join(file.name()), file))
    }

    /// Adds a file whose name the user did not give. It replaces only one that this program wrote.
    pub(super) fn add_unnamed(&mut self, path: &Path, file: &File) -> Result<()> {
        let is_staged = self.has(path);
        self.add(path, |out| file.write(out))?;
        let is_ours = || {
            self.files
                .last()
                .is_some_and(|new| ownership::is_ours(path, &new.temporary).unwrap_or(false))
        };
        if is_staged || self.replaces_edited || !path.is_file() || is_ours() {
            return Ok(());
        }
        Err(not_ours(path))
    }

    pub(super) fn add(
        &mut self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        // Several formats of one figure share its key.
        if self.has(path) {
            return Ok(());
        } else if self.read.is_input(path) {
            return Err(invalid!(
                "{} is a file that is being checked or read",
                "{} 是正在读取的文件",
                path.display()
            )
            .remedy(say!(
                "choose another name with {output}",
                "请用 {output} 另选名称",
                output = option("output")
            )));
        }
        if has_extension(path, &["docx", "xlsx"])
            && !self.replaces_edited
            && path.is_file()
            && !fs::read(path).is_ok_and(|old| crate::export::is_untouched(&old))
        {
            return Err(not_ours(path));
        }
        let mut file =
            BufWriter::with_capacity(1 << 16, Unopened { staging: self, path, file: None });
        content(&mut file)
            .and_then(|()| Ok(file.flush()?))
            .map_err(|error| cannot_write(path, error))
    }

    fn open(&mut self, path: &Path) -> io::Result<fs::File> {
        let existing = fs::metadata(path).ok();
        match &existing {
            // A device or a pipe cannot be replaced.
            Some(existing) if !existing.is_file() => return fs::File::create(path),
            Some(existing) if existing.permissions().readonly() => {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            _ => {}
        }
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            real.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut unfinished = unfinished();
        // Made like any other file, since a temporary file's usual permissions would outlive it.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".stategraph-")
            .make_in(folder, |path| fs::File::create_new(path))?
            .into_parts();
        unfinished.push(temporary.to_path_buf());
        self.files.push(Staged { temporary, real, given: path.to_owned() });
        existing
            .map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))
            .map(|()| file)
    }

    /// Puts the files in place, and tells of each.
    pub fn finish(self, mut tell: impl FnMut(Notice)) -> Result<()> {
        self.notices.into_iter().for_each(&mut tell);
        let mut unfinished = unfinished();
        for Staged { temporary, real, given } in self.files {
            unfinished.retain(|other| *other != *temporary);
            let in_use = || say!("is it open in another program?", "它是否已在别的程序中打开？");
            temporary
                .persist(real)
                .map_err(|failure| cannot_write(&given, failure.error).remedy(in_use()))?;
            let path = given.display();
            let wrote = say!("wrote {path}", "已写入 {path}") + self.remark.clone();
            tell(Notice::new(NoticeKind::Summary, wrote));
        }
        for stale in self.stale.iter().filter(|stale| !self.read.is_input(stale)) {
            let _already_gone = fs::remove_file(stale);
        }
        Ok(())
    }
}

/// Opens its file at the first byte, so that work which fails before leaves no folder behind.
struct Unopened<'a, 'f> {
    staging: &'a mut Staging<'f>,
    path: &'a Path,
    file: Option<fs::File>,
}

impl Write for Unopened<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.file.take().map_or_else(|| self.staging.open(self.path), Ok)?;
        self.file.insert(file).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write(&[]).map(drop)
    }
}
