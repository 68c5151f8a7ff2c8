//! A game, move by move. It needs no graph, so any puzzle can be played to its end.

use super::Job;
use crate::error::{Error, Result, invalid};
use crate::export::screen;
use crate::present::Presenter;
use crate::problem::Distance;
use crate::puzzle::{Lang, Moves, State, Status, tr};
use crate::screen::{Game, Hint, Move, Piece, Position, Scene, Shift, Tone};

/// A state may have millions of moves, and a page cannot offer them all.
const MOST_MOVES_OFFERED: usize = 300;

/// Where a player stands, and the moves that are open there.
struct Turn<'a> {
    presenter: Presenter<'a>,
    state: Vec<u64>,
    status: Status,
    moves: Moves,
}

/// The pieces that do not stand in `other` as they do here.
fn unmatched<'a>(scene: &'a Scene, other: &Scene) -> Vec<&'a Piece> {
    let stays =
        |own: &Piece| other.pieces.iter().any(|it| it.kind == own.kind && it.centre == own.centre);
    scene.pieces.iter().filter(|own| !stays(own)).collect()
}

fn shifts(before: &Scene, after: &Scene) -> Vec<Shift> {
    let mut arrived = unmatched(after, before);
    let shift = |left: &Piece| {
        let to = arrived.remove(arrived.iter().position(|piece| piece.kind == left.kind)?).centre;
        Some(Shift { kind: left.kind.clone(), from: left.centre, to })
    };
    unmatched(before, after).into_iter().filter_map(shift).collect()
}

impl Turn<'_> {
    fn targets(&self) -> impl Iterator<Item = (usize, &State)> {
        self.moves.states.chunks(self.state.len()).enumerate()
    }

    fn described(&self, (index, to): (usize, &State)) -> Move {
        let (presenter, action) = (&self.presenter, self.moves.actions[index]);
        let words = presenter.puzzle.move_description(&self.state, action, presenter.lang);
        Move {
            words: presenter.with_cost(words, self.moves.cost(index)),
            action: action.0.to_string(),
            to: presenter.typed(to),
            label: presenter.labeler.label(to),
            shifts: Vec::new(),
        }
    }

    /// `message` is for a state that is not unsafe.
    fn position(&self, mut tone: Tone, mut message: String) -> Result<Position> {
        let (presenter @ &Presenter { puzzle, lang, .. }, state) = (&self.presenter, &self.state);
        if self.status == Status::Unsafe {
            let why = puzzle.unsafe_reason(state, lang);
            (tone, message) = (Tone::Bad, tr!(lang, "Unsafe: {why}.", "不安全：{why}。"));
        }
        let scene_of =
            |state| puzzle.art().scene(state, lang).as_ref().map(screen::scene).transpose();
        let (scene, mut moves) = (scene_of(state)?, Vec::new());
        for (index, to) in self.targets().take(MOST_MOVES_OFFERED) {
            let scenes = scene.as_ref().zip(scene_of(to)?);
            let shifts = scenes.map_or(Vec::new(), |(now, next)| shifts(now, &next));
            moves.push(Move { shifts, ..self.described((index, to)) });
        }
        Ok(Position {
            state: presenter.typed(state),
            label: presenter.labeler.label(state),
            fields: presenter.state_in_words(state),
            is_board: puzzle.art().grid().is_some(),
            moves,
            scene,
            tone,
            message,
        })
    }
}

fn no_way(lang: Lang) -> String {
    tr!(lang, "The goal cannot be reached from here.", "从这里无法到达目标。")
}

