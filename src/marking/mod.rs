//! Reads an answer and judges it. A verdict is given only when every word is accounted for.
//!
//! Take `带羊过河，返回` in the puzzle of the wolf, the goat and the cabbage:
//!
//! 1. `tokens` cuts it into `带`, `羊`, `过河`, `,` and `返回`.
//! 2. `meaning` looks those up in `words/` and among the puzzle's names: a verb, the goat, across, a comma, back.
//! 3. `spans` finds each stretch that a line of `patterns/` matches. `带` and `,` are gaps. `羊过河` is a
//!    crossing with the goat, and `返回` one that names nobody.
//! 4. `walk` goes from span to span, and `play` tries each on the puzzle. From 1111, one open move agrees with
//!    `羊过河`, and leads to 0101. From there `返回` agrees with the farmer's return alone, to 1101.
//! 5. `outcome` finds that this walk uses every word, takes no liberty, and ends short of the goal.
//! 6. `judge` finds no convention that does better, such as swapped banks, and says `incomplete`.
//!
//! The words of a language are in `words/` and `patterns/` alone, and what a river is in `crossing`.

mod classes;
mod conventions;
mod crossing;
pub(crate) mod diagram;
mod expansion;
mod judge;
mod lexicon;
mod lists;
mod meaning;
mod moves;
mod outcome;
mod pattern;
mod play;
mod position;
mod puzzle_info;
mod sense;
mod spans;
mod states;
mod text;
mod tokens;
mod trail;
mod walk;

pub(crate) use expansion::{Comparison, Expansion};
pub(crate) use judge::{Judge, Judgement, Verdict};
pub(crate) use lists::StateReader;
pub(crate) use states::Form;
pub(crate) use trail::Reading;
pub(crate) use walk::Fault;
