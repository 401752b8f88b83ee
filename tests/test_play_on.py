"""从这里打下去, and stepping a position forward."""

import json
import re

import pytest
from played import played_match

from gin_core import bot, knock_or_wait
from gin_core.rules.moves import Action, Move
from gin_core.tutor.examples import EXAMPLES
from gin_core.tutor.tries import tally
from gin_widgets.analyzer import AnalyzerScreen
from gin_widgets.shell import App

LATE = EXAMPLES["late"].view
KNOCK = Move(Action.KNOCK, LATE.plain_discard)


@pytest.fixture
def screen(context):
    screen = AnalyzerScreen(context, position=LATE)
    screen.enter()
    return screen


def press(context, table, action, *cards):
    table.press(action, *filter(None, cards))
    context.wait()


def play_out(context, trial, first):
    trial.pace, move = 0, first
    while True:
        press(context, trial.table, move.action, move.card)
        if trial.deal.result:
            return trial.deal.result.points_for(0)
        shown = json.dumps(trial.table.state)
        assert not any(f'"{card}"' in shown for card in trial.deal.view(0).unseen)
        move = bot("strong", 0)(trial.deal.view(0))


def test_tries_are_tallied_by_knocking_and_waiting_beside_the_knock_panels_figures(screen, context):
    press(context, screen.board, "play_on")
    trial, points, hands = screen.play_on, [], set()

    for first in (KNOCK, KNOCK, Move(Action.DISCARD, KNOCK.card)):
        assert trial.deal.view(0) == LATE
        hands.add(trial.deal.hands[1])
        points.append(play_out(context, trial, first))
        press(context, trial.table, "again")

    knock, wait = tally(LATE, "strong", trial.tries)
    plans = knock_or_wait(LATE).plans
    assert len(hands) > 1 and (knock.mean, wait.mean) == ((points[0] + points[1]) / 2, points[2])
    assert (knock.expected, wait.expected) == (plans["knock_now"], plans["best_wait"])
    said = trial.tally.value.replace("−", "-")
    assert "a few tries prove little" in said and f"{plans['best_wait'].points:+.1f}" in said
    press(context, trial.table, "back")
    assert screen.editor.view == LATE and trial.layout.display == "none"


def test_from_a_review_the_real_cards_are_on_offer_and_the_match_in_play_is_untouched(context, store):
    match = played_match(138, deals=1).next_deal().play("pass").play("pass")
    match = match if match.deal.to_move == 0 else match.play("draw").play(f"discard {match.deal.stock[0]}")
    saved, app = store.start(match, level="strong"), App(context)
    with context.lock:
        app.go("review", match=saved.id, deal=0)
        replay = app.screens["review"].page.replay
        replay.comment.receive({"key": re.search('data-key="(onward[^"]*)"', replay.comment.html)[1]})
    trial = app.screens["analyze"].play_on

    trial.cards.choose(True)
    assert trial.deal == match.deals[0].rewound(replay.step)
    play_out(context, trial, match.deals[0].moves[replay.step])
    assert not trial.tries

    press(context, trial.table, "back")
    assert app.current == "review" and store.current() == saved


def click_move(screen, context, move):
    screen.topic.choose("moves")
    context.wait()
    screen.panels["moves"].html.receive({"key": str(move)})
    context.wait()


def test_a_click_on_a_move_steps_to_the_next_choice_and_back(screen, context, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 0)
    early = EXAMPLES["early"].view
    screen.editor.load(early)
    move = Move(Action.DISCARD, early.plain_discard)

    click_move(screen, context, move)

    after = screen.editor.view
    assert after.hand == early.without(move.card) and move.card in (*after.pile, *after.opponent_has)
    assert after.my_turn and "only one possibility" in screen.stepped.children[0].value
    click_move(screen, context, "draw")
    assert (len(screen.editor.view.hand), screen.editor.view.stock) == (11, after.stock - 1)
    for back in (after, early):
        screen.stepped.children[1].children[0].click()
        assert screen.editor.view == back and screen.stepped.shown == (back == after)


def test_a_click_on_a_knock_shows_its_settlement(screen, context):
    click_move(screen, context, KNOCK)

    assert screen.play_on.table.scene.sheet and [each.move for each in screen.play_on.tries] == [KNOCK]
