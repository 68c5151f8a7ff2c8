//! `check --search`, which marks an order of expansion.

use serde_json::{Value, json};
use stategraph::{
    Answers, ExportOptions, Format, GoalTest, Named, Output, Problem, Prune, Search, Setup, Source,
    Ties, TraceOptions,
};

use crate::check::{check_file, verdicts};
use crate::common::{Folder, run};

const ROADS: &str = "S P 3\nS R 4\nP Q 2\nQ R 1\nQ T 6\nR T 2\n";

fn judge(options: &str, order: &str) -> Value {
    let folder = Folder::new();
    folder.write("roads.txt", ROADS);
    let line =
        format!("check --json --graph roads.txt --one-way --start S --goal T --search {options}");
    folder.run_with(&line, &[order]).json()["answers"][0].clone()
}

#[test]
fn a_right_order_may_leave_out_the_goal() {
    for (options, order) in [
        ("dfs", "S, P, Q, T"),
        ("dfs", "S, P, Q"),
        ("dfs", "Expanded: S, P, Q, T\nPath: S-P-Q-T"),
        ("dfs", "S(0), P(3), Q(5), T(11)"),
        ("dfs", "S, P, Q, T with a cost of 11"),
        ("dfs", "1. expand S\n2. expand P\n3. expand Q\n4. T is the goal"),
        ("dfs", "先扩展S，再扩展P，然后Q，最后到达T"),
        ("dfs --prune expanded", "S, P, Q, R, T"),
        ("dfs --move-order R", "S, R"),
        ("bfs --goal-test generated", "S, P, R, T"),
        ("ucs", "S, P, R, Q, T"),
        ("ids", "S, S, P, R, T"),
        ("ids", "S, S, P, R, S, P, Q, R, T"),
        ("dfs --max-depth 1", "S, P, R"),
    ] {
        assert_eq!(judge(options, order)["verdict"], "right", "{options}: {order}");
    }
}

#[test]
fn the_table_of_a_trace_is_not_taken_for_one_list() {
    let table = "| step | node | OPEN |\n|-|-|-|\n|1|S|P,R|\n|2|P|Q,R|\n|3|Q|T,R|";
    assert_eq!(judge("dfs", table)["verdict"], "unreadable");
}

