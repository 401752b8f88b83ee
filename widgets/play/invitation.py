"""The page that invites a friend: a QR code and a link, or why there is none."""

from collections.abc import Callable
from urllib.parse import urlsplit

from markupsafe import Markup

from gin_core.app.reach import Reach, qr_code
from gin_core.app.store import tables
from gin_core.app.store.tables import Invitation
from gin_core.message import Message
from gin_core.reasons.house import rules_name
from gin_core.rules.variants import Variant
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.copy_button import CopyButton
from gin_widgets.kit.markup import box, tag
from gin_widgets.kit.name_field import NameField


class InvitationPage(ui.Panel):
    """`invitation` is None where nobody else can reach this store."""

    def __init__(self, context: Context, on_back: Callable[[], object]) -> None:
        self._context, self._on_back, self._reach = context, on_back, Reach.current()
        self.invitation: Invitation | None = None
        self._text = ui.Html(context)
        self.copy = CopyButton(context, Key("friend.copy"), kind="primary")
        self.back = ui.Button(context, Key("friend.back"), on_back)
        self.withdraw = ui.Button(context, Key("friend.withdraw_invitation"), self._withdraw, "quiet")
        self.name = NameField(context)
        buttons = ui.Row(self.copy, self.back, self.withdraw)
        super().__init__(context, None, self._text, buttons, self.name)
        self.add_class("gin-invitation")

    def invite(self, rules: Variant) -> None:
        reach = self._reach
        if reach.link and not reach.hub:
            self.invitation = tables.invite(self._context.store, rules, reach.browser)
            self.copy.text = _link(reach, self.invitation)
        for part in (self.copy, self.withdraw, self.name):
            ui.visible(part, self.invitation is not None)
        self._text.show(self._html)

    def clear(self) -> None:
        self.invitation = None
        self._text.show(Markup)

    def _withdraw(self) -> None:
        tables.withdraw(self._context.store)
        self._on_back()

    def _html(self) -> Markup:
        pen, reach, invitation = self._context.pen, self._reach, self.invitation
        title = tag("h2", pen(Key("friend.play")), class_="gin-title")
        if invitation is None:
            return title + pen.body(Key("friend.not_under_hub" if reach.hub else "friend.not_shared"))
        link, rules = _link(reach, invitation), rules_name(invitation.rules)
        address = tag("p", tag("code", link, class_="gin-invitation-link", data_invite=link))
        waiting = pen.note(Message("friend.waiting", rules=rules))
        if not reach.shared:
            return (
                title
                + pen.lead(Key("friend.not_shared"))
                + pen.body(Key("friend.same_computer"))
                + address
                + waiting
            )
        code = tag("img", src=qr_code(link), alt=pen.plain(Key("friend.qr")))
        offline = pen.aside(Key("friend.offline")) if reach.local else ""
        return title + pen.lead(Key("friend.scan")) + box("qr", code) + address + offline + waiting


def _link(reach: Reach, invitation: Invitation) -> str:
    return urlsplit(reach.link_with(invite=invitation.code))._replace(path="/join").geturl()
