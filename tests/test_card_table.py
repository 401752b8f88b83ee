"""The table widget and its ready scenes, without a browser."""

import json
from dataclasses import replace

import pytest
from stacked import MAY_KNOCK, stacked_match

from gin_core.rules.notation import as_cards
from gin_core.rules.variants import OKLAHOMA
from gin_widgets.kit.context import Context
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.staging import settlement_scene, view_scene


@pytest.fixture
def heard():
    return []


@pytest.fixture
def table(heard):
    table = CardTable(Context(lang="en"), heard.append)
    table.show(view_scene(stacked_match(MAY_KNOCK).deal.view(0)))
    return table


def test_the_count_assumes_the_best_discard_until_one_is_selected(table):
    counts = table.state["counts"]

    assert [counts[card]["label"] for card in ("", "Ac")] == ["Deadwood: 6", "Deadwood: 21"]


def test_the_groups_agree_with_the_count_where_melding_all_eleven_would_not(table):
    hand = as_cards("2s 4s 5s 6s 3d 5d 6d 3h 4h 5h 6h")
    view = replace(stacked_match(MAY_KNOCK).deal.view(0), hand=hand, just_took=None)

    table.show(view_scene(view))

    count = table.state["counts"][""]
    assert count["label"] == "Deadwood: 10"
    assert sum(card.points for card in table.scene.hand.loose if str(card) != count["discard"]) == 10


def test_an_unavailable_action_says_why_and_is_not_heard(table, heard):
    discard, knock, gin = (action["cardRefusals"] for action in table.state["actions"])
    assert "just taken" in discard["6h"]
    assert "leaves 21 deadwood" in knock["Ac"]
    assert "still have 6 deadwood" in gin["Kd"]

    for action, card in [("discard", "6h"), ("knock", "Ac"), ("gin", "Kd"), ("knock", "Kd")]:
        table.press(action, card)

    assert [str(intent.move) for intent in heard] == ["knock Kd"]


def test_a_click_aimed_at_an_earlier_scene_does_nothing(table, heard):
    click = {"serial": table.state["serial"], "action": "discard", "cards": ["Kd"]}
    scene = table.scene
    table.show(view_scene(stacked_match(MAY_KNOCK).play("discard Js").deal.view(0)))
    table.show(scene)

    table.receive(click)

    assert not heard


def test_new_words_do_not_make_a_click_stale_or_drop_the_selection(table, heard):
    click = {"serial": table.state["serial"], "cards": ["Kd"]}
    table.receive({**click, "action": "select"})
    table.show(replace(table.scene, prompt="table.their_turn"))

    table.receive({**click, "action": "discard"})

    assert len(heard) == 1
    assert table.state["selection"]["cards"] == ["Kd"]


@pytest.mark.parametrize(
    "forged",
    [{"action": action} for action in ("draw", "pick", None, ["discard"])]
    + [{"cards": cards} for cards in ([], ["Qs"], ["Kd", "Ac"], "Kd", [["Kd"]], [{}], None)],
)
def test_a_forged_click_is_ignored_in_silence(table, heard, forged):
    table.receive({"serial": table.state["serial"], "action": "discard", "cards": ["Kd"], **forged})

    assert not heard
    assert not table._context.page.notice


def test_a_settlement_puts_each_layoff_on_its_meld_and_shows_the_arithmetic(table):
    table.show(settlement_scene(stacked_match(MAY_KNOCK).play("knock Kd").deal))

    cards, sheet = table.state["cards"], table.state["sheet"]
    assert ["9s", "Ts", "Js", "Qs", "Ks"] in cards["hand"]["melds"]
    assert (cards["layoffs"], cards["opponent"]["loose"]) == (["Qs", "Ks", "4s"], ["2h"])
    assert sheet["title"] == "Undercut! Alin scored 29"
    assert sheet["lines"][-1].endswith("25 + 6 − 2 = 29")


def test_a_spade_upcard_shows_its_limit_and_doubles_the_arithmetic(table):
    table.show(settlement_scene(stacked_match(MAY_KNOCK.replace("6h", "6s"), OKLAHOMA).play("knock Kd").deal))

    assert table.state["badges"] == ["Knock ≤ 6", "×2"]
    assert table.state["sheet"]["lines"][-1].endswith("29 × 2 = 58")


def test_a_spread_that_is_not_the_least_deadwood_is_explained(table):
    match = stacked_match("Ac 2c 3c 4c  9d 9h 9s  2d 3h  Kd As", alin="5c 6c 7d  Js Jh Jd  Qs Qh Qd  Kh")
    deal = match.play("knock Kd").deal

    table.show(settlement_scene(deal))

    assert "only 6 deadwood" in table.state["sheet"]["lines"][-1]
    assert "Showing 10 settles better" in table.state["sheet"]["lines"][-1]


def test_a_typed_name_stays_text(table):
    table.show(settlement_scene(stacked_match(MAY_KNOCK).play("knock Kd").deal, names=("<img>", "{x}")))

    assert "&lt;img&gt; showed" in json.dumps(table.state["sheet"])
    assert table.state["sheet"]["title"] == "Undercut! {x} scored 29"
