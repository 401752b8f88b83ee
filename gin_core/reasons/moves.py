"""The list of moves in words."""

from gin_core.analysis.results import Candidate, Ranking
from gin_core.message import Message

from .goal import by_goal, worth
from .names import full_name, level_name
from .rivals import tempting
from .why import score_fact, why_best, why_not

# What a row's own labels, or the reasons that head the list, have said already.
_SAID_ABOVE = (
    "why.either",
    "why.exception",
    "discard.large_risk",
    "discard.rival_risk",
    "discard.large_risk_harmless",
    "timing.means_wait_for_gin",
    "timing.means_wait_for_low",
    "timing.means_free",
    "timing.means_mostly_gin",
)


def moves_headline(ranking: Ranking) -> Message:
    return Message("analyzer.moves_best", move=full_name(ranking.view, ranking.candidates[0].move))


def moves_notes(ranking: Ranking) -> list[Message]:
    """Return why the best move is best, and a word on the score if that changes the choice."""
    notes, best = why_best(ranking), ranking.candidates[0]
    greedy = max(ranking.candidates, key=lambda candidate: candidate.points)
    if not greedy.close and all(note.key != by_goal(ranking.view, "why.score") for note in notes):
        notes += filter(None, [score_fact(ranking.view, best, greedy)])
    return notes


def row_reasons(ranking: Ranking, candidate: Candidate) -> list[Message]:
    """Return, briefly, why a move stands where it does. The best one's reasons head the list."""
    if candidate is ranking.candidates[0] or candidate is tempting(ranking):
        return []
    return [each for each in why_not(ranking, candidate.move, most=1) if each.key not in _SAID_ABOVE]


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
