"""Judges of a selection of cards. Each names what is wrong with that very selection."""

from itertools import pairwise

from gin_core.analysis.terms import feeding_clues, live_outs, outs_of
from gin_core.rules.cards import Card
from gin_core.rules.melds import Meld, arrange, arrangements, deadwood
from gin_core.rules.notation import as_cards
from gin_core.rules.showdown import Showdown
from gin_core.rules.view import ME

from .boards import Cards, Dealt
from .steps import Feedback, right, wrong

Picked = tuple[Card, ...]


def a_set(board: Cards, picked: Picked) -> Feedback:
    if odd := [card for card in picked if card.rank != picked[0].rank]:
        return wrong("mixed_ranks", first=picked[0], second=odd[0])
    if len(picked) < 3:
        return wrong("too_few", cards=picked, count=len(picked))
    return right("a_set", cards=picked)


def whole_set(board: Cards, picked: Picked) -> Feedback:
    feedback = a_set(board, picked)
    left = [card for card in as_cards(board.row) if card.rank == picked[0].rank and card not in picked]
    return wrong("fourth_left", cards=picked, points=left[0].points) if feedback.right and left else feedback


def a_run(board: Cards, picked: Picked) -> Feedback:
    if odd := [card for card in picked if card.suit != picked[0].suit]:
        return wrong("mixed_suits", first=picked[0], second=odd[0])
    if picked[0].rank == 1 and picked[-1].rank == 13:
        return wrong("ace_is_low", ace=picked[0], king=picked[-1])
    for low, high in pairwise(picked):
        if high.rank > low.rank + 1:
            return wrong("gap", low=low, high=high)
    if len(picked) < 3:
        return wrong("too_few", cards=picked, count=len(picked))
    return right("a_run", cards=picked)


def _a_meld(board: Cards, picked: Picked) -> Feedback:
    same_rank, same_suit = (
        len(set(kind)) == 1 for kind in zip(*((c.rank, c.suit) for c in picked), strict=True)
    )
    if not (same_rank or same_suit):
        return wrong("no_meld", cards=picked)
    return (a_set if same_rank else a_run)(board, picked)


def best_meld(board: Cards, picked: Picked) -> Feedback:
    """Pass a meld that belongs to a least-deadwood arrangement of the row."""
    feedback = _a_meld(board, picked)
    if not feedback.right:
        return feedback
    row = as_cards(board.row)
    rest = arrange([card for card in row if card not in picked])
    if rest.deadwood > deadwood(row):
        return wrong("dearer_meld", cards=picked, loose=rest.loose, deadwood=rest.deadwood)
    rival = arrangements(row)[-1]
    return right(
        "best_meld", loose=rest.loose, deadwood=rest.deadwood, other=rival.loose, dearer=rival.deadwood
    )


def loose_cards(board: Cards, picked: Picked) -> Feedback:
    best = arrange(board.row)
    if any(way.loose == picked and way.deadwood == best.deadwood for way in arrangements(board.row)):
        return right("loose_cards", cards=picked, deadwood=best.deadwood)
    for meld in best.melds:
        if melded := [card for card in picked if card in meld]:
            return wrong("is_melded", card=melded[0], meld=meld)
    missed = [card for card in best.loose if card not in picked]
    if missed[0].rank == 1 and (king := Card(13, missed[0].suit)) in missed:
        return wrong("ace_is_low", ace=missed[0], king=king)
    if pair := [card for card in best.loose if card.rank == missed[0].rank][1:]:
        return wrong("pair_is_loose", rank=pair[0].rank_label)
    return wrong("more_loose", count=len(missed))


def layoffs(board: Dealt, picked: Picked) -> Feedback:
    """Pass the defender's layoffs, in a finished deal."""
    assert board.deal.result and board.deal.result.showdown
    showdown = board.deal.result.showdown
    laid = [layoff.card for layoff in showdown.layoffs]
    if stray := [card for card in picked if card not in laid]:
        return _why_no_layoff(stray[0], showdown)
    missed = [card for card in laid if card not in picked]
    if not missed:
        return right(
            "layoffs", cards=laid, loose=showdown.defender.loose, deadwood=showdown.defender.deadwood
        )
    for card in picked:
        for other in missed:
            if abs(card.bit - other.bit) == 1 and laid.index(other) < laid.index(card):
                return wrong("needs_link", card=card, link=other)
            if abs(card.bit - other.bit) == 1:
                return wrong("chain_goes_on", card=card)
    first = next(layoff for layoff in showdown.layoffs if layoff.card == missed[0])
    return wrong("more_layoffs", meld=showdown.knocker.melds[first.meld])


def beyond_gap(card: Card, melds: tuple[Meld, ...]) -> Card | None:
    """Return the one card that is missing between `card` and the end of a run, if there is just one."""
    for meld in melds:
        if meld[0].suit == meld[-1].suit == card.suit:
            if card.rank == meld[-1].rank + 2:
                return Card(card.rank - 1, card.suit)
            if card.rank == meld[0].rank - 2:
                return Card(card.rank + 1, card.suit)
    return None


def _why_no_layoff(card: Card, showdown: Showdown) -> Feedback:
    for meld in showdown.defender.melds:
        if card in meld:
            return wrong("is_melded", card=card, meld=meld)
    if card in outs_of(showdown.knocker.loose):
        return wrong("only_onto_melds", card=card, loose=showdown.knocker.loose)
    if link := beyond_gap(card, showdown.knocker.melds):
        return wrong("needs_link", card=card, link=link)
    return wrong("fits_nowhere", card=card)


def outs(board: Cards, picked: Picked) -> Feedback:
    held = as_cards(board.held)
    wanted = outs_of(held)
    if idle := [card for card in picked if card not in wanted]:
        return wrong("not_an_out", card=idle[0], held=held)
    if len(picked) < len(wanted):
        return wrong("more_outs", count=len(wanted) - len(picked))
    return right("outs", held=held, cards=picked, count=len(picked))


def dangers(board: Dealt, picked: Picked) -> Feedback:
    view = board.deal.view(ME)
    risky = [card for card in view.hand if feeding_clues(view, card)]
    if harmless := [card for card in picked if card not in risky]:
        return wrong("no_known_danger", card=harmless[0], taken=view.opponent_has)
    if missed := [card for card in risky if card not in picked]:
        taken = feeding_clues(view, missed[0])[0]
        return wrong("danger_by_rank" if taken.rank == missed[0].rank else "danger_by_suit", taken=taken)
    return right("dangers", cards=picked, taken=view.opponent_has)


def dead_pair(board: Dealt, picked: Picked) -> Feedback:
    view = board.deal.view(ME)
    if len(picked) != 2 or picked[0].rank != picked[1].rank:
        return wrong("not_a_pair", cards=picked)
    for meld in arrange(view.hand).melds:
        if picked[0] in meld:
            return wrong("is_melded", card=picked[0], meld=meld)
    if live := live_outs(view, picked):
        return wrong("pair_is_alive", cards=picked, outs=live)
    return right("dead_pair", cards=picked, outs=outs_of(picked))
