"""Why the recommended move, and why not another.

The rollouts decide which is better. Each fact said is true of the position, and is picked by how much of
the gap it accounts for. Moves that are close are never argued against: each gets its edge.
"""

from collections.abc import Iterable

from gin_core.analysis.arrangements import compare_melds
from gin_core.analysis.prospects import prospect
from gin_core.analysis.results import WINS, Candidate, Estimate, Ranking
from gin_core.analysis.terms import is_last_draw
from gin_core.message import Message
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from . import discards, draws, knocking, throws
from .facts import Fact, weightiest
from .goal import by_goal, may_overrule_points, worth
from .maxims import exception
from .names import by_limit, full_name, move_name
from .rivals import plainest, tempting
from .throws import Throw


def why_best(ranking: Ranking) -> list[Message]:
    """Explain the recommended move against the one that a person would make instead."""
    view = ranking.view
    if len(ranking.candidates) == 1:
        return [Message("why.forced")]
    rival = tempting(ranking)
    said = why_not(ranking, rival.move)
    if rival.close:
        said[0] = Message("why.as_good", move=full_name(view, rival.move))
    if rival.move.action == Action.KNOCK and not is_last_draw(view):
        said += _why_this_wait(ranking)
    best = ranking.candidates[0].move
    if view.can_knock and (choice := compare_melds(view, discard=best.card)).rivals:
        said.append(Message("why.spread", melds=choice.best.melds))
    return said


def _why_this_wait(ranking: Ranking) -> list[Message]:
    """Having said why not to knock, say why the discard is not the obvious one, or what it risks."""
    view, best = ranking.view, ranking.candidates[0]
    throw = Throw.of(ranking, best.move)
    gap = throw.left.deadwood - view.least_deadwood
    waits = [each for each in ranking.candidates if each.move.action == Action.DISCARD]
    plain = ranking.candidate(Move(Action.DISCARD, view.plain_discard)) if gap else plainest(ranking, waits)
    cards = {"good": throw.card, "bad": plain.move.card, "gap": gap}
    if plain is best:
        return _risk_run(ranking)
    if gap and len(throw.left.gin_outs) > len(prospect(view, plain.move).gin_outs):
        return [Message("why.dearer_wait", **cards), *_risk_run(ranking)]
    edges = weightiest(_edges(ranking, best, plain), 1)
    if not plain.close and (gap or edges):
        return [Message("why.and_the_discard", **cards), *why_not(ranking, plain.move, most=1)]
    edges = edges if gap else []
    return [
        *(Message("why.close_wait", edge=fact.edge, **cards) for fact in edges),
        *_risk_run(ranking, edges),
    ]


def why_not(ranking: Ranking, move: Move, *, most: int = 2) -> list[Message]:
    """Set `move` against the recommended one, with at most this many reasons, and concede their price."""
    view, best, rival = ranking.view, ranking.candidates[0], ranking.candidate(move)
    if rival.close:
        return trade_off(ranking, rival)
    # The best wait is no error, whatever it does to a meld.
    error = None if move == ranking.counterpart else _plain_error(ranking, best, rival)
    if error and best.move.action == move.action:
        top = weightiest(_edges(ranking, best, rival), 1) if move.action == Action.DISCARD else []
        more = [fact.reason for fact in top if not fact.reason.key.startswith("discard.deadwood")]
        return [error, *more, *_risk_run(ranking)]
    if error and move.action == Action.KNOCK:
        rival = plainest(ranking, (each for each in ranking.candidates if each.move.action == Action.KNOCK))
    reasons = weightiest(_edges(ranking, best, rival), 1 if error else most)
    said = [fact.reason for fact in reasons]
    if score := score_fact(view, best, rival):
        said.insert(0, score)
    if not said:
        discarding = best.move.action == move.action == Action.DISCARD
        safe_card = discarding and throws.kept_as_exit(Throw.of(ranking, best.move), Throw.of(ranking, move))
        said = [*_exception(ranking, move), *_setting(ranking, move, [], most), *_optional(safe_card or None)]
        said.append(_endings(view, best, rival))
    elif not error:
        said = [*_exception(ranking, move), *_setting(ranking, move, reasons, most), *said]
    prices = _prices(ranking, best, rival)
    waits = move.action == Action.KNOCK and best.move.action == Action.DISCARD
    return [
        *_optional(error),
        *said,
        *prices,
        *(knocking.what_waiting_means(view, best) if waits else _risk_run(ranking, reasons, move)),
    ]


