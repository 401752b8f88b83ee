"""Setting up a position: by clicking cards, by typing, and by turning the stock, the limit and the score."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ipywidgets
from markupsafe import Markup

from gin_core.app.friend_game import is_hand_in_play
from gin_core.formats import position_edits as edits
from gin_core.formats.caption import Caption, parse_captioned
from gin_core.formats.position import format_position
from gin_core.formats.position_setup import Setup
from gin_core.message import GinError, Message
from gin_core.rules.cards import DECK, Card
from gin_core.rules.table import FULL_STOCK, LAST_STOCK
from gin_core.rules.variants import RANGES, STANDARD, Variant, in_mode
from gin_core.rules.view import View
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.copy_button import CopyButton
from gin_widgets.kit.fields import Field
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import concat, tag
from gin_widgets.panels.cast import Cast
from gin_widgets.panels.house_rules import FoldedRules
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.chips import cards_html
from gin_widgets.table.scene import Intent, Scene

from . import saved_position
from .slider import Slider

_MARKS = {"hand": "mine", "just_took": "mine", "pile": "pile", "opponent_has": "theirs"}
_RULES: dict[str, Text] = {
    "standard": Key("analyzer.rules_standard"),
    **{str(limit): Message("analyzer.rules_oklahoma", limit=limit) for limit in range(10, 1, -1)},
    "0": Key("analyzer.rules_gin_only"),
}
_MOST_UNDO = 200
_IN_PLAY = "friend.hand_in_play"


class PositionEditor(ui.Column):
    """Calls `on_change()` after each edit. Then either `view` is the position, or `problem` says why not.

    `caption` is what was typed around the position; it lasts until another is loaded.
    With `keeps` set, each edit is saved for `restore`.
    """

    def __init__(self, context: Context, on_change: Callable[[], object]) -> None:
        self._context, self._on_change = context, on_change
        self._setup = Setup.of(edits.BLANK)
        self.view: View | None = None
        self.problem: GinError | None = None
        self.few_cards: View | None = None
        self._earlier: deque[Setup | str] = deque(maxlen=_MOST_UNDO)  # setups, and text that was refused
        self._typed = self.keeps = False
        self._cast, self.caption = Cast(), Caption()
        ways = {"grid": Key("analyzer.by_grid"), "text": Key("analyzer.by_text")}
        self.way = ui.Choice(context, ways, "grid", self._show_way, kind="tabs")
        self.zone = ui.Choice(
            context, {zone: Key(f"analyzer.zone_{zone}") for zone in edits.ZONES}, "hand", str
        )
        self.grid = CardTable(context, self._pick)
        self.owners = Listing(context, self._owners)
        self.text = Field(context, Key("analyzer.text_label"), ipywidgets.Textarea(rows=7), self._read)
        self.echo = ui.styled(ui.Paragraph(context), "gin-echo")
        self._ways = {
            "grid": ui.Column(
                self.zone, ui.Paragraph(context, Key("analyzer.grid_help"), "muted"), self.grid, self.owners
            ),
            "text": ui.Column(self.text, ui.Paragraph(context, Key("analyzer.text_help"), "muted")),
        }
        self.buttons: dict[str, ipywidgets.DOMWidget] = {
            "copy": CopyButton(context, Key("analyzer.copy"), on_empty=self._say_why_not),
            "undo": ui.Button(context, Key("analyzer.undo"), self.undo, "quiet"),
            "clear": ui.Button(context, Key("analyzer.clear"), self._clear, "quiet"),
        }
        self.house = FoldedRules(context, self._set_house_rules)
        super().__init__(
            ui.styled(ui.Row(self.way, self.buttons["undo"], self.buttons["clear"]), "gin-ways"),
            *self._ways.values(),
            self.echo,
            self._dials(),
            ui.Row(self.buttons["copy"]),
            self.house,
        )
        self._show_way("grid")
        context.on_language(self._write)

    @property
    def draft(self) -> View:
        return self._setup.draft

    @property
    def unread(self) -> bool:
        """Whether `draft` is out of date, because the text typed since was refused."""
        return self._typed and self.view is None

    def load(self, draft: View) -> None:
        """Replace the position. Undo brings the last one back."""
        self._replace(Setup.of(draft), Caption())

    def recast(self, cast: Cast) -> None:
        """Call the opponent by another name."""
        if cast != self._cast:
            self._cast = cast
            self.zone.relabel("opponent_has", cast.about(Key("analyzer.zone_opponent_has")))
            self.scores[1].rename(cast.about(Key("analyzer.field_theirs")))
            self.owners.show()

    def restore(self) -> bool:
        """Go back to what was last saved, and return whether there was anything."""
        found = saved_position.from_json(self._context.setting(saved_position.SETTING))
        if found:
            self._take(found[0])
            if found[1] is not None:
                self._type(found[1])
        return found is not None

    def look_again(self) -> None:
        """Take up a hand that was declined, in case its deal against a friend has ended."""
        if self.problem and self.problem.key == _IN_PLAY:
            if self._typed:
                self._read(self.text.control.value)
            else:
                self._take(self._setup)

    def undo(self) -> None:
        earlier = self._earlier.pop()
        if isinstance(earlier, str):
            self._type(earlier)
        else:
            self.caption = Caption()
            self._take(earlier)

    def _replace(self, setup: Setup, caption: Caption) -> None:
        if self.unread or (self.view and self.caption != Caption()):
            self._earlier.append(self.text.control.value)
        elif self.draft not in (setup.draft, edits.BLANK):
            self._earlier.append(self._setup)
        self.caption = caption
        self._take(setup)

    def _edit(self, setup: Setup) -> None:
        """Change the position, unless that would overwrite text which has been refused."""
        if self.unread and self.text.control.value.strip():
            self._context.notify(Key("analyzer.fix_text_first"), "warn")
            self._announce()
        else:
            self._replace(setup, replace(self.caption, answer=None))

    def _type(self, text: str) -> None:
        self._typed = True
        self.text.set(value=text)
        self.way.choose("text")
        self._read(text)

    def _dials(self) -> ui.Row:
        context = self._context
        self.stock = Slider(
            context, Key("analyzer.field_stock"), range(LAST_STOCK, FULL_STOCK + 1), self._set_stock
        )
        self.rules = Field(
            context, Key("analyzer.field_limit"), ipywidgets.Dropdown(), self._set_rules, options=_RULES
        )
        self.doubled = Field(
            context, Key("analyzer.field_doubled"), ipywidgets.Checkbox(indent=False), self._set_rules
        )
        ui.styled(self.doubled.control, "gin-switch")
        self.scores = [
            Field(context, label, ipywidgets.BoundedIntText(max=RANGES["target"][1] - 1), self._set_scores)
            for label in (Key("analyzer.field_mine"), Key("analyzer.field_theirs"))
        ]
        return ui.styled(ui.Row(self.stock, self.rules, self.doubled, *self.scores), "gin-dials")

    def _take(self, setup: Setup) -> None:
        self._setup, self._typed = setup, False
        try:
            self.view, self.problem = edits.checked(setup.draft), None
        except GinError as problem:
            self.view, self.problem = None, problem
        self._announce()

    def _read(self, text: str) -> None:
        if not self._typed:
            self._earlier.append(self._setup)
        self._typed = True
        try:
            (self.view, self.caption), self.problem = parse_captioned(text), None
            self._setup = Setup.of(self.view)
        except GinError as problem:
            self.view, self.problem = None, problem
        self._announce()

    def _is_in_play(self, view: View) -> bool:
        with self._context.store_optional():
            return is_hand_in_play(self._context.store, view.hand)
        return False

    def _announce(self) -> None:
        draft, typed = self.draft, self.text.control.value if self._typed else None
        self.few_cards = None if self.view else edits.few_cards(draft if typed is None else typed)
        if (shown := self.view or self.few_cards) and self._is_in_play(shown):
            self.view, self.few_cards, self.problem = None, None, GinError(_IN_PLAY)
        if self.keeps:
            if typed is None and self.view and self.caption.source:
                typed = self._text(self.view)
            self._context.remember(saved_position.SETTING, saved_position.to_json(self._setup, typed))
        self.owners.show()
        zones = {card: zone for card in DECK if (zone := edits.zone_of(draft, card))}
        tags: dict = {card: Message("table.name", name=order) for order, card in enumerate(draft.pile, 1)}
        tags.update({draft.just_took: Key("analyzer.tag_took")} if draft.just_took else {})
        marks = {card: _MARKS[zone] for card, zone in zones.items()}
        self.grid.show(Scene(grid=True, clickable=DECK, marks=marks, tags=tags))
        self.stock.set(min(draft.stock, edits.most_stock(draft)))
        oklahoma = draft.variant.upcard_rules
        self.rules.relabel("standard", _fixed_limit(STANDARD if oklahoma else draft.variant))
        self.rules.set(value=str(draft.knock_limit) if oklahoma else "standard")
        self.doubled.set(value=draft.multiplier > 1)
        ui.visible(self.doubled, draft.variant.spades_double)
        self.house.show(edits.table_rules(draft))
        for field, score in zip(self.scores, draft.scores, strict=True):
            field.set(value=score)
        self.echo.say(self.problem)
        self.buttons["undo"].disabled = not self._earlier
        self._write()
        self._on_change()

    def _write(self) -> None:
        """Keep the text in step, but never rewrite what the person is typing."""
        self.buttons["copy"].text = self._text(self.view) if self.view else ""
        if not self._typed:
            self.text.set(value="" if self.draft == edits.BLANK else self._text(self.view or self.draft))

    def _text(self, view: View) -> str:
        return self.caption.source + format_position(view, self._context.lang)

    def _show_way(self, way: str) -> None:
        for name, column in self._ways.items():
            ui.visible(column, name == way)

    def _pick(self, intent: Intent) -> None:
        self._edit(self._setup.toggled(intent.cards[0], self.zone.value))

    def _owners(self) -> Markup:
        """Return the pile as buttons, each of which credits its card to the other player."""
        pen, his = self._context.pen, dict.fromkeys(self.draft.opponent_threw, "theirs")
        buttons = concat(
            self.owners.button(
                f"owner-{card}",
                cards_html([card], his)
                + tag("small", pen(Message("table.name", name=self._cast.names[card in his]))),
                partial(self._switch_owner, card),
                "gin-owner",
            )
            for card in edits.discards(self.draft)
        )
        return buttons and pen.note(Key("analyzer.owners_help")) + buttons

    def _switch_owner(self, card: Card) -> None:
        self._edit(self._setup.edited(partial(edits.with_other_owner, card=card)))

    def _set_stock(self, stock: int) -> None:
        before = self.draft
        self._edit(self._setup.with_stock(stock))
        if (trimmed := len(before.pile) - len(self.draft.pile)) > 0:
            self._context.notify(Message("analyzer.pile_trimmed", count=trimmed))

    def _set_rules(self, _value: object) -> None:
        rules = self.rules.control.value
        limit = None if rules == "standard" else int(rules)
        self._edit(self._setup.with_limit(limit, doubled=self.doubled.control.value))

    def _set_scores(self, _value: int) -> None:
        mine, theirs = (field.control.value for field in self.scores)
        self._edit(self._setup.edited(partial(replace, scores=(mine, theirs))))

    def _set_house_rules(self, rules: Variant) -> None:
        self._edit(self._setup.edited(partial(edits.with_rules, rules=rules)))

    def _clear(self) -> None:
        """Remove the cards. House rules stay, since the next position is likely from the same table."""
        self.zone.value = "hand"
        self.load(replace(edits.BLANK, variant=in_mode(self.draft.variant, STANDARD)))

    def _say_why_not(self) -> None:
        self._context.notify(self.problem or Key("position.no_hand"), "warn")


def _fixed_limit(rules: Variant) -> Text:
    """Return the name of the limit that no upcard sets."""
    if rules.limit == STANDARD.limit:
        return Key("analyzer.rules_standard")
    return Message("analyzer.rules_fixed" if rules.limit else "analyzer.rules_fixed_gin", limit=rules.limit)
