"""A position or a drill from a rival's deal keeps his name and assumes him, and he is on offer for others."""

import json
import warnings
from pathlib import Path

import pytest
from played import one_seat

from gin_core import knock_or_wait
from gin_core.analysis.opponents import nearest
from gin_core.app.store.records import import_record
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.rivalry import style_shown
from gin_core.app.store.rivals import merge, rival_named, rivals
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.analyzer import AnalyzerScreen
from gin_widgets.analyzer.assumption import SETTING
from gin_widgets.panels import knock
from gin_widgets.panels.cast import Cast
from gin_widgets.shell import App
from gin_widgets.table.scene import Intent

from .rivalries import met, sent

LATE = EXAMPLES["late"].view
SAMPLE = Path(__file__).parents[1] / "cases/analyzer-opponent-1.json"


@pytest.fixture(autouse=True)
def no_grading_or_charts(monkeypatch):
    monkeypatch.setattr("gin_widgets.review.match.review_match", lambda *_, **__: iter([{}]))
    monkeypatch.setattr("gin_widgets.kit.chart._rendered", lambda *_: b"")


def from_his_deal(context, saved, button="review.analyze"):
    """Open the person's last move of the first deal in the review, and press one of its buttons."""
    app = App(context)
    deal = saved.match.deals[0]
    step = max(at for at, each in enumerate(deal.positions()[:-1]) if each.to_move == 0)
    with context.lock:
        app.go("review", match=saved.id)
        replay = app.screens["review"].page.replay
        replay.go(step)
        replay.comment._handlers[f"{button}-0-{step}"]()
    context.wait()
    return app.screens["analyze"]


def test_a_position_from_his_deal_has_his_name_and_style_in_every_topic_and_after_a_reload(context):
    first, *_ = met(context.store, "<i>老王")
    style = style_shown(context.store, rivals(context.store)[0])
    screen = from_his_deal(context, first)
    with context.lock:
        screen.edit.click()

    for topic in ("moves", "outs", "reading", "knock"):
        with context.lock:
            screen.topic.choose(topic)
        context.wait()
        assert screen.panels[topic].opponent == style
        assert "Alin" not in sent(screen).replace("'heading': 'Alin'", "")
        assert "&lt;i&gt;老王" in sent(screen.board)
    assert nearest(style) == "patient" and "hold out for Gin" in screen.about_him.value
    again = AnalyzerScreen(context)
    assert (again.assumption.opponent, again.assumption.cast.name) == (style, "<i>老王")


def test_playing_on_from_his_deal_is_against_him(context):
    first, *_ = met(context.store, "老王")
    play_on = from_his_deal(context, first, "onward.play_on").play_on

    assert play_on._partner.level == style_shown(context.store, rivals(context.store)[0])
    assert "老王" in sent(play_on.table) and "老王" in play_on.tally.value and "Alin" not in sent(play_on)


def test_he_can_be_assumed_in_any_position_and_then_a_level_again(context):
    met(context.store, "老王")
    rival, screen = rivals(context.store)[0], AnalyzerScreen(context, position=LATE)
    panel, style = screen.panels["knock"], style_shown(context.store, rival)
    with context.lock:
        screen.enter()
        panel.level.choose(f"rival-{rival.id}")
    context.wait()
    assert [each["label"] for each in panel.level.state["options"]][:2] == ["老王", "Novice"]
    assert panel.result.gap == knock_or_wait(LATE, opponent=style).gap != knock_or_wait(LATE).gap

    with context.lock:
        screen._ask(Intent("play_on"))
        assert screen.play_on._partner.level == style
        screen.play_on._intent(Intent("back"))
        panel.level.choose("novice")
    context.wait()
    assert panel.result.opponent == "novice" and "老王" not in sent(screen.board)


def test_with_too_few_deals_he_keeps_his_name_and_the_page_says_whom_it_assumes(context, careless):
    screen = from_his_deal(context, import_record(context.store, one_seat(careless).encode()))

    assert screen.assumption.opponent == "strong" and "老王" in sent(screen.board)
    assert screen.assumption.faced is None
    assert "Too few deals have been seen to know how 老王 plays" in screen.about_him.value


def test_a_rival_who_has_been_merged_away_is_no_longer_assumed(context):
    met(context.store, "Ann", seeds=[0]), met(context.store, "Bob", seeds=[1])
    context.store.set_setting(SETTING, json.loads(SAMPLE.read_text("utf-8")))
    screen = AnalyzerScreen(context, position=LATE)
    screen.assumption.restore()
    assert screen.assumption.cast == Cast.of(rival_named(context.store, "Ann"))

    merge(context.store, *reversed(rivals(context.store)))
    with context.lock:
        screen.enter()
    assert (screen.assumption.chosen, screen.assumption.cast) == ("strong", Cast())


def test_a_drill_from_his_deal_is_against_him_and_the_next_fresh_one_is_not(context, careless):
    import_record(context.store, one_seat(careless).encode())
    list(catch_up(context.store))
    met(context.store, "老王")
    app = App(context)
    with context.lock:
        app.go("review", kind="mine")
        practice = app.screens["review"].page
        assert practice.puzzle._drill.opponent == style_shown(context.store, rivals(context.store)[0])
        assert "老王" in sent(practice.puzzle.table) and "Alin" not in sent(practice)
        practice.enter("daily")
        assert "老王" not in sent(practice)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("$a^$<b>", True),
        ("陶喆😀", False),
        *(
            pytest.param(name, name == "老王", marks=pytest.mark.full_only)
            for name in ("老王", "_bob", "W" * 40)
        ),
    ],
)
def test_a_chart_has_his_name_as_text_or_where_it_cannot_the_opponent(context, name, drawn):
    from matplotlib.text import Text

    from gin_core.charts.style import render

    met(context.store, name, seeds=[0])
    result = knock_or_wait(LATE, opponent=style_shown(context.store, rivals(context.store)[0]))
    with warnings.catch_warnings(action="error"):
        figure = knock._figure(result, "race", name, "zh", captioned=True)
        svg = render(figure, "svg")
    said = "".join(text.get_text() for text in figure.findobj(Text)).replace("\n", "")

    assert (name in said, "对手先敲牌" in said) == (drawn, not drawn)
    assert "阿林" not in said and b"<b>" not in svg
