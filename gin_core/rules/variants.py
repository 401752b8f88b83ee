"""The rules of a match: the guide's two modes, and house rules made from them."""

from dataclasses import dataclass, field, fields, replace
from numbers import Integral
from typing import Any

from gin_core.kernels.table.dealing import NEXT_DEALERS, next_dealer
from gin_core.message import GinError, Message, excerpt
from gin_core.typed.rules import exact_rules

from .cards import Card
from .clauses import SPARE_LIMIT, read_clause, written_clause

# The least and the most of each field that is a number.
RANGES = {
    "target": (1, 500),
    "limit": (0, 10),
    "gin_bonus": (0, 50),
    "undercut_bonus": (0, 50),
    "big_gin_bonus": (0, 100),
    "box_bonus": (0, 100),
    "game_bonus": (0, 500),
}
SWITCHES = ("upcard_rules", "spades_double")
CUSTOM = "custom"


@dataclass(frozen=True)
class Variant:
    """Every rule of a match. `house_rules` makes one from another, and checks it."""

    name: str = field(compare=False)  # a mode's, a preset's or "custom"
    target: int
    upcard_rules: bool  # the first upcard sets the knock limit
    spades_double: bool = False
    limit: int = 10  # where the upcard sets none; 0 is straight gin
    gin_bonus: int = 25
    undercut_bonus: int = 25
    big_gin_bonus: int | None = None  # replaces the Gin bonus when all eleven cards meld
    box_bonus: int = 0
    game_bonus: int = 0
    next_dealer: str = "winner"

    @property
    def plays_for_margin(self) -> bool:
        """Whether the final margin counts, rather than only who reaches the target first."""
        return bool(self.box_bonus or self.game_bonus)

    @property
    def uses_upcard(self) -> bool:
        """Whether the first upcard changes anything."""
        return self.upcard_rules or self.spades_double

    @property
    def gin_only(self) -> bool:
        """Whether no deal ever allows a knock."""
        return self.limit == 0 and not self.upcard_rules

    def knock_limit(self, upcard: Card | None) -> int:
        """Return the most deadwood a knock may show; 0 means Gin only."""
        if not self.upcard_rules or upcard is None:
            return self.limit
        return 0 if upcard.rank == 1 else upcard.points

    def multiplier(self, upcard: Card | None) -> int:
        return 2 if self.spades_double and upcard is not None and upcard.suit == "s" else 1

    def bonus_for_gin(self, *, big: bool = False) -> int:
        return self.big_gin_bonus if big and self.big_gin_bonus is not None else self.gin_bonus

    def dealer_after(self, dealer: int, winner: int | None) -> int:
        """Return who deals after a deal that `winner` won, or after a void one."""
        sign = 0 if winner is None else 1 - 2 * winner
        return next_dealer(dealer, sign, NEXT_DEALERS.index(self.next_dealer))


STANDARD = Variant("standard", 100, upcard_rules=False)
OKLAHOMA = Variant("oklahoma", 150, upcard_rules=True, spades_double=True)
CLASSIC = replace(STANDARD, name="classic", gin_bonus=20, undercut_bonus=10, box_bonus=20, game_bonus=100)
STRAIGHT = replace(STANDARD, name="straight", limit=0)
VARIANTS = {variant.name: variant for variant in (STANDARD, OKLAHOMA)}  # the guide's modes
PRESETS = {variant.name: variant for variant in (CLASSIC, STRAIGHT)}
NAMED = VARIANTS | PRESETS
FIELDS = tuple(each.name for each in fields(Variant) if each.compare)


def as_variant(rules: Variant | str) -> Variant:
    """Return rules given as a `Variant`, by name ("oklahoma", "俄州") or as a rules line."""
    if isinstance(rules, Variant):
        return rules
    if not isinstance(rules, str):
        raise GinError("house.not_rules", text=excerpt(repr(rules)))
    return NAMED.get(rules) or read_rules(exact_rules(rules))


def format_rules(rules: Variant, lang: str = "en") -> str:
    """Return the exact spelling of rules: a mode, and what differs from it. "standard, gin 20"."""
    chinese, mode = lang == "zh", mode_of(rules)
    changes = {"name": mode.name} | differences(rules, mode)
    fields = (SPARE_LIMIT if name == "limit" and rules.upcard_rules else name for name in changes)
    clauses = (written_clause(*each, chinese) for each in zip(fields, changes.values(), strict=True))
    return ("，" if chinese else ", ").join(clauses)


def read_rules(line: str, *, mode: Variant = STANDARD) -> Variant:
    """Return the rules of an exact line, as changes to `mode` unless it names a mode itself."""
    clauses = [read_clause(text) for text in line.replace("，", ", ").split(", ") if text]
    names = {value for name, value in clauses if name == "name"}
    if names >= set(VARIANTS):
        raise GinError("house.two_modes")
    # A preset's bonuses may be overruled, but straight gin with a limit is no straight gin.
    changes = {"limit": 0} if STRAIGHT.name in names else {}
    for name, value in clauses:
        if name != "name" and changes.setdefault(name, value) != value:
            raise GinError("house.twice", rule=Message(f"house.{name.removeprefix('spare_')}"))
    fixed = "limit" in changes
    if SPARE_LIMIT in changes:
        changes.setdefault("limit", changes.pop(SPARE_LIMIT))
    preset = differences(CLASSIC, STANDARD) if CLASSIC.name in names else {}
    rules = house_rules(next((VARIANTS[name] for name in names & set(VARIANTS)), mode), **preset | changes)
    if fixed and rules.upcard_rules:
        raise GinError("house.limit_and_upcard")
    return rules


def house_rules(base: Variant | str = STANDARD, **changes: object) -> Variant:
    """Return `base` with these fields changed, or raise a `GinError` that gives the field's range.

    >>> house_rules(STANDARD, limit=0) == STRAIGHT
    True
    """
    checked = {name: _checked(name, value) for name, value in changes.items()}
    rules = replace(as_variant(base), name=CUSTOM, **checked)
    return next((named for named in NAMED.values() if named == rules), rules)


def is_house(rules: Variant) -> bool:
    return rules not in VARIANTS.values()


def differences(rules: Variant, base: Variant) -> dict[str, Any]:
    """Return the fields that make `rules` out of `base`."""
    return {name: getattr(rules, name) for name in FIELDS if getattr(rules, name) != getattr(base, name)}


def mode_of(rules: Variant) -> Variant:
    """Return the guide's mode that `rules` are a change of."""
    return OKLAHOMA if rules.upcard_rules else STANDARD


def in_mode(rules: Variant, mode: Variant) -> Variant:
    """Return the other mode with the same house rules, less any about the limit or the upcard."""
    if mode == mode_of(rules):
        return rules
    kept = differences(rules, mode_of(rules))
    return house_rules(mode, **{name: kept[name] for name in kept if name not in ("limit", *SWITCHES)})


def _checked(name: str, value: object) -> Any:
    if name not in FIELDS:
        raise GinError("house.unknown_field", text=excerpt(name), fields=", ".join(FIELDS))
    facts = {"rule": Message(f"house.{name}"), "field": name, "text": excerpt(repr(value))}
    if name in SWITCHES:
        if not isinstance(value, bool):
            raise GinError("house.not_a_switch", **facts)
    elif name == "next_dealer":
        if not isinstance(value, str) or value not in NEXT_DEALERS:
            raise GinError("house.not_a_dealer", **facts)
    elif value is not None or name != "big_gin_bonus":
        least, most = RANGES[name]
        if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
            raise GinError("house.out_of_range", least=least, most=most, **facts)
        return int(value)
    return value
