//! Graphs as lists, tables, matrices and Python: each is read rightly, or refused with its line.

mod random;

use std::collections::BTreeSet;

use stategraph::{
    Error, ExportOptions, Format, GraphFile, GraphFormat, Input, Lang, Problem, Setup, Source,
};

/// What was made of a file: the edges that its start reaches, as `from>to cost`.
#[derive(Debug)]
struct Reading {
    edges: BTreeSet<String>,
    states: Vec<serde_json::Value>,
    notices: String,
}

fn read_from(file: &GraphFile, setup: &Setup) -> Result<Reading, Error> {
    let problem = Problem::new(&crate::common::one_way_if_asked(file)?, setup)?;
    let output = problem.export(&ExportOptions::default())?;
    let mut bytes = Vec::new();
    output.write(Format::Json, &mut bytes)?;
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    let edge = |row: &serde_json::Value| {
        let [from, to] = ["from_state", "to_state"].map(|key| row[key].as_str().unwrap());
        format!("{from}>{to} {}", row["cost"])
    };
    Ok(Reading {
        edges: json["transitions"].as_array().unwrap().iter().map(edge).collect(),
        states: json["states"].as_array().unwrap().clone(),
        notices: output
            .notices()
            .iter()
            .map(|notice| format!("{:?} {notice}\n", notice.kind()))
            .collect(),
    })
}

fn file(text: &str) -> GraphFile {
    GraphFile::new(Input::new("g.txt", text))
}

#[track_caller]
fn assert_reads(file: &GraphFile, edges: &str) -> Reading {
    let reading =
        read_from(file, &Setup::default()).unwrap_or_else(|error| panic!("{error}\n{edges}"));
    let expected: BTreeSet<_> = edges.split("; ").map(String::from).collect();
    assert_eq!(reading.edges, expected, "{}", reading.notices);
    reading
}

