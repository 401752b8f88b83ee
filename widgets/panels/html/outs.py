"""Outs: the totals, and then each combination."""

from markupsafe import Markup

from gin_core.analysis.outs import Chance, Combination, Out, Outs
from gin_core.message import Message
from gin_core.reasons.outs import chance_of, outs_goals, outs_headline, outs_notes
from gin_core.reasons.position import after_discard
from gin_core.text import Key
from gin_widgets.kit.markup import box, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import captioned, cards_html

_MARKS = {"live": None, "top": "good", "pile": "dim", "opponent": "bad"}
_SHOWN = 5  # combinations


def outs_html(outs: Outs, lang: str) -> Markup:
    return box(
        "findings",
        _summary(Pen(lang), outs, *after_discard(outs.discard, named=True)),
        outs_details_html(outs, lang),
    )


def outs_brief_html(outs: Outs, lang: str) -> Markup:
    """Return the count and the cards alone, without naming the discard that they assume."""
    summary = _summary(Pen(lang), outs, *after_discard(outs.discard, named=False))
    cards = [out.card for out in outs.to_meld.outs if out.place == "live"] if outs.draws else []
    return box("findings is-brief", summary, cards_html(cards) if cards else "")


def _summary(pen: Pen, outs: Outs, *first: Message) -> Markup:
    return box("summary", pen.lead(outs_headline(outs)), pen.body(*first, *outs_notes(outs)))


def outs_details_html(outs: Outs, lang: str) -> Markup:
    pen = Pen(lang)
    goals = [_row(pen, pen(name), "", chance, outs.draws) for name, chance in outs_goals(outs)]
    dead, key = outs.dead, Key("analyzer.outs_key" if outs.to_gin else "analyzer.outs_key_few")
    held = [
        _combination(pen, each, outs) for each in sorted(outs.combinations, key=lambda each: each not in dead)
    ]
    if len(rest := held[_SHOWN:]) > 1:
        held[_SHOWN:] = [pen.folded(Message("analyzer.more_combinations", count=len(rest)), *rest)]
    return box(
        "findings",
        box(
            "pair",
            pen.section(Key("analyzer.by_goal"), *goals),
            pen.section(Key("analyzer.by_combination"), *held) if held else "",
        ),
        pen.note(key, Key("analyzer.outs_sampled" if outs.sampled else "analyzer.outs_uniform")),
    )


def _combination(pen: Pen, combination: Combination, outs: Outs) -> Markup:
    name = pen(Key(f"analyzer.kind_{combination.kind}"))
    if combination in outs.dead:
        name += " " + tag("span", pen(Key("analyzer.dead")), class_="gin-flag")
    cards = cards_html(combination.cards) + tag("span", class_="gin-arrow", aria_hidden="true")
    return _row(pen, name, cards, combination.chance, outs.draws)


def _row(pen: Pen, name: str, held: str, chance: Chance, draws: int) -> Markup:
    heading = box("between", tag("b", name), tag("span", pen(chance_of(chance, draws))))
    cards = box("cards", held, *(_out(pen, out) for out in chance.outs)) if chance.outs else ""
    return box("entry", heading, cards)


def _out(pen: Pen, out: Out) -> Markup:
    caption = pen(Message(f"analyzer.place_{out.place}", saves=out.saves))
    return captioned(out.card, "0" if out.place == "live" and not out.saves else caption, _MARKS[out.place])
