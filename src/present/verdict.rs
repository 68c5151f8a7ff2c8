//! A judgement in words.

use super::Presenter;
use crate::graph::StateId;
use crate::marking::{Fault, Form, Judgement, Reading, Verdict};
use crate::problem::Distance;
use crate::puzzle::{Lang, Moves, State, Status, tr};

/// A reason names no more of them.
const MOST_OPEN_MOVES: usize = 8;

pub fn reason(presenter: &Presenter, judgement: &Judgement) -> String {
    let (lang, extent) = (presenter.lang, presenter.extent(judgement.length, judgement.cost));
    match &judgement.verdict {
        Verdict::Optimal => tr!(
            lang,
            "reaches the goal in {extent}, and nothing is shorter",
            "用 {extent}到达目标，是最优解"
        ),
        Verdict::Unsolvable => {
            tr!(lang, "says that there is no solution, and there is none", "回答无解，本题确实无解")
        }
        Verdict::Denied => {
            tr!(lang, "says that there is no solution, but there is one", "回答无解，但本题有解")
        }
        Verdict::Valid { least: None } => tr!(
            lang,
            "reaches the goal in {extent}; the graph is too large to tell whether that is the best",
            "用 {extent}到达目标；状态空间太大，无法判断是否最优"
        ),
        Verdict::Valid { least: Some(least) } => {
            let moves = presenter.moves(judgement.cost - least);
            let excess = presenter.amount(judgement.cost - least);
            if presenter.has_costs() {
                tr!(
                    lang,
                    "reaches the goal in {extent}: {excess} more than the least cost",
                    "用 {extent} 到达目标，代价比最优解多 {excess}"
                )
            } else {
                tr!(
                    lang,
                    "reaches the goal in {extent}: {moves} longer than the best",
                    "用 {extent}到达目标，比最优解多 {moves}"
                )
            }
        }
        Verdict::Incomplete { end, distance } => {
            let label = presenter.labeler.label(end);
            let rest = match *distance {
                Distance::NoWay => {
                    tr!(lang, "from which no goal can be reached", "从这里无法到达目标")
                }
                Distance::Unknown => tr!(lang, "which is no goal", "它不是目标状态"),
                Distance::Cost(cost) if presenter.has_costs() => {
                    let cost = presenter.amount(cost);
                    tr!(lang, "at a cost of {cost} from the goal", "到目标还需代价 {cost}")
                }
                Distance::Cost(moves) => {
                    let moves = presenter.moves(moves);
                    tr!(lang, "{moves} from the goal", "离目标还有 {moves}")
                }
            };
            tr!(lang, "stops at {label}, {rest}", "停在 {label}，{rest}")
        }
        Verdict::WrongStart(first) => {
            let (first, start) = (presenter.labeler.label(first), presenter.start_label());
            tr!(
                lang,
                "begins at {first}, but the start is {start}",
                "从 {first} 开始，而初始状态是 {start}"
            )
        }
        Verdict::Illegal { from, fault } => {
            let (step, why) = (judgement.length + 1, fault_in_words(presenter, from, fault));
            let open = match fault {
                Fault::PastTheGoal | Fault::Unmet(_) => String::new(),
                _ => open_moves(presenter, from),
            };
            tr!(lang, "move {step}: {why}{open}", "第 {step} 步：{why}{open}")
        }
        Verdict::Unreadable(error) => {
            let (error, start) = (error.in_words(lang), presenter.start_label());
            let next =
                presenter.graph.successors(StateId::START).find(|&next| !presenter.is_unsafe(next));
            if presenter.lesson().has_plans() {
                return tr!(
                    lang,
                    "{error}; write one (action object …) on each line",
                    "{error}；每行写一个 (动作 对象 …)"
                );
            }
            let example =
                next.map_or(start.clone(), |next| format!("{start}->{}->…", presenter.label(next)));
            tr!(lang, "{error}; write a path as in {example}", "{error}；路径可以写成 {example}")
        }
    }
}

