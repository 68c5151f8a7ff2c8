"""Builds, solves and draws the complete state graph of a puzzle: a shipped one, a file, or your own functions.

>>> Problem("mc", n=3, c=2).solve().data["length"]
11
"""

from ._engine import Error, LimitError
from ._model import Move
from ._problem import Problem
from ._result import Result

__all__ = ["Error", "LimitError", "Move", "Problem", "Result"]
