import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest

import gin_core
from gin_core import OKLAHOMA, bot, count_outs, deadwood, house_rules, parse_cards, simulate
from gin_core.message import GinError
from gin_core.rules.melds import arrange

RULES = ["standard", OKLAHOMA, house_rules(limit=5, gin_bonus=0, undercut_bonus=0, big_gin_bonus=31)]
TO_DRAW = "hand: 5d 6d 6s Tc Jc Qc 9h 9s Ah 3c\noklahoma: 7d\nmoves: opponent take, opponent discard Ks"


def same(one, other):
    return one.drop(columns="player").equals(other.drop(columns="player"))


@pytest.mark.parametrize("start", [*({"variant": rules} for rules in RULES), {"position": TO_DRAW}])
def test_every_row_agrees_with_the_position_that_it_leads_back_to(start, size):
    turns = simulate("casual", "novice", deals=size(3, full=8), seed=2, **start)

    for row in turns.itertuples():
        drawing, view = turns.position(row, before="draw"), turns.position(row)
        drawn, thrown = parse_cards(row.draw)[0], parse_cards(row.discard)[0]
        kept = view.without(thrown)
        assert set(view.hand) == {*drawing.hand, drawn} and set(parse_cards(row.hand)) == set(kept)
        assert (row.source == "pile") == (view.just_took == drawn)
        assert (row.turn, row.stock, row.can_knock) == (view.turn, view.stock, view.can_knock)
        assert (row.dealer ^ row.seat, row.upcard, row.knock_limit) == (
            view.dealer,
            view.upcard,
            view.knock_limit,
        )
        assert (row.deadwood, row.outs) == (deadwood(kept), count_outs(view, discard=thrown))
        assert set(row.loose_cards.split()) == set(map(str, arrange(kept).loose))
        assert row.loose == len(arrange(kept).loose)
        assert row.hit == (drawn not in arrange(view.hand).loose and no_worse(view.hand, drawing.hand))


def no_worse(eleven, ten):
    return arrange(eleven).deadwood <= arrange(ten).deadwood


def test_a_deals_rows_tell_how_it_ended():
    turns = simulate("strong", "patient", deals=400, seed=1)
    last = turns.groupby("deal").tail(1)

    assert list(last.deal) == list(range(400))
    assert set(last.ending) == {"gin", "knock", "undercut", "void"}
    assert turns.knocked.sum() == last.knocked.sum() and (last.knocked == (last.ending != "void")).all()
    assert (last.won == last.ending.isin(["gin", "knock"])).all()
    assert ((last.ending == "gin") == (last.knocked & (last.deadwood == 0))).all()
    assert (
        last.query("ending == 'gin'").points.min() >= 25 and not last.query("ending == 'void'").points.any()
    )
    by_seat = turns.groupby(["deal", "seat"]).points.first().unstack().dropna()
    assert (by_seat[0] == -by_seat[1]).all()
    assert not turns.query("player == 'patient' and knocked").deadwood.any()


@pytest.mark.parametrize("level", ["novice", "casual", "strong", "guide"])
@pytest.mark.parametrize("variant", RULES)
def test_a_level_plays_the_same_rows_compiled_and_from_inside_a_function(level, variant):
    inner, options = bot(level, seed=9), {"deals": 12, "seed": 3, "variant": variant}

    by_name = simulate(level, "casual", **options)

    assert same(simulate(lambda view: str(inner.choose(view)), "casual", **options), by_name)
    assert same(simulate(inner, lambda view: bot("casual").choose(view), **options), by_name)


def test_the_rows_depend_on_the_seed_and_not_on_the_workers_or_the_number_of_deals():
    few, many = (simulate("novice", "novice", deals=deals, seed=1, workers=1) for deals in (1, 2100))

    assert simulate("novice", "novice", deals=2100, seed=1, workers=3).equals(many)
    assert few.equals(many.query("deal == 0")) and not few.equals(simulate("novice", "novice", deals=1))


