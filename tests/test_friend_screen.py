"""A friend's table, in two whole apps that are driven as their browsers would drive them."""

import os
import random
import re
import time
from functools import partial

import pytest
from faults import FAULTS, execute
from friends import meet, put
from stacked import ALIN, MAY_KNOCK, stacked_match
from test_app_faults import FORGED, Tab, deliver
from test_play_screen import answer, beat, press, words

from gin_core.app import presence
from gin_core.app.reach import LINK
from gin_core.app.store import Store, tables
from gin_core.app.store.rivals import set_profile_name
from gin_core.rules.match import Match
from gin_core.rules.variants import OKLAHOMA, STANDARD
from gin_core.text import say
from gin_widgets.kit.context import Context
from gin_widgets.play import PlayScreen
from gin_widgets.play.friend_scenes import Friend

pytestmark = pytest.mark.few_worlds
SHARED = "http://192.168.1.7:8866/?token=0123456789abcdef"


@pytest.fixture(autouse=True)
def served(monkeypatch, data_dir):
    monkeypatch.setenv(LINK, SHARED)
    monkeypatch.setattr(random, "SystemRandom", partial(random.Random, 1))
    monkeypatch.setattr("gin_widgets.play.screen.paced", lambda choose, _: choose())
    yield
    assert "Traceback" not in "".join(log.read_text(encoding="utf-8") for log in data_dir.glob("*.log"))


@pytest.fixture
def guest(data_dir):
    return Store(data_dir, "guest")


def opened(store):
    store.set_setting("side_panels", False)
    screen = PlayScreen(Context(store, "en"))
    screen.context.wait()
    return screen


@pytest.fixture
def pair(store, guest):
    """Ann has eleven cards, and may knock."""
    meet(store, guest, stacked_match(MAY_KNOCK))
    set_profile_name(store, "Ann")
    set_profile_name(guest, "<b>Bo")
    screens = opened(store), opened(guest)
    for screen in (*screens, screens[0]):
        beat(screen)
    return screens


def do(screen, action, *arguments):
    screen.context.guard(action)(*arguments)
    screen.context.wait()


def actions(screen):
    return [control.id for control in screen.table.scene.controls]


def link_on(screen):
    return re.search('data-invite="(.*?)"', screen.seating.friends.page.body.children[0].value)[1]


def test_an_invitation_is_under_the_rules_chosen_and_its_guest_brings_the_host_to_the_table(store, guest):
    alone = store.start(stacked_match(MAY_KNOCK), level="casual")
    host = opened(store)
    do(host, host.settings.opponent.choose, "friend")
    do(host, host.settings.variant.choose, "oklahoma")
    start, _, code = link_on(host).partition("&amp;invite=")

    assert start == SHARED.replace("/?", "/join?") and host.table.scene.hand is None
    assert "data:image/png" in host.seating.friends.page.body.children[0].value
    tables.accept(guest, code)
    beat(host)

    assert (host.game.match.variant, host.seating.inviting, len(host.table.scene.hand.cards)) == (
        OKLAHOMA,
        None,
        10,
    )
    do(host, host.settings.opponent.choose, "casual")
    assert (host.game.saved, host.context.page.question) == (alone, {})


@pytest.mark.parametrize(
    ("variables", "sentence", "has_link"),
    [
        ({LINK: "http://127.0.0.1:8866/"}, "not_shared", True),
        ({LINK: ""}, "not_shared", False),
        ({LINK: "", "JUPYTERHUB_USER": "ann"}, "not_under_hub", False),
    ],
)
def test_where_no_phone_can_come_it_says_why(store, monkeypatch, variables, sentence, has_link):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    screen = opened(store)

    do(screen, screen.settings.opponent.choose, "friend")

    html = screen.seating.friends.page.body.children[0].value
    assert say(f"friend.{sentence}", "en").split("'")[0] in html
    assert ("data-invite" in html, "<img" in html) == (has_link, False)
    do(screen, screen.seating.friends.page.back.click)
    assert (screen.settings.opponent.value, len(screen.table.scene.hand.cards) >= 10) == ("novice", True)


def test_an_invitation_cancelled_in_one_tab_is_put_away_in_the_other(store):
    first, second = opened(store), opened(store)
    for screen in (first, second):
        do(screen, screen.settings.opponent.choose, "friend")
    assert link_on(first) == link_on(second)

    do(first, first.seating.friends.page.withdraw.click)
    beat(second)

    assert second.seating.inviting is None and second.table.scene.hand


def test_the_address_of_an_invitation_finds_the_guest_who_came_while_the_phone_was_locked(store, guest):
    first = Tab(store)
    first.do(first.context.page.receive, {"type": "address", "address": "friend"})
    address = first.context.page.address["place"]
    table = tables.accept(guest, address.removeprefix("friend/"))

    again = Tab(store)
    again.do(again.context.page.receive, {"type": "shown", "address": address})

    assert (again.play.game.table, again.play.seating.inviting) == (table, None)
    assert again.context.page.address["place"] == ""


