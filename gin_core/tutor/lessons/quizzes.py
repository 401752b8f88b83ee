"""Questions. Each wrong option is what one particular misreading of the rules would give."""

from collections.abc import Iterable, Iterator

from gin_core.analysis.terms import outs_of
from gin_core.kernels.table.showdown import knock_score
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.melds import arrange, arrangements, deadwood
from gin_core.rules.notation import as_cards
from gin_core.rules.showdown import Ending, Showdown
from gin_core.rules.variants import STANDARD
from gin_core.rules.view import ME, OPPONENT

from .boards import Cards, Dealt
from .picks import beyond_gap
from .steps import Feedback, Option, right, wrong

MOST_OPTIONS = 4
NAMES = {ME: "me", OPPONENT: "alin"}

Guess = tuple[int, Feedback]


def count_points(board: Cards) -> tuple[Option, ...]:
    return _in_points(_counts(as_cards(board.row)))


def count_deadwood(board: Cards) -> tuple[Option, ...]:
    """Ask for the deadwood of a row in which two melds want one card."""
    row = as_cards(board.row)
    ways = [way for way in arrangements(row) if way.melds]
    rival, never_melded = ways[-1], set.intersection(*(set(way.loose) for way in ways))
    counted, *miscounts = _counts(row)
    dearer = wrong("dearer_meld", cards=rival.melds[0], loose=rival.loose, deadwood=rival.deadwood)
    both = sum(card.points for card in never_melded), wrong("one_meld_each")
    return _in_points([counted, (rival.deadwood, dearer), both, *miscounts])


def _in_points(guesses: Iterable[Guess]) -> tuple[Option, ...]:
    return tuple(
        Option(str(n), Message("answers.option_points", points=n), why) for n, why in _distinct(guesses)
    )


def _counts(cards: tuple[Card, ...]) -> Iterator[Guess]:
    total, loose = deadwood(cards), arrange(cards).loose
    yield (
        total,
        right("counted", cards=loose, sum=" + ".join(str(card.points) for card in loose), total=total),
    )
    yield sum(card.rank for card in loose), wrong("faces_are_ten", card=loose[-1])
    if loose[0].rank == 1:
        yield total + 10, wrong("ace_is_one", card=loose[0])
    yield len(loose), wrong("points_not_cards", count=len(loose))


def score(board: Dealt) -> tuple[Option, ...]:
    """Ask who scores what in a finished deal. An option's id is the points, signed for the learner."""
    result = board.deal.result
    assert result and result.showdown and result.knocker is not None
    defender = board.deal.hands[1 - result.knocker]
    sign = 1 if result.knocker == ME else -1
    guesses = _distinct((sign * points, why) for points, why in _scores(result.showdown, defender))
    return tuple(Option(str(points), _who_scores(points), why) for points, why in reversed(guesses))


def _who_scores(points: int) -> Message:
    who = "nobody" if points == 0 else NAMES[ME if points > 0 else OPPONENT]
    return Message(f"answers.option_{who}_scores", points=abs(points))


def _scores(showdown: Showdown, defender: tuple[Card, ...]) -> Iterator[Guess]:
    k, d, points = showdown.knocker.deadwood, showdown.defender.deadwood, showdown.points
    if showdown.multiplier > 1:
        single = points // showdown.multiplier
        yield points, right("doubled", single=abs(single), points=abs(points))
        yield single, wrong("spade_doubles")
        if showdown.ending == Ending.GIN:
            yield points - showdown.bonus, wrong("bonus_doubles_too")
        return
    yield points, right(f"scored_{showdown.ending}", knocker=k, defender=d, points=abs(points))
    if showdown.layoffs:
        laid = [layoff.card for layoff in showdown.layoffs]
        yield _knock_points(deadwood(defender) - k), wrong("layoffs_come_first", cards=laid)
    if showdown.ending == Ending.GIN:
        yield d, wrong("gin_has_bonus")
        fits = [card for card in showdown.defender.loose if card in outs_of(sum(showdown.knocker.melds, ()))]
        yield points - sum(card.points for card in fits), wrong("no_layoffs_on_gin", cards=fits)
        yield showdown.bonus, wrong("gin_adds_deadwood")
    elif showdown.ending == Ending.UNDERCUT:
        yield d - k, wrong("undercut_has_bonus" if d < k else "tie_is_undercut", deadwood=d)
        yield -showdown.bonus, wrong("undercut_adds_gap", knocker=k, defender=d)
        yield showdown.bonus, wrong("bonus_is_defenders", knocker=k, defender=d)
    else:
        for card in showdown.defender.loose:
            if link := beyond_gap(card, showdown.knocker.melds):
                yield _knock_points(d - card.points - k), wrong("needs_link", card=card, link=link)
        yield d, wrong("subtract_own", knocker=k, defender=d)
        yield points + STANDARD.gin_bonus, wrong("knock_has_no_bonus")
        yield d + k, wrong("subtract_not_add")


def _knock_points(lead: int) -> int:
    return knock_score(lead, False, STANDARD.gin_bonus, STANDARD.undercut_bonus)


def next_dealer(board: Dealt) -> tuple[Option, ...]:
    deal = board.deal
    assert deal.result
    dealer = _match(deal).next_deal().deal.dealer
    rule = "dealer_stays" if deal.result.winner is None else "winner_deals"
    name = Message(f"answers.name_{NAMES[dealer]}")
    return tuple(
        Option(
            NAMES[seat],
            Message(f"answers.option_{NAMES[seat]}_deals"),
            right(rule, name=name) if seat == dealer else wrong(f"not_{rule}"),
        )
        for seat in NAMES
    )


def match_winner(board: Dealt) -> tuple[Option, ...]:
    match = _match(board.deal)
    facts = {"mine": match.scores[ME], "theirs": match.scores[OPPONENT], "target": match.variant.target}
    options = []
    for seat, name in (*NAMES.items(), (None, "nobody")):
        if seat == match.winner:
            feedback = right("match_goes_on" if seat is None else "match_won", **facts)
        else:
            feedback = wrong("target_reached" if seat is None else "target_not_reached", **facts)
        options.append(Option(name, Message(f"answers.option_{name}_wins"), feedback))
    return tuple(options)


def knock_limit(board: Dealt) -> tuple[Option, ...]:
    upcard, limit = board.deal.table.upcard, board.deal.knock_limit
    guesses = [
        (limit, right("limit", card=upcard, limit=limit)),
        (10, wrong("ten_is_standard", card=upcard)),
        (0, wrong("only_ace_means_gin", card=upcard)),
    ]
    return tuple(
        Option(str(n), Message("answers.option_limit" if n else "answers.option_gin_only", limit=n), why)
        for n, why in _distinct(guesses)
    )


def _match(deal: Deal) -> Match:
    return Match(seed=0, deals=(deal,))


def _distinct(guesses: Iterable[Guess]) -> list[Guess]:
    """Keep the first reason for each number, the right one coming first, and sort so as not to tell."""
    found: dict[int, Feedback] = {}
    for number, feedback in guesses:
        if len(found) < MOST_OPTIONS:
            found.setdefault(number, feedback)
    return sorted(found.items(), key=lambda guess: guess[0])
