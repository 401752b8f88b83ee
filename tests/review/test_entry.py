"""录入牌局, driven from Python: every tap goes through the felt, which takes only what it offers."""

import json
import random
import re
from pathlib import Path

import pytest
from any_rules import any_rules
from entering import taps, turn_taps
from played import one_seat, played_match
from sizes import quick_first

from gin_core import OKLAHOMA, STANDARD, house_rules, parse_record
from gin_core.app.entry.desk import Desk
from gin_core.app.entry.draft import SETTING
from gin_core.app.entry.notes import Stage
from gin_core.app.store.mistakes import mistake_queue
from gin_core.app.store.progress import read_progress
from gin_core.app.store.records import export_record, import_record
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.rivalry import score_against
from gin_core.app.store.rivals import rivals
from gin_core.rules.match import Match
from gin_core.rules.moves import Action
from gin_widgets.entry import EntryPage
from gin_widgets.review import ReviewScreen

DEAL = played_match(138, deals=1).deal


@pytest.fixture
def page(context):
    return opened(context)


def opened(context):
    page = EntryPage(context, print, lambda match, deal: None)
    page.enter()
    return page


def tap(page, some):
    for action, card in some:
        before = page.desk.draft, page.table.scene.prompt
        page.table.press(action, *filter(None, [card]))
        assert (page.desk.draft, page.table.scene.prompt) != before, (action, card)


def enter(page, deal, **how):
    """Enter a deal with its result, and leave it ready to be saved."""
    tap(page, taps(deal, **how))
    if deal.result.knocker is not None:
        page.result.ending.choose(deal.result.ending)
        page.result.points.control.value = abs(deal.result.points_for(0))


def views(deal):
    return [before.view(0) for before in deal.positions()[:-1]]


def words(page):
    return page._context.word(page.table.scene.prompt)


@pytest.mark.parametrize("seed", quick_first(3, range(6)))
def test_a_match_is_entered_under_any_rules_and_stored_as_it_was_seen(page, store, seed):
    match = played_match(seed, any_rules(seed), deals=2)
    page.match.name.control.value = "老王"
    page.desk.change(rules=match.variant)

    for deal in match.deals:
        enter(page, deal, shown=seed % 2, face_down=seed % 3 == 0)
        page.result.more.click()

    (line,) = store.history()
    saved = store.load(line.id)
    assert (saved.players, saved.own, saved.match.scores) == (("you", "老王"), True, match.scores)
    assert [views(deal) for deal in saved.match.deals] == [views(deal) for deal in match.deals]
    assert parse_record(export_record(saved)[1]).match == saved.match
    assert store.current() is None


def test_a_turn_is_two_taps_but_for_a_pass_or_a_knock():
    actions = [event.action for event in DEAL.table.history]

    assert len(list(turn_taps(DEAL))) == len(actions) + actions.count(Action.KNOCK)


def test_only_possible_cards_are_on_offer(page):
    tap(page, list(taps(DEAL))[:12])

    for before, step in zip(DEAL.positions(), turn_taps(DEAL), strict=False):
        view, offered = before.view(0), set(page.table.scene.clickable)
        if view.my_turn and view.phase == "discard":
            assert offered == set(view.without(view.just_took))
        elif view.my_turn and view.phase == "draw":
            assert offered == {*view.unseen, view.pile[-1]}
        elif not view.my_turn and view.phase == "discard":
            assert offered == {*view.unseen, *view.opponent_has} - {before.table.just_took}
        tap(page, [step])


def test_it_can_be_left_after_any_tap_and_taken_up_again_with_its_undo(context):
    drafts = [opened(context).desk.draft]
    steps = taps(DEAL)
    for step in steps:
        page = opened(context)
        tap(page, [step, next(steps)] if step[0] == "knock" else [step])
        drafts.append(page.desk.draft)

    page = opened(context)
    assert page.desk.reading.stage == Stage.RESULT
    for draft in drafts[-2::-1]:
        page.table.press("undo")
        page = opened(context)
        assert page.desk.draft == draft


def correct(page, key):
    page.turns.receive({"key": key})


def test_correcting_an_earlier_turn_keeps_the_later_ones(page):
    right = list(taps(DEAL))
    at = next(at for at, step in enumerate(right) if step == ("draw", None)) + 1
    wrong = DEAL.stock[-1]
    tap(page, [*right[:at], ("pick", wrong), *right[at + 1 :]])
    number = next(n for n, turn in enumerate(page.desk.draft.notes.turns) if (Action.DISCARD, wrong) in turn)

    correct(page, f"turn-{number}")
    tap(page, right[at - 1 : at + 1])

    assert views(page.desk.finished()) == views(DEAL)


def test_a_correction_stops_at_the_first_turn_that_it_contradicts_and_then_goes_on(page):
    tap(page, taps(DEAL))
    thrown = next(
        e.card
        for e in DEAL.table.history
        if (e.seat, e.action) == (0, "discard") and e.card in DEAL.rewound().hands[0]
    )
    other = DEAL.stock[-1]

    correct(page, "hand")
    tap(page, [("pick", thrown), ("pick", other)])
    assert f"{thrown.pretty} is not in the hand" in words(page)
    tap(page, [("pick", other)])

    assert page.desk.reading.stage == Stage.RESULT and len(page.desk.finished().moves) == len(DEAL.moves)


