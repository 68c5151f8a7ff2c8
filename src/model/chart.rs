//! Counts of states, as rows of bars.

/// The states at one depth or distance, or in one range of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bar {
    pub label: String,
    pub safe: usize,
    pub unsafe_states: usize,
    /// Names a state that is among them.
    pub tag: Option<String>,
    /// Its states have no place on the scale.
    pub is_apart: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub title: &'static str,
    /// What the labels measure, and what the bars count.
    pub headings: [&'static str; 2],
    pub bars: Vec<Bar>,
}
