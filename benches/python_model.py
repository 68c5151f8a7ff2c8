"""Explores the 8-puzzle, written as Python functions, and prints its numbers of states and moves.

Usage: python3 benches/python_model.py stategraph|networkx
"""

import sys
from collections import deque
from collections.abc import Iterator

Board = tuple[int, ...]
START, GOAL = (8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)
NEIGHBOURS = [[to for to in range(9) if abs(to // 3 - at // 3) + abs(to % 3 - at % 3) == 1] for at in range(9)]


def moves(board: Board) -> Iterator[Board]:
    blank = board.index(0)
    for to in NEIGHBOURS[blank]:
        tiles = list(board)
        tiles[blank], tiles[to] = tiles[to], 0
        yield tuple(tiles)


def with_stategraph() -> tuple[int, int]:
    from stategraph import Problem

    counts = Problem.from_functions(START, moves, lambda board: board == GOAL).stats().data
    return counts["states"], counts["transitions"]


def with_networkx() -> tuple[int, int]:
    import networkx

    graph, queue = networkx.DiGraph(), deque([START])
    graph.add_node(START)
    while queue:
        board = queue.popleft()
        for after in moves(board):
            if after not in graph:
                queue.append(after)
            graph.add_edge(board, after)
    return graph.number_of_nodes(), graph.number_of_edges()


if __name__ == "__main__":
    print(*{"stategraph": with_stategraph, "networkx": with_networkx}[sys.argv[1]]())
