//! Reads the files that users give.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Result};

pub fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        Error::input("no such encoding; try gbk, big5, shift_jis, utf-16le or windows-1252")
    })
}

/// `-` is the standard input.
pub fn bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (megabytes * 1_000_000, Vec::new());
    let read = match path == Path::new("-") {
        true => io::stdin().take(limit + 1).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)),
    };
    read.map_err(|error| {
        Error::from(error).context(format_args!("cannot read {}", path.display()))
    })?;
    if bytes.len() as u64 > limit {
        return Err(Error::limit(format!(
            "{} is larger than the limit of {megabytes} MB",
            path.display()
        )));
    }
    Ok(bytes)
}

/// A byte-order mark outranks `encoding`.
pub fn text(path: &Path, bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String> {
    let (text, used, is_malformed) = encoding.unwrap_or(UTF_8).decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Error::input(format!(
            "{} is not {} text; save it as UTF-8, or name its encoding, as in --encoding gbk or --encoding utf-16le",
            path.display(),
            used.name()
        )));
    }
    Ok(text.into_owned())
}
