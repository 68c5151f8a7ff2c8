//! Where puzzles come from: the shipped ones by name, rule files, users' graphs, mazes and code.
//!
//! Each becomes a [`Source`], which lists its parameters and builds the puzzle for any values of
//! them. The rest of the program does not ask where a puzzle came from.

mod maze;
mod model;
mod opened_file;
mod parameters;
mod random;
mod roads;
mod scale;
pub(crate) mod user_graph;

use std::sync::Arc;

use maze::Maze;
pub use model::{Model, ModelMove, ModelPuzzle};
pub use opened_file::{FileKind, OpenedFile, recognise};
pub use parameters::Parameter;
use user_graph::UserGraph;

use crate::builtin::{Builtin, REGISTRY};
use crate::error::{Error, Result, invalid};
use crate::graph::ExploreOptions;
use crate::import::graph::settle::{self, ends::OpenEnds};
use crate::import::graph::value::Parsed;
use crate::import::{GraphFile, Input};
use crate::message::{Notice, option};
use crate::puzzle::{Lang, OwnedPuzzle, Puzzle, Settings, same_name};
use crate::rules::RuleFile;
use crate::rules::pddl::{self, PddlFile};

impl Builtin {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        REGISTRY.iter().chain([&random::ENTRY])
    }

    pub fn find(name: &str) -> Option<&'static Self> {
        let is_called = |entry: &&Self| {
            let names = [entry.name].into_iter().chain(entry.title);
            names.chain(entry.aliases.iter().copied()).any(|known| same_name(known, name))
        };
        Self::all().find(is_called)
    }
}

macro_rules! shipped {
    ($($file:literal),*) => { &[$(Example { file: $file, text: include_str!(concat!("../examples/", $file)) }),*] };
}

const EXAMPLES: &[Example] = shipped!(
    "starter.rules",
    "jugs.rules",
    "family.rules",
    "jealous-husbands.rules",
    "bridge.rules",
    "frogs.rules",
    "vacuum.rules",
    "klotski.rules",
    "mc.rules",
    "wgc.rules",
    "monkey.rules",
    "hanoi.rules",
    "blocks.pddl",
    "monkey-strips.pddl",
    "romania.dot"
);

/// A file that ships with the program, to copy and change.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    file: &'static str,
    text: &'static str,
}

impl Example {
    /// All of them. The first is the commented starter.
    pub fn all() -> &'static [Self] {
        EXAMPLES
    }

    /// The one with this name, with or without its extension.
    pub fn find(name: &str) -> Result<Self> {
        let found = EXAMPLES
            .iter()
            .find(|example| same_name(example.name(), name) || same_name(example.file, name));
        found.copied().ok_or_else(|| {
            Error::unknown(["example", "示例"], name, EXAMPLES.iter().map(Self::name))
        })
    }

    /// Its name, without the extension.
    pub fn name(&self) -> &'static str {
        self.file.split('.').next().unwrap_or_default()
    }

    /// Its name as a file, whose extension tells a rule file from a graph.
    pub fn file_name(&self) -> &'static str {
        self.file
    }

    /// What the file holds.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The puzzle that it describes.
    pub fn source(&self) -> Result<Source> {
        let input = Input::new(self.file, self.text);
        if self.file.ends_with(".dot") {
            Ok(Source::graph(&GraphFile::new(input))?.quietly())
        } else {
            Source::rules(&input)
        }
    }
}

#[derive(Clone)]
pub(crate) enum Origin {
    Builtin(&'static Builtin),
    Rules(Arc<RuleFile>),
    Pddl(Arc<PddlFile>),
    Graph(Arc<UserGraph>),
    Maze(Arc<Maze>),
    Code(Arc<dyn Puzzle + Send>),
}

/// The user's file that a puzzle was read from.
#[derive(Clone)]
pub(crate) enum Written {
    Rules(Input),
    Graph(GraphFile),
}

/// A puzzle whose parameters are still open. [`Problem::new`](crate::Problem::new) settles them.
#[derive(Clone)]
pub struct Source {
    pub(crate) origin: Origin,
    pub(crate) written: Option<Written>,
    /// How its file was read.
    pub(crate) notices: Vec<Notice>,
}

impl Source {
    fn new(origin: Origin) -> Self {
        Self { origin, written: None, notices: Vec::new() }
    }

