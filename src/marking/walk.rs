//! The walks of one search over places in the answer and states of the puzzle. A walk goes from span to
//! span, so it uses every word.

use std::collections::BTreeMap;

use super::conventions::Convention;
use super::position::Position;
use super::spans::{Claim, Span, Spans};
use super::states::{Fields, Form};

/// No more walks go on from one place, which keeps the time linear.
const MOST_WALKS: usize = 64;
/// Of two walks that come to the same, the one with fewer liberties is kept.
const FOR_A_DOUBT: usize = 4;
const FOR_AN_ASIDE: usize = 10;
const FOR_A_NEW_PATH: usize = 1_000;

#[derive(Clone)]
pub enum Fault {
    NoSuchMove(Vec<u64>),
    Unsafe(Vec<u64>),
    /// No move from the state has that name.
    Impossible(String),
    /// The name beside the state is not that of the move to it.
    Misnamed {
        name: String,
        to: Vec<u64>,
    },
    /// A solution ends at the first goal that it meets.
    PastTheGoal,
    /// A step of a plan, and why it cannot be taken.
    Unmet(crate::text::Text),
}

/// One span of one walk, or the beginning of a path.
#[derive(Default)]
pub struct Step<'a> {
    pub position: Position,
    pub span: Option<&'a Span<'a>>,
    /// That of the move to the position, if the span makes one.
    pub cost: Option<u64>,
    previous: Option<usize>,
    pub liberties: usize,
}

/// A span that a walk could not play.
pub struct Break<'a> {
    /// The last good step.
    pub step: usize,
    pub span: &'a Span<'a>,
    pub fault: Fault,
    pub is_sure: bool,
    /// The fault is in the move that the walk has already made.
    pub takes_one_back: bool,
}

pub struct Walks<'a> {
    pub spans: &'a Spans<'a>,
    pub convention: Convention,
    pub steps: Vec<Step<'a>>,
    /// The last steps of the walks that have come to each place.
    pub waiting: BTreeMap<usize, Vec<usize>>,
    /// The same for the end of the answer, the plainest first.
    pub complete: Vec<usize>,
    /// Those beyond `reach`.
    pub breaks: Vec<Break<'a>>,
    /// Where the last state or move that was played ends.
    pub reach: usize,
    /// The furthest place from which a path could have gone on.
    pub furthest: usize,
}

impl<'a> Walks<'a> {
    pub fn new(spans: &'a Spans<'a>, convention: Convention) -> Self {
        let waiting = BTreeMap::from([(0, vec![0])]);
        let mut walks = Self {
            spans,
            convention,
            steps: vec![],
            waiting,
            complete: vec![],
            breaks: vec![],
            reach: 0,
            furthest: 0,
        };
        walks.begin_a_path(None);
        walks
    }

    pub fn begin_a_path(&mut self, previous: Option<usize>) -> usize {
        let liberties = previous.map_or(0, |step| self.steps[step].liberties + FOR_A_NEW_PATH);
        self.steps.push(Step {
            position: Position::at(self.spans.puzzle.start_state()),
            previous,
            liberties,
            ..Step::default()
        });
        self.steps.len() - 1
    }

    pub fn add(
        &mut self,
        previous: usize,
        span: &'a Span<'a>,
        position: Position,
        cost: Option<u64>,
    ) {
        let own = match span.claim {
            Claim::Nothing => 0,
            Claim::State(_) | Claim::Move(_) => 1,
            Claim::Amount(..) => 2,
            Claim::Aside(_) => FOR_AN_ASIDE * (1 + span.bearing_words),
        };
        let liberties =
            self.steps[previous].liberties + own + FOR_A_DOUBT * usize::from(!span.is_sure);
        if span.is_a_step() && !position.is_vague() {
            self.reach = self.reach.max(span.range.end);
        }
        let step = Step { position, span: Some(span), cost, previous: Some(previous), liberties };
        let others = self.waiting.entry(span.range.end).or_default();
        match others.iter().find(|&&other| self.steps[other].position == step.position) {
            Some(&other) if self.steps[other].liberties > liberties => self.steps[other] = step,
            None if others.len() < MOST_WALKS => {
                others.push(self.steps.len());
                self.steps.push(step);
            }
            _ => {}
        }
    }

    /// Each state that the span may be.
    pub fn states(&self, span: &Span) -> Vec<(Form, Fields)> {
        let Claim::State(written) = &span.claim else { return Vec::new() };
        self.spans.puzzle.readings(written, &self.convention)
    }

    /// A walk's steps, the last first.
    pub fn back_from(&self, last: usize) -> impl Iterator<Item = &Step<'a>> {
        std::iter::successors(Some(&self.steps[last]), |step| Some(&self.steps[step.previous?]))
    }
}
