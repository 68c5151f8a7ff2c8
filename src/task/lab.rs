//! `lab`: the lab sheet's dialogue.

use std::io::Write;

use super::solve::write_derivation;
use super::{ExportOptions, Job};

use crate::catalog::{Origin, Source};
use crate::error::Result;
use crate::export::Output;
use crate::export::text::Printed;
use crate::present::listing;
use crate::problem::{Problem, Setup};
use crate::puzzle::{Lang, Notation, plain};

const MOST_SOLUTIONS: u64 = 1_000;

/// The questions that the lab sheet's program asks, for whatever a [`Setup`] leaves out.
pub struct Dialogue {
    source: Source,
    setup: Setup,
    /// The next is last.
    open: Vec<String>,
    /// Each name that has been settled, with its value.
    pub(crate) answers: Vec<(String, String)>,
}

impl Dialogue {
    /// Asks nothing yet.
    pub fn new(source: &Source, setup: &Setup) -> Self {
        let asked = match &source.origin {
            Origin::Builtin(entry) => entry.lab_asks.to_vec(),
            Origin::Rules(file) => {
                file.parameters().into_iter().filter(|name| ["n", "c"].contains(name)).collect()
            }
            _ => Vec::new(),
        };
        let has_both_parties = setup.gives("missionaries") && setup.gives("cannibals");
        let open = asked
            .into_iter()
            .rev()
            .filter(|&name| !(setup.gives(name) || (name == "n" && has_both_parties)));
        Self {
            open: open.map(String::from).collect(),
            answers: Vec::new(),
            source: source.clone(),
            setup: setup.clone(),
        }
    }

    fn usual_start(&self) -> Result<String> {
        let problem =
            Problem::new(&self.source, &Setup { goals: Vec::new(), ..self.setup.clone() })?;
        Ok(problem.puzzle().schema().label(&problem.start(), Notation::Tuple, Lang::En))
    }

    /// What is wanted next, as the sheet words it after "Please input".
    pub fn question(&self) -> Result<Option<String>> {
        Ok(match self.open.last() {
            Some(name) if name == "start" => {
                Some(format!("the start state, such as {}", self.usual_start()?))
            }
            name => name.cloned(),
        })
    }

    /// Takes the answer to the question. After an error, the question stands.
    pub fn answer(&mut self, typed: &str) -> Result<()> {
        let Some(name) = self.open.last() else {
            return Ok(());
        };
        let typed = match plain(typed) {
            typed if typed.is_empty() && name == "start" => self.usual_start()?,
            typed => typed,
        };
        // The other settings may only make sense once all answers are in, so this one is tried alone.
        let parameters = if name == "start" { self.setup.parameters.clone() } else { Vec::new() };
        Problem::new(&self.source, &Setup { parameters, ..Setup::default() }.varied(name, &typed))?;
        self.setup = self.setup.clone().varied(name, &typed);
        self.answers.extend(self.open.pop().map(|name| (name, typed)));
        Ok(())
    }

    /// The problem, as far as it has been settled.
    pub fn problem(&self) -> Result<Problem> {
        Problem::new(&self.source, &self.setup)
    }
}

impl Problem {
    /// What the lab sheet's program prints after its [`Dialogue`], as text: every solution, the
    /// best, and the sheet's "Successed" or "Failed".
    pub fn lab(&self, options: &ExportOptions) -> Result<Output<'_>> {
        self.analysis()?;
        Job::new(self, options)?.output(|job| {
            Ok(Printed::new(job.stem() + "-lab", move |out| write_results(&job, out)))
        })
    }
}

fn write_results(job: &Job, out: &mut dyn Write) -> Result<()> {
    let presenter = job.whole()?;
    let analysis = presenter.analysis;
    match analysis.optimal_path() {
        None => writeln!(out, "{}", presenter.no_solution())?,
        Some(best) => {
            let listing = listing::write_paths(&presenter, presenter.paths(), MOST_SOLUTIONS, out)?;
            writeln!(
                out,
                "{}",
                listing.summary(|| analysis.quick_path_count().cloned()).get(presenter.lang)
            )?;
            if presenter.has_predicates() {
                write_derivation(&presenter, &best, out)?;
                writeln!(out)?;
            }
        }
    }
    Ok(writeln!(out, "{}", presenter.lab_ending())?)
}
