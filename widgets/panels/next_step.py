"""The line that says what to do next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gin_core.app.next_step import (
    LESSONS_DECLINED,
    RESTING,
    NextStep,
    homework_is_done,
    homework_step,
    next_step,
)
from gin_core.app.store import StoreError
from gin_core.app.store.training import today
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context


class NextLine(ui.Banner):
    """`here` is the screen that it is on, which it needs no button to reach.

    Someone at the table came to play, so there the day's drills can be put off until tomorrow.
    Elsewhere it also leads back to finished homework.
    """

    def __init__(self, context: Context, here: str = "") -> None:
        super().__init__(context)
        self._here = here
        self.step: NextStep | None = None
        self._homework: NextStep | None = None
        self._looks_back = False
        self.add_class("gin-next")
        context.on_beat(self._follow_homework)

    def refresh(self) -> None:
        with suppress(StoreError):  # Whatever else is on the screen says so.
            step, looks_back = next_step(self._context.store), self._can_look_back()
            if self._can_wait(step) and self._context.setting(RESTING) == today().isoformat():
                self.hide()
            elif (step, looks_back) != (self.step, self._looks_back) or not self.shown:
                self.step, self._looks_back = step, looks_back
                self.show(step.text, "warn" if step.is_homework else "info", self._actions(step))
            self._wanted, self._homework = True, step if step.is_homework else None

    def hide(self) -> None:
        """Take the line off the page until the next `refresh`."""
        self._wanted = False
        super().hide()

    def decline(self) -> None:
        """Stop offering the basic lessons."""
        self._context.remember(LESSONS_DECLINED, True)
        self.refresh()

    def rest(self) -> None:
        self._context.remember(RESTING, today().isoformat())
        self.refresh()

    def _follow_homework(self) -> None:
        """It is the one step that another person can set or end."""
        with suppress(StoreError):
            shown = self._homework, self._looks_back
            if self._wanted and (homework_step(self._context.store), self._can_look_back()) != shown:
                self.refresh()

    def _can_look_back(self) -> bool:
        return self._here != "play" and homework_is_done(self._context.store)

    def _can_wait(self, step: NextStep) -> bool:
        return step.is_drill and self._here == "play"

    def _actions(self, step: NextStep) -> dict[Key, Callable[[], object]]:
        if step.screen == self._here and not step.payload:
            return {}
        go = partial(self._context.go, step.screen, **step.payload)
        actions: dict[Key, Callable[[], object]] = {Key(step.button): go}
        if step.declinable:
            actions[Key("play.offer_no")] = self.decline
        elif self._can_wait(step):
            actions[Key("next.not_today")] = self.rest
        if self._looks_back:
            actions[Key("homework.look_back")] = partial(self._context.go, "homework")
        return actions
