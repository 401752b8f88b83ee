"""What the felt shows at each stage of entering a deal: the question, and only the possible answers."""

from dataclasses import replace

from gin_core.app.entry.desk import Desk
from gin_core.app.entry.notes import Reading, Stage
from gin_core.message import GinError, Message
from gin_core.reasons.settlement import Names
from gin_core.rules.cards import DECK, HAND_SIZE, Card
from gin_core.rules.melds import deadwood
from gin_core.rules.moves import Phase
from gin_core.rules.seen import SeenDeal
from gin_core.rules.view import ME, OPPONENT
from gin_core.text import Key
from gin_widgets.kit.context import Text
from gin_widgets.table.scene import Control, Hand, Scene
from gin_widgets.table.staging import limit_badges, settlement_scene


def entry_scene(desk: Desk, names: Names, *, knocking: bool) -> Scene:
    reading, deal = desk.reading, desk.reading.deal
    tools = [
        Control(
            "undo",
            Key("analyzer.undo"),
            "minor",
            refusal=None if desk.can_undo else Key("entry.nothing_to_undo"),
            key="u",
            repeatable=True,
        ),
        Control(
            "analyze",
            Key("review.analyze"),
            "minor",
            refusal=None if deal else Key("entry.nothing_to_analyze"),
        ),
    ]
    if reading.stage == Stage.PLAY and reading.turn + 1 < len(reading.notes.turns):
        tools.append(Control("drop", Key("entry.drop_later"), "minor"))
    if deal and reading.stage == Stage.RESULT:
        return replace(_ending(desk, deal, names), controls=tools)
    prompt, controls = _question(desk, names, knocking)
    offered = reading.offered(knocking=knocking)
    places = _places(reading)
    stock = (
        [Message("analyzer.stock_left", count=deal.table.stock), *limit_badges(deal.view(ME))] if deal else []
    )
    return Scene(
        hand=Hand.arranged(deal.hands[ME] if deal else reading.notes.hand),
        grid=True,
        clickable=offered,
        not_offered=Key("entry.not_now") if offered else None,
        marks={card: places.get(card, "dim") for card in DECK if card in places or card not in offered},
        tags=_tags(reading),
        badges=stock or [Message(f"entry.step_{reading.stage}")],
        prompt=Message("entry.misfit", problem=reading.problem, ask=prompt) if reading.problem else prompt,
        controls=(*controls, *tools),
    )


def _has_top(deal: SeenDeal) -> bool:
    return deal.table.phase in (Phase.OFFER, Phase.DRAW)


def _tags(reading: Reading) -> dict[Card, Text]:
    if reading.stage == Stage.SHOWN:
        return dict.fromkeys(reading.in_doubt, Key("entry.tag_took"))
    deal = reading.deal
    return {deal.table.pile[-1]: Key("entry.tag_top")} if deal and _has_top(deal) else {}


def _places(reading: Reading) -> dict[Card, str]:
    deal, notes = reading.deal, reading.notes
    if deal is None:
        return dict.fromkeys(notes.hand, "mine") | dict.fromkeys(filter(None, [notes.upcard]), "pile")
    theirs = reading.his_cards if reading.stage == Stage.SHOWN else deal.hands[OPPONENT]
    zones = {"mine": deal.hands[ME], "theirs": theirs, "pile": deal.table.pile}
    top = dict.fromkeys(deal.table.pile[-1:] if _has_top(deal) else (), "top")
    return {card: mark for mark, cards in zones.items() for card in cards} | top


def _question(desk: Desk, names: Names, knocking: bool) -> tuple[Message, list[Control]]:
    reading, name = desk.reading, names[OPPONENT]
    if reading.stage == Stage.HAND:
        count = len(reading.notes.hand)
        keep = [Control("keep", Key("entry.keep"))] * (count == HAND_SIZE)
        return Message("entry.ask_swap" if keep else "entry.ask_hand", count=count), keep
    if reading.stage == Stage.UPCARD:
        return Message("entry.ask_upcard"), []
    if reading.stage == Stage.DEALER:
        return Message("entry.ask_dealer"), [_dealer(desk, seat) for seat in (ME, OPPONENT)]
    if reading.stage == Stage.SHOWN:
        prompt, controls = _his_hand(reading, name)
        return prompt, [*controls, Control("unseen", Key("entry.hand_unseen"), key="n")]
    assert reading.deal
    if reading.deal.to_move == ME:
        return _my_move(reading.deal, knocking)
    return _his_move(reading.deal, name, knocking)


