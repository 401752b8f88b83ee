"""Styles as people meet them: in the verdict, at the table, in a review and on the progress page."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from gin_core import STANDARD, bot, explain, knock_or_wait, parse_position, play_match, read_style
from gin_core.analysis.opponents import LEVELS, STYLES, nearest
from gin_core.analysis.queries import with_styles
from gin_core.app.cli import main
from gin_core.app.game import Game
from gin_core.app.store.records import import_record
from gin_core.app.store.reviews import opponents_faced
from gin_core.app.store.styles import own_deals
from gin_core.charts.plans import overview_chart, plan_chart
from gin_core.formats.record import format_record
from gin_core.reasons import opponents
from gin_core.rules.match import Match
from gin_core.text import paragraph
from gin_widgets.analyzer import KnockPanel
from gin_widgets.panels.html.knock import verdict_html
from gin_widgets.play import PlayScreen
from gin_widgets.review.match import MatchReview
from gin_widgets.review.progress import ProgressPage

LATE = Path(__file__).parent / "cases/positions/late-high.txt"
VIEW = parse_position(LATE.read_text("utf-8"))
DIVIDING = LATE.parents[1] / "advice/panel-knocks-hint-waits.txt"  # A short search divides the styles.
DIVIDED = parse_position(DIVIDING.read_text("utf-8"))
FACED = (*STYLES, "strong")


@pytest.fixture(scope="module")
def matches():
    """A quick knocker, in the person's seat, against one who waits for Gin."""
    return [play_match((bot("quick"), bot("patient")), STANDARD, seed=seed) for seed in range(4)]


def test_the_page_the_command_and_the_api_give_each_style_one_verdict(context, capsys):
    wanted = {name: knock_or_wait(DIVIDED, opponent=name).verdict for name in FACED}

    panel = KnockPanel(DIVIDED, context=context)
    context.wait()
    main(["analyze", str(DIVIDING), "--json"])

    shown = dict(re.findall(r'data-style="(\w+)">[^<]*<b class="is-(\w+)"', panel.verdict.value))
    assert shown == (wanted if len(set(wanted.values())) > 1 else {})
    assert json.loads(capsys.readouterr().out)["knock_or_wait"]["by_style"] == wanted


def with_verdicts(*verdicts):
    result = knock_or_wait(VIEW, worlds=128)
    by_style = {name: replace(result, verdict=verdict) for name, verdict in zip(FACED, verdicts, strict=True)}
    return replace(result, by_style=by_style)


@pytest.mark.parametrize("verdicts", ["wait wait wait wait", "close wait wait wait", "knock close wait wait"])
def test_there_is_one_answer_and_the_styles_show_only_where_they_differ(verdicts):
    html = verdict_html(with_verdicts(*verdicts.split()), "en")

    front = html.partition("<details")[0].striptags()
    shown = re.findall(r'data-style="\w+">[^<]*<b class="is-(\w+)"', html)
    assert "Don't knock yet" in front and not re.search("depends|can't tell|Quick|Patient", front)
    assert ("</details>" in html.partition("gin-by-style")[2]) == verdicts.startswith("close")
    assert shown == (verdicts.split() if len(set(verdicts.split())) > 1 else [])


def test_a_saved_chart_names_the_verdict_against_each_style():
    *_, result = with_styles(knock_or_wait(DIVIDED, worlds=128))

    for figure in (overview_chart(result), plan_chart(result, "points", captioned=True)):
        words = "".join(each.get_text() for each in figure.findobj(lambda each: hasattr(each, "get_text")))
        assert all(
            f"{name}：" in re.sub(r"\s", "", words) for name in ("急着敲", "照攻略打", "爱等Gin", "高手")
        )


@pytest.mark.parametrize(
    ("faced", "habit"), [("quick", "as soon as he may"), ("patient", "hold out for Gin")]
)
def test_a_note_on_the_opponent_names_his_own_habit(faced, habit):
    assessed = knock_or_wait(VIEW, worlds=64, opponent=faced).ranking

    assert habit in paragraph([opponents._in_general(assessed, "habit")], "en")


def test_one_menu_has_the_levels_and_the_styles_and_says_how_a_style_plays(context):
    screen = PlayScreen(context, pace=0)
    settings = screen.settings
    context.wait()
    assert [option["id"] for option in settings.opponent.state["options"]] == [*LEVELS, "friend", *STYLES]
    assert screen.game.level == "novice" and not settings.about.value

    with context.lock:
        settings.opponent.choose("patient")
    context.wait()

    assert Game(context.store).level == "patient" and "never knocks" in settings.about.value
    with context.lock:
        settings.opponent.choose("strong")
    assert screen.game.level == "strong" and not settings.about.value


def played(store, matches):
    for match in matches:
        store.start(match, level="patient", replacing=store.current())


def test_the_expert_adapts_to_the_persons_finished_deals_and_to_no_imported_ones(store, matches, monkeypatch):
    played(store, matches)
    import_record(store, format_record(matches[0], ("you", "老王")).encode())
    store.start(Match.start(STANDARD, seed=1), level="expert", replacing=store.current())
    asked = []
    monkeypatch.setattr("gin_core.bots.settled", lambda view, facing, workers: asked.append(facing) or 1 / 0)

    with pytest.raises(ZeroDivisionError):
        Game(store).opponent_choice()()

    deals = [deal for match in matches for deal in match.deals]
    assert own_deals(store) == deals[-40:]
    assert asked == [read_style(deals, seat=0)] and asked[0].early > 0.7


def test_the_progress_page_tells_people_their_own_style(context, matches, monkeypatch):
    monkeypatch.setattr("gin_widgets.review.progress.catch_up", lambda store: iter([0]))
    page = ProgressPage(context, lambda *case: None, lambda habit: None)
    page.folds["style"].unfold()
    for history, said in (([], "After 10 deals"), (matches, "You seem to knock at nearly every chance")):
        played(context.store, history)
        with context.lock:
            page.enter()
        context.wait()
        assert said in page.own_style.value


def test_an_imported_opponent_is_judged_by_his_earlier_deals_under_that_name(store, matches):
    names = ("老王'; --", "老王'; --", "老王'; --", "老李")
    saved = [
        import_record(store, format_record(match, ("you", name)).encode())
        for match, name in zip(matches, names, strict=True)
    ]

    first, _, third, other = (opponents_faced(store, each) for each in saved)

    assert first[0] == other[0] == "strong"
    assert third[0] == read_style([*matches[0].deals, *matches[1].deals]) and nearest(third[-1]) == "patient"


def test_the_review_of_an_imported_match_says_what_was_seen(context, matches, monkeypatch):
    monkeypatch.setattr("gin_widgets.review.match.review_match", lambda *_: iter([{}]))
    review, count = MatchReview(context, lambda: None, print), len(matches[0].deals)

    with context.lock:
        review.show(import_record(context.store, format_record(matches[0], ("you", "<b>老王")).encode()))

    assert (
        f"In the last {count} deals he had 0 knocks" in review.heading.note.value
        and "<b>老王" not in review.heading.note.value
    )


def test_a_style_says_what_it_saw_and_when_that_is_too_little(matches):
    deals = [deal for match in matches for deal in match.deals][:20]
    read = read_style(deals)

    seen = f"最近 20 副，他敲了 0 次，Gin 了 {read.gins} 次，至少有 {read.passed} 副能敲没敲。"
    assert explain(read) == f"{seen}看起来他很少敲，爱等 Gin。"
    assert "还看不准" in str(read_style(deals[:3])) and "leans towards Strong" in str(read_style(deals[:3]))
