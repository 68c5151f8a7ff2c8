//! Answers as students write them.

use serde_json::Value;
use stategraph::{Answers, ExportOptions, Format, GraphFile, Input, Lang, Problem, Setup, Source};

use crate::common::Folder;
use crate::library::{json, problem};

pub fn judge(problem: &Problem, answer: &str) -> Value {
    json(problem.check(&Answers::typed(answer), &ExportOptions::default()))["answers"][0].clone()
}

const MC: [&str; 12] =
    ["331", "310", "321", "300", "311", "110", "221", "020", "031", "010", "021", "000"];

/// The classic solution, with each state's number and digits put into a pattern.
fn written(pattern: &str, banks: [&str; 2], separator: &str) -> String {
    let state = |(step, state): (usize, &str)| {
        let [m, c, b] = [0, 1, 2].map(|at| usize::from(state.as_bytes()[at] - b'0'));
        let values = [("#", step), ("$m", m), ("$c", c), ("$M", 3 - m), ("$C", 3 - c)];
        values.iter().fold(pattern.replace("$b", banks[b]), |text, (name, value)| {
            text.replace(name, &value.to_string())
        })
    };
    MC.into_iter().enumerate().map(state).collect::<Vec<_>>().join(separator)
}

#[test]
fn states_are_read_in_many_forms() {
    let (mc, digits) = (problem("mc", Setup::default()), ["0", "1"]);
    let path = MC.join("->");
    let mut answers = vec![
        format!("答：最优解为 {}，共11步。", MC.join("—>")),
        format!("{path} (11 steps)"),
        format!("Initial state: 331\nGoal state: 000\nPath: {path}\nExpanded 120 nodes in 0.003 s"),
        format!("From 331 to 000: {path}. So we reach 000."),
        format!("Student 205, lab 1\n{}", MC.join("\n")),
        MC.windows(2).map(|pair| pair.join(" -> ")).collect::<Vec<_>>().join("\n"),
        format!(
            "Optimal Procedure: {path}\nOptimal Procedure: {}\nSuccessed or Failed?: Successed",
            path.replace("310", "220")
        ),
    ];
    answers.extend(
        [
            ("#. ($m,$c,$b)", digits, "\n"),
            ("Step #: $m$c$b", digits, "\n"),
            ("第#步：（$m，$c，$b）", digits, "；"),
            ("- $m $c $b", digits, "\n"),
            ("| # | $m$c$b |", digits, "\n"),
            ("S#($m,$c,$b)", digits, "→"),
            ("State($m, $c, $b)", digits, " -> "),
            ("(M=$m, C=$c, B=$b)", digits, " -> "),
            ("{'boat': '$b', 'missionaries': $m, 'cannibals': $c}", ["right", "left"], ", "),
            ("[$m,$c,$b]", ["right", "left"], ","),
            ("($m, $c, $b)", ["False", "True"], " "),
            ("（$m，$c，$b）", ["右", "左"], "→"),
            ("($m,$c,$b,$M,$C)", digits, "->"),
            ("(($m,$c),($M,$C),$b)", digits, "\n"),
            ("($b,$m,$c)", digits, "->"),
            ("$mM $cC | $MM $CC", digits, "\n"),
            ("左岸：$m个传教士 $c个野人", digits, "\n"),
        ]
        .map(|(pattern, banks, separator)| written(pattern, banks, separator)),
    );
    let unread: Vec<_> = answers
        .iter()
        .map(|answer| judge(&mc, answer))
        .filter(|judged| judged["verdict"] != "optimal")
        .map(|judged| format!("{} {}\n", judged["path"], judged["reason"]))
        .collect();
    assert!(unread.is_empty(), "{}", unread.concat());
}

/// The puzzle that a line of the corpus names, in the words of the command line.
fn corpus_puzzle(options: &str) -> Problem {
    let words: Vec<_> = options.split(' ').collect();
    let source = match words[0] {
        "--graph" => {
            let path = format!("{}/tests/data/answers/{}", env!("CARGO_MANIFEST_DIR"), words[1]);
            crate::common::one_way_if_asked(&GraphFile::new(Input::new(
                words[1],
                std::fs::read(path).unwrap(),
            )))
        }
        _ => Source::find(words[1]),
    };
    let setup = words[2..].chunks(2).fold(Setup::default(), |setup, pair| match pair[0] {
        "--start" => setup.start(pair[1].into()),
        "--goal" => setup.goal(pair[1].into()),
        "--set" => setup.assign(pair[1]).unwrap(),
        _ => setup.set(&pair[0][1..], pair[1]),
    });
    Problem::new(&source.unwrap(), &setup).unwrap()
}

