//! The options that choose a puzzle, which every command shares.

use std::path::Path;

use super::values::{LANGS, Names, name_of, number, one_of};
use super::{input, progress};
use crate::analysis::Analysis;
use crate::builtin::Builtin;
use crate::error::{Error, Result};
use crate::graph::{ExploreOptions, StateGraph};
use crate::present::Presenter;
use crate::puzzle::{Lang, Notation, Puzzle, Setting, Settings, plain};
use crate::rules::{self, RuleFile, examples};

pub const NOTATIONS: Names<Notation> = &[
    ("compact", Notation::Compact),
    ("tuple", Notation::Tuple),
    ("banks", Notation::Banks),
];

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// A built-in puzzle (see `list`), or the path of a rule file
    #[arg(short, long, value_name = "NAME", default_value = "mc")]
    pub problem: String,
    /// Short for --set n=N
    #[arg(short, value_name = "N", allow_hyphen_values = true)]
    pub n: Option<String>,
    /// Short for --set c=N
    #[arg(short, value_name = "N", allow_hyphen_values = true)]
    pub c: Option<String>,
    /// Give a parameter a value; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Start from this state: 331, "3,3,1" or "(3, 3, 1)"
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// Make this state the only goal
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Do not expand goal states
    #[arg(long)]
    pub stop_at_goal: bool,
    /// How states are written: 331, (3,3,1), or both banks spelt out
    #[arg(long, value_parser = one_of(NOTATIONS), ignore_case = true)]
    pub notation: Option<Notation>,
    /// The language of labels, steps, legends and reports
    #[arg(long, value_parser = one_of(LANGS), ignore_case = true, default_value = "en")]
    pub lang: Lang,
    /// The encoding of a file that is neither UTF-8 nor marked, such as gbk
    #[arg(long, value_name = "NAME", value_parser = super::input::encoding)]
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// Stop past this many states, or ten times as many transitions
    #[arg(long, value_name = "N", value_parser = number(1..=400_000_000), allow_negative_numbers = true, default_value_t = ExploreOptions::DEFAULT_MAX_STATES)]
    pub max_states: usize,
}

/// Where a puzzle comes from.
pub enum Source {
    Builtin(&'static Builtin),
    Rules(Box<RuleFile>),
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Self::Builtin(entry) => entry.name,
            Self::Rules(file) => file.stem(),
        }
    }

    /// The title, without parameters.
    pub fn title(&self, lang: Lang) -> String {
        match self {
            Self::Builtin(entry) => lang.pick(entry.title[0], entry.title[1]).to_owned(),
            Self::Rules(file) => file.title(lang),
        }
    }
}

/// A puzzle with its parameters settled.
pub struct Chosen {
    pub puzzle: Box<dyn Puzzle>,
    pub settings: Vec<Setting>,
    pub options: ExploreOptions,
    /// Names its files, and tells apart whatever changes their content.
    pub stem: String,
    lang: Lang,
    notation: Option<Notation>,
}

/// Keeps what is safe in a file name on every system.
pub fn slug(text: &str) -> String {
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty())
        .collect();
    words.join("_")
}

impl PuzzleArgs {
    pub fn source(&self) -> Result<Source> {
        let (name, path) = (&self.problem, Path::new(&self.problem));
        let unknown = match Builtin::find(name) {
            Ok(entry) => return Ok(Source::Builtin(entry)),
            Err(unknown) => unknown,
        };
        let file = if path.exists() {
            RuleFile::parse(
                name,
                &input::text(
                    path,
                    &input::bytes(path, rules::MAX_MEGABYTES)?,
                    self.encoding,
                )?,
            )
        } else if let Some(other) = [".txt", ".rules"]
            .map(|ending| format!("{name}{ending}"))
            .iter()
            .find(|other| Path::new(other).is_file())
        {
            // Notepad adds .txt, and Windows hides it.
            Err(Error::input(format!(
                "there is no file {name}, but there is {other}"
            )))
        } else if name.contains(['.', '/', '\\']) {
            Err(Error::input(format!(
                "there is no rule file {name}; `stategraph new {name}` starts one"
            )))
        } else {
            let (name, text) = examples::find(name)
                .ok_or_else(|| Error::input(format!("{unknown}, or the path of a rule file")))?;
            RuleFile::parse(&format!("{name}.rules"), text)
        };
        Ok(Source::Rules(Box::new(file?)))
    }

