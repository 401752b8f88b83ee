"""The settings, 实战模式, and what a page does when it learns where and on what it was opened."""

import json
import re
from base64 import b64decode
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import pytest
from stacked import MAY_KNOCK, stacked_match
from test_play_screen import press, words

from gin_core.app.store import StoreError
from gin_core.charts.style import new_figure
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_widgets.analyzer.play_on import PlayOn
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context
from gin_widgets.kit.preferences import PACES, Preferences
from gin_widgets.kit.preferences_panel import PreferencesPanel
from gin_widgets.play import PlayScreen
from gin_widgets.play.help import LEVELS, HelpMenu
from gin_widgets.shell import App

SAMPLE = json.loads((Path(__file__).parent / "cases" / "preferences-1.json").read_text(encoding="utf-8"))


def test_version_1_opens_whole():
    expected = Preferences(large_print=True, large_cards=True, four_colours=True, pace="slow")

    assert (Preferences.from_json(SAMPLE), expected.to_json()) == (expected, SAMPLE)


@pytest.mark.parametrize(
    "saved", [None, [], {**SAMPLE, "version": 2}, {"version": 1, "pace": [], "sounds": "no"}]
)
def test_settings_that_cannot_be_read_are_the_defaults(saved):
    assert Preferences.from_json(saved) == Preferences()


def test_the_settings_show_the_version_in_both_languages(store):
    context = Context(store, "zh")
    panel, number = PreferencesPanel(context, print), version("gin-tutor")
    assert f">版本 {number}<" in panel.version.value

    context.set_language("en")

    assert f">Version {number}<" in panel.version.value


def test_two_tabs_keep_each_others_settings(store):
    first, second = Context(store), Context(store)

    first.prefer(large_print=True)
    second.prefer(sounds=True)

    assert Context(store).page.effects == ["large_print", "sounds"]


@pytest.mark.parametrize(
    ("panels", "coach", "real", "level"),
    [
        (None, None, False, "analysis"),
        (True, False, False, "analysis"),
        (None, True, False, "both"),
        (False, True, False, "coach"),
        (False, None, False, "asked"),
        (True, False, True, "real"),
        (None, True, True, "real_coach"),
    ],
)
def test_the_released_versions_three_switches_open_as_one_level_of_help(store, panels, coach, real, level):
    saved = {"side_panels": panels, "coach": coach, "preferences": {**SAMPLE, "real_table": real}}
    for key, value in saved.items():
        store.set_setting(key, value)

    menu = HelpMenu(Context(store), print)

    assert [option["id"] for option in menu.state["options"] if option["chosen"]] == [level]
    assert menu.wanted == (panels is not False and not real, coach is True, real)
    assert {key: store.setting(key) for key in saved} == saved


def test_help_and_settings_chosen_in_one_tab_reach_another_at_its_next_beat(context, store):
    store.start(stacked_match(MAY_KNOCK).play("discard Kd").play("draw").play("discard Qs"), level="novice")
    screen, other = PlayScreen(context, pace=0), Context(store)
    menu, settings = HelpMenu(other, print), PreferencesPanel(context, print)

    for level in ("real", "both", "coach", "asked", "analysis"):
        menu.choose(level)
        context.page.receive({"type": "ping"})
        context.wait()

        wanted = LEVELS[level]
        assert (screen.help.value, screen.coach.on) == (level, wanted.coach)
        assert screen.table.state["cards"]["buried"] == wanted.real_table
        assert (screen.panels.panels["outs"].view is not None) == wanted.analysis

    other.prefer(large_print=True)
    context.page.receive({"type": "ping"})
    assert context.page.effects == ["large_print"] and settings.switches["large_print"].value


def test_a_choice_that_cannot_be_saved_still_holds_in_its_tab(store, monkeypatch):
    context = Context(store)
    menu = HelpMenu(context, print)
    monkeypatch.setattr(store, "set_setting", Mock(side_effect=StoreError("play.retry")))

    menu.choose("real")
    context.page.receive({"type": "ping"})

    assert menu.value == "real" and context.preferences.real_table


def test_turning_the_coach_off_from_its_slip_shows_in_the_menu(context, store):
    store.set_setting("coach", True)
    store.start(stacked_match(MAY_KNOCK), level="novice")
    screen = PlayScreen(context, pace=0)
    press(screen, "discard", "Ts")
    slip = screen.coach.state

    screen.coach.receive({"serial": slip["serial"], "index": slip["labels"].index("Turn the coach off")})

    assert (screen.help.value, screen.coach.on) == ("analysis", False)


