//! Reading an answer, and judging it: `tokens`, `meaning`, `claims`, `judge`.

mod cast;
mod claims;
pub(crate) mod diagram;
mod expansion;
mod judge;
mod lexicon;
mod meaning;
mod play;
mod sense;
mod states;
mod tokens;
mod trial;
mod vocabulary;

pub(crate) use claims::{Form, Reading};
pub(crate) use expansion::{Comparison, Expansion, other_conventions};
pub(crate) use judge::{Judge, Judgement, Verdict};
pub(crate) use play::Fault;
pub(crate) use states::StateReader;
