//! Planning tasks: their values, their faults, plans, and random tasks against a plain interpreter.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;
use stategraph::{Input, Problem, Setup, Source};

use crate::common::{Folder, project_file, run, svg_texts};

const LAMPS: &str = "(define (domain lamps) (:types lamp)
  (:predicates (lit ?x - lamp))
  (:action light :parameters (?x - lamp) :precondition (not (lit ?x)) :effect (lit ?x)))";
const DARK: &str = "(define (problem dark) (:domain lamps) (:objects a b - lamp)
  (:init) (:goal (and (lit a) (lit b))))";

pub fn course_task(name: &str) -> String {
    let read = |file: String| {
        std::fs::read_to_string(project_file(&format!("tests/data/pddl/{file}.pddl"))).unwrap()
    };
    read(format!("{name}-domain")) + &read(name.to_owned())
}

/// The least cost, and the number of safe states.
fn values(text: &str) -> stategraph::Result<(Option<u64>, usize)> {
    let problem =
        Problem::new(&Source::pddl(&Input::new("task.pddl", text), None)?, &Setup::default())?;
    let analysis = problem.analysis()?;
    Ok((analysis.shortest_cost(), analysis.graph().state_count() - analysis.graph().unsafe_count()))
}

/// Those of the three loose files are from a brute-force search.
#[test]
fn tasks_have_their_known_values() {
    for (name, cost, states) in [("monkey", 4, 13), ("river", 11, 16), ("tyre", 3, 5)] {
        assert_eq!(values(&course_task(name)).unwrap(), (Some(cost), states), "{name}");
    }
    // Three blocks stand in 13 ways, and two in 3 ways while the third is held.
    let stats = run("stats -p blocks --json").json();
    assert_eq!((&stats["states"], &stats["shortest_length"]), (&json!(22), &json!(6)));
    assert_eq!(run("solve -p monkey-strips --json").json()["length"], 4);
}

#[test]
fn what_has_one_meaning_is_accepted() {
    let whole = format!("{LAMPS}{DARK}");
    for (clean, loose) in [
        ("(:types lamp)", "(:REQUIREMENTS :strips:typing) (:Types Lamp) (:constants A - lamp) ; )"),
        ("a b - lamp", "a, b - lamp"),
        ("(:init)", "(:init (and (not (lit a))))"),
        ("(?x - lamp)", "（?x -lamp）"),
        (":effect (lit ?x)", ":effect (and (lit?x) (not (lit ?x)) ())"),
        (
            "(and (lit a) (lit b))",
            "(forall (?x - (either lamp)) (exists (?y) (and (= ?x ?y) (lit ?y))))",
        ),
    ] {
        assert_eq!(values(&whole.replace(clean, loose)).unwrap(), (Some(2), 4), "{loose}");
    }
}

#[test]
fn a_fault_names_its_file_and_line() {
    let folder = Folder::new();
    for (clean, faulty, cause) in [
        (":effect (lit ?x)", ":effect (lt ?x)", "domain.pddl:3"),
        (":effect (lit ?x)", ":effect (lt ?x)", "did you mean 'lit'"),
        ("(lit b)", "(lit b a)", "'lit' takes 1 argument, not 2"),
        ("(lit b)", "(lit c)", "dark.pddl:2"),
        ("(not (lit ?x))", "(not (lit ?x)", "this bracket is not closed"),
        ("(not (lit ?x))", "(not (lit ?x)))", "one ) too many"),
        (
            "(:types lamp)",
            "(:types lamp) (:derived (lit ?x) (lit ?x))",
            "':derived' is not supported",
        ),
        ("(:action", "(:durative-action", "':durative-action' is not supported"),
        ("(:init)", "(:init) (:constraints (sometime (lit a)))", "'sometime' is not supported"),
        ("(:init)", "(:init (lit a) (not (lit a)))", "contradicts"),
        ("b - lamp)\n  (:init)", "- lamp b) (:init (lit b))", "'b' is not of the type"),
        ("b - lamp)\n  (:init)", "- lamp b) (:init)", "'b' is not of the type"),
        ("(:init)", "(:init) (:goal (lit a))", "already declared"),
        ("(:domain lamps)", "(:domain lights)", "'lights'"),
        ("a b - lamp", "a b - lamps", "unknown type 'lamps'"),
    ] {
        folder.write("domain.pddl", LAMPS.replace(clean, faulty));
        folder.write("dark.pddl", DARK.replace(clean, faulty));
        folder.run("solve -p dark.pddl").fails(2, cause);
    }
}

