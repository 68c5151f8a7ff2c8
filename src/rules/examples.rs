//! The rule files that ship inside the program.

macro_rules! shipped {
    ($($name:literal),*) => {
        /// Each example's name and text. The first is the commented starter.
        pub const EXAMPLES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../examples/", $name, ".rules")))),*];
    };
}

shipped!(
    "starter",
    "jugs",
    "family",
    "jealous-husbands",
    "bridge",
    "frogs",
    "vacuum",
    "mc",
    "wgc",
    "monkey",
    "hanoi"
);

/// The example with this name, with or without its extension.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = name.strip_suffix(".rules").unwrap_or(name);
    EXAMPLES
        .iter()
        .copied()
        .find(|(known, _)| crate::puzzle::same_name(known, name))
}
