"""Who played better and who had the luck, in a match between two people."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from friends import meet, play_out
from played import careless_move, played_match

from gin_core import Move, parse_record
from gin_core.app.cli import main
from gin_core.app.store import Store
from gin_core.app.store.records import import_record
from gin_core.app.store.rivals import set_profile_name
from gin_core.formats.record import format_record
from gin_core.rules.match import Match
from gin_core.text import paragraph
from gin_core.tutor.duel import Duel, duel, duel_deals
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.review import DealReview, Decision
from gin_widgets.kit.context import Context
from gin_widgets.review import ReviewScreen

from .test_rivals_name import sent

NAMES = "Ann", "Wang"
CLOSE = "The play was too close to call."


def graded(*gaps):
    moves = {"move": Move("draw"), "best": Move("take"), "theme": Theme.DRAW}
    decisions = tuple(Decision(0, 0, 1, Judgement(**moves, gap=gap, error=0.1), 0.5, 0.01) for gap in gaps)
    return {0: DealReview(deal=0, before=0.5, after=0.5, decisions=decisions, total=len(gaps))}


@pytest.mark.parametrize(
    ("mine", "his", "verdict"),
    [
        ([2], [3] * 8, "Ann played better."),
        ([3] * 8, [], "Wang played better."),
        ([3] * 4, [3] * 9, "Ann played a little better this time."),
        ([3] * 8, [3] * 11, CLOSE),
        ([], [24], CLOSE),  # One blunder could have been either's.
        ([], [0.5] * 40, CLOSE),  # None of these is marked down.
        ([], [], CLOSE),
    ],
)
def test_one_played_better_only_if_equals_would_seldom_differ_so_much(careless, mine, his, verdict):
    found = duel(careless, [0], (graded(*mine), graded(*his)))
    is_doubted = "Equal players could differ" in paragraph(found.basis(NAMES, careless), "en")

    assert paragraph(found.verdict(NAMES)[:1], "en") == verdict
    assert is_doubted == (any(found.lost) and not verdict.endswith("played better."))
    assert found.lead == careless.deals[0].result.points_for(0)


@pytest.mark.parametrize(
    ("lead", "verdict", "luck"),
    [
        (-40, "Ann played better. Wang had the luck.", "Wang gained about 70 (±4) by luck"),
        (100, "Ann played better. Ann had the luck.", "Ann gained about 70 (±4) by luck"),
        (45, "Ann played better. The luck was about even.", "Ann gained about 15 (±4) by luck"),
    ],
)
def test_luck_is_the_lead_that_the_mistakes_do_not_explain(careless, lead, verdict, luck):
    found = Duel(deals=4, lead=lead, lost=(10.2, 39.9), play_margin=10, chance_margin=20, luck_margin=4)

    assert paragraph(found.verdict(NAMES), "en") == verdict
    assert f"Ann about 10, Wang about 40. {luck}" in paragraph(found.basis(NAMES, careless), "en")


def test_only_people_are_summed_up_and_only_where_both_hands_are_known(careless):
    seen = parse_record((Path(__file__).parents[1] / "cases/records/one-seat.txt").read_text("utf-8")).match

    assert duel_deals(careless, NAMES) == duel_deals(careless, ("you", "opponent")) == [0, 1]
    assert duel_deals(careless, ("you", "strong")) == duel_deals(seen, NAMES) == []
    assert "left out" in paragraph(duel(careless, [0], (graded(), graded())).basis(NAMES, careless), "en")


@pytest.fixture
def lopsided():
    """One deal in which the person gives up far more, however long the search."""
    return Match(0, played_match(139, deals=1, person=careless_move).deals[:1])


@pytest.fixture
def record(lopsided):
    return format_record(lopsided, ("you", "老<王>"))


def text_of(widget):
    return unescape(re.sub("<[^>]*>", "", "\n".join(sent(widget))))


def reviewed(context, saved):
    screen = ReviewScreen(context)
    with context.lock:
        screen.enter(match=saved.id)
    context.wait()
    return screen.page


@pytest.mark.few_worlds
def test_the_page_and_the_command_give_one_summary(context, store, record, tmp_path, capsys):
    page = reviewed(context, import_record(store, record.encode()))
    (tmp_path / "record.txt").write_text(record, encoding="utf-8")
    main(["review", str(tmp_path / "record.txt"), "--json"])
    mine, his = map(round, json.loads(capsys.readouterr().out)["duel"]["lost"])
    main(["review", str(tmp_path / "record.txt"), "--lang", "en"])
    report = capsys.readouterr().out

    assert mine > his and f"You about {mine}, 老<王> about {his}." in text_of(page.duel)
    assert f"A about {mine}, B about {his}." in report and "<王>" not in page.duel.words.value
    assert "老<王> is taken to play" in report and "the opponent is taken" in report and "Alin" not in report
    assert "Luck (" not in report and page.luck.words.layout.display == "none"


@pytest.mark.few_worlds
@pytest.mark.parametrize(("name", "shown"), [("Ann", "Ann"), ("", "Opponent")])
def test_turned_to_the_other_seat_the_person_sits_opposite_under_his_name(
    context, store, record, name, shown
):
    set_profile_name(store, name)
    page = reviewed(context, import_record(store, record.encode()))
    summary = text_of(page.duel)

    with context.lock:
        page.show(page.saved, None, 1)
        assert "being graded" not in text_of(page) and text_of(page.duel) == summary
        page.replay.go(1)
    context.wait()

    assert f"“you” is 老<王>. You yourself sit opposite, as “{shown}”." in text_of(page.heading)
    assert shown in str(page.replay.table.state) and "王" not in str(page.replay.table.state)


@pytest.mark.few_worlds
def test_a_match_against_alin_has_no_summary(context, store, record):
    page = reviewed(context, import_record(store, record.replace("老<王>", "strong").encode()))

    assert page.duel.layout.display == "none" and page.luck.words.layout.display != "none"


@pytest.mark.few_worlds
def test_two_friends_are_each_told_the_same_from_their_own_side(store, data_dir, lopsided):
    guest, match = Store(data_dir, "guest"), lopsided
    set_profile_name(store, "Ann")
    games = meet(store, guest, match.with_deal(match.deal.rewound()))
    play_out(games, match)
    games[1].resign()
    pages = []
    for each in (store, guest):
        each.set_setting("language", "en")
        pages.append(reviewed(Context(each), each.history()[0]))
    hosts, guests = (text_of(page.heading) for page in pages)

    mine, his = re.search(r"You about (\d+), Friend about (\d+)", hosts).groups()
    assert f"You about {his}, Ann about {mine}" in guests and mine != his
    assert "Friend resigned" in hosts and "You resigned" in guests
