//! Judges an answer by playing it on the puzzle, so that the graph need not exist.

use super::reading::{Reader, Reading};
use crate::error::{Error, Result};
use crate::problem::{Distance, Problem};
use crate::puzzle::{Moves, Status};

pub enum Fault {
    NoSuchMove {
        from: Vec<u64>,
        to: Vec<u64>,
    },
    Unsafe(Vec<u64>),
    /// A solution ends at the first goal that it meets.
    PastTheGoal,
}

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
    WrongStart(Vec<u64>),
    /// The move after those counted in `Judgement::length` is bad.
    Illegal(Fault),
    Unreadable(Error),
}

pub struct Judgement {
    pub verdict: Verdict,
    /// The good moves, and their cost.
    pub length: usize,
    pub cost: u64,
    pub reading: Reading,
}

impl Judgement {
    pub fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Optimal | Verdict::Valid { .. })
    }
}

pub struct Judge<'a> {
    problem: &'a Problem,
    reader: Reader<'a>,
    least_cost: std::cell::OnceCell<Option<u64>>,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        Ok(Self {
            problem,
            reader: Reader::new(problem.beginning()?.graph()),
            least_cost: Default::default(),
        })
    }

    /// Whether the text holds more than one state. A lone `001` may be somebody's ID.
    pub fn is_a_path(&self, typed: &str) -> bool {
        self.reader
            .read(typed)
            .is_ok_and(|(states, _)| states.len() > 1)
    }

    pub fn judge(&self, typed: &str) -> Result<Judgement> {
        let mut judgement = Judgement {
            verdict: Verdict::Optimal,
            length: 0,
            cost: 0,
            reading: Reading::default(),
        };
        judgement.verdict = match self.reader.read(typed) {
            Ok((states, reading)) => {
                judgement.reading = reading;
                self.walk(states, &mut judgement)?
            }
            Err(error) => Verdict::Unreadable(error),
        };
        Ok(judgement)
    }

    fn least_cost(&self) -> Result<Option<u64>> {
        if let Some(&known) = self.least_cost.get() {
            return Ok(known);
        }
        let found = Error::unless_limited(self.problem.solution())?
            .and_then(|analysis| analysis.shortest_cost());
        Ok(*self.least_cost.get_or_init(|| found))
    }

    fn walk(&self, states: Vec<Vec<u64>>, judgement: &mut Judgement) -> Result<Verdict> {
        let puzzle = self.problem.puzzle();
        let status = |state: &[u64]| self.problem.options.status(puzzle, state);
        let mut here = self.problem.start();
        let mut states = states.into_iter();
        if let Some(first) = states.next().filter(|first| *first != here) {
            return Ok(Verdict::WrongStart(first));
        }
        let mut moves = Moves::default();
        for to in states {
            if status(&here)? == Status::Goal {
                return Ok(Verdict::Illegal(Fault::PastTheGoal));
            }
            moves.clear();
            puzzle.moves(&here, &mut moves)?;
            let joining = moves
                .states
                .chunks(to.len())
                .enumerate()
                .filter(|(_, next)| *next == to);
            let Some(cost) = joining.map(|(index, _)| moves.cost(index)).min() else {
                return Ok(Verdict::Illegal(Fault::NoSuchMove { from: here, to }));
            };
            if status(&to)? == Status::Unsafe {
                return Ok(Verdict::Illegal(Fault::Unsafe(to)));
            }
            here = to;
            judgement.length += 1;
            judgement.cost += cost;
        }
        if status(&here)? != Status::Goal {
            return Ok(Verdict::Incomplete {
                distance: self.problem.distance(&here)?,
                end: here,
            });
        }
        Ok(match self.least_cost()? {
            least if least == Some(judgement.cost) => Verdict::Optimal,
            least => Verdict::Valid { least },
        })
    }
}
