"""Findings as exported functions, and results as tables."""

import pytest

from gin_core import (
    analyze,
    arena,
    compare_melds,
    count_outs,
    find_outs,
    knock_or_wait,
    parse_cards,
    parse_position,
    read_opponent,
)
from gin_core.lab.studies.results import shipped
from gin_core.message import GinError

pytestmark = pytest.mark.few_worlds

POSITION = "hand: 5d 6d 6s  Tc Jc Qc  9h 9s  Ah 3c Kh\npile: Kd 9c Qh 4d Ks\nopponent has: 7d"


@pytest.mark.parametrize("ask", [compare_melds, find_outs, count_outs, read_opponent])
def test_a_finding_takes_a_position_or_its_text_or_a_bare_hand(ask):
    hand = "5d 6d 6s Tc Jc Qc 9h 9s Ah 3c"

    assert ask(POSITION) == ask(parse_position(POSITION)) and ask(hand) == ask(f"hand: {hand}")
    for wrong in (None, 7, "", "hand: As As"):
        with pytest.raises(GinError):
            ask(wrong)


def test_melds_and_outs_take_a_few_cards_too():
    assert count_outs("6d 6s") == 2 and count_outs(parse_cards("5d 6d 6s")) == 4
    assert compare_melds(["7c", "8c", "9c", "7h", "7d"]).to_frame().to_numpy().tolist() == [
        ["7c 8c 9c", "7d 7h", 14, ""],
        ["7c 7d 7h", "8c 9c", 17, ""],
    ]


def test_the_table_of_outs_is_for_the_ten_cards_kept():
    outs = find_outs(POSITION, opponent=None, discard="Kh").to_frame().set_index("cards")

    assert outs.loc["5d 6d 6s", ["out_cards", "live_cards", "outs"]].tolist() == ["4d 6c 6h 7d", "6c 6h", 2]
    assert outs.loc["9h 9s", "next_turn"] == pytest.approx(1 / 35)
    assert count_outs(POSITION, discard="9s") == len(find_outs(POSITION, discard="9s").to_meld.live) == 3
    assert find_outs("As 9h").to_frame().columns.equals(outs.reset_index().columns)


@pytest.mark.parametrize("ask", [compare_melds, find_outs, count_outs])
def test_a_discard_must_be_one_of_eleven_cards(ask):
    with pytest.raises(GinError, match="2♣ is not in the hand"):
        ask(POSITION, discard="2c")
    with pytest.raises(GinError, match="only with eleven"):
        ask("6d 6s", discard="6d")


def test_the_table_of_a_reading_accounts_for_his_ten_cards_and_all_of_mine():
    read = read_opponent(POSITION)
    cards = read.to_frame().set_index("card")

    assert cards.holds.sum() == pytest.approx(10) and cards.loc["7d", "holds"] == 1
    assert cards.feeds.count() == 11 and cards.loc["6d", "feeds"] == read.danger("6d").risk


def test_an_opponent_in_the_middle_of_his_turn_is_not_read():
    waiting = "hand: 5d 6d 6s Tc Jc Qc 9h 9s Ah 3c\nupcard: Kd\nmoves: opponent take"

    assert not find_outs(waiting).sampled
    with pytest.raises(GinError, match="eleven cards"):
        read_opponent(waiting)


def test_the_tables_of_moves_and_plans_hold_the_results_own_figures():
    view = parse_position("hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s")
    found, answer = analyze(view, worlds=100), knock_or_wait(view, worlds=100)
    moves, plans = found.to_frame(), answer.to_frame().set_index("plan")

    assert list(moves.move) == [str(each.move) for each in found.candidates]
    assert list(moves.loss) == [each.loss for each in found.candidates]
    assert plans.points.to_dict() == {name: plan.points for name, plan in answer.plans.items()}
    assert plans.loc[:, "gin":"void"].sum(axis=1).tolist() == pytest.approx([1] * 4)


def test_the_tables_of_a_study_and_of_the_arena():
    finding, result = shipped().finding("feeding"), arena("novice", "novice", matches=10)

    assert shipped().to_frame().set_index("advice").verdict["feeding"] == finding.verdict
    assert finding.to_frame().set_index("case").points["all"] == finding.overall.mean
    assert tuple(result.to_frame().loc[0, ["low", "high"]]) == result.interval
