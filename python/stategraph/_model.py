"""A user's functions, as the engine asks them: by the numbers of states."""

import itertools
import math
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

from ._engine import Error, LimitError
from ._states import States, written

# Of one state. A generator may never end.
MOST_MOVES = 1_000_000


class Move(NamedTuple):
    """A move to `state`, with the words on its arrow and what it costs."""

    state: Hashable
    label: object = None
    cost: float = 1


def as_number(value: Any, what: str) -> float:
    if not hasattr(value, "__float__"):
        raise Error(f"{what} is {value!r}, which is no number")
    return float(value)


def _refuse_other_shape(move: object, start: Any) -> None:
    """Fails at what is most likely a state with its cost, or one value of a state."""

    def is_like_start(part: Any) -> bool:
        return type(part) is type(start) and (not isinstance(part, tuple) or len(part) == len(start))

    if isinstance(move, tuple):
        has_its_types = isinstance(start, tuple) and list(map(type, move)) == list(map(type, start))
        if has_its_types or not any(map(is_like_start, move)):
            return
        remedy = "yield Move(state, label, cost) if that is a state with a label or a cost"
    elif isinstance(start, tuple):
        remedy = "return a list of the next states, even if there is only one"
    else:
        return
    raise Error(f"moves gave {move!r}; {remedy}. If it is one state, yield Move({move!r})")


def _fingerprint(state: Hashable) -> object:
    return written(state) if type(state).__hash__ is object.__hash__ else hash(state)


class Model(States):
    title: str | None = None

    def __init__(
        self,
        start: Hashable,
        moves: Callable[[Any], Iterable[Any]],
        is_goal: Callable[[Any], object],
        unsafe: Callable[[Any], object] | None,
        estimate: Callable[[Any], float] | None,
    ) -> None:
        super().__init__()
        functions = {"moves": moves, "is_goal": is_goal, "unsafe": unsafe or bool, "estimate": estimate or bool}
        for name, function in functions.items():
            if not callable(function):
                raise Error(f"{name} must be a function of a state, such as lambda state: ..., not {function!r}")
        self._moves, self._is_goal, self._unsafe, self._estimate = moves, is_goal, unsafe, estimate
        self._labels = States()
        self.number(start)

    def moves(self, number: int) -> list[tuple[int, int | None, float]]:
        state = self.all[number]
        before, given = _fingerprint(state), self._moves(state)
        # Going through a dict would drop its costs, and through a string give its letters.
        if isinstance(given, str | Mapping | Move) or not isinstance(given, Iterable):
            raise Error(f"moves({state!r}) gave {given!r}; yield each next state, or Move(state, label, cost)")
        moves = list(itertools.islice(given, MOST_MOVES + 1))
        if len(moves) > MOST_MOVES:
            raise LimitError(f"moves({state!r}) gave more than the limit of {MOST_MOVES} moves")
        if _fingerprint(state) != before:
            raise Error("moves changed the state that it was given; make a new state for each move")
        numbered = [self._move(move) if type(move) is Move else (self.number(move), None, 1) for move in moves]
        if number == 0:
            for move in moves:
                if type(move) is not Move:
                    _refuse_other_shape(move, state)
        return numbered

    def _move(self, move: Move) -> tuple[int, int | None, float]:
        if isinstance(move.label, int | float) and move.cost == 1:
            warnings.warn(
                "the second value of a Move is its label; if it is meant as a cost, write cost=", stacklevel=1
            )
        label = None if move.label is None else self._labels.number(written(move.label))
        return self.number(move.state), label, as_number(move.cost, "the cost of a move")

    def label(self, number: int) -> Hashable:
        return self._labels.all[number]

    def is_goal(self, number: int) -> bool:
        return bool(self._is_goal(self.all[number]))

    def danger(self, number: int) -> str | None:
        verdict = self._unsafe and self._unsafe(self.all[number])
        if not verdict:
            return None
        return verdict if isinstance(verdict, str) else ""

    def estimate(self, number: int) -> float | None:
        return None if self._estimate is None else as_number(self._estimate(self.all[number]), "an estimate")

    def as_states(self, path: Sequence[Any], start: Hashable) -> list[Hashable]:
        """Its items may be their names, as in a result's data. Empty where it has moves, or names yet unknown."""
        if not path or not all(isinstance(item, str) for item in path):
            return list(path)
        first, moves = self.name_of(start), self.moves(self.number(start))
        labels = {f"{first}→{self.name(to)}" if label is None else self.label(label) for to, label, _ in moves}
        if path[0] == first != start and first in labels:
            raise Error(f"{first!r} names both the start and a move; give the states themselves")
        if path[0] in labels - {first} or not (isinstance(start, str) or self._by_name.keys() >= set(path)):
            return []
        return [self.named(item) if item in self._by_name else item for item in path]

    def name_of(self, state: Hashable) -> str:
        """Of a start or a goal. One of another type would be a state that nothing leads to."""
        start = self.all[0]
        if not (isinstance(state, type(start)) or isinstance(start, type(state)) or state in self.all):
            raise Error(f"{state!r} is not like the model's start, {start!r}; give the state itself")
        if isinstance(state, tuple) and "*" in state and "*" not in written(start):
            raise Error("a model's states have no fields to leave open; change its is_goal")
        return super().name_of(state)


def aima_model(problem: Any) -> Model:
    """The third edition's methods, or else the fourth's."""
    for names in ["initial"], ["actions"], ["result"], ["goal_test", "is_goal"]:
        if not any(hasattr(problem, name) for name in names):
            raise Error(f"{type(problem).__name__} has no {' or '.join(names)}, which an aima-python Problem has")

    def cost(state: Any, action: Any, after: Any) -> Any:
        if hasattr(problem, "path_cost"):
            alone, later = (problem.path_cost(so_far, state, action, after) for so_far in (0, 1000))
            if not math.isclose(later, as_number(alone, "path_cost") + 1000):
                raise Error("path_cost must add the cost of the step to the cost so far")
            return alone
        return problem.action_cost(state, action, after) if hasattr(problem, "action_cost") else 1

    def moves(state: Any) -> Iterable[Move]:
        for action in problem.actions(state):
            after = problem.result(state, action)
            # In a graph, an action is the next node, which its arrow shows already.
            yield Move(
                after,
                None if isinstance(action, str) and action == after else written(action),
                cost(state, action, after),
            )

    def estimate(state: Any) -> Any:
        return problem.h(SimpleNamespace(state=state))

    # A graph without locations says so by an infinite estimate.
    has_estimates = hasattr(problem, "h") and estimate(problem.initial) not in (None, float("inf"))
    is_goal = problem.goal_test if hasattr(problem, "goal_test") else problem.is_goal
    return Model(problem.initial, moves, is_goal, None, estimate if has_estimates else None)
