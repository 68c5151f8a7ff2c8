//! The placed geometry of real diagrams.

mod given;

use kurbo::{Line, ParamCurve, ParamCurveNearest, Rect};

use super::layout::collide::Polyline;
use super::*;
use crate::model::Direction;
use crate::present::fit;
use crate::present::{DiagramOptions, Presenter, UnsafeStates, View};
use crate::{Analysis, ExploreOptions, Lang, StateGraph, builtin};
use petgraph::visit::EdgeRef;

/// A puzzle and its parameters, as in `mc n=3 c=2`.
fn diagram(puzzle: &str, lang: Lang, options: &DiagramOptions) -> Diagram {
    let mut words = puzzle.split(' ');
    let name = words.next().unwrap();
    let puzzle =
        builtin(name, &words.map(|word| word.split_once('=').unwrap()).collect::<Vec<_>>())
            .unwrap();
    let graph = StateGraph::explore(puzzle.as_ref(), &ExploreOptions::default()).unwrap();
    fit::diagram(&Presenter::new(&Analysis::new(&graph), lang, None), options).unwrap()
}

fn placed(diagram: &Diagram) -> Placed {
    place::place(&Surround::new(diagram), diagram.layout).unwrap()
}

fn text_box(words: &crate::shape::TextLine) -> Rect {
    let width = text::TextStyle { size: words.size, bold: words.bold, ..LABEL }.width(&words.text);
    let left =
        words.at.x - if words.anchor == crate::shape::Anchor::Middle { width / 2.0 } else { 0.0 };
    Rect::new(left, words.at.y - 0.85 * words.size, left + width, words.at.y + 0.2 * words.size)
}

fn overlaps(boxes: &[Rect]) -> Vec<(Rect, Rect)> {
    let pairs =
        boxes.iter().enumerate().flat_map(|(at, &a)| boxes[at + 1..].iter().map(move |&b| (a, b)));
    pairs.filter(|(a, b)| a.intersect(*b).area() > 1e-6).collect()
}

fn assert_clean(case: &str, diagram: &Diagram) {
    if !diagram.is_storyboard {
        let layout = placed(diagram);
        let labels =
            layout.routes.iter().map(|route| route.label).filter(|label| label.area() > 0.0);
        let boxes: Vec<_> = layout.nodes.iter().copied().chain(labels).collect();
        assert_eq!(overlaps(&boxes), [], "{case}: nodes or labels overlap");
        for (edge, route) in diagram.graph.edge_references().zip(&layout.routes) {
            assert_eq!(
                route.label.area() > 0.0,
                !edge.weight().label.is_empty(),
                "{case}: a label is missing"
            );
            let line = Polyline::new(&route.path);
            let own = [edge.source(), edge.target()].map(|node| layout.nodes[node.index()]);
            // A label may interrupt its own arrow, and an arrow may end in a rounded corner.
            let crossed = boxes.iter().find(|&rect| {
                *rect != route.label
                    && line.meets(rect.inset(if own.contains(rect) { -0.6 } else { -0.01 }))
            });
            assert_eq!(
                crossed,
                None,
                "{case}: the arrow {:?} runs through a node or label",
                edge.weight().label
            );
            let ends = [line.pieces[0].p0, line.pieces[line.pieces.len() - 1].p1];
            for (end, node) in ends.into_iter().zip([edge.source(), edge.target()]) {
                assert!(
                    layout.nodes[node.index()].inset(0.1).contains(end),
                    "{case}: an arrow misses its node"
                );
            }
        }
    }
    let drawing = draw(diagram).unwrap();
    let mut texts = Vec::new();
    for item in drawing.items() {
        let bounds = match item {
            Item::Path { outline, .. } => kurbo::Shape::bounding_box(outline),
            Item::TextLine(words) => {
                texts.push(text_box(words));
                text_box(words)
            }
        };
        assert!(drawing.size.to_rect().contains_rect(bounds), "{case}: {item:?} leaves the canvas");
    }
    assert_eq!(overlaps(&texts), [], "{case}: texts overlap");
}

