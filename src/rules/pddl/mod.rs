//! Planning tasks in PDDL. `docs/pddl.md` describes what is read.
//!
//! The text becomes lists (`tree`), and those a `task` whose names are checked. `reach` finds what
//! is worth grounding, and `ground` writes that out as rules, which run as a rule file's do.

mod declare;
mod formula;
mod ground;
mod lesson;
mod puzzle;
mod reach;
mod relaxed;
mod task;
mod tree;

use std::sync::Arc;

use puzzle::PddlPuzzle;

use task::Task;
use tree::Tree;

use super::problem::{Checked, SourceText, Span, problem};
use crate::builtin::heuristic::{self, Formula};
use crate::error::Result;
use crate::import::Input;
use crate::message::{Notice, option, say};
use crate::puzzle::{OwnedPuzzle, Settings, text};

const MAX_MEGABYTES: u64 = 4;

/// Whether the file begins a definition of a domain, and one of a problem. It may be faulty.
fn defines(file: &Input) -> [bool; 2] {
    let text = file.check_size(MAX_MEGABYTES).and_then(|()| file.text()).unwrap_or_default();
    // No other kind of file is cut into words.
    if !text.to_lowercase().contains("define") {
        return [false; 2];
    }
    let words: Vec<_> = tree::words(&text, 0).map(|tree| tree.word).collect();
    ["domain", "problem"]
        .map(|kind| words.windows(4).any(|four| four == ["(", "define", "(", kind]))
}

pub(crate) fn is_pddl(file: &Input) -> bool {
    defines(file).contains(&true)
}

/// Where the encoding is yet to be named, only the extension tells.
#[cfg(feature = "cli")]
pub(crate) fn lacks_domain(file: &Input) -> bool {
    let [has_domain, has_problem] = defines(file);
    !has_domain && (has_problem || file.extension() == "pddl")
}

fn kind(define: &Tree) -> &str {
    define.items.get(1).filter(|_| define.head() == "define").map_or("", Tree::head)
}

/// A domain's name, or that which a problem asks for.
fn domain_name(define: &Tree) -> Option<&str> {
    let naming = define.items.iter().find(|part| ["domain", ":domain"].contains(&part.head()))?;
    Some(&naming.items.get(1)?.word)
}

/// A lone domain with its problem from `other`, or a lone problem with its domain.
pub(crate) fn completed(text: &str, other: &str) -> Option<String> {
    let ([own], others) = (&tree::parse(text, 0).ok()?[..], tree::parse(other, 0).ok()?) else {
        return None;
    };
    let fits =
        |define: &&Tree| kind(define) != kind(own) && domain_name(define) == domain_name(own);
    let Span { start, end } = others.iter().find(fits)?.span;
    // A file that holds nothing else keeps its comments.
    let rest = if others.len() == 1 { other } else { &other[start..end] };
    Some(if kind(own) == "domain" {
        format!("{text}\n\n{rest}")
    } else {
        format!("{rest}\n\n{text}")
    })
}

/// The domain and the problem.
fn chosen(defines: &[Tree]) -> Checked<[&Tree; 2]> {
    if let Some(other) = defines.iter().find(|tree| !["domain", "problem"].contains(&kind(tree))) {
        return other.expected(text!(
            "(define (domain …) …) or (define (problem …) …)",
            "(define (domain …) …) 或 (define (problem …) …)"
        ));
    }
    let of_kind = |wanted| defines.iter().filter(move |define| kind(define) == wanted);
    let heading =
        |define: Option<&Tree>| define.map_or(Span::default(), |define| define.items[1].span);
    if let second @ Some(_) = of_kind("problem").nth(1) {
        return Err(problem(heading(second), text!("this is a second problem", "这是第二个问题"))
            .help(text!("put each in a file of its own", "请把每个问题放在单独的文件里")));
    }
    let Some(task) = of_kind("problem").next() else {
        return Err(problem(
            heading(defines.first()),
            text!("this PDDL domain has no problem yet", "这个 PDDL 领域还缺少问题"),
        )
        .help(text!("give the problem's file too", "请同时给出问题文件")));
    };
    // One that was given apart comes last, and so overrules the problem's file.
    let named = of_kind("domain").rfind(|domain| domain_name(domain) == domain_name(task));
    let Some(domain) = named.or(of_kind("domain").next()) else {
        return Err(problem(
            heading(Some(task)),
            text!("this PDDL problem has no domain yet", "这个 PDDL 问题还缺少领域"),
        )
        .help(say!(
            "give the domain's file too: {domain}",
            "请同时给出领域文件：{domain}",
            domain = option("domain")
        )));
    };
    Ok([domain, task])
}

/// A checked task, which is not yet ground.
pub(crate) struct PddlFile {
    source: Arc<SourceText>,
    task: Arc<Task>,
    pub stem: String,
}

impl PddlFile {
    pub fn parse(file: &Input, domain: Option<&Input>) -> Result<Self> {
        let read = |file: &Input| {
            file.check_size(MAX_MEGABYTES)?;
            file.text().map(|text| SourceText::new(&file.name, &text))
        };
        let mut source = read(file)?;
        let mut defines = tree::parse(&source.text, 0).map_err(|fault| source.error(fault))?;
        if let Some(domain) = domain {
            let start = source.append(read(domain)?);
            defines.extend(tree::parse(&source.text, start).map_err(|fault| source.error(fault))?);
        }
        let task = chosen(&defines).and_then(|[domain, task]| declare::read(domain, task));
        let task = Arc::new(task.map_err(|fault| source.error(fault))?);
        Ok(Self { source: Arc::new(source), task, stem: file.stem().to_owned() })
    }

    /// The problem and its domain as one file.
    pub fn joined(&self) -> Input {
        Input::new(&format!("{}.pddl", self.stem), self.source.text.as_str())
    }

    pub fn title(&self) -> String {
        format!("{}: {}", self.task.domain, self.task.name.word)
    }

    pub fn notices(&self) -> Vec<Notice> {
        let has_costs = self
            .task
            .symbols
            .iter()
            .any(|symbol| symbol.name == declare::TOTAL_COST && symbol.changes);
        let note = say!(
            "every action costs 1, since the problem has no (:metric minimize (total-cost))",
            "问题中没有 (:metric minimize (total-cost))，所以每个动作的代价都是 1"
        );
        Vec::from_iter((has_costs && self.task.metric.is_none()).then(|| Notice::note(note)))
    }

    pub fn build(&self, settings: &mut Settings) -> Result<OwnedPuzzle> {
        settings.refuse_unknown(&[heuristic::PARAMETER])?;
        let (formula, schema) = Formula::read(settings, relaxed::HEURISTICS)?;
        Ok(Box::new(
            PddlPuzzle::new(self, formula, schema).map_err(|fault| self.source.error(fault))?,
        ))
    }
}
