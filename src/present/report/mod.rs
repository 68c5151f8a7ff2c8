//! The text of a lab report. Every sentence comes from the results.

mod best;
mod cases;
mod comparison;
mod design;
mod experiment;
mod graph;
mod method;
mod opening;
pub(crate) mod program;
mod pseudocode;
mod searches;
mod solutions;
mod storyboard;

use std::rc::Rc;

use super::trace::Tracer;
use super::{DiagramOptions, Presenter};
use crate::document::{Block, Document, Rows};
use crate::draw::Figure;
use crate::error::Result;
use crate::problem::Distance;
use crate::puzzle::{Lang, Sheet, tr};
use crate::search::{Conventions, Search};
use program::Files;

/// A report with this many figures, tables and listings has some ten pages, and gets contents.
const LONG: usize = 14;
/// What still reads well in a document.
const MOST_ROWS: usize = 60;

/// One experiment.
pub(crate) struct Case<'a> {
    /// What the user set anew for it, such as `n` or `start`.
    pub keys: &'a [String],
    pub tracer: Tracer<'a>,
    /// From its start to a goal.
    pub distance: Distance,
    /// Whether its state graph and its solutions are shown. The tracer's graph is then whole.
    pub shows_graph: bool,
}

/// The experiments on one puzzle. There is at least one.
pub(crate) struct Experiments<'a> {
    /// The puzzle's, without parameters.
    pub title: String,
    pub cases: Vec<Case<'a>>,
    /// There is at least one.
    pub searches: Vec<Search>,
    /// Whether the searches are the subject. Otherwise the graph is.
    pub is_about_searches: bool,
    pub files: Files,
}

impl<'a> Experiments<'a> {
    fn presenters(&self) -> impl Iterator<Item = &Presenter<'a>> + Clone {
        self.cases.iter().map(|case| &case.tracer.presenter)
    }

    /// What `of` gives, if that is the same for every experiment.
    fn shared<T: PartialEq>(&self, of: impl Fn(&Presenter<'a>) -> T) -> Option<T> {
        let mut all = self.presenters().map(of);
        all.next().filter(|first| all.all(|other| other == *first))
    }

    /// With the parameters, if all the experiments have the same.
    fn full_title(&self) -> String {
        self.shared(Presenter::title).unwrap_or_else(|| self.title.clone())
    }
}

/// What goes into a report besides its experiments.
pub(crate) struct Brief {
    pub title: Option<String>,
    pub conventions: Conventions,
    pub lists_all: bool,
    /// Those that belong to no one puzzle.
    pub files: Files,
    pub command: String,
    pub keeps_notation: bool,
}

struct Report<'a> {
    document: Document,
    lang: Lang,
    brief: &'a Brief,
    parts: &'a [Experiments<'a>],
    /// The part that is being written.
    part: &'a Experiments<'a>,
    /// The experiment that is being written. There is none in what they all share.
    case: Option<usize>,
    /// The graphs that this part has drawn, each with a reference to its figure.
    drawn: Vec<(&'a Presenter<'a>, Block)>,
    /// The paths of searches that this part has shown.
    paths: Vec<Vec<String>>,
    /// The searches whose design has been given, each with the title of its part.
    designed: Vec<(Search, &'a str)>,
    /// How far the headings stand below their level, inside one of several parts.
    indent: usize,
}

/// In English and in Chinese.
type Words<'a> = [&'a str; 2];

/// A table that has only its header so far.
fn headed<const N: usize>(header: [&str; N]) -> Rows {
    vec![header.map(String::from).into()]
}

/// A figure's caption is its title.
fn untitled() -> DiagramOptions {
    DiagramOptions { title: Some(String::new()), ..DiagramOptions::default() }
}

