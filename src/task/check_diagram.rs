//! `check --diagram`: judges a state diagram.

use std::cell::OnceCell;
use std::io::Write;
use std::rc::Rc;

use serde_json::{Value, json};

use super::{ExportOptions, Job, once};
use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::export::screen::{Screen, Tone};
use crate::export::{Content, Destination, Format, HasParts, Json, Output, Part, Parts, text};
use crate::import::GraphFile;
use crate::marking::diagram::{Judge, Judgement};
use crate::message::{Notice, NoticeKind, say};
use crate::model::{Cell, Mark, Table};
use crate::named::setters;
use crate::present::differences;
use crate::present::differences::picture;
use crate::present::{DiagramOptions, Difference, Presenter};
use crate::problem::{Problem, slug};
use crate::puzzle::Notation;

/// For each list of differences: its key in JSON, and what one of them is called.
const KINDS: [(&str, &str, &str); 5] = [
    ("missing_states", "missing state", "缺少状态"),
    ("missing_moves", "missing move", "缺少转移"),
    ("extra_states", "extra state", "多余状态"),
    ("extra_moves", "extra move", "多余转移"),
    ("wrong_ends", "wrong end", "起止有误"),
];

/// Somebody's diagram of a puzzle's states, to be judged.
#[derive(Clone, Debug)]
pub struct StateDiagram {
    file: GraphFile,
    fields: Option<String>,
    /// Whether the option `two-way` goes to the puzzle's own file.
    pub(crate) lacks_two_way: bool,
}

impl StateDiagram {
    /// Each node shows a state, in any form that an answer may use. Costs, estimates and the labels
    /// of edges do not count.
    pub fn new(file: GraphFile) -> Self {
        Self { file, fields: None, lacks_two_way: false }
    }

    setters! {
        /// The order in which the nodes write a state's fields: their names, with commas between.
        fields(String) => fields;
    }
}

struct Marked<'a> {
    job: Job<'a>,
    presenter: Presenter<'a>,
    name: String,
    judgement: Judgement,
    figure: OnceCell<Rc<Figure>>,
    /// Whether what was written leaves the verdict unsaid.
    is_in_a_file: std::cell::Cell<bool>,
}

impl Problem {
    /// The states and moves that a diagram lacks or has too many, as text, a table, JSON or a
    /// figure of the true graph. A file that cannot be read gets the verdict `unreadable`.
    ///
    /// Fails where the puzzle has more than 100,000 states.
    pub fn check_diagram(
        &self,
        diagram: &StateDiagram,
        options: &ExportOptions,
    ) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let is_numbered = options.notation == Some(Notation::Number);
            let judge = Judge::new(self, diagram.fields.as_deref(), is_numbered)?;
            Ok(Marked {
                presenter: job.presenter(self.beginning()?),
                name: slug(diagram.file.input().stem()),
                judgement: judge.judge(&diagram.file, diagram.lacks_two_way)?,
                figure: OnceCell::new(),
                is_in_a_file: false.into(),
                job,
            })
        })
    }
}

impl Marked<'_> {
    fn differences(&self, presenter: &Presenter) -> Result<[Vec<Difference>; 5]> {
        match &self.judgement.differences {
            Ok(found) => differences::differences(presenter, found),
            Err(_) => Ok(Default::default()),
        }
    }

    /// Each difference, with what its kind is called in English and in Chinese.
    fn rows(
        &self,
        presenter: &Presenter,
        row: impl Fn([&'static str; 2], Difference) -> Vec<Cell<'static>>,
    ) -> Result<Vec<(Vec<Cell<'static>>, Mark)>> {
        let lists = KINDS.into_iter().zip(self.differences(presenter)?);
        let all =
            lists.flat_map(|((_, en, zh), list)| list.into_iter().map(move |one| ([en, zh], one)));
        Ok(all.map(|(kind, one)| (row(kind, one), Mark::Bad)).collect())
    }

    fn table_in_words(&self, columns: [&str; 3]) -> Result<Table<'static>> {
        let lang = self.presenter.lang;
        let rows = self.rows(&self.presenter, |[en, zh], one| {
            let why = match one.detail.as_str() {
                "" => one.reason[1].to_owned(),
                detail if en.starts_with("missing") => detail.to_owned(),
                detail => [one.reason[1], detail].join(lang.pick(": ", "：")),
            };
            vec![lang.pick(en, zh).into(), one.states.join(" -> ").into(), why.into()]
        })?;
        Ok(Table::held("differences", columns, rows))
    }

    fn headline(&self, presenter: &Presenter) -> String {
        let ([_, name], reason) =
            differences::diagram_verdict(presenter, &self.judgement.differences);
        let reason = reason.replace(char::is_control, " ");
        format!("{name}{}{reason}", presenter.lang.pick(": ", "："))
    }
}

