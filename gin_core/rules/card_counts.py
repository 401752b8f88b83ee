"""Counts among cards: "two kings", "a pair of 9s", 一对K, 3张. Each is checked, and none is a rank."""

import re
from collections.abc import Callable

from gin_core.message import GinError, excerpt

from .card_asides import without_asides
from .card_words import CARD, FLAGS, RANK, RANKS_BY_NAME, SUIT, SUITS
from .cards import RANKS, Card
from .number_words import NUMBER, number_of

Reader = Callable[[str], tuple[Card, ...]]

# A set may have three cards or four.
_SIZES = {
    "pair": 2,
    "couple": 2,
    "both": 2,
    "trip": 3,
    "trips": 3,
    "triple": 3,
    "quad": 4,
    "quads": 4,
    "set": 0,
}
_SIZES |= {"对": 2, "俩": 2, "仨": 3}
_FIGURE = "(?:10|[2-9atjqk])"
_SPELLED = "|".join(name for name in RANKS_BY_NAME if name.isascii() and name.isalpha() and name[1:])
_HOW_MANY = (
    r"(?:(?:an?|one|all|the) )?(?P<size>pair|couple|both|trips?|triple|quads?|set(?= of)"
    r"|two|three|four|[234])(?: of a kind)?(?: of)?(?: the)?"
)
_SUITS_AFTER = (
    rf"(?P<suits>[ :(\[-]*(?:(?:of|in) )?(?<![a-z]){SUIT}(?:(?:[ ,、/&+和]|and )*{SUIT})+"
    rf"(?![a-z]|{RANK}))?"
)
_OF_A_RANK = [
    re.compile(pattern + _SUITS_AFTER, FLAGS)
    for pattern in (
        rf"(?<![a-z0-9])(?:{_HOW_MANY} )?(?P<rank>{_SPELLED}|{_FIGURE}(?=['’]))(?:['’]|(?<=x)e)?s(?![a-z])",
        # "9s" is a spade, unless a count in words comes before it and no other nine goes with it.
        rf"(?<![a-z0-9]){_HOW_MANY}(?<![0-9]) (?P<rank>{_FIGURE})s(?![a-z0-9]|[ ,]*(?P=rank)[hdc])",
        rf"(?<![^\s,;])(?P<size>)(?P<rank>{_FIGURE})s(?=:)",
        rf"(?<![a-z0-9])(?P<size>[234]) ?[x×] ?(?P<rank>{_FIGURE})(?![a-z0-9])",
        rf"(?:一(?=对))?(?P<size>[对俩仨]|(?<![0-9十])[两二三四234](?= ?[张个条只]))(?: ?[张个条只子])? ?"
        rf"(?P<rank>{RANK})(?!{SUIT}(?!{SUIT})|[-~]?{RANK}(?![张个条对]))",
    )
]
_COUNT = re.compile(
    rf"(?P<more>(?:and|plus|[+和加]|还有) ?)?(?:[一总]?共|total:? )?"
    rf"(?:(?P<number>{NUMBER}) ?(?:张牌?|个|cards?(?![a-z]))|(?P<pair>一对))"
    rf"|^ ?(?P<bare>{NUMBER})(?= ?\({CARD})",
    FLAGS,
)
_OF_A_SUIT = re.compile(rf"({NUMBER}) (?=(?:spade|heart|diamond|club)s? ?[:(] ?{RANK})", FLAGS)
_SPELLED_SUIT = re.compile(rf"(?<![a-z])({_SPELLED}) (spades|hearts|diamonds|clubs)(?![a-z])", FLAGS)
_LIKELY_COUNTS = ("two", "three", "four", "five")


def read_counted(text: str, read: Reader) -> tuple[Card, ...]:
    """Return the cards of `text`, given a reader of text that holds nothing but cards."""
    claims: list[re.Match[str]] = []

    def spelled_out(found: re.Match[str]) -> str:
        claims.append(found)
        suits = [SUITS[name.lower()] for name in _suit_names(found["suits"] or "")]
        if not suits and _size(found) == 4 and not _named_in(found.string, _rank(found)):
            suits = list("cdhs")
        return f";{' '.join(RANKS[_rank(found) - 1] + suit for suit in suits)};"

    for pattern in _OF_A_RANK:
        text = pattern.sub(spelled_out, text)
    # "3 spades: 4 5 6" counts, but in "hearts: 3 spades: 4" the 3 is a heart.
    text = without_asides(_OF_A_SUIT.sub(r"; \1 cards ", text) if _OF_A_SUIT.match(text.lstrip()) else text)
    uncounted = _COUNT.sub(" ", text)
    _check_suit_counts(uncounted)
    cards = read(uncounted)
    for claim in claims:
        held = sum(card.rank == _rank(claim) for card in cards)
        if held != (_size(claim) or max(2, held)):
            raise GinError("notation.no_suits", text=excerpt(claim[0]))
    for count in _COUNT.finditer(text):
        _check_count(count, len(cards))
    return cards


def _rank(found: re.Match[str]) -> int:
    return RANKS_BY_NAME[found["rank"].lower()]


def _size(found: re.Match[str]) -> int:
    """Return how many cards of the rank are claimed, or 0 for some."""
    word = (found["size"] or "set").lower()
    return _SIZES[word] if word in _SIZES else number_of(word)


def _suit_names(text: str) -> list[str]:
    return re.findall(SUIT, re.sub("(?<![a-z])and(?![a-z])", " ", text, flags=FLAGS), FLAGS)


def _named_in(text: str, rank: int) -> bool:
    """Whether all four cards of a rank are written out."""
    names = "|".join(name for name, each in RANKS_BY_NAME.items() if each == rank)
    return sum(bool(re.search(names, card, FLAGS)) for card in re.findall(CARD, text, FLAGS)) >= 4


def _check_count(count: re.Match[str], total: int) -> None:
    """A count is of all the cards, or of some that it stands beside; never of cards that go unnamed."""
    number = 2 if count["pair"] else number_of(count["number"] or count["bare"])
    after = count.string[count.end() :]
    announces = re.match(rf"[\s:(\[]*(?:of )?(?:{SUIT}[ :(]*)?{RANK}", after, FLAGS)
    sums_up = not count["more"] and (number == total or after.startswith((")", "]")))
    if number > total or not (announces or sums_up):
        raise GinError("notation.wrong_count", text=excerpt(count[0]))


def _check_suit_counts(text: str) -> None:
    """Refuse "two hearts", unless a "king hearts" beside it shows that the writer leaves out "of"."""
    found = list(_SPELLED_SUIT.finditer(text))
    suits = {each[2].lower() for each in found}
    if found and len(suits) == len(found) and all(each[1].lower() in _LIKELY_COUNTS for each in found):
        raise GinError("notation.count_or_rank", text=found[0][0])
