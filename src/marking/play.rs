//! The search: it plays each span on the puzzle, so that the graph need not exist.

use std::rc::Rc;

use super::conventions::{Begin, Convention};
use super::crossing::Fit;
use super::moves::{Clause, OpenMove};
use super::position::{Phase, Position};
use super::spans::{Aside, Claim, Joint, Span, Spans};
use super::states::{Fields, Form};
use super::walk::{Break, Fault, Walks};
use crate::error::Result;
use crate::puzzle::{State, Status};

impl<'a> Walks<'a> {
    /// It fails only where the puzzle does.
    pub fn search(spans: &'a Spans<'a>, convention: Convention) -> Result<Self> {
        let mut walks = Self::new(spans, convention);
        while let Some((at, mut steps)) = walks.waiting.pop_first() {
            steps.sort_by_key(|&step| walks.steps[step].liberties);
            for &step in &steps {
                let position = &walks.steps[step].position.clone();
                if position.phase == Phase::Open {
                    walks.furthest = at;
                }
                for span in spans.at(at) {
                    Turn { walks: &mut walks, step, span, position }.take()?;
                }
            }
            walks.breaks.retain(|one| one.span.range.end > walks.reach);
            if at == spans.text.words.len() {
                walks.complete = steps;
            }
        }
        Ok(walks)
    }
}

/// One walk at one span.
struct Turn<'w, 'a> {
    walks: &'w mut Walks<'a>,
    step: usize,
    span: &'a Span<'a>,
    position: &'w Position,
}

impl Turn<'_, '_> {
    fn go(&mut self, position: Position) {
        self.walks.add(self.step, self.span, position, None);
    }

    fn fail(&mut self, fault: Fault, is_sure: bool, takes_one_back: bool) {
        let Self { step, span, .. } = *self;
        self.walks.breaks.push(Break {
            step,
            span,
            fault,
            is_sure: is_sure && span.is_sure,
            takes_one_back,
        });
    }

    fn is(&self, state: &State, status: Status) -> bool {
        self.walks.spans.puzzle.status(state) == status
    }

    fn take(mut self) -> Result<()> {
        let Self { position, span, .. } = self;
        let (begin, is_open) = (self.walks.convention.begin, position.phase == Phase::Open);
        // After a solution another may begin: with the start, or as the same path's moves.
        let is_apart = match &span.claim {
            Claim::Nothing | Claim::Amount(..) => {
                self.go(position.clone());
                false
            }
            Claim::Aside(aside) => {
                self.pass_over(*aside);
                false
            }
            Claim::State(_) => {
                if is_open {
                    for (form, fields) in self.walks.states(span) {
                        self.state(form, &fields)?;
                    }
                }
                position.written.is_none()
                    || span.joint > position.joint
                    || span.joint >= Joint::Line
            }
            Claim::Move(clause) => {
                if is_open
                    && (begin == Begin::Start
                        || (begin == Begin::Elsewhere && position.has_begun()))
                {
                    let may_restate = self.name_the_last_move(clause)?;
                    self.named_move(clause, may_restate)?;
                }
                span.joint >= if position.form.is_some() { Joint::Line } else { Joint::Words }
            }
        };
        if is_apart
            && position.before.is_some()
            && begin == Begin::Start
            && self.is(&position.here, Status::Goal)
        {
            let step = self.walks.begin_a_path(Some(self.step));
            let position = &self.walks.steps[step].position.clone();
            Turn { step, position, ..self }.take()?;
        }
        Ok(())
    }

    fn pass_over(&mut self, aside: Aside) {
        let (position, spans) = (self.position, self.walks.spans);
        let phase = match aside {
            Aside::LeadIn if position.before.is_none() => position.phase,
            Aside::LeadIn if self.is(&position.here, Status::Goal) => Phase::Promised,
            Aside::Closing if position.may_end() => Phase::Closed,
            Aside::LeadIn | Aside::Closing => return,
            Aside::Caption if position.written.is_none() => return,
            Aside::Denial => Phase::Denied,
            _ => position.phase,
        };
        // Prose may name the start and a goal. Any other state in it may be one of the path.
        let start = spans.puzzle.start_state();
        let is_another = |(form, fields): (Form, Fields)| {
            let state = spans.puzzle.next_to(&fields, start);
            form.is_plain() && state != start && !self.is(&state, Status::Goal)
        };
        if !spans.within(self.span).flat_map(|inner| self.walks.states(inner)).any(is_another) {
            self.go(Position { phase, ..position.clone() });
        }
    }

