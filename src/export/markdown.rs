//! Markdown that pandoc, GitHub and Typora read alike.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::document::Block;

/// pandoc sizes columns by the dashes under the header, but only if a line is over 72 long.
const RULE_LENGTH: usize = 90;
const WIDEST_COLUMN: usize = 120;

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

/// The dashes under each heading. A column gets room for its longest word before any gets more.
fn rules(rows: &[Vec<String>]) -> Vec<String> {
    let share = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let longest_word = cells
            .clone()
            .flat_map(|cell| cell.split(' '))
            .map(str::width)
            .max()
            .unwrap_or(0);
        let widest = cells.map(|cell| cell.width()).max().unwrap_or(0);
        (longest_word.min(14) + 4) * 2 + widest.min(WIDEST_COLUMN) / 2
    };
    let shares: Vec<_> = (0..rows[0].len()).map(share).collect();
    let total: usize = shares.iter().sum();
    shares
        .iter()
        .map(|share| "-".repeat((share * RULE_LENGTH / total).max(3)))
        .collect()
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
            writeln!(out, "|{}|", rules(rows).join("|"))?;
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
            // Alone in its paragraph, an image would get a caption, which a full-page figure has no room for.
            Block::Image { file, description } => {
                writeln!(out, "![{}]({file})&nbsp;", escaped(description))?
            }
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
