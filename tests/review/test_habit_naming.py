"""Which habits are named, from made-up tallies."""

import pytest

from gin_core.rules.moves import DRAW, TAKE
from gin_core.text import word
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.habits import words
from gin_core.tutor.habits.summary import summarise
from gin_core.tutor.habits.tally import Case, DealTally


def lapse(gap, *keys, error=0.3, **moves):
    """A move that fits `keys`, as no other move would; and the rest, as that many `moves` would."""
    judged = Judgement(move=TAKE, best=DRAW, theme=Theme.DRAW, gap=gap, error=error)
    return judged, dict.fromkeys(keys, 1) | moves


def deals(count, *lapses, **resisted):
    cases = tuple(Case(0, step, 1, *each) for step, each in enumerate(lapses))
    return [DealTally(12, resisted, cases)] * count


def mixed(*kinds):
    """Spread each kind of deal evenly through the run, so that nothing looks cured."""
    spread = [((place + 0.5) / len(kind), deal) for kind in kinds for place, deal in enumerate(kind)]
    return [deal for _, deal in sorted(spread, key=lambda pair: pair[0])]


def keys(tallies):
    return [habit.key for habit in summarise(tallies)]


def test_a_habit_has_its_count_and_cost_and_the_rest_is_left_over():
    habits = summarise(mixed(deals(10, lapse(4, "idle_take"), lapse(1)), deals(10, idle_take=1)))

    (habit,) = habits
    assert (habit.name, habit.times, habit.chances, habit.cost) == ("idle_take", 10, 20, 2.0)
    assert (habits.total, habits.left_over) == (2.5, 0.5)
    assert word(words.headline(habit)) == "不成组的明牌也拿：20 次机会拿了 10 次，每副亏 2.0 分"
    assert habits.of(0, 0) is habit and habits.of(0, 1) is None
    assert habits.to_frame().loc[0, ["name", "cost", "times"]].tolist() == ["idle_take", 2.0, 10]
    assert habit.to_frame()["deal"].tolist() == list(range(0, 20, 2))


def test_a_small_frequent_fault_shows_though_no_move_of_it_is_marked_down():
    (habit,) = summarise(deals(25, *[lapse(0.8, "idle_take")] * 2))

    assert habit.cost == pytest.approx(1.6) and not habit.mistakes


def test_gaps_that_the_searchs_noise_explains_are_no_habit():
    assert not keys(deals(25, *[lapse(0.4, "idle_take", error=1.0)] * 2))


def test_one_dreadful_deal_is_no_habit():
    assert not keys(mixed(deals(1, *[lapse(20, "missed_take")] * 4), deals(24)))


def test_slips_as_rare_as_a_good_players_are_no_habit():
    slips = deals(4, lapse(5, "high_cards"))

    assert not keys(mixed(slips, deals(21, high_cards=6)))
    assert keys(mixed(slips, deals(21, high_cards=1))) == ["high_cards"]


def test_four_deals_are_too_few_and_those_played_with_help_do_not_count():
    habits = summarise([*deals(4, lapse(9, "feeding")), DealTally(0, {}, ())])

    assert (list(habits), habits.needed) == ([], 1)
    assert "too few to tell" in word(words.remainder(habits), "en")
    assert list(summarise([]).to_frame()) == ["name", "cost", "error", "times", "chances", "trend"]


@pytest.mark.parametrize("true", ["feeding", "high_cards"])
def test_a_move_that_fits_two_habits_goes_to_the_one_seen_alone_too_and_only_to_that(true):
    both, resisted = lapse(5, "feeding", "high_cards"), {"feeding": 1, "high_cards": 1}

    (habit,) = summarise(mixed(deals(8, both, **resisted), deals(4, lapse(3, true), **resisted)))

    assert (habit.key, habit.times) == (true, 12)


def test_a_move_goes_to_the_habit_that_singles_it_out():
    assert keys(deals(8, lapse(5, high_cards=5, feeding=1))) == ["feeding"]
    assert keys(deals(8, lapse(5, high_cards=1, feeding=5))) == ["high_cards"]


@pytest.mark.parametrize(
    ("plain", "incidental"), [("feeding", "live_card"), ("broken_combination", "high_cards")]
)
def test_a_move_goes_to_the_habit_that_sound_play_shows_less(plain, incidental):
    assert keys(deals(12, lapse(5, incidental, plain), **{plain: 1, incidental: 1})) == [plain]


def test_a_habit_keeps_its_worst_cases_though_they_happen_to_fit_another():
    plain, dear = lapse(4, high_cards=5), lapse(20, high_cards=5, feeding=1)

    (habit,) = summarise(mixed(deals(14, plain, high_cards=3, feeding=2), deals(6, dear, high_cards=3)))

    assert (habit.key, habit.times) == ("high_cards", 20)


def test_a_habit_is_narrowed_only_if_the_player_is_sound_elsewhere():
    low = lapse(3, "idle_take", "idle_take_low")

    (habit,) = summarise(deals(12, low, idle_take=2))

    assert (habit.key, habit.name, habit.chances) == ("idle_take_low", "idle_take", 12)
    assert keys(deals(12, low, lapse(0.5, "idle_take"))) == ["idle_take"]


def test_of_two_opposites_only_the_costlier_is_named():
    assert keys(deals(12, lapse(3, "idle_take"), lapse(5, "missed_take"))) == ["missed_take"]
    assert keys(deals(12, lapse(5, "idle_take"), lapse(3, "missed_take"))) == ["idle_take"]


def test_someone_who_also_waits_too_long_is_told_where_he_knocks_too_soon():
    hasty = lapse(9, "hasty_knock", "late_knock")

    assert keys(deals(12, hasty)) == ["hasty_knock"]
    assert keys(deals(12, hasty, lapse(3, "missed_knock"))) == ["late_knock", "missed_knock"]
    assert keys(deals(12, hasty, lapse(0.5, "missed_knock"))) == ["late_knock"]
    assert keys(deals(12, hasty, lapse(2, "missed_knock"), missed_knock=2)) == ["hasty_knock"]
    assert keys(deals(12, hasty, *[lapse(1, "missed_knock")] * 2, missed_knock=3)) == ["late_knock"]


def fed(count, times):
    """Deals with four chances to feed, of which `times` were taken."""
    return deals(count, *[lapse(3, "feeding")] * times, feeding=4 - times)


@pytest.mark.parametrize(
    ("tallies", "verdict"),
    [
        (fed(4, 4) + fed(4, 0), "too_few"),
        (fed(24, 3), "same"),
        (fed(12, 4) + fed(12, 2), "better"),
        (fed(12, 1) + fed(12, 3), "worse"),
        (fed(48, 3) + fed(12, 0), "gone"),
        (deals(3, lapse(9, "feeding")) + deals(40), "too_few"),
    ],
)
def test_the_trend_says_only_what_the_deals_show(tallies, verdict):
    habits = summarise(tallies)

    (habit,) = habits.gone if verdict == "gone" else habits
    assert habit.trend.verdict == verdict and len(habits) + len(habits.gone) == 1
    assert habit.trend.earlier.times + habit.trend.lately.times == habit.times
    assert f"{habit.trend.lately.times} of " in word(words.progress(habit), "en")


def test_a_habit_overdone_into_its_opposite_has_gone_and_the_new_one_is_named():
    before = deals(12, *[lapse(5, "idle_take")] * 2, missed_take=2)

    habits = summarise(before + deals(12, *[lapse(3, "missed_take")] * 2, idle_take=2))

    assert (habits.gone[0].key, habits[0].key) == ("idle_take", "missed_take")