#[test]
fn the_domain_is_given_or_found() {
    let folder = Folder::new();
    folder.write("dark.pddl", DARK);
    folder.write("lamps.txt", LAMPS);
    folder.run("solve -p dark.pddl").fails(2, "--domain");
    folder.run("solve -p lamps.txt").fails(2, "no problem");
    folder.run("solve --graph dark.pddl").fails(2, "is PDDL");
    assert_eq!(folder.run("solve -p dark.pddl --domain lamps.txt --json").json()["length"], 2);
    folder.write("domain.pddl", LAMPS);
    let solved = folder.run_with("solve -p dark.pddl --json --start", &["{(lit b)}"]).json();
    assert_eq!(solved["moves"], json!(["(light a)"]));
    assert_eq!(
        folder.run_with("solve -p blocks --json --goal", &["(holding c)"]).json()["length"],
        1
    );
    folder.run_with("solve -p blocks --start", &["{(holdin c)}"]).fails(2, "unknown fact");
}

#[test]
fn too_much_to_ground_is_refused() {
    let objects: String = (0..200).map(|number| format!(" o{number}")).collect();
    let text = format!(
        "(define (domain d) (:predicates (p ?a ?b ?c ?d)) (:action x :parameters (?a ?b ?c ?d) :effect (p ?a ?b ?c ?d)))
         (define (problem q) (:domain d) (:objects {objects}) (:goal (p o1 o1 o1 o1)))"
    );
    assert_eq!(values(&text).unwrap_err().kind(), stategraph::ErrorKind::Limit);
    // The same action is no trouble where few of its instances can be reached.
    let narrow = text.replace(
        ":effect (p ?a ?b ?c ?d)",
        ":precondition (p ?a ?b ?c ?d) :effect (p ?b ?c ?d ?a)",
    );
    assert_eq!(
        values(&narrow.replace("(:goal", "(:init (p o1 o2 o3 o4)) (:goal")).unwrap(),
        (None, 4)
    );
}

#[test]
fn a_plan_is_written_and_checked() {
    let folder = Folder::new();
    folder.run("solve -p blocks -o best.plan").ok();
    let plan = folder.read("best.plan");
    assert_eq!(
        plan,
        "(unstack c a)\n(put-down c)\n(pick-up b)\n(stack b c)\n(pick-up a)\n(stack a b)\n; cost = 6\n"
    );
    let numbered: String = plan
        .lines()
        .take(6)
        .zip(0..)
        .map(|(line, at)| format!("{at}.000: {line} [1]\r\n"))
        .collect();
    for (text, words) in [
        (plan.clone(), "optimal"),
        (numbered.to_uppercase(), "optimal"),
        (format!("{plan}(unstack a b)\n(stack a b)"), "valid"),
        (format!("{plan}(unstack a b)"), "incomplete"),
        (plan.replace("(put-down c)\n", ""), "move 2: (pick-up b) needs (hand-empty)"),
        (plan.replace('\n', "; "), "begins a comment"),
        (plan.replace("(stack b c)", "(stack b)"), "takes 2 objects"),
        (plan.replace("(pick-up b)", "(pickup b)"), "unknown action"),
    ] {
        folder.write("mine.plan", &text);
        let marked = folder.run("check -p blocks --file mine.plan");
        assert!(marked.stdout.contains(words), "{text}: {marked:?}");
    }
    let bare = plan.lines().take(6).collect::<Vec<_>>().join(", ").replace(['(', ')'], "");
    folder.write("class.txt", format!("{bare}\n{bare}\n"));
    assert!(folder.run("check -p blocks --file class.txt").stderr.contains("2 of 2"));
    for goal in ["(on a b) (on b a)", "(on c a)"] {
        folder.run_with("solve -p blocks -o own.plan --goal", &[goal]);
        let marked = folder.run_with("check -p blocks --file own.plan --goal", &[goal]);
        assert_eq!(marked.status, 0, "{goal}: {marked:?}");
    }
    folder.write("river.pddl", course_task("river"));
    let marked = folder.run_with("check -p river.pddl", &["row(m1, near, far)"]);
    assert!(marked.stdout.contains("illegal: move 1: breaks (always"), "{marked:?}");
    folder.run("solve -p mc -o mc.plan").fails(2, "plan");
}

