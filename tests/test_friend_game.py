"""Two people on one match: the controller and the store, with no page."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from faults import as_if_killed, full
from friends import meet, play_out, put
from played import greedy_move, played_match
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.friend_game import FriendGame, Request
from gin_core.app.game import Game
from gin_core.app.store import MissingMatch, StaleMatch, Store, StoreError, codes, tables
from gin_core.app.store.records import delete_match, export_record
from gin_core.app.store.rivals import rival_of, set_profile_name
from gin_core.app.store.tables import TableFull
from gin_core.message import GinError
from gin_core.rules.match import Match
from gin_core.rules.variants import OKLAHOMA, STANDARD, house_rules
from gin_core.text import LANGUAGES, word

SHORT = house_rules(STANDARD, target=30)


@pytest.fixture
def guest(data_dir):
    return Store(data_dir, "guest")


@pytest.fixture
def games(store, guest):
    """The host has eleven cards, and may knock."""
    return meet(store, guest, stacked_match(MAY_KNOCK))


def copy_of(store):
    [line] = store.history()
    return store.load(line.id)


def test_the_first_to_open_an_invitation_takes_the_seat_and_is_offered_the_upcard(store, guest, data_dir):
    code = tables.invite(store, STANDARD).code
    assert tables.invite(store, OKLAHOMA).code == code

    table = tables.accept(guest, code)

    with pytest.raises(TableFull):
        tables.accept(Store(data_dir, "third"), code)
    assert tables.seated(store) == tables.seated(guest) == tables.accept(guest, code) == table
    theirs, mine = FriendGame(guest, table), FriendGame(store, table)
    assert (theirs.view.my_turn, mine.view.my_turn, mine.match.variant) == (True, False, OKLAHOMA)
    assert theirs.match == mine.match.from_seat(1)
    assert tables.invite(store, STANDARD).code != code


def test_of_many_who_open_it_together_one_is_seated(store, data_dir, monkeypatch):
    monkeypatch.setattr("gin_core.app.store.database.LOCK_SECONDS", 60)
    code = tables.invite(store, STANDARD).code
    with ThreadPoolExecutor(6) as pool:
        tries = [pool.submit(tables.accept, Store(data_dir, f"guest {n}"), code) for n in range(6)]

    assert Counter(type(each.exception()) for each in tries) == {type(None): 1, TableFull: 5}


def test_nobody_sits_down_by_his_own_invitation_or_a_cancelled_one(store, guest):
    code = tables.invite(store, STANDARD).code
    with pytest.raises(GinError, match="cancelled"):
        tables.accept(store, code)
    tables.withdraw(store)
    with pytest.raises(GinError, match="cancelled"):
        tables.accept(guest, code)


def test_a_second_invitation_leads_back_to_the_match_under_way(store, guest, games):
    mine, theirs = meet(store, guest, rules=OKLAHOMA)

    assert (mine.table, mine.match) == (games[0].table, games[0].match)
    assert theirs.request == Request(1, OKLAHOMA)


def test_a_late_guest_does_not_pull_the_host_out_of_another_friends_match(store, games, data_dir):
    meet(store, Store(data_dir, "late"))

    assert tables.seated(store) == games[0].table


def test_the_match_against_alin_is_kept_and_resuming_one_leaves_the_table(store, guest):
    alone = Game(store, seed=1)
    alone.play_opponent()
    mine, theirs = meet(store, guest)
    theirs.play("pass")

    assert store.current() == alone.saved and tables.seated(store) == mine.table
    store.resume(alone.saved.id)
    assert tables.seated(store) is None


def test_nobody_moves_for_the_other_seat_or_takes_any_help(games):
    mine, theirs = games
    tries = [lambda: theirs.play("discard Kd"), theirs.play_opponent, lambda: mine.mark("hint"), mine.replay]

    for attempt in tries:
        with pytest.raises(GinError):
            attempt()

    assert not (mine.refresh() or theirs.refresh() or theirs.opponent_to_move)


def test_each_keeps_a_copy_from_his_own_seat_under_the_others_name(store, guest):
    match = played_match(3, SHORT)
    games = meet(store, guest, Match.start(SHORT, seed=3))
    set_profile_name(store, "老王")

    play_out(games, match)

    mine, theirs = copy_of(store), copy_of(guest)
    assert len(match.deals) > 1
    assert (mine.match.deals, theirs.match.deals) == (match.deals, match.from_seat(1).deals)
    assert (mine.own, mine.with_friend, mine.status, theirs.winner) == (
        True,
        True,
        "finished",
        1 - match.winner,
    )
    assert (theirs.players[1], rival_of(guest, theirs.id).profiles) == ("老王", (store.profile,))
    assert [game.own_match() for game in games] == [mine.id, theirs.id]


def test_no_history_export_or_list_of_codes_reaches_the_deal_in_play_or_the_seed(store, guest):
    seed = 7_310_582_946_103_857
    mine, theirs = games = meet(store, guest, Match.start(STANDARD, seed=seed))
    assert store.history() == []
    with pytest.raises(MissingMatch):
        mine.own_match()
    play_out(games, played_match(seed, deals=1))
    mine.next_deal()
    theirs.next_deal()

    for own in (store, guest):
        copy = copy_of(own)
        text = export_record(copy, own)[1]
        assert (len(copy.match.deals), copy.match.seed, text.count("stock:")) == (1, 0, 1)
        assert str(seed) not in text and own.current() is None
        with pytest.raises(MissingMatch):
            own.load(mine.saved.id)
        with pytest.raises(StaleMatch):
            own.resume(copy.id)
    assert {holder.profile for holder in codes.holders(store)} == {store.profile, guest.profile}


def test_deleting_a_match_takes_it_from_nobody_else_and_does_not_stop_it(store, guest, games):
    mine, theirs = games
    mine.play("knock Kd")
    kept = copy_of(guest)

    delete_match(store, mine.own_match())
    delete_match(store, mine.saved.id)
    delete_match(store, kept.id)

    assert (store.count(), copy_of(guest)) == (0, kept)
    mine.next_deal()
    assert theirs.refresh() and store.count() == 0


def test_the_settlement_stays_until_each_has_gone_on(games):
    mine, theirs = games
    mine.play("knock Kd")
    theirs.refresh()
    settled = theirs.match

    mine.next_deal()
    theirs.refresh()

    assert (len(mine.match.deals), mine.ahead, theirs.match) == (2, True, settled)
    theirs.next_deal()
    assert theirs.match == mine.match.from_seat(1)


def test_an_undo_waits_for_consent_and_makes_it_practice_for_both(store, guest, games):
    mine, theirs = games
    before = mine.deal
    mine.play("discard Kd")
    theirs.refresh()
    theirs.play("draw")
    mine.refresh()

    mine.undo()
    with pytest.raises(GinError, match="no longer stands"):
        mine.answer(mine.request, agree=True)
    assert len(mine.deal.moves) == 4 and theirs.refresh()
    theirs.answer(theirs.request, agree=True)

    assert mine.refresh() and (mine.deal, mine.request) == (before, None)
    mine.play("knock Kd")
    for copy in (copy_of(store), copy_of(guest)):
        assert (copy.marks, copy.helped) == ({"undo"}, {(0, 2), (0, 3)})


def test_a_refusal_or_a_move_ends_a_request_to_undo(games):
    mine, theirs = games
    mine.undo()
    theirs.refresh()
    theirs.answer(theirs.request, agree=False)
    mine.refresh()
    assert (mine.request, mine.refused, mine.saved.practice) == (None, True, False)

    mine.undo()
    theirs.refresh()
    asked = theirs.request
    mine.play("discard Kd")
    with pytest.raises(StaleMatch):
        theirs.answer(asked, agree=True)
    assert (theirs.request, len(theirs.deal.moves)) == (None, 3)


def test_resigning_gives_the_other_the_match_whatever_he_has_just_played(store, guest, games):
    mine, theirs = games
    mine.play("discard Kd")

    theirs.resign()

    assert [(line.status, line.winner, line.resigned) for line in (*store.history(), *guest.history())] == [
        ("finished", 0, True),
        ("finished", 1, True),
    ]
    for attempt in (lambda: theirs.play("draw"), mine.resign, mine.undo):
        with pytest.raises(GinError, match="is over"):
            attempt()
    with pytest.raises(GinError):
        export_record(copy_of(guest), guest)


def test_another_match_needs_both_and_the_other_deals_first(store, games):
    mine, theirs = games
    mine.play("knock Kd")
    old = mine.saved

    mine.new_match(OKLAHOMA)
    assert mine.match == old.match
    theirs.new_match(OKLAHOMA)

    assert mine.refresh() and (mine.match.variant, mine.deal.dealer, mine.request) == (OKLAHOMA, 1, None)
    assert mine.match.seed != old.match.seed
    assert (copy_of(store).status, copy_of(store).match.deals) == ("abandoned", old.match.deals)


def at_once(*actions):
    barrier = Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as pool:
        tries = [pool.submit(lambda act=act: (barrier.wait(), act())) for act in actions]
    return sorted(type(each.exception()).__name__ for each in tries if each.exception())


def test_both_seats_acting_at_once_lose_nothing_and_do_nothing_twice(games, monkeypatch):
    monkeypatch.setattr("gin_core.app.store.database.LOCK_SECONDS", 60)
    mine, theirs = games

    def both(*actions):
        failures = at_once(*actions)
        mine.refresh(), theirs.refresh()
        return failures

    assert both(lambda: mine.play("knock Kd"), theirs.new_match) == []
    assert mine.deal.result and mine.request == Request(1, STANDARD)
    assert both(mine.next_deal, theirs.next_deal) == []
    assert [len(game.match.deals) for game in games] == [2, 2]
    assert both(mine.resign, theirs.resign) == ["GinError"]
    assert {mine.saved.winner, theirs.saved.winner} == {0, 1}
    assert both(mine.new_match, theirs.new_match) == []
    assert (mine.saved.winner, mine.request, mine.match) == (None, None, theirs.match.from_seat(1))


def test_one_seat_in_two_tabs_makes_one_move(store, games):
    first, second = games[0], FriendGame(store, games[0].table)
    first.play("discard Kd")

    with pytest.raises(StaleMatch):
        second.play("discard Ac")

    assert second.match == first.match


def test_a_kill_at_any_moment_of_the_last_move_leaves_it_with_both_copies_or_not_made(store, games, tmp_path):
    table, outcomes = games[0].table, set()

    for folder in as_if_killed(store, lambda: games[0].play("knock Kd"), tmp_path)[::3]:
        stores = [Store(folder, profile) for profile in table.profiles]
        outcomes.add((bool(FriendGame(stores[1], table).deal.result), *(each.count() for each in stores)))
    stores = [Store(store.path.parent, profile) for profile in table.profiles]
    outcomes.add((bool(FriendGame(stores[1], table).deal.result), *(each.count() for each in stores)))

    assert outcomes == {(False, 0, 0), (True, 1, 1)}


def test_a_move_that_cannot_be_saved_is_not_made(store, games):
    mine, before = games[0], games[0].saved
    with full(store), pytest.raises(StoreError):
        mine.play("knock Kd")

    assert (mine.saved, mine.refresh(), store.count()) == (before, False, 0)


CONTROLS = {
    "move": (30, lambda game, rng: game.play(greedy_move(game.view, rng) if game.view.my_turn else "draw")),
    "refresh": (20, lambda game, rng: game.refresh()),
    "next": (4, lambda game, rng: game.next_deal()),
    "undo": (1, lambda game, rng: game.undo()),
    "answer": (3, lambda game, rng: game.answer(game.request or Request(1), agree=rng.random() < 0.5)),
    "withdraw": (0.5, lambda game, rng: game.withdraw()),
    "again": (0.2, lambda game, rng: game.new_match()),
    "resign": (0.05, lambda game, rng: game.resign()),
}


def test_a_monkey_in_three_tabs_leaves_the_two_histories_mirrors_of_each_other(store, guest, size):
    rng, games = random.Random(2), meet(store, guest)
    put(games[0], Match.start(SHORT, seed=1))
    tabs = [FriendGame(each, games[0].table, seed=n) for n, each in enumerate((store, guest, guest))]
    weights, controls = zip(*CONTROLS.values(), strict=True)

    for control in rng.choices(controls, weights, k=size(1200, full=40_000)):
        game = rng.choice(tabs)
        before = game.saved
        try:
            control(game, rng)
        except GinError as refusal:
            assert isinstance(refusal, StaleMatch) or not isinstance(refusal, StoreError)
            assert all(word(refusal, lang) for lang in LANGUAGES)
        else:
            assert game.saved == before or game.seat.is_current(game.saved)

    mine, theirs = ([each.load(line.id) for line in each.history(limit=999)] for each in (store, guest))
    assert sum(len(each.match.deals) for each in mine) > 2
    assert [(each.match.from_seat(1), each.helped) for each in mine] == [(x.match, x.helped) for x in theirs]
    assert all(each.winner is None or each.winner != x.winner for each, x in zip(mine, theirs, strict=True))
