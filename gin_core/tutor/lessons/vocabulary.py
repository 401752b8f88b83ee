"""The step that teaches each term, so that no earlier one takes it for granted."""

import re
from dataclasses import dataclass

from .course import LESSONS
from .first_course import TEST
from .steps import Lesson, Step


@dataclass(frozen=True)
class Term:
    """`pattern` finds the term in either language."""

    taught_in: str
    pattern: str

    def is_in(self, text: str) -> bool:
        return re.search(self.pattern, text, re.IGNORECASE) is not None


# A term that is taught after the guided deal goes by its name in the glossary, which that deal quotes.
TERMS = {
    "meld": Term("sets/three", r"组合|成组|\bmeld"),
    "set": Term("sets/three", r"同点数组|\ba set\b"),
    "run": Term("runs/ace", r"顺子|\ba run\b"),
    "deadwood": Term("runs/loose", r"散牌|deadwood|\bloose"),
    "stock": Term("turn/draw", r"牌库|\bstock"),
    "pile": Term("turn/draw", r"弃牌堆|\bpile"),
    "knock": Term("knock/knock", r"敲|knock"),
    "gin": Term("gin/gin", r"\bGin\b(?! Rummy)"),
    "upcard": Term("first_deal/play", r"首张明牌|upcard"),
    "dealer": Term("upcard/take", r"庄|闲家|dealer"),
    "layoff": Term("layoffs/fit", r"贴|lay(s|ing)? ?off|laid off"),
    "undercut": Term("undercut/score", r"反敲|undercut"),
    "void": Term("match/last_draw", r"作废|void"),
    "outs": Term("outs/pair", r"进张|\bouts\b|\b(an|1|one) out\b"),
    "connector": Term("outs/connector", r"连牌|搭子|connector|combination"),
    "lone": Term("early/king", r"孤张|\blone\b"),
    "feed": Term("reading/dangers", r"喂|\bfeed"),
    "dead": Term("dead/find", r"死对子|dead pair"),
    "bait": Term("bait/cheap", r"钓|\bbait"),
}
_ORDER = [lesson.name_of(step) for lesson in LESSONS for step in lesson.steps]


def untaught(lesson: Lesson, step: Step) -> dict[str, Term]:
    """Return the terms that only later steps teach. The test teaches those of the lessons it stands for."""
    reached = _ORDER.index("turn/take" if lesson is TEST else lesson.name_of(step))
    return {name: term for name, term in TERMS.items() if _ORDER.index(term.taught_in) > reached}
