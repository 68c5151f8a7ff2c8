//! What all the walks under one convention come to.

use rustc_hash::FxHashSet;

use super::conventions::Begin;
use super::position::Phase;
use super::sense::{Sense, quote};
use super::spans::{Aside, Claim, Joint, Span};
use super::states::Form;
use super::trail::{Path, Reading, Trail};
use super::walk::{Break, Fault, Walks};
use crate::error::{Error, Result, invalid};
use crate::puzzle::Status;

/// A quotation reaches no further from the word that cannot be read.
const CONTEXT: usize = 8;

pub enum Ending {
    AtTheGoal,
    ShortOfIt,
    Denial,
    Fault(Fault),
    /// All of it can be read, but what is wrong with it may be the reader's doing.
    Unsure(Error),
    /// Some word is in no walk.
    Unread(Error),
}

pub struct Outcome {
    pub ending: Ending,
    /// The good moves.
    pub path: Path,
    pub reading: Reading,
    /// The order of the fields in which it would be right.
    pub doubt: Option<String>,
}

impl Outcome {
    fn of(trail: &Trail, ending: Ending) -> Self {
        Self { ending, path: trail.path().clone(), reading: trail.reading(), doubt: None }
    }
}

impl<'a> Walks<'a> {
    /// The last steps of the complete walks that do not deny a solution.
    pub fn paths(&self) -> impl Iterator<Item = usize> {
        self.complete.iter().copied().filter(|&last| self.steps[last].position.may_end())
    }

    fn solves(&self, last: usize) -> bool {
        let (puzzle, end) = (self.spans.puzzle, &self.steps[last].position.here);
        if self.convention.begin == Begin::Goal {
            end == puzzle.start_state()
        } else {
            puzzle.status(end) == Status::Goal
        }
    }

    /// Of the walks that reach a goal, the plainest whose numbers agree with it.
    pub fn solution(&self) -> Result<Option<Outcome>> {
        let mut unsure = None;
        for last in self.paths().filter(|&last| self.solves(last)) {
            let trail = Trail::new(self, last);
            let mixed_up = (self.convention.by_rival_names && trail.form.is_none()).then(|| {
                invalid!(
                    "it is right only if the tiles' directions and the blank's change places",
                    "只有把数码的移动方向和空格的移动方向对调才正确"
                )
            });
            if let Some(error) = mixed_up.or(trail.disagreement()?) {
                unsure = unsure.or(Some(Outcome::of(&trail, Ending::Unsure(error))));
                continue;
            }
            let outcome = Outcome::of(&trail, Ending::AtTheGoal);
            let cheapest = trail.paths.into_iter().min_by_key(|path| path[path.len() - 1].1);
            return Ok(cheapest.map(|path| Outcome { path, ..outcome }));
        }
        Ok(unsure)
    }

    /// For an answer that is no solution.
    pub fn failure(&self) -> Result<Outcome> {
        for &last in
            self.complete.iter().filter(|&&last| self.steps[last].position.phase == Phase::Denied)
        {
            let trail = Trail::new(self, last);
            if trail.is_sure() && !self.solves(last) {
                return Ok(Outcome::of(&trail, Ending::Denial));
            }
        }
        let mut breaks: Vec<_> = self.breaks.iter().collect();
        breaks.sort_by_key(|one| {
            (!one.is_sure, std::cmp::Reverse(one.span.range.end), self.steps[one.step].liberties)
        });
        let (mut stuck_at, mut tried) = (self.furthest, FxHashSet::default());
        for one in breaks.iter().filter(|one| tried.insert(one.span.range.end)) {
            match self.rest_after(one.span) {
                Ok(begins_again) => return Ok(self.broken(one, &breaks, begins_again)),
                Err(at) => stuck_at = stuck_at.max(at),
            }
        }
        let Some(last) = self.paths().next() else {
            return Ok(Outcome::of(&Trail::new(self, 0), Ending::Unread(self.complaint(stuck_at))));
        };
        let trail = Trail::new(self, last);

        let ending = match trail.disagreement()? {
            Some(error) => Ending::Unsure(error),
            // One state in a sentence is no path.
            None if trail.is_sure() && (trail.path().len() > 1 || !trail.has_asides()) => {
                Ending::ShortOfIt
            }
            None => Ending::Unsure(invalid!(
                "cannot tell where the path ends",
                "无法确定路径在哪里结束"
            )),
        };
        Ok(Outcome::of(&trail, ending))
    }

