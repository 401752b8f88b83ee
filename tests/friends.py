"""Two profiles at one table."""

from gin_core.app.friend_game import FriendGame
from gin_core.app.store import tables
from gin_core.rules.variants import STANDARD


def meet(host, guest, match=None, rules=STANDARD):
    """Seat two stores by an invitation, and return their games. `match` is as the host sees it."""
    table = tables.accept(guest, tables.invite(host, rules).code)
    if match:
        put(FriendGame(host, table), match)
    return FriendGame(host, table), FriendGame(guest, table)


def put(game, match):
    """Replace the match at a game's table. The other seat has yet to hear of it."""
    game.refresh()
    game.seat.start(match, level="strong", replacing=game.saved)
    game.refresh()


def play_out(games, match):
    """Have the two play a match's moves, from its first deal and its seed."""
    for number, deal in enumerate(match.deals):
        for game in games if number else ():
            game.refresh()
            game.next_deal()
        for event in deal.table.history:
            games[event.seat].refresh()
            games[event.seat].play(event.move)
    for game in games:
        game.refresh()
