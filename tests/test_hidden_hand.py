"""A result is refused when the cards that he is known to hold rule it out, and never when it happened."""

import random
from itertools import combinations
from pathlib import Path

import pytest
from any_rules import any_rules, plain_match
from played import one_seat
from sizes import quick_first

from gin_core import parse_record
from gin_core.formats.record import read_record
from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.rules.hidden_hand import _completes
from gin_core.rules.melds import deadwood

CASES = Path(__file__).parent / "cases/records"
DEAD_KINGS = (CASES / "impossible-gin.txt").read_text(encoding="utf-8")
HIS_END = "B: draw, knock 9s\nresult: B gin 84"
# He takes two kings that can neither meld nor be laid off, and A knocks with 2 deadwood or goes Gin.
I_KNOCK = """gin-tutor record 2
rules: standard
player A: you
player B: Wang
deal 1
dealer: A
hand A: Kc Kd Qs Qh Qd Kh 3c 4c 5c 6c
upcard: Ks
B: take Ks, discard Jh
A: draw 7c, discard Kh
B: take Kh, discard Js
A: draw 8c, discard Kd
B: draw, discard 9d
A: draw {end}
end"""


def cause(text):
    with pytest.raises(GinError) as caught:
        parse_record(text)
    assert text.splitlines()[caught.value.facts["line"] - 1].startswith("result")
    return caught.value.facts["cause"].key


@pytest.mark.parametrize(
    ("end", "refusal"),
    [
        (HIS_END, "gin"),
        ("B: draw, knock 9s\nresult: B knock 50", "knock"),
        ("B: draw, knock\nresult: B gin 84", "gin"),
    ],
)
def test_he_cannot_go_out_with_two_dead_kings(end, refusal):
    assert cause(DEAD_KINGS.replace(HIS_END, end)) == f"entry.no_such_{refusal}"


def test_one_dead_card_may_be_the_one_that_went_face_down():
    one_king = DEAD_KINGS.replace("B: take Kh, discard 9c", "B: draw, discard 9c")

    assert cause(one_king) == "entry.no_such_gin"
    assert parse_record(one_king.replace("knock 9s", "knock")).match.scores == (0, 84)


def test_a_big_gin_needs_an_eleventh_card_that_melds():
    big = (CASES / "his-big-gin.txt").read_text(encoding="utf-8")
    hemmed_in = big.replace("3c 4c 5c 8d 8h Ad 2s 9s Qh Kd", "3h 4c 5c 8d 8h Jh Th 9s Qh Kd")

    assert parse_record(big).match.scores == (0, 53)
    assert cause(hemmed_in.replace("gin 53", "gin 82")) == "entry.no_such_big_gin"
    assert parse_record(hemmed_in.replace("gin 53", "gin 76")).match.scores == (0, 76)


@pytest.mark.parametrize(
    ("impossible", "possible"),
    [
        ("9c, knock Kc\nresult: A gin 44", "9c, knock Kc\nresult: A gin 45"),
        ("2d, knock Kc\nresult: A knock 9", "2d, knock Kc\nresult: A knock 18"),
        ("2d, knock Kc\nresult: B undercut 25", "2d, knock Kc\nresult: A knock 30"),
    ],
)
def test_as_defender_he_is_left_with_his_dead_cards(impossible, possible):
    assert cause(I_KNOCK.format(end=impossible)) == "entry.no_such_score"
    assert parse_record(I_KNOCK.format(end=possible)).match.scores[0] == int(possible.split()[-1])


def test_a_match_that_was_stored_still_reads():
    assert read_record(DEAD_KINGS, was_stored=True).match.scores == (0, 84)


@pytest.mark.parametrize("seed", quick_first(4, range(12)))
def test_no_deal_that_was_really_played_is_refused(seed):
    match = plain_match(any_rules(seed), seed)

    assert parse_record(one_seat(match, shown=False)).match.scores == match.scores


@pytest.mark.parametrize("seed", range(20))
def test_the_least_deadwood_is_that_of_trying_every_hand(seed):
    rng = random.Random(seed)
    cards, known = rng.sample(DECK[12:44], 14), rng.randrange(9)
    held, unseen = frozenset(cards[:known]), frozenset(cards[known:])
    least = min(deadwood([*held, *more]) for more in combinations(unseen, 10 - known))

    assert _completes(held, unseen, 10, least) and not _completes(held, unseen, 10, least - 1)
