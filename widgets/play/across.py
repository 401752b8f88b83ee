"""The person across the table: whether he is there, and what the two ask of each other."""

from collections.abc import Callable
from functools import partial

from gin_core.app import presence
from gin_core.app.friend_game import FriendGame, Request
from gin_core.app.store.rivals import profile_name
from gin_core.message import Message
from gin_core.reasons.house import rules_name, rules_summary
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import rich
from gin_widgets.kit.name_field import NameField
from gin_widgets.play.friend_scenes import Friend


class Across(ui.Row):
    """Its row asks for the person's name and leads back to 阿林. `change` makes a change and draws it."""

    def __init__(
        self,
        context: Context,
        change: Callable[[Callable[[], object]], object],
        on_leave: Callable[[], object],
    ) -> None:
        self._context, self._change = context, change
        self.friend = Friend("", False)
        self._game: FriendGame | None = None
        self._asked: tuple[Request, int] | None = None  # the other's request, and the question that puts it
        self._asking: Request | None = None
        self._practice = False
        self.name = NameField(context)
        self.leave = ui.Button(context, Key("friend.leave"), on_leave)
        super().__init__(self.name, self.leave)
        self.add_class("gin-across")
        ui.visible(self, False)

    def follow(self, game: FriendGame | None) -> bool:
        """Return whether there is news of the other's name or whereabouts."""
        store, was = self._context.store, self.friend
        if game is not self._game:
            self.be_seen(False)
            self._game, self._asking, self._practice = game, None, bool(game and game.saved.practice)
        ui.visible(self, game is not None)
        if game is None:
            return False
        self.friend = Friend(game.seat.friend().label, presence.other_is_there(store, game.table))
        (self.remove_class if profile_name(store) else self.add_class)("is-nameless")
        return self.friend != was

    def be_seen(self, here: bool) -> None:
        if self._game:
            (presence.show_up if here else presence.step_away)(self._context.store, self._game.table)

    def has_news(self) -> bool:
        game, store = self._game, self._context.store
        return game is not None and (
            not game.seat.is_current(game.saved)
            or presence.other_is_there(store, game.table) != self.friend.there
        )

    def show(self, game: FriendGame) -> None:
        """Put the other's request to the person, and tell them how their own was answered."""
        page, request = self._context.page, game.request
        is_open = self._asked is not None and self._asked[1] == page.question.get("id")
        if request and request.seat == OPPONENT:
            if not (is_open and self._asked and self._asked[0] == request):
                self._put(game, request)
        elif is_open:
            page.dismiss()
        if self._asking and game.refused:
            self._context.notify(self._about("friend.refused"), "warn")
        elif game.saved.practice and not self._practice:
            self._context.notify(Key("friend.taken_back"))
        self._asking = request if request and request.seat == ME else None
        self._practice = game.saved.practice

    def actions(self, game: FriendGame) -> dict[str, Callable[[], object]]:
        """Return what the felt's buttons do that they do not against 阿林."""
        return {"resign": partial(self._resign, game), "withdraw": partial(self._change, game.withdraw)}

    def _resign(self, game: FriendGame) -> None:
        match = game.saved.id

        def resign() -> None:
            if game.saved.id == match:
                self._change(game.resign)

        answers = {Key("friend.resign"): resign, Key("play.abandon_no"): None}
        self._context.ask(self._about("friend.resign_really"), answers)

    def _put(self, game: FriendGame, request: Request) -> None:
        context = self._context
        if request.rules is None:
            question = self._about("friend.asks_undo")
        else:
            key = "friend.asks_restart" if game.saved.winner is None else "friend.asks_match"
            question = self._about(key, rules=_described(request.rules))
        labels = [context.say("friend.agree"), context.say("friend.refuse")]
        answers = [
            context.guard(partial(self._change, partial(game.answer, request, agree=agree)))
            for agree in (True, False)
        ]
        # It opens by itself, so a key that was meant for the table must not agree to anything.
        context.page.ask(rich(context.word(question)), labels, answers, escape=1)
        self._asked = request, context.page.question["id"]

    def _about(self, key: str, **facts: object) -> Message:
        return Message(key, rival=self.friend.name, **facts)


def _described(rules: Variant) -> Message:
    return rules_summary(rules) or rules_name(rules)
