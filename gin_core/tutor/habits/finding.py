"""`find_habits`: grading finished deals, and naming the habits in them."""

from collections.abc import Iterable, Iterator

from gin_core.analysis.opponents import YARDSTICK, Opponent, style_of
from gin_core.formats.record import Record
from gin_core.message import GinError, excerpt
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.tutor.grading import grade, is_decision

from .summary import Habits, summarise
from .tally import DealTally, tally_grades

Played = Deal | Match | Record


def find_habits(deals: Played | Iterable[Played], seat: int = 0, *, opponent: Opponent = YARDSTICK) -> Habits:
    """Return the habits of whoever sat in `seat`: the costliest first, and only those clear of noise.

    `deals` are oldest first, and may be matches or records. Those that are unfinished, or in which the
    seat's cards are unknown, count for nothing. Each move is graded as `grade` does, facing `opponent`.
    """
    if seat not in (0, 1):
        raise GinError("rules.bad_seat", text=repr(seat))
    style_of(opponent)
    return summarise([_tally(deal, seat, opponent) for deal in list(_deals_in(deals))])


def _deals_in(given: object) -> Iterator[Deal]:
    if isinstance(given, Deal):
        yield given
    elif isinstance(given, Match | Record):
        yield from (given.match if isinstance(given, Record) else given).deals
    elif hasattr(given, "to_deals"):  # a table from `simulate`
        yield from given.to_deals()
    elif isinstance(given, Iterable) and not isinstance(given, str | bytes):
        for each in given:
            yield from _deals_in(each)
    else:
        raise GinError("habits.not_deals", text=excerpt(repr(given)))


def _tally(deal: Deal, seat: int, opponent: Opponent) -> DealTally:
    if not (deal.result and deal.knows(seat)):
        return DealTally(0, {}, ())
    views = (before.view(seat) for before in deal.positions())
    turns = enumerate(zip(views, deal.moves, strict=False))
    return tally_grades(
        (step, view, grade(view, move, opponent)) for step, (view, move) in turns if is_decision(view)
    )
