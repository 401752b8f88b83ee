"""Advice: the answer and one reason, which points at its cards. The rest is folded away."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.comparison import Comparison
from gin_core.reasons.pointing import Pointed, WithOuts
from gin_core.rules.cards import Card
from gin_core.rules.moves import TAKE
from gin_core.text import Key
from gin_core.tutor.advice import Advice
from gin_widgets.kit.markup import box, muted, table_html, tag
from gin_widgets.kit.pen import Pen, Sentence
from gin_widgets.table.chips import cards_html

STYLE = Path(__file__).with_name("reasons.css")


def advice_html(advice: Advice, pen: Pen, *footnotes: Sentence) -> Markup:
    return pen.lead(advice.lead) + reasons_html(advice, pen, *footnotes)


def reasons_html(advice: Advice, pen: Pen, *footnotes: Sentence, more: str = "") -> Markup:
    """Return all that follows the lead. `more` joins what is folded away."""
    items = [tag("li", _with_cards(pen, detail)) for detail in advice.details]
    table = _comparison(pen, advice.comparison) if advice.comparison else ""
    rest = [part for part in (tag("ul", *items) if items else "", table, more) if part]
    fold = pen.folded(Key("felt.details"), *rest) if rest else ""
    label = tag("small", pen(advice.against), class_="gin-against") if advice.against else ""
    foot = box("part gin-afterword", label, fold) if fold or label else ""
    # Lit, a face-up card that should be left would look like the one to take.
    pointed = advice.pointed if advice.best == TAKE else replace(advice.pointed, offered=())
    said = pen.body(*advice.reasons), pointing_html(pointed, pen), foot, pen.note(*footnotes)
    return box("reasons", *said)


def pointing_html(pointed: Pointed, pen: Pen) -> Markup:
    """Return the outs as small cards. While this is on show, its screen's table lights the other cards."""
    lit = *pointed.hand, *pointed.taken, *pointed.dead, *pointed.offered
    point = tag("gin-point", data_cards=" ".join(map(str, lit)), data_taken=bool(pointed.taken))
    if pointed.outs_label is None:
        return point
    return point + _outs_html(pen, pointed.outs, pointed.outs_label)


def _comparison(pen: Pen, comparison: Comparison) -> Markup:
    heads = [pen.plain(Key("analyzer.head_move")), *map(pen.plain, comparison.heads)]
    rows = ([_with_cards(pen, cell) for cell in row] for row in comparison.rows)
    return box("versus", table_html(heads, rows))


def _with_cards(pen: Pen, said: Message) -> Markup:
    if not isinstance(said, WithOuts):
        return pen(said)
    return pen(said.facts["said"]) + _outs_html(pen, said.facts["outs"], said.facts.get("label"))


def _outs_html(pen: Pen, outs: tuple[Card, ...], label: Message | None) -> Markup:
    return box("outs", muted(pen(label)) if label else "", cards_html(outs))
