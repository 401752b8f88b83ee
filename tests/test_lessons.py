import json
import re
from itertools import combinations
from pathlib import Path

import pytest

from gin_core.rules.cards import DECK
from gin_core.rules.message import GinError
from gin_core.rules.notation import as_cards
from gin_core.rules.view import ME
from gin_core.text import LANGUAGES, catalog, word
from gin_core.tutor.lessons.boards import Cards
from gin_core.tutor.lessons.course import LESSONS, RULES, lesson_named, next_lesson
from gin_core.tutor.lessons.progress import Progress
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Ask, Help, Pick, PlayOut
from gin_core.tutor.reference import SECTIONS

ROOT = Path(__file__).parents[1]
every_step = pytest.mark.parametrize(
    ("lesson", "index"),
    [
        pytest.param(lesson, index, id=f"{lesson.id}-{step.id}")
        for lesson in LESSONS
        for index, step in enumerate(lesson.steps)
    ],
)


def at(lesson_id, step_id):
    lesson = lesson_named(lesson_id)
    return Runner(lesson, [step.id for step in lesson.steps].index(step_id))


def cards_on_table(runner):
    board = runner.step.board
    if isinstance(board, Cards):
        return as_cards(f"{board.row} {board.held}")
    return (*runner.deal.hands[0], *runner.deal.hands[1], *runner.deal.table.pile)


def possible_answers(runner):
    if isinstance(runner.step.goal, Ask):
        return [option.id for option in runner.options]
    if isinstance(runner.step.goal, Pick):
        row = runner.choices
        return [" ".join(map(str, cards)) for size in range(6) for cards in combinations(row, size)]
    throws = [f"{action} {card}" for card in runner.deal.hands[ME] for action in ("discard", "knock")]
    return ["take", "pass", "draw", *throws]


def test_lessons_are_short_and_the_rules_end_in_a_guided_deal():
    assert all(2 <= len(lesson.steps) <= 5 for lesson in LESSONS)
    assert len({(lesson.id, step.id) for lesson in LESSONS for step in lesson.steps}) == sum(
        len(lesson.steps) for lesson in LESSONS
    )
    assert isinstance(RULES[-1].steps[-1].goal, PlayOut)


@every_step
def test_a_step_is_a_legal_deal_with_the_hands_it_names(lesson, index):
    board = lesson.steps[index].board
    if isinstance(board, Cards):
        assert as_cards(f"{board.row} {board.held}")
        return
    deal = board.deal
    assert sorted((*deal.hands[0], *deal.hands[1], *deal.table.pile, *deal.stock)) == sorted(DECK)
    assert set(deal.hands[0]) == set(as_cards(board.hand))
    assert set(deal.hands[1]) >= set(as_cards(board.opponent))
    assert deal.result or deal.to_move == ME


@every_step
def test_a_step_is_solved_by_following_its_help(lesson, index):
    runner = Runner(lesson, index)
    assert runner.solution == runner.step.solution
    while not runner.solved:
        for _ in range(2):
            runner.ask_for_help()
            assert all(word(runner.hint, lang) for lang in LANGUAGES)
        assert runner.answer(runner.solution).right
    assert runner.hint is None


@every_step
def test_each_trap_fails_for_its_own_reason_and_changes_nothing(lesson, index):
    assert lesson.steps[index].traps
    for answer, reason in lesson.steps[index].traps.items():
        runner = Runner(lesson, index)
        before = runner.deal

        feedback = runner.answer(answer)

        assert (feedback.right, feedback.reason) == (False, reason)
        assert runner.deal == before and not runner.solved


@every_step
def test_every_answer_gets_a_sentence(lesson, index):
    for answer in possible_answers(Runner(lesson, index)):
        message = Runner(lesson, index).answer(answer).message
        assert all(word(message, lang) for lang in LANGUAGES)


