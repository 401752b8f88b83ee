"""Why one move beats another: the one or two facts that most separate them.

The engine's rollouts decide which move is better. Each fact here is true of the position and favours that
move; its weight is a rough worth in points, used only to choose which facts to say.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from gin_core.analysis.outs import Combination, find_outs, live_gin_outs
from gin_core.analysis.plans import MARGIN
from gin_core.analysis.reading import Danger, read_opponent
from gin_core.analysis.results import Analysis, Candidate, Estimate
from gin_core.analysis.terms import live_outs
from gin_core.rules.melds import arrange, best_discards, deadwood
from gin_core.rules.message import Message
from gin_core.rules.moves import Action, Move
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.view import View

WINS = ("gin", "knock", "undercut")
LOSSES = ("lost_to_gin", "lost_to_knock", "lost_to_undercut")
_SAFE = 0.15  # Above this risk, the opponent's discards are no reason to call a card safe.
_SLIGHT = 1.0  # A fact of less weight cannot be the whole reason.
_TRIFLE = 0.5  # points


@dataclass(frozen=True)
class _Fact:
    weight: float
    message: Message


def move_name(view: View, move: Move) -> Message:
    """Return a move as a player would say it, such as "弃 K♦"."""
    if move.action == Action.TAKE:
        return Message("why.move_take", card=view.pile[-1])
    if move.card is None:
        return Message(f"why.move_{move.action}")
    return Message("why.move_gin" if is_gin(view, move) else f"why.move_{move.action}", card=move.card)


def is_gin(view: View, move: Move) -> bool:
    return move.action == Action.KNOCK and deadwood(view.without(move.card)) == 0


def share(estimate: Estimate, outcomes: tuple[str, ...]) -> float:
    return sum(estimate.outcomes[outcome] for outcome in outcomes)


def as_good(analysis: Analysis, candidate: Candidate) -> bool:
    """Whether a move's loss is noise or too small to matter. A knock gets the margin of knock or wait."""
    knocks = {each.move.action == Action.KNOCK for each in (analysis.best, candidate)}
    return candidate.close or candidate.loss < (MARGIN if len(knocks) > 1 else _TRIFLE)


def why_better(
    view: View, better: Estimate, worse: Estimate, *, opponent: str = "strong"
) -> tuple[Message, ...]:
    """Return one or two sentences on why `better` is ranked above `worse`."""
    actions = better.move.action, worse.move.action
    if better.move.card is None:
        facts = list(_draw_facts(view, better.move))
    elif actions == (Action.DISCARD, Action.DISCARD):
        facts = list(_discard_facts(view, better.move, worse.move, opponent))
    elif actions == (Action.DISCARD, Action.KNOCK):
        facts = list(_wait_facts(view, better, worse))
    else:
        facts = list(_knock_facts(view, better, worse))
    if note := _score_fact(view, better, worse):
        facts.append(_Fact(100, note))
    facts.sort(key=lambda fact: -fact.weight)
    chosen = [fact.message for fact in facts[:2] if fact.weight >= facts[0].weight / 5]
    if len(chosen) < 2 and all(fact.weight < _SLIGHT for fact in facts):
        endings = _outcome_fact(view, better, worse)
        chosen += [] if chosen and endings.key == "why.nothing_stands_out" else [endings]
    return tuple(chosen)


def why_best(analysis: Analysis) -> tuple[Message, ...]:
    """Return one or two sentences for the best move, or none if the next is as good."""
    best, *others = analysis.candidates
    if not others:
        return (Message("why.forced"),)
    if as_good(analysis, others[0]):
        return ()
    # Where a knock is possible, whether to knock is the question.
    worse = [each for each in others if not as_good(analysis, each)]
    rival = next((each for each in worse if each.move.action != best.move.action), worse[0])
    return why_better(analysis.view, best, rival, opponent=analysis.opponent)


def knock_reasons(view: View, knock: Estimate, wait: Estimate) -> tuple[list[Message], list[Message]]:
    """Return the facts in favour of knocking and those in favour of waiting, weightiest first."""

    def ranked(facts: Iterator[_Fact]) -> list[Message]:
        return [fact.message for fact in sorted(facts, key=lambda fact: -fact.weight)]

    return ranked(_knock_facts(view, knock, wait)), ranked(_wait_facts(view, wait, knock))


