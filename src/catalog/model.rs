//! A puzzle whose states live in another program, which numbers them as it meets them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::scale::{ROOT_PLACES, Scale};
use super::{Origin, Source};
use crate::error::{Error, Result, invalid};
use crate::import::graph::numbers::places;
use crate::message::Notice;
use crate::puzzle::{
    Action, Art, Field, Followed, Goal, Heuristic, Lang, Lesson, Moves, Namer, Puzzle, Schema,
    State, Status, text, tr,
};

/// Stands for an infinite estimate, and leaves room to add a path's cost.
const LARGEST_ESTIMATE: f64 = 1e18;

/// The state that a move leads to, the number of its label if it has one, and its cost.
pub type ModelMove = (u32, Option<u32>, f64);

/// Somebody's functions. The start has the number 0.
pub trait Model: Namer {
    /// Asked twice, it must give the same moves in the same order.
    fn moves(&self, state: u32) -> Result<Vec<ModelMove>>;

    /// It is asked of safe states only.
    fn is_goal(&self, state: u32) -> Result<bool>;

    /// Why the state is unsafe, if it is. The reason may be empty.
    fn danger(&self, state: u32) -> Result<Option<String>>;

    /// For all states or for none.
    fn estimate(&self, state: u32) -> Result<Option<f64>>;

    /// The words of the label with this number.
    fn label(&self, label: u32) -> String;

    /// What the puzzle is called, if its author has said.
    fn title(&self) -> Option<String>;
}

/// What the moves and estimates have been like so far.
#[derive(Clone, Copy, Default)]
struct Seen {
    places: u32,
    largest_cost: f64,
    has_costs: bool,
    has_labels: bool,
}

/// The engine counts costs in whole units, and cannot know beforehand how small those must be.
/// So a number that needs other units stops the work, which begins again with [`Self::rescaled`].
pub struct ModelPuzzle {
    model: Arc<dyn Model>,
    schema: Schema,
    number: Field,
    scale: Scale,
    seen: Mutex<Seen>,
}

impl ModelPuzzle {
    pub fn new(model: Arc<dyn Model>) -> Self {
        let (schema, number) = Schema::named_by(model.clone());
        let has_estimates = model.estimate(0).is_ok_and(|estimate| estimate.is_some());
        let scale = Scale::new(0, 0.0, has_estimates);
        Self { model, schema, number, scale, seen: Mutex::default() }
    }

    pub fn source(self: &Arc<Self>) -> Source {
        let notices = Vec::from_iter(self.scale.rounding().map(Notice::note));
        Source { notices, ..Source::new(Origin::Code(self.clone())) }
    }

    /// The same puzzle in the units that its numbers need, unless it is in those already.
    pub fn rescaled(&self) -> Option<Self> {
        let seen = *self.seen();
        let scale = self.needed(&seen);
        let fresh = || Self { scale, seen: seen.into(), ..Self::new(self.model.clone()) };
        (scale != self.scale).then(fresh)
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn needed(&self, seen: &Seen) -> Scale {
        Scale::new(seen.places, seen.largest_cost, self.scale.has_estimates)
    }

    /// Stops the work unless the units suit this number too.
    fn admit(&self, number: f64, most_places: u32) -> Result<()> {
        let mut seen = self.seen();
        if number.fract() > 0.0 {
            seen.places = seen.places.max(places(number).min(most_places));
        }
        if self.needed(&seen) == self.scale {
            return Ok(());
        }
        Err(Error::cancelled())
    }

    fn number(&self, state: &State) -> u32 {
        self.number.get(state) as u32
    }

    fn units(&self, state: u32, cost: f64) -> Result<u32> {
        if !(0.0..f64::INFINITY).contains(&cost) {
            return Err(invalid!(
                "a move from {} costs {cost}, and a cost is a finite number from 0",
                "从 {} 出发的一个操作代价是 {cost}，而代价应是不小于 0 的有限数",
                self.model.name(state)
            ));
        }
        let mut seen = self.seen();
        seen.has_costs |= cost != 1.0;
        seen.largest_cost = seen.largest_cost.max(cost);
        drop(seen);
        self.admit(cost, u32::MAX)?;
        self.scale.cost(cost)
    }

    fn estimate(&self, state: &State) -> Result<i64> {
        let state = self.number(state);
        let estimate = self.model.estimate(state)?.unwrap_or(0.0);
        if estimate.is_nan() {
            let name = self.model.name(state);
            return Err(invalid!("the estimate of {name} is no number", "{name} 的估计值不是数"));
        }
        self.admit(estimate.abs(), ROOT_PLACES)?;
        Ok(self.scale.units(estimate, f64::floor).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE) as i64)
    }
}

