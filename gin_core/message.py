"""Things to say, as a catalog key and facts. `gin_core.text` words them last."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, init=False)
class Message:
    key: str
    facts: dict[str, Any]

    def __init__(self, key: str, /, **facts: Any) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "facts", facts)


def in_both_languages(*messages: Message) -> str:
    """Word what is printed where no language has been chosen."""
    from gin_core.text import LANGUAGES, paragraph

    return " / ".join(paragraph(messages, lang) for lang in LANGUAGES)


class GinError(ValueError):
    """A refusal that names its cause. `str()` gives it in both languages."""

    def __init__(self, key: str, /, **facts: Any) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts

    def __str__(self) -> str:
        return in_both_languages(Message(self.key, **self.facts))

    def _render_traceback_(self) -> list[str]:
        """Have a notebook show the sentence alone: a typo in a cell is no fault of the program."""
        return [str(self)]


def excerpt(text: str) -> str:
    """Return enough of `text` to quote in a one-line message."""
    words = "".join(char if char.isprintable() else " " for char in text[:200]).split()
    line = " ".join(words)
    return line if len(line) <= 30 else line[:29] + "…"