def test_a_lambda_plays_the_same_in_another_process_and_its_fault_comes_back_whole():
    inner, options = bot("casual", seed=1), {"deals": 45, "seed": 4}
    late = {"deals": 21, "scores": (85, 40), "position": "As 2s 3s 4d 4c 4h 9c 9d 2h 3d\npile: Kh\nstock: 6"}

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = simulate(lambda view: inner(view), "novice", executor=pool, **options)
        placed = simulate(lambda view: inner(view), "novice", executor=pool, **late)
        with pytest.raises(GinError, match=r"(?s)<lambda> failed.*ZeroDivisionError.*手牌："):
            simulate(lambda view: 1 / 0, executor=pool, **options)
        with pytest.raises(GinError, match=r"cannot be copied to another process.*generator"):
            simulate(lambda view, moves=(move for move in ()): next(moves), executor=pool, **options)

    assert same(there, simulate("casual", "novice", **options))
    assert same(placed, simulate("casual", "novice", workers=2, **late))
    assert placed.to_deals()[-1].scores == (85, 40)


def test_seat_0_is_dealt_the_cards_asked_for_and_the_rest_by_chance():
    turns = simulate("novice", "novice", hand="黑桃6 ♦6", deals=3000)
    first = turns.query("turn == 1 and seat == 0")
    rows = first.itertuples()
    dealt = [set(f"{row.hand} {row.discard}".split()) - {row.draw} for row in rows]

    assert all({"6s", "6d"} <= hand for hand in dealt)
    for card in ("Ac", "6h", "Ks"):
        assert sum(card in hand for hand in dealt) / len(dealt) == pytest.approx(8 / 50, abs=0.025)


def test_a_row_leads_back_however_it_was_picked_and_draws_itself():
    turns = simulate(deals=20, seed=1)
    knocks = turns.query("knocked").sort_values("deadwood")
    view = turns.position(knocks.index[0])

    assert view.can_knock and "gin-chip" in view._repr_html_()
    assert view == knocks.position(knocks.iloc[0]) == knocks.reset_index().position(0)
    assert view == turns.position(knocks.head(1)) == turns.position(pd.DataFrame(knocks).iloc[0].to_dict())


def test_a_row_that_cannot_lead_back_is_refused():
    turns, other = simulate(deals=3, seed=1), simulate(deals=5, seed=2)

    for call, cause in [
        (lambda: turns.position(other.iloc[0]), "not come from this simulation"),
        (lambda: turns.position(other.iloc[-1]), "not come from this simulation"),
        (lambda: turns.position(999), "neither a label"),
        (lambda: turns.position(turns.query("deal == 7")), "one row is needed here, and there are 0"),
        (lambda: turns.position(0, before="lunch"), "is neither"),
        (lambda: pd.concat([turns, other], ignore_index=True).position(0), "no longer holds"),
    ]:
        with pytest.raises(GinError, match=cause):
            call()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deals": 0}, "deals must be a whole number of at least 1"),
        ({"deals": 2.5}, "deals must be"),
        ({"seed": None}, "seed must be"),
        ({"a": "master"}, "no opponent “master”"),
        ({"b": None}, "None is not a player"),
        ({"variant": "poker"}, "poker"),
        ({"hand": "As As"}, "A♠"),
        ({"hand": "黑桃A23456789 红桃A2"}, "At most 10"),
        ({"scores": (100, 0)}, r"scores must be two whole numbers from 0 to 99.*\(100, 0\) is not"),
        ({"scores": 85}, "scores must be"),
        ({"scores": (85.5, 40)}, "scores must be"),
        ({"scores": "85"}, "scores must be"),
        ({"position": "hand: As As"}, "A♠"),
        ({"position": 7}, "int"),
        ({"position": TO_DRAW, "hand": "As"}, "not both"),
        ({"hand": gin_core.parse_position(TO_DRAW)}, "use position="),
        ({"position": "5d 6d 6s Tc Jc Qc 9h 9s Ah 3c Kh", "variant": "oklahoma"}, "first upcard"),
        ({"position": TO_DRAW + "\nscore: 120-0", "variant": "standard"}, r"0 to 99.*\(120, 0\)"),
        ({"workers": 0}, "workers must be"),
        ({"executor": 4}, "executor must be"),
        ({"progress": "yes"}, "progress must be"),
    ],
)
def test_a_bad_argument_is_refused_in_words(options, cause):
    with pytest.raises(GinError, match=cause):
        simulate(**{"deals": 2, **options})


def test_nothing_imports_pandas_or_pettingzoo_until_they_are_needed():
    code = (
        f"import sys, gin_widgets.shell, gin_core.env; from gin_core import {', '.join(gin_core.__all__)};"
        "print(*{'pandas', 'pettingzoo', 'gymnasium'} & set(sys.modules))"
    )

    assert not subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip()