@every_step
def test_a_prompt_is_brief_and_names_only_cards_that_are_there(lesson, index):
    runner = Runner(lesson, index)
    there = {card.pretty for card in cards_on_table(runner)}
    there |= {"Q♠"} if runner.step.id == "no_queen" else set()
    named = [set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", word(runner.prompt, lang))) for lang in LANGUAGES]

    assert named[0] == named[1] <= there
    assert len(word(runner.prompt, "zh")) <= 80


@pytest.mark.parametrize("answer", ["3d 4d 5d", "6d 5d 4d", "3d 4d 5d 6d"])
def test_any_run_passes(answer):
    assert at("runs", "three").answer(answer).right


def test_either_of_two_equal_discards_passes():
    assert at("turn", "no_return").answer("discard 9h").right
    assert at("turn", "no_return").answer("discard 9s").right


def test_a_costlier_knock_passes_and_is_shown_the_cheaper_one():
    feedback = at("knock", "knock").answer("knock 4h")

    assert (feedback.right, feedback.reason) == (True, "knocked_high")


def test_feedback_is_about_the_answer_given():
    assert word(at("shared", "seven").answer("7c 7d 7h").message, "en") == (
        "7♣ 7♦ 7♥ is a meld, but it leaves 8♣ 9♣ for 17. The other way leaves less."
    )


def test_the_undercut_lesson_plays_out_29_and_then_9():
    runner = at("undercut", "knock")
    runner.answer("knock Kd")

    assert runner.deal.result.points_for(ME) == -29
    assert at("undercut", "no_queen").deal.result.points_for(ME) == 9


@pytest.mark.parametrize(
    ("lesson", "step", "miss", "expected"),
    [
        ("cards", "ace", "3d", ["tip_cheapest", "reveal_cards"]),
        ("knock", "knock", "discard Ks", [None, "tip_go_out", "reveal_knock"]),
        ("oklahoma", "limit", "10", [None, None, "tip_knock_limit", "reveal_option"]),
    ],
)
def test_help_comes_later_in_later_lessons(lesson, step, miss, expected):
    runner, hints = at(lesson, step), []
    for _ in expected:
        hints.append(runner.hint and runner.hint.key.removeprefix("answers."))
        runner.answer(miss)

    assert hints == expected


def test_help_only_ever_fades():
    levels = [lesson.help for lesson in LESSONS]
    assert levels == sorted(levels, reverse=True)


def test_the_guided_deal_is_won_by_following_it_and_lets_go_after_two_turns():
    runner, helped = at("first_deal", "play"), set()
    while not runner.solved:
        if runner.help == Help.ANSWER:
            helped.add(runner.deal.view(ME).turn)
        runner.answer(runner.solution)

    assert helped == {1, 2}
    assert runner.deal.result.points_for(ME) > 0 and runner.deal.result.showdown.layoffs


def test_the_guided_deal_can_be_played_against_all_advice():
    runner = at("first_deal", "play")
    while not runner.solved:
        move = str(runner.deal.legal_moves()[0])
        assert runner.answer(move).right or runner.answer(move).right

    assert runner.feedback.reason == "first_deal_lost"


def test_stored_progress_of_version_1_resumes_at_the_next_step():
    stored = json.loads((ROOT / "tests" / "cases" / "lesson-progress-1.json").read_text(encoding="utf-8"))
    progress = Progress.from_json(stored)
    lesson = progress.next_lesson(LESSONS)

    assert progress.finished(LESSONS[0])
    assert (lesson.id, progress.next_step(lesson)) == ("sets", 1)
    assert progress.to_json() == stored


def test_there_is_a_next_lesson_until_all_are_done():
    done = Progress(frozenset(f"{lesson.id}/{step.id}" for lesson in LESSONS for step in lesson.steps))

    assert next_lesson(Progress()) is LESSONS[0]
    assert next_lesson(done) is None


def test_progress_from_a_newer_version_is_refused_and_nonsense_is_none():
    with pytest.raises(GinError, match="newer"):
        Progress.from_json({"version": 2})
    assert Progress.from_json([1]) == Progress.from_json({"version": 1, "solved": 3}) == Progress()


def test_the_manual_and_the_reference_mark_the_same_settled_points():
    settled = [
        f"{section}_{rule.name}" for section, rules in SECTIONS.items() for rule in rules if rule.settled
    ]
    manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8").partition("## Cards")[2]

    assert all(name in catalog("reference") for name in settled)
    assert manual.count("†") == len(settled) == 11
