//! Marking a state diagram.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};
use stategraph::{
    ErrorKind, ExportOptions, Format, GraphFile, Input, Lang, Notation, Output, Problem, Result,
    Setup, Source, StateDiagram, StateId, Status, TableKind, UnsafeStates,
};

use crate::common::{Folder, csv_rows, svg_texts};

const LISTS: [&str; 4] = ["missing_states", "missing_moves", "extra_states", "extra_moves"];
/// The safe states of three missionaries and three cannibals as far as the goal, joined once.
const LINES: &str = "331-320 331-310 331-220 310-321 220-321 321-300 300-311 311-110 110-221 \
    221-020 020-031 031-010 010-111 010-021";
const INTO_THE_GOAL: &str = "111-000 021-000";

type Move = [String; 2];

fn shipped(name: &str, settings: &[(&str, &str)]) -> Problem {
    let set = |setup: Setup, (name, value): &(&str, &str)| setup.set(name, value);
    let setup = settings.iter().fold(Setup::default(), set);
    Problem::new(&Source::find(name).unwrap(), &setup).unwrap()
}

fn bytes(output: Result<Output>, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    output.unwrap().write(format, &mut bytes).unwrap();
    bytes
}

fn judge_with(problem: &Problem, file: Input, options: &ExportOptions) -> Value {
    let diagram = StateDiagram::new(GraphFile::new(file));
    serde_json::from_slice(&bytes(problem.check_diagram(&diagram, options), Format::Json)).unwrap()
}

fn judge(problem: &Problem, name: &str, text: &str) -> Value {
    judge_with(problem, Input::new(name, text), &ExportOptions::default())
}

/// Each list of differences, as "130 unsafe" or "331>130 no such move".
fn found(judged: &Value) -> [BTreeSet<String>; 4] {
    assert_ne!(judged["verdict"], "unreadable", "{judged}");
    let in_words = |one: &Value| {
        let states = ["state", "from", "to"].into_iter();
        let states: Vec<_> = states.filter_map(|key| one[key].as_str()).collect();
        format!("{} {}", states.join(">"), one["reason"].as_str().unwrap())
    };
    let lists = LISTS.map(|key| judged[key].as_array().unwrap());
    let sets = lists.map(|list| list.iter().map(in_words).collect::<BTreeSet<_>>());
    assert_eq!(lists.map(Vec::len), sets.each_ref().map(BTreeSet::len));
    assert_eq!(judged["verdict"] == "right", sets.iter().all(BTreeSet::is_empty));
    sets
}

#[track_caller]
fn assert_differences(judged: &Value, wanted: &[&str]) {
    assert_eq!(found(judged).iter().flatten().collect::<Vec<_>>(), wanted);
}

fn lines() -> Vec<Move> {
    let pairs = LINES.split(' ').chain(INTO_THE_GOAL.split(' '));
    let pairs = pairs.map(|pair| pair.split_once('-').unwrap());
    pairs.map(|(a, b)| [a, b].map(String::from)).collect()
}

fn arrows() -> Vec<Move> {
    let both = |[a, b]: Move| [[a.clone(), b.clone()], [b, a]];
    lines().into_iter().flat_map(both).collect()
}

/// `A` and `B` in the pattern stand for the ends of each move.
fn written(moves: &[Move], pattern: &str, state: fn(&str) -> String) -> String {
    let line = |[a, b]: &Move| {
        let end = |c| match c {
            'A' => state(a),
            'B' => state(b),
            c => c.to_string(),
        };
        pattern.chars().map(end).collect::<String>() + "\n"
    };
    moves.iter().map(line).collect()
}

fn compact(state: &str) -> String {
    state.to_owned()
}

fn bare(state: &str) -> String {
    state.chars().map(String::from).collect::<Vec<_>>().join(",")
}

fn tuple(state: &str) -> String {
    format!("({})", bare(state).replace(',', ", "))
}

