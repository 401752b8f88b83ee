"""Opponents as data: a level, a named style and a style read from deals are each a few numbers."""

from dataclasses import dataclass, field, fields
from math import dist

from gin_core.message import GinError


@dataclass(frozen=True, kw_only=True)
class Style:
    """A way of playing, in shares from 0 to 1. With no habit and no slips it is `strong`'s."""

    habit: float = 0.0  # his share of moves that follow the other numbers, and not the policy's judgement
    early: float = 0.0  # up to turn 4 he knocks with ten times this much deadwood; 0 is Gin only
    late: float = 0.0  # the same from turn 9; between the two he changes evenly
    skill: float = 1.0  # how often the policy picks his cards; otherwise he goes for least deadwood, but for:
    hope: float = 0.0  # his liking for cards with outs, however high
    greed: float = 0.0  # his liking for low face-up cards that meld with nothing
    slips: float = 0.0  # how much he forgets and wavers
    holds: float = (
        0.0  # by habit he passes up a knock when near Gin: at 0.5 with one loose card, at 1 with two
    )
    whim: float = 0.0  # how often he passes one up for no reason

    def __post_init__(self) -> None:
        for name, share in zip(NUMBERS, self.shares, strict=True):
            if not 0 <= share <= 1:
                raise GinError("engine.bad_share", name=name, text=str(share))

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(getattr(self, name) for name in NUMBERS)


NUMBERS = tuple(each.name for each in fields(Style))


@dataclass(frozen=True, kw_only=True)
class Imitation(Style):
    """A rival's style as read from so many `deals`, for 阿林 to spar in. Who he is changes no grade."""

    deals: int = 0
    rival: int | None = field(default=None, repr=False)
    name: str = field(default="", repr=False)


Opponent = str | Style

LEVELS = ("novice", "casual", "strong", "expert")
STYLES = ("quick", "guide", "patient")
NAMES = (*LEVELS, *STYLES)
# Sound play. Advice is given against it whoever is faced, so that nobody is taught to milk a weak opponent.
YARDSTICK = "strong"

# In the order of the shipped deal scores. A search cannot afford to simulate another, so expert is strong.
MODELS = {
    "novice": Style(habit=1, early=1, late=1, skill=0),
    "casual": Style(habit=1, early=1, late=1, slips=1),
    "strong": Style(),
    "quick": Style(habit=1, early=1, late=1),
    "guide": Style(habit=1, early=1, late=0.3),
    "patient": Style(habit=1, early=0, late=0),
}


def style_of(opponent: Opponent) -> Style:
    """Return the style that stands for `opponent` in simulations, or refuse an unknown name."""
    if isinstance(opponent, Style):
        return opponent
    if opponent not in NAMES:
        raise GinError("engine.no_such_level", text=str(opponent), levels=NAMES)
    return MODELS[YARDSTICK if opponent == "expert" else opponent]


def is_sound(opponent: Opponent) -> bool:
    """Whether an opponent is simulated as the yardstick is."""
    style = style_of(opponent)
    return style.habit == style.slips == 0


def nearest(opponent: Opponent) -> str:
    """Return the name in MODELS whose knocking and skill are most like the opponent's."""

    def place(style: Style) -> list[float]:
        keen = (1 - style.holds / 2) * (1 - style.whim / 2)
        shares = 1, keen * style.early, keen * style.late, 1 - style.skill
        return [style.slips / 2, *(style.habit * share for share in shares)]

    return min(MODELS, key=lambda name: dist(place(MODELS[name]), place(style_of(opponent))))
