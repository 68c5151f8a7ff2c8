//! An experiment's searches: their steps, their pictures, and what they came to.

use super::method::name_in_sentence;
use super::storyboard::move_between;
use super::{MOST_ROWS, Report, untitled};
use crate::document::Block;
use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::model::Cell;
use crate::present::DiagramOptions;
use crate::present::trace::search_name;
use crate::problem::Distance;
use crate::puzzle::{counted, tr};
use crate::search::{Recording, Score, Search, Stop, Trace};

const MOST_STEPS: usize = 30;
/// The table of steps ends with the row that reaches this many characters: about a page.
const MOST_TEXT_OF_STEPS: usize = 1_800;
/// Lists of boards with more cells than this are rows of digits that nobody reads.
const MOST_CELLS_LISTED: usize = 9;
/// With more searches than this, their steps would bury the comparison.
const MOST_SEARCHES_FOLLOWED: usize = 3;

/// One search in one experiment.
pub(super) struct Run {
    pub case: usize,
    pub search: Search,
    /// As a table has them. They are empty where it was not run, or not to its end.
    pub numbers: [Cell<'static>; 5],
    /// The cost of its solution, and the nodes that it expanded.
    pub rank: Option<(u64, u64)>,
    /// A clause on what it came to.
    pub outcome: String,
    /// Whether its heuristic costs it its promise of an optimal solution.
    pub overestimates: bool,
}

impl Report<'_> {
    fn outcome(&self, search: Search, trace: Option<&Trace>) -> String {
        let (lang, name) = (self.lang, name_in_sentence(search, self.lang));
        let (name, distance) = (name.trim(), self.current().distance);
        let Some(trace) = trace else {
            return match distance {
                Distance::NoWay => tr!(
                    lang,
                    "{name} was not run, since it would have far too many nodes to try",
                    "{name}要尝试的节点太多，几乎不会结束，所以没有运行"
                ),
                _ => tr!(lang, "{name} could not be run to its end", "{name}未能运行完毕"),
            };
        };
        let goal =
            trace.goal().map(|goal| (goal.g, self.presenter().extent(goal.depth as usize, goal.g)));
        let found = match (goal, distance) {
            (Some((cost, extent)), Distance::Cost(least)) if cost == least => {
                tr!(lang, "an optimal solution ({extent})", "找到了最优解（{extent}）")
            }
            (Some((_, extent)), Distance::Cost(least)) => {
                let least = self.presenter().amount(least);
                tr!(
                    lang,
                    "a solution ({extent}) that is not optimal, as the least cost is {least}",
                    "找到的解（{extent}）不是最优解，最小代价是 {least}"
                )
            }
            (Some((_, extent)), _) => {
                tr!(lang, "a solution ({extent})", "找到了一个解（{extent}）")
            }
            (None, Distance::Cost(_)) => {
                tr!(lang, "no solution, though there is one", "没有找到解（实际上有解）")
            }
            (None, _) => tr!(lang, "no solution", "没有找到解"),
        };
        let (count, nodes) = (trace.expanded, counted(trace.expanded, "node", "nodes"));
        tr!(
            lang,
            "{name} expands {nodes} and finds {found}",
            "{name}扩展了 {count} 个节点，{found}"
        )
    }

    pub(super) fn searches(&mut self, case: usize) -> Result<Vec<Run>> {
        let (tracer, searches) = (&self.current().tracer, &self.part.searches);
        let (mut soundness, mut runs) = (None, Vec::new());
        for &search in searches {
            let recording =
                Recording { most_steps: MOST_STEPS, last_round_only: true, ..Recording::default() };
            let trace = if self.has_several_cases() || searches.len() > 1 {
                tracer.run_among_all(search, recording)?
            } else if self.shows_searches() {
                Some(tracer.run(search, recording)?).filter(|trace| trace.step_count > 0)
            } else {
                break;
            };
            let outcome = self.outcome(search, trace.as_ref());
            if self.shows_searches() {
                self.section([search_name(search, self.lang); 2]);
                if tracer.uses_h(search) && soundness.is_none() {
                    self.say(soundness.insert(tracer.soundness()?).sentences.clone());
                }
                let lead = tr!(self.lang, "Here {outcome}.", "{outcome}。");
                match &trace {
                    Some(trace) => self.search(search, trace, lead)?,
                    None => self.say([lead]),
                }
            }
            let numbers =
                trace.as_ref().map_or([const { Cell::Empty }; 5], |trace| tracer.numbers(trace));
            let rank = trace.and_then(|trace| Some((trace.goal()?.g, trace.expanded)));
            let is_unsound = soundness.as_ref().is_some_and(|own| own.admissible == Some(false));
            let overestimates = is_unsound && search.strategy().score == Some(Score::Sum);
            runs.push(Run { case, search, numbers, rank, outcome, overestimates });
        }
        Ok(runs)
    }

