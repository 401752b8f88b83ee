"""Which suit each rank has, in the scanner's letters: "sA23 7cd 5~8h" is nine cards."""

import re

from gin_core.message import GinError, excerpt

_RANKS = "A23456789TJQK"
_RANK, _SUIT = f"[{_RANKS}]", "[shdc]"
# The first ♣ of "♣: 2♣ 9♣" or "♣: ♣2 ♣9" only announces cards that carry it themselves.
_HEADING = re.compile(rf"({_SUIT}) (?=(?:[^shdc ]+ )*{_RANK}\S*\1(?!\S)|\1\S)")
_CARD_AND_NEXT = re.compile(rf"(-?)({_RANK})({_SUIT})(?=([-~])({_RANK})\3(-?)|)")


def shown(letters: str) -> str:
    """Return the letters as players write them, for a refusal to quote."""
    return excerpt(letters.strip("-~").replace("T", "10").translate(str.maketrans("shdc", "♠♥♦♣")))


def cards_of(letters: str) -> list[str]:
    """Try the suits that could face either way as leading and as trailing. Only one reading may stand."""
    letters = _HEADING.sub(_unless_it_has_ranks, letters)
    readings, refusals = set(), []
    for leads in (letters[:1].islower(), not letters[:1].islower()):
        try:
            readings.add(_with_ranges(_suited(letters, leads)))
        except GinError as refusal:
            refusals.append(refusal)
    if len(readings) != 1:
        raise GinError("notation.whose_suit", text=shown(letters)) if readings else refusals[0]
    return readings.pop().split()


def _unless_it_has_ranks(heading: re.Match[str]) -> str:
    before = heading.string[: heading.start()]
    return "" if not before or re.search(rf"{_SUIT}\S* $", before) else heading[0]


def _suited(letters: str, otherwise_leads: bool) -> str:
    """Return the letters with a suit after every rank, and the gaps as they were."""
    suits, leads = re.findall(_SUIT, letters), []
    for word in letters.split():
        one_way = word[0].islower() != word[-1].islower()
        leads += [word[0].islower() if one_way else otherwise_leads] * len(re.findall(_SUIT, word))
    stretches = re.split(_SUIT, letters)
    shares = [""] * len(suits)
    for at, stretch in enumerate(stretches):
        takers = [each for each in (at - 1, at) if 0 <= each < len(suits) and leads[each] == (each < at)]
        for taker, share in zip(takers, _shared(stretch, len(takers)), strict=False):
            shares[taker] = share
    _lend_ranks(shares, leads, stretches)
    _check_forgotten_suit(shares, leads)
    for suit, share in zip(suits, shares, strict=True):
        if not _ranks(share):
            raise GinError("notation.no_rank_given", text=shown(suit))
    return "".join(re.sub(_RANK, rf"\g<0>{suit}", share) for suit, share in zip(suits, shares, strict=True))


def _ranks(letters: str) -> list[str]:
    return re.findall(_RANK, letters)


def _shared(stretch: str, takers: int) -> list[str]:
    """Divide the ranks that stand between two suits among the suits that face them."""
    if _ranks(stretch) and not takers:
        raise GinError("notation.no_suit", text=shown(stretch))
    words = stretch.split() if takers == 2 else [stretch]
    if _ranks(stretch) and len(words) != takers:
        raise GinError("notation.whose_suit", text=shown(" ".join(words[1:-1]) or stretch))
    return words


def _lend_ranks(shares: list[str], leads: list[bool], stretches: list[str]) -> None:
    """Read "7♣♦♥" and "♣♦♥7" as three sevens."""
    touching = [at for at in range(1, len(shares)) if not stretches[at] and leads[at - 1] == leads[at]]
    forwards = [(at - 1, at) for at in touching if not leads[at]]
    for lender, borrower in forwards + [(at, at - 1) for at in reversed(touching) if leads[at]]:
        if len(ranks := _ranks(shares[lender])) == 1:
            shares[borrower] = ranks[0]


def _check_forgotten_suit(shares: list[str], leads: list[bool]) -> None:
    """Refuse the 7 of "As Kh 7 Qd": where every other card has its own suit, one was left out."""
    several = [at for at, share in enumerate(shares) if len(_ranks(share)) > 1]
    alone = len(several) == 1 and len(shares) > 2 and not leads[several[0]]
    if alone and (bare := re.fullmatch(rf"\W?({_RANK}) {_RANK}", shares[several[0]])):
        raise GinError("notation.no_suit", text=shown(bare[1]))


def _with_ranges(letters: str) -> str:
    """Fill in "5~8♥". A lone dash, as in "5-8♥", could be a range or a list."""
    cards = []
    for dashed, rank, suit, gap, last, dashed_on in _CARD_AND_NEXT.findall(letters):
        start, end = _RANKS.index(rank), _RANKS.index(last or rank)
        between = _RANKS[start + 1 : end] or _RANKS[end + 1 : start][::-1]
        if gap == "-" and between and not (dashed or dashed_on):
            raise GinError("notation.range_or_list", first=shown(rank + suit), last=shown(last + suit))
        cards += [each + suit for each in rank + between * (gap == "~")]
    return " ".join(cards)