impl Content for Marked<'_> {
    fn stem(&self, format: Format) -> String {
        let looks = match format.needs() {
            Part::Drawing => self.job.options.appearance_suffix(),
            _ => String::new(),
        };
        format!("{}-{}-checked{looks}", self.job.stem(), self.name)
    }

    fn is_yes(&self) -> Result<bool> {
        let found = self.judgement.differences.as_ref();
        Ok(found.is_ok_and(|found| found.count() == 0))
    }

    fn notices(&self) -> Vec<Notice> {
        let summary = self.is_in_a_file.get().then(|| {
            let headline = self.headline(&self.presenter);
            Notice::new(NoticeKind::Summary, headline.as_str())
        });
        let doubt = self.judgement.doubt.clone().map(|option| {
            Notice::new(
                NoticeKind::Warning,
                say!(
                    "the diagram is wrong as it is read, and would be right with {option}",
                    "按现在的读法，状态图是错的；加上这个选项则正确：{option}",
                    option = option
                ),
            )
        });
        let illegibility = self.figure.get().and_then(|figure| figure.illegibility());
        summary
            .into_iter()
            .chain(self.judgement.notices.clone())
            .chain(doubt)
            .chain(illegibility.map(Notice::note))
            .collect()
    }

    fn attachments(&self, format: Format) -> Result<Vec<(String, Table<'_>)>> {
        let key = match format.needs() {
            Part::Drawing => self.presenter.key(&self.figure(format)?.diagram, true),
            _ => None,
        };
        Ok(Vec::from_iter(key.map(|key| (self.stem(format) + "-key", key))))
    }
}

impl HasParts for Marked<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        tables: Some(Self::tables),
        json: Some(Self::json),
        screen: Some(Self::screen),
        drawing: Some(Self::figure),
        ..Parts::NONE
    };
}

impl Marked<'_> {
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{}", self.headline(&self.presenter))?;
        text::write(&self.table_in_words([""; 3])?, out)
    }

    fn tables(&self, destination: Destination) -> Result<Vec<Table<'_>>> {
        self.is_in_a_file.set(true);
        let mut presenter = self.presenter.clone();
        if destination != Destination::Workbook {
            presenter.labeler = presenter.labeler.spaced();
        }
        let ([verdict, _], summary) =
            differences::diagram_verdict(&presenter, &self.judgement.differences);
        let mut rows = self.rows(&presenter, |[kind, _], one| {
            let [state, to] = [0, 1].map(|at| one.states.get(at).cloned().into());
            vec![kind.into(), state, to, one.reason[0].into(), one.detail.into()]
        })?;
        // An empty table would not tell a right diagram from an unreadable one.
        let head = ["verdict".into(), Cell::Empty, Cell::Empty, verdict.into(), summary.into()];
        let mark = if self.is_yes()? { Mark::Good } else { Mark::Bad };
        rows.insert(0, (head.into(), mark));
        let columns = ["kind", "state", "to", "reason", "detail"];
        Ok(vec![Table::held("differences", columns, rows)])
    }

    fn json(&self) -> Result<Json<'_>> {
        let presenter = &self.presenter;
        let ([verdict, _], reason) =
            differences::diagram_verdict(presenter, &self.judgement.differences);
        let doubt = self.judgement.doubt.as_ref().map(|doubt| presenter.worded(doubt));
        let mut head = json!({ "verdict": verdict, "reason": reason, "doubt": doubt });
        let object = |Difference { states, reason, detail }| match &states[..] {
            [from, to] => json!({ "from": from, "to": to, "reason": reason[0], "detail": detail }),
            _ => json!({ "state": states[0], "reason": reason[0], "detail": detail }),
        };
        for ((key, ..), list) in KINDS.into_iter().zip(self.differences(presenter)?) {
            head[key] = list.into_iter().map(object).collect::<Value>();
        }
        Ok(Json { head, tables: Vec::new() })
    }

    fn figure(&self, _format: Format) -> Result<&Rc<Figure>> {
        self.is_in_a_file.set(true);
        once(&self.figure, || {
            let asked = self.job.options.diagram_options(DiagramOptions::MAX_NODES);
            let marked =
                picture::marked_diagram(&self.presenter, &self.judgement.differences, &asked)?;
            Ok(Rc::new(marked.into()))
        })
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        let differences = &self.judgement.differences;
        let ([_, name], reason) = differences::diagram_verdict(&self.presenter, differences);
        let tone = match self.is_yes()? {
            true => Tone::Good,
            false if differences.is_err() || self.judgement.doubt.is_some() => Tone::Doubt,
            false => Tone::Bad,
        };
        screen.verdict(tone, name, &reason);
        if differences.as_ref().is_ok_and(|found| found.count() > 0) {
            let columns =
                (self.presenter.lang).pick(["What", "Where", "Why"], ["差异", "位置", "原因"]);
            screen.table("", &self.table_in_words(columns)?)?;
        }
        if differences.is_ok() {
            Error::unless_limited(
                self.figure(Format::Svg).and_then(|figure| screen.picture(figure)),
            )?;
        }
        self.is_in_a_file.set(false);
        Ok(())
    }
}
