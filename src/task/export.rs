//! `export`: the graph as diagrams and tables.

use std::cell::OnceCell;
use std::io::Write;
use std::rc::Rc;

use serde_json::json;

use super::{ExportOptions, Job, once};
use crate::analysis::Analysis;
use crate::document::{Document, rows_of};
use crate::draw::Figure;
use crate::error::{Result, invalid};
use crate::export::screen::{self, Screen};
use crate::export::{Content, Destination, Format, HasParts, Json, Output, Part, Parts, json};
use crate::message::{Message, Notice, option_at, say};
use crate::model::{Explorer, Kind, Layout, Table};
use crate::named::Named;
use crate::present::diagram::maze;
use crate::present::{
    DiagramOptions, Notices, Presenter, TableKind, Tables, UnsafeStates, View, explorer, fit,
    solution, stats, table_in_words,
};
use crate::problem::{Explored, Problem, SMALL};
use crate::puzzle::{Lang, Notation};
use crate::screen::Section;

/// DOT needs no layout here, so only memory bounds it.
const MAX_DOT_NODES: usize = 1_000_000;

#[derive(Clone, Copy)]
enum Subject<'a> {
    Problem(&'a Problem),
    Graph(&'a Analysis<'a>),
}

struct Export<'a> {
    subject: Subject<'a>,
    options: ExportOptions,
    notices: Notices,
    stem: String,
    made: Made<'a>,
}

/// What is worked out once, for all the formats that need it.
#[derive(Default)]
struct Made<'a> {
    /// The part of a large graph that a diagram of limited depth needs.
    shallow: OnceCell<Explored>,
    /// Within the usual limit on nodes, and within that for DOT.
    figures: [OnceCell<Rc<Figure>>; 2],
    /// A maze to look at, and one to play.
    mazes: [OnceCell<Option<Rc<Figure>>>; 2],
    /// With states as usual, and in the form that survives CSV.
    tables: [OnceCell<Tables<'a>>; 2],
}

impl Problem {
    /// The graph, in every format for diagrams and tables. With a [`depth`](ExportOptions::depth),
    /// a diagram needs only that much of it.
    pub fn export(&self, options: &ExportOptions) -> Result<Output<'_>> {
        Job::without_ends(self, options)?.output(|job| {
            Ok(Export::new(Subject::Problem(self), options, &job.notices, job.stem()))
        })
    }
}

impl Analysis<'_> {
    /// As [`Problem::export`], for a graph that the caller explored.
    pub fn export(&self, options: &ExportOptions) -> Output<'_> {
        let notices = Notices::default();
        let stem = "graph".to_owned() + &options.language_suffix();
        let content = Export::new(Subject::Graph(self), options, &notices, stem);
        Output::new(content, notices, &options.rendering, &self.graph().options.host)
    }
}

/// Writes an analysed graph in one format. It makes many small writes, so buffer `out`.
///
/// This is short for [`Analysis::export`] and [`Output::write`]. Use those to hear of a cut, such
/// as that of the table of paths at its [limit](ExportOptions::path_limit).
pub fn export(
    analysis: &Analysis,
    format: Format,
    options: &ExportOptions,
    out: &mut dyn Write,
) -> Result<()> {
    analysis.export(options).write(format, out)
}

impl<'a> Export<'a> {
    fn new(subject: Subject<'a>, options: &ExportOptions, notices: &Notices, stem: String) -> Self {
        let stem = stem
            + if options.diagram.unreachable { "-unreachable" } else { "" }
            + options.full_suffix();
        Self {
            subject,
            options: options.clone(),
            notices: notices.clone(),
            stem,
            made: Made::default(),
        }
    }

