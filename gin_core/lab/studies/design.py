"""What is measured: the advice, the cases each piece is split into, and the cells of the map."""

from dataclasses import dataclass

from gin_core.message import GinError
from gin_core.rules.melds import Arrangement

DEALS, MOST_DEALS = 30_000, 10_000_000

# The expert is simulated as the strong player, so it has no results of its own.
OPPONENTS = ("novice", "casual", "strong")
MAIN_OPPONENT = "strong"
OPEN_ENDED = 99


@dataclass(frozen=True)
class Band:
    """The whole numbers from `first` to `last`, of turns, deadwood, loose cards or knock limits."""

    kind: str
    first: int
    last: int = OPEN_ENDED

    def __contains__(self, number: int) -> bool:
        return self.first <= number <= self.last

    def __str__(self) -> str:
        return f"{self.kind}:{self.first}-{self.last}"

    @property
    def label(self) -> str:
        if self.last == OPEN_ENDED:
            return f"{self.first}+"
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def bands(kind: str, *firsts: int, last: int = OPEN_ENDED) -> tuple[Band, ...]:
    lasts = (*(first - 1 for first in firsts[1:]), last)
    return tuple(Band(kind, *ends) for ends in zip(firsts, lasts, strict=True))


def band_of(number: int, among: tuple[Band, ...]) -> Band:
    return next(band for band in among if number in band)


TURNS = bands("turns", 1, 3, 5, 7, 9, 11)
DEADWOODS = bands("deadwood", 1, 3, 5, 7, 9, last=10)
# A map's rows: the points of deadwood that a knock would show, or the number of cards that make them up.
ROWS = {"deadwood": DEADWOODS, "loose": bands("loose", 1, 2, 3, 4)}
LIMITS = bands("limit", 2, 5, 8, last=10)
STAGES = bands("turns", 1, 5, 9)
EARLY, LATE = STAGES[0], Band("turns", 7)
LOW, HIGH = Band("deadwood", 1, 3), Band("deadwood", 8, 10)
WAITS = ("free", "low", "gin")

# A map is of Standard deals against one opponent, or of Oklahoma deals with a band of limits.
Setting = str | Band
SETTINGS: tuple[Setting, ...] = (*OPPONENTS, *LIMITS)

Case = str | Band
# A pooled case hides a difference between its parts, and is shown only in a study that lacks them.
POOLED: dict[Case, tuple[Case, ...]] = {"near_gin": ROWS["loose"][:2]}
_OTHERS = ("novice", "casual")

# In the guide's order. Every case is against the main opponent, unless it names another.
ADVICE: dict[str, tuple[Case, ...]] = {
    "outs": (*STAGES, *_OTHERS),
    "early": ("over_connector", "over_middle", "connector_over_faces", *_OTHERS),
    "feeding": ("same_rank", "same_suit", *STAGES, *_OTHERS),
    "dead_pair": ("dead_dearer", "dead_alike", "dead_cheaper", *_OTHERS),
    "early_knock": (*TURNS[:2], *POOLED["near_gin"], "near_gin", "far_from_gin", *_OTHERS),
    "late_knock": (*TURNS[3:], "took_one", "took_more", *_OTHERS),
    "late_wait": ("wait_gin", "wait_low", "knock_low", *_OTHERS),
    "oklahoma": (*STAGES, "ace"),
}
SHARES = {
    "early_knock": ("scores",),
    "late_knock": ("undercut", "undercut_without_layoffs", "layoffs"),
}


def row_of(spread: Arrangement, by: str) -> Band:
    """Return the row of a map in which a knock with `spread` falls."""
    return band_of(len(spread.loose) if by == "loose" else spread.deadwood, ROWS[by])


def check_size(deals: int) -> None:
    if not 1 <= deals <= MOST_DEALS:
        raise GinError("strategy.bad_size", deals=deals, most=MOST_DEALS)
