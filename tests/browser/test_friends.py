"""Two browsers at one table: the invitation's link, a whole match on phones, and kills."""

import random
import sys
from contextlib import ExitStack, closing
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from friends import meet, put
from harness import HAND, Server, wait_until
from played import played_match
from playwright.sync_api import Page, expect
from screens import PLAY_ON, at_rest, choose, go, hand, play_move

from gin_core.app.friend_game import FriendGame
from gin_core.app.store import tables
from gin_core.rules.match import Match
from gin_core.rules.moves import as_move
from gin_core.rules.variants import STANDARD
from gin_core.text import say

from .audit import looks_right
from .tabs import PHONE, SHOWS
from .test_kills import SHOWN, TROUBLE, has_ended, positions
from .test_traffic import as_text, cards_named, tapped
from .wifi import Wifi

SEED = 7_310_582_946_104_057  # Played greedily, the guest wins it in three deals, 110 to 0.
IMESSAGE = "Mozilla/5.0 (Macintosh) AppleWebKit/601.2.4 Safari/601.2.4 facebookexternalhit/1.1 Twitterbot/1.0"
ON_TURN = ".gin-at-player .is-on-turn"


@dataclass
class Seat:
    page: Page
    frames: list
    checked: int = 0

    def shows(self, cards):
        self.page.wait_for_function(SHOWS, arg=[HAND, sorted(map(str, cards))])

    def got_nothing_hidden(self, view, *secrets):
        """Check the frames that have come since the last check, and return the cards that they named."""
        traffic = as_text(self.frames)
        self.checked += len(self.frames)
        self.frames.clear()
        assert not cards_named(traffic) & set(view.unseen)
        assert not [secret for secret in secrets if str(secret) in traffic]
        return cards_named(traffic)

    def press(self, action):
        self.page.locator(f'[data-action="{action}"]:not([aria-disabled])').tap()


def play_deal(seats, deal, secrets):
    """Tap a deal's moves on the two pages, and search each page's traffic after every one."""
    for before, move in zip(deal.positions(), deal.moves, strict=False):
        for number, seat in enumerate(seats):
            seat.shows(before.hands[number])
            expect(seat.page.locator(ON_TURN)).to_have_count(int(number == before.to_move))
            seat.got_nothing_hidden(before.view(number), *secrets)
        play_move(seats[before.to_move].page, move)
    for number, seat in enumerate(seats):
        seat.page.locator(".gin-play .gin-sheet").wait_for()
        at_rest(seat.page)  # What surrounds the felt follows it, and names this deal's cards too.
        expect(seat.page.locator(".gin-score-sheet")).not_to_contain_text(say("play.in_play"))
        assert cards_named(as_text(seat.frames)) >= set(deal.hands[1 - number]), "or no leak could be found"
        seat.frames.clear()


def test_a_whole_match_between_two_phones_shows_neither_a_hidden_card(visit, store, record_property):
    """The app is not shared, so all three browsers would have the one profile."""
    with Server(store.path.parent) as server:
        host, guest, third = (Seat(*tapped(visit(server, **PHONE))) for _ in range(3))
        host.page.goto(f"{server.url}#friend")
        link = host.page.locator("[data-invite]").get_attribute("data-invite")
        own = host.page.context.request.get(link, max_redirects=0)
        assert "#friend/" in own.headers["location"] and not tables.tables(store)

        guest.page.goto(link)
        guest.page.locator(ON_TURN).wait_for()
        game = FriendGame(store, tables.seated(store))
        assert guest.got_nothing_hidden(game.deal.view(1)) >= set(game.deal.hands[1])
        assert hand(guest.page) == sorted(map(str, game.deal.hands[1])) and guest.page.url == server.url
        expect(guest.page.locator("dialog[open]")).to_have_count(0)
        expect(guest.page).to_have_title(f"{say('friend.your_turn')} · {say('page.title')}")
        third.page.goto(link)
        expect(third.page.get_by_role("alert").first).to_have_text(say("friend.full"))
        guest.page.fill(".gin-across input", "老王")
        guest.page.keyboard.press("Enter")
        expect(host.page.locator(".gin-at-rival")).to_have_text(f"老王{say('friend.there')}")
        looks_right(guest.page)

        match, seats = played_match(SEED), (host, guest)
        for seat in seats:
            seat.frames.clear()
        put(game, Match.start(STANDARD, seed=SEED))
        for deal in match.deals:
            play_deal(seats, deal, (SEED, game.table.profiles[1]))
            for seat in seats:
                seat.press("result" if deal is match.deal else "next")

        expect(host.page.locator(".gin-sheet-title")).to_have_text(say("play.lost", rival="老王"))
        expect(guest.page.locator(".gin-sheet")).to_contain_text("110 : 0")
        assert store.load(store.history()[0].id).match.deals == match.deals
        host.press("again")
        guest.page.locator("dialog[open] .is-primary").tap()
        host.page.locator(ON_TURN).wait_for()
        assert "Traceback" not in server.output
        record_property(
            "Websockets of two seats", f"{host.checked + guest.checked} messages; no hidden card or seed"
        )


