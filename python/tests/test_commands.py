"""Commands as methods, and their results."""

import inspect
import json
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from stategraph import Error, LimitError, Problem


def program(line):
    found = shutil.which("stategraph", path=sysconfig.get_path("scripts"))
    return subprocess.run([found, *line.split()], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("solve -n 4 -c 3 --explain", lambda: Problem(n=4, c=3).solve(explain=True)),
        ("stats -p jugs --set sizes=5,3 --lang zh", lambda: Problem("jugs", sizes=(5, 3), lang="zh").stats()),
        ("paths -p wgc", lambda: Problem("wgc").paths()),
        ("trace -p romania --search bfs,ucs", lambda: Problem("romania").trace(search=["bfs", "ucs"])),
        ("trace --start 3,1,0 --max-depth 20", lambda: Problem(start=(3, 3, 1)).trace(start=(3, 1, 0), max_depth=20)),
        ("sweep -p jugs --set target=1..3", lambda: Problem("jugs").sweep(target=range(1, 4))),
        ("sweep -n 1..3 -c 2,3", lambda: Problem().sweep(n=range(1, 4), c=[2, 3])),
        ("check 331->310", lambda: Problem().check("331->310")),
        ("solve -n 2 --set boat-rule=off", lambda: Problem(set={"n": 5}, boat_rule=False).solve(n=2)),
        ("solve --goal 1,1,0 --goal 2,2,0", lambda: Problem(goal="000").solve(goal=[(1, 1, 0), "220"])),
    ],
)
def test_a_method_gives_what_the_program_gives(line, result):
    printed = program(line)
    assert str(result()) == printed.stdout.rstrip("\n")
    assert bool(result()) == (printed.returncode == 0)
    assert result().data == json.loads(program(line + " --json").stdout)


def test_the_program_writes_the_figure_and_has_its_statuses():
    assert program("export --problem mc -n 3 -c 2 --format svg").returncode == 0
    assert Path("output/mc-n3-c2.svg").read_text("utf-8") == Problem("mc").export()._repr_svg_()
    assert [program(line).returncode for line in ("solve -n 4", "solve -n x", "stats --max-states 2")] == [1, 2, 3]


def test_each_command_is_a_method_and_each_option_a_keyword():
    commands = set(re.findall(r"^  (\w+)  ", program("--help").stdout, re.M)) - {"help", "completions"}
    elsewhere = {"help", "problem", "domain", "graph", "threads", "output", "format", "json", "force"}
    assert len(commands) == 12
    for command in commands:
        flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", program(f"{command} --help").stdout, re.M)
        method = getattr(Problem, command)
        keywords = {name.rstrip("_") for name in inspect.signature(method).parameters}
        assert {flag.replace("-", "_") for flag in flags} - elsewhere <= keywords
        assert "--" not in method.__doc__


def test_files_are_read_by_name():
    Path("roads.csv").write_text("S,A,1\nA,G,2\nS,G,5\n")
    Problem.new(from_="bridge").save("mine.rules")
    Path("domain.pddl").write_text("(define (domain lamp) (:predicates (lit)) (:action light :effect (lit)))")
    Path("dark.pddl").write_text("(define (problem dark) (:domain lamp) (:goal (lit)))")
    problems = Problem(graph=Path("roads.csv"), two_way=True), Problem("mine.rules"), Problem("dark.pddl")
    assert [problem.solve().data["cost"] for problem in problems] == [3, 17, 1]
    assert "roads.csv was read as" in problems[0].solve().notes[0]
    with pytest.raises(Error, match="two_way=True"):
        Problem(graph="roads.csv")
    with pytest.raises(Error, match="being checked or read"):
        problems[0].export().save("roads.csv", force=True)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: Problem(n=30, c=4).export(max_nodes=5).save("x.svg"), "max_nodes="),
        (lambda: Problem().stats(max_states=5), "raise max_states"),
        (lambda: Problem().trace(width=3), 'search="beam"'),
        (lambda: Problem().solve(explian=True), "try explain"),
        (lambda: Problem().solve(problem="wgc"), "give it to Problem"),
        (lambda: Problem().solve(search="bfs"), "one of trace"),
        (lambda: Problem().export(format="png"), "call save"),
        (lambda: Problem(graph={"S": ["G"]}), "from_networkx"),
        (lambda: Problem().check(Problem()), "diagram="),
        (lambda: Problem().export(fit="no"), "True or False"),
        (lambda: Problem().export().save("x.png", format="svg"), 'format="svg"'),
        (lambda: Problem().check(), "file"),
        (lambda: Problem("wgc", seats=2), "seats"),
        (lambda: Problem(n=-1, lang="zh"), "至少|不小于"),
        (lambda: Problem().report().data, "no data"),
    ],
)
def test_a_message_names_keywords(ask, words):
    with pytest.raises(Error, match=words) as caught:
        ask()
    assert "--" not in str(caught.value)


