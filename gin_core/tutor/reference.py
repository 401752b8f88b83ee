"""The one-page rule reference and glossary, as the order of their sentences in the `reference` catalog."""

from dataclasses import dataclass

from gin_core.rules.variants import Variant, is_house


@dataclass(frozen=True)
class Rule:
    """A sentence. It is `settled` if the guide leaves the point open and the program decides it."""

    name: str
    settled: bool = False
    example: str = ""


SECTIONS = {
    "cards": (
        Rule("deal"),
        Rule("set", example="Jc Jh Js"),
        Rule("run", example="3d 4d 5d 6d"),
        Rule("once"),
        Rule("points"),
    ),
    "turn": (Rule("upcard"), Rule("draw"), Rule("back"), Rule("back_knock", settled=True)),
    "end": (
        Rule("knock"),
        Rule("limit", settled=True),
        Rule("gin", settled=True),
        Rule("first", settled=True),
        Rule("stock", settled=True),
        Rule("endless", settled=True),
    ),
    "score": (
        Rule("bonus"),
        Rule("layoffs"),
        Rule("gin", settled=True),
        Rule("defender", settled=True),
        Rule("spread"),
        Rule("equal", settled=True),
        Rule("both", settled=True),
    ),
    "match": (Rule("dealer"), Rule("target")),
    "oklahoma": (Rule("limit"), Rule("ace"), Rule("spade"), Rule("both", settled=True)),
}


def sections(rules: Variant) -> dict[str, tuple[Rule, ...]]:
    """Return the guide's two modes together, or else these house rules alone."""
    if not is_house(rules):
        return SECTIONS
    end, score, oklahoma = SECTIONS["end"], SECTIONS["score"], SECTIONS["oklahoma"]
    big = () if rules.big_gin_bonus is None else (Rule("big_gin"),)
    if rules.gin_only:
        end, score = (Rule("gin_only"), Rule("stock_gin", settled=True), end[-1]), (score[2],)
    else:
        end, score = (end[0], Rule("by_upcard" if rules.upcard_rules else "fixed"), *end[2:]), score[1:]
    match = [Rule(f"dealer_{rules.next_dealer}"), Rule("house_target")]
    match += [Rule(bonus) for bonus in ("box_bonus", "game_bonus") if getattr(rules, bonus)]
    applies = (
        rules.upcard_rules,
        rules.upcard_rules,
        rules.spades_double,
        rules.upcard_rules and rules.spades_double,
    )
    changed = {
        "turn": SECTIONS["turn"][: -1 if rules.gin_only else None],
        "end": end,
        "score": (*big, *score),
        "match": (*match, *[Rule("margin")] * rules.plays_for_margin),
        "oklahoma": tuple(rule for rule, holds in zip(oklahoma, applies, strict=True) if holds),
    }
    return {name: listed for name, listed in (SECTIONS | changed).items() if listed}


TERMS = (
    *("deal", "match", "turn", "dealer", "stock", "pile", "upcard", "meld", "deadwood"),
    *("knock", "gin", "layoff", "undercut", "void", "outs", "connector", "lone", "dead", "feed"),
    *("safe", "bait"),
)
