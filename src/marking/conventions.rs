//! What holds for a whole answer, such as which field each of a state's values belongs to.

use super::pattern::Text;
use super::puzzle_info::PuzzleInfo;
use crate::error::{Error, Result, invalid};
use crate::puzzle::{plain, same_name, tokens};

/// With more fields, only the likeliest orders are tried.
const MOST_FIELDS_TO_SHUFFLE: usize = 5;

/// The field of each value. A field that comes again counts those on the other bank.
pub type Order = Vec<usize>;

/// Where the first state is.
#[derive(Clone, Copy, PartialEq)]
pub enum Begin {
    Start,
    /// The path is written backwards.
    Goal,
    Elsewhere,
    /// The states are a list, and need not be joined by moves.
    Anywhere,
}

#[derive(Clone)]
pub struct Convention {
    pub order: Order,
    /// The ways to write fields in that order: as they are, with one left out, or with both banks.
    pub arrangements: Vec<Order>,
    /// The answer begins on the right bank.
    pub banks_swapped: bool,
    pub begin: Begin,
    /// A move's name follows the state that it reaches.
    pub names_follow: bool,
    /// The directions in a sliding puzzle are the tiles', and not the blank's.
    pub by_rival_names: bool,
}

pub fn without(order: &Order, left_out: Option<usize>) -> Order {
    order.iter().copied().filter(|&field| Some(field) != left_out).collect()
}

fn shuffles(items: &[usize]) -> Vec<Order> {
    if items.len() < 2 {
        return vec![items.to_vec()];
    }
    let beginning_with = |at: usize| {
        let rests = shuffles(&[&items[..at], &items[at + 1..]].concat());
        rests.into_iter().map(move |rest| [vec![items[at]], rest].concat())
    };
    (0..items.len()).flat_map(beginning_with).collect()
}

impl PuzzleInfo<'_> {
    pub fn usual_order(&self) -> Order {
        (0..self.schema.fields.len()).collect()
    }

    /// From the names of the fields, with commas between them.
    pub fn order(&self, typed: &str) -> Result<Order> {
        let (fields, typed) = (&self.schema.fields, plain(typed));
        let names = || fields.iter().map(|info| info.name.as_str());
        let find = |name: &str| {
            let mut members = self.members.iter();
            let member = members
                .find(|(_, member)| member.name.both().iter().any(|known| same_name(known, name)));
            let field = names().position(|known| same_name(known, name));
            field
                .or(member.map(|member| member.0))
                .ok_or_else(|| Error::unknown(["field", "字段"], name, names()))
        };
        let listed = if typed.contains('[') {
            typed.split([',', ' ']).filter(|name| !name.is_empty()).collect()
        } else {
            tokens(&typed)
        };
        let mut order: Order = listed.into_iter().map(find).collect::<Result<_>>()?;
        order.extend(self.constant.filter(|field| !order.contains(field)));
        if !self.is_an_order(&order) {
            let names = self.order_in_words(&self.usual_order());
            return Err(invalid!(
                "name each field once: {names}",
                "每个字段应恰好出现一次：{names}"
            ));
        }
        Ok(order)
    }

    pub fn is_an_order(&self, order: &Order) -> bool {
        order.len() == self.schema.fields.len()
            && (0..order.len()).all(|field| order.contains(&field))
    }

    /// The order that the answer itself gives, as in `(C, M, B)`.
    pub fn legend(&self, text: &Text) -> Option<Order> {
        let named = (0..text.words.len()).filter(|&at| text.words[at].field.is_some());
        named.flat_map(|at| text.matches("legend", at)).find_map(|found| {
            let mut order: Order =
                found.places("field").filter_map(|at| text.words[at].field).collect();
            if let Some(boat) = self.boat.filter(|boat| self.has_crowds() && !order.contains(boat))
            {
                order.insert(boat.min(order.len()), boat);
            }
            self.is_an_order(&order).then_some(order)
        })
    }

    pub fn order_in_words(&self, order: &Order) -> String {
        order
            .iter()
            .map(|&field| self.schema.fields[field].name.as_str())
            .collect::<Vec<_>>()
            .join(",")
    }

    /// The usual one and, if there are banks, that which has them the other way round.
    pub fn conventions(&self, order: &Order, begin: Begin) -> Vec<Convention> {
        let (people, boat) = (without(order, self.boat), Vec::from_iter(self.boat));
        let mut all = vec![order.clone()];
        all.extend((self.boat.is_some() && people.len() > 1).then(|| people.clone()));
        all.extend(self.constant.map(|_| without(order, self.constant)));
        if self.boat.is_some() && self.has_crowds() {
            let in_pairs = Order::from_iter(people.iter().flat_map(|&field| [field; 2]));
            let with_both: [&[&[usize]]; 5] = [
                &[order, &people],
                &[&people, &people, &boat],
                &[order, order],
                &[&people, &people],
                &[&in_pairs, &boat],
            ];
            all.extend(with_both.map(<[_]>::concat));
        }
        let convention = |&banks_swapped| Convention {
            order: order.clone(),
            arrangements: all.clone(),
            banks_swapped,
            begin,
            names_follow: false,
            by_rival_names: false,
        };
        [false, true][..=boat.len()].iter().map(convention).collect()
    }

    /// All that are tried, the usual one first.
    pub fn orders(&self) -> Vec<Order> {
        let usual = self.usual_order();
        if usual.len() > MOST_FIELDS_TO_SHUFFLE {
            let (people, boat) = (without(&usual, self.boat), Vec::from_iter(self.boat));
            let reversed = usual.iter().rev().copied().collect();
            return vec![usual, [&boat[..], &people].concat(), [people, boat].concat(), reversed];
        }
        shuffles(&usual)
    }
}
