"""What is written down beside the table: the cards seen, the log, the score sheet and the deck."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup

from gin_core.message import Message
from gin_core.rules.cards import DECK, HAND_SIZE
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.moves import Action
from gin_core.rules.view import ME, OPPONENT, View
from gin_core.text import Key
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import box, muted, table_html, tag
from gin_widgets.kit.pen import Pen, Sentence
from gin_widgets.table.chips import cards_html
from gin_widgets.table.staging import NAMES, turn_message, turns

STYLE = Path(__file__).with_name("notes.css")


def seen_html(pen: Pen, view: View) -> Markup:
    """Return the cards that the opponent is known to hold, and the whole pile."""
    held = cards_html(view.opponent_has) if view.opponent_has else remark_html(pen, Key("play.none_known"))
    pile = cards_html(view.pile, dict.fromkeys(view.opponent_threw, "theirs"))
    return _section(pen, Key("play.known"), held) + _section(
        pen,
        Key("play.pile"),
        pile if view.pile else remark_html(pen, Key("play.pile_empty")),
        Key("play.pile_key"),
    )


def remark_html(pen: Pen, key: Key) -> Markup:
    """Return a sentence to stand where cards are not shown."""
    return muted(pen.plain(key))


def log_html(pen: Pen, view: View) -> Markup:
    """Return the deal's turns, the latest first."""
    lines = [(turn[0].seat, turn_message(turn, NAMES[turn[0].seat])) for turn in turns(view.history or ())]
    lines.insert(0, (ME, Message("play.dealt", name=NAMES[view.dealer], card=view.upcard)))
    items = (tag("li", pen(line), class_=f"is-seat-{seat}") for seat, line in reversed(lines))
    return tag("ol", *items, class_="gin-log gin-scroll", tabindex=0, aria_label=pen.plain(Key("play.log")))


def sheet_html(context: Context, match: Match, rival: Message | str | None = None) -> Markup:
    """Return a line for each deal, and the totals."""
    say, word = partial(context.say, rival=rival), Pen(context.lang, rival).plain
    rows: list[Sequence[str]] = []
    for number, deal in enumerate(match.deals, 1):
        result = deal.result
        winner = NAMES[result.winner or ME] if result else None
        ending = say(f"play.ended_{result.ending}", name=winner) if result else say("play.in_play")
        points = [
            f"+{result.points_for(seat)}" if result and result.winner == seat else ""
            for seat in (ME, OPPONENT)
        ]
        rows.append([str(number), word(NAMES[deal.dealer]), ending, *points])
    rows.append(_total_row(say("play.total"), match.scores))
    if (tally := match.tally) and match.variant.plays_for_margin:
        for bonus in ("box_bonus", "game_bonus"):
            if any(added := [getattr(each, bonus) for each in tally]):
                rows.append(["", "", say(f"house.{bonus}"), *(f"+{n}" * (n > 0) for n in added)])
        rows.append(_total_row(say("house.final"), (each.total for each in tally)))
    head = [say("play.deal"), say("play.dealer"), say("play.ending"), *map(word, NAMES)]
    return box("score-sheet", table_html(head, rows))


def _total_row(label: str, totals: Iterable[int]) -> list[str]:
    return ["", "", *(tag("b", str(cell)) for cell in (label, *totals))]


def deck_html(pen: Pen, deal: Deal) -> Markup:
    """Return a finished deal's cards as they were dealt and drawn."""
    start = deal.rewound()
    drawers = [event.seat for event in deal.table.history if event.action == Action.DRAW]
    marks = dict.fromkeys(deal.stock, "dim")
    marks |= {card: "theirs" for card, seat in zip(start.stock, drawers, strict=False) if seat == OPPONENT}
    stock = Message("play.deck_stock", count=len(DECK) - 2 * HAND_SIZE - 1)
    return (
        _section(pen, Key("play.deck_mine"), cards_html(sorted(start.hands[ME])))
        + _section(pen, Key("play.deck_theirs"), cards_html(sorted(start.hands[OPPONENT])))
        + _section(pen, Key("play.deck_upcard"), cards_html([deal.table.upcard]))
        + _section(pen, stock, cards_html(start.stock, marks), Key("play.deck_key"))
    )


def _section(pen: Pen, title: Sentence, cards: Markup, legend: Key | None = None) -> Markup:
    heading = tag("h3", pen.plain(title), class_="gin-heading"), remark_html(pen, legend) if legend else ""
    return box("cards-note", tag("div", *heading), tag("div", cards))
