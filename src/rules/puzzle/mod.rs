//! A ground rule file as one more puzzle.

mod lesson;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::code::{Code, Fault, Outcome, Slot, Slots, Trouble, fault};
use super::ground::{Effect, GroundRule, Meaning, Origin, Vocabulary};
use super::machine::{Compiled, compile};
use super::problem::SourceText;
use super::scene;
use super::sieve::Sieve;
use crate::error::{Error, Result};
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, Notation, Puzzle, Schema,
    State, Status, Text, text,
};

enum Effects {
    /// Distinct fields get values that are known to fit.
    Fixed(Vec<(Field, i64)>),
    Computed(Vec<Effect<Compiled>>),
}

struct Runnable {
    origin: usize,
    bindings: Vec<Meaning>,
    /// What the sieve left of the condition.
    condition: Option<Compiled>,
    effects: Effects,
    cost: Option<Compiled>,
}

/// What always holds, or costs 1, is not compiled.
#[inline]
fn or_one(code: &Option<Compiled>, state: &State) -> Outcome {
    code.as_ref().map_or(Ok(1), |code| code(state))
}

/// Rules, or unsafe lines, ready to run.
pub struct RuleSet {
    origins: Vec<Origin>,
    rules: Vec<Runnable>,
    sieve: Sieve,
}

impl RuleSet {
    pub fn new(
        origins: Vec<Origin>,
        ground: Vec<GroundRule>,
        Vocabulary { schema, slots, .. }: &Vocabulary,
    ) -> Self {
        let (mut sieve, mut scratch) = (Sieve::default(), schema.pack(&[]));
        let unless_one = |code: Code| (!code.is(1)).then(|| compile(&code, slots));
        let runnable = |(index, rule): (usize, GroundRule)| Runnable {
            origin: rule.origin,
            bindings: rule.bindings,
            condition: unless_one(sieve.absorb(index, rule.condition, slots, &mut scratch)),
            effects: Effects::new(&rule.effects, slots),
            cost: unless_one(rule.cost),
        };
        Self { origins, rules: ground.into_iter().enumerate().map(runnable).collect(), sieve }
    }
}

impl Effects {
    fn new(effects: &[Effect<Code>], slots: &Slots) -> Self {
        let mut assigned = rustc_hash::FxHashSet::default();
        let fixed = |effect: &Effect<Code>| match *effect {
            Effect {
                condition: Code::Constant(1),
                slot: Code::Constant(slot),
                value: Code::Constant(value),
                ..
            } if assigned.insert(slot) => {
                Some((slots[slot as usize].field, slots[slot as usize].stored(value)?))
            }
            _ => None,
        };
        let computed = |Effect { condition, slot, value, span }: &Effect<Code>| {
            let [condition, slot, value] =
                [condition, slot, value].map(|code| compile(code, slots));
            Effect { condition, slot, value, span: *span }
        };
        effects
            .iter()
            .map(fixed)
            .collect::<Option<_>>()
            .map_or_else(|| Self::Computed(effects.iter().map(computed).collect()), Self::Fixed)
    }

    /// Every right-hand side reads `old`.
    #[inline]
    fn apply(&self, old: &State, new: &mut State, slots: &[Slot]) -> Outcome<()> {
        match self {
            Self::Fixed(changes) => {
                changes.iter().for_each(|&(field, stored)| field.set(new, stored))
            }
            Self::Computed(effects) => {
                let mut assigned = [0_u64; super::ground::MAX_VARIABLES.div_ceil(64)];
                for effect in effects {
                    if (effect.condition)(old)? == 0 {
                        continue;
                    }
                    let (slot, value) = ((effect.slot)(old)? as usize, (effect.value)(old)?);
                    // Only PDDL's facts lie further on, and each of those has one effect.
                    if let Some(bits) = assigned.get_mut(slot / 64) {
                        if *bits >> (slot % 64) & 1 == 1 {
                            return Err(fault(effect.span, Trouble::AssignedTwice(slot)));
                        }
                        *bits |= 1 << (slot % 64);
                    }
                    slots[slot].field.set(
                        new,
                        slots[slot]
                            .stored(value)
                            .ok_or_else(|| fault(effect.span, Trouble::OutOfRange(slot, value)))?,
                    );
                }
            }
        }
        Ok(())
    }
}

pub struct RulePuzzle {
    pub source: Arc<SourceText>,
    pub vocabulary: Vocabulary,
    pub rules: RuleSet,
    pub dangers: RuleSet,
    pub goal: Compiled,
    pub least_cost: u32,
    pub about: About,
}

/// What a file tells besides its rules.
#[derive(Default)]
pub struct About {
    pub board: Option<scene::Board>,
    pub shows_facts: bool,
    pub title: Text,
    pub story: Option<Text>,
    /// Where the title shows a parameter of the goal.
    pub title_without_goal: Option<Text>,
    pub goal: String,
    /// The size of the unsafe lines and the goal, written out.
    pub status_steps: usize,
    /// With its text.
    pub estimate: Option<(Compiled, String)>,
}

impl RulePuzzle {
    #[cold]
    fn failure(&self, fault: &Fault, place: Text, state: &State) -> Error {
        let [place, zh] = place.both();
        let notation = if self.about.shows_facts { Notation::Facts } else { Notation::Tuple };
        let label = self.schema().label(state, notation, Lang::En);
        let place = text!("in {place}, at the state {label}", "在状态 {label} 下计算{zh}时");
        self.source.error(self.vocabulary.explain(fault)).context(place)
    }

