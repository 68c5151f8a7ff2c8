//! What the course says about the monkey: predicates, the derivation and the scene.

use crate::builtin::art::{self, sprites};
use crate::puzzle::{
    Action, Art, Exposition, Field, KnownFacts, Lang, Lesson, Notation, Operator, Remark, State,
    Text, Topic, counted, text, tr,
};
use crate::shape::{Color, Item, Scene};
use kurbo::{Line, Rect};

use super::{Monkey, RULES, Rule, place, theory};

impl Lesson for Monkey {
    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("goto", "go goes went move moves walk run 走 跑 移 挪 移动 来 去"),
            ("pushbox", "push drag pull carry carries carried 推 推着 推动 搬 搬动 搬运 拉 拖 扛"),
            (
                "climbbox",
                "climb climbs climbup climbon climb_up climbs_up get_on gets_on get_onto gets_onto stand_on stands_on jump_on jumps_on jump_onto jumps_onto \
 爬上 爬上去 爬 爬到 站上 站到 跳上",
            ),
            (
                "climbdown",
                "climb_down climbs_down climb_off climbs_off get_down gets_down get_off gets_off jump_down jumps_down \
 descend 爬下 爬下来 爬下去 跳下 跳下来 下来",
            ),
            (
                "grasp",
                "grab get gets reach_for pick pick_up picks_up take takes 摘 摘到 摘取 摘下 摘得 拿 拿起 拿到 抓 抓住 抓取 取",
            ),
            ("monkey", "猴子 猴"),
            ("box", "crate 箱子 箱"),
            ("banana", "香蕉"),
            ("@monkey", "door atdoor 门口"),
            ("@box", "window atwindow corner 窗口 窗边"),
            ("@banana", "middle center centre 中间 中央"),
            ("", "ceiling 下 下方 正下方 底下 旁 旁边 点 所在"),
        ]
    }

    fn sayings(&self, from: &State, action: Action) -> Vec<String> {
        let ((rule, to), here) = (Rule::of(action), place(self.monkey.get(from)));
        let mut places = vec![format!("to {to}")];
        for (thing, name) in [(self.the_box, "box"), (self.banana, "banana")] {
            places.extend((place(thing.get(from)) == to).then(|| format!("to {name} [{to}]")));
        }
        let going = |verbs: &[&str]| {
            let each =
                |verb| places.iter().map(move |place| format!("{verb} [from {here}] {place}"));
            verbs.iter().flat_map(each).collect()
        };
        let sayings: Vec<_> = match rule {
            Rule::Goto if place(self.the_box.get(from)) == here => going(&["goto [from box]"]),
            Rule::Goto => going(&["goto"]),
            // "Move the box" and "take the box".
            Rule::Pushbox => {
                going(&["pushbox [box]", "goto box", "grasp box [pushbox]", "pushbox box goto"])
            }
            Rule::Climbbox => vec![format!("climbbox [box] [{here}]")],
            Rule::Climbdown => vec![format!("climbdown [from box] [{here}]")],
            Rule::Grasp => vec![format!("grasp [banana] [{here}]"), "grasp box banana".to_owned()],
        };
        sayings.iter().map(|saying| format!("[monkey] {saying}")).collect()
    }

    fn notation(&self) -> Notation {
        Notation::Tuple
    }

    fn kinds(&self) -> Vec<Text> {
        RULES.map(|rule| format!("{rule:?}").as_str().into()).to_vec()
    }

    fn kind_of(&self, action: Action) -> usize {
        Rule::of(action).0 as usize
    }

    fn other_names(&self, _from: &State, action: Action) -> Vec<String> {
        let (rule, to) = Rule::of(action);
        let number = format!("r{}", rule.number());
        match rule {
            Rule::Goto | Rule::Pushbox => {
                vec![format!("{rule:?} {to}"), format!("{number} {to}"), number]
            }
            Rule::Climbbox => vec![number, "climb".to_owned()],
            _ => vec![number],
        }
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(
            lang,
            "the monkey walks (Goto) or pushes the box (Pushbox) between two places",
            "Goto 走动，Pushbox 推箱子，Climbbox 爬上箱子，Climbdown 爬下箱子，Grasp 摘香蕉"
        ))
    }

    fn parameter_in_words(&self, name: &str, lang: Lang) -> Option<String> {
        let count = self.places;
        let places = counted(count, "place", "places");
        (name == "n").then(|| tr!(lang, "{places}", "{count} 个位置"))
    }

    fn start_in_words(&self, start: &State, lang: Lang) -> Option<String> {
        let [monkey, banana, the_box] = self.places_in(start);
        (self.holds.get(start) == 0).then(|| match self.on.get(start) {
            1 => tr!(
                lang,
                "monkey on the box at {monkey}, banana at {banana}",
                "猴子在 {monkey} 处的箱子上，香蕉在 {banana} 处"
            ),
            _ => tr!(
                lang,
                "monkey at {monkey}, banana at {banana}, box at {the_box}",
                "猴子在 {monkey} 处，香蕉在 {banana} 处，箱子在 {the_box} 处"
            ),
        })
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let places = self.places;
        let aim = if own_goal {
            lang.pick(
                " The task is to find the actions by which it gets the banana.",
                "要求给出猴子摘到香蕉的行动序列。",
            )
        } else {
            ""
        };
        Some(tr!(
            lang,
            "A room has {places} places, a monkey, a box, and a banana that hangs from the ceiling. The monkey can walk, push the box and climb it, and can grasp the banana only by standing on the box beneath it.{aim}",
            "房间里有一只猴子、一个箱子和一根挂在天花板上的香蕉，它们各自处在 {places} 个位置中的某一个。猴子可以走动、推箱子、爬上或爬下箱子，只有站在香蕉正下方的箱子上才够得着香蕉。{aim}"
        ))
    }

    fn exposition(&self, topic: Topic, lang: Lang) -> Vec<Exposition> {
        match topic {
            Topic::Problem => vec![theory::peas(lang)],
            Topic::States => vec![theory::predicates(self.places, lang)],
            Topic::Operators => theory::operators(lang),
        }
    }

    fn goal_formula(&self, start: &State) -> Option<String> {
        let banana = self.banana.get(start);
        self.predicates(&self.schema.pack(&[banana, banana, banana, 1, 1]))
    }

    fn why_no_move(&self, from: &State, to: &State, lang: Lang) -> Option<String> {
        let changes = |field: Field| field.get(from) != field.get(to);
        let is_beside_box = self.monkey.get(from) == self.the_box.get(from);
        let can_reach = self.on.get(from) == 1 && self.the_box.get(from) == self.banana.get(from);
        Some(if changes(self.banana) {
            tr!(lang, "the banana stays where it hangs", "香蕉的位置不会改变")
        } else if changes(self.holds) && !can_reach {
            tr!(
                lang,
                "the monkey is not on the box under the banana",
                "猴子没有站在香蕉下方的箱子上"
            )
        } else if changes(self.monkey) && self.on.get(from) == 1 {
            tr!(lang, "the monkey must climb down first", "猴子必须先爬下箱子")
        } else if (changes(self.the_box) || changes(self.on)) && !is_beside_box {
            tr!(lang, "the monkey is not at the box", "猴子不在箱子旁边")
        } else {
            return None;
        })
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(RULES.into_iter().map(move |rule| {
            let [operator, needs, deletes, adds] = rule.with_variables();
            Operator {
                name: format!("r{} {operator}", rule.number()),
                condition: needs,
                effect: tr!(lang, "delete {deletes}; add {adds}", "删除 {deletes}；添加 {adds}"),
            }
        }))
    }

    fn predicates(&self, state: &State) -> Option<String> {
        let [monkey, banana, the_box] = self.places_in(state);
        let on = if self.on.get(state) == 1 { "" } else { "¬" };
        let (hangs, holds) = if self.holds.get(state) == 1 { ("¬", "") } else { ("", "¬") };
        Some(format!(
            "SITE(Monkey,{monkey}) ∧ {hangs}HANG(Banana,{banana}) ∧ SITE(Box,{the_box}) ∧ {on}ON(Monkey) ∧ {holds}HOLDS(Monkey)"
        ))
    }

    fn explain(&self, from: &State, action: Action, lang: Lang) -> Vec<Remark> {
        let [operator, needs, deletes, adds] = self.production(from, action);
        Operator::strips_remarks(
            [Rule::of(action).0.written(), operator, needs, deletes, adds],
            lang,
        )
    }
}

