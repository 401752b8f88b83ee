import pytest

from gin_core.app.store import StoreError
from gin_core.rules.message import GinError
from gin_core.rules.view import OPPONENT
from gin_core.tutor.lessons.course import LESSONS, lesson_named
from gin_core.tutor.lessons.progress import SETTING
from gin_core.tutor.lessons.steps import Ask, Pick
from gin_core.tutor.reference import SECTIONS, TERMS
from gin_widgets.context import Context
from gin_widgets.learn import LearnScreen, RuleReference, lesson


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


def test_the_whole_course_can_be_done_with_the_tables_buttons(context, store):
    screen, went = LearnScreen(context), []
    context.navigate = went.append
    for each in LESSONS:
        for step in each.steps:
            assert screen.runner.step is step
            while not screen.runner.solved:
                before = shown(screen)["serial"]
                answer(screen, screen.runner.solution)
                assert shown(screen)["serial"] > before
            press(screen, "next")

    press(screen, "play")

    assert went == ["play"]
    assert len(store.setting(SETTING)["solved"]) == sum(len(each.steps) for each in LESSONS)
    assert f"{len(LESSONS)} of {len(LESSONS)}" in screen.count.value
    assert not context.page.notice


def test_a_new_page_resumes_at_the_next_step(context, store):
    answer(LearnScreen(context), "As")

    assert LearnScreen(Context(store)).runner.step.id == "faces"


def test_two_tabs_pool_their_progress(context, store):
    first, second = LearnScreen(context), LearnScreen(Context(store), lesson="sets")
    answer(first, "As")
    answer(second, "Js Jh Jc")

    assert store.setting(SETTING)["solved"] == ["cards/ace", "sets/three"]


def test_progress_from_a_newer_version_is_left_alone(context, store):
    store.set_setting(SETTING, {"version": 2})
    screen = LearnScreen(context)
    answer(screen, "As")

    assert screen.runner.solved
    assert "newer version" in context.page.notice["html"]
    assert store.setting(SETTING) == {"version": 2}


def test_steps_solved_while_the_store_fails_are_saved_once_it_works(context, store, monkeypatch):
    def fail(*_):
        raise StoreError("store.no_match")

    screen = LearnScreen(context)
    with monkeypatch.context() as patch:
        patch.setattr(store, "set_setting", fail)
        answer(screen, "As")
    assert context.page.notice["tone"] == "bad"
    screen.enter()

    assert store.setting(SETTING)["solved"] == ["cards/ace"]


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
    screen.steps.choose(1)
    while not screen.runner.solved:
        deal = screen.runner.deal
        hidden = set(deal.hands[OPPONENT]) - set(deal.view(0).opponent_has)
        assert not [card for card in hidden if f"'{card}'" in str(shown(screen))]
        answer(screen, screen.runner.solution)

    assert shown(screen)["cards"]["opponent"]["melds"]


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
