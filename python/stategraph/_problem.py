"""A puzzle, and the ways to make one."""

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from . import _keywords, _networkx
from ._commands import Commands, documented
from ._engine import Engine, Error, LimitError, Question
from ._keywords import Document
from ._model import Model, aima_model
from ._result import Result
from ._states import States, names_of_parts, written

# A state in Python takes ten times the memory of one of ours.
MOST_STATES_OF_A_MODEL = 1_000_000
MOST_STATES_OF_A_DIAGRAM = 100_000


def _quoted(given: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in given.items() if value is not None)


class Problem(Commands):
    """A puzzle with its parameters. It explores only what a question needs, and keeps that."""

    def __init__(self, problem: str | os.PathLike[str] | None = None, **keywords: object) -> None:
        given = {"problem": problem, **keywords}
        self._begin(f"Problem({_quoted(given)})", given, None)

    __init__.__doc__ = documented("Any other keyword is a parameter of the puzzle", _keywords.OF_A_PROBLEM)

    def _begin(self, call: str, given: Mapping[str, object], states: States | None) -> None:
        parameters = [name for name in given if name not in _keywords.OF_A_PROBLEM]
        self._call, self._states, self._given = call, states, _keywords.with_parameters(given, parameters, {})
        self._model = states if isinstance(states, Model) else None
        self._engine = Engine(self._question("solve", self._given, call), self._model)

    @classmethod
    def _of(cls, maker: str, states: States, keywords: Mapping[str, object], **settled: object) -> "Problem":
        for name in keywords.keys() & _keywords.FIXED:
            raise Error(f"{maker}() has no keyword {name!r}")
        problem, given = cls.__new__(cls), {**settled, **keywords}
        if isinstance(states, Model) and "title" in given:
            states.title = str(given.pop("title"))
        problem._begin(f"Problem.{maker}(…)", given, states)
        return problem

    @classmethod
    def from_functions(
        cls,
        start: Hashable,
        moves: Callable[[Any], Iterable[Any]],
        is_goal: Callable[[Any], object],
        unsafe: Callable[[Any], object] | None = None,
        estimate: Callable[[Any], float] | None = None,
        **keywords: object,
    ) -> "Problem":
        """Your own model, whose states are any hashable values. The other keywords are those of Problem.

        moves: yields a state's next states, or Move(state, label, cost)
        unsafe: true, or the reason, for a state that is drawn but never left
        estimate: the h of the informed searches
        title: what figures and reports call the puzzle
        """
        model = Model(start, moves, is_goal, unsafe, estimate)
        return cls._of("from_functions", model, keywords, max_states=MOST_STATES_OF_A_MODEL)

    @classmethod
    def from_aima(cls, problem: Any, **keywords: object) -> "Problem":
        """Anything with the methods of aima-python's Problem: initial, actions, result, goal_test, path_cost, h."""
        return cls._of("from_aima", aima_model(problem), keywords, max_states=MOST_STATES_OF_A_MODEL)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        start: Hashable,
        goal: Hashable | list[Any],
        weight: str | None = "weight",
        estimate: str = "h",
        **keywords: object,
    ) -> "Problem":
        """A graph as it is now. An edge may have a `label`, and a node with safe=False is unsafe.

        goal: a node, or a list of them
        weight: the attribute of an edge that is its cost, or None for a cost of 1 each
        estimate: the attribute of a node that is its h
        """
        if not hasattr(graph, "adj"):
            raise Error(f"graph is a {type(graph).__name__}; make a networkx.Graph or DiGraph of it")
        nodes = _networkx.Nodes(graph)
        document = Document("the NetworkX graph", _networkx.as_json(graph, nodes, weight, estimate))
        return cls._of("from_networkx", nodes, keywords, graph=document, start=start, goal=goal)

    def to_networkx(self) -> Any:
        """The whole graph as a DiGraph, or a MultiDiGraph if two moves join the same states.

        A node is your own object or else the state's text, and has the columns of the table of states, such as
        safe, goal, depth and distance_to_goal. An edge has weight, label and on_shortest_path.
        """
        return _networkx.from_json(self.export().data, self._states.named if self._states else str)

    def _question(self, command: str, given: Mapping[str, object], call: str) -> Question:
        name_of = self._states.name_of if self._states else written
        return Question(command, list(_keywords.options(command, given, name_of)), call)

    def _as_diagram(self) -> Document:
        """A state that it calls unsafe is as good as not drawn, whatever its values."""
        try:
            whole = self.export(max_states=MOST_STATES_OF_A_DIAGRAM).data
        except LimitError:
            raise LimitError(
                f"the model has more than the {MOST_STATES_OF_A_DIAGRAM} states that can be checked; "
                "check a smaller puzzle or, if a move may lead out of bounds, look at its export(depth=3)"
            ) from None
        states = [state for state in whole["states"] if state["safe"]]
        moves = [move for move in whole["transitions"] if move["to_safe"]]
        names = names_of_parts(self._states.all[0]) if self._states else []
        return Document("the model", json.dumps({"format": 1, "model": names, "states": states, "transitions": moves}))

    def _marking(self, model: Model, given: dict[str, Any]) -> Engine:
        """Changes the keywords of `check` to suit a model, and gives the engine that can judge them."""
        answer = given.get("answer")
        start = given.get("start", model.all[0])
        if isinstance(answer, list | tuple) and "search" not in given and (path := model.as_states(answer, start)):
            given["answer"] = [model.name(model.number(state)) for state in path]
            return self._engine
        # Text can be read only where the names of all states are known.
        reach = {name: given[name] for name in given.keys() & {"start", "goal", "max_states"}}
        given["graph"] = Document("the model", json.dumps(self._run("export", reach).data))
        return Engine(self._question("solve", {"graph": given["graph"]}, ""), None)

    def _run(self, command: str, keywords: Mapping[str, Any]) -> Result:
        parameters = set(self._engine.parameters()) - _keywords.KEYWORDS[command].keys()
        own = _keywords.with_parameters(keywords, parameters, self._given.get("set", {}))
        _keywords.refuse_unknown(command, own)
        given, call = {**self._given, **own}, f"{self._call}.{command}({_quoted(keywords)})"
        if isinstance(diagram := given.get("diagram"), Problem):
            given["diagram"] = diagram._as_diagram()
        engine = self._marking(self._model, given) if self._model and command == "check" else self._engine
        return Result(engine, self._question(command, given, call), command, given)

    def __repr__(self) -> str:
        return self._call
