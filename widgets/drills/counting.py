"""The drill of counting deadwood: ten ungrouped cards, and four totals to choose from."""

import secrets

from gin_core.message import Message
from gin_core.rules.melds import arrange
from gin_core.text import Key
from gin_core.tutor.drills import CountingDrill, Drill
from gin_widgets.table.scene import Control, Hand, Intent, Scene, Sheet

from .skill_table import NEXT, SKIP, SkillTable


class Counting(SkillTable):
    """Takes one answer, then lays the hand out and adds it up."""

    _drill: CountingDrill

    def pose(self, drill: Drill) -> None:
        self._drill = CountingDrill.of(drill.view.hand, secrets.randbits(32))
        controls = [
            Control(str(total), Message("drills.answer", points=total), key=str(key))
            for key, total in enumerate(self._drill.answers, 1)
        ]
        hand = sorted(self._drill.hand, key=lambda card: (card.rank, card.suit))
        self.show(Scene(hand=Hand(loose=hand), prompt=Key("drills.ask_count"), controls=[*controls, SKIP]))

    def _act(self, intent: Intent) -> None:
        given, best = int(intent.action), arrange(self._drill.hand)
        right = given == best.deadwood
        facts = {"given": given, "points": best.deadwood, "cards": best.loose}
        total = Message("drills.count_sum", sum=" + ".join(str(card.points) for card in best.loose), **facts)
        title = Message("drills.count_right" if right else "drills.count_wrong", **facts)
        sheet = Sheet(title, [total, *filter(None, [self._drill.slip(given)])], "good" if right else "bad")
        self.show(Scene(hand=Hand(melds=best.melds, loose=best.loose), sheet=sheet, controls=[NEXT]))
        self._on_answer(right)
