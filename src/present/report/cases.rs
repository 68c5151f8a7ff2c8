//! The experiments on one puzzle: their names, and what to conclude.

use super::searches::Run;
use super::{Experiments, Report, experiment};
use crate::builtin::heuristic;
use crate::present::Presenter;
use crate::puzzle::{Lang, Setting, same_name, tr};

/// The values that these keys have here.
fn in_words(presenter: &Presenter, is_set: impl Fn(&str) -> bool) -> String {
    let (lang, lesson) = (presenter.lang, presenter.lesson());
    let mut phrases = Vec::new();
    for Setting { name, value, .. } in &presenter.schema().parameters {
        let phrase = lesson.parameter_in_words(name, lang).unwrap_or_else(|| match name.as_str() {
            heuristic::PARAMETER => tr!(lang, "the heuristic {value}", "启发函数取 {value}"),
            _ => format!("{name} = {value}"),
        });
        if is_set(name) && !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    if is_set("start") {
        let (start, words) =
            (presenter.start_label(), lesson.start_in_words(presenter.start(), lang));
        phrases.push(words.unwrap_or_else(|| tr!(lang, "from {start}", "从 {start} 出发")));
    }
    if let Some(goal) = presenter.goal_label().filter(|_| is_set("goal")) {
        phrases.push(tr!(lang, "with the goal {goal}", "以 {goal} 为目标"));
    }
    presenter.closed_up(phrases.join(lang.pick(", ", "，")))
}

pub(super) fn ordinal(case: usize, lang: Lang) -> String {
    let number = case + 1;
    tr!(lang, "Experiment {number}", "第 {number} 组")
}

impl Experiments<'_> {
    pub(super) fn presenter(&self, case: usize) -> &Presenter<'_> {
        &self.cases[case].tracer.presenter
    }

    /// Whether any of several experiments sets this key. The title of a lone one tells its parameters.
    fn varies(&self, name: &str) -> bool {
        let mut keys = self.cases.iter().flat_map(|case| case.keys);
        self.cases.len() > 1 && keys.any(|key| same_name(key, name))
    }

    /// What sets an experiment apart from the others.
    pub(super) fn differences(&self, case: usize) -> String {
        in_words(self.presenter(case), |name| self.varies(name))
    }

    /// The same, with a start or a goal that is not the puzzle's own.
    pub(super) fn settings(&self, case: usize) -> String {
        let presenter = self.presenter(case);
        let has_own_start = presenter.start() == presenter.puzzle.start();
        in_words(presenter, |name| {
            self.varies(name) || name == "goal" || (name == "start" && !has_own_start)
        })
    }

    /// The first experiment on the same problem. Only their heuristics may differ.
    pub(super) fn first_like(&self, case: usize) -> usize {
        let problem = |case: usize| {
            let presenter = self.presenter(case);
            let all = presenter.schema().parameters.iter();
            let values = all.filter(|one| one.name != heuristic::PARAMETER).map(|one| &one.value);
            (Vec::from_iter(values), presenter.start(), presenter.goal_label())
        };
        (0..case).find(|&other| problem(other) == problem(case)).unwrap_or(case)
    }

    pub(super) fn is_one_problem(&self) -> bool {
        (0..self.cases.len()).all(|case| self.first_like(case) == 0)
    }
}

impl Report<'_> {
    pub(super) fn case_in_words(&self, case: usize) -> String {
        let words = self.part.settings(case);
        if words.is_empty() { tr!(self.lang, "the problem as stated", "原题") } else { words }
    }

    /// `lesson` is what the comparison has shown.
    pub(super) fn conclusion(&self, runs: &[Run], lesson: Vec<String>) -> String {
        let (lang, title) = (self.lang, self.part.full_title());
        let mut sentences = vec![tr!(
            lang,
            "“{title}” was modelled as a state space and searched.",
            "本实验用状态空间法对“{title}”进行了建模和求解。"
        )];
        for (case, own) in self.part.cases.iter().enumerate() {
            let mut clauses = Vec::from_iter(experiment::verdict(own));
            let runs = runs.iter().filter(|run| run.case == case && self.shows_searches());
            clauses.extend(runs.map(|run| run.outcome.clone()));
            let outcome = clauses.join(lang.pick("; ", "；"));
            let (number, words) = (case + 1, self.case_in_words(case));
            sentences.push(if self.has_several_cases() || !self.part.settings(case).is_empty() {
                tr!(
                    lang,
                    "In experiment {number} ({words}), {outcome}.",
                    "第 {number} 组（{words}）：{outcome}。"
                )
            } else {
                tr!(lang, "In all, {outcome}.", "{outcome}。")
            });
        }
        self.paragraph([sentences, lesson].concat())
    }
}
