"""Whom the analyzer assumes: a level, a rival, or whoever else sat opposite in the position brought to it."""

from gin_core.analysis.opponents import MODELS, YARDSTICK, Opponent
from gin_core.analysis.styles import ReadStyle
from gin_core.app.store import DamagedStore, StoreError
from gin_core.app.store.rivalry import assumed, style_shown
from gin_core.app.store.rivals import Rival, rivals
from gin_core.message import Message
from gin_widgets.kit.context import Context
from gin_widgets.panels.cast import Cast, Seating

SETTING = "analyzer_opponent"
VERSION = 1
VISITOR = "visitor"  # a person who is nobody's rival: one with no name, or from someone else's match


def _key(rival_id: int) -> str:
    return f"rival-{rival_id}"


class Assumption:
    """`chosen` is whom the figures assume. With a level chosen, the position keeps the name it came with."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.chosen = YARDSTICK
        self._whose: str | None = None  # the person in whose deal the position arose
        self._visitor = Cast()
        self._met: Opponent | None = None  # whom it was graded against there
        self._rivals: dict[str, Rival] = {}
        self._styles: dict[str, ReadStyle] = {}

    @property
    def opponent(self) -> Opponent:
        return self._as_opponent(self.chosen)

    @property
    def faced(self) -> Opponent | None:
        """Who he really is, where that is known."""
        if not self._person:
            return self._met
        return None if self._is_unknown(self._person) else self._as_opponent(self._person)

    @property
    def cast(self) -> Cast:
        if self._person in self._rivals:
            return Cast.of(self._rivals[self._person])
        return self._visitor if self._person else Cast()

    @property
    def seating(self) -> Seating:
        people = {VISITOR: self._visitor.name} if self._whose == VISITOR else {}
        people |= {key: rival.label for key, rival in self._rivals.items()}
        return Seating(people, self.chosen, self.cast.rival)

    @property
    def note(self) -> list[Message]:
        """What is known of the person assumed."""
        if self.chosen in MODELS:
            return []
        if isinstance(style := self.opponent, ReadStyle):
            return style.account()
        key = "rival.assumed_few" if self._is_unknown(self.chosen) else "rival.assumed_sound"
        return [self.cast.about(Message(key))]

    def refresh(self) -> None:
        """Read the rivals again. One who has gone is no longer assumed."""
        try:
            self._rivals = {_key(rival.id): rival for rival in rivals(self._context.store)}
        except StoreError as error:
            self._rivals = {}  # A position can be analysed without the store.
            if isinstance(error, DamagedStore):
                self._context.report(error)  # The store tells only its first reader.
        self._styles = {}
        if self._whose not in (VISITOR, *self._rivals):
            self._whose = None
        if self.chosen not in (*MODELS, *self._rivals, self._whose):
            self.chosen = YARDSTICK

    def arrive(self, cast: Cast, met: Opponent | None) -> None:
        """Take a position from a deal against `cast`. A person is assumed; 阿林's level is only noted."""
        key = None if cast.rival_id is None else _key(cast.rival_id)
        self._whose = key if key in self._rivals else VISITOR if cast.rival else None
        self._visitor, self._met, self.chosen = cast, met, self._whose or YARDSTICK

    def leave_deal(self) -> None:
        """Take a position that is from nobody's deal."""
        self.chosen = YARDSTICK if self.chosen == self._whose else self.chosen
        self._whose = self._met = None

    def keep(self) -> None:
        """Save the rivals involved, so that they come back with the position after a reload."""
        chosen, whose = (key if key in self._rivals else None for key in (self.chosen, self._whose))
        stored = {"version": VERSION, "chosen": chosen, "whose": whose} if chosen or whose else None
        if stored != self._context.setting(SETTING):
            self._context.remember(SETTING, stored)

    def restore(self) -> None:
        stored = self._context.setting(SETTING)
        if isinstance(stored, dict) and stored.get("version") == VERSION:
            self.chosen, self._whose = stored.get("chosen") or YARDSTICK, stored.get("whose")
            self.refresh()

    @property
    def _person(self) -> str | None:
        return self._whose if self.chosen in MODELS else self.chosen

    def _as_opponent(self, key: str) -> Opponent:
        if key in self._rivals:
            return assumed(self._style(key))
        return (self._met or YARDSTICK) if key == VISITOR else key

    def _is_unknown(self, key: str) -> bool:
        """Whether a person is taken for the yardstick only for want of deals."""
        return self._as_opponent(key) == YARDSTICK and (key == VISITOR or self._style(key).tentative)

    def _style(self, key: str) -> ReadStyle:
        if key not in self._styles:
            self._styles[key] = style_shown(self._context.store, self._rivals[key])
        return self._styles[key]
