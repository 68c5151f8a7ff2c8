//! The verdict on a student's order of expansion, in words.

use std::cell::OnceCell;

use super::steps::MOST_SHOWN;
use super::{Tracer, first_of, search_name};
use crate::error::{ErrorKind, Result, over_limit};
use crate::marking::{Comparison, Expansion};
use crate::message::{Message, option_at};
use crate::named::Named;
use crate::puzzle::tr;
use crate::search::{Conventions, GoalTest, Node, Prune, Recording, Rounds, Search, Ties};

/// The steps for which OPEN is known.
const RECORDED_STEPS: usize = 2_000;
/// A search under another convention is given up past this many states.
const MOST_STATES_IN_DOUBT: usize = 5_000;

pub struct OrderVerdict {
    /// Unknown where the order cannot be read or compared.
    pub is_right: Option<bool>,
    /// The place of the first difference, from 1.
    pub step: Option<usize>,
    pub reason: String,
    pub reading: Option<String>,
    /// The options under which a wrong order is right.
    pub doubt: Option<Message>,
}

pub struct OrderMarker<'a> {
    tracer: Tracer<'a>,
    expansion: Expansion,
    /// The conventions that a course may have, those nearest to the given ones first.
    /// Each is run when a wrong order first asks for it, and may have no end.
    others: Vec<(Conventions, OnceCell<Option<Expansion>>)>,
}

/// The options that lead from the `given` conventions to the `other` ones.
fn changes(
    given: Conventions,
    other: Conventions,
    search: Search,
) -> impl Iterator<Item = Message> {
    let changed = other
        .choices(search)
        .into_iter()
        .filter(move |choice| !given.choices(search).contains(choice));
    changed.map(|(name, value)| option_at(name, value))
}

impl<'a> OrderMarker<'a> {
    pub fn new(tracer: Tracer<'a>, search: Search) -> Result<Self> {
        let trace = tracer.run(search, Recording::first(RECORDED_STEPS))?;
        if trace.step_count == 0 {
            return Err(over_limit!(
                "no goal can be reached, so the order of expansion would hardly end",
                "目标不可达，扩展顺序几乎没有尽头"
            )
            .remedy(Message::try_one_of([option_at("max-depth", "N")])));
        }
        let (given, mut others) = (tracer.conventions, Vec::new());
        for &prune in Prune::ALL {
            for &ties in Ties::ALL {
                for &goal_test in GoalTest::ALL {
                    let other =
                        Conventions { prune: Some(prune), ties: Some(ties), goal_test, ..given };
                    others.push((other, OnceCell::new()));
                }
            }
        }
        others.sort_by_key(|(other, _)| changes(given, *other, search).count());
        Ok(Self { tracer, expansion: Expansion::new(trace), others: others.split_off(1) })
    }

    pub fn judge(&self, order: &[Vec<u64>]) -> Result<OrderVerdict> {
        let (lang, comparison) = (self.tracer.lang, self.expansion.compare(order));
        let Comparison { is_right, agreed, lists_the_limit, .. } = comparison;
        let name = search_name(self.expansion.trace.search, lang);
        let is_wrong = is_right == Some(false);
        Ok(OrderVerdict {
            is_right,
            step: is_wrong.then_some(agreed + 1),
            reason: match is_right {
                Some(true) => {
                    tr!(lang, "{name} expands the states in this order", "与{name}的扩展顺序一致")
                }
                Some(false) => self.reason(order, &comparison),
                None => tr!(
                    lang,
                    "the first {agreed} states are right, and no more can be compared",
                    "前 {agreed} 个状态正确，其余的超出了可比较的范围"
                ),
            },
            reading: lists_the_limit
                .then(|| tr!(lang, "with the nodes at the depth limit", "包含深度界限处的节点")),
            doubt: if is_wrong { self.doubt(order)? } else { None },
        })
    }

    fn reason(&self, order: &[Vec<u64>], comparison: &Comparison) -> String {
        let Self { tracer, expansion, .. } = self;
        let (lang, step) = (tracer.lang, comparison.agreed + 1);
        let written = order.get(step - 1).map(|state| tracer.presenter.labeler.label(state));
        let next = comparison.next.map(|(node, _)| tracer.label(&expansion.trace, node));
        let difference = match (next, written) {
            (Some(next), Some(written)) => {
                tr!(lang, "{next} comes next, not {written}", "应是 {next}，而不是 {written}")
            }
            (Some(next), None) => tr!(
                lang,
                "the order stops, but the search goes on with {next}",
                "答案到此为止，但搜索还要继续，下一个是 {next}"
            ),
            (None, written) => {
                let written = written.unwrap_or_default();
                tr!(
                    lang,
                    "the search has ended, but the order goes on with {written}",
                    "搜索已经结束，答案却还有 {written}"
                )
            }
        };
        let mut clauses =
            vec![tr!(lang, "step {step}: {difference}", "第 {step} 步：{difference}")];
        if let Some((node, Some(at))) = comparison.next {
            clauses.push(self.open_before(node, at));
        }
        if expansion.is_last_round(order) {
            clauses.push(tr!(lang, "this is the last round only", "答案只写了最后一轮"));
        } else if expansion.is_the_path(order) {
            clauses.push(tr!(
                lang,
                "this is the path that the search finds",
                "答案写的是搜索找到的路径"
            ));
        }
        clauses.join(lang.pick("; ", "；"))
    }

    /// What OPEN held when a node was taken from it at this step.
    fn open_before(&self, taken: Node, at: usize) -> String {
        let (tracer, lang, trace) = (&self.tracer, self.tracer.lang, &self.expansion.trace);
        let nodes = if taken.depth == 0 { &[taken][..] } else { &trace.steps[at - 1].open.nodes };
        let entry = |&node| {
            let label = tracer.label(trace, node);
            match tracer.shown_score(trace.search, node) {
                Some((letter, value)) => format!("{label} [{letter}={value}]"),
                None => label,
            }
        };
        let open = first_of(nodes.iter().map(entry), MOST_SHOWN).join(", ");
        let round = tracer.round_limit(trace.steps[at].round).map_or(String::new(), |limit| {
            tr!(lang, " in the round with {limit}", "在{limit} 的一轮中，")
        });
        tr!(lang, "OPEN held {open}{round}", "{round}此时 OPEN 表为 {open}")
    }

    fn doubt(&self, order: &[Vec<u64>]) -> Result<Option<Message>> {
        let (tracer, search) = (&self.tracer, self.expansion.trace.search);
        let given = tracer.conventions;
        // Only the steps tell which nodes lay at a depth limit.
        let has_a_limit = search.strategy().rounds == Rounds::Depth || given.max_depth.is_some();
        let steps = Recording::first(if has_a_limit { RECORDED_STEPS } else { 0 });
        for &(other, ref kept) in &self.others {
            let expansion = match kept.get() {
                Some(expansion) => expansion,
                None => match tracer.run_under(
                    search,
                    other,
                    steps,
                    &tracer.within(MOST_STATES_IN_DOUBT),
                ) {
                    Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                    trace => kept.get_or_init(|| trace.ok().map(Expansion::new)),
                },
            };
            if expansion.iter().any(|expansion| expansion.compare(order).is_right == Some(true)) {
                return Ok(changes(given, other, search).reduce(|all, next| all + " " + next));
            }
        }
        Ok(None)
    }
}
