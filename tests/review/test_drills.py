import pytest

from gin_core import deadwood, parse_cards
from gin_core.rules.moves import Action, Phase
from gin_core.tutor.drills import CLEAR_LOSS, DAY, CountingDrill, Schedule, counting_drill, find_drill
from gin_core.tutor.grading import Theme, grade


@pytest.mark.parametrize("seed", range(12))
def test_a_counting_drill_offers_the_right_total_among_four(seed):
    drill = CountingDrill.of(counting_drill(seed).view.hand, seed)

    assert len(drill.hand) == 10 and len(set(drill.answers)) == 4
    assert deadwood(drill.hand) in drill.answers and min(drill.answers) > 0


def test_a_wrong_count_is_traced_to_its_slip():
    drill = CountingDrill(tuple(parse_cards("7c 8c 9c 7h 7d Ks Ah")), answers=())

    slips = {total: slip.key for total in range(60) if (slip := drill.slip(total))}

    assert (drill.answer, slips) == (25, {28: "drills.slip_arranged", 34: "drills.slip_aces"})


@pytest.mark.parametrize("theme", Theme)
def test_a_fresh_drill_fits_its_theme_and_has_a_clearly_wrong_answer(theme):
    *_, drill = find_drill(theme, seed=1)
    moves = drill.view.legal_moves()

    assert (drill.view.phase == Phase.DRAW) == (theme == Theme.DRAW)
    assert any(move.action == Action.KNOCK for move in moves) == (theme == Theme.KNOCK)
    assert drill.view.opponent_has or theme != Theme.SAFETY
    assert any(grade(drill.view, move, drill.opponent).loss >= CLEAR_LOSS for move in moves)


def test_a_mistake_returns_ever_later_until_it_is_learned():
    schedule, waits = Schedule(), []
    for _ in range(5):
        schedule = schedule.after(passed=True)
        waits.append(schedule.wait and schedule.wait / DAY)

    assert waits == [1, 3, 7, 21, None]


def test_a_mistake_missed_again_returns_sooner_from_then_on():
    missed = Schedule(streak=2).after(passed=False)

    assert missed.wait == 600
    assert missed.after(passed=True).wait == DAY / 2
