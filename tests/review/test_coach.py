import re

import pytest

from gin_core import assess, grade, parse_position
from gin_core.rules.moves import as_move
from gin_widgets.play.coach import Coach

VIEW = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h 6d Kc\npile: Qh 3d")
OTHER = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h 6d\npile: Qh 3d Kc")
COSTLY, BEST = as_move("discard Jh"), as_move("discard Kc")


class Seat:
    """Stands for the table, noting what the coach has it do."""

    def __init__(self, context):
        self.context, self.played, self.pointed, self.helped = context, [], [], []
        self.coach = Coach(
            context, on_play=self.played.append, on_point=self.pointed.append, on_help=self.help
        )
        self.coach.watch(VIEW)

    def help(self, kind):
        self.helped.append(kind)
        return len(self.helped) == 1

    def play(self, move):
        with self.context.lock:
            self.coach.check(move)
        self.context.wait()

    def click_on(self, label):
        return {"serial": self.coach.state["serial"], "index": self.coach.state["labels"].index(label)}

    def press(self, label):
        self.coach.receive(self.click_on(label))

    @property
    def said(self):
        return self.coach.state.get("html", "")


@pytest.fixture
def seat(context):
    context.remember("coach", True)
    return Seat(context)


def test_the_coach_is_off_until_asked_for(context):
    seat = Seat(context)

    seat.play(COSTLY)

    assert (seat.played, seat.helped, seat.said) == ([COSTLY], [], "")


def test_a_good_move_goes_through_without_a_word(seat):
    seat.play(BEST)

    assert (seat.played, seat.helped, seat.said) == ([BEST], [], "")


def test_once_the_coach_has_thought_no_good_move_waits(seat):
    good = [each.move for each in assess(VIEW).candidates if grade(VIEW, each.move).good]
    seat.context.wait()

    with seat.context.lock:  # which keeps any background check from answering
        for move in good:
            seat.coach.check(move)
        assert seat.played == good and BEST in good


def test_a_costly_move_is_stopped_without_giving_the_answer_away(seat):
    seat.play(COSTLY)

    assert (seat.played, seat.helped, seat.coach.state["stops"]) == ([], ["coach"], True)
    assert seat.coach.state["labels"] == ["Think again", "Show me", "Still discard J♥", "Turn the coach off"]
    assert "J♥" in seat.said and "K♣" not in seat.said and "practice" in seat.said
    assert 'data-cards="Jh"' in seat.said


def test_a_double_click_on_playing_it_anyway_plays_once(seat):
    seat.play(COSTLY)
    click = seat.click_on("Still discard J♥")

    seat.coach.receive(click)
    seat.coach.receive(click)

    assert (seat.played, seat.said) == ([COSTLY], "")


@pytest.mark.parametrize(("label", "move"), [("Follow it: discard K♣", BEST), ("Still discard J♥", COSTLY)])
def test_after_show_me_each_button_plays_the_card_that_it_names(seat, label, move):
    seat.play(COSTLY)
    stale = seat.click_on("Think again")

    seat.press("Show me")
    seat.coach.receive(stale)
    assert (seat.played, seat.pointed) == ([], [BEST]) and "K♣" in seat.said

    seat.press(label)
    assert (seat.played, seat.said) == ([move], "")


@pytest.mark.parametrize(("label", "stays_on"), [("Think again", True), ("Turn the coach off", False)])
def test_the_other_answers_leave_the_move_unplayed(seat, label, stays_on):
    seat.play(COSTLY)

    seat.press(label)

    assert (seat.played, seat.said, seat.context.setting("coach")) == ([], "", stays_on)


def test_a_move_still_being_checked_is_dropped_when_the_position_changes(context):
    context.remember("coach", True)
    with context.lock:
        seat = Seat(context)
        seat.coach.check(BEST)
        seat.coach.watch(OTHER)
    context.wait()

    assert not seat.played


def test_a_hint_counts_as_help_and_goes_with_its_position(seat):
    seat.coach.hint()
    seat.context.wait()
    assert (seat.helped, seat.pointed) == (["hint"], [BEST]) and "K♣" in seat.said

    seat.coach.watch(OTHER)

    assert (seat.said, seat.pointed[-1]) == ("", None)


def test_asking_why_not_a_card_sets_it_beside_the_best_and_counts_as_a_hint(seat):
    seat.coach.why_not(COSTLY.card)
    seat.context.wait()

    said = re.sub("</?b[^>]*>", "", seat.said)
    assert seat.helped == ["hint"] and "Best: discard K♣</th>" in said and "discard J♥</th>" in said
    assert not any(seat.pointed), "the card asked about stays selected"
