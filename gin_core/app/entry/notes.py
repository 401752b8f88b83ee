"""What has been noted of one deal. A correction keeps the later turns, for as long as they still fit."""

from dataclasses import dataclass, replace
from enum import StrEnum

from gin_core.message import GinError
from gin_core.rules.cards import DECK, HAND_SIZE, Card
from gin_core.rules.closing import best_showdown, may_have_thrown, possible_endings, with_shown
from gin_core.rules.melds import arrange, deadwood
from gin_core.rules.moves import Action, Phase
from gin_core.rules.seen import SeenDeal
from gin_core.rules.showdown import Ending, Scored
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT

# A pass, or a draw or take and the discard or knock after it. A card that was not seen is None.
Turn = tuple[tuple[Action, Card | None], ...]
_ENDS_A_TURN = (Action.PASS, Action.DISCARD, Action.KNOCK)


class Stage(StrEnum):
    HAND = "hand"
    UPCARD = "upcard"
    DEALER = "dealer"
    PLAY = "play"
    SHOWN = "shown"
    RESULT = "result"


@dataclass(frozen=True)
class Notes:
    hand: tuple[Card, ...] = ()
    upcard: Card | None = None
    dealer: int | None = None
    turns: tuple[Turn, ...] = ()
    shown: tuple[Card, ...] | None = ()  # what was tapped of his last hand; None if it was not seen
    scored: Scored | None = None  # None until it is given, or while it follows from the cards
    reopened: Stage | None = None  # a whole hand, open for a change

    @classmethod
    def of(cls, deal: SeenDeal) -> "Notes":
        """Return the notes from which a finished deal was entered."""
        turns: list[Turn] = [()]
        draws = (card for _, card in deal.draws)
        for event in deal.table.history:
            unnamed = event.action in (Action.TAKE, Action.PASS)
            card = next(draws) if event.action == Action.DRAW else None if unnamed else event.card
            turns[-1] += ((event.action, card),)
            turns += [()] * (event.action in _ENDS_A_TURN)
        shown = deal.hands[OPPONENT] if len(deal.hands[OPPONENT]) == HAND_SIZE else None
        scored, result = None, deal.result
        if result and result.knocker is not None:
            best = best_showdown(deal)
            scored = None if best and best.scored == result.counted else result.counted
        return cls(deal.first_hand(ME), deal.table.upcard, deal.dealer, tuple(turns[:-1]), shown, scored)

    def with_turn(self, number: int, turn: Turn) -> "Notes":
        return replace(self, turns=(*self.turns[:number], turn, *self.turns[number + 1 :]))