/// Names every text that is read in another way.
#[track_caller]
fn assert_all_read(cases: &[(&str, &str)]) {
    let is_wrong = |&&(text, edges): &&(&str, &str)| {
        let expected: BTreeSet<_> = edges.split("; ").map(String::from).collect();
        read_from(&file(text), &Setup::default()).map_or(true, |reading| reading.edges != expected)
    };
    let show = |(text, _): &(&str, &str)| {
        let reading = read_from(&file(text), &Setup::default());
        format!(
            "{text:?}: {:?}\n",
            reading.map(|reading| reading.edges).map_err(|error| error.to_string())
        )
    };
    let wrong: String = cases.iter().filter(is_wrong).map(show).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

const ONE_WAY: &str = "S>A 1; A>G 2";
const TWO_WAY: &str = "S>A 1; A>S 1; A>G 2; G>A 2";
const NO_COSTS: &str = "S>A 1; S>B 1; A>G 1";

#[test]
fn typed_lists_are_read() {
    assert_all_read(&[
        ("S-A 1\nA-G 2", TWO_WAY),
        ("S - A 1\nA -- G 2", TWO_WAY),
        ("S-A: 1\nA-G: 2", TWO_WAY),
        ("S-A,1\nA-G,2", TWO_WAY),
        ("S-A-1\nA-G-2", TWO_WAY),
        ("S-1-A\nA-2-G", TWO_WAY),
        ("directed = false\nS A 1\nA G 2", TWO_WAY),
        ("S: A, B\nA: G\nB: 无\nG: None", NO_COSTS),
        ("1: 2 3\n2: 1 3\n3: 1 2", "1>2 1; 1>3 1; 2>1 1; 2>3 1; 3>1 1; 3>2 1"),
        ("Format: from to cost\nS A 1\nA G 2", ONE_WAY),
        ("S-A 1, A-G 2", TWO_WAY),
        ("S–A (1)\nA — G = 2", TWO_WAY),
        ("S <-> A 1\nA↔G 2", TWO_WAY),
        ("S -- 1 -- A\nA -2- G", TWO_WAY),
        ("undirected\nS A 1\nA G 2", TWO_WAY),
        ("S -> A: 1\nA -> G: 2", ONE_WAY),
        ("S→A(1)\nA→G（2）", ONE_WAY),
        ("Edges:\n1. S => A, 1\n2. G <- A [cost=2]", ONE_WAY),
        ("- S->A 1 km;\n- A->G 2 km;", ONE_WAY),
        ("S --1--> A\nA -2-> G", ONE_WAY),
        ("S -> A(1) -> G(2)", ONE_WAY),
        ("S->A 1 # the short way\nA G 2", ONE_WAY),
        ("S A: 1\nA G: 2", ONE_WAY),
        ("S: A(1)\nA: G 2\nG:", ONE_WAY),
        ("S : [('A', 1)]\nA : [('G', 2)]", ONE_WAY),
        ("S A {'weight': 1, 'colour': 'red'}\nA G {'weight': 2, 'colour': 'red'}", ONE_WAY),
        ("S A {}\nS B {}\nA G {}", NO_COSTS),
        ("S -> A, B\nA -> G", NO_COSTS),
        ("S: A, B\nA: G", NO_COSTS),
        ("S: A B\nA: G", NO_COSTS),
        ("Nodes: S, A, B, G\nS: A B\nA: G", NO_COSTS),
        ("S-A\nA-G", "S>A 1; A>S 1; A>G 1; G>A 1"),
        ("1-2 5\n2-3 6", "1>2 5; 2>1 5; 2>3 6; 3>2 6"),
        ("1 -> 2\n2 -> 3", "1>2 1; 2>3 1"),
        ("0 -> 1, 2\n1 -> 3", "0>1 1; 0>2 1; 1>3 1"),
        ("S A 1,5\nA G 2,5", "S>A 1.5; A>G 2.5"),
        ("New York -> Xi'an 7\nXi'an -> Los Angeles 8", "New York>Xi'an 7; Xi'an>Los Angeles 8"),
        ("Room 1 -> Room 2\nRoom 2 -> Room 3", "Room 1>Room 2 1; Room 2>Room 3 1"),
        ("(0,0) (0,1) 4\n(0,1) (1,1) 5", "(0,0)>(0,1) 4; (0,1)>(1,1) 5"),
        ("S -> Frankfurt (Oder) Ost 1\nS -> \"A(3) B\" 2", "S>Frankfurt (Oder) Ost 1; S>A(3) B 2"),
        ("A-1 -> B-2: 3\nB-2 -> C-3: 4", "A-1>B-2 3; B-2>C-3 4"),
    ]);
}

#[test]
fn what_the_first_release_read_rightly_stays_so() {
    assert_all_read(&[
        ("Ivy-on-Sea, Jay, 3\nJay, Rye, 4", "Ivy-on-Sea>Jay 3; Jay>Rye 4"),
        ("A-1 B-2\nB-2 C-3", "A-1>B-2 1; B-2>C-3 1"),
        ("A-1,A-2,3\nA-2,A-3,4", "A-1>A-2 3; A-2>A-3 4"),
        ("Roads from S to G\n# by car\n// in km\nS,A,1\nA,G,2", ONE_WAY),
        ("A* search\nS,A,1\nA,G,2", ONE_WAY),
        ("Map: S->G\nA 卷\nS,A,1\nA,G,2", ONE_WAY),
        ("-- remark\nS A 1\nA G 2", ONE_WAY),
        ("Source: Russell and Norvig\n目标：求最短路径\nfrom,to,cost\nS,A,1\nA,G,2", ONE_WAY),
        ("S,A,1\nIsland,Lighthouse,3\nA,Total,2", "S>A 1; A>Total 2"),
        ("Roads of East Kent\nS A 1\nA G 2", ONE_WAY),
        ("S,A,1\n#S,G,1\n#S,B,1\nA,G,2", ONE_WAY),
        ("from,to\nS,A,1\nA,G,2", ONE_WAY),
        ("from,to,cost\nS,A,1,toll road\nA,G,2", ONE_WAY),
        ("id,from,to\n7,S,A\n8,S,B\n9,A,G", NO_COSTS),
        ("S,A,1\nA,G,2\nX,Y,3", ONE_WAY),
        ("u,v\nv,w", "u>v 1; v>w 1"),
        ("start A\nA goal", "start>A 1; A>goal 1"),
        ("1 2 5\n2 3 4\n1 3 9", "1>2 5; 2>3 4; 1>3 9"),
        ("00 01\n01 11", "00>01 1; 01>11 1"),
        ("\"(3,3,1)\",\"(2,2,0)\",1", "(3,3,1)>(2,2,0) 1"),
        ("S,Frankfurt (Oder),1\nS,St. Ives,2", "S>Frankfurt (Oder) 1; S>St. Ives 2"),
        ("S;A;1,5\nA;G;2.5", "S>A 1.5; A>G 2.5"),
    ]);
}

#[test]
fn tables_are_read() {
    assert_all_read(&[
        ("u,v\nS,A\nS,B\nA,G", NO_COSTS),
        (",u,v,w\n0,S,A,1\n1,A,G,2", ONE_WAY),
        (",a,b,km\n0,7,8,1\n1,8,9,2", "7>8 1; 8>9 2"),
        ("Unnamed: 0,source,target,weight\n0,S,A,1\n1,A,G,2", ONE_WAY),
        ("  u  v  w\n0  S  A  1\n1  A  G  2", ONE_WAY),
        ("0,S,A,1\n1,A,G,2", ONE_WAY),
        ("from,to,time,weight,cost\nS,A,9,8,1\nA,G,9,8,2", ONE_WAY),
        ("from,to,time,weight\nS,A,1,1\nA,G,2,2", ONE_WAY),
        ("from,to,lanes,Length (miles)\nS,A,9,1\nA,G,9,2", ONE_WAY),
        ("起点,终点,车道数,距离（公里）\nS,A,9,1\nA,G,9,2", ONE_WAY),
        ("from,to,road,w\nS,A,M1,1\nA,G,M2,2", ONE_WAY),
        ("| from | to | cost |\n|---|---|--:|\n| S | A | 1 |\n| A | G | 2 |", ONE_WAY),
        ("from,to,cost\nS,A,1\nfrom,to,cost\nA,G,2", ONE_WAY),
        ("3 2\n1 2 5\n2 3 6", "1>2 5; 2>3 6"),
        ("#1,#2,1\n#2,#3,2", "#1>#2 1; #2>#3 2"),
        ("#1,#2,5\n#2,#3,6", "#1>#2 5; #2>#3 6"),
        ("S #1 5\n# a remark\n#1 G 6", "S>#1 5; #1>G 6"),
        ("start,A\nA,end\nstart,end", "start>A 1; A>end 1; start>end 1"),
    ]);
    let times = file("from,to,cost,Time (min)\nS,A,9,1\nA,G,9,2").cost_column("time".into());
    let notices = assert_reads(&times, ONE_WAY).notices;
    assert!(notices.contains("'cost' is not used; the cost is 'Time (min)'"), "{notices}");
}

#[test]
fn matrices_are_read() {
    const COUNTED: &str = "0>1 1; 1>2 2";
    assert_all_read(&[
        (",S,A,G\nS,0,1,0\nA,0,0,2\nG,0,0,0", ONE_WAY),
        ("from\\to,S,A,G\nS,,1,\nA,,,2\nG,,,", ONE_WAY),
        ("Distances\n  S A G\nS 0 1 ∞\nA -1 0 2\nG inf inf 0", ONE_WAY),
        (",s,a,g\nS,0,1,0\nA,0,0,2\nG,0,0,0", ONE_WAY),
        (",S,A,G\nG,0,0,0\nS,0,1,0\nA,0,0,2", ONE_WAY),
        ("S,A,G\n0,1,0\n0,0,2\n0,0,0", ONE_WAY),
        ("S,0,1,0\nA,0,0,2\nG,0,0,0", ONE_WAY),
        (",0,1,2\n0,0,1,0\n1,0,0,2\n2,0,0,0", COUNTED),
        ("0 1 0\n0 0 2\n0 0 0", COUNTED),
        ("0 1 2\n1 0 3\n2 3 0", "0>1 1; 0>2 2; 1>0 1; 1>2 3; 2>0 2; 2>1 3"),
        ("INF = 999\nm = [[0, 1, INF], [None, 0, 2], [float('inf'), -1, 0]]", COUNTED),
        ("[[0. 1. 0.]\n [0. 0. 2.]\n [0. 0. 0.]]", COUNTED),
        (
            "import numpy as np\nnodes = ['S', 'A', 'G']\nm = np.array([[0, 1, 0], [0, 0, 2], [0, 0, 0]])",
            ONE_WAY,
        ),
    ]);
    for bits in ["0 1 0\n0 0 1\n0 0 0", "010\n001\n000", "[[0,1,0],[0,0,1],[0,0,0]]"] {
        assert_reads(&file(bits).read_as(GraphFormat::Matrix), "0>1 1; 1>2 1");
    }
    let mut book = rust_xlsxwriter::Workbook::new();
    let rows = [["", "S", "A", "G"], ["S", "", "1", ""], ["A", "", "", "2"], ["G", "", "", ""]];
    book.add_worksheet().write_row_matrix(2, 1, rows).unwrap();
    assert_reads(&GraphFile::new(Input::new("m.xlsx", book.save_to_buffer().unwrap())), ONE_WAY);
}

#[test]
fn a_sheets_empty_cells_and_rows_are_the_floor_of_its_maze() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let rows = [["S", "#", "G"], ["", "", ""], ["#", "#", ""]];
    book.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    let maze = GraphFile::new(Input::new("m.xlsx", book.save_to_buffer().unwrap()));
    let states = read_from(&maze, &Setup::default()).unwrap().states;
    assert_eq!((states.len(), &states[0]["distance_to_goal"]), (6, &4.into()));
}

