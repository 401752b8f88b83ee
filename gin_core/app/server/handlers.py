"""The page, its socket, and the two requests by which it watches and frees its kernel."""

import asyncio
from contextlib import suppress
from typing import Any

import nbformat
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import APIHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado import web
from tornado.websocket import WebSocketClosedError
from voila.tornado.handler import TornadoVoilaHandler

from gin_core.app.reach import BROWSER, LINK
from gin_core.app.server.sharing import links_for
from gin_core.app.server.visitors import ICON_KEY, PROFILE_COOKIE, VisitorHandler, is_key, language_of
from gin_core.app.session import SHARE_PAGE
from gin_core.app.store import DamagedStore, StoreError
from gin_core.text import word

RETRY_SECONDS = 5


class PageHandler(VisitorHandler, TornadoVoilaHandler):
    """Serves the app to a visitor, in a kernel that knows their profile."""

    @allow_unauthenticated  # To be told why not, rather than sent to a sign-in page.
    async def get(self, path: str | None = None) -> None:
        if path:
            raise web.HTTPError(404)
        if not self.let_in():
            return
        if key := self.get_query_argument(ICON_KEY, ""):
            self._come_from_icon(key)
            return
        if not self.kernel_manager.admit():
            self.set_header("Retry-After", RETRY_SECONDS)
            self.show("full", status=503, most=self.kernel_manager.most, seconds=RETRY_SECONDS)
            return
        # Reading the token sets its cookie, without which the request that frees the kernel is refused.
        _ = self.xsrf_token
        self.session = self.visitors_session()
        self.browser = "" if self.site.token else self.browser_key
        self.language, self.notice = await asyncio.to_thread(self._language_and_notice)
        self.link, *_ = await asyncio.to_thread(links_for, self)
        await super().get(path)

    def _come_from_icon(self, key: str) -> None:
        """Give an icon its profile, unless it has one: a code typed since it was added must go on working."""
        if self.site.token and is_key(key) and not is_key(self.get_cookie(PROFILE_COOKIE) or ""):
            self.hand_over(key)
        self.redirect(f"/{self.site.query}")  # The key must not stay in an address that may be passed on.

    def _language_and_notice(self) -> tuple[str, StoreError | None]:
        notice, self.site.notice = self.site.notice, None
        try:
            return language_of(self.session), notice
        except StoreError as error:
            # The kernel meets every other fault for itself; this one is gone once it has been found.
            return self.session.language, error if isinstance(error, DamagedStore) else notice


def personalise(handler: PageHandler, notebook: Any, cwd: str) -> Any:
    """Voila's prelaunch hook: give the kernel its visitor's session, and the page its sentences."""
    variables = {**handler.session.environment(), SHARE_PAGE: f"/share{handler.site.query}"}
    variables |= {LINK: handler.link, BROWSER: handler.browser}
    setup = f"import os; os.environ.update({variables!r}); from gin_core.app.server.in_kernel import hush"
    before, after = map(nbformat.v4.new_code_cell, (f"{setup}; hush(True)", "hush(False)"))
    notebook.cells = [before, *notebook.cells, after]
    notice = word(handler.notice, handler.language) if handler.notice else None
    notebook.metadata["page"] = {**handler.page_facts(handler.language), "notice": notice}
    return notebook


class SocketHandler(KernelWebsocketHandler):
    """Drops what is on its way to a tab that has just closed, where Jupyter would print a traceback."""

    def write_message(self, message: Any, binary: bool = False) -> Any:
        with suppress(WebSocketClosedError):
            sending = super().write_message(message, binary)
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
            return sending


class KernelHandler(APIHandler):
    """GET says whether a page's kernel still runs; POST frees it, and may safely come twice."""

    @web.authenticated
    async def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"running": await self.settings["kernel_manager"].is_running(kernel_id)})

    @web.authenticated
    async def post(self, kernel_id: str) -> None:
        await self.settings["kernel_manager"].free(kernel_id)
        self.set_status(204)
        self.finish()
