"""Two drills for a real table: recalling what has gone, and guessing his hand."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from gin_core.analysis.clues import LIKELIEST, Clue, clues_to, likeliest
from gin_core.analysis.reading import read_opponent
from gin_core.kernels.table.melds import completing
from gin_core.message import GinError
from gin_core.rules.cards import Card, from_mask, to_mask
from gin_core.rules.moves import Phase
from gin_core.rules.view import View

from .drills import Drill, Skill, learners_deals

ASKED, GUESSES = 8, LIKELIEST
TURNS = range(4, 8)
PASS_SHARE = 0.8  # of what the sampler's own guesses would score
_CLEAR_READ = 0.5  # the mean chance of its best guesses, in a position worth asking about


def recall_drill(seed: int) -> Drill:
    """Return a position a few turns in, where he has taken a card and one of the person's outs is gone."""
    for views in learners_deals(random.Random(seed)):
        for view in filter(_is_midway, views):
            if _outs(view) & {*view.pile[:-1], *view.opponent_has}:
                return Drill(Skill.RECALL, view)
    raise GinError("drills.none_found")


def recall_cards(view: View) -> tuple[Card, ...]:
    """Return the cards to ask about, three to five of them gone. The person's outs come first."""
    luck, outs = random.Random(str(view.pile)), _outs(view)

    def some(cards: Collection[Card], count: int) -> list[Card]:
        return sorted(cards, key=lambda card: (card not in {*outs, *view.opponent_has}, luck.random()))[
            :count
        ]

    gone = some((*view.pile[:-1], *view.opponent_has), luck.randint(3, 5))
    return tuple(sorted(gone + some(view.unseen, ASKED - len(gone))))


def guess_drill(seed: int) -> Drill:
    """Return a position in which what he took points clearly to each of the likeliest cards."""
    for views in learners_deals(random.Random(seed)):
        for view in list(filter(_is_midway, views))[:1]:
            best = scored_guess(view, ())
            if best.most >= _CLEAR_READ * GUESSES and all(clue.took for clue in best.clues):
                return Drill(Skill.GUESS, view)
    raise GinError("drills.none_found")


@dataclass(frozen=True)
class Guess:
    """The chance that he holds each card picked, and each of the sampler's likeliest with their clues."""

    picked: dict[Card, float]
    likeliest: dict[Card, float]
    clues: list[Clue]

    @property
    def hits(self) -> float:
        """How many of the cards picked he holds, on average."""
        return sum(self.picked.values())

    @property
    def most(self) -> float:
        return sum(self.likeliest.values())

    @property
    def passed(self) -> bool:
        return self.hits >= PASS_SHARE * self.most


def scored_guess(view: View, cards: Collection[Card]) -> Guess:
    read = read_opponent(view)
    picked, best = ({card: read.holds[card] for card in some} for some in (cards, likeliest(read)))
    return Guess(picked, best, clues_to(read, best))


def _is_midway(view: View) -> bool:
    return view.phase == Phase.DRAW and view.turn in TURNS and bool(view.opponent_has) and len(view.pile) > 4


def _outs(view: View) -> set[Card]:
    return set(from_mask(completing(to_mask(view.hand))))
