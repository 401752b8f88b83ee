"""A clue is true of the position, and is why the sampler finds its cards likely."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from statistics import fmean as mean

import pytest
from brute_force import is_meld

from gin_core.analysis.clues import MELDED, RULED_OUT, clues_to, likeliest
from gin_core.analysis.reading import is_readable, likely_hands, read_opponent
from gin_core.reasons.reading import clue_line, likely_cards, reading_headline
from gin_core.rules.cards import DECK, from_mask
from gin_core.text import LANGUAGES, paragraph, word
from gin_core.tutor.drills import learners_deals
from gin_core.tutor.lessons.boards import Dealt
from gin_core.tutor.lessons.strategy_course import TIMING
from gin_widgets.panels.html.reading import reading_html

pytestmark = pytest.mark.few_worlds
HAND = "2s 3s 4s 6h 7h 5d 5c 8s Ah 2d"


@pytest.fixture(scope="module")
def clues(size):
    deals = islice(learners_deals(random.Random(0)), size(8, full=100))
    reads = [read_opponent(view) for views in deals for view in views[:2] if is_readable(view)]
    return [(read, clue) for read in reads for clue in clues_to(read, likeliest(read))]


@cache
def pairs_for(card, sets):
    """Return the pairs of cards with which `card` makes a set, or a run."""
    near = [
        each for each in DECK if each != card and (each.rank == card.rank if sets else each.suit == card.suit)
    ]
    return [{*pair} for pair in combinations(near, 2) if is_meld([str(each) for each in (card, *pair)])]


def melds(card, cards, *, sets):
    return [pair for pair in pairs_for(card, sets) if pair <= cards]


def test_a_clue_is_recounted_from_the_view_and_the_sampled_hands(clues):
    for read, clue in (each for each in clues if each[1].took):
        view, sets = read.view, clue.in_a_set
        hands = [set(from_mask(hand)) for hand in likely_hands(view, read.opponent).tolist()]

        assert set(clue.took) <= set(view.opponent_has) and set(clue.cards) <= set(view.unseen)
        shares = [mean(bool(melds(took, hand, sets=sets)) for hand in hands) for took in clue.took]
        assert clue.share == pytest.approx(min(shares))
        for card in clue.cards:
            made = [melds(card, hand, sets=sets) for hand in hands if card in hand]
            assert all(mean(any(t in pair for pair in pairs) for pairs in made) >= MELDED for t in clue.took)
        if clue.threw:
            other_kind = set().union(*pairs_for(clue.took[0], not sets))
            assert set(clue.threw) <= set(view.opponent_threw) and set(clue.threw) <= other_kind
            assert mean(bool(melds(clue.took[0], hand, sets=not sets)) for hand in hands) <= RULED_OUT
        if clue.gone:
            assert set(clue.gone) <= {*view.hand, *view.pile}
            assert not melds(clue.took[0], set(DECK) - set(clue.gone), sets=not sets)

    assert all(any(getattr(clue, part) for _, clue in clues) for part in ("took", "threw", "gone"))


def test_without_its_take_a_card_is_less_likely(clues, size):
    rises = []
    for read, clue in (each for each in clues if each[1].took):
        # A history would give the take away, so both readings go without.
        view = replace(read.view, history=None, upcard=None)
        unseen = replace(
            view, opponent_has=tuple(card for card in view.opponent_has if card not in clue.took)
        )
        rises += [read_opponent(view).holds[card] - read_opponent(unseen).holds[card] for card in clue.cards]

    assert mean(rise > 0 for rise in rises) >= size(0.8, full=0.95) and mean(rises) > 0.15


def test_each_of_the_likeliest_cards_is_named_in_one_line(clues):
    for read in {id(read): read for read, _ in clues}.values():
        for lang in LANGUAGES:
            lines = [word(clue_line(read, clue), lang) for each, clue in clues if each is read]
            heads = " ".join(line.replace("：", ":").partition(":")[0] for line in lines)

            assert [heads.count(card.pretty) for card in likeliest(read)] == [1, 1, 1]


@pytest.mark.all_worlds
def test_a_take_and_a_discard_of_its_rank_point_to_a_run_in_the_panel():
    read = read_opponent(Dealt(HAND, "Kh", "pass pass 9h Qc take Qd", "Tc Jc Qc").deal.view(0))

    assert "他拿了 Q♣ 却打了 Q♦，要的多半是梅花顺子" in paragraph(likely_cards(read))
    assert likeliest(read)[0].pretty == "J♣" and "a run in clubs" in reading_html(read, "en")


@pytest.mark.all_worlds
def test_with_nothing_taken_no_clue_is_made_up(clues):
    idle = [(read, clue) for read, clue in clues if not read.view.opponent_has]

    assert idle and all(word(clue_line(*each), "en").endswith(": no direct clue.") for each in idle)
    assert (
        paragraph(likely_cards(read_opponent(Dealt(HAND, "Kh", "pass").deal.view(0))), "en")
        == "No card stands out yet."
    )


def test_deadwood_that_is_either_low_or_high_is_not_given_as_a_figure_in_between():
    early, _, split = (read_opponent(step.board.deal.view(0)) for step in TIMING.steps[:3])

    assert "has about" in word(reading_headline(early), "en")
    assert f"10 deadwood or less about {sum(split.deadwood[:11]):.0%}" in word(reading_headline(split), "en")
