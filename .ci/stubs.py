"""Writes the types and docstrings of the Python package's methods, from the table of options.

Usage: python3 .ci/stubs.py [--check]. The package must be installed.
"""

import argparse
import json
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from stategraph import Problem, _engine, _keywords

STUB = Path(__file__).resolve().parent.parent / "python/stategraph/_commands.pyi"
HEAD = """\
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

class Commands:"""
TYPES = {"switch": "bool", "number": "int", "file": "_File", "text": "_Value", "answer": "str | Sequence[object]"}


def annotation(command: str, keyword: _engine.Keyword) -> str:
    if keyword.kind == "state":
        return "Hashable | builtins.list[Any]"
    own = TYPES[keyword.kind]
    if keyword.choices:
        choices = f"Literal[{', '.join(map(json.dumps, keyword.choices))}]"
        own = f"int | {choices}" if keyword.kind == "number" else choices
    if keyword.name == "diagram":
        return f"{own} | Commands"
    if keyword.name == "search" and command != "check":
        return f"{own} | Sequence[str]"
    return f"{own} | Sequence[{own}]" if keyword.is_repeatable and own != "_Value" else own


def method(command: str) -> Iterator[str]:
    keywords = sorted(_keywords.of_method(command).values(), key=lambda keyword: not keyword.is_positional)
    parameters = [f"{keyword.name}: {annotation(command, keyword)} | None = None" for keyword in keywords]
    parameters.insert(sum(keyword.is_positional for keyword in keywords), "*")
    needs_a_problem = "problem" in _keywords.KEYWORDS[command]
    if not needs_a_problem:
        yield "@classmethod"
    yield f"def {command}("
    yield from (f"    {parameter}," for parameter in ["self" if needs_a_problem else "cls", *parameters])
    yield ") -> Result:"
    lines = ('"""' + getattr(Problem, command).__doc__.replace("\\", "\\\\") + '\n"""').splitlines()
    for line in lines:
        yield textwrap.fill(line, 112, initial_indent=" " * 4, subsequent_indent=" " * 8)
    yield ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is stale")
    methods = "\n".join(line for command in _keywords.KEYWORDS for line in method(command))
    text = f"{HEAD}\n{textwrap.indent(methods, ' ' * 4)}".encode()
    if not parser.parse_args().check:
        STUB.write_bytes(text)
    elif STUB.read_bytes() != text:
        sys.exit(f"{STUB.name} is stale. Install the package, and run `python3 .ci/stubs.py`.")


if __name__ == "__main__":
    main()
