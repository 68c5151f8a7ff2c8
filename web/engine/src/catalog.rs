//! What the page makes its forms from.

use serde_json::{Value, json};
use stategraph::{
    Direction, Example, GoalTest, Labels, Lang, Layout, Named, Notation, Page, Result, Search,
    Source, TableKind, Theme, Ties, UnsafeStates, View,
};

fn names<T: Named>() -> Value {
    T::ALL.iter().map(|value| value.name()).collect()
}

pub fn parameters(source: &Source, lang: Lang) -> Value {
    source.parameters().iter().map(|parameter| json!({ "name": parameter.name, "usual": parameter.default, "meaning": parameter.meaning.get(lang), "choices": parameter.choices })).collect()
}

pub fn all(lang: Lang) -> Result<Value> {
    let puzzle = |name| {
        Source::find(name).map(|source| json!({ "name": name, "title": source.title(lang), "parameters": parameters(&source, lang) }))
    };
    let examples: Value = Example::all()
        .iter()
        .map(|example| json!({ "name": example.file_name(), "text": example.text() }))
        .collect();
    let mut puzzles: Vec<&str> = Vec::new();
    // An example may share its name with a built-in puzzle.
    for name in Source::names() {
        if !puzzles.contains(&name) {
            puzzles.push(name);
        }
    }
    Ok(json!({
        "puzzles": puzzles.into_iter().map(puzzle).collect::<Result<Value>>()?,
        "examples": examples,
        "choices": {
            "view": names::<View>(), "layout": names::<Layout>(), "unsafe": names::<UnsafeStates>(), "labels": names::<Labels>(),
            "page": names::<Page>(), "theme": names::<Theme>(), "direction": names::<Direction>(), "notation": names::<Notation>(),
            "table": names::<TableKind>(), "search": names::<Search>(), "ties": names::<Ties>(), "goal-test": names::<GoalTest>(),
        },
    }))
}
