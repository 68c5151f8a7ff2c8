//! Reads the files that users give, and remembers them, so that none is written over.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::error::invalid;
use crate::message::say;
use crate::{Error, Input, Result};

/// Past the largest limit on any kind of file. The library then says which applies.
const MOST_BYTES: u64 = 200_000_001;

static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Windows PowerShell hands a leading `~` on as it is.
pub fn path(typed: &str) -> Result<PathBuf> {
    let Some(rest) = typed
        .strip_prefix('~')
        .filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
    else {
        return Ok(typed.into());
    };
    let home = std::env::home_dir()
        .ok_or_else(|| invalid!("the home folder is not known", "不知道主文件夹在哪里"))?;
    Ok(home.join(rest.trim_start_matches(['/', '\\'])))
}

pub fn font(typed: &str) -> Result<String> {
    path(typed)
        .inspect(|path| remember(path))
        .map(|path| path.display().to_string())
}

fn remember(path: &Path) {
    if let (Ok(real), Ok(mut inputs)) = (path.canonicalize(), INPUTS.lock()) {
        inputs.push(real);
    }
}

pub fn is_input(path: &Path) -> bool {
    path.canonicalize()
        .is_ok_and(|real| INPUTS.lock().is_ok_and(|inputs| inputs.contains(&real)))
}

/// `-` is the standard input.
pub fn read(path: &Path, encoding: Option<&str>) -> Result<Input> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().take(MOST_BYTES).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)),
    };
    read.map_err(|error| {
        Error::from(error).context(say!("cannot read {name}", "无法读取 {name}"))
    })?;
    remember(path);
    Input::new(&name, bytes).encoding(encoding.unwrap_or("utf-8"))
}
