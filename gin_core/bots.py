"""阿林, at each level and in each style. A bot sees a View and nothing else."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from numbers import Integral

from gin_core.analysis import weights
from gin_core.analysis.assess import settled
from gin_core.analysis.encoding import MOVE_BY_CODE, encode, require_turn
from gin_core.analysis.opponents import LEVELS, YARDSTICK, Opponent, style_of
from gin_core.analysis.ranking import waiting_discards
from gin_core.analysis.styles import sized_up
from gin_core.formats.position import as_view
from gin_core.kernels.policy.players import choose_lazily
from gin_core.kernels.policy.style import FREE
from gin_core.kernels.table.turn import RANDOM
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Move, Phase, as_move
from gin_core.rules.notation import as_card
from gin_core.rules.variants import RANGES
from gin_core.rules.view import View

__all__ = ["LEVELS", "Bot", "bot"]

# A rule of one's own, or the level or style to borrow it from.
Rule = Callable[[View], object] | Opponent

_lent: ContextVar[tuple[Iterator[int], bool] | None] = ContextVar("lent", default=None)


@contextmanager
def lending(luck: int, *, to_seeded: bool) -> Iterator[None]:
    """Have bots draw on `luck` rather than on their generators, even from inside someone's function.

    An experiment's seed then fixes their moves, in whatever order and process its deals are played.
    """
    token = _lent.set((count(luck), to_seeded))
    try:
        yield
    finally:
        _lent.reset(token)


class Bot:
    """Keeps nothing from move to move but its random generator, so it can play any seat of any deal."""

    take: Callable[[View], object] | int | None = None  # for a bot that an earlier release pickled

    def __init__(
        self,
        level: Opponent,
        seed: int | None,
        workers: int | None,
        facing: Opponent,
        knock: Rule | int | None = None,
        discard: Rule | None = None,
        take: Rule | None = None,
    ) -> None:
        for each in (level, facing):
            style_of(each)
        self.level, self.facing, self._workers = level, facing, workers
        try:
            self._generator = random.Random(None if seed is None else int(seed))
        except (TypeError, ValueError):
            raise GinError("lab.bad_seed", text=excerpt(repr(seed))) from None
        self._seeded = seed is not None
        self.knock, self.discard, self.take = (
            Bot(rule, seed, workers, facing) if isinstance(rule, Opponent) else rule
            for rule in (knock, discard, take)
        )
        least, most = RANGES["limit"]
        is_limit = isinstance(knock, Integral) and not isinstance(knock, bool) and least <= int(knock) <= most
        if not (knock is None or is_limit or callable(self.knock)):
            raise GinError("lab.bad_knock_rule", text=excerpt(repr(knock)), least=least, most=most)
        for name, rule in (("discard", self.discard), ("take", self.take)):
            if not (rule is None or callable(rule)):
                raise GinError("lab.bad_rule", name=name, text=excerpt(repr(rule)))

    def choose(self, view: View | str) -> Move:
        """Return a legal move for the seat on turn."""
        view = as_view(view)
        require_turn(view)
        if callable(self.take) and view.pile and view.phase in (Phase.OFFER, Phase.DRAW):
            return TAKE if _takes(self.take(view)) else PASS if view.phase == Phase.OFFER else DRAW
        move = self._usual(view)
        if self.knock is not None and view.can_knock:
            move = self._knock(view, move) if self._knocks(view) else self._wait(view, move)
        if callable(self.discard) and move.action == Action.DISCARD:
            move = view.check(Move(Action.DISCARD, _card_in(self.discard(view))))
        return move

    __call__ = choose

    def _usual(self, view: View) -> Move:
        if self.level == "expert":
            return settled(view, self.facing, workers=self._workers).best
        state, lent = encode(view, self.facing, self.level), _lent.get()
        borrows = lent is not None and (lent[1] or not self._seeded)
        state[RANDOM] = next(lent[0]) if lent and borrows else self._generator.getrandbits(62)
        return MOVE_BY_CODE[choose_lazily(state, *weights.policy())]

    def _knocks(self, view: View) -> bool:
        if view.least_deadwood == 0:
            return True
        if not callable(self.knock):
            return view.least_deadwood <= (self.knock or 0)
        answer = self.knock(view)
        if isinstance(answer, str):
            with suppress(GinError):
                answer = view.check(answer)
        if answer is None or isinstance(answer, str):
            raise GinError("lab.bad_knock_answer", text=excerpt(repr(answer)))
        return answer.action == Action.KNOCK if isinstance(answer, Move) else bool(answer)

    def _knock(self, view: View, usual: Move) -> Move:
        return usual if usual.action == Action.KNOCK else Move(Action.KNOCK, view.plain_discard)

    def _wait(self, view: View, usual: Move) -> Move:
        """Return the discard that this player thinks best, once a knock is ruled out."""
        if usual.action == Action.DISCARD or style_of(self.level).skill < 0.5:
            return Move(Action.DISCARD, usual.card)
        if self.level != "expert":
            return waiting_discards(view, FREE)[0]
        ranked = settled(view, self.facing, workers=self._workers).candidates
        return next(each.move for each in ranked if each.move.action == Action.DISCARD)

    def size_up(self, deals: Sequence[Deal], seat: int) -> None:
        """Have `expert` adapt to whoever played these finished deals from `seat`. No other level does."""
        if self.level == "expert":
            self.facing = sized_up(deals, seat)

    @property
    def changes(self) -> list[str]:
        """The rules that replace its own, such as "knock=5"."""
        rules = {"knock": self.knock, "discard": self.discard, "take": self.take}
        return [f"{part}={name_of(rule)}" for part, rule in rules.items() if rule is not None]

    def __repr__(self) -> str:
        return f"bot({', '.join([repr(self.level), *self.changes])})"


def bot(
    level: Opponent,
    seed: int | None = None,
    *,
    workers: int | None = None,
    facing: Opponent = YARDSTICK,
    knock: Rule | int | None = None,
    discard: Rule | None = None,
    take: Rule | None = None,
) -> Bot:
    """Return a level or a style, playing as if against `facing`. A seed fixes its moves for any `workers`.

    `knock` replaces its choice of when to knock short of Gin: the most deadwood to knock with, or a function
    from a view to yes or no. `discard`, a function from a view to a card, replaces its choice of card when
    it does not knock. `take`, a function from a view to yes or no, replaces its choice of whether to take the
    face-up card. Each may be another player, whose choice is borrowed.
    """
    return Bot(level, seed, workers, facing, knock, discard, take)


def name_of(player: object) -> str:
    """Return what to call a player or a rule in a table, a record or an error."""
    if isinstance(player, str | Integral):
        return str(player)
    if isinstance(owner := getattr(player, "__self__", player), Bot):
        return name_of(owner.level) + (f"({', '.join(owner.changes)})" if owner.changes else "")
    if isinstance(level := getattr(player, "level", None), str):
        return level
    return str(getattr(player, "__name__", type(player).__name__))


def _takes(answer: object) -> bool:
    """Return what a take rule's answer means: yes or no, or a move, as a value or as text."""
    if isinstance(answer, str | Move) and answer in (TAKE, PASS, DRAW):
        return answer == TAKE
    if answer is None or isinstance(answer, str | Move | Card):
        raise GinError("lab.bad_take_answer", text=excerpt(repr(answer)))
    return bool(answer)


def _card_in(answer: object) -> Card:
    """Return the card of a discard rule's answer: a card or a move, as a value or as text."""
    if isinstance(answer, str):
        with suppress(GinError):
            return as_card(answer)
        with suppress(GinError):
            answer = as_move(answer)
    card = answer.card if isinstance(answer, Move) else answer
    if not isinstance(card, Card):
        raise GinError("lab.bad_discard_answer", text=excerpt(repr(answer)))
    return card
