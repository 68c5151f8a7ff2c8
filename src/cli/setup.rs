//! The commands that solve nothing: they start a file, or set up the shell.

use super::input::path;
use super::staging::Staging;
use crate::error::invalid;
use crate::message::say;
use crate::{Example, Lang, Result};
use clap::CommandFactory;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct New {
    /// The file to create, or - for stdout
    #[arg(value_name = "FILE", value_parser = path)]
    file: PathBuf,
    /// The example to copy; `list` names them
    #[arg(long, value_name = "EXAMPLE", default_value = "starter")]
    from: String,
}

impl New {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let example = Example::find(&self.from)?;
        let name = self.file.display();
        if self.file == Path::new("-") {
            io::stdout().write_all(example.text().as_bytes())?;
            return Ok(true);
        } else if self.file.symlink_metadata().is_ok() {
            return Err(invalid!(
                "{name} already exists, and `new` never overwrites",
                "{name} 已存在，而 `new` 从不覆盖文件"
            )
            .remedy(say!("choose another name", "请换一个名字")));
        }
        let mut staging = Staging::new(false);
        staging.add(&self.file, |out| {
            Ok(out.write_all(example.text().as_bytes())?)
        })?;
        let choose = if example.file_name().ends_with(".rules") {
            "-p"
        } else {
            "--graph"
        };
        staging.finish(
            say!(
                "; try: stategraph solve {choose} \"{name}\"",
                "；可以试试：stategraph solve {choose} \"{name}\""
            ),
            lang,
        )?;
        Ok(true)
    }
}

#[derive(clap::Args)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<bool> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut super::Cli::command(),
            "stategraph",
            &mut script,
        );
        io::stdout().write_all(&script)?;
        Ok(true)
    }
}
