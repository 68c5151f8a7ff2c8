//! The farmer, the wolf, the goat and the cabbage.

use super::art::{river::River, sprites};
use super::crossing::{self, Banks, FAR, NEAR, bank_name};
use super::heuristic::{Formula, ZERO};
use super::{Builtin, parameter};
use crate::error::Result;
use crate::puzzle::{
    Action, Art, Field, FieldInfo, Goal, Heuristic, Lang, Lesson, Member, Moves, Operator,
    OwnedPuzzle, Puzzle, Remark, Schema, Settings, Sheet, State, Status, Text, text, tr,
};
use crate::shape::Scene;
use kurbo::Rect;

pub const ENTRY: Builtin = Builtin {
    name: "wgc",
    aliases: &["wolf-goat-cabbage", "wolf", "farmer", "fwgc", "农夫过河", "狼羊菜"],
    title: ["Wolf, goat and cabbage", "人、狼、羊、白菜"],
    parameters: &[
        parameter("c", "1", "how many the farmer can take along", "人每次最多带几样东西")
            .label("Things in the boat at most (c)", "每次最多带几样（c）"),
        crossing::START_BANK,
    ],
    heuristics: &[crossing::CROSSINGS, MISPLACED, ZERO],
    named_by: &[],
    lab_asks: &[],
    build,
};

const MISPLACED: Formula =
    Formula::new("misplaced", "how many of the four are on the wrong bank", "四者中尚未到位的个数");

const FARMER: usize = 0;
const WOLF: usize = 1;
const GOAT: usize = 2;
const CABBAGE: usize = 3;
const NAMES: [[&str; 2]; 4] =
    [["farmer", "人"], ["wolf", "狼"], ["goat", "羊"], ["cabbage", "白菜"]];

/// What the farmer can take, in move order. An `Action` is an index into this.
const CARGOES: [&[usize]; 8] = [
    &[],
    &[WOLF],
    &[GOAT],
    &[CABBAGE],
    &[WOLF, GOAT],
    &[WOLF, CABBAGE],
    &[GOAT, CABBAGE],
    &[WOLF, GOAT, CABBAGE],
];

struct Wgc {
    schema: Schema,
    heuristic: Formula,
    bank_of: [Field; 4],
    banks: Banks,
    room: usize,
}

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let room = settings.number("c", 1, 1..=i64::from(u32::MAX))? as usize;
    let banks = Banks::read(settings)?;
    let (heuristic, mut schema) = Formula::read(settings, ENTRY.heuristics)?;
    let bank_of = NAMES.map(|[en, zh]| schema.named_choice(en, Text::new(en, zh), banks.choices()));
    let Banks { near, far } = banks;
    schema.key = Some(text!(
        "{near} on the start bank, {far} on the far bank",
        "依次为人、狼、羊、白菜；{near} 表示在起始岸，{far} 表示在对岸"
    ));
    let member =
        |info: &FieldInfo| Member { field: info.field, name: info.meaning.clone(), crowd: None };
    schema.sides = Some(crossing::sides(schema.fields.iter().map(member).collect()));
    Ok(Box::new(Wgc { schema, heuristic, bank_of, banks, room }))
}

fn name(who: usize, lang: Lang) -> &'static str {
    lang.pick(NAMES[who][0], NAMES[who][1])
}

fn the(who: &[usize], lang: Lang) -> String {
    let article = lang.pick("the ", "");
    lang.list(&who.iter().map(|&who| format!("{article}{}", name(who, lang))).collect::<Vec<_>>())
}

fn cargo(action: Action) -> &'static [usize] {
    CARGOES[action.0 as usize % CARGOES.len()]
}

impl Wgc {
    fn bank(&self, who: usize, state: &State) -> i64 {
        self.bank_of[who].get(state)
    }
    fn actions(&self) -> impl Iterator<Item = Action> {
        (0..CARGOES.len() as u64).map(Action).filter(|&action| cargo(action).len() <= self.room)
    }

    /// Who eats whom while the farmer is away.
    fn meals(&self, state: &State) -> impl Iterator<Item = (usize, usize)> {
        let bank = |who| self.bank(who, state);
        let unguarded =
            move |&(eater, eaten): &_| bank(eater) == bank(eaten) && bank(eaten) != bank(FARMER);
        [(WOLF, GOAT), (GOAT, CABBAGE)].into_iter().filter(unguarded)
    }

