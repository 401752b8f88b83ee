"""The players' guide, at `/guide/zh` and `/guide/en`."""

from jupyter_server.auth.decorator import allow_unauthenticated

from gin_core.app.guide import guide_page
from gin_core.app.server.visitors import VisitorHandler
from gin_core.text import LANGUAGES

ROUTE = f"/guide/({'|'.join(LANGUAGES)})"


class GuideHandler(VisitorHandler):
    """Anyone may read it, and it costs no kernel. Only a visitor who has the token is given the way in."""

    @allow_unauthenticated
    def get(self, lang: str) -> None:
        self.set_header("Cache-Control", "private, no-cache")
        self.finish(guide_page(lang, served=True, table=f"/{self.site.query}" if self.current_user else ""))
