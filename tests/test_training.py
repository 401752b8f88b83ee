import os
from pathlib import Path

import numpy as np
import pytest

from gin_core.analysis import weights
from gin_core.app.cli import main
from gin_core.kernels import network as kernels
from gin_core.kernels.policy import first_look

if not os.environ.get("CI"):
    pytest.importorskip("optax", reason="needs the train extra")

from gin_core.lab.training import network, stages
from gin_core.lab.training.results import ResultsTrainer


def test_the_kernels_compute_the_network_that_is_trained():
    generator = np.random.default_rng(0)
    layers, inputs = network.initial(generator, 16), generator.random(16, np.float32)
    prepared, out = np.zeros(kernels.WIDE, np.float32), np.zeros(kernels.OUTPUTS, np.float32)

    kernels.prepare(network.flatten(layers), inputs[:5], prepared)
    kernels.evaluate(network.flatten(layers), prepared, inputs[5:], out)

    assert out == pytest.approx(np.asarray(network.forward(layers, inputs)), abs=1e-5)
    assert all(map(np.array_equal, layers, network.unflatten(network.flatten(layers))))


def test_items_that_share_inputs_or_lack_them_score_as_they_would_alone():
    generator = np.random.default_rng(0)
    layers, context = network.initial(generator, 11 + 21), generator.integers(-1, 2, 11).astype(np.float32)
    items, out = generator.integers(-1, 2, (6, 21)).astype(np.float32), np.zeros((6, 4), np.float32)
    items[1], items[2] = items[0], 0

    kernels.evaluate_all(network.flatten(layers), context, items, out)

    alone = network.forward(layers, np.hstack([np.tile(context, (6, 1)), items]))
    assert out == pytest.approx(np.asarray(alone), abs=1e-5)


def test_the_first_look_stops_learning_once_it_agrees_however_large_its_scores():
    tables, glances = (
        np.full(first_look.GLANCE_SIZE, 10, np.float32),
        np.ones((2, first_look.GLANCE_SIZE), np.float32),
    )
    glances[1, :2] = 0

    first_look.imitate(tables, 0, glances, np.array([1, 0], np.float32), 0.1)

    assert tables == pytest.approx(10)


def test_an_interrupted_stage_resumes_to_the_same_result(tmp_path, monkeypatch):
    class Interrupted(ResultsTrainer):
        def advance(self, counter):
            if counter.done == 1:
                raise KeyboardInterrupt
            super().advance(counter)

    monkeypatch.setattr(stages, "CHECKPOINT_SECONDS", 0)
    policy = weights.load("policy")
    with pytest.raises(KeyboardInterrupt):
        stages.run_stage(Interrupted(2, policy), 5, tmp_path / "cut", None)

    # Another seed shows that the checkpoint was used.
    resumed = stages.run_stage(ResultsTrainer(2, policy), 6, tmp_path / "cut", None)
    whole = stages.run_stage(ResultsTrainer(2, policy), 5, tmp_path / "whole", None)
    assert np.array_equal(resumed["counts"], whole["counts"])


@pytest.mark.full_only
def test_train_remakes_every_shipped_file_from_earlier_weights(tmp_path):
    start = Path(__file__).parent / "cases" / "weights-1"
    assert main(["train", "--out", str(tmp_path), "--scale", "0.0001", "--start", str(start)]) == 0

    before, after = (weights.read(folder / "sampler.npz")["judge"] for folder in (start, tmp_path))
    assert not np.array_equal(before, after) and np.corrcoef(before, after)[0, 1] > 0.99

    shipped = sorted(weights.SHIPPED.iterdir())
    assert [path.name for path in sorted(tmp_path.glob("*.npz"))] == [path.name for path in shipped]
    for path in shipped:
        old, new = weights.read(path), weights.read(tmp_path / path.name)
        assert {name: old[name].shape for name in old} == {name: new[name].shape for name in new}
        assert all(np.isfinite(array).all() for array in new.values())
