"""Ready scenes for a position and for a settlement. Adjust one with `dataclasses.replace`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from gin_core.analysis.prospects import has_big_gin
from gin_core.message import GinError, Message
from gin_core.reasons.names import by_limit
from gin_core.reasons.settlement import Names, result_lines
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.deal import Deal
from gin_core.rules.melds import Arrangement, arrange, deadwood
from gin_core.rules.moves import DRAW, TAKE, Action, IllegalMove, Move, Phase
from gin_core.rules.table import LAST_STOCK, Event
from gin_core.rules.view import ME, OPPONENT, View
from gin_core.text import Key
from gin_widgets.kit.context import Text
from gin_widgets.table.scene import Control, Count, Hand, Scene, Sheet

NAMES = (Message("table.you"), Message("table.rival"))  # the viewer's, and the opponent's


def view_scene(
    view: View, *, drawn: Card | None = None, playable: bool = True, names: Names = NAMES
) -> Scene:
    """Return what one seat sees. If `playable`, it has a prompt and the controls for a move."""
    drawn = drawn or view.just_took
    theirs = not view.my_turn and view.phase != Phase.OVER
    return Scene(
        hand=replace(_grouped(view), name=_name(names[ME]), dealer=view.dealer == ME, on_turn=view.my_turn),
        opponent=Hand(
            hidden=view.opponent_cards,
            known=view.opponent_has,
            name=_name(names[OPPONENT]),
            dealer=view.dealer == OPPONENT,
            on_turn=theirs,
        ),
        stock=view.stock,
        pile=view.pile,
        marks={drawn: "drawn"} if drawn else {},
        clickable=view.hand if playable and view.my_turn and view.phase == Phase.DISCARD else (),
        sortable=playable,
        counts=counts_of(view),
        score=_score(view, view.scores, names),
        badges=limit_badges(view),
        caption=_last_turn(view.history or (), names[OPPONENT]),
        prompt=_prompt(view, names[OPPONENT]) if playable else None,
        controls=move_controls(view) if playable else (),
    )


def counts_of(view: View) -> dict[Card | None, Count]:
    """Return the hand's count for each card that could be selected, and under None for no selection."""
    if (plain := view.plain_discard) is None:
        return {None: Count(arrange(view.hand))}
    counts = {card: Count(arrange(view.without(card)), card) for card in view.without(view.just_took)}
    return dict([(None, counts[plain]), *counts.items()])


def move_controls(view: View) -> tuple[Control, ...]:
    """Return the buttons for this part of the turn, each with the reason when it cannot be used."""
    if view.phase == Phase.OFFER:
        refusal = _refusal(view, TAKE)
        return (
            Control("take", Key("table.take_upcard"), refusal=refusal, key="t"),
            Control("pass", Key("table.pass"), refusal=refusal, key="p"),
        )
    if view.phase != Phase.DISCARD or not view.my_turn:
        return (
            Control("draw", Key("table.draw"), "primary", refusal=_refusal(view, DRAW), key="s"),
            Control("take", Key("table.take"), refusal=_refusal(view, TAKE), key="t"),
        )
    discards: dict[Card, Text] = {}
    knocks: dict[Card, Text] = {}
    gins: dict[Card, Text] = {}
    for card in view.hand:
        left = deadwood(view.without(card))
        if refusal := _refusal(view, Move(Action.DISCARD, card)):
            discards[card] = knocks[card] = gins[card] = refusal
        elif left:
            gins[card] = Message("table.not_gin", card=card, deadwood=left)
            if refusal := _refusal(view, Move(Action.KNOCK, card)):
                knocks[card] = refusal
    has_gin = len(gins) < len(view.hand)
    controls = (
        Control(
            "discard",
            Key("table.discard"),
            "plain" if view.can_knock else "primary",  # With a real choice, a gold button reads as advice.
            True,
            card_refusals=discards,
            key="d",
        ),
        Control("knock", Key("table.knock"), "plain", True, card_refusals=knocks, key="k"),
        Control(
            "gin", Key("table.gin"), "primary" if has_gin else "plain", True, card_refusals=gins, key="g"
        ),
    )
    return tuple(each for each in controls if each.id != "knock" or not view.variant.gin_only)


def with_why_not(scene: Scene, view: View, kind: Literal["minor", "aside"] = "minor") -> Scene:
    """Where a discard is due, let any card be selected and asked about, with the intent "why_not"."""
    if not (view.my_turn and view.phase == Phase.DISCARD):
        return scene
    took = view.just_took
    refusals: dict[Card, Text] = {took: Message("rules.just_taken", card=took)} if took else {}
    ask = Control("why_not", Key("coach.why_not"), kind, True, card_refusals=refusals, key="y")
    return replace(scene, clickable=view.hand, controls=(*scene.controls, ask))


