"""The 对局 screen, driven as a browser would drive it."""

import json
import re
import threading

import pytest
from played import played_match
from stacked import ALIN, GIN_IN_HAND, MAY_KNOCK, stacked_match

from gin_core.app.store import Store, StoreError
from gin_core.bots import LEVELS, Bot
from gin_core.rules.match import Match
from gin_core.rules.moves import Phase
from gin_core.rules.notation import as_cards
from gin_core.rules.variants import OKLAHOMA, STANDARD
from gin_widgets.kit.context import Context
from gin_widgets.play import PlayScreen

pytestmark = pytest.mark.few_worlds


@pytest.fixture
def sit(store):
    """Opens a tab, on `match` if one is given. The analysis is hidden, as for unaided play."""
    screens = []
    store.set_setting("side_panels", False)

    def sit(match=None):
        if match:
            store.start(match, level="novice")
        screens.append(PlayScreen(Context(lang="en"), pace=0))
        screens[-1].context.wait()
        return screens[-1]

    yield sit
    for screen in screens:
        screen.context.wait()
        assert "went wrong" not in screen.context.page.notice.get("html", "")


def press(screen, *click):
    screen.table.press(*click)
    screen.context.wait()


def answer(screen, label):
    page = screen.context.page
    page.receive({"type": "answer", "id": page.question["id"], "index": page.question["labels"].index(label)})
    screen.context.wait()


def beat(screen):
    screen.context.page.receive({"type": "ping"})
    screen.context.wait()


def words(widget):
    """All the text that a widget and its children send to the browser."""
    own = json.dumps(
        [getattr(widget, name, "") for name in ("value", "state")], ensure_ascii=False, default=str
    )
    return re.sub("<[^>]*>", "", own) + "".join(map(words, getattr(widget, "children", ())))


def test_alin_answers_a_discard_with_a_whole_turn_which_is_logged(sit):
    screen = sit(stacked_match(MAY_KNOCK, alin="5d 7d 9d Jh 8c Tc Qs Ks 4s 2h"))

    press(screen, "discard", "Ac")

    view = screen.game.view
    assert (view.my_turn, view.phase) == (True, Phase.DRAW)
    assert f"Alin drew and discarded {view.pile[-1].pretty}" in words(screen)
    assert screen.table.state["caption"].endswith("Turn 2")


def test_no_hidden_card_is_on_the_screen_until_the_deck_is_asked_for(sit):
    screen = sit(stacked_match(MAY_KNOCK))
    hidden = [*as_cards(ALIN), *screen.game.deal.stock]
    assert not [card for card in hidden if f'"{card}"' in words(screen) or card.pretty in words(screen)]

    press(screen, "knock", "Kd")
    press(screen, "deck")

    assert "".join(card.pretty for card in screen.game.deal.stock) in words(screen)


@pytest.mark.parametrize(
    ("label", "last"), [("Go Gin", "knock Kd"), ("Pass it up", "discard Js"), ("Cancel", "take")]
)
def test_passing_up_gin_asks_first(sit, label, last):
    screen = sit(stacked_match(GIN_IN_HAND))

    press(screen, "discard", "Js")
    answer(screen, label)

    assert str(screen.game.deal.moves[:3][-1]) == last


@pytest.mark.parametrize(("label", "variant"), [("Keep playing", STANDARD), ("Abandon and start", OKLAHOMA)])
def test_changing_the_rules_in_mid_match_asks_first(sit, label, variant):
    screen = sit(stacked_match(MAY_KNOCK))

    screen.settings.variant.choose("oklahoma")
    answer(screen, label)

    assert (screen.game.match.variant, screen.settings.variant.value) == (variant, variant.name)


def test_the_last_settlement_comes_before_the_result_of_the_match(sit, store):
    screen = sit(played_match(1))
    assert screen.table.state["sheet"]["title"] == "Knock! You scored 45"

    press(screen, "result")
    assert screen.table.state["sheet"]["title"] == "You won the match!"

    press(screen, "again")
    assert [match.status for match in store.history()] == ["playing", "finished"]


def test_a_hint_selects_its_card_and_makes_the_match_practice(sit):
    screen = sit(stacked_match(GIN_IN_HAND))

    press(screen, "hint")

    assert screen.table.state["cards"]["marks"]["Kd"] == "hint"
    assert screen.table.state["selection"]["cards"] == ["Kd"]
    assert "Practice" in screen.table.state["badges"]


