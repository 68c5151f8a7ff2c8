//! `report`: a lab report on one experiment or several.

use std::rc::Rc;

use super::cases::Case;
use super::{ExportOptions, Job, TraceOptions, trace};
use crate::analysis::Analysis;
use crate::builtin::Builtin;
use crate::builtin::heuristic::PARAMETER as HEURISTIC;
use crate::catalog::{Origin, Source, Written};
use crate::document::Document;
use crate::error::{Error, Result, over_limit};

use crate::export::{Content, Format, HasParts, Output, Parts};

use crate::import::Input;
use crate::message::{Notice, NoticeKind, option_at, say};
use crate::model::Table;
use crate::named::{Named, setters};
use crate::present::report::program::{self, Files};
use crate::present::report::{self, Brief, Experiments};
use crate::present::trace::Tracer;
use crate::present::{Notices, TableKind, Tables};
use crate::problem::{Distance, Problem};
use crate::puzzle::{Lang, Sheet, plain, same_name};
use crate::search::Search;

const MAX_CASES: usize = 12;
/// A report on a search still draws a graph of this many states.
const MOST_STATES_BESIDE_A_SEARCH: usize = 100;

/// What goes into a report.
#[derive(Clone, Debug, Default)]
pub struct ReportOptions {
    cases: Vec<String>,
    sources: Vec<Input>,
    attachments: Vec<Input>,
    searches: Vec<Search>,
    trace: TraceOptions,
    lists_all: bool,
    command: String,
    /// Whether nobody chose the problem that the report is asked of, so that none will miss it.
    pub(crate) is_problem_unchosen: bool,
}

impl ReportOptions {
    /// Adds an experiment: what it sets anew, as in `n=2 c=2` or `start=a,b,a,1,0`.
    ///
    /// With `problem=NAME` it is about that shipped puzzle, and takes no parameter, start or goal
    /// from a problem of another one. Each puzzle gets a part of the report.
    #[must_use]
    pub fn case(mut self, settings: &str) -> Self {
        self.cases.push(plain(settings));
        self
    }

    /// Adds the listing of a program. Among several puzzles, it stands with the one that its file is
    /// named for, as `lab1_monkey.py` is. The report says that its results are not that program's.
    #[must_use]
    pub fn source(mut self, file: Input) -> Self {
        self.sources.push(file);
        self
    }

    /// Adds what that program gave: its output as text, or a screenshot as PNG or JPEG.
    #[must_use]
    pub fn attach(mut self, file: Input) -> Self {
        self.attachments.push(file);
        self
    }

    /// Makes its searches follow the conventions of this trace.
    #[must_use]
    pub fn conventions(self, trace: &TraceOptions) -> Self {
        Self { trace: trace.clone(), ..self }
    }

    /// Makes the report about this search: its design, its OPEN and CLOSED, and its pictures.
    /// Several are compared.
    #[must_use]
    pub fn search(mut self, search: Search) -> Self {
        self.searches.push(search);
        self
    }

    setters! {
        /// Lists the solutions in an appendix: for each case, up to 1,000 with 25,000 states in all.
        all_solutions(bool) => lists_all;
        /// The command that makes this report, to be quoted in it.
        command(String) => command;
    }
}

/// Each file's name without its folder, and what `read` makes of it.
fn read_all<T>(
    files: &[Input],
    option: &str,
    read: fn(&Input) -> Result<T>,
) -> Result<Vec<(String, T)>> {
    let named = |file: &Input| {
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let content = read(file).map_err(|error| error.about(option))?;
        Ok((name.to_owned(), content))
    };
    files.iter().map(named).collect()
}

/// Whether a word of the file's name is the puzzle's name, or another name for it.
fn is_named_for(file: &str, source: &Source) -> bool {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    stem.split(|c: char| !c.is_alphabetic()).chain([stem]).any(|word| {
        same_name(word, source.name())
            || Builtin::find(word).is_some_and(|entry| entry.name == source.name())
    })
}

