"""What the first depth adds to its one reason: the price, any large risk, and why a likelier card stays."""

from gin_core.analysis.prospects import prospect
from gin_core.analysis.results import Candidate, Ranking
from gin_core.analysis.terms import is_last_draw
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action

from . import discards, draws, throws, timing
from .facts import Fact, Kind, by_weight
from .throws import Throw

LEAST_PRICE = 3  # in deadwood
WORTH_SAYING = 0.25  # of the weightiest fact's weight
PRICES = (Kind.DEADWOOD, Kind.BREAKS)
_ESTIMATED = (Kind.SAFETY, Kind.NEAR_TAKEN, Kind.HARM, Kind.GIFT, Kind.LIKELIER, Kind.PARTNERS)


def added_to(
    said: list[Fact], ranking: Ranking, rival: Candidate, spare: Candidate | None, *, on_timing: bool
) -> list[Fact]:
    """Return the whole first depth. `spare` throws another card that waits for nothing."""
    view, best = ranking.view, ranking.candidates[0]
    if on_timing and best.move.action == Action.DISCARD:
        said = [*timing.needlessly_high(view, rival.move), *said, *_why_this_wait(ranking, rival, said)]
    for step in (_price, _outs_given_up):
        said = [*said, *step(ranking, rival, said)]
    if spare and _speaks_of(said, Kind.USE):  # That reason would hold of the other card too.
        said = [*said, *_also(by_weight(discards.merits(*throws.both(ranking, best, spare))))]
    said = [*said, *_risks(ranking, rival, said)]
    if on_timing and view.least_deadwood and not is_last_draw(view):
        return timing.on_balance(best, rival, said)
    return said


def _why_this_wait(ranking: Ranking, knock: Candidate, said: list[Fact]) -> list[Fact]:
    """Having said why not to knock, say why a card goes that leaves more deadwood than the knock's."""
    one, other = throws.both(ranking, ranking.candidates[0], knock)
    if one.left.deadwood <= other.left.deadwood or is_last_draw(ranking.view):
        return []
    # So near the end, only the outs to Gin matter.
    found = by_weight(
        fact for fact in discards.merits(one, other) if fact.kind != Kind.OUTS or not one.left.gin_outs
    )
    if found and found[0].kind == Kind.GIN_OUTS and said[0].kind == Kind.GIN_HOPE:
        form = "gin" if other.left.gin_outs else "no_gin"
        return [Fact(Kind.ALSO, one.move, form=form, other=other.card, fewer=found[0].facts["fewer"])]
    return _also(found)


def _also(merits: list[Fact]) -> list[Fact]:
    """Return the first of a discard's merits, if it has any, as the reason that the other card stays."""
    return [Fact(Kind.ALSO, each.move, other=each.facts["other"], merit=each.brief) for each in merits[:1]]


def _price(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    view, best = ranking.view, ranking.candidates[0].move
    if best.action != Action.DISCARD or is_last_draw(view):
        return []
    gap = prospect(view, best).deadwood - prospect(view, rival.move).deadwood
    if gap < LEAST_PRICE or _speaks_of(said, *PRICES):
        return []
    meld = next((meld for meld in prospect(view, rival.move).kept.melds if best.card in meld), ())
    meld = () if best.card in arrange(view.hand).loose else meld
    form = "gin" if not view.knock_limit else "meld" if meld else ""
    return [Fact(Kind.PRICE, best, form=form, other=rival.move.card, gap=gap, meld=meld)]


def fewer_points_too(reason: Fact, others: list[Fact]) -> Fact | None:
    """Return a saving of deadwood that is worth nearly as much as a reason which the cards do not show."""
    less = next((fact for fact in others if fact.kind == Kind.DEADWOOD and fact.form != "gin"), None)
    if not less or reason.kind not in _ESTIMATED or less.facts["gap"] < LEAST_PRICE:
        return None
    figures = {name: less.facts[name] for name in ("other", "gap")}
    worth_it = less.weight >= WORTH_SAYING * reason.weight
    return Fact(Kind.DEADWOOD, less.move, form="too", **figures) if worth_it else None


def _outs_given_up(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    best = ranking.candidates[0]
    if {best.move.action, rival.move.action} != {Action.DISCARD} or is_last_draw(ranking.view):
        return []
    if _speaks_of(said, Kind.OUTS, Kind.GIN_OUTS, Kind.USE, Kind.LIKELIER):
        return []
    return discards.outs_given_up(
        *throws.both(ranking, best, rival), besides_points=_speaks_of(said, Kind.PRICE)
    )


def _risks(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    """Return any large risk that the recommended move runs, unless its figure has been given."""
    view, best = ranking.view, ranking.candidates[0]
    if best.move.action == Action.TAKE:
        return draws.risk_after_taking(view) if "thrown" in said[0].facts else []
    if best.move.card is None or (best.move.action == Action.DISCARD and is_last_draw(view)):
        return []
    found = timing.large_risk_of_losing(ranking, rival)
    if best.move.action == Action.DISCARD and not _speaks_of(said, Kind.SAFETY):
        found += throws.large_risk(Throw.of(ranking, best.move))
    return found


def _speaks_of(said: list[Fact], *kinds: Kind) -> bool:
    return any(part.kind in kinds for fact in said for part in fact.parts())
