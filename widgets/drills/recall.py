"""The drill of recalling which cards have gone."""

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.table import Table
from gin_core.text import Key
from gin_core.tutor.drills import Drill
from gin_core.tutor.table_craft import recall_cards
from gin_widgets.table.scene import Control, Hand, Intent, Scene, Sheet
from gin_widgets.table.staging import NAMES, turn_message, turns

from .skill_table import NEXT, SKIP, SkillTable


class Recall(SkillTable):
    """Shows the turns one by one, with only the top of the pile, and then asks which cards are gone."""

    def pose(self, drill: Drill) -> None:
        self._view, self._turns, self._shown = drill.view, turns(drill.view.history or ()), 0
        self._watch()

    def _watch(self) -> None:
        view, seen = self._view, self._turns[: self._shown]
        assert view.upcard
        table = Table.opening(view.upcard, view.dealer)
        for event in (event for turn in seen for event in turn):
            table = table.after(event.move)
        said = (
            turn_message(seen[-1], NAMES[seen[-1][0].seat])
            if seen
            else Message("drills.recall_first", card=view.upcard)
        )
        self.show(
            Scene(
                stock=table.stock,
                pile=table.pile[-1:],
                buried=len(table.pile[:-1]),
                badges=[Message("drills.recall_place", at=self._shown, turns=len(self._turns))],
                prompt=said,
                controls=[Control("on", Key("drills.recall_on"), "primary", key="n"), SKIP],
            )
        )

    def _act(self, intent: Intent) -> None:
        if intent.action == "check":
            self._check(set(intent.cards))
            return
        self._shown += 1
        if self._shown <= len(self._turns):
            self._watch()
            return
        cards = recall_cards(self._view)
        controls = Control("check", Key("drills.check"), "primary", needs_cards=True, key="n"), SKIP
        self.show(
            Scene(
                hand=Hand(loose=cards),
                clickable=cards,
                select=len(cards),
                prompt=Key("drills.ask_recall"),
                controls=controls,
            )
        )

    def _check(self, picked: set[Card]) -> None:
        view, cards = self._view, recall_cards(self._view)
        gone = set(cards) - set(view.unseen)
        wrong = picked ^ gone
        places = {
            "pile": gone - set(view.opponent_has),
            "his": gone & set(view.opponent_has),
            "unseen": picked - gone,
        }
        lines = [
            Message(f"drills.recall_{name}", cards=sorted(some)) for name, some in places.items() if some
        ]
        title = Message("drills.recall_wrong" if wrong else "drills.recall_right", count=len(wrong))
        marks = {card: "bad" if card in wrong else "good" if card in gone else "dim" for card in cards}
        self.show(
            Scene(
                hand=Hand(loose=cards),
                marks=marks,
                sheet=Sheet(title, lines, "bad" if wrong else "good"),
                controls=[NEXT],
            )
        )
        self._on_answer(not wrong)
