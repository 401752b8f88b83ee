from playwright.sync_api import expect

from gin_core.lab.studies.design import ADVICE, ROWS
from gin_core.rules.notation import as_cards
from gin_core.tutor.lessons.course import lesson_named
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


def test_a_lesson_is_learned_by_clicking_and_remembered(visit):
    visitor = visit(width=390, lang="en")
    page = visitor.open()
    go(page, "learn")
    learn = page.locator(".gin-learn")
    learn.locator('[data-option="undercut"]').click()

    for index, step in enumerate(lesson_named("undercut").steps):
        expect(learn.locator(f'.is-steps [data-option="{index}"]')).to_have_attribute("aria-pressed", "true")
        expect(learn.locator('[data-action="hint"]')).to_be_visible()
        answer(learn, step.goal, step.solution)
        expect(learn.locator(".is-right")).to_be_visible()
        press(learn, "next")
    expect(learn.locator('[data-option="match"]')).to_have_attribute("aria-pressed", "true")

    go(visitor.open(page), "learn")
    expect(learn.locator('[data-option="undercut"]')).to_contain_text("✓")
    expect(learn.locator('[data-option="match"]')).to_have_attribute("aria-pressed", "true")


def test_the_strategy_screen_draws_its_charts_and_leads_to_a_lesson(page):
    go(page, "strategy")

    expect(page.locator(".gin-trials .gin-ruling")).to_have_count(len(ADVICE))
    expect(page.locator(".gin-trials .gin-chart img")).to_have_count(len(ADVICE))
    page.locator('.gin-maps [data-option="novice"]').click()
    expect(page.locator('.gin-maps img[alt*="入门"]')).to_have_count(len(ROWS))

    page.get_by_role("button", name="去练一练").nth(3).click()
    expect(page.locator(".gin-lesson-head")).to_contain_text("死对子")