def test_only_a_person_who_is_not_the_host_takes_the_seat(visit, server):
    host, guest = visit(), visit()
    link = f"{server.url.replace('/?', '/join?')}&invite={tables.invite(host.store, STANDARD).code}"
    unknown = visit()
    unknown.context.clear_cookies()

    def opens(visitor, address=link, **headers):
        return visitor.context.request.get(address, headers=headers, max_redirects=0)

    assert opens(unknown, link.replace("token=", "token=x")).status == 403
    assert say("server.about") in opens(unknown).text()
    assert say("friend.invited") in opens(guest, **{"User-Agent": IMESSAGE}).text()
    assert opens(guest, **{"Sec-Purpose": "prefetch"}).status == 503
    assert say("friend.no_invitation") in opens(guest, link[:-1]).text()
    assert "#friend/" in opens(host).headers["location"]
    assert not tables.tables(host.store)

    for _ in range(2):
        assert server.origin + opens(guest).headers["location"] == server.url
    assert say("friend.full") in opens(visit()).text()
    assert tables.seated(host.store).profiles == (host.store.profile, guest.store.profile)


@pytest.mark.full_only
@pytest.mark.skipif(sys.platform != "linux", reason="127.0.0.2 stands for the computer's network address")
def test_the_computers_own_browser_is_known_though_the_link_has_another_address(browser, store):
    with Server(store.path.parent, "share") as server:
        path = f"/join?{urlsplit(server.url).query}&invite={tables.invite(store, STANDARD).code}"

        def leads_to(address, path, cookie):
            connection = HTTPConnection(address, server.port, timeout=60, source_address=(address, 0))
            with closing(connection):
                connection.request("GET", path, headers={"Cookie": cookie})
                target = urlsplit(connection.getresponse().headers["Location"])
            return target, f"{target.path}?{target.query}"

        stranger, own = "gin-tutor-browser=1", f"gin-tutor-profile={store.setting('host_key')}"
        target, asking = leads_to("127.0.0.2", path, stranger)
        assert target.hostname == "127.0.0.1"
        assert leads_to("127.0.0.1", asking, own)[0].fragment.startswith("friend/")
        target, asked = leads_to("127.0.0.1", asking, "")
        assert target.netloc == urlsplit(server.url).netloc and not tables.tables(store)
        leads_to("127.0.0.2", asked, stranger)
        assert tables.tables(store)


@pytest.mark.full_only
def test_a_rivals_page_and_the_way_back_by_it_carry_nothing_of_the_deal_in_play(visit):
    host, guest = visit(), visit()
    match = Match.start(STANDARD, seed=SEED).play("pass").play("take")
    meet(host.store, guest.store, match)
    seat = Seat(*tapped(host))
    page = host.open(seat.page)

    go(page, "review")
    choose(page, "rivals")
    page.click('.gin-match[data-key^="rival-"]')
    at_rest(page)
    page.get_by_role("button", name=say("rival.play"), exact=True).click()
    page.locator('.gin-play [data-action="resign"]').wait_for()
    at_rest(page)

    assert seat.got_nothing_hidden(match.deal.view(0), SEED, guest.store.profile) >= set(match.deal.hands[0])


