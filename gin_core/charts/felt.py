"""A position as one strip: the facts, the stock, the pile, his known cards and the hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from gin_core.analysis.prospects import is_gin
from gin_core.message import Message
from gin_core.reasons.position import position_facts
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange
from gin_core.rules.moves import TAKE, Action, Move, Phase
from gin_core.rules.view import ME, View
from gin_core.text import say, word

from .cards import WHITE, back, chip, face
from .drawing import Shape, Strip, flowed, prose, rounded, stacked
from .lettering import ems, lines_of
from .style import INK


@dataclass(frozen=True, kw_only=True)
class Look:
    """All that differs between a phone's picture and a printed page. Sizes are in points."""

    width: float
    text: float
    small: float
    pad: float
    card: float
    stock: float
    chip: float
    felt: str
    rim: str
    pill: str
    chalk: str  # what is written on the felt
    accent: str
    on_accent: str
    lit: tuple[str, str]  # the paper and the edge of the card to play
    plain: bool  # whether a covered card shows only its corner
    back: tuple[str, str]


PHONE = Look(
    width=304,
    text=13,
    small=11,
    pad=9,
    card=57,
    stock=44,
    chip=20,
    felt="#14603f",
    rim="none",
    pill="#0d432c",
    chalk="#fffdf6",
    accent="#f2c14e",
    on_accent=INK,
    lit=("#fff3c9", "#f2c14e"),
    plain=False,
    back=("#8f1d27", "#f2c14e"),
)
# Nothing is told by colour alone, and no large area takes ink.
PRINT = Look(
    width=256,
    text=10,
    small=8.5,
    pad=6,
    card=44,
    stock=29,
    chip=14.5,
    felt=WHITE,
    rim="#8a908b",
    pill="#ececec",
    chalk=INK,
    accent=INK,
    on_accent=WHITE,
    lit=(WHITE, INK),
    plain=True,
    back=("#d9d9d9", "#6d736e"),
)


def table(view: View, look: Look, lang: str, move: Move | None = None) -> Strip:
    """Return all that the viewer can see. Only `move`, if given, is marked as the one to play."""
    room = look.width - 2 * look.pad
    rows = [_facts(view, look, lang, room), _middle(view, look, lang, room, move)]
    rows.append(hand(view, look, lang, room, move))
    inside = stacked(part for row in rows for part in (Strip(look.pad), row))
    height = inside.height + look.pad
    whole = Strip(height, [Shape(rounded(0, 0, look.width, height, look.pad), look.felt, look.rim, 0.6)])
    whole.put(inside, look.pad)
    return whole


def hand(view: View, look: Look, lang: str, room: float, move: Move | None = None) -> Strip:
    """Return the hand as the table groups it, with a line under each meld."""
    best, played = arrange(view.hand), move.card if move else None
    groups = [group for group in (*best.melds, best.loose) if group]
    gap = look.card / 9
    step = (room - look.card - gap * (len(groups) - 1)) / (len(view.hand) - 1)
    order = [(card, number) for number, group in enumerate(groups) for card in group]
    lefts = {card: place * step + number * gap for place, (card, number) in enumerate(order)}
    top = (1.5 * look.small if played or view.just_took else 0) + (gap if played else 0)
    strip, last = Strip(), groups[-1][-1]
    for card, x in lefts.items():
        lit, covered = look.lit if card == played else None, card != last
        drawn = face(card, look.card, lit, covered=covered, plain=covered and look.plain)
        strip.put(drawn, x, top - gap * bool(lit))
    for first, *_, end in best.melds:
        wide = (room if end == last else lefts[end] + step + gap - 3) - lefts[first] - 1
        strip.shapes.append(Shape(rounded(lefts[first] + 1, strip.height + 2.5, wide, 2, 1), look.accent))
    strip.height += 3
    if move and played:
        name = say(f"picture.tag_{'gin' if is_gin(view, move) else move.action}", lang)
        strip.put(_tag(name, look, lit=True), lefts[played])
    if view.just_took and not (played and abs(lefts[played] - lefts[view.just_took]) < look.card):
        tag = _tag(say("picture.just_took", lang), look, lit=False)
        strip.put(tag, lefts[view.just_took], top - 1.5 * look.small)
    return strip


