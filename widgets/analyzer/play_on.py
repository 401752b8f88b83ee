"""从这里打下去: a position played out on a table of its own, which neither reads nor writes the store."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gin_core.analysis.dealing import deal_from, with_whole_deck
from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.reasons.names import level_name
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move, Phase
from gin_core.rules.view import ME, OPPONENT, View
from gin_core.text import Key
from gin_core.tutor.tries import Try, sparring_partner, tally
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.runner import paced
from gin_widgets.panels.cast import Cast
from gin_widgets.panels.html.position import public_cards_html
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Control, Intent, Scene
from gin_widgets.table.staging import settlement_scene, view_scene

from .tries import tries_html


class PlayOn(ui.Split):
    """Each try is against a newly drawn hand. Tries against the real cards are not tallied."""

    deal: Deal
    _start: Deal
    _view: View

    def __init__(self, context: Context, on_back: Callable[[], object]) -> None:
        self._context, self._on_back = context, on_back
        self._replying, self._counting = context.runner(after_repaint=True), context.runner()
        self._opponent: Opponent = YARDSTICK
        self.cast = Cast()
        self._real: Deal | None = None
        self._asked: tuple[View, Opponent] | None = None
        self.tries: list[Try] = []
        self.pace: float | None = None  # seconds a move, in place of the person's setting
        self.table = CardTable(context, self._intent)
        hands = {False: Key("onward.drawn_hand"), True: Key("onward.real_hand")}
        self.cards = ui.Choice(context, hands, False, lambda _real: self._deal_again())
        self._clues, self.tally = ui.Html(context), ui.Html(context)
        side = ui.Column(
            ui.Panel(context, None, self.cards, self._clues),
            ui.Panel(context, Key("onward.tally"), self.tally),
        )
        super().__init__(self.table, side)
        self.add_class("gin-play-on")

    def start(self, view: View, opponent: Opponent, real: Deal | None = None) -> None:
        """Play on from `view`. `real` is that position in a finished deal, whose cards are then on offer."""
        if (view, opponent) != self._asked:
            self._asked, self.tries = (view, opponent), []
            self.tally.show(lambda: self._context.pen(Key("analyzer.working")))
        self._view, self._opponent = view, opponent
        self._real = real if real and real.knows(OPPONENT) else None
        self.cards.value = False
        ui.visible(self.cards, self._real is not None)
        self._deal_again()
        self._count()

    def show_ending(self, start: Deal, done: Deal) -> None:
        """Put a try that has been played out already on the table, and count it."""
        self._start = start
        self._put(done)

    def resume(self) -> None:
        self._draw()
        self._count()

    def leave(self) -> None:
        self._replying.cancel()
        self._counting.cancel()

    def _deal_again(self) -> None:
        seed = secrets.randbits(62)
        real = self._real if self.cards.value else None
        self._start = (
            with_whole_deck(real, seed) if real else deal_from(self._view, seed, opponent=self._opponent)
        )
        self._partner = sparring_partner(self._opponent, seed)
        self._put(self._start)
        self._context.reveal("gin-table")

    def _intent(self, intent: Intent) -> None:
        if intent.move:
            self._play(self.deal.view(ME).check(intent.move))
        else:
            {"again": self._deal_again, "back": self._on_back}[intent.action]()

    def _play(self, move: Move) -> None:
        self._put(self.deal.play(move))

    def _put(self, deal: Deal) -> None:
        self.deal = deal
        if deal.result and not self.cards.value:
            self.tries.append(Try.of(self._start, deal))
            self._count()
        self._draw()

    def _draw(self) -> None:
        deal, view = self.deal, self.deal.view(ME)
        self._replying.cancel()
        self.table.show(self._scene(), reselect=True)
        self._clues.show(lambda: public_cards_html(view, self._context.lang, self.cast.rival))
        if deal.result is None and not view.my_turn:
            pace = self._context.preferences.pace_seconds if self.pace is None else self.pace
            choose = partial(self._partner, deal.view(OPPONENT))
            self._replying.start(partial(paced, choose, pace), self._play)

    def _scene(self) -> Scene:
        deal, view = self.deal, self.deal.view(ME)
        label = Key("onward.replay" if self.cards.value else "onward.again")
        again, back = Control("again", label, "minor", key="n"), Control("back", Key("onward.back"), "minor")
        if deal.result:
            controls = replace(again, kind="primary"), replace(back, kind="plain")
            return replace(settlement_scene(deal, names=self.cast.names), score=None, controls=controls)
        drew = view.my_turn and view.phase == Phase.DISCARD and deal != self._start
        scene = view_scene(view, drawn=deal.hands[ME][-1] if drew else None, names=self.cast.names)
        his_own = self.cast.rival and not isinstance(self._opponent, str)
        note = Key("style.his_own") if his_own else level_name(self._opponent)
        opponent = scene.opponent and replace(scene.opponent, note=note)
        return replace(
            scene,
            opponent=opponent,
            badges=[*scene.badges, Key("onward.badge")],
            controls=(*scene.controls, again, back),
        )

    def _count(self) -> None:
        opponent = self._opponent
        self._counting.start(
            partial(tally, self._view, opponent, list(self.tries)),
            lambda rows: self.tally.show(lambda: tries_html(rows, opponent, self._context.lang)),
        )
