"""What belongs to the browser tab as a whole: its theme, address, notices, questions and heartbeat."""

import os
import threading
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup
from traitlets import Dict, List, Unicode

from gin_core.app.right_of_way import RightOfWay
from gin_widgets.kit.frontend import STATIC, OneWayWidget, is_index, joined
from gin_widgets.kit.markup import for_browser


class Page(OneWayWidget):
    """Works from the moment it exists; it is never displayed.

    `listening` is set once changes reach the browser. Voila makes the widgets first; its page then copies
    their states, and drops whatever changes come before it has built them all.
    By then `phone` is known, and `on_arrival` has been called. `hidden` is as of the last beat.
    """

    _esm = joined(STATIC, "dom.js", "address.js", "clipboard.js", "keeping.js", "sounds.js", "page.js")
    _css = joined(STATIC, "suits.css", "theme.css", "controls.css", "overlays.css")

    words = Dict().tag(sync=True)
    styles = Dict().tag(sync=True)
    notice = Dict().tag(sync=True)
    question = Dict().tag(sync=True)
    address = Dict().tag(sync=True)
    news = Unicode().tag(sync=True)  # goes before the tab's title
    effects: List[str] = List().tag(sync=True)

    def __init__(self, on_beat: Callable[[], object], on_arrival: Callable[[], object]) -> None:
        super().__init__()
        self.phone = self.hidden = self._arrived = False
        self.on_address: Callable[[str], object] | None = None
        self.listening = threading.Event()
        self.served = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
        if not self.served:
            self.listening.set()
        self._on_beat, self._on_arrival = on_beat, on_arrival
        self._answers: Sequence[Callable[[], object] | None] = ()
        self._count = 0

    def notify(self, html: Markup, tone: str) -> None:
        """Show a notice. One whose tone is "bad" stays until it is closed."""
        self._count += 1
        self.notice = {"id": self._count, "html": for_browser(html), "tone": tone}

    def ask(
        self,
        html: Markup,
        labels: Sequence[str],
        answers: Sequence[Callable[[], object] | None],
        *,
        escape: int | None = None,
    ) -> None:
        """Open a modal question in place of any other, and call the answer chosen, once.

        Esc picks the answer that does nothing, or else the one numbered `escape`. That one has the focus.
        """
        self._count += 1
        self._answers = answers
        escape = answers.index(None) if None in answers else escape
        self.question = {
            "id": self._count,
            "html": for_browser(html),
            "labels": list(labels),
            "escape": escape,
        }

    def locate(self, place: str, answering: str | None = None) -> None:
        """Add `place` to the browser's history, or put it instead of the address that it is `answering`."""
        self._count += 1
        self.address = {"id": self._count, "place": place, "answering": answering}

    def dismiss(self) -> None:
        """Close the open question unanswered."""
        self._answers = ()
        self.question = {}

    def receive(self, message: dict[str, Any]) -> None:
        if message.get("type") == "shown":
            self._arrive(message)
        elif message.get("type") == "address":
            self._follow(message.get("address"))
        elif message.get("type") == "press":
            RightOfWay.shared().expect_click()
        elif message.get("type") == "ping":
            self.hidden = message.get("hidden") is True
            self.send({"type": "pong"})
            self._on_beat()
        elif message.get("type") == "answer" and message.get("id") == self.question.get("id"):
            answers, index = self._answers, message.get("index")
            if is_index(index, len(answers)):
                self.dismiss()
                if answer := answers[message["index"]]:
                    answer()
            elif index is None:
                self.dismiss()

    def _arrive(self, message: dict[str, Any]) -> None:
        if not self._arrived:
            self._arrived, self.phone = True, message.get("phone") is True
            self._on_arrival()
            self._follow(message.get("address"))
        self.listening.set()

    def _follow(self, address: object) -> None:
        if self.on_address and isinstance(address, str):
            self.on_address(address)
