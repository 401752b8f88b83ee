"""A rival's page, sparring in his style, and going on with a match against him."""

import shutil
from collections import deque
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from friends import meet
from played import one_seat, played_match

from gin_core import assess
from gin_core.analysis.budget import usual_worlds
from gin_core.analysis.opponents import MODELS, nearest
from gin_core.analysis.styles import sized_up
from gin_core.app.entry.notes import Notes
from gin_core.app.game import Game
from gin_core.app.store import Store
from gin_core.app.store.progress import read_progress
from gin_core.app.store.records import export_record, import_record
from gin_core.app.store.reviews import opponents_faced
from gin_core.app.store.rivalry import imitation_of, score_against, style_shown, unfinished_against
from gin_core.app.store.rivals import rename, rivals
from gin_core.formats.record import format_record, parse_record
from gin_core.rules.match import Match
from gin_core.text import paragraph
from gin_core.tutor.counterplay import find_tip, situation_of
from gin_core.tutor.forecasts import WORLDS, Forecast, forecasts
from gin_widgets.shell import App

from .rivalries import match_against, met, sent

RELEASED = Path(__file__).parents[1] / "cases/released/cad0460/data"


@pytest.fixture
def app(context):
    return App(context)


def last(steps):
    return deque(steps, maxlen=1)[0]


def deals_of(style, matches=3):
    return [deal for seed in range(matches) for deal in match_against(style, seed).deals]


def open_page(app, address):
    with app.context.lock:
        app._follow_address(address)
    app.context.wait()
    return app.screens["review"].page


def answer(context, index):
    context.page.receive({"type": "answer", "id": context.page.question["id"], "index": index})


def test_a_match_stored_by_the_last_release_under_a_name_is_a_rivals(tmp_path):
    store = Store(shutil.copytree(RELEASED, tmp_path / "data"))
    against = [each for each in store.history() if each.players == ("you", "老王")]

    (rival,) = rivals(store)
    assert rival.name == "老王"
    assert score_against(store, rival).played == sum(each.deals_finished for each in against) > 0


def test_the_score_is_that_of_the_deals(store):
    met(store, "老王"), met(store, "老李", "quick", [0])
    results = [deal.result for deal in deals_of("patient")]
    score = score_against(store, rivals(store)[1])

    for seat in (0, 1):
        assert score.matches[seat] == sum(match_against("patient", n).winner == seat for n in range(3))
        assert score.deals[seat] == sum(result.winner == seat for result in results)
        assert score.points[seat] == sum(max(0, result.points_for(seat)) for result in results)
    assert score.played == len(results)


def test_a_match_with_a_friend_counts_from_each_side_and_cannot_be_entered_into(store):
    guest, match = Store(store.path.parent, "guest"), played_match(4, deals=2)
    mine, _ = meet(store, guest, match)
    assert unfinished_against(store, rivals(store)[0]) is None
    mine.resign()

    host_sees, guest_sees = (score_against(each, rivals(each)[0]) for each in (store, guest))
    assert (host_sees.matches, host_sees.points) == ((0, 1), match.scores)
    assert (guest_sees.matches, guest_sees.points) == ((1, 0), match.scores[::-1])


@pytest.mark.few_worlds
def test_a_forecast_is_the_analyzers_figure_before_the_knock_and_is_set_beside_the_result():
    deals = deals_of("patient", 1)
    knocks = [at for at, deal in enumerate(deals) if deal.result.knocker == 0 and deal.result.ending != "gin"]
    views = {at: deals[at].positions()[-2].view(0) for at in knocks}
    worlds = min(WORLDS, usual_worlds())
    judged = [
        assess(views[at], worlds=worlds, opponent=sized_up(deals[:at], 1)).candidate(deals[at].moves[-1])
        for at in knocks
    ]
    found = last(forecasts(deals))

    assert found["undercuts"].times == len(knocks) > 2 and found["waits"].times == 0
    assert found["undercuts"].actual == sum(deals[at].result.ending == "undercut" for at in knocks)
    assert found["undercuts"].expected == pytest.approx(sum(x.outcomes["lost_to_undercut"] for x in judged))
    assert found["points"].expected == pytest.approx(sum(each.points for each in judged))


@pytest.mark.few_worlds
def test_a_deal_in_which_a_knock_was_passed_up_is_forecast_once():
    deals = [deal.mirrored() for deal in deals_of("patient")]
    views = ((deal, each.view(0)) for deal in deals for each in deal.positions())
    waited = {deal for deal, view in views if view.my_turn and view.can_knock and view.least_deadwood}
    found = last(forecasts(deals))

    assert found["waits"].times == len(waited) > found["waits"].expected > 0 == found["undercuts"].times
    assert found["waits"].actual == sum(deal.result.winner == 0 for deal in waited)


@pytest.mark.parametrize(
    ("forecast", "said"),
    [
        (Forecast(14, 3.2, 2.1, 4), "你敲了 14 次，预计被反敲 3 次，实际 4 次。对得上：光凭运气就能差 ±3。"),
        (
            Forecast(14, 3.2, 2.1, 7),
            "你敲了 14 次，预计被反敲 3 次，实际 7 次。比预计的多，超出了运气的范围（±3）。",
        ),
        (Forecast(2, 0.1, 0.1, 2), "你敲了 2 次，预计被反敲 0 次，实际 2 次。次数太少，还说明不了什么。"),
    ],
)
def test_a_forecast_says_whether_luck_explains_the_difference(forecast, said):
    assert paragraph(forecast.in_words("undercuts")) == said