    fn whole(&self) -> Result<Presenter<'a>> {
        let analysis = match self.subject {
            Subject::Problem(problem) => problem.whole_graph()?,
            Subject::Graph(analysis) => analysis,
        };
        Ok(self.options.presenter(analysis, &self.notices))
    }

    /// On as much of the graph as the diagram needs.
    fn drawn(&self) -> Result<Presenter<'_>> {
        let ExportOptions { notation, ref diagram, .. } = self.options;
        let needs_all =
            diagram.highlight > 1 || diagram.unreachable || notation == Some(Notation::Number);
        let analysis = match (self.subject, diagram.view, diagram.depth) {
            (Subject::Graph(analysis), ..) => analysis,
            (Subject::Problem(problem), View::All, Some(depth)) if !needs_all => match problem
                .beginning()?
            {
                small if small.graph().is_whole && small.graph().state_count() <= SMALL => small,
                _ => once(&self.made.shallow, || problem.to_depth(depth))?.analysis(),
            },
            (Subject::Problem(problem), View::Path, _)
                if !needs_all && diagram.layout != Layout::Chart =>
            {
                problem.solution()?
            }
            (Subject::Problem(problem), ..) => problem.whole_graph()?,
        };
        let presenter = self.options.presenter(analysis, &self.notices);
        Ok(if notation.is_none() { presenter.abridged() } else { presenter })
    }

    /// The figure, where it is a maze. A format that holds only nodes and arrows gets the state graph.
    fn maze(&self, format: Format) -> Result<Option<&Rc<Figure>>> {
        let options = &self.options;
        let puzzle = match self.subject {
            Subject::Problem(problem) => problem.puzzle(),
            Subject::Graph(analysis) => analysis.graph().puzzle(),
        };
        let needs_graph = format.needs() == Part::Diagram
            || (format.needs() == Part::Drawing && options.rendering.through_graphviz);
        if needs_graph || !options.diagram.shows_maze(puzzle) {
            return Ok(None);
        }
        let is_played = format == Format::Html;
        let maze = once(&self.made.mazes[usize::from(is_played)], || {
            let presenter = match self.subject {
                Subject::Problem(problem) if !is_played && options.diagram.highlight <= 1 => {
                    options.presenter(problem.solution()?, &self.notices)
                }
                _ => self.whole()?,
            };
            let asked = options.diagram_options(DiagramOptions::MAX_NODES);
            let maze = maze::maze(&presenter, &asked, is_played)?;
            Ok(maze.map(|maze| Rc::new(maze.into())))
        })?;
        Ok(maze.as_ref())
    }

    fn all_tables(&self, is_for_csv: bool) -> Result<&Tables<'a>> {
        once(&self.made.tables[usize::from(is_for_csv)], || {
            let presenter = self.whole()?;
            let labeler = if is_for_csv { presenter.labeler.spaced() } else { presenter.labeler };
            Ok(Tables::new(labeler, presenter, self.options.table_options()))
        })
    }

    fn table(&self, kind: TableKind) -> Result<Table<'_>> {
        self.all_tables(false)?.get(kind)
    }

    fn title(&self) -> Result<String> {
        self.options.diagram.title.clone().map_or_else(|| Ok(self.whole()?.title()), Ok)
    }
}

pub(super) fn key_caption(lang: Lang) -> &'static str {
    lang.pick("The states' numbers", "状态编号对照表")
}

pub(crate) fn offers(part: Part) -> bool {
    Export::PARTS.has(part)
}

impl Content for Export<'_> {
    fn check_format(&self, format: Format) -> Result<()> {
        let culprit = match format.needs() {
            _ if self.options.diagram.layout != Layout::Chart => return Ok(()),
            Part::Diagram => format.name().into(),
            Part::Drawing if self.options.rendering.through_graphviz => option_at("engine", "dot"),
            _ => return Ok(()),
        };
        Err(invalid!(
            "{culprit} has only nodes and arrows, so it cannot show {layout}",
            "{culprit} 只能表示节点和箭头，所以无法使用 {layout}",
            culprit = culprit,
            layout = option_at("layout", "chart")
        )
        .remedy(say!(
            "svg, png, pdf, tikz, html and docx can, with the built-in engine",
            "可改用内置引擎，并输出 svg、png、pdf、tikz、html 或 docx"
        )))
    }

    fn notices(&self) -> Vec<Notice> {
        let note = Notice::note(say!(
            "so many states lie so few moves apart that a map shows little structure",
            "状态很多，彼此相距的步数又很少，点图上看不出什么结构"
        ))
        .with_remedy(Message::try_one_of([option_at("layout", "chart")]));
        let is_shapeless = |figure: &Rc<Figure>| figure.diagram.is_shapeless_map();
        Vec::from_iter(self.made.figures[0].get().is_some_and(is_shapeless).then_some(note))
    }

    fn stem(&self, format: Format) -> String {
        match (format.needs(), self.options.table) {
            (Part::Tables | Part::Document, Some(table)) => {
                format!("{}-{}", self.stem, table.name())
            }
            (Part::Tables | Part::Json | Part::Graph, _) => self.stem.clone(),
            _ => {
                self.stem.clone() + &self.options.view_suffix() + &self.options.appearance_suffix()
            }
        }
    }

    fn table_stem(&self, table: &Table) -> String {
        format!("{}-{}", self.stem, table.name)
    }

    fn advice(&self, format: Format) -> Option<Message> {
        let may_fit =
            format != Format::Mermaid && !self.options.fit && self.options.notation.is_none();
        fit::legible_views(&self.drawn().ok()?, &self.options.diagram, may_fit)
    }

    fn attachments(&self, format: Format) -> Result<Vec<(String, Table<'_>)>> {
        if !matches!(format.needs(), Part::Drawing | Part::Diagram) || self.maze(format)?.is_some()
        {
            return Ok(Vec::new());
        }
        let key = self.drawn()?.key(&self.figure(format)?.diagram, true);
        Ok(key.map(|key| (self.stem(format) + "-key", key)).into_iter().collect())
    }
}

impl HasParts for Export<'_> {
    const PARTS: Parts<Self> = Parts {
        tables: Some(Self::tables),
        json: Some(Self::json),
        explorer: Some(Self::explorer),
        graph: Some(Self::graph),
        document: Some(Self::document),
        screen: Some(Self::screen),
        drawing: Some(Self::figure),
        diagram: Some(Self::figure),
        ..Parts::NONE
    };
}

