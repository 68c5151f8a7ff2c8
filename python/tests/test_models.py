"""A user's own functions, aima-python's problems and NetworkX's graphs."""

import collections
import dataclasses
import enum
import itertools
import math
import random
import traceback
from pathlib import Path

import networkx
import pytest
from stategraph import Error, LimitError, Move, Problem

LOADS = [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)]


def river(loads=LOADS, pack=tuple, unpack=tuple, **keywords):
    def moves(state):
        m, c, boat = unpack(state)
        way = -1 if boat else 1
        for dm, dc in loads:
            if 0 <= m + way * dm <= 3 and 0 <= c + way * dc <= 3:
                yield pack((m + way * dm, c + way * dc, 1 - boat))

    def is_unsafe(state):
        m, c, _ = unpack(state)
        return "eaten" if 0 < m < c or 0 < 3 - m < 3 - c else None

    return Problem.from_functions(pack((3, 3, 1)), moves, lambda s: unpack(s) == (0, 0, 0), is_unsafe, **keywords)


def never(_):
    return False


def test_a_model_has_the_counts_of_the_shipped_puzzle():
    own, shipped = river().stats().data, Problem("mc").stats().data
    for key in "states", "unsafe_states", "transitions", "shortest_length", "simple_paths", "dead_ends":
        assert own[key] == shipped[key]
    assert {state["reason"] for state in river().export().data["states"]} == {None, "eaten"}


Named = collections.namedtuple("Named", "m c boat")
Bank = enum.Enum("Bank", {"right": 0, "left": 1})


@dataclasses.dataclass(frozen=True)
class Frozen:
    m: int
    c: int
    boat: int


class Plain:
    def __init__(self, values):
        self.m, self.c, self.boat = values

    def __iter__(self):
        return iter((self.m, self.c, self.boat))

    def __eq__(self, other):
        return tuple(self) == tuple(other)

    def __hash__(self):
        return hash(tuple(self))


@pytest.mark.parametrize(
    ("pack", "unpack"),
    [
        (tuple, tuple),
        (Named._make, tuple),
        (lambda s: Frozen(*s), dataclasses.astuple),
        (Plain, tuple),
        (lambda s: (*s[:2], bool(s[2])), tuple),
        (lambda s: (*s[:2], Bank(s[2])), lambda s: (*s[:2], s[2].value)),
        (lambda s: "".join(map(str, s)), lambda s: tuple(map(int, s))),
        (lambda s: (*s[:2], 1 - s[2]), lambda s: (*s[:2], 1 - s[2])),
    ],
)
def test_a_model_is_checked_as_a_diagram(pack, unpack):
    mc = Problem("mc")
    assert mc.check(diagram=river(LOADS, pack, unpack)).data["verdict"] == "right"
    drifting = mc.check(diagram=river([*LOADS, (0, 0)], pack, unpack))
    assert not drifting and len(drifting.data["extra_moves"]) == 18 and "extra move" in drifting._repr_svg_()
    lacking = mc.check(diagram=river(LOADS[1:], pack, unpack)).data
    assert {"from": "331", "to": "320"}.items() <= lacking["missing_moves"][0].items()


def test_sets_are_checked_as_those_on_one_bank():
    everyone = frozenset({"farmer", "wolf", "goat", "cabbage"})

    def moves(left):
        here = left if "farmer" in left else everyone - left
        return [left ^ {"farmer", one} for one in sorted(here)]

    def is_unsafe(left):
        alone = everyone - left if "farmer" in left else left
        return "goat" in alone and len(alone) > 1

    mine = Problem.from_functions(everyone, moves, lambda left: not left, is_unsafe)
    assert mine.solve().data["states"][0] == "{cabbage,farmer,goat,wolf}"
    assert Problem("wgc").check(diagram=mine).data["verdict"] == "right"


@pytest.mark.parametrize(
    ("start", "goals", "ends"),
    [
        ("321", ["000"], {"321": "taken for the start"}),
        ("331", ["011"], {"000": "not taken for a goal", "011": "taken for a goal"}),
        ("331", ["000", "110"], {"110": "taken for a goal"}),
    ],
)
@pytest.mark.parametrize("lacks_a_move", [False, True])
def test_a_model_with_other_ends_is_wrong(start, goals, ends, lacks_a_move):
    graph = Problem("mc").to_networkx()
    graph.remove_edges_from([("320", "331")] * lacks_a_move)
    model = Problem.from_functions(start, graph.successors, goals.__contains__, lambda s: not graph.nodes[s]["safe"])
    checked = Problem("mc").check(diagram=model)
    assert checked.data["verdict"] == "wrong" and len(checked.data["missing_moves"]) == lacks_a_move
    assert {end["state"]: end["reason"] for end in checked.data["wrong_ends"]} == ends
    assert all(f">{reason}<" in checked._repr_svg_() for reason in ends.values())


