//! The monkey and the banana, as a production system of five rules.

mod lesson;
mod theory;

use super::heuristic::{Formula, ZERO};
use super::{Builtin, parameter};
use crate::error::Result;
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, OwnedPuzzle, Puzzle,
    Schema, Settings, State, Status, text, tr,
};

pub const ENTRY: Builtin = Builtin {
    name: "monkey",
    aliases: &["banana", "monkey-banana", "monkey-and-banana", "mb"],
    title: ["Monkey and banana", "猴子摘香蕉"],
    parameters: &[parameter(
        "n",
        "3",
        "places in the room: a, b, c, …",
        "房间里的位置数：a、b、c……",
    )],
    heuristics: &[SUBGOALS, ZERO],
    named_by: &[],
    lab_asks: &["start"],
    build,
};

const SUBGOALS: Formula = Formula::admissible(
    "subgoals",
    "how many are left of: box under the banana, monkey on it there, banana held",
    "尚未达成的子目标数：箱子在香蕉下、猴子在该处爬上箱子、摘到香蕉",
);

const PLACES: &str = "abcdefghijklmnopqrstuvwxyz";

/// Each is called as it is here.
#[derive(Clone, Copy, Debug)]
enum Rule {
    Goto,
    Pushbox,
    Climbbox,
    Climbdown,
    Grasp,
}

const RULES: [Rule; 5] = [Rule::Goto, Rule::Pushbox, Rule::Climbbox, Rule::Climbdown, Rule::Grasp];

/// A rule in predicates, for particular places or for variables: the operator, its condition,
/// its delete list and its add list.
type Production = [String; 4];

impl Rule {
    fn action(self, to: i64) -> Action {
        Action(self as u64 | (to as u64) << 8)
    }

    /// The rule, and the place where it leaves the monkey.
    fn of(action: Action) -> (Self, &'static str) {
        (RULES[usize::from(action.0 as u8) % RULES.len()], place((action.0 >> 8) as i64))
    }

    fn number(self) -> usize {
        self as usize + 1
    }

    fn production(self, from: &str, to: &str) -> Production {
        let monkey = |at| format!("SITE(Monkey,{at})");
        let both = |at, joint| format!("SITE(Monkey,{at}){joint}SITE(Box,{at})");
        let beside_box = format!("¬ON(Monkey) ∧ {}", both(from, " ∧ "));
        match self {
            Self::Goto => [
                format!("Goto({from},{to})"),
                format!("¬ON(Monkey) ∧ {}", monkey(from)),
                monkey(from),
                monkey(to),
            ],
            Self::Pushbox => {
                [format!("Pushbox({from},{to})"), beside_box, both(from, ", "), both(to, ", ")]
            }
            Self::Climbbox => {
                ["Climbbox", &beside_box, "¬ON(Monkey)", "ON(Monkey)"].map(String::from)
            }
            Self::Climbdown => {
                ["Climbdown", "ON(Monkey)", "ON(Monkey)", "¬ON(Monkey)"].map(String::from)
            }
            Self::Grasp => [
                "Grasp".to_owned(),
                format!("ON(Monkey) ∧ SITE(Box,{from}) ∧ HANG(Banana,{from})"),
                format!("¬HOLDS(Monkey), HANG(Banana,{from})"),
                format!("HOLDS(Monkey), ¬HANG(Banana,{from})"),
            ],
        }
    }

    fn written(self) -> String {
        let [operator, needs, ..] = self.with_variables();
        format!("r{}: IF {needs} THEN {operator}", self.number())
    }

    fn with_variables(self) -> Production {
        match self {
            Self::Goto => self.production("u", "v"),
            Self::Pushbox => self.production("v", "w"),
            _ => self.production("w", "w"),
        }
    }
}

fn place(index: i64) -> &'static str {
    PLACES.get(index as usize..=index as usize).unwrap_or("?")
}

