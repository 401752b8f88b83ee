"""Reviewing whole deals: every decision of one seat, and how much of the result was luck."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot

from gin_core.analysis.assess import settled
from gin_core.analysis.match_odds import match_win, point_value
from gin_core.analysis.opponents import NAMES, YARDSTICK, Opponent, is_sound
from gin_core.analysis.pacing import overlapped
from gin_core.analysis.race import BY_MATCH, Race, arms_of
from gin_core.analysis.ranking import baseline_move
from gin_core.analysis.styles import sized_up
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from .grading import Grade, Judgement, grade, is_decision
from .yardstick import Showing

COSTLIEST = 3
CHANCE_WORLDS = 256


@dataclass(frozen=True)
class Decision:
    """A graded move: the one after `step` earlier moves of deal `deal`, both counted from 0.

    `match_win` is the chance of winning the match before the move, against the level faced, and
    `point_value` what one point adds to it. `beat` is as `outplayed` gives it.
    """

    deal: int
    step: int
    turn: int
    judgement: Judgement
    match_win: float
    point_value: float
    beat: tuple[Move, float] | None = None
    helped: bool = False  # by a hint, the coach or an undo

    @property
    def chance_lost(self) -> float:
        return min(self.judgement.loss * self.point_value, self.match_win)


@dataclass(frozen=True, kw_only=True)
class DealReview:
    """One seat's decisions in a deal, and their chance of winning the match before and after it."""

    deal: int
    before: float
    after: float
    decisions: tuple[Decision, ...]
    total: int  # how many decisions there will be once all are graded

    @property
    def done(self) -> bool:
        return len(self.decisions) == self.total


@dataclass(frozen=True, kw_only=True)
class Reckoning:
    """Where a change in match-winning chance came from: `after` is `before` + `luck` - `lost`."""

    before: float
    after: float
    lost: float
    lost_error: float

    @property
    def luck(self) -> float:
        """Whatever the player's own choices do not explain: the cards, and the opponent's play."""
        return self.after - self.before + self.lost


def assumed_opponent(players: tuple[str, str], seat: int) -> str:
    """Return the level that `seat` is known to face. A person knows whom they face; a bot is never told."""
    other = players[1 - seat]
    return other if other in NAMES and players[seat] not in NAMES else YARDSTICK


def faced_by_deal(
    match: Match, players: tuple[str, str], seat: int, earlier: Sequence[Deal] = ()
) -> list[Opponent]:
    """Return whom `seat` is graded against in each deal. Between people, it is the style shown before it."""
    if any(name in NAMES for name in players):
        return [assumed_opponent(players, seat)] * len(match.deals)
    return [sized_up([*earlier, *match.deals[:number]], 1 - seat) for number in range(len(match.deals))]


def review_deal(match: Match, number: int, seat: int, opponent: Opponent) -> Iterator[DealReview]:
    """Grade a finished deal, yielding the review before the first decision and after each."""
    deal = match.deals[number]
    befores = deal.positions()[: len(deal.moves)]
    views = {step: view for step, before in enumerate(befores) if is_decision(view := before.view(seat))}
    next_dealer = deal.variant.dealer_after(deal.dealer, deal.result.winner if deal.result else None)
    # A style read from deals shifts from one to the next, which is no change in the chance of the match.
    level = opponent if isinstance(opponent, str) else YARDSTICK
    review = DealReview(
        deal=number,
        before=_chance(deal, deal.scores, deal.dealer, seat, level),
        after=_chance(deal, match.with_deal(deal).scores, next_dealer, seat, level),
        decisions=(),
        total=len(views),
    )
    yield review

    def decided(step: int) -> Decision:
        view = views[step]
        judged = grade(view, deal.moves[step], opponent)
        standing = _standing(view, judged.best, level)
        return Decision(number, step, view.turn, judged, *standing, outplayed(view, judged.move))

    for decision in overlapped(decided, views):
        review = replace(review, decisions=(*review.decisions, decision))
        yield review


def outplayed(view: View, move: Move) -> tuple[Move, float] | None:
    """If `move` is good and `novice`'s is not, return his, and how far at least it is from being close."""
    assessment = settled(view)
    plain = assessment.candidate(baseline_move(view))
    if plain.close or not assessment.candidate(move).close:
        return None
    return plain.move, plain.loss - 2 * plain.loss_error - plain.least_gap


def _standing(view: View, best: Move, opponent: Opponent) -> tuple[float, float]:
    """Return the chance of winning the match with the best move, and what a point adds to it."""
    if is_sound(opponent):
        return settled(view).candidates[0].match_win, point_value(view, opponent)
    race = Race(view, arms_of(view, [best]), seed=1, opponent=opponent)
    while race.played < CHANCE_WORLDS:
        race.play_round(CHANCE_WORLDS)
    return race.value(race.best_way(best), BY_MATCH)[0], point_value(view, opponent)


def decisions_in(reviews: Iterable[DealReview]) -> list[Decision]:
    return [decision for review in reviews for decision in review.decisions]


def costliest(reviews: Iterable[DealReview]) -> list[Decision]:
    """Return the few mistakes that lost most, worst first."""
    mistakes = [decision for decision in decisions_in(reviews) if not decision.judgement.good]
    return sorted(mistakes, key=lambda decision: -decision.judgement.loss)[:COSTLIEST]


def finest(reviews: Iterable[DealReview]) -> Decision | None:
    """Return the unaided decision that did most better than the plain move, if any clearly did."""
    leads = {each: each.beat[1] for each in decisions_in(reviews) if each.beat and not each.helped}
    return max((each for each in leads if leads[each] > 0), key=leads.__getitem__, default=None)


def showing(reviews: Iterable[DealReview]) -> Showing:
    """Return the decisions that the person made alone."""
    alone = (each for each in decisions_in(reviews) if not each.helped)
    return sum(
        (Showing.of_one(each.judgement.theme, each.judgement.loss, bool(each.beat)) for each in alone),
        Showing(),
    )


def loss_per_decision(reviews: Iterable[DealReview]) -> float:
    losses = [decision.judgement.loss for decision in decisions_in(reviews)]
    return sum(losses) / len(losses) if losses else 0.0


def tally(reviews: Iterable[DealReview]) -> dict[Grade, int]:
    grades = [decision.judgement.grade for decision in decisions_in(reviews)]
    return {each: grades.count(each) for each in Grade}


def reckon(reviews: Sequence[DealReview]) -> Reckoning:
    """Split the result of consecutive deals into decisions and luck."""
    mistakes = [decision for decision in decisions_in(reviews) if not decision.judgement.good]
    return Reckoning(
        before=reviews[0].before,
        after=reviews[-1].after,
        lost=sum(mistake.chance_lost for mistake in mistakes),
        lost_error=hypot(*(mistake.judgement.error * mistake.point_value for mistake in mistakes)),
    )


def _chance(deal: Deal, scores: tuple[int, int], dealer: int, seat: int, opponent: Opponent) -> float:
    return match_win(deal.variant, (scores[seat], scores[1 - seat]), dealer ^ seat, opponent=opponent)
