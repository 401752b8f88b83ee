"""Saving an entered deal is one write, and leaves the rest of its match's drills as they stood."""

from dataclasses import replace

import pytest
from played import careless_move, one_seat, played_match

from gin_core import STANDARD, house_rules, parse_position, parse_record
from gin_core.app.entry.desk import Desk
from gin_core.app.entry.notes import Notes
from gin_core.app.store import Store, StoreError
from gin_core.app.store.mistakes import mistake_queue, record_answer
from gin_core.app.store.reviews import catch_up
from gin_core.rules.match import Match

pytestmark = pytest.mark.few_worlds


def seen(match):
    return parse_record(one_seat(match, shown=False)).match.deals


def enter(desk, deal):
    desk.note(Notes.of(deal))
    return desk.save(go_on=True)[0]


def practise(store):
    list(catch_up(store))
    while mistake := mistake_queue(store).first:
        record_answer(store, mistake, True)


def drills(store, deal):
    """Each drill's id, schedule and cards, and apart from those the rules and scores of its position."""
    with store.transaction() as db:
        rows = db.execute("SELECT * FROM mistakes WHERE deal = ? ORDER BY id", (deal,)).fetchall()
    views = [parse_position(row["position"]) for row in rows]
    kept = [(row["id"], row["streak"], row["due"], view.hand) for row, view in zip(rows, views, strict=True)]
    return kept, {(view.variant.next_dealer, view.scores) for view in views}


def assert_not_doubled(store, deal):
    list(catch_up(store))
    hands = [hand for *_, hand in drills(store, deal)[0]]
    assert len(set(hands)) == len(hands)


def test_a_change_of_the_dealing_rule_keeps_the_earlier_drills_and_their_schedules(store):
    match = played_match(138, house_rules(STANDARD, next_dealer="loser"), deals=2, person=careless_move)
    (first, second), desk = seen(match), Desk(store)
    enter(desk, first)
    practise(store)
    before, _ = drills(store, 0)

    rule = enter(desk, second).match.variant.next_dealer

    assert before and rule != "winner" and drills(store, 0) == (before, {(rule, (0, 0))})
    assert_not_doubled(store, 0)


def test_correcting_the_points_of_a_deal_keeps_its_answered_drills_and_the_later_deals(store, careless):
    desk = Desk(store)
    saved = [enter(desk, deal) for deal in seen(careless)][-1]
    practise(store)
    before = [drills(store, deal)[0] for deal in (0, 1)]

    desk.begin(saved, 0)
    notes = desk.draft.notes
    desk.note(replace(notes, scored=replace(notes.scored, points=notes.scored.points + 1)))
    scores = desk.save()[0].match.deal.scores

    assert all(before) and scores != careless.deal.scores
    assert drills(store, 0)[0] == before[0] and drills(store, 1) == (before[1], {("winner", scores)})
    assert_not_doubled(store, 1)


def test_a_deal_corrected_into_another_loses_its_drills(store, careless):
    desk = Desk(store)
    saved = enter(desk, seen(careless)[0])
    practise(store)
    assert drills(store, 0)[0]

    desk.begin(saved, 0)
    enter(desk, seen(played_match(1, deals=1))[0])

    assert not drills(store, 0)[0]


@pytest.mark.parametrize("go_on", [False, True])
@pytest.mark.parametrize("earlier", [0, 1])
def test_a_save_whose_last_write_fails_has_saved_nothing_and_can_be_tried_again(
    store, monkeypatch, careless, earlier, go_on
):
    deals, desk = seen(careless), Desk(store)
    for deal in deals[:earlier]:
        enter(desk, deal)
    desk.note(Notes.of(deals[earlier]))

    def locked(*_):
        raise StoreError("store.locked", path="here")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(Store, "set_setting", locked)
        desk.save(go_on=go_on)

    assert sum(line.deals_finished for line in store.history()) == earlier
    saved, number = desk.save(go_on=go_on)
    assert (store.count(), number, saved.match) == (1, earlier, Match(0, deals[: earlier + 1]))
    assert Desk(store).draft.match_id == (saved.id if go_on else None)
