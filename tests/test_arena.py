import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from gin_core import OKLAHOMA, STANDARD, bot
from gin_core.app.cli import main
from gin_core.formats.record import parse_record
from gin_core.lab import arena as arena_module
from gin_core.lab.arena import arena


def records(folder):
    return [parse_record(path.read_text(encoding="utf-8")) for path in sorted(folder.iterdir())]


def first_legal(view):
    return view.legal_moves()[0]


@pytest.mark.parametrize("first", ["casual", bot("casual", seed=1)], ids=["compiled", "own bot"])
def test_a_pair_of_matches_swaps_the_hands_of_every_deal(first, tmp_path):
    result = arena(first, "novice", matches=2, variant=OKLAHOMA, record=tmp_path)

    one, other = (record.match for record in records(tmp_path))
    assert one.deals[0].dealer != other.deals[0].dealer
    for deal, mirror in zip(one.deals, other.deals, strict=False):
        assert [set(hand) for hand in deal.rewound().hands] == [set(h) for h in mirror.rewound().hands[::-1]]
        assert deal.deck[20:] == mirror.deck[20:]
    assert result.deals == len(one.deals) + len(other.deals)
    assert result.wins == (one.winner == 0) + (other.winner == 0)


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    def played(workers, seed):
        with ThreadPoolExecutor(workers) as executor:
            return replace(arena("casual", "novice", matches=121, seed=seed, executor=executor), seconds=0)

    assert played(1, seed=1) == played(3, seed=1) != played(1, seed=2)


def test_mirrored_matches_between_equals_are_even_and_the_interval_narrows():
    few, many = (arena("novice", "novice", matches=count) for count in (100, 10_000))

    assert many.interval[0] < 0.5 < many.interval[1]
    assert (few.interval[1] - few.interval[0]) > 5 * (many.interval[1] - many.interval[0])


def test_any_function_of_a_view_can_take_a_seat():
    done = []

    result = arena(first_legal, "novice", matches=2, variant=STANDARD, progress=done.append)

    assert result.win_rate == 0 and sum(done) == 2


@pytest.mark.parametrize("limit", ["MOST_DEALS", "MOST_SCORELESS"])
def test_a_match_that_nobody_can_win_is_stopped(limit, monkeypatch):
    monkeypatch.setattr(arena_module, limit, 2)

    with pytest.raises(ValueError, match="first_legal is undecided after 2 deals: neither player knocks"):
        arena(first_legal, first_legal, matches=1000)


def test_the_command_prints_json_and_keeps_earlier_records(tmp_path, capsys):
    folder = tmp_path / "牌 谱" / "new"
    for seed in ("1", "1", "2"):
        assert (
            main(
                [
                    "arena",
                    "strong",
                    "novice",
                    "--matches=3",
                    "--seed",
                    seed,
                    "--json",
                    "--record",
                    str(folder),
                ]
            )
            == 0
        )
        printed = json.loads(capsys.readouterr().out)

    assert {"matches", "deals", "win_rate", "seconds"} <= set(printed) and printed["matches"] == 3
    assert [record.players for record in records(folder)] == [("strong", "novice")] * 6


@pytest.mark.parametrize(
    "arguments", ["strong master", "strong novice --matches 0", "strong novice --workers -1"]
)
def test_the_command_refuses_bad_input_in_one_line(arguments, capsys):
    assert main(["arena", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and len(printed.err.splitlines()) == 1
