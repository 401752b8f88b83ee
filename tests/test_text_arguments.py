"""The API takes text for a position and names for rules, or raises its ValueError."""

import pytest

import gin_core as gin
from gin_core.rules.match import Match, shuffled_deck

pytestmark = pytest.mark.few_worlds

TEXT = "hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s\npile: Kd Qc 8s"
OF_A_POSITION = {
    "analyze": lambda given: gin.analyze(given, worlds=32, include="discard Js").candidates,
    "analyze_progressively": lambda given: next(gin.analyze_progressively(given, worlds=32)).candidates,
    "assess": lambda given: gin.assess(given, worlds=32).candidates,
    "knock_or_wait": lambda given: gin.knock_or_wait(given, worlds=32).plans,
    "compare_plans": lambda given: next(gin.compare_plans(given, worlds=32)).plans,
    "grade": lambda given: gin.grade(given, "knock 9s"),
    "explain": gin.explain,
    "format_position": gin.format_position,
}
OF_RULES = {
    "house_rules": lambda given: gin.house_rules(given, gin_bonus=20),
    "from_deck": lambda given: gin.Deal.from_deck(given, shuffled_deck(1)),
    "start": lambda given: Match.start(given, seed=1),
    "settle": lambda given: gin.settle(
        "9s Ts Js 4c 4d 4h Ac 2c 3c 6h", "5d 6d 7d 8c 8d 8h Qs Ks 4s 2h", "7s", variant=given
    ),
}


@pytest.mark.parametrize("name", OF_A_POSITION)
def test_a_positions_text_stands_for_its_view(name):
    assert OF_A_POSITION[name](TEXT) == OF_A_POSITION[name](gin.parse_position(TEXT))


@pytest.mark.parametrize("text", ["oklahoma", "俄州", "Oklahoma, target 150"])
@pytest.mark.parametrize("name", OF_RULES)
def test_a_name_stands_for_its_rules(name, text):
    assert OF_RULES[name](text) == OF_RULES[name](gin.OKLAHOMA)


@pytest.mark.parametrize("name", OF_A_POSITION | OF_RULES)
def test_anything_else_is_a_worded_refusal(name):
    for given in ("canasta", 7, ["As"], b"hand"):
        with pytest.raises(ValueError, match=" / "):
            (OF_A_POSITION | OF_RULES)[name](given)


def test_a_verdict_on_knocking_can_be_explained():
    assert gin.explain(gin.knock_or_wait(TEXT, worlds=32)) == gin.explain(gin.assess(TEXT, worlds=32))
