"""A friend, a workbook and a class for a profile to meet. Their words are digits, which have no language."""

import secrets
from contextlib import suppress
from dataclasses import replace

from friends import meet, play_out
from played import greedy_move, played_match

from gin_core import GinError, Workbook, parse_position
from gin_core.app.store import Store, homework, tables
from gin_core.app.store.rivals import rivals, set_profile_name
from gin_core.app.store.workbooks import add_workbook, list_workbooks
from gin_core.rules.moves import as_move
from gin_core.rules.workbook import Item
from gin_core.tutor.grading import Judgement, Theme

KNOCK = parse_position("hand: 5-6-7♥ K♣ K♦ K♠ A♠ 2♦ 2♣ 4♠ Q♥\npile: J♣ 10♦")
BOOK = Workbook(
    "2027",
    (
        Item(KNOCK, "1", "5 + 4?", "9\n9", as_move("discard Qh")),
        Item(parse_position("hand: 4♣ 5♣ 9♥ 9♦ 9♠ J♥ Q♥ K♥ A♠ A♦\npile: 10♠ 6♣"), answer=as_move("draw")),
    ),
)


def somebody(store, name):
    other = Store(store.path.parent, secrets.token_hex(16))
    set_profile_name(other, name)
    return other


def friend_at_table(store, match):
    """Seat the person opposite a new friend, and return the two sides of their game."""
    games = meet(store, somebody(store, f"{7 + len(rivals(store)):03}"), match)
    tables.sit(store, games[0].table)  # even from another friend's match
    return games


def friend_after_a_match(store):
    """Return the two sides of a game that he gave up after one deal. The person is back with 阿林."""
    match = played_match(4, deals=1)
    games = friend_at_table(store, match.with_deal(match.deal.rewound()))
    play_out(games, match)
    games[1].resign()
    tables.sit(store, None)
    return games


def fidget(game, rng):
    """Have a friend do something, mostly what keeps the game going."""
    with suppress(GinError):
        game.refresh()
        if game.request and game.request.seat:
            game.answer(game.request, agree=rng.random() < 0.7)
        elif rng.random() < 0.1:
            rng.choice([game.undo, game.new_match, game.withdraw])()
        elif game.deal.result:
            game.next_deal()
        elif game.view.my_turn:
            game.play(greedy_move(game.view, rng))


def set_homework(store):
    """Have the computer's owner set `BOOK`, of which two pupils answer the first item. Return it as saved."""
    owner = Store(store.path.parent)
    saved = add_workbook(owner, replace(BOOK, title=str(3000 + len(list_workbooks(owner)))))
    homework.set_homework(owner, saved.id)
    for name, move, gap in (("101", as_move("discard Qh"), 0), ("102", as_move("discard Kd"), 9)):
        pupil = somebody(store, name)
        homework.begin(pupil, saved.id)
        judged = Judgement(move=move, best=move, theme=Theme.DISCARD, gap=gap, error=0.1)
        homework.hand_in(pupil, saved.id, saved.item_ids[0], BOOK.items[0], judged)
    return saved
