"""How another browser can reach this page's server, as its kernel is told."""

import os
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

import segno

LINK = "GIN_TUTOR_LINK"
BROWSER = "GIN_TUTOR_BROWSER"
_HUB = "JUPYTERHUB_USER"


@dataclass(frozen=True)
class Reach:
    """`link` is the address to give to another device, or None where the app's own server is not serving.

    Under a `hub` each person has a server and a store of their own.
    """

    link: str | None = None
    hub: bool = False
    browser: str = ""  # the key of this page's, where the app is not shared

    @classmethod
    def current(cls) -> "Reach":
        return cls(os.environ.get(LINK) or None, _HUB in os.environ, os.environ.get(BROWSER, ""))

    @property
    def shared(self) -> bool:
        """Whether each browser has a profile of its own."""
        return "token=" in urlsplit(self.link or "").query

    @property
    def local(self) -> bool:
        """Whether no other device can open the link."""
        return self.link is None or is_local(self.link)

    def link_with(self, **query: str) -> str:
        """Return the link with more in its query."""
        return f"{self.link or ''}{'&' if self.shared else '?'}{urlencode(query)}"


def is_local(url: str) -> bool:
    """Return whether an address works on this computer only."""
    host = urlsplit(url).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.")


def qr_code(link: str) -> str:
    """Return a link's QR code, as the address of a PNG, which a long press saves even in WeChat."""
    return segno.make_qr(link, error="l").png_data_uri(scale=8)
