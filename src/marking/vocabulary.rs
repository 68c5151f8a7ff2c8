//! The words of one puzzle, and the names of its moves.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cast::Cast;
use super::claims::Phrase;
use super::lexicon::Lexicon;
use super::tokens::Typed;
use crate::error::Result;
use crate::graph::StateGraph;
use crate::puzzle::{Action, Lang, Moves, State};

/// The moves whose names are learnt.
const SAMPLE: usize = 1_500;

/// A move that is open in some state.
pub struct Named {
    pub to: Vec<u64>,
    pub cost: u64,
    pub names: Vec<Phrase>,
    /// Its names under conventions that the reader does not follow.
    pub rivals: Vec<Phrase>,
}

pub struct Vocabulary<'a> {
    pub cast: Cast<'a>,
    pub lexicon: Lexicon,
    /// The names of the moves in the sample, and their shapes.
    names: Vec<Phrase>,
    shapes: Vec<Phrase>,
    known: RefCell<FxHashMap<Vec<u64>, Rc<[Named]>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Source {
    Label,
    Description,
    Pattern,
}

fn texts(cast: &Cast, from: &State, action: Action) -> Vec<(Source, String)> {
    let puzzle = cast.graph.puzzle();
    let (lesson, mut texts) = (puzzle.lesson(), Vec::new());
    for lang in [Lang::En, Lang::Zh] {
        texts.push((Source::Label, puzzle.move_label(from, action, lang)));
        texts.push((
            Source::Description,
            puzzle.move_description(from, action, lang),
        ));
    }
    let others = lesson
        .other_names(from, action)
        .into_iter()
        .chain(lesson.sayings(from, action));
    texts.extend(others.map(|name| (Source::Pattern, name)));
    // A rule's name may stand before its label.
    let kind = lesson
        .kinds()
        .into_iter()
        .nth(lesson.kind_of(action))
        .filter(|_| lesson.nicknames().is_empty());
    let named = kind.map(|kind| format!("[{}] {}", kind.get(Lang::En), texts[0].1));
    texts.extend(named.map(|name| (Source::Pattern, name)));
    texts
}

impl<'a> Vocabulary<'a> {
    pub fn new(graph: &'a StateGraph<'a>) -> Self {
        let cast = Cast::new(graph);
        let mut lexicon = Lexicon::new(&cast);
        // Spread over the graph, since some moves are made only late.
        let spread = graph.ids().step_by(graph.transition_count() / SAMPLE + 1);
        let moves = spread.chain(graph.ids().take(20)).flat_map(|id| {
            let transitions = graph.transitions(id).into_iter().flatten();
            transitions
                .take(SAMPLE)
                .map(move |transition| (id, transition.action))
        });
        let sample = moves
            .take(2 * SAMPLE)
            .flat_map(|(id, action)| texts(&cast, graph.state(id), action));
        let mut sample = Vec::from_iter(sample.collect::<FxHashSet<_>>());
        sample.sort();
        for (source, text) in &sample {
            lexicon.learn(text, *source == Source::Label, &cast);
        }
        let mut vocabulary = Self {
            cast,
            lexicon,
            names: Vec::new(),
            shapes: Vec::new(),
            known: RefCell::default(),
        };
        vocabulary.names = sample
            .iter()
            .filter_map(|text| vocabulary.name(text))
            .collect();
        let shapes: FxHashSet<_> = vocabulary.names.iter().map(Phrase::shape).collect();
        vocabulary.shapes = shapes.into_iter().collect();
        vocabulary
    }

    fn name(&self, (source, text): &(Source, String)) -> Option<Phrase> {
        let typed = Typed::new(text);
        let phrase = self.cast.phrase(
            &self.lexicon.words(&typed),
            true,
            *source == Source::Pattern,
        )?;
        // "From S to A" is read as two of a graph's states.
        (self.cast.schema.names.is_none() || !phrase.is_only_values()).then_some(phrase)
    }

    /// Whether it is built as some move's name is, whatever its numbers and places.
    pub fn could_be_a_move(&self, said: &Phrase) -> bool {
        let shape = said.shape();
        match said.has_terms() {
            true => {
                said.crew.is_empty() && self.shapes.iter().any(|name| shape.says(name))
                    || self.is_a_move(said)
            }
            false => self.cast.boat.is_some(),
        }
    }

    /// Whether it names a move that is open somewhere.
    pub fn is_a_move(&self, said: &Phrase) -> bool {
        self.names.iter().any(|name| said.says(name))
    }

    /// Whether the boat, if there is one, has left the bank where it began.
    pub fn is_away(&self, state: &State) -> Option<bool> {
        let boat = self.cast.boat?;
        Some(self.cast.schema.fields[boat].field.get(state) != self.cast.start[boat])
    }

    /// Those whom a crossing takes along.
    fn crew(&self, from: &State, to: &State) -> Option<Phrase> {
        let boat = self.cast.boat.filter(|_| !self.cast.members.is_empty())?;
        let passengers = self.cast.members.iter().filter(|member| member.0 != boat);
        let counted = passengers.map(|(field, member)| {
            (
                *field,
                (member.field.get(from) - member.field.get(to)).abs(),
            )
        });
        let mut crew: Vec<_> = counted.filter(|member| member.1 > 0).collect();
        crew.sort_unstable();
        Some(Phrase::of_crew(crew))
    }

    pub fn moves_from(&self, from: &State) -> Result<Rc<[Named]>> {
        if let Some(known) = self.known.borrow().get(from) {
            return Ok(known.clone());
        }
        let (puzzle, mut moves) = (self.cast.graph.puzzle(), Moves::default());
        puzzle.moves(from, &mut moves)?;
        let named = |(index, (&action, to)): (usize, (&Action, &State))| {
            let texts = texts(&self.cast, from, action);
            let rivals = puzzle.lesson().rival_sayings(from, action).into_iter();
            Named {
                to: to.to_vec(),
                cost: moves.cost(index),
                names: texts
                    .iter()
                    .filter_map(|text| self.name(text))
                    .chain(self.crew(from, to))
                    .collect(),
                rivals: rivals
                    .filter_map(|name| self.name(&(Source::Pattern, name)))
                    .collect(),
            }
        };
        let all = moves.actions.iter().zip(moves.states.chunks(from.len()));
        let all: Rc<[Named]> = all.enumerate().map(named).collect();
        self.known.borrow_mut().insert(from.to_vec(), all.clone());
        Ok(all)
    }
}
