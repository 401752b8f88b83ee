"""Reviews of stored matches: graded once for each version of the grader, then read back.

Seat 1's reviews are those of seat 0 in `match.from_seat(1)`. They queue no drills and count for no progress.
"""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from gin_core.analysis.opponents import Opponent
from gin_core.analysis.results import LEAST_GAP
from gin_core.rules.moves import read_move
from gin_core.rules.variants import format_rules
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.habits.tally import tally_deal
from gin_core.tutor.review import DealReview, Decision, faced_by_deal, review_deal
from gin_core.tutor.version import grader_version

from .backlog import TABLES, Ungraded, claim, ungraded
from .faults import MissingMatch
from .habits import note_tally, untallied
from .mistakes import add_mistakes
from .profile import Store
from .rows import SavedMatch, deal_columns
from .styles import earlier_deals_against

# A deal that another tab is grading is waited for, but not for ever: that tab may be giving way to others.
LOOKS, LOOK_SECONDS = 50, 0.1

# A fingerprint leaves out the rules, and whatever only a deal's record says.
_SAME_DEAL = """
    SELECT graded.* FROM {table}reviews AS graded JOIN matches ON id = graded.match_id
    JOIN deals ON (deals.match_id, number) = (id, deal)
    WHERE fingerprint = ? AND variant = ? AND record IS ?"""


def finished_deals(saved: SavedMatch, seat: int = 0) -> list[int]:
    """Return the numbers of the deals that can be graded for a seat."""
    return [number for number, deal in enumerate(saved.match.deals) if deal.result and deal.knows(seat)]


def opponents_faced(store: Store, saved: SavedMatch, seat: int = 0) -> list[Opponent]:
    """Return whom a seat is graded against in each deal."""
    if saved.imitation and seat == 0:
        return [saved.imitation] * len(saved.match.deals)
    return faced_by_deal(saved.match, saved.players, seat, earlier_deals_against(store, saved))


def review_match(
    store: Store, saved: SavedMatch, deals: Iterable[int], faced: Sequence[Opponent] = (), seat: int = 0
) -> Iterator[dict[int, DealReview]]:
    """Yield the reviews so far, by deal: first those already stored, then the rest as they grow."""
    faced = faced or opponents_faced(store, saved, seat)
    reviews = stored_reviews(store, saved, faced, seat)
    yield reviews
    for look in range(LOOKS + 1):
        deals = [number for number in deals if not (number in reviews and reviews[number].done)]
        if look and deals:
            time.sleep(LOOK_SECONDS)
            yield reviews
        for number in deals:
            for review in _grade(store, saved, number, faced[number], seat, insist=look == LOOKS):
                reviews = {**reviews, number: review}
                yield reviews


def catch_up(store: Store) -> Iterator[int]:
    """Grade what the latest matches and the charted ones lack, yielding how many deals are left."""
    renew_tallies(store, 0)
    missing = {each: each.deals for each in ungraded(store)}
    for each in list(missing):
        try:
            saved = store.load(each.match_id)
        except MissingMatch:
            del missing[each]  # Opening it from the history says so; the others can still be graded.
            continue
        deals = finished_deals(saved)
        for reviews in review_match(store, saved, deals):
            missing[each] = len(deals) - sum(review.done for review in reviews.values())
            yield sum(missing.values())


def grade_backlog(store: Store, hopeless: set[Ungraded]) -> Iterator[None]:
    """Grade all that a page may soon show, the latest deal first, yielding after each small step.

    What another tab is grading is left to it. `hopeless` collects the matches not worth another look: those
    whose other deals have unknown cards, and those that raised.
    """
    for each in ungraded(store, rivals=True, others=True):
        if each in hopeless:
            continue
        try:
            saved = store.load(each.match_id)
            yield
            deals = finished_deals(saved, each.seat)
            faced = opponents_faced(store, saved, each.seat) if deals else []
            lacking = set(deals) - set(stored_reviews(store, saved, faced, each.seat))
            if not lacking:
                hopeless.add(each)
            for number in sorted(lacking, reverse=True):
                if saved.imported and not store.is_unchanged(saved):
                    break  # It was deleted or corrected, so its grades would not be kept.
                yield from (None for _ in _grade(store, saved, number, faced[number], each.seat))
        except Exception:
            hopeless.add(each)
            raise


def stored_reviews(
    store: Store, saved: SavedMatch, faced: Sequence[Opponent], seat: int = 0
) -> dict[int, DealReview]:
    """Return, by deal, the reviews that still hold."""
    finished = finished_deals(saved, seat)
    with store.transaction() as db:
        rows = db.execute(f"SELECT * FROM {TABLES[seat]}reviews WHERE match_id = ?", (saved.id,)).fetchall()
        return {
            number: _review(db, TABLES[seat], row)
            for row in rows
            if (number := row["deal"]) in finished
            and row["fingerprint"] == _fingerprint(saved, number, faced[number], seat)
        }


