"""Habits, rivals, workbooks, homework and a friend's table, without a browser: a monkey, and hidden cards."""

import random
import re
from base64 import b64encode
from functools import partial
from html import unescape
from types import SimpleNamespace

import ipywidgets
import pytest
from company import BOOK, fidget, friend_after_a_match, friend_at_table, set_homework, somebody
from habitual import add_graded, matches
from stacked import MAY_KNOCK, stacked_match
from test_app_faults import Tab, hurry, no_handler_fails  # noqa: F401

from gin_core import STANDARD, format_workbook
from gin_core.analysis import budget
from gin_core.analysis.assess import forget
from gin_core.app.reach import LINK
from gin_core.app.store import Store
from gin_core.app.store.rivalry import imitation_of
from gin_core.app.store.workbooks import add_workbook
from gin_core.rules.match import Match
from gin_widgets.classroom.remote import Remote
from gin_widgets.kit import ui
from gin_widgets.kit.listing import Listing
from gin_widgets.panels.pictures import PictureButton
from gin_widgets.panels.upload import Upload
from gin_widgets.table.card_table import CardTable

pytestmark = pytest.mark.full_only
TEXTS = ["", "007", "老王", "=1+1", "<img src=x> {0} $", "K♦ 10♠", "长" * 600, format_workbook(BOOK)]
STEPS = ["forward", "back", "next", "previous", "first", "last", "leave"]


@pytest.fixture(autouse=True)
def shared_and_quick(monkeypatch):
    monkeypatch.setenv(budget.VARIABLE, "96")
    monkeypatch.setenv(LINK, "http://192.0.2.1:8866/?token=abcdefgh")


def furnish(store):
    """Give a profile a habit, a rival, a workbook and homework. Return him, and the address of each page."""
    add_graded(store, matches(yields=True))
    mine, _ = friend_after_a_match(store)
    rival, book = mine.seat.friend(), add_workbook(store, BOOK).id
    homework = set_homework(store).id
    return rival, [
        *("review/progress", "review/rivals", f"review/rival/{rival.id}", f"review/{mine.own_match()}"),
        *(f"analyze/book-{book}", f"ask/book-{book}", f"ask/slides-{book}", f"homework/book-{homework}"),
        "play",
    ]


def follow(tab, address):
    tab.do(tab.context.page.receive, {"type": "address", "address": address})


def on_show(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from on_show(child)


def presses_of(widget, rng):
    """Return each thing that a person could do to a widget."""
    if isinstance(widget, ui.Button):
        return [widget.click]
    if isinstance(widget, ui.Switch):
        return [partial(setattr, widget, "value", not widget.value)]
    if isinstance(widget, (ipywidgets.Text, ipywidgets.Textarea)):
        return [partial(setattr, widget, "value", rng.choice(TEXTS))]
    if isinstance(widget, CardTable):
        cards = rng.sample(list(widget.scene.clickable), min(1, len(widget.scene.clickable)))
        return [partial(widget.press, each.id, *cards * each.needs_cards) for each in widget.scene.controls]
    messages = []
    if isinstance(widget, ui.Choice):
        messages = [{"index": rng.randrange(len(widget.state["options"]) or 1)}]
    elif isinstance(widget, Listing):
        messages = [{"key": unescape(key)} for key in re.findall('data-key="([^"]*)"', widget.html)]
    elif isinstance(widget, Remote) and widget.words:
        messages = [{"step": step} for step in STEPS]
    elif isinstance(widget, Upload):
        messages = [{"base64": b64encode(rng.choice(TEXTS).encode()).decode()}]
    return [partial(widget.receive, message) for message in rng.sample(messages, min(6, len(messages)))]


def press(tab, rng):
    page = tab.context.page
    if question := page.question:
        index = rng.randrange(len(question["labels"]))
        page.receive({"type": "answer", "id": question["id"], "index": index})
    else:
        shown = on_show(tab.app.screens[tab.app.current])
        rng.choice(
            [each for widget in shown for each in presses_of(widget, rng)] or [tab.app.settings.click]
        )()


@pytest.mark.parametrize("who", ["teacher", "pupil"])
def test_no_press_on_an_inner_page_breaks_it(who, store, record_property):
    """Half of the presses come before the last one's work is done."""
    rng, store = random.Random(who), store if who == "teacher" else somebody(store, "")
    _, addresses = furnish(store)
    _, friend = friend_at_table(store, stacked_match(MAY_KNOCK))
    tab, rounds, each = Tab(store), 4, 12

    for address in addresses * rounds:
        follow(tab, address)
        for _ in range(each):
            with tab.context.lock:
                press(tab, rng)
            fidget(friend, rng)
            if rng.random() < 0.5:
                tab.do(tab.context.page.receive, {"type": "ping"})
            assert tab.context.page.notice.get("tone") != "bad", (address, tab.context.page.notice)
    tab.context.wait()
    follow(tab, "learn")

    counts = f"{len(addresses) * rounds * each} presses from {len(addresses)} pages"
    record_property(f"Monkey at the widgets, as a {who}", counts)


def look_everywhere(tab, addresses):
    """Yield at each page, and after each of its buttons that could tell of the deal in play."""
    for address in ("review", *addresses):
        follow(tab, address)
        yield
        for widget in list(on_show(tab.app.screens[tab.app.current])):
            if isinstance(widget, PictureButton):
                tab.do(widget.click)
            elif isinstance(widget, Listing):
                for key in re.findall('data-key="(drill-[^"]*)"', widget.html):
                    tab.do(widget.receive, {"key": key})
        yield
    tab.do(tab.play.table.press, "keep")
    follow(tab, "analyze")
    yield


@pytest.mark.parametrize("opposite", ["a friend", "an imitation"])
def test_in_mid_deal_no_inner_page_depends_on_a_hidden_card_or_the_seed(opposite, data_dir, monkeypatch):
    monkeypatch.setattr("gin_widgets.drills.practice.secrets", SimpleNamespace(randbits=lambda _: 1))
    monkeypatch.setattr("gin_core.app.store.profile.time", SimpleNamespace(time=lambda: 1e9))
    deck = stacked_match(MAY_KNOCK).deal.deck
    other = (*deck[-10:], *deck[10:21], *deck[:10], *reversed(deck[21:-10]))
    seen = []
    for seed, cards in enumerate((deck, other)):
        forget()
        store = Store(data_dir / str(seed))
        rival, addresses = furnish(store)
        match = Match.start(STANDARD, seed=seed, deck=cards).play("pass").play("take")
        if opposite == "a friend":
            friend_at_table(store, match)
        else:
            store.start(
                match, level="strong", imitation=imitation_of(store, rival), replacing=store.current()
            )
        tab, sent = Tab(store), []
        monkeypatch.setattr(tab.context.page, "send", lambda *message, sent=sent: sent.append(message))
        states = [set(tab.states()) for _ in look_everywhere(tab, addresses)]
        follow(tab, "learn")
        seen.append((states, [each for each in sent if each[0]["type"] != "reveal"]))

    (first, sent), (second, sent_again) = seen
    for one, another in zip(first, second, strict=True):
        assert not one ^ another
    assert sent == sent_again and [each for each in sent if each[0]["type"] == "pictures"]
