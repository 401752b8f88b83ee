import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from plausible import oddities

from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.rules.notation import as_cards
from gin_core.rules.view import ME
from gin_core.text import LANGUAGES, catalog, word
from gin_core.tutor.lessons.boards import Cards, Dealt
from gin_core.tutor.lessons.course import LESSONS, is_advanced, lesson_named, next_lesson
from gin_core.tutor.lessons.first_course import FIRST, FIRST_DEAL, TEST
from gin_core.tutor.lessons.progress import Progress
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Ask, Pick, PlayOut
from gin_core.tutor.lessons.vocabulary import TERMS, untaught
from gin_core.tutor.reference import SECTIONS

ROOT = Path(__file__).parents[1]
STEPS = {
    lesson.name_of(step): (lesson, i) for lesson in (*LESSONS, TEST) for i, step in enumerate(lesson.steps)
}
# The guided deal has no one answer, and tests of its own.
EXERCISES = {name: place for name, place in STEPS.items() if place[0] is not FIRST_DEAL}
every_step = pytest.mark.parametrize(("lesson", "index"), STEPS.values(), ids=STEPS)
every_exercise = pytest.mark.parametrize(("lesson", "index"), EXERCISES.values(), ids=EXERCISES)


def at(lesson_id, step_id):
    return Runner(*STEPS[f"{lesson_id}/{step_id}"])


def stored(name):
    return json.loads((ROOT / "tests" / "cases" / name).read_text(encoding="utf-8"))


def done(*lessons):
    return Progress(frozenset(lesson.name_of(step) for lesson in lessons for step in lesson.steps))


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
    # Until knocking is taught, the table has no button for it.
    actions = ("discard",) if "knock" in untaught(runner.lesson, runner.step) else ("discard", "knock")
    throws = [f"{action} {card}" for card in runner.deal.hands[ME] for action in actions]
    return ["take", "pass", "draw", *throws]


def test_lessons_are_short_and_their_steps_have_names_of_their_own():
    assert all(1 <= len(lesson.steps) <= 5 for lesson in LESSONS)
    assert len(STEPS) == sum(len(lesson.steps) for lesson in (*LESSONS, TEST))


def test_the_first_deal_comes_straight_after_knocking_and_gin():
    assert [lesson.id for lesson in LESSONS[: len(FIRST)]][-3:] == ["knock", "gin", "first_deal"]
    assert list(STEPS).index("first_deal/play") == 10
    assert isinstance(FIRST_DEAL.steps[0].goal, PlayOut)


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
def test_a_steps_position_could_really_arise(lesson, index):
    step = lesson.steps[index]
    # This one's prompt says that the take was a slip.
    slips = ["seat 0 took the useless Qd"] * (step.id == "turn/no_return")

    assert isinstance(step.board, Cards) or oddities(step.board.deal) == slips


def test_a_card_thrown_out_of_a_finished_run_could_not():
    board = Dealt("3c 4c 5c  2h 2s 4s  Ad  8d 9s Td 7h", "Kh", "pass pass Qs 9d take Kc draw")

    assert "seat 0 threw 9d out of a meld" in oddities(board.deal)


@every_exercise
def test_a_step_is_solved_by_following_its_help(lesson, index):
    runner = Runner(lesson, index)
    assert runner.solution == runner.step.solution
    while not runner.solved:
        for _ in range(2):
            runner.ask_for_help()
            assert all(word(runner.hint, lang) for lang in LANGUAGES)
        assert runner.answer(runner.solution).right
    assert runner.hint is None


@every_exercise
def test_each_trap_fails_for_its_own_reason_and_changes_nothing(lesson, index):
    assert lesson.steps[index].traps
    for answer, reason in lesson.steps[index].traps.items():
        runner = Runner(lesson, index)
        before = runner.deal

        feedback = runner.answer(answer)

        assert (feedback.right, feedback.reason) == (False, reason)
        assert runner.deal == before and not runner.solved


