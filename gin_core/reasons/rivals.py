"""The moves that a person would weigh against the recommended one."""

from collections.abc import Iterable

from gin_core.analysis.prospects import breaks_meld, plainness
from gin_core.analysis.results import Candidate, Ranking
from gin_core.analysis.terms import is_lone
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action

from .discards import merits
from .throws import LARGE_RISK, Throw

MOST_WEIGHED = 5
_NEAR = 5  # Nobody thinks of a discard that leaves more extra deadwood than this.


def tempting(ranking: Ranking) -> Candidate:
    """Return the move that a person would weigh against the recommended one."""
    return rivals_of(ranking)[0]


def rivals_of(ranking: Ranking) -> tuple[Candidate, Candidate | None]:
    """Return the tempting move, and the discard of another spare card if that is not the same move."""
    best, *others = ranking.candidates
    if best.move.card is None:
        return others[0], None
    if ranking.counterpart:
        return ranking.candidate(ranking.counterpart), None
    spare = _other_spare_card(ranking)
    rival = _tempting_discard(ranking, others, spare)
    return rival, None if spare is rival else spare


def _tempting_discard(ranking: Ranking, others: list[Candidate], spare: Candidate | None) -> Candidate:
    """Least deadwood; else the lone high card of the lessons; else a safe card; else the next plainest."""
    view, best = ranking.view, Throw.of(ranking, ranking.candidates[0].move)
    sound = [each for each in others if not breaks_meld(view, each.move)] or others
    throws = [(each, Throw.of(ranking, each.move)) for each in sound]
    if best.left.deadwood > view.least_deadwood:
        return plainest(
            ranking, [each for each, throw in throws if throw.left.deadwood == view.least_deadwood]
        )
    if spare and (spare.close or merits(best, Throw.of(ranking, spare.move))):
        return spare
    lone = [each for each, throw in throws if is_lone(view, throw.card) and throw.card.points >= 7]
    kinds = [] if is_lone(view, best.card) else [lone]
    # Otherwise the best move is the plain one, and there is more to learn from a rival that is really worse.
    near = [(each, throw) for each, throw in throws if throw.left.deadwood <= best.left.deadwood + _NEAR]
    worse = [(each, throw) for each, throw in throws if not each.close and merits(best, throw)]
    explained = [(each, throw) for each, throw in near if merits(best, throw)]
    throws = [each for each in near if each in worse] or explained or worse or near or throws
    if best.danger.risk >= LARGE_RISK:
        kinds.append([each for each, throw in throws if throw.danger.risk < best.danger.risk / 2])
    kinds += [
        [each for each, throw in throws if throw.left.deadwood == view.least_deadwood],
        [each for each, _ in throws],
    ]
    return plainest(ranking, next(filter(None, kinds)))


def _other_spare_card(ranking: Ranking) -> Candidate | None:
    """When a card that waits for nothing is to go, return the discard of another that is at least as high."""
    loose, (best, *others) = arrange(ranking.view.hand).loose, ranking.candidates

    def spare_points(each: Candidate) -> int:
        card = each.move.card
        spare = (
            each.move.action == Action.DISCARD and card in loose and not Throw.of(ranking, each.move).waits
        )
        return card.points if card and spare else 0

    least = spare_points(best)
    like = [each for each in others if least and spare_points(each) >= least]
    return plainest(ranking, like) if like else None


def plainest(ranking: Ranking, candidates: Iterable[Candidate]) -> Candidate:
    return max(candidates, key=lambda each: plainness(ranking.view, each.move, ranking.evidence.hands))


def worth_weighing(ranking: Ranking) -> list[Candidate]:
    """Return the few moves to list first, in order: one knock, and no needless break of a meld."""
    view, (best, *others) = ranking.view, ranking.candidates
    chosen = [best, tempting(ranking)] if others else [best]
    for each in others:
        natural = each.move.action != Action.KNOCK and (each.close or not breaks_meld(view, each.move))
        if natural and each not in chosen and len(chosen) < MOST_WEIGHED:
            chosen.append(each)
    return [each for each in ranking.candidates if each in chosen]
