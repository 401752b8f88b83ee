"""The opponent's likely cards and deadwood, and the risk in each discard."""

from collections.abc import Iterable
from html import escape

from gin_core.analysis.reading import Danger, OpponentRead
from gin_core.message import Message
from gin_core.reasons.reading import (
    danger_reason,
    deadwood_bands,
    reading_basis,
    reading_headline,
    reading_notes,
)
from gin_core.rules.cards import DECK, SUIT_SIGNS, Card
from gin_core.rules.melds import arrange
from gin_widgets.kit.markup import cards_html

from .parts import Pen, box, meter, percent

_SIGNS = {"hand": "●", "pile": "×", "opponent_has": "✓"}
_SHADES = (0.08, 0.18, 0.32, 0.5)  # the chances at which a cell turns a shade darker


def reading_html(read: OpponentRead, lang: str) -> str:
    pen = Pen(lang)
    loose = arrange(read.view.hand).loose
    melded = [danger for danger in read.dangers if danger.card not in loose]
    risks = _dangers(pen, (danger for danger in read.dangers if danger.card in loose))
    if melded:
        risks += pen.folded(Message("analyzer.read_melded", count=len(melded)), _dangers(pen, melded))
    bands = [
        box("band", f"<span>{pen(name)}</span>", meter(share), f"<span>{percent(share)}</span>")
        for name, share in deadwood_bands(read)
    ]
    return box(
        "findings",
        box("summary", pen.lead(reading_headline(read)), pen.body(*reading_notes(read))),
        pen.section("analyzer.read_map", _map(pen, read), _key(pen)),
        box("pair", pen.section("analyzer.read_dangers", risks), pen.section("analyzer.read_spread", *bands)),
        pen.note(reading_basis(read)),
    )


def _map(pen: Pen, read: OpponentRead) -> str:
    ranks = "".join(f'<th scope="col">{card.rank_label}</th>' for card in DECK if card.suit == "s")
    rows = [f"<tr><td></td>{ranks}</tr>"]
    for suit in "shcd":
        cells = "".join(_cell(pen, read, card) for card in DECK if card.suit == suit)
        rows.append(f'<tr><th scope="row" class="is-{suit}">{SUIT_SIGNS[suit]}</th>{cells}</tr>')
    return f'<table class="gin-map">{"".join(rows)}</table>'


def _cell(pen: Pen, read: OpponentRead, card: Card) -> str:
    zone = next((zone for zone in _SIGNS if card in getattr(read.view, zone)), None)
    if zone:
        kind, sign, meaning = zone, _SIGNS[zone], escape(pen.plain(f"analyzer.map_{zone}"))
    else:
        chance = read.holds[card]
        kind = f"shade{sum(chance >= shade for shade in _SHADES)}"
        sign, meaning = str(min(99, round(100 * chance))), percent(chance)
    return f'<td class="is-{kind}" title="{card.pretty} {meaning}">{sign}</td>'


def _key(pen: Pen) -> str:
    keys = [("shade2", "%", "chance"), *((zone, sign, zone) for zone, sign in _SIGNS.items())]
    return box(
        "map-key",
        *(
            f'<span><i class="is-{kind}">{sign}</i>{pen(f"analyzer.map_{name}")}</span>'
            for kind, sign, name in keys
        ),
    )


def _dangers(pen: Pen, dangers: Iterable[Danger]) -> str:
    return "".join(
        box(
            "danger",
            cards_html([danger.card]),
            f'<span class="gin-muted">{pen(danger_reason(danger))}</span>',
            f"<b>{percent(danger.risk)}</b>",
            meter(danger.risk, "bad"),
        )
        for danger in dangers
    )
