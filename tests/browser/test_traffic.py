"""What the kernel sends to the browser, captured as it arrives."""

import random
import re

from harness import wait_until
from played import greedy_move
from screens import at_rest, choose, go, play_move

from gin_core.rules.cards import DECK
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD

from .tabs import hurry

SEED = 7_310_582_946_103_857
# Scripts and style sheets are the same in every deal, and hold look-alikes such as "2s linear".
SHIPPED = re.compile(r'"(?:_esm|_css|[\w/]+\.css)": "(?:[^"\\]++|\\.)*+"|<style.*?</style>', re.DOTALL)


def as_text(frames):
    return "\n".join(each if isinstance(each, str) else each.decode("utf-8", "replace") for each in frames)


def cards_named(traffic):
    """Return the cards named as data ("Td"), in a sentence (10♦) or in HTML (10<i>♦</i>)."""
    text = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), SHIPPED.sub("", traffic))
    names = {*re.findall(r"""["' ,]([2-9TJQKA][cdhs])(?=["' ,\\])""", text)}
    names |= {*re.findall("(?:10|[2-9JQKA])[♣♦♥♠]", re.sub(r"</?i>", "", text))}
    return {card for card in DECK if {str(card), card.pretty} & names}


def tapped(visitor):
    """Return a new tab, and the list that collects all that its kernels send."""
    page, frames = visitor.context.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    return page, frames


def my_turn_or_over(store, moves):
    deal = store.current().match.deal
    return deal if len(deal.moves) >= moves and (deal.result or deal.to_move == 0) else None


def look_around(page):
    """Open what else there is in mid-deal, but for the screens that show other deals' cards."""
    page.click(".is-settings")
    choose(page, "real", ".gin-settings")
    go(page, "review")
    choose(page, "progress")
    at_rest(page)
    choose(page, "rivals")
    at_rest(page)
    page.evaluate("location.hash = 'homework'")
    page.locator(".gin-door").wait_for()
    go(page, "play")


def test_the_websocket_carries_no_hidden_card_and_no_seed(visit, size, record_property):
    """The analysis names unseen cards as outs, so it is off; test_app_faults.py covers it another way."""
    rng, deals, received = random.Random(1), size(1, full=5), 0
    for number in range(deals):
        visitor = visit()
        hurry(visitor.store)
        visitor.store.set_setting("side_panels", False)
        visitor.store.start(Match.start(STANDARD, seed=SEED + number), level="novice")
        page, frames = tapped(visitor)
        visitor.open(page)
        if number % 2 == 0:
            look_around(page)

        moves = 0
        while not (deal := wait_until(lambda: my_turn_or_over(visitor.store, moves))).result:  # noqa: B023
            page.locator(".gin-at-player .is-on-turn").wait_for()
            traffic, view = as_text([page.content(), *frames]), deal.view(0)
            assert not cards_named(traffic) & set(view.unseen)
            assert str(SEED + number) not in traffic
            play_move(page, greedy_move(view, rng))
            moves = len(deal.moves) + 1

        page.locator(".gin-sheet").wait_for()
        assert cards_named(as_text(frames)) >= set(deal.hands[1]), "or the search could not find a leak"
        received += len(frames)
        visitor.close()
    record_property("Websocket", f"{received} messages in {deals} deals; no hidden card or seed")