impl Puzzle for ModelPuzzle {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[0])
    }

    /// An action holds the label, counted from 1, above the state that it leads to.
    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let (from, mut next) = (self.number(state), [0]);
        for (to, label, cost) in self.model.moves(from)? {
            self.seen().has_labels |= label.is_some();
            let label = label.map_or(0, |label| u64::from(label) + 1);
            self.number.set(&mut next, to.into());
            moves.add_to(Action(label << 32 | u64::from(to)), self.units(from, cost)?, &next)?;
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        let state = self.number(state);
        Ok(match self.model.danger(state)? {
            Some(_) => Status::Unsafe,
            None if self.model.is_goal(state)? => Status::Goal,
            None => Status::Safe,
        })
    }

    fn move_label(&self, from: &State, action: Action, _lang: Lang) -> String {
        match ((action.0 >> 32) as u32).checked_sub(1) {
            Some(label) => self.model.label(label),
            None => [self.number(from), action.0 as u32].map(|end| self.model.name(end)).join("→"),
        }
    }

    fn title(&self, lang: Lang) -> String {
        self.model.title().unwrap_or_else(|| tr!(lang, "My model", "自编模型"))
    }

    fn unsafe_reason(&self, state: &State, lang: Lang) -> String {
        let reason = self.model.danger(self.number(state)).ok().flatten();
        let usual = || tr!(lang, "breaks the puzzle's rules", "违反约束条件");
        reason.filter(|reason| !reason.is_empty()).unwrap_or_else(usual)
    }

    /// The estimates are for the model's own goal.
    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let description = text!("the model's own estimate", "模型自己的估计函数");
        (self.scale.has_estimates && goal.is_none())
            .then(|| Heuristic::new(description, |state| self.estimate(state)))
    }

    fn cost_scale(&self) -> u64 {
        self.scale.one().into()
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}

impl ModelPuzzle {
    /// Takes the cheapest move to each state in turn.
    fn walk(&self, start: &State, states: &[Vec<u64>]) -> Result<Followed> {
        let (mut path, mut moves) = (vec![(start.to_vec(), 0)], Moves::default());
        let name = |state: &State| self.model.name(self.number(state));
        let mut obstacle = (states[0] != start)
            .then(|| text!("the path must begin at {}", "路径应从 {} 开始", name(start)));
        for next in &states[1..] {
            let (here, so_far) = path[path.len() - 1].clone();
            if obstacle.is_some() || self.status(&here)? == Status::Unsafe {
                break;
            }
            moves.clear();
            self.moves(&here, &mut moves)?;
            let joining = (0..moves.states.len()).filter(|&at| moves.states[at] == next[0]);
            match joining.map(|at| moves.cost(at)).min() {
                Some(cost) => path.push((next.clone(), so_far + cost)),
                None => {
                    obstacle = Some(text!("no move leads to {}", "没有到 {} 的操作", name(next)))
                }
            }
        }
        Ok(Followed { length: states.len() - 1, path, obstacle })
    }
}

impl Lesson for ModelPuzzle {
    /// A plan has the name of a state on each line.
    fn follow(&self, start: &State, plan: &str) -> Option<Result<Followed>> {
        let states: Result<Vec<_>> = plan.split('\n').map(|name| self.schema.parse(name)).collect();
        Some(states.and_then(|states| self.walk(start, &states)))
    }

    fn has_costs(&self) -> Option<bool> {
        Some(self.seen().has_costs)
    }
}

impl Art for ModelPuzzle {
    fn names_moves(&self) -> bool {
        self.seen().has_labels
    }

    fn estimate_shown(&self, state: &State, goal: Option<&Goal>) -> Option<i64> {
        self.heuristic(goal)?;
        self.status(state).ok().filter(|&status| status != Status::Unsafe)?;
        self.estimate(state).ok()
    }
}
