"""先想再看, the projector and homework, on the app's pages."""

import json
from dataclasses import replace
from functools import partial

import pytest
from markupsafe import escape
from test_homework_store import answer, pupil

from gin_core import STANDARD, Workbook, parse_position
from gin_core.app.reach import LINK
from gin_core.app.store import Store, homework
from gin_core.app.store.mistakes import unlearned
from gin_core.app.store.rivals import set_profile_name
from gin_core.app.store.workbooks import add_workbook, edit_item
from gin_core.rules.match import Match
from gin_core.rules.moves import as_move
from gin_core.rules.workbook import Item
from gin_core.text import say, word
from gin_core.tutor.grading import grade
from gin_core.tutor.solution import solve
from gin_widgets.classroom import AskScreen, HomeworkScreen
from gin_widgets.kit.context import Context
from gin_widgets.panels.next_step import NextLine
from gin_widgets.shell import App

pytestmark = pytest.mark.few_worlds
GIN = parse_position("hand: A-2-3-4♠ 7♣ 7♦ 7♥ 9♦ 10♦ J♦ K♣\npile: K♦ Q♥")
TAKE = parse_position("hand: 4♣ 5♣ 9♥ 9♦ 9♠ J♥ Q♥ K♥ A♠ A♦\npile: 10♠ 6♣")
TWO_GINS = parse_position("hand: A-2-3-4-5♠ 7♣ 7♦ 7♥ 9♦ 10♦ J♦\npile: K♦ Q♥")
BOOK = Workbook(
    "<i>Week",
    (
        Item(GIN, "First", "What <b>now?", "<u>SECRET", as_move("knock Kc")),
        Item(TAKE, note="SECRET too", answer=as_move("draw")),
        Item(TWO_GINS),
    ),
)


@pytest.fixture
def saved(store, monkeypatch):
    monkeypatch.setenv(LINK, "http://192.0.2.1:8866/?token=abcdefgh")
    return add_workbook(store, BOOK)


@pytest.fixture
def asking(context, saved):
    screen = AskScreen(context)
    screen.enter(page=f"book-{saved.id}")
    return screen


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


def synced(screen):
    """Return all that a screen's widgets hold for the browser, hidden ones too, but for their scripts."""
    states = ({k: v for k, v in each.get_state().items() if k != "_esm"} for each in within(screen))
    return json.dumps(list(states), ensure_ascii=False, default=str)


def play(quiz, action, *cards):
    quiz.question.table.press(action, *cards)
    quiz.question._context.wait()
    return quiz.question.feedback.value


def marks(quiz):
    return {str(card): mark for card, mark in quiz.question.table.scene.marks.items()}


def beat(context):
    context.page.receive({"type": "ping"})
    context.wait()


def pupils_page(store, name):
    screen = HomeworkScreen(Context(Store(store.path.parent, f"key of {name}"), "en"))
    screen.enter()
    screen.side.name.control.value = name
    screen.side.begin.click()
    return screen


def test_nothing_of_the_answer_is_synced_though_the_analyzer_had_shown_it(context, saved):
    app = App(context)
    context.go("analyze", page=f"book-{saved.id}")
    analyzer = app.screens["analyze"]
    analyzer.topic.choose("moves")
    analyzer.workbooks.act()
    context.wait()
    told = ("SECRET", "gin-reasons", '"discard": "Kc", "label"')
    assert all(each in synced(analyzer) for each in told)

    analyzer.shelf.ask.click()
    context.set_language("zh")
    beat(context)

    screen, state = app.screens["ask"], app.screens["ask"].quiz.question.table.state
    assert not [each for each in told if each in synced(analyzer)]
    assert not [each for each in told[:2] if each in synced(screen)] and "&lt;b&gt;now?" in synced(screen)
    assert (
        not state["counts"][""]["discard"] and not state["cards"]["marks"] and not state["selection"]["cards"]
    )
    assert "primary" not in {each["kind"] for each in state["actions"]}
    assert context.page.address["place"] == f"ask/book-{saved.id}/{saved.item_ids[0]}"
    screen.back.click()
    context.wait()
    assert all(each in synced(analyzer) for each in told)


