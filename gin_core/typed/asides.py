"""What people write among cards that is no card: names of melds, points, empty suits and the word "a"."""

import re

from gin_core.message import GinError, excerpt

from .vocabulary import regex

_ASIDE = regex(
    r"(?m)\((?:共|total:?)? ?[0-9]{1,2} ?(?:<points>(?: deadwood)?|deadwood)\)"
    r"|<total>[ :=共]*[0-9]{1,2} ?(?:<points>|(?=\)|$))|=[ :=]*[0-9]{1,2}$"
    r"|(?! )<meld>(?:(?<=[a-z])(?: of)? ?<count>(?= ?[:)])|[1-4一二三四](?= ?:))?|<just_drawn>"
)
_AFTER_A_SUIT = regex(r"(?<![^\s,;])<suit> ?$")
_VOID_SUIT = regex(r"(?m)(?<![^\s,;|])<suit> ?(?:[:|]? ?<no_cards>|[:|] ?-* ?(?=$|[,;|])|-+$)")
_IN_BRACKETS = regex(r"(?P<suit>(?<![^\s,;])<suit>[ :]*)?\([0-9]{1,2}\)(?!<suit>(?!<rank>))(?P<colon> ?:)?")
_SUIT_ABOVE = regex(r"(?m)^(<suit>)(?: ?[:|] ?\n| ?\| ?|\n)(?=<suit>?<rank>)")
_RANK_HEADING = regex(r"(?<![^\s,;])(<rank>) ?: ?(?=\1<suit>|<suit>\1)")
_SUITS_LEAD, _RANKS_FOLLOW = regex(r"[\s;]*<suit>(?![a-z])"), regex(r"[\s;(\[]*<suit>[ :]*<rank>+(?![a-z])")

_ARTICLE = regex(
    r"(?<![^\s,;:(])(?P<word>a|one) (?:(?P<spelled>(?=(?=[a-z]{3})<rank>(?: of)? ?<suit>))"
    r"|(?=(?P<card><card>))"
    r"|(?=(?P<ranks><rank>(?:(?:[ ,/&-]|and)+<rank>){1,12}))"
    r"|(?P<suit>(?:spade|heart|diamond|club)(?![a-z])))"
)
_ABOVE_AN_ACE = regex("(?:2|two|deuce)[ ,-]+(?:and )?(?:3|three|trey)")
_PROSE = re.compile(r"(?<![A-Za-z])(?:and|an|the|of|[AJQK][shdc]?)(?![A-Za-z])")


def without_asides(text: str) -> str:
    text = _IN_BRACKETS.sub(_unless_a_rank, _ASIDE.sub(_stop, text))
    text = _VOID_SUIT.sub(";", _SUIT_ABOVE.sub(r"\1: ", re.sub(r"(?m)^\| ?| ?\|$", "", text)))
    return _ARTICLE.sub(_unless_an_ace, _RANK_HEADING.sub(";", text))


def _stop(aside: re.Match[str]) -> str:
    """An aside ends the reach of a suit, unless it follows one that still lacks its ranks: 黑桃顺子345."""
    return " " if _AFTER_A_SUIT.search(aside.string, max(0, aside.start() - 12), aside.start()) else ";"


def _unless_a_rank(number: re.Match[str]) -> str:
    """A number in brackets is a card's points, its place or a count, except in "♠(5)"."""
    suit = number["suit"] or ""
    if suit and number["colon"]:
        return f"{suit}:"
    return number[0] if suit and _SUITS_LEAD.match(number.string) else f"{suit};"


def _unless_an_ace(article: re.Match[str]) -> str:
    word, card, ranks = article["word"], article["card"], article["ranks"]
    if article["suit"] and word != "A":
        raise GinError("notation.no_rank_given", text=article[0])
    if article["spelled"] is not None or (card and word.lower() == "one"):
        return ""
    if article["suit"] or _RANKS_FOLLOW.match(article.string):
        return article[0]
    in_prose = bool(_PROSE.search(article.string))
    if card:
        is_ace = word == "A" and " of " not in card.lower()
        is_word = article.string.strip(" .") == article[0] + card or in_prose
    else:
        # An ace could begin "a 2 and 3 of spades", so only "a 2 3" is plain.
        spoken, begins_a_run = bool(re.search("and|&|[a-z]{3}", ranks)), bool(_ABOVE_AN_ACE.match(ranks))
        is_ace = not spoken and (begins_a_run or word == "A" or not in_prose)
        is_word = spoken and not begins_a_run
    if is_ace:
        return article[0]
    if word != "A" and is_word:
        return ""
    raise GinError("notation.article_or_ace", text=excerpt(f"{word} {card or ranks}"))