    pub(crate) fn quietly(self) -> Self {
        Self { notices: Vec::new(), ..self }
    }

    /// Whether it is the shipped puzzle whose seed gives a graph.
    pub(crate) fn is_random(&self) -> bool {
        matches!(self.origin, Origin::Builtin(entry) if entry.name == random::ENTRY.name)
    }

    /// The shipped puzzle with this name: a built-in one or, failing that, an [`Example`].
    ///
    /// So `jugs` is the built-in puzzle, whose goal is the target in any jug. The example of that
    /// name wants it in the big one.
    pub fn find(name: &str) -> Result<Self> {
        if let Some(entry) = Builtin::find(name) {
            return Ok(Self::new(Origin::Builtin(entry)));
        }
        let unknown = |_| Error::unknown(["puzzle", "问题"], name, Self::names());
        Example::find(name).map_err(unknown)?.source()
    }

    /// The name of every shipped puzzle.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let examples =
            EXAMPLES.iter().map(Example::name).filter(|name| Builtin::find(name).is_none());
        Builtin::all().map(|entry| entry.name).chain(examples)
    }

    /// The puzzle that a rule file describes, or a PDDL file that holds both a problem and its domain.
    pub fn rules(file: &Input) -> Result<Self> {
        if pddl::is_pddl(file) || file.extension() == "pddl" {
            return Self::pddl(file, None);
        }
        file.check_size(crate::rules::MAX_MEGABYTES)?;
        let origin = Origin::Rules(Arc::new(RuleFile::parse(&file.name, &file.text()?)?));
        Ok(Self { written: Some(Written::Rules(file.clone())), ..Self::new(origin) })
    }

    /// A planning problem in PDDL. Without `domain`, that is in the same file.
    ///
    /// ```
    /// use stategraph::{Input, Problem, Setup, Source};
    ///
    /// let domain = "(define (domain lamp) (:predicates (lit)) (:action light :effect (lit)))";
    /// let problem = "(define (problem dark) (:domain lamp) (:goal (lit)))";
    /// let source = Source::pddl(&Input::new("dark.pddl", problem), Some(&Input::new("lamp.pddl", domain)))?;
    /// assert_eq!(Problem::new(&source, &Setup::default())?.analysis()?.shortest_cost(), Some(1));
    /// # Ok::<(), stategraph::Error>(())
    /// ```
    pub fn pddl(problem: &Input, domain: Option<&Input>) -> Result<Self> {
        let file = PddlFile::parse(problem, domain)?;
        let (written, notices) = (Some(Written::Rules(file.joined())), file.notices());
        Ok(Self { origin: Origin::Pddl(Arc::new(file)), written, notices })
    }

    /// A user's own graph or maze.
    pub fn graph(file: &GraphFile) -> Result<Self> {
        if pddl::is_pddl(file.input()) {
            let name = &file.input().name;
            return Err(invalid!(
                "{name} is PDDL, so give it as {problem}",
                "{name} 是 PDDL 文件，请用 {problem} 给出",
                problem = option("problem")
            ));
        }
        let (origin, note) = match file.read()? {
            Parsed::Graph(mut graph) => {
                let puzzle = UserGraph::new(&mut graph, file.input().stem())?;
                (Origin::Graph(Arc::new(puzzle)), settle::summary(&graph, true))
            }
            Parsed::Maze(cells) => {
                let (maze, note) = maze::new(cells, file.input());
                (Origin::Maze(Arc::new(maze)), note)
            }
        };
        Ok(Self { origin, written: Some(Written::Graph(file.clone())), notices: vec![note] })
    }

    /// A puzzle of the caller's own.
    pub fn code(puzzle: impl Puzzle + Send + 'static) -> Self {
        Self::new(Origin::Code(Arc::new(puzzle)))
    }

