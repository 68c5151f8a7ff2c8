//! What differs between courses in how a search runs.

use super::{Score, Search};
use crate::named::{Named, named};

/// Which of two nodes that rank alike goes first. A search that does not rank OPEN applies it to
/// the children of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one generated first.
    Oldest,
    /// The one generated last.
    Newest,
    /// The one whose state comes first in the alphabet.
    Name,
    /// The one with the smaller h, and then the one generated first.
    Estimate,
    /// The one whose path from the start comes first in the alphabet.
    Path,
}

named!(Ties: Oldest "oldest", Newest "newest", Name "name", Estimate "estimate", Path "path");

/// When a search looks whether a node is a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalTest {
    /// When it is taken from OPEN.
    #[default]
    Taken,
    /// When it is generated.
    Generated,
}

named!(GoalTest: Taken "taken", Generated "generated");

/// What a search does with a state that it has met before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prune {
    /// Drops it if it is in OPEN or CLOSED, unless a search by cost or iterative deepening has found
    /// a better way to it.
    Generated,
    /// Puts it on OPEN again unless it is in CLOSED, and drops it when it is taken if it has been
    /// expanded since. No state is expanded twice.
    Expanded,
    /// Leaves it out only if it is on the node's own path.
    Path,
    /// Never leaves it out: tree search.
    None,
}

named!(Prune: Generated "generated", Expanded "expanded", Path "path", None "none");

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    /// Without one, each search has its own.
    pub ties: Option<Ties>,
    pub goal_test: GoalTest,
    pub max_depth: Option<usize>,
    /// Without one, each search has its own.
    pub prune: Option<Prune>,
    pub width: Option<usize>,
}

impl Conventions {
    const USUAL_WIDTH: usize = 2;

    /// The options in which courses differ, each with its value. The usual ones are spelt out.
    pub fn choices(self, search: Search) -> [(&'static str, &'static str); 3] {
        [
            ("prune", self.prune_in(search).name()),
            ("goal-test", self.goal_test.name()),
            ("ties", self.ties_in(search).name()),
        ]
    }

    pub fn ties_in(self, search: Search) -> Ties {
        let goes_by_h = search.ranks_open() && search.strategy().score == Some(Score::Sum);
        self.ties.unwrap_or(if goes_by_h { Ties::Estimate } else { Ties::Oldest })
    }

    #[inline]
    pub fn uses_h(self, search: Search) -> bool {
        search.is_informed() || self.ties == Some(Ties::Estimate)
    }

    /// How many nodes a beam keeps.
    pub fn width(self) -> usize {
        self.width.unwrap_or(Self::USUAL_WIDTH)
    }

    pub fn prune_in(self, search: Search) -> Prune {
        self.prune.unwrap_or(if search.keeps_only_its_path() {
            Prune::Path
        } else {
            Prune::Generated
        })
    }
}
