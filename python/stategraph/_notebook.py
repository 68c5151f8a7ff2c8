"""A result's sections, which are those of the web page, as HTML for a notebook."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return "<tr>" + "".join(_tag(tag, cell) for cell in cells) + "</tr>"


def listing(lines: Sequence[str]) -> str:
    return _tag("pre", "\n".join(lines)) if lines else ""


def section(one: Mapping[str, Any]) -> str:
    match one["kind"]:
        case "figure":
            # As an image, it keeps its styles and ids apart from those of the notebook.
            svg = base64.b64encode(one["svg"].encode()).decode()
            return f'<img alt="figure" src="data:image/svg+xml;base64,{svg}">'
        case "table":
            rows = [_row(one["columns"], "th"), *(_row(row["cells"]) for row in one["rows"])]
            rows += [_row(["…"])] if one["isCut"] else []
            return f"<table>{_tag('caption', one['caption'])}{''.join(rows)}</table>"
        case "counts":
            rows = [_row([count["name"], count["value"], count["meaning"]]) for count in one["counts"]]
            return f"<table>{''.join(rows)}</table>"
        case "verdict":
            return f"<p>{_tag('b', one['name'])} {escape(one['reason'])}</p>"
        case "heading":
            return _tag(f"h{one['level'] + 2}", one["text"])
        case "listing":
            return listing([one["text"]])
        case _:
            return _tag("p", one["text"])