    fn search(&mut self, search: Search, trace: &Trace, lead: String) -> Result<()> {
        let (lang, tracer, presenter) = (self.lang, &self.current().tracer, self.presenter());
        let Trace { generated, largest_open, step_count, .. } = *trace;
        let why = tracer.why_stopped(trace).filter(|_| !matches!(trace.stop, Some(Stop::DeadEnd)));
        let mut sentences = vec![lead];
        sentences.extend(why.map(|why| tr!(lang, "{why}.", "{why}。")));
        sentences.push(tr!(
            lang,
            "The number of nodes generated is {generated}, and OPEN holds at most {largest_open}.",
            "其间共生成 {generated} 个节点，OPEN 表中最多时有 {largest_open} 个。"
        ));
        self.say(sentences);
        let name = search_name(search, lang);
        self.path(name, trace)?;

        let is_maze = presenter.puzzle.art().walls().is_some();
        let mut has_tree = true;
        if (is_maze || presenter.is_given_graph())
            && let Some(map) = Error::unless_limited(tracer.on_graph(search, &untitled(), true))?
            && let map = Figure::from(map)
            && (is_maze || map.is_legible())
        {
            let caption = tr!(lang, "{name}: the states that it met", "{name}所到之处");
            self.figure("search", [&caption; 2], None, map);
            has_tree = presenter.is_given_graph();
        }
        // The first steps of a long search for a goal that is not there show nothing.
        let is_futile =
            matches!(self.current().distance, Distance::NoWay) && step_count > MOST_STEPS as u64;
        if is_futile || self.part.searches.len() > MOST_SEARCHES_FOLLOWED {
            return Ok(());
        }

        self.steps(search, trace, has_tree)
    }

    /// The first steps, as a table and as a tree.
    fn steps(&mut self, search: Search, trace: &Trace, has_tree: bool) -> Result<()> {
        let (lang, tracer, presenter) = (self.lang, &self.current().tracer, self.presenter());
        let (name, step_count) = (search_name(search, lang), trace.step_count);
        // A caption says which of the steps are shown, unless all are.
        let caption = |en: &str, zh: &str, shown: usize| {
            let mut caption = tr!(lang, "{name}: {en}", "{name}{zh}");
            if search.has_rounds() {
                caption += lang.pick(", in the last round", "，最后一轮");
            }
            if (shown as u64) < step_count {
                caption += &tr!(
                    lang,
                    ", the first {shown} of {step_count} steps",
                    "，共 {step_count} 步中的前 {shown} 步"
                );
            }
            caption
        };
        let boards = presenter.has_boards();
        if !boards || presenter.schema().fields.len() <= MOST_CELLS_LISTED {
            let (mut rows, mut length) = (tracer.rows_in_words(search, trace), 0);
            rows.retain(|row| {
                let has_room = length < MOST_TEXT_OF_STEPS;
                length += row.concat().chars().count();
                has_room
            });
            let caption = caption("OPEN and CLOSED", "的 OPEN 表和 CLOSED 表", rows.len() - 1);
            self.table([&caption; 2], None, rows);
        }
        let options = DiagramOptions { pictures: boards, bare_boards: boards, ..untitled() };
        if has_tree
            && let Some((tree, steps)) = tracer.legible_tree(search, MOST_STEPS, &options)?
        {
            self.figure("tree", [&caption("the tree", "的搜索树", steps); 2], None, tree);
        }
        Ok(())
    }

    /// `name` is that of the search.
    fn path(&mut self, name: &str, trace: &Trace) -> Result<()> {
        let (lang, presenter) = (self.lang, self.presenter());
        let labels = self.current().tracer.solution(trace);
        if labels.len() < 2 {
            return Ok(());
        }
        if !presenter.has_boards() {
            if labels.len() <= MOST_ROWS {
                self.document.say(tr!(lang, "Its path is:", "所得的路径是："));
                self.document.push(Block::Listing(labels.join(" → ")));
            }
            return Ok(());
        }
        let states: Vec<_> = trace.path().iter().map(|&node| trace.state(node)).collect();
        let label = |pair: &[_]| {
            Ok(presenter.puzzle.move_label(pair[0], move_between(presenter, pair)?.0, lang))
        };
        let moves = states.windows(2).take(2 * MOST_ROWS + 1).map(label);
        let moves = presenter.few(moves.collect::<Result<Vec<_>>>()?, 2 * MOST_ROWS);
        self.document.say(tr!(lang, "The blank moves {moves}.", "空格依次向{moves}移动。"));
        if self.paths.contains(&labels) {
            return Ok(());
        }
        self.paths.push(labels);
        self.storyboard([&format!("{name}: the solution"), &format!("{name}所得的解")], &states)
    }
}
