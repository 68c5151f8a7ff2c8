//! Each command's own flags, and the library call that they make.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::{
    FigureArgs, Maybe, PuzzleArgs, StyleArgs, at_least, either, flag, named, number,
};
use super::input::{self, path};
use super::output::{self, OutputArgs, print};
use crate::error::invalid;
use crate::{
    Answers, ExportOptions, Format, GoalTest, Lang, Named, PathOptions, PathOrder, ReportOptions,
    Result, Search, TableKind, Ties, TraceOptions, UnsafeStates, View,
};

#[derive(clap::Args)]
pub struct Solve {
    /// Add the derivation: each step's rule, conditions and effects
    #[arg(long)]
    explain: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Solve {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let problem = self.puzzle.problem()?;
        let options = self.puzzle.options(lang);
        print(
            &if self.explain {
                problem.explain(&options)?
            } else {
                problem.solve(&options)?
            },
            self.json,
            lang,
        )
    }
}

#[derive(clap::Args)]
pub struct Paths {
    /// Shortest first, or as a depth-first search finds them
    #[arg(long, value_parser = named::<PathOrder>(), ignore_case = true, default_value = "shortest")]
    order: PathOrder,
    /// Only the shortest paths
    #[arg(long)]
    shortest: bool,
    /// Only paths of at most N moves
    #[arg(long, value_name = "N", value_parser = at_least(0), allow_negative_numbers = true)]
    max_length: Option<usize>,
    /// Stop after N paths
    #[arg(long, value_name = "N", value_parser = at_least(0), allow_negative_numbers = true, default_value_t = 10_000)]
    limit: usize,
    /// List every path
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Print only the exact number of paths
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Paths {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let limit = if self.all {
            u64::MAX
        } else {
            self.limit as u64
        };
        let wanted = PathOptions::default()
            .order(self.order)
            .shortest(self.shortest)
            .maybe(&self.max_length, PathOptions::max_length)
            .limit(limit)
            .count(self.count);
        print(
            &self
                .puzzle
                .problem()?
                .paths(&wanted, &self.puzzle.options(lang))?,
            false,
            lang,
        )
    }
}

#[derive(clap::Args)]
pub struct Stats {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Stats {
    pub fn run(self, lang: Lang) -> Result<bool> {
        print(
            &self.puzzle.problem()?.stats(&self.puzzle.options(lang))?,
            self.json,
            lang,
        )
    }
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Everything; no unsafe states or dead ends; the shortest paths; the optimal path
    #[arg(long, help_heading = "Diagram", value_parser = named::<View>(), ignore_case = true, default_value = "all")]
    view: View,
    /// Repeat an unsafe state beside each parent, draw it once, or leave it out
    #[arg(long = "unsafe", help_heading = "Diagram", value_name = "HOW", value_parser = named::<UnsafeStates>(), ignore_case = true, default_value = "leaves")]
    unsafe_states: UnsafeStates,
    /// One two-headed arrow for a reversible move, or one arrow for each transition
    #[arg(long, help_heading = "Diagram", value_parser = either(["merged", "each"]), ignore_case = true, default_value = "merged", action = clap::ArgAction::Set, hide_short_help = true)]
    arrows: bool,
    /// Draw only the states within N moves of the start
    #[arg(long, help_heading = "Diagram", value_name = "N", value_parser = at_least(0), allow_negative_numbers = true)]
    depth: Option<usize>,
    /// Choose the layout, notation and labels so that the figure is legible on its page
    #[arg(long, help_heading = "Diagram")]
    fit: bool,
    /// Mark the Nth path of `paths`, or none
    #[arg(long, help_heading = "Diagram", value_name = "N|none", value_parser = |typed: &str| if typed.eq_ignore_ascii_case("none") { Ok(0) } else { number(1..=1_000_000)(typed) }, allow_negative_numbers = true, default_value_t = 1)]
    highlight: usize,
    /// Add the states that the start cannot reach, to the diagram and the states table
    #[arg(long, help_heading = "Diagram", hide_short_help = true)]
    unreachable: bool,
    #[command(flatten)]
    figure: FigureArgs,
    /// Write only this table, as CSV, XLSX or DOCX
    #[arg(long, help_heading = "Tables", value_name = "NAME", value_parser = named::<TableKind>(), ignore_case = true)]
    table: Option<TableKind>,
    /// The most rows of the paths table [default: 1000, or 5 MB]
    #[arg(long, help_heading = "Tables", value_name = "N", value_parser = at_least(0), allow_negative_numbers = true, hide_short_help = true)]
    limit: Option<usize>,
    /// Put every path in the paths table
    #[arg(
        long,
        help_heading = "Tables",
        conflicts_with = "limit",
        hide_short_help = true
    )]
    all: bool,
}

