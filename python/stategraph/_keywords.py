"""Keywords and their Python values, as the options of a request."""

import difflib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ._engine import Error, Keyword, commands

# A problem is made with these, and cannot change them.
FIXED = ("problem", "domain", "graph", "threads")
KEYWORDS = {command: {keyword.name: keyword for keyword in keywords} for command, _, keywords in commands()}
OF_A_PROBLEM = {name: one for name, one in KEYWORDS["solve"].items() if one.is_of_the_puzzle or name == "lang"}


class Document(NamedTuple):
    """A graph as the JSON that `export` writes, in place of a file."""

    name: str
    text: str


def of_method(command: str) -> dict[str, Keyword]:
    return {name: keyword for name, keyword in KEYWORDS[command].items() if name not in FIXED}


def refuse_unknown(command: str, given: Mapping[str, object]) -> None:
    known = of_method(command)
    for name in given.keys() - known.keys():
        guesses = " or ".join(difflib.get_close_matches(name, known, cutoff=0.75))
        others = " and ".join(f"{other}()" for other in KEYWORDS if name in KEYWORDS[other])
        if name in FIXED:
            remedy = "give it to Problem"
        elif name in ("format", "output", "force"):
            remedy = "call save on the result"
        elif others:
            remedy = f"it is one of {others}"
        else:
            remedy = f"try {guesses}" if guesses else f"help(Problem.{command}) lists them"
        raise Error(f"{command}() has no keyword {name!r}; {remedy}")


def with_parameters(given: Mapping[str, Any], names: Iterable[str], earlier: Mapping[str, object]) -> dict[str, Any]:
    """Gathers the parameters, which have these names, under `set`. They replace the earlier ones."""
    rest = {name: value for name, value in given.items() if value is not None}
    assigned = rest.pop("set", {})
    if not isinstance(assigned, Mapping):
        assigned = dict(str(one).partition("=")[::2] for one in _each(assigned))
    own: dict[str, object] = {name: rest.pop(name) for name in ("n", "c", *names) if name in rest}
    parameters = {**earlier, **assigned, **own}
    return {**rest, "set": parameters} if parameters else rest


def _each(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _typed(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, range) and value and value.step == 1:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, Mapping):
        return " ".join(f"{name}={_typed(part)}" for name, part in value.items())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_typed, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _values(keyword: Keyword, value: Any, name_of: Callable[[Any], str]) -> list[str]:
    if keyword.kind == "switch":
        if value not in (True, False):
            raise Error(f"{keyword.name} is True or False, not {value!r}")
        return [""] if value else []
    if keyword.kind == "state":
        # A tuple is one state, so only a list can be several.
        return [name_of(one) for one in (value if keyword.is_repeatable and isinstance(value, list) else [value])]
    if keyword.kind == "answer" and not isinstance(value, str):
        if not isinstance(value, list | tuple):
            raise Error("an answer is text or a list of states; give a model as diagram=")
        return ["\n".join(one if isinstance(one, str) else name_of(one) for one in value)]
    if keyword.kind == "file" and not all(isinstance(one, str | os.PathLike) for one in _each(value)):
        raise Error(f"{keyword.name} is the name of a file; Problem.from_functions and from_networkx take objects")
    if keyword.name in ("set", "set_from") and isinstance(value, Mapping):
        return [_typed({name: part}) for name, part in value.items()]
    return [_typed(one) for one in (_each(value) if keyword.is_repeatable else [value])]


def options(
    command: str, given: Mapping[str, Any], name_of: Callable[[Any], str]
) -> Iterator[tuple[str, str, str | None]]:
    for name, value in given.items():
        keyword = KEYWORDS[command][name]
        if isinstance(value, Document):
            yield keyword.option, value.name, value.text
        else:
            yield from ((keyword.option, typed, None) for typed in _values(keyword, value, name_of))
