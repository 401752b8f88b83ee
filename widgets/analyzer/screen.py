"""The 分析 screen: any position on one side, and what the engine makes of it on the other."""

import secrets
from functools import partial
from pathlib import Path
from typing import Any

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.formats.position import as_view
from gin_core.message import Message
from gin_core.reasons.names import knock_topic
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move
from gin_core.rules.view import ME, View
from gin_core.text import Key, paragraph
from gin_core.tutor.tries import step_forward
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.advice import WhyNot
from gin_widgets.panels.analysis import STYLE
from gin_widgets.panels.cast import Cast
from gin_widgets.panels.html.position import public_cards_html
from gin_widgets.panels.pictures import PictureButton
from gin_widgets.panels.topics import TOPICS
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Intent, Scene

from .assumption import Assumption
from .board import board_scene
from .calculator import Calculator
from .editor import PositionEditor
from .handing_out import PrintButton, subject_of
from .play_on import PlayOn
from .stepping import SteppingMoves, step_lines
from .workbooks import Workbooks

_FOR_FEW_CARDS = ("outs", "melds")
_BACK_TO = {"ask": "ask.back_to_ask", "homework": "homework.back_to_homework"}


class AnalyzerScreen(ui.Screen):
    """Only the topic on show is worked out. It opens on `position`, or else where it was last left."""

    def __init__(self, context: Context | None = None, *, position: View | str | None = None) -> None:
        super().__init__(context)
        self._active = context is None
        self.assumption = Assumption(self.context)
        self._came_from: str | None = None
        self.play_on: PlayOn | None = None  # made when it is first wanted
        self._playing = self._came_to_play = False
        context = self.context
        for sheet in (STYLE, Path(__file__).with_name("analyzer.css")):
            context.style(sheet)
        self.back = ui.Button(context, Key("onward.back_to_review"), self._go_back, "quiet")
        ui.visible(self.back, False)
        self.stepped = ui.Banner(context)
        self._steps: dict[View | None, list[Message]] = {}
        self._postponed: str | None = None  # the topic chosen, while there are too few cards for it
        modes = {"position": Key("analyzer.mode_position"), "calculator": Key("analyzer.mode_calculator")}
        self.mode = ui.Choice(context, modes, "position", self._show_mode, kind="other")
        self.board, self.public_cards = (
            ui.styled(CardTable(context, self._ask), "gin-board"),
            ui.Html(context),
        )
        self.why_not = WhyNot(context)
        self.editor = PositionEditor(context, self._on_edit)
        self.workbooks = Workbooks(context, self.editor, self._load_item, self._draw_board)
        self.shelf = self.workbooks.shelf
        self.pictures = PictureButton(
            context, partial(subject_of, self.editor, self.workbooks, self.assumption)
        )
        self.print = PrintButton(context, lambda: self.shelf.saved.workbook)
        self.shelf.book_actions.children = (self.print, *self.shelf.book_actions.children)
        kinds = {**TOPICS, "moves": SteppingMoves}
        self.panels = {
            topic: make(context=context, on_opponent=self._assume) for topic, make in kinds.items()
        }
        self.panels["moves"].on_move = self._step
        topics = {topic: Key(f"analyzer.topic_{topic}") for topic in self.panels}
        self.topic = ui.Choice(context, topics, "knock", self._choose_topic, kind="tabs")
        self.about_him = ui.Paragraph(context, None, "muted")
        self.calculator = Calculator(context=context)
        self.edit = ui.Button(context, Key("analyzer.edit"), lambda: self._toggle(self._drawer))
        self.books = ui.Button(context, Key("workbook.shelf"), lambda: self._toggle(self.shelf))
        self._lay_out()
        with context.lock:
            self.assumption.refresh()
            self.workbooks.book.restore()
            if position is not None:
                self._load(as_view(position))
            elif not self._restore():
                self.workbooks.book.open(self.workbooks.saved.id)
                self.workbooks.load(addressed=False)
            self.workbooks.in_view = self._active
            self.workbooks.recognise()
            self.editor.keeps = position is None
            self._show_drawer(self._drawer if self.editor.view is None else None)
            self._show_mode("position")

    def _lay_out(self) -> None:
        context = self.context
        public = ui.styled(ui.Panel(context, None, self.public_cards), "gin-public")
        self._drawer = ui.styled(ui.Panel(context, None, self.editor), "gin-editor")
        books = self.workbooks
        position = ui.Column(
            books.heading, self.board, self.stepped, self.why_not, public, books.form, books.notes
        )
        topics = ui.styled(self.topic, "gin-topics")
        findings = ui.Panel(context, None, topics, *self.panels.values(), self.about_him, self.pictures)
        self._bench = ui.styled(ui.Row(self._drawer, self.shelf, position, findings), "gin-bench")
        buttons = ui.styled(self.edit, "gin-edit"), ui.styled(self.books, "gin-books")
        self._modes = ui.styled(ui.Row(*buttons, books.menu, self.mode), "gin-modes")
        self.children: tuple[Any, ...] = (self.back, self._modes, self._bench, self.calculator)

    def enter(
        self,
        view: View | None = None,
        opponent: Opponent | None = None,
        *,
        cast: Cast | None = None,
        back: str | None = None,
        play_on: bool = False,
        real: Deal | None = None,
        page: str = "",
    ) -> None:
        """Open on `view`, met against `opponent`, if one is given; otherwise where the person left off.

        If `cast` has a person opposite, he is named and assumed.
        With `play_on` it is played out instead, as `PlayOn.start` says. `back` names the screen to return to.
        """
        self._active, self._came_from, self._came_to_play = True, back, play_on
        ui.visible(self.back, back is not None)
        self.back.relabel(Key(_BACK_TO.get(back or "", "onward.back_to_review")))
        self.workbooks.in_view, self.workbooks.concealed = True, False
        self.workbooks.come_back(page)
        self.editor.look_again()
        self.assumption.refresh()
        if view is not None and play_on:
            visiting = Assumption(self.context)  # The position in the editor keeps its own.
            visiting.refresh()
            visiting.arrive(cast or Cast(), opponent)
            self._play_on(view, visiting.faced or YARDSTICK, visiting.cast, real)
        elif view is not None:
            self._playing = False
            self.assumption.arrive(cast or Cast(), opponent)
            self.mode.value = "position"
            self._show_drawer(None)
            self._load(view)
            self.workbooks.recognise()
        elif self.workbooks.follow(page):
            self._show_drawer(self.shelf)
        elif self.play_on and self._playing:
            self.play_on.resume()
        self._recast()
        self._show_mode(self.mode.value)

    def leave(self) -> None:
        self._active = self.workbooks.in_view = False
        if self.play_on:
            self.play_on.leave()
        self._update()

    def conceal(self) -> None:
        self.workbooks.concealed = True
        self.workbooks.show()
        self.why_not.hide()
        for panel in self.panels.values():
            panel.erase()

    def _go_back(self) -> None:
        self._playing = False
        self.context.go(self._came_from or "analyze")

    def _restore(self) -> bool:
        self.assumption.restore()
        found = self.editor.restore()
        if self.editor.view:
            self._turn_to(self.editor.view)
        return found

    def _choose_topic(self, _topic: str) -> None:
        self._postponed = None
        self._update()

    def _turn_to(self, view: View) -> None:
        self._postponed = None
        self.topic.value = "knock" if view.can_knock else "moves" if view.my_turn else "outs"

    def _load(self, view: View) -> None:
        self._turn_to(view)
        self.editor.load(view)

    def _play_on(self, view: View, opponent: Opponent, cast: Cast, real: Deal | None = None) -> PlayOn:
        if self.play_on is None:
            self.play_on = PlayOn(self.context, self._stop_playing)
            self.children = (*self.children, self.play_on)
        self.play_on.cast = cast
        self.play_on.start(view, opponent, real)
        self._playing = True
        self._show_mode(self.mode.value)
        self.context.reveal("gin-table")
        return self.play_on

    def _stop_playing(self) -> None:
        if self._came_to_play:
            self._go_back()
        else:
            self._playing = False
            self._show_mode(self.mode.value)

    def _step(self, move: Move) -> None:
        """Go on to the person's next choice after `move`, or show the settlement if there is none."""
        if (view := self.editor.view) is None:
            return
        opponent = self.assumption.opponent
        start, after = step_forward(view, move, opponent, secrets.randbits(62))
        if after.result:
            self._play_on(view, opponent, self.assumption.cast).show_ending(start, after)
            return
        self.editor.load(after.view(ME))
        self._steps[self.editor.view] = step_lines(start, after)
        self._tell_step()
        self.context.reveal("gin-board")

    def _tell_step(self) -> None:
        """Say what was supposed on the way to this position, if it was stepped to."""
        if not (said := self._steps.get(self.editor.view)):
            self.stepped.hide()
            return
        said = [self.assumption.cast.about(each) for each in said]
        self.stepped.show(
            lambda: paragraph(said, self.context.lang), "info", {Key("onward.step_back"): self.editor.undo}
        )

    def _load_item(self, view: View, topic: str | None) -> None:
        self._playing, self.mode.value = False, "position"
        self.assumption.leave_deal()
        self._turn_to(view)
        self.topic.value = topic or self.topic.value
        self.editor.load(view)

    def _on_edit(self) -> None:
        view = self.editor.view or self.editor.draft
        self.topic.relabel("knock", Key(knock_topic(view.variant)))
        self._recast()
        self.why_not.hide()
        if self.editor.few_cards and self.topic.value not in _FOR_FEW_CARDS:
            self._postponed, self.topic.value = self.topic.value, _FOR_FEW_CARDS[0]
        elif self.editor.view and self._postponed:
            self._postponed, self.topic.value = None, self._postponed
        # While the text cannot be read, the cards are those of the last text that could.
        (self._bench.add_class if self.editor.unread else self._bench.remove_class)("is-unread")
        self._update()

    def _recast(self) -> None:
        """Draw the position, with the name of whoever sits opposite."""
        view, cast, note = self.editor.view or self.editor.draft, self.assumption.cast, self.assumption.note
        self.workbooks.show()
        self.public_cards.show(lambda: public_cards_html(view, self.context.lang, cast.rival))
        self.about_him.say((lambda: paragraph(note, self.context.lang)) if note else None)
        self.editor.recast(cast)
        self.why_not.rival = cast.rival
        self._tell_step()
        if self.editor.keeps:
            self.assumption.keep()

    def _draw_board(self) -> None:
        view, keep = self.editor.view, self.workbooks.control
        scene = board_scene(view or self.editor.draft, self.assumption.cast, keep, whole=view is not None)
        self.board.show(Scene() if self.workbooks.concealed else scene)
        self.pictures.disabled = view is None

    def _assume(self, chosen: str) -> None:
        self.assumption.chosen = chosen
        self.why_not.hide()
        self._recast()
        self._update()

    def _ask(self, intent: Intent) -> None:
        view, assumed = self.editor.view, self.assumption
        if intent.action == "keep":
            self.workbooks.act()
        elif view and intent.action == "play_on":
            self._play_on(view, assumed.opponent, assumed.cast)
        elif view:
            self.why_not.ask(view, intent.cards[0], assumed.faced or YARDSTICK, assumed.opponent)

    def _update(self) -> None:
        working = self._active and self.mode.value == "position" and not self._playing
        for topic, panel in self.panels.items():
            view = self.editor.view or (self.editor.few_cards if topic in _FOR_FEW_CARDS else None)
            ui.visible(panel, topic == self.topic.value)
            if view is None:
                panel.clear(self.editor.problem)
            elif working and topic == self.topic.value:
                assumed = self.assumption
                panel.show(view, assumed.opponent, assumed.faced, seating=assumed.seating)
            elif panel.busy or panel.view != view:
                panel.clear()

    def _show_mode(self, mode: str) -> None:
        ui.visible(self._modes, not self._playing)
        for part in (self.edit, self.books, self.workbooks.menu, self._bench):
            ui.visible(part, mode == "position" and not self._playing)
        ui.visible(self.calculator, mode == "calculator" and not self._playing)
        if self.play_on:
            ui.visible(self.play_on, self._playing)
            if not self._playing:
                self.play_on.leave()
        self._update()

    def _toggle(self, drawer: ui.Panel) -> None:
        self._show_drawer(drawer if drawer.layout.display == "none" else None)

    def _show_drawer(self, shown: ui.Panel | None) -> None:
        """The editor and the shelf take turns beside the position."""
        for drawer in (self._drawer, self.shelf):
            ui.visible(drawer, drawer is shown)
        self.shelf.show()
        (self._bench.add_class if shown else self._bench.remove_class)("is-editing")
        self.edit.relabel(Key("analyzer.edit_done" if shown is self._drawer else "analyzer.edit"))
        self.books.relabel(Key("workbook.fold" if shown is self.shelf else "workbook.shelf"))
