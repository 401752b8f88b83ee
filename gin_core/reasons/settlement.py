"""A settled knock in words."""

from gin_core.message import Message
from gin_core.rules.cards import HAND_SIZE, pretty
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.melds import deadwood
from gin_core.rules.showdown import Ending, Scored, Showdown
from gin_core.rules.view import ME, OPPONENT

# What each seat is called: a message, or a name as typed.
Names = tuple[Message | str, Message | str]


def showdown_lines(showdown: Showdown, knocker: Message | str, defender: Message | str) -> list[Message]:
    """Return who scores, then the arithmetic, and why the spread is not the least deadwood if it is not."""
    laid = [layoff.card for layoff in showdown.layoffs]
    total = abs(showdown.points)
    facts = {
        "knocker": knocker,
        "defender": defender,
        "k": showdown.knocker.deadwood,
        "d": showdown.defender.deadwood,
        "before": showdown.defender.deadwood + sum(card.points for card in laid),
        "cards": laid,
        "least": showdown.least_deadwood,
        "bonus": showdown.bonus,
        "base": total // showdown.multiplier,
        "points": total,
    }
    ending = "big_gin" if showdown.big_gin else showdown.ending
    keys = [f"won_{ending}"]
    if showdown.ending != Ending.GIN:
        keys += ["knock_shown", "laid_off" if laid else "no_layoffs"]
    else:
        eleven = showdown.big_gin or sum(map(len, showdown.knocker.melds)) > HAND_SIZE
        keys.append("eleven_shown" if eleven else "gin_shown")
    keys.append(f"sum_{ending}")
    if showdown.multiplier > 1:
        keys.append("sum_doubled")
    if showdown.least_deadwood < showdown.knocker.deadwood:
        keys.append("not_least")
    return [Message(f"table.{key}", **facts) for key in keys]


def result_lines(deal: Deal, names: Names) -> list[Message]:
    """Return how a knock counted, and then its arithmetic as far as the cards are known."""
    result = deal.result
    assert result and result.knocker is not None
    knocker, defender = names[result.knocker], names[1 - result.knocker]
    if result.scored is None:
        assert result.showdown
        return showdown_lines(result.showdown, knocker, defender)
    title = Message(
        f"table.won_{result.ending}", knocker=knocker, defender=defender, points=abs(result.scored.points)
    )
    unseen = [] if result.showdown else [Message("table.hand_unseen", name=names[OPPONENT])]
    return [title, *unseen, *filter(None, [missed_at_showdown(deal, names)])]


def missed_at_showdown(deal: Deal, names: Names) -> Message | None:
    """Return who could have laid the cards out better than the score shows, and how."""
    result = deal.result
    if result is None or result.scored is None or result.knocker is None:
        return None
    best, knocker, defender = result.showdown, names[result.knocker], names[1 - result.knocker]
    if best is None:
        own_defence = result.knocker == OPPONENT and deal.knows(ME)
        return _missed_unseen(deal, result.scored, defender) if own_defence else None
    winner = defender if best.ending == Ending.UNDERCUT else knocker
    instead = Message(f"table.instead_{best.ending}", name=winner, points=abs(best.points))
    if best.points > result.scored.points:
        melds = " / ".join(map(pretty, best.knocker.melds))
        return Message(
            "table.missed_spread", name=knocker, melds=melds, k=best.knocker.deadwood, instead=instead
        )
    laid = [layoff.card for layoff in best.layoffs]
    key = "table.missed_layoff" if laid else "table.missed_melds"
    return Message(key, name=defender, cards=laid, d=best.defender.deadwood, instead=instead)


def missed_in(match: Match, names: Names) -> list[Message]:
    """Return a line for each deal that could have been laid out better."""
    found = ((number, missed_at_showdown(deal, names)) for number, deal in enumerate(match.deals, 1))
    return [Message("review.in_deal", deal=number, what=missed) for number, missed in found if missed]


def _missed_unseen(deal: Deal, scored: Scored, defender: Message | str) -> Message | None:
    """With the knocker's cards unknown, the score can still show that the defender counted too much."""
    least, rules = deadwood(deal.hands[ME]), deal.variant
    bonus = max(rules.gin_bonus, rules.bonus_for_gin(big=True)) if scored.ending == Ending.GIN else -1
    most = (least + bonus) * rules.multiplier(deal.table.upcard)
    if scored.points <= max(0, most):
        return None
    return Message("table.missed_unseen", name=defender, d=least, points=scored.points)
