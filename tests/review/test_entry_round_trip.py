"""Any deal tapped in equals its record, and saving it again unchanged changes nothing."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest
from any_rules import any_rules
from entering import taps
from played import greedy_move, one_seat

from gin_core import STANDARD, house_rules, parse_cards, parse_record
from gin_core.app.entry.desk import Desk, can_correct
from gin_core.app.entry.draft import SETTING
from gin_core.app.entry.notes import Stage
from gin_core.app.store.records import import_record
from gin_core.formats.record import format_record
from gin_core.rules.deal import Deal, Result
from gin_core.rules.match import Match, shuffled_deck
from gin_core.rules.melds import arrange, deadwood
from gin_core.rules.moves import Action, Move
from gin_core.rules.showdown import Ending
from gin_core.rules.spreads import possible_scores
from gin_widgets.entry import EntryPage

CASES = Path(__file__).parents[1] / "cases"
# Every kind of ending, with the seed of a short deal that has it. The full run goes on to later seeds.
KINDS = {
    "void": 163,
    "my knock": 651,
    "my undercut": 765,
    "my gin": 837,
    "my big gin": 763,
    "my slip": 404,
    "my gin laid out as a knock": 1292,
    "his knock": 67,
    "his undercut": 565,
    "his gin": 1224,
    "his big gin": 101,
    "his slip": 48,
    "his knock with a taken card": 890,
}
# How much of his ending was seen: whether his discard was face down, and how many cards he showed.
SIGHTS = [(False, 10), (True, 10), (False, 0), (True, 0), (True, 11)]


def played(seed):
    """A deal between players who each knock only at a deadwood of their own, and sometimes take on a whim."""
    rng = random.Random(seed)
    deal = Deal.from_deck(any_rules(seed), shuffled_deck(seed), rng.randrange(2))
    knocks_at = [rng.choice((-1, 0, 0, 10, 10)) for _ in range(2)]
    while not deal.result:
        view = deal.view(deal.to_move)
        move = greedy_move(view, rng)
        if move.action == Action.KNOCK and deadwood(view.without(move.card)) > knocks_at[deal.to_move]:
            move = Move(Action.DISCARD, move.card)
        elif view.phase == "draw" and rng.random() < 0.1:
            move = Move(Action.TAKE)
        deal = deal.play(move)
    return deal


def endings_in(deal, rng):
    """Yield each kind of ending that the deal shows, as it was or as it might have been misscored."""
    knocker, last = deal.result.knocker, deal.table.history[-1].card
    if knocker is None:
        yield "void", deal
        return
    who, hands = ("my", "his")[knocker], (deal.hands[knocker], deal.hands[1 - knocker])
    big = deal.variant.big_gin_bonus is not None and not arrange((*hands[0], last)).loose
    yield f"{who} {'big gin' if big else deal.result.ending}", deal
    if knocker and any((e.seat, e.action, e.card) == (1, Action.TAKE, last) for e in deal.table.history):
        yield "his knock with a taken card", deal
    slips = possible_scores(*hands, deal.table.upcard, deal.variant, may_be_big=False) - {deal.result.counted}
    if slips and not big:
        slip = rng.choice(sorted(slips, key=lambda each: (each.ending, each.points)))
        lesser = deal.result.ending == Ending.GIN != slip.ending
        kind = f"{who} gin laid out as a knock" if lesser else f"{who} slip"
        yield kind, replace(deal, result=Result(knocker, deal.result.showdown, slip))


def deals_with(kind, how_many):
    endings = (each for seed in count(KINDS[kind]) for each in endings_in(played(seed), random.Random(seed)))
    return list(islice((deal for found, deal in endings if found == kind), how_many))


def record_of(deal, face_down, shown):
    """The record that the person would write, with their hand in the order that the grid gives it."""
    mine, last = sorted(deal.rewound().hands[0]), deal.table.history[-1].card
    lines = one_seat(Match(0, (deal,)), ("you", "opponent"), shown=bool(shown)).splitlines()
    for at, line in enumerate(lines):
        if line.startswith("hand A"):
            lines[at] = f"hand A: {' '.join(map(str, mine))}"
        elif (line.endswith("knock") and not face_down) or (line.startswith("shown") and shown == 11):
            lines[at] += f" {last}"
    return "\n".join(lines)


@pytest.fixture
def page(context):
    page = EntryPage(context, print, lambda match, deal: None)
    page.enter()
    return page


def tap_in(page, deal, *, face_down, shown):
    page.desk.begin()
    page.desk.change(rules=deal.variant)
    page.enter()
    eleventh = [("pick", deal.table.history[-1].card)] * (shown == 11)
    for action, card in [*taps(deal, shown=shown, face_down=face_down), *eleventh]:
        page.table.press(action, *filter(None, [card]))
    if page.desk.reading.stage == Stage.SHOWN:
        page.table.press("keep")
    if deal.result.knocker is not None and page.desk.reading.scored != deal.result.counted:
        assert not shown or deal.result.scored or (face_down and shown < 11), "the cards give the result"
        page.result.ending.choose(deal.result.ending)
        page.result.points.control.value = abs(deal.result.points_for(0))
    return page.desk.save()[0]


def contents(store):
    with store.transaction() as db:
        return [list(map(tuple, db.execute(f"SELECT * FROM {table}"))) for table in ("matches", "deals")]


def assert_saving_again_changes_nothing(store, saved):
    before, desk = contents(store), Desk(store)
    assert can_correct(saved.match.deal)
    desk.begin(saved, 0)

    assert Desk(store).save() == (saved, 0) and contents(store) == before


@pytest.mark.parametrize("kind", KINDS)
def test_a_deal_tapped_in_equals_its_record_and_saving_it_unchanged_changes_nothing(page, store, size, kind):
    seen = Counter()
    for deal in deals_with(kind, size(1, full=8)):
        for face_down, shown in SIGHTS:
            if (face_down and deal.result.knocker != 1) or (shown == 11 and kind != "his big gin"):
                continue
            saved = tap_in(page, deal, face_down=face_down, shown=shown)

            assert saved.match == parse_record(record_of(deal, face_down, shown)).match
            assert saved.match.scores == Match(0, (deal,)).scores
            assert_saving_again_changes_nothing(store, store.load(saved.id))
            seen[face_down, shown] += 1

    assert len(seen) == 2 + 2 * kind.startswith("his") + (kind == "his big gin")


@pytest.mark.parametrize(("name", "points"), [("his-big-gin", 53), ("knocks-with-a-taken-card", 20)])
def test_a_record_keeps_its_score_when_it_is_opened_and_saved(store, name, points):
    saved = import_record(store, (CASES / f"records/{name}.txt").read_bytes())

    assert saved.match.scores == (0, points)
    assert_saving_again_changes_nothing(store, store.load(saved.id))


def until_his_hand(page):
    """Tap in the two cases above, up to his face-down knock. He has taken 7♥."""
    page.desk.change(rules=house_rules(STANDARD, big_gin_bonus=31))
    steps = "3c 4c 5c 8d 8h Ad 2s 9s Qh Kd 7h dealer_0 take Ks 8s Kd draw knock face_down"
    press(page, steps)


def press(page, steps):
    for step in steps.split():
        page.table.press(*(("pick", step) if len(step) == 2 else (step,)))


def test_the_card_that_he_took_is_not_forced_into_the_hand_that_he_showed(page):
    until_his_hand(page)

    press(page, "Jc Jd Js Tc Td Ts 6c 6d 6s")
    assert page.desk.reading.stage == Stage.SHOWN and list(page.table.scene.tags) == list(parse_cards("7h"))
    press(page, "2d")

    assert page.desk.save()[0].match.scores == (0, 20)


def test_one_tap_says_that_he_kept_the_cards_that_he_took(page):
    until_his_hand(page)

    press(page, "Jc Jd Js Tc Td Ts 6c 6d 6s rest")

    assert page.desk.save()[0].match.scores == (0, 15)


@pytest.mark.parametrize(("last", "points"), [("keep", 47), ("Jh", 53)])
def test_after_ten_that_meld_it_asks_whether_he_showed_an_eleventh(page, last, points):
    until_his_hand(page)

    press(page, "4h 5h 6h 7h Jc Jd Js Tc Td Ts")
    assert "eleven" in page._context.word(page.table.scene.prompt)
    press(page, last)

    assert page.desk.save()[0].match.scores == (0, points)


def test_an_impossible_gin_cannot_be_tapped_in_either(page, store):
    press(page, "Kc Kd Qs Qh Kh 2c 3d 4h 5s 7c Ks dealer_0 take 9d 2d Kh take 9c 3h 7c draw knock 9s unseen")
    page.result.ending.choose(Ending.GIN)

    page.result.save.click()

    assert "cannot have gone Gin" in page.result.problem.value and not store.count()


def test_a_deal_that_knows_his_first_hand_is_not_offered_for_a_correction_that_would_forget_it():
    deal = deals_with("my knock", 1)[0]
    hand = next(line for line in format_record(Match(0, (deal,))).splitlines() if line.startswith("hand B"))
    text = one_seat(Match(0, (deal,)))

    assert can_correct(parse_record(text).match.deal)
    assert not can_correct(parse_record(text.replace("upcard:", f"{hand}\nupcard:")).match.deal)


def test_a_draft_of_version_2_opens(store):
    store.set_setting(SETTING, json.loads((CASES / "entry-2.json").read_text(encoding="utf-8")))

    assert Desk(store).draft.adding and Desk(store).finished().result.points_for(0) == -12
