//! A graph in the JSON that `export` writes.

use serde_json::Value;

use super::{GraphSource, comes_twice};
use crate::error::{Error, Result, invalid};
use crate::import::graph::value::{Attribute, Edge, Parsed, ParsedGraph, Way};
use crate::message::say;
use crate::puzzle::text;

pub const MAX_MEGABYTES: u64 = 200;

/// What follows a key and its colon, if the text begins with them.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(text.trim_start().strip_prefix(key)?.trim_start().strip_prefix(':')?.trim_start())
}

/// Whether this program wrote the JSON, by its version or, if that is lost, by its two lists of rows.
/// Nothing is parsed, so a damaged document counts too.
pub fn is_one(text: &str) -> bool {
    let Some(members) = text.trim_start().strip_prefix('{') else {
        return false;
    };
    let has_list = |key: &str, first: &[char]| {
        let mut lists = text
            .match_indices(key)
            .filter_map(|(at, _)| after_key(&text[at..], key)?.strip_prefix('['));
        lists.any(|list| list.trim_start().starts_with(first))
    };
    after_key(members, "\"format\"")
        .is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()))
        || (has_list("\"states\"", &['{']) && has_list("\"transitions\"", &['{', ']']))
}

/// A transition of an export, whose move has a name of its own unless it is `A→B`.
pub fn transition(ends: [usize; 2], name: &str, row: usize, graph: &ParsedGraph) -> Edge {
    let is_named = !name.is_empty() && name != ends.map(|end| graph.name(end)).join("→");
    Edge {
        label: is_named.then(|| name.replace(char::is_control, " ")),
        ..Edge::new(ends[0], ends[1], Way::Forth, row)
    }
}

pub fn lacking(column: &str, row: usize) -> Error {
    invalid!("this row has no valid '{column}'", "这一行没有合法的“{column}”").at_row(row)
}

pub fn read(text: &str, source: &GraphSource) -> Result<Parsed> {
    let mut graph = source.graph(text!("exported JSON", "导出的 JSON"));
    let document: Value = serde_json::from_str(text).map_err(|error| {
        invalid!("this is not JSON ({error})", "这里不是合法的 JSON").at_row(error.line())
    })?;
    let file = &source.file.name;
    if document["format"].as_u64() > Some(1) {
        return Err(invalid!(
            "{file} is in a later format than this stategraph reads",
            "{file} 的格式比本程序新"
        ));
    }
    let (Some(states), Some(transitions)) =
        (document["states"].as_array(), document["transitions"].as_array())
    else {
        return Err(invalid!(
            "{file} has no lists of states and transitions",
            "{file} 中没有 states 和 transitions 列表"
        )
        .remedy(say!("give the JSON of an exported graph", "请使用导出的图的 JSON")));
    };
    // An exported row stands on a line of its own. In other JSON, no line is named.
    let rows = |list: &str| {
        let first =
            text.find(&format!("\n  \"{list}\": [")).map(|at| text[..at].lines().count() + 2);
        (0..).map(move |at| first.map_or(0, |first| first + at))
    };
    let mut index_of = rustc_hash::FxHashMap::default();
    for (state, row) in states.iter().zip(rows("states")) {
        let name = state["state"].as_str().ok_or_else(|| lacking("state", row))?;
        let index = graph.node(name, row)?;
        if index < index_of.len() || index_of.insert(state["id"].as_u64(), index).is_some() {
            return Err(comes_twice(&format!("{name} (id {})", state["id"]), row));
        }
        let place = graph.place(row);
        let node = &mut graph.nodes[index];
        node.is_goal = state["goal"] == true;
        node.unsafe_reason = (state["safe"] == false)
            .then(|| state["reason"].as_str().unwrap_or_default().to_owned());
        let columns =
            state.as_object().into_iter().flatten().skip_while(|(key, _)| *key != "state").skip(1);
        let fields =
            columns.take_while(|(key, _)| *key != "safe").filter(|(key, _)| *key != "node");
        node.fields = fields.map(|(key, value)| (key.clone(), value.clone())).collect();
        if state["h"].is_number() && state["node"].is_string() {
            node.estimate = Some((state["h"].to_string(), place));
        }
        if state["start"] == true {
            graph.start = Some(index);
        }
    }
    let heading = "cost".into();
    for (transition, row) in transitions.iter().zip(rows("transitions")) {
        let [from, to] = ["from", "to"].map(|key| {
            index_of.get(&transition[key].as_u64()).copied().ok_or_else(|| lacking(key, row))
        });
        let edge = self::transition(
            [from?, to?],
            transition["move"].as_str().unwrap_or_default(),
            row,
            &graph,
        );
        graph.add(edge.with(
            transition.get("cost").map(|cost| Attribute::column(&heading, &cost.to_string())),
        ))?;
    }
    graph.model_names = serde_json::from_value(document["model"].clone()).ok();
    graph.title = document["title"].as_str().map(Into::into);
    // A graph that was exported with no goal says nothing of solutions.
    graph.is_unsolvable =
        source.answers.as_written || document["stats"].get("shortest_paths") != Some(&Value::Null);
    (graph.is_own, graph.has_exact_numbers) = (true, true);
    Ok(graph.into())
}
