"""Which match is on the table: the one against 阿林, or one that is shared with a friend."""

from collections.abc import Callable
from functools import partial

from gin_core.analysis.opponents import Opponent
from gin_core.app.friend_game import FriendGame
from gin_core.app.game import Game
from gin_core.rules.variants import Variant
from gin_core.text import Key
from gin_widgets.kit.context import Context
from gin_widgets.play.across import Across
from gin_widgets.play.friends import Friends
from gin_widgets.play.watch import Watch


class Seating:
    """Holds the `game`, and the widgets `friends` and `across`, which its owner places.

    `on_news` should call `catch_up` and draw. `change` makes a change to the game and draws it.
    """

    def __init__(
        self,
        context: Context,
        on_news: Callable[[], object],
        change: Callable[[Callable[[], object]], object],
    ) -> None:
        self._context, self._on_news = context, on_news
        self.game: Game | None = None
        self.away = False  # on another screen
        self._chosen = False  # whether the person has chosen something since the last `catch_up`
        self.friends = friends = Friends(context, self._follow_choice)
        self.across = across = Across(context, change, partial(friends.sit, None))
        self._watch = Watch(context, lambda: across.has_news() or friends.has_news(), on_news)
        context.on_arrival(on_news)
        context.on_arrival(self._show_up)
        context.on_beat(self._show_up)
        context.on_language(self._headline)

    @property
    def inviting(self) -> Variant | None:
        """The rules of the invitation on show, if there is one."""
        return self.friends.rules

    @property
    def with_people(self) -> bool:
        return bool(self.inviting or (self.game and self.game.table))

    def come(self, here: bool) -> None:
        """Come to the table's screen, or leave it."""
        self.away = not here
        self.friends.close()
        self.across.be_seen(here)

    def chosen(self, rules: Variant | None, level: Opponent | None) -> bool:
        """Take a choice of rules or level, and return whether it needs no new match."""
        if self.inviting and rules:
            self.friends.invite(rules)
            return True
        if level and self.with_people:
            self.friends.sit(None)
            return self.game is not None and level == self.game.opponent
        return False

    def catch_up(self) -> bool:
        """Read where the person sits and what has happened there, and return whether there is any news."""
        friends, game, store = self.friends, self.game, self._context.store
        before = friends.known, friends.rules
        table = friends.table()
        if game is None or table != game.table:
            self.game, news = FriendGame(store, table) if table else Game(store), True
        else:
            news = bool(table or not self.away) and game.refresh()
        # A question is about the match as it was. But a friend's move must not close one about resigning.
        if game and not self.away and (self.game is not game or (news and table is None)):
            self._context.page.dismiss()
        friends.look_around(table)
        news |= self.across.follow(self._shared)
        self._watch.turn(bool(table or (friends.possible and friends.rules)))
        self._headline()
        chosen, self._chosen = self._chosen, False
        return news or chosen or before != (friends.known, friends.rules)

    def announce(self) -> None:
        """Say what the friend is waiting for."""
        if self._shared and not self.away:
            self.across.show(self._shared)
        self._headline()

    @property
    def _shared(self) -> FriendGame | None:
        return self.game if isinstance(self.game, FriendGame) else None

    def _follow_choice(self) -> None:
        self._chosen = True
        self._on_news()
        self._show_up()

    def _show_up(self) -> None:
        """Only word from the browser counts, since a kernel goes on for a while after its phone is locked."""
        if not (self.away or self._context.page.hidden):
            self.across.be_seen(True)

    def _headline(self) -> None:
        news = Key("friend.your_turn") if self._shared and self._shared.awaited else self.friends.calling
        self._context.page.news = self._context.word(news) if news else ""
