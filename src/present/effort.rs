//! A search's mean work at each distance from the goal, as a table and as a chart.

use crate::model::{Cell, LineChart, Mark, Table};
use crate::puzzle::{Lang, tr};
use crate::search::Trace;

const COLUMNS: [[&str; 3]; 7] = [
    ["heuristic", "Heuristic", "启发函数"],
    ["distance", "Distance", "距离"],
    ["expanded", "Expanded", "扩展节点数"],
    ["generated", "Generated", "生成节点数"],
    ["branching", "Branching", "有效分支因子"],
    ["samples", "Starts", "样本数"],
    ["solved", "Solved", "找到解的个数"],
];

/// The totals over the starts at one distance.
#[derive(Default)]
pub(crate) struct Totals {
    samples: usize,
    solved: usize,
    expanded: f64,
    generated: f64,
    branching: f64,
}

/// The b of a uniform tree as deep as the solution, with b + b² + … as many nodes as were generated.
fn effective_branching(generated: f64, depth: u32) -> f64 {
    let (mut low, mut high) = (1.0, generated);
    while high - low > 1e-6 {
        let middle: f64 = (low + high) / 2.0;
        let nodes = middle * (middle.powf(depth.into()) - 1.0) / (middle - 1.0);
        if nodes < generated { low = middle } else { high = middle }
    }
    high
}

impl Totals {
    pub fn add(&mut self, trace: &Trace) {
        self.samples += 1;
        self.expanded += trace.expanded as f64;
        self.generated += trace.generated as f64;
        if let Some(goal) = trace.goal() {
            self.solved += 1;
            self.branching += effective_branching(trace.generated as f64, goal.depth);
        }
    }
}

pub(crate) struct Effort {
    pub title: String,
    pub lang: Lang,
    /// For each heuristic, its name and the totals at each distance.
    pub series: Vec<(String, Vec<(i64, Totals)>)>,
}

impl Effort {
    pub fn table(&self, is_in_words: bool) -> Table<'static> {
        let mean = |sum: f64, count: usize| match count {
            0 => Cell::Empty,
            _ => Cell::scaled((100.0 * sum / count as f64).round() as i128, 100),
        };
        let mut rows = Vec::new();
        for (name, all) in &self.series {
            for &(distance, Totals { samples, solved, expanded, generated, branching }) in all {
                let row = vec![
                    name.clone().into(),
                    Cell::Number(distance),
                    mean(expanded, samples),
                    mean(generated, samples),
                    mean(branching, solved),
                    samples.into(),
                    solved.into(),
                ];
                rows.push((row, Mark::Plain));
            }
        }
        let heading =
            |[key, en, zh]: [_; 3]| if is_in_words { self.lang.pick(en, zh) } else { key };
        Table::held("rows", COLUMNS.map(heading), rows)
    }

    pub fn chart(&self) -> LineChart {
        let (lang, mut lines) = (self.lang, Vec::new());
        for (name, all) in &self.series {
            let (mut name, mut points, mut solved, mut starts) = (name.clone(), Vec::new(), 0, 0);
            for (distance, totals) in all {
                points.push((*distance, totals.expanded / totals.samples as f64));
                solved += totals.solved;
                starts += totals.samples;
            }
            // A search that gives up early does little work, which must not pass for doing well.
            if solved < starts {
                name += &tr!(
                    lang,
                    " (solves only {solved} of {starts})",
                    "（{starts} 个中只解出 {solved} 个）"
                );
            }
            lines.push((name, points));
        }
        LineChart {
            title: self.title.clone(),
            note: tr!(
                lang,
                "Means over the same starts for each heuristic",
                "各启发函数使用同一批初始状态，取平均值"
            ),
            axes: [
                tr!(lang, "Moves from the goal", "到目标的步数"),
                tr!(lang, "Nodes expanded (log scale)", "扩展节点数（对数坐标）"),
            ],
            lines,
        }
    }
}
