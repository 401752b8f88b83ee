"""The one-page rule reference and glossary, as the order of their sentences in the `reference` catalog."""

from dataclasses import dataclass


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

TERMS = (
    *("deal", "match", "turn", "dealer", "stock", "pile", "upcard", "meld", "deadwood"),
    *("knock", "gin", "layoff", "undercut", "void", "outs", "connector", "lone", "dead", "feed"),
)
