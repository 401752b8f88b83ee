"""The controller behind the table, without widgets."""

from dataclasses import replace

import pytest
from played import played_match
from stacked import GIN_IN_HAND, MAY_KNOCK, stacked_match

from gin_core.app.game import Game
from gin_core.app.store import StaleMatch, StoreError
from gin_core.bots import bot
from gin_core.message import GinError
from gin_core.rules.moves import as_move
from gin_core.rules.variants import OKLAHOMA, STANDARD


def seated(store, match):
    store.start(match, level="novice")
    return Game(store)


def play_deal(game):
    while not game.deal.result:
        if game.opponent_to_move:
            game.play_opponent()
        else:
            game.play(bot("novice", seed=0).choose(game.view))


def test_a_first_visit_deals_a_standard_match_with_the_person_dealing(store):
    game = Game(store)

    assert (game.match.variant, game.level, game.deal.dealer) == (STANDARD, "novice", 0)
    assert store.current() == game.saved


def test_a_whole_match_resumes_as_it_stood_after_each_deal(store):
    game = Game(store, seed=4)
    game.new_match(OKLAHOMA, "strong")
    play_deal(game)
    while game.match.winner is None:
        game.next_deal()
        assert Game(store).saved == game.saved
        play_deal(game)

    assert max(game.match.scores) >= 150
    assert [(match.status, match.level, match.practice) for match in store.history()] == [
        ("finished", "strong", False)
    ]


def test_neither_side_can_move_for_the_other(store):
    game = Game(store)
    with pytest.raises(GinError, match="not your turn"):
        game.play("pass")

    game.play_opponent(as_move("pass"))
    with pytest.raises(GinError, match="not Alin's turn"):
        game.play_opponent()


def test_undo_takes_back_the_reply_too_and_marks_the_match_as_practice(store):
    game = seated(store, stacked_match(MAY_KNOCK))
    before = game.deal
    game.play("discard Kd")
    game.play_opponent()

    game.undo()

    assert game.deal == before
    assert store.current().marks == {"undo"}


def test_a_settled_deal_cannot_be_undone(store):
    game = seated(store, stacked_match(MAY_KNOCK).play("knock Kd"))

    with pytest.raises(GinError, match="is over"):
        game.undo()


def test_a_stale_tab_catches_up_and_overwrites_nothing(store):
    first, second = seated(store, stacked_match(MAY_KNOCK)), Game(store)
    first.play("discard Kd")

    with pytest.raises(StaleMatch):
        second.play("knock Kd")

    assert second.saved == first.saved == store.current()
    assert not second.refresh()


def test_a_stale_tab_cannot_abandon_a_match_that_it_has_not_seen(store):
    first, second = seated(store, stacked_match(MAY_KNOCK)), Game(store)
    first.new_match(OKLAHOMA)

    with pytest.raises(StaleMatch):
        second.new_match()

    assert second.match.variant == OKLAHOMA


def test_a_move_that_cannot_be_saved_is_not_played(store, monkeypatch):
    game = seated(store, stacked_match(MAY_KNOCK))
    before = game.saved

    def full(_saved):
        raise StoreError("store.full", path="here")

    monkeypatch.setattr(store, "save", full)
    with pytest.raises(StoreError):
        game.play("discard Kd")

    assert game.saved == before


def test_a_replay_has_the_same_cards_survives_a_reload_and_changes_no_score(store):
    match = played_match(2, deals=2)
    game = seated(store, match)

    game.replay()
    assert game.deal == match.deal.rewound()
    game.mark("hint")
    play_deal(game)
    assert Game(store).deal == game.deal

    game.end_replay()
    assert (game.deal, game.match, game.saved.practice) == (match.deal, match, False)


def test_a_deal_in_play_cannot_be_replayed(store):
    with pytest.raises(GinError, match="not over"):
        Game(store).replay()


@pytest.mark.parametrize("stored", [7, None, ["knock Kd"], [3]])
def test_an_unreadable_replay_is_dropped_and_the_match_kept(store, stored):
    game = seated(store, played_match(2, deals=1))
    store.save(replace(game.saved, state={"replay": stored}))

    assert Game(store).deal == game.match.deal


def test_choosing_rules_before_a_first_move_keeps_the_cards_and_abandons_nothing(store):
    game = Game(store)
    hand = game.view.hand

    game.new_match(OKLAHOMA, "expert")

    assert (game.view.hand, game.match.variant, game.level, store.count()) == (hand, OKLAHOMA, "expert", 1)


def test_a_match_under_way_is_kept_as_abandoned(store):
    game = seated(store, stacked_match(MAY_KNOCK))
    assert game.under_way

    game.new_match()

    assert [match.status for match in store.history()] == ["playing", "abandoned"]


@pytest.mark.parametrize(
    ("hand", "move", "gin"),
    [
        (GIN_IN_HAND, "discard Kd", "knock Kd"),
        (GIN_IN_HAND, "knock Ac", "knock Kd"),
        (GIN_IN_HAND, "knock Kd", "None"),
        (MAY_KNOCK, "discard Kd", "None"),
    ],
)
def test_any_move_but_gin_passes_up_a_gin_in_hand(store, hand, move, gin):
    assert str(seated(store, stacked_match(hand)).gin_passed_up(as_move(move))) == gin
