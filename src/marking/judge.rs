//! The verdict on an answer: it tries each convention, and weighs what comes of them.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::conventions::{Begin, Convention, Order};
use super::moves::Vocabulary;
use super::outcome::{Ending, Outcome};
use super::sense::Sense;
use super::spans::Spans;
use super::tokens::Typed;
use super::trail::{Reading, Trail};
use super::walk::{Fault, Walks};
use crate::error::{Error, Result, invalid};
use crate::import::graph::unread::python_package;
use crate::problem::{Distance, Problem};
use crate::puzzle::{Followed, Status};

pub enum Verdict {
    Optimal,
    /// With the least cost, unless that is out of reach.
    Valid {
        least: Option<u64>,
    },
    Incomplete {
        end: Vec<u64>,
        distance: Distance,
    },
    /// It rightly says that there is no solution.
    Unsolvable,
    /// It says so wrongly.
    Denied,
    WrongStart(Vec<u64>),
    /// The move after those counted in `Judgement::length` is bad.
    Illegal {
        from: Vec<u64>,
        fault: Fault,
    },
    Unreadable(Error),
}

pub struct Judgement {
    pub verdict: Verdict,
    /// The good moves, and their cost.
    pub length: usize,
    pub cost: u64,
    /// Those that the good moves pass through.
    pub states: Vec<Vec<u64>>,
    pub reading: Reading,
    /// The order of fields in which an unreadable answer would be right.
    pub doubt: Option<String>,
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            length: 0,
            cost: 0,
            states: Vec::new(),
            reading: Reading::default(),
            doubt: None,
        }
    }
}

impl Judgement {
    pub fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Optimal | Verdict::Valid { .. } | Verdict::Unsolvable)
    }
}

pub struct Judge<'a> {
    problem: &'a Problem,
    vocabulary: Vocabulary<'a>,
    least_cost: OnceCell<Distance>,
}

impl<'a> Judge<'a> {
    /// `fields` is the order in which answers write them.
    pub fn new(problem: &'a Problem, fields: Option<&str>) -> Result<Self> {
        let vocabulary = Vocabulary::new(problem, fields, false)?;
        Ok(Self { problem, vocabulary, least_cost: OnceCell::new() })
    }

    /// Whether the text is an answer of some length. A lone `001` may be somebody's ID, and `Wolf` a name.
    pub fn is_an_answer(&self, answer: &str) -> bool {
        if self.follow(answer).is_some() {
            return true;
        }
        let typed = Typed::new(answer);
        let spans = Spans::new(&self.vocabulary, &typed);
        let has = |sense| spans.text.words.iter().any(|word| word.sense == sense);
        self.read(&spans).is_ok_and(|outcome| match outcome.ending {
            Ending::AtTheGoal | Ending::Denial => true,
            Ending::Unread(_) => outcome.doubt.is_some(),
            _ if outcome.reading.as_moves => outcome.path.len() > 2 && has(Sense::Name),
            Ending::Fault(_) => true,
            Ending::ShortOfIt if outcome.path[0].0 == self.problem.start() => {
                outcome.path.len() > 1
            }
            _ => outcome.path.len() > 2 || has(Sense::Arrow),
        })
    }

    /// It fails only where the puzzle does.
    pub fn judge(&self, answer: &str) -> Result<Judgement> {
        let Outcome { ending, mut path, reading, doubt } = match self.follow(answer) {
            Some(Ok(followed)) => self.outcome_of_plan(followed)?,
            Some(Err(error)) => return Ok(Verdict::Unreadable(error).into()),
            None => self.read(&Spans::new(&self.vocabulary, &Typed::new(answer)))?,
        };
        let (end, cost) = path[path.len() - 1].clone();
        if reading.goal_first {
            path.reverse();
        }
        let verdict = match ending {
            Ending::Unread(_) if answer.contains(" object at 0x") => {
                let error =
                    invalid!("this is how Python prints an object", "这是 Python 打印出的对象");
                return Ok(Verdict::Unreadable(error.remedy(python_package())).into());
            }
            Ending::Unsure(error) | Ending::Unread(error) => {
                return Ok(Judgement { doubt, ..Verdict::Unreadable(error).into() });
            }
            Ending::Denial => return Ok(self.judge_denial()?.into()),
            _ if path[0].0 != self.problem.start() => {
                return Ok(Verdict::WrongStart(path.swap_remove(0).0).into());
            }
            Ending::Fault(fault) => Verdict::Illegal { from: end, fault },
            Ending::ShortOfIt => {
                Verdict::Incomplete { distance: self.problem.distance(&end)?, end }
            }
            Ending::AtTheGoal => match self.least_cost()? {
                Distance::Cost(least) if least == cost => Verdict::Optimal,
                Distance::Cost(least) => Verdict::Valid { least: Some(least) },
                Distance::NoWay | Distance::Unknown => Verdict::Valid { least: None },
            },
        };
        let states: Vec<_> = path.into_iter().map(|(state, _)| state).collect();
        Ok(Judgement { verdict, length: states.len() - 1, cost, states, reading, doubt })
    }

    fn follow(&self, answer: &str) -> Option<Result<Followed>> {
        self.problem.puzzle().lesson().follow(&self.problem.start(), answer)
    }