fn core_puzzles() -> Vec<String> {
    let crossings = (1..=6).flat_map(|n| (2..=4).map(move |c| format!("mc n={n} c={c}")));
    crossings.chain(["wgc", "monkey"].map(String::from)).collect()
}

#[test]
fn nothing_overlaps_in_the_core_puzzles() {
    for puzzle in core_puzzles() {
        for lang in [Lang::En, Lang::Zh] {
            assert_clean(
                &format!("{puzzle} {lang:?}"),
                &diagram(&puzzle, lang, &DiagramOptions::default()),
            );
        }
    }
}

#[test]
fn nothing_overlaps_with_pictures() {
    for puzzle in core_puzzles() {
        for lang in [Lang::En, Lang::Zh] {
            let options = DiagramOptions { pictures: true, ..DiagramOptions::default() };
            assert_clean(&format!("{puzzle} {lang:?}"), &diagram(&puzzle, lang, &options));
        }
    }
}

#[test]
fn nothing_overlaps_under_any_options() {
    let mut random = fastrand::Rng::with_seed(2);
    let puzzles = [
        "mc",
        "mc n=4",
        "mc n=4 c=3 min-crew=0",
        "mc n=12 c=4",
        "wgc c=2",
        "monkey n=4",
        "jugs",
        "hanoi",
        "sliding rows=2 cols=2",
    ];
    for puzzle in puzzles.iter().cycle().take(90) {
        let options = DiagramOptions {
            view: random
                .choice([View::All, View::All, View::Solutions, View::Shortest, View::Path])
                .unwrap(),
            unsafe_states: random
                .choice([UnsafeStates::Leaves, UnsafeStates::Once, UnsafeStates::Hide])
                .unwrap(),
            direction: random.choice([Direction::Down, Direction::Right]).unwrap(),
            depth: random.choice([None, None, Some(0), Some(3)]).unwrap(),
            merge_arrows: random.bool(),
            unreachable: random.bool(),
            pictures: random.bool(),
            ..DiagramOptions::default()
        };
        let lang = random.choice([Lang::En, Lang::Zh]).unwrap();
        assert_clean(&format!("{puzzle} {lang:?} {options:?}"), &diagram(puzzle, lang, &options));
    }
}

#[test]
fn no_arrows_cross_in_the_classic_crossing() {
    let diagram = diagram("mc", Lang::En, &DiagramOptions::default());
    let layout = placed(&diagram);
    let lines: Vec<_> =
        layout.routes.iter().map(|route| Polyline::new(&route.path).pieces).collect();
    let straddles = |a: &Line, b: &Line| {
        (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) < 0.0
    };
    for (at, first) in lines.iter().enumerate() {
        for other in lines[at + 1..].iter().flatten() {
            assert!(!first.iter().any(|piece| straddles(piece, other) && straddles(other, piece)));
        }
    }
}

#[test]
fn text_is_large_enough_on_the_page() {
    let usual = DiagramOptions::default;
    let cases = [
        ("mc", usual(), 9.0),
        ("wgc", usual(), 9.0),
        ("monkey", usual(), 9.0),
        ("mc n=5 c=3", usual(), 7.0),
        ("mc n=20 c=4", DiagramOptions { view: View::Path, ..usual() }, 9.0),
        (
            "mc",
            DiagramOptions { pictures: true, unsafe_states: UnsafeStates::Hide, ..usual() },
            7.5,
        ),
        ("mc", DiagramOptions { pictures: true, view: View::Path, ..usual() }, 9.0),
    ];
    for (puzzle, options, least) in cases {
        for lang in [Lang::En, Lang::Zh] {
            let drawing = draw(&diagram(puzzle, lang, &options)).unwrap();
            let page = Page::default().size();
            let scale = (page.width / drawing.size.width).min(page.height / drawing.size.height);
            assert!(
                FULL_SIZE * scale >= least,
                "{puzzle} {lang:?}: states at {} pt",
                FULL_SIZE * scale
            );
            for item in drawing.items() {
                assert!(
                    !matches!(item, Item::TextLine(words) if words.size * scale < LEGIBLE),
                    "{puzzle}: {item:?}"
                );
            }
        }
    }
}