@every_exercise
def test_every_answer_gets_a_sentence_in_terms_already_taught(lesson, index):
    answers = possible_answers(Runner(lesson, index))
    said = [Runner(lesson, index).answer(answer).message for answer in answers]
    text = "\n".join(word(message, lang) for message in said for lang in LANGUAGES)

    assert not [name for name, term in untaught(lesson, lesson.steps[index]).items() if term.is_in(text)]


@pytest.mark.parametrize("term", TERMS.values(), ids=TERMS)
def test_a_term_is_in_the_prompt_that_teaches_it(term):
    prompt = Runner(*STEPS[term.taught_in]).prompt

    assert all(term.is_in(word(prompt, lang)) for lang in LANGUAGES)


@every_step
def test_a_prompt_is_brief_and_names_only_cards_that_are_there(lesson, index):
    runner = Runner(lesson, index)
    there = {card.pretty for card in cards_on_table(runner)}
    there |= {"Q♠"} if runner.step.id == "no_queen" else set()
    named = [set(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", word(runner.prompt, lang))) for lang in LANGUAGES]

    assert named[0] == named[1] <= there
    assert len(word(runner.prompt, "zh")) <= 80


def test_either_of_two_equal_discards_passes():
    assert at("dead", "break").answer("discard 6d").right
    assert at("dead", "break").answer("discard 6s").right


def test_a_costlier_knock_is_shown_the_cheaper_one():
    feedback = at("score", "ahead").answer("knock 3s")

    assert not feedback.right
    assert "Throwing 5♦ leaves only 3" in word(feedback.message, "en")


def test_feedback_is_about_the_answer_given():
    assert word(at("shared", "seven").answer("7c 7d 7h").message, "en") == (
        "7♣ 7♦ 7♥ is a meld, but it leaves 8♣ 9♣ for 17. The other way leaves less."
    )


def test_the_undercut_lesson_plays_out_29_and_then_9():
    assert at("undercut", "score").deal.result.points_for(ME) == -29
    assert at("undercut", "no_queen").deal.result.points_for(ME) == 9


@pytest.mark.parametrize(
    ("lesson", "step", "miss", "expected"),
    [
        ("sets", "three", "4d 4s", ["tip_a_set", "reveal_cards"]),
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


def test_stored_progress_of_version_1_resumes_at_the_next_step():
    progress = Progress.from_json(stored("lesson-progress-1.json"))
    lesson = next_lesson(progress)

    assert progress.finished(LESSONS[0])
    assert (lesson.id, progress.next_step(lesson)) == ("runs", 0)
    assert progress.to_json() == stored("lesson-progress-1.json")


def test_each_lesson_finished_in_the_released_course_stays_done():
    released = stored("lesson-progress-1-whole.json")["solved"]
    for lesson_id in {name.partition("/")[0] for name in released}:
        progress = Progress(frozenset(name for name in released if name.startswith(f"{lesson_id}/")))

        assert progress.finished(lesson_named(lesson_id))


def test_whoever_finished_the_released_course_is_led_to_the_advanced_one():
    progress = Progress.from_json(stored("lesson-progress-1-whole.json"))

    assert [lesson for lesson in LESSONS if not progress.finished(lesson)] == list(
        filter(is_advanced, LESSONS)
    )
    assert next_lesson(progress).id == "loose"


@pytest.mark.parametrize(
    ("finished", "expected"),
    [
        ("", "cards"),
        ("cards sets runs shared upcard", "turn"),
        ("undercut", "details"),
        ("cards outs", "early"),
        ("style", "cards"),
    ],
)
def test_the_next_lesson_goes_on_from_a_jump_and_misses_no_rule(finished, expected):
    assert next_lesson(done(*map(lesson_named, finished.split()))).id == expected


def test_there_is_no_next_lesson_once_all_are_done():
    assert next_lesson(done(*LESSONS)) is None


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
