//! How somebody's diagram differs from the true graph, in words.

pub(crate) mod picture;

use super::Presenter;
use crate::error::Result;
use crate::graph::StateId;
use crate::marking::diagram::{Differences, Excess, WrongEnd};
use crate::puzzle::{Lang, State, Status, counted, tr};

/// A state or a move that is missing or extra, or a wrong end.
pub(crate) struct Difference {
    /// A state, or the two ends of a move.
    pub states: Vec<String>,
    /// The word that programs read, and the one that people do.
    pub reason: [&'static str; 2],
    pub detail: String,
}

fn reason(excess: Option<Excess>, lang: Lang) -> [&'static str; 2] {
    let (name, zh) = match excess {
        None => ("not drawn", "未画出"),
        Some(Excess::Unsafe) => ("unsafe", "不安全"),
        Some(Excess::Unreachable) => ("unreachable", "不可达"),
        Some(Excess::NoSuchMove) => ("no such move", "没有这种操作"),
    };
    [name, lang.pick(name, zh)]
}

fn end_reason(end: WrongEnd, lang: Lang) -> [&'static str; 2] {
    let (name, zh) = match end {
        WrongEnd::FalseStart => ("taken for the start", "被当作初始状态"),
        WrongEnd::FalseGoal => ("taken for a goal", "被当作目标状态"),
        WrongEnd::MissedGoal => ("not taken for a goal", "未被当作目标状态"),
    };
    [name, lang.pick(name, zh)]
}

/// The name that programs read, the one that people do, and the reason.
pub fn diagram_verdict(
    presenter: &Presenter,
    judged: &Result<Differences>,
) -> ([&'static str; 2], String) {
    let lang = presenter.lang;
    let (name, zh, reason) = match judged {
        Err(error) => ("unreadable", "无法识别", error.notice().worded(lang, presenter.wording)),
        Ok(found) if found.count() == 0 => (
            "right",
            "正确",
            tr!(lang, "nothing is missing, and nothing is extra", "没有遗漏，也没有多余"),
        ),
        Ok(found) => {
            let [a, b, c, d, ends] = found.counts();
            let [missing, extra] = [[a, b], [c, d]].map(|counts| so_many(lang, counts));
            let clauses = [
                (a + b > 0).then(|| tr!(lang, "{missing} missing", "缺少 {missing}")),
                (c + d > 0).then(|| tr!(lang, "{extra} extra", "多出 {extra}")),
                (ends > 0).then(|| tr!(lang, "another start or goal", "初始状态或目标状态不对")),
            ];
            let reason = Vec::from_iter(clauses.into_iter().flatten()).join(lang.pick("; ", "；"));
            ("wrong", "不正确", reason)
        }
    };
    ([name, lang.pick(name, zh)], reason)
}

fn so_many(lang: Lang, [states, moves]: [usize; 2]) -> String {
    let of_states = lang.pick(counted(states, "state", "states"), format!("{states} 个状态"));
    let of_moves = lang.pick(counted(moves, "move", "moves"), format!("{moves} 个转移"));
    match (states, moves) {
        (_, 0) => of_states,
        (0, _) => of_moves,
        _ => tr!(lang, "{of_states} and {of_moves}", "{of_states}和 {of_moves}"),
    }
}

fn why_extra(&Presenter { puzzle, lang, .. }: &Presenter, state: &State, excess: Excess) -> String {
    match (excess, puzzle.known_facts().malformed(state)) {
        (_, Some(why)) => why.get(lang).to_owned(),
        (Excess::Unsafe, _) => puzzle.unsafe_reason(state, lang),
        _ => tr!(
            lang,
            "no way through safe states leads to it from the start",
            "从初始状态出发，只经过安全状态到不了它"
        ),
    }
}

fn why_no_move(presenter: &Presenter, from: &State, to: &State, excess: Excess) -> String {
    let Presenter { graph, analysis, lang, .. } = *presenter;
    let (label, here) = (presenter.labeler.label(from), analysis.id_of(from));
    let has_way_back = analysis
        .id_of(to)
        .is_some_and(|there| graph.successors(there).any(|next| Some(next) == here));
    let is_a_goal = here.is_some_and(|here| graph.status(here) == Status::Goal);
    match excess {
        _ if from == to => tr!(lang, "it changes nothing", "状态没有变化"),
        Excess::Unsafe => {
            tr!(lang, "it goes on from the unsafe {label}", "不能从不安全的 {label} 继续走")
        }
        Excess::Unreachable => tr!(lang, "{label} cannot be reached", "到不了 {label}"),
        _ if is_a_goal && graph.options.stop_at_goal => {
            tr!(lang, "the graph stops at a goal", "到目标状态即停止")
        }
        _ if has_way_back => {
            tr!(lang, "there is only the move the other way", "只有反方向的操作")
        }
        _ => String::new(),
    }
}

/// The missing states and moves, then the extra ones, and then the wrong ends.
pub fn differences(presenter: &Presenter, found: &Differences) -> Result<[Vec<Difference>; 5]> {
    let Presenter { graph, lang, .. } = *presenter;
    let difference = |states: &[&State], excess, detail| Difference {
        states: states.iter().map(|state| presenter.labeler.label(state)).collect(),
        reason: reason(excess, lang),
        detail,
    };
    // Every move into a missing state is missing too.
    let ways_in = found.missing_moves.iter().rev();
    let parents: rustc_hash::FxHashMap<_, _> = ways_in.map(|&[from, to]| (to, from)).collect();
    let missing_state = |&id: &StateId| {
        let detail = match parents.get(&id).filter(|_| id != StateId::START) {
            Some(&parent) => {
                let label = presenter.label(parent);
                tr!(
                    lang,
                    "it is safe, and one move from {label}",
                    "它是安全的，从 {label} 一步可达"
                )
            }
            None => tr!(lang, "it is the start", "它是初始状态"),
        };
        difference(&[graph.state(id)], None, detail)
    };
    let missing_move = |&[from, to]: &[StateId; 2]| {
        let mut detail = presenter.move_description(&graph.transition(from, to)?);
        if found.drawn_moves.contains(&[to, from]) {
            detail += lang.pick("; only the other way is drawn", "；只画了反方向");
        }
        Ok(difference(&[graph.state(from), graph.state(to)], None, detail))
    };
    let extra_states = found.extra_states.iter().map(|(state, excess)| {
        difference(&[state], Some(*excess), why_extra(presenter, state, *excess))
    });
    let extra_moves = found.extra_moves.iter().map(|extra| {
        let detail = why_no_move(presenter, &extra.from, &extra.to, extra.excess);
        difference(&[&extra.from, &extra.to], Some(extra.excess), detail)
    });
    let wrong_end = |&(id, end): &(StateId, WrongEnd)| Difference {
        reason: end_reason(end, lang),
        ..difference(&[graph.state(id)], None, String::new())
    };
    Ok([
        found.missing_states.iter().map(missing_state).collect(),
        found.missing_moves.iter().map(missing_move).collect::<Result<_>>()?,
        extra_states.collect(),
        extra_moves.collect(),
        found.wrong_ends.iter().map(wrong_end).collect(),
    ])
}
