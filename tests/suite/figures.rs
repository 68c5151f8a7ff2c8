//! Fitting figures to a page.

use crate::common::{Folder, run, svg_texts};

/// The smallest text, in points, once the figure is shrunk to fit 15 by 22 cm.
fn smallest_points(svg: &str) -> f64 {
    let document = roxmltree::Document::parse(svg).unwrap();
    let frame: Vec<f64> = document
        .root_element()
        .attribute("viewBox")
        .unwrap()
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect();
    let scale = (15.0 / frame[2]).min(22.0 / frame[3]) / 2.54 * 72.0;
    let sizes = document
        .descendants()
        .filter_map(|node| node.attribute("font-size"));
    sizes
        .map(|size| size.parse::<f64>().unwrap() * scale)
        .reduce(f64::min)
        .unwrap()
}

#[test]
fn a_hundred_safe_states_fit_at_seven_points() {
    for puzzle in [
        "jugs",
        "hanoi -n 4",
        "bridge",
        "jealous-husbands",
        "family --lang zh",
        "frogs",
        "mc -n 5 -c 3",
    ] {
        let stats = run(&format!("stats --json -p {puzzle}")).json();
        let folder = Folder::new();
        let fitted = folder.run(&format!("export --fit -o f.svg -p {puzzle}"));
        assert!(fitted.stderr.contains("--layout"), "{fitted:?}");
        let points = smallest_points(&folder.read("f.svg"));
        assert!(points >= 6.99, "{puzzle}: {points} pt");
        folder
            .run(&format!("export --fit -o f.dot -p {puzzle}"))
            .ok();
        let nodes = folder
            .read("f.dot")
            .lines()
            .filter(|line| line.contains("label=") && !line.contains("->"))
            .count();
        assert!(
            nodes as u64 >= stats["safe_states"].as_u64().unwrap(),
            "{puzzle}"
        );
    }
}

#[test]
fn every_suggestion_fits() {
    let note = run("export -p jealous-husbands -o -").stderr;
    let words: Vec<_> = note.split([' ', ',', '\n']).collect();
    let suggested: Vec<_> = words
        .windows(2)
        .filter(|pair| pair[0].starts_with("--") && pair[0] != "--fit")
        .collect();
    assert!(!suggested.is_empty(), "{note}");
    for pair in suggested {
        let svg = run(&format!(
            "export -p jealous-husbands -o - {}",
            pair.join(" ")
        ))
        .ok();
        assert!(smallest_points(&svg) >= 5.99, "{pair:?}");
    }
}

#[test]
fn a_question_gives_nothing_away() {
    let texts = svg_texts(&run("export --highlight none -o -").ok())
        .join("\n")
        .to_lowercase();
    assert!(
        texts.contains("331") && !texts.contains("optimal") && !texts.contains("shortest"),
        "{texts}"
    );
}

#[test]
fn the_marked_path_carries_the_moves_that_are_made() {
    let texts = svg_texts(&run("export -p monkey --start a,b,a,1,0 --view path -o -").ok());
    assert!(
        texts.contains(&"Climbdown".to_owned()) && !texts.iter().any(|text| text.contains(" /")),
        "{texts:?}"
    );
}

#[test]
fn numbered_states_come_with_their_key() {
    let folder = Folder::new();
    folder.run("export -p wgc --notation number -o f.svg").ok();
    assert!(svg_texts(&folder.read("f.svg")).contains(&"S0".to_owned()));
    let key = folder
        .names(".")
        .into_iter()
        .find(|name| name.ends_with(".csv"))
        .unwrap();
    assert!(folder.read(&key).contains("S0,"));
}

#[test]
fn a_large_graph_is_a_map_only_on_request() {
    run("export -p klotski -o -").fails(3, "--layout map");
    let texts = svg_texts(&run("export -p klotski --fit -o -").ok());
    assert!(
        texts.contains(&"25955 states. Optimal solution: 116 moves".to_owned()),
        "{texts:?}"
    );
}
