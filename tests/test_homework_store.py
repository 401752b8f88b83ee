"""Homework in the store: who may do what, what counts, and the spreadsheet."""

import csv
from dataclasses import replace
from functools import partial

import pytest
from test_workbook_text import SAMPLE

from gin_core import GinError, Workbook, parse_workbook
from gin_core.app import marks
from gin_core.app.next_step import next_step
from gin_core.app.store import Store, homework, workbooks
from gin_core.app.store.homework import own_paper, read_results, set_homework
from gin_core.app.store.mistakes import unlearned
from gin_core.app.store.rivals import set_profile_name
from gin_core.app.store.workbooks import EXAMPLES_ID, MissingWorkbook, add_workbook, edit_item
from gin_core.rules.moves import as_move
from gin_core.text import word
from gin_core.tutor.grading import Judgement, Theme


@pytest.fixture
def saved(store):
    saved = add_workbook(store, parse_workbook(SAMPLE))
    set_homework(store, saved.id)
    return saved


def pupil(store, name, key=None):
    theirs = Store(store.path.parent, key or f"key of {name}")
    set_profile_name(theirs, name)
    homework.begin(theirs, own_paper(theirs).saved.id)
    return theirs


def judged(move, good):
    return Judgement(
        move=as_move(move), best=as_move(move), theme=Theme.DRAW, gap=0 if good else 9, error=0.1
    )


def answer(theirs, index, move, good=False, saved=None):
    saved = saved or own_paper(theirs).saved
    homework.hand_in(theirs, saved.id, saved.item_ids[index], saved.workbook.items[index], judged(move, good))


def refusal(action, *arguments, **options):
    with pytest.raises(GinError) as refused:
        action(*arguments, **options)
    return refused.value.key


def test_only_the_owner_sets_ends_and_reads_homework(store, saved):
    ann = pupil(store, "Ann")
    own = add_workbook(ann, saved.workbook).id

    for action in (set_homework, homework.end_homework, read_results):
        assert {refusal(action, ann, each) for each in (saved.id, own, EXAMPLES_ID)} == {
            "homework.owner_only"
        }
    for action in (set_homework, read_results):
        with pytest.raises(MissingWorkbook):
            action(store, own)
    assert own_paper(ann).saved == saved and own_paper(store) is None
    assert refusal(set_homework, store, add_workbook(store, Workbook()).id) == "ask.empty"


def test_nothing_is_handed_in_without_a_name_or_to_a_workbook_that_is_not_set(store, saved):
    nameless, private = Store(store.path.parent, "nameless"), add_workbook(store, saved.workbook)
    set_profile_name(Store(store.path.parent, "only plays"), "Cy")

    assert refusal(homework.begin, nameless, saved.id) == "homework.name_first"
    assert refusal(answer, nameless, 2, "take") == "homework.name_first"
    assert refusal(answer, pupil(store, "Ann"), 2, "take", saved=private) == "homework.ended"
    assert list(read_results(store, saved.id).pupils) == ["Ann"]


def test_the_first_answer_stands_and_a_miss_is_that_pupils_alone(store, saved):
    ann, bo = pupil(store, "Ann"), pupil(store, "Bo")
    answer(ann, 2, "draw")

    assert refusal(answer, ann, 2, "take", good=True) == "homework.answered"
    assert [(len(own_paper(each).answers), own_paper(each).right) for each in (ann, bo)] == [(1, 0), (0, 0)]
    assert [len(unlearned(each)) for each in (ann, bo, store)] == [1, 0, 0]
    assert "key of" not in repr(read_results(store, saved.id))


@pytest.mark.parametrize(("move", "good"), [("take", False), ("draw", True)])
def test_the_authors_answer_passes_and_so_does_any_that_the_judge_finds_good(store, saved, move, good):
    answer(ann := pupil(store, "Ann"), 2, move, good)

    assert own_paper(ann).right == 1 and not unlearned(ann)


