//! The Tower of Hanoi.

use super::heuristic::{Formula, ZERO};
use super::{Builtin, art, parameter};
use crate::error::Result;
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, KnownFacts, Lang, Lesson, Moves, Operator, OwnedPuzzle,
    Puzzle, Schema, Settings, State, Status, Text, text, tr,
};
use crate::shape::{Color, Scene};
use kurbo::{Point, Rect};

pub const ENTRY: Builtin = Builtin {
    name: "hanoi",
    aliases: &["tower", "towers", "tower-of-hanoi", "towers-of-hanoi", "梵塔"],
    title: ["Tower of Hanoi", "汉诺塔"],
    parameters: &[
        parameter("n", "3", "discs", "圆盘数"),
        parameter("pegs", "3", "pegs: A, B, C, …", "柱子数：A、B、C……"),
    ],
    heuristics: &[MISPLACED, ZERO],
    named_by: &["n"],
    lab_asks: &["n"],
    build,
};

const MISPLACED: Formula = Formula::admissible(
    "misplaced",
    "the discs that are not on their last peg",
    "不在目标柱上的圆盘数",
);

const PEGS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
const MAX_DISCS: u8 = 64;
/// Stands for the top disc of an empty peg: any disc may go on it.
const FLOOR: u8 = u8::MAX;

struct Hanoi {
    schema: Schema,
    heuristic: Formula,
    /// Each disc's peg, smallest disc first.
    peg_of: Vec<Field>,
    pegs: usize,
    goal: Vec<u64>,
}

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let discs = settings.number("n", 3, 1..=MAX_DISCS.into())?;
    let pegs = settings.number("pegs", 3, 2..=PEGS.len() as i64)? as usize;
    let (heuristic, mut schema) = Formula::read(settings, ENTRY.heuristics)?;
    let field = |disc| {
        schema.choice(
            &format!("disc{disc}"),
            text!("peg of disc {disc}", "{disc} 号盘所在的柱子"),
            &PEGS[..pegs],
        )
    };
    let peg_of: Vec<_> = (1..=discs).map(field).collect();
    schema.key =
        Some(text!("each disc's peg, smallest disc first", "各圆盘所在的柱子，从最小的盘起"));
    let goal = schema.pack(&vec![pegs as i64 - 1; peg_of.len()]);
    Ok(Box::new(Hanoi { schema, heuristic, peg_of, pegs, goal }))
}

impl Hanoi {
    fn top_discs(&self, state: &State) -> [u8; PEGS.len()] {
        if let (&[word], 3 | 4) = (state, self.pegs) {
            // With two bits for each disc, a peg's top is the lowest pair that equals the peg.
            const LOWS: u64 = 0x5555_5555_5555_5555;
            let discs = LOWS >> (64 - 2 * self.peg_of.len());
            let mut tops = [FLOOR; PEGS.len()];
            for (top, peg) in tops.iter_mut().zip(0..4) {
                let differs = word ^ (peg * LOWS);
                *top = ((!(differs | differs >> 1) & discs).trailing_zeros() / 2) as u8;
            }
            return tops;
        }
        // A byte for each peg in one register: stores into an array would wait for each other.
        let mut tops = u64::from_le_bytes([FLOOR; PEGS.len()]);
        let mut unseen = (1_u32 << self.pegs) - 1;
        for (field, disc) in self.peg_of.iter().zip(0_u8..) {
            let peg = field.get(state) as u32;
            let is_top = u64::from(unseen >> peg & 1);
            tops ^= (is_top * u64::from(FLOOR ^ disc)) << (8 * peg);
            unseen &= !(1 << peg);
            if unseen == 0 {
                break;
            }
        }
        tops.to_le_bytes()
    }
}

/// The disc, counted from 1, and the pegs that it leaves and reaches.
fn parts(action: Action) -> (u8, &'static str, &'static str) {
    let [disc, from, to, ..] = action.0.to_le_bytes();
    (disc + 1, PEGS[usize::from(from)], PEGS[usize::from(to)])
}

impl Puzzle for Hanoi {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let tops = &self.top_discs(state)[..self.pegs];
        for (from, &disc) in tops.iter().enumerate() {
            for (to, _) in tops.iter().enumerate().filter(|&(_, &below)| disc < below) {
                let action = Action(u64::from(disc) | (from as u64) << 8 | (to as u64) << 16);
                moves.add(action, state, |next| {
                    self.peg_of[usize::from(disc)].set(next, to as i64)
                })?;
            }
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(if state.iter().eq(&self.goal) { Status::Goal } else { Status::Safe })
    }

