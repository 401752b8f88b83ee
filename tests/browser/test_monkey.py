"""A seeded monkey in Chromium: clicks, double clicks, drags, keys, typing and uploads, on every screen."""

import random
from itertools import cycle
from pathlib import Path

import pytest
from company import BOOK, fidget
from harness import HAND, wait_until
from played import played_match
from playwright.sync_api import expect
from screens import PLAY_ON, at_rest, choose, speak

from gin_core.formats.record import format_record
from gin_core.formats.workbook import format_workbook
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_core.tutor.drills import Skill
from gin_widgets.shell import SCREENS

from .places import PLACES
from .tabs import hurry

PICK = Path(__file__).with_name("monkey.js").read_text(encoding="utf-8")
KEYS = [*"dghknprstu", "ArrowLeft", "Shift+ArrowRight", "Enter", "Escape", "Space", "Tab"]
TEXTS = [
    "",
    "7",
    "-1",
    "K♦ 10♠",
    "手牌：As 2s 3s",
    "hand: 7c 8c 9c 7h 7d As 2s 3s 4h 2d Kd",
    "<img src=x> {0} $",
]
MOST_ROUNDS_A_DEAL = 60


def option(name):
    return f'[data-option="{name}"]'


# The clicks that lead to each page which chance alone would seldom reach, from its screen.
# A bare word is an option of a menu.
DOORS = {
    "entry": ("review", ".gin-history .gin-toolbar .is-primary"),
    "daily": ("review", option("practice"), option("daily")),
    **{skill: ("review", option("practice"), skill) for skill in Skill},
    "progress": ("review", option("progress")),
    "play-on": ("analyze", '[data-action="play_on"]'),
    "advanced": ("learn", ".gin-course .is-fold >> nth=-1", ".is-lessons button >> nth=-1"),
    "house rules": ("play", "custom"),
    "editor": ("analyze", ".gin-edit"),
    "questions": ("analyze", ".gin-books", ".gin-asking .is-primary"),
    "settings": ("play", ".is-settings"),
}


class Monkey:
    def __init__(self, page, seed):
        self.page, self.rng, self.pressed, self.guides = page, random.Random(seed), [], []
        record = format_record(played_match(seed, deals=1)).encode()
        contents = record, b"\xff\0\1", format_workbook(BOOK).encode()
        files = cycle({"name": "x.txt", "mimeType": "text/plain", "buffer": x} for x in contents)
        page.on("filechooser", lambda chooser: chooser.set_files(next(files)))
        page.on("popup", lambda guide: self.guides.append(guide))

    def press(self, within):
        page, rng = self.page, self.rng
        target = page.evaluate(PICK, [[rng.random() for _ in range(5)], within])
        if target is None:
            return
        self.pressed.append(target["name"])
        if target.get("chosen"):
            return
        gesture = rng.random()
        if gesture < 0.05:
            page.mouse.move(target["x"], target["y"])
            page.mouse.down()
            page.mouse.move(target["x"] + rng.uniform(-200, 200), target["y"] - rng.uniform(0, 200), steps=2)
            page.mouse.up()
        else:
            page.mouse.click(target["x"], target["y"], click_count=1 + (gesture < 0.2))
        if target["takesText"]:
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(rng.choice(TEXTS))
        elif rng.random() < 0.15:
            page.keyboard.press(rng.choice(KEYS))
        page.wait_for_timeout(rng.choice([0, 0, 50, 200]))

    def go(self, screen):
        """Get to a screen, past any question that earlier presses have yet to raise."""
        button = self.page.locator(f'.is-nav [data-option="{screen}"]')

        def arrived():
            self.page.evaluate("[...document.querySelectorAll('.gin-dialog button')].at(-1)?.click()")
            button.dispatch_event("click")
            return button.get_attribute("aria-pressed") == "true"

        wait_until(arrived)

    def play_until(self, enough):
        """Play on, with stray presses in between, for up to 40 clicks."""
        for click in range(40):
            if enough():
                return
            if not click:
                self.go("play")
            if self.rng.random() < 0.2 or self.page.locator("dialog[open]").count():
                self.press(".gin-play .gin-felt")
            else:
                self.page.evaluate(PLAY_ON)
                self.page.wait_for_timeout(100)