    fn state(&mut self, form: Form, fields: &Fields) -> Result<()> {
        let (position, puzzle, joint, written) =
            (self.position, self.walks.spans.puzzle, self.span.joint, Some(form));
        let (is_here, to) =
            (puzzle.describes(fields, &position.here), puzzle.next_to(fields, &position.here));
        // Without the boat a state may as well be a crew, unless the start was written so.
        let is_partial = fields.contains(&None);
        let has_the_form = position
            .form
            .map_or(!is_partial && form.may_follow(position.written), |own| own == form);
        let first = Position { written, form: written.filter(|_| is_partial), ..Position::at(&to) };
        let is_a_pair =
            position.before.is_none() || position.repeated.is_some() || joint < position.joint;
        let next = Position {
            before: Some(position.here.clone()),
            form: written,
            joint,
            is_a_pair,
            ..first.clone()
        };
        match (self.walks.convention.begin, &position.before, position.written) {
            (Begin::Anywhere, ..) if is_partial => {}
            (Begin::Anywhere, _, None) => self.go(Position { form: written, ..first }),
            // A path may follow the list without a label, and then has arrows where the list has none.
            (Begin::Anywhere, ..) => {
                if has_the_form
                    && (joint > Joint::Link
                        || (joint, position.joint) == (Joint::Link, Joint::Link))
                {
                    self.walks.add(self.step, self.span, next, Some(0));
                }
            }
            (Begin::Start, None, None) if is_here => {
                self.go(Position { here: position.here.clone(), ..first })
            }
            (Begin::Goal, None, None) if self.is(&to, Status::Goal) => self.go(first),
            (Begin::Elsewhere, None, None)
                if !is_here && form.is_plain() && !self.is(&to, Status::Unsafe) =>
            {
                self.go(first)
            }
            (_, Some(_), None) if has_the_form && is_here => {
                self.go(Position { form: written, written, is_a_pair: true, ..position.clone() });
            }
            (_, Some(before), None) if has_the_form => {
                let to = puzzle.next_to(fields, before);
                // A name may also come before the state that it leaves, and another path begin.
                let is_sure = form.is_plain()
                    && joint < Joint::Goal
                    && !puzzle.describes(fields, before)
                    && to != puzzle.start_state();
                let name = self
                    .walks
                    .back_from(self.step)
                    .find_map(|step| step.span.filter(|span| span.is_a_step()));
                let fault = match name.zip(self.walks.spans.vocabulary.joining(before, &to)?) {
                    Some((name, _)) => Fault::Misnamed { name: self.walks.spans.quote(name), to },
                    None => Fault::NoSuchMove(to),
                };
                self.fail(fault, is_sure, true);
            }
            (_, _, None) => {}
            (_, _, last) => {
                if is_here && last != written && form.may_follow(last) {
                    self.go(Position { written, ..position.clone() });
                } else if is_here
                    && last == written
                    && (joint >= Joint::Words || joint > position.joint)
                {
                    let repeated = Some(if joint < Joint::Words { joint } else { Joint::From });
                    self.go(Position { repeated, is_a_pair: false, ..position.clone() });
                }
                if has_the_form && position.leads_on(joint) {
                    self.arrive(next)?;
                }
            }
        }
        Ok(())
    }

    /// Makes the move to a state that the answer has written.
    fn arrive(&mut self, next: Position) -> Result<()> {
        let (here, to, joint) = (&self.position.here, &next.here, self.span.joint);
        let vocabulary = self.walks.spans.vocabulary;
        if self.walks.convention.begin == Begin::Goal {
            if self.is(to, Status::Safe)
                && let Some(cost) = vocabulary.joining(to, here)?
            {
                self.walks.add(self.step, self.span, next, Some(cost));
            }
        } else if joint != Joint::LeftArrow {
            // A state that is set off from the others may be a caption, and so may one that comes twice.
            let usual =
                if self.position.before.is_some() { self.position.joint } else { Joint::Line };
            let is_sure = joint <= usual && (here != to || joint < Joint::Bar);
            self.make_a_move(vocabulary.joining(here, to)?, next, is_sure);
        }
        Ok(())
    }

