"""The drill of counting deadwood: ten ungrouped cards, and four totals to choose from."""

import secrets
from collections.abc import Callable

from gin_core.message import Message
from gin_core.rules.melds import arrange
from gin_core.tutor.drills import CountingDrill, Drill
from gin_widgets.kit.context import Context
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Control, Hand, Intent, Scene, Sheet


class Counting(CardTable):
    """Takes one answer, then lays the hand out and adds it up."""

    def __init__(
        self, context: Context, on_next: Callable[[], object], on_answer: Callable[[bool], object]
    ) -> None:
        super().__init__(context, self._intent)
        self._on_next, self._on_answer = on_next, on_answer
        self._drill: CountingDrill | None = None

    def pose(self, asked: Drill) -> None:
        self._drill = drill = CountingDrill.of(asked.view.hand, secrets.randbits(32))
        controls = [
            Control(str(total), Message("drills.answer", points=total), key=str(key))
            for key, total in enumerate(drill.answers, 1)
        ]
        hand = sorted(drill.hand, key=lambda card: (card.rank, card.suit))
        self.show(Scene(hand=Hand(loose=hand), prompt="drills.ask_count", controls=controls))

    def _intent(self, intent: Intent) -> None:
        if intent.action == "leave":
            self._on_next()
        elif self._drill:
            given, best = int(intent.action), arrange(self._drill.hand)
            right = given == best.deadwood
            facts = {"given": given, "points": best.deadwood, "cards": best.loose}
            total = Message(
                "drills.count_sum", sum=" + ".join(str(card.points) for card in best.loose), **facts
            )
            title = Message("drills.count_right" if right else "drills.count_wrong", **facts)
            self.show(
                Scene(
                    hand=Hand(melds=best.melds, loose=best.loose),
                    sheet=Sheet(
                        title, [total, *filter(None, [self._drill.slip(given)])], "good" if right else "bad"
                    ),
                    controls=[Control("leave", "drills.next", "primary", key="n")],
                )
            )
            self._on_answer(right)
