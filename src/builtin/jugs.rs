//! Water jugs.

use super::heuristic::{Formula, ZERO};
use super::{Builtin, art, parameter};
use crate::error::{Result, invalid};
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, Operator, OwnedPuzzle,
    Puzzle, Remark, Schema, Settings, State, Status, Text, text, tr, whole_number,
};
use crate::shape::{Color, Item, Scene, Stroke};
use kurbo::{BezPath, Rect};

pub const ENTRY: Builtin = Builtin {
    name: "jugs",
    aliases: &["jug", "water-jugs", "water-jug", "water", "倒水", "量水"],
    title: ["Water jugs", "量水问题"],
    parameters: &[
        parameter("sizes", "4,3", "what each jug holds", "各水壶的容量")
            .label("Sizes of the jugs", "各水壶的容量"),
        parameter("target", "2", "the amount wanted in any jug", "要在任一水壶中量出的水量")
            .label("Amount wanted", "要量出的水量"),
        parameter(
            "tap",
            "on",
            "off leaves only pouring; use it with a start of your own",
            "off：只能互相倒水，配合自定的初始状态使用",
        )
        .label("Jugs may be", "水壶可以")
        .choices(&[
            ["filled, emptied and poured", "装满、倒空、互倒"],
            ["only poured into each other", "只能互相倒水"],
        ]),
    ],
    heuristics: &[LOOKAHEAD, ZERO],
    named_by: &[],
    lab_asks: &["sizes", "target"],
    build,
};

const LOOKAHEAD: Formula = Formula::admissible(
    "lookahead",
    "0 at a goal, 1 if one move reaches a goal, else 2",
    "目标状态为 0，一步可达目标为 1，否则为 2",
);

const MAX_JUGS: usize = 26;
const MAX_SIZE: i64 = 1_000_000_000;

#[derive(Clone, Copy)]
enum Step {
    Fill(usize),
    Empty(usize),
    Pour(usize, usize),
}

struct Jugs {
    schema: Schema,
    heuristic: Formula,
    water: Vec<Field>,
    sizes: Vec<i64>,
    target: i64,
    has_tap: bool,
    /// In move order. An `Action` is an index into this.
    steps: Vec<Step>,
}

fn letter(jug: usize) -> char {
    char::from(b'A' + jug as u8)
}

fn joined(sizes: &[i64], separator: &str) -> String {
    sizes.iter().map(i64::to_string).collect::<Vec<_>>().join(separator)
}

fn read_sizes(text: &str) -> Result<Vec<i64>> {
    let sizes = text.split([',', ' ', '、', ';']).filter(|size| !size.is_empty());
    let sizes: Vec<_> =
        sizes.map(|size| whole_number("sizes", size, 1..=MAX_SIZE)).collect::<Result<_>>()?;
    match sizes.len() {
        1..=MAX_JUGS => Ok(sizes),
        _ => Err(invalid!(
            "sizes lists 1 to {MAX_JUGS} jugs, such as 4,3",
            "sizes 应列出 1 到 {MAX_JUGS} 个水壶的容量，如 4,3"
        )),
    }
}

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let sizes = settings.read("sizes", vec![4, 3], read_sizes, |sizes| joined(sizes, ","))?;
    let target = settings.number("target", 2, 0..=MAX_SIZE)?;
    let jugs = 0..sizes.len();
    let (mut steps, has_tap) = (Vec::new(), settings.choice("tap", &["on", "off"])? == 0);
    if has_tap {
        steps.extend(jugs.clone().map(Step::Fill).chain(jugs.clone().map(Step::Empty)));
    }
    for from in jugs.clone() {
        steps.extend(jugs.clone().filter(|&to| to != from).map(|to| Step::Pour(from, to)));
    }
    let (heuristic, mut schema) = Formula::read(settings, ENTRY.heuristics)?;
    let field = |(name, &size): (char, _)| {
        schema.number(&name.to_string(), text!("water in jug {name}", "{name} 壶的水量"), 0..=size)
    };
    let water = ('A'..).zip(&sizes).map(field).collect();
    let all = joined(&sizes, ", ");
    schema.key =
        Some(text!("the water in the jugs, which hold {all}", "各壶中的水量，容量依次为 {all}"));
    Ok(Box::new(Jugs { schema, heuristic, water, sizes, target, has_tap, steps }))
}

impl Jugs {
    fn sizes(&self, lang: Lang) -> String {
        joined(&self.sizes, lang.pick(", ", "、"))
    }

    /// The step, with the letters of the first and the last jug that it changes.
    fn parts(&self, action: Action) -> (Step, char, char) {
        match self.steps[action.0 as usize] {
            step @ (Step::Fill(jug) | Step::Empty(jug)) => (step, letter(jug), letter(jug)),
            step @ Step::Pour(from, to) => (step, letter(from), letter(to)),
        }
    }

    fn is_measured(&self, state: &State) -> bool {
        self.water.iter().any(|water| water.get(state) == self.target)
    }

