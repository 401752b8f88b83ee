"""The scoring calculator: two hands in, the layoffs and the points out."""

from contextlib import suppress
from pathlib import Path

import ipywidgets
from markupsafe import Markup

from gin_core.message import GinError, Message
from gin_core.rules.cards import DECK, HAND_SIZE, Card, pretty
from gin_core.rules.notation import as_card, as_cards
from gin_core.rules.showdown import Showdown, settle
from gin_core.rules.variants import OKLAHOMA, STANDARD, Variant, house_rules, in_mode
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.fields import Field
from gin_widgets.panels.analysis import STYLE
from gin_widgets.panels.house_rules import DEAL_FIELDS, FoldedRules
from gin_widgets.panels.html.position import showdown_html
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Intent, Scene

_MARKS = {"knocker": "mine", "defender": "theirs"}


class Calculator(ui.Row):
    """Settles a knock as the hands are typed or clicked. Giving the first upcard means Oklahoma."""

    def __init__(
        self,
        knocker: str = "9♠ 10♠ J♠ 4♣ 4♦ 4♥ A♣ 2♣ 3♣ 6♥",
        defender: str = "5♦ 6♦ 7♦ 8♣ 8♦ 8♥ Q♠ K♠ 4♠ 2♥",
        upcard: str = "",
        *,
        context: Context | None = None,
    ) -> None:
        self._context = context = context or Context.default()
        for sheet in (STYLE, Path(__file__).with_name("analyzer.css")):
            context.style(sheet)
        self.showdown: Showdown | None = None
        self.rules, self._has_upcard = STANDARD, False
        self.house = FoldedRules(context, self._set_rules, DEAL_FIELDS)
        self.fields = {
            name: Field(context, Key(f"analyzer.zone_{name}"), ipywidgets.Text(text), self._settle)
            for name, text in (("knocker", knocker), ("defender", defender), ("upcard", upcard))
        }
        self.side = ui.Choice(
            context, {name: Key(f"analyzer.zone_{name}") for name in _MARKS}, "knocker", str
        )
        self.grid = CardTable(context, self._pick)
        self.problem = ui.styled(ui.Paragraph(context), "gin-echo")
        self.result = ui.Html(context)
        advice = ui.Paragraph(context, Key("analyzer.calculator_help"), "muted")
        clear = ui.Button(context, Key("analyzer.clear"), self._clear, "quiet")
        inputs = ui.Panel(
            context, None, advice, *self.fields.values(), ui.Row(self.side, clear), self.grid, self.house
        )
        super().__init__(inputs, ui.Panel(context, None, self.problem, self.result))
        ui.styled(self, "gin-bench", "gin-calculator")
        self._settle()

    def _cards(self, name: str) -> tuple[Card, ...]:
        text = self.fields[name].control.value
        try:
            if not text.strip():
                return ()
            return (as_card(text),) if name == "upcard" else as_cards(text)
        except GinError as cause:
            raise _in_field(name, cause) from None

    def _showdown(self) -> Showdown:
        cards = {name: self._cards(name) for name in self.fields}
        for name in _MARKS:
            big = name == "knocker" and self.rules.big_gin_bonus is not None
            if len(cards[name]) not in (HAND_SIZE, HAND_SIZE + big):
                raise _in_field(name, GinError("analyzer.calculator_count", count=len(cards[name])))
        if self.rules.uses_upcard and not cards["upcard"]:
            raise GinError("house.needs_upcard")
        upcard = next(iter(cards["upcard"]), None)
        return settle(cards["knocker"], cards["defender"], upcard, variant=self.rules)

    def _set_rules(self, rules: Variant) -> None:
        self.rules = rules
        self._settle()

    def _follow_upcard(self) -> None:
        """Giving an upcard turns Oklahoma's two rules on, unless one is on; removing it turns them off."""
        given = bool(self.fields["upcard"].control.value.strip())
        if given != self._has_upcard and given != self.rules.uses_upcard:
            other = in_mode(self.rules, OKLAHOMA if given else STANDARD)
            self.rules = house_rules(other, spades_double=given)
        self._has_upcard = given
        self.house.show(self.rules)

    def _settle(self, _text: str = "") -> None:
        self._follow_upcard()
        marks: dict[Card, str] = {}
        for name, mark in _MARKS.items():
            with suppress(GinError):  # It is reported below.
                marks.update(dict.fromkeys(self._cards(name), mark))
        self.grid.show(Scene(grid=True, clickable=DECK, marks=marks))
        try:
            self.showdown, problem = self._showdown(), None
        except GinError as error:
            self.showdown, problem = None, error
        self.problem.say(problem)
        self.result.show(
            lambda: showdown_html(self.showdown, self._context.lang) if self.showdown else Markup()
        )

    def _pick(self, intent: Intent) -> None:
        card = intent.cards[0]
        for name, cards in [(name, self._cards(name)) for name in _MARKS]:
            adding = name == self.side.value and card not in cards
            if adding or card in cards:
                kept = (*cards, card) if adding else tuple(other for other in cards if other != card)
                self.fields[name].set(value=pretty(kept))
        self._settle()

    def _clear(self) -> None:
        for field in self.fields.values():
            field.set(value="")
        self._settle()


def _in_field(name: str, cause: GinError) -> GinError:
    return GinError("analyzer.labelled", label=Message(f"analyzer.zone_{name}"), value=cause)