    /// There is no cost where the puzzle has no such move.
    fn make_a_move(&mut self, cost: Option<u64>, next: Position, is_sure: bool) {
        if self.is(&self.position.here, Status::Goal) {
            self.fail(Fault::PastTheGoal, is_sure, false);
        } else if cost.is_none() {
            self.fail(Fault::NoSuchMove(next.here), is_sure, false);
        } else if self.is(&next.here, Status::Unsafe) {
            self.fail(Fault::Unsafe(next.here), is_sure, false);
        } else {
            self.walks.add(self.step, self.span, next, cost);
        }
    }

    fn fit(
        &self,
        clause: &Clause,
        before: Option<&State>,
        from: &State,
        open: &OpenMove,
    ) -> Option<Fit> {
        let Walks { spans, convention, .. } = &self.walks;
        match clause {
            Clause::Phrase(phrase) => spans
                .vocabulary
                .names(phrase, from, open, convention.by_rival_names)
                .then_some(Fit::Full),
            Clause::Crossing(crossing) => {
                crossing.fit(spans.puzzle, before, [from, &open.to], convention.banks_swapped)
            }
        }
    }

    /// A clause stands for every open move that agrees with it.
    fn named_move(&mut self, clause: &Rc<Clause>, may_restate: bool) -> Result<()> {
        let (position @ Position { here, form, .. }, spans) = (self.position, self.walks.spans);
        if position.is_vague()
            || (self.walks.convention.names_follow && position.written.or(*form).is_some())
        {
            return Ok(());
        }
        // In "(0,2) back", the way is that of the same move.
        let runs_on = position.written.is_none()
            && position.name.is_some()
            && spans.text.has("adds-to-a-move", self.span.range.start);
        let mut is_open = false;
        for open in spans.vocabulary.open_moves(here)?.iter() {
            if let Some(fit) = self.fit(clause, position.before.as_deref(), here, open) {
                let next = Position {
                    before: Some(here.clone()),
                    form: *form,
                    name: Some((clause.clone(), fit)),
                    ..Position::at(&open.to)
                };
                if fit == Fit::Full || !runs_on {
                    self.make_a_move(Some(open.cost), next, fit == Fit::Full);
                }
                is_open = true;
            }
        }
        if !is_open {
            let is_sure = spans.vocabulary.is_clear(clause, here)
                && !may_restate
                && !self.is(here, Status::Goal);
            self.fail(Fault::Impossible(spans.quote(self.span)), is_sure, false);
        }
        Ok(())
    }

    /// It tells whether the clause could be other words for that move.
    fn name_the_last_move(&mut self, clause: &Rc<Clause>) -> Result<bool> {
        let (position, spans) = (self.position, self.walks.spans);
        let Some(before) = &position.before else {
            return Ok(false);
        };
        let moves = spans.vocabulary.open_moves(before)?;
        let fit = moves
            .iter()
            .filter(|open| open.to == position.here)
            .find_map(|open| self.fit(clause, None, before, open));
        let has = |mark| spans.text.has(mark, self.span.range.start);
        let name = match (&position.name, fit) {
            (None, _) if !self.walks.convention.names_follow => None,
            (None, None) => {
                let fault =
                    Fault::Misnamed { name: spans.quote(self.span), to: position.here.clone() };
                self.fail(fault, spans.vocabulary.is_clear(clause, before), true);
                None
            }
            (None, Some(fit)) => Some((clause.clone(), fit)),
            (Some((first, own)), Some(fit))
                if first != clause
                    && (has("restates-a-move")
                        || ([*own, fit].contains(&Fit::Vague) && has("adds-to-a-move"))) =>
            {
                Some(if fit == Fit::Full { (clause.clone(), fit) } else { (first.clone(), *own) })
            }
            _ => None,
        };
        if name.is_some() {
            self.go(Position { name, ..position.clone() });
        }
        Ok(fit == Some(Fit::Full) && position.name.as_ref().is_none_or(|name| name.0 != *clause))
    }
}
