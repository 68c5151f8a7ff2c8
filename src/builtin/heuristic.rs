//! The named heuristics among which `--set heuristic=NAME` chooses.

use crate::error::{Error, Result};
use crate::puzzle::{Lang, Settings, same_name};

pub const PARAMETER: &str = "heuristic";

#[derive(Clone, Copy, PartialEq)]
pub struct Heuristic {
    pub name: &'static str,
    /// In English and Chinese.
    pub meaning: [&'static str; 2],
}

pub const ZERO: Heuristic = Heuristic {
    name: "zero",
    meaning: ["always 0", "恒为 0"],
};

impl Heuristic {
    /// The first of `all` is the default.
    pub fn read(settings: &mut Settings, all: &[Self]) -> Result<Self> {
        let parse = |typed: &str| {
            let found = all
                .iter()
                .find(|known| same_name(known.name, &typed.replace(' ', "").replace('−', "-")));
            found
                .copied()
                .ok_or_else(|| Error::unknown(PARAMETER, typed, all.iter().map(|known| known.name)))
        };
        settings.read(PARAMETER, all[0], parse, |chosen| chosen.name.to_owned())
    }

    pub fn describe(self, lang: Lang) -> String {
        let Self {
            name,
            meaning: [en, zh],
        } = self;
        lang.pick(format!("{name} ({en})"), format!("{name}（{zh}）"))
    }
}
