//! Foresees where pages break, and sizes columns and figures. Word floats no figure by itself, so
//! one that would leave a gap is shrunk a little, or waits for the rest of its section.

use std::collections::VecDeque;
use std::rc::Rc;

use kurbo::Size;

use super::styles::{
    AFTER_TABLE, APPENDIX, BLANK, BODY, CAPTION, CELL, CONTENTS, CONTENTS_HEADING, FIGURE,
    HEADINGS, LISTING, LISTING_END, Style, TABLE_CAPTION, TITLE,
};
use crate::document::{Block, Document, Label};
use crate::draw::is_wide;
use crate::error::Result;
use crate::text::Lang;

const CELL_MARGINS: f64 = 9.0;
/// A table up to this share of a page is kept in one piece.
const MOST_KEPT_TOGETHER: f64 = 0.36;
/// So is a listing of up to this many lines.
const LINES_KEPT_TOGETHER: usize = 16;
/// So is this much at the end, so that the last page is not nearly empty.
const LEAST_ENDING: f64 = 0.38;
/// The share of a page that may stay empty before a figure.
const TOLERABLE_GAP: f64 = 0.22;
/// What a smaller figure must save, in the cubes of the shares of pages that stay empty.
const LEAST_GAIN: f64 = 0.02;
/// Room for the error of these estimates.
const SLACK: f64 = 28.0;
/// The points of a figure's smallest text: usually, and at the least.
const USUAL_TEXT: f64 = 8.5;
const LEAST_TEXT: f64 = 6.5;
/// A screenshot has 96 pixels to the inch, and takes at most this share of a page's height.
const POINTS_PER_PIXEL: f64 = 0.75;
const TALLEST_SCREENSHOT: f64 = 0.5;
const LEAST_SHARE_OF_SCREENSHOT: f64 = 0.75;

/// About the width of text in Times New Roman and 宋体, in font sizes.
fn ems(text: &str) -> f64 {
    let one = |c: char| match c {
        _ if " iltfjr,.;:()[]|".contains(c) => 0.31,
        'A'..='Z' | 'm' | 'w' => 0.72,
        _ if c.is_ascii() => 0.5,
        _ => 1.0,
    };
    text.chars().map(one).sum()
}

fn line_count(text: &str, size: f64, width: f64, indent: f64) -> f64 {
    let lines = |line: &str| {
        let (mut count, mut used) = (1.0, indent);
        for word in line.split_inclusive(|c| c == ' ' || is_wide(c)) {
            if used + ems(word.trim_end()) * size > width && used > 0.0 {
                // A word that is longer than a line has been broken.
                (count, used) = (count + 1.0 + (used / width - 0.2).floor().max(0.0), 0.0);
            }
            used += ems(word) * size;
        }
        count + (used / width - 0.01).floor().max(0.0)
    };
    text.lines().map(lines).sum::<f64>().max(1.0)
}

/// Each column gets its longest word. What is left goes to those whose text would wrap.
pub fn column_widths(rows: &[Vec<String>], room: f64) -> Vec<f64> {
    let measure = |column: usize, width: &dyn Fn(&str) -> f64| {
        let widths = rows.iter().enumerate().filter_map(|(at, row)| {
            Some(width(row.get(column)?) * if at == 0 { 1.1 } else { 1.04 })
        });
        widths.fold(1.0, f64::max) * CELL.size + CELL_MARGINS
    };
    let longest_word = |cell: &str| {
        cell.split(|c| c == ' ' || c == '\n' || is_wide(c))
            .map(ems)
            .fold(ems(cell).min(4.0), f64::max)
            .min(14.0)
    };
    let columns = 0..rows[0].len();
    let least: Vec<_> = columns.clone().map(|column| measure(column, &longest_word)).collect();
    let most: Vec<_> = columns
        .map(|column| measure(column, &|cell| cell.lines().map(ems).fold(0.0, f64::max).min(60.0)))
        .collect();
    let [least_sum, most_sum] = [&least, &most].map(|widths| widths.iter().sum::<f64>());
    let width = |(least, most): (&f64, &f64)| match () {
        () if most_sum <= room => most + ((room - most_sum) / rows[0].len() as f64).min(22.0),
        () if least_sum >= room => least * room / least_sum,
        () => least + (most - least) * (room - least_sum) / (most_sum - least_sum),
    };
    least.iter().zip(&most).map(width).collect()
}

/// A block with its measures.
#[derive(Clone)]
pub struct Set<'a> {
    pub block: &'a Block,
    /// That of a picture.
    pub size: Size,
    /// Whether it stays on one page with the block after it.
    pub clings: bool,
    /// How many of its last rows or lines stay together.
    pub kept_at_end: usize,
    /// The page on which it is foreseen to begin.
    pub page: usize,
    /// The heights of the parts between which a page may break.
    pieces: Rc<[f64]>,
    /// What a new page repeats.
    header: f64,
    /// How far a picture may shrink. Other blocks have none.
    least_share: Option<f64>,
}

