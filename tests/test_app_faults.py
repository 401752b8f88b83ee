"""The whole app without a browser: a failing store, forged messages, hidden cards and a long history."""

import json
import re
import sqlite3
from html import unescape
from types import SimpleNamespace

import pytest
from faults import FAULTS
from ipywidgets.widgets.widget import _instances
from played import played_match
from stacked import MAY_KNOCK, stacked_match

from gin_core.analysis.assess import forget
from gin_core.app.store import Store
from gin_core.app.store.database import VERSION
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_core.text import say
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.review_tabs import TABS
from gin_widgets.shell import SCREENS, App

pytestmark = pytest.mark.few_worlds


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr("gin_widgets.kit.chart._rendered", lambda *_: b"<svg/>")
    monkeypatch.setattr("gin_widgets.play.screen.paced", lambda choose, _: choose())


@pytest.fixture(autouse=True)
def no_handler_fails(data_dir):
    yield
    logged = "".join(log.read_text(encoding="utf-8") for log in data_dir.glob("*.log"))
    assert "Traceback" not in logged


class Tab:
    """An `App`, and every widget made since: the browser gets them all, displayed or not."""

    def __init__(self, store):
        self._earlier = set(_instances)
        self.app = App(Context(store, "en"))
        self.context, self.play = self.app.context, self.app.screens["play"]
        self.context.wait()

    def widgets(self):
        return [widget for name, widget in _instances.items() if name not in self._earlier]

    def states(self):
        states = (json.dumps(each.get_state(), default=repr, sort_keys=True) for each in self.widgets())
        return sorted(re.sub(r"IPY_MODEL_\w+", "", state) for state in states)

    def do(self, action, *arguments):
        self.context.guard(action)(*arguments)
        self.context.wait()

    def visit_every_page(self):
        for name in SCREENS:
            self.do(self.app.nav.choose, name)
            for tab in TABS if name == "review" and name in self.app.screens else ():
                self.do(self.app.screens[name].tabs.choose, tab)
        self.do(self.app.nav.choose, "play")

    def says(self, key, **facts):
        shown = [each.value for each in self.widgets() if isinstance(each, ui.Html)]
        return say(key, "en", **facts) in unescape(
            " ".join([self.context.page.notice.get("html", ""), *shown])
        )


@pytest.fixture
def saved(store):
    return store.start(stacked_match(MAY_KNOCK), level="novice")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_move_that_cannot_be_saved_says_why_and_works_once_the_store_does(store, saved, fault):
    tab = Tab(store)
    with FAULTS[fault](store):
        tab.do(tab.play.table.press, "discard", "Kd")

        assert tab.says(f"store.{fault}", path=str(store.path), found=VERSION + 1, supported=VERSION)
        assert tab.play.game.match == saved.match
        tab.visit_every_page()

    tab.do(tab.play.table.press, "discard", "Kd")
    assert str(store.current().match.deal.moves[2]) == "discard Kd"


@pytest.mark.parametrize("fault", ["locked", "newer"])
def test_a_page_opened_on_an_unreadable_store_says_why_and_recovers_by_itself(store, saved, fault):
    with FAULTS[fault](store):
        tab = Tab(store)
        assert tab.says(f"store.{fault}", path=str(store.path), found=VERSION + 1, supported=VERSION)

    tab.do(tab.context.page.receive, {"type": "ping"})
    assert (tab.play.game.match, tab.play.alert.shown) == (saved.match, False)


@pytest.mark.parametrize("content", [b"not a database" * 100, b""], ids=["overwritten", "emptied"])
def test_a_store_damaged_in_mid_match_is_set_aside_and_play_starts_afresh(store, saved, content):
    tab = Tab(store)
    store.path.write_bytes(content)

    tab.do(tab.play.table.press, "discard", "Kd")
    [aside] = store.path.parent.glob("*.damaged-*")
    assert tab.says("store.damaged", path=str(aside))

    tab.do(tab.context.page.receive, {"type": "ping"})
    assert tab.play.game.saved == store.current() != saved