    fn rule_failure(&self, fault: &Fault, set: &RuleSet, rule: &Runnable, state: &State) -> Error {
        let (name, bindings) =
            (&set.origins[rule.origin].name, self.bindings(set, rule, state, Lang::En));
        let place = match bindings.as_str() {
            "" => text!("rule '{name}'", "规则“{name}”"),
            _ => text!("rule '{name}' with {bindings}", "规则“{name}”（{bindings}）"),
        };
        self.failure(fault, place, state)
    }

    fn words(&self, meaning: &Meaning, state: &State, lang: Lang) -> String {
        match meaning {
            Meaning::Value(value) => compile(&value.code, &self.vocabulary.slots)(state)
                .map_or_else(
                    |_| "?".to_owned(),
                    |number| self.vocabulary.words(value.kind, number, lang),
                ),
            Meaning::Set(group) if group.len() > 0 => lang.list(
                &group
                    .values()
                    .map(|member| self.vocabulary.words(group.kind, member, lang))
                    .collect::<Vec<_>>(),
            ),
            _ => "∅".to_owned(),
        }
    }

    fn label(&self, set: &RuleSet, rule: &Runnable, state: &State, lang: Lang) -> String {
        set.origins[rule.origin]
            .label
            .fill(lang, |hole| self.words(&rule.bindings[hole], state, lang))
    }

    fn bindings(&self, set: &RuleSet, rule: &Runnable, state: &State, lang: Lang) -> String {
        let origin = &set.origins[rule.origin];
        let pairs = origin.label.names.iter().zip(&rule.bindings).take(origin.bound);
        pairs
            .map(|(name, meaning)| format!("{name} = {}", self.words(meaning, state, lang)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The first unsafe line that holds.
    #[inline]
    fn danger(&self, state: &State) -> Result<Option<&Runnable>> {
        let holding = |index: usize| {
            let danger = &self.dangers.rules[index];
            match or_one(&danger.condition, state) {
                Ok(truth) => (truth != 0).then_some(Ok(danger)),
                Err(fault) => Some(Err(self.rule_failure(&fault, &self.dangers, danger, state))),
            }
        };
        self.dangers.sieve.find_map(state, holding).transpose()
    }

    #[inline]
    fn fire(&self, index: usize, state: &State, moves: &mut Moves) -> Result<()> {
        let rule = &self.rules.rules[index];
        let failed = |fault: Box<Fault>| self.rule_failure(&fault, &self.rules, rule, state);
        let Some(cost) = self.cost(rule, state).map_err(failed)? else {
            return Ok(());
        };
        let before = moves.actions.len();
        let mut applied = Ok(());
        moves.add_with_cost(Action(index as u64), cost, state, |next| {
            applied = rule.effects.apply(state, next, &self.vocabulary.slots)
        })?;
        let has_fired = &self.rules.origins[rule.origin].has_fired;
        // Storing every time would make threads fight over the flag.
        if moves.actions.len() > before && !has_fired.load(Ordering::Relaxed) {
            has_fired.store(true, Ordering::Relaxed);
        }
        applied.map_err(failed)
    }

    /// The state after a rule that applies, even if it is the same, and the cost.
    pub fn take(&self, index: usize, state: &State) -> Result<(Vec<u64>, u32)> {
        let (rule, mut next) = (&self.rules.rules[index], state.to_vec());
        let cost = rule
            .effects
            .apply(state, &mut next, &self.vocabulary.slots)
            .and_then(|()| self.cost(rule, state));
        let cost = cost.map_err(|fault| self.rule_failure(&fault, &self.rules, rule, state))?;
        Ok((next, cost.unwrap_or(0)))
    }

    /// The rule's cost, if it applies.
    #[inline]
    fn cost(&self, rule: &Runnable, state: &State) -> Outcome<Option<u32>> {
        if or_one(&rule.condition, state)? == 0 {
            return Ok(None);
        }
        let cost = or_one(&rule.cost, state)?;
        let fitting = u32::try_from(cost).ok().filter(|&cost| cost >= self.least_cost);
        fitting.map(Some).ok_or_else(|| {
            fault(
                self.rules.origins[rule.origin].cost_span,
                Trouble::BadCost(cost, self.least_cost),
            )
        })
    }
}

impl Puzzle for RulePuzzle {
    fn schema(&self) -> &Schema {
        &self.vocabulary.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema().pack(&self.vocabulary.start)
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        self.rules
            .sieve
            .find_map(state, |index| self.fire(index, state, moves).err())
            .map_or(Ok(()), Err)
    }

    fn status(&self, state: &State) -> Result<Status> {
        if self.danger(state)?.is_some() {
            return Ok(Status::Unsafe);
        }
        let is_goal = (self.goal)(state)
            .map_err(|fault| self.failure(&fault, text!("the goal", "目标条件"), state))?;
        Ok(if is_goal == 0 { Status::Safe } else { Status::Goal })
    }

    fn move_label(&self, from: &State, action: Action, lang: Lang) -> String {
        self.label(&self.rules, &self.rules.rules[action.0 as usize], from, lang)
    }

    fn title(&self, lang: Lang) -> String {
        self.about.title.get(lang).to_owned()
    }

    fn unsafe_reason(&self, state: &State, lang: Lang) -> String {
        self.danger(state)
            .ok()
            .flatten()
            .map(|danger| self.label(&self.dangers, danger, state, lang))
            .unwrap_or_default()
    }

    fn heuristic(&self, _goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let (estimate, text) = self.about.estimate.as_ref()?;
        let explained = move |state: &State| {
            estimate(state).map_err(|fault| {
                self.failure(&fault, text!("the estimate", "estimate 语句"), state)
            })
        };
        Some(Heuristic::new(text.as_str(), explained))
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }

    fn known_facts(&self) -> &dyn KnownFacts {
        self
    }
}