    /// The parameters as they were typed.
    pub fn given(&self) -> Result<Vec<(String, String)>> {
        let pair = |typed: &String| {
            let text = plain(typed);
            let (name, value) = text
                .split_once('=')
                .ok_or_else(|| Error::input(format!("--set takes KEY=VALUE, not '{typed}'")))?;
            Ok((name.trim().to_owned(), value.trim().to_owned()))
        };
        let short = [("n", &self.n), ("c", &self.c)]
            .into_iter()
            .filter_map(|(name, value)| Some(Ok((name.to_owned(), plain(value.as_ref()?)))));
        short.chain(self.set.iter().map(pair)).collect()
    }

    /// The part of a sweep's file name for the options that are no parameters.
    pub fn sweep_suffix(&self) -> String {
        let states = [("start", &self.start), ("goal", &self.goal)].into_iter();
        let mut parts: Vec<_> = states
            .filter_map(|(role, typed)| Some(format!("-{role}-{}", slug(typed.as_ref()?))))
            .collect();
        parts.extend(self.stop_at_goal.then(|| "-stop".to_owned()));
        parts.extend((self.lang != Lang::En).then(|| format!("-{}", name_of(LANGS, &self.lang))));
        parts.concat()
    }

    pub fn choose(&self) -> Result<Chosen> {
        self.build(&self.source()?, self.given()?)
    }

    pub fn build(&self, source: &Source, given: Vec<(String, String)>) -> Result<Chosen> {
        let mut settings = Settings::new(given);
        let (puzzle, name, named_by) = match source {
            Source::Builtin(entry) => (entry.build(&mut settings)?, entry.name, entry.named_by),
            Source::Rules(file) => (file.build(&mut settings)?, file.stem(), &[][..]),
        };
        if self.notation == Some(Notation::Banks) && puzzle.schema().sides.is_none() {
            return Err(Error::input(format!(
                "--notation banks needs banks, and {name} names none; a rule file names them on a `show` line"
            )));
        }
        let mut parts = vec![slug(name)];
        let telling = settings
            .resolved
            .iter()
            .filter(|setting| !setting.is_default || named_by.contains(&setting.name.as_str()));
        parts.extend(telling.map(|Setting { name, value, .. }| {
            let joint = if value.starts_with(|c: char| c.is_ascii_digit()) {
                ""
            } else {
                "-"
            };
            slug(&format!("{name}{joint}{}", value.replace('+', " plus ")))
        }));
        let mut options = ExploreOptions::default()
            .stop_at_goal(self.stop_at_goal)
            .max_states(self.max_states);
        for (role, typed, state) in [
            ("start", &self.start, &mut options.start),
            ("goal", &self.goal, &mut options.goal),
        ] {
            if let Some(typed) = typed {
                let parsed = puzzle
                    .schema()
                    .parse(typed)
                    .map_err(|error| error.context(format_args!("--{role} '{typed}'")))?;
                parts.push(format!(
                    "{role}-{}",
                    slug(&puzzle.schema().label(&parsed, Notation::Compact, Lang::En))
                ));
                *state = Some(parsed);
            }
        }
        parts.extend(self.stop_at_goal.then(|| "stop".to_owned()));
        parts.extend(
            self.notation
                .map(|notation| name_of(NOTATIONS, &notation).to_owned()),
        );
        parts.extend((self.lang != Lang::En).then(|| name_of(LANGS, &self.lang).to_owned()));
        Ok(Chosen {
            puzzle,
            settings: settings.resolved,
            options,
            stem: parts.join("-"),
            lang: self.lang,
            notation: self.notation,
        })
    }
}

impl Chosen {
    /// Explores the puzzle and hands `work` a presenter, then passes its notices on to the user.
    pub fn present<T>(
        &self,
        work: impl for<'a> FnOnce(&'a Presenter<'a>) -> Result<T>,
    ) -> Result<T> {
        let explore = || StateGraph::explore(self.puzzle.as_ref(), &self.options);
        let graph = progress::showing(
            "exploring",
            Some((&self.options.progress, "states")),
            explore,
        )?;
        for warning in self.puzzle.course().warnings() {
            super::tell(format_args!("warning: {warning}"));
        }
        let analysis = Analysis::new(&graph);
        let presenter = self.presenter(&analysis);
        let result = work(&presenter)?;
        for notice in presenter.take_notices() {
            super::tell(format_args!("note: {notice}"));
        }
        Ok(result)
    }

    pub fn presenter<'a>(&'a self, analysis: &'a Analysis<'a>) -> Presenter<'a> {
        Presenter::new(analysis, self.lang, self.notation, &self.settings)
    }
}
