"""Results as pandas tables. pandas is slow to import, so only asking for a table imports it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gin_core.rules.cards import Card

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(data: Mapping[str, Any] | Sequence[Any], columns: Sequence[str] | None = None) -> "DataFrame":
    """Return a table of named columns, or of rows."""
    from pandas import DataFrame

    return DataFrame(data, columns=columns)


def spelled(cards: Sequence[Card]) -> str:
    """Return cards as the text that a table holds, and that any function takes back."""
    return " ".join(map(str, cards))
