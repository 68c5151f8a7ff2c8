//! What a report says, read from its Markdown.

use stategraph::{
    ExportOptions, Format, GraphFile, Input, Lang, Problem, ReportOptions, Setup, Source,
};

use crate::common::{Folder, Run};

fn run(folder: &Folder, line: &str, cases: &[&str]) -> Run {
    let cases: Vec<_> = cases.iter().flat_map(|case| ["--case", case]).collect();
    folder.run_with(&format!("report {line}"), &cases)
}

/// The text without Markdown's escapes, through the library, which draws no figure for it.
fn markdown(source: &Source, wanted: &ReportOptions, options: &ExportOptions) -> String {
    let problem = Problem::new(source, &Setup::default()).unwrap();
    let report = problem.report(wanted, options).unwrap();
    let mut bytes = Vec::new();
    report.write(Format::Markdown, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap().replace('\\', "")
}

fn text(puzzle: &str, wanted: &ReportOptions) -> String {
    markdown(&Source::find(puzzle).unwrap(), wanted, &ExportOptions::default())
}

fn cases(all: &[&str]) -> ReportOptions {
    all.iter().fold(ReportOptions::default(), |wanted, case| wanted.case(case))
}

#[track_caller]
fn says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "'{part}' is not in: {text}");
    }
}

#[track_caller]
fn lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "'{part}' is in: {text}");
    }
}

#[test]
fn each_puzzle_gets_a_part_under_one_name_block_and_one_conclusion() {
    let all = ["problem=monkey", "n=2 c=2", "Problem=banana start=a,b,a,1,0"];
    let report = text("mc", &cases(&all));
    let headings: Vec<_> = report.lines().filter(|line| line.starts_with("## ")).collect();
    assert_eq!(
        headings,
        [
            "## 1 Aim",
            "## 2 Environment",
            "## 3 Monkey and banana",
            "## 4 Missionaries and cannibals (n = 2, c = 2)",
            "## 5 Conclusion",
            "## 6 My own remarks"
        ]
    );
    for once in ["Student number", "OPEN := [start]", "**Contents**", "O(b^d) time"] {
        assert_eq!(report.matches(once).count(), 1, "{once}");
    }
    lacks(&report, &["ottleneck", "dead end", "possible states", "IDA*"]);
    says(
        &report,
        &[
            "### 3.1 The problem",
            "### 4.2 The design idea",
            "3.3.1 Experiment 1: monkey at a, banana at b, box at c\n",
            "3.3.2 Experiment 2: monkey on the box at a, banana at b\n",
            "    - 4.1 The problem\n",
            "(for its list of solutions, see Table ",
            "no rule is applied",
            "r4: IF ON(Monkey) THEN Climbdown",
            "221->200->211->010->021->000",
            "16 states are reachable, and there are 4 optimal solutions, each of 5 moves",
        ],
    );
}

#[test]
fn only_a_graph_that_is_the_same_is_drawn_once() {
    let figures = |report: &str| report.matches("![The state graph").count();
    let starts = ["start=a,b,c,0,0", "start=a,b,b,0,0", "start=a,c,b,0,0"];
    let report = text("monkey", &cases(&starts));
    // The third has as many states and moves, but its banana hangs elsewhere.
    assert_eq!(figures(&report), 2);
    assert_eq!(report.matches("Figure 1 is this experiment's graph too").count(), 1);
    let report = text("mc", &cases(&["n=2 heuristic=zero", "n=2 heuristic=m+c"]));
    assert_eq!(figures(&report), 1);
    says(
        &report,
        &[
            "2 missionaries and 2 cannibals, the heuristic m+c",
            "Nothing guarantees an optimal solution for experiment 2",
        ],
    );
}