@pytest.mark.full_only
@pytest.mark.parametrize(
    ("style", "situation", "usual"), [("novice", "middle", "loses"), ("patient", "late", "less")]
)
def test_the_tip_is_what_his_style_changes_and_the_judge_agrees_on_its_example(style, situation, usual):
    tip = last(find_tip(MODELS[style], deals_of(style)))

    assert (tip.situation, tip.knock, tip.special) == (situation, False, True)
    assert tip.in_words()[1].facts["usually"].key == f"rival.usually_{usual}"
    assert situation_of(tip.example) == situation
    assert assess(tip.example, opponent=MODELS[style]).knock_or_wait.verdict == "wait"


@pytest.mark.full_only
def test_against_sound_play_the_tip_is_the_persons_own_lapse_or_none():
    deals = deals_of("strong", 5)
    tip = last(find_tip("strong", deals))

    assert not (tip.special or tip.knock) and tip.lapses == tip.chances >= 3
    assert "right against Strong too" in paragraph(tip.in_words(), "en")
    assert last(find_tip("strong", deals[:2])) is None


def test_his_page_has_an_address_and_says_what_is_known_with_his_name_as_text(app):
    met(app.context.store, "<b>{rival}")
    page = open_page(app, "review/rival/1")
    shown = sent(page)

    assert app._address == "review/rival/1" and "&lt;b&gt;{rival}" in page.title.value
    for said in ("hold out for Gin", "Undercuts in your", "only where all his cards are known", "points (±"):
        assert said in shown
    with app.context.lock:
        page.tip._handlers["example"]()
        assert app.screens["analyze"].assumption.opponent == style_shown(app.context.store, page.rival)
        app.screens["analyze"].back.click()
    assert app._address == "review/rival/1"
    roster = open_page(app, "review/rival/99")
    assert app._address == "review/rivals" and "&lt;b&gt;{rival}" in roster.listing.html


def test_with_few_deals_there_is_no_tip_but_his_known_cards_are_graded(app, careless):
    record = format_record(Match(0, careless.deals[:1]).from_seat(1), ("you", "老王"))
    import_record(app.context.store, record.encode())
    page = open_page(app, "review/rival/1")

    assert "too early to tell; it takes at least 9 more" in page.tip.html
    assert "From the 1 deal in which all his cards are known" in page.grading.value
    assert page.habits.book.seat == 1 and page.habits.book.mistakes[0].turn == 3


def test_renaming_him_to_anothers_name_asks_and_then_merges(app):
    for seed, name in enumerate(("老王", "老玉")):
        import_record(app.context.store, one_seat(played_match(seed, deals=1), ("you", name)).encode())
    page = open_page(app, "review/rival/2")
    with app.context.lock:
        page.naming.name.control.value = "老 王"
        page.naming.save.click()
        assert len(rivals(app.context.store)) == 2
        answer(app.context, 0)

    assert app._address == "review/rival/1" and "In 2 deals" in page.score.value


def test_alin_spars_in_his_style_from_the_menu_and_after_a_reload(context):
    store = context.store
    met(store, "<老王>")
    style, screen = imitation_of(store, rivals(store)[0]), App(context).screens["play"]
    with context.lock:
        screen.settings.opponent.choose("like-1")
        screen.leave()

    assert Game(store).opponent == style and nearest(style) == "patient"
    assert context.word(screen.table.scene.opponent.note) == "Like <老王>"
    assert "hold out for Gin" in screen.settings.about.value
    rename(store, rivals(store)[0], "王")
    assert Game(store).opponent.name == "王"


def test_a_sparring_match_is_played_and_graded_in_his_style_and_counts_for_no_level(store, tmp_path):
    met(store, "老王")
    game, style = Game(store, seed=1), imitation_of(store, rivals(store)[0])
    game.new_match(level=style)
    saved = store.save(replace(game.saved, match=match_against("patient", 5)))
    back = import_record(Store(tmp_path), export_record(saved)[1].encode())

    assert set(opponents_faced(store, saved)) == {style}
    assert read_progress(store, "table").levels == [] and score_against(
        store, rivals(store)[0]
    ).played == len(deals_of("patient"))
    assert (back.imitation.shares, back.imitation.deals) == (style.shares, style.deals)


@pytest.mark.parametrize(("chosen", "matches"), [(0, 1), (1, 2)])
def test_saving_a_deal_against_him_asks_whether_it_goes_on_with_the_unfinished_match(app, chosen, matches):
    context, two = app.context, parse_record(one_seat(played_match(4, deals=2))).match
    import_record(context.store, format_record(Match(0, two.deals[:1]), ("you", "老王")).encode())
    page = open_page(app, "review/enter")
    with context.lock:
        assert not page.offer.shown
        page.match.known._handlers["against-1"]()
        assert "Your match with 老王" in unescape(sent(page.offer))
        page._act(lambda desk: desk.note(Notes.of(two.deals[1])))
        page.result.more.click()
        assert score_against(context.store, rivals(context.store)[0]).played == 1
        answer(context, chosen)

    entered = [each for each in context.store.history() if each.imported]
    assert len(entered) == matches and not page.offer.shown
    assert (entered[0].scores == two.scores) == (matches == 1)
