import json
import re
from base64 import b64encode

import pytest
from played import careless_move, played_match

from gin_core import assess
from gin_core.app.store.mistakes import mistake_queue
from gin_core.app.store.training import todays_puzzles
from gin_core.formats.record import format_record
from gin_core.rules.melds import deadwood
from gin_widgets.review import ReviewScreen


@pytest.fixture
def screen(context):
    return ReviewScreen(context)


@pytest.fixture
def review(screen, store, careless):
    """The first deal's review, fully graded."""
    with screen.context.lock:
        screen.enter(match=store.start(careless, level="strong").id, deal=0)
    screen.context.wait()
    return screen.page


def click(context, listing, start):
    listing.receive({"key": re.search(f'data-key="({start}[^"]*)"', listing.html)[1]})
    context.wait()


def answer(context, table, move):
    table.press(move.action, *filter(None, [move.card]))
    context.wait()


def upload(screen, data):
    screen.page.upload.receive({"base64": b64encode(data).decode()})
    screen.context.wait()


def test_stepping_through_shows_alins_cards_only_when_asked(review, careless):
    replay, theirs = review.replay, careless.deals[0].rewound().hands[1]
    replay.table.press("first")
    assert not any(f'"{card}"' in json.dumps(replay.table.state) for card in theirs)

    replay.reveal.value = True
    assert set(replay.table.scene.opponent.cards) == set(theirs)

    for _ in careless.deals[0].moves:
        replay.table.press("next")
    assert replay.table.scene.sheet
    replay.table.press("next_deal")
    assert review.scope == 1


def test_a_costly_decision_can_be_tried_again_until_it_is_right(review, context, careless):
    assert "Better" not in review.costliest.listing.html
    review.replay.reveal.value = True
    click(context, review.costliest.listing, "retry")
    deal, step, table = careless.deals[0], review.replay.step, review.puzzle.table
    assert table.scene.opponent.hidden == 10

    answer(context, table, deal.moves[step])
    assert table.scene.prompt == "review.failed" and "Better" not in review.puzzle.feedback.value

    answer(context, table, assess(deal.rewound(step).view(0)).best)
    assert context.word(table.scene.prompt) == "Right!"


def test_a_costly_decision_is_explained_and_opens_in_the_analyzer(review, context, careless):
    went = []
    context.navigate = lambda name, **payload: went.append((name, payload["view"]))

    click(context, review.costliest.listing, "see")
    click(context, review.costliest.listing, "analyze")

    assert "Better: discard" in review.replay.comment.html
    assert went == [("analyze", careless.deals[0].rewound(review.replay.step).view(0))]
    assert "<img" in review.luck.chart.picture.value and "Luck" in review.luck.words.value


def test_any_card_of_a_reviewed_discard_can_be_asked_about(review, context, careless):
    click(context, review.costliest.listing, "see")
    replay, view = review.replay, careless.deals[0].rewound(review.replay.step).view(0)
    card = assess(view).candidates[1].move.card

    replay.table.press("why_not", card)
    context.wait()
    assert f"discard {card.pretty}" in re.sub("<[^>]*>", "", replay.why_not.state["html"])

    replay.table.press("next")
    assert not replay.why_not.shown


def test_the_deal_in_play_is_not_reviewed(screen, store):
    saved = store.start(played_match(138, deals=1).next_deal(), level="strong")

    with screen.context.lock:
        screen.enter(match=saved.id, deal=1)
        screen.page.replay.table.press("last")
        screen.leave()

    assert screen.page.replay.number == 0
    assert "next_deal" not in [control.id for control in screen.page.replay.table.scene.controls]


def test_a_damaged_upload_says_why_and_a_sound_one_opens(screen, store, careless):
    screen.enter()
    text = format_record(played_match(138, deals=1), ("<b>me</b>", "strong"))

    upload(screen, text.replace("upcard", "upcart").encode())
    assert "Line 10" in screen.page.problem.children[0].value and store.count() == 0

    upload(screen, text.encode())
    assert screen.page.saved.imported and "&lt;b&gt;me" in screen.page.heading.note.value


def test_the_history_turns_pages(screen, store, careless):
    for _ in range(11):
        store.add_imported(careless, level="strong")
    screen.enter()
    assert screen.page.listing.html.count("<li>") == 10

    screen.page.older.click()

    assert re.findall(r'data-key="([^"]+)"', screen.page.listing.html) == ["match-1", "delete-1"]


def test_only_the_first_answer_to_ones_own_mistake_counts(review, screen, context, store, careless):
    view = mistake_queue(store).first.drill.view
    screen.enter(kind="mine")
    context.wait()
    practice, due = screen.page, mistake_queue(store).due

    answer(context, practice.puzzle.table, careless_move(view, None))
    answer(context, practice.puzzle.table, assess(view).best)

    assert "0 of 1" in practice.tally.value and "10 minutes" in practice.status.value
    assert mistake_queue(store).due == due - 1


def test_a_counting_drill_adds_the_hand_up(screen, context):
    screen.enter(kind="count")
    context.wait()
    table = screen.page.tables["count"]
    total = deadwood(table.scene.hand.cards)

    table.press(str(total))

    assert context.word(table.scene.sheet.lines[0]).endswith(f"= {total}.")
    assert "1 of 1" in screen.page.tally.value


def test_a_click_that_arrives_after_its_drill_was_put_away_answers_nothing(screen, context, store):
    screen.enter(kind="count")
    context.wait()
    table = screen.page.tables["count"]
    screen.page.kinds.choose("daily")
    context.wait()

    table.press(str(deadwood(table.scene.hand.cards)))

    assert todays_puzzles(store).next == 0


def test_progress_grades_recent_matches_and_draws_a_chart_once_it_is_unfolded(
    screen, context, store, careless
):
    store.start(careless, level="strong")

    screen.tabs.choose("progress")
    context.wait()
    assert "Every mistake in the last 2 deals" in screen.page.habits.html
    assert not screen.page.charts["losses"].picture.value

    screen.page.folds["course"].toggle()
    context.wait()
    assert "<img" in screen.page.charts["losses"].picture.value
