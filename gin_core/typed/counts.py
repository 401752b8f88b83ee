"""Counts among cards: "two kings", "a pair of 9s", 一对K, 3张. Each is checked, and none is a rank."""

import re

from gin_core.message import GinError, excerpt

from .scanner import letter_of
from .vocabulary import number_of, regex, spellings

_FIGURE = "(?:10|[2-9atjqk])"
_SPELLED = "|".join(filter(str.isascii, spellings("rank_word")))
_HOW_MANY = (
    r"(?:(?:an?|one|all|the) )?(?P<size>(?!set(?! of)|[一-鿿])<how_many>)(?: of a kind)?(?: of)?(?: the)?"
)
_SUITS = (
    r"(?P<suits>[ :(\[-]*(?:(?:of|in) )?(?<![a-z])<suit>(?:(?:[ ,、/&+和]|and )*<suit>)+(?![a-z]|<rank>))?"
)
_OF_A_RANK = [
    regex(pattern + _SUITS)
    for pattern in (
        rf"(?<![a-z0-9])(?:{_HOW_MANY} )?(?P<rank>{_SPELLED}|{_FIGURE}(?=['’]))(?:['’]|(?<=x)e)?s(?![a-z])",
        # "9s" is a spade, unless a count in words comes before it and no other nine goes with it.
        rf"(?<![a-z0-9]){_HOW_MANY}(?<![0-9]) (?P<rank>{_FIGURE})s(?![a-z0-9]|[ ,]*(?P=rank)[hdc])",
        rf"(?<![^\s,;])(?P<size>)(?P<rank>{_FIGURE})s(?=:)",
        rf"(?<![a-z0-9])(?P<size>[234]) ?[x×] ?(?P<rank>{_FIGURE})s?(?![a-z0-9])",
        r"(?:一(?=对))?(?P<size>[对俩仨]|(?<![0-9十])[两二三四234](?= ?[张个条只]))(?: ?[张个条只子])? ?"
        r"(?P<rank><rank>)(?!<suit>(?!<suit>)|[-~]?<rank>(?![张个条对]))",
    )
]
# "2 Qs" is a count too, unless it ends a list of spades, or "3 9h" shows that the writer lists ranks so.
_FIGURE_AND_PLURAL = regex(
    rf"(?<![a-z0-9])(?:{_FIGURE}[ ,-]+{_FIGURE} {_FIGURE}s"
    rf"|(?<![^\s,;:(、])(?P<size>[234]) (?P<rank>{_FIGURE})(?-i:s)\b{_SUITS})"
)
_RANKS_THEN_SUIT = regex(rf"(?<![a-z0-9]){_FIGURE} {_FIGURE}[hdc]\b")
_TOTAL = regex(
    r"(?P<more>(?:and|plus|[+和加]|还有) ?)?(?:[一总]?共|total:? )?"
    r"(?:(?P<number><count>) ?(?:张牌?|个|cards?(?![a-z]))|(?P<pair>一对))|^ ?(?P<bare><count>)(?= ?\(<card>)"
)
_ANNOUNCED = regex(r"[\s:(\[]*(?:of )?(?:<suit>[ :(]*)?<rank>")
_OF_A_SUIT = regex(r"(<count>) (?=(?:spade|heart|diamond|club)s? ?[:(] ?<rank>)")
_WITHOUT_OF = regex(rf"(?<![a-z])({_SPELLED}) (spades|hearts|diamonds|clubs)(?![a-z])")
_AMONG_FIGURES = regex(r"(?!one)(?:<units>|ten)(?=[ ,-]*(?:and )?(?:[0-9]|[atjqk][shdc]?\b))")
_SUIT, _RANK, _CARD = regex("(?<![a-z])and(?![a-z])|(<suit>)"), regex("<suit_word>|<rank>"), regex("<card>")


def with_ranks_spelled_out(text: str) -> tuple[str, list[re.Match[str]]]:
    """Return `text` with "Kh Ks" for "two kings (hearts and spades)", and each such count that it had."""
    counts: list[re.Match[str]] = []

    def spelled_out(count: re.Match[str]) -> str:
        if not count["rank"]:
            return count[0]
        counts.append(count)
        suits = [letter_of(suit) for suit in _SUIT.findall(count["suits"] or "") if suit]
        named = sum(_rank(count) in map(letter_of, _RANK.findall(card)) for card in _CARD.findall(text))
        if not suits and _size(count) == 4 and named < 4 and pattern is not _FIGURE_AND_PLURAL:
            suits = list("cdhs")
        return f";{' '.join(_rank(count) + suit for suit in suits)};"

    for pattern in [_FIGURE_AND_PLURAL] * (not _RANKS_THEN_SUIT.search(text)) + _OF_A_RANK:
        text = pattern.sub(spelled_out, text)
    # "3 spades: 4 5 6" counts, but in "hearts: 3 spades: 4" the 3 is a heart.
    return _OF_A_SUIT.sub(r"; \1 cards ", text) if _OF_A_SUIT.match(text.lstrip()) else text, counts


def check_ranks_counted(counts: list[re.Match[str]], cards: list[str]) -> None:
    for count in counts:
        held = sum(card[0] == _rank(count) for card in cards)
        if held != (_size(count) or max(2, held)):
            raise GinError("notation.no_suits", text=excerpt(count[0]))


def without_totals(text: str) -> str:
    """Return `text` without "3 cards". Refuse "two hearts" and "three 4♣ 5♣ 6♣", which may be counts too."""
    text = _TOTAL.sub(" ", text)
    # A "king hearts" beside it would show that the writer leaves out "of".
    found = _WITHOUT_OF.findall(text.lower())
    if (
        found
        and len(found) == len({suit for _, suit in found})
        and all(letter_of(r) in "2345" for r, _ in found)
    ):
        raise GinError("notation.count_or_rank", text=" ".join(found[0]))
    if word := _AMONG_FIGURES.search(text):
        raise GinError("notation.count_or_rank", text=word[0])
    return text


def check_totals(text: str, cards: list[str]) -> None:
    """A total is of all the cards, or of some that it stands beside; never of cards that go unnamed."""
    for total in _TOTAL.finditer(text):
        number = 2 if total["pair"] else number_of(total["number"] or total["bare"])
        sums_up = not total["more"] and (number == len(cards) or text.startswith((")", "]"), total.end()))
        if number > len(cards) or not (sums_up or _ANNOUNCED.match(text, total.end())):
            raise GinError("notation.wrong_count", text=excerpt(total[0]))


def _rank(count: re.Match[str]) -> str:
    return letter_of(count["rank"])


def _size(count: re.Match[str]) -> int:
    """Return how many cards of the rank are claimed, or 0 for some."""
    return int(spellings("how_many").get((count["size"] or "").lower(), 0))
