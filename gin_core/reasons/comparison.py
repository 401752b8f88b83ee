"""Two moves side by side: what each leaves, what it risks, and how the deal tends to end."""

from dataclasses import dataclass

from gin_core.analysis.prospects import prospect
from gin_core.analysis.results import LOSSES, WINS, Candidate, Ranking
from gin_core.analysis.terms import is_last_draw
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action, Move

from .names import move_name, way_name
from .pointing import WithOuts
from .throws import Throw

_NAMED_OUTS = 4
_NOTHING = Message("compare.nothing")


@dataclass(frozen=True)
class Comparison:
    """A table with a column for the recommended move, then one for the other. A row starts with its label."""

    heads: tuple[Message, ...]
    rows: tuple[tuple[Message, ...], ...]


def move_with(ranking: Ranking, card: Card) -> Move:
    """Return what a person means by throwing `card`: the recommended move, or the better way to throw it."""
    ranking.view.check(Move(Action.DISCARD, card))
    return next(each.move for each in ranking.candidates if each.move.card == card)


def side_by_side(ranking: Ranking, move: Move) -> Comparison:
    pair = ranking.candidates[0], ranking.candidate(move)
    left, right = (_column(ranking, each) for each in pair)
    rows = ((Message(f"compare.{row}"), left[row], right[row]) for row in left)
    heads = (
        Message("compare.advised", move=move_name(ranking.view, pair[0].move)),
        move_name(ranking.view, move),
    )
    return Comparison(heads, tuple(row for row in rows if row[1:] != (_NOTHING, _NOTHING)))


def _column(ranking: Ranking, each: Candidate) -> dict[str, Message]:
    view, left = ranking.view, prospect(ranking.view, each.move)
    plays_on = each.move.action != Action.KNOCK and (each.move.card is None or not is_last_draw(view))
    risk = _NOTHING
    if each.move.action == Action.KNOCK:
        risk = Message("compare.undercut", share=each.outcomes["lost_to_undercut"])
    elif each.move.card and plays_on:
        risk = Message("compare.feeds", share=Throw.of(ranking, each.move).danger.risk)
    return {
        "deadwood": Message("compare.points", count=left.deadwood),
        "outs": _outs(left.outs) if plays_on else _NOTHING,
        "gin_outs": _outs(left.gin_outs) if plays_on else _NOTHING,
        "risk": risk,
        "plays_on": way_name(view, each) or _NOTHING,
        "ending": Message("compare.ends", wins=each.share(WINS), loses=each.share(LOSSES)),
        "gin": Message("compare.share", share=each.outcomes["gin"]),
        "average": Message("compare.signed", points=each.points, noise=2 * each.error),
    }


def _outs(outs: tuple[Card, ...]) -> Message:
    count = Message("compare.counted", count=len(outs))
    return WithOuts("compare.named", said=count, outs=outs) if 0 < len(outs) <= _NAMED_OUTS else count
