from typing import final

__all__ = ["Engine", "Error", "Keyword", "LimitError", "Question", "Reply", "commands", "main"]

class Error(Exception): ...
class LimitError(Error): ...

@final
class Keyword:
    name: str
    option: str
    kind: str
    choices: list[str]
    help: str
    is_repeatable: bool
    is_positional: bool
    is_of_the_puzzle: bool

@final
class Question:
    def __new__(cls, command: str, options: list[tuple[str, str, str | None]], call: str) -> Question: ...

@final
class Reply:
    notes: list[tuple[str, bool]]
    formats: list[str]
    is_yes: bool

@final
class Engine:
    def __new__(cls, question: Question, model: object) -> Engine: ...
    def parameters(self) -> list[str]: ...
    def write(self, question: Question, format: str) -> tuple[bytes, Reply]: ...
    def sections(self, question: Question) -> tuple[str, Reply]: ...
    def save(self, question: Question, path: str, formats: list[str], force: bool) -> Reply: ...

def commands() -> list[tuple[str, str, list[Keyword]]]: ...
def main(words: list[str]) -> int: ...
