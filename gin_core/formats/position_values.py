"""The values that are more than a list of cards: the pile, the stock, the score and the dealer."""

import re
from dataclasses import dataclass

from gin_core.message import excerpt
from gin_core.rules.card_words import FLAGS
from gin_core.rules.cards import Card
from gin_core.rules.number_words import NUMBER, number_of
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT

from .position_lines import Line, Lines
from .position_remarks import cards_in
from .position_words import SEATS

_ME, _THEM = (
    f"(?:{'|'.join(sorted(SEATS[seat], key=len, reverse=True))})(?![a-z])" for seat in (ME, OPPONENT)
)
SEAT = f"(?:{_ME}|{_THEM})"

ABOUT = r"(?:about|around|roughly|approx(?:imately|\.)?|maybe|[~≈]|大约|大概|约莫?|差不多|估计)"
_LEFT = "(?:里?还?剩下?|剩余|里?还有|有)"
STOCK = (
    rf"(?:\({ABOUT}\) |there are )?{_LEFT}? ?{ABOUT}? ?{_LEFT}? ?"
    rf"(?P<count>{NUMBER})(?:-?ish| or so)? ?(?:张牌?|cards?)?"
    rf"(?: or so)?(?: left| remain(?:s|ing)?)?(?: in (?:the )?(?:stock|deck))?"
    rf"(?:左右|上下|吧|\?| ?\({ABOUT}\))?"
)

_POINTS = "([0-9]{1,4}) ?(?:分|points|pts)?"
_AGAINST = "(?:[-:比/,~ ]|to|vs\\.?)"
SCORE = rf"(?:{SEAT}[ :]*)?[0-9]{{1,4}}"
# Each with the viewer's points first, or else with both players named.
_SCORES = {
    re.compile(rf"(?:{_ME} ?)?{_POINTS} ?{_AGAINST} ?(?:{_THEM} ?)?{_POINTS}(?: ?{_THEM})?", FLAGS): 1,
    re.compile(rf"{_ME}[ :]*{_POINTS}\s?{_AGAINST}?\s?{_THEM}[ :]*{_POINTS}", FLAGS): 1,
    re.compile(rf"{_THEM}[ :]*{_POINTS}\s?{_AGAINST}?\s?{_ME}[ :]*{_POINTS}", FLAGS): -1,
    re.compile(rf"{_POINTS} ?\({_ME}\) ?{_AGAINST}? ?{_POINTS} ?\({_THEM}\)", FLAGS): 1,
}

_TOP_FIRST = re.compile(
    r"(?:top|newest|latest|most recent)(?: card)? first|(?:from )?(?:top to bottom|newest to oldest|top down)"
    r"|[从由自](?:上[到往至]下|新到旧)|最(?:新|上面)的?在前面?",
    FLAGS,
)
_OLDEST_FIRST = re.compile(
    r"(?:oldest|bottom)(?: card)? first|(?:top|newest|latest)(?: card)? last|in order"
    r"|(?:from )?(?:bottom to top|oldest to newest)|[从由自](?:下[到往至]上|旧到新|早到晚|先到后)"
    r"|按(?:先后)?顺序|最早的?在前面?|最(?:新|上面)的?在后面?",
    FLAGS,
)
_ON_TOP = re.compile(r"\((?:on )?top(?: card)?\)|(?:is )?on top|\(在?(?:最上面|顶)\)|在最?上面", FLAGS)
_REST = "(?:the )?(?:rest|others?|earlier(?: ones| cards)?)"
_FORGOTTEN = re.compile(
    rf"(?:i )?(?:forg[eo]t|(?:can|do)(?:n?['’]?t| ?not) (?:remember|recall))(?![a-z])(?: {_REST})?"
    rf"|(?:{_REST} (?:is |are |i )?)?(?:forgotten|unknown|forg[eo]t|(?:can|do)n?['’]?t (?:remember|recall))"
    r"|(?:and|plus|\+) (?:some |a few |several )?(?:others|more)"
    r"|(?:其[他它余]|别|剩下|前面|之前|下面|更早)?的?牌?我?都?(?:忘记?|不记得|记不[清得住]楚?|不知道|不清楚|不详|未知)了?"
    r"|只记得(?:这些|这几张)?|^ ?\.\.\.+|^[ ?]*\?|(?:etc\.?|等等?)$",
    FLAGS,
)
_SIZE = re.compile(
    rf"(?:(?:and|plus|\+) ?(?P<more>{NUMBER}) (?:more|others?)(?: cards?)?"
    rf"|还有(?P<besides>{NUMBER})张)(?!.*[0-9])"
    rf"|^(?:\((?!1\))(?P<bare>{NUMBER})\)(?=.*\S)"
    rf"|\(?(?:一?共有?)?(?P<size>{NUMBER}) ?(?:张牌?|cards)(?:\)|$| ?[,:;]))"
    rf"|[(,] ?(?:一?共有?)?(?P<total>{NUMBER}) ?(?:张牌?|cards)(?: in all| total)?\)?$",
    FLAGS,
)