    /// A fault counts only if no walk has it at another move, and nothing before it is in doubt.
    fn broken(&self, one: &Break<'a>, all: &[&Break], begins_again: bool) -> Outcome {
        let good =
            |one: &Break| Trail::new(self, one.step).path().len() - usize::from(one.takes_one_back);
        let (mut trail, length) = (Trail::new(self, one.step), good(one));
        trail.spans.push(one.span);
        let mut rivals =
            all.iter().filter(|other| other.is_sure && other.span.range.end == one.span.range.end);
        let is_sure = one.is_sure && trail.is_sure() && !begins_again;
        let text = self.spans.quote(one.span);
        let ending = match one.span.claim {
            _ if is_sure && rivals.all(|other| good(other) == length) => {
                Ending::Fault(one.fault.clone())
            }
            Claim::Move(_) => Ending::Unsure(invalid!(
                "cannot tell which move '{text}' is",
                "无法确定“{text}”是哪一步"
            )),
            _ => Ending::Unsure(invalid!(
                "cannot tell whether '{text}' is part of the path",
                "无法确定“{text}”是否属于这条路径"
            )),
        };
        let mut outcome = Outcome::of(&trail, ending);
        outcome.path.truncate(length);
        outcome
    }

    /// Whether another path begins after a span, or else the furthest place to which spans lead from it.
    fn rest_after(&self, span: &'a Span<'a>) -> Result<bool, usize> {
        let (puzzle, mut seen) = (self.spans.puzzle, FxHashSet::default());
        let (mut waiting, mut begins_again) = (vec![span], false);
        while let Some(span) = waiting.pop() {
            if let Claim::State(_) = span.claim {
                let readings = self.states(span);
                let is_the_start = |(form, fields): &(Form, _)| {
                    *form != Form::Present && puzzle.describes(fields, puzzle.start_state())
                };
                begins_again |= span.joint >= Joint::Bar && readings.iter().any(is_the_start);
                if readings.is_empty() {
                    continue;
                }
            }
            if seen.insert(span.range.end) {
                let next = self.spans.at(span.range.end).iter();
                waiting.extend(next.filter(|next| !next.is(Aside::LeadIn)));
            }
        }
        if seen.contains(&self.spans.text.words.len()) {
            Ok(begins_again)
        } else {
            Err(seen.into_iter().max().unwrap_or(0))
        }
    }

    /// Quotes the clause in which every walk is stuck.
    pub fn complaint(&self, at: usize) -> Error {
        let (words, text) = (&self.spans.text.words, &self.spans.text);
        if at >= words.len() {
            return invalid!("there is no path here", "这里没有路径");
        }
        let order = &self.convention.order;
        if let Some(error) =
            self.spans.at(at).iter().find_map(|span| self.spans.check_values(span, order).err())
        {
            return error;
        }
        let (first, last) = (at.saturating_sub(CONTEXT), words.len().min(at + CONTEXT));
        let parts = |&at: &usize| text.has("parting", at);
        let clause = &words[(first..at).rfind(parts).map_or(first, |at| at + 1)
            ..(at + 1..last).find(parts).unwrap_or(last)];
        let text = quote(clause);
        if clause
            .iter()
            .any(|word| matches!(word.sense, Sense::Negation | Sense::Doubt | Sense::Failure))
        {
            return invalid!(
                "'{text}' denies or doubts the answer",
                "“{text}”是否定或不确定的说法"
            );
        }
        invalid!("cannot read '{text}'", "读不懂“{text}”")
    }
}
