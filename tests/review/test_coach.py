import pytest

from gin_core import parse_position
from gin_core.rules.move_words import as_move
from gin_core.tutor.choosing import best_move
from gin_widgets.coach import Coach

VIEW = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h 6d Kc\npile: Qh 3d")
OTHER = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h 6d\npile: Qh 3d Kc")
COSTLY = as_move("discard Jh")


class Seat:
    """Stands for the table, noting what the coach has it do."""

    def __init__(self, context):
        self.context, self.played, self.pointed, self.helped = context, [], [], []
        self.coach = Coach(context, on_point=self.pointed.append, on_help=self.helped.append)
        self.coach.watch(VIEW)

    def play(self, move):
        self.coach.check(move, lambda: self.played.append(move))
        self.context.wait()

    @property
    def buttons(self):
        return {button.description: button for button in self.coach.children[1].children}

    @property
    def said(self):
        return self.coach.children[0].value if self.coach.shown else ""


@pytest.fixture
def seat(context):
    context.remember("coach", True)
    return Seat(context)


@pytest.fixture
def best():
    return best_move(VIEW, "strong")


def test_the_coach_is_off_until_asked_for(context):
    seat = Seat(context)

    seat.play(COSTLY)

    assert (seat.played, seat.helped, seat.said) == ([COSTLY], [], "")


def test_a_good_move_goes_through_without_a_word(seat, best):
    seat.play(best)

    assert (seat.played, seat.helped, seat.said) == ([best], [], "")


def test_a_costly_move_is_stopped_without_giving_the_answer_away(seat, best):
    seat.play(COSTLY)

    assert (seat.played, seat.helped) == ([], ["coach"])
    assert list(seat.buttons) == ["Think again", "Show me", "Play it anyway", "Turn the coach off"]
    assert "J♥" in seat.said and best.card.pretty not in seat.said


def test_a_double_click_on_play_it_anyway_plays_once(seat):
    seat.play(COSTLY)
    button = seat.buttons["Play it anyway"]

    button.click()
    button.click()

    assert (seat.played, seat.said) == ([COSTLY], "")


def test_show_me_points_at_the_better_move(seat, best):
    seat.play(COSTLY)

    seat.buttons["Show me"].click()

    assert (seat.played, seat.pointed) == ([], [best]) and best.card.pretty in seat.said


@pytest.mark.parametrize(("label", "stays_on"), [("Think again", True), ("Turn the coach off", False)])
def test_the_other_answers_leave_the_move_unplayed(seat, label, stays_on):
    seat.play(COSTLY)

    seat.buttons[label].click()

    assert (seat.played, seat.said, seat.context.setting("coach")) == ([], "", stays_on)


def test_a_move_still_being_checked_is_dropped_when_the_position_changes(seat, best):
    with seat.context.lock:
        seat.coach.check(best, lambda: seat.played.append(best))
        seat.coach.watch(OTHER)
    seat.context.wait()

    assert not seat.played


def test_a_hint_counts_as_help_and_goes_with_its_position(seat, best):
    seat.coach.hint()
    seat.context.wait()
    assert (seat.helped, seat.pointed) == (["hint"], [best]) and best.card.pretty in seat.said

    seat.coach.watch(OTHER)

    assert (seat.said, seat.pointed[-1]) == ("", None)
