//! The flags that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::{self, path};
use super::progress::Terminal;
use crate::error::invalid;
use crate::message::say;
use crate::puzzle::{plain, whole_number};
use crate::{
    Direction, ExploreOptions, ExportOptions, GraphFile, Input, Labels, Lang, Layout, Named,
    Notation, Page, Problem, Result, Setup, Source, Theme,
};

/// The public enums do not derive clap's traits, which would tie the library to its version.
pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name()))
        .try_map(|typed| T::named(&typed))
}

/// Whether the second of two words was typed.
pub fn either(words: [&'static str; 2]) -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(words).map(move |typed| typed.eq_ignore_ascii_case(words[1]))
}

pub fn number(range: RangeInclusive<i64>) -> impl Fn(&str) -> Result<usize> + Clone {
    move |typed| whole_number("it", &plain(typed), range.clone()).map(|number| number as usize)
}

pub fn at_least(least: i64) -> impl Fn(&str) -> Result<usize> + Clone {
    number(least..=i64::MAX)
}

/// Calls a builder's method where its flag was given.
pub trait Maybe: Sized {
    fn maybe<T: Clone>(self, value: &Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value.clone()),
            None => self,
        }
    }
}

impl<T> Maybe for T {}

pub fn options(lang: Lang) -> ExportOptions {
    ExportOptions::default().lang(lang).wording(super::as_flag)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// A shipped puzzle (see `list`), or the path of a rule file
    #[arg(short, long, value_name = "NAME", default_value = "mc")]
    problem: String,
    /// Short for --set n=N
    #[arg(short, value_name = "N", allow_hyphen_values = true)]
    n: Option<String>,
    /// Short for --set c=N
    #[arg(short, value_name = "N", allow_hyphen_values = true)]
    c: Option<String>,
    /// Give a parameter a value; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Start from this state: 331, "3,3,1" or "(3, 3, 1)"
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    start: Option<String>,
    /// Make this the only goal; * leaves a field open
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Your own graph, in place of -p: a list of edges, DOT, or exported JSON
    #[arg(long, value_name = "FILE", value_parser = path, conflicts_with = "problem")]
    graph: Option<PathBuf>,
    /// Let the graph's edges be taken both ways
    #[arg(long, requires = "graph", hide_short_help = true)]
    two_way: bool,
    /// The graph's estimates, as a list of node, h
    #[arg(long, value_name = "FILE", value_parser = path, requires = "graph", hide_short_help = true)]
    estimates: Option<PathBuf>,
    /// Try these moves or rules first, as in left,up,right,down
    #[arg(long, value_name = "NAMES", hide_short_help = true)]
    move_order: Option<String>,
    /// Do not expand goal states
    #[arg(long, hide_short_help = true)]
    stop_at_goal: bool,
    /// How states are written: 331, (3,3,1), both banks, S0, or the facts that hold
    #[arg(long, value_parser = named::<Notation>(), ignore_case = true)]
    notation: Option<Notation>,
    /// The encoding of a file that is neither UTF-8 nor marked, such as gbk
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub encoding: Option<String>,
    /// Stop past this many states, or ten times as many transitions
    #[arg(long, value_name = "N", value_parser = number(1..=400_000_000), allow_negative_numbers = true, default_value_t = ExploreOptions::DEFAULT_MAX_STATES, hide_short_help = true)]
    max_states: usize,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = at_least(1), hide_short_help = true)]
    threads: Option<usize>,
}

impl PuzzleArgs {
    pub fn source(&self) -> Result<Source> {
        let read = |path: &Path| input::read(path, self.encoding.as_deref());
        self.encoding
            .iter()
            .try_for_each(|name| Input::new("", []).encoding(name).map(drop))?;
        if let Some(graph) = &self.graph {
            let estimates = self.estimates.as_deref().map(read).transpose()?;
            return Source::graph(
                &GraphFile::new(read(graph)?)
                    .two_way(self.two_way)
                    .maybe(&estimates, GraphFile::estimates),
            );
        }
        let name = &self.problem;
        let file = path(name)?;
        // Notepad adds .txt, and Windows hides it.
        let alike = [".txt", ".rules"]
            .map(|ending| format!("{}{ending}", file.display()))
            .into_iter()
            .find(|other| Path::new(other).is_file());
        match alike {
            _ if crate::builtin::Builtin::find(name).is_some() => Source::find(name),
            _ if file.exists() => Source::rules(&read(&file)?),
            Some(other) => Err(invalid!(
                "there is no file {name}, but there is {other}",
                "没有文件 {name}，但有 {other}"
            )),
            None if name.contains(['.', '/', '\\']) => {
                Err(
                    invalid!("there is no rule file {name}", "没有规则文件 {name}").remedy(say!(
                        "`stategraph new {name}` starts one",
                        "可用 `stategraph new {name}` 新建一个"
                    )),
                )
            }
            None => Source::find(name).map_err(|error| {
                let names = error.notice().remedy().cloned().unwrap_or_default();
                error.remedy(names + say!(", or the path of a rule file", "，或规则文件的路径"))
            }),
        }
    }

