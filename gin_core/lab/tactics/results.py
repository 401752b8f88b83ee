"""The shipped results. They are kept in the format of a study, in a file of their own."""

from functools import cache
from pathlib import Path

from gin_core.analysis import weights
from gin_core.lab.studies.design import WAITS
from gin_core.lab.studies.results import Study, name_of
from gin_core.lab.studies.tally import Measure

FILE_NAME = "tactics.json"
SHIPPED = Path(__file__).with_name(FILE_NAME)


def playing_weights() -> str:
    """Return a digest of the weights that these experiments use. Nothing here guesses at a hidden hand."""
    return weights.digest(array for name in ("policy", "results") for array in weights.load(name).values())


@cache
def shipped() -> Study:
    return Study.read(SHIPPED)


def gain(name: str) -> Measure:
    """Return a result such as "bait/free". A knock's gain is over the best way of waiting."""
    measures = shipped().measures
    if name in measures:
        return measures[name]
    return min((measures[name_of(name, wait)] for wait in WAITS), key=lambda gap: gap.mean)