#[test]
fn a_mazes_letters_name_its_cells() {
    let backwards = Setup::default().start("B".into()).goal("a".into());
    let states = read_from(&file("A.#\n#.B"), &backwards).unwrap().states;
    assert_eq!((&states[0]["state"], &states[0]["distance_to_goal"]), (&"(1,2)".into(), &3.into()));
}

#[test]
fn python_and_json_are_read() {
    assert_all_read(&[
        ("g = {\n 'S': [('A', 1)],  # the start\n 'A': [('G', 2)],\n 'G': [],\n}", ONE_WAY),
        ("g: dict = {'S': {'A': 1}, 'A': {'G': {'weight': 2}}}", ONE_WAY),
        ("{'S': [(1, 'A')], 'A': [[2, 'G']]}", ONE_WAY),
        ("const g = {S: [{to: 'A', cost: 1}], A: [{G: 2}]};", ONE_WAY),
        ("\"\"\"Roads\"\"\"\nedges = [('S', 'A', 1), ('A', 'G', {'weight': 2})]", ONE_WAY),
        ("(S, A, 1)\n(A, G, 2)", ONE_WAY),
        ("{('S', 'A'): 1, ('A', 'G'): 2}", ONE_WAY),
        ("g = {‘S’：[（‘A’，1）]}", "S>A 1"),
        (r#"{"S": [["A", 1]], "\u0041": [["G", 2]]}"#, ONE_WAY),
        (r#"[{"from": "S", "to": "A", "cost": 1}, {"from": "A", "to": "G", "cost": 2}]"#, ONE_WAY),
        (
            r#"{"directed": false, "graph": {}, "nodes": [{"id": "S"}, {"id": "A"}, {"id": "G"}],
                "links": [{"source": "S", "target": "A", "weight": 1}, {"source": "A", "target": "G", "weight": 2}]}"#,
            TWO_WAY,
        ),
        ("m = UndirectedGraph(dict(S=dict(A=1), A=dict(G=2)))", TWO_WAY),
        ("{'S': ['A', 'B'], 'A': set(['G']), 'G': set()}", NO_COSTS),
        ("{0: [1, 2], 1: [3]}", "0>1 1; 0>2 1; 1>3 1"),
        ("{(0, 0): [(0, 1)], (0, 1): [(1, 1)]}", "(0,0)>(0,1) 1; (0,1)>(1,1) 1"),
        ("[(0, 1, 5), (1, 2, 3), (0, 2, 9)]", "0>1 5; 1>2 3; 0>2 9"),
    ]);
}

#[test]
fn a_whole_exercise_is_one_paste() {
    for text in [
        "A -> G 2\nS -> A 1\nG -> X 1\nstart = S\ngoal = G\nh(S) = 3, h(A) = 2\nh(G) = 0\nh(X) = 0",
        "起点：S；终点：G\nA,G,2\nS,A,1\nG,X,1\nh(S)=3 h(A)=2 h(G)=0 h(X)=0",
        "g = {'A': {'G': 2}, 'S': {'A': 1}, 'G': {'X': 1}}\nh = {'X': 0, 'S': 3, 'A': 2, 'G': 0}\nstart = 'S'\ngoal = 'G'",
        r#"{"start": "S", "goals": ["G"], "graph": {"A": {"G": 2}, "S": {"A": 1}, "G": {"X": 1}},
            "heuristic": {"X": 0, "S": 3, "A": 2, "G": 0}}"#,
    ] {
        let states = assert_reads(&file(text), "S>A 1; A>G 2; G>X 1").states;
        let told: Vec<_> =
            states.iter().map(|state| format!("{} {}", state["h"], state["goal"])).collect();
        assert_eq!(told, ["3 false", "2 false", "0 true", "0 false"], "{text}");
    }
    for estimates in
        ["S 3\nA 2\nG 0", "S: 3\nA: 2\nG: 0", "h(S) = 3\nh(A) = 2", "h = {'S': 3, 'A': 2, 'G': 0}"]
    {
        let graph = file("S A 1\nA G 2\ngoal = G").estimates(Input::new("h.txt", estimates));
        assert_eq!(assert_reads(&graph, ONE_WAY).states[1]["h"], 2, "{estimates}");
    }
}

