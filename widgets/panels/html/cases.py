"""A habit in pictures: one of its cases as small cards, and its course as a small chart."""

from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Phase
from gin_core.rules.view import View
from gin_core.text import Key
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.habits import words
from gin_core.tutor.habits.summary import Habit
from gin_core.tutor.habits.trend import Count, Trend, Verdict
from gin_widgets.kit.markup import box, muted, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.grades import card_of, judged_marks
from gin_widgets.table.chips import cards_html, spread_html

BARS_A_SIDE, CHANCES_A_BAR = 3, 10  # the most, and the fewest on average
LEAST_DRAWN = 3  # chances on each side


def habit_label(pen: Pen, habit: Habit | None) -> Markup:
    """Return the mark of a mistake that belongs to a known habit."""
    if habit is None:
        return Markup()
    said = Message("progress.old_habit", title=words.title(habit.key))
    return tag("span", pen(said), class_="gin-old-habit")


def case_html(pen: Pen, view: View, judged: Judgement, theme: Theme) -> Markup:
    """Return the hand, whatever else a decision on this theme turns on, and what the move cost."""
    best, marks = arrange(view.hand), judged_marks(view, judged)
    if played := card_of(view, judged.move):
        marks[played] = "hint" if judged.good else "bad"
    cards = spread_html(best.melds, best.loose, marks)
    if view.phase != Phase.DISCARD:
        cards += tag("span", muted(pen(Key("progress.case_face_up"))), cards_html(view.pile[-1:], marks))
    elif theme == Theme.SAFETY and view.opponent_has:
        cards += tag("span", muted(pen(Key("progress.case_his"))), cards_html(view.opponent_has))
    elif theme == Theme.KNOCK:
        mine, theirs = view.scores
        cards += muted(pen(Message("progress.case_score", mine=mine, theirs=theirs, stock=view.stock)))
    moves = {"move": full_name(view, judged.move), "best": full_name(view, judged.best)}
    said = Message("progress.case_close" if judged.good else "progress.case", gap=judged.gap, **moves)
    return tag("span", cards, class_="gin-case-cards") + tag("span", pen(said))


def trend_html(pen: Pen, habit: Habit) -> Markup:
    trend = habit.trend
    drawn = min(trend.earlier.chances, trend.lately.chances) >= LEAST_DRAWN
    said = tag("p", pen(words.progress(habit)), class_=f"is-{trend.verdict}")
    return box("trend", _chart(pen, trend) if drawn else "", said)


def _chart(pen: Pen, trend: Trend) -> Markup:
    """It is plain HTML, because importing Matplotlib takes longer than the page may take to open."""
    # A row of bars would suggest a course where the words say that none can be told.
    most = 1 if trend.verdict == Verdict.TOO_FEW else BARS_A_SIDE
    sides = {"earlier": trend.by_deal[: trend.split], "lately": trend.by_deal[trend.split :]}
    groups = (
        tag("div", box("bars", *map(_bar, stretches(deals, most))), muted(pen(Key(f"progress.side_{side}"))))
        for side, deals in sides.items()
    )
    caption = tag("figcaption", pen(Key("progress.trend_chart")), class_="gin-muted")
    return tag("figure", caption, box("sides", *groups))


def _bar(count: Count) -> Markup:
    bar = tag("i", style=f"height:{2 + 44 * count.share:.0f}px")
    return tag("span", tag("small", f"{count.share:.0%}"), bar)


def stretches(by_deal: Sequence[Count], most: int = BARS_A_SIDE) -> list[Count]:
    """Return the totals of a few equal runs of deals, leaving out any run that offered no chance."""
    bars = max(1, min(most, sum(each.chances for each in by_deal) // CHANCES_A_BAR))
    runs = (by_deal[a:b] for a, b in pairwise(len(by_deal) * at // bars for at in range(bars + 1)))
    totals = (Count(sum(each.times for each in run), sum(each.chances for each in run)) for run in runs)
    return [total for total in totals if total.chances]
