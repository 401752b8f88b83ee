"""The tables that `simulate` returns. It imports pandas, so nothing imports it before it is needed."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from gin_core.kernels.matches import TRACE_ENDING, TRACE_MOVES, TRACE_RESULT
from gin_core.kernels.table.bits import NO_CARD, SUIT
from gin_core.kernels.table.turn import DISCARD, PASS, UNDERCUT
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import CARD_BY_BIT, HAND_SIZE, RANKS, SUITS
from gin_core.rules.moves import Action
from gin_core.rules.view import View

from .fixtures import ENDINGS, Fixture, points_of
from .starts import moves_in
from .tables import Played, Simulated

_CARD_NAMES = np.array([str(CARD_BY_BIT[bit]) if bit in CARD_BY_BIT else None for bit in range(64)], object)
_MOMENTS = {Action.DRAW: "draw", Action.TAKE: "draw", Action.DISCARD: "discard", Action.KNOCK: "discard"}
_Played = Played  # the name in tables that earlier releases pickled


class Turns(Simulated):
    """A DataFrame with a row a turn, which remembers the deals behind its rows."""

    @property
    def deals(self) -> Any:
        """A table with a row for every deal that was played, whichever turns are left in this one."""
        if "deals" in self.columns:
            return self["deals"]  # A user's own column comes first, as it does in any DataFrame.
        return _deals_of(self._source())

    def position(self, row: Any, *, before: str = "discard") -> View:
        """Return what the player saw `before` the "discard" or the "draw" of a row, or of its index label."""
        if before not in _MOMENTS.values():
            raise GinError("lab.bad_moment", text=excerpt(str(before)))
        played = self._source()
        found = self._fields(row, "deal", "seat", "turn")
        views = _views_in_turn(played, found["deal"], found["seat"], found["turn"])
        # A row of another simulation has a deal, a seat and a turn too, but not these cards.
        cards = f"{found.get('hand', '')} {found.get('discard', '')}".split()
        if not views or not set(cards) <= set(map(str, views["discard"].hand)):
            raise GinError("lab.foreign_row")
        if before not in views:
            raise GinError("lab.drawn_before")
        return views[before]


def turns_of(fixture: Fixture, traces: np.ndarray, noted: dict[str, np.ndarray]) -> Turns:
    """Return the table of these deals, given what `tabulate` noted of their turns."""
    deal, seat, played = noted["deal"], noted["seat"], Played.after(fixture.start, traces)
    results = traces[:, TRACE_RESULT].astype(np.int64)[deal] * (1 - 2 * seat)
    hit, unknown = noted["hit"].astype(bool), noted["drew"] == NO_CARD
    columns = {
        "deal": deal,
        "seat": seat,
        "player": _named([each.name for each in fixture.seats], seat),
        "turn": noted["turn"],
        "source": _named(["stock", "pile"], noted["took"]),
        "draw": _CARD_NAMES[noted["drew"]],
        "hit": pd.arrays.BooleanArray(hit, unknown) if unknown.any() else hit,
        "discard": _CARD_NAMES[noted["discard"]],
        "hand": spelled(noted["hand"]),
        "deadwood": noted["deadwood"],
        "loose": np.bitwise_count(noted["loose"]).astype(np.int64),
        "loose_cards": spelled(noted["loose"]),
        "outs": noted["outs"],
        "stock": noted["stock"],
        "can_knock": noted["can_knock"].astype(bool),
        "knocked": noted["knocked"].astype(bool),
        "ending": _named(ENDINGS, traces[deal, TRACE_ENDING]),
        "won": results > 0,
        "points": points_of(results),
    }
    return Turns.of(played, columns | {name: each[deal] for name, each in _as_dealt(played, traces).items()})


def _as_dealt(played: Played, traces: np.ndarray) -> dict[str, np.ndarray]:
    """Return each deal's dealer, first upcard and knock limit. A typed position may not tell its upcard."""
    upcards = traces[:, 2 * HAND_SIZE]
    if view := played.position:
        upcards = np.full(len(traces), view.upcard.bit if view.upcard else NO_CARD)
    limits = np.array([played.variant.knock_limit(CARD_BY_BIT.get(bit)) for bit in range(64)])
    dealers = played.dealers(len(traces))
    return {"dealer": dealers, "upcard": _CARD_NAMES[upcards], "knock_limit": limits[upcards]}


def _deals_of(played: Played) -> Simulated:
    traces = np.asarray(played.traces)
    results, endings = traces[:, TRACE_RESULT].astype(np.int64), traces[:, TRACE_ENDING]
    dealt, moves, winners = _as_dealt(played, traces), traces[:, TRACE_MOVES:], (results < 0).astype(np.int64)
    to_move = int(not played.position.my_turn) if played.position else 1 - dealt["dealer"]
    opener, turns = (to_move + (moves == PASS).sum(axis=1)) % 2, (moves >= DISCARD).sum(axis=1)
    columns = {
        "deal": np.arange(len(traces)),
        **dealt,
        "turns_0": (turns + 1 - opener) // 2,
        "turns_1": (turns + opener) // 2,
        "ending": _named(ENDINGS, endings),
        "knocker": pd.arrays.IntegerArray(winners ^ (endings == UNDERCUT), results == 0),
        "winner": pd.arrays.IntegerArray(winners, results == 0),
        "won": results > 0,
        "points": points_of(results),
        "match_win": played.match_wins(points_of(results), np.sign(results)),
    }
    return Simulated.of(played, columns)


def _views_in_turn(played: Played, number: Any, seat: Any, turn: Any) -> dict[str, View]:
    """Return the seat's view before the draw and before the discard of one turn."""
    trace = played.trace(number)
    deal, views = played.opening(int(number), trace), {}
    for move in moves_in(trace):
        if (deal.to_move, deal.table.discards // 2 + 1) == (seat, turn) and move.action in _MOMENTS:
            views[_MOMENTS[move.action]] = deal.view(deal.to_move)
        deal = deal.play(move)
    return views


def _named(names: list[str] | tuple[str, ...], codes: np.ndarray) -> np.ndarray:
    return np.array(names, object)[codes]


def spelled(hands: np.ndarray) -> list[str]:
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
