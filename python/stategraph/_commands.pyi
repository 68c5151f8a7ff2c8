# Written by .ci/stubs.py from the table of options. Do not edit.
import builtins
from collections.abc import Hashable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

from ._engine import Keyword
from ._result import Result

_Value: TypeAlias = str | float | Sequence[object] | Mapping[str, object]
_File: TypeAlias = str | PathLike[str]

def documented(about: str, keywords: dict[str, Keyword]) -> str: ...

class Commands:
    @classmethod
    def list(
        cls,
        *,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Show the puzzles, with their parameters and defaults.

        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def solve(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        explain: bool | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Show the optimal solution, step by step.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        explain: Add the derivation: each step's rule, conditions and effects
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def paths(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        order: Literal["shortest", "dfs"] | None = None,
        shortest: bool | None = None,
        max_length: int | None = None,
        limit: int | None = None,
        all: bool | None = None,
        count: bool | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """List or count the solutions that repeat no state.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        order: Shortest first, or as a depth-first search finds them [possible values: shortest, dfs] [default:
            shortest]
        shortest: Only the shortest paths
        max_length: Only paths of at most N moves
        limit: Stop after N paths [default: 10000]
        all: List every path
        count: Print only the exact number of paths
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def stats(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        full: bool | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Count states, transitions and solutions.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        full: Find the hardest start and greatest depth above 500,000 states too
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def lab(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Hold the lab sheet's dialogue.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def export(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        explain: bool | None = None,
        view: Literal["all", "solutions", "shortest", "path"] | None = None,
        fit: bool | None = None,
        unsafe: Literal["leaves", "once", "hide"] | None = None,
        arrows: Literal["merged", "each"] | None = None,
        depth: int | None = None,
        highlight: int | Literal["none"] | None = None,
        unreachable: bool | None = None,
        layout: Literal["auto", "levels", "grid", "free", "map", "chart"] | None = None,
        pictures: bool | None = None,
        labels: Literal["moves", "costs", "none"] | None = None,
        page: Literal["a4", "a4-landscape", "slide"] | None = None,
        direction: Literal["down", "right"] | None = None,
        no_legend: bool | None = None,
        max_nodes: int | None = None,
        theme: Literal["color", "print"] | None = None,
        title: _Value | None = None,
        dpi: int | None = None,
        font: _File | None = None,
        table: Literal["states", "transitions", "solution", "paths", "operators", "summary", "matrix", "levels"] | None = None,
        limit: int | None = None,
        all: bool | None = None,
        full: bool | None = None,
        no_bom: bool | None = None,
        engine: Literal["builtin", "dot"] | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Write diagrams and tables.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        explain: Add the derivation: each step's rule, conditions and effects
        view: Everything; no unsafe states or dead ends; the shortest paths; the optimal path [possible values: all,
            solutions, shortest, path] [default: all]
        fit: Choose the layout, notation and labels so that the figure is legible on its page
        unsafe: Repeat an unsafe state beside each parent, draw it once, or leave it out [possible values: leaves,
            once, hide] [default: leaves, or what `fit` chooses]
        arrows: One two-headed arrow for a reversible move, or one arrow for each transition [possible values:
            merged, each] [default: merged]
        depth: Draw only the states within N moves of the start
        highlight: Mark the Nth path of `paths`, or none [at most 1000000] [default: 1]
        unreachable: Add the states that the start cannot reach, to the diagram and the states table
        layout: Rows by depth, coordinates or graph distance; for a large graph, dots or a chart [possible values:
            auto, levels, grid, free, map, chart] [default: auto]
        pictures: Draw each state as a scene
        labels: What stands on the arrows [possible values: moves, costs, none] [default: moves, unless an export is
            fitted]
        page: The page that the figure is sized for [possible values: a4, a4-landscape, slide] [default: a4]
        direction: The way in which the diagram grows [possible values: down, right] [default: down; on a slide,
            what fills it]
        no_legend: Leave out the legend
        max_nodes: Refuse a figure of more nodes than this, or an exported matrix [default: 2000; for DOT, 1000000]
        theme: Colours, or black and grey [possible values: color, print] [default: color]
        title: Replace the title
        dpi: The resolution of a PNG [at most 1000000] [default: 300]
        font: A font's family name or file, tried before the usual ones
        table: Write only this table, as CSV, XLSX or DOCX [possible values: states, transitions, solution, paths,
            operators, summary, matrix, levels]
        limit: The most rows of the paths table [default: 1000, or 5 MB]
        all: Put every path in the paths table
        full: Find the hardest start and greatest depth above 500,000 states too
        no_bom: Leave out the byte-order mark that Excel needs at the start of a CSV file
        engine: Who lays the diagram out: this program, or an installed Graphviz [possible values: builtin, dot]
            [default: builtin]
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def trace(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        search: Literal["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar", "hill", "beam", "all"] | Sequence[str] | None = None,
        prune: Literal["generated", "expanded", "path", "none"] | None = None,
        ties: Literal["oldest", "newest", "name", "estimate", "path"] | None = None,
        goal_test: Literal["taken", "generated"] | None = None,
        max_depth: int | None = None,
        width: int | None = None,
        limit: int | None = None,
        no_repeats: bool | None = None,
        on: Literal["tree", "graph"] | None = None,
        step: int | Literal["all"] | None = None,
        layout: Literal["auto", "levels", "grid", "free", "map", "chart"] | None = None,
        pictures: bool | None = None,
        labels: Literal["moves", "costs", "none"] | None = None,
        page: Literal["a4", "a4-landscape", "slide"] | None = None,
        direction: Literal["down", "right"] | None = None,
        no_legend: bool | None = None,
        max_nodes: int | None = None,
        theme: Literal["color", "print"] | None = None,
        title: _Value | None = None,
        dpi: int | None = None,
        font: _File | None = None,
        no_bom: bool | None = None,
        engine: Literal["builtin", "dot"] | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Follow a search step by step, with OPEN and CLOSED, or draw its tree.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        search: The search to follow, or several to compare, as in astar,hill,bfs [possible values: bfs, dfs, ids,
            ucs, greedy, astar, idastar, hill, beam, all] [default: bfs]
        prune: Drop a state that was generated before, expanded before, or is on the node's path; or never [possible
            values: generated, expanded, path, none] [default: generated; for idastar, path]
        ties: Which of two equal nodes goes first [possible values: oldest, newest, name, estimate, path] [default:
            oldest; for astar, estimate]
        goal_test: Test for the goal when a node is taken from OPEN, or when it is generated [possible values:
            taken, generated] [default: taken]
        max_depth: Do not expand the nodes at depth N
        width: The nodes of each level that beam search keeps [default: 2]
        limit: Show only the first N steps; the totals stay exact [at most 20000] [default: 200]
        no_repeats: Leave repeated states out of the tree
        on: Draw the search as its tree, or on the graph or maze itself [possible values: tree, graph] [default:
            tree]
        step: Draw the search after N steps, with OPEN beside it; all gives a PDF with a page for each
        layout: Rows by depth, coordinates or graph distance; for a large graph, dots or a chart [possible values:
            auto, levels, grid, free, map, chart] [default: auto]
        pictures: Draw each state as a scene
        labels: What stands on the arrows [possible values: moves, costs, none] [default: moves, unless an export is
            fitted]
        page: The page that the figure is sized for [possible values: a4, a4-landscape, slide] [default: a4]
        direction: The way in which the diagram grows [possible values: down, right] [default: down; on a slide,
            what fills it]
        no_legend: Leave out the legend
        max_nodes: Refuse a figure of more nodes than this, or an exported matrix [default: 2000; for DOT, 1000000]
        theme: Colours, or black and grey [possible values: color, print] [default: color]
        title: Replace the title
        dpi: The resolution of a PNG [at most 1000000] [default: 300]
        font: A font's family name or file, tried before the usual ones
        no_bom: Leave out the byte-order mark that Excel needs at the start of a CSV file
        engine: Who lays the diagram out: this program, or an installed Graphviz [possible values: builtin, dot]
            [default: builtin]
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def check(
        self,
        answer: str | Sequence[object] | None = None,
        *,
        diagram: _File | Commands | None = None,
        diagram_encoding: _Value | None = None,
        diagram_sheet: _Value | None = None,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        file: _File | None = None,
        key: _File | None = None,
        file_encoding: _Value | None = None,
        column: _Value | None = None,
        set_from: _Value | None = None,
        ignore_column: _Value | None = None,
        sheet: _Value | None = None,
        header: int | None = None,
        fields: _Value | None = None,
        search: Literal["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar", "hill", "beam"] | None = None,
        prune: Literal["generated", "expanded", "path", "none"] | None = None,
        ties: Literal["oldest", "newest", "name", "estimate", "path"] | None = None,
        goal_test: Literal["taken", "generated"] | None = None,
        max_depth: int | None = None,
        width: int | None = None,
        theme: Literal["color", "print"] | None = None,
        dpi: int | None = None,
        font: _File | None = None,
        no_bom: bool | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Judge a typed answer, or a file of them.

        diagram: A state diagram to mark, in any format of `graph`; `save` x.svg draws what differs
        diagram_encoding: The encoding of the diagram's file [default: that of `encoding`]
        diagram_sheet: The sheet of a workbook that holds the diagram
        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        answer: The answer, in quotes; without it or `file`, answers are read from stdin
        file: A text file with an answer on each line, or a class list: CSV, TSV or a workbook
        key: The workbook that sweep wrote, which holds the puzzle and all its settings
        file_encoding: The encoding of that file [default: that of `encoding`]
        column: The heading or number of the column that holds the answers
        set_from: Take each student's value of a parameter from a column; may be repeated
        ignore_column: Pass over a column that looks like a setting; may be repeated
        sheet: The workbook's sheet that holds the list
        header: The number of the header's row, or 0 for none
        fields: The order in which the answers write the fields, as in farmer,goat,wolf,cabbage
        search: Mark each answer as this search's order of expansion [possible values: bfs, dfs, ids, ucs, greedy,
            astar, idastar, hill, beam] [default: the answers are paths]
        prune: Drop a state that was generated before, expanded before, or is on the node's path; or never [possible
            values: generated, expanded, path, none] [default: generated; for idastar, path]
        ties: Which of two equal nodes goes first [possible values: oldest, newest, name, estimate, path] [default:
            oldest; for astar, estimate]
        goal_test: Test for the goal when a node is taken from OPEN, or when it is generated [possible values:
            taken, generated] [default: taken]
        max_depth: Do not expand the nodes at depth N
        width: The nodes of each level that beam search keeps [default: 2]
        theme: Colours, or black and grey [possible values: color, print] [default: color]
        dpi: The resolution of a PNG [at most 1000000] [default: 300]
        font: A font's family name or file, tried before the usual ones
        no_bom: Leave out the byte-order mark that Excel needs at the start of a CSV file
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def sweep(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        search: Literal["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar", "hill", "beam"] | Sequence[str] | None = None,
        sheets: bool | None = None,
        roster: _File | None = None,
        roster_sheet: _Value | None = None,
        distance: _Value | None = None,
        samples: int | None = None,
        sample_seed: int | None = None,
        prune: Literal["generated", "expanded", "path", "none"] | None = None,
        ties: Literal["oldest", "newest", "name", "estimate", "path"] | None = None,
        goal_test: Literal["taken", "generated"] | None = None,
        max_depth: int | None = None,
        width: int | None = None,
        theme: Literal["color", "print"] | None = None,
        title: _Value | None = None,
        dpi: int | None = None,
        font: _File | None = None,
        full: bool | None = None,
        no_bom: bool | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Solve every combination of some parameters.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        search: Add this search's order of expansion, path and cost to each row [possible values: bfs, dfs, ids,
            ucs, greedy, astar, idastar, hill, beam]
        sheets: Make the Word file an exercise sheet for each row, with no answers
        roster: A class list; each student gets a row, a sheet and a graph of their own
        roster_sheet: The workbook's sheet that lists the class
        distance: Average the search's work over starts this far from the goal, as in 4..24
        samples: The most starts to draw at each distance [at most 10000] [default: 100]
        sample_seed: Another number draws other starts [default: 1]
        prune: Drop a state that was generated before, expanded before, or is on the node's path; or never [possible
            values: generated, expanded, path, none] [default: generated; for idastar, path]
        ties: Which of two equal nodes goes first [possible values: oldest, newest, name, estimate, path] [default:
            oldest; for astar, estimate]
        goal_test: Test for the goal when a node is taken from OPEN, or when it is generated [possible values:
            taken, generated] [default: taken]
        max_depth: Do not expand the nodes at depth N
        width: The nodes of each level that beam search keeps [default: 2]
        theme: Colours, or black and grey [possible values: color, print] [default: color]
        title: Replace the title
        dpi: The resolution of a PNG [at most 1000000] [default: 300]
        font: A font's family name or file, tried before the usual ones
        full: Find the hardest start and greatest depth above 500,000 states too
        no_bom: Leave out the byte-order mark that Excel needs at the start of a CSV file
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    def report(
        self,
        *,
        two_way: bool | None = None,
        one_way: bool | None = None,
        estimates: _File | None = None,
        read_as: Literal["edges", "table", "lines", "contest", "matrix", "named-matrix", "python", "mermaid", "dot", "json", "maze", "terrain"] | None = None,
        cost_column: _Value | None = None,
        default_cost: _Value | None = None,
        no_edge: _Value | None = None,
        thousands: bool | None = None,
        ignore_case: bool | None = None,
        as_written: bool | None = None,
        graph_sheet: _Value | None = None,
        estimates_sheet: _Value | None = None,
        n: _Value | None = None,
        c: _Value | None = None,
        set: _Value | None = None,
        start: Hashable | builtins.list[Any] | None = None,
        goal: Hashable | builtins.list[Any] | None = None,
        move_order: _Value | None = None,
        notation: Literal["compact", "tuple", "banks", "number", "facts"] | None = None,
        encoding: _Value | None = None,
        max_states: int | None = None,
        stop_at_goal: bool | None = None,
        prune: Literal["generated", "expanded", "path", "none"] | None = None,
        ties: Literal["oldest", "newest", "name", "estimate", "path"] | None = None,
        goal_test: Literal["taken", "generated"] | None = None,
        max_depth: int | None = None,
        width: int | None = None,
        case: _Value | None = None,
        source: _File | Sequence[_File] | None = None,
        attach: _File | Sequence[_File] | None = None,
        all: bool | None = None,
        search: Literal["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar", "hill", "beam", "all"] | Sequence[str] | None = None,
        title: _Value | None = None,
        font: _File | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Write a lab report, for Word or as Markdown.

        two_way: Let the graph's edges be taken both ways
        one_way: Let each edge lead only from its first node to its second
        estimates: The graph's estimates, as a list of node, h or of node, x, y
        read_as: The format of the graph's file [possible values: edges, table, lines, contest, matrix, named-
            matrix, python, mermaid, dot, json, maze, terrain] [default: what it looks like]
        cost_column: The column, or the attribute of an edge, that holds the costs; or none
        default_cost: The cost of an edge that the file gives none
        no_edge: The value that stands for no edge, such as 1000 in a matrix; may be repeated
        thousands: A point or comma before three digits marks thousands
        ignore_case: Names that differ only in letter case are one node
        as_written: Take the file at its word where it seems to have a slip
        graph_sheet: The sheet of a workbook that holds the graph
        estimates_sheet: The sheet of a workbook that holds the estimates
        n: Short for `set` n=N
        c: Short for `set` c=N
        set: Give a parameter a value; may be repeated
        start: Start from this state: 331, "3,3,1" or "(3, 3, 1)"
        goal: A goal in place of the puzzle's own; * leaves a field open; may be repeated
        move_order: Try these moves or rules first, as in left,up,right,down
        notation: How states are written: 331, (3,3,1), both banks, S0, or the facts that hold [possible values:
            compact, tuple, banks, number, facts]
        encoding: The encoding of a file that is neither UTF-8 nor marked, such as gbk
        max_states: Stop past this many states, or ten times as many transitions [at most 400000000] [default:
            20000000]
        stop_at_goal: Do not expand goal states
        prune: Drop a state that was generated before, expanded before, or is on the node's path; or never [possible
            values: generated, expanded, path, none] [default: generated; for idastar, path]
        ties: Which of two equal nodes goes first [possible values: oldest, newest, name, estimate, path] [default:
            oldest; for astar, estimate]
        goal_test: Test for the goal when a node is taken from OPEN, or when it is generated [possible values:
            taken, generated] [default: taken]
        max_depth: Do not expand the nodes at depth N
        width: The nodes of each level that beam search keeps [default: 2]
        case: An experiment, as in "n=2 c=2" or "problem=monkey start=a,b,a,1,0"; may be repeated
        source: List your own program in the report; may be repeated
        attach: Add your program's output as text, or a PNG or JPEG screenshot; may be repeated
        all: List every solution in an appendix, up to 1,000 for each case
        search: Make the report about this search, or about several, as in astar,hill [possible values: bfs, dfs,
            ids, ucs, greedy, astar, idastar, hill, beam, all]
        title: Replace the title
        font: A font's family name or file, tried before the usual ones
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    @classmethod
    def new(
        cls,
        *,
        from_: _Value | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Start a rule file for a puzzle of your own.

        from_: The example to copy; `list` names them [default: starter]
        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """

    @classmethod
    def notices(
        cls,
        *,
        lang: Literal["en", "zh"] | None = None,
    ) -> Result:
        """Print the licences of the code and fonts inside.

        lang: The language of labels, reports, messages and this help [possible values: en, zh] [default: en]
        """
