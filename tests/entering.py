"""The taps with which a person would enter a deal that they played from seat 0."""

from gin_core.rules.moves import Action


def taps(deal, *, shown=True, face_down=False):
    """Yield ("pick", card), or a control's id and None."""
    start = deal.rewound()
    yield from (("pick", card) for card in (*start.hands[0], deal.table.upcard))
    yield f"dealer_{deal.dealer}", None
    yield from turn_taps(deal, face_down=face_down)
    if shown and face_down and deal.result.knocker == 1:
        took = deal.table.history[-2].card
        yield from (("pick", card) for card in deal.hands[1] if card != took)
    elif shown:
        yield from (("pick", card) for card in deal.hands[1] if card not in deal.view(0).opponent_has)
    else:
        yield "unseen", None


def turn_taps(deal, *, face_down=False):
    for before, event in zip(deal.positions(), deal.table.history, strict=False):
        if event.action == Action.KNOCK:
            yield "knock", None
            yield ("face_down", None) if face_down and event.seat else ("pick", event.card)
        elif event.action == Action.PASS or (event.seat and event.action != Action.DISCARD):
            yield str(event.action), None
        else:
            yield "pick", event.card or before.stock[0]