impl Export {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let limit = self
            .limit
            .map(|limit| limit as u64)
            .or(self.all.then_some(u64::MAX));
        let options = self
            .figure
            .apply(self.output.apply(self.puzzle.options(lang)))
            .view(self.view)
            .unsafe_states(self.unsafe_states)
            .merge_arrows(!self.arrows)
            .maybe(&self.depth, ExportOptions::depth)
            .fit(self.fit)
            .highlight(self.highlight)
            .unreachable(self.unreachable)
            .maybe(&self.table, ExportOptions::table)
            .maybe(&limit, ExportOptions::path_limit);
        let problem = self.puzzle.problem()?;
        let output = problem.export(&options)?;
        if self.table.is_some()
            && !self
                .output
                .formats(&output, Format::Svg)?
                .iter()
                .any(|format| matches!(format, Format::Csv | Format::Xlsx | Format::Docx))
        {
            return Err(invalid!(
                "--table goes with --format csv, xlsx or docx",
                "--table 要与 --format csv、xlsx 或 docx 一起使用"
            ));
        }
        self.output.write(&output, Format::Svg, lang)
    }
}

#[derive(clap::Args)]
pub struct Trace {
    /// The search to follow, or all of them compared
    #[arg(long, ignore_case = true, default_value = "bfs", value_parser = PossibleValuesParser::new(Search::ALL.iter().map(|search| search.name()).chain(["all"])).map(|typed| Search::named(&typed).ok()))]
    search: std::option::Option<Search>,
    /// Show only the first N steps; the totals stay exact
    #[arg(long, value_name = "N", value_parser = number(1..=20_000), allow_negative_numbers = true, default_value_t = 200)]
    limit: usize,
    /// Do not expand the nodes at depth N
    #[arg(long, value_name = "N", value_parser = at_least(0), allow_negative_numbers = true)]
    max_depth: Option<usize>,
    /// Which of two equal nodes goes first [default: the smaller h, then the oldest]
    #[arg(long, value_parser = named::<Ties>(), ignore_case = true)]
    ties: Option<Ties>,
    /// Test for the goal when a node is taken from OPEN, or when it is generated
    #[arg(long, value_name = "WHEN", value_parser = named::<GoalTest>(), ignore_case = true, default_value = "taken")]
    goal_test: GoalTest,
    /// Leave repeated states out of the tree
    #[arg(long)]
    no_repeats: bool,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Trace {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let wanted = TraceOptions::default()
            .limit(self.limit)
            .maybe(&self.max_depth, TraceOptions::max_depth)
            .maybe(&self.ties, TraceOptions::ties)
            .goal_test(self.goal_test)
            .repeats(!self.no_repeats);
        let options = self
            .figure
            .apply(self.output.apply(self.puzzle.options(lang)));
        let problem = self.puzzle.problem()?;
        match self.search {
            Some(search) => self.output.write_or_print(
                &problem.trace(search, &wanted, &options)?,
                Format::Svg,
                self.json,
                lang,
            ),
            None => self.output.write_or_print(
                &problem.compare_searches(&wanted, &options)?,
                Format::Csv,
                self.json,
                lang,
            ),
        }
    }
}