def settlement_scene(deal: Deal, *, names: Names = NAMES) -> Scene:
    """Return a finished deal from seat 0: both hands, each layoff on its meld, and the arithmetic."""
    result, view = deal.result, deal.view(ME)
    if result is None:
        raise GinError("rules.deal_not_over")
    plates = [{"name": _name(names[side]), "dealer": view.dealer == side} for side in (ME, OPPONENT)]
    # A deal that was scored otherwise was not laid out as its showdown is.
    points, showdown = result.points_for(ME), None if result.scored else result.showdown
    if showdown:
        spreads = showdown.knocker_with_layoffs, showdown.defender
        rows = [_shown(spreads[side != result.knocker], plates[side]) for side in (ME, OPPONENT)]
    else:
        hands = zip(deal.hands, plates, strict=True)
        rows = [Hand.arranged(hand, hidden=max(0, HAND_SIZE - len(hand)), **plate) for hand, plate in hands]
    if result.knocker is None:
        why = "table.void_stock" if view.stock <= LAST_STOCK else "table.void_discards"
        sheet = Sheet(Key("table.void"), (Message(by_limit(view, why)), Key("table.void_next")))
    else:
        title, *lines = result_lines(deal, names)
        sheet = Sheet(title, lines, "good" if result.winner == ME else "bad")
    layoffs = [layoff.card for layoff in showdown.layoffs] if showdown else []
    scores = view.scores[ME] + max(points, 0), view.scores[OPPONENT] + max(-points, 0)
    return Scene(
        hand=rows[ME],
        opponent=rows[OPPONENT],
        marks=dict.fromkeys(layoffs, "layoff"),
        layoffs=layoffs,
        score=_score(view, scores, names),
        badges=limit_badges(view),
        sheet=sheet,
    )


def _grouped(view: View) -> Hand:
    """Group the hand so that it agrees with its count, which with eleven cards assumes the best discard."""
    whole = Hand.arranged(view.hand)
    if (discard := view.plain_discard) is None:
        return whole
    kept = arrange(view.without(discard))
    if sum(card.points for card in whole.loose if card != discard) == kept.deadwood:
        return whole
    return Hand(melds=kept.melds, loose=sorted((*kept.loose, discard)))


def _refusal(view: View, move: Move) -> GinError | None:
    try:
        view.check(move)
    except IllegalMove as refusal:
        return refusal
    return None


def _name(name: Message | str) -> Message:
    return Message("table.name", name=name)


def _score(view: View, scores: tuple[int, int], names: Names) -> Message:
    facts = {"me": names[ME], "mine": scores[ME], "them": names[OPPONENT], "theirs": scores[OPPONENT]}
    return Message("table.score", target=view.variant.target, **facts)


def limit_badges(view: View) -> list[Text]:
    limit = Message("table.limit" if view.knock_limit else "table.gin_only", limit=view.knock_limit)
    return [limit, Key("table.doubled")] if view.multiplier > 1 else [limit]


def _prompt(view: View, rival: Message | str) -> Text:
    if not view.my_turn:
        return Message("table.their_turn", rival=rival)
    if view.phase == Phase.OFFER:
        return Message("table.prompt_offer", card=view.pile[-1])
    if view.phase == Phase.STOCK_ONLY or (view.phase == Phase.DRAW and not view.pile):
        return Key("table.prompt_stock_only")
    if view.phase == Phase.DRAW:
        last = view.stock == LAST_STOCK + 1
        return Message("table.prompt_last_draw" if last else "table.prompt_draw", card=view.pile[-1])
    if view.least_deadwood == 0:
        return Key("table.prompt_big_gin" if has_big_gin(view) else "table.prompt_gin")
    if view.stock <= LAST_STOCK:
        return Key("table.prompt_last_knock" if view.can_knock else "table.prompt_last_discard")
    return Key("table.prompt_knock" if view.can_knock else "table.prompt_discard")


def turn_message(events: Sequence[Event], name: Message | str) -> Message:
    """Return a sentence for one player's turn so far: a pass, or a draw or take and perhaps what followed."""
    first, last = events[0], events[-1]
    key = f"table.did_{first.action}" + (f"_{last.action}" if len(events) > 1 else "")
    key += "_unseen" * (len(events) > 1 and last.card is None)
    return Message(key, name=name, taken=first.card, thrown=last.card)


def turns(history: Sequence[Event]) -> list[list[Event]]:
    """Return the events in turns."""
    grouped: list[list[Event]] = []
    for event in history:
        if event.action in (Action.DISCARD, Action.KNOCK) and grouped:
            grouped[-1].append(event)
        else:
            grouped.append([event])
    return grouped


def _last_turn(history: Sequence[Event], name: Message | str) -> Message | None:
    theirs = [turn for turn in turns(history)[-2:] if turn[0].seat == OPPONENT]
    return turn_message(theirs[-1], name) if theirs else None


def _shown(spread: Arrangement, plate: dict) -> Hand:
    note = Message("table.deadwood", deadwood=spread.deadwood)
    return Hand(melds=spread.melds, loose=spread.loose, note=note, **plate)
