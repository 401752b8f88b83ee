"""The rules in force, and a match's final tally, in words."""

from functools import reduce

from gin_core.message import Message
from gin_core.rules.match import Match, Tally
from gin_core.rules.variants import NAMED, Variant, differences, is_house, mode_of


def rules_name(rules: Variant) -> Message:
    """Return a mode's or a preset's name, or else "Custom" and the target."""
    name = next((name for name, named in NAMED.items() if named == rules), "custom")
    return Message(f"table.{name}", target=rules.target)


def changes(rules: Variant) -> dict[str, Message]:
    """Return, by field, a few words on each rule that differs from the guide's mode."""
    said = {}
    for field, value in differences(rules, mode_of(rules)).items():
        if field in ("next_dealer", "spades_double"):
            said[field] = Message(f"house.is_{field}_{str(value).lower()}")
        elif field != "limit":
            said[field] = Message(f"house.is_{field}", value=value)
        elif not rules.upcard_rules:
            said[field] = Message("table.limit" if value else "table.straight", limit=value)
    return said


def rules_summary(rules: Variant) -> Message | None:
    """Return house rules in one line, and nothing for the guide's modes."""
    if not is_house(rules):
        return None
    parts = [Message("house.mode_oklahoma")] * rules.upcard_rules + list(changes(rules).values())
    return reduce(lambda first, second: Message("house.both", first=first, second=second), parts)


def tally_lines(match: Match, names: tuple[Message | str, Message | str]) -> list[Message]:
    """Return each seat's final sum and the margin, if the match is over and has bonuses to add."""
    tally = match.tally
    if tally is None or not match.variant.plays_for_margin:
        return []
    lines = [
        Message(
            "house.tally_line" if each.total > each.points else "house.tally_plain",
            name=name,
            sum=_sum(each, match.variant),
            total=each.total,
        )
        for name, each in zip(names, tally, strict=True)
    ]
    lead = tally[0].total - tally[1].total
    return [
        *lines,
        Message(
            "house.tally_margin" if lead else "house.tally_level", name=names[lead < 0], margin=abs(lead)
        ),
    ]


def _sum(tally: Tally, rules: Variant) -> list[Message]:
    parts = [Message("house.sum_points", points=tally.points)]
    if tally.box_bonus:
        parts.append(Message("house.sum_boxes", deals=tally.deals_won, each=rules.box_bonus))
    if tally.game_bonus:
        parts.append(Message("house.sum_game", bonus=tally.game_bonus))
    return parts
