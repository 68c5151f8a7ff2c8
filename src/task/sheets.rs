//! `sweep --sheets`: an exercise for each combination.

use super::sweep_plan::Plan;
use crate::document::Document;
use crate::error::{Error, Result, over_limit};
use crate::host::Work;
use crate::message::{Notice, NoticeKind, say};
use crate::present::Notices;
use crate::present::sheet::Exercise;
use crate::present::trace::Tracer;

const MAX_SHEETS: usize = 500;

impl Plan {
    /// A combination that is no puzzle fails them all, since some student would be handed its page.
    pub(super) fn sheets(&self, notices: &Notices) -> Result<Document> {
        let Self { source, wanted, options, .. } = self;
        if self.count > MAX_SHEETS {
            return Err(over_limit!(
                "a file has at most {MAX_SHEETS} sheets",
                "一个文件最多有 {MAX_SHEETS} 页练习卷"
            )
            .remedy(say!("narrow the ranges", "请缩小区间")));
        }
        let (lang, search) = (options.lang, wanted.search);
        let mut document = Document::new(lang);
        let mut has_keys = true;
        for index in 0..self.count {
            self.fixed.explore.host.report(Work::Sweeping, index as u64)?;
            let row =
                Vec::from_iter(self.values(index).map(|(name, value)| format!("{name} = {value}")))
                    .join(", ");
            let student = self.students.get(index).cloned();
            // The fixed parameters are left out, as the kind of estimates may be what is asked.
            let mut title = options.diagram.title.clone().unwrap_or_else(|| source.title(lang));
            // With its seed, a student could have this program work out the answer.
            if !(row.is_empty() || student.is_some() && source.is_random()) {
                title.extend([lang.pick(": ", "："), &row]);
            }
            let sheet = self.problem(index).and_then(|problem| {
                let presenter = options.presenter(problem.beginning()?, notices);
                let tracer = &Tracer::new(presenter, &problem, wanted.trace.conventions);
                // One warning is enough, and each search that does not end takes long to stop.
                if has_keys
                    && let Some(search) = search
                    && Error::unless_limited(tracer.totals(search))?.is_none()
                {
                    has_keys = false;
                    let warning = say!(
                        "with {row}, a limit stops the search, so that sheet has no \
                         answer; later ones may have none too",
                        "{row} 时搜索因达到上限而停止，这页练习卷没有答案；后面各页也可能如此"
                    );
                    notices.add(Notice::new(NoticeKind::Warning, warning));
                }
                let exercise = Exercise::new(tracer, search, options.diagram.theme);
                exercise.sheet(title, student.unwrap_or_default(), document.pictures().count() + 1)
            });
            document.sheets.push(sheet.map_err(|error| error.context(row))?);
        }
        Ok(document)
    }
}
