//! The moves that are open in a state, what they are called, and whether a clause names one.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::conventions::Order;
use super::crossing::Crossing;
use super::lexicon::Lexicon;
use super::pattern::{Match, Text};
use super::puzzle_info::PuzzleInfo;
use super::sense::Sense;
use super::tokens::Typed;
use crate::error::Result;
use crate::graph::StateGraph;
use crate::message::option;
use crate::problem::Problem;
use crate::puzzle::{Action, Lang, Moves, State};

/// The moves whose names are learnt.
const SAMPLE: usize = 1_500;

/// What the words for one move say.
#[derive(PartialEq)]
pub enum Clause {
    Phrase(Phrase),
    Crossing(Crossing),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Kind {
    Word,
    Number,
    /// A place or another value of a field.
    Value,
}

#[derive(PartialEq)]
struct Term {
    kind: Kind,
    key: String,
    /// `from`, `to`, or else `term`.
    role: &'static str,
}

/// The words, then the numbers, then the places of a move's name.
#[derive(PartialEq)]
pub struct Phrase(Vec<Term>);

impl Phrase {
    /// `Goto(a,c)` and `Goto(b,a)` have one shape.
    fn shape(&self) -> Vec<(Kind, String)> {
        let kept = |term: &Term| {
            if term.kind == Kind::Word { term.key.clone() } else { String::new() }
        };
        self.0.iter().map(|term| (term.kind, kept(term))).collect()
    }

    /// Numbers or letters and nothing more, which could as well be a state.
    pub fn is_bare(&self) -> bool {
        self.0.iter().all(|term| term.kind != Kind::Word && term.role == "term")
    }

    fn says(&self, name: &Self) -> bool {
        let agrees = |(said, own): (&Term, &Term)| {
            said.key == own.key
                && match (said.role, own.role) {
                    // Pushing the banana is not pushing to it.
                    ("term", "to") => own.kind != Kind::Word,
                    // "From c" does not say "Goto c", and `P-20` is not `P20`.
                    ("from", "term") if said.kind == Kind::Word => false,
                    ("from", "term") => {
                        self.0.iter().filter(|term| term.kind == said.kind).count() > 1
                    }
                    ("to", "term") => said.kind != Kind::Number,
                    (said, own) => said == own || said == "term",
                }
        };
        self.0.len() == name.0.len() && self.0.iter().zip(&name.0).all(agrees)
    }
}

pub struct OpenMove {
    pub to: Vec<u64>,
    pub cost: u64,
    action: Action,
    /// Its own, and those under the rival convention.
    names: [OnceCell<Vec<Phrase>>; 2],
}

/// A puzzle's words, and the names of its moves.
pub struct Vocabulary<'a> {
    pub puzzle: PuzzleInfo<'a>,
    pub lexicon: Lexicon,
    /// The order of the fields that was asked for.
    pub order: Option<Order>,
    /// In a rule file's names any word may be an argument, so that none may move.
    keeps_word_order: bool,
    /// The names of the moves in the sample, by their shape.
    names: FxHashMap<Vec<(Kind, String)>, Vec<Phrase>>,
    open: RefCell<FxHashMap<Vec<u64>, Rc<[OpenMove]>>>,
}

/// A saying with and without each part that stands in square brackets.
fn variants(saying: &str) -> Vec<String> {
    let [before, optional, after] = saying.splitn(3, ['[', ']']).collect::<Vec<_>>()[..] else {
        return vec![saying.to_owned()];
    };
    let both = |rest: String| [format!("{before}{optional}{rest}"), format!("{before}{rest}")];
    variants(after).into_iter().flat_map(both).collect()
}

/// Each text that names a move, and whether it is a label.
fn texts(graph: &StateGraph, from: &State, action: Action) -> Vec<(bool, String)> {
    let (puzzle, lesson) = (graph.puzzle(), graph.puzzle().lesson());
    let labels = [Lang::En, Lang::Zh].map(|lang| puzzle.move_label(from, action, lang));
    let mut others =
        [Lang::En, Lang::Zh].map(|lang| puzzle.move_description(from, action, lang)).to_vec();
    others.extend(lesson.other_names(from, action));
    others.extend(lesson.sayings(from, action).iter().flat_map(|saying| variants(saying)));
    // A rule's name may stand before its label.
    let kind = lesson
        .kinds()
        .into_iter()
        .nth(lesson.kind_of(action))
        .filter(|_| lesson.nicknames().is_empty());
    others.extend(kind.map(|kind| format!("{} {}", kind.get(Lang::En), labels[0])));
    let others = others.into_iter().map(|name| (false, name));
    others.chain(labels.map(|label| (true, label))).collect()
}

