//! `sweep`: the counts for every combination of some parameters.

use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::choose::{PuzzleArgs, Source, slug};
use super::figure_args::StyleArgs;
use super::output::OutputArgs;
use super::{Answer, Out, progress};
use crate::analysis::Analysis;
use crate::draw::draw_heatmap;
use crate::error::{Error, ErrorKind, Result};
use crate::export::{self, Format};
use crate::graph::{Progress, StateGraph};
use crate::model::{Cell, Heatmap};
use crate::present::sweep::{Sweep, combination};
use crate::publish::write_drawing;
use crate::puzzle::{same_name, whole_number};

const MAX_COMBINATIONS: u64 = 10_000;
/// Each thread may hold a graph as large as `--max-states` allows.
const MAX_THREADS: usize = 4;
const LONGEST_ON_TERMINAL: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    style: StyleArgs,
}

/// The parameters that vary, and those that do not.
struct Plan {
    axes: Vec<(String, Vec<i64>)>,
    fixed: Vec<(String, String)>,
    count: usize,
}

impl Plan {
    fn new(given: &[(String, String)]) -> Result<Self> {
        let mut plan = Self {
            axes: Vec::new(),
            fixed: Vec::new(),
            count: 1,
        };
        for (index, (name, value)) in given.iter().enumerate() {
            if given[index + 1..]
                .iter()
                .any(|(later, _)| same_name(later, name))
            {
                continue;
            }
            let Some((first, last)) = value.split_once("..") else {
                plan.fixed.push((name.clone(), value.clone()));
                continue;
            };
            let number = |text: &str| whole_number(name, text.trim(), i64::MIN..=i64::MAX);
            let (first, last) = (number(first)?, number(last.trim_start_matches('='))?);
            if first > last {
                return Err(Error::input(format!(
                    "{name}={value} is empty; put the smaller number first"
                )));
            }
            let count = last
                .abs_diff(first)
                .saturating_add(1)
                .saturating_mul(plan.count as u64);
            if count > MAX_COMBINATIONS {
                return Err(Error::limit(format!(
                    "a sweep has at most {MAX_COMBINATIONS} combinations; narrow the ranges"
                )));
            }
            plan.count = count as usize;
            plan.axes.push((name.clone(), (first..=last).collect()));
        }
        if plan.axes.is_empty() {
            return Err(Error::input(
                "there is nothing to sweep; give a range, as in -n 1..10 or --set KEY=A..B",
            ));
        }
        Ok(plan)
    }

    fn stats(
        &self,
        args: &PuzzleArgs,
        source: &Source,
        index: usize,
    ) -> Result<Vec<Cell<'static>>> {
        let swept = self
            .axes
            .iter()
            .zip(combination(&self.axes, index))
            .map(|((name, _), value)| (name.clone(), value.to_string()));
        let chosen = args.build(source, self.fixed.iter().cloned().chain(swept).collect())?;
        let graph = StateGraph::explore(chosen.puzzle.as_ref(), &chosen.options)?;
        Ok(chosen
            .presenter(&Analysis::new(&graph))
            .stats()
            .into_iter()
            .map(|stat| stat.value)
            .collect())
    }

    fn run(&self, args: &PuzzleArgs, source: &Source) -> Vec<Result<Vec<Cell<'static>>>> {
        let outcomes: Vec<_> = (0..self.count).map(|_| OnceLock::new()).collect();
        let (next, done) = (AtomicUsize::new(0), Progress::default());
        let work = || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(outcome) = outcomes.get(index) else {
                    break;
                };
                outcome.get_or_init(|| self.stats(args, source, index));
                done.set(index);
            }
        };
        let threads =
            std::thread::available_parallelism().map_or(1, |count| count.get().min(MAX_THREADS));
        progress::showing("sweeping", Some((&done, "combinations")), || {
            std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)))
        });
        outcomes
            .into_iter()
            .filter_map(OnceLock::into_inner)
            .collect()
    }
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let allowed = |format| {
        !matches!(
            format,
            Format::Dot | Format::Mermaid | Format::Html | Format::Graphml
        )
    };
    let outputs = args
        .output
        .is_given()
        .then(|| args.output.open(Format::Csv, allowed))
        .transpose()?;
    let (source, given, lang) = (
        args.puzzle.source()?,
        args.puzzle.given()?,
        args.puzzle.lang,
    );
    let plan = Plan::new(&given)?;
    if plan.axes.len() != 2
        && outputs
            .iter()
            .flat_map(|outputs| &outputs.formats)
            .any(|format| format.is_diagram())
    {
        return Err(Error::input(
            "a sweep's figure needs exactly two ranges, as in -n 1..10 -c 2..6",
        ));
    }
    let outcomes = plan.run(&args.puzzle, &source);
    if let Some(Err(error)) = outcomes.first()
        && outcomes.iter().all(|outcome| {
            outcome
                .as_ref()
                .is_err_and(|error| error.kind() != ErrorKind::Limit)
        })
    {
        return Err(error.clone());
    }
    let fixed: Vec<_> = plan
        .fixed
        .iter()
        .map(|(name, value)| format!(", {name} = {value}"))
        .collect();
    let name = args
        .style
        .title
        .clone()
        .unwrap_or_else(|| source.title(lang) + &fixed.concat());
    let sweep = Sweep {
        name,
        lang,
        axes: plan.axes,
        outcomes,
    };
    let heatmap = sweep.heatmap();
    let write_json = |out: &mut dyn Write| {
        let mut table = sweep.table(usize::MAX);
        table.name = "rows";
        export::json::write(&json!({}), &[table], out)
    };
    if let Some(mut outputs) = outputs {
        let parts: Vec<_> = given
            .iter()
            .map(|(name, value)| slug(&format!("{name}{}", value.replace("..", "to"))))
            .collect();
        let stem = format!(
            "{}-sweep-{}{}",
            slug(source.name()),
            parts.join("-"),
            args.puzzle.sweep_suffix()
        );
        for format in outputs.formats.clone() {
            let mark = outputs.byte_order_mark;
            outputs.write(&stem, format.extension(), out, |out| {
                match (format, &heatmap) {
                    (Format::Csv, _) => export::csv::write(&sweep.table(usize::MAX), mark, out),
                    (Format::Xlsx, _) => export::xlsx::write(
                        &[sweep.table(usize::MAX)]
                            .into_iter()
                            .chain(heatmap.iter().map(Heatmap::table))
                            .collect::<Vec<_>>(),
                        out,
                    ),
                    (Format::Json, _) | (_, None) => write_json(out),
                    (_, Some(heatmap)) => write_drawing(
                        &draw_heatmap(heatmap, args.style.theme),
                        format,
                        &args.style.rendering(),
                        out,
                    ),
                }
            })?;
        }
        outputs.finish()?;
    } else if args.json {
        write_json(out)?;
    } else {
        export::text::write(&sweep.table(LONGEST_ON_TERMINAL), out)?;
        if let Some(heatmap) = &heatmap {
            writeln!(out, "\n{}", heatmap.note)?;
            export::text::write(&heatmap.table(), out)?;
        }
    }
    Ok(Answer::Yes)
}
