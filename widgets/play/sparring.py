"""The rivals in whose style 阿林 can spar, as options of the opponent's menu."""

from collections.abc import Callable

from gin_core.analysis.opponents import Imitation, Opponent
from gin_core.analysis.styles import ENOUGH_DEALS, manner
from gin_core.app.game import Game
from gin_core.app.store.rivalry import imitation_of, rivals_played
from gin_core.app.store.rivals import Rival
from gin_core.message import Message
from gin_core.reasons.names import level_name
from gin_widgets.kit.context import Context, Text


def _option(rival_id: int | None) -> str:
    return f"like-{rival_id}"


class Sparring:
    """The store is read at each beat rather than at each move. `on_change` hears of new `options`."""

    def __init__(self, context: Context, on_change: Callable[[], object]) -> None:
        self._context, self._on_change = context, on_change
        self._rivals = self._read()
        self._playing: Imitation | None = None
        context.on_beat(self.refresh)

    @property
    def options(self) -> dict[str, Text]:
        """Each rival with a finished deal, and the style in play even if its owner has gone."""
        offered: dict[str, Text] = {
            option: Message("style.imitation", name=rival.label) for option, rival in self._rivals.items()
        }
        if self._playing:
            offered.setdefault(_option(self._playing.rival), level_name(self._playing))
        return offered

    def refresh(self) -> None:
        before, self._rivals = self._rivals, self._read()
        if before != self._rivals:
            self._on_change()

    def follow(self, game: Game) -> str:
        """Return the option that stands for the game's opponent."""
        self._playing = game.saved.imitation
        return _option(self._playing.rival) if self._playing else game.level

    def about(self, option: str) -> Message | None:
        """Say what is being imitated, if `option` is the imitation in play."""
        if not (style := self._playing) or option != _option(style.rival):
            return None
        key = "style.imitating" if style.deals >= ENOUGH_DEALS else "style.imitating_few"
        return Message(key, deals=style.deals, manner=manner(style))

    def opponent(self, option: str) -> Opponent:
        """Return what an option stands for. A rival's style is read afresh, unless it is the one in play."""
        if self._playing and option == _option(self._playing.rival):
            return self._playing
        return imitation_of(self._context.store, self._rivals[option]) if option in self._rivals else option

    def _read(self) -> dict[str, Rival]:
        with self._context.store_optional():
            return {_option(rival.id): rival for rival in rivals_played(self._context.store)}
        return {}
