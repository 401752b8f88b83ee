"""Words and signs into letters: a capital for each rank, and a small one for each suit."""

import re

from gin_core.message import GinError, Message, excerpt

from .vocabulary import readings, regex, spellings

# A suit reaches no further than one of these.
_FULL_STOP = re.compile(r"[\n;|。!]|(?<!\.)\.\s")
_DOTTED = re.compile(r"(?<![\w.])(?:[0-9ATJQK-]*\.){3}[0-9ATJQK-]*(?![\w.])", re.IGNORECASE)
_TOKEN = regex(
    r"(?<![^\s,、])~~|(?<![0-9])[0-9]{1,2}:[0-5][0-9](?![0-9a-z♠♥♦♣])|十[一二三]|(?P<through><through>)"
    r"|(?P<gap><filler>|[-\s,、.:·•・/\\+&*_'\"`“”‘’「」『』()\[\]{}<>【】《》→])"
    r"|(?P<word><suit_word>|<rank_word>)|(?P<digits>[0-9]+)|(?P<letters>[a-z]+)|."
)
# A 1 is an ace alone or at the foot of a run; "12" could be a queen, or an ace and a two.
_RANKS = re.compile(r"1|(?:123)?(?:10|[2-9])*|(?:10|[2-9])*321")
_ENGLISH, _SHORT_SUIT = regex("<english>"), regex("<short_suit>")
_NEARLY_A_CARD = regex(r"(?:10|[2-9jqk]|<suit_word>).{1,2}|.<suit_word>|(?:sp|he|di|cl)[a-z]{2,6}s")
_LETTERS = spellings("suit_word") | spellings("rank_word")
_COLOURS = {"黑": "♠♣", "红": "♥♦"}


def letter_of(word: str) -> str:
    """Return the letters for one word of the notation, or for a run of figures or letters."""
    figures = word.upper().replace("10", "T").replace("1", "A")
    return _LETTERS.get(word.lower()) or figures.translate(str.maketrans("SHDC", "shdc"))


def scanned(text: str) -> list[str]:
    """Return the letters of each sentence. Between them stands a space, a "-", or a "~" for a range."""
    if "..." in text:
        raise GinError("notation.ellipsis")
    if (dotted := _DOTTED.search(text)) and re.search(r"\w\w", dotted[0].replace("10", "T")):
        raise GinError("notation.dotted", text=excerpt(dotted[0]))
    sentences = [list(_TOKEN.finditer(sentence)) for sentence in _FULL_STOP.split(text)]
    letters = ["".join(map(_letters, tokens)) for tokens in sentences]
    words = [token[0] for tokens in sentences for token in tokens]
    if not any(map(_SHORT_SUIT.fullmatch, words)):
        for colour in filter(_COLOURS.__contains__, words):
            raise GinError(
                "notation.colour", text=colour, first=_COLOURS[colour][0], second=_COLOURS[colour][1]
            )
    return [re.sub("[-~ ,]+", _gap, each).strip("-~ ") for each in letters]


def _gap(between: re.Match[str]) -> str:
    return "~" if "~" in between[0] else "-" if between[0].strip() == "-" else " "


def _letters(token: re.Match[str]) -> str:
    kind, found = token.lastgroup, token[0]
    if kind in ("through", "gap"):
        return "~" if kind == "through" else found if found in " -" else ","
    if kind == "digits" and not _RANKS.fullmatch(found):
        raise GinError("notation.no_rank", text=excerpt(found))
    if kind is None or (kind == "letters" and _is_a_word(token)):
        raise _refusal(token)
    return letter_of(found)


def _is_a_word(token: re.Match[str]) -> bool:
    """Letters that spell a word are cards only beside a number or a suit, or as a holding such as "SAT"."""
    found = token[0]
    if found.lower().strip("atjqkshdc") or "jack" in found.lower():
        return True
    around = token.string[max(0, token.start() - 1) : token.end() + 1].replace(found, "")
    in_cards = re.search("[0-9♠♥♦♣桃心块片花]", around) or re.fullmatch("[SHDC]?[ATJQK]+", found)
    as_written = found in (found.lower(), found.upper(), found.title())
    return bool(_ENGLISH.fullmatch(found) and as_written and not in_cards)


def _refusal(token: re.Match[str]) -> GinError:
    text, start = token.string, token.start()
    for end, cause in readings("not_a_card", text, start):
        return GinError(f"notation.{cause}", text=text[start:end])
    word = re.split(r"[\s,、]", text[:start])[-1][-12:] + re.split(r"[\s,、]", text[start:])[0]
    remedy = Message("notation.spell_it" if _NEARLY_A_CARD.fullmatch(word) else "notation.leave_it_out")
    return GinError("notation.unknown", text=excerpt(word) or ascii(token[0]), remedy=remedy)