    fn describe(&self, bank: i64, action: Action, lang: Lang) -> String {
        let what = the(cargo(action), lang);
        match (cargo(action), bank) {
            ([], NEAR) => tr!(lang, "the farmer crosses alone", "人独自过河"),
            ([], _) => tr!(lang, "the farmer returns alone", "人独自返回"),
            (_, NEAR) => tr!(lang, "the farmer takes {what} across", "人带{what}过河"),
            _ => tr!(lang, "the farmer brings {what} back", "人带{what}返回"),
        }
    }

    fn operator(&self, from: i64, action: Action, lang: Lang) -> Operator {
        let clauses = |sign: &str, bank: i64| -> Vec<String> {
            let clause =
                |&who: &usize| format!("{} {sign} {}", name(who, lang), self.banks.symbol(bank));
            [FARMER].iter().chain(cargo(action)).map(clause).collect()
        };
        Operator {
            name: self.describe(from, action, lang),
            condition: clauses("=", from).join(" ∧ "),
            effect: clauses(":=", 1 - from).join(", "),
        }
    }
}

impl Puzzle for Wgc {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[NEAR; 4])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let bank = self.bank(FARMER, state);
        let at_hand =
            |&action: &Action| cargo(action).iter().all(|&who| self.bank(who, state) == bank);
        self.actions().filter(at_hand).try_for_each(|action| {
            moves.add(action, state, |next| {
                for &who in [FARMER].iter().chain(cargo(action)) {
                    self.bank_of[who].set(next, 1 - bank);
                }
            })
        })
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(match self.meals(state).next() {
            Some(_) => Status::Unsafe,
            None if self.bank_of.iter().all(|field| field.get(state) == FAR) => Status::Goal,
            None => Status::Safe,
        })
    }

    fn move_label(&self, _from: &State, action: Action, lang: Lang) -> String {
        match cargo(action) {
            [] => tr!(lang, "alone", "独自"),
            cargo => cargo.iter().map(|&who| name(who, lang)).collect::<Vec<_>>().join("+"),
        }
    }

    fn title(&self, lang: Lang) -> String {
        let (title, c) =
            (lang.pick("Wolf, goat and cabbage", "人、狼、羊、白菜过河问题"), self.room);
        if c == 1 { title.into() } else { tr!(lang, "{title} (c = {c})", "{title}（c = {c}）") }
    }

    fn unsafe_reason(&self, state: &State, lang: Lang) -> String {
        let meal = |(eater, eaten)| {
            let (eater, eaten) = (the(&[eater], lang), the(&[eaten], lang));
            tr!(lang, "{eater} eats {eaten}", "{eater}会吃掉{eaten}")
        };
        let meals = self.meals(state).map(meal).collect::<Vec<_>>().join(lang.pick(" and ", "，"));
        let bank = bank_name(self.bank(GOAT, state), lang);
        tr!(lang, "{meals} on the {bank}", "{bank}无人看管，{meals}")
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        self.describe(self.bank(FARMER, from), action, lang)
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let homes = self.bank_of.map(|field| goal.map_or(Some(FAR), |goal| goal.value(field)));
        let is_own_goal = goal.is_none();
        Some(self.heuristic.with(move |state| {
            let is_misplaced = |&who: &usize| homes[who] == Some(1 - self.bank(who, state));
            let farmer = usize::from(is_misplaced(&FARMER));
            let goods = (WOLF..=CABBAGE).filter(is_misplaced).count();
            let loads = goods.div_ceil(self.room);
            (match self.heuristic {
                MISPLACED => farmer + goods,
                _ if is_own_goal => (2 * loads).abs_diff(farmer),
                _ => loads,
            }) as i64
        }))
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}

impl Lesson for Wgc {
    fn only_goal(&self) -> Option<Vec<u64>> {
        Some(self.schema.pack(&[FAR; 4]))
    }

