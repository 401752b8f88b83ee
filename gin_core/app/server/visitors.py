"""Who is asking: a browser with the link, and which profile is theirs. And the pages that need no kernel."""

import re
import secrets
import socket
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from jupyter_server.base.handlers import JupyterHandler

from gin_core.app.session import Session
from gin_core.app.store import StoreError
from gin_core.text import LANGUAGES, catalog, say

PROFILE_COOKIE = "gin-tutor-profile"
ICON_KEY = "profile"  # in the address of a home screen's icon
PROFILE_DAYS = 400  # The longest that browsers keep a cookie; each visit renews it.
BROWSER_COOKIE = "gin-tutor-browser"  # set by the doorstep's script, which a link preview does not run
# Where the app is not shared, all browsers have one profile, but for one that has taken an invitation. That
# one has the profile named by its key until it is closed, and again whenever it opens the invitation.
KEY_COOKIE, GUEST_COOKIE = "gin-tutor-key", "gin-tutor-guest"


@dataclass
class Site:
    """What the handlers share. With a `token`, each browser has its own profile.

    `notice` is a fault found at start-up, told to the first visitor. A browser whose cookie is `host_key`
    has the session's own profile, the name of which anyone could guess.
    """

    session: Session
    listener: socket.socket
    token: str = ""
    host_key: str = ""
    notice: StoreError | None = None
    wrong_codes: dict[str, list[float]] = field(default_factory=dict)  # when each address typed one

    @property
    def query(self) -> str:
        """What every address of this site ends with."""
        return f"?token={self.token}" if self.token else ""

    def icon_query(self, key: str) -> str:
        """Return the query of a home screen's icon, which an iPhone opens without the browser's cookies."""
        return f"{self.query}&{ICON_KEY}={key}" if self.token and is_key(key) else self.query


def is_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", text))


class VisitorHandler(JupyterHandler):
    """The base of the handlers whose pages a person opens."""

    profile_key = ""  # once it has been handed over

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def let_in(self) -> bool:
        """Return whether a browser is opening the link. Anything else has been answered, at no cost."""
        # The address may hold the token.
        self.set_header("Referrer-Policy", "same-origin")
        known = self.get_cookie(BROWSER_COOKIE) or self.get_cookie(PROFILE_COOKIE)
        if not self.current_user:
            self.show("refused", status=403)
        elif "prefetch" in self.request.headers.get("Sec-Purpose", ""):
            self.set_status(503)  # A browser throws a failed prefetch away.
            self.finish()
        elif not known:
            self.show("doorstep", cookie=BROWSER_COOKIE, seconds=PROFILE_DAYS * 86_400)
        else:
            return True
        return False

    def visitors_session(self) -> Session:
        """Return the session of this browser's profile, which is new if it had none."""
        if not self.site.token:
            is_guest = self.get_cookie(GUEST_COOKIE)
            return replace(self.site.session, profile=self.browser_key) if is_guest else self.site.session
        key = self._key_in(PROFILE_COOKIE)
        self.hand_over(key)
        is_host = secrets.compare_digest(key, self.site.host_key)
        return self.site.session if is_host else replace(self.site.session, profile=key)

    @cached_property
    def browser_key(self) -> str:
        """What tells this browser from others that have the same profile."""
        key = self._key_in(KEY_COOKIE)
        self.set_cookie(KEY_COOKIE, key, expires_days=PROFILE_DAYS, httponly=True, samesite="Lax")
        return key

    def _key_in(self, cookie: str) -> str:
        key = self.get_cookie(cookie) or ""
        return key if is_key(key) else secrets.token_hex(16)

    def hand_over(self, key: str) -> None:
        """Make a profile this browser's."""
        self.profile_key = key
        self.set_cookie(PROFILE_COOKIE, key, expires_days=PROFILE_DAYS, httponly=True, samesite="Lax")

    def show(self, name: str, lang: str | None = None, *, status: int = 200, **facts: Any) -> None:
        """Answer with one of the templates in `page`."""
        lang = lang or self.site.session.language
        template = self.settings["voila_jinja2_env"].get_template(f"{name}.html.j2")
        languages = sorted(LANGUAGES, key=lambda each: each != lang)
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")

        def worded(key: str, lang: str = lang, **slots: Any) -> str:
            return say(key, lang, **slots)

        self.finish(template.render(page=self.page_facts(lang), languages=languages, say=worded, **facts))

    def page_facts(self, lang: str) -> dict[str, Any]:
        """Return what every page's head and scripts need."""
        text = {each: {name: say(f"page.{name}", each) for name in catalog("page")} for each in LANGUAGES}
        query = self.site.query if self.current_user else None
        # A browser asks for the manifest without its cookies.
        icon_query = query and self.site.icon_query(self.profile_key)
        return {"lang": lang, "text": text, "query": query, "icon_query": icon_query}


def language_of(session: Session) -> str:
    """Return the language that a profile has chosen, or else the session's."""
    chosen = session.store().setting("language")
    return chosen if chosen in LANGUAGES else session.language