def test_a_chart_on_show_is_drawn_again_with_larger_text_for_large_print(context):
    chart = ChartView(context, "empty")
    chart.show(lambda lang: new_figure("Points")[0])

    def width():
        context.wait()
        svg = b64decode(re.search('base64,([^"]*)', chart.picture.value)[1]).decode()
        return float(re.search(r'width="([\d.]+)pt"', svg)[1])

    usual = width()
    context.prefer(large_print=True)

    # The page stretches either to the same width.
    assert usual / width() == pytest.approx(17 / 14, abs=0.02)


def test_alin_keeps_the_pace_chosen_at_the_table_and_when_playing_on(context, store, monkeypatch):
    taken = []
    for module in ("play.screen", "analyzer.play_on"):
        monkeypatch.setattr(f"gin_widgets.{module}.paced", lambda work, pace: taken.append(pace) or work())
    store.set_setting("side_panels", False)
    store.start(match := stacked_match(MAY_KNOCK), level="novice")
    screen, trial = PlayScreen(context), PlayOn(context, print)
    monkeypatch.setattr(trial, "_count", lambda: None)
    trial.start(match.deal.view(0), "novice")

    for table, pace in ((screen.table, "slow"), (trial.table, "fast")):
        taken.clear()
        context.prefer(pace=pace)
        table.press("discard", "Kd")
        context.wait()
        assert taken == [PACES[pace]] * 2


def test_a_real_table_names_no_card_that_has_gone_until_the_deal_is_over(context, store):
    match = stacked_match(MAY_KNOCK)
    for move in ("discard Kd", "take", "discard Qs", "draw", "discard 6h", "draw", "discard 2h"):
        match = match.play(move)
    store.start(match, level="novice")
    screen = PlayScreen(context, pace=0)
    context.wait()

    def named(screen):
        text = words(screen)
        return {str(card) for card in match.deal.deck if f'"{card}"' in text or card.pretty in text}

    assert named(screen) >= {"Kd", "Qs", "6h"}
    screen.help.choose("real")
    screen = PlayScreen(Context(store, "en"), pace=0)
    screen.context.wait()
    assert named(screen) == {"2h", *map(str, screen.game.view.hand)}
    assert screen.table.state["cards"]["buried"] == 2
    assert not any(panel.view for panel in screen.panels.panels.values())

    press(screen, "draw")
    assert "Alin" not in screen.table.state["caption"]
    assert "weigh" not in [control.id for control in screen.table.scene.controls]

    press(screen, "knock", screen.game.view.plain_discard)
    assert "Alin took K♦" in words(screen)


def test_a_new_match_is_not_practice_for_the_ranked_moves_left_open(context, store):
    store.start(stacked_match(MAY_KNOCK), level="novice")
    screen = PlayScreen(context, pace=0)
    with context.lock:
        screen.panels.topic.choose("moves")
        assert screen.game.saved.practice
        # Another tab's new match, in which it is the person's turn to choose.
        store.start(Match.start(STANDARD, seed=13).play("pass"), level="novice", replacing=store.current())
        context.page.receive({"type": "ping"})
    context.wait()

    assert screen.panels.panels["outs"].view == screen.game.view
    assert not store.current().practice


@pytest.mark.parametrize(
    ("phone", "chosen", "analysed"), [(True, None, False), (True, True, True), (False, None, True)]
)
def test_a_phone_analyses_nothing_until_asked(store, monkeypatch, phone, chosen, analysed):
    searches = []
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.13")
    monkeypatch.setattr("gin_widgets.play.side.prepare", lambda *asked: searches.append(asked))
    store.set_setting("side_panels", chosen)
    store.start(Match.start(STANDARD, seed=13).play("pass"), level="novice")
    screen = PlayScreen(Context(store), pace=0)

    screen.context.page.receive({"type": "shown", "phone": phone})
    screen.context.wait()

    assert (bool(searches), screen.panels.panels["outs"].view is not None) == (analysed, analysed)
    assert store.setting("side_panels") == chosen


@pytest.mark.parametrize(
    ("address", "screen", "corrected"),
    [
        ("review", "review", "review"),
        ("play/rules", "play", "play/rules"),
        ("play/x", "play", ""),
        ("x", "play", ""),
    ],
)
def test_an_address_opens_its_screen_or_else_the_table(context, store, address, screen, corrected):
    store.set_setting("side_panels", False)
    app = App(context)

    context.page.receive({"type": "shown", "address": address})

    answer = context.page.address
    assert (app.current, answer["place"], answer["answering"]) == (screen, corrected, address)


def test_a_screen_has_its_place_in_the_history_before_it_has_opened(context, store, monkeypatch):
    store.set_setting("side_panels", False)
    app, told = App(context), []
    context.page.observe(
        lambda change: told.append((change.new["place"], change.new["answering"])), "address"
    )

    def enter(screen):
        told.append("opening")
        screen.context.locate("progress")

    monkeypatch.setattr("gin_widgets.review.ReviewScreen.enter", enter)

    app.go("review")

    assert told == [("review", None), "opening", ("review/progress", "review")]
