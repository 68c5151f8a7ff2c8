//! The placed geometry of real diagrams.

use kurbo::{Line, Rect};

use super::layout::collide::Polyline;
use super::*;
use crate::present::{DiagramOptions, Presenter, UnsafeStates, View};
use crate::{Analysis, ExploreOptions, Lang, StateGraph, builtin};

/// A puzzle and its parameters, as in `mc n=3 c=2`.
fn diagram(puzzle: &str, lang: Lang, options: &DiagramOptions) -> Diagram {
    let mut words = puzzle.split(' ');
    let name = words.next().unwrap();
    let puzzle = builtin(
        name,
        &words
            .map(|word| word.split_once('=').unwrap())
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let graph = StateGraph::explore(puzzle.as_ref(), &ExploreOptions::default()).unwrap();
    Presenter::new(&Analysis::new(&graph), lang, None)
        .diagram(options)
        .unwrap()
}

fn text_box(words: &crate::shape::Words) -> Rect {
    let width = measure::width(&words.text, words.size, words.bold);
    let left = words.at.x
        - if words.anchor == crate::shape::Anchor::Middle {
            width / 2.0
        } else {
            0.0
        };
    Rect::new(
        left,
        words.at.y - 0.85 * words.size,
        left + width,
        words.at.y + 0.2 * words.size,
    )
}

fn overlaps(boxes: &[Rect]) -> Vec<(Rect, Rect)> {
    let pairs = boxes
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| boxes[at + 1..].iter().map(move |&b| (a, b)));
    pairs
        .filter(|(a, b)| a.intersect(*b).area() > 1e-6)
        .collect()
}

fn assert_clean(case: &str, diagram: &Diagram) {
    if !diagram.is_storyboard {
        let layout = place(diagram, &Surround::new(diagram)).unwrap();
        let labels = layout
            .routes
            .iter()
            .map(|route| route.label)
            .filter(|label| label.area() > 0.0);
        let boxes: Vec<_> = layout.nodes.iter().copied().chain(labels).collect();
        assert_eq!(overlaps(&boxes), [], "{case}: nodes or labels overlap");
        for (edge, route) in diagram.graph.edge_references().zip(&layout.routes) {
            assert_eq!(
                route.label.area() > 0.0,
                !edge.weight().label.is_empty(),
                "{case}: a label is missing"
            );
            let line = Polyline::new(&route.path);
            let crossed = boxes.iter().find(|rect| line.meets(rect.inset(-0.01)));
            assert_eq!(
                crossed,
                None,
                "{case}: the arrow {:?} runs through a node or label",
                edge.weight().label
            );
            let ends = [line.pieces[0].p0, line.pieces[line.pieces.len() - 1].p1];
            for (end, node) in ends.into_iter().zip([edge.source(), edge.target()]) {
                assert!(
                    layout.nodes[node.index()].inset(0.01).contains(end),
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
            Item::Words(words) => {
                texts.push(text_box(words));
                text_box(words)
            }
        };
        assert!(
            drawing.size.to_rect().contains_rect(bounds),
            "{case}: {item:?} leaves the canvas"
        );
    }
    assert_eq!(overlaps(&texts), [], "{case}: texts overlap");
}

fn core_puzzles() -> Vec<String> {
    let crossings = (1..=6).flat_map(|n| (2..=4).map(move |c| format!("mc n={n} c={c}")));
    crossings
        .chain(["wgc", "monkey"].map(String::from))
        .collect()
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
            let options = DiagramOptions {
                pictures: true,
                ..DiagramOptions::default()
            };
            assert_clean(
                &format!("{puzzle} {lang:?}"),
                &diagram(&puzzle, lang, &options),
            );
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
                .choice([
                    View::All,
                    View::All,
                    View::Solutions,
                    View::Shortest,
                    View::Path,
                ])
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
        assert_clean(
            &format!("{puzzle} {lang:?} {options:?}"),
            &diagram(puzzle, lang, &options),
        );
    }
}

#[test]
fn no_arrows_cross_in_the_classic_crossing() {
    let diagram = diagram("mc", Lang::En, &DiagramOptions::default());
    let layout = place(&diagram, &Surround::new(&diagram)).unwrap();
    let lines: Vec<_> = layout
        .routes
        .iter()
        .map(|route| Polyline::new(&route.path).pieces)
        .collect();
    let straddles = |a: &Line, b: &Line| {
        (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) < 0.0
    };
    for (at, first) in lines.iter().enumerate() {
        for other in lines[at + 1..].iter().flatten() {
            assert!(
                !first
                    .iter()
                    .any(|piece| straddles(piece, other) && straddles(other, piece))
            );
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
        (
            "mc n=20 c=4",
            DiagramOptions {
                view: View::Path,
                ..usual()
            },
            9.0,
        ),
        (
            "mc",
            DiagramOptions {
                pictures: true,
                unsafe_states: UnsafeStates::Hide,
                ..usual()
            },
            7.5,
        ),
        (
            "mc",
            DiagramOptions {
                pictures: true,
                view: View::Path,
                ..usual()
            },
            9.0,
        ),
    ];
    for (puzzle, options, least) in cases {
        for lang in [Lang::En, Lang::Zh] {
            let drawing = draw(&diagram(puzzle, lang, &options)).unwrap();
            let scale = (page::PAGE.width / drawing.size.width)
                .min(page::PAGE.height / drawing.size.height);
            assert!(
                FULL_SIZE * scale >= least,
                "{puzzle} {lang:?}: states at {} pt",
                FULL_SIZE * scale
            );
            for item in drawing.items() {
                assert!(
                    !matches!(item, Item::Words(words) if words.size * scale < LEGIBLE),
                    "{puzzle}: {item:?}"
                );
            }
        }
    }
}