/// There is at least one part.
pub(crate) fn report<'a>(parts: &'a [Experiments<'a>], brief: &'a Brief) -> Result<Document> {
    let lang = parts[0].cases[0].tracer.presenter.lang;
    let mut report = Report {
        document: Document::new(lang),
        lang,
        brief,
        parts,
        part: &parts[0],
        case: None,
        drawn: Vec::new(),
        paths: Vec::new(),
        designed: Vec::new(),
        indent: 0,
    };
    report.opening();
    let conclusions: Result<Vec<_>> = parts.iter().map(|part| report.one_puzzle(part)).collect();
    report.program(&brief.files);
    report.links();
    report.heading(1, ["Conclusion", "实验总结"]);
    report.document.blocks.extend(conclusions?.into_iter().map(Block::Paragraph));
    report.heading(1, ["My own remarks", "心得体会"]);
    report.document.push(Block::Room);
    if brief.lists_all {
        report.appendix();
    }
    let mut document = report.document;
    if document.numbered_count() >= LONG {
        // After the title and the blanks for the name.
        document.blocks.insert(2, Block::Contents(document.outline()));
    }
    Ok(document)
}

impl<'a> Report<'a> {
    /// The experiment that is being written, or else the first.
    fn current(&self) -> &'a Case<'a> {
        &self.part.cases[self.case.unwrap_or(0)]
    }

    fn presenter(&self) -> &'a Presenter<'a> {
        &self.current().tracer.presenter
    }

    fn has_several_cases(&self) -> bool {
        self.part.cases.len() > 1
    }

    /// Whether the searches are shown step by step.
    fn shows_searches(&self) -> bool {
        self.part.is_about_searches || self.presenter().lesson().sheet() == Sheet::OpenAndClosed
    }

    /// Returns what there is to conclude.
    fn one_puzzle(&mut self, part: &'a Experiments<'a>) -> Result<String> {
        (self.part, self.drawn, self.paths) = (part, Vec::new(), Vec::new());
        if self.parts.len() > 1 {
            self.document.push(Block::Heading(1, part.full_title()));
            self.indent = 1;
        }
        self.problem()?;
        self.design();
        let words = part.settings(0);
        if self.has_several_cases() || words.is_empty() {
            self.heading(1, ["Results", "实验结果与分析"]);
        } else {
            self.heading(1, [&format!("Results: {words}"), &format!("实验结果与分析：{words}")]);
        }
        self.credit_results();
        let mut runs = Vec::new();
        for case in 0..part.cases.len() {
            self.case = Some(case);
            self.experiment(case)?;
            runs.extend(self.searches(case)?);
        }
        self.case = None;
        let lesson = if runs.len() > 1 { self.comparison(&runs) } else { Vec::new() };
        self.program(&part.files);
        self.indent = 0;
        Ok(self.conclusion(&runs, lesson))
    }

    fn paragraph(&self, sentences: impl IntoIterator<Item = String>) -> String {
        self.presenter().closed_up(Vec::from_iter(sentences).join(self.lang.pick(" ", "")))
    }

    /// Says these sentences in one paragraph.
    fn say(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.document.say(self.paragraph(sentences));
    }

    fn heading(&mut self, level: usize, [en, zh]: Words) {
        self.document.push(Block::Heading(level + self.indent, self.lang.pick(en, zh).to_owned()));
    }

    /// With several experiments, each has one heading, and its sections have none.
    fn section(&mut self, heading: Words) {
        if !self.has_several_cases() {
            self.heading(2, heading);
        }
    }

    /// Names the puzzle and the experiment too, where there are several.
    fn caption(&self, [en, zh]: Words) -> String {
        let lang = self.lang;
        let mut names = Vec::from_iter((self.parts.len() > 1).then(|| self.part.title.clone()));
        let case = self.case.filter(|_| self.has_several_cases());
        names.extend(case.map(|case| cases::ordinal(case, lang).to_lowercase()));
        match names.join(lang.pick(", ", "，")).as_str() {
            "" => lang.pick(en, zh).to_owned(),
            names => tr!(lang, "{en} ({names})", "{zh}（{names}）"),
        }
    }

    /// `sentence` follows a reference to it.
    fn table(&mut self, caption: Words, sentence: Option<String>, rows: Rows) {
        self.document.add_table(self.caption(caption), sentence, rows);
    }

    /// The second figure of a kind has the file `tree-2`, and so on.
    fn figure(&mut self, kind: &str, caption: Words, sentence: Option<String>, figure: Figure) {
        let name = match self.document.pictures().filter(|own| own.name.starts_with(kind)).count() {
            0 => kind.to_owned(),
            count => format!("{kind}-{}", count + 1),
        };
        self.document.add_figure(name, self.caption(caption), sentence, Rc::new(figure));
    }
}
