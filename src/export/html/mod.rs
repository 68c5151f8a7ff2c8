//! One page that holds its figure, data, style and script, and asks the network for nothing.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::xml::Escaped;
use super::{rounded, svg};
use crate::draw::{Drawing, draw_scene};
use crate::model::Explorer;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("explorer.css");
/// Built from `web/src/explorer`, and kept here so that this crate needs no Node.js.
const SCRIPT: &str = include_str!("explorer.js");

/// Scenes repeat their shapes, so each shape is stored once and a scene lists numbers.
fn data(explorer: &Explorer, safe: Option<&Drawing>, font: Option<&str>) -> io::Result<Value> {
    let (mut shapes, mut index_of) = (Vec::new(), FxHashMap::default());
    let (mut scenes, mut size) = (Vec::new(), [0.0; 2]);
    for scene in &explorer.scenes {
        let scene = draw_scene(scene, explorer.theme);
        size = [scene.size.width, scene.size.height].map(rounded);
        let mut indices = Vec::new();
        for item in &scene.items {
            indices.push(*index_of.entry(svg::shapes([item])?).or_insert_with_key(|markup| {
                shapes.push(markup.clone());
                shapes.len() - 1
            }));
        }
        scenes.push(indices);
    }
    let mut data = explorer.data.clone();
    data["art"] = json!({ "size": size, "shapes": shapes, "scenes": scenes });
    if let Some(safe) = safe {
        data["figures"][1]["svg"] = svg::markup(safe, font)?.into();
    }

    Ok(data)
}

/// `safe` is the figure without its unsafe states.
pub fn write(
    explorer: &Explorer,
    drawing: &Drawing,
    safe: Option<&Drawing>,
    font: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Only the template is searched for slots, never what fills them.
    for piece in TEMPLATE.split("{{") {
        let (slot, after) = piece.split_once("}}").unwrap_or(("", piece));
        let filling = match slot {
            "language" => explorer.language,
            "title" => &Escaped(&drawing.title).to_string(),
            "style" => STYLE,
            "figure" => &svg::markup(drawing, font)?,
            // With no `<` in it, nothing can end the element that holds it.
            "data" => &data(explorer, safe, font)?.to_string().replace('<', "\\u003c"),
            "script" => SCRIPT,
            name => &Escaped(explorer.data["words"][name].as_str().unwrap_or(name)).to_string(),
        };
        write!(out, "{filling}{after}")?;
    }
    Ok(())
}
