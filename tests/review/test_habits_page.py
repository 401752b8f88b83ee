"""我的毛病: from stored grades to the page, the review, the drills and the next step."""

import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from friends import meet, play_out
from habitual import GAP, add_graded, by_rule, lured, matches

from gin_core import assess, parse_position
from gin_core.app.next_step import LESSONS_DECLINED, next_step
from gin_core.app.store import Store, habits
from gin_core.app.store.habits import read_casebook
from gin_core.app.store.records import delete_match
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.training import todays_puzzles
from gin_core.rules.match import Match
from gin_core.rules.moves import TAKE
from gin_core.tutor.habits import words
from gin_core.tutor.habits.temptations import tempts
from gin_core.tutor.habits.trend import Count
from gin_widgets.panels.habits import HabitList
from gin_widgets.panels.html.cases import stretches
from gin_widgets.review import ReviewScreen


@pytest.fixture
def screen(context):
    return ReviewScreen(context)


@pytest.fixture
def habit(store):
    store.set_setting(LESSONS_DECLINED, True)
    add_graded(store, matches(yields=True))
    (habit,) = read_casebook(store).named
    return habit


def opened(screen):
    screen.enter(tab="progress")
    screen.context.wait()
    return screen.page.habits


def click(screen, listing, start):
    with screen.context.lock:
        listing.receive({"key": re.search(f'data-key="({start}[^"]*)"', listing.html)[1]})


def takes(played):
    deals = (deal for match in played for deal in match.deals)
    turns = (turn for deal in deals for turn in zip(deal.positions(), deal.moves, strict=False))
    return sum(move == TAKE and before.to_move == 0 and lured(before.view(0)) for before, move in turns)


def test_the_page_names_the_habit_with_its_count_cost_cure_and_what_is_left_over(screen, context, habit):
    played, html = matches(yields=True), opened(screen).html
    deals = sum(len(match.deals) for match in played)

    assert (habit.name, habit.times) == ("idle_take", takes(played))
    assert f"{GAP * takes(played) / deals:.1f} points a deal" in html
    for said in (
        words.headline(habit),
        words.cure(habit.key),
        words.remainder(screen.page.habits.book.habits),
    ):
        assert context.pen(said) in html


def test_a_picture_opens_the_review_at_that_decision_which_is_marked(screen, context, habit):
    listing = opened(screen)
    picture = re.search('<button[^>]*class="gin-case".*?</button>', listing.html)[0]

    click(screen, listing, "case")

    review, mark = screen.page, context.pen(words.title(habit.key))
    view = review.saved.match.deals[review.scope].rewound(review.replay.step).view(0)
    assert lured(view) and sorted(re.findall(r'data-chip="(\w+)"', picture)) == sorted(
        map(str, (*view.hand, view.pile[-1]))
    )
    assert mark in review.replay.comment.html and mark in review.costliest.listing.html
    review.replay.table.press("next")
    assert mark not in review.replay.comment.html
    context.wait()


def test_a_habit_leads_to_its_lesson(screen, context, habit):
    went = []
    context.navigate = lambda name, **payload: went.append((name, payload))

    click(screen, opened(screen), "lesson")

    assert went == [("learn", {"lesson": habit.temptation.lesson})]


def test_every_mistake_across_matches_can_be_listed(screen, habit):
    listing = opened(screen)
    click(screen, listing, "mistakes")
    while "more-mistakes" in listing.html:
        click(screen, listing, "more-mistakes")

    listed = set(re.findall(r'data-key="case-mistakes-(\d+)-(\d+-\d+)"', listing.html))
    assert len(listed) == takes(matches(yields=True)) and len({match for match, _ in listed}) > 1


def test_a_habit_that_has_gone_is_said_to_be_and_no_longer_drilled(screen, store, habit):
    add_graded(store, matches(yields=False))
    listing = opened(screen)

    assert "Gone" in listing.html and "gin-bars" in listing.html and "Drill this" not in listing.html
    assert next_step(store).text.key == "next.puzzles"


