"""The slip of advice that appears under a table, and the one that answers 为什么不打这张？"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup
from traitlets import Dict

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.view import View
from gin_core.text import Key
from gin_core.tutor.advice import Advice, why_not_card
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.frontend import STATIC, OneWayWidget, is_index, joined
from gin_widgets.kit.markup import for_browser
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.analysis import STYLE
from gin_widgets.panels.html.advice import STYLE as REASONS_STYLE
from gin_widgets.panels.html.advice import advice_html

Answer = tuple[Text, Callable[[], object]]


class Slip(OneWayWidget):
    """It takes no room until it speaks, then scrolls into view. Esc dismisses it."""

    _esm = joined(STATIC, "dom.js", "slip.js")
    state = Dict().tag(sync=True)

    def __init__(self, context: Context) -> None:
        super().__init__(_dom_classes=("gin", "gin-slip"))
        for sheet in (STYLE, REASONS_STYLE, Path(__file__).with_name("advice.css")):
            context.style(sheet)
        self._context, self._serial = context, 0
        self._said: tuple[Callable[[str], Markup], Sequence[Answer], bool] | None = None
        context.on_language(self._draw)
        context.on_compiling(self._draw)

    @property
    def shown(self) -> bool:
        return self._said is not None

    def show(
        self, html: Callable[[str], Markup], answers: Sequence[Answer] = (), *, stops: bool = False
    ) -> None:
        """Show `html(lang)` and buttons, the main one first. A slip that `stops` play takes the focus."""
        self._serial += 1
        self._said = html, answers, stops
        self._draw()

    def think(self) -> None:
        self.show(lambda lang: Pen(lang).note(self._context.engine.progress or Key("coach.thinking")))

    def hide(self) -> None:
        self._said = None
        self._draw()

    def dismiss(self) -> None:
        """What Esc does."""
        self.hide()

    def receive(self, message: dict[str, Any]) -> None:
        self._context.guard(self._answer)(message)

    def _answer(self, message: dict[str, Any]) -> None:
        if self._said is None or message.get("serial") != self._serial:
            return
        answers = self._said[1]
        if is_index(message.get("index"), len(answers)):
            answers[message["index"]][1]()
        elif message.get("dismiss") is True:
            self.dismiss()

    def _draw(self) -> None:
        if self._said is None:
            self.state = {}
            return
        html, answers, stops = self._said
        labels = [self._context.word(label) for label, _ in answers]
        self.state = {
            "serial": self._serial,
            "html": for_browser(html(self._context.lang)),
            "labels": labels,
            "stops": stops,
        }


class WhyNot(Slip):
    """Sets a selected card beside the recommended move, away from a match."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._runner = context.runner()
        self.rival: Message | str | None = None  # if the opponent is not 阿林

    def ask(self, view: View, card: Card, faced: Opponent, opponent: Opponent = YARDSTICK) -> None:
        self.think()
        self._runner.start(partial(why_not_card, view, card, faced, opponent=opponent), self._tell)

    def hide(self) -> None:
        self._runner.cancel()
        super().hide()

    def _tell(self, advice: Advice) -> None:
        self.show(lambda lang: advice_html(advice, Pen(lang, self.rival)), [(Key("coach.got_it"), self.hide)])
