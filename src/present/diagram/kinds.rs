//! Tells the kinds of move apart by colour and dash, where arrows have no labels to do it.

use super::Presenter;
use crate::error::Result;
use crate::graph::Transition;
use crate::model::{Diagram, HUES, Kind, Look, Sample};
use crate::puzzle::tr;

const LONGEST_NAME: usize = 36;
/// As many states show whether a puzzle's labels are few.
const STATES_SAMPLED: usize = 300;

/// How moves are sorted into kinds.
pub enum Sorting {
    ByRule(Vec<crate::puzzle::Text>),
    ByLabel,
    None,
}

impl Presenter<'_> {
    pub(super) fn sorting(&self) -> Result<Sorting> {
        let kinds = self.puzzle.lesson().kinds();
        if kinds.len() > 1 {
            return Ok(Sorting::ByRule(kinds));
        }
        let mut labels = rustc_hash::FxHashSet::default();
        for id in self.graph.ids().take(STATES_SAMPLED) {
            labels.extend(
                self.graph
                    .transitions(id)?
                    .iter()
                    .map(|step| self.move_label(step)),
            );
        }
        Ok(if self.puzzle.art().names_moves() && labels.len() > 1 {
            Sorting::ByLabel
        } else {
            Sorting::None
        })
    }

    pub(super) fn kind_name(&self, sorting: &Sorting, step: &Transition) -> String {
        match sorting {
            Sorting::ByRule(kinds) => kinds[self.puzzle.lesson().kind_of(step.action)]
                .get(self.lang)
                .to_owned(),
            Sorting::ByLabel => self.move_label(step),
            Sorting::None => String::new(),
        }
    }

    /// Gives each named kind a hue, the commonest first, and returns the legend's entries.
    pub(super) fn colour_kinds(
        &self,
        diagram: &mut Diagram,
        names: &[String],
    ) -> Vec<(Sample, String)> {
        let mut kinds: Vec<(&str, usize)> = Vec::new();
        let safe = diagram
            .graph
            .edge_weights()
            .zip(names)
            .filter(|(edge, name)| edge.look.kind == Kind::Safe && !name.is_empty());
        for (_, name) in safe {
            match kinds.iter().position(|(known, _)| known == name) {
                Some(at) => kinds[at].1 += 1,
                None if kinds.len() < 100 * HUES => kinds.push((name, 1)),
                None => {}
            }
        }
        let has_others = kinds.len() > HUES;
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        kinds.truncate(HUES);
        kinds.sort_unstable();
        for (edge, name) in diagram
            .graph
            .edge_weights_mut()
            .zip(names)
            .filter(|(edge, _)| edge.look.kind == Kind::Safe)
        {
            edge.look.hue = kinds.iter().position(|(known, _)| known == name);
        }
        let entry = |hue, name: &str| {
            let short = name
                .chars()
                .take(LONGEST_NAME)
                .chain((name.chars().count() > LONGEST_NAME).then_some('…'));
            (
                Sample::Arrow {
                    look: Look {
                        hue,
                        ..Look::default()
                    },
                    two_way: false,
                },
                short.collect(),
            )
        };
        let others = has_others.then(|| entry(None, &tr!(self.lang, "other moves", "其他操作")));
        kinds
            .iter()
            .enumerate()
            .map(|(hue, (name, _))| entry(Some(hue), name))
            .chain(others)
            .collect()
    }
}
