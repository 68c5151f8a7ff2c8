"""What a command gives."""

import base64
import contextlib
import csv
import html
import io
import itertools
import json
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from ._engine import Engine, Error, Question, Reply
from ._keywords import Document

MOST_ROWS_SHOWN = 200


def _table(text: str) -> str:
    rows = csv.reader(io.StringIO(text))
    lines = [
        "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(["th"] + ["td"] * MOST_ROWS_SHOWN, rows, strict=False)
    ]
    lines += ["<tr><td>…</td></tr>" for _ in itertools.islice(rows, 1)]
    return "<table>" + "\n".join(lines) + "</table>"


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
        if "diagram" in given and self.data["doubt"]:
            warnings.warn(f"it would be right with {self.data['doubt']}", stacklevel=4)
        elif isinstance(given.get("diagram"), Document) and self.data["verdict"] == "unreadable":
            self.notes.append("write the model's states as the puzzle's export() does; a class's __str__ can do that")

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
        is_one_search = self._command == "trace" and "cost" in self.data
        return self.data["cost"] is not None if is_one_search else self._is_yes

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

    def _shown(self) -> tuple[str, str]:
        """Its figure or table, and the text that goes with that."""
        text, given = self._write("text"), self._given.keys()
        if given & {"diagram", "on", "step"} or (self._command == "export" and "table" not in given):
            svg = base64.b64encode(self._write("svg").encode()).decode()
            return f'<img alt="{self._command}" src="data:image/svg+xml;base64,{svg}">', text * ("diagram" in given)
        if self._command in ("trace", "sweep") or given & {"table", "file"}:
            # After the steps, a trace tells what it found.
            return _table(self._write("csv")), text.partition("\n\n")[2].rpartition("\n\n")[2]
        return "", str(self)

    def _repr_html_(self) -> str:
        try:
            shown, text = self._shown()
        except Error as error:
            shown, text = "", str(error)
        text = "\n".join([*text.splitlines(), *self.notes])
        return f"{shown}<pre>{html.escape(text)}</pre>" if text else shown
