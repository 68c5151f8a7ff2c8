//! A search's steps as text, as a table and as JSON.

use std::io::Write;

use serde_json::{Value, json};

use super::moment::last_round;
use super::tree::growth;
use super::{Tracer, first_of};
use crate::error::Result;
use crate::model::{Cell, Mark, Table};
use crate::named::Named;
use crate::puzzle::{Labeler, Lang, tr};
use crate::search::{Child, Excerpt, Fate, Node, Outcome, Round, Search, Step, Stop, Trace};

/// The entries of a list that a sentence, a document's table or a picture has room for.
pub(super) const MOST_SHOWN: usize = 12;

pub(super) fn fate_name(fate: Fate, lang: Lang) -> &'static str {
    match fate {
        Fate::Kept => lang.pick("kept", "保留"),
        Fate::Improved => lang.pick("improved", "更新"),
        Fate::Repeated => lang.pick("repeated", "重复"),
        Fate::Unsafe => lang.pick("unsafe", "不安全"),
        Fate::Pruned => lang.pick("pruned", "剪枝"),
    }
}

/// Why a step has no children, unless its node was expanded.
fn why_childless(step: &Step, lang: Lang) -> Option<String> {
    Some(match step.outcome {
        Outcome::Goal => tr!(lang, "none: this is a goal", "无：已是目标状态"),
        Outcome::AtDepthLimit => tr!(lang, "none: at the depth limit", "无：已到深度界限"),
        Outcome::Repeated => tr!(lang, "none: it has been expanded before", "无：该状态已扩展过"),
        Outcome::Expanded => return None,
    })
}

fn joined(entries: impl IntoIterator<Item = String>, separator: &str) -> String {
    let entries = Vec::from_iter(entries);
    if entries.is_empty() { "∅".to_owned() } else { entries.join(separator) }
}

