//! `trace`, `sweep` and `report`.

use crate::common::{Folder, csv_rows, run, svg_texts};
use serde_json::{Value, json};

fn trace(options: &str) -> Value {
    run(&format!("trace --json {options}")).json()
}

fn states(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["state"].as_str().unwrap()).collect()
}

/// S leads to A and B, both of which lead to C, and C to the goal. The estimate is admissible,
/// but hides the cheap way through A, so that C must be reopened.
const DIAMOND: &str = "
    set Place = S, A, B, C, G
    const h[Place] = 0, 4, 0, 0, 0
    var at in Place = S
    goal at = G
    estimate h[at]
    rule sa if at = S then at := A
    rule sb if at = S then at := B
    rule ac if at = A then at := C
    rule bc if at = B then at := C cost 2
    rule cg if at = C then at := G cost 3";

#[test]
fn each_search_takes_nodes_in_the_textbooks_order() {
    let folder = Folder::new();
    folder.write("diamond.rules", DIAMOND);
    for (search, order, cost, expanded, generated) in [
        ("bfs", "SABCG", 5, 4, 5),
        ("dfs", "SACG", 5, 3, 4),
        ("ids", "SSABSACBSACG", 5, 7, 10),
        ("ucs", "SABCG", 5, 4, 5),
        ("greedy", "SBCG", 6, 3, 4),
        ("astar", "SBCACG", 5, 5, 6),
    ] {
        let trace = folder.run(&format!("trace --json -p diamond.rules --search {search}")).json();
        assert_eq!(states(&trace["steps"]).concat(), order, "{search}");
        assert_eq!(
            json!([trace["cost"], trace["expanded"], trace["generated"]]),
            json!([cost, expanded, generated]),
            "{search}"
        );
    }
    let trace = folder.run("trace --json -p diamond.rules --search astar").json();
    assert_eq!(json!([trace["admissible"], trace["consistent"]]), json!([true, false]));
    assert_eq!(
        (states(&trace["steps"][3]["open"]), states(&trace["steps"][3]["closed"])),
        (vec!["C", "G"], vec!["S", "B", "A"])
    );
}

