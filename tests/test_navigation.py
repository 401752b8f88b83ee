"""`context.go` passes a screen only the keywords that it names."""

import ast
from inspect import Parameter, signature
from pathlib import Path

import pytest

from gin_widgets.shell import SCREENS, App, screen_named

ROOT = Path(__file__).parents[1]


@pytest.fixture
def app(context, store):
    store.set_setting("side_panels", False)
    return App(context)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_misspelt_keyword_fails_before_anything_changes(app, context, monkeypatch, compiled):
    monkeypatch.setattr(context.engine, "ready", lambda: compiled)
    address = context.page.address

    for name in SCREENS:
        with pytest.raises(TypeError, match="lessson"):
            context.go(name, lessson="bait")

    assert (app.current, list(app.screens), context.page.address) == ("play", ["play"], address)


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_takes_a_page_and_swallows_no_keyword(name):
    parameters = signature(screen_named(name).enter).parameters

    assert "page" in parameters
    assert Parameter.VAR_KEYWORD not in {parameter.kind for parameter in parameters.values()}


def test_every_keyword_written_in_a_call_of_go_is_one_that_its_screen_takes():
    journeys = []
    for path in (ROOT / "widgets").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            function, *arguments = (
                call.args if ast.unparse(call.func) == "partial" else [call.func, *call.args]
            )
            if ast.unparse(function).split(".")[-1] == "go" and arguments:
                name = getattr(arguments[0], "value", None)
                journeys += [(name, word.arg) for word in call.keywords if word.arg and name in SCREENS]

    assert ("learn", "lesson") in journeys and ("analyze", "back") in journeys
    assert not [
        (name, word) for name, word in journeys if word not in signature(screen_named(name).enter).parameters
    ]
