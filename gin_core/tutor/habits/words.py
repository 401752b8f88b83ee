"""What is said of a habit. No sentence says "you" or "he", so each serves for a rival too."""

from gin_core.message import Message
from gin_core.reasons.names import full_name

from .summary import Habit, Habits
from .tally import Case
from .temptations import temptation


def title(key: str) -> Message:
    return Message(f"habits.{key}")


def cure(key: str) -> Message:
    return Message(f"habits.{key}_cure")


def question(key: str) -> Message:
    """Return what a drill asks, which does not give the answer away."""
    return Message(f"habits.ask_{temptation(key).theme}")


def headline(habit: Habit) -> Message:
    """Return the habit with its count and its cost."""
    count = Message(f"habits.{habit.key}_count", times=habit.times, chances=habit.chances)
    return Message("habits.headline", title=title(habit.key), count=count, cost=habit.cost)


def basis(habit: Habit) -> Message:
    """Return how far the cost can be trusted, and what was counted."""
    return Message("habits.basis", error=max(0.1, habit.error))


def case(case: Case, number: int) -> Message:
    """Return what was played and advised, in the deal of that `number`. The case must have its view."""
    assert case.view
    moves = {"move": full_name(case.view, case.move), "best": full_name(case.view, case.best)}
    key = "habits.case_close" if case.judgement.good else "habits.case"
    return Message(key, deal=number, turn=case.turn, gap=case.gap, **moves)


def progress(habit: Habit) -> Message:
    """Return how the cure is going."""
    trend = habit.trend
    earlier, lately = (Message("habits.count", **side._asdict()) for side in (trend.earlier, trend.lately))
    deals = len(trend.by_deal) - trend.split
    return Message(f"habits.trend_{trend.verdict}", earlier=earlier, lately=lately, deals=deals)


def remainder(habits: Habits, shown: int | None = None) -> Message:
    """Return what the first `shown` habits leave unexplained, or why none is named."""
    if not habits.enough:
        return Message("habits.too_few", deals=habits.deals, more=habits.needed)
    left = habits.left_over + sum(habit.cost for habit in habits[len(habits[:shown]) :])
    if not habits:
        return Message("habits.no_other" if habits.gone else "habits.none", deals=habits.deals, left=left)
    return Message("habits.left_over", deals=habits.deals, total=habits.total, left=left)
