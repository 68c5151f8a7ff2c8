//! Reads states that need not form a path: an order of expansion, or the nodes of a diagram.

use super::conventions::{Begin, Convention, Order};
use super::moves::Vocabulary;
use super::spans::Spans;
use super::states::Form;
use super::tokens::Typed;
use super::trail::Trail;
use super::walk::Walks;
use crate::error::{Error, Result};
use crate::problem::Problem;

type States = Vec<Vec<u64>>;
/// The error comes with the number of the first text that has no state in the form of those before it.
type Listed<T = States> = Result<T, (usize, Error)>;

pub struct StateReader<'a> {
    vocabulary: Vocabulary<'a>,
    start: Vec<u64>,
}

impl<'a> StateReader<'a> {
    /// `fields` is the order in which answers write them.
    pub fn new(problem: &'a Problem, fields: Option<&str>) -> Result<Self> {
        Ok(Self { vocabulary: Vocabulary::new(problem, fields, true)?, start: problem.start() })
    }

    /// Takes the order of the fields from the values' names, unless one was given or they leave it open.
    pub fn heed_names(&mut self, names: &[String]) {
        let puzzle = &self.vocabulary.puzzle;
        let is_one_short = names.len() + 1 == puzzle.schema.fields.len();
        let (mut order, mut gap) =
            (Order::from_iter(puzzle.constant.filter(|_| is_one_short)), None);
        for name in names {
            let typed = Typed::new(name);
            let words = Spans::new(&self.vocabulary, &typed).text.words;
            match words.iter().filter_map(|word| word.field).find(|field| !order.contains(field)) {
                Some(field) => order.push(field),
                None => gap = gap.or(Some(order.len())),
            }
        }
        // One name may be unknown. But `a`, `b` and `c` are not the initials of anything.
        let has_letters = names.iter().any(|name| name.len() == 1);
        let unnamed = puzzle.usual_order().into_iter().find(|field| !order.contains(field));
        if let Some((gap, field)) =
            gap.zip(unnamed).filter(|_| !has_letters || unnamed == puzzle.boat)
        {
            order.insert(gap, field);
        }
        if puzzle.is_an_order(&order) {
            self.vocabulary.order.get_or_insert(order);
        }
    }

    /// The states of an order of expansion. A path beside it is passed over.
    pub fn order(&self, text: &str) -> Result<States> {
        self.read(&[text], false).map_err(|(_, error)| error)
    }

    /// One state from each text, all in one form.
    pub fn each(&self, texts: &[&str]) -> Listed {
        let parsed: Result<States> =
            texts.iter().map(|text| self.vocabulary.puzzle.schema.parse(text)).collect();
        match parsed {
            Ok(states)
                if self.vocabulary.order.is_none()
                    && states.first().is_none_or(|first| *first == self.start) =>
            {
                Ok(states)
            }
            _ => self.read(texts, true),
        }
    }

    /// Another order of the fields, if none was given, in which the texts are states that pass the test.
    pub fn order_that_gives(
        &self,
        texts: &[&str],
        is_right: impl Fn(&States) -> bool,
    ) -> Option<String> {
        let Vocabulary { puzzle, order: None, .. } = &self.vocabulary else {
            return None;
        };
        let typed: Vec<_> = texts.iter().copied().map(Typed::new).collect();
        let all: Vec<_> = typed.iter().map(|typed| Spans::new(&self.vocabulary, typed)).collect();
        let fits =
            |order: &&Order| self.in_order(&all, order, true).is_ok_and(|states| is_right(&states));
        puzzle.orders()[1..].iter().find(fits).map(|order| puzzle.order_in_words(order))
    }

    /// The reading that begins at the start, or else holds it, or else is the plainest.
    fn in_order<'s>(&self, all: &'s [Spans<'s>], order: &Order, is_one_each: bool) -> Listed {
        let mut found = Vec::new();
        for convention in self.vocabulary.puzzle.conventions(order, Begin::Anywhere) {
            found.extend(readings(all, &convention, is_one_each)?);
        }
        // Only the start can tell that the numbers count those who have crossed.
        if self.vocabulary.puzzle.has_crowds() {
            let mirrored = Vec::from_iter(found.iter().map(|states| self.counted_across(states)));
            found.extend(mirrored.into_iter().filter(|states| states[0] == self.start));
        }
        found.sort_by_key(|states| (states[0] != self.start, !states.contains(&self.start)));
        Ok(found.swap_remove(0))
    }

    /// The same states, with each crowd counted on the other bank.
    fn counted_across(&self, states: &States) -> States {
        let (puzzle, mut states) = (&self.vocabulary.puzzle, states.clone());
        let fields = puzzle.schema.fields.iter().enumerate();
        for (_, info) in fields.filter(|&(field, _)| puzzle.is_a_crowd(Some(field))) {
            for state in &mut states {
                let across = info.range.end() - info.field.get(state);
                info.field.set(state, across);
            }
        }
        states
    }

    /// Another order of the fields is taken only where the values make no sense in the usual one.
    fn read(&self, texts: &[&str], is_one_each: bool) -> Listed {
        let Vocabulary { puzzle, order, .. } = &self.vocabulary;
        let typed: Vec<_> = texts.iter().copied().map(Typed::new).collect();
        let all: Vec<_> = typed.iter().map(|typed| Spans::new(&self.vocabulary, typed)).collect();
        let given = order.clone().or_else(|| puzzle.legend(&all[0].text));
        self.in_order(&all, given.as_ref().unwrap_or(&puzzle.usual_order()), is_one_each).or_else(
            |error| {
                let others = puzzle.orders().into_iter().filter(|_| given.is_none());
                let mut others =
                    others.filter_map(|order| self.in_order(&all, &order, is_one_each).ok());
                others.find(|states| states.len() > 1 && states.contains(&self.start)).ok_or(error)
            },
        )
    }
}

/// The states of all the texts, in each form that they share. There is at least one.
fn readings<'s>(
    all: &'s [Spans<'s>],
    convention: &Convention,
    is_one_each: bool,
) -> Listed<Vec<States>> {
    let mut shared = Vec::new();
    for (index, spans) in all.iter().enumerate() {
        let walks = Walks::search(spans, convention.clone()).map_err(|error| (index, error))?;
        let mut own: Vec<(Option<Form>, States)> = Vec::new();
        for trail in walks.paths().map(|last| Trail::new(&walks, last)) {
            let is_alone = trail.path().len() == 1 && !trail.has_asides();
            // Only the plainest walk of a form counts, since another may pass over a state.
            if (is_alone || !is_one_each) && own.iter().all(|(form, _)| *form != trail.form) {
                own.push((
                    trail.form,
                    trail.path().iter().map(|(state, _)| state.clone()).collect(),
                ));
            }
        }
        if index == 0 {
            shared = own;
        } else {
            shared.retain_mut(|(form, states)| {
                let other = own.iter_mut().find(|other| other.0 == *form);
                other.map(|other| states.append(&mut other.1)).is_some()
            });
        }
        if shared.is_empty() {
            let is_stuck = walks.furthest < spans.text.words.len();
            return Err((index, walks.complaint(if is_stuck { walks.furthest } else { 0 })));
        }
    }
    Ok(shared.into_iter().map(|(_, states)| states).collect())
}
