"""What the drills of counting, recalling and guessing have in common."""

from collections.abc import Callable

from gin_core.text import Key
from gin_core.tutor.drills import Drill
from gin_widgets.kit.context import Context
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Control, Intent

NEXT = Control("leave", Key("drills.next"), "primary", key="n")
SKIP = Control("leave", Key("drills.skip"), "minor")


class SkillTable(CardTable):
    """A table that poses a drill. `on_answer` hears whether it was passed, and `on_next` that it was left."""

    def __init__(
        self, context: Context, on_next: Callable[[], object], on_answer: Callable[[bool], object]
    ) -> None:
        super().__init__(context, lambda intent: on_next() if intent.action == "leave" else self._act(intent))
        self._on_answer = on_answer

    def pose(self, drill: Drill) -> None:
        raise NotImplementedError

    def _act(self, intent: Intent) -> None:
        raise NotImplementedError
