//! The one way from a request to its result.

use std::sync::Arc;

use super::plan::{ChosenPuzzle, USUAL_EXAMPLE};
use super::{Command, Plan, Request, Role};
use crate::catalog::{Example, Model, ModelPuzzle, Source};
use crate::error::{Result, invalid};
use crate::export::Output;
use crate::host::Host;
use crate::import::Input;
use crate::message::{Wording, option, option_at};
use crate::named::Named;
use crate::problem::{Problem, Setup};
use crate::screen::Question;
use crate::search::Search;
use crate::task::{self, Key, ReportOptions, Shown, StateDiagram};
use crate::text::plain;

const NOTICES: &str = include_str!("../../NOTICES.txt");

/// The options that settle a problem, each with its text and its file's bytes.
type Identity = Vec<(&'static str, String, Option<Arc<[u8]>>)>;

fn identity(request: &Request) -> Identity {
    let settling = request.given.iter().filter(|(declared, _)| declared.settles_problem);
    settling
        .map(|(declared, value)| {
            let bytes = value.file.as_ref().map(|file| file.bytes.clone());
            (declared.name, value.text.clone(), bytes)
        })
        .collect()
}

/// Those that are given, with their values.
fn conventions(request: &Request) -> impl Iterator<Item = (&'static str, &str)> {
    let given = request.given.iter().filter(|(declared, _)| declared.role == Role::Convention);
    given.map(|(declared, value)| (declared.name, value.text.as_str()))
}

/// A sweep has no usual search that conventions could apply to, and only a beam has a width.
fn refuse_idle_conventions(request: &Request) -> Result<()> {
    let is_beam = |typed: &str| plain(typed).to_lowercase().contains(Search::Beam.name());
    let lacks_beam = !request.values("search").any(|value| is_beam(&value.text));
    let has_search = request.gives("search") || request.gives("distance");
    for (name, _) in conventions(request) {
        let search = match name {
            "width" if lacks_beam && !request.gives("key") => option_at("search", "beam"),
            _ if request.command == Command::Sweep && !has_search => option("search"),
            _ => continue,
        };
        let error = invalid!(
            "{flag} needs {search}",
            "{flag} 要与 {search} 一起使用",
            flag = option(name),
            search = search
        );
        return Err(error.about(name));
    }
    Ok(())
}

/// A result as the JSON of its sections, which the page and a notebook show.
pub fn sections(output: &Output) -> Result<serde_json::Value> {
    Ok(serde_json::json!(output.screen()?))
}

/// Keeps the last problem, so that a new question about it does not explore it again.
pub struct Session {
    host: Arc<dyn Host>,
    /// Stands in for the puzzle of every request.
    model: Option<Arc<ModelPuzzle>>,
    identity: Identity,
    source: Option<Source>,
    problem: Option<Problem>,
    key: Option<Key>,
}

impl Session {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self {
            host,
            model: None,
            identity: Identity::new(),
            source: None,
            problem: None,
            key: None,
        }
    }

    /// Ask it through [`Self::run_and`].
    pub fn of_model(host: Arc<dyn Host>, model: Arc<dyn Model>) -> Self {
        Self { model: Some(Arc::new(ModelPuzzle::new(model))), ..Self::new(host) }
    }

    /// The puzzle of the latest request, if its file could be read.
    pub fn latest_source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    fn plan(&mut self, request: &Request) -> Result<Plan> {
        let identity = identity(request);
        if identity != self.identity {
            // The old graph goes first, so that two never share the memory.
            (self.identity, self.source, self.problem) = (identity, None, None);
        }
        let mut plan = request.plan()?;
        refuse_idle_conventions(request)?;
        plan.setup = Setup::host(plan.setup, self.host.clone());
        Ok(plan)
    }

    fn source(&mut self, plan: &Plan) -> Result<&Source> {
        let known = self.source.take().or_else(|| self.model.as_ref().map(ModelPuzzle::source));
        let source = known.map_or_else(|| plan.puzzle.source(), Ok)?;
        Ok(self.source.insert(source))
    }

    fn problem(&mut self, plan: &Plan) -> Result<&Problem> {
        let problem = match self.problem.take() {
            Some(problem) => problem,
            None => Problem::new(self.source(plan)?, &plan.setup)?,
        };
        Ok(self.problem.insert(problem))
    }

    /// What the request says of the puzzle and the search must agree with it.
    fn key(&mut self, file: &Input, request: &Request, plan: &Plan) -> Result<&Key> {
        let key = Key::open(file, &plan.setup)?;
        if !matches!(plan.puzzle, ChosenPuzzle::Usual) {
            key.check_puzzle(self.source(plan)?)?;
        }
        conventions(request).try_for_each(|(name, value)| key.check_convention(name, value))?;
        Ok(self.key.insert(key))
    }

    pub fn run(&mut self, request: &Request) -> Result<Output<'_>> {
        let plan = self.plan(request)?;
        self.run_plan(request, plan)
    }

    /// Hands the result to `write`, and does both again whenever a model's numbers need other units.
    pub fn run_and<T>(
        &mut self,
        request: &Request,
        write: impl Fn(&Output) -> Result<T>,
    ) -> Result<T> {
        loop {
            let written = self.run(request).and_then(|output| write(&output));
            let Some(rescaled) = self.model.as_ref().and_then(|model| model.rescaled()) else {
                return written;
            };
            (self.model, self.source, self.problem) = (Some(Arc::new(rescaled)), None, None);
        }
    }

    /// Fails where the request's puzzle, its start or its goal is wrong. It explores nothing.
    pub fn check(&mut self, request: &Request) -> Result<()> {
        let plan = self.plan(request)?;
        self.problem(&plan).map(drop)
    }

    /// Answers for a page, whose sentences name options by `wording`.
    pub fn show(
        &mut self,
        request: &Request,
        question: &Question,
        wording: Wording,
    ) -> Result<Shown> {
        let mut plan = self.plan(request)?;
        plan.options = plan.options.wording(wording);
        if let Question::Result = question {
            let output = self.run_plan(request, plan)?;
            let answer = sections(&output)?;
            return Ok(Shown { answer, notices: output.notices(), formats: output.formats() });
        }
        let (answer, notices) =
            self.problem(&plan)?.answer(question, plan.search(), &plan.trace, &plan.options)?;
        Ok(Shown { answer, notices, formats: request.command.formats() })
    }

    fn run_plan(&mut self, request: &Request, plan: Plan) -> Result<Output<'_>> {
        let options = &plan.options;
        if let Some(file) = &plan.diagram {
            let fields = request.values("fields").map(|value| value.text.clone());
            let mut diagram = fields.fold(StateDiagram::new(file.clone()), StateDiagram::fields);
            diagram.lacks_two_way = matches!(plan.puzzle, ChosenPuzzle::Graph(_));
            return self.problem(&plan)?.check_diagram(&diagram, options);
        }
        match request.command {
            Command::List => Ok(task::list(options)),
            Command::Solve => self.problem(&plan)?.solve(options),
            Command::Paths => self.problem(&plan)?.paths(&plan.paths, options),
            Command::Stats => self.problem(&plan)?.stats(options),
            Command::Lab => self.problem(&plan)?.lab(options),
            Command::Export => self.problem(&plan)?.export(options),
            Command::Trace if plan.searches.len() > 1 => {
                let wanted = plan.trace.clone().compared(plan.searches.clone());
                self.problem(&plan)?.compare_searches(&wanted, options)
            }
            Command::Trace => self.problem(&plan)?.trace(plan.search(), &plan.trace, options),
            Command::Check => match (&plan.answers, &plan.key) {
                (Some(answers), Some(file)) => {
                    self.key(file, request, &plan)?.check(answers, options)
                }

                (Some(answers), None) => {
                    let answers = answers.clone().conventions(&plan.trace);
                    self.problem(&plan)?.check(&answers, options)
                }
                (None, _) => Err(invalid!(
                    "give a path in quotes, as in \"331->310->321\", or a {file}",
                    "请给出带引号的路径，如 \"331->310->321\"，或用 {file} 指定文件",
                    file = option("file")
                )),
            },
            Command::Sweep => {
                let wanted = plan.sweep.clone().conventions(&plan.trace);
                self.source(&plan)?.sweep(&plan.setup, &wanted, options)
            }
            Command::Report => {
                let wanted =
                    plan.searches.iter().copied().fold(plan.report.clone(), ReportOptions::search);
                let command = request.call.clone().unwrap_or_else(|| request.command_line());
                let mut wanted = wanted.conventions(&plan.trace).command(command);
                wanted.is_problem_unchosen =
                    self.model.is_none() && matches!(plan.puzzle, ChosenPuzzle::Usual);
                self.problem(&plan)?.report(&wanted, options)
            }
            Command::New => {
                let example = Example::find(plan.example.as_deref().unwrap_or(USUAL_EXAMPLE))?;
                Ok(task::verbatim(example.file_name(), example.text()))
            }
            Command::Notices => Ok(task::verbatim("NOTICES", NOTICES)),
            Command::Completions => Err(invalid!(
                "{} needs the command line",
                "{} 只能在命令行中使用",
                request.command.name()
            )),
        }
    }
}