/// Takes the files that belong to one puzzle out of `all`.
fn files_of(source: &Source, is_alone: bool, all: &mut Files) -> Files {
    let belongs = |name: &str| is_alone || is_named_for(name, source);
    Files {
        rules: match &source.written {
            Some(Written::Rules(file)) => {
                let extension = if let Origin::Pddl(_) = source.origin { "pddl" } else { "rules" };
                file.text().ok().map(|text| (format!("{}.{extension}", file.stem()), text))
            }
            _ => None,
        },
        sources: all.sources.extract_if(.., |(name, _)| belongs(name)).collect(),
        attachments: all.attachments.extract_if(.., |(name, _)| belongs(name)).collect(),
    }
}

/// In Chinese, a heading calls a shipped puzzle a problem.
fn title(source: &Source, lang: Lang) -> String {
    let title = source.title(lang);
    match (&source.origin, lang) {
        (Origin::Builtin(_), Lang::Zh) => format!("{}问题", title.trim_end_matches("问题")),
        _ => title,
    }
}

impl ReportOptions {
    /// What the experiments on one puzzle are about: the searches that were asked for, or else the
    /// graph, unless the lab is plainly about a search or the graph is beyond the limit.
    fn experiments<'a>(
        &self,
        problems: &[Variant<'a>],
        files: Files,
        job: &Job,
    ) -> Result<Experiments<'a>> {
        let first = problems[0].0;
        let puzzle = first.puzzle();
        let has_own_picture =
            puzzle.art().walls().is_some() || puzzle.lesson().sheet() == Sheet::Boards;
        let mut is_about_searches = !self.searches.is_empty() || has_own_picture;
        for (problem, _) in problems {
            problem.check_ends()?;
            is_about_searches = is_about_searches
                || problem.setup.gives(HEURISTIC)
                || problem.analysis_if_any()?.is_none();
        }
        let mut cases = Vec::new();
        for &(problem, keys) in problems {
            let shows_graph = !is_about_searches || self.lists_all || {
                let graph = problem.beginning()?.graph();
                let is_small = graph.is_whole && graph.state_count() <= MOST_STATES_BESIDE_A_SEARCH;
                is_small && !has_own_picture && puzzle.schema().names.is_none()
            };
            let (analysis, solved) = if shows_graph {
                (problem.analysis()?, Some(problem.analysis()?))
            } else {
                (problem.beginning()?, Error::unless_limited(problem.solution())?)
            };
            let presenter = job.options.presenter(analysis, &job.notices);
            let distance = Distance::of(solved.map(Analysis::shortest_cost));
            let tracer = Tracer::new(presenter, problem, self.trace.conventions);
            cases.push(report::Case { keys, tracer, distance, shows_graph });
        }
        let usual = if is_about_searches && first.options.heuristic(puzzle).is_some() {
            Search::AStar
        } else if cases.iter().any(|case| case.tracer.presenter.has_costs()) {
            Search::UniformCost
        } else {
            Search::BreadthFirst
        };
        let searches = if self.searches.is_empty() { vec![usual] } else { self.searches.clone() };
        let title = title(&first.source, job.options.lang);
        Ok(Experiments { title, cases, searches, is_about_searches, files })
    }
}

/// A problem, and what it sets anew.
type Variant<'a> = (&'a Problem, &'a [String]);

/// Those of each puzzle. Without cases, it is `usual` alone.
fn variants<'a>(cases: &'a [Vec<Case>], usual: &'a Problem) -> Vec<Vec<Variant<'a>>> {
    let of_part =
        |part: &'a Vec<Case>| part.iter().map(|case| (&case.problem, &case.keys[..])).collect();
    if cases.is_empty() { vec![vec![(usual, &[])]] } else { cases.iter().map(of_part).collect() }
}

struct Reported<'a> {
    job: Job<'a>,
    /// By puzzle. There are none where the report is about the problem as it stands.
    cases: Vec<Vec<Case>>,
    attached: Vec<(String, usize, TableKind)>,
    /// The part of its name that tells its search.
    search: String,
    document: Rc<Document>,
}

