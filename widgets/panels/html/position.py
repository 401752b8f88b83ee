"""A position, and a settled knock, as small cards."""

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.position import position_facts
from gin_core.reasons.settlement import showdown_lines
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.melds import Arrangement, arrange
from gin_core.rules.showdown import Showdown
from gin_core.rules.view import View
from gin_core.text import Key
from gin_widgets.kit.markup import box, muted, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import cards_html, spread_html


def position_html(view: View, lang: str) -> Markup:
    pen, best = Pen(lang), arrange(view.hand)
    facts = box("facts", *(tag("span", pen(fact)) for fact in position_facts(view)))
    hand = spread_html(best.melds, best.loose, {view.just_took: "drawn"} if view.just_took else None)
    return box("zones", facts, _zone(pen(Key("analyzer.zone_hand")), hand), public_cards_html(view, lang))


def public_cards_html(view: View, lang: str, rival: Message | str | None = None) -> Markup:
    """Return the pile, with the opponent's discards marked, and the cards that he is known to hold."""
    pen = Pen(lang, rival)
    forgotten = view.forgotten > 0 and len(view.hand) >= HAND_SIZE  # A hand may still be half picked.
    notes = [pen(Key("analyzer.pile_key"))] if view.opponent_threw else []
    notes += [pen(Message("analyzer.forgotten", count=view.forgotten))] if forgotten else []
    pile = _cards(pen, view.pile, view.opponent_threw) if view.pile or not notes else Markup()
    pile += tag("p", Markup(" · ").join(notes), class_="gin-muted") if notes else ""
    known = _zone(pen(Key("analyzer.zone_opponent_has")), _cards(pen, view.opponent_has, ()))
    return box("zones", _zone(pen(Key("analyzer.zone_pile")), pile), known if view.opponent_has else "")


def showdown_html(showdown: Showdown, lang: str) -> Markup:
    pen = Pen(lang)
    first, *rest = showdown_lines(
        showdown, Message("analyzer.zone_knocker"), Message("analyzer.zone_defender")
    )
    marks = {layoff.card: "layoff" for layoff in showdown.layoffs}

    def side(name: str, shown: Arrangement) -> Markup:
        count = pen(Message("table.deadwood", deadwood=shown.deadwood))
        heading = box("between", tag("span", pen(Key(f"analyzer.zone_{name}"))), tag("b", count))
        return box("way", heading, spread_html(shown.melds, shown.loose, marks))

    sides = (
        side("knocker", showdown.knocker_with_layoffs),
        side("defender", showdown.defender),
    )
    return box("findings", box("summary", pen.lead(first), *map(pen.body, rest)), box("pair", *sides))


def _cards(pen: Pen, cards: tuple[Card, ...], marked: tuple[Card, ...]) -> Markup:
    return cards_html(cards, dict.fromkeys(marked, "theirs")) if cards else pen(Key("analyzer.nothing"))


def _zone(name: str, content: str) -> Markup:
    return box("zone", muted(name), tag("div", content))