def test_the_table_names_the_friend_and_says_whose_turn_it_is(pair):
    ann, bo = pair
    assert [screen.context.page.news for screen in pair] == ["Your turn", ""]

    press(ann, "discard", "Kd")
    beat(bo)

    assert [screen.context.page.news for screen in pair] == ["", "Your turn"]
    assert ann.table.state["prompt"] == "&lt;b&gt;Bo&#39;s turn…"
    assert "Ann took 6♥ and discarded K♦" in words(bo)
    assert "Alin" not in words(bo).replace("Back to Alin", "")
    bo.context.set_language("zh")
    assert bo.context.page.news == "轮到你了"


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Maximilian Alexander", "Maximilian…"),
        ("隔壁三单元五楼的王大爷", "隔壁三单元…"),
        ("王大爷的老伴", None),
    ],
)
def test_a_long_name_is_cut_short_in_sentences(name, short):
    assert Friend(name, True).name == (short or name)


def test_the_other_is_there_only_while_his_browser_shows_the_table(pair, data_dir):
    ann, bo = pair

    def seen():
        beat(ann)
        return ann.table.state["cards"]["opponent"]["note"]

    assert seen() == "Here"
    for mark in (data_dir / presence.FOLDER).iterdir():
        os.utime(mark, (time.time() - 60,) * 2)
    press(ann, "discard", "Kd")
    do(bo, bo._catch_up)  # as his kernel does by itself
    bo.context.page.receive({"type": "ping", "hidden": True})
    assert seen() == "Away" and "who is away" in ann.table.state["prompt"]
    beat(bo)
    assert seen() == "Here"
    do(bo, bo.leave)
    beat(bo)
    assert (seen(), bo.context.page.news) == ("Away", "Your turn")


def test_an_undo_is_put_to_the_other_who_may_refuse(pair):
    ann, bo = pair
    press(ann, "discard", "Kd")
    for reply, moves in (("Refuse", 3), ("Agree", 2)):
        press(ann, "undo")
        assert "Waiting for" in ann.table.state["prompt"]
        beat(bo)
        question = bo.context.page.question
        assert question["labels"][question["escape"]] == "Refuse"

        answer(bo, reply)
        beat(ann)

        assert len(ann.game.deal.moves) == moves
        assert ("said no" in ann.context.page.notice["html"]) == (reply == "Refuse")


def test_a_request_outlasts_a_reload_and_goes_when_it_is_withdrawn(pair, guest):
    ann = pair[0]
    do(ann, ann.settings.variant.choose, "oklahoma")
    bo = opened(guest)
    assert "Oklahoma 150" in bo.context.page.question["html"]

    press(ann, "withdraw")
    beat(bo)

    assert (bo.context.page.question, bo.game.match.variant) == ({}, STANDARD)


def test_after_a_resignation_no_hand_is_shown_down_and_both_can_play_again(pair):
    ann, bo = pair
    press(bo, "resign")
    press(ann, "discard", "Kd")
    beat(bo)
    answer(bo, "Resign")
    beat(ann)

    assert "resigned. You won" in ann.table.state["sheet"]["title"] and actions(ann) == ["again"]
    assert not [card for card in ALIN.split() if f'"{card}"' in words(ann)]
    press(ann, "again")
    beat(bo)
    answer(bo, "Agree")
    beat(ann)
    assert ann.game.view.my_turn and ann.game.saved.winner is None


def test_those_who_have_played_pick_each_other_by_name(pair):
    ann, bo = pair
    press(ann, "resign")
    answer(ann, "Resign")
    for screen in pair:
        do(screen, screen.seating.across.leave.click)
    [option] = [each["id"] for each in ann.settings.opponent.state["options"] if each["label"] == "<b>Bo"]

    do(ann, ann.settings.opponent.choose, option)
    beat(bo)

    assert bo.context.page.news == "Ann is waiting for you at the table." and bo.game.table is None
    do(bo, bo.seating.friends.call.children[1].children[0].click)
    answer(bo, "Agree")
    beat(ann)
    assert ann.game.match == bo.game.match.from_seat(1) and ann.game.saved.winner is None


@pytest.mark.parametrize("name", FAULTS)
def test_a_failing_store_holds_the_move_back_and_play_goes_on_once_it_works(pair, store, name):
    ann, bo = pair
    with FAULTS[name](store):
        press(ann, "discard", "Kd")
        beat(bo)
        assert ann.context.page.notice["tone"] == "bad" and len(ann.table.scene.hand.cards) == 11

    press(ann, "discard", "Kd")
    beat(bo)

    assert bo.game.view.my_turn and not bo.alert.shown