def test_a_model_whose_goal_is_unsafe_lacks_it():
    graph = Problem("mc").to_networkx()
    graph.nodes["000"]["safe"] = False
    model = Problem.from_functions("331", graph.successors, "000".__eq__, lambda s: not graph.nodes[s]["safe"])
    assert [state["state"] for state in Problem("mc").check(diagram=model).data["missing_states"]] == ["000"]


@pytest.mark.parametrize("boat", [0, 1])
def test_a_model_may_count_the_far_bank(boat):
    def mirrored(state):
        return 3 - state[0], 3 - state[1], state[2] ^ boat

    checked = Problem("mc").check(diagram=river(LOADS, mirrored, mirrored))
    assert checked and checked.notes == [f"(0,0,{1 ^ boat}) is read as 331"]
    drifting = Problem("mc").check(diagram=river([*LOADS, (0, 0)], mirrored, mirrored)).data
    assert {"from": "331", "to": "330"}.items() <= drifting["extra_moves"][0].items()


@pytest.mark.parametrize(
    "names",
    [
        "cannibals missionaries boat",
        "cannibalLeft missionaryLeft side",
        "n_c n_m b",
        "左岸野人 左岸传教士 船",
        "cannibals friends boat",
    ],
)
def test_named_values_tell_the_order_of_the_fields(names):
    state = collections.namedtuple("State", names)

    def swapped(values):
        return values[1], values[0], values[2]

    assert Problem("mc").check(diagram=river(pack=lambda s: state(*swapped(s)), unpack=swapped))
    # Here the missionaries eat the cannibals.
    assert Problem("mc").check(diagram=river(pack=state._make)).data["verdict"] == "wrong"


@pytest.mark.parametrize(
    "names", ["monkey on_box box has_banana", "box monkey on holds", "monkey box banana on_box has_banana"]
)
def test_a_monkey_may_leave_out_the_banana_and_go_on_after_it(names):
    names = names.split()
    state = collections.namedtuple("State", names)

    def pack(monkey, box, on, holds):
        values = {"monkey": monkey, "box": box, "banana": "b", "on": on, "holds": holds}
        return state._make((values | {"on_box": on, "has_banana": holds})[name] for name in names)

    every = {pack(*values): values for values in itertools.product("abc", "abc", [0, 1], [0, 1])}

    def moves(now):
        monkey, box, on, holds = every[now]
        for place in "abc" * (not on):
            yield pack(place, box, 0, holds)
            yield from [pack(place, place, 0, holds)] * (monkey == box)
        yield from [pack(monkey, box, 1 - on, holds)] * (monkey == box)
        yield from [pack(monkey, box, 1, 1)] * (on and box == "b")

    assert Problem("monkey").check(diagram=Problem.from_functions(pack("a", "c", 0, 0), moves, lambda s: every[s][3]))


def test_both_banks_may_come_in_pairs():
    assert Problem("mc").check(diagram=river(LOADS, lambda s: (s[0], 3 - s[0], s[1], 3 - s[1], s[2]), lambda s: s[::2]))


def test_a_model_in_an_unknown_notation_is_not_called_wrong():
    odd = river(LOADS, lambda s: (3 - s[0], *s[1:]), lambda s: (3 - s[0], *s[1:]))
    assert Problem("mc").check(diagram=odd).data["verdict"] == "unreadable"


def test_a_name_of_both_the_start_and_a_move_is_asked_about():
    model = Problem.from_functions(1, lambda n: [Move(n + step, str(step)) for step in (1, 2)], lambda n: n == 6)
    with pytest.raises(Error, match="give the states themselves"):
        model.check(model.solve().data["moves"])


def test_names_that_tell_nothing_leave_the_usual_order():
    assert Problem("mc").check(diagram=river(pack=collections.namedtuple("State", "a b c")._make))


