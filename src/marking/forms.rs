//! The forms in which one state is written.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Kind, Token, Typed};
use super::words::{self, has};
use crate::graph::{StateGraph, StateId};
use crate::puzzle::{FieldInfo, Lang, Member, Schema, plain};

/// Moves looked at to find the field that every move turns over.
const MOVES_TO_SAMPLE: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// So many values, told apart by their order.
    Values(usize),
    /// As this program writes it.
    Printed,
    Named,
    Present,
    /// `S0`, `S1`, …
    Numbered,
}

#[derive(Clone)]
pub struct Written<'t> {
    pub form: Form,
    pub values: Vec<&'t str>,
    /// In the other forms: each field's value, where it is given.
    pub fields: Vec<Option<i64>>,
}

pub struct Forms<'a> {
    pub graph: &'a StateGraph<'a>,
    pub schema: &'a Schema,
    pub start: Vec<i64>,
    /// The two-valued field that every move turns over.
    pub boat: Option<usize>,
    /// Those who cross between two banks, each with its field.
    pub members: Vec<(usize, &'a Member)>,
    member_names: FxHashMap<String, usize>,
    field_names: FxHashMap<String, usize>,
    symbols: FxHashSet<String>,
}

/// Each name and, where it belongs to no other, its first letter.
fn with_initials(names: Vec<(String, usize)>) -> FxHashMap<String, usize> {
    let mut initials = FxHashMap::<String, Option<usize>>::default();
    for (name, index) in names
        .iter()
        .filter(|(name, _)| name.is_ascii() && !name.is_empty())
    {
        let owner = initials.entry(name[..1].to_owned()).or_insert(Some(*index));
        *owner = owner.filter(|owner| owner == index);
    }
    initials
        .into_iter()
        .filter_map(|(initial, owner)| Some((initial, owner?)))
        .chain(names)
        .collect()
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

impl<'a> Forms<'a> {
    pub fn new(graph: &'a StateGraph<'a>) -> Self {
        let schema = graph.puzzle().schema();
        let moves = || {
            graph
                .ids()
                .flat_map(|from| graph.successors(from).map(move |to| (from, to)))
                .take(MOVES_TO_SAMPLE)
        };
        let turns_over = |info: &FieldInfo| {
            info.range == (0..=1)
                && moves().all(|(from, to)| {
                    info.field.get(graph.state(from)) != info.field.get(graph.state(to))
                })
        };
        let boat = schema
            .fields
            .iter()
            .rposition(turns_over)
            .filter(|_| graph.transition_count() > 0 && schema.fields.len() > 1);
        let crossing = schema
            .sides
            .iter()
            .filter(|sides| sides.places.len() == 2)
            .flat_map(|sides| &sides.members);
        let members: Vec<_> = crossing
            .filter_map(|member| {
                Some((
                    schema
                        .fields
                        .iter()
                        .position(|info| info.field == member.field)?,
                    member,
                ))
            })
            .collect();
        let key = |name: &str| plain(name).to_ascii_lowercase();
        let named = || {
            members
                .iter()
                .map(|(_, member)| key(member.name.get(Lang::En)))
        };
        let own_names = schema.fields.iter().map(|info| key(&info.name)).zip(0..);
        let field_names = with_initials(
            named()
                .zip(members.iter().map(|member| member.0))
                .chain(own_names)
                .collect(),
        );
        let mut symbols = FxHashSet::default();
        for info in &schema.fields {
            for choice in &info.choices {
                symbols.extend(
                    [choice.symbol.as_str()]
                        .into_iter()
                        .chain(choice.name.both())
                        .chain(choice.alias)
                        .chain(choice.unabridged.as_deref())
                        .map(key),
                );
            }
            let others = if info.has_blank {
                vec!["* _ x # □"]
            } else if info.range == (0..=1) && schema.names.is_none() {
                [words::BANKS, words::TRUTHS].concat()
            } else {
                Vec::new()
            };
            symbols.extend(
                others
                    .iter()
                    .flat_map(|list| list.split(' '))
                    .map(String::from),
            );
        }
        Self {
            graph,
            schema,
            start: schema.unpack(graph.state(StateId::START)),
            boat,
            member_names: with_initials(named().zip(0..).collect()),
            members,
            field_names,
            symbols,
        }
    }

    pub fn is_value(&self, text: &str) -> bool {
        text.parse::<i64>().is_ok()
            || self.symbols.contains(text)
            || (text.bytes().any(|byte| byte.is_ascii_uppercase())
                && self.symbols.contains(&text.to_ascii_lowercase()))
    }

    /// How many of the word's characters are no values.
    pub fn strays(&self, word: &str) -> usize {
        characters(word).filter(|c| !self.is_value(c)).count()
    }

    /// Whether the token can be part of a state.
    pub fn knows(&self, token: &Token) -> bool {
        token.kind == Kind::Number
            || self.symbols.contains(token.key)
            || self.strays(token.text) == 0
            || (self.schema.names.is_none() && self.field(token.key).is_some())
            || self.company(token).is_some()
            || (token.key == "nobody" && !self.members.is_empty())
    }

    /// A field's value, also from a word for a bank or a truth value.
    pub fn value(&self, field: usize, text: &str) -> crate::Result<i64> {
        let info = &self.schema.fields[field];
        info.read(text).or_else(|error| {
            let word = text.to_ascii_lowercase();
            let place = |lists: [&str; 2]| {
                lists
                    .iter()
                    .position(|list| has(list, &word))
                    .map(|place| place as i64)
            };
            let bank = place(words::BANKS).map(|side| side ^ self.start[field]);
            let digit = word.parse().ok().filter(|digit| (0..=1).contains(digit));
            bank.or(place(words::TRUTHS))
                .or(digit)
                .filter(|_| info.range == (0..=1))
                .ok_or(error)
        })
    }

    /// Also from a program's variable, as in `left_m` or `ML`.
    fn field(&self, key: &str) -> Option<usize> {
        let named = |name: &str| self.field_names.get(name).copied();
        let long = || {
            self.graph
                .puzzle()
                .lesson()
                .nicknames()
                .iter()
                .find(|(_, others)| key.split('_').any(|part| has(others, part)))
                .and_then(|(name, _)| named(name))
        };
        named(key).or_else(|| {
            let is_far = key.contains("right");
            let short = || named(key.strip_suffix('l')?).filter(|_| key.len() == 2);
            if key.contains('_') && !is_far {
                key.split('_').find_map(named).or_else(long)
            } else {
                short()
            }
        })
    }

    /// Those whom one word names, each with a number: `goat`, `FWGC`, `2M1C`.
    pub fn company(&self, token: &Token) -> Option<Vec<(usize, i64)>> {
        if let Some(&member) = self.member_names.get(token.key) {
            return Some(vec![(member, 1)]);
        }
        if token.kind != Kind::Word
            || !(token.has_digit() || token.text.bytes().all(|byte| byte.is_ascii_uppercase()))
        {
            return None;
        }
        let counted = token
            .key
            .split_inclusive(|c: char| !c.is_ascii_digit())
            .map(|part| {
                let name = part.trim_start_matches(|c: char| c.is_ascii_digit());
                let count = &part[..part.len() - name.len()];
                Some((
                    *self.member_names.get(name)?,
                    if count.is_empty() {
                        1
                    } else {
                        count.parse::<u32>().ok()?.into()
                    },
                ))
            });
        counted.collect()
    }

    pub fn read<'t>(&self, typed: &Typed, tokens: &[Token<'t>]) -> Option<Written<'t>> {
        let said: Vec<_> = tokens
            .iter()
            .filter(|token| token.says_something())
            .collect();
        let known = |form, fields| Written {
            form,
            values: Vec::new(),
            fields,
        };
        let whole = |form, state: &[u64]| {
            known(
                form,
                self.schema.unpack(state).into_iter().map(Some).collect(),
            )
        };
        let text = typed.under(tokens);
        let is_printed = match self.schema.names {
            Some(_) => said.len() == 1 && self.symbols.contains(said[0].key),
            None => text.contains('|') || (text.starts_with('{') && !self.schema.facts.is_empty()),
        };
        if is_printed
            && let Ok(state) = self.schema.parse(if self.schema.names.is_some() {
                said[0].text
            } else {
                text
            })
        {
            return Some(whole(Form::Printed, &state));
        }
        if let [only] = said[..]
            && self.graph.is_whole
            && let Some(number) = only
                .key
                .strip_prefix('s')
                .and_then(|digits| digits.parse::<usize>().ok())
            && let Some(id) = self.graph.ids().nth(number)
        {
            return Some(whole(Form::Numbered, self.graph.state(id)));
        }
        if self.schema.names.is_some() {
            return None;
        }
        let values = || {
            self.values(&said).map(|values| Written {
                form: Form::Values(values.len()),
                values,
                fields: Vec::new(),
            })
        };
        if !said.is_empty() && said.iter().all(|token| token.kind == Kind::Number) {
            return values();
        }
        self.named(&said)
            .map(|fields| known(Form::Named, fields))
            .or_else(|| {
                self.present(tokens)
                    .map(|fields| known(Form::Present, fields))
            })
            .or_else(values)
    }

    fn values<'t>(&self, said: &[&Token<'t>]) -> Option<Vec<&'t str>> {
        let fields = self.schema.fields.len();
        let crowds = self
            .members
            .iter()
            .filter(|(_, member)| member.crowd.is_some())
            .count();
        let is_a_width = |count: usize| {
            count == fields
                || (self.boat.is_some()
                    && count > 1
                    && (count + 1 == fields
                        || (crowds > 0 && (count == fields + crowds || count == 2 * fields))))
        };
        if is_a_width(said.len())
            && said.iter().all(|token| self.is_value(token.key))
            && (said.len() == fields
                || !self.schema.is_compact()
                || said
                    .iter()
                    .all(|token| token.kind == Kind::Word || token.text.len() == 1))
        {
            return Some(
                said.iter()
                    .map(|token| {
                        if token.key.eq_ignore_ascii_case(token.text) {
                            token.text
                        } else {
                            token.key
                        }
                    })
                    .collect(),
            );
        }
        // Runs of one length are the rows of a board.
        let is_even = said
            .windows(2)
            .all(|pair| pair[0].text.len() == pair[1].text.len());
        let values: Vec<_> = said
            .iter()
            .flat_map(|token| characters(token.text))
            .collect();
        // Many an English word is made of the letters for banks.
        let is_prose = said.iter().any(|token| {
            token.text.bytes().all(|byte| byte.is_ascii_lowercase())
                && characters(token.text)
                    .any(|c| self.schema.fields.iter().all(|info| info.read(c).is_err()))
        });
        let is_whole = values.len() == fields || (said.len() == 1 && is_a_width(values.len()));
        (is_even && is_whole && !is_prose && values.iter().all(|value| self.is_value(value)))
            .then_some(values)
    }

    fn named(&self, said: &[&Token]) -> Option<Vec<Option<i64>>> {
        let mut fields = vec![None; self.schema.fields.len()];
        for pair in said.chunks(2) {
            let [name, value] = pair else { return None };
            let field = self.field(name.key)?;
            let read = self
                .value(field, value.text)
                .or_else(|_| self.value(field, value.key))
                .ok()?;
            if fields[field].replace(read).is_some() {
                return None;
            }
        }
        let is_whole = fields.iter().zip(0..).all(|(value, field)| {
            value.is_some()
                || (Some(field) == self.boat
                    && self
                        .members
                        .iter()
                        .any(|(_, member)| member.crowd.is_some()))
        });
        (is_whole && !said.is_empty()).then_some(fields)
    }

    /// The names of those on the first bank, and perhaps of those on the other.
    fn present(&self, tokens: &[Token]) -> Option<Vec<Option<i64>>> {
        let places = &self
            .schema
            .sides
            .as_ref()
            .filter(|_| self.members.len() == self.schema.fields.len())?
            .places;
        let mut counts = vec![[0_i64; 2]; self.members.len()];
        let (mut side, mut has_both, mut number, mut is_said) =
            (0, false, None, tokens.first()?.text == "{");
        for (at, token) in tokens.iter().enumerate() {
            let is_next_group = token.kind == Kind::Open
                && tokens[..at].iter().any(|token| token.kind == Kind::Close);
            match (token.kind, self.company(token)) {
                (Kind::Number, _) if number.is_none() => number = token.key.parse::<u32>().ok(),
                (_, Some(company)) => {
                    let times = i64::from(number.take().unwrap_or(1));
                    company.iter().for_each(|&(member, count)| {
                        counts[member][side] =
                            counts[member][side].saturating_add(count.saturating_mul(times))
                    });
                    is_said = true;
                }
                _ if token.key == "nobody" => is_said = true,
                _ if token.kind == Kind::Bar
                    || is_next_group
                    || (token.text.len() > 1 && token.is_in(words::BANKS[1])) =>
                {
                    (side, has_both) = (1, true)
                }
                _ if token.text.len() > 1 && token.is_in(words::BANKS[0]) => side = 0,
                _ if token.says_something() && !token.is_in(words::COUNTERS) => return None,
                _ => {}
            }
        }
        let has_crowds = self
            .members
            .iter()
            .any(|(_, member)| member.crowd.is_some());
        let mut fields = vec![None; self.members.len()];
        for (&(field, member), [here, there]) in self.members.iter().zip(counts) {
            let size = member.crowd.unwrap_or(1);
            if has_crowds && Some(field) == self.boat && here == 0 && there == 0 {
                continue;
            }
            if here > size || (has_both && there != size - here) {
                return None;
            }
            fields[field] = Some(if member.crowd.is_some() {
                here
            } else {
                places[usize::from(here == 0)].1
            });
        }
        (is_said && number.is_none()).then_some(fields)
    }
}
