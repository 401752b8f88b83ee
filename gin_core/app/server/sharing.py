"""The page with the link's QR code and the profile's code, and what a phone's home screen asks for."""

import asyncio
import json
import secrets
import time
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import web

from gin_core.app.reach import is_local, qr_code
from gin_core.app.server import launch
from gin_core.app.server.visitors import ICON_KEY, VisitorHandler, language_of
from gin_core.app.session import Session
from gin_core.app.store import StoreError, codes
from gin_core.message import GinError
from gin_core.text import say, word

WRONG_CODES_A_MINUTE = 10


class ShareHandler(VisitorHandler):
    """GET shows the link and this browser's code; POST swaps its profile for the one with another code."""

    @allow_unauthenticated
    async def get(self) -> None:
        if not self.let_in():
            return
        key = self.get_query_argument("host", "")
        if key and secrets.compare_digest(key.encode(), self.site.host_key.encode()):
            self.hand_over(key)
            # The key must not stay in an address that may be passed on.
            self.redirect(self.request.path + self.site.query)
        else:
            await self._show()

    @web.authenticated
    async def post(self) -> None:
        typed = self.get_body_argument("code", "")
        try:
            self.hand_over(await self._key_for(typed))
        except GinError as refusal:
            await self._show(typed, refusal)
        else:
            self.redirect(f"/{self.site.query}", status=303)

    async def _key_for(self, typed: str) -> str:
        site, digits, now = self.site, codes.digits_in(typed), time.monotonic()
        if digits is None or not site.token:
            raise GinError("share.not_a_code", digits=codes.DIGITS)
        tries = site.wrong_codes.setdefault(self.request.remote_ip, [])
        tries[:] = [then for then in tries if now - then < 60]
        if len(tries) >= WRONG_CODES_A_MINUTE:
            raise GinError("share.too_many_tries")
        tries.append(now)
        profile = await asyncio.to_thread(codes.profile_with, site.session.store(), digits)
        if profile is None:
            raise GinError("share.no_such_code")
        tries.remove(now)
        return site.host_key if profile == site.session.profile else profile

    async def _show(self, typed: str = "", refusal: GinError | None = None) -> None:
        session, status = self.visitors_session(), 400 if refusal else 200
        try:
            lang, facts = await asyncio.to_thread(self._facts, session)
        except StoreError as error:
            lang, facts, refusal = session.language, self._links(), error
        problem = refusal and word(refusal, lang)
        self.show(
            "share", lang, status=status, typed=typed, problem=problem, xsrf=self.xsrf_form_html, **facts
        )

    def _facts(self, session: Session) -> tuple[str, dict[str, Any]]:
        code = codes.code_of(session.store()) if self.site.token else None
        return language_of(session), {"code": code, "is_host": session == self.site.session, **self._links()}

    def _links(self) -> dict[str, Any]:
        if not self.site.token:
            return {}
        link, *others = links_for(self)
        return {"link": link, "others": others, "qr": qr_code(link), "offline": is_local(link)}


def links_for(visit: VisitorHandler) -> list[str]:
    """Return the addresses that a visitor may pass on to another device, the likeliest first."""
    # An address by which this visitor came from another device is known to work.
    used = f"{visit.request.protocol}://{visit.request.host}/{visit.site.query}"
    return launch.links(visit.site.listener, visit.site.token) if is_local(used) else [used]


class ManifestHandler(VisitorHandler):
    """Names the icon that a phone adds to its home screen."""

    @web.authenticated
    def get(self) -> None:
        name = say("page.title", self.site.session.language)
        manifest = {
            "name": name,
            "short_name": name,
            "start_url": f"/{self.site.icon_query(self.get_query_argument(ICON_KEY, ''))}",
            "display": "browser",
            "theme_color": "#175a43",
            "icons": [
                {"src": "/icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
            ],
        }
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Type", "application/manifest+json")
        self.finish(json.dumps(manifest))
