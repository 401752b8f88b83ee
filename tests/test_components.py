"""The context, the background runner and the shared components."""

import threading

import pytest

from gin_core.app.session import LOG_FILE
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context


@pytest.fixture
def context():
    return Context()


def test_a_change_of_language_rewords_the_page_and_is_remembered(context):
    button, paragraph = ui.Button(context, "play.undo", print), ui.Paragraph(context, "table.gin_only")
    assert button.description == "撤回"

    context.set_language("en")

    assert (button.description, Context().lang) == ("Undo", "en")
    assert "Gin only" in paragraph.value


def test_a_handlers_exception_reaches_the_page_and_the_log(context, data_dir):
    ui.Button(context, "play.undo", lambda: 1 / 0).click()

    assert "ZeroDivisionError" in context.page.notice["html"]
    assert "Traceback" in (data_dir / LOG_FILE).read_text(encoding="utf-8")


def test_the_browser_cannot_rewrite_a_component(context):
    button = ui.Button(context, "play.undo", print)
    button.disabled = True
    row, switch = ui.Row(button), ui.Switch(context, "play.hint", False, print)

    for widget in (button, row, switch):
        widget.set_state({"disabled": False, "children": [], "description": "<b>", "value": "yes"})

    assert (button.disabled, row.children, switch.description, switch.value) == (
        True,
        (button,),
        "提示",
        False,
    )


def test_a_question_is_answered_once_and_only_while_it_is_the_one_on_show(context):
    answers = []
    context.ask("play.offer", {"play.offer_yes": lambda: answers.append("first"), "shell.cancel": None})
    first = context.page.question["id"]
    context.ask("play.offer", {"play.offer_yes": lambda: answers.append("second"), "shell.cancel": None})
    second = context.page.question["id"]

    for asked in (first, second, second):
        context.page.receive({"type": "answer", "id": asked, "index": 0})

    assert answers == ["second"]


def test_a_replaced_job_falls_silent(context):
    results, started, go_on = [], threading.Event(), threading.Event()
    runner = context.runner()
    runner.start(lambda: (started.set(), go_on.wait()), results.append)
    started.wait()

    runner.start(lambda: "latest", results.append)
    go_on.set()
    context.wait()

    assert results == ["latest"]


def test_a_progressive_job_delivers_its_first_and_last_results(context):
    results = []

    context.runner().start(lambda: iter(range(100)), results.append, lambda: results.append("done"))
    context.wait()

    assert (results[0], *results[-2:]) == (0, 99, "done")


def test_under_voila_no_result_is_delivered_before_the_page_can_hear_of_it(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.13")
    context, delivered = Context(), threading.Event()
    context.runner().start(delivered.is_set, lambda _result: delivered.set())
    assert not delivered.wait(0.1)

    context.page.receive({"type": "shown"})
    context.wait()

    assert delivered.is_set()
