//! What river crossings share: two banks, and the ways in which textbooks write them.

use super::{Formula, Parameter, parameter};
use crate::error::Result;
use crate::puzzle::{Choice, Lang, Member, Settings, Sides, Text, tr};

/// Field values. They stay the same however the banks are written.
pub const NEAR: i64 = 1;
pub const FAR: i64 = 0;

pub const START_BANK: Parameter = parameter(
    "start-bank",
    "1",
    "how the start bank is written: 1, 0, L or R",
    "起始岸的记法：1、0、L 或 R",
)
.label("The start bank is written", "起始岸记作");

pub const CROSSINGS: Formula = Formula::admissible(
    "crossings",
    "the crossings needed if nobody could be eaten",
    "不考虑安全约束时所需的渡河次数",
);

/// In pairs.
const SYMBOLS: [&str; 4] = ["1", "0", "L", "R"];

/// How the two banks are written.
#[derive(Clone, Copy)]
pub struct Banks {
    pub near: &'static str,
    pub far: &'static str,
}

impl Banks {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        let chosen = settings.choice(START_BANK.name, &SYMBOLS)?;
        Ok(Self { near: SYMBOLS[chosen], far: SYMBOLS[chosen ^ 1] })
    }

    pub fn symbol(self, bank: i64) -> &'static str {
        if bank == NEAR { self.near } else { self.far }
    }

    pub fn choices(self) -> Vec<Choice> {
        let aliases = match self.near {
            "L" => [Some("0"), Some("1")],
            "R" => [None; 2],
            _ => [Some("R"), Some("L")],
        };
        let choice = |(bank, alias)| Choice {
            name: bank_text(bank),
            alias,
            ..Choice::plain(self.symbol(bank))
        };
        [FAR, NEAR].into_iter().zip(aliases).map(choice).collect()
    }
}

pub fn bank_name(bank: i64, lang: Lang) -> String {
    if bank == NEAR {
        tr!(lang, "start bank", "起始岸")
    } else {
        tr!(lang, "far bank", "对岸")
    }
}

fn bank_text(bank: i64) -> Text {
    Text::from_fn(|lang| bank_name(bank, lang))
}

pub fn sides(members: Vec<Member>) -> Sides {
    Sides { places: vec![(bank_text(NEAR), NEAR), (bank_text(FAR), FAR)], members }
}