#[test]
fn a_wrong_order_is_told_its_first_difference() {
    for (options, order, step, reason, doubt) in [
        (
            "dfs",
            "S, P, Q, R, T",
            4,
            "T comes next, not R; OPEN held T, R",
            Some("--prune expanded"),
        ),
        ("dfs", "S, R, T", 2, "OPEN held P, R", Some("--ties newest")),
        ("bfs", "S, P, R", 4, "goes on with Q", Some("--goal-test generated")),
        ("dfs", "S, P, Q, T, R", 5, "has ended", None),
        ("dfs", "P, Q, T", 1, "OPEN held S", None),
        ("ucs", "S, P, Q, R, T", 3, "OPEN held R [g=4], Q [g=5]", None),
        ("ucs", "S, R, T", 2, "the path that the search finds", None),
        ("ids", "S, P, R, T", 2, "the last round only", None),
        (
            "ids",
            "S, S, P, R, S, P, R, T",
            7,
            "OPEN held Q, R in the round with depth limit 2",
            None,
        ),
    ] {
        let answer = judge(options, order);
        let found = ["verdict", "step", "doubt"].map(|key| answer[key].clone());
        assert_eq!(found, [json!("wrong"), json!(step), json!(doubt)], "{answer}");
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
    assert_eq!(judge("dfs", "S, X, T")["verdict"], "unreadable");
}

fn json_of(output: &Output) -> Value {
    let mut bytes = Vec::new();
    output.write(Format::Json, &mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

#[test]
fn what_a_trace_gives_is_right_and_is_in_doubt_under_the_usual_flags() {
    let (source, options) = (Source::find("random").unwrap(), ExportOptions::default());
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..70 {
        let problem =
            Problem::new(&source, &Setup::default().set("seed", &seed.to_string())).unwrap();
        let search = Search::ALL[seed % Search::ALL.len()];
        let prune = match search {
            Search::IdaStar => Prune::Path,
            _ => Prune::ALL[random.usize(..3)],
        };
        let wanted = TraceOptions::default()
            .prune(prune)
            .ties(*random.choice(Ties::ALL).unwrap())
            .goal_test(*random.choice(GoalTest::ALL).unwrap());
        let trace = json_of(&problem.trace(search, &wanted, &options).unwrap());
        let mut order: Vec<String> = serde_json::from_value(trace["order"].clone()).unwrap();
        let mark = |order: &[String], conventions: &TraceOptions| {
            let answers = Answers::typed(&order.join(", ")).search(search).conventions(conventions);
            json_of(&problem.check(&answers, &options).unwrap())["answers"][0].clone()
        };
        assert_eq!(mark(&order, &wanted)["verdict"], "right", "{seed}");
        let usual = mark(&order, &TraceOptions::default());
        assert!(usual["verdict"] == "right" || usual["doubt"].is_string(), "{seed}: {usual}");
        let at = random.usize(..order.len() - 1);
        order[at] = "G".to_owned();
        assert_eq!(mark(&order, &wanted)["verdict"], "wrong", "{seed}");
    }
}

#[test]
fn each_seed_has_its_own_order() {
    let folder = Folder::new();
    folder
        .run("sweep -p random --set seed=202612250001..202612250009 --search dfs -o key.csv")
        .ok();
    let marked = folder.run("check -p random --file key.csv --column order --search dfs --json");
    assert_eq!(verdicts(&marked), ["right"; 9]);
    let list = "name,seed,answer\nAnn,1,\"S, A, B, D\"\nBo,2,\"S, A, B, D\"\nCai,2,\n";
    let marked = check_file("a.csv", list, "-p random --search dfs");
    assert_eq!(verdicts(&marked), ["wrong", "right", "unreadable"]);
    let capital = check_file("a.csv", list.replace("seed", "Seed"), "-p random --search dfs");
    assert_eq!(verdicts(&capital), verdicts(&marked));
    let rounded = list.replace(",2,", ",2.02612E+11,");
    let marked = check_file("a.csv", rounded, "-p random --search dfs");
    assert_eq!(verdicts(&marked), ["wrong", "unreadable", "unreadable"]);
    let slips = list.replace(",1,", ",n/a,").replace(",2,", ",2.0,");
    let marked = check_file("a.csv", slips, "-p random --search dfs");
    assert_eq!(verdicts(&marked), ["unreadable", "right", "unreadable"]);
}

#[test]
fn an_order_past_the_limit_is_not_judged() {
    let folder = Folder::new();
    let names: Vec<_> = (0..10_010).map(|node| format!("n{node}")).collect();
    let edges = names.windows(2).map(|pair| pair.join(",") + "\n");
    folder.write("line.csv", "from,to\n".to_owned() + &edges.collect::<String>());
    let line = "check --json --graph line.csv --start n0 --goal n10009 --search bfs";
    for (length, verdict) in [(10_005, "unreadable"), (9_000, "wrong")] {
        let marked = folder.run_with(line, &[&names[..length].join(",")]);
        assert_eq!(verdicts(&marked), [verdict]);
    }
}

#[test]
fn the_flags_of_a_search_are_not_ignored() {
    run("check 331 --prune path").fails(2, "--prune needs --search");
    run("check 331 --move-order P02").fails(1, "--move-order changes no verdict");
    run("check -p romania Arad --search dfs --prune none").fails(3, "would never end");
    let problem = Problem::new(&Source::find("mc").unwrap(), &Setup::default()).unwrap();
    let answers = Answers::typed("331").conventions(&TraceOptions::default().max_depth(2));
    assert!(problem.check(&answers, &ExportOptions::default()).is_err());
}