def score_note(analysis: Analysis) -> Message | None:
    """Return a sentence if the match score makes the best move differ from the one that scores most."""
    greedy = max(analysis.candidates, key=lambda candidate: candidate.points)
    return None if as_good(analysis, greedy) else _score_fact(analysis.view, analysis.best, greedy)


def danger_reason(danger: Danger) -> Message:
    """Return, as a short phrase, what makes a card risky or safe to discard."""
    if not danger.ways:
        return Message("why.risk_blocked")
    if danger.took:
        return Message("why.risk_took", cards=danger.took)
    if danger.threw and danger.risk < _SAFE:
        return Message("why.risk_threw", cards=danger.threw)
    return Message("why.risk_ways", cards=danger.likeliest, ways=danger.ways)


@lru_cache(maxsize=8)  # One position is explained against each of its moves.
def _dead(view: View) -> tuple[Combination, ...]:
    return find_outs(view, opponent=None).dead


def _draw_facts(view: View, better: Move) -> Iterator[_Fact]:
    card, now = view.pile[-1], deadwood(view.hand)
    discard = best_discards((*view.hand, card), keep=card)[0]
    taken = (*(kept for kept in view.hand if kept != discard), card)
    after = deadwood(taken)
    meld = next((meld for meld in arrange(taken).melds if card in meld), None)
    outs = live_outs(view, view.hand)
    if better.action == Action.TAKE:
        if after == 0 or after <= view.knock_limit < now:
            yield _Fact(20, Message("why.take_to_knock" if after else "why.take_to_gin", card=card))
        if meld:
            yield _Fact(10, Message("why.take_melds", card=card, meld=meld, before=now, after=after))
        elif after < now:
            yield _Fact(
                now - after, Message("why.take_lowers", card=card, discard=discard, before=now, after=after)
            )
        if gained := tuple(out for out in live_outs(view, taken) if out not in outs):
            yield _Fact(2 * len(gained), Message("why.take_adds_outs", card=card, outs=gained))
        return
    if meld is None:
        key = "why.take_saves_little" if after < now else "why.take_is_useless"
        yield _Fact(10, Message(key, card=card, saves=now - after))
    elif after >= now:
        yield _Fact(10, Message("why.take_melds_in_vain", card=card, after=after))
    if better.action == Action.DRAW and (gin := live_gin_outs(view, view.hand)):
        yield _Fact(6, Message("why.draw_for_gin", outs=gin))
    elif better.action == Action.DRAW and outs and meld is None:
        yield _Fact(4, Message("why.draw_for_outs", count=len(outs)))


def _discard_facts(view: View, better: Move, worse: Move, opponent: str) -> Iterator[_Fact]:
    if view.stock <= LAST_STOCK or better.card is None or worse.card is None:
        return
    good, bad = better.card, worse.card
    kept, other = view.without(better.card), view.without(worse.card)
    low, high = deadwood(kept), deadwood(other)
    broken = next((meld for meld in arrange(kept).melds if bad in meld), None)
    if low < high:
        # Deadwood matters more as the opponent gets nearer to going out.
        weight = (high - low) * min(0.5, 0.2 + 0.04 * view.turn)
        key = "why.breaks_meld" if broken else "why.less_deadwood"
        yield _Fact(weight, Message(key, good=good, bad=bad, meld=broken, low=low, high=high))
    if broken and low < high:
        return
    gin, other_gin = live_gin_outs(view, kept), live_gin_outs(view, other)
    outs, other_outs = live_outs(view, kept), live_outs(view, other)
    if len(gin) > len(other_gin):
        lost = tuple(out for out in gin if out not in other_gin)
        yield _Fact(2.5 * (len(gin) - len(other_gin)), Message("why.keeps_gin_outs", bad=bad, outs=lost))
    elif len(outs) > len(other_outs):
        lost = tuple(out for out in outs if out not in other_outs)
        facts = {"good": good, "bad": bad, "outs": lost, "more": len(outs), "fewer": len(other_outs)}
        yield _Fact(len(outs) - len(other_outs), Message("why.keeps_outs", **facts))
    dead = next((each for each in _dead(view) if good in each.cards and bad not in each.cards), None)
    if dead and len(outs) == len(live_outs(view, view.hand)):
        yield _Fact(1.5, Message("why.breaks_dead", cards=dead.cards, good=good))
    read = read_opponent(view, opponent=opponent)
    safe, risky = read.danger(good), read.danger(bad)
    if risky.risk - safe.risk >= 0.05:
        key = "why.feeds_known" if risky.took else "why.feeds"
        risks = {"high": risky.risk, "low": safe.risk}
        yield _Fact(12 * (risky.risk - safe.risk), Message(key, good=good, bad=bad, took=risky.took, **risks))


