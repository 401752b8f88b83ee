"""Workbooks on 分析, and 收藏 from each screen that has it."""

import re
from base64 import b64encode
from dataclasses import replace

import pytest
from friends import meet
from habitual import add_graded, matches
from stacked import MAY_KNOCK, stacked_match
from test_homework_store import answer, judged, pupil
from test_workbook_text import SAMPLE

from gin_core import OKLAHOMA, Workbook, format_position, format_workbook, parse_position, parse_workbook
from gin_core.app.reach import LINK
from gin_core.app.store import Store
from gin_core.app.store.habits import read_casebook
from gin_core.app.store.homework import end_homework, read_results, set_homework
from gin_core.app.store.workbooks import add_workbook, list_workbooks, load_workbook
from gin_core.formats.caption import parse_captioned
from gin_core.rules.match import Match
from gin_core.rules.workbook import Item
from gin_core.tutor.examples import EXAMPLES
from gin_core.tutor.grading import grade
from gin_widgets.analyzer import AnalyzerScreen
from gin_widgets.analyzer.item_form import answer_html, note_html
from gin_widgets.kit.context import Context
from gin_widgets.panels.keeping import keep
from gin_widgets.play import PlayScreen
from gin_widgets.review import ReviewScreen

pytestmark = pytest.mark.few_worlds
HAND = "hand: 5-6-7♥ K♣ K♦ K♠ A♠ 2♦ 2♣ 4♠ Q♥"


@pytest.fixture
def addresses(context):
    named = []
    context.on_locate = named.append
    return named


@pytest.fixture
def screen(context, store, addresses, monkeypatch):
    """分析, with the sample open on its shelf. Its topics are not worked out."""
    monkeypatch.setattr(AnalyzerScreen, "_update", lambda _self: None)
    screen = AnalyzerScreen(context)
    screen.enter(page=f"book-{add_workbook(store, parse_workbook(SAMPLE)).id}")
    return screen


def stored(store):
    return [load_workbook(store, each.id).workbook for each in list_workbooks(store)]


def titles(store):
    return [[item.title[:3] for item in workbook.items] for workbook in stored(store)]


def click(listing, start):
    listing.receive({"key": re.search(f'data-key="({start}[^"]*)"', listing.html)[1]})


def undo(screen):
    screen.shelf.last_change.children[1].children[0].click()


def upload(screen, text):
    screen.shelf.importer.upload.receive({"base64": b64encode(text.encode("gb18030")).decode()})
    screen.context.wait()


def test_the_examples_are_a_workbook_that_cannot_be_changed_but_can_be_kept_from(screen, store):
    screen.enter(page="book-0/10")
    assert screen.editor.view == EXAMPLES["sevens"].view and screen.topic.value == "melds"
    assert screen.shelf.items.html.count("data-key") == len(EXAMPLES)

    screen.board.press("keep")
    assert stored(store)[0] == Workbook("Kept positions", [Item(screen.editor.view, "The shared 7♣")])


def test_an_item_has_an_address_which_follows_it_to_another_workbook(screen, store, addresses):
    screen.workbooks.menu.choose(3)
    assert addresses[-1] == "book-1/3" and "&lt;b&gt;Count" in screen.workbooks.notes.html
    screen.shelf.new.click()
    screen.enter(page="book-1/3")
    screen.shelf.move.choose((2, None))

    screen.enter(page="book-1/1")
    screen.enter(page="book-1/3")
    assert (addresses[-1], screen.workbooks.item.title) == ("book-2/3", "Take the six?")
    screen.enter(page="book-1/99")
    assert "cannot be found" in screen.context.page.notice["html"]


def test_changes_are_undone_one_after_another(screen, store):
    before = stored(store)
    click(screen.shelf.items, "up-3")
    click(screen.shelf.items, "delete-1")
    assert titles(store) == [["Tak", "后半副"]]
    screen.shelf.delete.click()
    assert stored(store) == [] and not screen.workbooks.book.is_own

    for _ in range(3):
        undo(screen)
    assert stored(store) == before and not screen.shelf.last_change.shown
    screen.workbooks.book.undo()  # as a double click does
    assert stored(store) == before


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (
            f"标题：第一课\n{HAND}\n问题：敲吗？\n讲解：别打 9♣，\n  他要。",
            ("第一课", "敲吗？", "别打 9♣，\n他要。"),
        ),
        (f"# 第一課：早敲\n{HAND}  # 大牌多\n该不该敲？", ("第一課：早敲", "该不该敲？", "大牌多")),
        (f"Bob 10:32\n## Hand\n{HAND[6:]}", ("", "", "")),
        (f"position: {HAND}", ("", "", "")),
    ],
)
def test_a_typed_title_and_comment_are_read(typed, said):
    view, caption = parse_captioned(typed)

    assert (view, caption.title, caption.question, caption.note) == (parse_position(HAND), *said)
    assert parse_captioned(caption.source + format_position(view)) == (view, caption)


