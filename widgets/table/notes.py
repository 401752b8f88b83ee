"""What is written down beside the table: the cards seen, the log, the score sheet and the deck."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from gin_core.rules.cards import DECK, HAND_SIZE, Card
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.moves import Action
from gin_core.rules.view import ME, OPPONENT, View
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import cards_html, rich, table_html
from gin_widgets.table.staging import NAMES, turn_message, turns

STYLE = Path(__file__).with_name("notes.css")


def seen_html(context: Context, view: View) -> str:
    """Return the cards that 阿林 is known to hold, and the whole pile."""
    say = context.say
    held = cards_html(view.opponent_has) if view.opponent_has else _muted(say("play.none_known"))
    pile = cards_html(view.pile, dict.fromkeys(view.opponent_threw, "theirs"))
    return _section(say("play.known"), held) + _section(
        say("play.pile"), pile if view.pile else _muted(say("play.pile_empty")), say("play.pile_key")
    )


def remark_html(context: Context, key: str) -> str:
    """Return a sentence to stand where cards are not shown."""
    return _muted(context.say(key))


def log_html(context: Context, view: View) -> str:
    """Return the deal's turns, the latest first."""
    lines = [
        (turn[0].seat, context.word(turn_message(turn, NAMES[turn[0].seat])))
        for turn in turns(view.history or ())
    ]
    lines.insert(0, (ME, context.say("play.dealt", name=NAMES[view.dealer], card=view.upcard)))
    items = "".join(f'<li class="is-seat-{seat}">{rich(line)}</li>' for seat, line in reversed(lines))
    return f'<ol class="gin-log gin-scroll" tabindex="0" aria-label="{context.say("play.log")}">{items}</ol>'


def sheet_html(context: Context, match: Match) -> str:
    """Return a line for each deal, and the totals."""
    say = context.say
    rows = []
    for number, deal in enumerate(match.deals, 1):
        result = deal.result
        winner = NAMES[result.winner or ME] if result else None
        ending = say(f"play.ended_{result.ending}", name=winner) if result else say("play.in_play")
        points = [
            f"+{result.points_for(seat)}" if result and result.winner == seat else ""
            for seat in (ME, OPPONENT)
        ]
        cells = [str(number), context.word(NAMES[deal.dealer]), ending, *points]
        rows.append([escape(cell) for cell in cells])
    rows.append(_total_row(say("play.total"), match.scores))
    if (tally := match.tally) and match.variant.plays_for_margin:
        for bonus in ("box_bonus", "game_bonus"):
            if any(added := [getattr(each, bonus) for each in tally]):
                rows.append(["", "", escape(say(f"house.{bonus}")), *(f"+{n}" * (n > 0) for n in added)])
        rows.append(_total_row(say("house.final"), (each.total for each in tally)))
    head = [say(key) for key in ("play.deal", "play.dealer", "play.ending", "table.you", "table.lin")]
    return f'<div class="gin-score-sheet">{table_html(head, rows)}</div>'


def _total_row(label: str, totals: Iterable[int]) -> list[str]:
    return ["", "", *(f"<b>{cell}</b>" for cell in (escape(label), *totals))]


def deck_html(context: Context, deal: Deal) -> str:
    """Return a finished deal's cards as they were dealt and drawn."""
    say, start = context.say, deal.rewound()
    drawers = [event.seat for event in deal.table.history if event.action == Action.DRAW]
    marks = dict.fromkeys(deal.stock, "dim")
    marks |= {card: "theirs" for card, seat in zip(start.stock, drawers, strict=False) if seat == OPPONENT}
    stock = len(DECK) - 2 * HAND_SIZE - 1
    return (
        _section(say("play.deck_mine"), _in_order(start.hands[ME]))
        + _section(say("play.deck_theirs"), _in_order(start.hands[OPPONENT]))
        + _section(say("play.deck_upcard"), cards_html([deal.table.upcard]))
        + _section(say("play.deck_stock", count=stock), cards_html(start.stock, marks), say("play.deck_key"))
    )


def _in_order(cards: Iterable[Card]) -> str:
    return cards_html(sorted(cards))


def _muted(text: str) -> str:
    return f'<span class="gin-muted">{escape(text)}</span>'


def _section(title: str, html: str, key: str = "") -> str:
    heading = f'<h3 class="gin-heading">{escape(title)}</h3>{_muted(key) if key else ""}'
    return f'<div class="gin-cards-note"><div>{heading}</div><div>{html}</div></div>'