def test_no_press_on_any_screen_breaks_the_page(server, visit, size, record_property):
    visitor, printed = visit(), len(server.output)
    store, deals = visitor.store, size(1, full=8)
    hurry(store)
    # The quick run joins its deal for the last few turns.
    store.start(Match(1, (played_match(1, deals=1).deal.rewound(size(-10, full=0)),)), level="novice")
    page = visitor.open()
    monkey = Monkey(page, seed=1)

    def deals_finished():
        return sum(line.deals_finished for line in store.history(limit=1000) if not line.imported)

    # One deal first, so that the other screens have something to show.
    for _ in range(MOST_ROUNDS_A_DEAL):
        monkey.play_until(deals_finished)
    assert deals_finished(), "the game is stuck"
    for rounds, screen in enumerate(cycle(SCREENS)):
        if rounds >= len(SCREENS) and deals_finished() >= deals:
            break
        assert rounds < MOST_ROUNDS_A_DEAL * (deals + 1), "the game is stuck"
        monkey.go(screen)
        for _ in range(size(8, full=30)):
            monkey.press(".gin-stage" if monkey.rng.random() < 0.95 else ".gin-bar")
        monkey.play_until(lambda: deals_finished() >= deals)
        assert "Traceback" not in server.output[printed:], (monkey.pressed[-40:], server.output[printed:])

    assert len(set(monkey.pressed)) > 2 * len(SCREENS)
    monkey.go("learn")
    monkey.go("play")
    saved = store.current()  # Loading replays every move through the rules.
    store.start(Match.start(STANDARD, seed=2, dealer=1), level="novice", replacing=saved)
    for card in store.current().match.deal.hands[0]:
        expect(page.locator(f'.gin-play {HAND}[data-card="{card}"]')).to_be_visible()
    speak(page, "en")
    assert "Traceback" not in server.output[printed:]
    counts = f"{len(monkey.pressed)} presses of {len(set(monkey.pressed))} different controls"
    record_property("Monkey in Chromium", f"{deals_finished()} deals, {counts}")


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.full_only
def test_no_press_on_an_inner_page_breaks_it(door, server, visit, record_property):
    visitor, printed = visit(), len(server.output)
    monkey = Monkey(visitor.open(), seed=2)
    screen, *clicks = DOORS[door]
    monkey.go(screen)
    for selector in clicks:
        if selector.isalpha():
            choose(monkey.page, selector)
        else:
            monkey.page.locator(selector).filter(visible=True).first.click()
        at_rest(monkey.page)

    for _ in range(80):
        monkey.press(".gin-preferences" if door == "settings" else ".gin-stage")

    monkey.go("strategy")
    for guide in monkey.guides:
        expect(guide.locator("h1")).to_be_visible()
    assert monkey.pressed and "Traceback" not in server.output[printed:], server.output[printed:]
    record_property(f"Monkey from {door}", f"{len(monkey.pressed)} presses")


@pytest.mark.parametrize("who", PLACES)
@pytest.mark.full_only
def test_no_press_breaks_a_place_with_other_people_in_it(who, at_school, record_property):
    """The server's output is searched as the fixture ends."""
    visitor = at_school(who)
    hurry(visitor.store)
    monkey = Monkey(visitor.context.new_page(), seed=3)
    for place in PLACES[who]:
        monkey.page.goto("about:blank")
        friend = place(visitor.open(monkey.page), visitor.store)
        for _ in range(25):
            monkey.press(".gin-stage")
            if friend:
                fidget(friend, monkey.rng)
        monkey.go("learn")

    assert len(monkey.pressed) > 20 * len(PLACES[who])
    record_property(f"Monkey as a {who}", f"{len(monkey.pressed)} presses from {len(PLACES[who])} places")
