//! `sweep`: the counts for every combination of some parameters.

use std::cell::OnceCell;
use std::io::Write;
use std::rc::Rc;

use serde_json::json;

use super::options::{suffix, unusual};
use super::sweep_plan::{MAX_COMBINATIONS, Plan, SweepOptions, too_many};
use super::{ExportOptions, once};
use crate::catalog::Source;
use crate::document::{Document, rows_of};
use crate::draw::{Figure, draw_heatmap};
use crate::error::{Error, Result, invalid};
use crate::export::screen::{Screen, Tone};
use crate::export::{Content, Destination, Format, HasParts, Json, Output, Part, Parts, text};
use crate::import::class_list::roster;
use crate::message::{Notice, NoticeKind, option, option_at, say};
use crate::model::Table;
use crate::named::Named;
use crate::present::Notices;
use crate::present::sweep::Sweep;
use crate::problem::{Setup, slug};
use crate::puzzle::{counted, same_name, tr};

const LONGEST_ON_TERMINAL: usize = 20;
const LONGEST_IN_NAME: usize = 60;

fn needs_two() -> Error {
    invalid!(
        "a sweep's figure needs exactly two ranges, as in {n} {c}",
        "扫描图需要恰好两个区间，如 {n} {c}",
        n = option_at("n", "1..10"),
        c = option_at("c", "2..6")
    )
}

struct Swept {
    plan: Plan,
    notices: Notices,
    /// That of the key, and that of the sheets, which tells no kind of estimates.
    stems: [String; 2],
    sheets: OnceCell<Rc<Document>>,
    done: OnceCell<Sweep>,
    figure: OnceCell<Rc<Figure>>,
}

impl Source {
    /// Solves every combination of the parameters that `setup` gives as ranges, such as `1..10`.
    /// The result is text, tables or JSON and, for two ranges, a figure.
    /// `wanted` adds a search's answers to each row or exercise sheets, or sweeps the distance to the goal.
    pub fn sweep(
        &self,
        setup: &Setup,
        wanted: &SweepOptions,
        options: &ExportOptions,
    ) -> Result<Output<'static>> {
        if let Some(distances) = &wanted.distances {
            return self.effort(setup, distances, wanted, options);
        }
        let (mut plan, notices) = (Plan::new(self, setup, wanted, options)?, Notices::default());
        if let Some(file) = &wanted.roster {
            let (students, notes) = roster(file, wanted.roster_sheet.clone())?;
            notes.into_iter().for_each(|note| notices.add(note));
            if students.len() > MAX_COMBINATIONS {
                return Err(too_many());
            }
            plan.deal(students)?;
        } else if plan.axes.is_empty() {
            // No range would help, so a parameter that was given is the fault.
            if self.parameters().is_empty() {
                plan.problem(0)?;
            }
            let remedy = say!(
                "give a range, as in {n}; to compare heuristics, give {distance}",
                "请给出区间，如 {n}；要比较启发函数，请给出 {distance}",
                n = option_at("n", "1..10"),
                distance = option_at("distance", "2..12")
            );
            return Err(invalid!("there is nothing to sweep", "没有要扫描的参数").remedy(remedy));
        }
        let given = |(name, value): &(String, String)| {
            let told = slug(&format!("{name}{}", value.replace("..", "to")));
            let hashed = format!("{}-{:08x}", slug(name), crc32fast::hash(told.as_bytes()));
            Some(if told.len() > LONGEST_IN_NAME { hashed } else { told })
        };
        let others = [
            wanted.roster.as_ref().map(|file| slug(file.stem())),
            setup.start.as_ref().map(|start| format!("start-{}", slug(start))),
            setup.gives("goal").then(|| format!("goal-{}", slug(&setup.goals.join(" ")))),
            (setup.move_order.as_ref().filter(|_| wanted.search.is_some()))
                .map(|order| format!("order-{}", slug(order))),
            setup.explore.stop_at_goal.then(|| "stop".to_owned()),
            wanted.search.map(|search| search.name().to_owned() + &wanted.trace.suffix()),
            options.full.then(|| "full".to_owned()),
            unusual(options.lang, ""),
        ];
        let stems = [true, false].map(|is_key| {
            let told =
                setup.parameters.iter().filter(|(name, _)| is_key || !same_name(name, "heuristic"));
            format!("{}-sweep{}", slug(self.name()), suffix(told.map(given).chain(others.clone())))
        });
        let swept = Swept {
            plan,
            notices: notices.clone(),
            stems,
            sheets: OnceCell::new(),
            done: OnceCell::new(),
            figure: OnceCell::new(),
        };
        Ok(Output::new(swept, notices, &options.rendering, &setup.explore.host))
    }
}

pub(crate) fn offers(part: Part) -> bool {
    Swept::PARTS.has(part)
}

impl Content for Swept {
    fn withholds(&self, part: Part) -> bool {
        part == Part::Drawing && self.plan.axes.len() != 2
    }

    fn check_format(&self, format: Format) -> Result<()> {
        if self.withholds(format.needs()) { Err(needs_two()) } else { Ok(()) }
    }

