"""The rules on one page, and the glossary."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import starmap
from pathlib import Path

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.house import rules_summary
from gin_core.rules.notation import as_cards
from gin_core.rules.showdown import Ending
from gin_core.rules.variants import STANDARD, Variant, as_variant, is_house
from gin_core.text import Key
from gin_core.tutor.reference import TERMS, Rule, sections
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import box, rich, table_html, tag
from gin_widgets.table.chips import cards_html


class RuleReference(ui.VBox):
    """The guide's two modes, or the house rules given. It fills as many columns as it has room for."""

    def __init__(self, context: Context | None = None, *, rules: Variant | str = STANDARD) -> None:
        super().__init__(_dom_classes=("gin", "gin-column", "gin-reference"))
        self._context = context or Context.default()
        self._context.style(Path(__file__).with_name("reference.css"))
        self._variant = as_variant(rules)
        self.page = ui.Html(self._context, self._rules)
        options = {"rules": Key("reference.rules"), "glossary": Key("reference.glossary")}
        self.tabs = ui.Choice(self._context, options, "rules", self._turn_to, kind="tabs")
        self.children = (self.tabs, self.page)

    def _turn_to(self, name: str) -> None:
        self.page.show(self._rules if name == "rules" else self._glossary)

    def _say(self, name: str) -> str:
        return self._context.say(f"reference.{name}", **asdict(self._variant))

    def _rules(self) -> Markup:
        page = box("reference-page", *starmap(self._section, sections(self._variant).items()))
        summary = rules_summary(self._variant)
        house = [Message("reference.house", summary=summary)] if summary else []
        note = tag("p", rich(self._say("settled")), class_="gin-muted")
        return self._context.pen.paragraphs(house, "gin-house-lead") + page + note

    def _section(self, section: str, rules: Iterable[Rule]) -> Markup:
        return tag(
            "section",
            tag("h3", self._heading(section), class_="gin-heading"),
            self._scoring() if section == "score" else "",
            tag("ul", *(self._rule(section, rule) for rule in rules)),
        )

    def _heading(self, section: str) -> str:
        return self._say("upcard" if section == "oklahoma" and is_house(self._variant) else section)

    def _rule(self, section: str, rule: Rule) -> Markup:
        mark = tag("b", "†", class_="gin-dagger") + " " if rule.settled else ""
        example = " " + cards_html(as_cards(rule.example)) if rule.example else ""
        return tag("li", mark, rich(self._say(f"{section}_{rule.name}")), example)

    def _scoring(self) -> Markup:
        head = [self._say(f"head_{column}") for column in ("ending", "who", "points")]
        knocks = () if self._variant.gin_only else (Ending.KNOCK, Ending.UNDERCUT)
        big = () if self._variant.big_gin_bonus is None else ("big_gin",)
        endings = (*knocks, Ending.GIN, *big, Ending.VOID)
        rows = [
            [rich(self._say(f"ending_{end}{part}")) for part in ("", "_who", "_points")] for end in endings
        ]
        return table_html(head, rows)

    def _glossary(self) -> Markup:
        entries = (
            tag("div", tag("dt", self._say(f"term_{term}")), tag("dd", rich(self._say(f"term_{term}_is"))))
            for term in TERMS
        )
        return tag("dl", *entries, class_="gin-reference-page")
