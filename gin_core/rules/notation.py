"""Cards as people type them, in Chinese or English. Text that could mean two things is refused."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, pairwise

from gin_core.message import GinError, excerpt

from .card_asides import without_list_numbers
from .card_counts import read_counted
from .card_words import FACES, Token, check_colours, scan, tidy
from .cards import CARD_BY_NAME, Card, require_distinct
from .drawn import Drawn
from .traditional import simplified

CardsLike = str | Iterable[Card | str]

MOST_CHARACTERS = 5_000

# A suit reaches no further than one of these.
_FULL_STOP = re.compile(r"[\n;|。!]|(?<!\.)\.\s")
_NO_OF = re.compile(r"^(two|three|four|five) (?=[a-z]+s$)", re.IGNORECASE)
_DOTTED = re.compile(r"(?<![\w.])(?:[0-9ATJQK-]*\.){3}[0-9ATJQK-]*(?![\w.])", re.IGNORECASE)


class Cards(Drawn, tuple[Card, ...]):
    """A tuple of cards that a notebook draws."""

    __slots__ = ()


def parse_cards(text: str) -> tuple[Card, ...]:
    """Return the cards named in `text`, in order, or raise a `ValueError` that names the cause.

    >>> parse_cards("黑桃A23, 10♦")
    (As, 2s, 3s, Td)
    """
    if not isinstance(text, str):
        raise GinError("notation.not_text", text=type(text).__name__)
    if len(text) > MOST_CHARACTERS:
        raise GinError("notation.too_long", most=MOST_CHARACTERS)
    try:
        cards = tuple(CARD_BY_NAME[name] for name in text.split())
    except KeyError:
        lines = simplified(tidy(text)).translate(FACES).split("\n")
        plain = "\n".join(" ".join(line.split()) for line in lines)
        cards = read_counted(without_list_numbers(plain), _read)
    require_distinct(cards)
    return Cards(cards)


def as_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Return distinct cards, given as text, as cards, or as a list of either."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return parse_cards(cards)
    result = tuple(as_card(card) for card in cards)
    require_distinct(result)
    return result


def as_card(card: Card | str) -> Card:
    if isinstance(card, Card):
        return card
    # Where one card is wanted, "three clubs" is no count.
    cards = parse_cards(_NO_OF.sub(r"\1 of ", card)) if isinstance(card, str) else ()
    if len(cards) != 1:
        raise GinError("rules.one_card", text=excerpt(str(card)))
    return cards[0]


@dataclass
class _Group:
    """A suit, whether it is written before its ranks, and those ranks."""

    suit: Token
    leads: bool
    ranks: list[Token] = field(default_factory=list)


def _read(text: str) -> tuple[Card, ...]:
    if "..." in text:
        raise GinError("notation.ellipsis")
    dotted = _DOTTED.search(text)
    if dotted and re.search(r"\w\w", dotted.group().replace("10", "T")):
        raise GinError("notation.dotted", text=excerpt(dotted.group()))
    lines = [_without_headings(scan(" ".join(line.split()))) for line in _FULL_STOP.split(text)]
    check_colours([token for line in lines for token in line])
    return tuple(card for line in lines for card in _read_line(line))


def _without_headings(tokens: list[Token]) -> list[Token]:
    """Drop the first ♣ of "♣: 2♣ 9♣": a suit that only announces cards which carry it themselves."""
    words = _words(tokens)
    return [token for place, word in enumerate(words) if not _is_heading(words, place) for token in word]


def _is_heading(words: list[list[Token]], place: int) -> bool:
    word, rest = words[place], words[place + 1 :]
    before = words[place - 1] if place else []
    if len(word) > 1 or not word[0].suit or (before and not any(token.suit for token in before)):
        return False
    suited = next((other for other in rest if any(token.suit for token in other)), word)
    trails = suited[0].rank and suited[-1].suit == word[0].suit
    leads = suited is not word and suited is rest[0] and suited[0].suit == word[0].suit
    return len(suited) > 1 and bool(trails or leads)


def _read_line(tokens: list[Token]) -> tuple[Card, ...]:
    """Try the suits that could face either way as leading and as trailing; only one reading may stand."""
    if not tokens:
        return ()
    readings, refusals = set(), []
    first_leads = bool(tokens[0].suit)
    for leads in (first_leads, not first_leads):
        try:
            readings.add(_cards(_groups(tokens, leads)))
        except GinError as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    if len(readings) > 1:
        raise GinError("notation.whose_suit", text=_quote(tokens))
    return readings.pop()


def _groups(tokens: list[Token], otherwise_leads: bool) -> list[_Group]:
    groups: list[_Group] = []
    waiting: list[Token] = []
    for word in _words(tokens):
        one_way = bool(word[0].suit) != bool(word[-1].suit)
        for token in word:
            if token.rank:
                waiting.append(token)
                continue
            group = _Group(token, bool(word[0].suit) if one_way else otherwise_leads)
            _share(waiting, groups[-1] if groups else None, group)
            groups.append(group)
            waiting = []
    _share(waiting, groups[-1] if groups else None, None)
    return groups


def _words(tokens: list[Token]) -> list[list[Token]]:
    words: list[list[Token]] = []
    for token in tokens:
        if words and token.joined:
            words[-1].append(token)
        else:
            words.append([token])
    return words


def _share(ranks: list[Token], before: _Group | None, after: _Group | None) -> None:
    """Give the ranks that stand between two suits to the suit that faces them."""
    takers = [group for group, leads in ((before, True), (after, False)) if group and group.leads == leads]
    if ranks and not takers:
        raise GinError("notation.no_suit", text=_quote(ranks))
    shares = _words(ranks) if len(takers) == 2 else [ranks]
    if ranks and len(shares) != len(takers):
        raise GinError("notation.whose_suit", text=_quote(list(chain(*shares[1:-1])) or ranks))
    for group, share in zip(takers, shares, strict=False):
        group.ranks = share


def _cards(groups: list[_Group]) -> tuple[Card, ...]:
    _lend_ranks(groups)
    _check_forgotten_suit(groups)
    _check_spelled_counts(groups)
    named = []
    for group in groups:
        if not group.ranks:
            raise GinError("notation.no_rank_given", text=group.suit.text)
        for token in group.ranks:
            opens = group.leads and token is group.ranks[0]
            named.append((group.suit.gap if opens else token.gap, Card(token.rank, group.suit.suit)))
    return _with_ranges(named)


def _lend_ranks(groups: list[_Group]) -> None:
    """Read "7♣♦♥" and "♣♦♥7" as three sevens."""
    neighbours = [(left, right) for left, right in pairwise(groups) if not right.suit.gap]
    for left, right in neighbours:
        if not (left.leads or right.leads or right.ranks) and len(left.ranks) == 1:
            right.ranks = left.ranks
    for left, right in reversed(neighbours):
        if left.leads and right.leads and not left.ranks and len(right.ranks) == 1:
            left.ranks = right.ranks


def _check_forgotten_suit(groups: list[_Group]) -> None:
    """Refuse the 7 of "As Kh 7 Qd": where every other card has its own suit, one was left out."""
    shared = [group for group in groups if len(group.ranks) > 1]
    if len(shared) != 1 or len(groups) < 3 or shared[0].leads or len(shared[0].ranks) > 2:
        return
    bare, last = shared[0].ranks
    if not last.joined and not shared[0].suit.gap:
        raise GinError("notation.no_suit", text=bare.text)


def _check_spelled_counts(groups: list[_Group]) -> None:
    """Refuse the "three" of "three 4♣ 5♣ 6♣": among figures, a number in words is no rank."""
    for group in groups:
        for word, figure in pairwise(group.ranks):
            spelled = word.text.isascii() and word.text.isalpha() and len(word.text) > 1
            if spelled and 1 < word.rank <= 10 and figure.gap != "~" and not figure.text[1:].isalpha():
                raise GinError("notation.count_or_rank", text=word.text)


def _with_ranges(named: list[tuple[str, Card]]) -> tuple[Card, ...]:
    """Fill in "5~8♥". A lone dash, as in "5-8♥", could be a range or a list."""
    cards: list[Card] = []
    gaps = [" ", *(gap for gap, _ in named[1:]), " "]
    for place, (_, card) in enumerate(named):
        if gaps[place] in ("-", "~"):
            last = cards[-1]
            step = 1 if card.rank > last.rank else -1
            between = [Card(rank, card.suit) for rank in range(last.rank + step, card.rank, step)]
            alone = "-" not in (gaps[place - 1], gaps[place + 1])
            if gaps[place] == "~" and last.suit == card.suit:
                cards += between
            elif gaps[place] == "-" and last.suit == card.suit and between and alone:
                raise GinError("notation.range_or_list", first=last, last=card)
        cards.append(card)
    return tuple(cards)


def _quote(tokens: list[Token]) -> str:
    return excerpt("".join(token.gap + token.text for token in tokens))
