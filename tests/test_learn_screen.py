import re
from threading import current_thread

import pytest

from gin_core.analysis import assess
from gin_core.app.store import StoreError
from gin_core.message import GinError
from gin_core.rules.view import OPPONENT
from gin_core.tutor.lessons import guide
from gin_core.tutor.lessons.course import BASIC, LESSONS, lesson_named
from gin_core.tutor.lessons.first_course import FIRST_DEAL, SKIPPED, TEST
from gin_core.tutor.lessons.progress import SETTING
from gin_core.tutor.lessons.steps import Ask, Pick
from gin_core.tutor.lessons.vocabulary import untaught
from gin_core.tutor.reference import SECTIONS, TERMS
from gin_widgets.kit.context import Context
from gin_widgets.learn import LearnScreen, RuleReference, lesson
from gin_widgets.panels.html.advice import pointing_html


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(lesson, "PAUSE_SECONDS", 0)


@pytest.fixture
def context(store):
    return Context(store, "en")


def press(screen, *click):
    screen.lesson_view.table.press(*click)
    screen.context.wait()


def answer(screen, text):
    goal = screen.runner.step.goal
    prefix = "check " if isinstance(goal, Pick) else "option:" if isinstance(goal, Ask) else ""
    press(screen, *(prefix + text).split())


def shown(screen):
    return screen.lesson_view.table.state


def solve(screen):
    while not screen.runner.solved:
        answer(screen, screen.runner.solution)


def unexplained(screen):
    """Return the terms on show that neither this step, an earlier one nor a note under the table teaches."""
    table = {name: part for name, part in shown(screen).items() if name != "words"}
    # Only what is read: the browser's own names for cards, marks and buttons are in English too.
    text = re.sub(r"'(id|marks)': ('\w+'|\{.*?\})|'\w+':", "", str(table)) + screen.task.value
    text = re.sub(r"<.*?>", "", text)
    later, notes = untaught(screen.runner.lesson, screen.runner.step), screen.lesson_view.glossary.value
    return [name for name, term in later.items() if term.is_in(text) and not term.is_in(notes)]


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_whole_course_can_be_done_with_the_tables_buttons_in_terms_already_taught(store, lang):
    screen = LearnScreen(Context(store, lang))
    for each in LESSONS:
        for step in each.steps:
            assert screen.runner.step is step
            screen.context.wait()
            while not screen.runner.solved:
                for _ in range(2):
                    assert not unexplained(screen), each.name_of(step)
                    press(screen, "hint")
                assert not unexplained(screen), each.name_of(step)
                before = shown(screen)["serial"]
                answer(screen, screen.runner.solution)
                assert shown(screen)["serial"] > before
            assert not unexplained(screen), each.name_of(step)
            press(screen, "next")

    assert len(store.setting(SETTING)["solved"]) == sum(len(each.steps) for each in LESSONS)
    assert all(fold.children[0].description.endswith(("7 / 7", "5 / 5", "6 / 6")) for fold in folds(screen))
    assert not screen.context.page.notice


def folds(screen):
    return screen.contents.folds.values()


@pytest.mark.parametrize("last", [BASIC[-1], LESSONS[-1]], ids=["basic", "advanced"])
def test_the_end_of_a_course_leads_to_the_table_and_to_the_puzzles(context, last):
    screen, went = LearnScreen(context, lesson=last.id), []
    context.navigate = lambda name, **payload: went.append((name, payload))
    screen.steps.choose(len(last.steps) - 1)
    solve(screen)

    press(screen, "play")
    press(screen, "puzzles")

    assert went == [("play", {}), ("review", {"tab": "practice"})]
    assert "±" in screen.evidence.value


def test_only_the_course_in_hand_is_unfolded(context):
    screen = LearnScreen(context)
    assert [fold.is_open for fold in folds(screen)] == [True, False, False, False]

    screen.enter(lesson="bait")
    assert [fold.is_open for fold in folds(screen)] == [False, False, False, True]


@pytest.mark.parametrize(
    ("stumble", "then"), [(None, "knock"), (("check", "3s"), "cards"), (("hint",), "cards")]
)
def test_three_unaided_answers_skip_to_knocking(context, store, stumble, then):
    screen = LearnScreen(context)
    screen.skip.click()
    if stumble:
        press(screen, *stumble)
    for _ in TEST.steps:
        assert not unexplained(screen)
        solve(screen)
        press(screen, "next")

    assert screen.runner.lesson.id == LearnScreen(Context(store)).runner.lesson.id == then
    assert all(screen.progress.finished(lesson) == (not stumble) for lesson in SKIPPED)


