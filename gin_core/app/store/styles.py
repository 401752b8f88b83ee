"""The finished deals from which a style is read: the person's own, and those of an imported opponent."""

from contextlib import suppress

from gin_core.analysis.opponents import NAMES
from gin_core.analysis.styles import MOST_DEALS
from gin_core.formats.record_lines import NAMELESS
from gin_core.rules.deal import Deal

from .faults import MissingMatch
from .profile import NEWEST_FIRST, Store
from .progress import KINDS
from .rows import SavedMatch

_LATEST = f"""
    SELECT id FROM matches INDEXED BY matches_by_profile
    WHERE profile = :profile AND deals_finished AND status != 'damaged'
    AND (:before IS NULL
        OR (place, started, id) < (SELECT place, started, id FROM matches WHERE id = :before))
    AND {{which}}
    {NEWEST_FIRST} LIMIT :most"""
_NAMED = "imported AND json_extract(state, '$.players[1]') = :name"


def own_deals(store: Store, kind: str = "table", *, before: int | None = None) -> list[Deal]:
    """Return the person's latest deals of one of the KINDS, oldest first, in matches before that one."""
    return _latest(store, before, KINDS[kind])


def earlier_deals_against(store: Store, saved: SavedMatch) -> list[Deal]:
    """Return the latest deals imported before this match against the same name, if it is a person's."""
    name = saved.players[1]
    return [] if name in (*NAMES, NAMELESS) else _latest(store, saved.id, _NAMED, name)


def _latest(store: Store, before: int | None, which: str, name: str | None = None) -> list[Deal]:
    with store.transaction() as db:
        rows = db.execute(
            _LATEST.format(which=which),
            {"profile": store.profile, "before": before, "name": name, "most": MOST_DEALS},
        ).fetchall()
    deals: list[Deal] = []
    for row in rows:
        if len(deals) < MOST_DEALS:
            # A match that no longer replays says so when it is opened; a style can do without it.
            with suppress(MissingMatch):
                deals[:0] = [deal for deal in store.load(row["id"]).match.deals if deal.result]
    return deals[-MOST_DEALS:]