/// Measured from first principles, not by the audit that the layouts rely on.
fn assert_readable(case: &str, diagram: &Diagram) {
    let layout = placed(diagram);
    assert_eq!(overlaps(&layout.nodes), [], "{case}: nodes overlap");
    let lines: Vec<_> =
        layout.routes.iter().map(|route| Polyline::new(&route.path).pieces).collect();
    let gap = |label: Rect, line: &[Line]| {
        let corners = [
            (label.x0, label.y0),
            (label.x1, label.y0),
            (label.x0, label.y1),
            (label.x1, label.y1),
        ];
        let of_piece = |piece: &Line| {
            let to_corners =
                corners.map(|corner| piece.nearest(corner.into(), 1e-9).distance_sq.sqrt());
            let inside = |at: Point| {
                Point::new(at.x.clamp(label.x0, label.x1), at.y.clamp(label.y0, label.y1))
            };
            let to_ends = [piece.p0, piece.p1, piece.eval(piece.nearest(label.center(), 1e-9).t)]
                .map(|at| at.distance(inside(at)));
            to_corners.into_iter().chain(to_ends).fold(f64::MAX, f64::min)
        };
        line.iter().map(of_piece).fold(f64::MAX, f64::min)
    };
    let mut heads: Vec<Point> = Vec::new();
    for (own, (edge, route)) in diagram.graph.edge_weights().zip(&layout.routes).enumerate() {
        if route.label.area() > 0.0 {
            let near = gap(route.label, &lines[own]);
            let nearer = (0..lines.len())
                .find(|&other| other != own && gap(route.label, &lines[other]) <= near);
            assert_eq!(nearer, None, "{case}: {:?} is as near to another arrow", edge.label);
        }
        let (first, last) = (lines[own][0], lines[own][lines[own].len() - 1]);
        let ends = [Some((last.p1, last.p0)), edge.two_way.then_some((first.p0, first.p1))];
        for (tip, behind) in ends.into_iter().flatten() {
            let middle = tip + (behind - tip).normalize() * 0.3;
            assert!(
                heads.iter().all(|head| head.distance(middle) > 0.3),
                "{case}: heads pile up at {tip}"
            );
            heads.push(middle);
        }
    }
}

const SMALL_PUZZLES: [&str; 12] = [
    "mc",
    "mc n=5 c=3",
    "wgc",
    "monkey",
    "jugs",
    "hanoi",
    "bridge",
    "jealous-husbands",
    "family",
    "frogs",
    "starter",
    "romania",
];

fn safe_diagram(puzzle: &str, layout: Layout) -> Diagram {
    diagram(
        puzzle,
        Lang::En,
        &DiagramOptions { layout, unsafe_states: UnsafeStates::Hide, ..DiagramOptions::default() },
    )
}

#[test]
fn labels_and_heads_are_clear_in_rows() {
    for puzzle in SMALL_PUZZLES {
        assert_readable(puzzle, &safe_diagram(puzzle, Layout::Levels));
    }
}

#[test]
fn labels_and_heads_are_clear_when_free() {
    for puzzle in SMALL_PUZZLES {
        assert_readable(puzzle, &safe_diagram(puzzle, Layout::Free));
    }
}

#[test]
fn labels_and_heads_are_clear_on_a_grid() {
    for puzzle in ["mc", "mc n=5 c=3", "jugs", "romania"] {
        let diagram = safe_diagram(puzzle, Layout::Grid);
        assert_eq!(placed(&diagram).layout, Layout::Grid);
        assert_readable(puzzle, &diagram);
    }
}

#[test]
fn hanoi_is_an_even_upright_triangle() {
    let centres: Vec<_> =
        placed(&safe_diagram("hanoi", Layout::Free)).nodes.iter().map(Rect::center).collect();
    let mut rows: Vec<_> = centres.iter().map(|centre| (centre.y * 100.0).round() as i64).collect();
    rows.sort_unstable();
    let counts: Vec<_> = rows.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert_eq!(counts, [1, 2, 2, 4, 2, 4, 4, 8]);
}
