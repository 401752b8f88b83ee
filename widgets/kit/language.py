"""The language in which values draw themselves, known without opening the store."""

from gin_core.app.session import Session

_chosen: str | None = None


def follow(lang: str) -> None:
    """Note the language that a page has opened in, or changed to."""
    global _chosen
    _chosen = lang


def current() -> str:
    """Return the language of this kernel's latest page, or else the one that the launcher named."""
    return _chosen or Session.current().language
