"""Write the shipped study's figures into strategy.md: `uv run python docs/figures.py`.

Each block goes between its `<!-- name -->` and the next `<!-- end -->`.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from gin_core.lab.studies.design import OPPONENTS, ROWS, TURNS
from gin_core.lab.studies.results import HABITS, Study, shipped
from gin_core.lab.studies.verdicts import side
from gin_core.text import word
from gin_core.tutor.findings import instruction, interval, percent, rule_of_thumb, size, verdict_name

PAGE = Path(__file__).with_name("strategy.md")


def table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    head = list(head)
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def verdicts(study: Study) -> str:
    def gain(name: str) -> str:
        return interval(study.measures[name])

    def share(name: str) -> str:
        return percent(study.measures[name])

    notes = {
        "outs": "",
        "early": f"Keeping a connector {gain('early/over_connector')}; "
        f"a lone 5 to 9 {gain('early/over_middle')}",
        "feeding": f"Avoiding the rank {gain('feeding/same_rank')}; "
        f"the neighbours {gain('feeding/same_suit')}",
        "dead_pair": "",
        "early_knock": f"{share('early_knock/scores')} of these knocks score. With three or more loose cards "
        f"{gain('early_knock/far_from_gin')}; with two {gain('early_knock/loose:2-2')}; "
        f"with one {gain('early_knock/loose:1-1')}; "
        f"against `novice` {gain('early_knock/novice')}",
        "late_knock": f"{share('late_knock/undercut')} of these knocks are undercut; "
        f"without layoffs it would be {share('late_knock/undercut_without_layoffs')}",
        "late_wait": f"With 4 or more, waiting for Gin {gain('late_wait/wait_gin')}. "
        f"With 3 or less, knocking against holding out for Gin is {gain('late_wait/knock_low')}",
        "oklahoma": f"In turns 1–4 {gain('oklahoma/turns:1-4')}; from turn 9 {gain('oklahoma/turns:9-99')}. "
        "After an ace, keeping outs at any price against throwing the highest card is "
        + gain("oklahoma/ace"),
    }

    def ruling(name: str) -> list[str]:
        return [word(said(study.finding(name)), "en") for said in (verdict_name, instruction)]

    rows = ((f"`{name}`", *ruling(name), gain(f"{name}/all"), note) for name, note in notes.items())
    source = f"From `gin-tutor study`: {study.deals:,} deals, seed {study.seed}, weights `{study.weights}`."
    return f"{source}\n\n{table(('Name', 'Verdict', 'What to do', 'Gain', 'By case'), rows)}"


def knock_map(study: Study) -> str:
    by = study.rule().by
    cells = {
        cell: f"**{interval(gap)}**" if side(gap) else interval(gap)
        for cell, gap in study.cells(by=by).items()
    }
    rows = ([band.label, *(cells[turns, band] for turns in TURNS)] for band in ROWS[by][::-1])
    corner = "Loose cards" if by == "loose" else "Deadwood"
    return table((f"{corner}, by turn", *(turns.label for turns in TURNS)), rows)


def rules(study: Study) -> str:
    rows = (
        (
            f"`{level}`",
            word(rule_of_thumb(study.rule(level)), "en").replace("\n", " "),
            *(size(study.cost(habit, level)) for habit in HABITS),
            f"{study.cost('rule', level).positions:,}",
        )
        for level in OPPONENTS
    )
    return table(
        ("Against", "Rule of thumb", "The rule", "Always knock", "Always wait for Gin", "Hands"), rows
    )


def filled(page: str, study: Study) -> str:
    blocks = {block.__name__: block(study) for block in (verdicts, knock_map, rules)}
    return re.sub(
        r"(?s)<!-- (\w+) -->.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n\n{blocks[found[1]]}\n\n<!-- end -->",
        page,
    )


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8"), shipped()), encoding="utf-8", newline="\n")
