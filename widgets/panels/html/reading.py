"""The opponent's likely cards and deadwood, and the risk in each discard."""

from collections.abc import Iterable

from markupsafe import Markup

from gin_core.analysis.reading import Danger, OpponentRead
from gin_core.message import Message
from gin_core.reasons.reading import (
    danger_reason,
    deadwood_bands,
    likely_cards,
    reading_basis,
    reading_headline,
    reading_notes,
)
from gin_core.rules.cards import DECK, SUIT_SIGNS, Card
from gin_core.rules.melds import arrange
from gin_core.text import Key
from gin_core.text.numbers import percent
from gin_widgets.kit.markup import box, concat, meter, muted, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import cards_html

_SIGNS = {"hand": "●", "pile": "×", "opponent_has": "✓"}
_SHADES = (0.08, 0.18, 0.32, 0.5)  # the chances at which a cell turns a shade darker


def reading_html(read: OpponentRead, lang: str) -> Markup:
    pen = Pen(lang)
    loose = arrange(read.view.hand).loose
    melded = [danger for danger in read.dangers if danger.card not in loose]
    risks = _dangers(pen, (danger for danger in read.dangers if danger.card in loose))
    if melded:
        risks += pen.folded(Message("analyzer.read_melded", count=len(melded)), _dangers(pen, melded))
    bands = [
        box("band", tag("span", pen(name)), meter(share), tag("span", percent(share)))
        for name, share in deadwood_bands(read)
    ]
    return box(
        "findings",
        box("summary", pen.lead(reading_headline(read)), pen.body(*reading_notes(read))),
        pen.section(Key("clues.title"), pen.paragraphs(likely_cards(read))),
        pen.section(Key("analyzer.read_map"), _map(pen, read), _key(pen)),
        box(
            "part",
            pen.folded(Key("analyzer.read_dangers"), risks),
            pen.folded(Key("analyzer.read_spread"), *bands),
        ),
        pen.note(reading_basis(read)),
    )


def _map(pen: Pen, read: OpponentRead) -> Markup:
    ranks = (tag("th", card.rank_label, scope="col") for card in DECK if card.suit == "s")
    rows = [tag("tr", tag("td"), *ranks)]
    for suit in "shcd":
        cells = (_cell(pen, read, card) for card in DECK if card.suit == suit)
        rows.append(tag("tr", tag("th", SUIT_SIGNS[suit], scope="row", class_=f"is-{suit}"), *cells))
    return tag("table", *rows, class_="gin-map")


def _cell(pen: Pen, read: OpponentRead, card: Card) -> Markup:
    zone = next((zone for zone in _SIGNS if card in getattr(read.view, zone)), None)
    if zone:
        kind, sign, meaning = zone, _SIGNS[zone], pen.plain(Key(f"analyzer.map_{zone}"))
    else:
        chance = read.holds[card]
        kind = f"shade{sum(chance >= shade for shade in _SHADES)}"
        sign, meaning = str(min(99, round(100 * chance))), percent(chance)
    return tag("td", sign, class_=f"is-{kind}", title=f"{card.pretty} {meaning}")


def _key(pen: Pen) -> Markup:
    keys = [("shade2", "%", "chance"), *((zone, sign, zone) for zone, sign in _SIGNS.items())]
    return box(
        "map-key",
        *(
            tag("span", tag("i", sign, class_=f"is-{kind}"), pen(Key(f"analyzer.map_{name}")))
            for kind, sign, name in keys
        ),
    )


def _dangers(pen: Pen, dangers: Iterable[Danger]) -> Markup:
    return concat(
        box(
            "danger",
            cards_html([danger.card]),
            muted(pen(danger_reason(danger))),
            tag("b", percent(danger.risk)),
            meter(danger.risk, "bad"),
        )
        for danger in dangers
    )
