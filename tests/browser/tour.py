"""One walk through every screen that a person reaches alone. The rest are in places.py."""

from dataclasses import replace

from habitual import add_graded, matches
from harness import HAND
from played import one_seat, played_match
from screens import choose, go, play_move, press
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.store.records import import_record
from gin_core.rules.moves import as_move
from gin_core.tutor.drills import Skill


def topics(page, within):
    """Open each of the analysis topics in turn."""
    options = page.locator(f"{within} .gin-topics [data-option]")
    options.first.wait_for(state="attached")
    for topic in options.evaluate_all("all => all.map((each) => each.dataset.option)"):
        choose(page, topic, f"{within} .gin-topics")
        yield topic


def tour(page):
    """Go through the app from the last move of a match, and yield the name of each stop."""
    yield "table"
    choose(page, "friend", ".gin-settings")
    yield "invitation"
    page.locator(".gin-invitation .gin-row > .is-plain").click()
    page.click(".is-settings")
    choose(page, "custom", ".gin-settings")
    yield "settings"
    page.click(".gin-preferences .gin-escape")
    choose(page, "standard", ".gin-settings")
    choose(page, "real", ".gin-settings")
    page.locator(".gin-side").wait_for(state="hidden")
    yield "real-table"
    choose(page, "analysis", ".gin-settings")
    page.locator(".gin-side-card").wait_for()
    page.click('.gin-play [data-card="Ts"]')
    press(page, "why_not")
    page.click(".gin-slip summary")
    page.locator(".gin-versus").wait_for()
    yield "why-not"
    press(page, "hint")
    for topic in topics(page, ".gin-side"):
        yield f"table-{topic}"
    page.locator(".gin-play .gin-advice-answers button").last.click()
    press(page, "rules")
    yield "rules"
    page.locator(".gin-rules-page > button").first.click()
    play_move(page, as_move("knock Kd"))
    press(page, "deck")
    yield "settlement"
    press(page, "result")
    yield "match-over"
    go(page, "review")
    yield "history"
    page.locator(".gin-history .gin-toolbar .is-primary").click()
    page.click('.gin-entry-page [data-card="7h"]')
    yield "entry"
    page.locator(".gin-entry-page .gin-toolbar button").first.click()
    page.locator(".gin-match").first.click()
    yield "review"
    for tab in ("practice", "progress"):
        choose(page, tab)
        yield tab
    page.click('[data-key="mistakes"]')
    yield "every-mistake"
    page.locator('.gin-habit [data-key^="drill-"]').click()
    page.locator(".gin-practice [data-card]:visible").first.wait_for()
    yield "drill-habit"
    for skill in Skill:
        choose(page, skill, ".gin-practice")
        page.locator(".gin-practice [data-card]:visible").first.wait_for()
        yield f"drill-{skill}"
    choose(page, "rivals")
    yield "rivals"
    page.click('.gin-match[data-key^="rival-"]')
    page.locator("[data-forecast]").first.wait_for()
    page.locator(".gin-rival .is-fold").last.click()
    yield "rival"
    go(page, "learn")
    yield "first-lesson"
    page.locator(".gin-course .is-fold").last.click()
    page.locator(".is-lessons button").last.click()
    yield "last-lesson"
    go(page, "analyze")
    yield "analyze"
    page.click(".gin-books")
    press(page, "keep")
    choose(page, "discard 6h", ".gin-item-form")
    for title in (".gin-item-form input", ".gin-shelf input[type=text]"):
        page.fill(title, "007")  # What a person has written is in no language of ours.
        page.press(title, "Enter")
    page.locator("p.gin-disputed").wait_for()
    page.click(".gin-shelf-top > :last-child")
    yield "workbooks"
    choose(page, 0, ".gin-shelf-top")
    page.click(".gin-edit")
    page.click(".gin-bench .gin-more > .is-fold")
    for topic in topics(page, ".gin-bench"):
        yield f"analyze-{topic}"
    press(page, "play_on")
    page.locator(".gin-play-on table").wait_for()
    yield "play-on"
    press(page, "back")
    choose(page, "calculator")
    yield "calculator"
    choose(page, "position", ".gin-modes")
    page.click(".gin-books")
    page.click(".gin-asking .is-primary")
    page.click('.gin-numbers [data-key="item-8"]')
    page.locator('.gin-numbers [data-key="item-8"][aria-current]').wait_for()
    yield "question"
    press(page, "take")
    page.locator(".gin-quiz .gin-feedback").wait_for()
    yield "answer"
    go(page, "strategy")
    yield "strategy"


def run_in_jupyterlab(visitor):
    """Return a page in which the app's notebook has been run."""
    page = visitor.context.new_page()
    page.goto(visitor.server.url.replace("/?", "/doc/tree/app.ipynb?"))
    page.get_by_text("Python 3 | 空闲").wait_for()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("ControlOrMeta+Enter")
    page.locator(HAND).first.wait_for()
    return page


def near_the_end(store):
    import_record(store, one_seat(played_match(4, deals=1), ("you", "007")).encode())
    *_, last = add_graded(store, matches(yields=True))
    match = stacked_match(MAY_KNOCK)
    store.start(match.with_deal(replace(match.deal, scores=(40, 80))), level="strong", replacing=last)