@dataclass(frozen=True)
class Pile:
    """The cards named, oldest first. `size` counts the forgotten ones too, and is None if it is not known."""

    cards: tuple[Card, ...]
    size: int | None


def read_pile(lines: Lines) -> Pile:
    """Return the pile that the "pile" and "top card" lines give between them."""
    line = lines.get("pile", Line(((0, ""),)))
    named = line
    for phrase in (_TOP_FIRST, _OLDEST_FIRST, _FORGOTTEN):
        named = named.without(phrase)
    counted = _SIZE.search(named.text)
    cards = _oldest_first(named.without(_SIZE) if counted else named, line)
    if "top" in lines and (top := lines["top"].card()) and cards[-1:] != (top,):
        if top in cards:
            raise lines["top"].refuse("top_not_last", card=top)
        cards = (*cards, top)
    if not counted:
        return Pile(cards, None if _FORGOTTEN.search(line.text) else len(cards))
    more, size = counted["more"] or counted["besides"], counted["bare"] or counted["size"] or counted["total"]
    if size and number_of(size) < len(cards):
        raise line.refuse("pile_count", size=number_of(size), count=len(cards))
    return Pile(cards, len(cards) + number_of(more) if more else number_of(size))


def _oldest_first(named: Line, whole: Line) -> tuple[Card, ...]:
    cards = named.without(_ON_TOP).cards()
    marked = _ON_TOP.search(named.text)
    above = cards_in(named.text[: marked.start()]) if marked else []
    if marked and len(above) not in (1, len(cards)):
        raise whole.refuse("top_in_the_middle")
    return cards[::-1] if _TOP_FIRST.search(whole.text) or len(above) == 1 else cards


def read_stock(line: Line) -> int:
    match = re.fullmatch(STOCK, line.text, FLAGS)
    if not match:
        raise line.refuse("bad_stock", text=excerpt(line.text))
    return number_of(match["count"])


def read_scores(line: Line, variant: Variant) -> tuple[int, int]:
    for pattern, order in _SCORES.items():
        if match := pattern.fullmatch(line.text.replace("\n", " ")):
            mine, theirs = map(int, match.groups()[::order])
            # "72-40 opponent" may say who leads.
            if mine > theirs and re.fullmatch(rf"[0-9][^a-z一-鿿]*{_THEM}", line.text, FLAGS):
                break
            if max(mine, theirs) >= variant.target:
                raise line.refuse("match_over", score=max(mine, theirs), target=variant.target)
            return mine, theirs
    raise line.refuse("bad_score", text=excerpt(line.text))


def read_seat(line: Line) -> int:
    for seat, names in SEATS.items():
        if line.text.lower() in names:
            return seat
    raise line.refuse("bad_dealer", text=excerpt(line.text))