    fn stem(&self, format: Format) -> String {
        match (self.plan.wanted.sheets && format == Format::Docx, &self.plan.wanted.roster) {
            (true, _) => format!("{}-sheets", self.stems[1]),
            (false, Some(_)) => format!("{}-key", self.stems[0]),
            (false, None) => self.stems[0].clone(),
        }
    }

    fn notices(&self) -> Vec<Notice> {
        let is_unheeded = self.plan.wanted.sheets && self.sheets.get().is_none();
        let note = say!(
            "{sheets} changes only a Word file, so this is the key; for the sheets, use \
                 {format}",
            "{sheets} 只对 Word 文件起作用，所以这里得到的是答案；要得到练习卷，请用 \
                 {format}",
            sheets = option("sheets"),
            format = option_at("format", "docx")
        );
        Vec::from_iter(is_unheeded.then(|| Notice::note(note)))
    }
}

impl HasParts for Swept {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        tables: Some(Self::tables),
        json: Some(Self::json),
        document: Some(Self::document),
        screen: Some(Self::screen),
        drawing: Some(|own, _| own.figure()),
        ..Parts::NONE
    };
}

impl Swept {
    fn done(&self) -> Result<&Sweep> {
        once(&self.done, || {
            let Plan { source, options, fixed, .. } = &self.plan;
            let mut name = source.title(options.lang);
            name.extend(fixed.parameters.iter().map(|(name, value)| format!(", {name} = {value}")));
            Ok(Sweep {
                name: options.diagram.title.clone().unwrap_or(name),
                lang: options.lang,
                wording: options.chosen_wording(),
                axes: self.plan.axes.clone(),
                outcomes: self.plan.run()?,
                search: self.plan.wanted.search,
                students: self.plan.students.clone(),
            })
        })
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let sweep = self.done()?;
        text::write(&sweep.table(LONGEST_ON_TERMINAL, false), out)?;
        if let Some(heatmap) = sweep.heatmap() {
            writeln!(out, "\n{}", heatmap.note)?;
            text::write(&heatmap.table(), out)?;
        }
        Ok(())
    }

    fn tables(&self, destination: Destination) -> Result<Vec<Table<'_>>> {
        let (sweep, is_workbook) = (self.done()?, destination == Destination::Workbook);
        let mut tables = vec![sweep.table(usize::MAX, !is_workbook)];
        if is_workbook {
            tables.extend(sweep.heatmap().map(|heatmap| heatmap.table()));
            tables.push(self.plan.homework()?);
        }
        Ok(tables)
    }

    fn json(&self) -> Result<Json<'_>> {
        let mut table = self.done()?.table(usize::MAX, false);
        table.name = "rows";
        Ok(Json { head: json!({}), tables: vec![table] })
    }

    fn figure(&self) -> Result<&Rc<Figure>> {
        once(&self.figure, || {
            let heatmap = self.done()?.heatmap().ok_or_else(needs_two)?;
            Ok(Rc::new(draw_heatmap(&heatmap, self.plan.options.diagram.theme).into()))
        })
    }

    fn document(&self) -> Result<Rc<Document>> {
        if self.plan.wanted.sheets {
            return once(&self.sheets, || self.plan.sheets(&self.notices).map(Rc::new)).cloned();
        }
        let sweep = self.done()?;
        let mut document = Document::new(sweep.lang);
        if let Some(heatmap) = sweep.heatmap() {
            document.add_figure(String::new(), heatmap.note, None, self.figure()?.clone());
        }
        document.add_table(&sweep.name, None, rows_of(&sweep.table_in_words())?);
        if let Some((caption, answers)) = sweep.answers_in_words() {
            document.add_table(caption, None, rows_of(&answers)?);
        }
        Ok(Rc::new(document))
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        let sweep = self.done()?;
        if self.plan.wanted.sheets {
            let (lang, count) = (sweep.lang, self.plan.count);
            let sheets = counted(count, "sheet", "sheets");
            let first = lang.pick("This is the first.", "下面是第一页。");
            screen.verdict(Tone::Plain, &tr!(lang, "{sheets}.", "共 {count} 页练习卷。"), first);
            screen.preview_sheet(&self.document()?.sheets[0])?;
            screen.heading(1, lang.pick("The key", "答案"));
            if !sweep.students.is_empty() && sweep.search.is_none() {
                return screen.table(&sweep.name, &sweep.table(LONGEST_ON_TERMINAL, false));
            }
        }
        if sweep.axes.len() == 2 {
            screen.picture(self.figure()?)?;
        }
        if let Some((caption, answers)) = sweep.answers_in_words() {
            screen.table(caption, &answers)?;
        }
        // The tables have only a `?` for these.
        if let Some(failure) = sweep.outcomes.iter().find_map(|outcome| outcome.as_ref().err()) {
            self.notices.add(Notice { kind: NoticeKind::Warning, ..failure.notice().clone() });
        }
        screen.table(&sweep.name, &sweep.table_in_words())
    }
}
