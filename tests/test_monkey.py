"""A seeded monkey at the controller: every control in every phase, from two tabs on one store."""

import random
import sqlite3
from collections import Counter

import pytest
from played import greedy_move

from gin_core import assess
from gin_core.analysis.opponents import NAMES, Imitation
from gin_core.app.game import Game
from gin_core.app.store import StaleMatch, StoreError
from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.rules.moves import Phase
from gin_core.rules.variants import VARIANTS
from gin_core.text import LANGUAGES, word

OPPONENTS = [*NAMES, Imitation(deals=12, rival=1, name="老王")]
CONTROLS = {
    "take": lambda game, rng: game.play("take"),
    "pass": lambda game, rng: game.play("pass"),
    "draw": lambda game, rng: game.play("draw"),
    "discard": lambda game, rng: game.play(f"discard {rng.choice(game.view.hand)}"),
    "knock": lambda game, rng: game.play(f"knock {rng.choice(game.view.hand)}"),
    "discard any card": lambda game, rng: game.play(f"discard {rng.choice(DECK)}"),
    "move for Alin": lambda game, rng: game.play_opponent(),
    "hint": lambda game, rng: game.mark("hint"),
    "undo": lambda game, rng: game.undo(),
    "refresh": lambda game, rng: game.refresh(),
    "replay": lambda game, rng: game.replay(),
    "end replay": lambda game, rng: game.end_replay(),
    "next deal": lambda game, rng: game.next_deal(),
    "new match": lambda game, rng: game.new_match(rng.choice([*VARIANTS.values()]), rng.choice(OPPONENTS)),
}
# Pressed as often as the others, it would let no match finish.
WEIGHTS = [0.05 if name == "new match" else 1 for name in CONTROLS]
TURNS = [f"{who} {phase}" for who in ("my", "his") for phase in Phase if phase != Phase.OVER]
PHASES = [*TURNS, "settlement", "match over", "replay", "replay over"]
MOST_PRESSES_A_MATCH = 20_000


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    """Neither the expert's strength nor surviving a power cut is on trial here."""
    connect = sqlite3.connect

    def connect_without_flushing(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_without_flushing)
    monkeypatch.setattr(
        "gin_core.bots.settled", lambda view, facing, workers: assess(view, worlds=4, workers=1)
    )


def phase_of(game):
    if game.replaying:
        return "replay over" if game.deal.result else "replay"
    if game.deal.result:
        return "settlement" if game.match.winner is None else "match over"
    return f"{'his' if game.opponent_to_move else 'my'} {game.view.phase}"


def carry_on(game, rng):
    """Do what brings the match nearer its end, which must always be possible."""
    if game.opponent_to_move:
        game.play_opponent()
    elif not game.deal.result:
        game.play(greedy_move(game.view, rng))
    elif game.replaying:
        game.end_replay()
    else:
        CONTROLS["next deal" if game.match.winner is None else "new match"](game, rng)


def press(game, store, control, rng):
    before, was_current = game.saved, store.is_current(game.saved)
    try:
        control(game, rng)
    except StaleMatch:
        assert not was_current and store.is_current(game.saved)
    except GinError as refusal:
        assert control is not carry_on and not isinstance(refusal, StoreError)
        assert all(word(refusal, lang) for lang in LANGUAGES)
        assert (game.saved, store.is_current(before)) == (before, was_current)
    else:
        assert store.is_current(game.saved) or game.saved == before

    deal = game.deal
    assert sorted((*deal.hands[0], *deal.hands[1], *deal.table.pile, *deal.stock)) == sorted(DECK)
    assert sorted(map(len, deal.hands)) == [10, 10 + (deal.table.phase == Phase.DISCARD)]
    if game.saved.id == before.id:
        settled = tuple(each for each in before.match.deals if each.result)
        assert game.match.deals[: len(settled)] == settled
        assert game.saved.marks >= before.marks


def test_no_control_in_any_phase_breaks_the_game(store, size, record_property):
    rng, matches = random.Random(1), size(1, full=200)
    game, other_tab = Game(store, seed=1), Game(store, seed=2)
    untried = {phase: list(CONTROLS) for phase in PHASES}
    finished, presses = set(), Counter()

    while len(finished) < matches or any(untried.values()):
        if rng.random() < 0.01:
            game, other_tab = other_tab, game
        if waiting := untried[phase_of(game)]:
            control = CONTROLS[waiting.pop(0)]
        elif untried["replay over"] and game.deal.result and not game.replaying:
            control = CONTROLS["replay"]
        else:
            control = rng.choices([*CONTROLS.values(), carry_on], [*WEIGHTS, 1.5 * sum(WEIGHTS)])[0]
        press(game, store, control, rng)

        presses[len(finished)] += 1
        assert presses[len(finished)] < MOST_PRESSES_A_MATCH, "the game is stuck"
        if game.match.winner is not None and game.saved.id not in finished:
            finished.add(game.saved.id)
            assert store.load(game.saved.id).match == game.match

    counts = f"{len(CONTROLS)} controls in {len(PHASES)} phases"
    record_property(
        "Monkey at the controller", f"{len(finished)} matches, {presses.total()} presses, {counts}"
    )