impl Problem {
    /// A lab report, as a Word file or as Markdown with its figures and tables.
    pub fn report(&self, wanted: &ReportOptions, options: &ExportOptions) -> Result<Output<'_>> {
        if wanted.cases.len() > MAX_CASES {
            return Err(over_limit!(
                "a report has at most {MAX_CASES} cases",
                "一份报告最多有 {MAX_CASES} 组实验"
            )
            .about("case"));
        }
        // Each case may name its own start and goal.
        Job::unchecked(self, options)?.output(|job| {
            let cases = self.cases(&wanted.cases, options)?;
            let by_puzzle = variants(&cases, self);
            if by_puzzle.iter().all(|part| part[0].0.source.name() != self.source.name()) {
                self.left_out(wanted).into_iter().for_each(|notice| job.notices.add(notice));
            }
            let mut files = Files {
                rules: None,
                sources: read_all(&wanted.sources, "source", Input::listing)?,
                attachments: read_all(&wanted.attachments, "attach", Input::attachment)?,
            };
            let mut parts = Vec::new();
            for part in &by_puzzle {
                let own = files_of(&part[0].0.source, by_puzzle.len() == 1, &mut files);
                parts.push(wanted.experiments(part, own, &job)?);
            }
            if let Some((name, _)) = files.sources.first() {
                let note = say!(
                    "{name} is named for none of the puzzles, so it is listed after them all",
                    "{name} 的文件名中没有问题的名称，所以列在各个问题之后"
                );
                job.notices.add(Notice::note(note));
            }
            let brief = Brief {
                title: options.diagram.title.clone(),
                conventions: wanted.trace.conventions,
                lists_all: wanted.lists_all,
                files,
                command: wanted.command.clone(),
                keeps_notation: options.notation.is_some(),
            };
            let document = Rc::new(report::report(&parts, &brief)?);
            let attached = program::attached_tables(&parts);
            drop(parts);
            let names = (!wanted.searches.is_empty()).then(|| trace::names(&wanted.searches));
            let search = super::options::suffix([names]) + &wanted.trace.suffix();
            Ok(Reported { job, cases, attached, search, document })
        })
    }

    /// What to say where every case is about another puzzle.
    fn left_out(&self, wanted: &ReportOptions) -> Option<Notice> {
        let setup = &self.setup;
        let is_set_up = !setup.parameters.is_empty()
            || setup.move_order.is_some()
            || ["start", "goal"].iter().any(|name| setup.gives(name));
        let name = self.source.name();
        let message = say!(
            "every case names another puzzle, so {name} and what is set for it are left out",
            "每组实验都指定了别的问题，所以 {name} 及为它设置的参数没有用到"
        );
        let remedy = say!(
            "put settings inside a case, or add {case}",
            "请把参数写在各组实验里，或加上 {case}",
            case = option_at("case", format!("problem={name}"))
        );
        (is_set_up || !wanted.is_problem_unchosen)
            .then(|| Notice::new(NoticeKind::Warning, message).with_remedy(remedy))
    }
}

impl Content for Reported<'_> {
    fn stem(&self, _format: Format) -> String {
        let cases = self.cases.iter().flatten();
        let stems: Vec<_> = cases.map(|case| case.problem.stem()).collect();
        let (language, search) = (self.job.options.language_suffix(), &self.search);
        match &stems[..] {
            [] => format!("{}{search}-report", self.job.stem()),
            [only] => format!("{only}{language}-case{search}-report"),
            _ => format!("{}{language}{search}-report", stems.join("-and-")),
        }
    }

    fn attachments(&self, format: Format) -> Result<Vec<(String, Table<'_>)>> {
        let problems = variants(&self.cases, self.job.problem).concat();
        let mut tables = Vec::new();
        for (name, case, kind) in self.attached.iter().filter(|_| format == Format::Markdown) {
            // The report's link says where the paths are cut; a note would offer options that it lacks.
            let presenter =
                self.job.options.presenter(problems[*case].0.analysis()?, &Notices::default());
            let own = Tables::new(
                presenter.labeler.spaced(),
                presenter,
                ExportOptions::default().table_options(),
            );
            let columns = own.get(*kind)?.columns;
            let table =
                Table::new(kind.name(), columns, move |sink| own.get(*kind)?.each_row(sink));
            tables.push((name.clone(), table));
        }
        Ok(tables)
    }
}

impl HasParts for Reported<'_> {
    const PARTS: Parts<Self> = Parts {
        document: Some(|own| Ok(own.document.clone())),
        folder: Some(|own| Ok(own.document.clone())),
        screen: Some(|own, screen| screen.preview(&own.document)),
        ..Parts::NONE
    };
}
