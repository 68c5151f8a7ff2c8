"""Counts simple paths with Graphillion. Usage: graphillion_count.py FILE ORDER.

The file's first line is the start and the goal, and each other line is a reversible move.
"""

import resource
import sys

from graphillion import GraphSet

# Under a bad order it would take all of the machine's memory.
resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

file, order = sys.argv[1:]
with open(file, encoding="utf-8") as lines:
    (start, goal), *moves = [tuple(map(int, line.split())) for line in lines]
edges = list(dict.fromkeys(tuple(sorted(move)) for move in moves))
if order == "default":
    GraphSet.set_universe(edges)
elif order == "bfs":
    GraphSet.set_universe(edges, traversal="bfs", source=start)
else:
    GraphSet.set_universe(sorted(edges), traversal="as-is")
print(GraphSet.paths(start, goal).len())
