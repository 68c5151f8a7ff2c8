//! `solve`: the optimal path.

use std::io::Write;

use serde_json::json;

use super::{ExportOptions, Job};
use crate::analysis::Path;
use crate::error::Result;
use crate::export::{Content, Format, HasParts, Json, Output, Part, Parts, text};

use crate::present::{Presenter, diagram, solution};
use crate::problem::Problem;
use crate::puzzle::tr;
use crate::screen::Solution;

/// The most steps that the page shows.
const MOST_STAGES: usize = 300;

struct Solved<'a> {
    job: Job<'a>,
    presenter: Presenter<'a>,
    path: Option<Path>,
}

impl Problem {
    /// The first shortest solution in move order, as text or JSON. The whole graph need not fit in memory.
    pub fn solve(&self, options: &ExportOptions) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let analysis = self.solution()?;
            Ok(Solved { presenter: job.presenter(analysis), path: analysis.optimal_path(), job })
        })
    }

    /// As [`solve`](Self::solve), with the derivation: each step's rule, conditions and effects.
    pub fn explain(&self, options: &ExportOptions) -> Result<Output<'_>> {
        self.solve(&options.clone().derivation(true))
    }
}

fn summary(presenter: &Presenter, path: &Path) -> String {
    let extent = presenter.extent(path.length(), path.cost());
    if Some(path.cost()) == presenter.analysis.shortest_cost() {
        tr!(presenter.lang, "Optimal solution: {extent}", "最优解：{extent}")
    } else {
        tr!(presenter.lang, "A longer solution: {extent}", "较长的解：{extent}")
    }
}

impl Job<'_> {
    /// The solution of this rank, for the page.
    pub(super) fn solution(&self, rank: usize) -> Result<Solution> {
        let presenter = match rank {
            ..=1 => self.presenter(self.problem.solution()?),
            _ => self.whole()?,
        };
        let Presenter { graph, analysis, .. } = presenter;
        let Some(path) = diagram::marked_path(analysis, rank)? else {
            let (summary, stages, moves) = (presenter.no_solution(), Vec::new(), Vec::new());
            return Ok(Solution { summary, stages, moves, is_cut: false, count: None });
        };
        let summary = summary(&presenter, &path);
        let mut moves = Vec::new();
        for step in analysis.steps(&path)?.iter().take(MOST_STAGES) {
            let open = graph.transitions(step.from)?;
            moves
                .extend(open.iter().position(|own| (own.to, own.action) == (step.to, step.action)));
        }
        let mut stages = solution::derivation(&presenter, &path)?;
        stages.truncate(moves.len() + 1);
        let count = graph.is_whole.then(|| analysis.quick_path_count()).flatten();
        let (is_cut, count) = (path.length() > moves.len(), count.map(ToString::to_string));
        Ok(Solution { summary, stages, moves, is_cut, count })
    }
}

pub(super) fn write_derivation(
    presenter: &Presenter,
    path: &Path,
    out: &mut dyn Write,
) -> Result<()> {
    for stage in solution::derivation(presenter, path)? {
        writeln!(out, "\n{}", stage.heading)?;
        let rows = stage.remarks.into_iter().map(|(name, text)| vec![format!("  {name}"), text]);
        text::write_rows(rows, out)?;
    }
    Ok(())
}

impl Content for Solved<'_> {
    fn withholds(&self, part: Part) -> bool {
        part == Part::Plan && !self.presenter.puzzle.lesson().has_plans()
    }

    fn stem(&self, _format: Format) -> String {
        self.job.stem() + "-solved"
    }

    fn is_yes(&self) -> Result<bool> {
        Ok(self.path.is_some())
    }
}

impl HasParts for Solved<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        json: Some(Self::json),
        plan: Some(Self::plan),
        ..Parts::NONE
    };
}

impl Solved<'_> {
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let presenter = &self.presenter;
        writeln!(out, "{}", presenter.title())?;
        let Some(path) = &self.path else {
            return Ok(writeln!(out, "{}", presenter.no_solution())?);
        };
        let chain = presenter.chain(presenter.labeler, path.states());
        writeln!(out, "{}\n{chain}\n", summary(presenter, path))?;
        text::write_rows(solution::step_rows(presenter, path)?, out)?;
        if self.job.options.derivation {
            write_derivation(presenter, path, out)?;
        }
        Ok(())
    }

    /// The planning competitions' format, which is the same in every language.
    fn plan(&self, out: &mut dyn Write) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(writeln!(out, "; no solution")?);
        };
        for step in self.presenter.analysis.steps(path)? {
            writeln!(out, "{}", self.presenter.move_label(&step))?;
        }
        Ok(writeln!(out, "; cost = {}", path.cost())?)
    }

    fn json(&self) -> Result<Json<'_>> {
        let presenter = &self.presenter;
        let path = self.path.as_ref();
        let steps =
            path.map(|path| presenter.analysis.steps(path)).transpose()?.unwrap_or_default();
        let mut head = json!({
            "solvable": path.is_some(),
            "length": path.map(Path::length),
            "cost": path.map(|path| presenter.amount(path.cost()).json()),
            "states": path.into_iter().flat_map(Path::states).map(|&id| presenter.label(id)).collect::<Vec<_>>(),
            "moves": steps.iter().map(|step| presenter.move_label(step)).collect::<Vec<_>>(),
        });
        if let Some(path) = path.filter(|_| self.job.options.derivation) {
            head["derivation"] = json!(solution::derivation(presenter, path)?);
        }
        Ok(Json { head, tables: Vec::new() })
    }
}