def test_a_move_that_changes_nothing_is_no_mistake():
    def moves(state):
        a, b = state
        forth, back = min(a, 3 - b), min(b, 4 - a)
        return [(4, b), (a, 3), (0, b), (a, 0), (a - forth, b + forth), (a + back, b - back)]

    jugs = Problem("jugs", sizes=(4, 3), target=2)
    assert jugs.check(diagram=Problem.from_functions((0, 0), moves, lambda state: 2 in state))
    assert not jugs.check(diagram=Problem.from_functions((0, 0), lambda s: moves(s)[:5], lambda state: 2 in state))


def test_a_state_may_hold_tuples_of_its_own_length():
    def moves(pegs):
        for source, target in itertools.permutations(range(3), 2):
            if pegs[source] and pegs[source][-1] < min(pegs[target], default=9):
                after = {source: pegs[source][:-1], target: pegs[target] + pegs[source][-1:]}
                yield tuple(after.get(peg, pegs[peg]) for peg in range(3))

    hanoi = Problem.from_functions(((3, 2), (), (1,)), moves, lambda pegs: len(pegs[2]) == 3)
    assert hanoi.solve().data["length"] == 6


def test_one_state_is_not_taken_for_a_list_of_them():
    with pytest.raises(Error, match="return a list of the next states"):
        Problem.from_functions((0, 0), lambda _: (1, 1), never).solve()


@pytest.mark.parametrize("key", ["states", "moves"])
@pytest.mark.parametrize("label", [lambda _: None, lambda step: f"add {step}"])
@pytest.mark.parametrize("states", ["ABCDE", range(5)])
def test_its_own_solution_is_optimal(key, label, states):
    def moves(state):
        at = states.index(state)
        return [Move(states[at + step], label(step)) for step in (1, 3) if at + step < 5]

    model = Problem.from_functions(states[0], moves, lambda state: state == states[4])
    assert str(model.check(model.solve().data[key])).startswith("optimal")


def test_an_endless_space_takes_the_names_of_its_solution():
    endless = Problem.from_functions(1, lambda n: [n + 1, n * 2], lambda n: n == 10, estimate=lambda _: 0)
    assert endless.check(endless.solve().data["states"])
    assert "is for its own goal" in str(endless.trace(search="astar", goal=7))
    with pytest.raises(Error, match="unknown parameter 'n'"):
        endless.sweep(n=[1, 2])


def test_a_printed_object_is_pointed_to_the_package():
    assert "from_functions" in str(Problem("mc").check(f"{object()} -> {object()}"))


def test_another_order_of_the_fields_is_pointed_out():
    swapped = river(pack=lambda s: (s[1], s[0], s[2]), unpack=lambda s: (s[1], s[0], s[2]))
    with pytest.warns(UserWarning, match='fields="C,M,B"'):
        Problem("mc").check(diagram=swapped)
    assert Problem("mc").check(diagram=swapped, fields="C,M,B")


@pytest.mark.parametrize("states", [[" X", "X ", "X"], ["", "a", "b"], ["1\n0", "0\n1", "０\n1"], [1, 2.5, None]])
def test_a_list_of_states_is_checked_without_exploring(states):
    def moves(state):
        return [states[states.index(state) + 1]] if state in states[:2] else [f"{state}!"]

    model = Problem.from_functions(states[0], moves, lambda state: state == states[2])
    paths = states, states[:2], states[::2], states[1:], [states[0], "nowhere"]
    verdicts = [model.check(path).data["answers"][0]["verdict"] for path in paths]
    assert verdicts == ["optimal", "incomplete", "illegal", "illegal", "illegal"]


def test_a_model_out_of_bounds_is_never_called_right():
    leaking = Problem.from_functions((3, 3, 1), lambda s: [(s[0] - 4, 3, 0)] * s[2], never)
    verdict = Problem("mc").check(diagram=leaking).data
    assert verdict["verdict"] == "unreadable" and "(-1,3,0)" in verdict["reason"] and "row" not in verdict["reason"]
    with pytest.raises(LimitError, match="out of bounds"):
        Problem("mc").check(diagram=Problem.from_functions(0, lambda n: [n + 1], never))


def test_answers_are_checked_on_a_model():
    mine = river(estimate=lambda s: (s[0] + s[1]) / 2)
    assert mine.check(" -> ".join(mine.solve().data["states"]))
    assert mine.check(mine.solve().data["states"])
    words = Problem.from_functions("a", lambda s: [Move(s + "b", "grow")] * (len(s) < 3), "abb".__eq__)
    assert words.check(["grow", "grow"]) and words.check(["a", "ab", "abb"])
    assert mine.check([(3, 3, 1), (3, 1, 0), (3, 2, 1)], goal=(3, 2, 1))
    assert mine.check([(3, 3, 1), (3, 0, 0)]).data["answers"][0]["verdict"] == "illegal"
    order = [step["state"] for step in mine.trace(search="astar").data["steps"]]
    assert mine.check(", ".join(order), search="astar") and not mine.check(", ".join(order), search="bfs")