#[test]
fn a_step_shows_each_childs_fate() {
    let steps = &trace("--search bfs")["steps"];
    let fates = |step: usize| {
        steps[step]["children"]
            .as_array()
            .unwrap()
            .iter()
            .map(|child| child["fate"].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (fates(0), fates(1)),
        (vec!["kept", "kept", "unsafe", "kept", "unsafe"], vec!["repeated"])
    );
    assert_eq!(states(&steps[0]["open"]), ["320", "310", "220"]);
}

#[test]
fn default_heuristics_are_sound_and_optimal_searches_are_optimal() {
    let crossings = (1..=7).flat_map(|n| (1..=5).map(move |c| format!("mc -n {n} -c {c}")));
    let others = [
        "mc -n 5 -c 3 --set min-crew=0",
        "mc -n 5 -c 4 --set min-crew=2",
        "mc --goal 110",
        "wgc",
        "wgc -c 2",
        "wgc --goal 1010",
        "monkey -n 4",
        "monkey --goal c,b,a,0,0",
        "jugs",
        "jugs --goal 13",
        "hanoi -n 4 --set pegs=4",
        "hanoi --goal BBA",
        "sliding --set rows=2",
        "sliding --set rows=2 --goal 012345",
        "bridge",
        "frogs",
        "jealous-husbands",
        "starter",
        "vacuum",
    ];
    for puzzle in crossings.chain(others.map(String::from)) {
        let (all, best) = (
            trace(&format!("--search all -p {puzzle}")),
            run(&format!("solve --json -p {puzzle}")).json(),
        );
        assert_eq!(json!([all["admissible"], all["consistent"]]), json!([true, true]), "{puzzle}");
        let [bfs, _, ids, ucs, _, astar, idastar] = &all["searches"].as_array().unwrap()[..] else {
            panic!("{all}")
        };
        assert!(idastar["cost"] == best["cost"] || idastar["expanded"].is_null(), "{puzzle}");
        assert_eq!([&ucs["cost"], &astar["cost"]], [&best["cost"]; 2], "{puzzle}");
        assert_eq!([&bfs["length"], &ids["length"]], [&best["length"]; 2], "{puzzle}");
    }
}

#[test]
fn taught_heuristics_are_judged() {
    let admissible = |options: &str| {
        trace(&format!("--search astar {options}"))["admissible"].as_bool().unwrap()
    };
    assert!(
        admissible("-n 5 -c 3 --set heuristic=m+c-2b")
            && !admissible("-n 7 -c 4 --set heuristic=m+c-2b")
    );
    assert!(
        !admissible("--set heuristic=m+c")
            && admissible("-p sliding --set rows=2 --set heuristic=misplaced")
    );
    assert!(
        run("trace --search astar -n 7 -c 4 --set heuristic=m+c-2b")
            .ok()
            .contains("h(771) = 12, but the true distance is 11")
    );
    run("trace --set heuristic=luck").fails(2, "crossings, m+c, m+c-2b");
}

#[test]
fn a_cut_trace_keeps_its_totals() {
    let (whole, cut) = (trace("--search ids"), trace("--search ids --limit 3"));
    assert_eq!(
        json!([cut["expanded"], cut["generated"], cut["length"], cut["cut"]]),
        json!([whole["expanded"], whole["generated"], 11, true])
    );
    assert!(run("trace --limit 3").ok().contains("3 of 15 steps"));
}

#[test]
fn a_trace_is_written_as_a_tree_or_a_table() {
    let texts = svg_texts(&run("trace -p wgc --search dfs -o -").ok());
    assert_eq!(texts.iter().filter(|text| text.starts_with('#') && text.len() == 2).count(), 8);
    assert!(texts.contains(&"repeated state".to_owned()));
    let rows = csv_rows(&run("trace --search astar --format csv -o -").ok());
    assert_eq!(rows[1][..6], ["1", "", "(3, 3, 1)", "0", "9", "9"]);
    run("trace --search all --format svg").fails(2, "csv, xlsx, docx, json");
}

#[test]
fn a_sweep_has_a_row_for_each_combination() {
    let rows = csv_rows(&run("sweep -n 3..6 -c 2..3 --max-states 60 --format csv -o -").ok());
    let column = |name: &str| {
        rows[1..]
            .iter()
            .map(|row| row[rows[0].iter().position(|head| head == name).unwrap()].as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(column("n"), ["3", "3", "4", "4", "5", "5", "6", "6"]);
    assert_eq!(column("shortest_length"), ["11", "5", "", "9", "", "", "", ""]);
    assert_eq!(column("error").iter().position(|error| error.contains("60 states")), Some(5));
    assert_eq!(column("states")[7], "47");
    assert_eq!(run("sweep -p hanoi -n 1..4 --json").json()["rows"][3]["shortest_length"], 15);
    assert_eq!(run("sweep -p frogs -n 1..4 --json").json()["rows"][3]["shortest_length"], 24);
}

#[test]
fn a_sweep_of_two_parameters_has_a_grid() {
    assert!(run("sweep -n 3..4 -c 2..3").ok().ends_with("3      11  5\n4      ×   9\n"));
    let texts = svg_texts(&run("sweep -n 3..4 -c 2..3 --format svg -o -").ok());
    assert_eq!(texts[texts.len() - 6..], ["3", "11", "5", "4", "×", "9"]);
    run("sweep -n 1..3 --format svg").fails(2, "two ranges");
    run("sweep -n 1..1000000 -c 1..1000000").fails(3, "10000 combinations");
    run("sweep -n 5..1").fails(2, "empty");
    run("sweep --set seats=1..3").fails(2, "unknown parameter");
}

#[test]
fn a_report_holds_all_that_it_links_to() {
    for (puzzle, said) in [
        (
            "mc",
            &[
                "diagram.png",
                "storyboard.png",
                "4 solutions that repeat no state, of which 4 are optimal",
                "stategraph report -p mc",
            ][..],
        ),
        ("monkey", &["PEAS", "Delete list", "¬HOLDS(Monkey)"]),
        ("mc -n 4", &["None of these safe states (441, "]),
        ("mc -n 60 -c 4", &["is a map of the graph"]),
        ("bridge", &["5 moves, cost 17"]),
    ] {
        let folder = Folder::new();
        folder.run(&format!("report -o lab -p {puzzle}")).ok();
        let report = folder.read("lab/report.md");
        said.iter().for_each(|part| assert!(report.contains(part), "{puzzle}: {part}"));
        let mut linked: Vec<_> = report
            .split("](")
            .skip(1)
            .map(|link| link.split(')').next().unwrap())
            .chain(["report.md"])
            .collect();
        linked.sort_unstable();
        assert_eq!(folder.names("lab"), linked, "{puzzle}");
    }
}

#[test]
fn an_edited_report_is_not_overwritten() {
    let (folder, file) = (Folder::new(), "output/wgc-report/report.md");
    folder.run("report -p wgc").ok();
    folder.run("report -p wgc").ok();
    let written = folder.read(file);
    folder.write(file, "my own words");
    folder.run("report -p wgc").fails(2, "--force");
    assert_eq!(folder.read(file), "my own words");
    folder.run("report -p wgc --force").ok();
    assert_eq!(folder.read(file), written);
}
