//! Sorts nodes into rows, and cuts each link into segments between neighbouring rows.

use std::collections::{BTreeSet, VecDeque};

use petgraph::unionfind::UnionFind;

use super::LayoutGraph;
use crate::error::{Result, over_limit};
use crate::message::{Message, option_at};

/// Bounds the time and memory of a graph whose few nodes have many long links.
const MAX_SEGMENTS: usize = 300_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    Node(usize),
    /// A long link passes through the row.
    Bend,
    /// A link between two nodes of the row above turns back here.
    Turn,
}

/// Something that takes a place in a row.
pub struct Cell {
    pub content: Occupant,
    row: usize,
    /// The segments to the row above and to the row below.
    pub up: Vec<usize>,
    pub down: Vec<usize>,
    /// The links to the nodes that are stacked beside this one.
    pub leaves: Vec<usize>,
    /// The straight links to a neighbour in the row, and that neighbour.
    pub level_links: Vec<(usize, usize)>,
}

impl Cell {
    pub fn is_node(&self) -> bool {
        matches!(self.content, Occupant::Node(_))
    }

    pub fn links_to(&self, other: usize) -> impl Iterator<Item = usize> {
        self.level_links.iter().filter(move |link| link.1 == other).map(|link| link.0)
    }
}

pub struct Segment {
    pub upper: usize,
    pub lower: usize,
    pub link: usize,
    /// Whether its link runs downwards here.
    pub descends: bool,
    /// The first segment of a link carries its label.
    pub is_first: bool,
}

#[derive(Default)]
pub struct Rows {
    pub cells: Vec<Cell>,
    /// Those of one link follow each other, from its source to its target.
    pub segments: Vec<Segment>,
    /// For each row, its blocks from left to right. The cells of a block stay side by side.
    pub order: Vec<Vec<Vec<usize>>>,
}

impl Rows {
    pub fn new(problem: &LayoutGraph) -> Result<Self> {
        let around = problem.around();
        let mut rows = Self::default();
        let mut cell_of = vec![None; around.len()];
        cell_of[0] = Some(rows.add_cell(0, Occupant::Node(0)));
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some((node, cell)) = queue.pop_front() {
            for &(link, next) in &around[node] {
                if problem.links[link].from != node && !problem.links[link].two_way {
                    continue;
                } else if problem.may_stack(next) && around[next].len() == 1 {
                    rows.cells[cell].leaves.push(link);
                } else if cell_of[next].is_none() {
                    let below = rows.add_cell(rows.cells[cell].row + 1, Occupant::Node(next));
                    cell_of[next] = Some(below);
                    queue.push_back((next, below));
                }
            }
        }

        let mut joined = UnionFind::new(rows.cells.len());
        for (index, link) in problem.links.iter().enumerate() {
            let (Some(from), Some(to)) = (cell_of[link.from], cell_of[link.to]) else {
                continue;
            };
            let row = rows.cells[from].row;
            if row != rows.cells[to].row {
                rows.add_long_link(index, from, to);
            } else if rows.may_run_level(from, to, &mut joined) {
                rows.cells[from].level_links.push((index, to));
                rows.cells[to].level_links.push((index, from));
            } else {
                let turn = rows.add_cell(row + 1, Occupant::Turn);
                rows.add_segment(index, from, turn);
                rows.add_segment(index, turn, to);
            }
            if rows.segments.len() > MAX_SEGMENTS {
                let views = [option_at("layout", "free"), option_at("layout", "map")];
                return Err(over_limit!(
                    "the diagram has too many long arrows to lay out",
                    "图中跨层的箭头太多，无法布局"
                )
                .remedy(Message::try_one_of(views)));
            }
        }
        rows.form_blocks();
        Ok(rows)
    }

    pub fn segments_at(&self, cell: usize) -> impl Iterator<Item = &Segment> {
        let cell = &self.cells[cell];
        cell.up.iter().chain(&cell.down).map(|&segment| &self.segments[segment])
    }

    fn add_cell(&mut self, row: usize, content: Occupant) -> usize {
        let (up, down, leaves, level_links) = Default::default();
        self.cells.push(Cell { content, row, up, down, leaves, level_links });
        self.order.resize(self.order.len().max(row + 1), Vec::new());
        self.order[row].push(vec![self.cells.len() - 1]);
        self.cells.len() - 1
    }

    fn add_segment(&mut self, link: usize, from: usize, to: usize) {
        let descends = self.cells[from].row < self.cells[to].row;
        let is_first = self.segments.last().is_none_or(|last| last.link != link);
        let (upper, lower) = if descends { (from, to) } else { (to, from) };
        self.cells[upper].down.push(self.segments.len());
        self.cells[lower].up.push(self.segments.len());
        self.segments.push(Segment { upper, lower, link, descends, is_first });
    }

    fn add_long_link(&mut self, link: usize, mut from: usize, to: usize) {
        let (mut row, last) = (self.cells[from].row, self.cells[to].row);
        while row != last {
            row = if last > row { row + 1 } else { row - 1 };
            let next = if row == last { to } else { self.add_cell(row, Occupant::Bend) };
            self.add_segment(link, from, next);
            from = next;
        }
    }

    fn level_neighbours(&self, cell: usize) -> BTreeSet<usize> {
        self.cells[cell].level_links.iter().map(|&(_, other)| other).collect()
    }

    /// A cell has two sides, of which its leaves need one. Two links can share a side.
    fn may_run_level(&self, a: usize, b: usize, joined: &mut UnionFind<usize>) -> bool {
        let has_free_side = |cell: usize| {
            self.level_neighbours(cell).len() + usize::from(!self.cells[cell].leaves.is_empty()) < 2
        };
        match self.cells[a].links_to(b).count() {
            0 => has_free_side(a) && has_free_side(b) && joined.union(a, b),
            parallel => parallel == 1,
        }
    }

    /// Gathers the cells that level links join.
    fn form_blocks(&mut self) {
        let mut taken = vec![false; self.cells.len()];
        for row in 0..self.order.len() {
            let mut blocks = Vec::new();
            for first in self.order[row].concat() {
                if taken[first] || self.level_neighbours(first).len() == 2 {
                    continue;
                }
                let (mut block, mut next) = (Vec::new(), Some(first));
                while let Some(cell) = next {
                    taken[cell] = true;
                    block.push(cell);
                    next = self.level_neighbours(cell).into_iter().find(|&other| !taken[other]);
                }
                blocks.push(block);
            }
            self.order[row] = blocks;
        }
    }
}
