"""The best arrangement beside its rivals."""

from collections.abc import Iterable

from markupsafe import Markup

from gin_core.analysis.arrangements import MeldChoice
from gin_core.message import Message
from gin_core.reasons.melds import melds_headline, rival_difference
from gin_core.reasons.position import after_discard
from gin_core.rules.cards import Card
from gin_core.rules.melds import Arrangement
from gin_core.text import Key
from gin_widgets.kit.markup import box, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import spread_html


def melds_html(choice: MeldChoice, lang: str, *, named: bool = True) -> Markup:
    pen = Pen(lang)
    contested = {card for rival in choice.rivals for card in rival.contested}
    ways = [box("way is-best", _spread(pen, pen(Key("analyzer.best_spread")), choice.best, contested))]
    for rival in choice.rivals:
        kind = "worse" if rival.extra > 0 else "lower" if rival.extra else "equal"
        title = pen(Message(f"analyzer.way_{kind}", extra=abs(rival.extra)))
        spread = _spread(pen, title, rival.arrangement, rival.contested)
        ways.append(box("way", spread, pen.note(rival_difference(choice, rival))))
    note = pen.note(Key("analyzer.melds_one_each")) if choice.rivals else ""
    summary = box(
        "summary", pen.lead(melds_headline(choice)), pen.body(*after_discard(choice.discard, named=named))
    )
    return box("findings", summary, box("pair", *ways), note)


def arrangement_html(arrangement: Arrangement, lang: str) -> Markup:
    return _spread(Pen(lang), "", arrangement, ())


def _spread(pen: Pen, title: str, arrangement: Arrangement, marked: Iterable[Card]) -> Markup:
    count = pen(Message("table.deadwood", deadwood=arrangement.deadwood))
    cards = spread_html(arrangement.melds, arrangement.loose, dict.fromkeys(marked, "hint"))
    return box("between", tag("span", title), tag("b", count)) + cards
