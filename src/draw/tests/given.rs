//! Graphs that are given as nodes and edges.

use kurbo::Shape;

use super::*;
use crate::catalog::user_graph::UserGraph;
use crate::import::graph::value::Parsed;
use crate::present::fit;
use crate::{GraphFile, Input};

fn from_dot(dot: &str, layout: Layout) -> Diagram {
    let Ok(Parsed::Graph(mut graph)) = GraphFile::new(Input::new("g.dot", dot)).read() else {
        panic!("{dot} is no graph");
    };
    let puzzle = UserGraph::new(&mut graph, "g").unwrap();
    let graph = StateGraph::explore(&puzzle, &ExploreOptions::default()).unwrap();
    let options = DiagramOptions { layout, ..DiagramOptions::default() };
    fit::diagram(&Presenter::new(&Analysis::new(&graph), Lang::En, None), &options).unwrap()
}

/// Connected, with costs and a few cycles. Its nodes may have estimates, and places on a lattice.
fn random_dot(seed: u64, has_positions: bool) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let count = random.u32(5..10);
    let mut edges: std::collections::BTreeSet<_> =
        (1..count).map(|to| (random.u32(..to), to)).collect();
    while edges.len() < count as usize + 3 {
        let to = random.u32(1..count);
        edges.insert((random.u32(..to), to));
    }
    let (kind, joint) = if seed % 4 == 3 { ("digraph", "->") } else { ("graph", "--") };
    let mut places: Vec<_> = (0..16).collect();
    random.shuffle(&mut places);
    let mut statements = Vec::new();
    for (node, place) in (0..count).zip(places) {
        statements.push(format!("N{node}"));
        if seed.is_multiple_of(2) {
            statements.push(format!("N{node} [h={}]", count - 1 - node));
        }
        if has_positions {
            statements.push(format!("N{node} [pos=\"{},{}\"]", place % 4, place / 4));
        }
    }
    for (from, to) in edges {
        statements.push(format!("N{from} {joint} N{to} [cost={}]", random.u32(1..20)));
    }
    format!("{kind} {{ {} }}", statements.join("; "))
}

/// A line bends only if a node is in the way, and then in one shallow arc. Returns how many do.
fn assert_direct(case: &str, diagram: &Diagram) -> usize {
    let layout = placed(diagram);
    let mut bent = 0;
    for (edge, route) in diagram.graph.edge_references().zip(&layout.routes) {
        let segments: Vec<_> = route.path.segments().collect();
        let chord = segments[0].start().distance(segments[segments.len() - 1].end());
        let detour = route.path.perimeter(1e-6) / chord;
        if detour < 1.0 + 1e-6 {
            continue;
        }
        bent += 1;
        assert!(segments.len() == 1 && detour < 1.2, "{case}: a detour of {detour}");
        let ends = [edge.source(), edge.target()].map(|end| layout.nodes[end.index()]);
        let direct = Polyline::new(&Line::new(ends[0].center(), ends[1].center()).to_path(0.1));
        let is_in_the_way = |node: &Rect| !ends.contains(node) && direct.meets(node.inset(0.2));
        assert!(layout.nodes.iter().any(is_in_the_way), "{case}: a needless bend");
    }
    bent
}

#[test]
fn no_line_takes_a_needless_detour() {
    let mut bent = 0;
    for seed in 0..36 {
        for layout in [Layout::Auto, Layout::Levels, Layout::Grid] {
            let dot = random_dot(seed, layout == Layout::Grid);
            let (case, diagram) = (format!("{layout:?} {dot}"), from_dot(&dot, layout));
            bent += assert_direct(&case, &diagram);
            assert_clean(&case, &diagram);
        }
    }
    assert!(bent > 0, "no node was ever in the way");
}