def test_a_shared_match_that_no_longer_replays_gives_way_to_a_new_one(pair, store):
    execute(store, "UPDATE deals SET moves = 'draw'")
    execute(store, "UPDATE matches SET revision = 1")

    for screen in pair:
        beat(screen)

    assert pair[0].game.match == pair[1].game.match.from_seat(1) and not pair[0].game.deal.moves


def test_when_the_store_is_set_aside_each_is_back_with_alin(pair, store):
    store.path.write_bytes(b"")

    for screen in pair:
        beat(screen)

    assert [(screen.game.table, "hint" in actions(screen)) for screen in pair] == [(None, True)] * 2


def test_a_real_table_is_each_ones_own_choice_and_the_help_against_alin_is_kept(store, guest):
    meet(store, guest, stacked_match(MAY_KNOCK))
    store.set_setting("coach", True)
    ann = opened(store)
    assert [option["id"] for option in ann.help.state["options"]] == ["asked", "real"]

    do(ann, ann.help.choose, "real")
    assert "yours to remember" in words(ann)
    do(ann, ann.help.choose, "asked")
    do(ann, ann.seating.across.leave.click)

    assert ann.help.value == "coach" and ann.coach.on


def test_whatever_help_was_chosen_no_widget_depends_on_the_others_cards_or_the_seed(data_dir):
    deck = stacked_match(MAY_KNOCK).deal.deck
    other = (*deck[-10:], *deck[10:21], *deck[:10], *reversed(deck[21:-10]))
    store, guest, states = Store(data_dir, "a" * 32), Store(data_dir, "b" * 32), []
    store.set_setting("coach", True)
    game = meet(store, guest)[0]
    for seed, cards in enumerate((deck, other)):
        put(game, Match.start(STANDARD, seed=seed, deck=cards).play("pass").play("take"))
        tab = Tab(store)
        play = tab.play
        assert actions(play) == ["discard", "knock", "gin", "resign", "undo", "rules"]

        for action in ("hint", "weigh"):
            tab.do(play.table.press, action)
        tab.do(play.table.press, "why_not", "Kd")
        for control in (play.panels.opener, play.panels.to_screen):
            deliver(control, {"method": "custom", "content": {"event": "click"}})
        tab.do(play.panels.topic.choose, "moves")
        assert tab.app.current == "play" and not any(panel.view for panel in play.panels.panels.values())
        assert play.panels.layout.display == "none" and not play.coach.on
        tab.do(tab.app.go, "review")
        states.append(tab.states())

    assert states[0] == states[1]
    assert not [profile for profile in game.table.profiles if profile in "".join(states[0])]


def test_forged_messages_cannot_move_or_consent_for_the_other_seat(store, guest):
    theirs = meet(store, guest, stacked_match(MAY_KNOCK))[1]
    theirs.undo()
    tab = Tab(guest)
    table, before = tab.play.table, theirs.saved
    clicks = [
        {"action": action, "cards": cards, "seat": 0, "serial": table.state["serial"]}
        for action in ("discard", "knock", "gin", "draw", "take", "pass", "next", "deck", "agree", "replay")
        for cards in ([], ["Kd"], ["5d"])
    ]

    for widget in tab.widgets():
        for data in FORGED:
            deliver(widget, data)
    for click in clicks:
        deliver(table, {"method": "custom", "content": click})
    for number in range(20):
        deliver(
            tab.context.page, {"method": "custom", "content": {"type": "answer", "id": number, "index": 0}}
        )
    tab.context.wait()

    assert theirs.seat.is_current(before) and '"Kd"' not in "".join(tab.states())


def test_each_reviews_his_own_copy_of_the_deal(store, guest):
    meet(store, guest, stacked_match(MAY_KNOCK))[0].play("knock Kd")
    tab = Tab(guest)

    tab.do(tab.play.table.press, "review")

    page = tab.app.screens["review"].page
    assert page.saved.id == guest.history()[0].id and page.saved.match.scores == (29, 0)
    tools = page.heading.seat, page.heading.add, page.heading.correct
    assert [each.layout.display for each in tools] == [None, "none", "none"]


def test_the_analyzer_declines_ones_own_hand_until_the_deal_is_over(store, guest):
    game = meet(store, guest, stacked_match(MAY_KNOCK))[0]
    tab, view = Tab(store), game.view

    tab.do(partial(tab.app.go, "analyze", view=view))
    screen = tab.app.screens["analyze"]
    assert screen.editor.problem.key == "friend.hand_in_play" and not any(
        panel.view for panel in screen.panels.values()
    )

    game.play("knock Kd")
    tab.do(tab.app.go, "analyze")
    assert screen.editor.view.hand == view.hand
