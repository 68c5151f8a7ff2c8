//! What a front end asks: a command, the options that were given, and their files.
//!
//! The command line, the web page and the Python package share this module. It is promised to nobody else.

mod command;
mod courses;
mod line;
mod option;
mod plan;
mod session;
mod table;

pub use command::Command;
pub use courses::{Course, usual_conventions};
pub use line::as_flag;
pub use option::{Declaration, Group, Kind, Prominence, Role, Spelling, Usual};
pub use plan::{Plan, Terminal};
pub use session::{Session, sections};
pub use table::declarations;

pub use crate::catalog::{FileKind, Model, ModelMove, OpenedFile, recognise};
pub use crate::puzzle::Namer;
pub use crate::screen::Question;
pub use crate::task::Shown;

use option::Argument;

use crate::error::{Error, Result, invalid};
use crate::import::Input;
use crate::message::{Wording, option, say};
use crate::puzzle::{plain, same_name};
use crate::task::{ExportOptions, as_cases};

impl Command {
    /// The options that it takes, in the order in which they apply.
    pub fn options(self) -> impl Iterator<Item = &'static Declaration> {
        declarations().iter().filter(move |declared| declared.commands.contains(&self))
    }

    pub fn option(self, name: &str) -> Result<&'static Declaration> {
        let known = self.options().map(|declared| declared.name);
        let found = self.options().find(|declared| declared.name == name);
        found.ok_or_else(|| Error::unknown(["option", "选项"], name, known))
    }
}

pub struct Request {
    pub command: Command,
    /// How a result's own text names options. The page and the command line give the same text.
    pub wording: Wording,
    /// What a report quotes in place of the command line.
    pub call: Option<String>,
    given: Vec<(&'static Declaration, Argument)>,
    /// The values that later ones have replaced, each with its option.
    replaced: Vec<(&'static Declaration, String)>,
}

impl Request {
    pub fn new(command: Command) -> Self {
        Self { command, wording: as_flag, call: None, given: Vec::new(), replaced: Vec::new() }
    }

    /// Gives an option a value, as it was typed. That of a switch does not matter.
    pub fn give(&mut self, name: &str, typed: &str) -> Result<()> {
        let text = typed.to_owned();
        self.add(name, Argument { text, file: None })
    }

    /// Gives an option a file.
    pub fn attach(&mut self, name: &str, file: Input) -> Result<()> {
        let text = file.name.clone();
        self.add(name, Argument { text, file: Some(file) })
    }

    /// Sets a parameter of the puzzle, by its own option if it has one.
    pub fn set(&mut self, parameter: &str, typed: &str) -> Result<()> {
        let is_its_own = |declared: &Declaration| {
            declared.name == parameter
                && declared.kind == Kind::Parameter
                && !declared.is_repeatable
        };
        if self.command.options().any(is_its_own) {
            self.give(parameter, typed)
        } else {
            self.give("set", &format!("{parameter}={typed}"))
        }
    }

    fn add(&mut self, name: &str, value: Argument) -> Result<()> {
        let declared = self.command.option(name)?;
        if !declared.is_repeatable {
            let earlier = self.given.extract_if(.., |(earlier, _)| earlier.name == name);
            self.replaced.extend(earlier.map(|(_, value)| (declared, value.text)));
        }
        self.given.push((declared, value));
        Ok(())
    }

    /// Fails where an option or a parameter was given two different values.
    pub fn check_repeats(&self) -> Result<()> {
        let given = self.given.iter().map(|(declared, value)| (*declared, &value.text));
        let mut settings: Vec<(String, String)> = Vec::new();
        for (declared, typed) in
            self.replaced.iter().map(|(declared, typed)| (*declared, typed)).chain(given)
        {
            let typed = plain(typed);
            let (name, value) = match typed.split_once('=').filter(|_| declared.name == "set") {
                Some((name, value)) => (name.trim(), value.trim()),
                None if declared.is_repeatable => continue,
                None => (declared.name, typed.as_str()),
            };
            if let Some((_, earlier)) =
                settings.iter().find(|(other, earlier)| same_name(other, name) && earlier != value)
            {
                // A case opens no file.
                let fits_a_case = (declared.kind == Kind::Parameter
                    || ["problem", "start"].contains(&name))
                    && !value.contains('.');
                let remedy = if self.command == Command::Report && fits_a_case {
                    as_cases([earlier, value].iter().map(|value| format!("{name}={value}")))
                } else {
                    say!("run the command once for each", "请对每个值各运行一次命令")
                };
                let error = invalid!(
                    "{name} is given both as {earlier} and as {value}",
                    "{name} 有两个不同的值：{earlier} 和 {value}"
                );
                return Err(error.remedy(remedy).about(name));
            }
            settings.push((name.to_owned(), value.to_owned()));
        }
        Ok(())
    }

    pub fn gives(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    pub fn file(&self, name: &str) -> Option<&Input> {
        self.values(name).next()?.file.as_ref()
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &Argument> {
        self.given.iter().filter(move |(declared, _)| declared.name == name).map(|(_, value)| value)
    }

    fn check_related_options(&self, declared: &Declaration) -> Result<()> {
        let named = |name| match self.command.options().find(|other| other.name == name) {
            Some(other) if other.flag().is_none() => other.value_name.into(),
            _ => option(name),
        };
        let has_stand_in = declared.or_needs.is_some_and(|other| self.gives(other));
        let lacks = |other: &&str| !self.gives(other) && !has_stand_in;
        let own = named(declared.name);
        let fault = if let Some(other) = declared.needs.filter(lacks) {
            invalid!(
                "{own} needs {other}",
                "{own} 要与 {other} 一起使用",
                own = own,
                other = named(other)
            )
        } else if let Some(other) = declared.excludes.iter().find(|other| self.gives(other)) {
            invalid!(
                "{own} cannot be used with {other}",
                "{own} 不能与 {other} 同时使用",
                own = own,
                other = named(other)
            )
        } else {
            return Ok(());
        };
        Err(fault.about(declared.name))
    }

    /// The encoding of the file of `NAME` is that of `NAME-encoding`, or else that of `encoding`.
    fn with_encoding(&self, name: &str, mut value: Argument) -> Result<Argument> {
        for option in ["encoding", &format!("{name}-encoding")] {
            if let Some(encoding) = self.values(option).next() {
                let encoded = value.file.map(|file| file.encoding(&encoding.text));
                value.file = encoded.transpose().map_err(|error| error.about(option))?;
            }
        }
        Ok(value)
    }

    /// Fails at the first option whose value is wrong.
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan {
            options: ExportOptions::default().wording(self.wording).byte_order_mark(true),
            ..Plan::default()
        };
        for declared in self.command.options() {
            for value in self.values(declared.name) {
                self.check_related_options(declared)?;
                let value = self.with_encoding(declared.name, value.clone())?;
                (declared.apply)(&mut plan, &value).map_err(|error| error.about(declared.name))?;
            }
        }
        plan.terminal.picture = plan.trace.picture_format();
        Ok(plan)
    }
}
