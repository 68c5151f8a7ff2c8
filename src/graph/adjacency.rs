//! Edges grouped by source, at four bytes each, and the view through which petgraph reads them.

use std::collections::VecDeque;
use std::ops::Range;

use petgraph::visit::{
    Data, EdgeRef, GraphBase, IntoEdgeReferences, IntoEdges, IntoNeighbors, VisitMap, Visitable,
};

/// The distance of a vertex that cannot be reached.
pub(crate) const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    /// The edges out of vertex `v` are `offsets[v]..offsets[v + 1]`.
    pub offsets: Vec<u32>,
    pub targets: Vec<u32>,
    /// Empty where every edge costs 1.
    pub costs: Vec<u32>,
}

impl Adjacency {
    pub fn new() -> Self {
        Self { offsets: vec![0], targets: Vec::new(), costs: Vec::new() }
    }

    pub fn from_lists(lists: impl IntoIterator<Item = impl IntoIterator<Item = u32>>) -> Self {
        let mut adjacency = Self::new();
        for list in lists {
            adjacency.targets.extend(list);
            adjacency.close_vertex();
        }
        adjacency
    }

    /// Ends the edges of one vertex and begins those of the next.
    pub fn close_vertex(&mut self) {
        self.offsets.push(self.targets.len() as u32);
    }

    pub fn vertex_count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn vertices(&self) -> Range<u32> {
        0..self.vertex_count() as u32
    }

    #[inline]
    pub fn edge_range(&self, vertex: u32) -> Range<usize> {
        self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize
    }

    #[inline]
    pub fn successors(&self, vertex: u32) -> &[u32] {
        &self.targets[self.edge_range(vertex)]
    }

    #[inline]
    pub fn cost(&self, edge: usize) -> u64 {
        self.costs.get(edge).map_or(1, |&cost| cost.into())
    }

    pub fn is_weighted(&self) -> bool {
        !self.costs.is_empty()
    }

    pub fn reversed(&self) -> Self {
        let mut offsets = vec![0_u32; self.offsets.len()];
        for &target in &self.targets {
            offsets[target as usize] += 1;
        }
        for vertex in 1..offsets.len() {
            offsets[vertex] += offsets[vertex - 1];
        }
        let (mut targets, mut costs) = (vec![0; self.targets.len()], vec![0; self.costs.len()]);
        for source in self.vertices().rev() {
            for edge in self.edge_range(source).rev() {
                let slot = &mut offsets[self.targets[edge] as usize];
                *slot -= 1;
                targets[*slot as usize] = source;
                if let Some(&cost) = self.costs.get(edge) {
                    costs[*slot as usize] = cost;
                }
            }
        }
        Self { offsets, targets, costs }
    }

    /// The fewest edges from any of `sources` to each vertex.
    pub fn hops_from(&self, sources: &[u32]) -> Vec<u64> {
        let mut hops = vec![UNREACHED; self.vertex_count()];
        let mut queue = VecDeque::from(sources.to_vec());
        for &source in sources {
            hops[source as usize] = 0;
        }
        while let Some(vertex) = queue.pop_front() {
            for &next in self.successors(vertex) {
                if hops[next as usize] == UNREACHED {
                    hops[next as usize] = hops[vertex as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        hops
    }

    /// The least cost from each vertex to any of `goals`.
    pub fn distances_to(&self, goals: &[u32]) -> Vec<u64> {
        let mut reversed = self.reversed();
        if !self.is_weighted() {
            return reversed.hops_from(goals);
        }
        // Dijkstra's search has one source, so one more vertex leads to every goal for nothing.
        let source = reversed.vertex_count() as u32;
        reversed.targets.extend(goals);
        reversed.costs.resize(reversed.targets.len(), 0);
        reversed.close_vertex();
        let found = petgraph::algo::dijkstra(&reversed, source, None, |edge| edge.cost);
        self.vertices().map(|vertex| found.get(&vertex).copied().unwrap_or(UNREACHED)).collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    index: usize,
    source: u32,
    target: u32,
    cost: u64,
}

pub(crate) struct Visited(Vec<bool>);

impl VisitMap<u32> for Visited {
    fn visit(&mut self, vertex: u32) -> bool {
        !std::mem::replace(&mut self.0[vertex as usize], true)
    }

    fn is_visited(&self, vertex: &u32) -> bool {
        self.0[*vertex as usize]
    }

    fn unvisit(&mut self, vertex: u32) -> bool {
        std::mem::replace(&mut self.0[vertex as usize], false)
    }
}

impl GraphBase for Adjacency {
    type NodeId = u32;
    type EdgeId = usize;
}

impl Data for Adjacency {
    type NodeWeight = ();
    type EdgeWeight = u64;
}

impl Visitable for Adjacency {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited(vec![false; self.vertex_count()])
    }

    fn reset_map(&self, map: &mut Visited) {
        *map = self.visit_map();
    }
}

impl EdgeRef for Edge {
    type NodeId = u32;
    type EdgeId = usize;
    type Weight = u64;

    fn source(&self) -> u32 {
        self.source
    }

    fn target(&self) -> u32 {
        self.target
    }

    fn weight(&self) -> &u64 {
        &self.cost
    }

    fn id(&self) -> usize {
        self.index
    }
}

impl<'a> IntoNeighbors for &'a Adjacency {
    type Neighbors = std::iter::Copied<std::slice::Iter<'a, u32>>;

    fn neighbors(self, vertex: u32) -> Self::Neighbors {
        self.successors(vertex).iter().copied()
    }
}

impl<'a> IntoEdgeReferences for &'a Adjacency {
    type EdgeRef = Edge;
    type EdgeReferences = Box<dyn Iterator<Item = Edge> + 'a>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.vertices().flat_map(|vertex| self.edges(vertex)))
    }
}

impl<'a> IntoEdges for &'a Adjacency {
    type Edges = Box<dyn Iterator<Item = Edge> + 'a>;

    fn edges(self, source: u32) -> Self::Edges {
        let edge = move |index| Edge {
            index,
            source,
            target: self.targets[index],
            cost: self.cost(index),
        };
        Box::new(self.edge_range(source).map(edge))
    }
}