def _exception(ranking: Ranking, move: Move) -> list[Message]:
    best = ranking.candidates[0].move
    if best.action == move.action == Action.DISCARD and (
        only_seems := throws.safer_than_it_looks(Throw.of(ranking, best), Throw.of(ranking, move))
    ):
        return [only_seems]
    return exception(ranking.view, best, move)


def _setting(ranking: Ranking, move: Move, reasons: list[Fact], most: int) -> list[Message]:
    """Return what the recommended discard costs in outs, where the reasons leave that unsaid."""
    best = ranking.candidates[0].move
    if most < 2 or not best.action == move.action == Action.DISCARD or is_last_draw(ranking.view):
        return []
    one, other = Throw.of(ranking, best), Throw.of(ranking, move)
    on_outs = any(fact.reason.key in ("discard.melds", "discard.likelier") for fact in reasons)
    return _optional((None if on_outs else throws.common_ground(one, other)) or throws.why_spare(one))


def main_reason(ranking: Ranking, move: Move) -> Message:
    """Return the one fact that does most to put the recommended move ahead of `move`."""
    best, rival = ranking.candidates[0], ranking.candidate(move)
    facts = weightiest(_edges(ranking, best, rival), 1)
    return facts[0].reason if facts else _endings(ranking.view, best, rival)


def trade_off(ranking: Ranking, rival: Candidate) -> list[Message]:
    """Say that `rival` is as good as the recommended move, and what each has going for it."""
    view, best = ranking.view, ranking.candidates[0]
    said = [Message("why.either", best=full_name(view, best.move), other=full_name(view, rival.move))]
    sides = (best, rival), (rival, best)
    if {best.move.action, rival.move.action} == {Action.KNOCK, Action.DISCARD}:
        for one, other in sides:
            key = by_limit(view, "why.for_knock") if one.move.action == Action.KNOCK else "why.for_discard"
            said += [Message(key, reason=fact.reason) for fact in weightiest(_edges(ranking, one, other), 1)]
        return said + knocking.what_waiting_means(view, rival if best.move.action == Action.KNOCK else best)
    said += _setting(ranking, rival.move, [], 2)
    edges = []
    for one, other in sides:
        if found := weightiest((fact for fact in _edges(ranking, one, other) if fact.edge), 2):
            key, first, last = "why.edges" if found[1:] else "why.edge", found[0].edge, found[-1].edge
            said.append(Message(key, move=move_name(view, one.move), edge=first, also=last))
        elif one.move.action == Action.TAKE:
            said.append(Message("draw.idle", card=view.pile[-1]))
        edges += found
    return said + ([] if edges else [_alike(view, best, rival)]) + _risk_run(ranking, edges, rival.move)


def _alike(view: View, best: Estimate, rival: Estimate) -> Message:
    left, other = prospect(view, best.move), prospect(view, rival.move)
    if is_last_draw(view) and best.move.action == rival.move.action == Action.DISCARD:
        return Message("why.all_void")
    if best.move.action != rival.move.action or left.deadwood != other.deadwood:
        return Message("why.alike")
    if best.move.action == Action.KNOCK:
        return Message("why.alike_knocks" if left.deadwood else "why.alike_gins", deadwood=left.deadwood)
    same = len(left.outs) == len(other.outs)
    return Message("why.alike_discards" if same else "why.alike", deadwood=left.deadwood)


