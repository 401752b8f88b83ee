"""The list of moves in words."""

from gin_core.analysis.results import Candidate, Ranking
from gin_core.message import Message

from .facts import Fact
from .goal import by_goal, worth
from .names import full_name, level_name
from .rivals import tempting
from .why import merits, score_facts


def moves_headline(ranking: Ranking) -> Message:
    return Message("analyzer.moves_best", move=full_name(ranking.view, ranking.candidates[0].move))


def score_note(ranking: Ranking) -> list[Fact]:
    """Return a word on the score, if another move would bring more points this deal."""
    greedy = max(ranking.candidates, key=lambda candidate: candidate.points)
    return [] if greedy.close else score_facts(ranking.view, ranking.candidates[0], greedy)


def row_reason(ranking: Ranking, candidate: Candidate) -> Fact | None:
    """Return what sets a card apart from the best of its kind: a knock among knocks, a wait among waits.

    Knocking against waiting, and the most tempting move, are argued once, above the list.
    """
    best = ranking.candidates[0]
    if candidate.move.action != best.move.action:
        best = ranking.candidate(ranking.counterpart or candidate.move)
    if candidate.move == best.move or (
        best is ranking.candidates[0] and candidate.move == tempting(ranking).move
    ):
        return None
    level = candidate.close or candidate.loss < best.loss
    one, other = (candidate, best) if level else (best, candidate)
    return next(iter(merits(ranking, one, other)), None)


def moves_worth(ranking: Ranking) -> Message:
    best = ranking.candidates[0]
    key = "analyzer.moves_gain" if best.points >= 0 else "analyzer.moves_lose"
    facts = {"points": abs(best.points), "noise": 2 * best.error, "chance": best.match_win}
    return Message(
        by_goal(ranking.view, key),
        margin=worth(ranking.view, best),
        move=full_name(ranking.view, best.move),
        **facts,
    )


def moves_basis(ranking: Ranking) -> Message:
    return Message(
        by_goal(ranking.view, "analyzer.moves_basis"),
        level=level_name(ranking.opponent),
        worlds=ranking.worlds,
    )


def move_loss(ranking: Ranking, candidate: Candidate) -> Message:
    if candidate is ranking.candidates[0]:
        return Message("analyzer.loss_best")
    if candidate.close:
        return Message("analyzer.loss_close")
    return Message("analyzer.loss", loss=candidate.loss, noise=2 * candidate.loss_error)