impl<'a> Vocabulary<'a> {
    /// `fields` is the order in which answers write them.
    pub fn new(problem: &'a Problem, fields: Option<&str>, reads_lists: bool) -> Result<Self> {
        let graph = problem.outset()?.graph();
        let puzzle = PuzzleInfo::new(graph, reads_lists);
        let order = fields.map(|typed| puzzle.order(typed)).transpose();
        // Spread over the graph, since some moves are made only late.
        let spread =
            graph.ids().step_by(graph.transition_count() / SAMPLE + 1).chain(graph.ids().take(20));
        let moves = spread.flat_map(|id| graph.transitions(id).into_iter().flatten().take(SAMPLE));
        let sample: BTreeSet<_> = moves
            .take(2 * SAMPLE)
            .flat_map(|one| texts(graph, graph.state(one.from), one.action))
            .collect();
        let mut vocabulary = Self {
            lexicon: Lexicon::new(&puzzle),
            order: order.map_err(|error| error.context(option("fields")).about("fields"))?,
            keeps_word_order: graph.puzzle().lesson().nicknames().is_empty(),
            puzzle,
            names: FxHashMap::default(),
            open: RefCell::default(),
        };
        for (is_a_label, text) in &sample {
            vocabulary.lexicon.learn(text, *is_a_label, &vocabulary.puzzle);
        }
        for (_, text) in sample.iter().filter(|_| !reads_lists) {
            if let Some(name) = vocabulary.name(text) {
                vocabulary.names.entry(name.shape()).or_default().push(name);
            }
        }
        Ok(vocabulary)
    }

    pub fn text<'t>(&'t self, typed: &'t Typed) -> Text<'t> {
        Text::new(self.lexicon.words(typed), &self.puzzle)
    }

    fn name(&self, name: &str) -> Option<Phrase> {
        let typed = Typed::new(name);
        let text = self.text(&typed);
        text.matches("name-of-a-move", 0).first().map(|found| self.phrase(&text, found))
    }

    fn phrase(&self, text: &Text, found: &Match) -> Phrase {
        let term = |&(role, at): &(&'static str, usize)| {
            let word = &text.words[at];
            let kind = match word.sense {
                Sense::Number => Kind::Number,
                _ if word.is_value || (word.field.is_some() && word.key.len() == 1) => Kind::Value,
                _ => Kind::Word,
            };
            Term { kind, key: word.key.to_owned(), role }
        };
        let mut terms: Vec<_> = found
            .roles
            .iter()
            .filter(|(role, _)| ["from", "to", "term"].contains(role))
            .map(term)
            .collect();
        // "To B from A" is "from A to B".
        let place = |role| terms.iter().position(|term| term.role == role);
        if let Some((to, from)) = place("to").zip(place("from")).filter(|(to, from)| to < from) {
            terms[to..=from].rotate_right(1);
        }
        terms.sort_by_key(|term| {
            (
                term.kind,
                (term.kind == Kind::Word && !self.keeps_word_order).then(|| term.key.clone()),
            )
        });
        Phrase(terms)
    }

    /// None unless the words are built as some move's name is, whatever their numbers and places.
    pub fn clause(&self, text: &Text, found: &Match) -> Option<Clause> {
        let phrase = self.phrase(text, found);
        self.names.contains_key(&phrase.shape()).then_some(Clause::Phrase(phrase))
    }

    /// The cheapest first.
    pub fn open_moves(&self, from: &State) -> Result<Rc<[OpenMove]>> {
        if let Some(known) = self.open.borrow().get(from) {
            return Ok(known.clone());
        }
        let mut moves = Moves::default();
        self.puzzle.graph.puzzle().moves(from, &mut moves)?;
        let open = |(index, to): (usize, &State)| OpenMove {
            to: to.to_vec(),
            cost: moves.cost(index),
            action: moves.actions[index],
            names: Default::default(),
        };
        let mut all: Vec<_> = moves.states.chunks(from.len()).enumerate().map(open).collect();
        all.sort_by_key(|open| open.cost);
        Ok(self.open.borrow_mut().entry(from.to_vec()).or_insert(all.into()).clone())
    }

    /// The least cost of a move between two states.
    pub fn joining(&self, from: &State, to: &State) -> Result<Option<u64>> {
        Ok(self.open_moves(from)?.iter().find(|open| open.to == to).map(|open| open.cost))
    }

    /// By rival names, a tile's direction stands for the blank's.
    pub fn names(
        &self,
        phrase: &Phrase,
        from: &State,
        open: &OpenMove,
        by_rival_names: bool,
    ) -> bool {
        let names = open.names[usize::from(by_rival_names)].get_or_init(|| {
            let graph = self.puzzle.graph;
            let texts: BTreeSet<_> = if by_rival_names {
                let sayings = graph.puzzle().lesson().rival_sayings(from, open.action);
                sayings.iter().flat_map(|saying| variants(saying)).collect()
            } else {
                texts(graph, from, open.action).into_iter().map(|(_, text)| text).collect()
            };
            texts.iter().filter_map(|text| self.name(text)).collect()
        });
        names.iter().any(|name| phrase.says(name))
    }

    /// Whether it is surely a fault that no move from here fits the clause.
    pub fn is_clear(&self, clause: &Clause, here: &State) -> bool {
        match clause {
            Clause::Phrase(phrase) => {
                self.names[&phrase.shape()].iter().any(|name| phrase.says(name))
            }
            Clause::Crossing(crossing) => crossing.is_clear(&self.puzzle, here),
        }
    }
}