def _grade(
    store: Store, saved: SavedMatch, number: int, faced: Opponent, seat: int, *, insist: bool = False
) -> Iterator[DealReview]:
    """Yield a deal's review as it grows, and store it. If another tab is at it, yield nothing."""
    fingerprint = _fingerprint(saved, number, faced, seat)
    same = fingerprint, format_rules(saved.match.variant), deal_columns(saved.match.deals[number])[2]
    helped = frozenset() if seat else saved.helped
    with claim(store, fingerprint) as mine:
        for growing in review_deal(saved.match.from_seat(seat), number, 0, faced) if mine or insist else ():
            review = _graded_already(store, same) or growing
            own = (replace(x, deal=number, helped=(number, x.step) in helped) for x in review.decisions)
            review = replace(review, deal=number, decisions=tuple(own))
            if review.done:
                _save(store, saved, review, fingerprint, seat)
            yield review
            if review.done:
                return


def renew_tallies(store: Store, seat: int, matches: Sequence[int] | None = None) -> None:
    for match_id in untallied(store, seat, matches):
        with suppress(MissingMatch):
            saved = store.load(match_id)
            for review in stored_reviews(store, saved, opponents_faced(store, saved, seat), seat).values():
                tally = tally_deal(saved.match.deals[review.deal], review, seat)
                note_tally(store, match_id, review.deal, seat, tally)


def _graded_already(store: Store, same: tuple[str, str, str | None]) -> DealReview | None:
    """Return the review that another tab has just stored, or that a friend's copy of the match has."""
    with store.transaction() as db:
        for table in TABLES:
            if row := db.execute(_SAME_DEAL.format(table=table), same).fetchone():
                return _review(db, table, row)
    return None


def _fingerprint(saved: SavedMatch, number: int, faced: Opponent, seat: int = 0) -> str:
    """Return the grader's version and a digest of the deal. An undo can change a deal that was over."""
    deal = saved.match.deals[number].mirrored() if seat else saved.match.deals[number]
    facts = faced, deal.dealer, deal.scores, deal.deck, deal.moves
    return f"{grader_version()}:{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"


def _review(db: sqlite3.Connection, table: str, row: sqlite3.Row) -> DealReview:
    query = f"SELECT * FROM {table}decisions WHERE match_id = ? AND deal = ? ORDER BY step"
    decisions = tuple(map(_decision, db.execute(query, (row["match_id"], row["deal"]))))
    chances = {"before": row["chance_before"], "after": row["chance_after"]}
    return DealReview(deal=row["deal"], decisions=decisions, total=len(decisions), **chances)


def _decision(row: sqlite3.Row) -> Decision:
    moves = json.loads(row["estimates"])
    judgement = Judgement(
        move=read_move(moves[-1]["move"]),
        best=read_move(moves[0]["move"]),
        theme=Theme(row["theme"]),
        gap=row["gap"],
        error=row["error"],
        least_gap=moves[0].get("least_gap", LEAST_GAP),
    )
    beat = (read_move(moves[0]["beat"][0]), moves[0]["beat"][1]) if "beat" in moves[0] else None
    figures = moves[0]["match_win"], row["point_value"]
    return Decision(row["deal"], row["step"], row["turn"], judgement, *figures, beat, bool(row["helped"]))


def _columns(decision: Decision) -> tuple[str | float, ...]:
    judged = decision.judgement
    moves = [{"move": str(judged.best), "match_win": decision.match_win, "least_gap": judged.least_gap}]
    if decision.beat:
        moves[0]["beat"] = str(decision.beat[0]), decision.beat[1]
    moves += [{"move": str(judged.move)}] * (judged.move != judged.best)
    figures = judged.gap, judged.error, decision.point_value, judged.loss
    return decision.step, decision.turn, str(judged.theme), *figures, json.dumps(moves), decision.helped


def _save(store: Store, saved: SavedMatch, review: DealReview, fingerprint: str, seat: int) -> None:
    key, table = (saved.id, review.deal), TABLES[seat]
    tally = tally_deal(saved.match.deals[review.deal], review, seat)  # Clicks would wait for it below.
    with store.transaction(write=True) as db:
        found = db.execute("SELECT revision FROM matches WHERE id = ?", key[:1]).fetchone()
        if not found or (saved.imported and found["revision"] != saved.revision):
            return  # It was deleted or corrected meanwhile.
        db.execute(f"DELETE FROM {table}reviews WHERE match_id = ? AND deal = ?", key)
        row = (*key, fingerprint, review.before, review.after)
        db.execute(f"INSERT INTO {table}reviews VALUES (?, ?, ?, ?, ?)", row)
        rows = [(*key, *_columns(decision)) for decision in review.decisions]
        db.executemany(f"INSERT INTO {table}decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        note_tally(store, *key, seat, tally)
        if not seat and (saved.own or not saved.imported):
            add_mistakes(db, store.profile, saved, review)
