//! What the course says about missionaries and cannibals: operators and the scene.

use crate::builtin::art::{river::River, sprites};
use crate::builtin::crossing::{FAR, NEAR};
use crate::puzzle::{
    Action, Art, Exposition, Lang, Lesson, Operator, Remark, Sheet, State, Topic, tr,
};
use crate::shape::Scene;
use kurbo::Rect;

use super::{Mc, Party};

impl Mc {
    fn is_classic(&self) -> bool {
        self.everyone.missionaries == self.everyone.cannibals
            && self.min_crew == 1
            && self.boat_rule
            && !self.only_missionaries_row
    }

    /// `seats` and `who` may be letters.
    fn told(&self, who: &str, seats: &str, own_goal: bool, lang: Lang) -> String {
        let clause = |holds, en, zh| if holds { lang.pick(en, zh) } else { "" };
        let boat = clause(self.boat_rule, " or in the boat", "还是在船上");
        let rowers =
            clause(self.only_missionaries_row, " Only missionaries can row.", "只有传教士会划船。");
        let aim = if own_goal {
            lang.pick("must cross a river in", "要渡河")
        } else {
            lang.pick("are at a river with", "在河边")
        };
        let crew = self.min_crew;
        tr!(
            lang,
            "{who} {aim} a boat that carries {crew} to {seats} people. Missionaries, where there are any, must never be outnumbered by cannibals on either bank{boat}.{rowers}",
            "{who}{aim}，船每次可载 {crew} 到 {seats} 人。无论在哪一岸{boat}，只要有传教士在场，野人就不能比传教士多。{rowers}"
        )
    }

    fn everyone_in_words(&self, lang: Lang) -> String {
        let chinese = self.everyone.words(Lang::Zh).replace('个', " 个").replace('和', "和 ");
        lang.pick(self.everyone.words(Lang::En), chinese)
    }

    fn operator(&self, load: Party, from: i64) -> Operator {
        let (letter, sign) = if from == NEAR { ('P', '−') } else { ('Q', '+') };
        let mut condition = vec![format!("B = {}", self.banks.symbol(from))];
        let mut effect = Vec::new();
        for (name, count, all) in [
            ("M", load.missionaries, self.everyone.missionaries),
            ("C", load.cannibals, self.everyone.cannibals),
        ] {
            if count > 0 {
                condition.push(match from {
                    NEAR => format!("{name} ≥ {count}"),
                    _ => format!("{name} ≤ {}", all - count),
                });
                effect.push(format!("{name} := {name} {sign} {count}"));
            }
        }
        effect.push(format!("B := {}", self.banks.symbol(1 - from)));
        let gap = if self.seats > 9 { "," } else { "" };
        Operator {
            name: format!("{letter}{}{gap}{}", load.missionaries, load.cannibals),
            condition: condition.join(" ∧ "),
            effect: effect.join(", "),
        }
    }
}

