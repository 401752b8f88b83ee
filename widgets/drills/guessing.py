"""The drill of guessing 阿林's hand."""

from dataclasses import replace

from gin_core.analysis.reading import read_opponent
from gin_core.message import Message
from gin_core.reasons.reading import clue_line
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action
from gin_core.text import Key
from gin_core.tutor.drills import Drill
from gin_core.tutor.table_craft import GUESSES, scored_guess
from gin_widgets.table.scene import Control, Intent, Scene, Sheet

from .skill_table import NEXT, SKIP, SkillTable


class Guessing(SkillTable):
    """Takes three picks from the unseen cards, and answers with the likeliest three and their clues."""

    def pose(self, drill: Drill) -> None:
        self._view, self._picked = drill.view, set[Card]()
        self._ask()

    def _scene(self) -> Scene:
        view = self._view
        zones = {"mine": view.hand, "pile": view.pile, "theirs": view.opponent_has}
        return Scene(grid=True, marks={card: mark for mark, cards in zones.items() for card in cards})

    def _question(self) -> Message:
        his = [event for event in self._view.history or () if event.seat]
        took, threw = (
            [e.card for e in his if e.action == action] for action in (Action.TAKE, Action.DISCARD)
        )
        return Message("drills.ask_guess", took=took, threw=threw, count=GUESSES, picked=len(self._picked))

    def _ask(self) -> None:
        scene, count = self._scene(), len(self._picked)
        refusal = None if count == GUESSES else Message("drills.guess_count", count=GUESSES)
        self.show(
            replace(
                scene,
                clickable=sorted(self._picked) if count == GUESSES else self._view.unseen,
                marks={**scene.marks, **dict.fromkeys(self._picked, "top")},
                tags=dict.fromkeys(self._picked, Key("drills.guess_tag")),
                prompt=self._question(),
                controls=[Control("check", Key("drills.check"), "primary", refusal=refusal, key="n"), SKIP],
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
            *(clue_line(read_opponent(self._view), clue) for clue in guess.clues),
            Message("drills.guess_score", hits=guess.hits, most=guess.most),
        ]
        sheet = Sheet(
            Key("drills.guess_right" if guess.passed else "drills.guess_wrong"),
            lines,
            "good" if guess.passed else "bad",
        )
        self.show(
            replace(
                scene,
                marks={**scene.marks, **dict.fromkeys(self._picked, "top")},
                tags={card: Message("drills.guess_chance", chance=share) for card, share in chances.items()},
                sheet=sheet,
                controls=[NEXT],
            )
        )
        self._context.reveal("gin-line-bottom")
        self._on_answer(guess.passed)
