"""The laboratory's table of deals, and deals that start from a score or a position."""

import pickle
from pathlib import Path

import pandas as pd
import pytest

from gin_core import STRAIGHT, GinError, bot, parse_position, simulate

TO_DISCARD = parse_position("hand: 5d 6d 6s Tc Jc Qc 9h 9s Ah 3c Kh\npile: Kd 9c Qh\nstock: 8\nscore: 10-20")
OPENED = "hand: 5d 6d 6s Tc Jc Qc 9h 9s Ah 3c\nupcard: Kd\nmoves: "
WITH_MOVES = parse_position(
    "hand: 5d 6d 6s Tc Jc Qc 9h 9s Ah 3c Kh\nupcard: Kd\nmoves: opponent take, opponent discard 2s, me draw"
)
RELEASED_COLUMNS = """deal seat player turn source draw hit discard hand deadwood loose loose_cards outs stock
    can_knock knocked ending won points"""


def test_the_new_columns_come_after_the_released_ones():
    assert list(simulate(deals=1)) == [*RELEASED_COLUMNS.split(), "dealer", "upcard", "knock_limit"]


def test_a_seat_that_never_got_a_turn_still_has_its_deal():
    turns = simulate("novice", "novice", deals=3000)
    mine, deals = turns.query("seat == 0"), turns.deals
    unplayed = deals.query("turns_0 == 0")

    assert list(deals.deal) == list(range(3000)) and mine.deals.equals(deals)
    assert set(unplayed.deal) == set(deals.deal) - set(mine.deal) > set() and unplayed.points.mean() < -30


@pytest.mark.parametrize(
    "start",
    [
        {"variant": "oklahoma", "scores": (120, 40)},
        {"position": TO_DISCARD},
        {"position": OPENED + "opponent pass"},
        {"position": OPENED + "opponent take"},
    ],
)
def test_a_deals_row_agrees_with_the_deal_and_with_its_turns(start):
    turns = simulate("casual", "patient", deals=6, **start)

    for row, deal in zip(turns.deals.itertuples(), turns.deals.to_deals(), strict=True):
        seats, result = list(turns.query("deal == @row.deal").seat), deal.result
        told = [None if pd.isna(each) else each for each in (row.upcard, row.knocker, row.winner)]
        assert told == [deal.table.upcard, result.knocker, result.winner]
        assert (row.dealer, row.knock_limit, row.ending) == (deal.dealer, deal.knock_limit, result.ending)
        assert (row.won, row.points) == (result.winner == 0, result.points_for(0))
        assert (row.turns_0, row.turns_1) == (seats.count(0), seats.count(1))


def test_a_filtered_table_gives_its_own_deals_once_each():
    turns = simulate(deals=5)
    every = turns.to_deals()

    assert turns.query("deal in (1, 3)").to_deals() == [every[1], every[3]]
    assert turns.deals.set_index("deal").tail(1).to_deals() == every[-1:]
    with pytest.raises(GinError, match="no column deal"):
        turns[["hand"]].to_deals()


def test_a_users_own_column_named_deals_is_not_hidden():
    counts = simulate(deals=5).groupby("seat").agg(deals=("deal", "nunique"))

    assert list(counts.deals) == [5, 5]


def test_both_players_see_the_score_and_play_to_it_compiled_or_not():
    options, strong = {"deals": 20, "scores": (95, 40)}, bot("strong")
    turns = simulate(**options)
    asked = simulate(lambda view: strong(view), lambda view: strong(view), **options)

    assert [turns.position(turns.query("seat == @seat").iloc[0]).scores for seat in (0, 1)] == [
        (95, 40),
        (40, 95),
    ]
    assert list(asked.hand) == list(turns.hand) != list(simulate(deals=20).hand)
    assert list(turns.deals.match_win == 1) == list(turns.deals.points >= 5)


@pytest.mark.parametrize("view", [TO_DISCARD, WITH_MOVES])
def test_every_deal_starts_from_the_position_against_another_hidden_hand(view):
    turns = simulate("novice", "novice", position=view, deals=4)
    firsts = turns.groupby("deal").head(1)

    assert {turns.position(row) for row in firsts.itertuples()} == {view} and set(firsts.turn) == {view.turn}
    assert turns.query("seat == 1").groupby("deal").hand.first().nunique() == 4
    assert firsts.draw.isna().all() and firsts.hit.isna().all() and turns.hit.count() == len(turns) - 4
    with pytest.raises(GinError, match="before the starting position"):
        turns.position(0, before="draw")


def test_a_card_just_taken_is_the_first_rows_draw():
    row = simulate(position="5d 6d 6s 6h Jc Qc 9h 9s Ah 3c Kh\njust took: 6h\nstock: 4", deals=1).iloc[0]

    assert (row.source, row.draw, row.hit) == ("pile", "6h", True)


def test_scores_and_rules_that_are_given_replace_the_positions():
    view = simulate(position=TO_DISCARD, scores=(0, 0), variant="straight", deals=1).position(0)

    assert (view.scores, view.variant, view.hand) == ((0, 0), STRAIGHT, TO_DISCARD.hand)


def test_a_pickled_table_keeps_its_deals():
    turns = simulate(lambda view: bot("novice")(view), position=TO_DISCARD, deals=2)

    assert pickle.loads(pickle.dumps(turns)).to_deals() == turns.to_deals()


def test_the_deals_that_a_released_table_pickled_still_open():
    """Only our part of the pickle is kept, as pandas' own part changes with its version."""
    turns = simulate("novice", "novice", deals=2, variant="oklahoma")
    now = turns.to_deals()

    turns._played = pickle.loads((Path(__file__).parent / "cases/played-cad0460.pickle").read_bytes())

    assert turns.to_deals() == now
