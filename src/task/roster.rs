//! `sweep --roster`: a puzzle for each student, which depends on nobody else in the class.

use super::sweep_plan::Plan;
use crate::error::{Error, Result, invalid};
use crate::import::class_list::Student;
use crate::message::say;
use crate::problem::Problem;
use crate::puzzle::same_name;
use crate::search::{Score, Search, Trace};

/// The usual amount of work is that of the seeds below this.
const SAMPLE: i64 = 100;
const MOST_TRIES: usize = 2_000;
/// Nine digits are a number that a spreadsheet keeps whole.
const SEEDS: u32 = 1_000_000_000;

/// The same on every machine and in every release.
fn draw(student: &Student, salt: &str, attempt: usize) -> u32 {
    let hash = crc32fast::hash(format!("{salt}/{}/{attempt}", student.identity()).as_bytes());
    // A CRC's bits depend linearly on those of the text, and numbers in a class differ in few.
    hash.wrapping_mul(0x9e37_79b1).rotate_left(16)
}

impl Plan {
    /// How many nodes the search expands on this seed's graph, if that makes an exercise.
    fn work(&self, seed: i64) -> Result<Option<u64>> {
        let problem =
            Problem::new(&self.source, &self.fixed.clone().set("seed", &seed.to_string()))?;
        let search = self.wanted.search.unwrap_or(Search::UniformCost);
        // A search by h alone seldom or never leaves its path, so there the path is the exercise.
        let goes_straight = search.strategy().score == Some(Score::H);
        let is_worth_it = |trace: &Trace| {
            let path: Vec<_> = trace.path().iter().map(|&node| trace.state(node)).collect();
            let strays = trace.order.iter().any(|&node| !path.contains(&trace.state(node)));
            !path.is_empty() && (goes_straight || strays)
        };
        let trace = Error::unless_limited(self.tracer(&problem)?.totals(search))?;
        Ok(trace.filter(is_worth_it).map(|trace| trace.expanded))
    }

    fn seeds(&self, salt: &str) -> Result<Vec<i64>> {
        let none = || {
            invalid!(
                "on these graphs the search hardly ever leaves its path, so its order would \
                 test nothing",
                "在这些图上，这种搜索几乎不会离开它的路径，扩展顺序考不出什么"
            )
            .remedy(say!(
                "choose another search or other conventions, or give seeds and no roster",
                "请改用别的搜索或约定，或者不用名单而直接给出种子"
            ))
        };
        let sample = (0..SAMPLE).filter_map(|seed| self.work(seed).transpose());
        let mut sample = sample.collect::<Result<Vec<_>>>()?;
        sample.sort_unstable();
        let usual = *sample.get(sample.len() / 2).ok_or_else(none)?;
        let seed_of = |student| {
            for attempt in 0..MOST_TRIES {
                let seed = i64::from(draw(student, salt, attempt) % SEEDS);
                if self.work(seed)?.is_some_and(|work| work.abs_diff(usual) <= usual / 8) {
                    return Ok(seed);
                }
            }
            Err(none())
        };
        self.students.iter().map(seed_of).collect()
    }

    /// Makes the plan's rows the students'. For `random`, a fixed seed chooses another set of graphs.
    pub(super) fn deal(&mut self, students: Vec<Student>) -> Result<()> {
        (self.count, self.students) = (students.len(), students);
        match (&mut self.axes[..], self.source.is_random()) {
            ([], true) => {
                let salt = self
                    .fixed
                    .parameters
                    .extract_if(.., |(name, _)| same_name(name, "seed"))
                    .last();
                let seeds = self.seeds(&salt.unwrap_or_default().1)?;
                self.axes.push(("seed".to_owned(), seeds));
            }
            ([], false) => {}
            ([(_, values)], false) => {
                *values = self
                    .students
                    .iter()
                    .map(|student| values[draw(student, "", 0) as usize % values.len()])
                    .collect();
            }
            _ => {
                return Err(invalid!(
                    "a roster goes with at most one range, and with none for random, whose seeds it chooses",
                    "使用名单时最多只能有一个区间；random 的种子由名单决定，不能再给区间"
                ));
            }
        }
        Ok(())
    }
}