#[test]
fn what_is_dropped_gets_a_message_that_says_what_to_type() {
    let folder = Folder::new();
    let warned = |line, cases| run(&folder, &format!("{line} -o r --force"), cases).stderr;
    run(&folder, "-p monkey -p mc -n 1", &[]).fails(2, "--case problem=monkey --case problem=mc");
    run(&folder, "", &["n=2 n=1 c=1"]).fails(2, r#"--case "n=2 c=1" --case "n=1 c=1""#);
    says(&warned("-p wgc", &["problem=mc n=1 c=1"]), &["--case problem=wgc"]);
    assert!(!warned("", &["problem=hanoi n=1"]).contains("warning"));
    assert!(!folder.read("r/report.md").contains("-p mc"));
    run(&folder, "", &["problem=monkey start=a,b,c,0,0 problem=mc"])
        .fails(2, r#"--case "problem=monkey start=a,b,c,0,0" --case problem=mc"#);
    run(&folder, "", &["problem=mc.rules"]).fails(2, "opens no file");
    run(&folder, "", &["problem=donkey"]).fails(2, "monkey");
    folder.run("solve -p lost.rules -p wgc").fails(2, "both as lost.rules and as wgc");
    assert_eq!(folder.run("solve -p wgc -p wgc").stderr, "");
}

#[test]
fn the_design_is_that_of_the_search_and_its_conventions() {
    use stategraph::{GoalTest, Prune, Search, TraceOptions};
    let report = |search, trace: TraceOptions| {
        text("romania", &ReportOptions::default().search(search).conventions(&trace))
    };
    let usual = TraceOptions::default;
    let depth_first = report(Search::DepthFirst, usual());
    says(
        &depth_first,
        &[
            "at the front of OPEN",
            "(3 moves, cost 450) that is not optimal, as the least cost is 418",
        ],
    );
    assert!(!depth_first.contains("safe"), "{depth_first}");
    assert!(!depth_first.contains("queue") && !depth_first.contains("least g"));
    says(
        &report(Search::AStar, usual()),
        &[
            "least f = g + h",
            "If h is admissible",
            "A* search: the states that it met",
            "expands 5 nodes and finds an optimal",
        ],
    );
    says(&report(Search::BreadthFirst, usual()), &["need not be the cheapest"]);
    says(&report(Search::Beam, usual().width(3)), &["sort OPEN by h; keep the first 3", "O(kbm)"]);
    says(&report(Search::IdaStar, usual()), &["bound := the least f"]);
    says(
        &report(Search::UniformCost, usual().goal_test(GoalTest::Generated)),
        &["if a child is a goal", "not guaranteed", "(3 moves, cost 450) that is not optimal"],
    );
    says(
        &report(Search::IterativeDeepening, usual().prune(Prune::Path).max_depth(2)),
        &["for limit := 0 to 2", "on the path from the start", "finds no solution"],
    );
}

#[test]
fn the_appendix_lists_every_solution_up_to_its_limit() {
    let rows = |report: &str| {
        let (_, appendix) = report.split_once("## Appendix").unwrap();
        appendix.lines().filter(|line| line.contains(" → ")).count()
    };
    let report = text("mc", &cases(&["n=3 c=3", "n=4 c=2"]).all_solutions(true));
    assert_eq!(rows(&report), 94);
    says(&report, &["There are 94 solutions that repeat no state"]);
    let report = text("hanoi", &ReportOptions::default().all_solutions(true));
    assert_eq!(rows(&report), 1_000);
    says(&report, &["There are 1872 solutions", "only the best 1000"]);
}

/// As much of each format as tells its size, 300 × 200.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x2c\0\0\0\xc8\x08\x02\0\0\0";
pub const JPEG: &[u8] = b"\xff\xd8\xff\xc0\0\x11\x08\0\xc8\x01\x2c\x03\x01\x22\0";

#[test]
fn the_students_program_and_its_output_stand_apart_from_the_results() {
    let wide = "\u{feff}\u{1b}[1;32m结果\u{1b}[0m 221\r\n".encode_utf16();
    let wanted = cases(&["n=1"])
        .source(Input::new("src/mc.py", "print(221)\n"))
        .attach(Input::new("out.txt", wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>()))
        .attach(Input::new("run.png", JPEG));
    says(
        &text("mc", &wanted),
        &[
            "not the output of the author's own program",
            "**Listing 1. The author's own program (mc.py)**\n\n    1  print(221)\n",
            "**Listing 2. The output of the author's program (out.txt)**\n\n    结果 221\n",
            "(screenshot-3.jpeg)&nbsp;\n\n**Figure 3. The output of the author's program (run.png)**",
        ],
    );

    let folder = Folder::new();
    let attach = |name: &str, bytes: &[u8]| {
        folder.write(name, bytes);
        folder.run(&format!("report -n 1 -c 1 -o r --force --attach {name}"))
    };
    attach("a.png", PNG).ok();
    assert_eq!(std::fs::read(folder.path("r/screenshot-2.png")).unwrap(), PNG);
    attach("a.txt", b"BMI 22, and more").ok();
    assert!(!folder.path("r/screenshot-2.png").exists());
    attach("b.png", &PNG[..14]).fails(2, "damaged");
    attach("c.png", b"not a picture").fails(2, "PNG or JPEG");
    attach("a.docx", b"PK\x03\x04").fails(2, "PNG or JPEG");
    attach("b.txt", b"\r\n").fails(2, "empty");
    attach("c.txt", b"\xbd\xe1\xb9\xfb").fails(2, "--encoding gbk");
}

#[test]
fn reports_of_other_searches_or_cases_have_other_names() {
    use stategraph::{Search, Ties, TraceOptions};
    let setup = Setup::default().set("n", "1");
    let problem = Problem::new(&Source::find("mc").unwrap(), &setup).unwrap();
    let depth_first = || ReportOptions::default().search(Search::DepthFirst);
    for (wanted, name) in [
        (ReportOptions::default(), "mc-n1-c2-report"),
        (depth_first(), "mc-n1-c2-dfs-report"),
        (
            depth_first().conventions(&TraceOptions::default().ties(Ties::Name)),
            "mc-n1-c2-dfs-name-report",
        ),
        (cases(&["c=1"]), "mc-n1-c1-case-report"),
        (cases(&["c=1", "c=2"]), "mc-n1-c1-and-mc-n1-c2-report"),
        (cases(&["c=1", "problem=hanoi n=1"]), "mc-n1-c1-and-hanoi-n1-report"),
    ] {
        let report = problem.report(&wanted, &ExportOptions::default()).unwrap();
        assert_eq!(report.name(Format::Markdown), name);
    }
}

#[test]
fn a_large_graph_is_charted_and_its_states_are_not_listed() {
    let report = text("jugs", &cases(&["sizes=40,46 target=1"]));
    says(&report, &["None of these states is a goal"]);
    let report = text("hanoi", &cases(&["n=6 pegs=4"]));
    says(&report, &["counts the states at each depth", "4096"]);
}

#[test]
fn it_tells_one_optimum_from_several_and_from_none() {
    let report = text("mc", &cases(&["n=1", "n=2", "n=4"]));
    says(
        &report,
        &[
            "The optimal solution takes 1 move",
            "An optimal solution takes 5 moves",
            "There are 4 solutions that repeat no state, of which 4 are optimal",
            "goes on until OPEN is empty",
            "| 3  4 missionaries and 4 cannibals | 23 | 11 | none | 0 | 0 | 11 |",
        ],
    );
}

#[test]
fn a_start_that_is_not_the_puzzles_own_is_named_wherever_a_result_stands() {
    let folder = Folder::new();
    run(&folder, "-n 2 --start 220 -o r", &[]).ok();
    let report = folder.read("r/report.md");
    says(
        &report,
        &["Results: from 220", "    Start: 220\n", "In experiment 1 (from 220), 1 state"],
    );
}

#[test]
fn two_heuristics_are_told_apart_by_their_work() {
    let start = "start=724506831 goal=012345678";
    let all = ["misplaced", "manhattan"].map(|name| format!("{start} heuristic={name}"));
    let report = text("sliding", &cases(&[&all[0], &all[1]]));
    let [slow, fast] = ["misplaced", "manhattan"].map(|name| {
        let flags = "-p sliding --search astar --start 724506831 --goal 012345678 --json";
        crate::common::run(&format!("trace {flags} --set heuristic={name}")).json()["expanded"]
            .clone()
    });
    says(
        &report,
        &[
            "| Experiment | Length | Expanded | Generated | Largest OPEN |",
            &format!("experiment 2, with {fast} nodes expanded, against {slow} for"),
            "an optimal solution (26 moves)",
            "and the goal is 012345678",
            "(boards.png)",
        ],
    );
    lacks(&report, &["states.csv", "181440"]);
}

#[test]
fn no_solution_is_proved_by_parity_and_a_search_that_is_not_run_has_no_counts() {
    use stategraph::Search::{AStar, IdaStar};
    let report = text("sliding", &cases(&["start=812043765"]).search(AStar).search(IdaStar));
    says(
        &report,
        &["7 + 0 + 0 + 1 + 0 + 2 + 1 + 0 = 11, which is odd", "| IDA* search | – | – | – | – |"],
    );
    let swapped = "rows=4 cols=4 start=1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0";
    let report = text("sliding", &cases(&[swapped]));
    says(&report, &["with the blank's row, 4, that makes 5, which is odd", "was not run"]);
}

#[test]
fn a_search_needs_no_complete_graph() {
    let wanted = cases(&["rows=4 cols=4 start=5,1,7,3,9,2,11,4,13,6,15,8,0,10,14,12"]);
    let options = ExportOptions::default().lang(Lang::Zh).title("实验三".to_owned());
    let report = markdown(&Source::find("sliding").unwrap(), &wanted, &options);
    says(&report, &["# 实验三\n", "十五数码", "找到了最优解（15 步）", "(tree.png)"]);
    lacks(&report, &["八数码"]);
}

#[test]
fn a_listing_stands_with_the_puzzle_that_it_is_named_for() {
    let wanted = ["other.py", "传教士与野人.cpp", "lab1_monkey.py"]
        .into_iter()
        .fold(cases(&["problem=monkey", "problem=mc n=1"]), |all, name| {
            all.source(Input::new(name, "x"))
        });
    let report = text("mc", &wanted);
    let marks =
        ["(lab1_monkey.py)", "\n## 4 ", "(传教士与野人.cpp)", "\n## 5 The program", "(other.py)"];
    assert!(marks.map(|mark| report.find(mark).expect(mark)).is_sorted());
}

/// X cannot be reached, no goal can from D, and h is admissible but not consistent.
const GRAPH: &str = "S -> A 1\nS -> B 4\nA -> B 1\nB -> G 6\nA -> D 2\nB -> S 5\nX -> S 9\n\
    start = S\ngoal = G\nh(S)=7, h(A)=7, h(B)=1, h(D)=9, h(X)=3, h(G)=0\n";

fn of_graph(graph: &str, options: &str, cases: &[&str]) -> String {
    let folder = Folder::new();
    folder.write("g.txt", graph);
    run(&folder, &format!("--graph g.txt -o r {options}"), cases).ok();
    folder.read("r/report.md").replace('\\', "")
}

#[test]
fn a_shared_figure_says_whose_marks_it_has() {
    let report = of_graph(GRAPH, "", &["start=S", "goal=D", "start=A"]);
    assert_eq!(report.matches("are marked for experiment 1 (from S)").count(), 2);
    says(&report, &["Of the 6 nodes, 1 cannot be reached from the start: X."]);
}

#[test]
fn a_case_without_a_solution_states_its_goal_and_does_not_praise_its_heuristic() {
    let report = of_graph(GRAPH, "--search astar", &["start=S", "start=D"]);
    let (solved, unsolved) = report.split_once("Experiment 2: ").unwrap();
    says(
        solved,
        &[
            "remove its older entry from OPEN or CLOSED",
            "It is admissible: in no state reachable from this start",
            "It is not consistent",
        ],
    );
    says(unsolved, &["The start is D, and the goal is G.", "no true distance"]);
    assert!(!unsolved.contains("admissible") && !unsolved.contains("consistent"));
    let report = text("mc", &cases(&["n=4,c=2", "n=1，c=2,start=1,1,1"]));
    says(&report, &["The start is 441, and the goal is 000."]);
    assert!(!report.contains("older entry"));
}

#[test]
fn chinese_names_stand_in_a_sentence_without_spaces() {
    let graph = "宿舍 - 操场 3\n操场 - B楼 1\n起点 = 宿舍\n终点 = B楼\n";
    says(
        &markdown(
            &Source::graph(&GraphFile::new(Input::new("g.txt", graph))).unwrap(),
            &ReportOptions::default(),
            &ExportOptions::default().lang(Lang::Zh),
        ),
        &["初始状态是宿舍，", "从宿舍到操场", "从操场到 B楼"],
    );
}

#[test]
fn a_folder_that_is_named_like_a_file_gets_a_warning() {
    run(&Folder::new(), "-n 1 -c 1 -o lab.pdf", &[]).fails(0, "end the name in .docx");
}