def _wait_facts(view: View, wait: Estimate, knock: Estimate) -> Iterator[_Fact]:
    undercut = knock.outcomes["lost_to_undercut"]
    if undercut >= 0.08:
        yield _Fact(
            30 * undercut,
            Message("why.undercut_risk", deadwood=deadwood(view.without(knock.move.card)), share=undercut),
        )
    if view.stock <= LAST_STOCK:
        yield _Fact(10, Message("why.void_is_safe"))
    elif (gin := wait.outcomes["gin"]) >= 0.1:
        outs = live_gin_outs(view, view.without(wait.move.card))
        yield _Fact(25 * gin, Message("why.wait_for_outs" if outs else "why.wait_gins", outs=outs, share=gin))
    if (theirs := wait.outcomes["undercut"]) >= 0.1:
        yield _Fact(25 * theirs, Message("why.wait_to_undercut", share=theirs))


def _knock_facts(view: View, knock: Estimate, worse: Estimate) -> Iterator[_Fact]:
    low, high = deadwood(view.without(knock.move.card)), deadwood(view.without(worse.move.card))
    if low == 0:
        yield _Fact(50, Message("why.gin_now", points=knock.points))
    elif worse.move.action == Action.KNOCK:
        if low < high:
            yield _Fact(
                5, Message("why.less_deadwood", good=knock.move.card, bad=worse.move.card, low=low, high=high)
            )
    else:
        if (scores := min(0.99, knock.outcomes["knock"])) >= 0.5:
            key = "why.knock_scores" if knock.points >= 1 else "why.knock_often_scores"
            yield _Fact(10, Message(key, share=scores, points=round(knock.points)))
        if view.stock <= LAST_STOCK:
            yield _Fact(8, Message("why.void_scores_nothing"))
        elif share(worse, LOSSES) > share(knock, LOSSES) + 0.03:
            yield _Fact(6, Message("why.waiting_loses", share=share(worse, LOSSES)))
        elif not live_gin_outs(view, view.without(worse.move.card)):
            yield _Fact(4, Message("why.gin_is_far"))


def _score_fact(view: View, better: Estimate, worse: Estimate) -> Message | None:
    """Only a clear gap in points counts: within noise, the two measures disagree by chance."""
    noise = (better.error**2 + worse.error**2) ** 0.5
    if not any(view.scores) or worse.points - better.points <= max(0.5, 2 * noise):
        return None
    return Message(
        "why.score",
        mine=view.scores[0],
        theirs=view.scores[1],
        better=move_name(view, better.move),
        worse=move_name(view, worse.move),
        points=worse.points - better.points,
        high=better.match_win,
        low=worse.match_win,
    )


def _outcome_fact(view: View, better: Estimate, worse: Estimate) -> Message:
    """When nothing in the cards stands out, say how the simulated endings differ."""
    names = {"better": move_name(view, better.move), "worse": move_name(view, worse.move)}
    gains = {
        "why.more_gins": (better.outcomes["gin"], worse.outcomes["gin"]),
        "why.more_wins": (share(better, WINS), share(worse, WINS)),
    }
    key, (high, low) = max(gains.items(), key=lambda item: item[1][0] - item[1][1])
    if high - low >= 0.03:
        return Message(key, high=high, low=low, **names)
    if better.points - worse.points >= 0.1:
        return Message("why.more_points", high=better.points, low=worse.points, **names)
    return Message("why.nothing_stands_out")
