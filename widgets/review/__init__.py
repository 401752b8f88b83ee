"""Past matches, their reviews, and progress."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gin_widgets.review_tabs import ReviewScreen


def __getattr__(name: str) -> "type[ReviewScreen]":
    """Keep the manual's path to `ReviewScreen`, which is a layer up because it joins three screens."""
    if name != "ReviewScreen":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gin_widgets.review_tabs import ReviewScreen

    return ReviewScreen
