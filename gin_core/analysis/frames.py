"""Results as pandas tables. pandas is slow to import, so only asking for a table imports it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(data: Mapping[str, Any] | Sequence[Any], columns: Sequence[str] | None = None) -> "DataFrame":
    """Return a table of named columns, or of rows."""
    from pandas import DataFrame

    return DataFrame(data, columns=columns)