impl Tracer<'_> {
    /// Stands for the entries that a list leaves out, if there are any.
    pub(super) fn more(&self, more: usize) -> Option<String> {
        (more > 0).then(|| tr!(self.lang, "… {more} more", "……另有 {more} 个"))
    }

    /// The children, OPEN and CLOSED.
    fn lists(&self, trace: &Trace, step: &Step, labeler: Labeler) -> [String; 3] {
        let lang = self.lang;
        let label = |&node: &Node| labeler.label(trace.state(node));
        let child =
            |child: &Child| format!("{} {}", label(&child.node), fate_name(child.fate, lang));
        let mut children = why_childless(step, lang)
            .unwrap_or_else(|| Vec::from_iter(step.children.iter().map(child)).join("; "));
        if !step.cut.is_empty() {
            let cut = joined(step.cut.iter().map(label), ", ");
            children += &tr!(lang, " (cut from OPEN too: {cut})", "（同时从 OPEN 表剪去 {cut}）");
        }
        let entry = |node: &Node| format!("{} [{}]", label(node), self.scores(trace.search, *node));
        let more = |list: &Excerpt| self.more(list.length - list.nodes.len());
        let open = step.open.nodes.iter().map(entry).chain(more(&step.open));
        let closed = more(&step.closed).into_iter().chain(step.closed.nodes.iter().map(entry));
        [children, joined(open, "; "), joined(closed, "; ")]
    }

    /// The round's depth limit and its bound.
    fn limits(&self, round: Round) -> [Cell<'static>; 2] {
        match round {
            Round::Only => [Cell::Empty, Cell::Empty],
            Round::Depth(limit) => [u64::from(limit).into(), Cell::Empty],
            Round::Bound(bound) => [Cell::Empty, self.presenter.amount(bound)],
        }
    }

    pub fn write_steps(&self, trace: &Trace, out: &mut dyn Write) -> Result<()> {
        let (lang, search) = (self.lang, trace.search);
        let ending = self.ending(trace)?;
        writeln!(
            out,
            "{}\n{}\n{}\n",
            self.title(search),
            self.tie_rule(search),
            self.counting_rule()
        )?;
        for (step, number) in trace.steps.iter().zip(1..) {
            if step.node.depth == 0
                && let Some(mut limit) = self.round_limit(step.round)
            {
                // The English heading begins with a capital.
                limit.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                writeln!(out, "{limit}\n")?;
            }
            let (label, scores) = (self.label(trace, step.node), self.scores(search, step.node));
            let [children, open, closed] = self.lists(trace, step, self.presenter.labeler);
            let taking = tr!(
                lang,
                "Step {number}: take {label} [{scores}]\n  children",
                "第 {number} 步：取出 {label} [{scores}]\n  子节点  "
            );
            writeln!(out, "{taking}  {children}\n  OPEN      {open}\n  CLOSED    {closed}\n")?;
        }
        Ok(ending.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }

    /// The lines after the steps.
    pub fn ending(&self, trace: &Trace) -> Result<Vec<String>> {
        let (lang, heuristic) = (self.lang, self.heuristic_in_words(&[trace.search])?);
        let [order, _] = self.routes(trace, trace.steps.len() + 1);
        let ending = [
            Self::cut_notice(trace).map(|cut| self.presenter.worded(&cut)),
            (!order.is_empty())
                .then(|| tr!(lang, "Order of expansion: {order}", "扩展顺序：{order}")),
            Some(self.result(trace)),
            trace.goal().map(|_| self.solution(trace).join("->")),
        ];
        Ok(ending.into_iter().flatten().chain(heuristic).collect())
    }

    pub fn steps_table<'s>(&'s self, trace: &'s Trace, labeler: Labeler<'s>) -> Table<'s> {
        let search = trace.search;
        let keys = ["step", "depth_limit", "state", "g", "h", "f", "children", "open", "closed"];
        let columns = keys.into_iter().chain(search.keeps_only_its_path().then_some("bound"));
        Table::new("steps", columns, move |sink| {
            for (step, number) in trace.steps.iter().zip(1_usize..) {
                let [g, h, f] = self.amounts(search, step.node);
                let [limit, bound] = self.limits(step.round);
                let mut row = vec![
                    number.into(),
                    limit,
                    labeler.label(trace.state(step.node)).into(),
                    g,
                    self.uses_h(search).then_some(h).into(),
                    search.is_informed().then_some(f).into(),
                ];
                row.extend(self.lists(trace, step, labeler).map(Cell::from));
                row.extend((bound != Cell::Empty).then_some(bound));
                sink(&row, if step.outcome == Outcome::Goal { Mark::Good } else { Mark::Plain })?;
            }
            Ok(())
        })
    }

    /// The steps as a textbook tabulates them, with a header.
    pub fn rows_in_words(&self, search: Search, trace: &Trace) -> Vec<Vec<String>> {
        let lang = self.lang;
        let letter = trace.steps.first().and_then(|step| self.shown_score(search, step.node));
        let letter = letter.map(|(letter, _)| format!(" [{letter}]")).unwrap_or_default();
        let header = lang.pick(
            ["Step", "Taken", "New children", "OPEN", "CLOSED"],
            ["步", "取出的节点", "新加入的子节点", "OPEN 表", "CLOSED 表"],
        );
        let mut rows = vec![header.map(String::from).to_vec()];
        rows[0][1] += &letter;
        let entry = |&node: &Node| match self.shown_score(search, node) {
            Some((_, value)) => format!("{}\u{a0}[{value}]", self.label(trace, node)),
            None => self.label(trace, node),
        };
        for step in &trace.steps {
            let kept = step.children.iter().filter(|child| child.fate.joins_open());
            let children = why_childless(step, lang)
                .unwrap_or_else(|| joined(kept.map(|child| entry(&child.node)), ", "));
            let open = first_of(step.open.nodes.iter().map(entry), MOST_SHOWN);
            // CLOSED is cut at its beginning, and the scores in it no longer matter.
            let closed =
                first_of(self.labels(trace, &step.closed.nodes).into_iter().rev(), MOST_SHOWN);
            rows.push(vec![
                rows.len().to_string(),
                entry(&step.node),
                children,
                joined(open, ", "),
                joined(closed.into_iter().rev(), ", "),
            ]);
        }
        rows
    }

    /// With `tree_repeats`, the steps that such a tree shows tell their places in it.
    pub fn json(&self, trace: &Trace, tree_repeats: Option<bool>) -> Result<Value> {
        let (search, is_cut) = (trace.search, Self::cut(trace).is_some());
        let entry = |&node: &Node| {
            let [g, h, f] = self.amounts(search, node).map(|amount| amount.json());
            let h = self.uses_h(search).then_some(h);
            json!({ "state": self.label(trace, node), "g": g, "h": h, "f": f })
        };
        let child = |&Child { node, fate, .. }: &Child| {
            json!({
                "state": self.label(trace, node),
                "fate": fate_name(fate, Lang::En),
            })
        };
        let mut steps = Vec::new();
        for step in &trace.steps {
            let [limit, bound] = self.limits(step.round);
            let mut value = entry(&step.node);
            value["depth_limit"] = limit.json();
            value["children"] = step.children.iter().map(child).collect();
            for (name, list) in [("open", &step.open), ("closed", &step.closed)] {
                value[name] = list.nodes.iter().map(entry).collect();
                value[format!("{name}_size")] = list.length.into();
            }
            if bound != Cell::Empty {
                value["bound"] = bound.json();
            }
            value["tree"] = Value::Null;
            steps.push(value);
        }
        // The tree is that of the last round, which a cut trace may not reach.
        if let Some(repeats) = tree_repeats.filter(|_| !(is_cut && search.has_rounds())) {
            let (round, mut size) = (last_round(&trace.steps).unwrap_or_default(), 1);
            let values = &mut steps[trace.steps.len() - round.len()..];
            for (value, (node, children)) in values.iter_mut().zip(growth(round, repeats)) {
                size += children.len();
                value["tree"] = json!({ "node": node, "size": size });
            }
        }
        let mut all = if self.uses_h(search) { json!(self.soundness()?) } else { json!({}) };
        let mut rest = json!({
            "search": search.name(),
            "length": trace.goal().map(|goal| goal.depth),
            "cost": trace.goal().map(|goal| self.presenter.amount(goal.g).json()),
            "states": self.solution(trace),
            "expanded": trace.expanded,
            "generated": trace.generated,
            "largest_open": trace.largest_open,
            "step_count": trace.step_count,
            "cut": is_cut,
            "order": self.labels(trace, &trace.order),
            "order_cut": trace.is_order_cut,
            "conventions": self.conventions_json(search),
            "met_max_depth": trace.met_max_depth,
            "stopped": trace.stop.map(|stop| match stop {
                Stop::LocalMinimum(_) => "local minimum",
                Stop::Plateau(_) => "plateau",
                Stop::DeadEnd => "dead end",
            }),
            "steps": steps,
        });
        if let (Value::Object(all), Value::Object(rest)) = (&mut all, &mut rest) {
            all.append(rest);
        }
        Ok(all)
    }
}
