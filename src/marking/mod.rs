//! Reading an answer, and judging it.

mod judge;
mod reading;

pub(crate) use judge::{Fault, Judge, Judgement, Verdict};
pub(crate) use reading::Reading;
