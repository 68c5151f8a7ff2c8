//! Missionaries and cannibals.

mod lesson;

use std::ops::RangeInclusive;

use super::crossing::{self, Banks, FAR, NEAR, bank_name};
use super::heuristic::{Formula, ZERO};
use super::{Builtin, parameter};
use crate::error::Result;
use crate::puzzle::{
    Action, Art, Field, Goal, Heuristic, Lang, Lesson, Member, Moves, OwnedPuzzle, Puzzle, Schema,
    Settings, State, Status, counted, text, tr,
};

pub const ENTRY: Builtin = Builtin {
    name: "mc",
    aliases: &[
        "missionaries",
        "cannibals",
        "missionaries-and-cannibals",
        "missionaries-cannibals",
        "m-c",
    ],
    title: ["Missionaries and cannibals", "传教士与野人"],
    parameters: &[
        parameter("n", "3", "pairs of a missionary and a cannibal", "传教士和野人各有几人")
            .label("People of each kind (n)", "双方各几人（n）"),
        parameter("c", "2", "seats in the boat", "船的最大载客数")
            .label("Seats in the boat (c)", "船上座位数（c）"),
        parameter(
            "missionaries",
            "n",
            "missionaries, for unequal numbers",
            "传教士人数（两方人数不等时）",
        ),
        parameter("cannibals", "n", "cannibals, for unequal numbers", "野人人数（两方人数不等时）"),
        parameter(
            "boat-rule",
            "on",
            "off lets missionaries be outnumbered in the boat",
            "off：允许船上的野人多于传教士",
        )
        .label("In the boat, missionaries", "船上的传教士")
        .choices(&[
            ["must not be outnumbered", "不能少于野人"],
            ["may be outnumbered", "可以少于野人"],
        ]),
        parameter(
            "min-crew",
            "1",
            "fewest people in the boat; 0 lets it drift across",
            "船上最少人数；0 表示允许空船过河",
        ),
        parameter(
            "rowers",
            "anyone",
            "missionaries: only they can row",
            "missionaries：只有传教士会划船",
        )
        .label("Who can row", "谁会划船")
        .choices(&[["anyone", "人人都会"], ["only missionaries", "只有传教士"]]),
        crossing::START_BANK,
    ],
    heuristics: &[crossing::CROSSINGS, PEOPLE, PEOPLE_LESS_BOAT, ZERO],
    named_by: &["n", "c"],
    lab_asks: &["n", "c"],
    build,
};

const PEOPLE: Formula = Formula::new("m+c", "the people on the start bank", "起始岸的总人数");
const PEOPLE_LESS_BOAT: Formula = Formula::new(
    "m+c-2b",
    "the people on the start bank, less 2 while the boat is there",
    "起始岸的总人数，船在起始岸时减 2",
);

/// A load packs its two counts into the halves of an `Action`.
const MAX_PEOPLE: i64 = u32::MAX as i64;

/// Some missionaries and cannibals: on a bank, or in the boat.
#[derive(Clone, Copy, PartialEq)]
struct Party {
    missionaries: i64,
    cannibals: i64,
}

impl Party {
    fn of(action: Action) -> Self {
        Self { missionaries: (action.0 >> 32) as i64, cannibals: i64::from(action.0 as u32) }
    }

    fn action(self) -> Action {
        Action((self.missionaries as u64) << 32 | self.cannibals as u64)
    }

    fn without(self, others: Self) -> Self {
        Self {
            missionaries: self.missionaries - others.missionaries,
            cannibals: self.cannibals - others.cannibals,
        }
    }

    fn size(self) -> i64 {
        self.missionaries + self.cannibals
    }

    fn is_outnumbered(self) -> bool {
        self.missionaries > 0 && self.cannibals > self.missionaries
    }

    fn parts(self, lang: Lang) -> [String; 2] {
        let Self { missionaries, cannibals } = self;
        match lang {
            Lang::En => [
                counted(missionaries, "missionary", "missionaries"),
                counted(cannibals, "cannibal", "cannibals"),
            ],
            Lang::Zh => [format!("{missionaries}个传教士"), format!("{cannibals}个野人")],
        }
    }