@dataclass(frozen=True)
class Reading:
    """How far the notes hold. In play, `steps` of turn number `turn` do, and `problem` is why no more."""

    notes: Notes
    stage: Stage
    deal: SeenDeal | None = None
    turn: int = 0
    steps: int = 0
    problem: GinError | None = None

    @property
    def his_cards(self) -> tuple[Card, ...]:
        """The cards that the opponent is known or said to have ended with."""
        assert self.deal
        known, open_cards = self.deal.hands[OPPONENT], self._open_cards
        said = (card for card in self.notes.shown or () if card in open_cards)
        return (*(card for card in known if card not in open_cards), *said)

    @property
    def _open_cards(self) -> tuple[Card, ...]:
        """The cards that may or may not be in his last hand."""
        assert self.deal
        return (*self.deal.unplaced, *may_have_thrown(self.deal)) if self.stage == Stage.SHOWN else ()

    @property
    def in_doubt(self) -> tuple[Card, ...]:
        """The cards that he took and may have gone out with, and that have not been tapped as shown."""
        assert self.deal
        return tuple(card for card in self.deal.hands[OPPONENT] if card not in self.his_cards)

    @property
    def elevenths(self) -> tuple[Card, ...]:
        """The cards that would make the ten of a face-down knock a big gin, where that has its own bonus."""
        assert self.deal
        ten = self.his_cards
        if len(ten) != HAND_SIZE or not self.deal.face_down or self.deal.variant.big_gin_bonus is None:
            return ()
        fitting = (card for card in self._open_cards if card not in ten and not arrange((*ten, card)).loose)
        return tuple(card for card in fitting if {*self.in_doubt} <= {card})

    def offered(self, *, knocking: bool = False) -> tuple[Card, ...]:
        """Return the cards that can be tapped now."""
        deal, hand = self.deal, self.notes.hand
        if self.stage == Stage.HAND:
            return (
                hand if len(hand) == HAND_SIZE else tuple(card for card in DECK if card != self.notes.upcard)
            )
        if self.stage == Stage.UPCARD:
            return tuple(card for card in DECK if card not in hand)
        if deal and self.stage == Stage.SHOWN:
            cards = self.his_cards if len(self.his_cards) >= HAND_SIZE else DECK
            return (*(card for card in cards if card in self._open_cards), *self.elevenths)
        if deal is None or self.stage != Stage.PLAY:
            return ()
        phase = deal.table.phase
        if deal.to_move == OPPONENT:
            return deal.may_throw() if phase == Phase.DISCARD else ()
        if phase == Phase.DISCARD:
            action = Action.KNOCK if knocking else Action.DISCARD
            return tuple(move.card for move in deal.legal_moves() if move.action == action and move.card)
        top = deal.table.pile[-1:] if phase != Phase.STOCK_ONLY else ()
        return (*top, *(deal.unplaced if phase != Phase.OFFER else ()))

    def picked(self, card: Card, *, knocking: bool = False) -> Notes:
        """Return the notes after a tap on a card that is offered."""
        notes, deal = replace(self.notes, reopened=None), self.deal
        if self.stage == Stage.HAND:
            return replace(notes, hand=_toggled(notes.hand, card))
        if self.stage == Stage.UPCARD:
            return replace(notes, upcard=card)
        assert deal
        if self.stage == Stage.SHOWN:
            said = tuple(each for each in self.his_cards if each in self._open_cards)
            notes = replace(notes, shown=_toggled(said, card))
            return replace(notes, reopened=Stage.SHOWN) if replace(self, notes=notes).elevenths else notes
        if deal.table.phase == Phase.DISCARD:
            return self.moved(Action.KNOCK if knocking else Action.DISCARD, card)
        return self.moved(Action.TAKE) if card in deal.table.pile else self.moved(Action.DRAW, card)

    def with_those_in_doubt(self) -> Notes:
        """Return the notes with the rest of his hand made up of the cards that he took."""
        reading = self
        for card in self.in_doubt:
            reading = replace(reading, notes=reading.picked(card))
        return reading.notes

    def moved(self, action: Action, card: Card | None = None) -> Notes:
        """Return the notes with this move next, in place of whatever the turn had there."""
        turn = self.notes.turns[self.turn] if self.turn < len(self.notes.turns) else ()
        return self.notes.with_turn(self.turn, (*turn[: self.steps], (action, card)))

    @property
    def endings(self) -> tuple[Ending, ...]:
        """The ways in which the knock can have counted."""
        assert self.deal
        knocker = self.deal.hands[self.deal.to_move]
        if not self.deal.knock_limit or (len(knocker) >= HAND_SIZE and not deadwood(knocker)):
            return possible_endings(self.deal)  # A Gin may have been laid out as less.
        return (Ending.KNOCK, Ending.UNDERCUT, *[Ending.GIN] * (len(knocker) != HAND_SIZE))

    @property
    def scored(self) -> Scored:
        """The result as given or, failing that, as far as the cards tell it."""
        assert self.deal
        if self.deal.result:
            return self.deal.result.counted
        if self.notes.scored and self.notes.scored.ending in self.endings:
            return self.notes.scored
        best = best_showdown(self.deal)
        return best.scored if best else self.first_guess(self.endings[0])

    def first_guess(self, ending: Ending) -> Scored:
        """Return an ending with its points if the cards fix them, and otherwise with none."""
        assert self.deal
        if (best := best_showdown(self.deal)) and best.ending == ending:
            return best.scored
        rules, his_gin = self.deal.variant, ending == Ending.GIN and self.deal.to_move == OPPONENT
        bonus = rules.bonus_for_gin(big=len(self.deal.hands[OPPONENT]) > HAND_SIZE)
        points = bonus + deadwood(self.deal.hands[ME]) if his_gin else 0
        return Scored(ending, points * rules.multiplier(self.deal.table.upcard))


def read(notes: Notes, rules: Variant, scores: tuple[int, int]) -> Reading:
    """Follow the notes up to the first thing that is missing, or that cannot have happened."""
    if len(notes.hand) < HAND_SIZE or notes.reopened == Stage.HAND:
        return Reading(notes, Stage.HAND)
    if notes.upcard is None:
        return Reading(notes, Stage.UPCARD)
    if notes.dealer is None:
        return Reading(notes, Stage.DEALER)
    deal, number = SeenDeal.dealt(rules, (notes.hand, ()), notes.upcard, notes.dealer, scores), 0
    while deal.table.phase != Phase.OVER:
        turn = notes.turns[number] if number < len(notes.turns) else ()
        for steps, (action, card) in enumerate(turn):
            try:
                deal = _after(deal, action, card)
            except GinError as problem:
                return Reading(notes, Stage.PLAY, deal, number, steps, problem)
        if not turn or turn[-1][0] not in _ENDS_A_TURN:
            return Reading(notes, Stage.PLAY, deal, number, len(turn))
        number += 1
    return _ended(Reading(notes, Stage.SHOWN, deal, number))


def _after(deal: SeenDeal, action: Action, card: Card | None) -> SeenDeal:
    """A change of dealer gives each turn to the other seat, whose draws are named only if they are mine."""
    mine = deal.to_move == ME
    if (action == Action.DRAW and mine != bool(card)) or (action == Action.KNOCK and mine and not card):
        raise GinError("entry.other_seat")
    return deal.noted(action, card)


def _ended(reading: Reading) -> Reading:
    assert reading.deal
    if reading.notes.shown is None:
        return replace(reading, stage=Stage.RESULT)
    if len(reading.his_cards) < HAND_SIZE or reading.notes.reopened == Stage.SHOWN:
        return reading
    try:
        return replace(reading, stage=Stage.RESULT, deal=with_shown(reading.deal, reading.his_cards))
    except GinError as problem:
        return replace(reading, problem=problem)


def _toggled(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(sorted({*cards} ^ {card}))
