//! Drops what no simple path can use, and splits the rest at its cut vertices.

use petgraph::algo::dominators::simple_fast;

use super::network::Network;
use crate::graph::{Adjacency, StateGraph, UNREACHED};

/// The most links for which dominators are sought: finding them can take quadratic time.
const DOMINATOR_LINKS: usize = 20_000;

/// A piece that every solution crosses once, from its source to its sink.
/// The number of simple paths is the product of the pieces' numbers.
pub(super) struct Block {
    /// The network's vertex for each of the block's. All goals are one vertex, past the last.
    pub vertices: Vec<u32>,
    /// None enters the source or leaves the sink. Links to several goals are parallel here.
    pub links: Vec<(u32, u32)>,
}

impl Block {
    pub const SOURCE: u32 = 0;
    pub const SINK: u32 = 1;

    pub fn onward(&self) -> Adjacency {
        adjacency(self.vertices.len(), &self.links)
    }

    /// The links with their direction forgotten and their repeats dropped.
    pub fn neighbours(&self) -> Adjacency {
        let mut both_ways: Vec<_> =
            self.links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        both_ways.sort_unstable();
        both_ways.dedup();
        adjacency(self.vertices.len(), &both_ways)
    }

    /// Whether every link that could be walked backwards can be.
    pub fn is_reversible(&self) -> bool {
        let inner =
            self.links.iter().filter(|&&(from, to)| from != Self::SOURCE && to != Self::SINK);
        let (mut forth, mut back): (Vec<_>, Vec<_>) =
            inner.map(|&(from, to)| ((from, to), (to, from))).unzip();
        forth.sort_unstable();
        back.sort_unstable();
        forth == back
    }

    /// Keeps the links that lie on some walk from the source to the sink.
    fn trim(&mut self) {
        let forward = self.onward();
        let from_source = forward.hops_from(&[Self::SOURCE]);
        let to_sink = forward.reversed().hops_from(&[Self::SINK]);
        self.links.retain(|&(from, to)| {
            from_source[from as usize].max(to_sink[to as usize]) != UNREACHED
        });
    }

    /// Drops each link to a vertex that the path has surely passed, or from one that it must
    /// still pass. Only one-way moves leave such links inside a block.
    fn drop_backward_links(&mut self) {
        let forward = self.onward();
        let (before, after) =
            (simple_fast(&forward, Self::SOURCE), simple_fast(&forward.reversed(), Self::SINK));
        self.links.retain(|&(from, to)| {
            let passed =
                before.dominators(from).is_none_or(|mut all| all.any(|vertex| vertex == to));
            !passed && after.dominators(to).is_some_and(|mut all| all.all(|vertex| vertex != from))
        });
    }

    /// The biconnected pieces between the source and the sink, after Hopcroft and Tarjan.
    fn split(mut self) -> Vec<Self> {
        self.trim();
        let tree = SearchTree::new(&self.neighbours());
        let mut blocks: Vec<Self> = Vec::new();
        let mut block_at = vec![None; self.vertices.len()];
        let mut local = vec![0; self.vertices.len()];
        let mut sink = Self::SINK;
        while sink != Self::SOURCE && tree.entered[sink as usize] != 0 {
            let head = tree.head[sink as usize] as usize;
            let source = tree.parent[head];
            block_at[head] = Some((blocks.len(), source));
            local[sink as usize] = Self::SINK;
            let vertices = [source, sink].map(|vertex| self.vertices[vertex as usize]).to_vec();
            blocks.push(Self { vertices, links: Vec::new() });
            sink = source;
        }
        for &(from, to) in &self.links {
            let deeper = std::cmp::max_by_key(from, to, |&vertex| tree.entered[vertex as usize]);
            let Some((index, source)) = block_at[tree.head[deeper as usize] as usize] else {
                continue;
            };
            let block = &mut blocks[index];
            let mut place = |vertex: u32| {
                if vertex == source {
                    return Self::SOURCE;
                }
                if local[vertex as usize] == 0 {
                    local[vertex as usize] = block.vertices.len() as u32;
                    block.vertices.push(self.vertices[vertex as usize]);
                }
                local[vertex as usize]
            };
            let link = (place(from), place(to));
            if link.0 != Self::SINK && link.1 != Self::SOURCE {
                block.links.push(link);
            }
        }
        blocks
    }
}

fn adjacency(vertices: usize, links: &[(u32, u32)]) -> Adjacency {
    let mut lists = vec![Vec::new(); vertices];
    for &(from, to) in links {
        lists[from as usize].push(to);
    }
    Adjacency::from_lists(lists)
}

/// A depth-first tree from the source, with each vertex assigned to a biconnected piece.
struct SearchTree {
    /// The order of first visits, from 1; 0 for a vertex not reached.
    entered: Vec<u32>,
    parent: Vec<u32>,
    /// The first vertex below the cut vertex that this one's piece hangs from.
    head: Vec<u32>,
}

impl SearchTree {
    fn new(neighbours: &Adjacency) -> Self {
        let count = neighbours.vertex_count();
        let (mut entered, mut low, mut parent) =
            (vec![0; count], vec![u32::MAX; count], vec![0; count]);
        let mut order = vec![Block::SOURCE];
        entered[Block::SOURCE as usize] = 1;
        let mut stack = vec![(Block::SOURCE as usize, neighbours.successors(Block::SOURCE).iter())];
        while let Some((vertex, untried)) = stack.last_mut() {
            let vertex = *vertex;
            match untried.next() {
                Some(&next) if entered[next as usize] == 0 => {
                    order.push(next);
                    (entered[next as usize], parent[next as usize]) =
                        (order.len() as u32, vertex as u32);
                    stack.push((next as usize, neighbours.successors(next).iter()));
                }
                Some(&next) => low[vertex] = low[vertex].min(entered[next as usize]),
                None => {
                    stack.pop();
                    let above = parent[vertex] as usize;
                    low[above] = low[above].min(low[vertex]);
                }
            }
        }
        let mut head = vec![Block::SOURCE; count];
        for &vertex in &order[1..] {
            let above = parent[vertex as usize] as usize;
            head[vertex as usize] =
                if low[vertex as usize] >= entered[above] { vertex } else { head[above] };
        }
        Self { entered, parent, head }
    }
}

/// The blocks of a network. There are none where it has no solution or starts at a goal.
pub(super) fn blocks(network: &Network) -> Vec<Block> {
    let count = network.states.len() as u32;
    let place = |vertex: u32| match vertex {
        _ if network.is_goal[vertex as usize] => Block::SINK,
        0 => Block::SOURCE,
        _ => vertex + 1,
    };
    let links = network.links.vertices().flat_map(|from| {
        network.links.successors(from).iter().map(move |&to| (place(from), place(to)))
    });
    let whole = Block {
        vertices: [0, count].into_iter().chain(1..count).collect(),
        links: links.collect(),
    };
    let refine = |mut block: Block| {
        if block.links.len() > DOMINATOR_LINKS || block.is_reversible() {
            return vec![block];
        }
        block.drop_backward_links();
        block.split()
    };
    whole.split().into_iter().flat_map(refine).collect()
}

/// Whether each state of the graph is the start, a goal of the network, or in one of its blocks.
pub(super) fn useful_states(graph: &StateGraph, network: &Network) -> Vec<bool> {
    let mut is_useful = vec![false; graph.state_count()];
    let vertices = blocks(network)
        .into_iter()
        .flat_map(|block| block.vertices)
        .chain(network.goals())
        .chain([0]);
    for id in vertices.filter_map(|vertex| network.states.get(vertex as usize)) {
        is_useful[id.index()] = true;
    }
    is_useful
}
