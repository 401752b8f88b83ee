"""One deal of a record, from its dealer to its result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gin_core.message import GinError, excerpt
from gin_core.rules.cards import DECK, HAND_SIZE, Card, require_distinct, spelled
from gin_core.rules.closing import ImpossibleScore, settled, with_shown
from gin_core.rules.deal import Deal, Result
from gin_core.rules.move_words import read_moves
from gin_core.rules.moves import Action, Phase
from gin_core.rules.notation import parse_cards
from gin_core.rules.seen import SeenDeal
from gin_core.rules.showdown import Ending, Scored
from gin_core.rules.table import FULL_STOCK
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT

from .record_lines import SEATS, Lines, plain, refusal, seat_named

_SIZES = {"hand A": HAND_SIZE, "hand B": HAND_SIZE, "upcard": 1, "stock": FULL_STOCK}


def is_whole(deal: Deal) -> bool:
    """Return whether a deal's deck and moves say all there is to say of it."""
    return type(deal) is Deal and not (deal.result and deal.result.scored)


def deal_lines(deal: Deal) -> Iterator[str]:
    start = deal.rewound()
    yield f"dealer: {SEATS[deal.dealer]}"
    yield from (
        f"hand {seat}: {spelled(hand)}" for seat, hand in zip(SEATS, start.hands, strict=True) if hand
    )
    yield f"upcard: {deal.table.upcard}"
    if all(start.stock):
        yield f"stock: {spelled(start.stock)}"
    stock, turn = iter(start.stock), []
    for event in deal.table.history:
        card = next(stock) if event.action == Action.DRAW else event.card
        turn.append(f"{event.action} {card}" if card and event.action != Action.PASS else event.action)
        if event.action not in (Action.TAKE, Action.DRAW):
            yield f"{SEATS[event.seat]}: {', '.join(turn)}"
            turn = []
    if isinstance(deal, SeenDeal) and len(deal.hands[OPPONENT]) == HAND_SIZE:
        yield f"shown B: {spelled(deal.hands[OPPONENT])}"
    yield f"result: {result_text(deal.result)}"


def parse_deal(text: str, variant: Variant, scores: tuple[int, int]) -> Deal:
    """Return the deal that `deal_lines` wrote."""
    lines = Lines(text)
    return read_deal(lines, variant, scores, seat_named(lines.take("dealer")), whole=False).settled()


def result_text(result: Result | None) -> str:
    if result is None or result.winner is None:
        return "void"
    return f"{SEATS[result.winner]} {result.ending} {result.points_for(result.winner)}"


@dataclass(frozen=True)
class Claim:
    """A deal replayed up to its last discard, and what its last lines claim, each with the line's number.

    Only the ending needs compiled code, so it waits until every other fault has been ruled out.
    """

    deal: SeenDeal
    last: tuple[int, Action, Card | None]
    shown: tuple[int, tuple[Card, ...]] | None
    result_line: int
    result: Result
    whole: bool  # A record of version 1 allows only the best spread and layoffs.

    def settled(self) -> Deal:
        line, action, card = self.last
        try:
            deal = self.deal.noted(action, card)
            if self.shown:
                line, cards = self.shown
                deal = with_shown(deal, cards)
            line = self.result_line
            return self._scored(deal)
        except GinError as error:
            raise refusal(line, error) from None

    def _scored(self, deal: SeenDeal) -> Deal:
        if self.result.knocker == 1 - deal.to_move:
            raise GinError(
                "record.wrong_winner", knocker=SEATS[deal.to_move], defender=SEATS[1 - deal.to_move]
            )
        try:
            done = settled(deal, self.result.counted)
        except ImpossibleScore as error:
            if error.best is None:
                raise
            raise GinError("record.wrong_result", right=result_text(error.best)) from None
        if self.whole and done.result and done.result.scored:
            best = Result(done.result.knocker, done.result.showdown)
            raise GinError("record.not_best_result", right=result_text(best))
        return done


def read_deal(lines: Lines, variant: Variant, scores: tuple[int, int], dealer: int, *, whole: bool) -> Claim:
    """Read from the hands to the result. Unless it must be `whole`, what B held and drew may be left out."""
    deal = _read_cards(lines, variant, scores, dealer, whole)
    while True:
        deal, action, card = _read_turn(lines, deal, whole)
        after = deal.noted(Action.DISCARD if card else action, card)  # A knock is checked here as a discard.
        if action == Action.KNOCK or after.table.phase == Phase.OVER:
            break
        deal = after
    last, shown = (lines.number, action, card), None
    if not whole and lines.next_is("shown B"):
        cards = _cards(lines, "shown B")
        shown = lines.number, cards
    result = _result(plain(lines.take("result")), knocked=action == Action.KNOCK)
    return Claim(deal, last, shown, lines.number, result, whole)


def _cards(lines: Lines, label: str) -> tuple[Card, ...]:
    return tuple(parse_cards(lines.take(label).partition("#")[0]))


def _read_cards(
    lines: Lines, variant: Variant, scores: tuple[int, int], dealer: int, whole: bool
) -> SeenDeal:
    parts: dict[str, tuple[Card, ...]] = {}
    for label, size in _SIZES.items():
        if whole or label in ("hand A", "upcard") or lines.next_is(label):
            parts[label] = _cards(lines, label)
            if len(parts[label]) != size:
                raise GinError("record.card_count", size=size, count=len(parts[label]))
            require_distinct(card for part in parts.values() for card in part)
    if "stock" in parts and "hand B" not in parts:
        parts["hand B"] = tuple(card for card in DECK if not any(card in part for part in parts.values()))
    hands = parts["hand A"], parts.get("hand B", ())
    return SeenDeal.dealt(variant, hands, parts["upcard"][0], dealer, scores, parts.get("stock", ()))


def _read_turn(lines: Lines, deal: SeenDeal, whole: bool) -> tuple[SeenDeal, Action, Card | None]:
    """Return the deal before the next line's last move, and that move."""
    seat = deal.to_move
    if any(map(lines.next_is, ("result", "shown B", SEATS[1 - seat]))):
        raise lines.refuse_next("record.missing_turn", seat=SEATS[seat])
    text = plain(lines.take(SEATS[seat]))
    match read_moves(text, "record.bad_turn"):
        case [(Action.PASS, None)]:
            return deal, Action.PASS, None
        case [(Action.TAKE | Action.DRAW as source, got), (Action.DISCARD | Action.KNOCK as end, thrown)]:
            if whole and not (got and thrown):
                raise GinError("record.bad_turn", text=excerpt(text))
            if seat == ME and not (got or source == Action.TAKE or deal.stock[0]):
                raise GinError("record.which_draw")
            if seat == ME and not thrown:
                raise GinError("record.which_discard")
            return deal.noted(source, got), end, thrown
    raise GinError("record.bad_turn", text=excerpt(text))


def _result(text: str, *, knocked: bool) -> Result:
    found = re.fullmatch(r"([ab]) (gin|knock|undercut) (0|[1-9][0-9]{0,2})", text)
    if not found and text != "void":
        raise GinError("record.bad_result", text=excerpt(text))
    if not knocked:
        if found:
            raise GinError("record.wrong_result", right="void")
        return Result()
    if not found:
        raise GinError("record.not_void")
    ending, points = Ending(found[2]), int(found[3])
    undercut = ending == Ending.UNDERCUT
    return Result(seat_named(found[1]) ^ undercut, scored=Scored(ending, -points if undercut else points))