def test_a_miss_gets_its_grade_the_reason_and_the_note_and_joins_the_mistakes(asking, store):
    said = play(asking.quiz, "discard", "7c")

    assert "Blunder" in said and "gin-reasons" in said and "&lt;u&gt;SECRET" in said
    assert "The coach accepts it" in said and len(unlearned(store)) == 1
    play(asking.quiz, "gin", "Kc")
    assert asking.quiz.paper.right == 0
    play(asking.quiz, "leave")
    assert "SECRET" not in synced(asking)


def test_a_wrong_move_with_the_right_card_gets_no_tick(asking):
    assert "Mistake" in play(asking.quiz, "discard", "Kc")
    assert marks(asking.quiz) == {"Kc": "bad"}


@pytest.mark.parametrize("card", ["As", "5s"])
def test_every_move_that_the_judge_finds_good_passes(asking, saved, store, card):
    asking.quiz.turn_to(saved.item_ids[2])

    assert grade(TWO_GINS, f"knock {card}").good and "Good" in play(asking.quiz, "gin", card)
    assert asking.quiz.paper.right == 1 and not unlearned(store)


@pytest.mark.parametrize(("move", "coachs"), [("take", "coach&#39;s answer: take"), ("draw", "Better: take")])
def test_where_the_judge_disagrees_with_the_author_both_are_shown(asking, saved, store, move, coachs):
    asking.quiz.turn_to(saved.item_ids[1])

    said = play(asking.quiz, move)

    assert not grade(TAKE, "draw").good
    assert "author&#39;s answer: draw" in said and coachs in said
    assert asking.quiz.paper.right == 1 and not unlearned(store)


def test_the_authors_answer_counts_on_the_page_and_on_paper_whatever_its_grade(context, store):
    item = Item(GIN, answer=as_move("discard 7c"))
    screen = AskScreen(context)
    screen.enter(page=f"book-{add_workbook(store, Workbook('', (item,))).id}")

    said = play(screen.quiz, "discard", "7c")

    assert "Counts" in said and "Blunder" not in said and "is-warn" not in said
    assert f"{grade(GIN, item.answer).loss:.1f} points" in said
    assert marks(screen.quiz) == {"7c": "good", "Kc": "hint"}
    assert [word(name, "en") for name in solve(GIN, item.answer).also_good] == ["discard 7♣"]
    screen.again.click()
    assert "counts" not in play(screen.quiz, "discard", "7d").lower()


def test_a_skipped_item_waits_on_the_last_page_and_an_answered_one_can_be_seen_again(asking, saved, store):
    quiz = asking.quiz
    for press in (("discard", "7c"), ("leave",), ("leave",), ("gin", "As"), ("leave",)):
        play(quiz, *press)
    assert "1 right out of 2" in quiz.summary.value and "1 still to do" in quiz.summary.value

    quiz.numbers.receive({"key": f"item-{saved.item_ids[0]}"})

    assert "Blunder" in play(quiz, "gin", "Kc") and unlearned(store)[0][0]["misses"] == 1


def test_a_projector_steps_from_question_to_answer_and_keeps_nothing(context, asking, saved, store):
    def step(name):
        asking.remote.receive({"step": name})
        context.wait()
        return saved.item_ids.index(asking.quiz.number), asking.quiz.question.closed

    assert step("forward") == (0, False), "the keys are off at a desk"
    asking.enter(page=f"slides-{saved.id}")
    assert step("forward") == (0, True) and "SECRET" in synced(asking)
    assert step("back") == (0, False) and "SECRET" not in synced(asking)
    assert "Blunder" in play(asking.quiz, "discard", "7c") and not unlearned(store)
    steps = ["forward", "next", "next", "previous", "first", "back", "last", "forward", "forward", ["leave"]]
    shown = [1, 2, 2, 1, 0, 0, 2]
    assert list(map(step, steps)) == [*((at, False) for at in shown), *[(2, True)] * 3]


