//! The directions, names and possible costs of a drawing's edges.

use std::rc::Rc;

use super::{ASKED, Attributes, NEAR_COSTS};
use crate::import::graph::headings::measure;
use crate::import::graph::numbers::{is_a_cost, split_unit};
use crate::import::graph::source::GraphSource;
use crate::import::graph::value::{Attribute, Edge, ParsedGraph, Role, Way};
use crate::message::say;

/// The cost that a label is, as `5` or `cost = 5 km`, or else the last number among its words.
fn number_in(label: &str, takes_units: bool) -> Option<(&str, Role)> {
    let amount = label.split_once(['=', ':', '：']).filter(|(word, _)| measure(word).is_some());
    let amount = amount.map_or(label, |(_, amount)| amount.trim());
    match split_unit(amount) {
        // It may also be a pair, such as a boat's load.
        Some((number, _)) if number.contains(',') => Some((amount, Role::PerhapsCost)),
        Some((_, unit)) => {
            (unit.is_empty() || takes_units || amount.contains(' ')).then_some((amount, Role::Cost))
        }
        None => {
            let mut words = label.rsplit(|c: char| !c.is_alphanumeric() && c != '.');
            words
                .find(|word| word.parse::<f64>().is_ok() && is_a_cost(word))
                .map(|word| (word, Role::PerhapsCost))
        }
    }
}

/// Gives the edge its name, and all that may be its cost.
fn describe(edge: &mut Edge, drawn: &Attributes, takes_units: bool, source: &GraphSource) {
    let number = number_in(drawn.text("label"), takes_units);
    let is_a_name = number.is_none_or(|(_, role)| role != Role::Cost);
    edge.label = drawn.get("label").filter(|_| is_a_name).map(|label| label.text.to_string());
    for (key, value) in drawn.0.iter().filter(|(_, value)| !value.text.is_empty()) {
        let (text, role) = match (*key, number) {
            ("label", Some(number)) => number,
            // To Graphviz it says that the edge does not steer the layout.
            ("weight", Some(_)) if &*value.text == "0" => continue,
            _ if NEAR_COSTS.contains(key) => match number_in(&value.text, takes_units) {
                Some((number, _)) => (number, Role::PerhapsCost),
                None => continue,
            },
            _ if *key == ASKED || measure(key).is_some() => (&*value.text, Role::Column),
            _ => continue,
        };
        let heading =
            source.answers.cost_column.as_deref().filter(|_| *key == ASKED).unwrap_or(key);
        edge.attributes.push(Attribute { role, ..Attribute::column(&heading.into(), text) });
        edge.row = edge.row.max(value.row);
    }
}

/// A diagram means the arrowheads that it shows. In a graph to search, a hidden one is a question.
fn direct(edge: &mut Edge, drawn: &Attributes, is_diagram: bool) {
    let direction = match (drawn.text("dir"), edge.way) {
        ("", Way::Unsaid) => return,
        ("", Way::Both) => "none",
        ("", _) => "forward",
        (given, _) => given,
    };
    let shows = |way, end| [way, "both"].contains(&direction) && drawn.text(end) != "none";
    let (forth, back) = (shows("forward", "arrowhead"), shows("back", "arrowtail"));
    if direction == "back" || (back && !forth) {
        edge.reverse();
    }
    edge.way = match direction {
        _ if forth != back => Way::Forth,
        "both" | "none" => Way::Both,
        _ if is_diagram => Way::Both,
        _ => Way::Headless,
    };
}

pub fn finish(graph: &mut ParsedGraph, drawn: &[Rc<Attributes>], source: &GraphSource) {
    // Beside "1c", the label "2m" is a crew and no distance.
    let is_a_crew = |label: &str| {
        label.starts_with(|c: char| c.is_ascii_digit())
            && label.ends_with(char::is_alphabetic)
            && !is_a_cost(label)
    };
    let takes_units = !drawn.iter().any(|edge| is_a_crew(edge.text("label")));
    for (mut edge, drawn) in std::mem::take(&mut graph.edges).into_iter().zip(drawn) {
        if drawn.is_invisible() {
            continue;
        } else if !source.is_diagram() {
            describe(&mut edge, drawn, takes_units, source);
        }
        direct(&mut edge, drawn, source.is_diagram());
        graph.edges.push(edge);
    }
    if let (invisible @ 1.., false) = (drawn.len() - graph.edges.len(), source.is_diagram()) {
        graph.add_detail(say!(
            "invisible edges left out: {invisible}",
            "略去了 {invisible} 条不可见的边"
        ));
    }
}
