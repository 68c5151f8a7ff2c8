//! Markdown that pandoc, GitHub and Typora read alike.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::document::{Block, Document, Entry, Label};
use crate::text::tr;

/// pandoc sizes the columns of a wide table by the dashes under the header.
const FEWEST_DASHES: usize = 14;
const MOST_DASHES: usize = 70;

fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for c in text.chars() {
        let starts_a_list = matches!(c, '-' | '+' | '.' | ')')
            && markdown.bytes().all(|byte| byte.is_ascii_digit());
        let makes_a_dash = matches!(c, '-' | '.') && markdown.ends_with(c);
        if "\\`*_{}[]<>#|$&~^@\"".contains(c) || starts_a_list || makes_a_dash {
            markdown.push('\\');
        }
        markdown.push(if c.is_control() { ' ' } else { c });
    }
    markdown
}

/// Its number needs no escape.
fn heading(text: &str) -> String {
    let (number, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(0));
    number.to_owned() + &escaped(rest)
}

fn table(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| escaped(cell)).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rule = |column: usize| {
        let widest = rows
            .iter()
            .map(|row| row.get(column).map_or(0, |cell| cell.width()))
            .max()
            .unwrap_or(0);
        "-".repeat(widest.clamp(FEWEST_DASHES, MOST_DASHES)) + "|"
    };
    let rules: String = (0..rows[0].len()).map(rule).collect();
    let body: String = rows[1..].iter().map(line).collect();
    format!("{}|{rules}\n{body}", line(&rows[0]))
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let lang = document.lang;
    let caption = |label: &Label, text: &str| {
        format!("**{}{}{}**\n", label.name(lang), lang.pick(". ", "　"), escaped(text))
    };
    // Alone in its paragraph, an image would get a second caption from pandoc.
    let figure = |label: &Label, text: &str, file: String| {
        format!("![{}]({file})&nbsp;\n\n{}", escaped(text), caption(label, text))
    };
    let mut outline = document.outline().into_iter();
    let lines = |block: &Block| match block {
        Block::Title(text) => format!("# {}\n", escaped(text)),
        Block::Blanks(names) => {
            names.map(|name| format!("{name} {}", r"\_".repeat(8))).join("　") + "\n"
        }
        Block::Contents(entries) => {
            let item = |Entry { level, text }: &Entry| {
                format!("{}- {}\n", "    ".repeat(level - 1), heading(text))
            };
            tr!(lang, "**Contents**\n\n", "**目录**\n\n")
                + &String::from_iter(entries.iter().map(item))
        }
        Block::Heading(..) | Block::Appendix(_) => {
            let Entry { level, text } = outline.next().unwrap_or_default();
            format!("{} {}\n", "#".repeat(level + 1), heading(&text))
        }
        Block::Caption(label, text) => caption(label, text),
        Block::Paragraph(text) => escaped(text) + "\n",
        Block::Reference(label, text) => format!("{} {}\n", label.name(lang), escaped(text)),
        // Indented, so that no run of backticks in it can end it.
        Block::Listing(text) => text.lines().map(|line| format!("    {line}\n")).collect(),
        Block::Table { label, caption: text, rows } => caption(label, text) + "\n" + &table(rows),
        Block::Picture(own) => figure(&own.label, &own.caption, format!("{}.png", own.name)),
        Block::Screenshot(own) => figure(&own.label, &own.caption, own.file_name()),
        Block::Links(links) => links
            .iter()
            .map(|(file, what)| format!("- [{file}]({file}) {}\n", escaped(what)))
            .collect(),
        Block::Room => "&nbsp;\n".to_owned(),
    };
    out.write_all(Vec::from_iter(document.blocks.iter().map(lines)).join("\n").as_bytes())
}
