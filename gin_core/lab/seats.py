"""A player in its seat: a level, a style or anyone's function, with a name to answer for its faults."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gin_core.analysis.opponents import YARDSTICK, Opponent, is_sound
from gin_core.bots import Bot, bot, name_of
from gin_core.formats.position import format_position
from gin_core.kernels.experiments import ALWAYS, AT_DISCARDS, AT_KNOCKS, NEVER
from gin_core.message import GinError, excerpt
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from .positions import Player

Entrant = Opponent | Player

_PACKAGE = Path(__file__).parents[1]


class PlayerError(GinError):
    """A player failed to make a legal move in `view`. `trace` shows where its own code raised, if it did."""

    view: View
    trace = ""

    def __str__(self) -> str:
        return f"{super().__str__()}\n{format_position(self.view)}".rstrip()

    def _render_traceback_(self) -> list[str]:
        return [*self.trace.splitlines(), str(self)]


class Seat:
    """Asks a player for its moves, and checks them.

    Unless it `wraps` them, the player's own exceptions pass through, with the fault as a note.
    """

    def __init__(self, player: Entrant, name: str | None = None, *, wraps: bool = True) -> None:
        self.name, self._wraps = name or name_of(player), wraps
        self.player: Any = bot(player, workers=1) if isinstance(player, Opponent) else player
        self.choose: Callable[[View], Any] = getattr(self.player, "choose", self.player)
        if not callable(self.choose) or isinstance(player, type):
            raise GinError("lab.not_a_player", text=excerpt(repr(player)))

    @classmethod
    def of(cls, player: Entrant, *, wraps: bool = True) -> "Seat":
        return player if isinstance(player, cls) else cls(player, wraps=wraps)

    @property
    def is_own(self) -> bool:
        """Whether the player runs code of the user's, which may not be safe in several threads."""
        return type(self.player) is not Bot or bool(self.player.changes)

    @property
    def likeness(self) -> Opponent:
        """The level or style whose hands are likely to be like this player's."""
        return self.player.level if isinstance(self.player, Bot) else YARDSTICK

    @property
    def asked(self) -> int:
        """Which of the player's moves the kernels cannot make by themselves."""
        player = self.player
        if type(player) is not Bot or player.level == "expert" or not is_sound(player.facing):
            return ALWAYS
        if player.take is not None:
            return ALWAYS  # The kernels cannot stop at draws alone.
        return AT_DISCARDS if player.discard is not None else NEVER if player.knock is None else AT_KNOCKS

    def __call__(self, view: View) -> Move:
        try:
            answer = self.choose(view)
        except (Exception, SystemExit) as error:
            cause = (
                error if isinstance(error, GinError) else traceback.format_exception_only(error)[-1].strip()
            )
            fault = self._fault(view, "lab.player_raised", cause=cause)
            if not self._wraps:
                error.add_note(str(fault))
                raise
            fault.trace = own_frames(error)
            raise fault from error
        if answer is None:
            raise self._fault(view, "lab.player_silent")
        try:
            return view.check(answer)
        except GinError as error:
            raise self._fault(view, "lab.player_illegal", text=excerpt(str(answer)), cause=error) from None

    def _fault(self, view: View, key: str, **facts: Any) -> PlayerError:
        fault = PlayerError(key, name=self.name, **facts)
        fault.view = view
        return fault


def own_frames(error: BaseException) -> str:
    """Return the part of a traceback that lies in the user's code."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    return "".join(
        traceback.format_list([frame for frame in own if not frame.filename.startswith("<frozen")])
    )
