//! `sweep --distance`: how a search's work grows with the distance to the goal, for each heuristic.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::json;

use super::options::suffix;
use super::sweep_plan::{MAX_COMBINATIONS, numbers};
use super::{ExportOptions, SweepOptions};
use crate::builtin::heuristic::PARAMETER as HEURISTIC;
use crate::catalog::Source;
use crate::dice::Dice;
use crate::document::{Document, rows_of};
use crate::draw::{Figure, draw_line_chart};
use crate::error::{ErrorKind, Result, invalid};
use crate::export::screen::Screen;
use crate::export::{Content, Format, HasParts, Json, Output, Parts, text};
use crate::graph::{StateGraph, StateId};
use crate::host::Work;
use crate::message::{Notice, say};
use crate::named::Named;
use crate::present::Notices;
use crate::present::effort::{Effort, Totals};
use crate::present::trace::Tracer;
use crate::problem::{Problem, Setup, slug};
use crate::puzzle::{plain, same_name};
use crate::search::{Recording, Search};

type Starts = BTreeMap<i64, Vec<StateId>>;

struct Measured {
    effort: Effort,
    figure: Rc<Figure>,
    stem: String,
}

/// Different starts at each of the distances that has any. Those of one distance do not depend on
/// which others are asked for.
fn draw_starts(graph: &StateGraph, distances: &[i64], wanted: &SweepOptions) -> Result<Starts> {
    let goals: Vec<_> = graph.goals().map(|id| id.0).collect();
    let hops = graph.edges.reversed().hops_from(&goals);
    let mut starts = Starts::new();
    for (id, hops) in graph.ids().zip(hops) {
        if let Ok(distance @ 1..) = i64::try_from(hops) {
            starts.entry(distance).or_default().push(id);
        }
    }
    let Some(&most) = starts.keys().last() else {
        return Err(
            invalid!("no state leads to a goal", "没有哪个状态能到达目标").about("distance")
        );
    };
    starts.retain(|distance, _| distances.contains(distance));
    if starts.is_empty() {
        return Err(invalid!(
            "the starts are from 1 to {most} moves from a goal",
            "初始状态到目标的步数只能是 1 到 {most}"
        )
        .about("distance"));
    }
    let samples = wanted.samples.unwrap_or(SweepOptions::USUAL_SAMPLES);
    for (&distance, ids) in &mut starts {
        let mut dice = Dice((wanted.sample_seed.unwrap_or(1) as u64) << 32 ^ distance as u64);
        for at in 0..samples.min(ids.len()) {
            let other = dice.between(at as i64, ids.len() as i64 - 1);
            ids.swap(at, other as usize);
        }
        ids.truncate(samples);
    }
    Ok(starts)
}

impl Source {
    /// One problem for each heuristic that `setup` lists.
    fn with_each_heuristic(&self, setup: &Setup) -> Result<Vec<Problem>> {
        match setup.parameters.iter().rfind(|(name, _)| same_name(name, HEURISTIC)) {
            Some((_, names)) => (names.split([',', '、']))
                .map(|name| Problem::new(self, &setup.clone().set(HEURISTIC, name.trim())))
                .collect(),
            None => Ok(vec![Problem::new(self, setup)?]),
        }
    }

    pub(super) fn effort(
        &self,
        setup: &Setup,
        typed: &str,
        wanted: &SweepOptions,
        options: &ExportOptions,
    ) -> Result<Output<'static>> {
        let distances = numbers("distance", &plain(typed), MAX_COMBINATIONS)?;
        let (search, notices) = (wanted.search.unwrap_or(Search::AStar), Notices::default());
        let problems = self.with_each_heuristic(setup)?;
        let presenter = options.presenter(problems[0].analysis()?, &notices);
        problems[0].notices().into_iter().for_each(|notice| notices.add(notice));
        let starts = draw_starts(presenter.graph, &distances, wanted)?;
        let conventions = wanted.trace.conventions;
        let (mut series, mut done, mut title) = (Vec::new(), 0, options.diagram.title.clone());
        for problem in &problems {
            let tracer = Tracer::new(presenter.clone(), problem, conventions);
            title.get_or_insert(tracer.title(search));
            let mut settings = problem.puzzle().schema().parameters.iter();
            let name = settings.find(|one| one.name == HEURISTIC).map_or("h", |one| &one.value);
            if tracer.uses_h(search) && tracer.soundness()?.admissible == Some(false) {
                notices.add(Notice::note(say!(
                    "{name} is not admissible, so the solutions may not be optimal",
                    "{name} 不是可采纳的，所得的解未必最优"
                )));
            }
            let mut rows = Vec::new();
            for (&distance, ids) in &starts {
                let mut totals = Totals::default();
                let ran = ids.iter().try_for_each(|&id| {
                    done += 1;
                    setup.explore.host.report(Work::Sweeping, done)?;
                    let from = problem.options.clone().start(presenter.graph.state(id).to_vec());
                    tracer
                        .run_under(search, conventions, Recording::default(), &from)
                        .map(|trace| totals.add(&trace))
                });
                match ran {
                    // The farther starts would each take as long to fail.
                    Err(error) if error.kind() == ErrorKind::Limit && !rows.is_empty() => {
                        notices.add(Notice::note(say!(
                            "with {name}, the search meets a limit at distance {distance}, \
                             so its rows end there",
                            "使用 {name} 时，搜索在距离 {distance} 处超出限制，此后的各行从略"
                        )));
                        break;
                    }
                    ran => rows.push(ran.map(|()| (distance, totals))?),
                }
            }
            series.push((name.to_owned(), rows));
        }
        let effort = Effort { title: title.unwrap_or_default(), lang: options.lang, series };
        let names = effort.series.iter().skip(1).map(|(name, _)| Some(slug(name)));
        let others = [
            Some(search.name().to_owned() + &wanted.trace.suffix()),
            Some(format!("distance{}", slug(&typed.replace("..", "to")))),
            wanted.samples.map(|samples| format!("samples{samples}")),
            wanted.sample_seed.map(|seed| format!("seed{seed}")),
        ];
        let measured = Measured {
            figure: Rc::new(draw_line_chart(&effort.chart(), options.diagram.theme).into()),
            stem: problems[0].stem() + &suffix(names.chain(others)) + &options.language_suffix(),
            effort,
        };
        Ok(Output::new(measured, notices, &options.rendering, &setup.explore.host))
    }
}

impl Content for Measured {
    fn stem(&self, _format: Format) -> String {
        self.stem.clone()
    }
}

impl HasParts for Measured {
    const PARTS: Parts<Self> = Parts {
        text: Some(|own, out| text::write(&own.effort.table(false), out)),
        tables: Some(|own, _| Ok(vec![own.effort.table(false)])),
        json: Some(|own| Ok(Json { head: json!({}), tables: vec![own.effort.table(false)] })),
        document: Some(Self::document),
        screen: Some(Self::screen),
        drawing: Some(|own, _| Ok(&own.figure)),
        ..Parts::NONE
    };
}

impl Measured {
    fn document(&self) -> Result<Rc<Document>> {
        let (mut document, title) = (Document::new(self.effort.lang), &self.effort.title);
        document.add_figure(String::new(), title, None, self.figure.clone());
        document.add_table(title, None, rows_of(&self.effort.table(true))?);
        Ok(Rc::new(document))
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        screen.picture(&self.figure)?;
        screen.table(&self.effort.title, &self.effort.table(true))
    }
}
