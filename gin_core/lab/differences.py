"""The table of positions in which two compared players parted ways."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from gin_core.analysis.encoding import MOVE_BY_CODE
from gin_core.message import GinError
from gin_core.rules.cards import to_mask
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import ME, View

from .starts import Start
from .tables import Played, Remembering
from .turns import spelled

_COLUMNS = ("deal", "turn", "decision", "a_move", "b_move", "hand", "top", "a_points", "b_points", "gain")


class Differences(Remembering):
    """A row for the first difference in each deal. After it, the two are in different positions."""

    def position(self, row: Any) -> View:
        """Return what both players saw in a row, or in the row with this index label."""
        played = self._source()
        found = self._fields(row, "deal")
        view = played.deal(found["deal"]).view(ME)
        if set(str(found.get("hand", "")).split()) - set(map(str, view.hand)):
            raise GinError("lab.foreign_row")
        return view


def differences_of(start: Start, partings: Mapping[int, np.ndarray], scored: np.ndarray) -> Differences:
    """Return the table, given each deal's trace up to the parting, with both players' moves at its end."""
    played = Played.after(start, partings)
    return Differences.of(played, list(_rows(played, partings, scored)), _COLUMNS)


def _rows(
    played: Played, partings: Mapping[int, np.ndarray], scored: np.ndarray
) -> Iterator[tuple[Any, ...]]:
    for number, trace in partings.items():
        deal, (a, b) = played.deal(number), (MOVE_BY_CODE[code] for code in trace[-2:].tolist())
        if deal.to_move != ME:
            continue  # An opponent with randomness of its own parted from itself.
        (hand,), (a_points, b_points) = spelled(np.array([to_mask(deal.hands[ME])])), scored[number].tolist()
        top = None if a.card else str(deal.table.pile[-1])
        moves = _decision(a, b), str(a), str(b)
        yield number, deal.table.discards // 2 + 1, *moves, hand, top, a_points, b_points, a_points - b_points


def _decision(a: Move, b: Move) -> str:
    """Name the kind of choice, as `bot` names its rules."""
    return "take" if a.card is None else "knock" if Action.KNOCK in (a.action, b.action) else "discard"
