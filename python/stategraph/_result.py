"""What a command gives."""

import contextlib
import json
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from . import _notebook
from ._engine import Engine, Error, Question, Reply
from ._keywords import Document


class Result:
    """It prints as its text, and shows itself in a notebook. It is false where solve, paths or trace finds no
    solution, and where what was checked is not right.

    notes: what was assumed, cut or written, in sentences
    formats: those in which it can be saved
    """

    def __init__(self, engine: Engine, question: Question, command: str, given: Mapping[str, object]) -> None:
        self._engine, self._question, self._command, self._given = engine, question, command, given
        self._written: dict[str, str] = {}
        self.notes: list[str] = []
        self._write("text")

    def _heed(self, reply: Reply) -> None:
        self.formats: list[str] = reply.formats
        self._is_yes = reply.is_yes
        # How a document was read is nothing that its user chose.
        documents = tuple(value.name for value in self._given.values() if isinstance(value, Document))
        for note, is_a_warning in reply.notes:
            if note not in self.notes and not note.startswith(documents):
                self.notes.append(note)
                if is_a_warning:
                    warnings.warn(note, stacklevel=6)

    def _write(self, format: str) -> str:
        """Empty where it lacks the format."""
        if format not in self._written:
            content, reply = self._engine.write(self._question, format)
            self._written[format] = content.decode("utf-8-sig")
            self._heed(reply)
        return self._written[format]

    @property
    def data(self) -> Any:
        """Its JSON, as dicts, lists and plain values."""
        if "json" not in self.formats:
            raise Error(f"{self._command}() gives no data; print its result, or save it")
        return json.loads(self._write("json"))

    def save(self, path: str | os.PathLike[str], format: str | Sequence[str] = (), force: bool = False) -> None:
        """Writes a file in the format of its extension, or the files of a FOLDER/.

        format: one or several, in place of the extension
        force: replace an edited report or workbook, or in a folder a file of another program
        """
        formats = format.split(",") if isinstance(format, str) else list(format)
        self._heed(self._engine.save(self._question, os.fspath(path), formats, force))

    def __bool__(self) -> bool:
        # A comparison of searches has no one cost.
        return self.data.get("cost", 0) is not None if self._command == "trace" else self._is_yes

    def __str__(self) -> str:
        text = self._write("csv" if "table" in self._given else "text")
        return text.rstrip("\r\n") or f"<{self._command}: save it as {', '.join(self.formats)}>"

    def __repr__(self) -> str:
        return "\n".join([str(self), *self.notes])

    def _repr_svg_(self) -> str | None:
        # A notebook asks every result, also one whose figure would be past a limit.
        with contextlib.suppress(Error):
            return self._write("svg") or None
        return None

    def _repr_html_(self) -> str:
        try:
            sections, reply = self._engine.sections(self._question)
        except Error as error:
            return _notebook.listing([str(error)])
        self._heed(reply)
        shown = "\n".join(map(_notebook.section, json.loads(sections)))
        return shown + _notebook.listing(self.notes if shown else [repr(self)])
