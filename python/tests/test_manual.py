"""The manual's page and the notebook run as they are written."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "docs/quickstart-zh.md", "README.md"])
def test_a_page_prints_what_it_says(page):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 0 and failed == 0


def test_the_notebook_shows_figures_and_tables():
    notebook = nbformat.read(ROOT / "examples/lab.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=".")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    figure, differences, verdict, steps, tree, moves = outputs
    for shown in figure, differences, tree:
        assert "<img" in shown.data["text/html"] and "<svg" in shown.data["image/svg+xml"]
    assert "331 -&gt; 330" in differences.data["text/html"]
    assert verdict.text.startswith("right")
    assert "<th>OPEN</th>" in steps.data["text/html"] and "Solution: 11 moves" in steps.data["text/html"]
    assert moves.data["text/plain"].count("M") == 11
    assert sorted(file.name for file in Path("output").iterdir()) == ["lab.docx", "mine.png"]
