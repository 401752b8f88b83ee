"""The position editor: clicked equals typed, and nothing is lost."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from played import played_match

from gin_core import parse_cards, parse_position
from gin_core.formats import position_edits as edits
from gin_core.rules.cards import DECK
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.analyzer import AnalyzerScreen, saved_position
from gin_widgets.analyzer.editor import PositionEditor

LATE = EXAMPLES["late"].view
HAND, PILE = "3♥4♥5♥ 9♠9♦9♣ A♦ 4♦ 2♠ 2♣ K♠", "10♣ K♣ 8♠ Q♠ 7♦ K♥ 6♠ J♦ 5♣"
REFUSED = "hand: 3h 4h 5h 9s 9d 9c Ad 4d 2s 2c Kx"


@pytest.fixture
def editor(context):
    editor = PositionEditor(context, lambda: None)
    editor.load(edits.BLANK)
    return editor


def click(editor, **zones):
    for zone, cards in zones.items():
        editor.zone.choose(zone)
        for card in parse_cards(cards):
            editor.grid.press("pick", card)


def test_a_clicked_pile_of_odd_length_ends_with_the_opponents_discard(editor):
    click(editor, hand=HAND, pile=PILE)

    assert editor.view == parse_position(f"hand: {HAND}\npile: {PILE}")
    assert editor.view.opponent_threw == tuple(parse_cards("8s 7d 6s 5c"))


@given(
    st.permutations(DECK), st.integers(1, 20), st.integers(0, 3), st.sampled_from([10, 11, "took"]), st.data()
)
def test_clicked_and_typed_positions_are_equal_in_whatever_order_the_clicks_come(deck, pile, has, size, data):
    zones = {
        "hand": deck[: 10 + (size == 11)],
        "pile": deck[11 : 11 + pile],
        "opponent_has": deck[40 : 40 + has],
    }
    zones["just_took"] = deck[10:11] * (size == "took")
    spaced = {zone: " ".join(map(str, cards)) for zone, cards in zones.items()}
    text = "hand: {hand} {just_took}\npile: {pile}\nopponent has: {opponent_has}\njust took: {just_took}"
    left, draft = {zone: iter(cards) for zone, cards in zones.items()}, edits.BLANK

    for zone in data.draw(st.permutations([zone for zone, cards in zones.items() for _ in cards])):
        draft = edits.toggled(draft, next(left[zone]), zone)
        if data.draw(st.integers(0, 9)) == 0:  # a slip, taken back
            draft = edits.toggled(edits.toggled(draft, deck[-1], "pile"), deck[-1], "pile")

    text = text.format(**spaced)
    assert edits.checked(draft) == parse_position(text)
    stock = data.draw(st.integers(3, edits.most_stock(draft)))
    assert edits.checked(edits.with_stock(draft, stock)) == parse_position(f"{text}\nstock: {stock}")


def test_a_tap_gives_a_discard_to_the_other_player_and_later_clicks_keep_that(editor):
    click(editor, hand=HAND, pile=PILE)

    editor.owners.receive({"key": "owner-Qs"})
    click(editor, pile="Jh Jc")

    assert editor.view.opponent_threw == tuple(parse_cards("8s Qs 7d 6s 5c Jc"))
    assert "owner-Tc" not in editor.owners.html, "nobody threw the first upcard"
    assert parse_position(editor.text.control.value) == editor.view


def test_refused_text_outlasts_every_other_field_and_undo_brings_it_back_after_a_clear(editor):
    editor.load(LATE)
    editor.text.control.value = REFUSED

    editor.stock.receive({"value": 9})
    editor.rules.control.value = "4"
    editor.scores[0].control.value = 50
    editor.grid.press("pick", "Ad")

    assert editor.text.control.value == REFUSED and editor.stock.state["value"] == LATE.stock
    editor.buttons["clear"].click()
    editor.buttons["undo"].click()
    assert editor.text.control.value == REFUSED and editor.view is None
    editor.buttons["undo"].click()
    assert editor.view == LATE


@pytest.mark.parametrize(
    "edit",
    [
        lambda editor: editor.stock.receive({"value": 9}),
        lambda editor: click(editor, hand="8c Jd 5h"),
        lambda editor: setattr(editor.text.control, "value", REFUSED),
        lambda editor: setattr(editor.text.control, "value", f"手牌：{HAND}  # 周五"),
        lambda editor: editor.load(EXAMPLES["gin_only"].view),
        lambda editor: editor.load(played_match(1, deals=1).deal.rewound(7).view(0)),
    ],
)
def test_the_position_survives_a_reload_finished_or_not(context, edit):
    before = AnalyzerScreen(context).editor
    edit(before)

    after = AnalyzerScreen(context).editor

    assert (after.view, after.text.control.value) == (before.view, before.text.control.value) != (LATE, "")
    assert after.grid.scene.marks == before.grid.scene.marks


def test_a_kept_position_of_version_1_opens(context):
    sample = (Path(__file__).parent / "cases/analyzer-position-1.json").read_text(encoding="utf-8")
    context.remember(saved_position.SETTING, json.loads(sample))

    assert AnalyzerScreen(context).editor.view == parse_position(f"hand: {HAND}\npile: {PILE}")


def test_a_kept_position_of_version_2_opens_with_the_pile_that_the_stock_had_pushed_out(context):
    sample = (Path(__file__).parent / "cases/analyzer-position-2.json").read_text(encoding="utf-8")
    context.remember(saved_position.SETTING, json.loads(sample))
    editor = AnalyzerScreen(context).editor
    assert len(editor.view.pile) == 3

    slide(editor, 22)

    assert editor.view == parse_position(f"hand: {HAND}\npile: {PILE}")


def slide(editor, *stocks):
    for stock in stocks:
        editor.stock.receive({"value": stock})


PLAYED = played_match(1, deals=1).deal.rewound(14).view(0)


@pytest.mark.parametrize("view", [LATE, PLAYED, parse_position(f"hand: {HAND}\npile: {PILE}\nstock: 12")])
@pytest.mark.parametrize("stocks", [[31], [5], [29, 31, 3, 30]])
def test_the_stock_moved_and_moved_back_leaves_the_pile_its_owners_and_the_history(context, view, stocks):
    editor = AnalyzerScreen(context).editor
    editor.load(view)
    slide(editor, *stocks)
    reloaded = AnalyzerScreen(context).editor
    assert editor.view == reloaded.view != view

    for each in (editor, reloaded):
        slide(each, view.stock)
        assert each.view == view


def test_the_pile_comes_back_with_the_changes_made_meanwhile(editor):
    click(editor, hand=HAND, pile=PILE)
    slide(editor, 28, 30)
    editor.buttons["undo"].click()
    editor.scores[0].control.value = 50
    click(editor, hand="Ks Kc", pile="8s")

    slide(editor, 20)

    hand = HAND.replace("K♠", "K♣")
    pile = "10♣ Q♠ 7♦ K♥ 6♠ J♦ 5♣ 8♠"
    assert editor.view == parse_position(f"hand: {hand}\npile: {pile}\nstock: 20\nscore: 50-0")


def test_the_limit_changed_and_changed_back_leaves_the_upcard_and_the_history(editor):
    editor.load(PLAYED)

    editor.rules.control.value = "3" if PLAYED.upcard.points != 3 else "4"
    assert editor.view.upcard is None
    editor.rules.control.value = "standard"

    assert editor.view == PLAYED


@pytest.mark.parametrize("typed", [None, "5♦ 6♦ 6♠", "手牌：5♦ 6♦ 6♠"])
def test_a_few_cards_are_enough_for_melds_and_outs_on_the_screen(context, typed):
    screen = AnalyzerScreen(context)
    with context.lock:
        screen.enter()
        screen.editor.buttons["clear"].click()
        if typed:
            screen.editor.text.control.value = typed
        else:
            click(screen.editor, hand="5d 6d 6s")
    context.wait()

    assert screen.topic.value == "outs" and "4 live outs" in re.sub(
        "<[^>]*>", "", screen.panels["outs"].html.value
    )
    screen.topic.choose("melds")
    context.wait()
    assert "deadwood is 17" in screen.panels["melds"].html.value


def test_choosing_an_oklahoma_limit_invents_no_card(editor):
    click(editor, hand=HAND, pile="10♣ K♣ 8♠")

    editor.rules.control.value = "6"

    assert editor.view == parse_position(f"hand: {HAND}\npile: 10♣ K♣ 8♠\noklahoma: 6")
    assert (editor.view.knock_limit, editor.view.upcard, editor.view.opponent_has) == (6, None, ())


def test_the_question_asked_comes_back_once_the_hand_is_whole(context):
    screen = AnalyzerScreen(context)
    screen.editor.buttons["clear"].click()

    click(screen.editor, hand=HAND)

    assert screen.topic.value == "knock"
