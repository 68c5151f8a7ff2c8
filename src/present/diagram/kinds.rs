//! Tells the kinds of move apart by colour and dash, where arrows have no labels to do it.

use std::collections::{BTreeMap, BTreeSet};

use super::Presenter;

use crate::model::{Diagram, Emphasis, HUES, Kind, Look, Sample, shortened};
use crate::puzzle::Action;

const LONGEST_NAME: usize = 36;

/// Gives each kind of move off the marked path a hue, and returns the legend's entries. A kind is a
/// rule, or else a label. More kinds than there are hues would be noise, and then none gets one.
pub(super) fn colour_kinds(presenter: &Presenter, diagram: &mut Diagram) -> Vec<(Sample, String)> {
    let Presenter { puzzle, lang, .. } = *presenter;
    let rules = puzzle.lesson().kinds();
    if rules.len() <= 1 && !puzzle.art().names_moves() {
        return Vec::new();
    }
    let name_of = |(from, &action): (usize, &u64)| match rules.len() {
        2.. => rules[puzzle.lesson().kind_of(Action(action))].get(lang).to_owned(),
        _ => puzzle.move_label(&diagram.node(from).state_words, Action(action), lang),
    };
    // Each kind's arrows, and whether they all have two heads.
    let mut kinds = BTreeMap::new();
    for (index, (from, to, edge)) in diagram.graph.edge_indices().zip(diagram.links()) {
        let names: BTreeSet<_> = [from, to].into_iter().zip(&edge.actions).map(name_of).collect();
        let name = Vec::from_iter(names).join(" / ");
        if edge.look.kind == Kind::Safe
            && edge.look.emphasis != Emphasis::Marked
            && !name.is_empty()
        {
            let (arrows, two_way) = kinds.entry(name).or_insert((Vec::new(), true));
            arrows.push(index);
            *two_way &= edge.two_way;
        }
    }
    if !(2..=HUES).contains(&kinds.len()) {
        return Vec::new();
    }
    // A line cannot show both its kind and that it is on a shortest path.
    let quieten = |look: &mut Look| {
        if look.emphasis == Emphasis::Shortest {
            look.emphasis = Emphasis::Plain;
        }
    };
    diagram.graph.node_weights_mut().for_each(|node| quieten(&mut node.look));
    diagram.graph.edge_weights_mut().for_each(|edge| quieten(&mut edge.look));
    let mut entries = Vec::new();
    for (hue, (name, (arrows, two_way))) in kinds.into_iter().enumerate() {
        let look = Look { hue: Some(hue), ..Look::PLAIN };
        arrows.into_iter().for_each(|arrow| diagram.graph[arrow].look = look);
        entries.push((Sample::Arrow { look, two_way }, shortened(&name, LONGEST_NAME)));
    }
    entries
}
