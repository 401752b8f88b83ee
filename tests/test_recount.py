"""Every card list and count that the coach gives is recounted, and every move that he names is good."""

import random

import pytest
from advice_cases import met_in_play
from any_rules import any_rules
from recount import recount

from gin_core import OKLAHOMA, STANDARD, assess, grade
from gin_core.analysis import budget
from gin_core.reasons.facts import Fact, Kind
from gin_core.reasons.moves import row_reason
from gin_core.reasons.why import Stance, account
from gin_core.rules.moves import TAKE
from gin_core.text import LANGUAGES, paragraph
from gin_core.tutor.advice import advise, on_knock

RULES = {"standard": lambda _: STANDARD, "oklahoma": lambda _: OKLAHOMA, "house": any_rules}


def require_true_advice(view, rng):
    """Return the kinds of fact met in the hint, two questions, the verdict and the rows of the list."""
    found = assess(view)
    others = [each.move for each in found.candidates[1:]]
    facts = [row_reason(found, each) for each in found.candidates[1:5]]
    assert grade(view, found.best).good
    for move in dict.fromkeys((None, others[0], rng.choice(others))):
        said, advice = account(found, move), advise(found, move)
        assert advice.reasons == said.first and said.reason in said.first
        assert all(paragraph(advice.in_words(detail=True), lang) for lang in LANGUAGES)
        assert (said.stance != Stance.BETTER) == said.rival.close
        assert not said.rival.close or grade(view, said.rival.move).good
        named = {found.best.card, said.rival.move.card, view.plain_discard, None}
        assert {part.move.card for fact in said.first for part in fact.parts() if found.best != TAKE} <= named
        facts += [*said.first, *said.rest]
    if found.knock_or_wait:
        assert on_knock(found.knock_or_wait).reasons == account(found).first
    facts = [fact for fact in facts if isinstance(fact, Fact)]
    for fact in facts:
        assert all(paragraph([fact], lang) for lang in LANGUAGES)
        after_take = fact.kind == Kind.RISK and found.best == TAKE
        recount(assess(view.after_take()) if after_take else found, fact)
    parts = [part for fact in facts for part in fact.parts()]
    for then in {part.facts["then"] for part in parts if "then" in part.facts}:
        assert grade(view.after_take(), then).good
    return {part.kind for part in parts}


@pytest.mark.parametrize(("rules", "full"), [("standard", 70), ("oklahoma", 70), ("house", 60)])
def test_advice_is_true_of_the_cards_and_names_only_good_moves(rules, full, size, monkeypatch):
    monkeypatch.setenv(budget.VARIABLE, str(size(96, full=256)))
    rng, kinds = random.Random(rules), set()
    for seed in range(size(1, full=full)):
        for view in met_in_play(RULES[rules](seed), 10, seed):
            kinds |= require_true_advice(view, rng)

    assert len(kinds) >= size(14, full=35)