#[test]
fn a_doubt_or_a_fault_is_refused_with_its_line() {
    let mut wrong = String::new();
    for (text, line, cause) in [
        ("Old Mill Brook 9\nBrook Cray 4", 1, "more than 3 cells"),
        ("from,to,cost\nS,G,900\nS,A,1,200", 3, "more cells than the header"),
        ("w,u,v,\n5,S,A,1\n7,A,G,2", 2, "more cells than the header"),
        ("S -> A(cost=3) B", 1, "not an edge"),
        ("S -> A(3) B(4)", 1, "not an edge"),
        ("S -> A[cost=3] 4", 1, "not an edge"),
        ("def f(s):\n    return [s+1]", 1, "is not run"),
        ("S;A;1,5\nA;G;1.250", 2, "thousands or decimals"),
        ("S,A,5 km\nA,G,300 m", 2, "different units"),
        ("from,to,km,time\nS,A,1,2", 2, "cost_column = km"),
        ("from,to,x,y\nS,A,1,2", 2, "cost_column = y"),
        ("S A 1\nA,G,2\nG,H,3", 1, "not written like"),
        ("S -> A 1\nA -> G", 2, "has no cost"),
        ("S -> A 3 5\nA -> G 2 1", 1, "not an edge"),
        ("S -> A B\nA -> G", 1, "not an edge"),
        ("S-3->A\nA-2->G", 2, "not an edge"),
        ("A-1 B 3\nB-2 4", 1, "not an edge"),
        ("1 -> 2, 3\n2 -> 4, 5", 1, "a node or a cost"),
        ("1-2-5\n2-3-4", 1, "a node or a cost"),
        ("S: A\nA: G\nG: S\n路径：S, A, G", 4, "not an edge"),
        ("A -> B -> C -> NULL\nB -> A -> NULL", 1, "A: B, C"),
        ("adj = [[1, 2], [0, 3], [0, 3], [1, 2]]", 1, "neighbours of the nodes"),
        ("图 1\n1 2\n2 3", 1, "does not look like a node"),
        ("e 1 2\ne 2 3", 1, "does not look like a node"),
        ("S A 1\nA G 2\nh S 3\nh A 2", 3, "h(A) = 4"),
        ("S A 1\nA G 2\nEND", 3, "'END' stands alone"),
        ("Goal: Z\nS A 1", 1, "unknown node 'Z'"),
        ("S -> A 1\nstart = Z", 2, "unknown node 'Z'"),
        ("S A\nA G\ngoal G", 3, "goal = G"),
        ("Start: A\nA: Goal\nGoal:", 1, "start = S"),
        ("S A 1\nA G 2\nsee figure 3", 3, "does not look like a node"),
        ("甲,乙\nS,A\nA,G", 1, "as_written"),
        ("% links\nlink(p,q).\nlink(q,r).", 2, "Prolog"),
        ("0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0", 1, "read_as = maze"),
        ("0,1,1\n1,0,0\n1,0,0", 1, "read_as = matrix"),
        ("1 2 5\n2 3 -2\n1 3 4", 2, "below 0"),
        ("1 3 1 2\n1 5 1 1\n4 2 1 7\n2 2 9 1", 1, "read_as = terrain"),
        ("S 6\nA 2", 1, "a file of estimates"),
        (",S,A,G\nS,0,1,0\nA,0,0,two\nG,0,0,0", 3, "'two'"),
        ("  S A G\nS 0 1 0\nA 0 2\nG 0 0 0", 3, "2 entries"),
        ("g = {'S': ['A']}\n\ndef bfs(g):\n    pass", 3, "nothing is run"),
        ("g = {'S': ['A']}\ng['A'] = ['G']", 2, "not plain data"),
        ("g = {'S': ['A']}\nx = __import__('os')", 2, "not plain data"),
        ("g = {\n'S': ['A'],\n'S': ['B']}", 3, "comes twice"),
        ("g = {'S': ('A', 3)}", 1, "no node or edge"),
        ("g = {'S': ['A']}\nk = {'S': ['B']}", 2, "could each be the graph"),
        ("g = {\n'S': ['A']\n'A': []}", 3, "commas"),
        ("<?xml version=\"1.0\"?>\n<graphml/>", 1, "JSON"),
    ] {
        match Source::graph(&file(text)) {
            Err(error)
                if error.notice().place().map(|place| place.line()) == Some(line)
                    && error.to_string().contains(cause) => {}
            other => {
                wrong += &format!("{text:?}: {:?}\n", other.err().map(|error| error.to_string()))
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn python_that_cannot_be_read_points_to_the_package() {
    const REMEDIES: [(Lang, &str); 2] = [
        (
            Lang::En,
            "hand the objects themselves to the Python package, with Problem.from_functions or \
             from_networkx (docs/python.md)",
        ),
        (
            Lang::Zh,
            "可用 Python 包的 Problem.from_functions 或 from_networkx 直接传入这些对象（见 docs/python.md）",
        ),
    ];
    let mentions = |file: &GraphFile| {
        let error = Source::graph(file).err().expect("a refusal");
        assert!(error.notice().place().is_some(), "{error}");
        REMEDIES.map(|(lang, remedy)| {
            error.notice().worded(lang, |_, _| String::new()).matches(remedy).count()
        })
    };
    for text in [
        "<__main__.State object at 0x7f3a> -> <__main__.State object at 0x7f4b>",
        "[<__main__.State object at 0x7f3a>, <__main__.State object at 0x7f4b>]",
        "{<__main__.State object at 0x7f3a>: []}",
        "State(m=3, c=3),State(m=3, c=1)",
        "{State(m=3, c=3): [State(m=3, c=1)]}",
        "digraph { State(m=3, c=3) -> State(m=3, c=1) }",
        "graph TD\n<__main__.State object at 0x7f3a> --> G",
        "frozenset({1, 2}),frozenset({1}),3",
        "{frozenset({1}): [frozenset()]}",
        "defaultdict(<class 'list'>, {'S': ['A']})",
        "S A {'weight': np.float64(1.5)}",
        "g = {n: [n + 1] for n in range(3)}",
        "[n + 1 for n in range(3)]",
        "def successors(state):\n    for move in moves:\n        yield state + move",
        "import networkx as nx\ng = nx.Graph()\ng.add_edge('S', 'A')",
    ] {
        assert_eq!(mentions(&file(text)), [1, 1], "{text}");
    }
    for estimates in ["h = {n: 0 for n in g}", "def h(n):\n    return 0"] {
        let graph = file("S -> G").estimates(Input::new("h.txt", estimates));
        assert_eq!(mentions(&graph), [1, 1], "{estimates}");
    }
    for text in [
        "S A 1\nA G 2\nEND",
        "S -> A(cost=3) -> NULL",
        "g = {\n'S': ['A'],\n'S': ['B']}",
        "graph TD\nclass --> Q",
    ] {
        assert_eq!(mentions(&file(text)), [0, 0], "{text}");
    }
}
