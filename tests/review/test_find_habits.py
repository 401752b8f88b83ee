"""`find_habits`, and `gin-tutor review` with several records."""

import json
from dataclasses import replace

import pytest
from played import greedy_move, one_seat, played_match

from gin_core import STANDARD, GinError, deadwood, find_habits, parse_record
from gin_core.app.cli import main
from gin_core.formats.record import format_record
from gin_core.rules.match import Match
from gin_core.rules.moves import Phase

pytestmark = pytest.mark.few_worlds


def blind(view, rng):
    """Play greedily, but never take a face-up card."""
    return greedy_move(view, rng) if view.phase == Phase.DISCARD else view.legal_moves()[-1]


@pytest.fixture(scope="module")
def played():
    """Five short matches of one deal, in each of which the person passes up a card that melds."""
    return [played_match(seed, deals=1, person=blind) for seed in (2, 4, 13, 59, 162)]


def test_a_planted_habit_is_named_with_its_cases_from_either_seat(played):
    deals = [match.deal for match in played]

    habits = find_habits(deals)

    assert habits[0].name == "missed_take" and habits[0].times == habits[0].chances >= 5
    assert habits[0].cost == pytest.approx(sum(case.gap for case in habits[0].cases) / 5)
    for case in habits[0].cases:
        assert deals[case.deal].rewound(case.step).view(0) == case.view
        assert deadwood((*case.view.hand, case.view.pile[-1])) <= deadwood(case.view.hand)
    assert find_habits((deal.mirrored() for deal in deals), seat=1) == habits
    assert "能成组的明牌不拿" in habits._repr_html_() and "看例子" in habits[0]._repr_html_()


def test_games_noted_elsewhere_count_and_unfinished_or_unseen_ones_do_not(played):
    records = [parse_record(one_seat(match)) for match in played]

    assert list(find_habits([*records, Match.start(STANDARD, seed=1)])) == list(find_habits(played))
    assert find_habits(records, seat=1).deals == 0


@pytest.mark.parametrize(("deals", "seat"), [("record.txt", 0), ([None], 0), (3, 0), ([], 2)])
def test_anything_but_deals_and_a_seat_is_refused(deals, seat):
    with pytest.raises(GinError):
        find_habits(deals, seat)


@pytest.fixture
def files(tmp_path, played):
    """The person sits in seat B of the last, and only there are the other's cards known."""
    texts = [one_seat(match, ("Ann", "Bob")) for match in played[:-1]]
    texts.append(format_record(replace(played[-1], deals=(played[-1].deal.mirrored(),)), ("Bob", "Ann")))
    for number, text in enumerate([*texts, texts[0]]):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    return sorted(map(str, tmp_path.iterdir()))


def test_several_records_give_each_players_habits_and_a_copy_counts_once(files, capsys):
    assert main(["review", *files, "--lang", "en"]) == 0

    ann, bob = capsys.readouterr().out.split("\n\n")
    assert ann.startswith("Habits of Ann, over 5 deals\n  1. Passing up face-up cards that meld")
    assert ".txt · Deal 1, turn" in ann and "1 deal is too few to tell" in bob


def test_json_has_each_record_and_each_cases_file(files, played, capsys):
    assert main(["review", *files, "--json"]) == 0

    report = json.loads(capsys.readouterr().out)
    habit, expected = report["players"][0]["habits"][0], find_habits(played)[0]
    assert [each["file"] for each in report["records"]] == files
    assert (habit["name"], habit["times"]) == (expected.name, expected.times)
    assert {(case["file"], case["deal"]) for case in habit["cases"]} == {
        (files[c.deal], 1) for c in expected.cases
    }


def test_a_damaged_record_among_several_is_named(files, tmp_path, capsys):
    (tmp_path / "3.txt").write_text("nonsense", encoding="utf-8")

    assert main(["review", *files, "--lang", "en"]) == 2

    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1 and "3.txt: " in error
