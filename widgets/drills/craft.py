"""The drills of recalling what has gone and of guessing 阿林's hand."""

from collections.abc import Callable
from dataclasses import replace

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action
from gin_core.rules.table import Table
from gin_core.rules.view import View
from gin_core.text.numbers import percent
from gin_core.tutor.drills import Drill
from gin_core.tutor.table_craft import GUESSES, recall_cards, scored_guess
from gin_widgets.kit.context import Context
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Control, Hand, Intent, Scene, Sheet
from gin_widgets.table.staging import NAMES, turn_message, turns

_NEXT = Control("leave", "drills.next", "primary", key="n")
_SKIP = Control("leave", "drills.skip", "minor")


class _Craft(CardTable):
    _view: View

    def __init__(
        self, context: Context, on_next: Callable[[], object], on_answer: Callable[[bool], object]
    ) -> None:
        super().__init__(context, lambda intent: on_next() if intent.action == "leave" else self._act(intent))
        self._on_answer = on_answer

    def _act(self, intent: Intent) -> None:
        raise NotImplementedError


class Recall(_Craft):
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
                controls=[Control("on", "drills.recall_on", "primary", key="n"), _SKIP],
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
        controls = Control("check", "drills.check", "primary", needs_cards=True, key="n"), _SKIP
        self.show(
            Scene(
                hand=Hand(loose=cards),
                clickable=cards,
                select=len(cards),
                prompt="drills.ask_recall",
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
                controls=[_NEXT],
            )
        )
        self._on_answer(not wrong)


class Guessing(_Craft):
    """Takes three picks from the unseen cards, and scores them by the sampler's chances."""

    def pose(self, drill: Drill) -> None:
        self._view, self._picked = drill.view, set[Card]()
        self._ask()

    def _scene(self) -> Scene:
        view = self._view
        zones = {"mine": view.hand, "pile": view.pile, "theirs": view.opponent_has}
        his = [event for event in view.history or () if event.seat]
        took, threw = (
            [e.card for e in his if e.action == action] for action in (Action.TAKE, Action.DISCARD)
        )
        return Scene(
            grid=True,
            marks={card: mark for mark, cards in zones.items() for card in cards},
            caption=Message("drills.guess_clues", took=took, threw=threw),
        )

    def _ask(self) -> None:
        scene, count = self._scene(), len(self._picked)
        refusal = None if count == GUESSES else Message("drills.guess_count", count=GUESSES)
        self.show(
            replace(
                scene,
                clickable=sorted(self._picked) if count == GUESSES else self._view.unseen,
                marks={**scene.marks, **dict.fromkeys(self._picked, "top")},
                tags=dict.fromkeys(self._picked, "drills.guess_tag"),
                prompt=Message("drills.ask_guess", count=GUESSES, picked=count),
                controls=[Control("check", "drills.check", "primary", refusal=refusal, key="n"), _SKIP],
            )
        )

    def _act(self, intent: Intent) -> None:
        if intent.action == "pick":
            self._picked ^= set(intent.cards)
            self._ask()
            return
        scene, guess = self._scene(), scored_guess(self._view, self._picked)
        chances = guess.likeliest | guess.picked
        lines = [
            Message("drills.guess_score", hits=guess.hits, most=guess.most, cards=list(guess.likeliest)),
            Message("drills.guess_basis"),
        ]
        sheet = Sheet(
            "drills.guess_right" if guess.passed else "drills.guess_wrong",
            lines,
            "good" if guess.passed else "bad",
        )
        self.show(
            replace(
                scene,
                marks={**scene.marks, **dict.fromkeys(self._picked, "top")},
                tags={card: Message("table.name", name=percent(chance)) for card, chance in chances.items()},
                sheet=sheet,
                controls=[_NEXT],
            )
        )
        self._on_answer(guess.passed)