@pytest.mark.full_only
def test_one_seat_in_two_tabs_follows_itself(visit):
    host, guest = visit(), visit()
    game = meet(host.store, guest.store, Match.start(STANDARD, seed=SEED))[0]
    first, second = guest.open(), guest.open()

    for page in (first, second):
        page.evaluate("document.querySelector('[data-action=take]')?.click()")

    for page in (first, second):
        expect(page.locator(HAND)).to_have_count(11)
    assert game.refresh() and len(game.deal.moves) == 1


@pytest.mark.full_only
def test_a_phone_that_wakes_shows_the_move_that_was_sent_while_it_slept(visit, server):
    with closing(Wifi(server)) as wifi:
        host, guest = visit(wifi, **PHONE), visit()
        theirs = meet(host.store, guest.store, Match.start(STANDARD, seed=SEED))[1]
        page = host.open()
        at_rest(page)

        wifi.asleep = True
        theirs.play("pass")
        theirs.undo()
        wait_until(lambda: b'"question"' in wifi.swallowed and b"gin-log" in wifi.swallowed)
        wifi.wake()

        page.locator(".gin-dialog[open] .is-plain").tap()
        expect(page.locator(".gin-log li")).to_have_count(2)
        play_move(page, as_move("take"))
        expect(page.locator(HAND)).to_have_count(11)
        page.goto("about:blank")
    host.problems[:] = [each for each in host.problems if each != "JavaScript: Cannot send"]


@pytest.mark.full_only
def test_every_move_shown_to_either_is_there_after_a_kill(visit, data_dir, record_property):
    rng, runs, sharing = random.Random(1), 12, ("--host", "127.0.0.1", "--token", "the-same-after-a-restart")
    in_this_match = PLAY_ON.replace('"again", "result", ', "")
    with ExitStack() as servers:
        server = servers.enter_context(Server(data_dir, *sharing))
        visitors = visit(server), visit(server)
        game = meet(*(each.store for each in visitors), Match.start(STANDARD, seed=1))[0]
        pages, moves = [each.open() for each in visitors], 0
        for run in range(runs):
            for page in pages:
                page.evaluate(f"window.playing = setInterval({in_this_match}, 40)")
            pages[0].wait_for_timeout(rng.uniform(500, 5000))
            kernels, victims = server.kernels(), ([pages[0]], [pages[1]], pages)[run % 3]
            (server.process if victims is pages else server.kernel_of(victims[0])).kill()
            for page in victims:
                page.locator(f"{TROUBLE}[open]").wait_for()
            for page in pages:
                page.evaluate("clearInterval(playing)")
            shown = [page.evaluate(SHOWN) for page in pages]

            if victims is pages:
                wait_until(lambda: all(map(has_ended, kernels)))  # noqa: B023
                server = servers.enter_context(Server(data_dir, *sharing, port=server.port))
            for page in victims:
                with page.expect_navigation(wait_until="commit"):
                    page.locator(f"{TROUBLE} button").click()
                page.locator(HAND).first.wait_for()

            game.refresh()
            for seat, page in enumerate(pages):
                stored = positions(game.saved.match.from_seat(seat))
                assert page.evaluate(SHOWN) in stored[stored.index(shown[seat]) :]
            if game.saved.winner is not None or run == runs - 1:
                moves += sum(len(deal.moves) for deal in game.saved.match.deals)
                put(game, Match.start(STANDARD, seed=run))
    assert moves and visitors[1].store.count()
    for visitor in visitors:
        visitor.problems[:] = [each for each in visitor.problems if each != "JavaScript: Cannot send"]
    record_property(
        "Kills under two seats", f"{runs}, a third of them of the server, over {moves} moves; none lost"
    )
