//! Reads the files that options name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Files;
use crate::builtin::Builtin;
use crate::error::invalid;
use crate::message::{option_at, say};
use crate::request::{Kind, Request};
use crate::rules::pddl;
use crate::{Error, Input, Result, Source};

/// Past the largest limit on any kind of file. The library then says which applies.
const MOST_BYTES: u64 = 200_000_001;

/// Windows PowerShell hands a leading `~` on as it is.
pub(super) fn path(typed: &str) -> Result<PathBuf> {
    let Some(rest) =
        typed.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
    else {
        return Ok(typed.into());
    };
    let home = std::env::home_dir()
        .ok_or_else(|| invalid!("the home folder is not known", "不知道主文件夹在哪里"))?;
    Ok(home.join(rest.trim_start_matches(['/', '\\'])))
}

impl Files {
    /// `-` is the standard input.
    fn read(&mut self, path: &Path) -> Result<Input> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = if path == Path::new("-") {
            io::stdin().take(MOST_BYTES).read_to_end(&mut bytes)
        } else {
            File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        };
        read.map_err(|error| {
            Error::from(error).context(say!("cannot read {name}", "无法读取 {name}"))
        })?;
        self.remember(path);
        Ok(Input::new(&name, bytes))
    }

    /// `None` where the name is that of a shipped puzzle.
    fn rule_file(&mut self, name: &str) -> Result<Option<Input>> {
        let file = path(name)?;
        // Notepad adds .txt, and Windows hides it.
        let alike = [".txt", ".rules", ".pddl"]
            .map(|ending| format!("{}{ending}", file.display()))
            .into_iter()
            .find(|other| Path::new(other).is_file());
        match alike {
            _ if Builtin::find(name).is_some() => Ok(None),
            _ if file.exists() => self.read(&file).map(Some),
            Some(other) => Err(invalid!(
                "there is no file {name}, but there is {other}",
                "没有文件 {name}，但有 {other}"
            )),
            None if name.contains(['.', '/', '\\']) => {
                Err(invalid!("there is no rule file {name}", "没有规则文件 {name}").remedy(say!(
                    "{new} starts one",
                    "可用 {new} 新建一个",
                    new = option_at("command", format!("new {name}"))
                )))
            }
            None => Source::find(name).map(|_| None).map_err(|error| {
                let names = error.notice().remedy().cloned().unwrap_or_default();
                error.remedy(say!(
                    "{names}, or the path of a rule file",
                    "{names}，或规则文件的路径",
                    names = names
                ))
            }),
        }
    }

    /// Gives an option a value, with the file that it names if it names one.
    pub fn give(&mut self, request: &mut Request, name: &str, typed: &str) -> Result<()> {
        match request.command.option(name)?.kind {
            Kind::File => request.attach(name, self.read(&path(typed)?)?),
            Kind::Puzzle => match self.rule_file(typed)? {
                Some(file) => request.attach(name, file),
                None => request.give(name, typed),
            },
            Kind::Font => {
                let font = path(typed)?;
                self.remember(&font);
                request.give(name, &font.to_string_lossy())
            }
            _ => request.give(name, typed),
        }
    }

    /// Once all options are given, adds the domain that stands beside a PDDL problem which has none.
    pub fn find_domain(&mut self, request: &mut Request) -> Result<()> {
        let problem = request.file("problem").filter(|file| pddl::lacks_domain(file));
        match problem.map(|file| Path::new(&file.name).with_file_name("domain.pddl")) {
            Some(beside) if !request.gives("domain") && beside.is_file() => {
                request.attach("domain", self.read(&beside)?)
            }
            _ => Ok(()),
        }
    }
}