    fn words(self, lang: Lang) -> String {
        let parts = self.parts(lang).into_iter().zip([self.missionaries, self.cannibals]);
        let present: Vec<_> = parts.filter(|(_, count)| *count > 0).map(|(part, _)| part).collect();
        lang.list(&present)
    }
}

struct Mc {
    schema: Schema,
    heuristic: Formula,
    missionaries: Field,
    cannibals: Field,
    boat: Field,
    banks: Banks,
    everyone: Party,
    seats: i64,
    min_crew: i64,
    boat_rule: bool,
    only_missionaries_row: bool,
}

fn build(settings: &mut Settings) -> Result<OwnedPuzzle> {
    let pairs = settings.number("n", 3, 1..=MAX_PEOPLE)?;
    let seats = settings.number("c", 2, 1..=MAX_PEOPLE)?;
    let everyone = Party {
        missionaries: settings.number("missionaries", pairs, 0..=MAX_PEOPLE)?,
        cannibals: settings.number("cannibals", pairs, 0..=MAX_PEOPLE)?,
    };
    let boat_rule = settings.choice("boat-rule", &["on", "off"])? == 0;
    let min_crew = settings.number("min-crew", 1, 0..=seats)?;
    let only_missionaries_row = settings.choice("rowers", &["anyone", "missionaries"])? == 1;
    let banks = Banks::read(settings)?;

    let (heuristic, mut schema) = Formula::read(settings, ENTRY.heuristics)?;
    let missionaries = schema.number(
        "M",
        text!("missionaries on the start bank", "起始岸的传教士人数"),
        0..=everyone.missionaries,
    );
    let cannibals = schema.number(
        "C",
        text!("cannibals on the start bank", "起始岸的野人人数"),
        0..=everyone.cannibals,
    );
    let boat = schema.named_choice("B", text!("boat", "船的位置"), banks.choices());
    let near = banks.near;
    schema.key = Some(text!(
        "missionaries and cannibals on the start bank; B is {near} while the boat is there",
        "起始岸的传教士人数、野人人数；船在起始岸时 B 为 {near}"
    ));
    schema.sides = Some(crossing::sides(vec![
        Member { field: missionaries, name: text!("M", "传"), crowd: Some(everyone.missionaries) },
        Member { field: cannibals, name: text!("C", "野"), crowd: Some(everyone.cannibals) },
        Member { field: boat, name: text!("boat", "船"), crowd: None },
    ]));
    Ok(Box::new(Mc {
        schema,
        heuristic,
        missionaries,
        cannibals,
        boat,
        banks,
        everyone,
        seats,
        min_crew,
        boat_rule,
        only_missionaries_row,
    }))
}

impl Mc {
    fn on_bank(&self, state: &State, bank: i64) -> Party {
        let near = Party {
            missionaries: self.missionaries.get(state),
            cannibals: self.cannibals.get(state),
        };
        if bank == NEAR { near } else { self.everyone.without(near) }
    }

    fn estimate(&self, state: &State, goal: Option<&Goal>) -> i64 {
        let waiting = self.on_bank(state, NEAR).size();
        let boat = self.boat.get(state);
        // Each round trip but the last brings the smallest crew back.
        let gain = (self.seats - self.min_crew).max(1);
        let from_near = |people: i64| 1 + 2 * (((people - self.seats).max(0) + gain - 1) / gain);
        match (self.heuristic, goal) {
            (PEOPLE, _) => waiting,
            (PEOPLE_LESS_BOAT, _) => waiting - 2 * boat,
            (_, Some(goal)) => {
                let apart = |field: Field| {
                    goal.value(field).map_or(0, |wanted| (field.get(state) - wanted).abs())
                };
                (apart(self.missionaries) + apart(self.cannibals) + self.seats - 1) / self.seats
            }
            (_, None) if boat == NEAR => from_near(waiting),
            (_, None) if waiting > 0 => 1 + from_near(waiting + self.min_crew),
            _ => 0,
        }
    }

    fn endangered_bank(&self, state: &State) -> Option<i64> {
        [NEAR, FAR].into_iter().find(|&bank| self.on_bank(state, bank).is_outnumbered())
    }

