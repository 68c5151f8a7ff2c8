//! One solution, step by step and as a derivation.

use super::{Presenter, diagram};
use crate::analysis::Path;
use crate::document::{Block, Document};
use crate::error::Result;
use crate::graph::StateId;

use crate::puzzle::{Notation, tr};
use crate::screen::Stage;

/// A header, the start and each step, in words for people: with both banks for a crossing.
pub fn step_rows(presenter: &Presenter, path: &Path) -> Result<impl Iterator<Item = Vec<String>>> {
    let (lang, sides) = (presenter.lang, &presenter.schema().sides);
    let mut header = lang.pick(vec!["Step", "Move", "State"], vec!["步骤", "操作", "状态"]);
    header.extend(presenter.has_costs().then_some(lang.pick("Cost so far", "累计代价")));
    let capital = |name: &str| {
        name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
    };
    let places =
        sides.iter().flat_map(|sides| &sides.places).map(|(name, _)| capital(name.get(lang)));
    let header = header.into_iter().map(String::from).chain(places).collect();
    let mut so_far = 0;
    let mut row = move |number: usize, what: String, id: StateId, cost: u64| {
        so_far += cost;
        let mut cells = vec![number.to_string(), what, presenter.label(id)];
        cells.extend(presenter.has_costs().then(|| presenter.amount(so_far).to_string()));
        cells.extend(sides.iter().flat_map(|sides| sides.groups(presenter.graph.state(id), lang)));
        cells
    };
    let first = [header, row(0, tr!(lang, "start", "初始状态"), StateId::START, 0)];
    let steps = presenter.analysis.steps(path)?.into_iter().zip(1..);
    Ok(first.into_iter().chain(steps.map(move |(step, number)| {
        row(number, presenter.move_description(&step), step.to, step.cost)
    })))
}

pub fn derivation(presenter: &Presenter, path: &Path) -> Result<Vec<Stage>> {
    let Presenter { graph, lang, .. } = *presenter;
    let stage = |heading, mut remarks: Vec<_>, id| {
        let predicates = presenter.lesson().predicates(graph.state(id));
        // As facts, the label would say the same.
        if predicates.is_none() || presenter.labeler.notation() != Notation::Facts {
            remarks.push((tr!(lang, "State", "状态"), presenter.label(id)));
        }
        remarks.extend(predicates.map(|all| (tr!(lang, "Predicates", "谓词表示"), all)));
        Stage { heading, remarks }
    };
    let mut stages = vec![stage(tr!(lang, "Start", "初始状态"), Vec::new(), StateId::START)];
    for (step, number) in presenter.analysis.steps(path)?.iter().zip(1..) {
        let (from, what) = (graph.state(step.from), presenter.move_description(step));
        let mut remarks = presenter.lesson().explain(from, step.action, lang);
        if remarks.is_empty() {
            remarks = vec![
                (tr!(lang, "Operator", "算符"), presenter.move_label(step)),
                (
                    tr!(lang, "Changes", "状态变化"),
                    presenter.schema().changes(from, graph.state(step.to)),
                ),
            ];
        }
        let heading = tr!(lang, "Step {number}: {what}", "第 {number} 步：{what}");
        stages.push(stage(heading, remarks, step.to));
    }
    Ok(stages)
}

/// Adds that of the solution with this rank, if there is one.
pub fn add_derivation(presenter: &Presenter, rank: usize, document: &mut Document) -> Result<()> {
    let Some(path) = diagram::marked_path(presenter.analysis, rank)?.filter(|_| rank > 0) else {
        return Ok(());
    };
    let colon = presenter.lang.pick(": ", "：");
    for Stage { heading, remarks } in derivation(presenter, &path)? {
        let lines =
            Vec::from_iter(remarks.iter().map(|(name, text)| format!("{name}{colon}{text}")));
        document.say(heading);
        document.push(Block::Listing(lines.join("\n")));
    }
    Ok(())
}