    fn nicknames(&self) -> &[(&str, &str)] {
        &[
            ("farmer", "man human person boatman ferryman shepherd m 农夫 農夫 农民 猎人 农 船夫"),
            ("goat", "sheep lamb s 山羊 绵羊"),
            ("cabbage", "vegetable grass v 菜 卷心菜 卷菜 包菜 蔬菜 青菜 草"),
        ]
    }

    fn other_names(&self, from: &State, action: Action) -> Vec<String> {
        // "The farmer returns" needs no "alone".
        Vec::from_iter(cargo(action).is_empty().then(|| {
            self.move_description(from, action, Lang::En)
                .replace("the farmer", "")
                .replace("alone", "")
        }))
    }

    fn sheet(&self) -> Sheet {
        Sheet::OpenAndClosed
    }

    fn kinds(&self) -> Vec<Text> {
        self.actions()
            .map(|action| Text::from_fn(|lang| self.move_label(&[], action, lang)))
            .collect()
    }

    fn move_key(&self, lang: Lang) -> Option<String> {
        Some(tr!(lang, "what the farmer takes in the boat", "人带上船的东西"))
    }

    fn parameter_in_words(&self, name: &str, lang: Lang) -> Option<String> {
        let room = self.room;
        (name == "c")
            .then(|| tr!(lang, "room for {room} beside the farmer", "每次最多带 {room} 样东西"))
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let room = self.room;
        let setting = if own_goal {
            tr!(
                lang,
                "A farmer must take a wolf, a goat and a cabbage across a river.",
                "一个人要把狼、羊和白菜带过河"
            )
        } else {
            tr!(
                lang,
                "A farmer is at a river with a wolf, a goat and a cabbage.",
                "一个人带着狼、羊和白菜在河边"
            )
        };
        Some(tr!(
            lang,
            "{setting} The boat carries the farmer and at most {room} of them. Without the farmer, the wolf eats the goat and the goat eats the cabbage.",
            "{setting}。船只能由人来划，每次最多带 {room} 样东西。人不在场时，狼会吃掉羊，羊会吃掉白菜。"
        ))
    }

    fn why_no_move(&self, from: &State, to: &State, lang: Lang) -> Option<String> {
        let crosses = |&who: &usize| self.bank(who, from) != self.bank(who, to);
        let goods: Vec<_> = (WOLF..=CABBAGE).filter(crosses).collect();
        let is_elsewhere = |&who: &usize| self.bank(who, from) != self.bank(FARMER, from);
        let (what, room) = (the(&goods, lang), self.room);
        Some(if crosses(&FARMER) && !goods.iter().any(is_elsewhere) {
            tr!(
                lang,
                "the farmer takes {what}, but has room for {room}",
                "人带了{what}，但船上只能放 {room} 样东西"
            )
        } else {
            tr!(
                lang,
                "nothing crosses except in the boat with the farmer",
                "狼、羊、白菜只能随人一起过河"
            )
        })
    }

    fn operators(&self, lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        let from = move |bank| self.actions().map(move |action| self.operator(bank, action, lang));
        Box::new(from(NEAR).chain(from(FAR)))
    }

    fn explain(&self, from: &State, action: Action, lang: Lang) -> Vec<Remark> {
        self.operator(self.bank(FARMER, from), action, lang).remarks(lang)
    }
}

impl Art for Wgc {
    fn scene(&self, state: &State, _lang: Lang) -> Option<Scene> {
        let places = [
            (sprites::FARMER, 0.85, 2.1),
            (sprites::WOLF, 3.0, 2.0),
            (sprites::GOAT, 1.15, 4.15),
            (sprites::CABBAGE, 3.2, 4.05),
        ];
        let mut river = River::new(4.2, 4.4, self.bank(FARMER, state));
        for (who, (sprite, x, y)) in places.into_iter().enumerate() {
            let bank = self.bank(who, state);
            let x = river.left(bank) + x;
            if self.meals(state).any(|(_, eaten)| eaten == who) {
                let reach = if who == GOAT { 1.08 } else { 0.9 };
                river.scene.endanger(Rect::new(x - reach, 2.2, x + reach, 4.32));
                river.warn(bank);
            }
            river.scene.stand_piece(who, sprite, (x, y));
        }
        Some(river.scene)
    }
}