#[derive(clap::Args)]
pub struct Check {
    /// The answer, in quotes; without it or --file, answers are read from stdin
    #[arg(value_name = "PATH", conflicts_with = "file")]
    path: Vec<String>,
    /// A text file with an answer on each line, or a class list: CSV, TSV or a workbook
    #[arg(long, value_name = "FILE", value_parser = path)]
    file: Option<PathBuf>,
    /// The encoding of that file [default: that of --encoding]
    #[arg(long, value_name = "NAME", conflicts_with = "path")]
    file_encoding: Option<String>,
    /// The heading or number of the column that holds the answers
    #[arg(long, value_name = "NAME", conflicts_with = "path")]
    column: Option<String>,
    /// The number of the header's row, or 0 for none
    #[arg(long, value_name = "ROW", value_parser = at_least(0), conflicts_with = "path", hide_short_help = true)]
    header: Option<usize>,
    /// The order in which the answers write the fields, as in farmer,goat,wolf,cabbage
    #[arg(long, value_name = "NAMES")]
    fields: Option<String>,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Check {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let encoding = self
            .file_encoding
            .as_deref()
            .or(self.puzzle.encoding.as_deref());
        let answers = match &self.file {
            _ if !self.path.is_empty() => Answers::typed(&self.path.join(" ")),
            None if io::stdin().is_terminal() => {
                return Err(invalid!(
                    "give a path in quotes, as in \"331->310->321\", or a --file",
                    "请给出带引号的路径，如 \"331->310->321\"，或用 --file 指定文件"
                ));
            }
            file => Answers::file(input::read(
                file.as_deref().unwrap_or(Path::new("-")),
                encoding,
            )?),
        };
        let answers = answers
            .maybe(&self.column, Answers::column)
            .maybe(&self.header, Answers::header)
            .maybe(&self.fields, Answers::fields);
        let options = self.output.apply(self.puzzle.options(lang));
        self.output.write_or_print(
            &self.puzzle.problem()?.check(&answers, &options)?,
            Format::Csv,
            self.json,
            lang,
        )
    }
}

#[derive(clap::Args)]
pub struct Sweep {
    /// Print JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    style: StyleArgs,
}

impl Sweep {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let options = self
            .style
            .apply(self.output.apply(self.puzzle.options(lang)));
        self.output.write_or_print(
            &self
                .puzzle
                .source()?
                .sweep(&self.puzzle.setup()?, &options)?,
            Format::Csv,
            self.json,
            lang,
        )
    }
}

#[derive(clap::Args)]
pub struct Report {
    /// A .docx file, or a folder for Markdown [default: a folder under output/]
    #[arg(short, long, value_name = "PATH", value_parser = path)]
    output: Option<PathBuf>,
    /// An experiment, as in "n=2 c=2" or "start=a,b,a,1,0"; may be repeated
    #[arg(long, value_name = "SETTINGS")]
    case: Vec<String>,
    /// Add this search's OPEN and CLOSED table, and its tree
    #[arg(long, value_parser = named::<Search>(), ignore_case = true)]
    search: Option<Search>,
    /// List your own program in the report; may be repeated
    #[arg(long, value_name = "FILE", value_parser = path)]
    source: Vec<PathBuf>,
    /// Overwrite a report that has been edited
    #[arg(long)]
    force: bool,
    /// A font's family name or file, tried before the usual ones
    #[arg(long, value_name = "NAME", value_parser = input::font, hide_short_help = true)]
    font: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Report {
    pub fn run(self, lang: Lang) -> Result<bool> {
        let mut command = format!("stategraph report{}", self.puzzle.flags());
        let mut wanted = ReportOptions::default().maybe(&self.search, ReportOptions::search);
        for case in &self.case {
            command += &flag("--case", case);
            wanted = wanted.case(case);
        }
        for source in &self.source {
            command += &flag("--source", &source.display().to_string());
            wanted = wanted.source(input::read(source, self.puzzle.encoding.as_deref())?);
        }
        command.extend(self.search.map(|search| flag("--search", search.name())));
        let wanted = wanted.command(command + &flag("--lang", lang.name()));
        let options = self
            .puzzle
            .options(lang)
            .maybe(&self.font, ExportOptions::font)
            .byte_order_mark(true);
        output::write_report(
            &self.puzzle.problem()?.report(&wanted, &options)?,
            self.output,
            self.force,
            lang,
        )
    }
}
