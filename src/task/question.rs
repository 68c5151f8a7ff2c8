//! What the page asks about a problem, beyond the results of the commands.

use serde_json::{Value, json};

use super::{ExportOptions, Job, TraceOptions};
use crate::error::Result;
use crate::export::Format;
use crate::message::Notice;
use crate::problem::Problem;
use crate::screen::Question;
use crate::search::Search;

/// The reply to a question.
pub struct Shown {
    /// As JSON.
    pub answer: Value,
    /// What to tell on the side.
    pub notices: Vec<Notice>,
    /// Those in which the command's result can be written.
    pub formats: Vec<Format>,
}

impl Problem {
    /// A question that is not about a problem alone gets nothing.
    pub(crate) fn answer(
        &self,
        question: &Question,
        search: Search,
        wanted: &TraceOptions,
        options: &ExportOptions,
    ) -> Result<(Value, Vec<Notice>)> {
        let needs_ends = !matches!(question, Question::About | Question::State { .. });
        let job = if needs_ends { Job::new(self, options) } else { Job::unchecked(self, options) }?;
        let answer = match question {
            Question::About => json!(job.about()?),
            Question::State { state } => json!(job.about_state(state)?),
            Question::Solution { rank } => json!(job.solution(*rank)?),
            Question::Play { moves } => json!(job.play(moves)?),
            Question::Hint { moves } => json!(job.hint(moves)?),
            Question::Steps { step } => json!(job.steps_around(search, wanted, *step)?),
            Question::Tap { step, state, score } => {
                json!(job.tracer(wanted)?.judge_tap(search, *step, state, score.as_deref())?)
            }
            _ => Value::Null,
        };
        Ok((answer, [self.notices(), job.notices.all()].concat()))
    }
}
