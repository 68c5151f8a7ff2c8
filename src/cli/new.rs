//! `new`: a rule file to start from.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Answer, Out, tell};
use crate::error::{Error, Result};
use crate::rules::examples::{self, EXAMPLES};

#[derive(clap::Args)]
pub struct Args {
    /// The file to create, or - for stdout
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The example to copy; `list` names them
    #[arg(long, value_name = "EXAMPLE", default_value = "starter")]
    from: String,
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    Ok(file.persist_noclobber(path).map(drop)?)
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let unknown = || {
        Error::unknown(
            "example",
            &args.from,
            EXAMPLES.iter().map(|(name, _)| *name),
        )
    };
    let (text, name) = (
        examples::find(&args.from).ok_or_else(unknown)?.1,
        args.file.display(),
    );
    if args.file == Path::new("-") {
        out.write_all(text.as_bytes())?;
    } else if args.file.symlink_metadata().is_ok() {
        return Err(Error::input(format!(
            "{name} already exists, and `new` never overwrites; choose another name"
        )));
    } else {
        create(&args.file, text)
            .map_err(|error| Error::from(error).context(format_args!("cannot write {name}")))?;
        tell(format_args!(
            "wrote {name}; try: stategraph solve -p \"{name}\""
        ));
    }
    Ok(Answer::Yes)
}
