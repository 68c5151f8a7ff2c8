//! Graphs in DOT and Mermaid, and our own exports read back.

mod exports;
mod random;

use serde_json::Value;
use stategraph::{
    ErrorKind, ExportOptions, Format, GraphFile, Input, Lang, Output, Problem, Result, Setup,
    Source,
};

fn file(text: &str) -> GraphFile {
    GraphFile::new(Input::new("g.txt", text))
}

fn open(file: &GraphFile) -> Result<Problem> {
    Problem::new(&Source::graph(file)?, &Setup::default())
}

fn bytes(output: Result<Output>, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    output.unwrap().write(format, &mut bytes).unwrap();
    bytes
}

fn json(output: Result<Output>) -> Value {
    serde_json::from_slice(&bytes(output, Format::Json)).unwrap()
}

/// What the start can reach, sorted, as `A>B` or `A>B:5`, with `/name` for a named move.
fn edges(problem: &Problem) -> Vec<String> {
    let document = json(problem.export(&ExportOptions::default()));
    let edge = |row: &Value| {
        let [from, to, name] =
            ["from_state", "to_state", "move"].map(|key| row[key].as_str().unwrap());
        let cost = if row["cost"] == 1 { String::new() } else { format!(":{}", row["cost"]) };
        let name =
            if name == format!("{from}→{to}") { String::new() } else { format!("/{name}") };
        format!("{from}>{to}{cost}{name}")
    };
    let mut edges: Vec<_> = document["transitions"].as_array().unwrap().iter().map(edge).collect();
    edges.sort();
    edges
}

#[track_caller]
fn reads(file: &GraphFile, expected: &str) {
    let problem = open(file).unwrap_or_else(|error| panic!("{expected}: {error}"));
    assert_eq!(edges(&problem).join(" "), expected);
}

#[track_caller]
fn refuses(file: &GraphFile, cause: &str) -> ErrorKind {
    let error = open(file).err().unwrap_or_else(|| panic!("read, in place of: {cause}"));
    assert!(error.to_string().contains(cause), "{cause}: {error}");
    error.kind()
}

#[test]
fn the_whole_grammar_of_dot_is_read() {
    for (text, expected) in [
        ("digraph { P, Q [shape=oval]; P -> Q, R; Q, R -> T }", "P>Q P>R Q>T R>T"),
        ("digraph { P:e -> Q:f1:nw -> R : s }", "P>Q Q>R"),
        ("digraph { \"P\" + /* and */ \"Q\" -> <R>; R -> \"P\\\nQ\" }", "PQ>R R>PQ"),
        ("digraph { P -> Q [label=2; color=red][label=3] }", "P>Q:3"),
        ("strict digraph { P -> Q [label=2]; edge [label=4]; P -> Q [label=9]; P -> Q }", "P>Q:9"),
        ("strict graph { P -- Q [label=2]; Q -- P [label=9] }", "P>Q:9 Q>P:9"),
        (
            "digraph { P -> Q [key=a, label=2]; P -> Q [key=a, label=3]; P -> Q [label=4] }",
            "P>Q:3 P>Q:4",
        ),
        ("digraph { P; subgraph s { Q } P -> subgraph s { R -> T } }", "P>Q P>R P>T R>T"),
        (
            "digraph { subgraph s { edge [cost=3] } edge [cost=2]; subgraph s { P -> Q } Q -> R }",
            "P>Q:3 Q>R:2",
        ),
        ("digraph { P -> Q; Q -> {} -> R; R -> P [dir=back] }", "P>Q P>R"),
        ("graph { P -> Q [dir=forward]; Q -- -1.5 }", "-1.5>Q P>Q Q>-1.5"),
        ("# 1\n/* a\nmap */ DiGraph\n\"g\"\n{ P -> \"node\" // end\n};", "P>node"),
        ("graph TD\n{ P -- Q }", "P>Q Q>P"),
        ("digraph { P -> Q; Q -> R [style=\"bold,invis\"]; edge [style=invis]; P -> R }", "P>Q"),
    ] {
        reads(&file(text), expected);
    }
}