def test_a_projector_starts_at_the_chosen_item_and_leaves_to_it_with_no_answer(context, saved):
    app, place = App(context), f"{saved.id}/{saved.item_ids[1]}"
    context.go("analyze", page=f"book-{place}")
    app.screens["analyze"].shelf.project.click()
    assert context.page.address["place"] == f"ask/slides-{place}"

    for step in ("forward", "leave"):
        app.screens["ask"].remote.receive({"step": step})
        context.wait()

    assert context.page.address["place"] == f"ask/book-{place}" and "SECRET" not in synced(app)


def test_both_kinds_of_opening_turn_can_be_asked_and_shown(context, store):
    deal = Match.start(STANDARD, seed=2, dealer=1).deal
    views = deal.view(0), deal.play("pass").play("pass").view(0)
    screen = AskScreen(context)
    screen.enter(page=f"slides-{add_workbook(store, Workbook('', tuple(map(Item, views)))).id}")

    assert "gin-label" in play(screen.quiz, "pass")
    for step in ("forward", "forward"):
        screen.remote.receive({"step": step})
        context.wait()
    assert "draw" in screen.quiz.question.table.state["prompt"] and screen.quiz.question.closed


def test_the_owner_sets_homework_and_watches_two_pupils_answer(context, store, saved):
    owner, line = HomeworkScreen(context), NextLine(Context(Store(store.path.parent, "key of Ann"), "en"))
    owner.enter(page=f"book-{saved.id}")
    line.refresh()
    owner.side.set.click()
    beat(line._context)
    assert line.step.is_homework
    assert owner.side.copy.text == "http://192.0.2.1:8866/?token=abcdefgh#homework"
    assert owner.side.copy.text in owner.side.status.value

    pages = [pupils_page(store, name) for name in ("Ann", "<b>Bo")]
    for page in pages:
        play(page.side.quiz, "discard", "7c")
    beat(context)

    grid = owner.side.grid.html
    assert "&lt;b&gt;Bo" in grid and grid.count("is-bad") == 2 and "(2 pupils)" in grid
    assert "key of" not in synced(owner) and say("homework.seen", "en") in synced(pages[0])
    edit_item(store, saved.item_ids[0], partial(replace, question="And now?"))
    for each in (context, pages[0].context):
        beat(each)
    assert "is-bad" not in owner.side.grid.html
    assert "And now?" in synced(pages[0]) and "SECRET" not in synced(pages[0])
    owner.side.end.click()
    assert not play(pages[1].side.quiz, "leave") + play(pages[1].side.quiz, "take")
    assert pages[1].context.page.notice["html"] == say("homework.ended", "en")


@pytest.mark.parametrize("events", [("name", "enter"), ("enter", "name")])
def test_enter_in_the_name_box_begins_the_homework(store, saved, events):
    homework.set_homework(store, saved.id)
    screen = HomeworkScreen(Context(Store(store.path.parent, "new"), "en"))
    screen.enter()
    box = screen.side.name.control
    send = {
        "name": partial(box.set_state, {"value": "Ann"}),
        "enter": partial(box._handle_custom_msg, {"event": "submit"}, []),
    }

    for event in events:
        assert screen.side.quiz.number is None
        send[event]()

    assert screen.side.quiz.number and list(homework.read_results(store, saved.id).pupils) == ["Ann"]


def test_enter_in_the_empty_name_box_asks_for_a_name(store, saved):
    homework.set_homework(store, saved.id)
    screen = HomeworkScreen(Context(Store(store.path.parent, "new"), "en"))
    screen.enter()
    box, reminder = screen.side.name.control, screen.side.reminder

    box._handle_custom_msg({"event": "submit"}, [])

    assert reminder.shown and say("homework.name_first", "en") in synced(reminder)
    assert not homework.read_results(store, saved.id).pupils
    box.set_state({"value": "Ann"})
    screen.side.begin.click()
    assert screen.side.quiz.number and not reminder.shown


