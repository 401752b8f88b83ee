"""What has passed between the person and one rival: the score, their matches, and how he plays."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gin_core.analysis.opponents import NUMBERS, YARDSTICK, Imitation, Opponent
from gin_core.analysis.styles import ReadStyle, is_noticeable, read_style
from gin_core.rules.view import ME, OPPONENT

from . import rows
from .backlog import RECENT_DEALS
from .faults import MissingMatch
from .profile import NEWEST_FIRST, Store
from .reviews import finished_deals, opponents_faced, renew_tallies, review_match, stored_reviews
from .rivals import Rival, rivals
from .rows import MatchSummary
from .styles import deals_against

_MATCHES = f"""
    SELECT * FROM matches WHERE profile = ? AND own = 1 AND rival = ? AND status != 'damaged'
    {NEWEST_FIRST}"""
_SCORES = "SELECT my_score, their_score FROM deals WHERE match_id = ? ORDER BY number LIMIT ?"


@dataclass(frozen=True)
class Score:
    """Each pair is the person's, then his. `points` are those of the deals here, without final bonuses."""

    matches: tuple[int, int]
    deals: tuple[int, int]
    points: tuple[int, int]
    played: int  # deals, the void ones included


def rivals_played(store: Store) -> list[Rival]:
    """Return the rivals against whom a deal has been finished, the latest first."""
    known = rivals(store)
    query = "SELECT DISTINCT rival FROM matches WHERE profile = ? AND own = 1 AND deals_finished"
    with store.transaction() as db:
        played = {row[0] for row in db.execute(query, (store.profile,))}
    return [rival for rival in known if rival.id in played]


def matches_against(store: Store, rival: Rival) -> list[MatchSummary]:
    """Return the person's matches against him, newest first."""
    with store.transaction() as db:
        return [rows.summary(row) for row in db.execute(_MATCHES, (store.profile, rival.id))]


def unfinished_against(store: Store, rival: Rival) -> MatchSummary | None:
    """Return the match to which another deal could be entered, if their last one entered is not over."""
    entered = (each for each in matches_against(store, rival) if not each.with_friend)
    last = next(entered, None)
    return last if last and last.winner is None else None


def score_against(store: Store, rival: Rival) -> Score:
    matches = matches_against(store, rival)
    results = [result for match in matches for result in _results(store, match)]
    winners = [match.winner for match in matches]
    mine, his = ([points for winner, points in results if winner == seat] for seat in (ME, OPPONENT))
    won = winners.count(ME), winners.count(OPPONENT)
    return Score(won, (len(mine), len(his)), (sum(mine), sum(his)), len(results))


def style_shown(store: Store, rival: Rival) -> ReadStyle:
    """Return the style read from their latest deals, under his name."""
    return replace(read_style(deals_against(store, rival)), name=rival.name)


def imitation_of(store: Store, rival: Rival) -> Imitation:
    style = style_shown(store, rival)
    shares = dict(zip(NUMBERS, style.shares, strict=True))
    return Imitation(**shares, deals=style.deals, rival=rival.id, name=rival.name)


def assumed(style: ReadStyle) -> Opponent:
    """Return whom to assume in his seat: the yardstick, until the style read is a real step from it."""
    return style if is_noticeable(style) else YARDSTICK


def grade_his_play(store: Store, matches: Sequence[MatchSummary]) -> Iterator[int]:
    """Grade his seat in the latest of these deals where his cards are known, yielding how many are left."""
    renew_tallies(store, OPPONENT, [match.id for match in matches])
    lacking, seen = [], 0
    for match in matches[:RECENT_DEALS]:
        with suppress(MissingMatch):
            if seen < RECENT_DEALS and (deals := finished_deals(saved := store.load(match.id), OPPONENT)):
                stored = stored_reviews(store, saved, opponents_faced(store, saved, OPPONENT), OPPONENT)
                lacking += [(saved, number) for number in reversed(deals) if number not in stored]
                seen += len(deals)
    for done, (saved, number) in enumerate(lacking):
        yield from (len(lacking) - done for _ in review_match(store, saved, [number], seat=OPPONENT))


def _results(store: Store, match: MatchSummary) -> list[tuple[int | None, int]]:
    """Return each finished deal's winner and points. Only a deal that scored nothing needs a replay."""
    with store.transaction() as db:
        before = db.execute(_SCORES, (match.id, match.deals_finished)).fetchall()
    results: list[tuple[int | None, int]] = []
    for number, (was, now) in enumerate(zip(before, [*before[1:], match.scores], strict=False)):
        mine, his = (now[seat] - was[seat] for seat in (ME, OPPONENT))
        winner = ME if mine else OPPONENT if his else None
        if winner is None:
            with suppress(MissingMatch):
                result = store.load(match.id).match.deals[number].result
                winner = result.winner if result else None
        results.append((winner, mine + his))
    return results
