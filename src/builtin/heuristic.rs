//! The named heuristics among which `--set heuristic=NAME` chooses.

use crate::error::Result;
use crate::puzzle::{Heuristic, Schema, Settings, State, Text, text};

pub const PARAMETER: &str = "heuristic";

#[derive(Clone, Copy, PartialEq)]
pub struct Formula {
    pub name: &'static str,
    /// In English and Chinese.
    pub meaning: [&'static str; 2],
    is_admissible: bool,
}

pub const ZERO: Formula = Formula::admissible("zero", "always 0", "恒为 0");

impl Formula {
    pub const fn new(name: &'static str, en: &'static str, zh: &'static str) -> Self {
        Self { name, meaning: [en, zh], is_admissible: false }
    }

    /// One that never overestimates.
    pub const fn admissible(name: &'static str, en: &'static str, zh: &'static str) -> Self {
        Self { is_admissible: true, ..Self::new(name, en, zh) }
    }

    /// The first of `all` is the default. It is a puzzle's last parameter, so it comes with
    /// a schema that records them all, and has no fields yet.
    pub fn read(settings: &mut Settings, all: &[Self]) -> Result<(Self, Schema)> {
        let names: Vec<_> = all.iter().map(|known| known.name).collect();
        let chosen = all[settings.choice(PARAMETER, &names)?];
        let described = |&Self { name, meaning: [en, zh], .. }| (name.into(), Text::new(en, zh));
        settings.last().choices = all.iter().map(described).collect();
        let mut schema = Schema::new();
        schema.parameters = settings.resolved.clone();
        Ok((chosen, schema))
    }

    /// `estimate` works this formula out.
    pub fn with<'a>(self, estimate: impl Fn(&State) -> i64 + 'a) -> Heuristic<'a> {
        let Self { name, meaning: [en, zh], is_admissible } = self;
        let description = text!("{name} ({en})", "{name}（{zh}）");
        match self {
            ZERO => Heuristic::new(description, |_| Ok(0)),
            _ => Heuristic::new(description, move |state| Ok(estimate(state))),
        }
        .admissible(is_admissible)
    }
}
