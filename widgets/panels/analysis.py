"""The analyzer's panels. Each fills in off the click, and hides an answer as soon as it is out of date.

In a notebook each takes a position, as text or as a `View`. Those for melds and outs also take a few cards:
`OutsPanel("5♦ 6♦ 6♠")`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from gin_core.analysis.arrangements import compare_melds
from gin_core.analysis.assess import assess_progressively
from gin_core.analysis.hands import view_of_hand
from gin_core.analysis.opponents import MODELS, YARDSTICK, Opponent, is_sound, style_of
from gin_core.analysis.outs import find_outs
from gin_core.analysis.reading import read_opponent
from gin_core.formats.position import parse_position
from gin_core.message import Message
from gin_core.reasons.names import level_name
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.moves import Move, Phase
from gin_core.rules.view import View
from gin_core.text import LANGUAGES, Key, speaking_of
from gin_core.tutor.advice import follow
from gin_core.tutor.grading import passes_after_all
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.menu import Menu

from .cast import Seating
from .html.advice import STYLE as REASONS_STYLE
from .html.melds import melds_html
from .html.moves import moves_html
from .html.outs import outs_brief_html, outs_details_html, outs_html
from .html.reading import reading_html

STYLE = Path(__file__).with_name("analysis.css")
_LEVELS = {level: level_name(level) for level in MODELS}


class AnalysisPanel(ui.Column):
    """Shows one kind of finding for the position last given to `show`.

    A `compact` panel is for the narrow column beside the table, and offers no choice of `opponent`, the
    level that the figures assume. `on_opponent` hears when the person assumes another level, or one of the
    people in the `seating`, whom it must then show.
    """

    def __init__(
        self,
        position: View | str | None = None,
        *,
        opponent: Opponent = YARDSTICK,
        context: Context | None = None,
        compact: bool = False,
        on_opponent: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self.context = context = context or Context.default()
        for sheet in (STYLE, REASONS_STYLE):
            context.style(sheet)
        self.view: View | None = None
        self.opponent = opponent
        self._faced: Opponent | None = None
        self._seating = Seating()
        self._compact, self._on_opponent = compact, on_opponent
        self._runner = context.runner()
        assumed = YARDSTICK if is_sound(opponent) else opponent
        self.level = Menu(context, Key("analyzer.opponent"), _LEVELS, assumed, self._assume)
        self.level.add_class("gin-level")
        self.status = ui.styled(ui.Paragraph(context), "gin-status")
        context.on_compiling(self.status.show)
        self.answer = ui.styled(ui.Column(), "gin-answer")
        self.children: tuple[Any, ...] = (self.status, self.answer)
        self.answer.children = self._parts()
        self.add_class("gin-analysis")
        self.clear()
        if position is not None:
            self.show(position, opponent)

    @property
    def busy(self) -> bool:
        """Whether the final answer is still to come."""
        return self._runner.busy

    def show(
        self,
        position: View | str,
        opponent: Opponent | None = None,
        faced: Opponent | None = None,
        *,
        seating: Seating | None = None,
    ) -> None:
        """Start on a position, unless it is the one on show. `faced` is who he is, where that is known."""
        view = self._read(position) if isinstance(position, str) else position
        opponent = opponent or self.opponent
        style_of(opponent)
        seating = seating or Seating()
        with self.context.lock:
            if (view, opponent, faced, seating) != (self.view, self.opponent, self._faced, self._seating):
                if seating.people != self._seating.people:
                    self._offer(seating)
                self.view, self.opponent, self._faced, self._seating = view, opponent, faced, seating
                self.level.value = seating.chosen or (YARDSTICK if is_sound(opponent) else opponent)
                self._refresh(view)

    def clear(self, reason: Text | None = None) -> None:
        """Forget the position, and say `reason` in place of an answer."""
        with self.context.lock:
            self.view = None
            self._rest(reason)

    def erase(self) -> None:
        """Clear it, and take the last answer out of its hidden widgets too."""
        self.clear()
        self.html.show(Markup)

    def _read(self, text: str) -> View:
        return parse_position(text)

    def _offer(self, seating: Seating) -> None:
        people = {key: Message("table.name", name=name) for key, name in seating.people.items()}
        groups = {next(iter(people), ""): Key("rival.people"), next(iter(MODELS)): Key("table.lin")}
        self.level.offer({**people, **_LEVELS}, groups if people else {})

    def _assume(self, level: str) -> None:
        if self.view and self._seating.chosen is None:
            self.show(self.view, level, self._faced)
        if self._on_opponent:
            self._on_opponent(level)

    def _refresh(self, view: View) -> None:
        reason = self._excuse(view)
        if reason is None:
            self._veil(self.context.awaiting(Key("analyzer.working")))
            self._runner.start(partial(self._work, view, self.opponent), self._deliver)
        elif reason == "analyzer.his_turn":
            self._runner.cancel()
            self._veil(Message("analyzer.his_turn", rival=self._seating.rival))
        else:
            self._rest(reason)

    def _veil(self, status: Text) -> None:
        """Make the old answer invisible but keep its room, so that the page does not jump."""
        self.add_class("is-stale")
        self.status.say(status)

    def _rest(self, reason: Text | None) -> None:
        self._runner.cancel()
        self.status.say(reason)
        ui.visible(self.answer, False)
        self.remove_class("is-stale")

    def _deliver(self, result: Any) -> None:
        if result is None:
            return
        self._paint(result)
        self.status.say(None)
        ui.visible(self.answer, True)
        self.remove_class("is-stale")

    def _parts(self) -> tuple[Any, ...]:
        self.html = ui.Html(self.context)
        return (self.html,) if self._compact else (self.html, self.level)

    def _excuse(self, view: View) -> Text | None:
        """Return why there is nothing to work out, if so."""
        return Key("knock.over") if view.phase == Phase.OVER else None

    def _work(self, view: View, opponent: Opponent) -> Any:
        """Return a result for `_paint`, or an iterator of ever better ones, None standing for "not yet".

        It runs in the background.
        """
        raise NotImplementedError

    def _paint(self, result: Any) -> None:
        self.html.show(lambda: result[self.context.lang])

    def _worded(self, draw: Callable[[Any, str], Markup], finding: Any) -> dict[str, Markup]:
        """Return a finding's HTML by language, so that nothing is worked out while a click waits."""
        with speaking_of(self._seating.rival):
            return {lang: draw(finding, lang) for lang in LANGUAGES}


