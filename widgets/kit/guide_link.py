"""The link to the players' guide."""

import os

from traitlets import Unicode

from gin_core.app.session import SHARE_PAGE
from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined


class GuideLink(OneWayWidget):
    """Opens the guide in a new tab, in the page's language.

    Our own server has it at an `address`. JupyterLab and a hub do not, so there the link carries the `html`.
    """

    _esm = joined(STATIC, "dom.js", "guide_link.js")
    description = Unicode().tag(sync=True)
    address = Unicode().tag(sync=True)
    html = Unicode().tag(sync=True)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._follow_language()
        context.on_language(self._follow_language)

    def receive(self, message: dict[str, object]) -> None:
        """The link has nothing to report."""

    def _follow_language(self) -> None:
        self.description = self._context.say("shell.guide")
        if os.environ.get(SHARE_PAGE):
            self.address = f"/guide/{self._context.lang}"
        else:
            from gin_core.app.guide import guide_page  # Our own server's kernels are spared its imports.

            self.html = guide_page(self._context.lang)
