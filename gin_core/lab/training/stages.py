"""Running one stage of training, with a progress bar and a checkpoint to resume from."""

import pickle
import time
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from tqdm import tqdm

CHECKPOINT_SECONDS = 60


class Trainer(Protocol):
    """A learner is any picklable object with a `done` count of rounds."""

    rounds: int

    def begin(self, seed: int) -> Any: ...

    def advance(self, learner: Any) -> None: ...

    def weights(self, learner: Any) -> dict[str, np.ndarray]: ...


def run_stage(trainer: Trainer, seed: int, checkpoint: Path, label: str | None) -> dict[str, np.ndarray]:
    """Train to the end and return the weights. Resuming gives the same weights as never stopping."""
    learner = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else trainer.begin(seed)
    saved = time.monotonic()
    with tqdm(total=trainer.rounds, initial=learner.done, desc=label, disable=label is None) as bar:
        while learner.done < trainer.rounds:
            trainer.advance(learner)
            bar.update()
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                _save(learner, checkpoint)
                saved = time.monotonic()
    _save(learner, checkpoint)
    return trainer.weights(learner)


def _save(learner: Any, checkpoint: Path) -> None:
    draft = checkpoint.with_suffix(".part")
    draft.write_bytes(pickle.dumps(learner))
    draft.replace(checkpoint)
