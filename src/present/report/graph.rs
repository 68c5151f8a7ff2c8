//! An experiment's graph, as a figure and in words.

use super::{Report, untitled};
use crate::analysis::possible;
use crate::document::Block;
use crate::error::{Error, Result};
use crate::model::Layout;
use crate::present::{DiagramOptions, Fitted, Presenter, UnsafeStates, fit};
use crate::puzzle::{State, counted, tr};

const MOST_STATES_NAMED: usize = 8;
const MOST_CLOSED_STATES_NAMED: usize = 30;

/// The labels of the first `most` states.
pub(super) fn some_of<'s>(
    presenter: &Presenter,
    all: impl Iterator<Item = &'s State>,
    most: usize,
) -> String {
    presenter.few(all.map(|state| presenter.labeler.label(state)), most)
}

/// Whether both have the same states and moves, whatever their starts and goals.
fn has_graph_of(presenter: &Presenter, other: &Presenter) -> bool {
    let size = |own: &Presenter| (own.graph.state_count(), own.graph.transition_count());
    let described = |own: &Presenter, id| {
        let steps = own.graph.transitions(id).into_iter().flatten();
        let moves = steps.map(|step| (own.label(step.to), step.action, step.cost));
        (own.label(id), own.is_unsafe(id), Vec::from_iter(moves))
    };
    let has_twin = |id| {
        let twin = other.analysis.id_of(presenter.graph.state(id));
        twin.is_some_and(|twin| described(presenter, id) == described(other, twin))
    };
    size(presenter) == size(other) && presenter.graph.ids().all(has_twin)
}

fn why_unsolved(presenter: &Presenter) -> String {
    let Presenter { graph, lang, .. } = *presenter;
    let mut named = String::new();
    if graph.state_count() - graph.unsafe_count() <= MOST_CLOSED_STATES_NAMED {
        let all = some_of(presenter, presenter.safe_ids().map(|id| graph.state(id)), usize::MAX);
        named = tr!(lang, " ({all})", "（{all}）");
    }
    let safe = if graph.unsafe_count() > 0 { lang.pick("safe ", "安全") } else { "" };
    tr!(
        lang,
        "None of these {safe}states{named} is a goal, and no move leads from one of them to any \
         other {safe}state. That is why there is no solution.",
        "这些{safe}状态{named}都不是目标状态，从其中任何一个出发，也到不了别的{safe}状态，所以问题无解。"
    )
}

pub(super) fn findings(presenter: &Presenter) -> Vec<String> {
    let Presenter { graph, analysis, lang, .. } = *presenter;
    let (all, bad, mut sentences) = (graph.state_count(), graph.unsafe_count(), Vec::new());
    if presenter.is_given_graph()
        && let Ok(missing) = possible::unreachable(graph)
        && let count @ 1.. = missing.len()
    {
        let named =
            some_of(presenter, missing.iter().map(|(state, _)| &state[..]), MOST_STATES_NAMED);
        let nodes = all + count;
        sentences.push(tr!(
            lang,
            "Of the {nodes} nodes, {count} cannot be reached from the start: {named}.",
            "全部 {nodes} 个节点中，有 {count} 个从初始状态无法到达，即 {named}。"
        ));
    }
    let (states, safe) = (counted(all, "state", "states"), all - bad);
    let kinds = match bad {
        0 => String::new(),
        _ => tr!(
            lang,
            ": {safe} safe, and {bad} unsafe and not expanded",
            "，其中安全状态 {safe} 个，不安全状态 {bad} 个（不再扩展）"
        ),
    };
    sentences.push(tr!(
        lang,
        "Counting the start, the graph has {states}{kinds}.",
        "连同初始状态在内，可达的状态共有 {all} 个{kinds}。"
    ));
    sentences.extend(analysis.shortest_cost().is_none().then(|| why_unsolved(presenter)));
    sentences
}

impl Report<'_> {
    pub(super) fn diagram(&mut self, case: usize) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        if let Some((_, reference)) =
            self.drawn.iter().find(|(other, _)| has_graph_of(presenter, other))
        {
            self.document.push(reference.clone());
            return Ok(());
        }
        let fitted = fit::fit(presenter, &untitled(), self.brief.keeps_notation);
        let is_telling = |Fitted { figure, .. }: &Fitted| {
            !figure.diagram.is_shapeless_map()
                && figure.drawing().is_ok()
                && figure.illegibility().is_none()
        };
        let Some(Fitted { figure, options, .. }) =
            Error::unless_limited(fitted)?.filter(is_telling)
        else {
            return self.chart();
        };
        let sentence = if options.layout == Layout::Map {
            Some(tr!(
                lang,
                "is a map of the graph. Its states are too many to label, so each safe \
                 one is a dot.",
                "是状态空间的概览图。状态太多，无法逐个标注，每个安全状态画作一个点。"
            ))
        } else {
            // Unlike a map, it is of use for another start or goal.
            let (number, words) = (case + 1, self.case_in_words(case));
            let again = tr!(
                lang,
                "is this experiment's graph too, but its start and goal are marked for experiment \
                 {number} ({words}).",
                "也是本组的状态空间图，但图中的初始状态和目标状态是按第 {number} 组（{words}）标记的。"
            );
            self.drawn.push((presenter, Block::Reference(self.document.next_figure(), again)));
            (options.unsafe_states == UnsafeStates::Hide).then(|| {
                tr!(
                    lang,
                    "leaves out the unsafe states, to fit the page.",
                    "限于版面，没有画出不安全状态。"
                )
            })
        };
        let key = presenter.key(&figure.diagram, false);
        self.figure("diagram", ["The state graph", "状态空间图"], sentence, figure);
        let caption = self.caption(["The states' numbers", "状态编号对照表"]);
        key.map_or(Ok(()), |key| self.document.add_key(caption, &key))
    }

    fn chart(&mut self) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        let chart =
            fit::diagram(presenter, &DiagramOptions { layout: Layout::Chart, ..untitled() })?;

        let sentence = tr!(
            lang,
            "counts the states at each depth, since the graph is too large to draw.",
            "按深度统计了状态的个数。状态空间图本身太大，无法画出。"
        );
        self.figure(
            "diagram",
            ["How the states are spread", "状态的分布"],
            Some(sentence),
            chart.into(),
        );
        Ok(())
    }
}
