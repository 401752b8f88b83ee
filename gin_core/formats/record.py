"""A match as a short text, and back. docs/records.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gin_core.rules.card_words import excerpt, tidy
from gin_core.rules.cards import HAND_SIZE, Card, require_distinct
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.message import GinError
from gin_core.rules.move_words import read_moves
from gin_core.rules.moves import Action, Move, check_phase
from gin_core.rules.notation import parse_cards
from gin_core.rules.table import FULL_STOCK
from gin_core.rules.variants import VARIANTS, Variant, is_house

from .rules_line import format_rules, parse_rules

VERSION = 2  # the newest; a match under one of the guide's modes is still written as version 1
MOST_CHARACTERS = 200_000
LONGEST_NAME = 40
PERSON = "you"
SEATS = "AB"

_HEADING = "gin-tutor record"


@dataclass(frozen=True)
class Record:
    """The finished deals of a match, and who played it, by seat."""

    match: Match
    players: tuple[str, str]


def format_record(match: Match, players: tuple[str, str] = (PERSON, "strong")) -> str:
    """Return the record of a match. A deal still in play is left out whole, and so is the seed."""
    deals = [deal for deal in match.deals if deal.result]
    if not deals:
        raise GinError("record.nothing_finished")
    version = VERSION if is_house(match.variant) else 1
    lines = [f"{_HEADING} {version}", f"rules: {format_rules(match.variant)}"]
    lines += [f"player {seat}: {_name(name)}" for seat, name in zip(SEATS, players, strict=True)]
    if any(deals[0].scores):
        lines.append("score: {}-{}".format(*deals[0].scores))
    for number, deal in enumerate(deals, 1):
        lines += ["", f"deal {number}", *_deal_lines(deal)]
    return "\n".join([*lines, "", "end", ""])


def parse_record(text: str) -> Record:
    """Return the match in `text`, or raise a `GinError` that names the line and the cause."""
    if len(text) > MOST_CHARACTERS:
        raise GinError("record.too_long", most=MOST_CHARACTERS)
    lines = _Lines(text)
    try:
        variant = _read_variant(lines, _read_version(lines))
        players = _name(lines.take("player A")), _name(lines.take("player B"))
        scores = _scores(lines.take("score")) if lines.next_is("score") else (0, 0)
        claims = [_read_deal(lines, variant, scores, 1, dealer=None)]
        while not lines.next_is("end"):
            last = claims[-1]
            claims.append(_read_deal(lines, variant, last.scores, len(claims) + 1, dealer=last.next_dealer))
        lines.take("end")
        lines.require_end()
    except GinError as error:
        raise _refusal(lines.number, error) from None
    # Only knocks need the compiled scorer, so they wait until every other fault has been ruled out.
    deals = tuple(claim.settled() for claim in claims)
    return Record(Match(0, deals), players)


def _deal_lines(deal: Deal) -> Iterator[str]:
    replay = deal.rewound()
    yield f"dealer: {SEATS[deal.dealer]}"
    for seat, hand in zip(SEATS, replay.hands, strict=True):
        yield f"hand {seat}: {_spaced(hand)}"
    yield f"upcard: {deal.table.upcard}"
    yield f"stock: {_spaced(replay.stock)}"
    stock, turn = iter(replay.stock), []
    for event in deal.table.history:
        card = next(stock) if event.action == Action.DRAW else event.card
        turn.append("pass" if event.action == Action.PASS else f"{event.action} {card}")
        if event.action not in (Action.TAKE, Action.DRAW):
            yield f"{SEATS[event.seat]}: {', '.join(turn)}"
            turn = []
    yield f"result: {_result_text(deal)}"
    yield "score: {}-{}".format(*Match(0, (deal,)).scores)


def _result_text(deal: Deal) -> str:
    if deal.result is None or deal.result.winner is None:
        return "void"
    winner = deal.result.winner
    return f"{SEATS[winner]} {deal.result.ending} {deal.result.points_for(winner)}"


def _spaced(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def _name(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split())[:LONGEST_NAME].rstrip()


def _plain(text: str) -> str:
    """Return `text` without its comment, and without differences of width, case and spacing."""
    return " ".join(tidy(text).partition("#")[0].lower().split())


def _refusal(line: int, error: GinError) -> GinError:
    return GinError("record.at_line", line=line, cause=error)


class _Lines:
    """The lines that say something, read in order. `number` is that of the one last taken."""

    def __init__(self, text: str) -> None:
        numbered = enumerate(re.split(r"\r\n|\r|\n", text.replace("\ufeff", "")), 1)
        self.left = [(number, line.strip()) for number, line in numbered if _plain(line)][::-1]
        self.number = 1

    def next_is(self, label: str) -> bool:
        return bool(self.left) and self._value(self.left[-1][1], label) is not None

    def take(self, label: str) -> str:
        """Return what follows `label` on the next line."""
        if not self.left:
            raise GinError("record.cut_short")
        self.number, line = self.left.pop()
        value = self._value(line, label)
        if value is None:
            raise GinError("record.expected", label=label, text=excerpt(line))
        return value

    def require_end(self) -> None:
        if self.left:
            self.number = self.left[-1][0]
            raise GinError("record.after_end")

    @staticmethod
    def _value(line: str, label: str) -> str | None:
        words = r"\s*".join(map(re.escape, label.split()))
        found = re.match(rf"{words}(?![a-z])\s*[:：]?\s*", line, re.IGNORECASE)
        return line[found.end() :] if found else None


@dataclass(frozen=True)
class _Claim:
    """A deal replayed up to its knock, if it has one, and the result that the record claims."""

    deal: Deal
    knock: Move | None
    knock_line: int
    result: str
    result_line: int
    scores: tuple[int, int]
    next_dealer: int

    def settled(self) -> Deal:
        try:
            deal = self.deal.play(self.knock) if self.knock else self.deal
        except GinError as error:
            raise _refusal(self.knock_line, error) from None
        if _result_text(deal).lower() != self.result:
            raise _refusal(self.result_line, GinError("record.wrong_result", right=_result_text(deal)))
        return deal


def _read_version(lines: _Lines) -> int:
    if not lines.left:
        raise GinError("record.empty")
    if not lines.next_is(_HEADING):
        lines.number = lines.left[-1][0]
        raise GinError("record.not_a_record", heading=f"{_HEADING} 1")
    version = _plain(lines.take(_HEADING))
    if version not in map(str, range(1, VERSION + 1)):
        raise GinError("record.unknown_version", text=excerpt(version), version=VERSION)
    return int(version)


def _read_variant(lines: _Lines, version: int) -> Variant:
    name = _plain(lines.take("rules"))
    if version > 1:
        return parse_rules(name)
    if name not in VARIANTS:
        raise GinError("record.unknown_rules", text=excerpt(name))
    return VARIANTS[name]


def _read_deal(
    lines: _Lines, variant: Variant, scores: tuple[int, int], number: int, dealer: int | None
) -> _Claim:
    if _plain(lines.take("deal")) != str(number):
        raise GinError("record.wrong_number", number=number)
    if max(scores) >= variant.target:
        raise GinError("rules.match_over")
    named = _seat(lines.take("dealer"))
    if dealer not in (None, named):
        raise GinError("record.wrong_dealer", seat=SEATS[1 - named])
    deal: Deal = Deal.from_deck(variant, _read_deck(lines, named), named, scores)
    knock = None
    while not (knock or deal.result):
        deal, knock = _read_turn(lines, deal)
    knock_line = lines.number
    result = _plain(lines.take("result"))
    result_line = lines.number
    winner, points = _winner_and_points(result, knocked=knock is not None)
    after = (scores[0] + points * (winner == 0), scores[1] + points * (winner == 1))
    if _scores(lines.take("score")) != after:
        raise GinError("record.wrong_score", first=after[0], second=after[1], line=result_line)
    next_dealer = variant.dealer_after(named, winner)
    return _Claim(deal, knock, knock_line, result, result_line, after, next_dealer)


def _read_deck(lines: _Lines, dealer: int) -> tuple[Card, ...]:
    parts: list[tuple[Card, ...]] = []
    for label, size in (("hand A", HAND_SIZE), ("hand B", HAND_SIZE), ("upcard", 1), ("stock", FULL_STOCK)):
        cards = tuple(parse_cards(lines.take(label).partition("#")[0]))
        if len(cards) != size:
            raise GinError("record.card_count", size=size, count=len(cards))
        parts.append(cards)
        require_distinct(card for part in parts for card in part)
    return parts[1 - dealer] + parts[dealer] + parts[2] + parts[3]


def _read_turn(lines: _Lines, deal: Deal) -> tuple[Deal, Move | None]:
    """Return the deal after the next line's moves. A knock is checked as a discard, and returned unplayed."""
    seat = deal.to_move
    if lines.next_is("result") or lines.next_is(SEATS[1 - seat]):
        lines.number = lines.left[-1][0]
        raise GinError("record.missing_turn", seat=SEATS[seat])
    text = _plain(lines.take(SEATS[seat]))
    match read_moves(text, "record.bad_turn"):
        case [(Action.PASS, None)]:
            return deal.play(Move(Action.PASS)), None
        case [(Action.TAKE | Action.DRAW as source, got), (Action.DISCARD | Action.KNOCK as end, thrown)] if (
            got and thrown
        ):
            first, last = Move(source), Move(end, thrown)
        case _:
            raise GinError("record.bad_turn", text=excerpt(text))
    check_phase(first, deal.table.phase)
    top = deal.stock[0] if first.action == Action.DRAW else deal.table.pile[-1]
    if got != top:
        raise GinError(f"record.wrong_{first.action}", card=got, right=top)
    drawn = deal.play(first)
    discarded = drawn.play(Move(Action.DISCARD, last.card))
    return (drawn, last) if last.action == Action.KNOCK else (discarded, None)


def _winner_and_points(result: str, *, knocked: bool) -> tuple[int | None, int]:
    found = re.fullmatch(r"([ab]) (?:gin|knock|undercut) (0|[1-9][0-9]{0,2})", result)
    if not found and result != "void":
        raise GinError("record.bad_result", text=excerpt(result))
    if knocked != bool(found):
        raise GinError("record.not_void") if knocked else GinError("record.wrong_result", right="void")
    return (_seat(found[1]), int(found[2])) if found else (None, 0)


def _seat(text: str) -> int:
    name = _plain(text).upper()
    if name not in tuple(SEATS):
        raise GinError("record.bad_seat", text=excerpt(name))
    return SEATS.index(name)


def _scores(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,3}) ?[-:] ?([0-9]{1,3})", _plain(text))
    if not found:
        raise GinError("record.bad_score", text=excerpt(text))
    return int(found[1]), int(found[2])
