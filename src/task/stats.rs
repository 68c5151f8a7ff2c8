//! `stats`: the counts.

use std::io::Write;

use super::{ExportOptions, Job};
use crate::error::Result;
use crate::export::screen::{Count, Screen, Tone};
use crate::export::{Content, Format, HasParts, Json, Output, Parts, json, text};
use crate::message::{Notice, option, option_at, say};
use crate::model::Cell;
use crate::present::{Stat, stats};
use crate::problem::Problem;
use crate::puzzle::tr;

/// A longer value goes at the end of its line, where it cannot push the other lines apart.
const WIDEST_ALIGNED: usize = 32;

struct Counted<'a> {
    job: Job<'a>,
    stats: Vec<Stat>,
}

impl Problem {
    /// The numbers of states, transitions and solutions, as text or JSON.
    pub fn stats(&self, options: &ExportOptions) -> Result<Output<'_>> {
        Job::without_ends(self, options)?
            .output(|job| Ok(Counted { stats: stats::all(&job.whole()?, options.full), job }))
    }
}

impl Counted<'_> {
    fn lacks(&self, key: &str) -> bool {
        self.stats
            .iter()
            .any(|stat| stat.key == key && stat.is_telling && stat.value == Cell::Empty)
    }

    /// Those for people, who are told how to get what is missing.
    fn telling_stats(&self) -> impl Iterator<Item = Stat> {
        if self.lacks("simple_paths") {
            self.job.notices.add(Notice::note(say!(
                "{command} tries harder to count the simple paths",
                "{command} 会用更多时间尝试数出简单路径",
                command = option_at("command", "paths count")
            )));
        }
        if self.lacks("goals") {
            self.job.notices.add(Notice::note(say!(
                "{full} finds the hardest start of a graph this large too",
                "{full} 可以对这么大的图也求出最难的初始状态",
                full = option("full")
            )));
        }
        self.stats.iter().filter(|stat| stat.is_telling).cloned()
    }
}

impl Content for Counted<'_> {
    fn stem(&self, _format: Format) -> String {
        self.job.stem() + "-stats" + self.job.options.full_suffix()
    }
}

impl HasParts for Counted<'_> {
    const PARTS: Parts<Self> = Parts {
        text: Some(Self::text),
        json: Some(Self::json),
        screen: Some(Self::screen),
        ..Parts::NONE
    };
}

impl Counted<'_> {
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let lang = self.job.options.lang;
        let row = |stat: Stat| {
            let (mut value, mut meaning) = (stat.shown(lang), stat.meaning(lang).to_owned());
            if value.len() > WIDEST_ALIGNED {
                meaning = tr!(lang, "{meaning}: {value}", "{meaning}：{value}");
                value = if let Cell::Text(_) = stat.value {
                    "…".to_owned()
                } else {
                    stat.short(lang)
                };
            }
            vec![stat.name(lang).to_owned(), value, meaning]
        };
        writeln!(out, "{}", self.job.whole()?.title())?;
        text::write_rows(self.telling_stats().map(row), out)
    }

    fn json(&self) -> Result<Json<'_>> {
        let head = json::object(self.stats.iter().cloned().map(|stat| (stat.key, stat.value)));
        Ok(Json { head, tables: Vec::new() })
    }

    fn screen(&self, screen: &mut Screen) -> Result<()> {
        let lang = self.job.options.lang;

        screen.heading(1, &self.job.whole()?.title());
        screen.counts(self.telling_stats().map(|stat| Count {
            name: stat.name(lang).to_owned(),
            value: stat.shown(lang),
            meaning: stat.meaning(lang).to_owned(),
            tone: Tone::Plain,
        }));
        Ok(())
    }
}
