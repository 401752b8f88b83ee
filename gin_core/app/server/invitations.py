"""The link of an invitation. It seats whoever opens it, before any kernel is spent on them."""

import asyncio
import re
from dataclasses import replace

from jupyter_server.auth.decorator import allow_unauthenticated

from gin_core.app.server.visitors import GUEST_COOKIE, VisitorHandler
from gin_core.app.store import StoreError, tables
from gin_core.message import GinError, Message

# The doorstep stops a link preview that runs no scripts. These say what they are, and some do run them.
_PREVIEW = re.compile(r"facebookexternalhit|bot/|spider|preview", re.IGNORECASE)


class JoinHandler(VisitorHandler):
    """Leads the host and the guest to their table, and tells anyone else why not."""

    @allow_unauthenticated
    async def get(self) -> None:
        code = self.get_query_argument("invite", "")
        is_preview = _PREVIEW.search(self.request.headers.get("User-Agent", ""))
        if is_preview and self.current_user and not self.get_query_argument("sure", ""):
            self._say(Message("friend.invited"), "friend.sit_down", f"?{self.request.query}&sure=1")
        elif self.let_in():
            try:
                await self._seat(code)
            except GinError as refusal:
                status = 503 if isinstance(refusal, StoreError) else 200
                self._say(refusal, "friend.play_alone", f"/{self.site.query}", status)

    async def _seat(self, code: str) -> None:
        session, shared = self.visitors_session(), bool(self.site.token)
        found = await asyncio.to_thread(tables.invitation, session.store(), code)
        if found and (found.host == session.profile if shared else found.browser == self.browser_key):
            self.redirect(f"/{self.site.query}#friend/{found.code}")
            return
        guest = session if shared else replace(session, profile=self.browser_key)
        await asyncio.to_thread(tables.accept, guest.store(), code)
        if not shared:
            self.set_cookie(GUEST_COOKIE, "1", httponly=True, samesite="Lax")
        # Left in the address, the invitation would lead back to this table at every reload.
        self.redirect(f"/{self.site.query}")

    def _say(self, sentence: Message | GinError, onward: str, address: str, status: int = 200) -> None:
        self.show("invitation", status=status, sentence=sentence, onward=onward, address=address)