def test_a_new_page_resumes_at_the_next_step(context, store):
    answer(LearnScreen(context, lesson="runs"), "Ah 2h 3h")

    assert LearnScreen(Context(store)).runner.step.id == "loose"


def test_two_tabs_pool_their_progress(context, store):
    first, second = LearnScreen(context), LearnScreen(Context(store), lesson="sets")
    answer(first, "17")
    answer(second, "Js Jh Jc")

    assert store.setting(SETTING)["solved"] == ["cards/sum", "sets/three"]


def test_progress_from_a_newer_version_is_left_alone(context, store):
    store.set_setting(SETTING, {"version": 2})
    screen = LearnScreen(context)
    answer(screen, "17")

    assert screen.runner.solved
    assert "newer version" in context.page.notice["html"]
    assert store.setting(SETTING) == {"version": 2}


def test_steps_solved_while_the_store_fails_are_saved_once_it_works(context, store, monkeypatch):
    def fail(*_):
        raise StoreError("store.no_match")

    screen = LearnScreen(context)
    with monkeypatch.context() as patch:
        patch.setattr(store, "set_setting", fail)
        answer(screen, "17")
    assert context.page.notice["tone"] == "bad"
    screen.enter()

    assert store.setting(SETTING)["solved"] == ["cards/sum"]


def test_an_incomplete_selection_is_kept_and_a_wrong_one_is_put_back(context):
    screen = LearnScreen(context, lesson="sets")
    answer(screen, "Js Jh")
    assert shown(screen)["selection"]["cards"] == ["Jh", "Js"]

    answer(screen, "Js Jh Qh")
    assert shown(screen)["selection"]["cards"] == []


def test_the_second_hint_marks_the_answer(context):
    screen = LearnScreen(context, lesson="layoffs")
    press(screen, "hint")
    assert shown(screen)["cards"]["marks"] == {}

    press(screen, "hint")
    assert shown(screen)["cards"]["marks"] == {"8h": "hint", "Jh": "hint"}


def test_the_table_does_not_give_away_a_question(context):
    screen = LearnScreen(context, lesson="oklahoma")
    assert shown(screen)["badges"] == []

    screen.steps.choose(3)
    assert shown(screen)["sheet"] is None and "70" not in shown(screen)["score"]
    answer(screen, "70")
    assert "70" in shown(screen)["sheet"]["title"]


def test_the_guided_deal_hides_alins_cards_until_it_is_over(context):
    screen = LearnScreen(context, lesson="first_deal")
    while not screen.runner.solved:
        deal = screen.runner.deal
        hidden = set(deal.hands[OPPONENT]) - set(deal.view(0).opponent_has)
        assert not [card for card in hidden if f"'{card}'" in str(shown(screen))]
        answer(screen, screen.runner.solution)

    assert shown(screen)["cards"]["opponent"]["melds"]


def test_the_guided_deal_points_at_the_cards_of_its_objection(context):
    screen = LearnScreen(context, lesson="first_deal")
    for move in ("pass", "draw", "discard 5s"):
        answer(screen, move)

    pointed = screen.runner.advice.pointed
    assert pointed.hand and pointing_html(pointed, context.pen) in screen.lesson_view.glossary.value


def test_the_guided_deal_never_searches_on_a_click(context, monkeypatch):
    searched_on, race = set(), assess.Race
    monkeypatch.setattr(assess, "Race", lambda *a, **k: searched_on.add(current_thread()) or race(*a, **k))
    for memory in (guide.advised, guide.sound_move):
        memory.cache_clear()
    assess.forget()

    screen = LearnScreen(context, lesson=FIRST_DEAL.id)
    for click in ("hint", "pass", "hint", "draw"):
        press(screen, click)

    assert len(screen.runner.deal.moves) == 5
    assert searched_on and current_thread() not in searched_on


def test_an_unknown_lesson_is_refused_with_those_there_are(context):
    with pytest.raises(GinError, match="layoffs"):
        LearnScreen(context, lesson="bluffing")


def test_another_screen_can_open_a_lesson(context):
    screen = LearnScreen(context)
    screen.enter(lesson="dead")

    assert screen.runner.lesson is lesson_named("dead")


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_reference_shows_every_rule_and_term(context, lang):
    context.set_language(lang)
    reference = RuleReference(context)
    assert reference.page.value.count("<li>") == sum(map(len, SECTIONS.values()))

    reference.tabs.choose("glossary")
    assert reference.page.value.count("<dt>") == len(TERMS)