def test_two_deals_are_too_few_to_tell_and_none_are_not_counted(screen, store):
    assert "Play a few deals" in opened(screen).html and not re.search(r"\b0 ", screen.page.level.value)
    match = matches(yields=True)[0]
    add_graded(store, [replace(match, deals=match.deals[:2])])

    assert "too few to tell" in opened(screen).html


def test_deals_that_are_still_being_graded_are_not_called_too_few(screen, store):
    for match in matches(yields=True):
        store.add_imported(match, level="strong", own=True)

    with screen.context.lock:
        screen.enter(tab="progress")
        screen.leave()

    assert "9 deals to go" in screen.page.status.value and not screen.page.habits.html


@pytest.mark.parametrize("own", [True, False])
def test_games_from_elsewhere_count_if_they_are_ones_own(store, own):
    add_graded(store, matches(yields=True)[:2])
    add_graded(store, matches(yields=True)[2:], own=own)

    assert read_casebook(store).named[0].times == takes(matches(yields=True)[: 3 if own else 2])
    assert not read_casebook(Store(store.path.parent, "someone else")).sources


def test_a_match_against_a_friend_counts_for_each_by_their_own_play(store):
    friend, match = Store(store.path.parent, "friend"), matches(yields=True)[0]
    play_out(meet(store, friend, Match.start(match.variant, seed=match.seed)), match)

    with patch("gin_core.app.store.reviews.review_deal", by_rule):
        for each in (store, friend):
            list(catch_up(each))

    mine, theirs = read_casebook(store), read_casebook(friend)
    assert len(mine.sources) == len(theirs.sources) == len(match.deals)
    assert len(mine.mistakes) == takes([match]) != len(theirs.mistakes) == takes([match.from_seat(1)])


def test_the_other_seats_habits_are_shown_without_a_cure_and_are_not_the_persons(context, store):
    turned = [match.from_seat(1) for match in matches(yields=True)]
    book = read_casebook(store, [saved.id for saved in add_graded(store, turned, seat=1, own=True)], seat=1)
    listing = HabitList(context, lambda *case: None)

    listing.present(book)

    assert all(lured(book.view(case)) for case in book.named[0].cases)
    assert "gin-case" in listing.html and "Drill this" not in listing.html and not read_casebook(store).named


def test_tallies_are_made_again_from_the_stored_grades_when_the_habits_change(store, habit, monkeypatch):
    monkeypatch.setattr(habits, "HABITS_VERSION", 0)
    assert not read_casebook(store).sources

    assert not list(catch_up(store)), "nothing is graded again"
    assert read_casebook(store).named == (habit,)


def test_a_deleted_match_takes_its_cases_along(store, habit):
    book = read_casebook(store)
    case = book.named[0].cases[0]

    delete_match(store, book.sources[case.deal].match)

    assert book.view(case) is None and read_casebook(store).named[0].times < habit.times


@pytest.mark.all_worlds
def test_the_next_step_is_five_fresh_drills_on_the_habit_and_then_the_days_puzzles(screen, store, habit):
    step, posed = next_step(store), set()
    assert step.payload["kind"] == habit.key
    click(screen, opened(screen), "drill")
    page = screen.page

    for _ in range(5):
        assert next_step(store) == step and page.themes.value == habit.key
        posed.add(view := page._drill.view)
        assert tempts(habit.key, view) and set(page.puzzle.table.scene.hand.cards) == set(view.hand)
        page.puzzle.table.press(best := assess(view).best.action)
        screen.context.wait()
        assert ("exception" in page.status.value) == (best == TAKE.action)
        page.puzzle.table.press("leave")

    assert len(posed) == 5 and next_step(store).text.key == "next.puzzles"
    (another_tab := ReviewScreen(screen.context)).enter(kind=habit.key)
    assert another_tab.page._drill.view not in posed


def test_the_days_five_lean_to_the_habit(store, habit):
    five = todays_puzzles(store).puzzles

    assert sum(tempts(habit.key, parse_position(each.position)) for each in five) >= 3


def test_the_chart_has_few_bars_which_leave_out_no_chance():
    assert stretches([Count(1, 4)] * 12) == [Count(4, 16)] * 3
    assert stretches([Count(1, 1), Count(0, 0), Count(0, 2)]) == [Count(1, 3)]
