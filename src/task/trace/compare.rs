//! `trace` with several searches: their results and their work, side by side.

use std::cell::OnceCell;
use std::io::Write;
use std::rc::Rc;

use serde_json::json;

use super::pictures::own_layout;
use super::{Canvas, TraceOptions, names};
use crate::document::{Document, rows_of};
use crate::draw::Figure;
use crate::error::{Error, Result, invalid};
use crate::export::screen::Screen;
use crate::export::{Content, Format, HasParts, Json, Output, Part, Parts, text};
use crate::present::DiagramOptions;
use crate::present::trace::{Comparison, Tracer};
use crate::problem::Problem;
use crate::search::Search;
use crate::task::{ExportOptions, Job, once};

struct Compared<'a> {
    job: Job<'a>,
    tracer: Tracer<'a>,
    wanted: TraceOptions,
    shows_maze: bool,
    figure: OnceCell<Rc<Figure>>,
}

impl Problem {
    /// Every search's result and work, as text, a table or JSON. For a maze, a figure puts the
    /// searches side by side.
    pub fn compare_searches(
        &self,
        wanted: &TraceOptions,
        options: &ExportOptions,
    ) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            let (tracer, shows_maze) =
                (job.tracer(wanted)?, options.diagram.shows_maze(self.puzzle()));
            if let Some(steps) = wanted.steps {
                return Err(invalid!(
                    "{mention} follows one search, not several",
                    "{mention} 只能跟踪一种搜索，不能同时跟踪多种",
                    mention = steps.mention()
                )
                .about("step"));
            } else if wanted.on == Canvas::Graph && !shows_maze {
                return Err(Tracer::needs_maze());
            }
            Ok(Compared {
                job,
                tracer,
                wanted: wanted.clone(),
                shows_maze,
                figure: OnceCell::new(),
            })
        })
    }
}

impl Content for Compared<'_> {
    fn withholds(&self, part: Part) -> bool {
        part == Part::Drawing && !self.shows_maze
    }

    fn check_format(&self, format: Format) -> Result<()> {
        let is_figure = matches!(format.needs(), Part::Drawing | Part::Diagram);
        match self.job.foreign_layout(format) {
            _ if is_figure && !self.shows_maze => Err(Tracer::needs_maze()),
            Some(culprit) => Err(invalid!(
                "{culprit} cannot draw mazes side by side",
                "{culprit} 不能并排画出多个迷宫",
                culprit = culprit
            )
            .remedy(own_layout())),
            None => Ok(()),
        }
    }

    fn stem(&self, format: Format) -> String {
        let stem =
            format!("{}-{}{}", self.job.stem(), names(&self.wanted.compared), self.wanted.suffix());
        match format.needs() {
            Part::Drawing => format!("{stem}-graph{}", self.job.options.appearance_suffix()),
            Part::Document if self.wanted.on == Canvas::Graph => format!("{stem}-trace-graph"),
            _ => format!("{stem}-trace"),
        }
    }
}

impl HasParts for Compared<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        tables: Some(|own, _| Ok(vec![own.comparison()?.table])),
        json: Some(Self::json),
        document: Some(Self::document),
        screen: Some(Self::screen),
        drawing: Some(|own, _| own.picture()),
        ..Parts::NONE
    };
}

impl Compared<'_> {
    fn comparison(&self) -> Result<Comparison> {
        self.tracer.comparison(&self.wanted.compared, self.wanted.most_steps())
    }

    /// What is counted, what each search does, and how good the heuristic is.
    fn rules(&self) -> Result<Vec<String>> {
        let (tracer, searches) = (&self.tracer, &self.wanted.compared);
        let mut rules = vec![tracer.counting_rule()];
        rules.extend(searches.iter().map(|&search| tracer.named_rule(search)));
        rules.extend(tracer.heuristic_in_words(searches)?);
        Ok(rules)
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let Comparison { counts, routes, .. } = self.comparison()?;
        writeln!(out, "{}", self.tracer.presenter.title())?;
        text::write(&counts, out)?;
        let colon = self.tracer.lang.pick(": ", "：");
        for row in &routes[1..] {
            writeln!(out, "\n{}", row[0])?;
            for (heading, states) in routes[0].iter().zip(row).skip(1) {
                writeln!(out, "  {heading}{colon}{states}")?;
            }
        }
        Ok(writeln!(out, "\n{}", self.rules()?.join("\n"))?)
    }

    fn json(&self) -> Result<Json<'_>> {
        let mut head = json!(self.tracer.soundness()?);
        head["conventions"] = self.tracer.conventions_json(Search::default());
        head["searches"] = self.comparison()?.json.into();
        Ok(Json { head, tables: Vec::new() })
    }

    fn picture(&self) -> Result<&Rc<Figure>> {
        once(&self.figure, || {
            let options = self.job.options.diagram_options(DiagramOptions::MAX_NODES);
            self.tracer.side_by_side(&self.wanted.compared, &options).map(Rc::new)
        })
    }

    fn document(&self) -> Result<Rc<Document>> {
        let (lang, comparison) = (self.tracer.lang, self.comparison()?);
        let mut document = Document::new(lang);
        document.add_table(self.tracer.presenter.title(), None, rows_of(&comparison.counts)?);
        document.add_table(
            lang.pick("The orders and the paths", "扩展顺序与路径"),
            None,
            comparison.routes,
        );
        self.rules()?.into_iter().for_each(|rule| document.say(rule));
        if self.wanted.on == Canvas::Graph {
            let figure = self.picture()?;
            document.add_figure(String::new(), &figure.diagram.title, None, figure.clone());
        }
        Ok(Rc::new(document))
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        let comparison = self.comparison()?;
        screen.table(&self.tracer.presenter.title(), &comparison.counts)?;
        screen.plain_rows("", &comparison.routes);
        self.rules()?.iter().for_each(|rule| screen.text(rule));
        if self.shows_maze {
            Error::unless_limited(self.picture().and_then(|figure| screen.picture(figure)))?;
        }
        Ok(())
    }
}
