"""What people write among cards that is no card: list numbers, names of melds, points and the word "a"."""

import re

from gin_core.message import GinError, excerpt

from .card_words import CARD, FLAGS, RANK, SUIT
from .number_words import NUMBER, number_of

_CARD = re.compile(rf"(?:(?:an?|the|one) |一[张个])?{CARD}", FLAGS)
_MARK = re.compile(r"(?<![^\s,;|])(?P<number>[0-9]{1,2}|[一二三四五六七八九十])(?P<mark> ?[-.、,:|)] ?| )")
_NEXT_MARK = re.compile(rf"{RANK}( ?[-.、,] ?| )", FLAGS)
_HOLDING = re.compile(rf"{RANK}{{2}}|{SUIT}[ :]+{RANK}", FLAGS)
# These can be nothing but a list's numbers, whatever they count from.
_PLAIN_MARK = re.compile(
    rf"^(?:[0-9]{{1,2}}(?:\)|: ?|\. )|[a-k]\)|[a-k]\. )(?= ?[(\[]?(?:{SUIT}[ :]*)?{RANK})"
    rf"|第{NUMBER}[张组手个]牌?|(?<![a-z])card ?[0-9]{{1,2}} ?:",
    FLAGS | re.MULTILINE,
)
_ORDINAL = re.compile(rf"(?<![a-z0-9])[0-9]{{1,2}}(?-i:st|nd|rd|th)(?: card)?(?=[ :]+{CARD})", FLAGS)

MELD = (
    r"(?<![a-z])(?:(?:an?|one|two|three|[123]) (?=[a-z]|[3-9]-))?(?:(?:[3-9]|three|four|five)[ -]card )?"
    r"(?:runs?|sets?|meld(?:s|ed)?|sequences?|groups?|books?|pairs?|trips|triplets?"
    r"|(?:three|four|[34]) of a kind|deadwood|loose|un(?:matched|melded)|singles?|leftovers?)(?![a-z])"
    rf"(?:(?: of)? ?{NUMBER}(?= ?[:)]))?"
    r"|(?:[一两二三][组个副])?(?:同花顺子?|顺子|刻子|[三四]条|对子|搭子|散牌|单牌|杂牌|死牌|牌组|组合|已?成[组型])"
    r"(?:[1-4一二三四](?= ?:))?"
)
_DRAWN = r"\((?:just )?(?:drawn|drew|new)\)|\((?:刚|新)[摸抓]到?的?\)"
_UNIT = "(?:点|分|points?|pts?)"
_POINTS = (
    rf"\((?:共|total:?)? ?[0-9]{{1,2}} ?(?:{_UNIT}(?: deadwood)?|deadwood)\)"
    rf"|(?:deadwood|total|散牌|共|合计|=)[ :=共]*[0-9]{{1,2}} ?(?:{_UNIT}|(?=\)|$))"
)
_VOID_SUIT = rf"(?<![^\s,;|]){SUIT} ?(?:[:|]? ?(?:none|void|无|没有)(?![a-z])|[:|] ?-* ?(?=$|[,;|])|-+$)"
_ASIDE = re.compile(f"{_POINTS}|{MELD}|{_DRAWN}", FLAGS | re.MULTILINE)
_IN_BRACKETS = re.compile(
    rf"(?P<suit>(?<![^\s,;]){SUIT}[ :]*)?\([0-9]{{1,2}}\)(?!{SUIT}(?!{RANK}))(?P<colon> ?:)?", FLAGS
)
_SUIT_ABOVE = re.compile(rf"^({SUIT})(?: ?[:|] ?\n| ?\| ?|\n)(?={RANK}|{SUIT}{RANK})", FLAGS | re.MULTILINE)
_RANK_HEADING = re.compile(rf"(?<![^\s,;])({RANK}) ?: ?(?=\1{SUIT}|{SUIT}\1)", FLAGS)

_SPELLED = rf"(?=[a-z]{{3}}){RANK}"
_ARTICLE = re.compile(
    rf"(?<![^\s,;:(])(?P<word>a|one) (?:(?P<spelled>(?={_SPELLED}(?: of)? ?{SUIT}))|(?=(?P<card>{CARD}))"
    r"|(?P<suit>(?:spade|heart|diamond|club)(?![a-z])))",
    FLAGS,
)
_SUIT_FIRST = re.compile(rf"[\s;(\[]*{SUIT}[ :]*{RANK}+(?![a-z])", FLAGS)
_PROSE = re.compile(r"(?<![A-Za-z])(?:and|an|the|of|[AJQK][shdc]?)(?![A-Za-z])")


