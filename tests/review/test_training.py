"""每日五题, the drills that come back, and what to do next, on a moved clock."""

import random
import time
from dataclasses import replace

import pytest
from played import played_match

from gin_core import STANDARD, assess, grade, parse_position
from gin_core.app.next_step import LESSONS_DECLINED, next_step
from gin_core.app.store import Store
from gin_core.app.store.mistakes import mistake_queue
from gin_core.app.store.training import answer_puzzle, note_answer, read_training, todays_puzzles
from gin_core.rules.match import Match
from gin_core.tutor.drills import DAY, Skill
from gin_core.tutor.grading import Theme
from gin_core.tutor.lessons import progress
from gin_core.tutor.lessons.course import BASIC
from gin_core.tutor.puzzles import FIRST_RATING, bank, days_puzzles, difficulty, rating_after
from gin_core.tutor.table_craft import guess_drill, recall_cards, recall_drill, scored_guess
from gin_widgets.panels.next_step import NextLine
from gin_widgets.review import ReviewScreen


@pytest.fixture
def later(monkeypatch):
    """Stops the clock at a local noon. `later(seconds)` moves it on."""
    now = [time.mktime((2026, 3, 10, 12, 0, 0, 0, 0, -1))]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


@pytest.fixture
def screen(context):
    return ReviewScreen(context)


def solve_today(store, right=True):
    while (day := todays_puzzles(store)).next is not None:
        answer_puzzle(store, day, day.next, right)
        note_answer(store, day.puzzles[day.next].theme, right)
    return day


def test_a_puzzle_is_harder_when_more_levels_miss_it_or_its_gap_is_narrow():
    missed = [
        dict(zip("abc", shares, strict=True)) for shares in ((1, 1, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0))
    ]

    assert [difficulty(found, 4) for found in missed] == [900, 1100, 1300, 1500]
    assert difficulty(missed[1], 2) > difficulty(missed[1], 4) > difficulty(missed[1], 8)


@pytest.mark.parametrize("puzzle", random.Random(0).sample(bank(), 4), ids=lambda each: each.theme)
def test_a_puzzle_of_the_bank_has_a_right_answer_and_a_wrong_one(puzzle):
    view = parse_position(puzzle.position)
    candidates = assess(view).candidates

    assert grade(view, candidates[0].move).good and not grade(view, candidates[-1].move).good


def test_every_puzzle_of_the_bank_is_a_different_position_that_reads():
    assert len({parse_position(puzzle.position) for puzzle in bank()}) == len(bank()) > 150


def test_a_days_five_are_near_the_rating_and_lean_to_the_weakest_theme():
    easy, hard = (days_puzzles(rating, Theme.KNOCK, [], "seed") for rating in (850, 1400))

    assert len(set(hard)) == 5 and sum(puzzle.theme == Theme.KNOCK for puzzle in hard) >= 3
    assert sum(each.difficulty for each in hard) > sum(each.difficulty for each in easy) + 5 * 200


@pytest.mark.parametrize("true", [900, 1400])
def test_the_rating_finds_a_solvers_true_strength_within_a_fortnight(true):
    luck, rating, seen = random.Random(1), FIRST_RATING, []
    for day in range(14):
        for puzzle in days_puzzles(rating, None, seen, str(day)):
            passed = luck.random() < 1 / (1 + 10 ** ((puzzle.difficulty - true) / 400))
            rating = rating_after(rating, len(seen), puzzle, passed)
            seen.append(puzzle.position)

    assert abs(rating - true) < 150 and len(set(seen)) == 70


def test_the_five_stay_all_day_and_change_at_midnight(store, later):
    first = todays_puzzles(store)
    before, after = answer_puzzle(store, first, 0, True)
    assert answer_puzzle(store, first, 0, False) == (after, after) and after > before, (
        "only a first answer counts"
    )

    later(11.9 * 3600)
    assert todays_puzzles(store) == replace(first, passed=[True, *[None] * 4])
    later(0.2 * 3600)
    assert todays_puzzles(store).next == 0 and first.puzzles[0] not in todays_puzzles(store).puzzles
    assert read_training(Store(store.path.parent, "someone else")).rating is None


def test_a_streak_counts_days_running_and_ends_after_a_day_missed(store, later):
    streaks = []
    for days, works in ((0, True), (1, True), (1, False), (1, False), (0, True)):
        later(days * DAY)
        if works:
            solve_today(store, right=not streaks)
        streaks.append(read_training(store).streak)

    assert streaks == [1, 2, 2, 0, 1]
    assert (read_training(store).answered, read_training(store).right) == (15, 5)


def answer(context, table, move):
    table.press(move.action, *filter(None, [move.card]))
    context.wait()


def test_a_missed_puzzle_lowers_the_rating_returns_and_is_learned_on_schedule(screen, context, store, later):
    with context.lock:
        screen.enter(tab="practice")
        page, view = screen.page, parse_position(todays_puzzles(store).puzzles[0].position)
        assert set(page.puzzle.table.scene.hand.cards) == set(view.hand), "it is there at once"

    answer(context, page.puzzle.table, assess(view).candidates[-1].move)

    assert read_training(store).rating < FIRST_RATING and not mistake_queue(store).due
    for wait in (600, DAY / 2, 1.5 * DAY, 3.5 * DAY, 10.5 * DAY):
        later(wait - 1)
        assert not read_training(store).due
        later(1)
        screen.enter(kind="mine")
        answer(context, page.puzzle.table, assess(view).best)
    assert (read_training(store).due, read_training(store).learned) == (0, 1)


