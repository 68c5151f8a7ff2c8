//! The puzzles that ship with the program, and the registry of their names and parameters.
//!
//! Each implements [`Puzzle`](crate::Puzzle), as a user's own would. To add one, add a file and a
//! line of the registry.

pub(crate) mod art;
mod crossing;
mod hanoi;
pub(crate) mod heuristic;
mod jugs;
mod mc;
mod monkey;
mod sliding;
mod wgc;

use heuristic::Formula;

use crate::error::Result;
use crate::puzzle::{OwnedPuzzle, Settings};

pub(crate) const REGISTRY: &[Builtin] =
    &[mc::ENTRY, wgc::ENTRY, monkey::ENTRY, jugs::ENTRY, hanoi::ENTRY, sliding::ENTRY];

pub(crate) struct Builtin {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// In English and Chinese.
    pub title: [&'static str; 2],
    pub parameters: &'static [Parameter],
    /// The first is the default, and never overestimates.
    pub heuristics: &'static [Formula],
    /// The parameters that a file name always carries; the others only where they were changed.
    pub named_by: &'static [&'static str],
    /// What the lab's dialogue asks for: parameters, or `start`.
    pub lab_asks: &'static [&'static str],
    pub build: fn(&mut Settings) -> Result<OwnedPuzzle>,
}

pub(crate) struct Parameter {
    pub name: &'static str,
    pub default: &'static str,
    /// In English and Chinese, as `list` explains it.
    pub meaning: [&'static str; 2],
    /// The same as a form names it, where that is not the first clause of the meaning.
    pub label: Option<[&'static str; 2]>,
    /// The labels of the words that it takes, in their order.
    pub choices: &'static [[&'static str; 2]],
}

pub(crate) const fn parameter(
    name: &'static str,
    default: &'static str,
    en: &'static str,
    zh: &'static str,
) -> Parameter {
    Parameter { name, default, meaning: [en, zh], label: None, choices: &[] }
}

impl Parameter {
    pub const fn label(self, en: &'static str, zh: &'static str) -> Self {
        Self { label: Some([en, zh]), ..self }
    }

    pub const fn choices(self, choices: &'static [[&'static str; 2]]) -> Self {
        Self { choices, ..self }
    }
}

impl Builtin {
    pub fn build(&self, settings: &mut Settings) -> Result<OwnedPuzzle> {
        let known: Vec<_> = self
            .parameters
            .iter()
            .map(|parameter| parameter.name)
            .chain([heuristic::PARAMETER])
            .collect();
        settings.refuse_unknown(&known).map_err(|error| error.context(self.name))?;
        (self.build)(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listed_defaults_are_the_ones_in_force() {
        for entry in Builtin::all() {
            let mut settings = Settings::default();
            entry.build(&mut settings).unwrap();
            let value = |name| settings.resolved.iter().find(|s| s.name == name).map(|s| &*s.value);
            for parameter in entry.parameters {
                // A default may be the name of another parameter.
                let listed = value(parameter.default).unwrap_or(parameter.default);
                assert_eq!(value(parameter.name), Some(listed), "{}", parameter.name);
            }
        }
    }
}
