"""The 对局 screen: it passes clicks to the `Game`, moves for 阿林, and draws whatever results."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from gin_core.analysis.opponents import Opponent
from gin_core.app.friend_game import FriendGame
from gin_core.app.game import FIRST_LEVEL, Game
from gin_core.app.store import StaleMatch, StoreError
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move
from gin_core.rules.variants import Variant
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.runner import paced
from gin_widgets.panels.background import BackgroundGrader
from gin_widgets.panels.keeping import keep
from gin_widgets.panels.next_step import NextLine
from gin_widgets.play.coach import Coach
from gin_widgets.play.friend_scenes import friend_scene
from gin_widgets.play.friends import ADDRESS
from gin_widgets.play.help import Help, HelpMenu
from gin_widgets.play.notes import Notes
from gin_widgets.play.questions import ask_about_gin, ask_to_abandon
from gin_widgets.play.rules_page import RulesPage
from gin_widgets.play.scenes import game_scene
from gin_widgets.play.seating import Seating
from gin_widgets.play.settings import Settings
from gin_widgets.play.side import SidePanels
from gin_widgets.play.trouble import Trouble
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.notes import STYLE as NOTES_STYLE
from gin_widgets.table.scene import Intent, Scene


class PlayScreen(ui.Screen):
    """Whole matches against a friend, or against 阿林, who takes `pace` seconds or what the settings say.

    `game` is None while the store cannot be opened; the screen then says why, and keeps trying.
    """

    def __init__(self, context: Context | None = None, *, pace: float | None = None) -> None:
        super().__init__(context)
        context = self.context
        for sheet in (NOTES_STYLE, Path(__file__).with_name("play.css")):
            context.style(sheet)
        self._pace, self._opponent = pace, context.runner(after_repaint=True)
        self._around = context.runner(after_repaint=True)
        self._grader = BackgroundGrader(context)
        self._seated: Game | None = None
        self._shown: Deal | None = None
        self._match: tuple[int, int | None] | None = None
        self._pointed: Move | None = None
        self._deck_open = self._summing_up = False
        self._advised: object = None  # the state of the match when the next step was last named

        self.seating = seating = Seating(context, self._catch_up, self._change)
        self.table = CardTable(context, self._on_intent, keeps_order=True)
        self.coach = Coach(context, on_play=self._play, on_point=self._point, on_help=self._helped)
        self.help = HelpMenu(context, self._set_help)
        self.coach.on_turned_off = self.help.follow
        self.panels = SidePanels(context, on_hint=self._panel_hinted)
        self._set_help(self.help.wanted)
        self.settings = Settings(context, self._new_match, seating.friends, self.help)
        self.settings.body.children = (seating.across, *self.settings.body.children)
        self.offer, self._notes = NextLine(context, "play"), Notes(context)
        self.alert = Trouble(context, self._catch_up)
        main = ui.Column(seating.friends, self.table, self.coach, self._notes.deck, self._notes.records)
        side = ui.Column(self.offer, self.settings, self._notes.seen, self.panels)
        ui.styled(side, "gin-beside", "gin-scroll")
        self._body = ui.styled(ui.Split(main, side), "gin-play")
        self._rules = RulesPage(context, self._close_rules)
        self.children = (self.alert, self._body, self._rules)
        context.on_beat(self._catch_up)
        context.guard(self.enter)()

    @property
    def game(self) -> Game | None:
        return self.seating.game

    def enter(self, *, page: str = "", level: Opponent | None = None, friend: str | None = None) -> None:
        """Return to the table, start a match against a `level`, or sit down with the profile `friend`."""
        self.seating.come(True)
        self._show_rules(False)
        self._catch_up()
        if page == "rules" and self.game:
            self._open_rules(self.game.match.variant)
        elif page.startswith(ADDRESS) and self.game:
            self.seating.friends.follow(page, self.game.match.variant)
        elif friend and self.game:
            self.seating.friends.meet(friend, self.game.match.variant)
        if level:
            self._new_match(None, level)
        self._draw()
        self._suggest()

    def leave(self) -> None:
        self.seating.come(False)
        self.panels.clear()
        self.coach.watch(None)

    def _on_intent(self, intent: Intent) -> None:
        game = self.game
        if game is None:
            return
        if intent.move:
            self._move(game, intent.move)
            return
        actions: dict[str, Callable[[], object]] = {
            "hint": partial(self.coach.hint, *intent.cards),
            "why_not": partial(self.coach.why_not, *intent.cards),
            "weigh": partial(self.panels.look, "knock"),
            "keep": lambda: keep(self.context, Item(game.view)),
            "undo": partial(self._undo, game),
            "rules": partial(self._open_rules, game.match.variant),
            "next": partial(self._next_deal, game),
            "replay": partial(self._change, game.replay),
            "end_replay": partial(self._change, game.end_replay),
            "deck": self._toggle_deck,
            "result": partial(self._sum_up, True),
            "last_deal": partial(self._sum_up, False),
            "again": self._new_match,
            "review": partial(self._review, game, deal=len(game.match.deals) - 1),
            "review_match": partial(self._review, game),
        }
        if isinstance(game, FriendGame):
            actions |= self.seating.across.actions(game)
        actions[intent.action]()

    def _review(self, game: Game, **where: int) -> None:
        self.context.go("review", match=game.own_match(), **where)

    def _move(self, game: Game, move: Move) -> None:
        if gin := game.gin_passed_up(move):
            ask_about_gin(self.context, game, move, gin, self._play)
        else:
            self.coach.check(move)

    def _play(self, move: Move) -> None:
        if self.game:
            self._change(partial(self.game.play, move))

    def _assist(self, game: Game, change: Callable[[], object]) -> bool:
        """Undo or record help, and return whether that has turned the match into practice."""
        was_practice = game.saved.practice
        self._change(change)
        return game.saved.practice and not was_practice

    def _undo(self, game: Game) -> None:
        if self._assist(game, game.undo):
            self.context.notify(Key("play.now_practice"))

    def _helped(self, kind: str) -> bool:
        return self.game is not None and self._assist(self.game, partial(self.game.mark, kind))

    def _panel_hinted(self) -> None:
        if self._helped("hint"):
            self.context.notify(Key("play.now_practice"))

    def _next_deal(self, game: Game) -> None:
        self._change(game.next_deal)
        self._suggest()

    def _suggest(self) -> None:
        if self.seating.with_people:
            self.offer.hide()
        else:
            self.offer.refresh()

    def _set_help(self, wanted: Help) -> None:
        self.panels.offer(always=wanted.analysis, barred=wanted.real_table or self.help.unaided)
        if wanted.real_table or wanted.coach != self.coach.on:
            self.coach.turn(wanted.coach)
        self._draw()

    def _new_match(self, variant: Variant | None = None, level: Opponent | None = None) -> None:
        if self.seating.chosen(variant, level) or (game := self.game) is None:
            return
        start = partial(self._change, partial(game.new_match, variant, level))
        if game.table or not game.under_way:
            start()
            return
        self.settings.show(game)
        ask_to_abandon(self.context, variant or game.match.variant, level or game.opponent, start)

    def _point(self, move: Move | None) -> None:
        self._pointed = move
        self._draw_table()

    def _toggle_deck(self) -> None:
        self._deck_open = not self._deck_open
        self._draw()
        self.context.reveal("gin-deck")

    def _sum_up(self, summing_up: bool) -> None:
        self._summing_up, self._deck_open = summing_up, False
        self._draw()
        self.context.reveal("gin-table")

    def _open_rules(self, rules: Variant) -> None:
        self._rules.word(rules)
        self.context.locate("rules")
        self._show_rules(True)
        self.context.reveal("gin-bar")

    def _close_rules(self) -> None:
        self._show_rules(False)
        self.context.locate()
        self.context.reveal("gin-table")

    def _show_rules(self, shown: bool) -> None:
        ui.visible(self._rules, shown)
        ui.visible(self._body, not shown and self.game is not None)

    def _change(self, change: Callable[[], object]) -> None:
        """Change the game, and draw it even after a refusal, since a stale tab has caught up by then."""
        try:
            change()
        finally:
            self._draw()

    def _catch_up(self) -> None:
        """Follow other tabs and the other seat, and try again whatever a failing store has held up."""
        try:
            news = self.seating.catch_up()
        except StoreError as error:
            self.alert.failed(error)
            return
        if (game := self.game) is None:
            return
        if game is not self._seated:
            self._seated, self._shown = game, None
            self.coach.watch(None)
            self.help.bar(game.table is not None)
            self._show_rules(False)
        if news or (not self.seating.away and (self.alert.error or game.opponent_to_move)):
            self._draw()
            if self.alert.error and not game.opponent_to_move:
                self.alert.works()

    def _draw(self) -> None:
        game = self.game
        if game is None:
            return
        if (match := (game.saved.id, game.match.seed)) != self._match:
            self._match = match
            self.panels.start_match()
        if game.deal != self._shown:
            if self._shown and not self.seating.away and _dealt_anew(self._shown, game.deal):
                self.context.reveal("gin-table")
            self._shown, self._pointed = game.deal, None
            self._deck_open = self._summing_up = False
            self._opponent.cancel()
        self._draw_table()
        self.seating.announce()
        if game.opponent_to_move and not self._opponent.busy:
            pace = self.context.preferences.pace_seconds if self._pace is None else self._pace
            think = partial(paced, game.opponent_choice(), pace)
            self._opponent.start(think, partial(self._reply, game), light=game.opponent == FIRST_LEVEL)
        self.settings.show(game)
        if not (self.seating.away or self.seating.with_people):
            self.coach.watch(game.view, game.opponent)
        if self._deck_open:  # It is about to be scrolled to.
            self._draw_around(game)
        else:
            self._around.defer(partial(self._draw_around, game))

    def _draw_around(self, game: Game) -> None:
        """Draw what surrounds the felt. Sent with a move, it would hold up the frame that shows the move."""
        standing = game.saved.id, game.opponent, game.match.winner, self.seating.inviting
        if standing != self._advised:
            self._advised = standing
            self._suggest()
        rival = self.seating.across.friend.name if game.table else None
        self._notes.show(game, deck=self._deck_open, rival=rival)
        self._grader.follow(game.match.deal, game.opponent)
        if self.seating.with_people:
            self.panels.clear()
        elif not self.seating.away:
            self.panels.show(game.view, game.opponent)

    def _draw_table(self) -> None:
        game, real = self.game, self.context.preferences.real_table
        # A friend's match stays in view beneath an invitation, and 阿林's makes way for it.
        put_away = bool(game and not game.table and self.seating.inviting)
        (self._body.add_class if put_away else self._body.remove_class)("is-inviting")
        if isinstance(game, FriendGame):
            self.table.show(
                friend_scene(game, self.seating.across.friend, summing_up=self._summing_up, real_table=real)
            )
        elif put_away:
            self.table.show(Scene())
        elif game:
            scene = game_scene(game, pointed=self._pointed, summing_up=self._summing_up, real_table=real)
            if game.opponent_to_move and game.opponent != FIRST_LEVEL:
                scene = replace(scene, prompt=scene.prompt and self.context.awaiting(scene.prompt))
            self.table.show(scene)

    def _reply(self, game: Game, move: Move) -> None:
        try:
            # Another tab that moved for him first chose the same move.
            with suppress(StaleMatch):
                game.play_opponent(move)
        except StoreError as error:
            self.alert.failed(error)
        else:
            self.alert.works()
            self._draw()


def _dealt_anew(before: Deal, deal: Deal) -> bool:
    return deal.result is None and (before.result is not None or before.deck != deal.deck)
