"""Reads the exports of one graph with NetworkX and openpyxl. Usage: read_back.py STEM."""

import json
import sys
from pathlib import Path

import networkx
import openpyxl

stem = sys.argv[1]
graph = networkx.read_graphml(f"{stem}.graphml", node_type=int)
document = json.loads(Path(f"{stem}.json").read_text(encoding="utf-8"))
same = networkx.node_link_graph(
    {"nodes": document["states"], "edges": document["transitions"]},
    directed=True,
    multigraph=False,
    source="from",
    target="to",
    edges="edges",
)
assert document["format"] == 1
assert dict(graph.edges) == dict(same.edges)
for state, attributes in same.nodes.items():
    assert graph.nodes[state] == {key: value for key, value in attributes.items() if value is not None}

sheet = openpyxl.load_workbook(f"{stem}.xlsx")["states"]
header, *rows = sheet.values
assert [dict(zip(header, row, strict=True)) for row in rows] == document["states"]
assert sheet.freeze_panes == "A2" and sheet.auto_filter.ref == sheet.dimensions
assert sheet.column_dimensions["G"].width > 40
marks = {(row[5].value, row[11].value, row[0].fill.fgColor.rgb) for row in list(sheet.rows)[1:]}
assert len(marks) == len({fill for _, _, fill in marks}) == 3

goal = next(state for state, is_goal in graph.nodes(data="goal") if is_goal)
print(f"{len(graph)} nodes, {graph.size()} edges, {networkx.shortest_path_length(graph, 0, goal)} moves")
