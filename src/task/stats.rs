//! `stats`: the counts.

use std::io::Write;

use super::{ExportOptions, Job};
use crate::error::Result;
use crate::export::{Content, Format, Json, Output, Part, json, text};
use crate::message::{Notice, option_at, say};
use crate::model::{Cell, Mark, Table};
use crate::present::Counts;
use crate::problem::Problem;
use crate::puzzle::tr;

/// A longer number goes at the end of its line, where it cannot push the other lines apart.
const WIDEST_ALIGNED: usize = 32;

struct Counted<'a> {
    job: Job<'a>,
    counts: Counts,
}

impl Problem {
    /// The numbers of states, transitions and solutions, as text or JSON.
    pub fn stats(&self, options: &ExportOptions) -> Result<Output<'_>> {
        Job::new(self, options)?.output(|job| {
            Ok(Counted {
                counts: job.whole()?.counts(),
                job,
            })
        })
    }
}

impl Content for Counted<'_> {
    fn parts(&self) -> &'static [Part] {
        &[Part::Text, Part::Json]
    }

    fn stem(&self, _format: Format) -> String {
        self.job.stem() + "-stats"
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let lang = self.job.options.lang;
        if self.counts.simple_paths.is_none() {
            self.job.notices.add(Notice::note(
                option_at("command", "paths count")
                    + say!(
                        " tries harder to count the simple paths",
                        " 会用更多时间尝试数出简单路径"
                    ),
            ));
        }
        let mut rows = Vec::new();
        for stat in self.counts.stats() {
            let value = stat.shown(lang);
            let meaning = stat.meaning(lang);
            let [value, meaning] = match value.len() {
                0..=WIDEST_ALIGNED => [value, meaning.to_owned()],
                digits => [
                    tr!(lang, "{digits} digits", "{digits} 位数"),
                    tr!(lang, "{meaning}: {value}", "{meaning}：{value}"),
                ],
            };
            rows.push((
                vec![Cell::from(stat.name(lang)), value.into(), meaning.into()],
                Mark::Plain,
            ));
        }
        writeln!(out, "{}", self.job.whole()?.title())?;
        text::write(&Table::held("stats", ["", "", ""], rows), out)
    }

    fn json(&self) -> Result<Json<'_>> {
        let head = json::object(
            self.counts
                .stats()
                .into_iter()
                .map(|stat| (stat.key, stat.value)),
        );
        Ok(Json {
            head,
            tables: Vec::new(),
        })
    }
}