/// With `boat` 1, that is counted there too.
fn on_the_far_bank(state: &str, boat: u8) -> String {
    let [m, c, b] = [0, 1, 2].map(|at| state.as_bytes()[at] - b'0');
    format!("{}{}{}", 3 - m, 3 - c, b ^ boat)
}

#[test]
fn our_own_exports_are_right() {
    let small = Source::names().filter(|name| !["sliding", "klotski"].contains(name));
    let mut problems: Vec<_> = small.map(|name| shipped(name, &[])).collect();
    problems.push(shipped("mc", &[("n", "4")]));
    problems.push(shipped("sliding", &[("rows", "2"), ("cols", "2")]));
    let notations =
        [Notation::Compact, Notation::Tuple, Notation::Banks, Notation::Number, Notation::Facts];
    let (mut count, mut faults) = (0, Vec::new());
    for problem in &problems {
        for (notation, lang) in notations.iter().flat_map(|&n| [(n, Lang::En), (n, Lang::Zh)]) {
            let options = ExportOptions::default().notation(notation).lang(lang);
            // Not every puzzle has banks or facts.
            if problem.export(&options).is_err() {
                continue;
            }
            let showing = |how| options.clone().unsafe_states(how);
            for (format, options) in [
                (Format::Csv, options.clone()),
                (Format::Xlsx, options.clone().table(TableKind::Transitions)),
                (Format::Json, options.clone()),
                (Format::Dot, showing(UnsafeStates::Leaves)),
                (Format::Dot, showing(UnsafeStates::Hide).legend(false)),
                (Format::Mermaid, showing(UnsafeStates::Once)),
                (Format::Mermaid, showing(UnsafeStates::Hide).merge_arrows(false)),
            ] {
                let name = format!("own.{}", format.extension());
                let file = Input::new(&name, bytes(problem.export(&options), format));
                let judged = judge_with(problem, file, &ExportOptions::default());
                count += 1;
                if judged["verdict"] != "right" {
                    let title = problem.puzzle().title(lang);
                    faults.push(format!("{title}, {notation:?}, {name}: {}", judged["reason"]));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 600, "{count}");
}

#[test]
fn a_move_that_is_cut_from_our_own_figure_is_missing() {
    let problem = shipped("mc", &[]);
    let options = ExportOptions::default().merge_arrows(false);
    let figure = String::from_utf8(bytes(problem.export(&options), Format::Dot)).unwrap();
    let mut missing = BTreeSet::new();
    for cut in figure.lines().filter(|line| line.contains(" -> n")) {
        missing.append(&mut found(&judge(&problem, "a.dot", &figure.replace(cut, "")))[1]);
    }
    // The two moves back from the goal need not be drawn.
    assert_eq!(missing.len(), arrows().len() - 2);
}

#[test]
fn a_diagram_is_read_as_students_write_it() {
    let (problem, lines, arrows) = (shipped("mc", &[]), lines(), arrows());
    let within = |top: &str, body: String, end: &str| format!("{top}\n{body}{end}");
    let neighbours = |pattern: &str, state: fn(&str) -> String, comma: &str| {
        let mut sources: Vec<_> = arrows.iter().map(|[from, _]| from).collect();
        sources.sort_by(|a, b| b.cmp(a));
        sources.dedup();
        let line = |from: &String| {
            let targets = arrows.iter().filter(|[other, _]| other == from);
            let targets: Vec<_> = targets.map(|[_, to]| state(to)).collect();
            pattern.replace('A', &state(from)).replace('B', &targets.join(comma)) + "\n"
        };
        sources.into_iter().map(line).collect::<String>()
    };
    let as_a_number = |state: &str| state.parse::<u32>().unwrap().to_string();
    let labelled = |state: &str| format!("s{state}[\"{}\"]", tuple(state));
    let files = [
        ("a.txt", written(&arrows, "A->B", compact)),
        ("a.txt", written(&arrows, "A → B", tuple)),
        ("a.txt", written(&arrows, "A -> B", bare)),
        ("a.txt", written(&arrows, "B <- A", compact)),
        ("a.txt", written(&arrows, "A --P02--> B", compact)),
        ("a.txt", written(&arrows, "A -(0,2)-> B", tuple)),
        ("a.txt", written(&arrows, "- A -> B: 2 cannibals", tuple)),
        ("a.txt", written(&arrows, "A -> B (0,2)", compact)),
        ("a.txt", written(&arrows, "A B", compact)),
        ("a.txt", written(&arrows, "A B", tuple)),
        ("a.txt", written(&lines, "A - B", compact)),
        ("a.txt", written(&lines, "A-B", tuple)),
        ("a.txt", written(&lines, "A <-> B", bare)),
        ("a.txt", written(&lines, "A -> B -> A", compact)),
        ("a.txt", written(&lines, "A->B，B->A", compact)),
        ("a.txt", within("状态图如下：", written(&lines, "A — B", compact), "")),
        ("a.txt", within("undirected", written(&lines, "A B", compact), "")),
        ("a.txt", neighbours("A: B", compact, " ")),
        ("a.txt", neighbours("A -> B", compact, ", ")),
        ("a.txt", neighbours("A: [B]", tuple, ", ")),
        ("a.py", within("graph = {", neighbours("A: [B],", tuple, ", "), "}")),
        ("a.py", within("edges = [", written(&arrows, "('A', 'B', 'row'),", compact), "]")),
        ("a.csv", written(&arrows, "A,B", tuple)),
        ("a.csv", written(&arrows, "\"A\",\"B\",P02", bare)),
        ("a.csv", within("from,to", written(&arrows, "A,B", as_a_number), "")),
        ("a.csv", within("当前状态,操作,下一状态", written(&arrows, "A,0,B", tuple), "")),
        ("a.md", within("|State|Next state|\n|---|---|", written(&arrows, "| A | B |", tuple), "")),
        ("a.dot", within("graph {", written(&lines, "\"A\" -- \"B\" [label=\"0,2\"]", tuple), "}")),
        (
            "a.dot",
            within("digraph {", written(&lines, "A -> B [arrowhead=none, label=0]", compact), "}"),
        ),
        ("a.dot", within("digraph {", written(&lines, "A -> B [dir=both]", compact), "}")),
        (
            "a.dot",
            within(
                "digraph {",
                written(&arrows, "sA [label=A]; sB [label=B]; sB -> sA [dir=back]", compact),
                "}",
            ),
        ),
        ("a.mmd", within("graph TD", written(&arrows, "A -->|2 m| B", labelled), "")),
        ("a.mmd", within("flowchart LR", written(&lines, "A --- B", labelled), "")),
    ];
    let faults: Vec<_> = files
        .iter()
        .map(|(name, text)| (judge(&problem, name, text), text))
        .filter(|(judged, _)| judged["verdict"] != "right")
        .map(|(judged, text)| format!("{}\n{text:.90}", judged["reason"]))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn an_unsafe_state_is_extra_only_where_the_diagram_goes_on_from_it() {
    let problem = shipped("mc", &[]);
    let with = |more: &str| {
        let text = written(&lines(), "A - B", compact) + more;
        judge(&problem, "a.txt", &text)
    };
    for harmless in ["331 -> 230, 130\n321 -> 120", "331 - 230", "230 - 331", "101", "000 - 011"] {
        assert_differences(&with(harmless), &[]);
    }
    assert_differences(&with("331 -> 230 -> 331"), &["230 unsafe", "230>331 unsafe"]);
    assert_differences(
        &with("321 - 210 - 221"),
        &["210 unsafe", "210>221 unsafe", "210>321 unsafe"],
    );
    assert_differences(&with("331 -> 100"), &["331>100 no such move"]);
    assert_differences(&with("301 -> 200"), &["301 unreachable", "301>200 unreachable"]);
    assert_differences(&with("331 -> 331"), &["331>331 no such move"]);
}

#[test]
fn forgetting_the_far_bank_gives_seven_extra_states() {
    let (mut moves, mut met) = (Vec::new(), vec![[3, 3, 1]]);
    let mut next = 0;
    while let Some(&[m, c, boat]) = met.get(next) {
        next += 1;
        let sign = 1 - 2 * boat;
        for [rowing_m, rowing_c] in [[0, 1], [0, 2], [1, 0], [1, 1], [2, 0]] {
            let to = [m + sign * rowing_m, c + sign * rowing_c, 1 - boat];
            if to.iter().all(|count| (0..=3).contains(count)) && (to[0] == 0 || to[0] >= to[1]) {
                moves
                    .push([[m, c, boat], to].map(|[m, c, boat]: [i32; 3]| format!("{m}{c}{boat}")));
                met.extend((!met.contains(&to)).then_some(to));
            }
        }
    }
    let text = "from,to\n".to_owned() + &written(&moves, "A,B", compact);
    let [no_states, no_moves, extra, _] = found(&judge(&shipped("mc", &[]), "a.csv", &text));
    assert!(no_states.is_empty() && no_moves.is_empty());
    let wanted =
        "100 unsafe,101 unsafe,200 unsafe,201 unsafe,210 unsafe,211 unsafe,301 unreachable";
    assert_eq!(Vec::from_iter(extra).join(","), wanted);
}

/// The oracle works on labels, with the public graph.
#[test]
fn each_removed_or_added_state_or_move_is_reported_exactly() {
    let mut random = Rng::with_seed(21);
    for name in ["mc", "wgc", "monkey", "jugs", "hanoi", "bridge", "romania"] {
        let problem = shipped(name, &[]);
        let graph = problem.analysis().unwrap().graph();
        let schema = problem.puzzle().schema();
        let label = |id| schema.label(graph.state(id), Notation::Tuple, Lang::En);
        let is = |id, status| graph.status(id) == status;
        let moves_from = |from| graph.successors(from).map(move |to| [from, to]);
        let all: BTreeSet<_> = graph.ids().flat_map(moves_from).collect();
        let mut needed = BTreeSet::from([StateId::START]);
        let is_needed = |needed: &BTreeSet<_>, [from, to]: [StateId; 2]| {
            needed.contains(&from) && is(from, Status::Safe) && !is(to, Status::Unsafe)
        };
        while let Some(&[_, to]) =
            all.iter().find(|&&ends| is_needed(&needed, ends) && !needed.contains(&ends[1]))
        {
            needed.insert(to);
        }
        let ids: Vec<_> = graph.ids().collect();
        for _ in 0..40 {
            let mut pick = || ids[random.usize(..ids.len())];
            let (gone, added) = (pick(), [[pick(), pick()], [pick(), pick()]]);
            let gone = Some(gone).filter(|&gone| gone != StateId::START && random.bool());
            let added = &added[..random.usize(..=2)];
            let mut drawn: BTreeSet<_> = all.iter().chain(added).copied().collect();
            let rarity = random.usize(5..200);
            drawn.retain(|ends| {
                ends.iter().all(|&end| Some(end) != gone) && random.usize(..rarity) > 0
            });
            let states: Vec<_> = ids.iter().copied().filter(|&id| Some(id) != gone).collect();

            let node = |&id: &StateId| format!("s{} [label=\"{}\"]\n", id.index(), label(id));
            let edge = |[a, b]: &[StateId; 2]| format!("s{} -> s{}\n", a.index(), b.index());
            let body: String = states.iter().map(node).chain(drawn.iter().map(edge)).collect();
            let file = Input::new("a.dot", format!("digraph {{\n{body}}}"));
            let judged =
                judge_with(&problem, file, &ExportOptions::default().notation(Notation::Tuple));

            let of_move =
                |&[from, to]: &[StateId; 2], why| format!("{}>{} {why}", label(from), label(to));
            let extra = || drawn.difference(&all);
            let why = |from| {
                if is(from, Status::Unsafe) { "unsafe" } else { "no such move" }
            };
            let wanted: [BTreeSet<String>; 4] = [
                gone.iter()
                    .filter(|id| needed.contains(id))
                    .map(|&id| label(id) + " not drawn")
                    .collect(),
                all.difference(&drawn)
                    .filter(|&&ends| is_needed(&needed, ends))
                    .map(|ends| of_move(ends, "not drawn"))
                    .collect(),
                extra()
                    .filter(|[from, to]| from != to && is(*from, Status::Unsafe))
                    .map(|ends| label(ends[0]) + " unsafe")
                    .collect(),
                extra().map(|ends| of_move(ends, why(ends[0]))).collect(),
            ];
            assert_eq!(found(&judged), wanted, "{name}: {body}");
        }
    }
}

#[test]
fn what_is_not_understood_is_unreadable() {
    let problem = shipped("mc", &[]);
    let right = written(&lines(), "A - B", compact);
    let numbered = "digraph { S0 -> S1; S0 -> S2 }".to_owned();
    for (text, cause) in [
        (right.clone() + "321 -> 410", "row 17: the node '410'"),
        (right.clone() + "321 -> stuck", "'stuck'"),
        (right.clone() + "and so on", "'and so on'"),
        ("digraph { a -> b; a [label=331] }".to_owned(), "the node 'b'"),
        (numbered, "the node 'S0'"),
        ("331 320 310".to_owned(), "'310' may be more"),
        (right.clone() + "331 -/-> 321", "'/' may be more"),
        ("digraph { 331 -> ".to_owned(), "row 1"),
        (String::new(), "empty"),
    ] {
        let judged = judge(&problem, "a.txt", &text);
        assert_eq!(judged["verdict"], "unreadable", "{text}");
        assert!(judged["reason"].as_str().unwrap().contains(cause), "{judged}");
        assert!(LISTS.iter().all(|&key| judged[key] == json!([])));
    }
}

#[test]
fn a_large_puzzle_is_refused() {
    let diagram = StateDiagram::new(GraphFile::new(Input::new("a.txt", "1 -> 2")));
    let problem = shipped("sliding", &[]);
    let refusal = problem.check_diagram(&diagram, &ExportOptions::default());
    assert_eq!(refusal.err().map(|error| error.kind()), Some(ErrorKind::Limit));
}

#[test]
fn the_options_of_a_graph_file_apply() {
    let folder = Folder::new();
    folder.write("pairs.csv", written(&lines(), "A,B", compact));
    let one_way = folder.run("check --diagram pairs.csv --json");
    one_way.fails(1, "would be right with --two-way");
    assert_eq!(one_way.json()["doubt"], "--two-way");
    folder.run("check --diagram pairs.csv --two-way").ok();
    folder.run("check --diagram pairs.csv --two-way --stop-at-goal").ok();
    let as_dot = folder.run("check --diagram pairs.csv --read-as dot");
    assert!(as_dot.status == 1 && as_dot.stdout.starts_with("unreadable"), "{as_dot:?}");

    let title = b"\xd7\xf7\xd2\xb5\n";
    folder.write("gbk.txt", [title, written(&lines(), "A - B", compact).as_bytes()].concat());
    assert!(folder.run("check --diagram gbk.txt").stdout.contains("--encoding gbk"));
    folder.run("check --diagram gbk.txt --encoding gbk").ok();
    folder.run("check --diagram gbk.txt --diagram-encoding gbk").ok();

    // With both files, they are the graph's.
    folder.write("roads.csv", "S,A\nA,G\n");
    let both = folder.run("check --graph roads.csv --two-way --diagram roads.csv --json");
    assert_differences(&both.json(), &["A>S not drawn"]);
    both.fails(1, "would be right with a first line that says 'undirected'");
    for word in ["undirected", "无向"] {
        folder.write("said.csv", format!("{word}\nfrom,to\nS,A\nA,G\n"));
        folder.run("check --graph roads.csv --two-way --diagram said.csv").ok();
    }
    folder.run("check 331 --diagram roads.csv").fails(2, "cannot be used with");
}

#[test]
fn the_numbers_may_count_the_far_bank() {
    for boat in [0, 1] {
        let across = |state: &str| tuple(&on_the_far_bank(state, boat));
        let line = |[from, to]: &Move| format!("{} -> {}\n", across(from), across(to));
        let lines: Vec<_> = arrows().iter().map(line).collect();
        let problem = shipped("mc", &[]);
        assert_eq!(judge(&problem, "far.txt", &lines.concat())["verdict"], "right");
        let lacking = lines.concat().replace(&line(&["320", "331"].map(String::from)), "");
        assert_differences(&judge(&problem, "far.txt", &lacking), &["320>331 not drawn"]);
    }
}

#[test]
fn a_diagram_of_the_far_bank_is_in_doubt_unless_it_begins_at_the_start() {
    let backwards: Vec<_> = arrows().into_iter().rev().collect();
    let text = written(&backwards, "A -> B", |state| on_the_far_bank(state, 1));
    let judged = judge(&shipped("mc", &[]), "far.txt", &text);
    assert_eq!(judged["doubt"], "000 written first, if that is the start");
}

#[test]
fn the_first_node_need_not_be_the_start() {
    let backwards: Vec<_> = arrows().into_iter().rev().collect();
    let text = written(&backwards, "A -> B", compact);
    assert!(text.starts_with("000"));
    assert_differences(&judge(&shipped("mc", &[]), "a.txt", &text), &[]);
}

#[test]
fn fields_may_come_in_another_order() {
    let folder = Folder::new();
    let swapped = |state: &str| [1, 0, 2].map(|at| &state[at..=at]).concat();
    folder.write("a.txt", written(&lines(), "A - B", swapped));
    folder.run("check --diagram a.txt").fails(1, "right with --fields C,M,B");
    folder.run("check --diagram a.txt --fields C,M,B").ok();
    folder.run("check --diagram a.txt --fields C,M").fails(2, "each field once");
}

#[test]
fn tables_and_figures_show_the_differences() {
    let folder = Folder::new();
    let text = written(&lines()[1..], "A - B", compact) + "301 -> 200\n";
    folder.write("a.txt", text);
    let table = folder.run("check --diagram a.txt -f csv -o -");
    let rows: Vec<_> = csv_rows(&table.stdout).iter().map(|row| row[..4].join("|")).collect();
    let wanted = [
        "kind|state|to|reason",
        "verdict|||wrong",
        "missing state|(3, 2, 0)||not drawn",
        "missing move|(3, 3, 1)|(3, 2, 0)|not drawn",
        "missing move|(3, 2, 0)|(3, 3, 1)|not drawn",
        "extra state|(3, 0, 1)||unreachable",
        "extra move|(3, 0, 1)|(2, 0, 0)|unreachable",
    ];
    assert_eq!(rows, wanted);
    for (lang, words) in [
        ("en", ["missing state", "extra move", "unreachable"]),
        ("zh", ["缺少的状态", "多余的转移", "不可达"]),
    ] {
        let drawn = folder.run(&format!("check --diagram a.txt --lang {lang} -o a.svg"));
        assert_eq!(drawn.status, 1, "{drawn:?}");
        let texts = svg_texts(&folder.read("a.svg"));
        for word in words.into_iter().chain(["320", "301", "200", "011"]) {
            assert_eq!(texts.iter().filter(|text| *text == word).count(), 1, "{word}");
        }
    }
}