impl Export<'_> {
    fn tables(&self, destination: Destination) -> Result<Vec<Table<'_>>> {
        let tables = self.all_tables(destination != Destination::Workbook)?;
        let kinds = match (&self.options.table, destination) {
            (Some(kind), _) => std::slice::from_ref(kind),
            (None, Destination::OneCsv) => &[TableKind::Transitions],
            (None, _) => &TableKind::USUAL,
        };
        kinds.iter().map(|&kind| tables.get(kind)).collect()
    }

    fn json(&self) -> Result<Json<'_>> {
        let presenter = self.whole()?;
        let stats = stats::all(&presenter, self.options.full).into_iter();
        let (title, tables) = self.graph()?;
        let head = json!({
            "title": title,
            "parameters": json::object(self.all_tables(false)?.parameters()),
            "stats": json::object(stats.map(|stat| (stat.key, stat.value))),
        });
        Ok(Json { head, tables: tables.into() })
    }

    fn figure(&self, format: Format) -> Result<&Rc<Figure>> {
        let options = &self.options;
        if let Some(maze) = self.maze(format)? {
            return Ok(maze);
        }
        let is_for_dot = format == Format::Dot
            && !options.fit
            && matches!(options.diagram.layout, Layout::Auto | Layout::Levels);
        once(&self.made.figures[usize::from(is_for_dot)], || {
            let most = if is_for_dot { MAX_DOT_NODES } else { DiagramOptions::MAX_NODES };
            let (presenter, asked) = (self.drawn()?, options.diagram_options(most));
            if !options.fit {
                return Ok(Rc::new(fit::diagram(&presenter, &asked)?.into()));
            }
            let fitted = fit::fit(&presenter, &asked, options.notation.is_some())?;
            self.notices.add(Notice::note(fit::choices(&presenter, &asked, &fitted)?));
            Ok(Rc::new(fitted.figure))
        })
    }

    fn explorer(&self) -> Result<(Explorer, Option<Rc<Figure>>)> {
        let diagram = &self.figure(Format::Html)?.diagram;
        let has_unsafe = diagram.has_node(|look| look.kind == Kind::Unsafe);
        let hiding = self.options.clone().unsafe_states(UnsafeStates::Hide);
        let without = Self::new(self.subject, &hiding, &Notices::default(), String::new());
        let safe = has_unsafe.then(|| without.figure(Format::Html).cloned()).transpose()?;
        let diagrams: Vec<_> =
            [diagram].into_iter().chain(safe.as_ref().map(|safe| &safe.diagram)).collect();
        Ok((explorer::explorer(&self.drawn()?, &diagrams, self.options.diagram.highlight)?, safe))
    }

    fn graph(&self) -> Result<(String, [Table<'_>; 2])> {
        Ok((self.title()?, [self.table(TableKind::States)?, self.table(TableKind::Transitions)?]))
    }

    fn document(&self) -> Result<Rc<Document>> {
        let lang = self.options.lang;
        let mut document = Document::new(lang);
        if let Some(kind) = self.options.table {
            document.add_table(
                format!("{}{}{}", self.title()?, lang.pick(": ", "："), kind.name()),
                None,
                rows_of(&self.table(kind)?)?,
            );
        } else {
            let figure = self.figure(Format::Docx)?;
            document.add_figure(String::new(), figure.diagram.title.clone(), None, figure.clone());
            if let Some(key) = self.drawn()?.key(&figure.diagram, false) {
                document.add_key(key_caption(lang), &key)?;
            }
            if self.options.derivation {
                solution::add_derivation(
                    &self.drawn()?,
                    self.options.diagram.highlight,
                    &mut document,
                )?;
            }
        }
        Ok(Rc::new(document))
    }

    /// The table with words for the names of the puzzle's fields and parameters.
    fn in_words<'t>(&self, table: Table<'t>) -> Table<'t> {
        let (lang, mut words) = (self.options.lang, Vec::new());
        if let Subject::Problem(problem) = self.subject {
            // In English, a field's name is as telling as its meaning, and shorter.
            let fields = problem.puzzle().schema().fields.iter().filter(|_| lang != Lang::En);
            words.extend(fields.map(|info| (info.name.clone(), info.meaning.get(lang).to_owned())));
            let parameters = problem.source.parameters().into_iter();
            words.extend(parameters.map(|one| (one.name, one.label.get(lang).to_owned())));
        }
        table_in_words(table, lang, words)
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        if let Some(kind) = self.options.table {
            return screen.table("", &self.in_words(self.table(kind)?));
        }
        let figure = self.figure(Format::Svg)?;
        let diagram = &figure.diagram;
        if diagram.maze.is_some() {
            return screen.picture(figure);
        }
        let presenter = self.drawn()?;
        let mut picture =
            screen::figure(diagram, figure.drawing()?, presenter.typed_nodes(diagram))?;
        picture.names = explorer::names(&presenter, diagram);
        screen.0.push(Section::Figure(picture));
        let key = presenter.key(diagram, false);
        key.map_or(Ok(()), |key| screen.table(key_caption(self.options.lang), &self.in_words(key)))
    }
}
