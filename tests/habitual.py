"""A person who takes any card that lowers deadwood, graded by that rule alone so that no search is needed."""

from functools import cache
from unittest.mock import patch

from played import greedy_move, played_match

from gin_core.app.store import reviews
from gin_core.rules.melds import arrange, deadwood
from gin_core.rules.moves import TAKE, Phase
from gin_core.tutor.grading import Judgement, Theme, is_decision
from gin_core.tutor.review import DealReview, Decision

GAP = 3.0


def lured(view):
    if view.phase not in (Phase.OFFER, Phase.DRAW):
        return False
    loose = view.pile[-1] in arrange((*view.hand, view.pile[-1])).loose
    return loose and view.after_take().least_deadwood < deadwood(view.hand)


def _person(yields):
    return lambda view, rng: (
        view.legal_moves()[0 if yields else -1] if lured(view) else greedy_move(view, rng)
    )


@cache
def matches(yields):
    """The first deals of three matches by someone who always gives in, or never does."""
    return [played_match(seed, deals=3, person=_person(yields)) for seed in range(3)]


def by_rule(match, number, seat, _opponent):
    deal, decisions = match.deals[number], []
    for step, (before, move) in enumerate(zip(deal.positions(), deal.moves, strict=False)):
        if is_decision(view := before.view(seat)):
            best = view.legal_moves()[-1] if move == TAKE and lured(view) else move
            judged = Judgement(move=move, best=best, theme=Theme.DRAW, gap=GAP * (best != move), error=0.1)
            decisions.append(Decision(number, step, view.turn, judged, 0.5, 0.005))
    yield DealReview(deal=number, before=0.5, after=0.5, decisions=tuple(decisions), total=len(decisions))


def add_graded(store, played, *, seat=0, **imported):
    """Store these matches with their grades: as played at the table, or else imported with these options."""
    added = []
    for match in played:
        if imported:
            saved = store.add_imported(match, level="strong", **imported)
        else:
            saved = store.start(match, level="strong", replacing=store.current())
        with patch.object(reviews, "review_deal", by_rule):
            list(reviews.review_match(store, saved, reviews.finished_deals(saved), seat=seat))
        added.append(saved)
    return added