    /// A short name, with which those of its files begin.
    pub fn name(&self) -> &str {
        match &self.origin {
            Origin::Builtin(entry) => entry.name,
            Origin::Rules(file) => file.stem(),
            Origin::Pddl(file) => &file.stem,
            Origin::Graph(graph) => &graph.stem,
            Origin::Maze(maze) => &maze.stem,
            Origin::Code(_) => "puzzle",
        }
    }

    /// The title, without parameters.
    pub fn title(&self, lang: Lang) -> String {
        match &self.origin {
            Origin::Builtin(entry) => lang.pick(entry.title[0], entry.title[1]).to_owned(),
            Origin::Rules(file) => file.title(lang),
            Origin::Pddl(file) => file.title(),
            Origin::Graph(graph) => graph.title(lang),
            Origin::Maze(maze) => maze.stem.clone(),
            Origin::Code(puzzle) => puzzle.title(lang),
        }
    }

    /// A start or goal as the puzzle writes it, where its file has another name for it.
    pub(crate) fn spelt(&self, typed: &str) -> String {
        match &self.origin {
            Origin::Maze(maze) => maze.marked_by(typed),
            _ => None,
        }
        .unwrap_or_else(|| typed.to_owned())
    }

    /// What to tell of a maze's start and goal that the user left to the file. It fails where one is in doubt.
    pub(crate) fn caveats(&self, options: &ExploreOptions) -> Result<Vec<Notice>> {
        match &self.origin {
            Origin::Maze(maze) => maze.caveats(options),
            _ => Ok(Vec::new()),
        }
    }

    /// The questions for the ends of a user's graph that neither its file nor the user has named.
    pub(crate) fn open_ends(&self, options: &ExploreOptions) -> OpenEnds {
        let Origin::Graph(graph) = &self.origin else {
            return OpenEnds::default();
        };
        let OpenEnds { start, goal } = graph.open_ends.clone();
        OpenEnds {
            start: start.filter(|_| options.start.is_none()),
            goal: goal.filter(|_| options.goal.is_none()),
        }
    }

    pub(crate) fn build(&self, settings: &mut Settings) -> Result<Arc<dyn Puzzle + Send>> {
        match &self.origin {
            Origin::Builtin(entry) => entry.build(settings).map(Arc::from),
            Origin::Rules(file) => file.build(settings).map(Arc::from),
            Origin::Pddl(file) => file.build(settings).map(Arc::from),
            Origin::Graph(graph) => settings.refuse_unknown(&[]).map(|()| graph.clone() as _),
            Origin::Maze(maze) => maze.build(settings).map(Arc::from),
            Origin::Code(puzzle) => settings.refuse_unknown(&[]).map(|()| puzzle.clone()),
        }
    }
}

/// One of the puzzles that `stategraph list` shows, with the parameters that `--set` takes.
/// It finds what [`Source::find`] finds.
///
/// ```
/// let puzzle = stategraph::builtin("mc", &[("n", "5"), ("c", "3")])?;
/// assert_eq!(puzzle.schema().unpack(&puzzle.start()), [5, 5, 1]);
/// # Ok::<(), stategraph::Error>(())
/// ```
pub fn builtin(name: &str, parameters: &[(&str, &str)]) -> Result<Box<dyn Puzzle>> {
    let mut settings =
        Settings::new(parameters.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())));
    let puzzle: OwnedPuzzle = match Source::find(name)?.origin {
        Origin::Builtin(entry) => entry.build(&mut settings)?,
        Origin::Rules(file) => file.build(&mut settings)?,
        Origin::Pddl(file) => file.build(&mut settings)?,
        Origin::Graph(graph) => {
            settings.refuse_unknown(&[]).map(|()| Box::new(Arc::unwrap_or_clone(graph)))?
        }
        Origin::Maze(_) | Origin::Code(_) => {
            return Err(Error::unknown(["puzzle", "问题"], name, Source::names()));
        }
    };
    Ok(puzzle)
}
