"""The former home of `TABS`."""

from gin_widgets.review_tabs import TABS

__all__ = ["TABS"]
