"""A method for each command, made from the table of options. `_commands.pyi` has their types."""

import inspect
import re
from typing import Any

from . import _engine
from ._keywords import KEYWORDS, of_method


class Commands:
    """Each method hands its command and its keywords to `_run`."""


def documented(about: str, keywords: dict[str, _engine.Keyword]) -> str:
    def as_keyword(flag: re.Match[str]) -> str:
        name = {"-p": "problem", "-o": "save"}.get(flag[0]) or flag[0].lstrip("-").replace("-", "_")
        return f"`{name}`"

    lines = [f"{name}: {keyword.help}" for name, keyword in keywords.items()]
    return re.sub(r"(?<![\w-])(--[a-z-]+|-[a-z]\b)", as_keyword, "\n".join([about + ".", "", *lines]))


def _method(command: str, about: str) -> Any:
    keywords = of_method(command)
    positional = [name for name, keyword in keywords.items() if keyword.is_positional]
    needs_a_problem = "problem" in KEYWORDS[command]

    def method(self: Any, /, *values: object, **given: object) -> Any:
        if len(values) > len(positional):
            raise _engine.Error(f"{command}() takes its options as keywords, as in lang='zh'")
        problem = self if needs_a_problem else self()
        return problem._run(command, {**dict(zip(positional, values, strict=False)), **given})

    kinds = inspect.Parameter
    parameters = [kinds("self", kinds.POSITIONAL_ONLY)]
    parameters += [kinds(name, kinds.POSITIONAL_OR_KEYWORD, default=None) for name in positional]
    parameters += [kinds(name, kinds.KEYWORD_ONLY, default=None) for name in keywords if name not in positional]
    method.__name__ = method.__qualname__ = command
    method.__doc__ = documented(about, keywords)
    vars(method)["__signature__"] = inspect.Signature(parameters)
    return method if needs_a_problem else classmethod(method)


for _command, _about, _ in _engine.commands():
    setattr(Commands, _command, _method(_command, _about))