def test_finished_homework_is_found_again_away_from_the_table_while_it_is_open(store, saved):
    homework.set_homework(store, saved.id)
    ann, label = pupil(store, "Ann"), say("homework.look_back", "en")
    for index, move in enumerate(("discard 7c", "take", "knock As")):
        answer(ann, index, move, good=index > 0)
    app = App(context := Context(ann, "en"))
    line = NextLine(context)
    line.refresh()
    assert label not in synced(app)

    next(each for each in within(line) if getattr(each, "description", "") == label).click()

    assert "2 right out of 3" in app.screens["homework"].side.quiz.summary.value
    homework.end_homework(store, saved.id)
    beat(context)
    assert label not in synced(line)


@pytest.mark.parametrize(("variable", "line"), [("OTHER", "not_shared"), ("JUPYTERHUB_USER", "no_hub")])
def test_an_app_that_is_not_shared_says_so(context, store, saved, monkeypatch, variable, line):
    monkeypatch.delenv(LINK)
    monkeypatch.setenv(variable, "ann")
    screen = HomeworkScreen(context)
    screen.enter(page=f"book-{saved.id}")

    screen.side.set.click()

    assert escape(say(f"homework.{line}", "en")) in screen.side.status.value
    assert screen.side.set.layout.display == "none" and not homework.current_homework(store)


def test_forged_messages_get_a_visitor_no_answer_no_other_pupil_and_no_say(store, saved):
    private = add_workbook(store, Workbook("PRIVATE", BOOK.items))
    homework.set_homework(store, saved.id)
    answer(pupil(store, "Classmate"), 0, "discard 7c")
    before = homework.read_results(store, saved.id)
    set_profile_name(visitor := Store(store.path.parent, "forger"), "")
    context = Context(visitor, "en")
    app = App(context)
    forged = [
        {"event": "click"},
        {"step": "forward"},
        *({"key": f"item-{number}"} for number in (*saved.item_ids, *private.item_ids)),
        *({"serial": n, "action": a, "cards": []} for n in range(4) for a in ("answer", "analyze", "take")),
    ]

    for book in (saved.id, private.id):
        for address in (f"ask/slides-{book}", f"ask/book-{book}", f"homework/book-{book}"):
            context.page.receive({"type": "address", "address": address})
            assert not [each for each in ("SECRET", "PRIVATE", "Classmate") if each in synced(app)]
    side = app.screens["homework"].side
    assert "Only the computer" in side.refusal.value
    for widget in set(within(side)) - {side.done}:
        widget.set_state({"value": True, "html": "", "state": {}, "disabled": False})
        for message in forged:
            widget._handle_custom_msg(message, [])
    context.wait()

    assert not [each for each in ("SECRET", "PRIVATE", "Classmate", "key of") if each in synced(app)]
    assert homework.read_results(store, saved.id) == before and context.page.notice["tone"] != "bad"


def test_forged_messages_get_a_pupil_no_second_answer_and_the_owner_nothing_else(context, store, saved):
    homework.set_homework(store, saved.id)
    page, other_tab = (pupils_page(store, "Ann") for _ in range(2))
    own = add_workbook(page.context.store, Workbook("PRIVATE", BOOK.items))
    table = page.side.quiz.question.table
    for action in ("answer", "analyze", "play_on", "why_not", "keep"):
        assert not play(page.side.quiz, action, "Kc")

    table.receive({"serial": table.state["serial"], "action": "discard", "cards": ["7c"], "passed": True})
    page.context.wait()
    play(other_tab.side.quiz, "gin", "Kc")

    (paper,) = homework.read_results(store, saved.id).pupils.values()
    assert list(paper.answers.values()) == [homework.Answer(as_move("discard 7c"), False)]
    owner = HomeworkScreen(context)
    owner.enter(page=f"book-{own.id}")
    owner.side.grid.receive({"key": f"item-{own.item_ids[0]}"})
    assert "PRIVATE" not in synced(owner)
