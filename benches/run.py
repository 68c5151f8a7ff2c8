"""Times whole processes beside their peers, and checks that both give the same answer.

Usage: python3 benches/run.py [ROUNDS [PART...]]. It needs Linux, cargo, GNU time, Graphviz, graphillion 2.1,
pymimir, up-fast-downward, NetworkX and this checkout's Python package, and for the page Chromium and the
packages of web/.
"""

import importlib.util
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import planning_tasks

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = str(ROOT / "target/release/stategraph")
PEERS = ROOT / "benches/peers/target/release/examples"
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
FIFTEEN = "-p sliding --set rows=4 --set cols=4"
# From Korf's hundred (1985), with their published lengths.
KORFS = [
    ("14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15", 45),
    ("6,10,1,14,15,8,3,5,13,0,2,7,4,9,11,12", 47),
    ("7,11,8,3,14,0,6,15,1,4,13,9,5,12,2,10", 46),
    ("14,7,1,9,12,3,6,15,8,11,2,5,10,0,4,13", 52),
    ("13,5,4,10,9,12,8,14,2,3,7,1,0,15,11,6", 55),
]


@dataclass
class Timing:
    seconds: float
    megabytes: float
    output: str
    processor_seconds: float = 0


def ours(line: str) -> list[str]:
    return [PROGRAM, *line.split()]


def once(command: list[str], keep_output: bool) -> Timing:
    began = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M %U %S", *command],
        stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
        cwd=ROOT,
    )
    seconds = time.perf_counter() - began
    *messages, usage = done.stderr.splitlines()
    kibibytes, user, system = map(float, usage.split())
    output = done.stdout if keep_output else "\n".join(messages)
    return Timing(seconds, kibibytes * 1024 / 1e6, output, user + system)


def race(*commands: list[str], discard: tuple[int, ...] = (), rounds: int = ROUNDS) -> list[Timing]:
    """The median of each command, run in turns. Those in `discard` write to /dev/null."""
    timings = [[once(command, at not in discard) for at, command in enumerate(commands)] for _ in range(rounds)]
    return [
        Timing(
            statistics.median(run.seconds for run in runs),
            max(run.megabytes for run in runs),
            runs[0].output,
            statistics.median(run.processor_seconds for run in runs),
        )
        for runs in zip(*timings)
    ]


def report(work: str, own: Timing, peer_name: str, peer: Timing, remark: str = "") -> None:
    ratio = peer.seconds / own.seconds
    print(
        f"| {work} | {own.seconds:.3f} s | {peer_name} | {peer.seconds:.3f} s | {ratio:.2f}× | {remark} |", flush=True
    )


def agree(work: str, *answers: object) -> None:
    if len({str(answer).strip() for answer in answers}) != 1:
        sys.exit(f"{work}: the answers differ: {answers}")


def rank(state: dict) -> tuple:
    """Discs go largest first. A crossing's safe states lie on a Z, which is followed."""
    if "M" not in state:
        return tuple(reversed(state["state"]))
    return (-state["M"], state["C"])


def edge_file(folder: Path, puzzle: str, sort: bool = False) -> str:
    """The safe part of a graph. With `sort`, states are numbered in an order that suits Graphillion."""
    graph = json.loads(once(ours(f"export -p {puzzle} --format json -o -"), True).output)
    states = [state for state in graph["states"] if state["safe"]]
    if sort:
        states.sort(key=rank)
    number = {state["id"]: index for index, state in enumerate(states)}
    pairs = [(0, next(state["id"] for state in states if state["goal"]))]
    pairs += [(move["from"], move["to"]) for move in graph["transitions"] if move["to_safe"]]
    path = folder / "edges.txt"
    path.write_text("".join(f"{number[a]} {number[b]}\n" for a, b in pairs), encoding="utf-8")
    return str(path)


