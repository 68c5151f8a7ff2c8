//! The monkey and the banana, as a production system of five rules.

use super::art::{self, sprites};
use super::heuristic::{Heuristic, ZERO};
use super::{Builtin, parameter};
use crate::error::Result;
use crate::puzzle::{
    Action, Course, Field, Lang, Moves, Notation, Operator, Puzzle, Remark, Schema, Settings,
    State, Status, Text, tr,
};
use crate::shape::Scene;
use crate::shape::{Color, Item};
use kurbo::{Line, Rect};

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

const SUBGOALS: Heuristic = Heuristic {
    name: "subgoals",
    meaning: [
        "how many are left of: box under the banana, monkey on it there, banana held",
        "尚未达成的子目标数：箱子在香蕉下、猴子在该处爬上箱子、摘到香蕉",
    ],
};

const PLACES: &str = "abcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Goto,
    Pushbox,
    Climbbox,
    Climbdown,
    Grasp,
}

const RULES: [Rule; 5] = [
    Rule::Goto,
    Rule::Pushbox,
    Rule::Climbbox,
    Rule::Climbdown,
    Rule::Grasp,
];

/// A rule in predicates, for particular places or for variables.
struct Production {
    operator: String,
    needs: String,
    deletes: String,
    adds: String,
}

impl Rule {
    fn action(self, to: i64) -> Action {
        Action(self as u64 | (to as u64) << 8)
    }

    /// The rule, and the place where it leaves the monkey.
    fn of(action: Action) -> (Self, &'static str) {
        (
            RULES[usize::from(action.0 as u8) % RULES.len()],
            place((action.0 >> 8) as i64),
        )
    }

    fn number(self) -> usize {
        self as usize + 1
    }

    fn production(self, from: &str, to: &str) -> Production {
        let monkey = |at| format!("SITE(Monkey,{at})");
        let both = |at, joint| format!("SITE(Monkey,{at}){joint}SITE(Box,{at})");
        let beside_box = format!("¬ON(Monkey) ∧ {}", both(from, " ∧ "));
        let [operator, needs, deletes, adds] = match self {
            Self::Goto => [
                format!("Goto({from},{to})"),
                format!("¬ON(Monkey) ∧ {}", monkey(from)),
                monkey(from),
                monkey(to),
            ],
            Self::Pushbox => [
                format!("Pushbox({from},{to})"),
                beside_box,
                both(from, ", "),
                both(to, ", "),
            ],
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
        };
        Production {
            operator,
            needs,
            deletes,
            adds,
        }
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
    heuristic: Heuristic,
    monkey: Field,
    banana: Field,
    the_box: Field,
    on: Field,
    holds: Field,
    places: i64,
}

fn build(settings: &mut Settings) -> Result<Box<dyn Puzzle>> {
    let places = settings.number("n", 3, 1..=PLACES.len() as i64)?;
    let names: Vec<_> = (0..places).map(place).collect();
    let mut schema = Schema::new();
    let monkey = schema.choice(
        "monkey",
        Text::new("the monkey's place", "猴子的位置"),
        &names,
    );
    let banana = schema.choice(
        "banana",
        Text::new("the banana's place", "香蕉的位置"),
        &names,
    );
    let the_box = schema.choice("box", Text::new("the box's place", "箱子的位置"), &names);
    let on = schema.number("on", Text::new("on the box", "是否在箱子上"), 0..=1);
    let holds = schema.number(
        "holds",
        Text::new("holds the banana", "是否摘到香蕉"),
        0..=1,
    );
    schema.key = Some(Text::new(
        "three places, then 1 if the monkey is on the box, and 1 if it holds the banana",
        "猴子、香蕉、箱子的位置；猴子在箱子上时 on 为 1，摘到香蕉时 holds 为 1",
    ));
    let heuristic = Heuristic::read(settings, ENTRY.heuristics)?;
    Ok(Box::new(Monkey {
        schema,
        heuristic,
        monkey,
        banana,
        the_box,
        on,
        holds,
        places,
    }))
}

impl Monkey {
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
            moves.add(Rule::Climbdown.action(here), state, |next| {
                self.on.set(next, 0)
            })?;
            if self.banana.get(state) == here {
                moves.add(Rule::Grasp.action(here), state, |next| {
                    self.holds.set(next, 1)
                })?;
            }
            return Ok(());
        }
        for to in 0..self.places {
            moves.add(Rule::Goto.action(to), state, |next| {
                self.monkey.set(next, to)
            })?;
        }
        if self.the_box.get(state) == here {
            for to in 0..self.places {
                moves.add(Rule::Pushbox.action(to), state, |next| {
                    self.monkey.set(next, to);
                    self.the_box.set(next, to);
                })?;
            }
            moves.add(Rule::Climbbox.action(here), state, |next| {
                self.on.set(next, 1)
            })?;
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(if self.holds.get(state) == 1 {
            Status::Goal
        } else {
            Status::Safe
        })
    }