def without_list_numbers(text: str) -> str:
    """Return `text` without the numbers of a list such as "1、K♥ 2、Q♥". "2、3、4♥" keeps its ranks."""
    for mark in reversed(_list_numbers(text)):
        text = f"{text[: mark.start()]};{text[mark.end() :]}"
    # Without a "1st" before it, "9th" is two hearts.
    return _PLAIN_MARK.sub(";", _ORDINAL.sub(";", text) if "1st" in text else text)


def _list_numbers(text: str) -> list[re.Match[str]]:
    """Return the numbers that count up from the start of a line, and any others marked as they are."""
    rows: list[list[re.Match[str]]] = []
    for mark in filter(_stands_apart, _MARK.finditer(text)):
        opens_line = not text[: mark.start()].rpartition("\n")[2].strip("| ")
        if rows and _follows(mark, rows[-1][-1]) and (opens_line or _sign(mark)):
            rows[-1].append(mark)
        elif opens_line:
            rows.append([mark])
    signs = {_sign(row[0]) for row in rows if _is_a_list(row)} - {""}
    numbers = []
    for row in rows:
        first, sign = row[0], _sign(row[0])
        if sign in signs or _is_a_list(row):
            numbers += row
        elif (
            first["mark"] == "."
            or (first["number"] == "1" and first["mark"] != "-")
            or (sign == "、" and row[1:])
        ):
            raise GinError("notation.number_or_rank", text=excerpt(text[first.start() :].split("\n")[0]))
    return numbers


def _is_a_list(row: list[re.Match[str]]) -> bool:
    sign = _sign(row[0])
    if _value(row[0]) == 1:
        return len(row) > 1 or sign not in ("", ",", "-")
    return len(row) > 2 and bool(sign)


def _value(mark: re.Match[str]) -> int:
    return number_of(mark["number"])


def _sign(mark: re.Match[str]) -> str:
    return mark["mark"].strip()


def _follows(mark: re.Match[str], last: re.Match[str]) -> bool:
    return _value(mark) == _value(last) + 1 and _sign(mark) == _sign(last)


def _stands_apart(mark: re.Match[str]) -> bool:
    """Whether a number is followed by a whole card, or by ranks that are punctuated otherwise."""
    text, end = mark.string, mark.end()
    if _CARD.match(text, end) and (_sign(mark) or not text.startswith("a ", end)):
        return True
    if mark["mark"] in (". ", ") ") and re.search(RANK, text[end : end + 20], FLAGS):
        return True
    following = _NEXT_MARK.match(text, end)
    otherwise = following[1].strip() != _sign(mark) if following else _HOLDING.match(text, end)
    return bool(_sign(mark) and otherwise)


def without_asides(text: str) -> str:
    """Return `text` without its words about melds and points, its empty suits and its articles."""
    text = _IN_BRACKETS.sub(_unless_a_rank, _ASIDE.sub(_stop, text))
    text = _SUIT_ABOVE.sub(r"\1: ", re.sub(r"(?m)^\| ?| ?\|$", "", text))
    text = re.sub(_VOID_SUIT, ";", text, flags=FLAGS | re.MULTILINE)
    return _ARTICLE.sub(_unless_an_ace, _RANK_HEADING.sub(";", text))


def _stop(aside: re.Match[str]) -> str:
    """An aside ends the reach of a suit, unless it follows one that still lacks its ranks: 黑桃顺子345."""
    before = aside.string[max(0, aside.start() - 12) : aside.start()]
    return " " if re.search(rf"(?<![^\s,;]){SUIT} ?$", before, FLAGS) else ";"


def _unless_a_rank(number: re.Match[str]) -> str:
    """A number in brackets is a card's points, its place or a count, except in "♠(5)"."""
    suit = number["suit"] or ""
    if suit and number["colon"]:
        return f"{suit}:"
    suits_lead = re.match(rf"[\s;]*{SUIT}(?![a-z])", number.string, FLAGS)
    return number[0] if suit and suits_lead else f"{suit};"


def _unless_an_ace(article: re.Match[str]) -> str:
    word = article["word"]
    if article["suit"]:
        if word != "A":
            raise GinError("notation.no_rank_given", text=article[0])
        return article[0]
    if article["spelled"] is not None or word.lower() == "one":
        return ""
    if (word == "A" and " of " not in article["card"].lower()) or _SUIT_FIRST.match(article.string):
        return article[0]
    alone = article.string.strip(" .") == article[0] + article["card"]
    if word == "a" and (alone or _PROSE.search(article.string)):
        return ""
    raise GinError("notation.article_or_ace", text=f"{word} {article['card']}")
