"""Pictures and the worksheet, asked for on the page."""

from dataclasses import replace

import pytest

from gin_core.app.store.workbooks import add_workbook
from gin_core.rules.workbook import Item, Workbook
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.analyzer import AnalyzerScreen


@pytest.fixture
def sent(context, monkeypatch):
    """The messages that carry files to the browser."""
    messages = []
    monkeypatch.setattr("gin_widgets.kit.chart._rendered", lambda *_: b"<svg/>")
    monkeypatch.setattr(
        context.page, "send", lambda said, files=None: files and messages.append((said, files))
    )
    return messages


def test_any_position_gives_two_pictures_unless_it_has_changed_meanwhile(context, sent):
    screen = AnalyzerScreen(context, position=EXAMPLES["take"].view)
    with context.lock:
        screen.pictures.click()
        assert screen.pictures.description == "Drawing…"
        screen.editor.load(replace(EXAMPLES["take"].view, scores=(5, 0)))
    context.wait()
    assert not sent and screen.pictures.description == "Save as pictures"

    screen.pictures.click()
    context.wait()

    [(said, files)] = sent
    assert said["names"] == ["position-question.png", "position-answer.png"]
    assert [file[:4] for file in files] == [b"\x89PNG"] * 2


def test_a_workbook_prints_and_its_item_is_drawn_with_its_words(context, sent):
    item = Item(EXAMPLES["take"].view, "a/b", note="𠮷")
    saved = add_workbook(context.store, Workbook("Week: 3", [item]))
    screen = AnalyzerScreen(context)
    screen.enter(page=f"book-{saved.id}")

    for button in (screen.print, screen.pictures):
        with context.lock:
            button.click()
            button.click()
        context.wait()

    (printed, [pdf]), (drawn, _) = sent
    assert printed["name"] == "gin-Week-3.pdf" and pdf.startswith(b"%PDF")
    assert drawn["names"][0] == "01-a-b-question.png"
    assert "𠮷" in drawn["note"] and "𠮷" in context.page.notice["html"]
    assert screen.print.description == "Print (PDF)"
