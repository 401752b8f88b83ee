"""Which card to take or throw. Rival moves are picked by what the player can see."""

from collections.abc import Iterator

from gin_core.analysis.terms import adjoins, feeding_clues, fitting, live_outs, outs_of, outs_to, ways_to_feed
from gin_core.analysis.worlds import Arm
from gin_core.kernels.rollouts import POINTS
from gin_core.lab.studies.design import EARLY, LOW
from gin_core.lab.studies.discards import Deadwood
from gin_core.lab.studies.results import name_of
from gin_core.lab.studies.tally import Reading
from gin_core.lab.studies.trial import ORDERS, Trial
from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal
from gin_core.rules.melds import arrange
from gin_core.rules.moves import DRAW, TAKE
from gin_core.rules.view import View

from .playouts import played_out

LOW_CARD = 3
# A discard this many points below the highest on offer has a price.
PRICE = 3
# With this many cards in the stock, about three turns are left.
ENDGAME = 8
# A discard that this many pairs of unseen or taken cards would meld with is a risky one.
RISKY_WAYS = 2


def unmelded_kind(view: View) -> str | None:
    """Return why a face-up card that makes no meld might tempt, if it does."""
    top, loose = view.pile[-1], arrange(view.hand).loose
    if not loose or top in outs_of(view.hand) or view.least_deadwood <= view.knock_limit:
        return None
    if outs_to(view.knock_limit, view.hand, [top]):
        return "knock_early" if view.turn in EARLY else "knock_later"
    if len(fitting(view, (*loose, top))) >= len(fitting(view, loose)) + 2:
        return "combination"
    return "low" if top.points <= LOW_CARD <= loose[-1].points - top.points else None


def taking(deal: Deal, kind: str, opponent: str, seed: int) -> Iterator[Reading]:
    take, draw = played_out(deal, opponent, seed, [Arm(TAKE), Arm(DRAW)])[:, :, POINTS].mean(axis=0)
    yield name_of("take", kind), float(take - draw)


def is_bait(view: View, card: Card) -> bool:
    """Whether throwing `card` makes one of the loose cards' outs look safe to throw."""
    return any(adjoins(card, out) for out in live_outs(view, arrange(view.without(card)).loose))


def baiting(trial: Trial) -> Iterator[Reading]:
    """A bait against the highest spare card: of like points, lower, or taken out of a combination."""
    hand, view = Deadwood(trial.view), trial.view
    quiet = [card for card in hand.cards if not feeding_clues(view, card)]
    baits = [card for card in quiet if is_bait(view, card)]
    plain = next((card for card in quiet if card not in baits and not hand.costs_outs(card)), None)
    if plain is None:
        return
    found: dict[str, Card] = {}
    for bait in baits:
        price = plain.points - bait.points
        if abs(price) <= 1:
            found.setdefault("breaking" if hand.costs_outs(bait) else "free", bait)
        elif price >= PRICE and not hand.costs_outs(bait):
            found.setdefault("cheap", bait)
    for kind, bait in found.items():
        yield name_of("bait", kind), trial.discard_gain(bait, plain, ORDERS)


def defending(trial: Trial) -> Iterator[Reading]:
    """A card that no meld could use, against a risky discard that leaves least deadwood."""
    view, plain = trial.view, trial.knocking_discard
    if len(ways_to_feed(view, plain)) < RISKY_WAYS:
        return
    dead = [card for card in reversed(view.hand) if card != view.just_took and not ways_to_feed(view, card)]
    loose = [card for card in dead if card in arrange(view.hand).loose]
    if not dead:
        return
    safe = max(loose, key=lambda card: card.points) if loose else min(dead, key=lambda card: card.points)
    stage = "late" if view.stock <= ENDGAME else "sooner"
    kind = f"{stage}_loose" if loose else f"{stage}_melded"
    yield name_of("defence", kind), trial.discard_gain(safe, plain, ORDERS)


def voiding(trial: Trial) -> Iterator[Reading]:
    """On the last draw a discard scores nothing, so it gains whatever the knock would lose."""
    kind = "void_low" if trial.least_deadwood in LOW else "void_high"
    yield name_of("defence", kind), -trial.showdown.points
