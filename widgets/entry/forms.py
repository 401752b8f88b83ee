"""What is typed or chosen rather than tapped: the opponent and the rules, and the result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ipywidgets
from markupsafe import Markup

from gin_core.app.entry.desk import Desk
from gin_core.app.entry.notes import Stage
from gin_core.app.store.rivals import rivals
from gin_core.message import GinError, Message
from gin_core.reasons.house import rules_name, rules_summary
from gin_core.reasons.settlement import Names
from gin_core.rules.showdown import Ending, Scored
from gin_core.rules.variants import RANGES, VARIANTS, in_mode, mode_of
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.fields import Field
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box
from gin_widgets.panels.house_rules import FoldedRules

# Makes a change to the desk, and draws the page again.
Act = Callable[[Callable[[Desk], object]], object]
_MOST_POINTS = 999
_LATEST_RIVALS = 6


class MatchForm(ui.Panel):
    """The opponent, picked or typed, and, until the match has a second deal, its rules and first score."""

    def __init__(self, context: Context, act: Act) -> None:
        self._context, self._act = context, act
        self._known: dict[int, str] = {}
        self._chosen: int | None = None
        self.known = Listing(context, self._known_html)
        self.name = Field(context, Key("entry.field_name"), ipywidgets.Text(), self._rename)
        self.mode = ui.Choice(
            context, {name: Key(f"table.{name}") for name in VARIANTS}, None, self._set_mode
        )
        self.house = FoldedRules(context, lambda rules: act(partial(Desk.change, rules=rules)))
        self.scores = [
            Field(context, label, ipywidgets.BoundedIntText(max=RANGES["target"][1] - 1), self._set_scores)
            for label in (Key("entry.field_mine"), Key("entry.field_theirs"))
        ]
        self._open = ui.Column(self.mode, ui.styled(ui.Row(*self.scores), "gin-halves"), self.house)
        self._fixed = ui.Paragraph(context, None, "muted")
        super().__init__(context, None, self.name, self.known, self._open, self._fixed)

    def read_rivals(self) -> None:
        named = [rival for rival in rivals(self._context.store) if rival.name]
        self._known = {rival.id: rival.name for rival in named[:_LATEST_RIVALS]}

    def show(self, desk: Desk) -> None:
        draft, rival = desk.draft, desk.rival
        self._chosen = rival.id if rival else None
        self.known.show()
        ui.visible(self.known, desk.saved is None)
        self.name.set(value=draft.opponent)
        self.mode.value = mode_of(draft.rules).name
        self.house.show(draft.rules)
        for field, score in zip(self.scores, draft.scores, strict=True):
            field.set(value=score)
        ui.visible(self._open, desk.alone)
        self._fixed.say(None if desk.alone else rules_summary(draft.rules) or rules_name(draft.rules))

    def _known_html(self) -> Markup:
        buttons = [
            self.known.button(
                f"against-{key}", name, partial(self._rename, name), "gin-deal", current=key == self._chosen
            )
            for key, name in self._known.items()
        ]
        return box("deals", *buttons) if buttons else Markup()

    def _rename(self, name: str) -> None:
        self._act(partial(Desk.change, undoable=False, opponent=name[:200]))

    def _set_mode(self, name: str) -> None:
        self._act(lambda desk: desk.change(rules=in_mode(desk.draft.rules, VARIANTS[name])))

    def _set_scores(self, _value: int) -> None:
        self._act(partial(Desk.change, scores=tuple(field.control.value for field in self.scores)))


class ResultForm(ui.Panel):
    """How the knock counted, as it was scored at the table. `on_save` hears whether another deal follows."""

    def __init__(self, context: Context, act: Act, on_save: Callable[[bool], object]) -> None:
        self._act = act
        endings = dict.fromkeys((Ending.KNOCK, Ending.UNDERCUT, Ending.GIN), Key("table.knock"))
        self.ending = ui.Choice(context, endings, None, self._set_ending)
        points = ipywidgets.BoundedIntText(max=_MOST_POINTS, continuous_update=True)
        self.points = Field(context, Key("entry.field_points"), points, self._set_points)
        self.problem = ui.styled(ui.Paragraph(context), "gin-echo")
        self.save = ui.Button(context, Key("entry.save"), partial(on_save, False), "primary")
        self.more = ui.Button(context, Key("entry.save_and_go_on"), partial(on_save, True))
        self._score = ui.Column(
            self.ending, self.points, ui.Paragraph(context, Key("entry.as_scored"), "muted")
        )
        super().__init__(context, None, self._score, ui.Row(self.save, self.more), self.problem)
        self.add_class("gin-entry-result")

    def show(self, desk: Desk, names: Names) -> None:
        reading, deal = desk.reading, desk.reading.deal
        ui.visible(self, reading.stage == Stage.RESULT)
        if deal is None or reading.stage != Stage.RESULT:
            return
        ui.visible(self._score, deal.result is None)
        facts = {"knocker": names[deal.to_move], "defender": names[1 - deal.to_move]}
        if deal.result is None:
            self.ending.offer({each: Message(f"entry.ending_{each}", **facts) for each in reading.endings})
            self.ending.value = reading.scored.ending
            self.points.set(value=abs(reading.scored.points))
        self.problem.say(None)

    def refuse(self, error: GinError) -> None:
        self.problem.say(error)

    def _set_ending(self, ending: Ending) -> None:
        self._act(lambda desk: _score(desk, desk.reading.first_guess(ending)))

    def _set_points(self, points: int) -> None:
        ending = self.ending.value
        scored = Scored(ending, -points if ending == Ending.UNDERCUT else points)
        self._act(lambda desk: _score(desk, scored))


def _score(desk: Desk, scored: Scored) -> None:
    if desk.reading.stage == Stage.RESULT:
        desk.change(undoable=False, notes=replace(desk.draft.notes, scored=scored))