class _HandPanel(AnalysisPanel):
    """A panel that can also make sense of part of a hand."""

    def _read(self, text: str) -> View:
        return view_of_hand(text)

    def _work(self, view: View, opponent: Opponent) -> Iterator[Any]:
        """Of eleven cards, explain the ten that the recommended move keeps."""
        discard = None
        if view.my_turn and view.phase == Phase.DISCARD:
            for assessment in assess_progressively(view, opponent=opponent, catch_up=True):
                discard = assessment.best.card
                if assessment.settled:
                    break
                yield None
        yield self._explain(view, opponent, discard)

    def _explain(self, view: View, opponent: Opponent, discard: Card | None) -> Any:
        raise NotImplementedError


class MeldsPanel(_HandPanel):
    """The best arrangement beside its rivals."""

    def _parts(self) -> tuple[Any, ...]:
        return super()._parts()[:1]  # The opponent makes little difference.

    def _explain(self, view: View, opponent: Opponent, discard: Card | None) -> dict[str, Markup]:
        draw = partial(melds_html, named=not self._compact)
        return self._worded(draw, compare_melds(view, discard=discard))


class OutsPanel(_HandPanel):
    """Each combination's outs, where they are, and the chance of drawing one. Compact, the chances fold."""

    def _parts(self) -> tuple[Any, ...]:
        parts = super()._parts()
        if not self._compact:
            return parts
        self.details = ui.Html(self.context)
        more = ui.Panel(self.context, Key("analyzer.more_outs"), self.details, open=False)
        return *parts, ui.styled(more, "gin-more")

    def _explain(self, view: View, opponent: Opponent, discard: Card | None) -> list[dict[str, Markup]]:
        outs = find_outs(view, opponent=opponent, discard=discard)
        parts = (outs_brief_html, outs_details_html) if self._compact else (outs_html,)
        return [self._worded(draw, outs) for draw in parts]

    def _paint(self, result: list[dict[str, Markup]]) -> None:
        super()._paint(result[0])
        if self._compact:
            self.details.show(lambda: result[1][self.context.lang])


class ReadingPanel(AnalysisPanel):
    """The opponent's likely cards and deadwood, and which discards would feed him."""

    def _excuse(self, view: View) -> Text | None:
        return Key("analyzer.his_turn") if view.opponent_cards > HAND_SIZE else super()._excuse(view)

    def _work(self, view: View, opponent: Opponent) -> dict[str, Markup]:
        return self._worded(reading_html, read_opponent(view, opponent=opponent))


class MovesPanel(AnalysisPanel):
    """Every legal move, ranked, with what it loses and why."""

    _draw: Callable[..., Markup] = staticmethod(moves_html)

    def _excuse(self, view: View) -> Text | None:
        return super()._excuse(view) or (None if view.my_turn else Key("analyzer.his_turn"))

    def _work(self, view: View, opponent: Opponent) -> Iterator[dict[str, Markup]]:
        drawn, html = None, {}
        for step, notes in follow(view, opponent, self._faced or YARDSTICK):
            if notes or step is not drawn:
                drawn, html = step, self._worded(partial(self._draw, notes=notes), step)
            yield html
        passed: list[Move] = []
        for each in step.candidates:
            if passes_after_all(step, each.move):
                passed.append(each.move)
                html = self._worded(partial(self._draw, notes=notes, passed=passed), step)
            yield html
