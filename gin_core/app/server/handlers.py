"""The page, and the two requests by which it watches and frees its kernel."""

import asyncio
import re
import secrets
from dataclasses import dataclass, replace
from html import escape
from typing import Any

import nbformat
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import APIHandler
from tornado import web
from voila.tornado.handler import TornadoVoilaHandler

from gin_core.app.session import Session
from gin_core.app.store import StoreError
from gin_core.text import LANGUAGES, catalog, say, word

PROFILE_COOKIE = "gin-tutor-profile"
PROFILE_DAYS = 400  # The longest that browsers keep a cookie; each visit renews it.


@dataclass
class Site:
    """What the handlers share. `notice` is a fault found at start-up, told to the first visitor."""

    session: Session
    shared: bool
    notice: StoreError | None = None


class PageHandler(TornadoVoilaHandler):
    """Serves the app to a visitor, in a kernel that knows their profile."""

    @allow_unauthenticated  # To be told why not, rather than sent to a sign-in page.
    async def get(self, path: str | None = None) -> None:
        if path:
            raise web.HTTPError(404)
        if not self.current_user:
            self._refuse()
            return
        # Reading the token sets its cookie, without which the request that frees the kernel is refused.
        _ = self.xsrf_token
        self.session = self._session()
        self.language, self.notice = await asyncio.to_thread(self._language_and_notice)
        # The address may hold the token.
        self.set_header("Referrer-Policy", "same-origin")
        await super().get(path)

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def _session(self) -> Session:
        if not self.site.shared:
            return self.site.session
        profile = self.get_cookie(PROFILE_COOKIE) or ""
        if not re.fullmatch("[0-9a-f]{32}", profile):
            profile = secrets.token_hex(16)
        self.set_cookie(PROFILE_COOKIE, profile, expires_days=PROFILE_DAYS, httponly=True, samesite="Lax")
        return replace(self.site.session, profile=profile)

    def _language_and_notice(self) -> tuple[str, StoreError | None]:
        notice, self.site.notice = self.site.notice, None
        try:
            chosen = self.session.store().setting("language")
        except StoreError as error:
            # The kernel meets every other fault for itself; this one is gone once it has been found.
            chosen, notice = None, error if error.key == "store.damaged" else notice
        return chosen if chosen in LANGUAGES else self.session.language, notice

    def _refuse(self) -> None:
        sentences = "".join(f"<p lang={x}>{escape(say('server.need_link', x))}</p>" for x in LANGUAGES)
        self.set_status(403)
        self.finish(
            '<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            f"<title>{escape(say('page.title', self.site.session.language))}</title>"
            f'<main style="font: 18px/1.6 sans-serif; max-width: 30em; margin: 20vh auto">{sentences}</main>'
        )


def personalise(handler: PageHandler, notebook: Any, cwd: str) -> Any:
    """Voila's prelaunch hook: give the kernel its visitor's session, and the page its sentences."""
    setup = f"import os; os.environ.update({handler.session.environment()!r})"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
    notebook.metadata["page"] = {
        "lang": handler.language,
        "text": {each: {name: say(f"page.{name}", each) for name in catalog("page")} for each in LANGUAGES},
        "notice": word(handler.notice, handler.language) if handler.notice else None,
    }
    return notebook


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