def test_a_typed_title_and_comment_outlast_an_edit_and_a_reload_and_are_kept(screen, context, store):
    screen.editor.text.control.value = f"title: Week one\n{HAND}\n# Count first"
    screen.editor.scores[0].control.value = 40
    assert "Week one" in screen.workbooks.heading.value and "Count first" in screen.workbooks.notes.html
    assert screen.editor.buttons["copy"].text.startswith("title: Week one\n# Count first\nhand:")

    again = AnalyzerScreen(context)
    again.board.press("keep")
    assert stored(store)[0].items[3] == Item(
        parse_position(f"{HAND}\nscore: 40-0"), "Week one", "", "Count first"
    )


def test_an_edited_position_replaces_its_item_only_when_asked(screen, store):
    before = stored(store)
    screen.editor.scores[0].control.value = 40
    assert stored(store) == before and screen.workbooks.item is None

    click(screen.workbooks.notes, "replace")
    item = stored(store)[0].items[0]
    assert (item.view.scores, item.note) == ((40, 0), before[0].items[0].note)
    undo(screen)
    assert stored(store) == before and screen.editor.view.scores == (0, 0)


def test_an_author_is_told_only_if_the_judge_marks_the_named_answer_down(screen, store):
    books, view = screen.workbooks, screen.editor.view
    screen.board.press("keep")
    books.form.fields["note"].control.value = " <i>new</i> "
    bad = view.check("discard 6h")
    for move, disputed in ((bad, True), (grade(view, bad).best, False)):
        with screen.context.lock:  # as a click holds it, or the grade may arrive in mid-drawing
            books.form.answer.choose(move)
        screen.context.wait()
        assert ("disagrees" in books.notes.html, "disagrees" in screen.shelf.items.html) == (
            disputed,
            disputed,
        )
        assert (stored(store)[0].items[0].answer, stored(store)[0].items[0].note) == (move, "<i>new</i>")


def test_an_export_is_imported_once_and_a_damaged_file_not_at_all(screen, context, store, monkeypatch):
    saved = []
    monkeypatch.setattr(context, "download", lambda *file: saved.extend(file))
    screen.shelf.export.click()
    assert saved[0] == "gin-第三周-早敲还是等-Gin.txt"

    upload(screen, saved[1])
    upload(screen, SAMPLE.replace("第三周", "四").replace("stock: 16", "stock: 61"))
    assert stored(store) == [parse_workbook(SAMPLE)]
    assert "Line 14" in screen.shelf.importer.problem.children[0].value

    upload(screen, SAMPLE.replace("score: 40-72", "answer: discard 6h"))
    assert len(stored(store)) == 2 and "disagrees with" in context.page.notice["html"]
    upload(screen, SAMPLE.replace("score: 40-72", "answer: discard 6h"))
    assert re.search("You already have.*disagrees with", context.page.notice["html"])


@pytest.mark.parametrize("ended", [False, True])
def test_a_workbook_with_results_is_deleted_only_after_a_question_that_names_them(screen, store, ended):
    set_homework(store, 1)
    answer(pupil(store, "Ann"), 2, "take")
    if ended:
        end_homework(store, 1)
    screen.shelf.delete.click()
    page = screen.context.page
    assert "1 answer from 1 pupil" in page.question["html"] and len(stored(store)) == 1

    page._answers[page.question["labels"].index("Delete workbook")]()
    assert stored(store) == []


def test_only_an_item_that_has_been_answered_is_deleted_after_a_question(screen, store):
    set_homework(store, 1)
    answer(pupil(store, "Ann"), 2, "take")
    page = screen.context.page
    click(screen.shelf.items, "delete-1")
    assert not page.question and len(titles(store)[0]) == 2

    click(screen.shelf.items, "delete-3")

    assert "1 pupil has answered “Take the six?”" in page.question["html"] and len(titles(store)[0]) == 2
    page._answers[page.question["labels"].index("Delete this position")]()
    assert len(titles(store)[0]) == 1
    undo(screen)
    assert list(read_results(store, 1).pupils["Ann"].answers) == [3]


