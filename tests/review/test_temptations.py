"""What each habit means, on positions that can be checked by eye. Nothing here searches."""

import pytest

from gin_core import GinError, parse_position
from gin_core.text import LANGUAGES, say, word
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.habits import words
from gin_core.tutor.habits.tally import DealTally, tally_grades
from gin_core.tutor.habits.temptations import TEMPTATIONS, habit_of, tempts
from gin_core.tutor.lessons.course import lesson_named

TEN = "hand: 5h 6h 7h Qc Qd 9s Ts 2c 6d Kh\npile: Jd "
EARLY = "hand: 5h 6h 7h 9c 9d Kd Qs 6s 2c Ad 3s\npile: Jd Js\n"
ONE_LOOSE = "hand: 5h 6h 7h Qc Qd Qs 2c 3c 4c 6d Kh\npile: Jd Js\n"
FOUR_LOOSE = "hand: 5h 6h 7h Qc Qd Qs Ac 2d 3s 4c Kh\npile: Jd Js\n"

# A position, the move played, the move advised, and every temptation given in to.
MEANINGS = [
    (TEN + "4s", "take", "draw", "idle_take idle_take_low"),
    (TEN + "6c", "take", "draw", "idle_take idle_take_pair"),
    (TEN + "Qs", "take", "draw", ""),
    (TEN + "Qs", "draw", "take", "missed_take"),
    (TEN + "As", "draw", "take", "missed_bargain"),
    (EARLY, "discard 9c", "discard Qs", "broken_combination high_cards"),
    (EARLY, "discard 9c", "discard Ad", "broken_combination"),
    (EARLY.replace("Js", "Ks"), "discard 6s", "discard Kd", "high_cards middle_cards"),
    (EARLY + "stock: 15", "discard 3s", "discard Ad", "live_card"),
    (EARLY, "discard 7h", "discard 6s", "broken_meld"),
    (EARLY + "opponent has: 5s", "discard 6s", "discard Ad", "feeding"),
    (EARLY + "opponent has: 5s", "discard Ad", "discard 6s", "over_caution"),
    (EARLY.replace("Jd Js", "9h 9s"), "discard Kd", "discard 9c", "dead_combination"),
    (ONE_LOOSE, "knock Kh", "discard Kh", "hasty_knock knock_near_gin"),
    (FOUR_LOOSE + "stock: 12", "knock Kh", "discard Kh", "hasty_knock late_knock"),
    (FOUR_LOOSE + "score: 20-90", "knock Kh", "discard Kh", "hasty_knock knock_behind"),
    (FOUR_LOOSE, "discard Kh", "knock Kh", "missed_knock"),
    (FOUR_LOOSE + "score: 90-20", "discard Kh", "knock Kh", "missed_knock wait_near_home"),
]


def judged(view, move, best):
    return Judgement(move=view.check(move), best=view.check(best), theme=Theme.DRAW, gap=3.25, error=0.5)


def tallied(position, move, best):
    view = parse_position(position)
    return tally_grades([(7, view, judged(view, move, best))])


@pytest.mark.parametrize(("position", "move", "best", "keys"), MEANINGS)
def test_a_move_gives_in_to_just_these_and_the_advice_resists_them(position, move, best, keys):
    (case,) = tallied(position, move, best).cases
    sound, offered = tallied(position, best, best), set(keys.split()) - {"broken_meld"}

    assert set(case.fits) == set(keys.split())
    assert not sound.cases and offered <= set(sound.resisted)
    assert all(tempts(key, parse_position(position)) for key in offered)


def test_every_temptation_has_an_example_above_a_lesson_and_its_sentences():
    assert {key for *_, keys in MEANINGS for key in keys.split()} == set(TEMPTATIONS)
    assert len({each.name for each in TEMPTATIONS.values()}) >= 12
    for key, each in TEMPTATIONS.items():
        assert lesson_named(each.lesson)
        for lang in LANGUAGES:
            assert all(word(said(key), lang) for said in (words.title, words.cure, words.question))
            assert "14" in say(f"habits.{key}_count", lang, times=11, chances=14)


def test_a_turn_where_giving_in_is_advised_is_no_chance():
    assert "idle_take" not in tallied(TEN + "4s", "take", "take").resisted


def test_leaving_a_card_that_nobody_would_want_is_no_chance():
    assert "idle_take" not in tallied(TEN + "8c", "draw", "draw").resisted


def test_a_single_mistake_belongs_to_the_first_known_habit_that_it_fits():
    view = parse_position(EARLY)
    mistake = judged(view, "discard 9c", "discard Qs")

    assert habit_of(view, mistake, ["feeding", "high_cards", "broken_combination"]) == "high_cards"
    assert habit_of(view, mistake, ["feeding"]) is None


def test_a_tally_reads_back_as_it_was_written():
    tally = tallied(EARLY, "discard 9c", "discard Qs")

    assert DealTally.from_json(tally.to_json()) == tally


def test_an_unknown_habit_is_refused_with_the_known_ones():
    with pytest.raises(GinError, match="idle_take"):
        tempts("sloth", parse_position(EARLY))
