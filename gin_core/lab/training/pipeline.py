"""All the stages of training, in order."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from gin_core.analysis import weights
from gin_core.kernels.jit import source_hash

from .policy import PolicyTrainer
from .results import ResultsTrainer
from .sampler import JudgeTrainer, ProposerTrainer
from .stages import Trainer, run_stage

ROUNDS = {"policy": 18000, "proposer": 18000, "judge": 9000, "results": 500}


def train(
    folder: Path, *, seed: int = 0, scale: float = 1.0, label: Callable[[str], str] | None = None
) -> None:
    """Write every weight file into `folder`, resuming from its checkpoints.

    `scale` multiplies the shipped amount of training. `label` names each stage's progress bar.
    """
    rounds = {stage: max(1, round(count * scale)) for stage, count in ROUNDS.items()}
    checkpoints = folder / "checkpoints" / f"{seed}-{scale:g}-{source_hash()}"
    checkpoints.mkdir(parents=True, exist_ok=True)

    def run(stage: str, trainer: Trainer) -> dict[str, np.ndarray]:
        return run_stage(trainer, seed, checkpoints / f"{stage}.pickle", label(stage) if label else None)

    policy = run("policy", PolicyTrainer(rounds["policy"]))
    sampler = run("proposer", ProposerTrainer(rounds["proposer"], policy))
    sampler |= run("judge", JudgeTrainer(rounds["judge"], policy, sampler["proposer"]))
    results = run("results", ResultsTrainer(rounds["results"], policy))
    for name, arrays in zip(weights.FILES, (policy, sampler, results), strict=True):
        weights.write(folder / f"{name}.npz", arrays, seed=seed, scale=scale)
