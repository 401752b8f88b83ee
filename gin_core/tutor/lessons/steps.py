"""The shape of a lesson. A goal holds a judge, so every right answer passes, not only `solution`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from gin_core.analysis.opponents import YARDSTICK
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.moves import Move
from gin_core.rules.view import View
from gin_core.tutor.advice import Advice

from .boards import Board


@dataclass(frozen=True)
class Feedback:
    right: bool
    message: Message
    advice: Advice | None = None  # where the words are the coach's

    @property
    def reason(self) -> str:
        return self.message.key.partition(".")[2]


def right(reason: str, **facts: Any) -> Feedback:
    return Feedback(True, Message(f"answers.{reason}", **facts))


def wrong(reason: str, **facts: Any) -> Feedback:
    return Feedback(False, Message(f"answers.{reason}", **facts))


@dataclass(frozen=True)
class Option:
    """One of the answers offered to a question."""

    id: str
    label: Message
    feedback: Feedback


@dataclass(frozen=True)
class Pick:
    """Select some cards. The judge gets the board and the selection."""

    judge: Callable[[Any, tuple[Card, ...]], Feedback]


@dataclass(frozen=True)
class Play:
    """Make a move. The rules refuse an illegal one; the judge gets the view and a legal one.

    Whatever passes is a move that the engine finds good `against` that opponent.
    """

    judge: Callable[[View, Move], Feedback]
    against: str = YARDSTICK


@dataclass(frozen=True)
class Ask:
    """Choose among options. The judge works them out from the board, each with its feedback."""

    judge: Callable[[Any], tuple[Option, ...]]


@dataclass(frozen=True)
class PlayOut:
    """Play a deal to its end. A move that the judge objects to goes through when it is repeated."""

    judge: Callable[[View, Move], Feedback]


Goal = Pick | Play | Ask | PlayOut


@dataclass(frozen=True)
class Step:
    """Something to do. `traps` maps likely wrong answers to the reason that each must be given.

    An `id` such as "sets/four" is a whole name, for a step that is saved and worded under another lesson
    than the one it is in.
    """

    id: str
    board: Board
    goal: Goal
    solution: str
    traps: Mapping[str, str] = field(default_factory=dict)
    own_tip: bool = False  # rather than the one that its judge gives for all its steps
    lists_pile: bool = False  # for an answer that depends on which cards have gone


class Help(IntEnum):
    """A ladder. Each wrong answer climbs one rung, and later lessons start lower."""

    ON_YOUR_OWN = 0
    NONE = 1
    TIP = 2
    ANSWER = 3


@dataclass(frozen=True)
class Lesson:
    """A few steps.

    `relies_on` names the studies of the guide's advice behind its sentences, and the verdicts they assume.
    `rests_on` names the advanced course's results that it quotes, and the sign that each must have.
    """

    id: str
    help: Help
    steps: tuple[Step, ...]
    relies_on: Mapping[str, str] = field(default_factory=dict)
    rests_on: Mapping[str, int] = field(default_factory=dict)

    @property
    def title(self) -> Message:
        return Message(f"lessons.{self.id}")

    @property
    def takeaway(self) -> Message:
        return Message(f"lessons.{self.id}_takeaway")

    def name_of(self, step: Step) -> str:
        """Return the name under which a step is saved."""
        return step.id if "/" in step.id else f"{self.id}/{step.id}"

    def prompt(self, step: Step) -> Message:
        return Message(f"lessons.{self.name_of(step).replace('/', '_')}")

    def tip(self, step: Step) -> Message:
        if step.own_tip:
            return Message(f"{self.prompt(step).key}_tip")
        return Message(f"answers.tip_{step.goal.judge.__name__}")
