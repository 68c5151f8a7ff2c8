//! Estimates of the cost to the goal.

use crate::builtin::heuristic::{Formula, ZERO};
use crate::puzzle::State;
use crate::rules::code::{Code, Slots};
use crate::rules::ground::GroundRule;
use crate::rules::machine::compile;

const H_MAX: Formula = Formula::admissible(
    "hmax",
    "the cost of the dearest goal if nothing were deleted",
    "忽略删除表时，最难达到的目标所需的代价",
);
const GOALS: Formula = Formula::new("goals", "the number of goals not yet met", "尚未满足的目标数");
pub const HEURISTICS: &[Formula] = &[H_MAX, GOALS, ZERO];
/// The estimate of a state from which no goal can be reached.
const HOPELESS: i64 = 999_999;

/// One way to make a fact true.
pub struct Achiever {
    condition: Code,
    cost: i64,
    slot: usize,
}

pub type Estimate = Box<dyn Fn(&State) -> i64 + Send + Sync>;

/// Negations and comparisons are taken to hold, which keeps it admissible.
fn cost_of(condition: &Code, facts: &[i64]) -> i64 {
    match condition {
        Code::Constant(0) => i64::MAX,
        &Code::Read(slot) => facts[slot],
        Code::Junction { decisive, parts } => {
            let costs = parts.iter().map(|part| cost_of(part, facts));
            if *decisive == 0 { costs.max() } else { costs.min() }.unwrap_or(0)
        }
        _ => 0,
    }
}

impl Achiever {
    pub fn new(rule: &GroundRule, adds: &[Code], slot: usize) -> Self {
        let cost = if let Code::Constant(cost) = rule.cost { cost.max(0) } else { 0 };
        Self {
            condition: Code::all([rule.condition.clone(), Code::any(adds.to_vec())]),
            cost,
            slot,
        }
    }
}

pub fn estimate(formula: Formula, achievers: Vec<Achiever>, goal: Code, slots: Slots) -> Estimate {
    if formula != H_MAX {
        let goals: Vec<_> = goal.conjuncts().iter().map(|part| compile(part, &slots)).collect();
        return Box::new(move |state| {
            goals.iter().filter(|goal| matches!(goal(state), Ok(0))).count() as i64
        });
    }
    Box::new(move |state| {
        let mut facts: Vec<_> =
            slots.iter().map(|slot| if slot.read(state) == 1 { 0 } else { i64::MAX }).collect();
        let mut has_fallen = true;
        while std::mem::take(&mut has_fallen) {
            for Achiever { condition, cost, slot } in &achievers {
                if facts[*slot] > *cost {
                    let through = cost_of(condition, &facts).saturating_add(*cost);
                    has_fallen |= through < facts[*slot];
                    facts[*slot] = facts[*slot].min(through);
                }
            }
        }
        Some(cost_of(&goal, &facts)).filter(|&cost| cost < i64::MAX).unwrap_or(HOPELESS)
    })
}
