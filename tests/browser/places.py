"""Screens that take other people, a history or the whole window, for the screen audit and the monkey.

Each function stores what its place needs, and leads there from wherever the page is. One that seats a friend
returns his side of the game.
"""

from company import BOOK, friend_after_a_match, friend_at_table, set_homework
from habitual import add_graded, matches
from harness import wait_until
from playwright.sync_api import expect
from screens import at_rest, play_move, press
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.store import tables
from gin_core.app.store.workbooks import add_workbook
from gin_core.rules.moves import as_move
from gin_core.text import LANGUAGES, say

from .tabs import INTERLUDE


def _enter(page, address, shows):
    page.evaluate("address => (location.hash = address)", address)
    _wait_for(page, shows)
    at_rest(page)


def _wait_for(page, selector):
    page.locator(selector).filter(visible=True).first.wait_for()


def _click(page, key):
    """Click the button that says this, in whichever language."""
    first, second = (page.get_by_role("button", name=say(key, lang), exact=True) for lang in LANGUAGES)
    first.or_(second).click()


def habits(page, store):
    add_graded(store, matches(yields=True))
    _enter(page, "review/progress", ".gin-habit")


def habit_drill(page, store):
    habits(page, store)
    page.locator('.gin-habit [data-key^="drill-"]').first.click()
    _wait_for(page, ".gin-practice [data-card]")


def friends_table(page, store):
    mine, his = friend_at_table(store, stacked_match(MAY_KNOCK))
    _enter(page, "play", f".gin-at-rival:has-text('{mine.seat.friend().name}')")
    return his


def friends_request(page, store):
    his = friends_table(page, store)
    his.undo()
    _wait_for(page, ".gin-dialog[open]")
    return his


def friends_settlement(page, store):
    his = friends_table(page, store)
    play_move(page, as_move("knock Kd"))
    _wait_for(page, ".gin-play .gin-sheet")
    return his


def duel(page, store):
    mine, _ = friend_after_a_match(store)
    _enter(page, f"review/{mine.own_match()}", ".gin-duel .gin-lead")


def friend_as_rival(page, store):
    mine, his = friend_after_a_match(store)
    rival = mine.seat.friend()
    _enter(page, f"review/rival/{rival.id}", f".gin-rival .gin-title:has-text('{rival.name}')")
    return his


def rematch(page, store):
    """和他打 goes to their table and asks him for another match, which begins when he agrees."""
    his = friend_as_rival(page, store)
    _click(page, "rival.play")
    _wait_for(page, '.gin-play [data-action="withdraw"]')
    his.refresh()
    his.answer(his.request, agree=True)
    _wait_for(page, '.gin-play [data-action="resign"]')
    assert tables.seated(store) == his.table and his.saved.winner is None
    return his


def sparring(page, store):
    friend_as_rival(page, store)
    store.start(INTERLUDE, level="novice", replacing=store.current())
    _click(page, "rival.spar")
    imitated = wait_until(lambda: store.current().imitation)
    expect(page.locator(f'.gin-settings [data-option="like-{imitated.rival}"]')).to_have_attribute(
        "selected", ""
    )


def workbook(page, store):
    _enter(page, f"analyze/book-{add_workbook(store, BOOK).id}", ".gin-bench .gin-verdict:not(.is-rough)")
    if not page.locator(".gin-shelf").is_visible():
        page.click(".gin-books")
    _wait_for(page, ".gin-asking")


def refused_import(page, store):
    workbook(page, store)
    if not page.locator(".gin-importer").is_visible():
        _click(page, "workbook.import")
    page.fill(".gin-importer textarea", "gin-tutor workbook 2")
    _click(page, "workbook.read_pasted")
    _wait_for(page, ".gin-importer [role=alert]")


def pictures(page, store):
    workbook(page, store)
    page.locator(".gin-make-pictures:visible").click()
    expect(page.locator(".gin-keep[open] img")).to_have_count(2)


def projector(page, store):
    _enter(page, f"ask/slides-{add_workbook(store, BOOK).id}", ".gin-remote button")
    page.evaluate(
        "document.fullscreenElement && document.exitFullscreen()"
    )  # or the window cannot be resized


def projected_answer(page, store):
    projector(page, store)
    page.keyboard.press("ArrowRight")
    _wait_for(page, ".gin-quiz .gin-feedback")


def homework_to_set(page, store):
    _enter(page, f"homework/book-{add_workbook(store, BOOK).id}", ".gin-class-top .is-primary")


def marks(page, store):
    _enter(page, f"homework/book-{set_homework(store).id}", ".gin-marks tfoot")


def homework_door(page, store):
    _enter(page, "homework", f".gin-door:has-text('{set_homework(store).workbook.title}') input")


def homework_question(page, store):
    homework_door(page, store)
    page.fill(".gin-door input", "103")
    _click(page, "homework.begin")
    _wait_for(page, ".gin-asked .gin-lead")


def homework_answer(page, store):
    homework_question(page, store)
    play_move(page, as_move("discard Kd"))
    _wait_for(page, ".gin-quiz .gin-feedback")


def homework_done(page, store):
    homework_answer(page, store)
    page.locator(".gin-numbers button:visible").last.click()
    play_move(page, as_move("draw"))
    _wait_for(page, ".gin-quiz .gin-feedback")
    press(page, "leave")
    _wait_for(page, ".gin-quiz-end")


def round_of(page, store, who):
    """Go to each of a teacher's or a pupil's places in turn, and yield its name."""
    for place in PLACES[who]:
        place(page, store)
        yield place.__name__
        page.keyboard.press("Escape")  # out of a dialog or the projector
        at_rest(page)


PLACES = {
    "teacher": (workbook, refused_import, pictures, projector, projected_answer, homework_to_set, marks),
    "pupil": (
        *(habits, habit_drill, homework_door, homework_question, homework_answer, homework_done),
        *(duel, friend_as_rival, sparring, rematch, friends_table, friends_request, friends_settlement),
    ),
}