impl KnownFacts for Monkey {
    fn malformed(&self, state: &State) -> Option<Text> {
        let [monkey, _, the_box] = self.places_in(state);
        (self.on.get(state) == 1 && monkey != the_box).then(|| {
            text!(
                "the monkey at {monkey} cannot be on the box, which stands at {the_box}",
                "猴子在 {monkey}，不可能站在位于 {the_box} 的箱子上"
            )
        })
    }

    fn may_begin(&self, values: &[i64], start: &State) -> bool {
        // The banana stays where it hangs.
        values.get(1).is_none_or(|&banana| banana == self.banana.get(start))
    }
}

impl Art for Monkey {
    fn scene(&self, state: &State, _lang: Lang) -> Option<Scene> {
        const PLACE: f64 = 2.5;
        const FLOOR: f64 = 4.4;
        let width = PLACE * self.places as f64;
        let x = |field: Field| PLACE * (field.get(state) as f64 + 0.5);
        let mut scene = Scene::blank(width, FLOOR + 1.05);
        scene.patch(Rect::new(0.0, 0.0, width, FLOOR), Color(0xf7f3ea));
        scene.patch(Rect::new(0.0, FLOOR, width, FLOOR + 1.05), Color(0xe2dccd));
        for index in 0..self.places {
            scene.write(place(index), (PLACE * (index as f64 + 0.5), FLOOR + 0.48), art::TEXT);
        }
        let is_on_box = self.on.get(state) == 1;
        let aside =
            if !is_on_box && self.monkey.get(state) == self.the_box.get(state) { 0.6 } else { 0.0 };
        scene.stand_piece("box", sprites::BOX, (x(self.the_box) + aside, FLOOR));
        let feet = (x(self.monkey) - aside, if is_on_box { FLOOR - 1.2 } else { FLOOR });
        let is_held = self.holds.get(state) == 1;
        scene.items.push(Item::line(
            Line::new((x(self.banana), 0.0), (x(self.banana), 0.25)),
            art::OUTLINE,
        ));
        scene.stand_piece("monkey", sprites::MONKEY, feet);
        scene.stand_piece(
            "banana",
            sprites::BANANA,
            if is_held { (feet.0 + 0.6, feet.1 - 2.2) } else { (x(self.banana), 0.2) },
        );
        Some(scene)
    }
}
