//! Examines what stands between and around the states, so that no bad state is passed over as prose.

use super::forms::Form;
use super::moves::MoveNames;
use super::pieces::{Piece, is_joined, runs};
use super::reading::{Attempt, Ending, Steps};
use super::tokens::{Kind, Token, Typed};
use super::words;
use crate::error::{Error, Result, invalid};
use crate::puzzle::Status;

pub struct Gaps<'s, 't> {
    pub names: &'s MoveNames<'s>,
    pub typed: &'s Typed,
    pub tokens: &'s [Token<'t>],
    pub pieces: &'s [Piece<'t>],
}

fn says_something(gap: &[Token]) -> bool {
    gap.iter().any(Token::says_something)
}

impl<'s, 't> Gaps<'s, 't> {
    /// What stands before a piece or, after the last, behind them all.
    pub fn before(&self, piece: usize) -> &'s [Token<'t>] {
        let begin = piece
            .checked_sub(1)
            .map_or(0, |earlier| self.pieces[earlier].span.end);
        &self.tokens[begin
            ..self
                .pieces
                .get(piece)
                .map_or(self.tokens.len(), |piece| piece.span.start)]
    }

    /// The stretches that resemble the answer's states, with at most a slip.
    fn lookalikes(&self, gap: &[Token]) -> Vec<std::ops::Range<usize>> {
        let (forms, sample) = (&self.names.forms, &self.pieces[0]);
        let written = &self.tokens[sample.span.clone()];
        let words = written
            .iter()
            .filter(|token| token.says_something())
            .count();
        let width = match sample.written.form {
            Form::Values(width) => width,
            _ => forms.schema.fields.len(),
        };
        let has_small_letters = |tokens: &[Token]| {
            tokens
                .iter()
                .any(|token| token.text.bytes().any(|byte| byte.is_ascii_lowercase()))
        };
        let is_near = |token: &Token| {
            let length = token.text.chars().count();
            token.says_something()
                && length > 1
                && length + 1 >= width
                && length <= width + 1
                && forms.strays(token.text) <= 1
                && !token.is_in(words::FILLERS)
                && (token.has_digit() || written.iter().all(|token| !token.has_digit()))
                && (words == 1 || length == width)
                && (has_small_letters(written)
                    || length < 4
                    || token.text.bytes().filter(u8::is_ascii_lowercase).count() < 2)
        };
        let is_part = |at: usize| match gap[at].kind {
            Kind::Comma | Kind::Colon | Kind::Bar => true,
            _ => {
                gap[at].says_something()
                    && (forms.knows(&gap[at])
                        || is_near(&gap[at])
                        || (at > 0 && gap[at - 1].kind == Kind::Comma && gap[at].text.len() == 1))
            }
        };
        let mut found = runs(gap, is_part, |_| false);
        found.retain(|run| {
            let is_measure = |at: usize| words == 1 && at > 0 && gap[at - 1].text == "=";
            let count = gap[run.clone()]
                .iter()
                .filter(|token| token.says_something())
                .count();
            let is_bracketed = run.start > 0 && gap[run.start - 1].kind == Kind::Open;
            match sample.written.form {
                Form::Values(_) | Form::Named => {
                    run.clone().any(|at| is_near(&gap[at]) && !is_measure(at))
                        || (words > 1 && count >= (width - 1).max(2 - usize::from(is_bracketed)))
                        || (count == width && is_bracketed)
                }
                _ => {
                    gap[run.clone()].iter().any(|token| token.kind == Kind::Bar)
                        && gap[run.clone()]
                            .iter()
                            .any(|token| forms.company(token).is_some())
                }
            }
        });
        found
    }

    fn stray(&self, tokens: &[Token]) -> Error {
        let quoted = self.typed.quote(tokens);
        let cause = self.names.forms.schema.parse(&quoted).err();
        cause
            .unwrap_or_else(|| {
                invalid!(
                    "it is not written like the other states",
                    "写法与其他状态不一致"
                )
            })
            .context(format!("'{quoted}'").as_str())
    }

    /// A lead-in or a closing remark may hold anything but more of the path.
    fn check_end(&self, gap: &[Token], is_lead_in: bool) -> Result<()> {
        let inner = || (1..self.pieces.len()).map(|piece| self.before(piece));
        let is_prose = |token: &Token| {
            self.names.is_foreign(token) && !inner().flatten().any(|usual| usual.key == token.key)
        };
        let forms = &self.names.forms;
        let has_bar = |tokens: &[Token]| tokens.iter().any(|token| token.kind == Kind::Bar);
        let is_banks = |line: &&[Token]| {
            has_bar(line)
                && has_bar(&self.tokens[self.pieces[0].span.clone()])
                && line.iter().any(|token| forms.company(token).is_some())
        };
        if let Some(line) = gap.split(|token| token.kind == Kind::Line).find(is_banks) {
            return Err(self.stray(line));
        }
        let is_an_end = |state: Vec<u64>| {
            forms.schema.unpack(&state) == forms.start
                || forms
                    .graph
                    .options
                    .status(forms.graph.puzzle(), &state)
                    .is_ok_and(|status| status == Status::Goal)
        };
        for run in self.lookalikes(gap) {
            if gap.iter().any(|token| token.kind == Kind::Word)
                && forms
                    .schema
                    .parse(self.typed.under(&gap[run.clone()]))
                    .is_ok_and(is_an_end)
            {
                continue;
            }
            let (before, after) = (&gap[..run.start], &gap[run.end..]);
            let in_line = |token: &&Token| token.kind != Kind::Line;
            let is_alone = !before
                .iter()
                .rev()
                .take_while(in_line)
                .chain(after.iter().take_while(in_line))
                .any(is_prose);
            let between = if is_lead_in { after } else { before };
            let touches_path = !between
                .iter()
                .any(|token| is_prose(token) || token.text == ":")
                && (between.iter().all(|token| token.kind != Kind::Line)
                    || !inner().any(is_joined)
                    || is_joined(between));
            let is_a_move = !gap[run.clone()]
                .iter()
                .any(|token| token.kind == Kind::Number || self.names.is_foreign(token));
            let precedes_arrows = is_lead_in && !is_joined(between) && inner().any(is_joined);
            if !is_a_move && (is_alone || (touches_path && !precedes_arrows)) {
                return Err(self.stray(&gap[run]));
            }
        }
        // One more word, joined on as the states are.
        let signs = |gap: &[Token]| gap.iter().map(|token| token.kind).collect::<Vec<_>>();
        let nearest = if is_lead_in {
            gap.iter().rposition(Token::says_something)
        } else {
            gap.iter().position(Token::says_something)
        };
        if let (Some(at), Some(usual)) = (nearest, inner().next()) {
            let (between, beyond) = if is_lead_in {
                (&gap[at + 1..], at.checked_sub(1).map(|at| &gap[at]))
            } else {
                (&gap[..at], gap.get(at + 1))
            };
            let is_named = self.names.forms.schema.names.is_some();
            let is_chained = signs(between) == signs(usual)
                && (is_joined(between)
                    || (is_named
                        && beyond.is_none_or(|token| {
                            !token.says_something() && token.kind != Kind::Colon
                        })));
            if is_chained
                && !gap[at].is_in(words::CLOSERS)
                && !gap[at].is_in("start answer path 开始 答案 路径")
            {
                return Err(self.stray(&gap[at..=at]));
            }
        }
        Ok(())
    }

    fn leads(&self, gap: &[Token], from: &[u64], to: &[u64]) -> Result<Option<bool>> {
        let graph = self.names.forms.graph;
        if graph.options.status(graph.puzzle(), from)? == Status::Unsafe {
            return Ok(Some(true));
        }
        let ends = self.names.ends(from, &self.names.phrase(gap))?;
        Ok((!ends.is_empty()).then(|| ends.iter().any(|(end, _)| end == to)))
    }

    /// Whether the piece only says what the start or the goal is.
    fn is_announced(&self, piece: usize, cues: &str) -> bool {
        let line = self
            .before(piece)
            .iter()
            .rev()
            .take_while(|token| token.kind != Kind::Line);
        line.filter(|token| token.says_something())
            .take(4)
            .any(|token| token.is_in(cues))
    }

    /// The paths that the states make, each from its first piece to its last.
    fn paths(&self, states: &[Vec<u64>], is_goal: &[bool]) -> Vec<Vec<usize>> {
        let start = self.names.forms.schema.pack(&self.names.forms.start);
        let has_arrow = |piece: usize| {
            piece > 0 && piece < states.len() && self.before(piece).iter().any(Token::is_link)
        };
        let joined =
            |piece: usize| piece > 0 && piece < states.len() && is_joined(self.before(piece));
        let is_told = |piece: usize| {
            !has_arrow(piece)
                && !has_arrow(piece + 1)
                && ((states[piece] == start && self.is_announced(piece, words::NAMES_THE_START))
                    || (is_goal[piece] && self.is_announced(piece, words::NAMES_THE_GOAL)))
        };
        let told = (0..states.len())
            .take_while(|&piece| is_told(piece))
            .count();
        let first = (0..=told.min(states.len() - 1))
            .rfind(|&piece| states[piece] == start && piece + 1 < states.len())
            .unwrap_or(0);
        let mut paths = vec![vec![first]];
        for piece in first + 1..states.len() {
            let is_over = paths
                .last()
                .and_then(|path| path.last())
                .is_some_and(|&last| is_goal[last]);
            let is_repeated = states[piece] == states[piece - 1]
                && !joined(piece)
                && joined(piece - 1)
                && joined(piece + 1);
            if is_over && (piece..states.len()).all(is_told) && is_goal[states.len() - 1] {
                break;
            } else if is_over
                && states[piece] == start
                && !joined(piece)
                && piece + 1 < states.len()
            {
                paths.push(vec![piece]);
            } else if let Some(path) = paths.last_mut().filter(|_| !is_repeated) {
                path.push(piece);
            }
        }
        // A heading such as "331->000" states the task.
        if paths.len() > 1
            && paths[0].len() == 2
            && self
                .before(paths[1][0])
                .iter()
                .any(|token| token.text == ":" || self.names.is_foreign(token))
        {
            paths.remove(0);
        }
        paths
    }

    /// `states` are those of the pieces, in the order written.
    pub fn steps(&self, states: &[Vec<u64>], goal_first: bool) -> Result<Attempt> {
        let graph = self.names.forms.graph;
        let is_goal: Vec<_> = states
            .iter()
            .map(|state| {
                graph
                    .options
                    .status(graph.puzzle(), state)
                    .is_ok_and(|status| status == Status::Goal)
            })
            .collect();
        let paths = if goal_first {
            vec![(0..states.len()).rev().collect()]
        } else {
            self.paths(states, &is_goal)
        };
        let wordy = (1..states.len())
            .filter(|&piece| says_something(self.before(piece)))
            .count();
        let mut all = Vec::new();
        for path in paths {
            let (first, last) = (
                path[0].min(path[path.len() - 1]),
                path[0].max(path[path.len() - 1]),
            );
            if let Err(error) = self
                .check_end(self.before(first), true)
                .and_then(|()| self.check_end(self.before(last + 1), false))
            {
                return Ok(Err(error));
            }
            let mut steps = Steps {
                states: path.iter().map(|&piece| states[piece].clone()).collect(),
                ..Steps::default()
            };
            for piece in (first + 1..=last).filter(|&piece| says_something(self.before(piece))) {
                let gap = self.before(piece);
                let leads = |to: usize| match (to.checked_sub(1), states.get(to)) {
                    (Some(from), Some(to)) if goal_first => self.leads(gap, to, &states[from]),
                    (Some(from), Some(to)) => self.leads(gap, &states[from], to),
                    _ => Ok(None),
                };
                let is_on_arrow = gap.iter().any(Token::is_link)
                    && gap.iter().all(|token| token.kind != Kind::Line);
                let named = leads(piece)?;
                if named == Some(true)
                    || leads(piece - 1)? == Some(true) && !gap[0].is_link()
                    || leads(piece + 1)? == Some(true) && !is_on_arrow
                {
                    continue;
                }
                let is_between_heads = gap
                    .split(|token| token.kind == Kind::Arrow)
                    .skip(1)
                    .collect::<Vec<_>>()
                    .split_last()
                    .is_some_and(|(_, inner)| inner.iter().any(|part| says_something(part)));
                let is_odd_one = 2 * wordy < states.len()
                    && !gap
                        .iter()
                        .all(|token| !token.says_something() || token.is_in(words::FILLERS));
                let is_misnamed = is_on_arrow
                    && !goal_first
                    && (named == Some(false)
                        || gap
                            .iter()
                            .any(|token| token.has_digit() && self.names.is_key(token)));
                if is_misnamed
                    && steps.ending.is_none()
                    && let Some(step) = path.iter().position(|&other| other == piece)
                {
                    steps.states.truncate(step + 1);
                    steps.ending = Some(Ending::Misnamed(self.typed.quote(gap)));
                } else if let Some(run) = self.lookalikes(gap).into_iter().find(|run| {
                    gap[run.clone()]
                        .iter()
                        .any(|token| !self.names.is_key(token))
                }) {
                    return Ok(Err(self.stray(&gap[run])));
                } else if (is_between_heads || is_odd_one) && !is_misnamed {
                    return Ok(Err(self.stray(gap)));
                }
            }
            all.push(steps);
        }
        Ok(Ok(all))
    }
}
