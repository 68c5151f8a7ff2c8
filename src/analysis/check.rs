//! Judges an answer against the graph.

use super::Analysis;
use super::reading::Reader;
pub use super::reading::Reading;
use crate::error::Error;
use crate::graph::StateId;
use crate::puzzle::Status;

pub enum Fault {
    NoSuchMove {
        from: StateId,
        to: Vec<u64>,
    },
    Unsafe(StateId),
    /// A solution ends at the first goal that it meets.
    PastTheGoal,
}

pub enum Verdict {
    Optimal,
    Valid,
    Incomplete {
        end: StateId,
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
        matches!(self.verdict, Verdict::Optimal | Verdict::Valid)
    }
}

pub struct Judge<'a> {
    analysis: &'a Analysis<'a>,
    reader: Reader<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        Self {
            analysis,
            reader: Reader::new(analysis.graph()),
        }
    }

    /// Whether the text holds more than one state. A lone `001` may be somebody's ID.
    pub fn is_a_path(&self, typed: &str) -> bool {
        self.reader
            .read(typed)
            .is_ok_and(|(states, _)| states.len() > 1)
    }

    pub fn judge(&self, typed: &str) -> Judgement {
        let mut judgement = Judgement {
            verdict: Verdict::Valid,
            length: 0,
            cost: 0,
            reading: Reading::default(),
        };
        judgement.verdict = match self.reader.read(typed) {
            Ok((states, reading)) => {
                judgement.reading = reading;
                self.walk(states, &mut judgement)
            }
            Err(error) => Verdict::Unreadable(error),
        };
        judgement
    }

    fn walk(&self, states: Vec<Vec<u64>>, judgement: &mut Judgement) -> Verdict {
        let (graph, mut here) = (self.analysis.graph(), StateId::START);
        let mut states = states.into_iter();
        if let Some(first) = states.next().filter(|first| first != graph.state(here)) {
            return Verdict::WrongStart(first);
        }
        for to in states {
            let moves = graph
                .edges
                .edge_range(here.0)
                .map(|edge| (graph.edges.cost(edge), StateId(graph.edges.targets[edge])));
            match moves.filter(|&(_, next)| graph.state(next) == to).min() {
                _ if graph.status(here) == Status::Goal => {
                    return Verdict::Illegal(Fault::PastTheGoal);
                }
                None => return Verdict::Illegal(Fault::NoSuchMove { from: here, to }),
                Some((_, next)) if graph.status(next) == Status::Unsafe => {
                    return Verdict::Illegal(Fault::Unsafe(next));
                }
                Some((cost, next)) => {
                    (here, judgement.length, judgement.cost) =
                        (next, judgement.length + 1, judgement.cost + cost)
                }
            }
        }
        match graph.status(here) {
            Status::Goal if Some(judgement.cost) == self.analysis.shortest_cost() => {
                Verdict::Optimal
            }
            Status::Goal => Verdict::Valid,
            _ => Verdict::Incomplete { end: here },
        }
    }
}