    fn move_label(&self, _from: &State, action: Action, _lang: Lang) -> String {
        let (_, from, to) = parts(action);
        format!("{from}→{to}")
    }

    fn title(&self, lang: Lang) -> String {
        match (self.peg_of.len(), self.pegs) {
            (n, 3) => tr!(lang, "Tower of Hanoi (n = {n})", "汉诺塔问题（n = {n}）"),
            (n, pegs) => tr!(
                lang,
                "Tower of Hanoi (n = {n}, {pegs} pegs)",
                "汉诺塔问题（n = {n}，{pegs} 根柱子）"
            ),
        }
    }

    fn move_description(&self, _from: &State, action: Action, lang: Lang) -> String {
        let (disc, from, to) = parts(action);
        tr!(lang, "move disc {disc} from {from} to {to}", "把 {disc} 号盘从 {from} 柱移到 {to} 柱")
    }

    fn two_way_label(&self, _from: &State, action: Action, _lang: Lang) -> Option<String> {
        let (_, from, to) = parts(action);
        Some(format!("{}↔{}", from.min(to), from.max(to)))
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let goal = goal.cloned().unwrap_or(Goal::exactly(self.goal.clone()));
        Some(self.heuristic.with(move |state| {
            let is_misplaced =
                |&&peg: &&Field| goal.value(peg).is_some_and(|home| home != peg.get(state));
            self.peg_of.iter().filter(is_misplaced).count() as i64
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

impl Lesson for Hanoi {
    fn only_goal(&self) -> Option<Vec<u64>> {
        Some(self.goal.clone())
    }

    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("disc", "disk plate ring 盘子 圆盘 盘"),
            ("small", "smallest 小盘 最小的盘"),
            ("medium", "中盘"),
            ("large", "largest big biggest 大盘 最大的盘"),
            ("?a", "x left"),
            ("?b", "y middle center centre auxiliary"),
            ("?c", "z right"),
            ("", "peg rod pole tower 柱 柱子 塔 杆"),
        ]
    }

    fn sayings(&self, _from: &State, action: Action) -> Vec<String> {
        let (disc, from, to) = parts(action);
        let [_, source, target, ..] = action.0.to_le_bytes();
        let mut sayings = vec![
            format!("[disc] [{disc}] from {from} to {to}"),
            format!("[disc] {disc} to {to}"),
            format!("[disc] [{disc}] from {} to {}", source + 1, target + 1),
        ];
        let size = match (usize::from(disc), self.peg_of.len()) {
            (1, _) => "small",
            (2, 3) => "medium",
            (disc, discs) if disc == discs => "large",
            _ => return sayings,
        };
        sayings.push(format!("{size} [disc] [from {from}] to {to}"));
        sayings
    }

    fn kinds(&self) -> Vec<Text> {
        (1..=self.peg_of.len()).map(|disc| text!("disc {disc}", "{disc} 号盘")).collect()
    }

    fn kind_of(&self, action: Action) -> usize {
        usize::from(parts(action).0) - 1
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(
            lang,
            "the two pegs between which a top disc moves",
            "最上面的圆盘在哪两根柱子之间移动"
        ))
    }

    fn parameter_in_words(&self, name: &str, lang: Lang) -> Option<String> {
        let (discs, pegs) = (self.peg_of.len(), self.pegs);
        let tower = crate::puzzle::counted(discs, "disc", "discs");
        match name {
            "n" => Some(tr!(lang, "{tower}", "{discs} 个圆盘")),
            "pegs" => Some(tr!(lang, "{pegs} pegs", "{pegs} 根柱子")),
            _ => None,
        }
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let (discs, pegs) = (self.peg_of.len(), self.pegs);
        let setting = if own_goal {
            tr!(
                lang,
                "A tower of {discs} discs must go from the first of {pegs} pegs to the last.",
                "有 {pegs} 根柱子，要把 {discs} 个圆盘从第一根移到最后一根。"
            )
        } else {
            tr!(
                lang,
                "There are {discs} discs on {pegs} pegs.",
                "{pegs} 根柱子上有 {discs} 个圆盘。"
            )
        };
        Some(
            setting
                + lang.pick(
                    " Only a top disc moves, one at a time, and never onto a smaller one.",
                    "每次只能移动最上面的一个圆盘，且大盘不能放在小盘上。",
                ),
        )
    }

    fn why_no_move(&self, from: &State, to: &State, lang: Lang) -> Option<String> {
        let moved: Vec<_> =
            self.peg_of.iter().zip(1..).filter(|(peg, _)| peg.get(from) != peg.get(to)).collect();
        let count = moved.len();
        Some(match moved[..] {
            [(peg, disc)] if self.top_discs(from)[peg.get(from) as usize] + 1 != disc => {
                tr!(lang, "disc {disc} lies under a smaller one", "{disc} 号盘上面还有别的盘")
            }
            [(_, disc)] => {
                tr!(lang, "disc {disc} lands on a smaller one", "{disc} 号盘放在了更小的盘上")
            }
            _ => tr!(lang, "{count} discs move at once", "一次移动了 {count} 个盘"),
        })
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        let pegs = &PEGS[..self.pegs];
        Box::new(pegs.iter().flat_map(move |from| {
            pegs.iter().filter(move |to| *to != from).map(move |to| Operator {
                name: format!("{from}→{to}"),
                condition: tr!(
                    lang,
                    "{from} has a disc, and {to} has no smaller one",
                    "{from} 柱上有盘，且 {to} 柱上没有更小的盘"
                ),
                effect: tr!(
                    lang,
                    "the top disc of {from} goes onto {to}",
                    "把 {from} 柱最上面的盘移到 {to} 柱"
                ),
            })
        }))
    }
}

impl KnownFacts for Hanoi {
    fn reachable(&self) -> Option<u64> {
        (self.pegs > 2).then(|| self.schema.combinations().unwrap_or(u64::MAX))
    }

    fn count_if_all_legal(&self) -> Option<u64> {
        self.schema.combinations()
    }
}

impl Art for Hanoi {
    /// The Sierpinski triangle. Within the part for a disc's peg, the two other pegs change corners.
    fn ideal_place(&self, state: &State) -> Option<Point> {
        if self.pegs != 3 {
            return None;
        }
        let height = 0.75_f64.sqrt();
        let mut corners = [(0.0, 0.0), (-0.5, height), (0.5, height)];
        let mut place = Point::ZERO;
        for field in self.peg_of.iter().rev() {
            let peg = field.get(state) as usize;
            place = place + place.to_vec2() + corners[peg];
            corners.swap((peg + 1) % 3, (peg + 2) % 3);
        }
        Some(place)
    }

    fn scene(&self, state: &State, _lang: Lang) -> Option<Scene> {
        const COLORS: [u32; 4] = [0xffd83d, 0x5aa0e0, 0xb3261e, 0x9fd67f];
        let discs = self.peg_of.len() as f64;
        let (pitch, thickness) = (1.7 + 0.15 * discs.min(12.0), (3.6 / discs).min(0.45));
        let (width, base) = (pitch * self.pegs as f64, thickness * discs + 0.5);
        let mut scene = Scene::blank(width, base + 1.25);
        let x = |peg: usize| pitch * (peg as f64 + 0.5);
        for (peg, name) in PEGS[..self.pegs].iter().enumerate() {
            scene.solid(Rect::new(x(peg) - 0.08, 0.15, x(peg) + 0.08, base), art::WOOD);
            scene.write(name, (x(peg), base + 0.75), art::TEXT);
        }
        scene.solid(Rect::new(0.05, base, width - 0.05, base + 0.22), art::WOOD);
        let mut tops = [base; PEGS.len()];
        for (disc, field) in self.peg_of.iter().enumerate().rev() {
            let peg = field.get(state) as usize;
            let half = 0.15 + (pitch / 2.0 - 0.25) * (disc + 1) as f64 / discs;
            tops[peg] -= thickness;
            let slab = Rect::new(x(peg) - half, tops[peg], x(peg) + half, tops[peg] + thickness);
            let color = Color(COLORS[disc % COLORS.len()]);
            scene.piece(disc, |scene| scene.solid(slab.to_rounded_rect(thickness / 2.5), color));
        }
        Some(scene)
    }
}
