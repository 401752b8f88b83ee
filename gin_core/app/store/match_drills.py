"""The drills that came from one match, which follow it through a correction, a backup and its deletion."""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace

from gin_core.formats.backup import SavedDrill
from gin_core.formats.position import format_position, read_position
from gin_core.message import GinError
from gin_core.rules.deal import Deal
from gin_core.rules.view import ME, View
from gin_core.tutor.grading import Theme

from .profile import Store
from .rows import SavedMatch, deal_columns


def amend(store: Store, old: SavedMatch, new: SavedMatch) -> SavedMatch:
    """Do `Store.amend`, and keep the drills in step with the match's rules and scores.

    A corrected deal keeps the drills that have been answered, where the same move was made from the same
    position. Its next review queues whatever else it still deserves.
    """
    with store.transaction(write=True) as db:
        saved = store.amend(new)
        for row, number, step in _drills(store, old):
            was, deal = old.match.deals[number], new.match.deals[number]
            answered = row["streak"] or row["misses"]
            if deal_columns(was) == deal_columns(deal) or (answered and _same_decision(was, deal, step)):
                values = format_position(_view(deal, step)), new.level, row["id"]
                db.execute("UPDATE OR REPLACE mistakes SET position = ?, opponent = ? WHERE id = ?", values)
            else:
                db.execute("DELETE FROM mistakes WHERE id = ?", (row["id"],))
    return saved


def saved_drills(store: Store, saved: SavedMatch) -> tuple[SavedDrill, ...]:
    return tuple(
        SavedDrill(number, step, row["theme"], row["loss"], row["streak"], row["misses"], row["due"])
        for row, number, step in _drills(store, saved)
    )


def restore_drills(store: Store, saved: SavedMatch, drills: Iterable[SavedDrill]) -> None:
    """Queue the drills of a backup. A position that is queued already keeps its schedule."""
    deals = saved.match.deals
    with store.transaction(write=True) as db:
        for drill in drills:
            view = _decisions(deals[drill.deal]).get(drill.step) if drill.deal < len(deals) else None
            if view is None or drill.theme not in list(Theme):
                raise GinError("store.bad_backup")
            what = format_position(view), saved.level, drill.theme, drill.loss
            db.execute(
                "INSERT OR IGNORE INTO mistakes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (store.profile, *what, drill.streak, drill.misses, drill.due, saved.id, drill.deal),
            )


def drop_drills(store: Store, saved: SavedMatch) -> None:
    with store.transaction(write=True) as db:
        db.executemany("DELETE FROM mistakes WHERE id = ?", [row[:1] for row, *_ in _drills(store, saved)])


def _drills(store: Store, saved: SavedMatch) -> list[tuple[sqlite3.Row, int, int]]:
    """Return the row of each drill from this match, with its deal and step."""
    # Drills from a store of version 1 or 2 do not say where they came from.
    query = """
        SELECT * FROM mistakes WHERE profile = ? AND (match_id = ? OR match_id IS NULL AND loss > 0)
        ORDER BY id"""
    with store.transaction() as db:
        rows = db.execute(query, (store.profile, saved.id)).fetchall()
    places = {
        view: (number, step)
        for number, deal in enumerate(saved.match.deals)
        if deal.result and rows
        for step, view in _decisions(deal).items()
    }
    return [(row, *place) for row in rows if (place := places.get(read_position(row["position"])))]


def _decisions(deal: Deal) -> dict[int, View]:
    """Return the person's view before each of their moves, by step."""
    return {step: each.view(ME) for step, each in enumerate(deal.positions()[:-1]) if each.to_move == ME}


def _view(deal: Deal, step: int) -> View:
    return deal.rewound(step).view(ME)


def _same_decision(was: Deal, deal: Deal, step: int) -> bool:
    if was.moves[: step + 1] != deal.moves[: step + 1]:
        return False
    return replace(_view(was, step), variant=deal.variant, scores=deal.scores) == _view(deal, step)
