//! A judgement in words, which outlives the student's own puzzle.

use crate::error::Error;
use crate::export::screen::Tone;
use crate::marking::{Judgement, Verdict};
use crate::message::{Message, option_at, say};
use crate::model::Cell;
use crate::present::Presenter;
use crate::present::trace::OrderVerdict;
use crate::present::verdict;
use crate::puzzle::Lang;

#[derive(Clone)]
pub(super) struct Marking {
    /// The verdict as programs read it, the step, the reason, the reading and the doubt.
    pub cells: [Cell<'static>; 5],
    /// The verdict in the user's language.
    pub name: &'static str,
    /// Of a right answer's path.
    pub length: Option<usize>,
    pub is_right: bool,
    pub is_unreadable: bool,
    /// What to tell the user of a doubt.
    pub doubt: Option<Message>,
    /// One for each thing asked, where there were several.
    pub parts: Vec<Self>,
}

impl Marking {
    pub fn plain(is_right: Option<bool>, reason: String, lang: Lang) -> Self {
        let cells = [Cell::Empty, Cell::Empty, reason.into(), Cell::Empty, Cell::Empty];
        let blank = Self {
            cells,
            name: "",
            length: None,
            is_right: false,
            is_unreadable: true,
            doubt: None,
            parts: Vec::new(),
        };
        blank.with_verdict(is_right, lang)
    }

    /// `None` is `unreadable`.
    pub fn with_verdict(mut self, is_right: Option<bool>, lang: Lang) -> Self {
        (self.is_right, self.is_unreadable) = (is_right == Some(true), is_right.is_none());
        match is_right {
            Some(true) => self.named("right", "正确", lang),
            Some(false) => self.named("wrong", "错误", lang),
            None => self.named("unreadable", "无法识别", lang),
        }
    }

    fn named(mut self, name: &'static str, zh: &'static str, lang: Lang) -> Self {
        (self.cells[0], self.name) = (name.into(), lang.pick(name, zh));
        self
    }

    pub fn unreadable(error: &Error, presenter: &Presenter) -> Self {
        Self::plain(None, error.notice().worded(presenter.lang, presenter.wording), presenter.lang)
    }

    pub fn of_path(judgement: &Judgement, presenter: &Presenter) -> Self {
        let lang = presenter.lang;
        let mut marking =
            Self::plain(Some(judgement.is_right()), verdict::reason(presenter, judgement), lang);
        marking.cells[3] = verdict::reading(lang, &judgement.reading).into();
        marking.cells[4] = judgement.doubt.clone().into();
        marking.doubt = judgement.doubt.as_ref().map(|order| {
            say!(
                "an answer is right only in another order of the fields; if that order is \
             meant, give {fields}",
                "有的答案只在换一种字段顺序时才正确；若确是那种顺序，请加上 {fields}",
                fields = option_at("fields", order)
            )
        });
        match judgement.verdict {
            Verdict::Optimal | Verdict::Valid { .. } => marking.length = Some(judgement.length),
            Verdict::Illegal { .. } => marking.cells[1] = (judgement.length + 1).into(),
            _ => {}
        }
        match judgement.verdict {
            Verdict::Optimal | Verdict::Unsolvable => marking.named("optimal", "最优", lang),
            Verdict::Valid { .. } => marking.named("valid", "正确", lang),
            Verdict::Incomplete { .. } => marking.named("incomplete", "未完成", lang),
            Verdict::WrongStart(_) | Verdict::Illegal { .. } | Verdict::Denied => {
                marking.named("illegal", "不合法", lang)
            }
            Verdict::Unreadable(_) => marking.with_verdict(None, lang),
        }
    }

    pub fn of_order(verdict: OrderVerdict, presenter: &Presenter) -> Self {
        let mut marking = Self::plain(verdict.is_right, verdict.reason, presenter.lang);
        marking.cells[1] = verdict.step.into();
        marking.cells[3] = verdict.reading.into();
        marking.cells[4] = verdict.doubt.as_ref().map(|flags| presenter.worded(flags)).into();
        marking.doubt = verdict.doubt.map(|flags| {
            say!(
                "an order in doubt is right under another convention: {flags}",
                "存疑的扩展顺序按另一种约定是正确的：{flags}",
                flags = flags
            )
        });
        marking
    }

    pub fn is_in_doubt(&self) -> bool {
        self.doubt.is_some() && !self.is_unreadable
    }

    pub fn tone(&self) -> Tone {
        if self.is_right {
            Tone::Good
        } else if self.is_in_doubt() || self.is_unreadable {
            Tone::Doubt
        } else {
            Tone::Bad
        }
    }

    /// The cells that it adds to a row. People read the verdicts in their own language.
    pub fn added(&self, for_people: bool) -> Vec<Cell<'static>> {
        let verdict = |marking: &Self| {
            if for_people { marking.name.into() } else { marking.cells[0].clone() }
        };
        let parts = self.parts.iter().flat_map(|part| [verdict(part), part.cells[2].clone()]);
        [verdict(self)].into_iter().chain(self.cells[1..].iter().cloned()).chain(parts).collect()
    }
}
