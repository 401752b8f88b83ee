"""Matches against people, for the tests of rivals."""

from functools import cache

from played import one_seat

from gin_core import STANDARD, bot, play_match
from gin_core.app.store.records import import_record
from gin_core.formats.record import format_record


@cache
def match_against(style, seed):
    """The person knocks at once."""
    return play_match((bot("quick", seed), bot(style, seed)), STANDARD, seed=seed)


def met(store, name, style="patient", seeds=range(3), *, seen=False):
    """Store some matches against him: with all his cards known if `seen`, and otherwise as entered."""
    write = format_record if seen else one_seat
    return [import_record(store, write(match_against(style, seed), ("you", name)).encode()) for seed in seeds]


def sent(widget):
    """Return all that a widget and those on show within it have sent to the browser."""
    if getattr(widget, "layout", None) and widget.layout.display == "none":
        return ""
    own = (str(getattr(widget, part, "")) for part in ("state", "html", "value", "description"))
    return "\n".join([*own, *map(sent, getattr(widget, "children", ()))])
