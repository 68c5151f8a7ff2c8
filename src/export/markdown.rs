//! Markdown that pandoc, GitHub and Typora read alike.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::model::Block;

/// pandoc shares out a wide table's width as the dashes under its header are shared out.
const WIDEST_COLUMN: usize = 48;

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

fn write_table(rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    for (index, row) in rows.iter().enumerate() {
        writeln!(
            out,
            "| {} |",
            row.iter()
                .map(|cell| escaped(cell))
                .collect::<Vec<_>>()
                .join(" | ")
        )?;
        if index == 0 {
            let width = |column: usize| {
                rows.iter()
                    .filter_map(|row| Some(row.get(column)?.width()))
                    .max()
                    .unwrap_or(0)
            };
            let rules: Vec<_> = (0..row.len())
                .map(|column| "-".repeat(width(column).min(WIDEST_COLUMN) + 4))
                .collect();
            writeln!(out, "|{}|", rules.join("|"))?;
        }
    }
    Ok(())
}

pub fn write(blocks: &[Block], out: &mut dyn Write) -> io::Result<()> {
    for (index, block) in blocks.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match block {
            Block::Heading(level, text) => {
                writeln!(out, "{} {}", "#".repeat(*level), escaped(text))?
            }
            Block::Paragraph(text) => writeln!(out, "{}", escaped(text))?,
            // Indented, so that no run of backticks in it can end it.
            Block::Code(text) => text
                .lines()
                .try_for_each(|line| writeln!(out, "    {line}"))?,
            Block::Table(rows) => write_table(rows, out)?,
            Block::Image { file, caption } => writeln!(out, "![{}]({file})", escaped(caption))?,
            Block::Links(links) => links.iter().try_for_each(|(file, what)| {
                writeln!(out, "- [{file}]({file}) {}", escaped(what))
            })?,
            Block::List(items) => items.iter().try_for_each(|(name, text)| {
                writeln!(out, "- **{}** {}", escaped(name), escaped(text))
            })?,
        }
    }
    Ok(())
}
