"""The rules on one page, and the glossary."""

from dataclasses import asdict
from html import escape
from pathlib import Path

from gin_core.reasons.house import rules_summary
from gin_core.rules.notation import as_cards
from gin_core.rules.showdown import Ending
from gin_core.rules.variants import STANDARD, Variant, as_variant, is_house
from gin_core.tutor.reference import TERMS, Rule, sections
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import cards_html, rich, table_html


class RuleReference(ui.VBox):
    """The guide's two modes, or the house rules given. It fills as many columns as it has room for."""

    def __init__(self, context: Context | None = None, *, rules: Variant | str = STANDARD) -> None:
        super().__init__(_dom_classes=("gin", "gin-column", "gin-reference"))
        self._context = context or Context.default()
        self._context.style(Path(__file__).with_name("reference.css"))
        self._variant = as_variant(rules)
        self.page = ui.Html(self._context, self._rules)
        options = {"rules": "reference.rules", "glossary": "reference.glossary"}
        self.tabs = ui.Choice(self._context, options, "rules", self._turn_to, kind="tabs")
        self.children = (self.tabs, self.page)

    def _turn_to(self, name: str) -> None:
        self.page.show(self._rules if name == "rules" else self._glossary)

    def _say(self, name: str) -> str:
        return self._context.say(f"reference.{name}", **asdict(self._variant))

    def _rules(self) -> str:
        page = "".join(
            f'<section><h3 class="gin-heading">{escape(self._heading(section))}</h3>'
            f"{self._scoring() if section == 'score' else ''}"
            f"<ul>{''.join(self._rule(section, rule) for rule in rules)}</ul></section>"
            for section, rules in sections(self._variant).items()
        )
        note = rich(self._say("settled"))
        summary = rules_summary(self._variant)
        lead = (
            f'<p class="gin-house-lead">{rich(self._context.say("reference.house", summary=summary))}</p>'
            if summary
            else ""
        )
        return f'{lead}<div class="gin-reference-page">{page}</div><p class="gin-muted">{note}</p>'

    def _heading(self, section: str) -> str:
        return self._say("upcard" if section == "oklahoma" and is_house(self._variant) else section)

    def _rule(self, section: str, rule: Rule) -> str:
        mark = '<b class="gin-dagger">†</b> ' if rule.settled else ""
        example = f" {cards_html(as_cards(rule.example))}" if rule.example else ""
        return f"<li>{mark}{rich(self._say(f'{section}_{rule.name}'))}{example}</li>"

    def _scoring(self) -> str:
        head = [self._say(f"head_{column}") for column in ("ending", "who", "points")]
        knocks = () if self._variant.gin_only else (Ending.KNOCK, Ending.UNDERCUT)
        big = () if self._variant.big_gin_bonus is None else ("big_gin",)
        endings = (*knocks, Ending.GIN, *big, Ending.VOID)
        rows = [
            [rich(self._say(f"ending_{end}{part}")) for part in ("", "_who", "_points")] for end in endings
        ]
        return table_html(head, rows)

    def _glossary(self) -> str:
        entries = "".join(
            f"<div><dt>{escape(self._say(f'term_{term}'))}</dt><dd>{rich(self._say(f'term_{term}_is'))}</dd></div>"
            for term in TERMS
        )
        return f'<dl class="gin-reference-page">{entries}</dl>'
