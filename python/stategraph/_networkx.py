"""NetworkX's graphs, to and from the JSON that `export` writes."""

import json
from collections.abc import Callable, Hashable
from numbers import Number
from typing import Any

from ._engine import Error
from ._model import as_number
from ._states import States, written


class Nodes(States):
    def __init__(self, graph: Any) -> None:
        super().__init__()
        for node in graph:
            self.name(self.number(node))

    def name_of(self, state: Hashable) -> str:
        if state not in self.all:
            raise Error(f"the graph has no node {state!r}")
        return super().name_of(state)


def _refuse_other_costs(graph: Any, weight: str) -> None:
    """NetworkX would count each edge as 1, though its user may mean another attribute."""
    edges = [attributes for *_, attributes in graph.edges(data=True)]
    numbers = {name for attributes in edges for name, value in attributes.items() if isinstance(value, Number)}
    if (numbers or weight != "weight") and not any(weight in attributes for attributes in edges):
        choices = [f"weight={name!r}" for name in sorted(numbers, key=str)]
        raise Error(f"no edge has a {weight!r}; give {' or '.join([*choices, 'weight=None for a cost of 1 each'])}")


def as_json(graph: Any, nodes: Nodes, weight: str | None, estimate: str) -> str:
    if weight is not None:
        _refuse_other_costs(graph, weight)
    if estimate != "h" and not (isinstance(estimate, str) and any(estimate in node for node in graph.nodes.values())):
        raise Error(f"estimate is the name of an attribute of the nodes, and none has {estimate!r}")
    states, transitions = [], []
    for number, (node, attributes) in enumerate(graph.nodes(data=True)):
        name = nodes.name(number)
        state = {"id": number, "state": name, "node": name, "safe": bool(attributes.get("safe", True))}
        state |= {"reason": attributes.get("reason")}
        if attributes.get(estimate) is not None:
            state["h"] = as_number(attributes[estimate], f"the estimate of {name}")
        states.append(state)
        for _, to, edge in graph.edges(node, data=True):
            transition: dict[str, object] = {"from": number, "to": nodes.numbers[to]}
            if edge.get("label") is not None:
                transition["move"] = written(edge["label"])
            if weight in edge:
                cost = transition["cost"] = as_number(edge[weight], f"the {weight} of {(node, to)}")
                if not 0 <= cost < float("inf"):
                    raise Error(f"the {weight} of {(node, to)} is {cost}, and a cost is a finite number from 0")
            transitions.append(transition)
    return json.dumps({"format": 1, "title": graph.name or "Graph", "states": states, "transitions": transitions})


def from_json(exported: Any, node_of: Callable[[str], Hashable]) -> Any:
    try:
        import networkx
    except ImportError:
        raise Error("to_networkx() needs NetworkX: pip install networkx") from None
    states, transitions = exported["states"], exported["transitions"]
    has_parallels = len({(move["from"], move["to"]) for move in transitions}) < len(transitions)
    graph: Any = (networkx.MultiDiGraph if has_parallels else networkx.DiGraph)(name=exported["title"])
    nodes = [node_of(state["state"]) for state in states]
    for node, state in zip(nodes, states, strict=True):
        graph.add_nodes_from([(node, {key: value for key, value in state.items() if key != "node"})])
    for move in transitions:
        ends = nodes[move["from"]], nodes[move["to"]]
        graph.add_edge(*ends, weight=move["cost"], label=move["move"], on_shortest_path=move["on_shortest_path"])
    return graph
