"""The labels that go with a position."""

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.view import View

from .house import changes


def position_facts(view: View) -> tuple[Message, ...]:
    """Return the short labels that go with a position's cards, the score last."""
    limit = Message("table.limit", limit=view.knock_limit)
    names = {"me": Message("table.you"), "them": Message("table.rival")}
    labels = (
        limit if view.knock_limit else Message("table.gin_only"),
        view.multiplier > 1 and Message("table.doubled"),
        *house_labels(view),
        Message("analyzer.turn", turn=view.turn),
        Message("analyzer.stock_left", count=view.stock),
        Message(
            "table.score", mine=view.scores[0], theirs=view.scores[1], target=view.variant.target, **names
        ),
    )
    return tuple(label for label in labels if label)


def house_labels(view: View) -> list[Message]:
    """Return a label for each house rule but the limit and the target, which every position shows."""
    return [said for field, said in changes(view.variant).items() if field not in ("limit", "target")]


def after_discard(discard: Card | None, *, named: bool = True) -> tuple[Message, ...]:
    """Say which ten of eleven cards a finding is for. Beside a match, naming the card would be a hint."""
    if discard is None:
        return ()
    return (Message("analyzer.after_discard" if named else "analyzer.after_best", card=discard),)
