"""A reviewed match speaks of the person who sat opposite, and his name stays text."""

import re
from html import unescape

import pytest

from gin_core.app.store.records import import_record
from gin_core.formats.record import format_record
from gin_core.rules.match import Match
from gin_widgets.review import ReviewScreen


def sent(widget):
    """Yield every piece of HTML that a widget and those within it have sent to the browser."""
    state = getattr(widget, "state", {})
    yield from (state[part] or "" for part in ("html", "score", "caption", "prompt") if part in state)
    yield from (state.get("sheet") or {}).get("lines", ())
    yield from (html for part in ("html", "value") if isinstance(html := getattr(widget, part, None), str))
    for child in getattr(widget, "children", ()):
        yield from sent(child)


def whole_review(context, store, careless, name):
    """Return the HTML of the list of matches, and of every step of the review."""
    record = format_record(Match(0, careless.deals[:1]), ("you", name))
    saved, screen = import_record(store, record.encode()), ReviewScreen(context)
    with context.lock:
        screen.enter()
        screen.enter(match=saved.id)
    html = []
    for step in range(len(careless.deals[0].moves) + 1):
        with context.lock:
            screen.page.replay.go(step)
        context.wait()
        html += sent(screen)
    return "\n".join(html)


@pytest.mark.parametrize("name", ["<iframe src=x>", '" onclick="f()', "{0} &amp; {rival}"])
def test_a_hostile_name_is_shown_as_it_was_typed(context, store, careless, name):
    html = whole_review(context, store, careless, name)
    text = unescape(re.sub("<[^>]*>", "", html))

    assert name not in html
    assert f"{name} is known to hold" in text and f"{name}'s turn" in text
    assert "Alin" not in text


def test_a_person_with_no_name_is_the_opponent(context, store, careless):
    text = unescape(whole_review(context, store, careless, "opponent"))

    assert "The opponent is known to hold" in text and "the opponent's are green" in text
    assert "Alin" not in text
