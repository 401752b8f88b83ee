"""Choosing a person as the opponent: inviting one, picking one by name, and hearing that one is waiting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gin_core.app import presence
from gin_core.app.friend_game import FriendGame
from gin_core.app.reach import Reach
from gin_core.app.store import Store, tables
from gin_core.app.store.rivals import rivals
from gin_core.app.store.tables import Table
from gin_core.message import GinError, Message
from gin_core.rules.variants import Variant
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.play.invitation import InvitationPage

ADDRESS = "friend"  # of the invitation, which adds its code so that a reload finds whoever has taken it


class Friends(ui.Column):
    """Stands above the table, and takes no room until there is an invitation or a call.

    `on_change` is called when `table()` or `rules` may have changed. `rules` are those of the invitation on
    show, if there is one.
    """

    def __init__(self, context: Context, on_change: Callable[[], object]) -> None:
        self._context, self._on_change = context, on_change
        reach = Reach.current()
        self.possible = reach.link is not None and not reach.hub
        self.rules: Variant | None = None
        self.page: InvitationPage | None = None  # built when it is first opened
        self.call = ui.Banner(context)
        self.known: dict[Table, Message | str] = {}  # those who can be picked by name
        self.calling: Message | None = None  # that one of them is waiting
        self._put_off: set[Table] = set()
        super().__init__(self.call)
        self.add_class("gin-friends")
        context.style(Path(__file__).with_name("friends.css"))
        self._take_room()

    def table(self) -> Table | None:
        """Return the table that the person is at: the new one, once the invitation on show is taken."""
        store = self._context.store
        if self.page and (shown := self.page.invitation):
            found = tables.invitation(store, shown.code)
            if found and found.guest:
                tables.sit(store, tables.table_with(store, found.guest))
            if not found or found.guest:
                self.close()
        return tables.seated(store) if self.possible else None

    def has_news(self) -> bool:
        """Return whether the invitation on show has been taken, or cancelled in another tab."""
        if not (self.page and (shown := self.page.invitation)):
            return False
        found = tables.invitation(self._context.store, shown.code)
        return found is None or found.guest is not None

    def follow(self, address: str, rules: Variant) -> None:
        """Open the invitation, unless the address is that of one which has been taken meanwhile."""
        store = self._context.store
        found = tables.invitation(store, address.partition("/")[2]) if self.possible else None
        if found and found.host == store.profile and found.guest:
            self.sit(tables.table_with(store, found.guest))
        else:
            self.invite(found.rules if found and found.host == store.profile else rules)

    def invite(self, rules: Variant) -> None:
        if self.page is None:
            self.page = InvitationPage(self._context, self._back)
            self.children = (self.call, self.page)
        self.page.invite(rules)
        self.rules = rules
        self._take_room()
        self._context.locate(f"{ADDRESS}/{self.page.invitation.code}" if self.page.invitation else ADDRESS)
        self._on_change()
        self._context.reveal("gin-bar")

    def close(self) -> None:
        """Put the invitation away. Its link stays good."""
        if self.page and self.rules:
            self.rules = None
            self.page.clear()
            self._take_room()
            self._context.locate()

    def meet(self, profile: str, rules: Variant) -> None:
        """Go to the table shared with this profile or, where there can be none, to the invitation."""
        if self.possible and (table := tables.table_with(self._context.store, profile)):
            self.pick(table, rules)
        else:
            self.invite(rules)

    def pick(self, table: Table, rules: Variant | None = None) -> None:
        """Go to a friend's table. If their match is over, ask for another, or agree to the one asked for."""
        store = self._context.store
        if table not in tables.tables(store):
            raise GinError("rival.gone")
        game = FriendGame(store, table)
        if game.saved.winner is not None:
            game.new_match(game.request.rules if game.request and game.request.seat else rules)
        self.sit(table)

    def sit(self, table: Table | None) -> None:
        if self.possible:
            tables.sit(self._context.store, table)
        self.close()
        self._on_change()
        self._context.reveal("gin-table")

    def look_around(self, here: Table | None) -> None:
        """Read who is known, and say so if one of them is waiting at another table than this."""
        store = self._context.store
        if not (self.possible and (own := tables.tables(store))):
            self.known = {}
            self._announce(None)
            return
        people = {profile: rival for rival in rivals(store) for profile in rival.profiles}
        met = {table: people[each] for table in own for each in table.profiles if each in people}
        waiting = [table for table in met if table != here and _is_waiting(store, table)]
        self._put_off &= {*waiting}
        caller = next((table for table in waiting if table not in self._put_off), None)
        # Someone who has changed phones has several tables, of which the latest is offered.
        self.known = {
            table: rival.label
            for table, rival in met.items()
            if rival.profiles[0] in table.profiles or table in (here, caller)
        }
        self._announce(caller)

    def _announce(self, caller: Table | None) -> None:
        calling = Message("friend.calls", rival=self.known[caller]) if caller else None
        if caller is None or calling is None:
            self.call.hide()
        elif calling != self.calling:
            go, later = partial(self.sit, caller), partial(self._later, caller)
            self.call.show(calling, "good", {Key("friend.go"): go, Key("friend.later"): later})
        self.calling = calling
        self._take_room()

    def _take_room(self) -> None:
        ui.visible(self, bool(self.rules or self.calling))
        if self.page:
            ui.visible(self.page, self.rules is not None)

    def _later(self, caller: Table) -> None:
        self._put_off.add(caller)
        self._on_change()

    def _back(self) -> None:
        self.close()
        self._on_change()


def _is_waiting(store: Store, table: Table) -> bool:
    there = presence.other_is_there(store, table)
    return (there and tables.is_unfinished(store, table)) or tables.is_asked(store, table)
