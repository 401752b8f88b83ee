"""The link of an invitation. It seats whoever opens it, before any kernel is spent on them."""

import asyncio
import re
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from jupyter_server.auth.decorator import allow_unauthenticated

from gin_core.app.server.launch import LOOPBACK
from gin_core.app.server.sharing import links_for
from gin_core.app.server.visitors import GUEST_COOKIE, PROFILE_COOKIE, VisitorHandler
from gin_core.app.store import StoreError, tables
from gin_core.message import GinError, Message

# The doorstep stops a link preview that runs no scripts. These say what they are, and some do run them.
_PREVIEW = re.compile(r"facebookexternalhit|bot/|spider|preview", re.IGNORECASE)


class JoinHandler(VisitorHandler):
    """Leads the host and the guest to their table, and tells anyone else why not.

    The computer's own browser has its cookie at the loopback address, and the link has the network's.
    So a browser on this computer makes a `detour` to loopback. Otherwise the host would take the other seat
    by trying his own link.
    """

    @allow_unauthenticated
    async def get(self) -> None:
        self._code, detour = (self.get_query_argument(name, "") for name in ("invite", "detour"))
        is_preview = _PREVIEW.search(self.request.headers.get("User-Agent", ""))
        if self.current_user and is_preview and not self.get_query_argument("sure", ""):
            self._say(Message("friend.invited"), "friend.sit_down", f"?{self.request.query}&sure=1")
        elif self.current_user and detour == "out" and self.get_cookie(PROFILE_COOKIE) != self.site.host_key:
            link, *_ = await asyncio.to_thread(links_for, self)
            self._pass_on(urlsplit(link).netloc, "back")
        elif self.let_in():
            try:
                await self._seat(may_detour=not detour)
            except GinError as refusal:
                status = 503 if isinstance(refusal, StoreError) else 200
                self._say(refusal, "friend.play_alone", f"/{self.site.query}", status)

    async def _seat(self, *, may_detour: bool) -> None:
        session, shared = self.visitors_session(), bool(self.site.token)
        found = await asyncio.to_thread(tables.invitation, session.store(), self._code)
        if found and (found.host == session.profile if shared else found.browser == self.browser_key):
            self.redirect(f"/{self.site.query}#friend/{found.code}")
        elif found and found.host == self.site.session.profile and may_detour and self._came_the_long_way():
            self._pass_on(f"{LOOPBACK}:{self.site.listener.getsockname()[1]}", "out")
        else:
            guest = session if shared else replace(session, profile=self.browser_key)
            await asyncio.to_thread(tables.accept, guest.store(), self._code)
            if not shared:
                self.set_cookie(GUEST_COOKIE, "1", httponly=True, samesite="Lax")
            # Left in the address, the invitation would lead back to this table at every reload.
            self.redirect(f"/{self.site.query}")

    def _came_the_long_way(self) -> bool:
        """Return whether the browser is on this computer, and could have come by loopback but did not."""
        listens_everywhere = ip_address(self.site.listener.getsockname()[0]).is_unspecified
        return listens_everywhere and self.request.host_name == self.request.remote_ip != LOOPBACK

    def _pass_on(self, host: str, detour: str) -> None:
        query = urlencode({"token": self.site.token, "invite": self._code, "detour": detour, "sure": 1})
        self.redirect(f"http://{host}/join?{query}")

    def _say(self, sentence: Message | GinError, onward: str, address: str, status: int = 200) -> None:
        self.show("invitation", status=status, sentence=sentence, onward=onward, address=address)