#[test]
fn states_are_explained_drawn_and_estimated() {
    let explained = run("solve -p blocks --explain").ok();
    for line in [
        "(on c a) ∧ (clear c) ∧ (hand-empty)",
        "(on c a), (clear c), (hand-empty)",
        "(clear a), (holding c)",
    ] {
        assert!(explained.contains(line), "{line}: {explained}");
    }
    assert!(svg_texts(&run("export -p blocks -f svg -o -").ok()).contains(&"S21".to_owned()));
    assert!(
        svg_texts(&run("export -p monkey-strips -f svg -o -").ok())
            .contains(&"{(at a), (box c)}".to_owned())
    );
    assert!(svg_texts(&run("trace -p blocks -f svg -o -").ok()).contains(&"S21".to_owned()));
    // (on a b) needs c taken off, a picked up and a stacked.
    for (heuristic, estimate) in [("hmax", 3), ("goals", 2)] {
        let trace =
            run(&format!("trace -p blocks --search astar --set heuristic={heuristic} --json"))
                .json();
        assert_eq!(
            (&trace["steps"][0]["h"], &trace["cost"]),
            (&json!(estimate), &json!(6)),
            "{trace}"
        );
    }
}

/// A formula over four facts, as its text and the set of the sixteen states in which it holds.
fn formula(random: &mut Rng, depth: u32) -> (String, u16) {
    const HOLDS: [u16; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];
    if depth == 0 {
        let fact = random.usize(..4);
        return (format!("(p o{fact})"), HOLDS[fact]);
    }
    let [(a, in_a), (b, in_b)] = [0; 2].map(|_| {
        let depth = random.u32(..depth);
        formula(random, depth)
    });
    match random.u32(..6) {
        0 => (format!("(not {a})"), !in_a),
        1 => (format!("(and {a} {b})"), in_a & in_b),
        2 => (format!("(or {a} {b})"), in_a | in_b),
        3 => (format!("(imply {a} {b})"), !in_a | in_b),
        4 => (format!("(exists (?x) (and (p ?x) {a}))"), in_a & !1),
        _ => (format!("(forall (?x) (or (not (p ?x)) {a}))"), in_a | 1),
    }
}

#[test]
fn random_tasks_agree_with_a_plain_interpreter() {
    let mut solved = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let (mut text, mut actions) =
            ("(define (domain d) (:predicates (p ?x))".to_owned(), Vec::new());
        for name in 0..5 {
            let ((precondition, applies), cost) = (formula(random, 2), random.u64(..4));
            let effects = [0; 3].map(|_| (formula(random, 1), random.usize(..4), random.bool()));
            let written = effects.each_ref().map(|((when, _), fact, adds)| match adds {
                true => format!("(when {when} (p o{fact}))"),
                false => format!("(when {when} (not (p o{fact})))"),
            });
            text += &format!(
                "(:action a{name} :precondition {precondition} :effect (and {} (increase (total-cost) {cost})))",
                written.concat()
            );
            actions.push((applies, effects, cost));
        }
        let (start, (goal, is_goal)) = (random.usize(..16), formula(random, 2));
        let facts: String = (0..4)
            .filter(|fact| start >> fact & 1 == 1)
            .map(|fact| format!("(p o{fact})"))
            .collect();
        text += &format!(
            ") (define (problem q) (:domain d) (:objects o0 o1 o2 o3) (:init {facts}) (:goal {goal}) (:metric minimize (total-cost)))"
        );
        let mut costs = BTreeMap::from([(start, 0)]);
        for _ in 0..16 {
            for (state, so_far) in costs.clone() {
                for (_, effects, cost) in
                    actions.iter().filter(|(applies, ..)| applies >> state & 1 == 1)
                {
                    let firing = effects.iter().filter(|((_, when), ..)| when >> state & 1 == 1);
                    let bits = |truth| {
                        firing
                            .clone()
                            .filter(|one| one.2 == truth)
                            .fold(0, |bits, one| bits | 1 << one.1)
                    };
                    let known = costs.entry(state & !bits(false) | bits(true)).or_insert(u64::MAX);
                    *known = (so_far + cost).min(*known);
                }
            }
        }
        let least = costs
            .iter()
            .filter(|&(state, _)| is_goal >> state & 1 == 1)
            .map(|(_, &cost)| cost)
            .min();
        match values(&text) {
            Err(error) => assert!(
                costs.len() == 1 && error.to_string().contains("no action can change"),
                "{text}"
            ),
            Ok(found) => assert_eq!(found, (least, costs.len()), "{text}"),
        }
        solved += usize::from(least > Some(0));
    }
    assert!(solved > 20, "{solved}");
}