/// The moves into safe states, as a clause to add to a reason.
fn open_moves(presenter: &Presenter, from: &State) -> String {
    let (lang, mut moves) = (presenter.lang, Moves::default());
    // The judge has just made these moves, so they do not fail.
    presenter.puzzle.moves(from, &mut moves).unwrap_or_default();
    let is_safe = |to| presenter.status(to).is_ok_and(|status| status != Status::Unsafe);
    let open =
        moves.actions.iter().zip(moves.states.chunks(from.len())).filter(|(_, to)| is_safe(to));
    let names = open.map(|(&action, _)| presenter.puzzle.move_label(from, action, lang));
    let (names, from) = (presenter.few(names, MOST_OPEN_MOVES), presenter.labeler.label(from));
    if names.is_empty() {
        tr!(lang, "; no move is open from {from}", "；{from} 没有可走的一步")
    } else {
        tr!(lang, "; open from {from}: {names}", "；{from} 可走：{names}")
    }
}

fn fault_in_words(presenter: &Presenter, from: &State, fault: &Fault) -> String {
    let (lang, here) = (presenter.lang, presenter.labeler.label(from));
    let there = match fault {
        Fault::Misnamed { to, .. } | Fault::Unsafe(to) | Fault::NoSuchMove(to) => {
            presenter.labeler.label(to)
        }
        _ => String::new(),
    };
    let leading =
        |why: String| tr!(lang, "{why} (it leads to {there})", "{why}（这一步到达 {there}）");
    match fault {
        Fault::PastTheGoal => tr!(
            lang,
            "the path goes on after it has reached the goal",
            "已经到达目标，路径却还在继续"
        ),
        Fault::Unmet(why) => why.get(lang).to_owned(),
        Fault::Impossible(name) => {
            tr!(lang, "'{name}' cannot be done in {here}", "在状态 {here} 下不能“{name}”")
        }
        Fault::Misnamed { name, .. } => tr!(
            lang,
            "'{name}' is not the move from {here} to {there}",
            "从 {here} 到 {there} 的走法不是“{name}”"
        ),
        Fault::Unsafe(to) => leading(presenter.puzzle.unsafe_reason(to, lang)),
        Fault::NoSuchMove(to) if from == to => {
            tr!(lang, "the state does not change", "状态没有变化")
        }
        Fault::NoSuchMove(to) => match presenter.lesson().why_no_move(from, to, lang) {
            Some(why) => leading(why),
            None => tr!(
                lang,
                "no move leads from {here} to {there}",
                "没有算符能把 {here} 变为 {there}"
            ),
        },
    }
}

pub fn reading(lang: Lang, reading: &Reading) -> Option<String> {
    let liberties = [
        (reading.as_moves, "moves, without states", "只写了走法，没有写状态"),
        (reading.form == Some(Form::Named), "named fields", "带字段名的状态"),
        (reading.form == Some(Form::Present), "the names of those present", "列出岸上的成员"),
        (reading.both_banks || reading.form == Some(Form::BothBanks), "both banks", "两岸都写出"),
        (
            reading.words_for_banks,
            "L and R, words or truth values for the banks",
            "用 L 和 R、文字或真假值表示两岸",
        ),
        (reading.tiles_directions, "the directions of the tiles", "方向按数码的移动计"),
        (reading.goal_first, "goal first", "从目标倒着写"),
        (reading.banks_swapped, "the banks written the other way round", "两岸的记法相反"),
        (
            reading.boat_left_out,
            "the boat left out, and crossing on every move",
            "省略了船，按每步过河一次处理",
        ),
        (reading.has_an_expansion, "the order of expansion passed over", "略过了扩展顺序"),
        (reading.has_remarks, "remarks passed over", "略过了说明文字"),
    ];
    let mut taken = Vec::new();
    for (is_taken, en, zh) in liberties {
        taken.extend(is_taken.then(|| lang.pick(en, zh).to_owned()));
    }
    if let Some(order) = &reading.order {
        taken.push(tr!(lang, "the fields in the order {order}", "字段顺序为 {order}"));
    }
    taken.extend(reading.paths.map(|count| tr!(lang, "{count} paths", "共 {count} 条路径")));
    if let [first, others @ ..] = &reading.passed[..] {
        taken.push(match others.len() {
            0 => tr!(lang, "'{first}' passed over", "略过了“{first}”"),
            more => tr!(
                lang,
                "'{first}' and {more} more like it passed over",
                "略过了“{first}”及另外 {more} 处"
            ),
        });
    }
    (!taken.is_empty()).then(|| taken.join(lang.pick("; ", "；")))
}