impl Style {
    pub fn height(&self, lines: f64) -> f64 {
        self.before + lines * self.line + self.after
    }

    /// That of a paragraph.
    pub fn height_of(&self, text: &str, width: f64) -> f64 {
        self.height(line_count(text, self.size, width, 0.0))
    }
}

fn row_heights(rows: &[Vec<String>], width: f64) -> Vec<f64> {
    let widths = column_widths(rows, width);
    let lines = |(cell, width): (&String, &f64)| {
        line_count(cell, CELL.size, width - CELL_MARGINS + 1.0, 0.0)
    };
    let height =
        |row: &Vec<String>| CELL.height(row.iter().zip(&widths).map(lines).fold(1.0, f64::max));
    rows.iter().map(height).collect()
}

fn measure(block: &Block, page: Size, lang: Lang) -> Result<Set<'_>> {
    let width = page.width;
    let whole = |style: &Style, text: &str| style.height_of(text, width);
    let lines = |style: &Style, count: f64| -> Vec<f64> {
        (0..count as usize)
            .map(|line| style.line + if line == 0 { style.after } else { 0.0 })
            .collect()
    };
    let indent = lang.pick(0.0, 24.0);
    let within = |size: Size, height: f64| (width / size.width).min(height / size.height);
    let (mut header, mut together, mut size, mut least_share) = (0.0, 2, Size::ZERO, None);
    let mut pieces = match block {
        Block::Title(text) => vec![whole(&TITLE, text)],
        Block::Blanks(_) => vec![2.0 * BLANK.height(1.0) + AFTER_TABLE.line],
        Block::Heading(level, text) => vec![whole(&HEADINGS[level - 1], text) - BODY.after],
        Block::Appendix(text) => vec![whole(&APPENDIX, text) - BODY.after],
        Block::Caption(_, text) => vec![whole(&TABLE_CAPTION, text) - BODY.after],
        Block::Paragraph(text) => lines(&BODY, line_count(text, BODY.size, width, indent)),
        Block::Reference(_, text) => {
            lines(&BODY, line_count(text, BODY.size, width, indent + lang.pick(42.0, 22.0)))
        }
        Block::Listing(text) => {
            let wrapped = |line: &str| {
                let columns = unicode_width::UnicodeWidthStr::width(line) as f64;
                (columns * 0.6 * LISTING.size / (width - 10.0)).ceil().max(1.0)
            };
            if text.lines().count() <= LINES_KEPT_TOGETHER {
                together = usize::MAX;
            }
            lines(&LISTING_END, text.lines().map(wrapped).sum())
        }
        Block::Contents(entries) => {
            let lines = entries.iter().map(|entry| whole(&CONTENTS[0], &entry.text));
            [CONTENTS_HEADING.height(1.0)].into_iter().chain(lines).collect()
        }
        Block::Room => vec![BODY.height(1.0)],
        Block::Links(_) => Vec::new(),
        Block::Picture(picture) => {
            let drawing = picture.figure.drawing()?;
            let (text, printed) =
                (drawing.small_text_on_paper(), drawing.size * drawing.print_scale());
            let share =
                (USUAL_TEXT / text).min(1.0).min(within(printed, page.height - 3.0 * SLACK));
            (size, least_share) = (printed * share, Some((LEAST_TEXT / (text * share)).min(1.0)));
            Vec::new()
        }
        Block::Screenshot(own) => {
            let share =
                within(own.image.pixels, page.height * TALLEST_SCREENSHOT).min(POINTS_PER_PIXEL);
            (size, least_share) = (own.image.pixels * share, Some(LEAST_SHARE_OF_SCREENSHOT));
            Vec::new()
        }
        Block::Table { rows, .. } => {
            let mut heights = row_heights(rows, width);
            header = heights[0];
            heights[0] += TABLE_CAPTION.height(1.0) + AFTER_TABLE.line - BODY.after;
            let is_short = heights.iter().sum::<f64>() < page.height * MOST_KEPT_TOGETHER;
            together = if is_short { usize::MAX } else { 3 };
            heights
        }
    };
    let kept_at_end = if together == usize::MAX { together } else { 2 };
    let first = pieces.drain(..together.min(pieces.len())).sum();
    pieces.insert(0, first);
    if let [_, .., before, last] = &mut pieces[..] {
        *before += *last;
        pieces.pop();
    }
    Ok(Set {
        block,
        size,
        clings: false,
        kept_at_end,
        page: 1,
        pieces: pieces.into(),
        header,
        least_share,
    })
}