@pytest.mark.parametrize("search", [None, "bfs", "ucs", "ids"])
def test_only_what_a_question_needs_is_explored(search):
    def moves(n):
        assert abs(n) <= 6
        return [n + 1, n - 1]

    endless = Problem.from_functions(0, moves, lambda n: n == 5)
    assert (endless.trace(search=search) if search else endless.solve()).data["cost"] == 5


def test_the_limits_hold():
    endless = Problem.from_functions(0, lambda n: [n + 1], never, max_states=1000)
    for ask in endless.solve, endless.stats, endless.trace, endless.paths:
        with pytest.raises(LimitError, match="max_states"):
            ask()
    assert "<svg" in endless.export(depth=3, goal=2)._repr_svg_()
    with pytest.raises(LimitError, match="moves"):
        Problem.from_functions(0, lambda _: iter(int, 1), never).solve()


@pytest.mark.parametrize("where", ["moves", "is_goal", "unsafe", "estimate"])
@pytest.mark.parametrize("at", [0, 2])
def test_an_exception_comes_back_as_it_is(where, at):
    own, is_broken = TypeError("unhashable, says my own code"), True
    functions = {"moves": lambda n: [n + 1] * (n < 3), "is_goal": lambda n: n == 3, "unsafe": never, "estimate": never}

    def my_function(n):
        if n == at and is_broken:
            raise own
        return functions[where](n)

    with pytest.raises(TypeError) as caught:
        problem = Problem.from_functions(0, **{**functions, where: my_function})
        problem.trace(search="astar")
    assert caught.value is own and traceback.extract_tb(own.__traceback__)[-1].name == "my_function"
    is_broken = False
    assert at == 0 or problem.solve().data["length"] == 3


def test_no_file_is_written_after_an_exception():
    class Nameless(int):
        def __str__(self):
            raise ValueError

    figure = Problem.from_functions(0, lambda _: [Nameless(1)], never).export()
    with pytest.raises(ValueError):
        figure.save("x.svg")
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([1], list, never), "make it a tuple"),
        ((1, lambda n: [("a", [n])], never), "make it a tuple"),
        ((1, lambda n: None, never), "yield each next state"),
        ((1, lambda n: {2: 5}, never), "yield each next state"),
        ((1, lambda n: [Move(2, cost=-1)], never), "costs -1"),
        ((1, lambda n: [Move(2, cost=math.nan)], never), "costs NaN"),
        ((1, lambda n: [Move(2, 5, "up")], never), "'up', which is no number"),
        (("S", lambda _: [("G", 1)], never), "a state with a label or a cost"),
        (((0, 0), lambda _: [("up", (0, 1))], never), "a state with a label or a cost"),
        ((Plain((0, 0, 0)), lambda s: [setattr(s, "m", s.m + 1) or s], never), "changed the state"),
        ((1, lambda n: [], (0, 0)), "is_goal must be a function"),
    ],
)
def test_a_slip_in_a_model_is_named(arguments, words):
    with pytest.raises(Error, match=words):
        Problem.from_functions(*arguments).solve()


def test_a_cost_in_the_place_of_a_label_is_pointed_out():
    with pytest.warns(UserWarning, match="cost="):
        Problem.from_functions("S", lambda _: [Move("G", 10)], "G".__eq__).solve()


def test_a_goal_of_another_type_is_refused():
    for goal in "000", [0, 0, 0]:
        with pytest.raises(Error, match="give the state itself"):
            river().solve(goal=goal)


def test_states_that_are_written_alike_stay_apart():
    problem = Problem.from_functions(1, lambda _: ["1"], lambda state: state == "1")
    with pytest.warns(UserWarning, match="both written 1"):
        assert list(problem.to_networkx()) == [1, "1"]


def test_a_class_without_equality_is_pointed_out():
    class State:
        def __init__(self, n, parent=None):
            self.n, self.parent = n, parent

    with pytest.warns(UserWarning, match="__eq__"), pytest.raises(LimitError):
        Problem.from_functions(State(0), lambda s: [State(1 - s.n, s)], never, max_states=50).stats()


