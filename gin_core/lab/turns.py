"""The table that `simulate` returns. It imports pandas, so nothing imports it before it is needed."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from markupsafe import Markup

from gin_core.kernels.matches import TRACE_ENDING, TRACE_RESULT
from gin_core.kernels.table.bits import SUIT
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import CARD_BY_BIT, RANKS, SUITS
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Action
from gin_core.rules.variants import Variant
from gin_core.rules.view import View

from .fixtures import ENDINGS, Fixture, points_of
from .positions import decisions, traced_deal

_CARD_NAMES = np.array([str(CARD_BY_BIT.get(bit, "")) for bit in range(64)], object)
_MOMENTS = {"discard": (Action.DISCARD, Action.KNOCK), "draw": (Action.DRAW, Action.TAKE)}


@dataclass(frozen=True, eq=False)
class _Played:
    variant: Variant
    traces: np.ndarray


class Turns(pd.DataFrame):
    """A DataFrame with a row a turn, which remembers the deals behind its rows."""

    _metadata: ClassVar[list[str]] = ["_played"]
    _played: _Played | None = None

    @property
    def _constructor(self) -> type["Turns"]:
        return Turns

    def _repr_html_(self) -> str | None:
        """Keep each hand on one line; a notebook would squeeze it to a card a line."""
        html = super()._repr_html_()
        return html and str(Markup('<div style="white-space: nowrap">{}</div>').format(Markup(html)))

    def position(self, row: Any, *, before: str = "discard") -> View:
        """Return what the player saw `before` the "discard" or the "draw" of a row, or of its index label."""
        if before not in _MOMENTS:
            raise GinError("lab.bad_moment", text=excerpt(str(before)))
        if self._played is None:
            raise GinError("lab.deals_forgotten")
        found = self._fields(row)
        if found["deal"] in range(len(self._played.traces)):
            deal = traced_deal(self._played.traces[int(found["deal"])], self._played.variant, (0, 0))
            views, discards = (_moments(deal, found["seat"], moment) for moment in (before, "discard"))
            if found["turn"] in range(1, len(views) + 1):
                turn = int(found["turn"]) - 1
                # A row of another simulation has a deal, a seat and a turn too, but not these cards.
                cards = f"{found.get('hand', '')} {found.get('discard', '')}".split()
                if set(cards) <= set(map(str, discards[turn].hand)):
                    return views[turn]
        raise GinError("lab.foreign_row")

    def _fields(self, row: Any) -> dict[str, Any]:
        if isinstance(row, int | np.integer) and row in self.index:
            row = self.loc[row]
        if isinstance(row, pd.DataFrame):
            if len(row) != 1:
                raise GinError("lab.not_one_row", count=len(row))
            row = row.iloc[0]
        fields = row._asdict() if hasattr(row, "_asdict") else dict(row) if hasattr(row, "keys") else {}
        if not {"deal", "seat", "turn"} <= set(fields):
            raise GinError("lab.not_a_row", text=excerpt(str(row)))
        return fields


def turns_of(fixture: Fixture, traces: np.ndarray, noted: dict[str, np.ndarray]) -> Turns:
    """Return the table of these deals, given what `tabulate` noted of their turns."""
    deal, seat = noted["deal"], noted["seat"]
    results = traces[:, TRACE_RESULT].astype(np.int64)[deal] * (1 - 2 * seat)
    turns = Turns(
        {
            "deal": deal,
            "seat": seat,
            "player": _named([each.name for each in fixture.seats], seat),
            "turn": noted["turn"],
            "source": _named(["stock", "pile"], noted["took"]),
            "draw": _CARD_NAMES[noted["drew"]],
            "hit": noted["hit"].astype(bool),
            "discard": _CARD_NAMES[noted["discard"]],
            "hand": _spelled(noted["hand"]),
            "deadwood": noted["deadwood"],
            "loose": np.bitwise_count(noted["loose"]).astype(np.int64),
            "loose_cards": _spelled(noted["loose"]),
            "outs": noted["outs"],
            "stock": noted["stock"],
            "can_knock": noted["can_knock"].astype(bool),
            "knocked": noted["knocked"].astype(bool),
            "ending": _named(ENDINGS, traces[deal, TRACE_ENDING]),
            "won": results > 0,
            "points": points_of(results),
        }
    )
    turns._played = _Played(fixture.variant, traces)
    return turns


def _moments(deal: Deal, seat: int, moment: str) -> list[View]:
    """Return the seat's view before each of its draws, or before each of its discards."""
    made = (before for before, move in decisions(deal) if move.action in _MOMENTS[moment])
    return [before.view(before.to_move) for before in made if before.to_move == seat]


def _named(names: list[str] | tuple[str, ...], codes: np.ndarray) -> np.ndarray:
    return np.array(names, object)[codes]


def _spelled(hands: np.ndarray) -> list[str]:
    """Return sets of cards as text, a suit at a time."""
    suits = [_holdings(suit)[hands >> 16 * place & SUIT] for place, suit in enumerate(SUITS)]
    return [f"{s}{h}{c}{d}"[:-1] for c, d, h, s in zip(*suits, strict=True)]


@cache
def _holdings(suit: str) -> np.ndarray:
    """Return the text of each holding in a suit, by its bits, with a space after every card."""
    texts = [""]
    for rank in RANKS:
        texts += [f"{lower}{rank}{suit} " for lower in texts]
    return np.array(texts, object)