/// Ties headings and lead-ins to what follows them, and the last blocks to each other.
fn tie(all: &mut [Set], page: Size) {
    for at in 1..all.len() {
        let is_headed = at > 1 && matches!(all[at - 2].block, Block::Heading(..));
        all[at - 1].clings = match (all[at - 1].block, all[at].block) {
            // LibreOffice would move the paragraph to the listing's page, and leave the heading.
            (Block::Paragraph(_), Block::Listing(text)) if is_headed => text.lines().count() == 1,
            (_, Block::Picture(_) | Block::Screenshot(_)) => false,
            (Block::Title(_) | Block::Heading(..) | Block::Appendix(_) | Block::Caption(..), _)
            | (Block::Paragraph(_), Block::Listing(_) | Block::Room)
            | (Block::Reference(..), Block::Caption(..) | Block::Table { .. }) => true,
            _ => false,
        };
    }
    let mut lacking = page.height * LEAST_ENDING;
    for (own, from_end) in all.iter_mut().rev().zip(0..) {
        if lacking <= 0.0 || own.least_share.is_some() {
            break;
        }
        own.clings = from_end > 0;
        // The last piece has two rows or lines.
        for (piece, count) in own.pieces.iter().rev().zip(2..) {
            if lacking > 0.0 {
                own.kept_at_end = own.kept_at_end.max(count);
                lacking -= piece;
            }
        }
    }
}

/// One way to fill the pages.
#[derive(Default)]
struct Flow<'a> {
    page: Size,
    page_number: usize,
    used: f64,
    set: Vec<Set<'a>>,
    /// The pictures that wait for room, each with the share of its size that it starts from.
    waiting: VecDeque<(Set<'a>, f64)>,
    /// Grows fast with the share of a page that stays empty.
    waste: f64,
}

impl<'a> Flow<'a> {
    fn left(&self) -> f64 {
        self.page.height - self.used
    }

    fn turn_page(&mut self) {
        self.waste += (self.left() / self.page.height).powi(3);
        (self.page_number, self.used) = (self.page_number + 1, 0.0);
    }

    /// Sets the waiting figures that fit, or that may as well begin the next page.
    fn release(&mut self, tolerable_gap: f64) {
        while let Some((own, wanted)) = self.waiting.front().cloned() {
            let extra = FIGURE.before + CAPTION.height(1.0);
            let mut share = ((self.left() - SLACK - extra) / own.size.height).min(wanted);
            if Some(share) < own.least_share {
                if self.left() >= tolerable_gap && self.used > 0.0 {
                    return;
                }
                self.turn_page();
                share = wanted;
            }
            let size = own.size * share;
            self.used += size.height + extra;
            self.set.push(Set { size, ..own });
            self.waiting.pop_front();
        }
    }

    /// `group` is a block with those that cling to it.
    fn add(&mut self, group: &[Set<'a>]) {
        let last = &group[group.len() - 1];
        let rest = &last.pieces[1..];
        let whole: f64 = group.iter().flat_map(|own| &*own.pieces).sum();
        let first = whole - rest.iter().sum::<f64>();
        // A figure stays in its section, and before the next one is spoken of.
        let ends_waiting = |own: &Set| {
            matches!(
                own.block,
                Block::Heading(..) | Block::Appendix(_) | Block::Reference(Label::Figure(_), _)
            )
        };
        if first > self.left() || group.iter().any(ends_waiting) {
            self.release(f64::INFINITY);
        } else if whole > self.left() - SLACK {
            self.release(self.page.height * TOLERABLE_GAP);
        }
        if first > self.left() && self.used > 0.0 {
            self.turn_page();
        }
        self.set.extend(group.iter().map(|own| Set { page: self.page_number, ..own.clone() }));
        self.used += first;
        for &height in rest {
            if height > self.left() {
                (self.page_number, self.used) = (self.page_number + 1, last.header);
            }
            self.used += height;
        }
    }

    /// `shares` has one for each block, though only those of pictures count.
    fn of(all: &[Set<'a>], shares: &[f64], page: Size) -> Self {
        let mut flow = Self { page, page_number: 1, ..Self::default() };
        let mut at = 0;
        for group in all.chunk_by(|own, _| own.clings) {
            match group {
                [own] if own.least_share.is_some() => {
                    flow.waiting.push_back((own.clone(), shares[at]))
                }
                _ => flow.add(group),
            }
            flow.release(page.height * TOLERABLE_GAP / 2.0);
            at += group.len();
        }
        flow.release(f64::INFINITY);
        flow.waste += (1.0 - flow.used / (page.height * 0.7)).max(0.0).powi(3);
        flow
    }
}

/// The blocks in the order in which they are set, on pages whose text has this size.
pub fn flow(document: &Document, page: Size) -> Result<Vec<Set<'_>>> {
    let measured = document.blocks.iter().map(|block| measure(block, page, document.lang));
    let mut all = measured.collect::<Result<Vec<_>>>()?;
    tie(&mut all, page);
    // A figure that fits is still shrunk, where that closes a gap further on.
    let mut shares = vec![1.0; all.len()];
    let mut best = Flow::of(&all, &shares, page);
    for (at, own) in all.iter().enumerate() {
        for share in own.least_share.iter().flat_map(|&least| [(1.0 + least) / 2.0, least]) {
            let before = std::mem::replace(&mut shares[at], share);
            match Flow::of(&all, &shares, page) {
                other if other.waste < best.waste - LEAST_GAIN => best = other,
                _ => shares[at] = before,
            }
        }
    }
    Ok(best.set)
}