impl Job<'_> {
    fn turn(&self, state: Vec<u64>) -> Result<Turn<'_>> {
        let (problem, mut moves) = (self.problem, Moves::default());
        let status = problem.options.status(problem.puzzle(), &state)?;
        if status != Status::Unsafe {
            problem.options.moves(problem.puzzle(), &state, &mut moves)?;
        }
        Ok(Turn { presenter: self.presenter(problem.beginning()?), state, status, moves })
    }

    /// The turn after these moves, the moves in words, and their cost.
    fn replay(&self, indices: &[usize]) -> Result<(Turn<'_>, Vec<Move>, u64)> {
        let (mut turn, mut made, mut cost) = (self.turn(self.problem.start())?, Vec::new(), 0);
        for &index in indices {
            let target = turn
                .targets()
                .nth(index)
                .ok_or_else(|| invalid!("there is no such move", "没有这一步"))?;
            made.push(turn.described(target));
            cost += turn.moves.cost(index);
            turn = self.turn(target.1.to_vec())?;
        }
        Ok((turn, made, cost))
    }

    pub(super) fn play(&self, indices: &[usize]) -> Result<Game> {
        let (mut turn, made, cost) = self.replay(indices)?;
        let (presenter, lang) = (&turn.presenter, self.options.lang);
        let extent = presenter.extent(made.len(), cost);
        let (tone, message) = if turn.status == Status::Goal {
            turn.moves.clear();
            let solved = Error::unless_limited(self.problem.solution())?;
            let message = match solved.and_then(|solved| solved.optimal_path()) {
                None => tr!(lang, "Solved in {extent}.", "成功！共 {extent}。"),
                Some(best) if best.cost() >= cost => {
                    tr!(
                        lang,
                        "Solved in {extent}. Nothing is better.",
                        "成功！共 {extent}，这是最优解。"
                    )
                }
                Some(best) => {
                    let best = presenter.extent(best.length(), best.cost());
                    tr!(
                        lang,
                        "Solved in {extent}. The best takes {best}.",
                        "成功！共 {extent}，最优解只需 {best}。"
                    )
                }
            };
            (Tone::Good, message)
        } else if turn.moves.actions.is_empty() {
            (Tone::Bad, tr!(lang, "No move is left.", "无路可走了。"))
        } else if made.is_empty() {
            (Tone::Plain, tr!(lang, "Choose a move.", "请选择一步。"))
        } else {
            (Tone::Plain, tr!(lang, "So far: {extent}.", "已走 {extent}。"))
        };
        Ok(Game {
            start: presenter.typed(&self.problem.start()),
            now: turn.position(tone, message)?,
            made,
        })
    }

    pub(super) fn hint(&self, indices: &[usize]) -> Result<Hint> {
        let ((turn, ..), lang) = (self.replay(indices)?, self.options.lang);
        let (distance, next) = self.problem.way_on(&turn.state)?;
        let leading = turn.targets().filter(|&(_, to)| Some(to) == next.as_deref());
        let best = leading.min_by_key(|&(index, _)| turn.moves.cost(index));
        let words = match (best.map(|best| turn.described(best).words), distance) {
            (Some(way), _) => tr!(lang, "Try: {way}", "试试：{way}"),
            (None, Distance::NoWay) => no_way(lang),
            _ => tr!(lang, "This puzzle is too large for a hint.", "问题太大，给不出提示。"),
        };
        Ok(Hint { index: best.map(|(index, _)| index), words })
    }

    pub(super) fn about_state(&self, typed: &str) -> Result<Position> {
        let (puzzle, lang) = (self.problem.puzzle(), self.options.lang);
        let state = puzzle.schema().parse(typed)?;
        if let Some(why) = puzzle.known_facts().malformed(&state) {
            return Err(Error::invalid(why));
        }
        let turn = self.turn(state)?;
        let distance = match turn.status {
            Status::Goal => return turn.position(Tone::Good, tr!(lang, "A goal.", "目标状态。")),
            Status::Safe if puzzle.lesson().has_goal() => self.problem.distance(&turn.state)?,
            _ => Distance::Unknown,
        };
        let message = match distance {
            Distance::Cost(cost) if turn.presenter.has_costs() => {
                let cost = turn.presenter.amount(cost);
                tr!(lang, "A goal is a cost of {cost} away.", "到目标的最小代价是 {cost}。")
            }
            Distance::Cost(count) => {
                let moves = turn.presenter.moves(count);
                tr!(lang, "A goal is {moves} away.", "到目标还要 {moves}。")
            }
            Distance::NoWay => return turn.position(Tone::Doubt, no_way(lang)),
            Distance::Unknown => String::new(),
        };
        turn.position(Tone::Plain, message)
    }
}