    fn move_label(&self, from: &State, action: Action, _lang: Lang) -> String {
        self.production(from, action).operator
    }

    fn title(&self, lang: Lang) -> String {
        match self.places {
            3 => tr!(lang, "Monkey and banana", "猴子摘香蕉问题"),
            n => tr!(
                lang,
                "Monkey and banana (n = {n})",
                "猴子摘香蕉问题（n = {n}）"
            ),
        }
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        let ((rule, to), from) = (Rule::of(action), place(self.monkey.get(from)));
        match rule {
            Rule::Goto => tr!(
                lang,
                "the monkey walks from {from} to {to}",
                "猴子从 {from} 走到 {to}"
            ),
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
        let (first, second) = (from.min(to), from.max(to));
        match rule {
            Rule::Goto => Some(format!("Goto\n{first}↔{second}")),
            Rule::Pushbox => Some(format!("Pushbox\n{first}↔{second}")),
            Rule::Climbbox | Rule::Climbdown => Some("Climbbox /\nClimbdown".to_owned()),
            Rule::Grasp => None,
        }
    }

    fn course(&self) -> &dyn Course {
        self
    }
}

impl Course for Monkey {
    fn notation(&self) -> Notation {
        Notation::Tuple
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(
            lang,
            "the monkey walks (Goto) or pushes the box (Pushbox) between two places",
            "Goto 走动，Pushbox 推箱子，Climbbox 爬上箱子，Climbdown 爬下箱子，Grasp 摘香蕉"
        ))
    }

    fn malformed(&self, state: &State) -> Option<String> {
        let (monkey, the_box) = (
            place(self.monkey.get(state)),
            place(self.the_box.get(state)),
        );
        (self.on.get(state) == 1 && monkey != the_box).then(|| {
            format!("the monkey at {monkey} cannot be on the box, which stands at {the_box}")
        })
    }

    fn may_begin(&self, values: &[i64], start: &State) -> bool {
        // The banana stays where it hangs.
        values
            .get(1)
            .is_none_or(|&banana| banana == self.banana.get(start))
    }

    fn scene(&self, state: &State) -> Option<Scene> {
        const PLACE: f64 = 2.5;
        const FLOOR: f64 = 4.4;
        let width = PLACE * self.places as f64;
        let x = |field: Field| PLACE * (field.get(state) as f64 + 0.5);
        let mut scene = Scene::blank(width, FLOOR + 1.05);
        scene.patch(Rect::new(0.0, 0.0, width, FLOOR), Color(0xf7f3ea));
        scene.patch(Rect::new(0.0, FLOOR, width, FLOOR + 1.05), Color(0xe2dccd));
        for index in 0..self.places {
            scene.write(
                place(index),
                (PLACE * (index as f64 + 0.5), FLOOR + 0.48),
                art::TEXT,
            );
        }
        let is_on_box = self.on.get(state) == 1;
        let aside = if !is_on_box && self.monkey.get(state) == self.the_box.get(state) {
            0.6
        } else {
            0.0
        };
        scene.stand(sprites::BOX, (x(self.the_box) + aside, FLOOR));
        let feet = (
            x(self.monkey) - aside,
            if is_on_box { FLOOR - 1.2 } else { FLOOR },
        );
        let is_held = self.holds.get(state) == 1;
        scene.items.push(Item::line(
            Line::new((x(self.banana), 0.0), (x(self.banana), 0.25)),
            art::OUTLINE,
        ));
        scene.stand(sprites::MONKEY, feet);
        scene.stand(
            sprites::BANANA,
            if is_held {
                (feet.0 + 0.6, feet.1 - 2.2)
            } else {
                (x(self.banana), 0.2)
            },
        );
        Some(scene)
    }