def exploring(_folder: Path) -> None:
    for name, puzzle, peer_line in [
        ("sliding 2 × 5", "sliding --set rows=2 --set cols=5", "sliding 2 5"),
        ("hanoi 13", "hanoi -n 13", "hanoi 13"),
    ]:
        for threads in "12":
            work = f"`stats --threads {threads}`, {name}"
            own, peer = race(
                ours(f"stats --json --threads {threads} -p {puzzle}"),
                [str(PEERS / "stateright"), threads, *peer_line.split()],
            )
            states = json.loads(own.output)["states"]
            agree(work, states, peer.output)
            report(work, own, "Stateright", peer, f"{own.megabytes * 1e6 / states:.0f} bytes a state")
    twin, built_in = race(ours("stats --json -p examples/hanoi.rules -n 13"), ours("stats --json -p hanoi -n 13"))
    agree("the rule file", twin.output, built_in.output)
    remark = f"{twin.seconds / built_in.seconds:.1f}× the time"
    report("`stats`, hanoi 13 as a rule file", twin, "the built-in hanoi", built_in, remark)


def modelling(_folder: Path) -> None:
    own, peer = race(*([sys.executable, "benches/python_model.py", side] for side in ("stategraph", "networkx")))
    agree("the model", own.output, peer.output)
    remark = f"{own.megabytes:.0f} MB against {peer.megabytes:.0f} MB"
    report("`from_functions`, the 8-puzzle", own, "a search into NetworkX", peer, remark)


def narrow(_folder: Path) -> None:
    two, one = race(*(ours(f"stats --json -n 500000 -c 4 --threads {threads}") for threads in "21"))
    agree("threads", two.output, one.output)
    remark = f"{two.processor_seconds / one.processor_seconds:.2f}× the processor time"
    report("`stats --threads 2`, mc -n 500000 -c 4", two, "itself, on one thread", one, remark)


def total(timings: list[Timing]) -> Timing:
    seconds, processor_seconds = sum(run.seconds for run in timings), sum(run.processor_seconds for run in timings)
    return Timing(seconds, max(run.megabytes for run in timings), "", processor_seconds)


