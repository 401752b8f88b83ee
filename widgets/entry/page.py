"""The page on which a deal is entered: it passes taps to the `Desk`, and draws whatever results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from gin_core.app.entry.desk import Desk
from gin_core.app.entry.notes import Notes, Reading, Stage
from gin_core.app.store import MatchSummary, SavedMatch, StoreError
from gin_core.app.store.rivals import Rival
from gin_core.formats.record import player_name
from gin_core.message import GinError, Message
from gin_core.reasons.house import rules_name
from gin_core.reasons.settlement import Names
from gin_core.rules.moves import Action, Phase
from gin_core.rules.view import ME, OPPONENT
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.analysis import STYLE as ANALYZER_STYLE
from gin_widgets.panels.cast import Cast
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Intent

from .forms import MatchForm, ResultForm
from .log import EntryLog
from .scenes import entry_scene


class EntryPage(ui.Column):
    """`on_saved` gets the id of the match and the number of the deal, when the person asks for its review."""

    desk: Desk

    def __init__(
        self, context: Context, on_back: Callable[[], object], on_saved: Callable[[int, int], object]
    ) -> None:
        for sheet in (ANALYZER_STYLE, Path(__file__).with_name("entry.css")):
            context.style(sheet)
        self._context, self._on_saved = context, on_saved
        self._knocking = False  # whether the next card tapped is a knock's
        self._declined: int | None = None  # the unfinished match that this deal is not to go on with
        self.offer = ui.styled(ui.Banner(context), "gin-entry-offer")
        self._offered: MatchSummary | None = None
        self.back = ui.Button(context, Key("review.back"), on_back, "quiet")
        self.title = ui.Paragraph(context, None, "lead")
        self.discard = ui.Button(context, Key("entry.start_over"), self._start_over, "quiet")
        self.table = CardTable(context, self._intent)
        self.result, self.match = ResultForm(context, self._act, self._save), MatchForm(context, self._act)
        self.turns = EntryLog(context, lambda notes: self._act(partial(Desk.note, notes=notes)))
        self._log_panel = ui.Panel(
            context, Key("play.log"), ui.Paragraph(context, Key("entry.log_help"), "muted"), self.turns
        )
        side = ui.Column(ui.styled(self.result, "gin-remarks"), self.match, self._log_panel)
        super().__init__(
            ui.styled(ui.Row(self.back, self.title, self.discard), "gin-toolbar"),
            self.offer,
            ui.styled(ui.Split(ui.Column(self.table), side), "gin-desk"),
        )
        self.add_class("gin-entry-page")

    def enter(self) -> None:
        """Carry on with the deal that was being entered, if any."""
        self.desk = Desk(self._context.store)
        self._declined = self._declined if self.desk.begun else None
        self.match.read_rivals()
        self._draw()

    def reveal(self) -> None:
        """Bring the part to be tapped into view. On a phone the felt just fills the screen."""
        if self._offered and not self.desk.begun:
            self._context.reveal("gin-entry-offer")
        else:
            self._context.reveal(
                "gin-entry-result" if self.desk.reading.stage == Stage.RESULT else "gin-table"
            )

    def leave(self) -> None:
        """Nothing runs in the background."""

    def begin(self, saved: SavedMatch | None, number: int | None = None) -> None:
        """Do `Desk.begin`, after asking if that would drop another deal half entered."""
        draft, start = self.desk.draft, partial(self._act, partial(Desk.begin, saved=saved, number=number))
        wanted = saved and (saved.id, len(saved.match.deals) if number is None else number)
        if not self.desk.begun:
            start()
        elif wanted != (draft.match_id, draft.number):
            self._context.ask(
                Key("entry.drop_draft"), {Key("entry.drop_no"): None, Key("entry.drop_yes"): start}
            )

    def begin_against(self, rival: Rival) -> None:
        """Start on a deal against him, after asking if that would drop another's half entered."""

        def start(desk: Desk) -> None:
            desk.begin()
            desk.change(undoable=False, opponent=rival.name)

        if not self.desk.begun:
            self._act(start)
        elif self.desk.rival != rival:
            answers = {Key("entry.drop_no"): None, Key("entry.drop_yes"): partial(self._act, start)}
            self._context.ask(Key("entry.drop_draft"), answers)

    def _follow_unfinished(self) -> None:
        """Offer to go on with the last match against him, unless that has been turned down."""
        match = self.desk.unfinished
        before, self._offered = self._offered, match if match and match.id != self._declined else None
        if self._offered is None:
            self.offer.hide()
        elif self._offered != before:
            self.offer.show(_unfinished(self._offered), "info", self._answers(self._offered))

    def _answers(
        self, match: MatchSummary, then: Callable[[], object] = lambda: None
    ) -> dict[Key, Callable[[], object]]:
        def go_on() -> None:
            self._act(partial(Desk.go_on_with, match_id=match.id))
            then()

        def start_another() -> None:
            self._declined = match.id
            self._draw()
            then()

        return {Key("entry.go_on_with_it"): go_on, Key("entry.start_another"): start_another}

    def _start_over(self) -> None:
        """A correction that is dropped loses nothing, and goes back to its review."""
        if self.desk.saved and self.desk.correcting:
            place = self.desk.saved.id, self.desk.draft.number
            self._act(Desk.begin)
            self._on_saved(*place)
        else:
            self.begin(None)

    @property
    def _cast(self) -> Cast:
        rival = self.desk.rival
        return Cast.of(rival) if rival else Cast.facing(self.desk.opponent)

    @property
    def _names(self) -> Names:
        return Message("table.you"), player_name(self.desk.draft.opponent) or Message("table.opponent")

    def _act(self, change: Callable[[Desk], object]) -> None:
        """Change the desk, and draw it even after a refusal, since a stale tab has caught up by then."""
        before, self._knocking = self.desk.reading.stage, False
        try:
            change(self.desk)
        finally:
            self._draw()
        if before != self.desk.reading.stage:
            self.reveal()

    def _intent(self, intent: Intent) -> None:
        reading, action = self.desk.reading, intent.action
        if action in ("knock", "no_knock"):
            self._knocking = action == "knock"
            self._draw()
        elif action == "analyze":
            self._analyze(reading)
        elif action == "undo":
            self._act(Desk.undo)
        else:
            self._act(partial(Desk.note, notes=self._noted(reading, intent)))

    def _noted(self, reading: Reading, intent: Intent) -> Notes:
        notes = replace(reading.notes, reopened=None)
        if intent.action == "pick":
            return reading.picked(intent.cards[0], knocking=self._knocking)
        if intent.action == "rest":
            return reading.with_those_in_doubt()
        if intent.move:
            return reading.moved(intent.move.action)
        return {
            "face_down": reading.moved(Action.KNOCK),
            "keep": notes,
            "unseen": replace(notes, shown=None),
            "drop": replace(notes, turns=notes.turns[: reading.turn + 1]),
            **{f"dealer_{seat}": replace(notes, dealer=seat) for seat in (ME, OPPONENT)},
        }[intent.action]

    def _analyze(self, reading: Reading) -> None:
        """Open the position as it stands or, once the deal is over, at the person's last move."""
        if reading.deal:
            *earlier, view = (each.view(ME) for each in reading.deal.positions())
            if view.phase == Phase.OVER:
                view = next((each for each in reversed(earlier) if each.my_turn), earlier[-1])
            self._context.go("analyze", view=view, cast=self._cast, back="review")

    def _save(self, more: bool) -> None:
        if self.desk.reading.stage != Stage.RESULT:
            return
        self._follow_unfinished()
        if match := self._offered:
            self._context.ask(_unfinished(match), self._answers(match, partial(self._save, more)))
            return
        try:
            saved, number = self.desk.save(go_on=more)
        except StoreError:
            self._draw()
            raise
        except GinError as error:
            self.result.refuse(error if self.desk.reading.scored.points else GinError("entry.no_points"))
            return
        self._declined = None
        if self.desk.saved:
            self._draw()
            self.reveal()
            self._context.notify(Message("entry.saved", deal=number + 1))
        else:
            self._on_saved(saved.id, number)

    def _draw(self) -> None:
        desk, names = self.desk, self._names
        number, (mine, theirs) = desk.draft.number if desk.saved else 0, desk.draft.scores
        self.title.say(
            Message(
                "entry.title_correcting" if desk.correcting else "entry.title",
                deal=number + 1,
                mine=mine,
                theirs=theirs,
            )
        )
        self.table.show(entry_scene(desk, names, knocking=self._knocking))
        self.discard.relabel(Key("entry.stop_correcting" if desk.correcting else "entry.start_over"))
        self.discard.disabled = not (desk.begun or desk.saved)
        self.result.show(desk, names)
        self.match.show(desk)
        self._follow_unfinished()
        self.turns.follow(desk.reading, names)
        ui.visible(self._log_panel, bool(self.turns.html))


def _unfinished(match: MatchSummary) -> Message:
    (mine, theirs), day = match.scores, f"{match.started:%Y-%m-%d}"
    facts = {
        "rules": rules_name(match.variant),
        "deals": match.deals_finished,
        "mine": mine,
        "theirs": theirs,
    }
    return Message("entry.unfinished", name=match.players[OPPONENT], day=day, **facts)
