//! Tells a file that this program wrote from a user's own of the same name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// What every file of ours with this extension has near its beginning.
const MARKS: [(&str, &str); 6] = [
    ("graphml", r#"<key id="title" for="graph""#),
    ("html", r#"<link rel="icon" href="data:,">"#),
    ("mmd", ":::look"),
    ("pdf", "(stategraph)"),
    ("png", "Software\0stategraph"),
    ("svg", r#"sans-serif" stroke-linejoin="round""#),
];
const LONGEST_BEGINNING: u64 = 1 << 16;

fn beginning(path: &Path, length: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn first_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(3)
}

/// A format with no room for a mark, such as CSV, must begin as the `new` file does.
pub fn is_ours(old: &Path, new: &Path) -> io::Result<bool> {
    let extension = old.extension().unwrap_or_default();
    // Their seal has been checked, as it is under any name.
    if extension == "xlsx" || extension == "docx" {
        return Ok(true);
    }
    // A PDF tells what wrote it near its end.
    let text = beginning(old, if extension == "pdf" { u64::MAX } else { LONGEST_BEGINNING })?;
    Ok(match MARKS.iter().find(|(known, _)| extension == *known) {
        Some((_, mark)) => text.contains(mark),
        None => first_words(&text).eq(first_words(&beginning(new, LONGEST_BEGINNING)?)),
    })
}
