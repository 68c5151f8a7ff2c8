//! A result as the sections of a web page, and figures and scenes as its markup.

use kurbo::{Rect, Shape};

use super::{rounded, svg};
use crate::document::{Block, Document, Label, Worksheet};
use crate::draw::{Drawing, Element, Figure, draw_scene};
use crate::error::{Error, Result};
use crate::model::{Diagram, Mark, Table, Theme, shortened};
use crate::screen::{self, Cells, Picture, Piece, Row, Rows, Section};
pub(crate) use crate::screen::{Count, Tone};
use crate::shape::{Item, Scene};

/// More would make the page slow.
const MOST_ROWS: usize = 1_000;
const MOST_CELLS: usize = 20_000;
const LONGEST_CELL: usize = 2_000;

impl From<Mark> for Tone {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Plain => Self::Plain,
            Mark::Good => Self::Good,
            Mark::Bad => Self::Bad,
        }
    }
}

#[derive(Default)]
pub(crate) struct Screen(pub Vec<Section>);

/// `nodes` has the state that each node shows, as it is typed.
pub(crate) fn figure(
    diagram: &Diagram,
    drawing: &Drawing,
    nodes: Vec<Option<String>>,
) -> Result<Picture> {
    let edges = if nodes.is_empty() { Vec::new() } else { diagram.moves() };
    let cells = drawing.groups.iter().find_map(|group| match group.part {
        Element::Maze(cells) => Some(cells),
        _ => None,
    });
    let maze = cells.zip(diagram.maze.as_ref()).map(|(cells, maze)| {
        let (rows, columns) = (maze.walls.rows, maze.walls.columns);
        Cells { x: cells.x0, y: cells.y0, side: cells.width() / columns as f64, rows, columns }
    });
    Ok(Picture {
        svg: svg::markup(drawing, None)?,
        nodes,
        names: Vec::new(),
        edges,
        maze,
        taken: None,
    })
}

fn piece(kind: &str, items: &[Item]) -> Result<Piece> {
    let boxes = items.iter().filter_map(|item| match item {
        Item::Path { outline, .. } => Some(outline.bounding_box()),
        Item::TextLine(_) => None,
    });
    let whole = boxes.reduce(|all, next| all.union(next)).unwrap_or(Rect::ZERO);
    Ok(Piece {
        kind: kind.to_owned(),
        centre: [whole.center().x, whole.center().y].map(rounded),
        size: [whole.width(), whole.height()].map(rounded),
        shapes: svg::shapes(items)?,
    })
}

pub(crate) fn scene(scene: &Scene) -> Result<screen::Scene> {
    let drawn = draw_scene(scene, Theme::Color);
    // Drawing puts a backdrop before the scene's own items.
    let items = &drawn.items[1..];
    let is_still = |at: &usize| scene.pieces.iter().all(|(_, own)| !own.contains(at));
    let pieces = scene.pieces.iter().map(|(kind, own)| piece(kind, &items[own.clone()]));
    Ok(screen::Scene {
        size: [drawn.size.width, drawn.size.height].map(rounded),
        shapes: svg::shapes((0..items.len()).filter(is_still).map(|at| &items[at]))?,
        pieces: pieces.collect::<Result<_>>()?,
    })
}

impl Screen {
    pub fn verdict(&mut self, tone: Tone, name: &str, reason: &str) {
        self.0.push(Section::Verdict { tone, name: name.to_owned(), reason: reason.to_owned() });
    }

    pub fn heading(&mut self, level: usize, text: &str) {
        self.0.push(Section::Heading { level, text: text.to_owned() });
    }

    pub fn text(&mut self, text: &str) {
        self.0.push(Section::Text { text: text.to_owned() });
    }

    pub fn counts(&mut self, counts: impl IntoIterator<Item = Count>) {
        self.0.push(Section::Counts { counts: counts.into_iter().collect() });
    }

    fn room(columns: &[String]) -> usize {
        MOST_ROWS.min(MOST_CELLS.div_ceil(columns.len().max(1)))
    }

    pub fn rows(
        &mut self,
        caption: &str,
        columns: &[String],
        rows: impl IntoIterator<Item = (Vec<String>, Tone)>,
    ) {
        let mut rows = rows.into_iter();
        let one = |(cells, tone): (Vec<String>, Tone)| Row {
            cells: cells.iter().map(|cell| shortened(cell, LONGEST_CELL)).collect(),
            tone,
        };
        self.0.push(Section::Table(Rows {
            caption: caption.to_owned(),
            columns: columns.to_vec(),
            rows: rows.by_ref().take(Self::room(columns)).map(one).collect(),
            is_cut: rows.next().is_some(),
        }));
    }

    /// The first row is the header.
    pub fn plain_rows(&mut self, caption: &str, rows: &[Vec<String>]) {
        if let [columns, rows @ ..] = rows {
            let rows = rows.iter().map(|row| (row.clone(), Tone::Plain));
            self.rows(caption, columns, rows);
        }
    }

    pub fn table(&mut self, caption: &str, table: &Table) -> Result<()> {
        let (room, mut rows) = (Self::room(&table.columns), Vec::new());
        let streamed = table.each_row(&mut |cells, mark| {
            rows.push((cells.iter().map(ToString::to_string).collect(), mark.into()));
            if rows.len() > room { Err(Error::input("")) } else { Ok(()) }
        });
        if rows.len() <= room {
            streamed?;
        }
        self.rows(caption, &table.columns, rows);
        Ok(())
    }

    /// One whose nodes cannot be tapped.
    pub fn picture(&mut self, picture: &Figure) -> Result<()> {
        self.0.push(Section::Figure(figure(&picture.diagram, picture.drawing()?, Vec::new())?));
        Ok(())
    }

    pub fn preview_sheet(&mut self, sheet: &Worksheet) -> Result<()> {
        let [(_, name), (_, number)] = &sheet.student;
        self.heading(1, &format!("{}  {name} {number}", sheet.title));
        sheet.question.iter().for_each(|text| self.text(text));
        sheet.picture.iter().try_for_each(|picture| self.picture(&picture.figure))
    }

    /// What the file will say, without its blanks and screenshots.
    pub fn preview(&mut self, document: &Document) -> Result<()> {
        let numbered = |label: &Label, text: &str| {
            let (word, number) = label.parts(document.lang);
            format!("{word} {number} {text}")
        };
        for block in &document.blocks {
            match block {
                Block::Title(text) => self.heading(0, text),
                Block::Heading(level, text) => self.heading(*level, text),
                Block::Appendix(text) => self.heading(1, text),
                Block::Paragraph(text) => self.text(text),
                Block::Reference(label, text) | Block::Caption(label, text) => {
                    self.text(&numbered(label, text));
                }
                Block::Listing(text) => self.0.push(Section::Listing { text: text.clone() }),
                Block::Table { label, caption, rows } => {
                    self.plain_rows(&numbered(label, caption), rows);
                }
                Block::Picture(picture) => self.picture(&picture.figure)?,
                Block::Contents(_)
                | Block::Blanks(_)
                | Block::Screenshot(_)
                | Block::Links(_)
                | Block::Room => {}
            }
        }
        Ok(())
    }
}
