import shutil
from pathlib import Path

import numpy as np
import pytest

from gin_core import bot, knock_or_wait, parse_position, parse_record, read_style
from gin_core.analysis import match_odds, weights
from gin_core.analysis.assess import forget
from gin_core.analysis.match_odds import match_win
from gin_core.lab.positions import decisions

FIRST = Path(__file__).parent / "cases" / "weights-1"


@pytest.fixture
def first_weights(monkeypatch):
    def reload():
        forget()
        for cached in (weights.load, match_odds._results, match_odds._table):
            cached.cache_clear()

    monkeypatch.setenv("GIN_TUTOR_WEIGHTS", str(FIRST))
    reload()
    yield
    reload()


def test_version_1_weights_play_the_moves_that_they_played_when_released(first_weights):
    match = parse_record((FIRST / "played.txt").read_text("utf-8")).match

    same = [
        bot("strong")(before.view(before.to_move)) == move
        for deal in match.deals
        for before, move in decisions(deal)
    ]

    # Another processor may round a near tie the other way.
    assert len(same) > 150 and sum(same) >= len(same) - 1
    assert read_style(match.deals).deals == len(match.deals)


def test_version_1_weights_still_advise_even_against_a_style_that_they_never_met(first_weights):
    view = parse_position((FIRST.parent / "positions" / "late-high.txt").read_text("utf-8"))

    assert knock_or_wait(view, worlds=256, opponent="patient").verdict == "wait"
    assert match_win(view.variant, (0, 0), 0, "novice") == pytest.approx(0.83, abs=0.02)


@pytest.mark.parametrize("folder", [FIRST, weights.SHIPPED])
@pytest.mark.parametrize(("file", "name"), [("policy", "policy"), ("policy", "reader"), ("sampler", "judge")])
def test_an_array_of_the_wrong_size_is_refused(tmp_path, folder, file, name):
    arrays = dict(np.load(folder / f"{file}.npz"))
    np.savez(tmp_path / file, **arrays | {name: arrays[name][:-96]})

    with pytest.raises(ValueError, match=f"{name} has the shape"):
        weights.read(tmp_path / f"{file}.npz")


def test_a_network_of_the_right_size_but_divided_otherwise_is_refused(tmp_path):
    weights.write(tmp_path / "policy.npz", weights.load("policy"), seed=0, scale=1)
    arrays = dict(np.load(tmp_path / "policy.npz"))
    np.savez(tmp_path / "policy", **arrays | {"policy_shape": arrays["policy_shape"] + [1, -1, 0, 0, 0]})

    with pytest.raises(ValueError, match="policy has the shape"):
        weights.read(tmp_path / "policy.npz")


def test_weights_of_a_later_format_or_damaged_are_refused(tmp_path):
    np.savez(tmp_path / "sampler.npz", format=weights.FORMAT + 1)
    (tmp_path / "policy.npz").write_bytes((weights.SHIPPED / "policy.npz").read_bytes()[:500])
    shutil.copy(weights.SHIPPED / "policy.npz", tmp_path / "results.npz")

    with pytest.raises(ValueError, match=f"format {weights.FORMAT + 1}"):
        weights.read(tmp_path / "sampler.npz")
    for name in ("policy", "results"):
        with pytest.raises(ValueError, match="unreadable"):
            weights.read(tmp_path / f"{name}.npz")
