"""One deal of a record, from its dealer to its result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gin_core.message import GinError, excerpt
from gin_core.rules.cards import CARD_BY_NAME, DECK, HAND_SIZE, Card, read_cards, require_distinct, spelled
from gin_core.rules.closing import ImpossibleScore, settled, with_shown
from gin_core.rules.deal import Deal, Result
from gin_core.rules.moves import Action, Phase, with_gin_as_knock
from gin_core.rules.seen import SeenDeal
from gin_core.rules.showdown import Ending, Scored
from gin_core.rules.table import FULL_STOCK
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT
from gin_core.typed.rules import left_out

from .left_out import check_offered
from .record_lines import SEATS, Lines, refusal, seat_named

_SIZES = {"hand A": HAND_SIZE, "hand B": HAND_SIZE, "upcard": 1, "stock": FULL_STOCK}
_TURN = re.compile(
    r"(?P<source>take|draw)(?: (?P<got>\w\w))?, "
    r"(?P<end>(?:discard|knock|(?P<gin>gin|big gin))(?: (?P<thrown>\w\w))?)"
)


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
    lines = Lines([(at, *line.partition(": ")[::2]) for at, line in enumerate(text.splitlines(), 1)])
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
    result = _result(lines.take("result"), knocked=action == Action.KNOCK)
    return Claim(deal, last, shown, lines.number, result, whole)


def _cards(lines: Lines, label: str) -> tuple[Card, ...]:
    return read_cards(lines.take(label))


def _read_cards(
    lines: Lines, variant: Variant, scores: tuple[int, int], dealer: int, whole: bool
) -> SeenDeal:
    parts: dict[str, tuple[Card, ...]] = {}
    for label, size in _SIZES.items():
        if whole or label in ("hand A", "upcard") or lines.next_is(label):
            parts[label] = _cards(lines, label)
            if len(parts[label]) == size + 1 and size == HAND_SIZE:
                raise GinError("record.eleven_cards", cause=left_out("eleven_cards"))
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
    text = lines.take(SEATS[seat])
    if text == Action.PASS:
        return deal, Action.PASS, None
    found = _TURN.fullmatch(text)
    if not found or (whole and not found["got"]):
        raise GinError("record.bad_turn", text=excerpt(text))
    source, got, thrown = (
        Action(found["source"]),
        *(CARD_BY_NAME.get(found[name]) for name in ("got", "thrown")),
    )
    if seat == ME and not (got or source == Action.TAKE or deal.stock[0]):
        raise GinError("record.which_draw")
    check_offered(deal.table, source)
    deal = deal.noted(source, got)
    if found["gin"] and len(deal.hands[seat]) > HAND_SIZE:
        thrown = with_gin_as_knock(found["end"], deal.hands[seat], deal.table.just_took).card
    if not thrown and (whole or seat == ME):
        raise GinError("record.bad_turn" if whole else "record.which_discard", text=excerpt(text))
    return deal, Action.DISCARD if found["end"].startswith("discard") else Action.KNOCK, thrown


def _result(text: str, *, knocked: bool) -> Result:
    found = re.fullmatch(r"([AB]) (gin|knock|undercut) (0|[1-9][0-9]{0,2})", text)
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