def _his_hand(reading: Reading, name: Message | str) -> tuple[Message, list[Control]]:
    count, doubtful = len(reading.his_cards), reading.in_doubt
    if reading.elevenths and not reading.problem:
        return Message("entry.ask_eleventh", name=name), [Control("keep", Key("entry.only_ten"))]
    if count >= HAND_SIZE:
        keep = [] if reading.problem else [Control("keep", Key("entry.keep"))]
        return Message("entry.ask_swap", count=count), keep
    if not doubtful:
        return Message("entry.ask_shown", name=name, count=count), []
    rest = [Control("rest", Message("entry.rest_taken", cards=doubtful))]
    return Message("entry.ask_shown_all", name=name, count=count), rest * (count + len(doubtful) == HAND_SIZE)


def _dealer(desk: Desk, seat: int) -> Control:
    return Control(
        f"dealer_{seat}",
        Key(f"entry.dealer_{seat}"),
        "primary" if seat == desk.due_dealer else "plain",
        refusal=None if desk.may_deal(seat) else Key("entry.no_dealing_rule"),
    )


def _my_move(deal: SeenDeal, knocking: bool) -> tuple[Message, list[Control]]:
    phase, view = deal.table.phase, deal.view(ME)
    if phase == Phase.DISCARD:
        if knocking:
            return Message("entry.ask_my_knock"), [Control("no_knock", Key("shell.cancel"))]
        label: Text = Key("entry.i_knock" if view.least_deadwood else "entry.i_gin")
        return Message("entry.ask_my_discard"), [Control("knock", label, key="k")] * view.can_knock
    if phase == Phase.STOCK_ONLY:
        return Message("entry.ask_my_stock"), []
    top = deal.table.pile[-1]
    take = Control("take", Message("entry.i_take", card=top), key="t")
    if phase == Phase.OFFER:
        return Message("entry.ask_my_offer", card=top), [take, Control("pass", Key("entry.i_pass"), key="p")]
    return Message("entry.ask_my_draw", card=top), [take]


def _his_move(deal: SeenDeal, name: Message | str, knocking: bool) -> tuple[Message, list[Control]]:
    phase = deal.table.phase
    if phase == Phase.DISCARD:
        if knocking:
            controls = [
                Control("face_down", Key("entry.card_unseen"), key="n"),
                Control("no_knock", Key("shell.cancel")),
            ]
            return Message("entry.ask_his_knock", name=name), controls
        label = Key("entry.he_knocks" if deal.knock_limit else "entry.he_gins")
        return Message("entry.ask_his_discard", name=name), [Control("knock", label, key="k")]
    draw = Control("draw", Key("entry.he_draws"), "primary", key="s")
    if phase == Phase.STOCK_ONLY:
        return Message("entry.ask_his_stock", name=name), [draw]
    top = deal.table.pile[-1]
    other = Control("pass", Key("entry.he_passes"), key="p") if phase == Phase.OFFER else draw
    take = Control("take", Message("entry.he_takes", card=top), key="t")
    return Message("entry.ask_his_draw", name=name), [other, take]


def _ending(desk: Desk, deal: SeenDeal, names: Names) -> Scene:
    try:
        return settlement_scene(desk.finished(), names=names)
    except GinError:
        theirs = deal.hands[OPPONENT]
        return Scene(
            hand=Hand.arranged(deal.hands[ME]),
            opponent=Hand.arranged(theirs, hidden=max(0, HAND_SIZE - len(theirs))),
            prompt=Message("entry.ask_result", deadwood=deadwood(deal.hands[ME])),
        )