JUNK = [None, True, -1, 10**30, 0.5, "<b>", [], [["As"]], {"a": None}]
FIELDS = ["action", "cards", "event", "id", "index", "key", "serial", "type"]
FORGED = [
    *({"method": "custom", "content": junk} for junk in JUNK),
    *({"method": "custom", "content": dict.fromkeys(FIELDS, junk)} for junk in JUNK),
    *(
        {"method": "update", "state": state}
        for state in ({"children": []}, {"disabled": True}, {"state": {}}, {"html": ""}, {"value": {"a": 1}})
    ),
    {"method": "update", "state": None},
    {"method": "delete"},
    {},
]


def deliver(widget, data):
    widget.comm.handle_msg({"content": {"data": data}, "buffers": []})


def test_forged_and_malformed_messages_change_no_widget_and_nothing_stored(store, saved):
    tab = Tab(store)
    tab.visit_every_page()
    serial = tab.play.table.state["serial"]
    clicks = [
        {"serial": serial, "action": "discard", "cards": ["5d"]},  # Alin's card
        {"serial": serial, "action": "discard", "cards": ["6h"]},  # just taken
        {"serial": serial, "action": "discard", "cards": ["Kd", "9s"]},
        {"serial": serial, "action": "gin", "cards": ["Kd"]},
        {"serial": serial, "action": "draw", "cards": []},
        {"serial": serial, "action": "deck", "cards": []},
        {"serial": serial - 1, "action": "discard", "cards": ["Kd"]},
    ]
    before = store.path.read_bytes(), tab.states()

    for widget in tab.widgets():
        for data in FORGED:
            deliver(widget, data)
    for click in clicks:
        deliver(tab.play.table, {"method": "custom", "content": click})
    deliver(tab.context.page, {"method": "custom", "content": {"type": "answer", "id": 1, "index": 0}})
    tab.context.wait()

    changed = [state[:300] for state in set(tab.states()) - set(before[1])]
    assert (changed, store.path.read_bytes() == before[0]) == ([], True)


def test_with_every_aid_on_no_widget_depends_on_a_hidden_card_or_the_seed(data_dir, monkeypatch):
    monkeypatch.setattr("gin_widgets.analyzer.play_on.secrets", SimpleNamespace(randbits=lambda _: 1))
    monkeypatch.setattr("gin_core.app.store.profile.time", SimpleNamespace(time=lambda: 1e9))
    deck = stacked_match(MAY_KNOCK).deal.deck
    other = (*deck[-10:], *deck[10:21], *deck[:10], *reversed(deck[21:-10]))
    states = []
    for seed, cards in enumerate((deck, other)):
        forget()
        store = Store(data_dir, f"profile {seed}")
        store.start(Match.start(STANDARD, seed=seed, deck=cards).play("pass").play("take"), level="strong")
        tab = Tab(store)
        tab.do(tab.play.help.choose, "both")
        tab.do(tab.play.table.press, "hint")
        at_table = []
        for topic in ("reading", "moves", "melds", "outs", "knock"):
            tab.do(tab.play.panels.topic.choose, topic)
            at_table += tab.states()
        tab.do(tab.app.settings.click)
        tab.do(tab.app.go, "review")
        tab.do(tab.app.screens["review"].tabs.choose, "progress")
        tab.do(tab.app.go, "play")
        tab.do(tab.play.panels.to_screen.click)
        assert tab.app.current == "analyze" and store.current().marks
        at_table += tab.states()
        tab.do(tab.app.screens["analyze"].board.press, "play_on")
        states.append(at_table + tab.states())

    assert states[0] == states[1]


def test_history_and_progress_read_no_more_rows_of_a_longer_history(store, saved, monkeypatch):
    match, rows = played_match(1, deals=1), []

    def rows_read_with(more):
        for _ in range(more):
            store.add_imported(match, level="novice")
        tab = Tab(store)
        rows.clear()
        tab.do(tab.app.go, "review")
        tab.do(tab.app.screens["review"].tabs.choose, "progress")
        return len(rows)

    row = sqlite3.Row
    monkeypatch.setattr(sqlite3, "Row", lambda *columns: rows.append(1) or row(*columns))

    assert rows_read_with(12) == rows_read_with(48) > 10