@pytest.mark.parametrize("seed", range(60))
def test_costs_and_distances_agree_with_networkx(seed):
    dice = random.Random(seed)
    graph = networkx.gnm_random_graph(12, 30, seed=seed, directed=seed % 2 == 0)
    for *_, edge in graph.edges(data=True):
        edge["weight"] = dice.choice([1, 1, 0, 7, 0.1, 2.25, 300, math.sqrt(2)][: 2 + seed % 7])
    truth = networkx.shortest_path_length(graph, target=11, weight="weight")

    def moves(node):
        return [Move(to, cost=edge["weight"]) for to, edge in graph[node].items()]

    def model():
        return Problem.from_functions(0, moves, lambda n: n == 11, estimate=lambda n: truth.get(n, math.inf) / 3)

    assert model().solve().data["cost"] == pytest.approx(truth.get(0))
    assert model().trace(search="astar").data["cost"] == pytest.approx(truth.get(0))
    back = model().to_networkx()
    assert set(back) == networkx.descendants(graph, 0) | {0}
    given = Problem.from_networkx(graph, 0, 11).to_networkx()
    for result in back, given:
        assert dict(result.nodes(data="distance_to_goal")) == pytest.approx({n: truth.get(n) for n in back})


def test_networkx_goes_both_ways():
    graph = river().to_networkx()
    assert networkx.utils.graphs_equal(graph, Problem.from_networkx(graph, (3, 3, 1), (0, 0, 0)).to_networkx())
    again = Problem.from_networkx(river(estimate=lambda s: s[0] / 2).to_networkx(), (3, 3, 1), (0, 0, 0))
    assert again.solve().notes == [] and again.trace(search="astar").data["admissible"]
    assert Problem("mc").to_networkx().nodes["230"]["safe"] is False
    twice = Problem.from_functions(0, lambda n: [Move(1, "a", 2), Move(1, "b", 3)] * (n == 0), bool)
    assert list(twice.to_networkx().edges(data="weight")) == [(0, 1, 2), (0, 1, 3)]


def test_costs_of_a_graph_are_never_guessed():
    graph = networkx.Graph([("S", "G", {"km": 9}), ("S", "A", {"km": 1}), ("A", "G", {"km": 1})])
    with pytest.raises(Error, match="weight='km'"):
        Problem.from_networkx(graph, "S", "G")
    assert [Problem.from_networkx(graph, "S", "G", weight).solve().data["cost"] for weight in ("km", None)] == [2, 1]
    graph.add_edge("G", "B")
    with pytest.raises(Error, match="default_cost=1"):
        Problem.from_networkx(graph, "S", "G", "km")
    with pytest.raises(Error, match="none has 'guess'"):
        Problem.from_networkx(graph, "S", "G", None, "guess")
    with pytest.raises(Error, match="no node 'g'"):
        Problem.from_networkx(graph, "S", "g", None)


class Steps:
    initial = 0

    def actions(self, state):
        return [1, 4]

    def result(self, state, action):
        return state + action

    def h(self, node):
        return max(0, 8 - node.state)


class ThirdEdition(Steps):
    def goal_test(self, state):
        return state == 8

    def path_cost(self, so_far, state, action, after):
        return so_far + action**2


class FourthEdition(Steps):
    def is_goal(self, state):
        return state == 8

    def action_cost(self, state, action, after):
        return action**2


@pytest.mark.parametrize("problem", [ThirdEdition(), FourthEdition()])
def test_a_problem_of_aima_brings_its_costs_and_estimates(problem):
    trace = Problem.from_aima(problem).trace(search="astar").data
    assert (trace["cost"], trace["steps"][0]["h"]) == (8, 8)
    assert Problem.from_aima(problem).solve().data["moves"] == ["1"] * 8
    with pytest.raises(Error, match="no goal_test"):
        Problem.from_aima(Steps())


def test_a_cost_of_aima_that_does_not_add_is_refused():
    problem = ThirdEdition()
    problem.path_cost = lambda so_far, state, action, after: max(so_far, action)
    with pytest.raises(Error, match="must add"):
        Problem.from_aima(problem).solve()


def test_a_report_credits_the_model():
    Path("mine.py").write_text("start = 3, 3, 1\n")
    river(title="The river").report(source="mine.py").save("lab/")
    text = Path("lab/report.md").read_text("utf-8")
    assert "from the author's own model" in text.replace("\\", "") and "not the output" not in text
    assert text.startswith("# The river") and "9223372036854775807" not in text