def test_a_second_tab_follows_the_first_and_its_stale_click_is_refused(sit, store):
    first, clicked, idle = sit(stacked_match(MAY_KNOCK)), sit(), sit()
    press(first, "knock", "Kd")

    press(clicked, "discard", "Js")
    beat(idle)

    assert "another tab" in clicked.context.page.notice["html"]
    assert first.table.state["cards"] == clicked.table.state["cards"] == idle.table.state["cards"]
    assert store.current().match.scores == (0, 29)


def test_a_question_left_open_in_a_stale_tab_plays_nothing(sit, store):
    first, second = sit(stacked_match(GIN_IN_HAND)), sit()
    press(second, "discard", "Js")
    press(first, "undo")

    answer(second, "Go Gin")

    assert store.current().match.deal.result is None


def test_alin_waits_for_a_failing_store_and_moves_once_it_works(sit, monkeypatch):
    def full(*_):
        raise StoreError("store.full", path="here")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", full)
        screen = sit(stacked_match(MAY_KNOCK).play("discard Kd"))
        assert screen.alert.shown
        assert "disk is full" in words(screen.alert)

    beat(screen)

    assert not screen.game.opponent_to_move
    assert not screen.alert.shown


def test_the_lessons_are_offered_until_declined(sit):
    screen = sit()
    assert screen.offer.step.screen == "learn"

    screen.offer.children[1].children[1].click()

    assert sit().offer.step.screen == "review"


def test_playing_on_to_a_second_deal_answers_the_offer_of_lessons(sit):
    screen = sit(stacked_match(MAY_KNOCK).play("knock Kd"))

    press(screen, "next")

    assert screen.offer.step.screen == "review"
    assert sit().offer.step.screen == "review"


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_chosen_before_the_first_move_keeps_the_cards_and_is_named_on_the_table(sit, store, level):
    screen = sit(Match.start(STANDARD, seed=13))
    hand = screen.game.view.hand

    screen.settings.opponent.choose(level)
    screen.context.wait()

    assert (store.current().level, screen.game.view.hand) == (level, hand)
    assert screen.table.state["cards"]["opponent"]["note"] == level.title()
    assert screen.game.view.my_turn


def test_the_table_answers_while_alin_thinks_and_an_undo_drops_his_move(sit, monkeypatch):
    screen, thinking, done = sit(stacked_match(MAY_KNOCK)), threading.Event(), threading.Event()
    before = screen.game.deal

    def slow(_bot, view):
        thinking.set()
        done.wait(60)
        return view.legal_moves()[0]

    monkeypatch.setattr(Bot, "choose", slow)
    screen.table.press("discard", "Kd")
    assert thinking.wait(60)
    screen.table.press("undo")
    done.set()
    screen.context.wait()

    assert screen.game.deal == before
    assert "Practice" in screen.table.state["badges"]


def test_whoever_may_knock_is_one_click_from_the_chart_even_with_the_analysis_hidden(sit):
    screen = sit(stacked_match(MAY_KNOCK))
    knock = screen.panels.knock
    assert knock.result is None

    press(screen, "weigh")

    assert knock.result.view == screen.game.view
    assert "<img" in knock.charts["points"].picture.value
    assert not screen.game.saved.practice

    press(screen, "discard", "Kd")

    assert not any(panel.view for panel in screen.panels.panels.values()), "that was for one position"
    assert screen.help.value == "asked" and screen.context.setting("side_panels") is False


def test_a_deal_and_a_match_each_lead_to_their_review(sit):
    screen, visits = sit(played_match(1)), []
    screen.context.navigate = lambda name, **payload: visits.append((name, payload))

    for control in ("review", "result", "review_match"):
        press(screen, control)

    match, last = screen.game.saved.id, len(screen.game.match.deals) - 1
    assert visits == [("review", {"match": match, "deal": last}), ("review", {"match": match})]


def test_the_line_on_what_to_do_next_can_start_a_match_against_the_next_level(sit):
    screen = sit()

    screen.enter(level="casual")

    assert screen.game.level == "casual" and screen.offer.shown
