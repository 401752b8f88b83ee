"""What a `CardTable` draws, and what it reports back. Each card in a scene reaches the browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.melds import Arrangement, arrange
from gin_core.rules.moves import Action, Move
from gin_widgets.kit.context import Text


@dataclass(frozen=True, kw_only=True)
class Hand:
    """A row of cards: melds, loose cards, then `hidden` backs. The rest goes on the player's name plate."""

    melds: Sequence[Sequence[Card]] = ()
    loose: Sequence[Card] = ()
    hidden: int = 0
    known: Sequence[Card] = ()  # among the hidden cards; each is turned up while advice points at it
    name: Text | None = None
    note: Text | None = None
    dealer: bool = False
    on_turn: bool = False

    @classmethod
    def arranged(cls, cards: Sequence[Card], **plate: Any) -> "Hand":
        """Return the cards grouped for the least deadwood."""
        best = arrange(cards)
        return cls(melds=best.melds, loose=best.loose, **plate)

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*(card for meld in self.melds for card in meld), *self.loose)


@dataclass(frozen=True)
class Control:
    """A button on the felt. A click on the stock presses "draw", and one on the pile "take".

    It says `refusal` instead of acting, or the entry of `card_refusals` for a selected card.
    A `repeatable` control, such as a step forward, takes every click of a quick series.
    An "aside" is a minor control that comes and goes, so it is put where it moves no other.
    """

    id: str
    label: Text
    kind: Literal["primary", "plain", "minor", "aside"] = "plain"
    needs_cards: bool = False
    refusal: Text | None = None
    card_refusals: Mapping[Card, Text] = field(default_factory=dict)
    key: str | None = None
    repeatable: bool = False


@dataclass(frozen=True)
class Count:
    """The deadwood shown under a hand: that of the cards `kept`, after `discard` if one is due."""

    kept: Arrangement
    discard: Card | None = None


@dataclass(frozen=True)
class Sheet:
    """A paper slip in the middle of the table."""

    title: Text
    lines: Sequence[Text] = ()
    tone: Literal["good", "bad", "info"] = "info"


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Any part left out takes no room. Cards slide from where the last scene had them.

    A mark is "drawn", "layoff", "hint", "good", "bad" or "dim".
    In the grid it may also be "mine", "theirs", "pile" or "top".
    """

    hand: Hand | None = None
    opponent: Hand | None = None
    stock: int | None = None
    stock_hinted: bool = False
    pile: Sequence[Card] | None = None  # oldest first
    buried: int = 0  # how many more cards lie beneath those of `pile`, unseen
    grid: bool = False  # all 52 cards; a click on any clickable card is then the intent "pick"
    marks: Mapping[Card, str] = field(default_factory=dict)
    tags: Mapping[Card, Text] = field(default_factory=dict)  # a word or two on a card's top edge
    layoffs: Sequence[Card] = ()  # these slide onto their melds one by one
    clickable: Sequence[Card] = ()
    not_offered: Text | None = None  # what a click on any other card of the grid says, if not the prompt
    select: int = 1  # how many cards can be selected at once
    selected: Sequence[Card] = ()
    sortable: bool = False
    counts: Mapping[Card | None, Count] = field(default_factory=dict)  # by the card selected, if any
    score: Text | None = None
    badges: Sequence[Text] = ()
    caption: Text | None = None  # beside the piles: what just happened
    prompt: Text | None = None  # above the hand: what to do
    sheet: Sheet | None = None
    controls: Sequence[Control] = ()
    rival: Message | str | None = None  # whom all its sentences are about, if not 阿林


@dataclass(frozen=True)
class Intent:
    """A control's id, or "pick", with the cards that were selected or picked."""

    action: str
    cards: tuple[Card, ...] = ()

    @property
    def move(self) -> Move | None:
        """The move meant by "take", "pass", "draw", "discard", "knock" or "gin"; otherwise None."""
        if self.action in ("take", "pass", "draw"):
            return Move(Action(self.action))
        if self.action in ("discard", "knock", "gin") and len(self.cards) == 1:
            return Move(Action.DISCARD if self.action == "discard" else Action.KNOCK, self.cards[0])
        return None