@pytest.mark.parametrize("field", ["view", "title", "question", "answer"])
def test_a_changed_item_loses_its_results_until_the_change_is_undone(store, saved, field):
    ann, item = pupil(store, "Ann"), saved.workbook.items[2]
    answer(ann, 0, "knock Qh", good=True)
    answer(ann, 2, "draw")
    changes = {"view": replace(item.view, scores=(90, 0)), "title": "?", "question": "?", "answer": None}

    undo = edit_item(store, saved.item_ids[2], partial(replace, **{field: changes[field]}))

    assert list(read_results(store, saved.id).pupils["Ann"].answers) == [saved.item_ids[0]]
    assert own_paper(ann).left == list(saved.item_ids[1:])
    assert refusal(answer, pupil(store, "Bo"), 2, "take", saved=saved) == "homework.changed"
    answer(ann, 2, "take", good=True)
    assert own_paper(ann).right == 2
    undo()
    assert own_paper(ann).right == 1


def test_results_outlast_a_new_note_a_new_order_and_other_homework(store, saved):
    answer(ann := pupil(store, "Ann"), 2, "draw")
    edit_item(store, saved.item_ids[2], partial(replace, note="Most of you drew."))
    workbooks.move_item(store, saved.item_ids[2], saved.id, 0)
    set_homework(store, EXAMPLES_ID)
    homework.end_homework(store, saved.id)

    results = read_results(store, saved.id)
    assert not results.is_open and list(results.pupils["Ann"].answers) == [saved.item_ids[2]]
    homework.begin(ann, EXAMPLES_ID)
    answer(ann, 7, "take")
    assert list(own_paper(ann, "en").answers) == list(own_paper(ann, "zh").answers) == [8]


def test_homework_is_a_visitors_next_step_until_it_is_done_ended_or_deleted(store, saved):
    ann, bo = pupil(store, "Ann"), Store(store.path.parent, "new")
    assert [next_step(each).is_homework for each in (ann, bo, store)] == [True, True, False]
    answer(ann, 0, "knock Qh")
    assert word(next_step(ann).text) == "作业还剩 2 题：第三周：早敲还是等 Gin。"
    answer(ann, 1, "knock Qd")
    answer(ann, 2, "take")
    assert not next_step(ann).is_homework

    undo = workbooks.delete_workbook(store, saved.id)
    assert not next_step(bo).is_homework
    undo()
    assert next_step(bo).is_homework and own_paper(ann).right == 1
    homework.end_homework(store, saved.id)
    assert not next_step(bo).is_homework


def test_namesakes_keep_their_own_rows_and_a_row_follows_its_name(store, saved):
    pupils = [
        pupil(store, name, key) for key, name in zip("abcd", ("小王", "小 王", "Bo", "Cy"), strict=True)
    ]
    set_profile_name(pupils[2], "Bob")
    set_profile_name(pupils[3], "")

    assert list(read_results(store, saved.id).pupils) == ["小王", "小 王 (2)", "Bob", "Cy"]


def test_the_spreadsheet_keeps_its_chinese_and_runs_no_name(store, saved):
    names = ["小王", '=HYPERLINK("x","y")', "+1", "-1", "@SUM(A1)", "\uff1d1+1", 'a,"b"']
    moves = ["knock Qh", "discard Qh", "discard Qh", "discard Kd", "discard Kd", "discard Qh", "discard As"]
    for name, move in zip(names, moves, strict=True):
        answer(pupil(store, name), 0, move, good=move == "knock Qh")

    data = marks.as_csv(read_results(store, saved.id), "zh")

    head, *rows, right, answered, commonest = csv.reader(data.decode("utf-8-sig").split("\r\n")[:-1])
    assert data.startswith(b"\xef\xbb\xbf") and head[:4] == ["学生", "答对", "已答", "1. 开局 9 点"]
    assert [row[0] for row in rows] == [names[0], *(f"'{name}" for name in names[1:-1]), names[-1]]
    assert rows[0][1:3] == ["1", "1"] and rows[1][1:] == ["0", "1", "错：先不敲，弃 Q♥", "", ""]
    assert (right[3], answered[3], commonest[3:]) == ("1", "7", ["先不敲，弃 Q♥（3 人）", "", ""])
