//! Builds the complete reachable state graph of a puzzle, solves it, and exports it.
//!
//! Every command is a call. A [`Source`] and a [`Setup`] make a [`Problem`], whose methods each
//! give an [`Output`] that can be written in several [`Format`]s:
//!
//! ```
//! use stategraph::{Answers, ExportOptions, Format, Problem, Search, Setup, Source, TraceOptions};
//!
//! let problem = Problem::new(&Source::find("mc")?, &Setup::default().set("n", "2"))?;
//! let options = ExportOptions::default();
//!
//! let mut tree = Vec::new();
//! problem.trace(Search::AStar, &TraceOptions::default(), &options)?.write(Format::Svg, &mut tree)?;
//! assert!(String::from_utf8_lossy(&tree).contains("Solution: 5 moves"));
//!
//! let marked = problem.check(&Answers::typed("221->200->211->010->021->000"), &options)?;
//! assert!(marked.is_yes()?);
//! # Ok::<(), stategraph::Error>(())
//! ```
//!
//! # A puzzle of your own
//!
//! [`Source::code`] puts one behind the same calls. To work on the graph itself, define a [`Puzzle`], take a [`builtin`] one or read a [`rule_file`];
//! then [explore](StateGraph::explore) it, ask an
//! [`Analysis`] about the graph, and [`export`] the result.
//!
//! A frog hops one or two stones forwards from stone 0 to stone 5, and stone 3 sinks:
//!
//! ```
//! use stategraph::{
//!     Action, Analysis, ExploreOptions, ExportOptions, Field, Format, Lang, Moves, Puzzle, Result,
//!     Schema, State, StateGraph, Status,
//! };
//!
//! struct Frog {
//!     schema: Schema,
//!     stone: Field,
//! }
//!
//! impl Puzzle for Frog {
//!     fn schema(&self) -> &Schema {
//!         &self.schema
//!     }
//!
//!     fn start(&self) -> Vec<u64> {
//!         self.schema.pack(&[0])
//!     }
//!
//!     fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
//!         let here = self.stone.get(state);
//!         for hop in (1..=2).filter(|hop| here + hop <= 5) {
//!             moves.add(Action(hop as u64), state, |next| self.stone.set(next, here + hop))?;
//!         }
//!         Ok(())
//!     }
//!
//!     fn status(&self, state: &State) -> Result<Status> {
//!         Ok(match self.stone.get(state) {
//!             3 => Status::Unsafe,
//!             5 => Status::Goal,
//!             _ => Status::Safe,
//!         })
//!     }
//!
//!     fn move_label(&self, _from: &State, action: Action, _lang: Lang) -> String {
//!         format!("hop {}", action.0)
//!     }
//! }
//!
//! let mut schema = Schema::new();
//! let stone = schema.number("stone", "where the frog sits", 0..=5);
//! let frog = Frog { schema, stone };
//!
//! let graph = StateGraph::explore(&frog, &ExploreOptions::default())?;
//! let analysis = Analysis::new(&graph);
//! let best = analysis.optimal_path().expect("the frog can cross");
//! let stones: Vec<i64> = best.states().iter().map(|&id| stone.get(graph.state(id))).collect();
//! assert_eq!(stones, [0, 2, 4, 5]);
//! assert_eq!(analysis.simple_path_count()?.to_u64(), Some(2));
//!
//! let mut svg = Vec::new();
//! stategraph::export(&analysis, Format::Svg, &ExportOptions::default(), &mut svg)?;
//! assert!(String::from_utf8_lossy(&svg).contains(">hop 2</text>"));
//! # Ok::<(), stategraph::Error>(())
//! ```

// Each module imports only from those above it in docs/design.md.
mod analysis;
mod builtin;
mod catalog;
#[cfg(feature = "cli")]
mod cli;
mod dice;
mod document;
mod draw;
mod error;
mod export;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod files;
mod graph;
mod host;
mod import;
mod marking;
mod message;
mod model;
mod named;
mod present;
mod problem;
mod puzzle;
#[doc(hidden)]
pub mod request;
mod rules;
mod screen;
mod search;
mod shape;
mod task;
mod text;

pub use analysis::{Analysis, Count, Path, PathOrder, Paths};
pub use catalog::{Example, Parameter, Source, builtin};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use error::{Error, ErrorKind, Result};
pub use export::{File, Format, Output};
pub use graph::{ExploreOptions, StateGraph, StateId, Transition};
#[cfg(feature = "machine")]
pub use host::Machine;
pub use host::{Bare, Font, Host, Work};
pub use import::{GraphFile, GraphFormat, Input};
pub use message::{Mention, Message, Notice, NoticeKind, Place, Reading, Wording};
pub use model::{Direction, Layout, Page, Theme};
pub use named::Named;
pub use present::{Labels, TableKind, UnsafeStates, View};
pub use problem::{Problem, Setup};
pub use puzzle::{Action, Field, Goal, Heuristic, Moves, Notation, Puzzle, Schema, State, Status};
pub use rules::rule_file;
pub use search::{GoalTest, Prune, Search, Ties};
pub use task::{
    Answers, Canvas, Dialogue, ExportOptions, Key, PathOptions, ReportOptions, StateDiagram,
    SweepOptions, TraceOptions, export, list,
};
pub use text::{Lang, Text};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
