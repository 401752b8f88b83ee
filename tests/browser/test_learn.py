import pytest
from playwright.sync_api import expect
from screens import at_rest
from sizes import quick_first

from gin_core.lab.studies.design import ADVICE
from gin_core.rules.notation import as_cards
from gin_core.text import word
from gin_core.tutor.lessons.course import LESSONS, lesson_named
from gin_core.tutor.lessons.first_course import TEST
from gin_core.tutor.lessons.steps import Ask, Pick


def go(page, screen):
    page.locator(f'.is-nav [data-option="{screen}"]').click()


def press(learn, action):
    learn.locator(f'[data-action="{action}"]').click()


def answer(learn, goal, text):
    """Give an answer with the clicks that a person would make."""
    if isinstance(goal, Ask):
        return press(learn, f"option:{text}")
    action, _, cards = ("check", "", text) if isinstance(goal, Pick) else text.partition(" ")
    for card in as_cards(cards):
        learn.locator(f'button[data-card="{card}"]').click(position={"x": 9, "y": 22})
    press(learn, action)


def open_lesson(learn, name):
    entry = learn.locator(f'.is-lessons [data-option="{name}"]')
    entry.wait_for(state="attached")
    if not entry.is_visible():
        learn.locator(f'.gin-course:has([data-option="{name}"]) .is-fold').click()
    if entry.get_attribute("aria-pressed") != "true":
        entry.click()


# Measured from the top of the page, so that no scrolling is taken for granted.
LOWEST_BUTTON = """() => Math.max(
  ...[...document.querySelectorAll(".gin-learn .gin-action")].map((b) => b.getBoundingClientRect().bottom),
) - document.querySelector(".gin-app").getBoundingClientRect().top"""


@pytest.mark.parametrize("lang", quick_first(1, ["en", "zh"]))
def test_every_steps_buttons_are_on_a_small_phones_first_screen(desk, lang, size):
    page = desk.resume(width=390, height=720, lang=lang)
    go(page, "learn")
    learn, lowest = page.locator(".gin-learn"), {}

    def measure(lesson, step):
        expect(learn.locator(".gin-task")).to_have_text(word(lesson.prompt(step), lang))
        at_rest(page, 0.05)
        lowest[lesson.name_of(step)] = page.evaluate(LOWEST_BUTTON)

    for lesson in LESSONS[:: size(4, full=1)]:
        open_lesson(learn, lesson.id)
        for index, step in enumerate(lesson.steps):
            if index:
                learn.locator(f'.is-steps [data-option="{index}"]').click()
            measure(lesson, step)
    open_lesson(learn, LESSONS[0].id)
    learn.locator(".gin-lesson-task .is-quiet").click()
    for step in TEST.steps:
        measure(TEST, step)
        answer(learn, step.goal, step.solution)
        press(learn, "next")

    assert not {name: bottom for name, bottom in lowest.items() if not 0 < bottom <= 720}


@pytest.mark.full_only
def test_a_lesson_is_learned_by_clicking_and_remembered(visit):
    visitor = visit(width=390, lang="en")
    page = visitor.open()
    go(page, "learn")
    learn = page.locator(".gin-learn")
    open_lesson(learn, "undercut")

    for index, step in enumerate(lesson_named("undercut").steps):
        expect(learn.locator(f'.is-steps [data-option="{index}"]')).to_have_attribute("aria-pressed", "true")
        expect(learn.locator('[data-action="hint"]')).to_be_visible()
        answer(learn, step.goal, step.solution)
        expect(learn.locator(".is-right")).to_be_visible()
        press(learn, "next")
    expect(learn.locator('[data-option="details"]')).to_have_attribute("aria-pressed", "true")

    go(visitor.open(page), "learn")
    expect(learn.locator('[data-option="undercut"]')).to_contain_text("✓")
    expect(learn.locator('[data-option="details"]')).to_have_attribute("aria-pressed", "true")


def test_the_strategy_screen_draws_a_chart_when_it_is_unfolded_and_leads_to_a_lesson(desk):
    page = desk.resume()
    go(page, "strategy")

    expect(page.locator(".gin-trials .gin-ruling")).to_have_count(len(ADVICE))
    expect(page.locator(".gin-strategy img")).to_have_count(0)
    page.locator(".gin-thumb .is-fold").click()
    page.locator('.gin-maps [data-option="novice"]').click()
    expect(page.locator('.gin-maps img[alt*="入门"]')).to_have_count(1)
    page.locator(".gin-trials .is-fold").nth(3).click()
    expect(page.locator(".gin-trials .gin-chart img")).to_have_count(1)

    page.get_by_role("button", name="去练一练").click()
    expect(page.locator(".gin-lesson-head")).to_contain_text("死对子")
