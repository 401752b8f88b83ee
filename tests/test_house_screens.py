"""House rules on the page: choosing them, and the numbers that the screens then show."""

import re

import pytest
from any_rules import any_rules, plain_match
from stacked import GIN_IN_HAND, MAY_KNOCK, stacked_match

from gin_core import CLASSIC, OKLAHOMA, STANDARD, STRAIGHT, house_rules
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.analyzer import Calculator
from gin_widgets.analyzer.editor import PositionEditor
from gin_widgets.kit.context import Context
from gin_widgets.learn import RuleReference
from gin_widgets.play import PlayScreen
from gin_widgets.review.history import History
from gin_widgets.table.notes import sheet_html
from gin_widgets.table.staging import settlement_scene, view_scene

ELEVEN = "8s 9s Ts Js  4c 4d 4h  Ac 2c 3c  7s"


@pytest.fixture
def context(store):
    store.set_setting("side_panels", False)
    context = Context(store, "en")
    yield context
    context.wait()
    assert context.page.notice.get("tone") != "bad"


def text(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def type_in(form, **entries):
    for name, value in entries.items():
        form.inputs.receive({"name": name, "value": value})


def test_house_rules_take_effect_at_the_table_only_when_applied_and_sound(context):
    screen = PlayScreen(context, pace=0)
    settings, hand = screen.settings, screen.game.view.hand
    settings.variant.choose("custom")
    settings.form.presets.choose("classic")
    type_in(settings.form, gin_bonus="99", target="１５０")

    settings.apply.click()
    assert screen.game.match.variant == STANDARD
    assert "from 0 to 50" in settings.form.echo.value

    type_in(settings.form, gin_bonus="30")
    settings.apply.click()
    assert screen.game.match.variant == house_rules(CLASSIC, gin_bonus=30, target=150)
    assert (screen.game.view.hand, settings.variant.value) == (hand, "custom")
    assert "to 150 · Gin 30 · undercut 10 · box 20 · game bonus 100" in settings.summary.value


def test_looking_at_the_form_and_going_back_leaves_a_match_alone(context, store):
    saved = store.start(stacked_match(MAY_KNOCK), level="novice")
    settings = PlayScreen(context, pace=0).settings

    settings.variant.choose("custom")
    settings.form.presets.choose("straight")
    settings.variant.choose("standard")

    assert (store.current(), context.page.question) == (saved, {})


def test_the_final_tally_is_on_the_felt_the_score_sheet_and_the_history(context, store):
    match = plain_match(CLASSIC, 1)
    store.start(match, level="novice")
    mine, theirs = (each.total for each in match.tally)
    winner = match.tally[match.winner]
    screen, history = PlayScreen(context, pace=0), History(context, print, print)

    screen.table.press("result")
    history.enter()

    said = f"{winner.points} + {winner.deals_won} boxes × 20 + game bonus 100 = {winner.total}"
    assert said in str(screen.table.state)
    assert f"Final tally {mine} {theirs}" in text(sheet_html(context, match))
    assert f"with bonuses {mine} : {theirs}" in str(history.listing.get_state())


def test_a_settlement_shows_the_bonus_in_force(context):
    def said(rules, hand, move):
        sheet = settlement_scene(stacked_match(hand, rules).play(move).deal).sheet
        return " ".join(context.word(line) for line in (sheet.title, *sheet.lines))

    assert "10 + 6 − 2 = 14" in said(CLASSIC, MAY_KNOCK, "knock Kd")
    assert "20 + 26 = 46" in said(CLASSIC, GIN_IN_HAND, "knock Kd")
    big = said(house_rules(STANDARD, big_gin_bonus=31), ELEVEN, "knock Js")
    assert big.startswith("Big Gin!") and "all eleven" in big and "31 + 26 = 57" in big


def test_straight_gin_has_no_knock_button():
    view = stacked_match(MAY_KNOCK, STRAIGHT).deal.view(0)

    assert [control.id for control in view_scene(view).controls] == ["discard", "gin"]


def test_the_rule_reference_gives_the_rules_in_force(context):
    classic = text(
        RuleReference(context, rules=house_rules(CLASSIC, limit=7, next_dealer="loser")).page.value
    )
    straight = text(RuleReference(context, rules=STRAIGHT).page.value)

    for said in ("20 + defender", "10 + the difference", "limit is 7", "adds 20", "adds 100", "the loser of"):
        assert said in classic
    assert not re.search("25|150|Oklahoma|spade", classic)
    assert "There is no knocking" in straight and not re.search("[Uu]ndercut|may knock", straight)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_rule_reference_can_word_any_rules(store, lang):
    context = Context(store, lang)
    for rules in map(any_rules, range(40)):
        page = RuleReference(context, rules=rules).page.value
        assert f"{rules.gin_bonus} + " in page and f" {rules.target} " in page and "None" not in page


def test_the_editor_keeps_house_rules_through_its_other_dials(context):
    editor = PositionEditor(context, lambda: None)
    editor.load(EXAMPLES["late"].view)
    editor.house.unfold()
    type_in(editor.house.form, gin_bonus="20", limit="6")
    assert (editor.view.knock_limit, editor.rules.control.label) == (6, "Custom: ≤ 6")
    assert "rules: standard, gin 20\nlimit: 6\n" in editor.text.control.value

    editor.rules.control.value = "4"
    assert (editor.house.form.rules, editor.view.knock_limit) == (house_rules(OKLAHOMA, gin_bonus=20), 4)

    editor.house.form.presets.choose("guide")
    assert (editor.house.form.rules, editor.view.knock_limit) == (OKLAHOMA, 4)
    editor.buttons["undo"].click()
    assert editor.house.form.rules.gin_bonus == 20


def test_the_calculator_settles_by_house_rules_and_takes_eleven_cards_for_big_gin(context):
    calculator = Calculator(context=context)
    calculator.house.unfold()
    calculator.house.form.presets.choose("classic")
    assert calculator.showdown.points == -14
    calculator.fields["upcard"].control.value = "7s"
    assert calculator.showdown.points == -28
    type_in(calculator.house.form, spades_double=False, big_gin_bonus="40")
    assert calculator.showdown.points == -14

    calculator.fields["knocker"].control.value = "8s 9s Ts Js 4c 4d 4h Ac 2c 3c 6h"
    assert "settle only if they all meld" in calculator.problem.value
    calculator.fields["knocker"].control.value = ELEVEN
    calculator.fields["upcard"].control.value = ""
    assert "40 + 26 = 66" in text(calculator.result.value)
