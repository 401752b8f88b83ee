"""All the findings for one position."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path

from gin_core.analysis.arrangements import MeldChoice, compare_melds
from gin_core.analysis.assess import assess
from gin_core.analysis.opponents import Opponent
from gin_core.analysis.outs import Outs, find_outs
from gin_core.analysis.queries import compare_plans, with_styles
from gin_core.analysis.reading import OpponentRead, read_opponent
from gin_core.analysis.results import Assessment, KnockOrWait
from gin_core.reasons.knock import has_plans
from gin_core.rules.cards import HAND_SIZE
from gin_core.rules.moves import Phase
from gin_core.rules.view import View


@dataclass(frozen=True, kw_only=True)
class Report:
    """A finding is None where the position has no such question, as when it is not the viewer's move."""

    view: View
    opponent: Opponent
    seed: int
    melds: MeldChoice
    outs: Outs
    read: OpponentRead | None
    analysis: Assessment | None
    plans: KnockOrWait | None  # also when no knock is legal yet

    @classmethod
    def of(cls, view: View, *, opponent: Opponent, seed: int, worlds: int | None) -> "Report":
        """With the default seed and worlds, the numbers are those that the page shows."""
        readable = view.opponent_cards == HAND_SIZE and view.phase != Phase.OVER
        analysis = assess(view, opponent=opponent, seed=seed, worlds=worlds) if view.my_turn else None
        plans = analysis.knock_or_wait if analysis else None
        if plans:
            plans = deque(with_styles(plans, seed=seed), maxlen=1)[0]
        elif has_plans(view):
            plans = deque(compare_plans(view, opponent=opponent, seed=seed, worlds=worlds), maxlen=1)[0]
        discard = analysis.best.card if analysis else None
        return cls(
            view=view,
            opponent=opponent,
            seed=seed,
            melds=compare_melds(view, discard=discard),
            outs=find_outs(view, opponent=opponent if readable else None, discard=discard),
            read=read_opponent(view, opponent=opponent) if readable else None,
            analysis=analysis,
            plans=plans,
        )


def save_chart(report: Report, path: Path, lang: str) -> None:
    """Write the charts of knock or wait, or where a draw or a void deal is due, those of the moves."""
    from gin_core.charts.plans import moves_chart, overview_chart
    from gin_core.charts.style import save

    if report.plans and report.view.phase == Phase.DISCARD:
        save(overview_chart(report.plans, lang), path)
    elif report.analysis:
        save(moves_chart(report.analysis, lang), path)
