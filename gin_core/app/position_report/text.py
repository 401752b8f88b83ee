"""A report as text for a terminal: each topic's sentence first, and then its numbers."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wcwidth import wcswidth

from gin_core.analysis.arrangements import MeldChoice
from gin_core.analysis.outs import Chance, Outs
from gin_core.analysis.reading import OpponentRead, invited_layoffs
from gin_core.analysis.results import KnockOrWait, Ranking
from gin_core.message import Message
from gin_core.reasons import knock, melds, moves, reading, styles
from gin_core.reasons.goal import worth
from gin_core.reasons.names import knock_topic, move_name, way_name
from gin_core.reasons.outs import chance_of, outs_goals, outs_headline, outs_notes
from gin_core.reasons.position import after_discard, position_facts
from gin_core.reasons.rivals import worth_weighing
from gin_core.rules.cards import DECK, SUIT_SIGNS, Card, pretty
from gin_core.rules.melds import Arrangement, arrange
from gin_core.rules.view import View
from gin_core.text import say, word
from gin_core.text.numbers import percent, signed
from gin_core.tutor.advice import level_notes, on_knock, on_moves
from gin_core.tutor.grading import passes_after_all

from .report import Report

Lines = Iterator[Message | str]


def as_text(report: Report, lang: str, *, chart: Path | None = None) -> str:
    topics = {
        "knock": _knock(report.plans, lang) if report.plans else iter([knock.why_no_knock(report.view)]),
        "moves": report.analysis and _moves(report.analysis, lang, report.seed),
        "melds": _melds(report.melds, lang),
        "outs": _outs(report.outs, lang),
        "reading": report.read and _reading(report.read, lang),
    }
    blocks = [_block(_position(report.view, lang), lang)]
    for topic, lines in topics.items():
        if lines:
            title = knock_topic(report.view.variant) if topic == "knock" else f"analyzer.topic_{topic}"
            blocks.append(f"== {say(title, lang)} ==\n{_block(lines, lang)}")
    if chart:
        blocks.append(say("analyzer.chart_saved", lang, path=str(chart)))
    return "\n\n".join(blocks)


def _block(lines: Lines, lang: str) -> str:
    return "\n".join(line if isinstance(line, str) else word(line, lang) for line in lines)


def _labelled(label: Message, value: object) -> Message:
    return Message("analyzer.labelled", label=label, value=value)


def _spread(arrangement: Arrangement) -> str:
    return " ".join([*(f"[{pretty(meld)}]" for meld in arrangement.melds), pretty(arrangement.loose)]).strip()


def _columns(rows: Iterable[Sequence[Message | str]], lang: str) -> list[str]:
    """Return the rows indented and lined up, allowing for the double width of Chinese."""
    cells = [[cell if isinstance(cell, str) else word(cell, lang) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    return [
        "".join(
            f"  {cell}{' ' * (width - wcswidth(cell))}" for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    ]


def _position(view: View, lang: str) -> Lines:
    yield _labelled(Message("analyzer.zone_hand"), _spread(arrange(view.hand)))
    for zone in ("just_took", "pile", "opponent_has"):
        if cards := getattr(view, zone):
            yield _labelled(Message(f"analyzer.zone_{zone}"), cards)
    if view.upcard:
        yield _labelled(Message("position.upcard"), view.upcard)
    elif view.variant.uses_upcard:
        yield Message("position.upcard_unknown")
    yield " · ".join(word(fact, lang) for fact in position_facts(view))


def _knock(result: KnockOrWait, lang: str) -> Lines:
    yield from on_knock(result).in_words(detail=True)
    if styles.differ(result):
        yield " · ".join(word(each, lang) for each in styles.verdicts(result))
    names, plans = zip(*knock.distinct_plans(result), strict=True)
    rows: list[list[Message | str]] = [
        ["", *names],
        ["", *(move_name(result.view, plan.move) for plan in plans)],
        [Message("knock.head_points"), *(f"{signed(plan.points)} ± {2 * plan.error:.1f}" for plan in plans)],
        [Message("knock.head_match"), *(f"{plan.match_win:.1%}" for plan in plans)],
    ]
    if result.view.variant.plays_for_margin:
        rows.append(
            [Message("knock.head_match_margin"), *(signed(worth(result.view, plan)) for plan in plans)]
        )
    for ending in knock.endings(result.view):
        rows.append([Message(f"knock.ending_{ending}"), *(percent(plan.outcomes[ending]) for plan in plans)])
    yield from _columns(rows, lang)
    yield from knock.plans_explained(result)
    yield from knock.race_numbers(result)
    if risks := invited_layoffs(result):
        yield _labelled(Message("knock.layoffs"), "")
        fits = [
            " ".join(f"{card.pretty} ({percent(share)})" for card, share in risk.cards.items())
            for risk in risks
        ]
        yield from _columns(
            (
                (pretty(risk.meld), fit, reading.layoff_chance(risk))
                for risk, fit in zip(risks, fits, strict=True)
            ),
            lang,
        )
    yield from knock.basis(result)


def _moves(ranking: Ranking, lang: str, seed: int) -> Lines:
    view, weighed = ranking.view, worth_weighing(ranking)
    # Where a knock is legal, the verdict above has given the details.
    yield from on_moves(ranking).in_words(detail=not view.can_knock)
    yield from level_notes(ranking, ranking.opponent)
    yield moves.moves_worth(ranking)
    heads = [Message(key) for key in ("analyzer.head_move", "knock.head_points", "analyzer.head_loss")]
    listed = [*weighed, *(each for each in ranking.candidates if each not in weighed)]
    if seed == 0:  # Grades are against the move that this seed recommends.
        listed = [each.as_close() if passes_after_all(ranking, each.move) else each for each in listed]
    rows = [
        (
            move_name(view, each.move),
            signed(each.points),
            moves.move_loss(ranking, each),
            way_name(view, each) or "",
        )
        for each in listed
    ]
    head, *lines = _columns([[*heads, ""], *rows], lang)
    yield head
    for place, (line, each) in enumerate(zip(lines, listed, strict=True)):
        yield line
        if place < len(weighed) and (reason := moves.row_reason(ranking, each)):
            yield f"      {word(reason, lang)}"
    yield moves.moves_basis(ranking)


def _melds(choice: MeldChoice, lang: str) -> Lines:
    yield melds.melds_headline(choice)
    yield from after_discard(choice.discard)
    ways = [(choice.best, Message("analyzer.best_spread"))]
    ways += [(rival.arrangement, melds.rival_difference(choice, rival)) for rival in choice.rivals]
    yield from _columns(
        ((_spread(way), Message("table.deadwood", deadwood=way.deadwood), note) for way, note in ways), lang
    )


def _outs(outs: Outs, lang: str) -> Lines:
    def entry(name: Message, cards: str, chance: Chance) -> Lines:
        label = Message("table.name", name=f"{word(name, lang)} {cards}".strip())
        yield f"  {word(_labelled(label, chance_of(chance, outs.draws)), lang)}"
        each = [say(f"analyzer.out_{out.place}", lang, card=out.card, saves=out.saves) for out in chance.outs]
        if each:
            yield f"      {' '.join(each)}"

    yield outs_headline(outs)
    yield from after_discard(outs.discard)
    yield from outs_notes(outs)
    for name, chance in outs_goals(outs):
        yield from entry(name, "", chance)
    for held in outs.combinations:
        yield from entry(Message(f"analyzer.kind_{held.kind}"), pretty(held.cards), held.chance)


def _reading(read: OpponentRead, lang: str) -> Lines:
    def cell(card: Card) -> str:
        known = {"●": read.view.hand, "×": read.view.pile, "√": read.view.opponent_has}
        sign = next((sign for sign, cards in known.items() if card in cards), None)
        return sign or str(min(99, round(100 * read.holds[card])))

    yield reading.reading_headline(read)
    yield from reading.reading_notes(read)
    yield from reading.likely_cards(read)
    yield "   " + "".join(f"{card.rank_label:>4}" for card in DECK if card.suit == "s")
    for suit in "shcd":
        yield f"  {SUIT_SIGNS[suit]}" + "".join(f"{cell(card):>4}" for card in DECK if card.suit == suit)
    yield Message("analyzer.map_key")
    yield _labelled(Message("analyzer.read_dangers"), "")
    yield from _columns(
        ((each.card.pretty, percent(each.risk), reading.danger_reason(each)) for each in read.dangers), lang
    )
    yield reading.reading_basis(read)
