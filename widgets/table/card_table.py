"""The card table: it draws a `Scene` and reports an `Intent`, and knows nothing of whose turn it is."""

from collections.abc import Callable, Iterable
from typing import Any

from traitlets import Dict

from gin_core.rules.cards import CARD_BY_NAME, Card
from gin_core.text import catalog
from gin_widgets.kit.context import HTML_LANGUAGES, Context, Text
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined
from gin_widgets.kit.markup import for_browser, rich
from gin_widgets.kit.pen import Pen
from gin_widgets.table.scene import Control, Count, Hand, Intent, Scene

_FOLDER = STATIC / "table"
_SCRIPTS = ("faces", "order", "patch", "cards", "chrome", "motion", "gestures", "pointing", "table")


class CardTable(OneWayWidget):
    """`on_intent` hears only what the scene on show offers: never a stale, refused or forged click.

    If it `keeps_order`, the browser remembers the order that the hand was dragged into.
    """

    _esm = joined(STATIC, "dom.js") + joined(_FOLDER, *(f"{name}.js" for name in _SCRIPTS))
    state = Dict().tag(sync=True)

    def __init__(
        self,
        context: Context,
        on_intent: Callable[[Intent], object] | None = None,
        on_select: Callable[[tuple[Card, ...]], object] | None = None,
        *,
        keeps_order: bool = False,
    ) -> None:
        super().__init__(_dom_classes=("gin", "gin-table"))
        self._context, self._on_intent, self._on_select = context, on_intent, on_select
        self._keeps_order = keeps_order
        self.scene = Scene()
        self.selected: tuple[Card, ...] = ()
        self._serial = self._selection = 0
        for name in ("felt.css", "cards.css", "phone.css", "large.css", "pointing.css"):
            context.style(_FOLDER / name)
        context.on_language(self._draw)
        context.on_compiling(self._draw)

    def show(self, scene: Scene, *, reselect: bool = False) -> None:
        """Draw a scene. The selection stays while the cards and controls do, unless `reselect` is set."""
        moved_on = _situation(scene) != _situation(self.scene)
        self._serial += moved_on
        if moved_on or reselect or tuple(scene.selected) != tuple(self.scene.selected):
            self._selection += 1
            self.selected = tuple(scene.selected)
        self.scene = scene
        self._draw()

    def press(self, action: str, *cards: Card | str) -> None:
        """Do what a click does, from Python: `table.press("discard", "Kd")`."""
        self.receive({"serial": self._serial, "action": action, "cards": _names(cards)})

    def receive(self, message: dict[str, Any]) -> None:
        self._context.guard(self._receive)(message)

    def _receive(self, message: dict[str, Any]) -> None:
        action, cards = message.get("action"), self._clickable(message.get("cards"))
        # A click may still be on its way when the table is put away.
        if cards is None or not isinstance(action, str) or self.layout.display == "none":
            return
        fresh = message.get("serial") == self._serial
        if action == "select":
            if fresh:
                self.selected = cards
                if self._on_select:
                    self._on_select(cards)
        elif self._on_intent and self._offers(action, cards, fresh):
            self._on_intent(Intent(action, cards))

    def _clickable(self, names: object) -> tuple[Card, ...] | None:
        """Return the cards named, or None unless they could have been clicked."""
        if not isinstance(names, list) or len(names) > self.scene.select:
            return None
        allowed = _names(self.scene.clickable)
        if not all(name in allowed for name in names) or len(set(names)) < len(names):
            return None
        return tuple(CARD_BY_NAME[name] for name in names)

    def _offers(self, action: str, cards: tuple[Card, ...], fresh: bool) -> bool:
        if action == "pick":
            return self.scene.grid and len(cards) == 1
        control = next((control for control in self.scene.controls if control.id == action), None)
        if control is None or control.refusal or not (fresh or control.repeatable):
            return False
        return (bool(cards) or not control.needs_cards) and not set(cards) & set(control.card_refusals)

    def _draw(self) -> None:
        scene, lang = self.scene, self._context.lang
        self.state = {
            "serial": self._serial,
            "lang": HTML_LANGUAGES[lang],
            "words": {name: sentences[lang] for name, sentences in catalog("felt").items()},
            "selection": {"id": self._selection, "cards": _names(self.selected)},
            "keepsOrder": self._keeps_order,
            "select": scene.select,
            "cards": self._cards(),
            # Every card has its count, so that selecting one needs no round trip.
            "counts": {str(card or ""): self._count(count) for card, count in scene.counts.items()},
            "score": self._html(scene.score),
            "badges": [self._html(badge) for badge in scene.badges],
            "notOffered": self._plain(scene.not_offered),
            "caption": self._html(scene.caption),
            "prompt": self._html(scene.prompt),
            "sheet": scene.sheet
            and {
                "title": self._html(scene.sheet.title),
                "lines": [self._html(line) for line in scene.sheet.lines],
                "tone": scene.sheet.tone,
            },
            "actions": [self._control(control) for control in scene.controls],
        }

    def _cards(self) -> dict[str, Any]:
        scene = self.scene
        return {
            "hand": self._hand(scene.hand),
            "opponent": self._hand(scene.opponent),
            "stock": scene.stock,
            "stockHinted": scene.stock_hinted,
            "pile": None if scene.pile is None else _names(scene.pile),
            "buried": scene.buried,
            "grid": scene.grid,
            "sortable": scene.sortable and scene.hand is not None,
            "marks": {str(card): mark for card, mark in scene.marks.items()},
            "tags": {str(card): self._plain(tag) for card, tag in scene.tags.items()},
            "clickable": _names(scene.clickable),
            "layoffs": _names(scene.layoffs),
        }

    def _hand(self, hand: Hand | None) -> dict[str, Any] | None:
        if hand is None:
            return None
        return {
            "melds": [_names(meld) for meld in hand.melds],
            "loose": _names(hand.loose),
            "hidden": hand.hidden,
            "known": _names(hand.known),
            "name": self._plain(hand.name),
            "note": self._plain(hand.note),
            "dealer": hand.dealer,
            "onTurn": hand.on_turn,
        }

    def _control(self, control: Control) -> dict[str, Any]:
        return {
            "id": control.id,
            "label": self._plain(control.label),
            "kind": control.kind,
            "needsCards": control.needs_cards,
            "refusal": self._plain(control.refusal),
            "cardRefusals": {str(card): self._plain(why) for card, why in control.card_refusals.items()},
            "key": control.key,
            "repeatable": control.repeatable,
        }

    def _count(self, count: Count) -> dict[str, Any]:
        best, discard, say = count.kept, count.discard, self._context.say
        key = "table.arranged_after" if discard else "table.arranged"
        return {
            "discard": str(discard or ""),
            "label": say("table.deadwood", deadwood=best.deadwood),
            "sentence": say(key, card=discard, deadwood=best.deadwood),
            "melds": [_names(meld) for meld in best.melds],
            "loose": _names(best.loose),
        }

    def _plain(self, text: Text | None) -> str | None:
        return None if text is None else self._word(text)

    def _html(self, text: Text | None) -> str | None:
        return None if text is None else for_browser(rich(self._word(text)))

    def _word(self, text: Text) -> str:
        return text() if callable(text) else Pen(self._context.lang, self.scene.rival).plain(text)


def _names(cards: Iterable[Card | str]) -> list[str]:
    return [str(card) for card in cards]


def _situation(scene: Scene) -> object:
    """Return what a click was aimed at. Words and marks may change without making it stale."""
    rows = [row and (set(row.cards), row.hidden) for row in (scene.hand, scene.opponent)]
    controls = [control.id for control in scene.controls]
    return rows, scene.stock, tuple(scene.pile or ()), set(scene.clickable), scene.select, controls