def test_the_analyzer_gets_the_position_with_its_history_at_any_point(page, context):
    went = []
    context.navigate = lambda name, **payload: went.append(payload["view"])
    tap(page, list(taps(DEAL))[:12])

    for step in turn_taps(DEAL):
        if step[0] != "knock":
            page.table.press("analyze")
        tap(page, [step])

    assert went == views(DEAL)


def test_a_result_that_the_cards_cannot_give_is_refused_and_nothing_is_lost(page, store):
    enter(page, DEAL)
    page.result.points.control.value = 500

    page.result.save.click()

    assert "No way of laying" in page.result.problem.value and store.count() == 0
    assert Desk(store).reading.stage == Stage.RESULT


def test_a_dealer_out_of_turn_changes_the_rule_for_the_next_dealer(page, store):
    match = played_match(3, house_rules(STANDARD, next_dealer="loser"), deals=3)

    for deal in match.deals:
        enter(page, deal)
        page.result.more.click()

    stored = store.load(store.history()[0].id).match
    assert stored.variant.next_dealer != "winner" and stored.scores == match.scores
    assert [deal.dealer for deal in stored.deals] == [deal.dealer for deal in match.deals]


def test_an_entered_deal_is_reviewed_drilled_counted_and_can_be_corrected(context, store, careless):
    screen = ReviewScreen(context)
    screen.enter()
    screen.page.enter_deal.click()
    screen.page.match.name.control.value = "<i>老王"
    enter(screen.page, careless.deals[0], shown=False)
    with context.lock:
        screen.page.result.save.click()
    context.wait()

    review = screen.page
    assert "Blunder" in review.costliest.listing.html and "<i>老王" not in review.heading.title.value
    assert context.word(review.replay.table.scene.opponent.name) == "<i>老王"
    assert review.heading.seat.layout.display == review.replay.reveal.layout.display == "none"
    for step in range(len(careless.deals[0].moves) + 1):
        with context.lock:
            review.replay.go(step)
        assert "Alin" not in json.dumps(review.replay.table.state) + review.replay.comment.html
    context.wait()
    progress = read_progress(store, "elsewhere")
    assert mistake_queue(store).due and progress.matches
    (rival,) = rivals(store)
    score = score_against(store, rival)
    assert (rival.name, score.played, score.matches) == ("<i>老王", 1, (0, 0))
    assert not read_progress(store, "table").matches

    review.heading.correct.click()
    screen.page.result.points.control.value += 1
    screen.page.result.more.click()
    assert store.count() == 1 and sum(store.history()[0].scores) == sum(careless.deals[1].scores) + 1
    assert not mistake_queue(store).due and list(catch_up(store)) and mistake_queue(store).due


def test_a_half_entered_deal_is_not_dropped_without_asking(page, context):
    tap(page, list(taps(DEAL))[:5])

    page.discard.click()

    assert "half entered" in context.page.question["html"] and page.desk.begun


def test_a_stale_tab_catches_up_rather_than_overwrites(page, context):
    other = opened(context)
    tap(other, list(taps(DEAL))[:5])

    page.table.press("pick", DEAL.stock[0])

    assert page.desk.draft == other.desk.draft == Desk(context.store).draft


def test_a_draft_of_version_1_opens_and_a_damaged_one_gives_a_blank_desk(store):
    sample = json.loads((Path(__file__).parents[1] / "cases/entry-1.json").read_text(encoding="utf-8"))
    store.set_setting(SETTING, sample)

    desk = Desk(store)
    assert (desk.draft.opponent, desk.draft.rules, desk.can_undo) == ("老王", OKLAHOMA, True)
    assert desk.finished().result.points_for(0) == -12

    store.set_setting(SETTING, {"version": 1, "drafts": [{"hand": 7}]})
    assert not Desk(store).begun


@pytest.mark.parametrize("seed", quick_first(1, range(2)))
def test_no_series_of_taps_and_corrections_breaks_the_page(page, store, seed):
    luck = random.Random(seed)
    tap(page, taps(DEAL))
    for _ in range(120):
        scene, keys = page.table.scene, re.findall(r'data-key="([^"]+)"', page.turns.html)
        controls = [control.id for control in scene.controls if control.id != "analyze"]
        if (roll := luck.random()) < 0.06 and keys:
            correct(page, luck.choice(keys))
        elif roll < 0.7 and scene.clickable:
            page.table.press("pick", luck.choice(scene.clickable))
        else:
            page.table.press(luck.choice(controls))
        assert Desk(store).draft == page.desk.draft
        if deal := page.desk.reading.deal:
            cards = (*deal.hands[0], *deal.hands[1], *deal.table.pile)
            assert len(set(cards)) == len(cards)


def test_a_correction_can_be_dropped_and_goes_with_its_match(context, store):
    screen, saved = ReviewScreen(context), import_record(store, one_seat(Match(0, (DEAL,))).encode())
    with context.lock:
        screen.enter_deal(saved, 0)
        screen.page.table.press("undo")
        screen.page.discard.click()
        assert screen.page.saved.id == saved.id and not Desk(store).begun

        screen.enter_deal(saved, 0)
        screen.page.back.click()
        screen.page.listing.receive({"key": f"delete-{saved.id}"})
        context.page.receive({"type": "answer", "id": context.page.question["id"], "index": 0})

    assert not Desk(store).begun and not store.count()