def _edges(ranking: Ranking, one: Estimate, other: Estimate) -> Iterable[Fact]:
    view, hands = ranking.view, ranking.evidence.hands
    match one.move.action, other.move.action:
        case Action.TAKE, _:
            return draws.for_taking(ranking)
        case _, Action.TAKE:
            return draws.for_leaving(ranking)
        case Action.KNOCK, Action.KNOCK:
            return knocking.for_this_knock(view, one, other)
        case Action.KNOCK, _:
            return knocking.for_knocking(view, one, other, hands)
        case _, Action.KNOCK:
            return knocking.for_waiting(view, one, other, hands)
    if is_last_draw(view):
        return ()
    return discards.edges(Throw.of(ranking, one.move), Throw.of(ranking, other.move))


def _plain_error(ranking: Ranking, best: Estimate, rival: Estimate) -> Message | None:
    """Return what anyone can see is wrong with `rival`: it breaks a meld, or knocks needlessly high."""
    view, card = ranking.view, rival.move.card
    if card is None:
        return None
    if rival.move.action == Action.DISCARD:
        return None if is_last_draw(view) else throws.broken_meld(view, card, prospect(view, best.move))
    if prospect(view, rival.move).deadwood == view.least_deadwood:
        return None
    lowest = ranking.candidate(Move(Action.KNOCK, view.plain_discard))
    return next(fact.reason for fact in knocking.for_this_knock(view, lowest, rival))


def _prices(ranking: Ranking, best: Estimate, rival: Estimate) -> list[Message]:
    """Return what the recommended move gives up: any deadwood, and the weightiest of the rest."""
    priced = [fact for fact in _edges(ranking, rival, best) if fact.price]
    deadwood = [fact for fact in priced if fact.reason.key.startswith("discard.deadwood")]
    conceded = deadwood + weightiest((fact for fact in priced if fact not in deadwood), 1)
    return [
        Message(key, price=fact.price)
        for key, fact in zip(("why.price", "why.price_too"), conceded, strict=False)
    ]


def _risk_run(ranking: Ranking, reasons: Iterable[Fact] = (), rival: Move | None = None) -> list[Message]:
    """Return any large risk of feeding that the recommended discard runs, unless it is the lesser one."""
    best = ranking.candidates[0].move
    if best.action != Action.DISCARD or is_last_draw(ranking.view):
        return []
    throw = Throw.of(ranking, best)
    # Such a reason has given both cards' risks. Only another card that he took would add to it.
    if clues := [fact.reason.facts["clue"] for fact in reasons if fact.reason.key.startswith("discard.safe")]:
        news = throw.danger.took and throw.danger.took != clues[0].facts["cards"]
        return throws.large_risk(throw) if news else []
    return throws.large_risk(
        throw, Throw.of(ranking, rival) if rival and rival.action == best.action else None
    )


def score_fact(view: View, better: Estimate, worse: Estimate) -> Message | None:
    """Speak if the score or a bonus overturns this deal's points. Within noise, they disagree by chance."""
    noise = (better.error**2 + worse.error**2) ** 0.5
    if not may_overrule_points(view) or worse.points - better.points <= max(0.5, 2 * noise):
        return None
    return Message(
        by_goal(view, "why.score"),
        mine=view.scores[0],
        theirs=view.scores[1],
        better=move_name(view, better.move),
        worse=move_name(view, worse.move),
        points=worse.points - better.points,
        high=worth(view, better),
        low=worth(view, worse),
    )


def _endings(view: View, better: Estimate, worse: Estimate) -> Message:
    """When no card accounts for the gap, admit it, and say where the deal's endings differ."""
    gains = {
        "why.more_gins": (better.outcomes["gin"], worse.outcomes["gin"]),
        "why.more_wins": (better.share(WINS), worse.share(WINS)),
    }
    key, (high, low) = max(gains.items(), key=lambda item: item[1][0] - item[1][1])
    names = {"better": move_name(view, better.move), "worse": move_name(view, worse.move)}
    return (
        Message(key, high=high, low=low, **names) if high - low >= 0.02 else Message("why.nothing_stands_out")
    )


def _optional(message: Message | None) -> list[Message]:
    return [message] if message else []
