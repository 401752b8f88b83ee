"""The finished deals from which a style is read: the person's own, and those of a rival."""

from contextlib import suppress

from gin_core.analysis.styles import MOST_DEALS
from gin_core.rules.deal import Deal

from .faults import MissingMatch
from .profile import NEWEST_FIRST, Store
from .progress import KINDS
from .rivals import Rival, is_person, rival_of
from .rows import SavedMatch

_LATEST = f"""
    SELECT id FROM matches INDEXED BY matches_by_profile
    WHERE profile = :profile AND deals_finished AND status != 'damaged'
    AND (:before IS NULL
        OR (place, started, id) < (SELECT place, started, id FROM matches WHERE id = :before))
    AND {{which}}
    {NEWEST_FIRST} LIMIT :most"""
_NAMED = "imported AND json_extract(state, '$.players[1]') = :who"
_RIVALS = "own = 1 AND rival = :who"


def own_deals(store: Store, kind: str = "table", *, before: int | None = None) -> list[Deal]:
    """Return the person's latest deals of one of the KINDS, oldest first, in matches before that one."""
    return _latest(store, before, KINDS[kind])


def earlier_deals_against(store: Store, saved: SavedMatch) -> list[Deal]:
    """Return the latest deals before this match against its rival, or in others' matches the same name."""
    if saved.own and (rival := rival_of(store, saved.id)):
        return _latest(store, saved.id, _RIVALS, rival.id)
    name = saved.players[1]
    return _latest(store, saved.id, _NAMED, name) if is_person(name) else []


def deals_against(store: Store, rival: Rival, most: int = MOST_DEALS) -> list[Deal]:
    """Return the person's latest deals against him, oldest first."""
    return _latest(store, None, _RIVALS, rival.id, most)


def _latest(
    store: Store, before: int | None, which: str, who: int | str | None = None, most: int = MOST_DEALS
) -> list[Deal]:
    with store.transaction() as db:
        rows = db.execute(
            _LATEST.format(which=which),
            {"profile": store.profile, "before": before, "who": who, "most": most},
        ).fetchall()
    deals: list[Deal] = []
    for row in rows:
        if len(deals) < most:
            # A match that no longer replays says so when it is opened; a style can do without it.
            with suppress(MissingMatch):
                deals[:0] = [deal for deal in store.load(row["id"]).match.deals if deal.result]
    return deals[-most:]