    pub fn setup(&self) -> Result<Setup> {
        let setup = Setup::default()
            .maybe(&self.n, |setup, n| setup.set("n", &n))
            .maybe(&self.c, |setup, c| setup.set("c", &c))
            .maybe(&self.start, Setup::start)
            .maybe(&self.goal, Setup::goal)
            .maybe(&self.move_order, Setup::move_order)
            .stop_at_goal(self.stop_at_goal)
            .max_states(self.max_states)
            .host(Arc::new(Terminal::new(self.threads)));
        self.set.iter().try_fold(setup, |setup, typed| {
            setup.assign(typed).map_err(|error| error.context("--set"))
        })
    }

    pub fn problem(&self) -> Result<Problem> {
        Problem::new(&self.source()?, &self.setup()?)
    }

    pub fn options(&self, lang: Lang) -> ExportOptions {
        options(lang).maybe(&self.notation, ExportOptions::notation)
    }

    /// These flags as they would be typed, without those that leave a result as it is.
    pub fn flags(&self) -> String {
        let shown = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let mut flags = vec![
            ("-p", self.graph.is_none().then(|| self.problem.clone())),
            ("--graph", shown(&self.graph)),
            ("--estimates", shown(&self.estimates)),
            ("-n", self.n.clone()),
            ("-c", self.c.clone()),
            ("--start", self.start.clone()),
            ("--goal", self.goal.clone()),
        ];
        flags.extend(self.set.iter().map(|pair| ("--set", Some(pair.clone()))));
        flags.extend([
            ("--move-order", self.move_order.clone()),
            (
                "--notation",
                self.notation.map(|notation| notation.name().to_owned()),
            ),
            ("--encoding", self.encoding.clone()),
            (
                "--max-states",
                (self.max_states > ExploreOptions::DEFAULT_MAX_STATES)
                    .then(|| self.max_states.to_string()),
            ),
        ]);
        let switches = [
            (" --two-way", self.two_way),
            (" --stop-at-goal", self.stop_at_goal),
        ]
        .into_iter()
        .filter(|(_, is_on)| *is_on);
        flags
            .into_iter()
            .filter_map(|(name, value)| Some(flag(name, &value?)))
            .chain(switches.map(|(name, _)| name.to_owned()))
            .collect()
    }
}

pub fn flag(name: &str, value: &str) -> String {
    match value
        .chars()
        .all(|c| c.is_alphanumeric() || "-_=./+".contains(c))
    {
        true => format!(" {name} {value}"),
        false => format!(" {name} \"{value}\""),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Appearance")]
pub struct StyleArgs {
    /// Colours, or black and grey
    #[arg(long, value_parser = named::<Theme>(), ignore_case = true, default_value = "color")]
    theme: Theme,
    /// Replace the title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The resolution of a PNG
    #[arg(long, value_name = "N", value_parser = number(1..=1_000_000), allow_negative_numbers = true, default_value_t = 300, hide_short_help = true)]
    dpi: usize,
    /// A font's family name or file, tried before the usual ones
    #[arg(long, value_name = "NAME", value_parser = input::font, hide_short_help = true)]
    font: Option<String>,
}

impl StyleArgs {
    pub fn apply(&self, options: ExportOptions) -> ExportOptions {
        options
            .theme(self.theme)
            .maybe(&self.title, ExportOptions::title)
            .dpi(self.dpi as u32)
            .maybe(&self.font, ExportOptions::font)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Appearance")]
pub struct FigureArgs {
    /// Rows by depth, coordinates, graph distance, or dots for a large graph
    #[arg(long, value_parser = named::<Layout>(), ignore_case = true, default_value = "auto")]
    layout: Layout,
    /// What stands on the arrows
    #[arg(long, value_parser = named::<Labels>(), ignore_case = true, default_value = "moves", hide_short_help = true)]
    labels: Labels,
    /// The page that the figure is sized for
    #[arg(long, value_parser = named::<Page>(), ignore_case = true, default_value = "a4", hide_short_help = true)]
    page: Page,
    /// Draw each state as a scene
    #[arg(long)]
    pictures: bool,
    /// The way in which the diagram grows
    #[arg(long, value_parser = named::<Direction>(), ignore_case = true, default_value = "down", hide_short_help = true)]
    direction: Direction,
    /// Leave out the legend
    #[arg(long, hide_short_help = true)]
    no_legend: bool,
    /// Who lays the diagram out: this program, or an installed Graphviz
    #[arg(long, value_parser = either(["builtin", "dot"]), ignore_case = true, default_value = "builtin", action = clap::ArgAction::Set, hide_short_help = true)]
    engine: bool,
    /// Refuse a diagram or matrix of more nodes than this [default: 2000; for DOT, 1000000]
    #[arg(long, value_name = "N", value_parser = at_least(1), allow_negative_numbers = true, hide_short_help = true)]
    max_nodes: Option<usize>,
    #[command(flatten)]
    style: StyleArgs,
}

impl FigureArgs {
    pub fn apply(&self, options: ExportOptions) -> ExportOptions {
        self.style
            .apply(options)
            .layout(self.layout)
            .labels(self.labels)
            .page(self.page)
            .pictures(self.pictures)
            .direction(self.direction)
            .legend(!self.no_legend)
            .graphviz(self.engine)
            .maybe(&self.max_nodes, ExportOptions::max_nodes)
    }
}