#[test]
fn the_corpus_gets_the_verdicts_of_a_teacher() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for corpus in [include_str!("../data/answers/en.txt"), include_str!("../data/answers/zh.txt")] {
        for section in corpus.split("\n== ").skip(1) {
            let mut lines = section.lines().filter(|line| !line.is_empty());
            let (problem, mut wanted) = (corpus_puzzle(lines.next().unwrap()), "");
            while let Some(line) = lines.next() {
                let answer = match line.strip_prefix("-- ") {
                    Some(verdict) => {
                        wanted = match verdict {
                            "not right" => "illegal incomplete unreadable",
                            "right" => "optimal valid",
                            "wrong" => "illegal incomplete",
                            "not wrong" => "optimal valid unreadable",
                            verdict => verdict,
                        };
                        continue;
                    }
                    None if line == "{{" => lines
                        .by_ref()
                        .take_while(|line| *line != "}}")
                        .collect::<Vec<_>>()
                        .join("\n"),
                    None => line.to_owned(),
                };
                let judged = judge(&problem, &answer);
                count += 1;
                if !wanted.split(' ').any(|verdict| judged["verdict"] == verdict) {
                    faults.push(format!(
                        "{answer}\n    {}: {}\n",
                        judged["verdict"], judged["reason"]
                    ));
                }
            }
        }
    }
    assert!(count > 200 && faults.is_empty(), "{}", faults.concat());
}

#[test]
fn the_output_of_solve_reads_back_whole_or_as_its_table() {
    for name in [
        "mc",
        "wgc",
        "monkey",
        "jugs",
        "hanoi",
        "sliding rows=2",
        "bridge",
        "romania",
        "starter",
        "vacuum",
        "frogs",
        "family",
        "jealous-husbands",
    ] {
        for lang in [Lang::En, Lang::Zh] {
            let problem = problem(name, Setup::default());
            let solved = problem.solve(&ExportOptions::default().lang(lang)).unwrap();
            let mut bytes = Vec::new();
            solved.write(Format::Text, &mut bytes).unwrap();
            let text = String::from_utf8(bytes).unwrap();
            for answer in [&text, text.split_once("\n\n").unwrap().1] {
                let judged = judge(&problem, answer);
                assert_eq!(judged["verdict"], "optimal", "{answer}\n{}", judged["reason"]);
            }
        }
    }
}

#[test]
fn the_verdict_says_what_it_rests_on() {
    for (puzzle, answer, key, words) in [
        ("mc", "P20", "reason", "(it leads to 130); open from 331: 1C, 2C, 1M1C"),
        (
            "wgc",
            "带羊过河，带猫返回",
            "reason",
            "cannot read '带猫返回'; write a path as in 1111->0101->…",
        ),
        (
            "romania",
            "Expanded: Arad, Sibiu. Path: Arad-Sibiu\nNodes: 2",
            "reading",
            "the order of expansion passed over; 'Nodes: 2' passed over",
        ),
    ] {
        let judged = judge(&problem(puzzle, Setup::default()), answer);
        assert!(judged[key].as_str().unwrap().contains(words), "{judged}");
    }
}

#[test]
fn taking_the_wolf_first_is_in_doubt_until_the_order_is_given() {
    let (wgc, answer) =
        (problem("wgc", Setup::default()), "0000->1100->0100->1101->0001->1011->0011->1111");
    let judged = judge(&wgc, answer);
    assert_eq!([&judged["verdict"], &judged["doubt"]], ["unreadable", "farmer,goat,wolf,cabbage"]);
    let settled = |fields: &str| {
        let answers = Answers::typed(answer).fields(fields.into());
        json(wgc.check(&answers, &ExportOptions::default()))["answers"][0].clone()
    };
    assert_eq!(settled("farmer,goat,wolf,cabbage")["verdict"], "optimal");
    assert_eq!(settled("farmer,wolf,goat,cabbage")["doubt"], Value::Null);
}

#[test]
fn no_listed_word_has_two_senses() {
    let lists = [
        include_str!("../../src/marking/words/signs.txt"),
        include_str!("../../src/marking/words/en.txt"),
        include_str!("../../src/marking/words/zh.txt"),
    ];
    let mut senses = std::collections::HashMap::new();
    for (sense, words) in
        lists.iter().flat_map(|list| list.lines()).filter_map(|line| line.split_once(' '))
    {
        for word in words.split(' ').filter(|_| !["#", "ending"].contains(&sense)) {
            assert_eq!(senses.insert(word, sense), None, "{word} is also {sense}");
        }
    }
}

#[test]
fn the_order_of_the_fields_may_leave_out_the_banana() {
    let answer = "(a,0,c,0)->(c,0,c,0)->(c,1,c,0)->(c,1,c,1)";
    let line = format!("check -p monkey --fields monkey,on,box,holds {answer}");
    let run = Folder::new().run(&line);
    assert!(run.stdout.starts_with("illegal: move 3"), "{run:?}");
}
