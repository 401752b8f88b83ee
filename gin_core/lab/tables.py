"""Tables that remember the deals behind their rows. Like pandas, this is imported only when needed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from markupsafe import Markup

from gin_core.message import GinError, excerpt
from gin_core.rules.deal import Deal

from .starts import Start


@dataclass(frozen=True, eq=False, kw_only=True)
class Played(Start):
    """A start, and the traces of the deals played from it, by their numbers."""

    traces: np.ndarray | Mapping[int, np.ndarray]

    @classmethod
    def after(cls, start: Start, traces: np.ndarray | Mapping[int, np.ndarray]) -> "Played":
        return cls(**vars(start), traces=traces)

    def trace(self, number: Any) -> np.ndarray:
        if number not in (self.traces if isinstance(self.traces, Mapping) else range(len(self.traces))):
            raise GinError("lab.foreign_row")
        return self.traces[int(number)]

    def deal(self, number: Any) -> Deal:
        trace = self.trace(number)
        return self.replay(int(number), trace)


class Remembering(pd.DataFrame):
    """Filtering and sorting keep the deals; a merge or a concatenation may not."""

    _metadata: ClassVar[list[str]] = ["_played"]
    _played: Played | None = None

    @classmethod
    def of(cls, played: Played, data: Any, columns: Any = None) -> Self:
        table = cls(data, columns=columns)
        table._played = played
        return table

    @property
    def _constructor(self) -> type[Self]:
        return type(self)

    def _repr_html_(self) -> str | None:
        """Keep each hand on one line; a notebook would squeeze it to a card a line."""
        html = super()._repr_html_()
        return html and str(Markup('<div style="white-space: nowrap">{}</div>').format(Markup(html)))

    def _source(self) -> Played:
        if self._played is None:
            raise GinError("lab.deals_forgotten")
        return self._played

    def _fields(self, row: Any, *needed: str) -> dict[str, Any]:
        """Return a row's values, given the row in any of pandas' forms, or its index label."""
        if isinstance(row, int | np.integer) and row in self.index:
            row = self.loc[row]
        if isinstance(row, pd.DataFrame):
            if len(row) != 1:
                raise GinError("lab.not_one_row", count=len(row))
            row = row.iloc[0]
        fields = row._asdict() if hasattr(row, "_asdict") else dict(row) if hasattr(row, "keys") else {}
        if not set(needed) <= set(fields):
            raise GinError("lab.not_a_row", text=excerpt(str(row)), columns=", ".join(needed))
        return fields


class Simulated(Remembering):
    """A table whose rows are, or belong to, finished deals."""

    def to_deals(self) -> list[Deal]:
        """Return the finished deal behind each number in the column `deal`, once each."""
        played = self._source()
        if "deal" not in self.columns and "deal" not in self.index.names:
            raise GinError("lab.no_deal_column")
        numbers = self["deal"] if "deal" in self.columns else self.index.get_level_values("deal")
        return [played.deal(number) for number in numbers.unique()]