def fifteens(count: int) -> list[list[int]]:
    """Drawn uniformly from those that can reach the goal with the blank last."""
    generator, boards = random.Random(15), []
    while len(boards) < count:
        tiles = generator.sample(range(16), 16)
        inversions = sum(0 < later < tile for at, tile in enumerate(tiles) for later in tiles[at:])
        if (inversions + tiles.index(0) // 4) % 2 == 1:
            boards.append(tiles)
    return boards


def solving(_folder: Path) -> None:
    pairs = []
    for tiles in fifteens(100):
        rows = "/".join(" ".join(map(str, tiles[at : at + 4])) for at in range(0, 16, 4))
        line = f"solve --json {FIFTEEN} --start {','.join(map(str, tiles))}"
        own, peer = race(ours(line), [str(PEERS / "slidy"), rows], rounds=1)
        agree(line, json.loads(own.output)["length"], peer.output)
        pairs.append((own, peer))
    for count in (10, 100):
        own, peer = (total(list(runs)) for runs in zip(*pairs[:count]))
        report(f"`solve`, {count} 15-puzzles", own, "slidy", peer, f"{own.megabytes:.0f} MB")


def scrambles(count: int) -> list[str]:
    """Each is 80 random moves from the goal, none straight back. Uniform boards would need too much memory for A*."""
    generator, boards = random.Random(20), []
    for _ in range(count):
        tiles, blank, before = list(range(16)), 0, None
        for _ in range(80):
            near = [cell for cell in range(16) if abs(cell // 4 - blank // 4) + abs(cell % 4 - blank % 4) == 1]
            before, blank = blank, generator.choice([cell for cell in near if cell != before])
            tiles[before], tiles[blank] = tiles[blank], 0
        boards.append(",".join(map(str, tiles)))
    return boards


def tracing(search: str, boards: dict[str, list[int]]) -> None:
    """Each board comes with its published length, if it has one."""
    puzzle = f"{FIFTEEN} --goal {','.join(map(str, range(16)))} --max-states 400000000"
    pairs = []
    for tiles, published in boards.items():
        line = f"trace --json --limit 1 --search {search} {puzzle} --start {tiles}"
        own, peer = race(ours(line), [str(PEERS / "fifteen"), search, tiles])
        agree(line, json.loads(own.output)["length"], peer.output, *published)
        pairs.append((own, peer))
    ratios = [peer.seconds / own.seconds for own, peer in pairs]
    own, peer = (total(list(runs)) for runs in zip(*pairs))
    spread = f"{min(ratios):.1f}× to {max(ratios):.1f}×, median {statistics.median(ratios):.1f}×"
    remark = f"{spread}; {own.megabytes:.0f} MB against {peer.megabytes:.0f} MB"
    report(f"`trace --search {search}`, {len(pairs)} 15-puzzles", own, "pathfinding", peer, remark)


def searching(_folder: Path) -> None:
    tracing("astar", {tiles: [] for tiles in scrambles(20)})


def deepening(_folder: Path) -> None:
    tracing("idastar", {tiles: [length] for tiles, length in KORFS})


def planning(folder: Path) -> None:
    spec = importlib.util.find_spec("up_fast_downward")
    if spec is None or spec.origin is None:
        sys.exit("pip install up-fast-downward")
    downward = [sys.executable, str(Path(spec.origin).parent / "downward/fast-downward.py")]
    downward += ["--sas-file", str(folder / "task.sas"), "--plan-file", str(folder / "plan")]
    for name, texts in planning_tasks.all_tasks().items():
        domain, problem = folder / "domain.pddl", folder / "problem.pddl"
        for file, text in zip([domain, problem], texts):
            file.write_text(text, encoding="utf-8")
        files = [str(domain), str(problem)]
        own, peer = race(
            ours(f"stats --json -p {problem}"), [sys.executable, "benches/mimir_count.py", *files], rounds=1
        )
        states = json.loads(own.output)["states"]
        agree(name, states, peer.output.split()[-1])
        report(
            f"`stats`, {name}", own, "pymimir", peer, f"{states} states, {own.megabytes * 1e6 / states:.0f} bytes each"
        )
        own, peer = race(ours(f"solve --json -p {problem}"), [*downward, *files, "--search", "astar(blind())"])
        agree(name, json.loads(own.output)["cost"], peer.output.split("Plan cost:")[1].split()[0])
        report(f"`solve`, {name}", own, "Fast Downward", peer)


def mapping(folder: Path) -> None:
    graph = json.loads(once(ours("export -p klotski --format json -o -"), True).output)
    pairs = {tuple(sorted((move["from"], move["to"]))) for move in graph["transitions"]}
    source = folder / "klotski.dot"
    source.write_text(
        "graph {node [shape=point]\n" + "".join(f"{a} -- {b}\n" for a, b in sorted(pairs)) + "}", encoding="utf-8"
    )
    own, peer = race(ours("export -p klotski --layout map -o -"), ["sfdp", "-Tsvg", str(source)])
    agree("mapping", len(graph["states"]), peer.output.count('class="node"'))
    report("`export --layout map`, klotski", own, "Graphviz `sfdp`", peer)


def browsing(_folder: Path) -> None:
    page = ROOT / "output/stategraph.html"
    (native,) = race(ours("stats --json --threads 1 -p hanoi -n 14"))
    command = [
        "node",
        "benches/page.js",
        str(page),
        "problem=hanoi&set.n=14&tab=tables",
        str(json.loads(native.output)["states"]),
    ]
    seconds = statistics.median(float(once(command, True).output) for _ in range(ROUNDS))
    remark = f"{page.stat().st_size / 1e6:.1f} MB"
    report("the page, counts of hanoi 14", Timing(seconds, 0, ""), "the program, on one thread", native, remark)


def counting(folder: Path) -> None:
    for puzzle, orders in [
        ("mc -n 100 -c 5", ["default", "bfs"]),
        ("hanoi -n 5", ["default", "bfs"]),
        ("hanoi -n 6", ["sorted"]),
        ("hanoi -n 7", ["sorted"]),
        ("mc -n 20 -c 6", ["sorted"]),
    ]:
        file = edge_file(folder, puzzle, sort=orders == ["sorted"])
        counters = [[sys.executable, str(ROOT / "benches/graphillion_count.py"), file, order] for order in orders]
        own, *peers = race(ours(f"paths --count -p {puzzle}"), *counters)
        agree(puzzle, own.output, *(peer.output for peer in peers))
        peer, order = min(zip(peers, orders), key=lambda pair: pair[0].seconds)
        report(f"`paths --count`, {puzzle}", own, f"Graphillion, {order} order", peer, f"{own.megabytes:.0f} MB")


def listing(folder: Path) -> None:
    peer_command = [str(PEERS / "simple_paths"), edge_file(folder, "mc -n 8 -c 4")]
    own, peer = race(ours("paths -n 8 -c 4 --all --order dfs"), peer_command, discard=(0,))
    agree("listing", own.output.split()[0], peer.output)
    report("`paths --all --order dfs`, mc -n 8 -c 4", own, "petgraph", peer, f"{own.megabytes:.0f} MB")


def drawing(folder: Path) -> None:
    puzzle, source = "export -n 50 -c 4 --max-nodes 2500 -o", str(folder / "graph.dot")
    once(ours(f"{puzzle} {source} --no-legend"), True)
    own, peer = race(ours(f"{puzzle} -"), ["dot", "-Tsvg", source])
    nodes = own.output.count('class="node"')
    agree("drawing", nodes, peer.output.count('class="node"'))
    report("`export`, mc -n 50 -c 4", own, "Graphviz `dot`", peer, f"{nodes} nodes")


def laying_out(folder: Path) -> None:
    """Graphs of awkward shapes, each at a usual size and with ten times the edges."""
    shapes = {
        "hub": lambda size: [f"n0 -- n{leaf}" for leaf in range(1, size)],
        "chain": lambda size: [f"n{node - 1} -- n{node}" for node in range(1, size)],
        "complete graph": lambda size: [
            f"n{a} -- n{b} [weight={(7 * a + 3 * b) % 19 + 1}]" for a in range(size) for b in range(a)
        ],
    }
    for shape, sizes, variants in [
        ("hub", (200, 2000), ["export"]),
        ("chain", (200, 2000), ["export"]),
        ("complete graph", (30, 94), ["export --fit", "export"]),
    ]:
        usual: list[Timing] = []
        for size in sizes:
            source = folder / "shape.dot"
            source.write_text("graph {\n" + "\n".join(shapes[shape](size)) + "\n}", encoding="utf-8")
            # The larger complete graph is out of dot's reach, so it is set beside the smaller one.
            peers = [] if usual and shape == "complete graph" else [["dot", "-Tsvg", str(source)]]
            timings = race(*(ours(f"{variant} --graph {source} -o -") for variant in variants), *peers)
            agree(shape, size, *(timing.output.count('class="node"') for timing in timings))
            for at, variant in enumerate(variants):
                peer = ("Graphviz `dot`", timings[-1]) if peers else (f"itself, on {sizes[0]} nodes", usual[at])
                remark = f"{timings[at].seconds / usual[at].seconds:.1f}× the time of the smaller" if usual else ""
                report(f"`{variant}`, a {shape} of {size} nodes", timings[at], *peer, remark)
            usual = timings
    source = folder / "crossing.dot"
    once(ours(f"export -n 9 -c 4 --unsafe hide --no-legend -o {source}"), True)
    own, peer_timing = race(ours("export -n 9 -c 4 --fit -o -"), ["dot", "-Tsvg", str(source)])
    agree("fitting", own.output.count('class="node"'), peer_timing.output.count('class="node"'))
    report("`export --fit`, mc -n 9 -c 4", own, "Graphviz `dot`, which fits no page", peer_timing)


def scaling(_folder: Path) -> None:
    print("\n| From mc -n 10000 to -n 100000, -c 4 | Time | Memory |\n|---|---|---|")
    for command in ["stats", "solve", "export --format csv -o -"]:
        small, large = race(*(ours(f"{command} -n {n} -c 4") for n in (10_000, 100_000)), discard=(0, 1))
        print(f"| `{command}` | {large.seconds / small.seconds:.1f}× | {large.megabytes / small.megabytes:.1f}× |")


def main() -> None:
    peers = [] if sys.argv[2:] == ["planning"] else [["--examples", "--manifest-path", "benches/peers/Cargo.toml"]]
    for targets in [[], *peers]:
        subprocess.run(["cargo", "build", "--release", "--locked", *targets], check=True, cwd=ROOT)
    print("| Work | stategraph | Peer | Peer's time | Speed-up | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for benchmark in (
            exploring,
            modelling,
            narrow,
            solving,
            searching,
            deepening,
            planning,
            counting,
            listing,
            drawing,
            laying_out,
            mapping,
            browsing,
            scaling,
        ):
            if benchmark.__name__ in sys.argv[2:] or not sys.argv[2:]:
                benchmark(Path(name))


if __name__ == "__main__":
    main()