def test_the_form_warns_only_of_an_item_that_has_been_answered(screen, store):
    set_homework(store, 1)
    answer(pupil(store, "Ann"), 2, "take")
    warning = screen.workbooks.form.warning
    screen.board.press("keep")
    assert not warning.shown

    screen.workbooks.menu.choose(3)
    assert warning.shown and "1 pupil has answered" in warning.children[0].value
    screen.editor.scores[0].control.value = 40
    assert "1 pupil has answered" in screen.workbooks.notes.html


def test_a_position_kept_while_the_homework_is_open_goes_elsewhere(screen, store):
    set_homework(store, 1)
    screen.enter(parse_position(HAND))
    screen.board.press("keep")

    assert [len(each.items) for each in stored(store)] == [1, 3]
    assert "is set as homework" in screen.context.page.notice["html"]


def test_coming_back_to_a_workbook_finds_the_item_that_was_chosen(screen):
    screen.workbooks.menu.choose(3)
    screen.leave()
    screen.enter(page="book-1")

    assert screen.workbooks.item.title == "Take the six?"


def test_the_shelf_opens_on_the_workbook_last_kept_in(screen, context):
    screen.enter(page="book-0")
    screen.leave()
    kept = keep(context, Item(parse_position(HAND)))
    screen.enter()

    assert screen.shelf.saved.id == AnalyzerScreen(context).shelf.saved.id == kept.workbook


def test_an_answer_within_noise_is_called_close_and_a_note_stands_clear_of_its_label(context):
    item = Item(parse_position(HAND), note="Count", answer="discard 4s")
    best = judged("discard 4s", good=True)
    close = replace(best, best=item.view.check("discard Qh"))

    assert ["close" in answer_html(context.pen, item, each) for each in (best, close)] == [False, True]
    assert note_html(context.pen, item).striptags() == "Note: Count"


def test_clearing_the_editor_returns_its_picker_to_the_hand(screen):
    screen.editor.zone.choose("pile")
    screen.editor.buttons["clear"].click()

    assert screen.editor.zone.value == "hand"


def test_the_table_keeps_what_the_person_sees_with_its_history_and_rules(context, store):
    match = Match.start(OKLAHOMA, seed=13)
    while not (match.deal.to_move == 0 and len(match.deal.moves) > 4):
        match = match.play(match.deal.view(match.deal.to_move).legal_moves()[-1])
    store.set_setting("side_panels", False)
    store.start(match, level="novice")
    PlayScreen(context).table.press("keep")

    assert stored(store)[0].items == (Item(match.deal.view(0)),) and not store.current().practice


def test_a_hand_in_play_against_a_friend_gets_into_no_workbook(screen, store, data_dir, monkeypatch):
    monkeypatch.setenv(LINK, "http://localhost:8866/")
    match = stacked_match(MAY_KNOCK)
    meet(store, Store(data_dir, "guest"), match)
    upload(screen, format_workbook(Workbook("", [Item(match.deal.view(0))])))
    table = PlayScreen(Context(store, "en")).table

    assert len(stored(store)) == 1 and screen.shelf.importer.problem.shown
    assert {"knock", "keep"} & {control.id for control in table.scene.controls} == {"knock"}


def test_a_review_and_its_drill_keep_a_position_and_its_mistakes_become_a_workbook(context, store):
    went = []
    context.navigate = lambda screen, **where: went.append((screen, where["page"]))
    add_graded(store, matches(yields=True))
    screen = ReviewScreen(context)
    screen.enter(tab="progress")
    context.wait()
    click(screen.page.habits, "workbook")
    book = read_casebook(store)
    cases = book.named[0].cases
    assert [item.view for item in stored(store)[0].items] == [book.view(case) for case in cases]

    match = book.sources[cases[0].deal].match
    screen.enter(match=match)
    context.wait()
    click(screen.page.costliest.listing, "workbook")
    mistakes = {book.view(case) for case in book.mistakes if book.sources[case.deal].match == match}
    assert {item.view for item in stored(store)[0].items} == mistakes
    assert went == [("analyze", "book-1"), ("analyze", "book-2")]

    click(screen.page.costliest.listing, "see")
    click(screen.page.replay.comment, "workbook.keep")
    (item,) = stored(store)[0].items
    click(screen.page.costliest.listing, "retry")
    screen.page.puzzle.table.press("keep")
    assert item.view in mistakes and "already in" in context.page.notice["html"]
