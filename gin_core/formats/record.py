"""A match as a short text, and back. docs/formats.md describes the format."""

import re
from dataclasses import dataclass, replace

from gin_core.message import GinError, excerpt
from gin_core.rules.deal import Deal
from gin_core.rules.hidden_hand import check_hidden_hand
from gin_core.rules.match import Match, dealing_rule
from gin_core.rules.resumed import ResumedDeal
from gin_core.rules.variants import VARIANTS, Variant, as_variant, format_rules, is_house
from gin_core.typed.record import HEADING, exact_value, record_rows

from .record_deal import Claim, deal_lines, is_whole, read_deal
from .record_lines import PERSON, SEATS, Lines, refusal, seat_named

VERSION = 2  # the newest; a match that version 1 can express is still written as that
MOST_CHARACTERS = 200_000
LONGEST_NAME = 40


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
    if any(isinstance(deal, ResumedDeal) for deal in deals):
        raise GinError("record.no_beginning")
    version = 1 if all(map(is_whole, deals)) and not is_house(match.variant) else VERSION
    lines = [f"{HEADING} {version}", f"rules: {format_rules(match.variant)}"]
    lines += [f"player {seat}: {player_name(name)}" for seat, name in zip(SEATS, players, strict=True)]
    if any(deals[0].scores):
        lines.append("score: {}-{}".format(*deals[0].scores))
    for number, deal in enumerate(deals, 1):
        lines += ["", f"deal {number}", *deal_lines(deal), "score: {}-{}".format(*Match(0, (deal,)).scores)]
    return "\n".join([*lines, "", "end", ""])


def parse_record(text: str) -> Record:
    """Return the match in `text`, or raise a `GinError` that names the line and the cause."""
    return read_record(text, was_stored=False)


def read_record(text: str, *, was_stored: bool) -> Record:
    """Read a record. A match that `was_stored` comes back even with a result that would now be refused."""
    if not isinstance(text, str):
        raise GinError("notation.not_text", text=type(text).__name__)
    if len(text) > MOST_CHARACTERS:
        raise GinError("record.too_long", most=MOST_CHARACTERS)
    reader = _Reader(text)
    try:
        players = reader.read()
    except GinError as error:
        reader.check_dealers()  # which are on earlier lines
        raise refusal(reader.lines.number, error) from None
    reader.check_dealers()
    deals = tuple(claim.settled() if was_stored else _possible(claim) for claim in reader.claims)
    return Record(Match(0, deals), players)


def _possible(claim: Claim) -> Deal:
    deal = claim.settled()
    try:
        check_hidden_hand(deal)
    except GinError as error:
        raise refusal(claim.result_line, error) from None
    return deal


def player_name(text: str) -> str:
    """Return a name as a record holds it: on one line, and cut to length."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split())[:LONGEST_NAME].rstrip()


class _Reader:
    """Keeps what it has read, since the rule that would fit the dealers depends on all of them."""

    variant: Variant

    def __init__(self, text: str) -> None:
        self.lines = Lines(record_rows(text), exact_value)
        self.version = VERSION
        self.claims: list[Claim] = []
        self.dealers: list[tuple[int, int]] = []  # each line's number, and its seat

    def read(self) -> tuple[str, str]:
        """Read every deal into `claims`, and return the players."""
        lines = self.lines
        self._read_heading()
        players = player_name(lines.take("player A")), player_name(lines.take("player B"))
        scores = _scores(lines.take("score")) if lines.next_is("score") else (0, 0)
        while not (self.claims and lines.next_is("end")):
            scores = self._read_deal(scores)
        lines.take("end")
        if lines.left:
            raise lines.refuse_next("record.after_end")
        return players

    def check_dealers(self) -> None:
        dealers, winners = [seat for _, seat in self.dealers], [claim.result.winner for claim in self.claims]
        for (line, seat), before, winner in zip(self.dealers[1:], dealers, winners, strict=False):
            if seat != self.variant.dealer_after(before, winner):
                error = GinError("record.wrong_dealer", seat=SEATS[1 - seat])
                if rule := dealing_rule(self.variant, dealers, winners):
                    rules = format_rules(replace(self.variant, next_dealer=rule))
                    key = "record.other_dealing" if self.version > 1 else "record.other_dealing_2"
                    error = GinError(key, seat=SEATS[1 - seat], rules=rules)
                raise refusal(line, error) from None

    def _read_heading(self) -> None:
        lines = self.lines
        if not lines.left:
            raise GinError("record.empty")
        if not lines.next_is(HEADING):
            raise lines.refuse_next("record.not_a_record", heading=f"{HEADING} 1")
        version = lines.take(HEADING)
        if version not in map(str, range(1, VERSION + 1)):
            raise GinError("record.unknown_version", text=excerpt(version), version=VERSION)
        self.version, rules = int(version), lines.take("rules")
        if self.version == 1 and rules not in VARIANTS:
            raise GinError("record.unknown_rules", text=excerpt(rules))
        self.variant = as_variant(rules)

    def _read_deal(self, scores: tuple[int, int]) -> tuple[int, int]:
        """Read the next deal, and return the score after it."""
        lines, number, whole = self.lines, len(self.claims) + 1, self.version == 1
        if lines.take("deal") != str(number):
            raise GinError("record.wrong_number", number=number)
        if max(scores) >= self.variant.target:
            raise GinError("rules.match_over")
        dealer = seat_named(lines.take("dealer"))
        self.dealers.append((lines.number, dealer))
        self.claims.append(claim := read_deal(lines, self.variant, scores, dealer, whole=whole))
        first, second = (scores[seat] + max(0, claim.result.points_for(seat)) for seat in (0, 1))
        if (whole or lines.next_is("score")) and _scores(lines.take("score")) != (first, second):
            raise GinError("record.wrong_score", first=first, second=second, line=claim.result_line)
        return first, second


def _scores(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", text)
    if not found:
        raise GinError("record.bad_score", text=excerpt(text))
    return int(found[1]), int(found[2])