#[test]
fn an_edge_costs_what_it_shows_or_there_is_a_question() {
    let weighted = "digraph { P -> Q [label=4, weight=50]; Q -> R [label=6, weight=6] }";
    let commas = "digraph { P -> Q [label=\"0,5\"]; Q -> R [label=\"2,5\"] }";
    let far = "digraph { P -> Q [len=7, label=go] }";
    for (text, expected) in [
        ("digraph { P -> Q [label=\"2.5 km\"]; Q -> R [label=<<b>4</b>km>] }", "P>Q:2.5 Q>R:4"),
        ("digraph { P -> Q [label=\"cost = 3\"]; Q -> R [label=\"代价：4\"] }", "P>Q:3 Q>R:4"),
        ("digraph { P -> Q [label=\"2m\"]; Q -> R [label=\"1c\"] }", "P>Q/2m Q>R/1c"),
        ("digraph { P -> Q [label=\"a\\n&amp; b\", cost=2] }", "P>Q:2/a & b"),
        ("digraph { P -> Q [label=4, weight=0]; Q -> R [label=5] }", "P>Q:4 Q>R:5"),
        ("digraph { P -> Q [label=4, weight=4] }", "P>Q:4"),
        ("digraph { P -> Q [label=4, weight=9, cost=2] }", "P>Q:2"),
    ] {
        reads(&file(text), expected);
    }
    for (text, asked) in [
        (weighted, "cost_column = weight"),
        (commas, "cost_column = label"),
        (far, "cost_column = len"),
        ("digraph { P -> Q [label=3]\nP -> R -> T }", "row 2: the edge from P to R has no cost"),
        ("graph LR\nP -->|3 min| Q --> R", "default_cost = 1"),
        ("graph LR\nP -- 1,1 --> Q", "cost_column = none"),
    ] {
        refuses(&file(text), asked);
    }
    let by = |text, name: &str| file(text).cost_column(name.to_owned());
    reads(&by(weighted, "label"), "P>Q:4 Q>R:6");
    reads(&by(weighted, "weight"), "P>Q:50 Q>R:6");
    reads(&by(commas, "label"), "P>Q:0.5 Q>R:2.5");
    reads(&by(far, "LEN"), "P>Q:7/go");
    reads(&by(commas, "none"), "P>Q/0,5 Q>R/2,5");
    refuses(&by(far, "miles"), "unknown column 'miles'");
    refuses(
        &file("digraph { P -> Q [label=\"2 km\"]\nQ -> R [label=\"3 m\"] }"),
        "row 2: '3 m' and '2 km'",
    );
}

#[test]
fn a_node_is_shown_by_its_label() {
    for (nodes, expected, doubt) in [
        ("a [label=Ely]; b [label=<Rye<br/><i>Bay</i>>]", "Ely>Rye Bay", ""),
        ("node [label=\"\\N\"]; a; b [label=\"\"]", "a>b", ""),
        ("node [label=\"to \\N\"]", "to a>to b", ""),
        ("node [shape=record]; a [label=\"{<f0> 1|2}\"]", "1 2>b", ""),
        ("node [label=X]", "X (a)>X (b)", ""),
        ("a; b [label=a]", "a>a (b)", ""),
        ("a [label=b]; b [label=c]", "b>c", ""),
        ("a [label=\"A\\nh=3\"]; b [label=B]", "A>B", "b has no h"),
        ("b; \"\" [shape=none]; \"\" -> a", "a>b", ""),
        ("dot [shape=point]; gap [style=invis]; dot -> a; gap -> b [style=invis]", "a>b", ""),
        ("node [shape=point]; s -> a", "a>b s>a", ""),
        ("s -> j -> a; j [shape=point]", "a>b j>a s>j", "j is drawn without a name"),
        ("a b Ely", "a>b", "'Ely' has no edge"),
    ] {
        let file = file(&format!("digraph {{ {nodes}; a -> b }}"));
        if !doubt.is_empty() {
            refuses(&file, doubt);
        }
        reads(&file.as_written(!doubt.is_empty()), expected);
    }
    for text in [
        "digraph { 7 [label=\"Ely\\nh=3\"]; 8 [label=\"Rye (h(n) = 0)\"]; 9 [label=\"Bath, h: 2\"]; 7 -> 9 -> 8 }",
        "graph TD\n7[Ely<br>h=3]\n8[\"Rye (h(n) = 0)\"]\n7 --> 9((Bath h=2)) --> 8",
    ] {
        let source = Source::graph(&file(text)).unwrap();
        for (start, goal) in [("9", "Rye"), ("bath", "8")] {
            let setup = Setup::default().start(start.to_owned()).goal(goal.to_owned());
            let solved =
                json(Problem::new(&source, &setup).unwrap().solve(&ExportOptions::default()));
            assert_eq!(solved["states"], serde_json::json!(["Bath", "Rye"]));
        }
        let document = json(open(&file(text)).unwrap().export(&ExportOptions::default()));
        assert_eq!([0, 1, 2].map(|at| document["states"][at]["h"].as_u64()), [3, 2, 0].map(Some));
    }
}