    fn poured(&self, state: &State, from: usize, to: usize) -> i64 {
        self.water[from].get(state).min(self.sizes[to] - self.water[to].get(state))
    }

    fn operator(&self, action: Action, lang: Lang) -> Operator {
        let (step, a, b) = self.parts(action);
        let (condition, effect) = match step {
            Step::Fill(jug) => {
                let size = self.sizes[jug];
                (format!("{a} < {size}"), format!("{a} := {size}"))
            }
            Step::Empty(_) => (format!("{a} > 0"), format!("{a} := 0")),
            Step::Pour(_, to) => {
                let size = self.sizes[to];
                let effect = format!("x = min({a}, {size} − {b}); {a} := {a} − x, {b} := {b} + x");
                (format!("{a} > 0 ∧ {b} < {size}"), effect)
            }
        };
        Operator { name: self.move_label(&[], action, lang), condition, effect }
    }
}

impl Puzzle for Jugs {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        self.steps.iter().zip(0..).try_for_each(|(&step, index)| {
            moves.add(Action(index), state, |next| match step {
                Step::Fill(jug) => self.water[jug].set(next, self.sizes[jug]),
                Step::Empty(jug) => self.water[jug].set(next, 0),
                Step::Pour(from, to) => {
                    let amount = self.poured(state, from, to);
                    self.water[from].set(next, self.water[from].get(state) - amount);
                    self.water[to].set(next, self.water[to].get(state) + amount);
                }
            })
        })
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(if self.is_measured(state) { Status::Goal } else { Status::Safe })
    }

    fn move_label(&self, _from: &State, action: Action, lang: Lang) -> String {
        match self.parts(action) {
            (Step::Fill(_), a, _) => tr!(lang, "fill {a}", "装满 {a}"),
            (Step::Empty(_), a, _) => tr!(lang, "empty {a}", "倒空 {a}"),
            (_, a, b) => tr!(lang, "{a} into {b}", "{a} 倒入 {b}"),
        }
    }

    fn title(&self, lang: Lang) -> String {
        let (sizes, target) = (self.sizes(lang), self.target);
        tr!(
            lang,
            "Water jugs (sizes {sizes}; target {target})",
            "量水问题（容量 {sizes}，目标 {target}）"
        )
    }

    fn move_description(&self, state: &State, action: Action, lang: Lang) -> String {
        match self.parts(action) {
            (Step::Fill(_), a, _) => tr!(lang, "fill jug {a}", "装满 {a} 壶"),
            (Step::Empty(_), a, _) => tr!(lang, "empty jug {a}", "倒空 {a} 壶"),
            (Step::Pour(from, to), a, b) => {
                let amount = self.poured(state, from, to);
                tr!(
                    lang,
                    "pour {amount} from jug {a} into jug {b}",
                    "从 {a} 壶向 {b} 壶倒 {amount} 升水"
                )
            }
        }
    }

    fn two_way_label(&self, _from: &State, action: Action, lang: Lang) -> Option<String> {
        let (_, from, to) = self.parts(action);
        let (a, b) = (from.min(to), from.max(to));
        Some(if a == b {
            tr!(lang, "fill /\nempty {a}", "装满 /\n倒空 {a}")
        } else {
            tr!(lang, "pour\n{a}↔{b}", "互倒\n{a}↔{b}")
        })
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let goal = goal.cloned();
        Some(self.heuristic.with(move |state| {
            let is_goal = |state: &State| {
                goal.as_ref().map_or(self.is_measured(state), |goal| goal.matches(state))
            };
            if is_goal(state) {
                return 0;
            }
            let mut moves = Moves::default();
            let is_near = self.moves(state, &mut moves).is_ok()
                && moves.states.chunks(state.len()).any(is_goal);
            if is_near { 1 } else { 2 }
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

impl Lesson for Jugs {
    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("fill", "fill_up refill 装满 加满 灌满 注满 接满"),
            ("topup", "top_up 倒满"),
            ("empty", "dump drain pour_out 倒空 清空 倒掉"),
            ("pour", "transfer 倒"),
            ("small", "smaller 小"),
            ("big", "bigger large larger 大"),
            ("?a", "x jug1"),
            ("?b", "y jug2"),
            (
                "",
                "jug jar bucket water l liter litre gallon gal completely all ground until_full until_it_is_full \
                 壶 水壶 桶 罐 瓶 杯 水 升 加仑 都 直到满 至满",
            ),
        ]
    }

    fn sayings(&self, state: &State, action: Action) -> Vec<String> {
        // Where a size could be a jug's number, neither is read.
        let has_clear_sizes = self.sizes.iter().all(|&size| size > self.sizes.len() as i64);
        let is_small = |jug: usize| self.sizes.iter().any(|&size| size > self.sizes[jug]);
        let names = |jug: usize| {
            [
                letter(jug).to_string(),
                self.sizes[jug].to_string(),
                if is_small(jug) { "small" } else { "big" }.to_owned(),
            ]
        };
        let saying = |kind: usize| match self.parts(action).0 {
            Step::Fill(jug) => {
                ["fill", "topup"].map(|verb| format!("{verb} {}", names(jug)[kind])).to_vec()
            }
            Step::Empty(jug) => vec![format!("empty {}", names(jug)[kind])],
            Step::Pour(from, to) => {
                let amount = self.poured(state, from, to);
                let fills = self.water[to].get(state) + amount == self.sizes[to];
                let (from, to) = (&names(from)[kind], &names(to)[kind]);
                let origin = if self.sizes.len() == 2 {
                    format!("[from {from}]")
                } else {
                    format!("from {from}")
                };
                let pours = [
                    format!("[pour] [{amount}] {origin} to {to}"),
                    format!("[pour] from {from} {amount} to {to}"),
                ];
                pours.into_iter().chain(fills.then(|| format!("topup {origin} to {to}"))).collect()
            }
        };
        let is_in_use = [true, has_clear_sizes, self.sizes.len() == 2];
        (0..3).filter(|&kind| is_in_use[kind]).flat_map(saying).collect()
    }

    fn title_without_goal(&self, lang: Lang) -> Option<String> {
        let sizes = self.sizes(lang);
        Some(tr!(lang, "Water jugs (sizes {sizes})", "量水问题（容量 {sizes}）"))
    }

    fn kinds(&self) -> Vec<Text> {
        vec![text!("fill", "装满"), text!("empty", "倒空"), text!("pour", "倒水")]
    }

    fn kind_of(&self, action: Action) -> usize {
        match self.parts(action).0 {
            Step::Fill(_) => 0,
            Step::Empty(_) => 1,
            Step::Pour(..) => 2,
        }
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(
            lang,
            "pouring stops when one jug is empty or the other full",
            "倒水时，倒到一壶空或另一壶满为止"
        ))
    }

    fn parameter_in_words(&self, name: &str, lang: Lang) -> Option<String> {
        let (sizes, target) = (self.sizes(lang), self.target);
        Some(match name {
            "sizes" => tr!(lang, "jugs of {sizes} litres", "水壶容量为 {sizes} 升"),
            "target" => tr!(lang, "to measure {target}", "量出 {target} 升"),
            "tap" if self.has_tap => tr!(lang, "with a tap", "可以装满和倒空"),
            "tap" => tr!(lang, "pouring only", "只能互相倒水"),
            _ => return None,
        })
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let (sizes, target) = (self.sizes(lang), self.target);
        let tap = if self.has_tap {
            lang.pick("filled, emptied, or ", "装满、倒空，或")
        } else {
            ""
        };
        let aim = tr!(
            lang,
            " One jug must come to hold exactly {target}.",
            "要使某个壶中恰好有 {target} 升水。"
        );
        let rules = tr!(
            lang,
            "Jugs without marks hold {sizes} litres. A jug can be {tap}poured into another until one is empty or the other full.",
            "几个没有刻度的水壶，容量依次为 {sizes} 升。可以把一个壶{tap}倒入另一个壶，直到前者倒空或后者装满。"
        );
        Some(if own_goal { rules + &aim } else { rules })
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new((0..self.steps.len() as u64).map(move |index| self.operator(Action(index), lang)))
    }

    fn explain(&self, _from: &State, action: Action, lang: Lang) -> Vec<Remark> {
        self.operator(action, lang).remarks(lang)
    }
}

impl KnownFacts for Jugs {
    fn count_if_all_legal(&self) -> Option<u64> {
        self.schema.combinations()
    }
}

impl Art for Jugs {
    fn scene(&self, state: &State, _lang: Lang) -> Option<Scene> {
        const BOTTOM: f64 = 3.3;
        let largest = self.sizes.iter().copied().max().unwrap_or(1);
        let half = 0.45 + 0.28 * largest.to_string().len() as f64;
        let pitch = 2.0 * half + 1.15;
        let mut scene = Scene::blank(pitch * self.sizes.len() as f64, BOTTOM + 1.1);
        for (jug, (&size, water)) in self.sizes.iter().zip(&self.water).enumerate() {
            let (x, amount) = (pitch * (jug as f64 + 0.45), water.get(state));
            let height = (2.8 * size as f64 / largest as f64).max(1.1);
            let (left, right, top) = (x - half, x + half, BOTTOM - height);
            scene.patch(
                Rect::new(left, BOTTOM - height * amount as f64 / size as f64, right, BOTTOM),
                art::WATER,
            );
            let mut glass = BezPath::new();
            glass.move_to((left - 0.25, top - 0.3));
            for corner in [(left, top), (left, BOTTOM), (right, BOTTOM), (right, top - 0.3)] {
                glass.line_to(corner);
            }
            glass.move_to((right, top));
            glass.curve_to((right + 0.7, top - 0.1), (right + 0.7, top + 1.0), (right, top + 1.0));
            scene.items.push(Item::line(glass, Stroke::solid(Color::INK, 0.1)));
            scene.write(amount, (x, BOTTOM - 0.55), 0.95);
            scene.write(letter(jug), (x, BOTTOM + 0.6), art::TEXT);
        }
        Some(scene)
    }
}