#[test]
fn four_nodes_that_are_all_joined_need_no_crossing_or_bend() {
    let diagram = from_dot("graph { P -- {Q R T}; Q -- {R T}; R -- T }", Layout::Auto);
    assert_eq!(assert_direct("", &diagram), 0);
    assert_eq!(placed(&diagram).audit.crossings, 0);
}

#[test]
fn a_map_keeps_its_proportions_and_has_no_axes() {
    let dot = r#"graph { P [pos="0,0"]; Q [pos="40,0"]; R [pos="40,30"]; P -- Q -- R -- P }"#;
    let layout = placed(&from_dot(dot, Layout::Auto));
    assert_eq!(layout.layout, Layout::Grid);
    assert!(layout.backdrop.0.is_empty());
    let way = layout.nodes[2].center() - layout.nodes[0].center();
    assert!(way.x > 0.0 && (way.y / way.x + 0.75).abs() < 1e-9, "{way}");
}

#[test]
fn the_shortest_road_of_romania_can_be_seen() {
    for highlight in [0, 1] {
        let options = DiagramOptions { highlight, ..DiagramOptions::default() };
        let layout = placed(&diagram("romania", Lang::En, &options));
        assert_eq!(layout.layout, Layout::Grid);
        assert!(layout.routes.iter().all(|route| route.path.perimeter(1e-6) > 1.4));
    }
}

#[test]
fn nodes_at_one_position_are_told_apart() {
    for places in [
        ["0,0", "3,1", "3,1", "5,0", "5,4"],
        ["0,0", "3,1", "3.001,1", "3,1.01", "5,4"],
        ["2,2"; 5],
    ] {
        let nodes = places.iter().zip(0..).map(|(at, node)| format!("N{node} [pos=\"{at}\"];"));
        let dot = format!("graph {{ {} N0 -- N1 -- N2 -- N3 -- N4 }}", nodes.collect::<String>());
        let diagram = from_dot(&dot, Layout::Grid);
        assert_clean(&dot, &diagram);
        let drawing = draw(&diagram).unwrap();
        assert_eq!(drawing.layout, Layout::Grid);
        assert!(drawing.small_text_on_page() >= LEGIBLE, "{dot}");
    }
}

fn joined(kind: &str, edges: impl Iterator<Item = String>) -> String {
    format!("{kind} {{ {} }}", edges.collect::<Vec<_>>().join("; "))
}

#[test]
fn a_hub_and_a_long_chain_are_clean() {
    let hub = joined("graph", (0..120).map(|leaf| format!("hub -- N{leaf}")));
    assert_clean("hub", &from_dot(&hub, Layout::Levels));
    let chain = joined("graph", (0..500).map(|at| format!("N{at} -- N{}", at + 1)));
    assert_clean("chain", &from_dot(&chain, Layout::Auto));
}

#[test]
fn a_graph_that_is_too_dense_to_route_with_care_is_whole_and_on_its_page() {
    let edges = (0..26).flat_map(|from| (0..from).map(move |to| format!("N{from} -- N{to}")));
    let mut diagram = from_dot(&joined("graph", edges), Layout::Free);
    diagram.least_points = Some(7.0);
    let surround = Surround::new(&diagram);
    let layout = placed(&diagram);
    assert!(surround.label_points(layout.size) * SMALL >= 7.0);
    assert_eq!(overlaps(&layout.nodes), []);
    for (edge, route) in diagram.graph.edge_references().zip(&layout.routes) {
        let line = route.path.segments().next().unwrap();
        for (end, node) in [(line.start(), edge.source()), (line.end(), edge.target())] {
            assert!(layout.nodes[node.index()].contains(end));
        }
    }
}

#[test]
fn a_trial_keeps_a_figure_that_can_be_read() {
    for seed in 0..8 {
        let mut diagram = from_dot(&random_dot(seed, false), Layout::Free);
        let usual = placed(&diagram).nodes;
        diagram.is_trial = true;
        assert_eq!(placed(&diagram).nodes, usual);
    }
}