    /// How many cannibals may board with so many missionaries.
    fn cannibals_aboard(&self, missionaries: i64, waiting: Party) -> RangeInclusive<i64> {
        let allowed = match missionaries {
            0 if self.only_missionaries_row => 0,
            1.. if self.boat_rule => missionaries,
            _ => self.seats,
        };
        let most = allowed.min(self.seats - missionaries).min(waiting.cannibals);
        (self.min_crew - missionaries).max(0)..=most
    }

    /// The loads that can board, in move order. The bounds are tight, so that the work follows
    /// the number of loads however large the boat is.
    fn loads(&self, waiting: Party) -> impl Iterator<Item = Party> {
        let to_match_cannibals = if self.boat_rule { (self.min_crew + 1) / 2 } else { 0 };
        let fewest = (self.min_crew - waiting.cannibals).max(to_match_cannibals).max(1);
        let counts = [0].into_iter().chain(fewest..=waiting.missionaries.min(self.seats));
        counts.flat_map(move |missionaries| {
            let cannibals = self.cannibals_aboard(missionaries, waiting);
            cannibals.map(move |cannibals| Party { missionaries, cannibals })
        })
    }
}

impl Puzzle for Mc {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[self.everyone.missionaries, self.everyone.cannibals, NEAR])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        let bank = self.boat.get(state);
        let near = self.on_bank(state, NEAR);
        let sign = if bank == NEAR { -1 } else { 1 };
        self.loads(self.on_bank(state, bank)).try_for_each(|load| {
            moves.add(load.action(), state, |next| {
                self.missionaries.set(next, near.missionaries + sign * load.missionaries);
                self.cannibals.set(next, near.cannibals + sign * load.cannibals);
                self.boat.set(next, 1 - bank);
            })
        })
    }

    fn status(&self, state: &State) -> Result<Status> {
        let all_across = self.on_bank(state, NEAR).size() == 0 && self.boat.get(state) == FAR;
        Ok(match self.endangered_bank(state) {
            Some(_) => Status::Unsafe,
            None if all_across => Status::Goal,
            None => Status::Safe,
        })
    }

    fn move_label(&self, _from: &State, action: Action, lang: Lang) -> String {
        let load = Party::of(action);
        let part =
            |count, letter| if count > 0 { format!("{count}{letter}") } else { String::new() };
        match load.size() {
            0 => tr!(lang, "empty", "空船"),
            _ => {
                part(load.missionaries, lang.pick("M", "传"))
                    + &part(load.cannibals, lang.pick("C", "野"))
            }
        }
    }

    fn title(&self, lang: Lang) -> String {
        let (Party { missionaries: m, cannibals: k }, c) = (self.everyone, self.seats);
        let [m_words, k_words] = self.everyone.parts(lang);
        if m == k {
            tr!(
                lang,
                "Missionaries and cannibals (n = {m}, c = {c})",
                "传教士与野人问题（n = {m}，c = {c}）"
            )
        } else {
            tr!(lang, "{m_words} and {k_words} (c = {c})", "{m_words}与{k_words}（c = {c}）")
        }
    }

    fn unsafe_reason(&self, state: &State, lang: Lang) -> String {
        let bank = self.endangered_bank(state).unwrap_or(NEAR);
        let [missionaries, cannibals] = self.on_bank(state, bank).parts(lang);
        let bank = bank_name(bank, lang);
        tr!(
            lang,
            "{cannibals} outnumber {missionaries} on the {bank}",
            "{bank}的{cannibals}多于{missionaries}"
        )
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        let load = Party::of(action);
        let who = load.words(lang);
        let (es, s) = if load.size() == 1 { ("es", "s") } else { ("", "") };
        match (load.size(), self.boat.get(from)) {
            (0, NEAR) => tr!(lang, "the boat drifts across empty", "空船漂到对岸"),
            (0, _) => tr!(lang, "the boat drifts back empty", "空船漂回起始岸"),
            (_, NEAR) => tr!(lang, "{who} cross{es}", "{who}过河"),
            _ => tr!(lang, "{who} return{s}", "{who}返回"),
        }
    }

    fn heuristic(&self, goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        let goal = goal.cloned();
        Some(self.heuristic.with(move |state| self.estimate(state, goal.as_ref())))
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}
