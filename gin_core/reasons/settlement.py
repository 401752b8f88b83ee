"""A settled knock in words."""

from gin_core.rules.cards import HAND_SIZE
from gin_core.rules.message import Message
from gin_core.rules.showdown import Ending, Showdown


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