    fn heuristic(&self, lang: Lang) -> Option<String> {
        Some(self.heuristic.describe(lang))
    }

    fn estimate(&self, state: &State, goal: Option<&State>) -> Result<i64> {
        let is_placed = self.the_box.get(state) == self.banana.get(state);
        Ok(match (self.heuristic, goal) {
            (SUBGOALS, Some(goal)) => i64::from(state != goal),
            (SUBGOALS, None) if self.holds.get(state) == 0 => {
                if is_placed {
                    2 - self.on.get(state)
                } else {
                    3
                }
            }
            _ => 0,
        })
    }

    fn statement(&self, lang: Lang) -> Option<String> {
        let places = self.places;
        Some(tr!(
            lang,
            "A room has {places} places, a monkey, a box, and a banana that hangs from the ceiling. The monkey can walk, push the box and climb it, and can grasp the banana only from the top of the box.",
            "房间里有 {places} 个位置、一只猴子、一个箱子和一根挂在天花板上的香蕉。猴子可以走动、推箱子、爬上爬下，只有站在香蕉下方的箱子上才能摘到香蕉。"
        ))
    }

    fn peas(&self, lang: Lang) -> Option<[&'static str; 4]> {
        Some(lang.pick(
            [
                "holding the banana, on the box",
                "the places of the box and the banana",
                "move, push, climb, grasp",
                "SITE, HANG, ON, HOLDS",
            ],
            [
                "站在箱子上摘到香蕉",
                "箱子和香蕉的位置",
                "走动、推箱子、爬箱子、摘香蕉",
                "SITE、HANG、ON、HOLDS",
            ],
        ))
    }

    fn why_no_move(&self, from: &State, to: &State, lang: Lang) -> Option<String> {
        let changes = |field: Field| field.get(from) != field.get(to);
        let is_beside_box = self.monkey.get(from) == self.the_box.get(from);
        let can_reach = self.on.get(from) == 1 && self.the_box.get(from) == self.banana.get(from);
        let why = match () {
            () if changes(self.banana) => ["the banana stays where it hangs", "香蕉的位置不会改变"],
            () if changes(self.holds) && !can_reach => [
                "the monkey is not on the box under the banana",
                "猴子没有站在香蕉下方的箱子上",
            ],
            () if changes(self.monkey) && self.on.get(from) == 1 => {
                ["the monkey must climb down first", "猴子必须先爬下箱子"]
            }
            () if (changes(self.the_box) || changes(self.on)) && !is_beside_box => {
                ["the monkey is not at the box", "猴子不在箱子旁边"]
            }
            () => return None,
        };
        Some(lang.pick(why[0], why[1]).to_owned())
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(RULES.into_iter().map(move |rule| {
            let Production {
                operator,
                needs,
                deletes,
                adds,
            } = rule.with_variables();
            Operator {
                name: format!("r{} {operator}", rule.number()),
                condition: needs,
                effect: tr!(
                    lang,
                    "delete {deletes}; add {adds}",
                    "删除 {deletes}；添加 {adds}"
                ),
            }
        }))
    }

    fn predicates(&self, state: &State) -> Option<String> {
        let not = |is_false: bool| if is_false { "¬" } else { "" };
        let holds = self.holds.get(state) == 1;
        Some(format!(
            "SITE(Monkey,{}) ∧ {}HANG(Banana,{}) ∧ SITE(Box,{}) ∧ {}ON(Monkey) ∧ {}HOLDS(Monkey)",
            place(self.monkey.get(state)),
            not(holds),
            place(self.banana.get(state)),
            place(self.the_box.get(state)),
            not(self.on.get(state) == 0),
            not(!holds),
        ))
    }

    fn explain(&self, from: &State, action: Action, lang: Lang) -> Vec<Remark> {
        let rule = Rule::of(action).0;
        let (general, bound) = (rule.with_variables(), self.production(from, action));
        vec![
            (
                tr!(lang, "Rule", "规则"),
                format!(
                    "r{}: IF {} THEN {}",
                    rule.number(),
                    general.needs,
                    general.operator
                ),
            ),
            (tr!(lang, "Operator", "算符"), bound.operator),
            (tr!(lang, "Preconditions", "前提条件"), bound.needs),
            (tr!(lang, "Delete list", "删除表"), bound.deletes),
            (tr!(lang, "Add list", "添加表"), bound.adds),
        ]
    }
}
