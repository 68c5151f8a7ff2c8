"""A user's objects as the numbered, named states that the engine knows."""

import dataclasses
import enum
import re
import warnings
from collections.abc import Hashable

from ._engine import Error


def _parts(state: object) -> dict[str, object] | None:
    """What a state is made of, by name or place, unless its class says how it is written."""
    if type(state).__str__ is not object.__str__:
        return None
    if isinstance(state, tuple | list):
        return dict(zip(getattr(state, "_fields", map(str, range(len(state)))), state, strict=True))
    if dataclasses.is_dataclass(state):
        fields = dataclasses.fields(state)
        return {field.name: getattr(state, field.name) for field in fields if field.compare and field.repr}
    if type(state).__repr__ is object.__repr__:
        # A link to a parent or a neighbour is no part of the state, and may lead in a circle.
        parts = getattr(state, "__dict__", {}).items()
        return {name: part for name, part in parts if part is not None and not _holds(part, type(state))} or None
    return None


def names_of_parts(state: object) -> list[str]:
    """As words: `cannibalsLeft` is "cannibals Left"."""
    return [" ".join(re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+", name)) for name in _parts(state) or ()]


def _holds(part: object, kind: type) -> bool:
    return any(isinstance(item, kind) for item in (part if isinstance(part, list | tuple | set) else [part]))


def written(state: object) -> str:
    """As a textbook writes it, and the same in every run: no quotes, no class name, no address."""
    if isinstance(state, enum.Enum):
        return state.name
    if isinstance(state, set | frozenset):
        return "{" + ",".join(sorted(map(written, state))) + "}"
    parts = _parts(state)
    if parts is not None:
        return "(" + ",".join(map(written, parts.values())) + ")"
    text = " / ".join(str(state).strip("\n").splitlines())
    # A space at either end may be the blank of a board.
    return text if text and text == text.strip() else repr(text)


class States:
    """Numbers states as they are met, and names them only when they are shown."""

    def __init__(self) -> None:
        self.all: list[Hashable] = []
        self.numbers: dict[Hashable, int] = {}
        self._names: dict[int, str] = {}
        self._by_name: dict[str, int] = {}
        self._has_twins = False

    def number(self, state: Hashable) -> int:
        try:
            number = self.numbers.setdefault(state, len(self.all))
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            raise Error(
                f"the state {state!r} is not hashable; make it a tuple, and each list inside it too "
                "(a set becomes a frozenset, and a dataclass needs frozen=True)"
            ) from None
        if number == len(self.all):
            self.all.append(state)
            # Such a state is new each time it is made, so the graph would never end, and nothing be shown.
            if type(state).__hash__ is object.__hash__:
                self.name(number)
        return number

    def name(self, number: int) -> str:
        if number not in self._names:
            name = written(self.all[number])
            if name in self._by_name:
                if not self._has_twins:
                    self._has_twins = True
                    warnings.warn(
                        f"two different states are both written {name}, so the later gets a number after it; "
                        "if they are one state, make states tuples, or give their class __eq__ and __hash__",
                        stacklevel=2,
                    )
                name = f"{name} #{number}"
            self._names[number], self._by_name[name] = name, number
        return self._names[number]

    def find(self, name: str) -> int | None:
        return self._by_name.get(name)

    def name_of(self, state: Hashable) -> str:
        return self.name(self.number(state))

    def named(self, name: str) -> Hashable:
        return self.all[self._by_name[name]]
