//! Searches that know that the puzzle is a board of sliding tiles, and are many times faster for it.

mod board;
mod pattern;
mod solve;
mod sprint;

pub(crate) use solve::first_shortest;
pub(super) use sprint::Sprint;
