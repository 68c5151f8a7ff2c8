//! Builds, solves and draws the complete state graph of a puzzle.
#![allow(dead_code, unused_imports)]
mod analysis;
mod builtin;
mod error;
mod graph;
mod puzzle;