def test_a_result_is_false_without_a_solution():
    hopeless = Problem(n=4)
    assert not any([hopeless.solve(), hopeless.paths(), hopeless.trace(), hopeless.check("441")])


def test_a_limit_has_its_own_error():
    with pytest.raises(LimitError):
        Problem("sliding", rows=4, cols=4).stats()


def test_nothing_goes_to_the_terminal(capfd):
    result = Problem().paths(limit=1)
    result.save("paths.txt")
    assert Path("paths.txt").read_text().startswith("1. 331->")
    assert "all=True" in result.notes[0] and result.notes[1] == "wrote paths.txt"
    with pytest.warns(UserWarning, match="folder for Markdown"):
        Problem().report().save("lab.pdf")
    assert capfd.readouterr() == ("", "")


def test_a_file_of_somebody_else_is_kept():
    Path("lab.docx").write_text("my own")
    with pytest.raises(Error, match="force=True"):
        Problem().report().save("lab.docx")
    assert Path("lab.docx").read_text() == "my own"
    Problem().report().save("lab.docx", force=True)
    assert Path("lab.docx").read_bytes().startswith(b"PK")


def test_text_stays_text_in_a_notebook():
    problem = Problem.from_functions("<b>", lambda _: ["<script>"], lambda state: state == "<script>")
    for result in problem.solve(), problem.trace(), problem.export(table="states"):
        assert "&lt;script&gt;" in result._repr_html_() and "<script>" not in result._repr_html_()
    assert problem.solve()._repr_svg_() is None


@pytest.mark.parametrize(
    ("ask", "marks"),
    [
        (lambda mc: mc.export(), ["<img"]),
        (lambda mc: mc.export(table="states"), ["<th>Why unsafe</th>"]),
        (lambda mc: mc.trace(), ["<th>OPEN</th>", "<p>Solution: 11 moves"]),
        (lambda mc: mc.trace(step=2), ["<img"]),
        (lambda mc: mc.trace(search="bfs,dfs"), ["<th>Expanded</th>"]),
        (lambda mc: mc.stats(), ["<td>States</td><td>28</td>"]),
        (lambda mc: mc.check("331->310"), ["<b>incomplete</b>"]),
        (lambda mc: mc.check(diagram=mc), ["<b>right</b>", "<img"]),
        (lambda mc: mc.report(), ["<h3>Aim</h3>", "<pre>OPEN := [start]", "<img"]),
        (lambda mc: mc.solve(), ["<pre>Missionaries"]),
    ],
)
def test_a_notebook_shows_the_figure_or_the_table(ask, marks):
    shown = ask(Problem("mc"))._repr_html_()
    assert [mark for mark in marks if mark not in shown] == []


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself Ctrl-C")
@pytest.mark.parametrize(
    "work",
    [
        "Problem(n=30_000_000, c=4, max_states=400_000_000).stats()",
        "Problem(c=4, max_states=400_000_000).sweep(n=[3, 30_000_000])",
        "Problem('hanoi', n=5).paths(all=True, order='dfs')",
        "Problem.from_functions(0, lambda n: [n + 1], lambda n: False, max_states=400_000_000).solve()",
    ],
)
def test_ctrl_c_stops_the_work(work):
    script = f"""
import os, signal, threading
from stategraph import Problem
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {work}
except KeyboardInterrupt as error:
    print("stopped", Problem().solve().data["length"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "stopped 11\n"
