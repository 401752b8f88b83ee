"""Matches from a stacked deck, stopped where the person has a choice to make."""

from gin_core.rules.cards import DECK
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD

# The last card of each is the first upcard. Knocking with the first is undercut, for 29.
MAY_KNOCK = "9s Ts Js  4c 4d 4h  Ac 2c 3c  Kd  6h"
GIN_IN_HAND = "9s Ts Js  4c 4d 4h  Ac 2c 3c  Kd  8s"
ALIN = "5d 6d 7d  8c 8d 8h  Qs Ks 4s 2h"


def stacked_match(hand, variant=STANDARD, alin=ALIN):
    """The person has dealt, and has taken the upcard that Alin passed."""
    top = f"{alin} {hand}".split()
    deck = top + [str(card) for card in DECK if str(card) not in top]
    return Match.start(variant, seed=1, deck=deck).play("pass").play("take")
