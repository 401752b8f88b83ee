"""A page that stays open from test to test, since opening one costs more than most tests do."""

from harness import HAND
from playwright.sync_api import expect
from screens import choose, speak

from gin_core.app.store import StaleMatch
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_widgets.kit import preferences
from gin_widgets.play.help import LEVELS, Help

DESK = {"width": 1440, "height": 900, "permissions": ["clipboard-read", "clipboard-write"]}
PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
# Put on the table between two matches, which may be alike.
INTERLUDE = Match.start(STANDARD, seed=99, dealer=1)
_HELP = {wanted: name for name, wanted in LEVELS.items()}
SHOWS = """([selector, cards]) =>
  [...document.querySelectorAll(selector)].map((card) => card.dataset.card).sort().join() === cards.join()"""


def hurry(store):
    """Have Alin move at his quickest."""
    store.set_setting(preferences.SETTING, preferences.Preferences(pace="fast").to_json())


class Tab:
    """A visitor's `page` and `store`. The history and the lessons done are never reset."""

    def __init__(self, visitor):
        self.visitor, self.store = visitor, visitor.store
        hurry(self.store)
        self.store.start(INTERLUDE, level="novice")
        self.page = visitor.open()
        self._size = self.page.viewport_size

    def seat(self, match=INTERLUDE, **how):
        """Return the page with `match` on the table, and no other screen built whose cards could be found."""
        if self.page.locator(".gin-stage > *").count() > 1:
            self.reopen()
        return self.resume(match, **how)

    def resume(
        self, match=INTERLUDE, *, level="novice", lang="zh", panels=False, coach=False, marks=(), **size
    ):
        """Like `seat`, for a test that looks only within a screen that it names. `size` is the window's."""
        page = self.page
        page.emulate_media(reduced_motion="reduce")
        page.set_viewport_size({**self._size, **size})
        page.evaluate("document.documentElement.dataset.ginEffects = ''")
        page.evaluate("location.hash = 'play'")
        expect(page).to_have_url(self.visitor.server.url)
        self._deal(INTERLUDE, level="novice")
        speak(page, lang)
        choose(page, _HELP[Help(analysis=panels, coach=coach)], ".gin-settings")
        self._deal(match, level=level, marks=marks)
        page.evaluate("document.querySelector('.gin-notices').replaceChildren()")
        page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
        return page

    def reopen(self):
        """Load the page afresh. Going to its address from one of its screens' would not."""
        self.page.goto("about:blank")
        self.visitor.open(self.page)

    def _deal(self, match, **how):
        """The table follows the store when its window gains the focus, as it follows another tab."""
        while True:
            try:
                self.store.start(match, replacing=self.store.current(), **how)
                break
            except StaleMatch:
                continue  # Alin was still moving in the last test's match.
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        cards = sorted(map(str, match.deal.hands[0]))
        self.page.wait_for_function(SHOWS, arg=[f".gin-play {HAND}", cards])
