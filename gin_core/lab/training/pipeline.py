"""All the stages of training, in order."""

from collections.abc import Callable
from pathlib import Path

from gin_core.analysis import weights
from gin_core.kernels.kept import source_hash

from .policy import PolicyTrainer
from .results import ResultsTrainer
from .sampler import JudgeTrainer, ProposerTrainer
from .stages import Trainer, run_stage
from .styles import StyleTrainer

ROUNDS = {"policy": 17000, "proposer": 10000, "judge": 7500, "styles": 9000, "results": 200}


def train(
    folder: Path,
    *,
    seed: int = 0,
    scale: float = 1.0,
    start: Path | None = None,
    label: Callable[[str], str] | None = None,
) -> None:
    """Write every weight file into `folder`, resuming from its checkpoints.

    `scale` multiplies the shipped amount of training. The policy and the sampler go on from the weights in
    the folder `start`, if one is given. `label` names each stage's progress bar.
    """
    rounds = {stage: max(1, round(count * scale)) for stage, count in ROUNDS.items()}
    old = weights.read(start / "policy.npz") | weights.read(start / "sampler.npz") if start else {}
    checkpoints = folder / "checkpoints" / f"{seed}-{scale:g}-{source_hash()}-{weights.digest(old.values())}"
    checkpoints.mkdir(parents=True, exist_ok=True)

    def run(stage: str, trainer: Trainer) -> weights.Arrays:
        return run_stage(trainer, seed, checkpoints / f"{stage}.pickle", label(stage) if label else None)

    policy = run("policy", PolicyTrainer(rounds["policy"], old))
    sampler = run("proposer", ProposerTrainer(rounds["proposer"], policy, old.get("proposer")))
    sampler |= run("judge", JudgeTrainer(rounds["judge"], policy, old.get("judge"), sampler["proposer"]))
    styles = run("styles", StyleTrainer(rounds["styles"], policy))
    results = run("results", ResultsTrainer(rounds["results"], policy))
    for name, arrays in zip(weights.FILES, (policy, sampler, results, styles), strict=True):
        weights.write(folder / f"{name}.npz", arrays, seed=seed, scale=scale)