impl Lesson for Mc {
    fn only_goal(&self) -> Option<Vec<u64>> {
        Some(self.schema.pack(&[0, 0, FAR]))
    }

    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("m", "missionary missionaries priest monk 传教士 修道士 牧师 教士"),
            (
                "c",
                "cannibal cannibals canibal savage devil 魔鬼 恶魔 野人 食人族 食人魔 食人者 土著",
            ),
            ("", "人"),
        ]
    }

    fn sheet(&self) -> Sheet {
        Sheet::Dialogue
    }

    fn exposition(&self, topic: Topic, lang: Lang) -> Vec<Exposition> {
        let names = tr!(
            lang,
            "An operator is one crossing. Pij takes i missionaries and j cannibals from the start bank to the far bank, and Qij brings them back; so P02 sends two cannibals across. A crossing that leaves missionaries outnumbered on a bank gives an unsafe state.",
            "每个算符对应一次渡河。Pij 表示 i 个传教士和 j 个野人乘船从起始岸到对岸，Qij 表示他们从对岸返回起始岸，例如 P02 表示两个野人过河。渡河后，若某一岸有传教士且野人比传教士多，所得的状态就是不安全状态。"
        );
        if topic == Topic::Operators { vec![Exposition::Text(names)] } else { Vec::new() }
    }

    fn in_general(&self, lang: Lang) -> Option<(String, Vec<Operator>)> {
        let who = lang.pick("A party of n missionaries and n cannibals", "n 个传教士和 n 个野人");
        let load = "1 ≤ i + j ≤ c ∧ (i = 0 ∨ i ≥ j)";
        let operator = |(name, from, enough, sign): (&str, i64, &str, char)| Operator {
            name: name.to_owned(),
            condition: format!("B = {} ∧ {enough} ∧ {load}", self.banks.symbol(from)),
            effect: format!(
                "M := M {sign} i, C := C {sign} j, B := {}",
                self.banks.symbol(1 - from)
            ),
        };
        let both =
            [("Pij", NEAR, "M ≥ i ∧ C ≥ j", '−'), ("Qij", FAR, "M ≤ n − i ∧ C ≤ n − j", '+')];
        self.is_classic().then(|| (self.told(who, "c", true, lang), both.map(operator).into()))
    }

    fn other_names(&self, from: &State, action: Action) -> Vec<String> {
        let load = Party::of(action);
        vec![
            self.operator(load, self.boat.get(from)).name,
            format!("({}, {})", load.missionaries, load.cannibals),
        ]
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(
            lang,
            "who is in the boat (M missionary, C cannibal)",
            "船上的人（传：传教士，野：野人）"
        ))
    }

    fn parameter_in_words(&self, name: &str, lang: Lang) -> Option<String> {
        let (seats, crew) = (self.seats, self.min_crew);
        Some(match name {
            "n" | "missionaries" | "cannibals" => self.everyone_in_words(lang),
            "c" => tr!(lang, "a boat for {seats}", "船限载 {seats} 人"),
            "min-crew" if crew == 0 => tr!(lang, "the boat may cross empty", "允许空船过河"),
            "min-crew" => tr!(lang, "a crew of at least {crew}", "船上至少 {crew} 人"),
            "boat-rule" if self.boat_rule => {
                tr!(lang, "the rule holds in the boat", "船上也受约束")
            }
            "boat-rule" => tr!(lang, "no rule in the boat", "船上不受约束"),
            "rowers" if self.only_missionaries_row => {
                tr!(lang, "only missionaries row", "只有传教士会划船")
            }
            "rowers" => tr!(lang, "anyone rows", "人人都会划船"),
            _ => return None,
        })
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        Some(self.told(&self.everyone_in_words(lang), &self.seats.to_string(), own_goal, lang))
    }

    fn why_no_move(&self, from: &State, to: &State, lang: Lang) -> Option<String> {
        let (bank, seats, crew) = (self.boat.get(from), self.seats, self.min_crew);
        let load = self.on_bank(from, bank).without(self.on_bank(to, bank));
        let ([missionaries, cannibals], size) = (load.parts(lang), load.size());
        Some(match size {
            _ if self.boat.get(to) == bank => {
                tr!(lang, "people cross, but the boat stays", "人过了河，船却没有动")
            }
            _ if load.missionaries.min(load.cannibals) < 0 => {
                tr!(lang, "someone crosses against the boat's direction", "有人的移动方向与船相反")
            }
            0 => tr!(lang, "the boat crosses empty", "空船不能过河"),
            _ if size > seats => tr!(
                lang,
                "{size} people cross, but the boat holds {seats}",
                "船上有 {size} 人，但最多只能载 {seats} 人"
            ),
            _ if size < crew => {
                tr!(lang, "the boat needs a crew of {crew}", "船上至少要有 {crew} 人")
            }
            _ if self.boat_rule && load.is_outnumbered() => tr!(
                lang,
                "{cannibals} outnumber {missionaries} in the boat",
                "船上的{cannibals}多于{missionaries}"
            ),
            _ => tr!(lang, "no missionary is aboard to row", "船上没有会划船的传教士"),
        })
    }

    fn operators(&self, _lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new([NEAR, FAR].into_iter().flat_map(move |from| {
            self.loads(self.everyone).map(move |load| self.operator(load, from))
        }))
    }

    fn explain(&self, from: &State, action: Action, lang: Lang) -> Vec<Remark> {
        self.operator(Party::of(action), self.boat.get(from)).remarks(lang)
    }
}

impl Art for Mc {
    fn scene(&self, state: &State, _lang: Lang) -> Option<Scene> {
        const PITCH: f64 = 0.9;
        let Party { missionaries, cannibals } = self.everyone;
        // A crowd is one figure and a number.
        let is_crowd = self.everyone.size() > 8;
        let width = |all: i64| {
            if is_crowd { 1.8 + 0.58 * all.to_string().len() as f64 } else { PITCH * all as f64 }
        };
        let mut river =
            River::new(width(missionaries) + width(cannibals) + 0.45, 2.5, self.boat.get(state));
        for bank in [NEAR, FAR] {
            let (party, left) = (self.on_bank(state, bank), river.left(bank) + 0.18);
            if party.is_outnumbered() {
                let victims = width(if is_crowd { missionaries } else { party.missionaries });
                river.scene.endanger(Rect::new(left - 0.1, 0.1, left + victims + 0.05, 2.42));
                river.warn(bank);
            }
            let groups = [
                (sprites::MISSIONARY, party.missionaries, missionaries, left),
                (sprites::CANNIBAL, party.cannibals, cannibals, left + width(missionaries) + 0.12),
            ];
            for (kind, (sprite, count, all, left)) in groups.into_iter().enumerate() {
                for place in 0..if is_crowd { count.min(1) } else { count } {
                    river.scene.stand_piece(
                        kind,
                        sprite,
                        (left + PITCH * (place as f64 + 0.5), 2.27),
                    );
                }
                if is_crowd && count > 0 {
                    river.scene.write(
                        format!("×{count}"),
                        (left + (PITCH + width(all)) / 2.0, 1.5),
                        0.95,
                    );
                }
            }
        }
        Some(river.scene)
    }
}