def test_skipping_the_five_misses_them_and_ends_on_what_to_do_next(screen, context, store):
    screen.enter(kind="daily")
    for _ in range(5):
        screen.page.puzzle.table.press("leave")
    context.wait()

    assert todays_puzzles(store).passed == [False] * 5 and "0 right" in screen.page.notice.value


@pytest.mark.parametrize("seed", range(3))
def test_recall_asks_about_cards_gone_and_not_and_a_guess_is_scored_by_the_sampler(seed):
    view, read = recall_drill(seed).view, guess_drill(seed).view
    cards, best = recall_cards(view), scored_guess(read, ()).likeliest

    assert (
        len(set(cards)) == 8 and 3 <= len(set(cards) - set(view.unseen)) <= 5 and view.pile[-1] not in cards
    )
    assert scored_guess(read, best).passed and not set(best) & {*read.opponent_has, *read.hand, *read.pile}
    assert not scored_guess(
        read, sorted(read.unseen, key=scored_guess(read, read.unseen).picked.get)[:3]
    ).passed


def test_recall_shows_only_the_top_card_and_a_miss_comes_back(screen, context, store, later):
    screen.enter(kind="recall")
    context.wait()
    table = screen.page.tables[Skill.RECALL]
    while not table.scene.hand:
        assert len(table.scene.pile) <= 1
        table.press("on")

    table.press("check", *table.scene.clickable)

    assert "wrong" in context.word(table.scene.sheet.title)
    later(600)
    screen.enter(kind="mine")
    assert table.scene.pile and mistake_queue(store).first.drill.theme == Skill.RECALL


def test_guessing_takes_three_picks_and_shows_each_cards_chance(screen, context, store):
    screen.enter(kind="guess")
    context.wait()
    table = screen.page.tables[Skill.GUESS]
    for card in scored_guess(table._view, ()).likeliest:
        table.press("check")
        table.press("pick", card)

    table.press("check")

    assert table.scene.sheet.tone == "good" and len(table.scene.tags) == 3 and read_training(store).right == 1


def test_a_guess_is_answered_with_a_clue_to_each_likely_card(screen, context):
    screen.enter(kind="guess")
    context.wait()
    table = screen.page.tables[Skill.GUESS]
    best = scored_guess(table._view, ())
    for card in table._view.unseen[:3]:
        table.press("pick", card)

    table.press("check")

    lines = [context.word(line).partition(": he took ") for line in table.scene.sheet.lines]
    for card in best.likeliest:
        (clue,) = (
            clue
            for cards, _, clue in lines
            if f"{card.pretty} {context.word(table.scene.tags[card])}" in cards
        )
        assert clue.startswith(tuple(taken.pretty for taken in table._view.opponent_has))


@pytest.mark.parametrize("theme", [*Skill, Theme.DRAW])
def test_any_drill_can_be_skipped_and_that_is_no_answer(screen, context, store, theme):
    screen.enter(kind=theme)
    context.wait()
    table = screen.page.tables.get(theme, screen.page.puzzle.table)
    first = screen.page._drill
    assert context.word(table.scene.controls[-1].label) == "Skip"

    table.press("leave")
    context.wait()

    assert screen.page._drill.theme == theme and screen.page._drill != first
    assert not read_training(store).answered


def test_the_two_buttons_and_the_menu_of_themes_are_one_choice(screen, context):
    screen.enter(tab="practice")
    page = screen.page

    page.themes.choose(Skill.COUNT)
    assert (page.kinds.value, page.themes.value) == (None, Skill.COUNT)
    page.kinds.choose("mine")
    assert (page.kinds.value, page.themes.value) == ("mine", None)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_whoever_has_finished_a_deal_anywhere_is_not_asked_if_it_is_their_first_time(store, elsewhere):
    (store.add_imported if elsewhere else store.start)(played_match(1, deals=1), level="novice")

    assert next_step(store).text.key == "next.puzzles"


def test_beside_the_table_the_days_puzzles_can_be_put_off_until_tomorrow(context, store, later):
    store.set_setting(LESSONS_DECLINED, True)
    at_table, on_progress = NextLine(context, "play"), NextLine(context)
    at_table.refresh()

    at_table.children[1].children[1].click()
    on_progress.refresh()
    assert not at_table.shown and on_progress.shown

    later(DAY)
    at_table.refresh()
    assert at_table.shown


def test_progress_follows_the_games_until_a_tab_is_chosen(screen, context, store):
    def opens_on():
        with context.lock:
            screen.enter(tab="progress")
            screen.leave()
        return screen.page.kind.value

    store.start(played_match(1, deals=1), level="novice")
    assert opens_on() == "table"
    store.add_imported(played_match(2, deals=2), level="strong", own=True)
    assert opens_on() == "elsewhere"
    screen.page.kind.choose("table")
    assert opens_on() == "table"


def test_one_line_leads_from_the_lessons_through_review_and_puzzles_to_a_harder_opponent(
    screen, context, store
):
    def step():
        return next_step(store).text.key

    assert step() == "play.offer"
    store.set_setting(progress.SETTING, progress.Progress().after(BASIC[0], BASIC[0].steps[0]).to_json())
    assert step() == "next.lesson"
    store.set_setting(LESSONS_DECLINED, True)
    assert step() == "next.puzzles"
    solve_today(store)
    assert step() == "next.play"

    won = played_match(1)
    for _ in range(3):
        saved = store.start(won.from_seat(won.winner), level="novice", replacing=store.current())
    assert next_step(store).payload == {"match": saved.id}
    with context.lock:
        screen.enter(**next_step(store).payload)
        screen.leave()
    assert next_step(store).payload == {"level": "casual"}
    store.start(Match.start(STANDARD, seed=1), level="casual", replacing=saved)
    assert step() != "next.harder"