#[test]
fn every_shape_and_link_of_mermaid_is_read() {
    let shapes = "[N] (N) (-N-) ([N]) [[N]] [(N)] ((N)) >N] {N} {{N}} [/N/] [\\N\\] [/N\\] [\\N/] (((N))) [\"N\"]:::big [\"`**N**`\"] [#78;] @{shape:circle,label:\"N\"}";
    for shape in shapes.split(' ') {
        reads(&file(&format!("flowchart TD\na{shape} --> b")), "N>b");
    }
    for (links, expected) in [
        ("-->,---->,==>,-.->,-..->,--o , --x , e1@-->", "a>b"),
        ("---,-----,===,-.-,<-->,<==>,<-.->, o--o , x--x ", "a>b b>a"),
        ("-->|4|,--> |\"4\"| ,--4-->, -- 4 ---> ,== 4 ==>,-. 4 .->,\n  -- \"4\" -->\n", "a>b:4"),
        ("---|4|,-- 4 ---,<-- 4 -->,-. 4 .-", "a>b:4 b>a:4"),
        ("-- to-do -->,-->|to#45;do|", "a>b/to-do"),
    ] {
        for link in links.split(',') {
            reads(&file(&format!("graph LR\na{link}b")), expected);
        }
    }
    let full = "---\ntitle: Paths\n---\n%%{init: {\n'theme': 'dark'}}%%\n%% a map\nflowchart\naccTitle: Paths\naccDescr {\n a --> z\n}\n\
        s(( )) --> a-1 --> b & 丙 e1@--> d; d ~~~ a-1\nsubgraph one [The rest]\n direction LR\n x-->a-1 %% back\nend\n\
        e1@{ animate: true }\nstyle b fill:#f9f,stroke:#333;d-->x\nclassDef big font-size:20px\nclass b,d big\n\
        click b \"a-->z\"\nlinkStyle 0,1 stroke-width:2px";
    reads(&file(full), "a-1>b a-1>丙 b>d d>x x>a-1 丙>d");
    assert_eq!(open(&file(full)).unwrap().puzzle().title(Lang::En), "Paths");
}

#[test]
fn what_is_not_understood_is_refused_with_its_line() {
    for (line, cause) in [
        ("Q -- R", "also leads back"),
        ("Q -> R 5", "[label=5]"),
        ("Q -> R: 5", "a colon"),
        ("Edges:", "a colon"),
        ("Q-1 -> R", "hyphen"),
        ("Q -> R；R -> P", "no sign ；"),
        ("Q -> R [label=“5”]", "no sign “"),
        ("Q -> R [label=5 km]", "needs '='"),
        ("Q -> \"R", "never closed"),
        ("Q -> R } digraph {", "one graph in a file"),
        ("P is the start", "'is' has no edge"),
        ("下面是作业的第二题", "looks like prose"),
    ] {
        let text = format!("digraph {{\nP -> Q\n{line}\nP -> R }}");
        refuses(&file(&text), cause);
        refuses(&file(&text), "row 3");
    }
    for (line, cause) in [
        ("Q -> R", "not '-> R'"),
        ("Q -- R", "needs a link"),
        ("Q --> R: 5", "not ': 5'"),
        ("Q <--- R", "in doubt"),
        ("Q---ops", "in doubt"),
        ("Q -->", "leads nowhere"),
        ("Q[open --> R[shut]", "this [ is never closed"),
        ("class --> Q", "keyword"),
        ("linkStyle 0 display: none", "hides links"),
        ("subgraph one", "no 'end'"),
        ("subgraph Q; end", "also used as a node"),
        ("print(P)", "looks like prose or code"),
    ] {
        let text = format!("graph TD\nP --> Q\n{line}\nP --> R");
        refuses(&file(&text), cause);
        refuses(&file(&text), "row 3");
    }
    refuses(&file("stateDiagram-v2\n[*] --> P"), "only flowcharts are read, not 'stateDiagram-v2'");
    refuses(&file("digraph {\nP -> Q"), "but nothing follows");
}

#[test]
fn a_small_file_that_stands_for_a_huge_graph_is_refused() {
    let names = |between| (0..1_500).map(|n| format!("v{n}")).collect::<Vec<_>>().join(between);
    for (text, cause) in [
        (format!("digraph {{ {{{0}}} -> {{{0}}} }}", names(" ")), "at most 2000000 edges"),
        (format!("graph TD\n{0} --> {0}", names(" & ")), "at most 2000000 edges"),
        (format!("digraph {{ edge [label={}] {} }}", "x".repeat(100_000), names("->")), "100 MB"),
    ] {
        assert_eq!(refuses(&file(&text), cause), ErrorKind::Limit);
    }
}