    /// As in PDDL, a plan may pass a goal, and counts by where it ends.
    fn outcome_of_plan(&self, Followed { mut path, obstacle, .. }: Followed) -> Result<Outcome> {
        let statuses =
            path.iter().map(|(state, _)| self.problem.options.status(self.problem.puzzle(), state));
        let statuses = statuses.collect::<Result<Vec<_>>>()?;
        let ending = match (statuses.iter().position(|&status| status == Status::Unsafe), obstacle)
        {
            (Some(at), _) => Ending::Fault(Fault::Unsafe(path.split_off(at).swap_remove(0).0)),
            (None, Some(why)) => Ending::Fault(Fault::Unmet(why)),
            _ if statuses.last() == Some(&Status::Goal) => Ending::AtTheGoal,
            _ => Ending::ShortOfIt,
        };
        Ok(Outcome { ending, path, reading: Reading::default(), doubt: None })
    }

    /// The first convention that gives a solution, or else the one that goes furthest.
    fn in_order<'s>(
        &self,
        spans: &'s Spans<'s>,
        order: &Order,
    ) -> Result<(Walks<'s>, Option<Outcome>)> {
        let (puzzle, mut all) = (&self.vocabulary.puzzle, Vec::new());
        let ways = [(Begin::Start, false), (Begin::Goal, false), (Begin::Start, true)];
        for ((begin, by_rival_names), names_follow) in
            ways.into_iter().flat_map(|way| [(way, false), (way, true)])
        {
            for convention in puzzle.conventions(order, begin) {
                let walks = Walks::search(
                    spans,
                    Convention { names_follow, by_rival_names, ..convention },
                )?;
                if let Some(solution) = walks.solution()? {
                    return Ok((walks, Some(solution)));
                }
                all.extend((begin == Begin::Start && !by_rival_names).then_some(walks));
            }
        }
        // Of those that go equally far, the first that finds a fault there.
        all.sort_by_key(|walks| {
            (Reverse(walks.reach), !walks.breaks.iter().any(|one| one.is_sure))
        });
        Ok((all.swap_remove(0), None))
    }

    fn read<'s>(&self, spans: &'s Spans<'s>) -> Result<Outcome> {
        let Vocabulary { puzzle, order: given, .. } = &self.vocabulary;
        let order = given
            .clone()
            .or_else(|| puzzle.legend(&spans.text))
            .unwrap_or_else(|| puzzle.usual_order());
        let (walks, solution) = self.in_order(spans, &order)?;
        if let Some(solution) = solution {
            return Ok(solution);
        }
        for other in puzzle.orders().iter().filter(|&other| given.is_none() && *other != order) {
            let (walks, Some(mut outcome)) = self.in_order(spans, other)? else {
                continue;
            };
            // Values that make no sense in the usual order leave no doubt.
            let mut used = walks
                .paths()
                .take(1)
                .flat_map(|last| walks.back_from(last))
                .filter_map(|step| step.span);
            if used.all(|span| spans.check_values(span, &order).is_ok()) {
                let doubt = puzzle.order_in_words(other);
                outcome.ending = Ending::Unread(invalid!(
                    "it is no solution as written, but is one with the fields in the order {doubt}",
                    "照原样不是解，而按字段顺序 {doubt} 则是解"
                ));
                outcome.doubt = Some(doubt);
            }
            return Ok(outcome);
        }
        let outcome = walks.failure()?;
        if matches!(outcome.ending, Ending::Denial)
            || walks.steps.iter().any(|step| step.position.written.is_some())
        {
            return Ok(outcome);
        }
        self.begun_elsewhere(&walks, outcome)
    }

    /// A path that begins elsewhere is at fault only if its moves are legal, and so show that its notation is ours.
    fn begun_elsewhere(&self, usual: &Walks, so_far: Outcome) -> Result<Outcome> {
        let mut conventions =
            self.vocabulary.puzzle.conventions(&usual.convention.order, Begin::Elsewhere);
        let walks = Walks::search(usual.spans, conventions.remove(0))?;
        let mut outcome = walks.solution()?.map_or_else(|| walks.failure(), Ok)?;
        if walks.reach <= usual.reach {
            return Ok(so_far);
        }
        let is_next = self.vocabulary.joining(&self.problem.start(), &outcome.path[0].0)?.is_some();
        let is_sure = walks.paths().next().is_some_and(|last| Trail::new(&walks, last).is_sure());
        outcome.ending = match outcome.ending {
            Ending::AtTheGoal if is_next => Ending::Unsure(invalid!(
                "it is a solution, but leaves out the start",
                "路径可以到达目标，但没有写初始状态"
            )),
            Ending::AtTheGoal | Ending::ShortOfIt if is_sure => Ending::ShortOfIt,
            Ending::Unread(error) => Ending::Unread(error),
            _ => Ending::Unsure(invalid!(
                "it does not begin at the start, and may be in another notation",
                "路径不从初始状态开始，可能用了别的记法"
            )),
        };
        Ok(outcome)
    }

    fn least_cost(&self) -> Result<Distance> {
        if let Some(&known) = self.least_cost.get() {
            return Ok(known);
        }
        let found = Error::unless_limited(self.problem.solution())?;
        let found = Distance::of(found.map(|analysis| analysis.shortest_cost()));
        Ok(*self.least_cost.get_or_init(|| found))
    }

    fn judge_denial(&self) -> Result<Verdict> {
        Ok(match self.least_cost()? {
            Distance::Cost(_) => Verdict::Denied,
            Distance::NoWay => Verdict::Unsolvable,
            Distance::Unknown => Verdict::Unreadable(invalid!(
                "the graph is too large to tell whether there is a solution",
                "状态空间太大，无法判断是否有解"
            )),
        })
    }
}
