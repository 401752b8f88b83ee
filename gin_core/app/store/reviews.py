"""Reviews of stored matches: graded once for each version of the grader, then read back."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gin_core.analysis.opponents import Opponent
from gin_core.analysis.results import LEAST_GAP
from gin_core.rules.moves import read_move
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.progress import RECENT_MATCHES
from gin_core.tutor.review import DealReview, Decision, faced_by_deal, review_deals
from gin_core.tutor.version import grader_version

from .faults import MissingMatch
from .mistakes import add_mistakes
from .profile import NEWEST_FIRST, Store
from .progress import KINDS, charted, current_grades
from .rows import SavedMatch
from .styles import earlier_deals_against


def finished_deals(saved: SavedMatch) -> list[int]:
    return [number for number, deal in enumerate(saved.match.deals) if deal.result]


def opponents_faced(store: Store, saved: SavedMatch) -> list[Opponent]:
    """Return whom the person is graded against in each deal."""
    return faced_by_deal(saved.match, saved.players, 0, earlier_deals_against(store, saved))


def review_match(
    store: Store, saved: SavedMatch, deals: Iterable[int], faced: Sequence[Opponent] = ()
) -> Iterator[dict[int, DealReview]]:
    """Yield the reviews so far, by deal: first those already stored, then the rest as they grow."""
    faced = faced or opponents_faced(store, saved)
    reviews = stored_reviews(store, saved, faced)
    yield reviews
    for review in review_deals(saved.match, deals, faced, reviews):
        helped = (replace(each, helped=(each.deal, each.step) in saved.helped) for each in review.decisions)
        review = replace(review, decisions=tuple(helped))
        if review.done:
            _save(store, saved, review, faced[review.deal])
        reviews = {**reviews, review.deal: review}
        yield reviews


def catch_up(store: Store) -> Iterator[int]:
    """Grade what the latest matches and the charted ones lack, yielding how many deals are left."""
    recent = f"""
        SELECT id FROM matches INDEXED BY matches_by_profile
        WHERE profile = ? AND (own OR NOT imported) AND deals_finished {NEWEST_FIRST} LIMIT ?"""
    lacking = """
        SELECT deals_finished - (SELECT count(*) FROM reviews WHERE match_id = id AND fingerprint LIKE ?)
        FROM matches WHERE id = ? AND status != 'damaged'"""
    with store.transaction() as db:
        rows = db.execute(recent, (store.profile, RECENT_MATCHES)).fetchall()
        rows += [row for kind in KINDS for row in charted(db, store.profile, kind)]
        missing = {
            match_id: count
            for match_id in sorted({row["id"] for row in rows}, reverse=True)
            for (count,) in db.execute(lacking, (current_grades(), match_id))
            if count > 0
        }
    for match_id in list(missing):
        try:
            saved = store.load(match_id)
        except MissingMatch:
            del missing[match_id]  # Opening it from the history says so; the others can still be graded.
            continue
        deals = finished_deals(saved)
        for reviews in review_match(store, saved, deals):
            missing[match_id] = len(deals) - sum(review.done for review in reviews.values())
            yield sum(missing.values())


def _fingerprint(saved: SavedMatch, number: int, faced: Opponent) -> str:
    """Return the grader's version and a digest of the deal. An undo can change a deal that was over."""
    deal = saved.match.deals[number]
    facts = faced, deal.dealer, deal.scores, deal.deck, deal.moves
    return f"{grader_version()}:{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"


def stored_reviews(store: Store, saved: SavedMatch, faced: Sequence[Opponent]) -> dict[int, DealReview]:
    """Return, by deal, the reviews that still hold."""
    with store.transaction() as db:
        deals = db.execute("SELECT * FROM reviews WHERE match_id = ?", (saved.id,)).fetchall()
        rows = db.execute("SELECT * FROM decisions WHERE match_id = ? ORDER BY step", (saved.id,)).fetchall()
    finished = finished_deals(saved)
    reviews = {}
    for deal in deals:
        number = deal["deal"]
        if number in finished and deal["fingerprint"] == _fingerprint(saved, number, faced[number]):
            decisions = tuple(_decision(row) for row in rows if row["deal"] == number)
            reviews[number] = DealReview(
                deal=number,
                before=deal["chance_before"],
                after=deal["chance_after"],
                decisions=decisions,
                total=len(decisions),
            )
    return reviews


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


def _save(store: Store, saved: SavedMatch, review: DealReview, faced: Opponent) -> None:
    key = saved.id, review.deal
    with store.transaction(write=True) as db:
        found = db.execute("SELECT revision FROM matches WHERE id = ?", key[:1]).fetchone()
        if not found or (saved.imported and found["revision"] != saved.revision):
            return  # It was deleted or corrected meanwhile.
        db.execute("DELETE FROM reviews WHERE match_id = ? AND deal = ?", key)
        row = (*key, _fingerprint(saved, review.deal, faced), review.before, review.after)
        db.execute("INSERT INTO reviews VALUES (?, ?, ?, ?, ?)", row)
        rows = [(*key, *_columns(decision)) for decision in review.decisions]
        db.executemany("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        if saved.own or not saved.imported:
            add_mistakes(db, store.profile, saved, review)