def _facts(view: View, look: Look, lang: str, room: float) -> Strip:
    *rules, turn, _stock, score = position_facts(view)
    facts = [score, *rules, turn]
    if view.phase == Phase.OFFER:
        facts.append(Message("picture.you_dealt" if view.dealer == ME else "picture.he_dealt"))
    pills = []
    for fact in facts:
        lines = lines_of(word(fact, lang), room / look.small - 1)
        wide, high = (max(map(ems, lines)) + 1) * look.small, 1.6 * look.small
        pill = Strip(high * len(lines), [Shape(rounded(0, 0, wide, high * len(lines), high / 2), look.pill)])
        for row, line in enumerate(lines):
            pill.write(line, look.small / 2, (row + 0.5) * high, look.small, look.chalk)
        pills.append((wide, pill))
    return flowed(pills, room, look.small / 3)


def _middle(view: View, look: Look, lang: str, room: float, move: Move | None) -> Strip:
    """The stock and any card on offer stand at the left, and the small cards beside them."""
    drawing = move is not None and move.action == Action.DRAW
    stock = back(look.stock, *look.back)
    places = [_place(stock, say("analyzer.stock_left", lang, count=view.stock), look, lit=drawing)]
    offered = TAKE in view.legal_moves()
    if offered:
        top = face(view.pile[-1], look.stock, look.lit if move == TAKE else None)
        places.append(_place(top, say("picture.face_up", lang), look, lit=move == TAKE))
    strip = flowed(places, room, look.pad / 2)
    left = sum(wide + look.pad / 2 for wide, _ in places) + look.pad / 2
    strip.put(_public_cards(view, look, lang, room - left), left)
    return strip


def _place(card: Strip, name: str, look: Look, *, lit: bool) -> tuple[float, Strip]:
    wide = max(look.stock, (ems(name) + 0.6) * look.small)
    strip = Strip()
    strip.put(card, (wide - look.stock) / 2)
    if lit:
        strip.put(_tag(name, look, lit=True), (wide - (ems(name) + 0.6) * look.small) / 2, card.height + 3)
    else:
        strip.write(name, wide / 2, card.height + 3 + 0.7 * look.small, look.small, look.chalk, 0.5)
    strip.height = card.height + 3 + 1.4 * look.small
    return wide, strip


def _public_cards(view: View, look: Look, lang: str, room: float) -> Strip:
    offered = TAKE in view.legal_moves()  # The upcard then shows which end is the top.
    notes = [say("picture.oldest_first", lang)] * (len(view.pile) > 1 and not offered)
    notes += [say("picture.his_are_marked", lang)] * bool(view.opponent_threw)
    unlisted = "picture.more_unlisted" if view.pile else "picture.all_unlisted"
    notes += [say(unlisted, lang, count=view.forgotten)] * (view.forgotten > 0)
    notes += [say("analyzer.nothing", lang)] * (not notes and not view.pile)
    name, said = say("analyzer.zone_pile", lang), say("picture.comma", lang).join(notes)
    label = say("analyzer.labelled", lang, label=name, value=said) if notes else name
    rows = [
        *prose(label, room, look.small, look.chalk),
        Strip(1.5),
        _chips(view.pile, look, room, view.opponent_threw),
    ]
    if offered and len(view.pile) + view.forgotten == 1:
        rows = []  # The one card is already shown, as the upcard.
    if view.opponent_has:
        whose = stacked(prose(say("analyzer.zone_opponent_has", lang), room, look.small, look.chalk))
        wide, known = ems(whose.labels[0].text) * look.small + 4, Strip()
        beside = wide + len(view.opponent_has) * (look.chip + 2) <= room
        known.put(whose, 0, (1.5 * look.chip - whose.height) / 2 * beside)
        known.put(_chips(view.opponent_has, look, room), wide * beside, 0 if beside else whose.height)
        rows += [Strip(look.pad / 2), known]
    return stacked(rows)


def _chips(cards: Sequence[Card], look: Look, room: float, marked: Sequence[Card] = ()) -> Strip:
    """A card that is `marked` stands on a bar, which touches it so as not to seem part of the next row."""
    chips = [chip(card, look.chip) for card in cards]
    for card, strip in zip(cards, chips, strict=True):
        if card in marked:
            bar = look.chip / 5
            strip.shapes.insert(
                0, Shape(rounded(0, 2 * bar, look.chip, strip.height - bar, bar), look.accent)
            )
            strip.height += bar + 1
    return flowed([(look.chip, each) for each in chips], room, 2)


def _tag(text: str, look: Look, *, lit: bool) -> Strip:
    wide, high = (ems(text) + 0.6) * look.small, 1.4 * look.small
    strip = Strip(high, [Shape(rounded(0, 0, wide, high, high / 4), look.accent if lit else look.pill)])
    strip.write(text, wide / 2, high / 2, look.small, look.on_accent if lit else look.chalk, 0.5)
    return strip
