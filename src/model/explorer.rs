//! What the page for the browser shows beside its figure.

use super::Theme;
use crate::shape::Scene;

pub(crate) struct Explorer {
    /// The language's tag for HTML.
    pub language: &'static str,
    /// The script's `Data`, without the scenes. The template takes its words from it too.
    pub data: serde_json::Value,
    /// One for each state of `data`, or none at all.
    pub scenes: Vec<Scene>,
    pub theme: Theme,
}