struct Monkey {
    schema: Schema,
    heuristic: Formula,
    monkey: Field,
    banana: Field,
    the_box: Field,
    on: Field,
    holds: Field,
    places: i64,
}

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let places = settings.number("n", 3, 1..=PLACES.len() as i64)?;
    let names: Vec<_> = (0..places).map(place).collect();
    let (heuristic, mut schema) = Formula::read(settings, ENTRY.heuristics)?;
    let monkey = schema.choice("monkey", text!("the monkey's place", "猴子的位置"), &names);
    let banana = schema.choice("banana", text!("the banana's place", "香蕉的位置"), &names);
    let the_box = schema.choice("box", text!("the box's place", "箱子的位置"), &names);
    let on = schema.number("on", text!("on the box", "是否在箱子上"), 0..=1);
    let holds = schema.number("holds", text!("holds the banana", "是否摘到香蕉"), 0..=1);
    schema.key = Some(text!(
        "three places, then 1 if the monkey is on the box, and 1 if it holds the banana",
        "猴子、香蕉、箱子的位置；猴子在箱子上时 on 为 1，摘到香蕉时 holds 为 1",
    ));
    Ok(Box::new(Monkey { schema, heuristic, monkey, banana, the_box, on, holds, places }))
}

impl Monkey {
    /// Those of the monkey, the banana and the box.
    fn places_in(&self, state: &State) -> [&str; 3] {
        [self.monkey, self.banana, self.the_box].map(|field| place(field.get(state)))
    }

    fn production(&self, from: &State, action: Action) -> Production {
        let (rule, to) = Rule::of(action);
        rule.production(place(self.monkey.get(from)), to)
    }
}

impl Puzzle for Monkey {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        let last = self.places - 1;
        self.schema.pack(&[0, last.min(1), last.min(2), 0, 0])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let here = self.monkey.get(state);
        if self.holds.get(state) == 1 {
            return Ok(());
        }
        if self.on.get(state) == 1 {
            moves.add(Rule::Climbdown.action(here), state, |next| self.on.set(next, 0))?;
            if self.banana.get(state) == here {
                moves.add(Rule::Grasp.action(here), state, |next| self.holds.set(next, 1))?;
            }
            return Ok(());
        }
        for to in 0..self.places {
            moves.add(Rule::Goto.action(to), state, |next| self.monkey.set(next, to))?;
        }
        if self.the_box.get(state) == here {
            for to in 0..self.places {
                moves.add(Rule::Pushbox.action(to), state, |next| {
                    self.monkey.set(next, to);
                    self.the_box.set(next, to);
                })?;
            }
            moves.add(Rule::Climbbox.action(here), state, |next| self.on.set(next, 1))?;
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(if self.holds.get(state) == 1 { Status::Goal } else { Status::Safe })
    }

    fn move_label(&self, from: &State, action: Action, _lang: Lang) -> String {
        let [operator, ..] = self.production(from, action);
        operator
    }

    fn title(&self, lang: Lang) -> String {
        let (title, n) = (lang.pick("Monkey and banana", "猴子摘香蕉问题"), self.places);
        if n == 3 { title.into() } else { tr!(lang, "{title} (n = {n})", "{title}（n = {n}）") }
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        let ((rule, to), from) = (Rule::of(action), place(self.monkey.get(from)));
        match rule {
            Rule::Goto => {
                tr!(lang, "the monkey walks from {from} to {to}", "猴子从 {from} 走到 {to}")
            }
            Rule::Pushbox => tr!(
                lang,
                "the monkey pushes the box from {from} to {to}",
                "猴子把箱子从 {from} 推到 {to}"
            ),
            Rule::Climbbox => tr!(lang, "the monkey climbs onto the box", "猴子爬上箱子"),
            Rule::Climbdown => tr!(lang, "the monkey climbs down", "猴子爬下箱子"),
            Rule::Grasp => tr!(lang, "the monkey grasps the banana", "猴子摘到香蕉"),
        }
    }

    fn two_way_label(&self, from: &State, action: Action, _lang: Lang) -> Option<String> {
        let ((rule, to), from) = (Rule::of(action), place(self.monkey.get(from)));
        match rule {
            Rule::Goto | Rule::Pushbox => {
                Some(format!("{rule:?}\n{}↔{}", from.min(to), from.max(to)))
            }
            Rule::Climbbox | Rule::Climbdown => Some("Climbbox /\nClimbdown".to_owned()),
            Rule::Grasp => None,
        }
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let goal = goal.cloned();
        Some(self.heuristic.with(move |state| match &goal {
            Some(goal) => i64::from(!goal.matches(state)),
            None if self.holds.get(state) == 1 => 0,
            None if self.the_box.get(state) == self.banana.get(state) => 2 - self.on.get(state),
            None => 3,
        }))
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn known_facts(&self) -> &dyn KnownFacts {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}
