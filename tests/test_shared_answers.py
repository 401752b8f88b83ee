"""Whatever two calls of the API have in common, neither caller can change it."""

import copy
import dataclasses
import inspect
import json
import operator
import pickle
from collections.abc import Iterator, Mapping
from enum import Enum

import numpy as np
import pandas as pd
import pytest
from played import played_match

import gin_core
from gin_core import STANDARD, assess, bot, explain, knock_or_wait, read_opponent
from gin_core.analysis.terms import deadwoods
from gin_core.app.made_workbooks import example_workbook
from gin_core.formats.record import format_record
from gin_core.kernels.table.melds import deadwood_batch
from gin_core.lab.studies.results import shipped
from gin_core.lab.tactics import results as tactics

pytestmark = pytest.mark.few_worlds

KNOCK = "hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s\npile: Kd Qc 8s"
DRAW = "hand: Js Qs Ks 8c 8d 5h Ac 2s 3h 9d\npile: Kd Qc 8s"
MATCH = played_match(1, deals=1)
ON_A_POSITION = (
    *("analyze", "analyze_progressively", "assess", "compare_melds", "compare_plans", "count_outs"),
    *("deal_from", "explain", "find_outs", "knock_or_wait", "parse_position", "read_opponent"),
)
CALLS = {
    **{name: lambda call: [call(KNOCK), call(DRAW)] for name in ON_A_POSITION},
    "arena": lambda call: call("novice", "novice", matches=2),
    "bot": lambda call: [call("expert"), call("strong", knock=5)],
    "compare": lambda call: call("novice", "casual", against="novice", deals=4),
    "deadwood": lambda call: call("7c 8c 9c 7h"),
    "find_habits": lambda call: call(MATCH.deals),
    "format_position": lambda call: call(gin_core.parse_position(KNOCK)),
    "format_workbook": lambda call: call(example_workbook()),
    "grade": lambda call: call(KNOCK, "discard Js"),
    "house_rules": lambda call: call(STANDARD, gin_bonus=20),
    "parse_cards": lambda call: call("As Td"),
    "parse_record": lambda call: call(format_record(MATCH)),
    "parse_workbook": lambda call: call(gin_core.format_workbook(example_workbook())),
    "play_match": lambda call: call((bot("novice", seed=1), bot("novice", seed=2)), STANDARD),
    "read_style": lambda call: call(MATCH.deals),
    "settle": lambda call: call("9s Ts Js 4c 4d 4h Ac 2c 3c 6h", "5d 6d 7d 8c 8d 8h Qs Ks 4s 2h"),
    "simulate": lambda call: call("novice", "novice", deals=2),
}
CHANGES = {
    "assign": lambda plans: operator.setitem(plans, "knock_now", None),
    "delete": lambda plans: operator.delitem(plans, "knock_now"),
    "merge": lambda plans: operator.ior(plans, {"mine": None}),
    "clear": lambda plans: plans.clear(),
    "pop": lambda plans: plans.pop("knock_now"),
    "popitem": lambda plans: plans.popitem(),
    "setdefault": lambda plans: plans.setdefault("mine"),
    "update": lambda plans: plans.update(mine=None),
}


def parts(value, path, found):
    """Add to `found` all that is reached from `value` by items, public attributes and properties."""
    if id(value) in found or isinstance(value, str | int | float | Enum | np.generic) or callable(value):
        return found
    found[id(value)] = path, value
    if isinstance(value, np.ndarray | pd.DataFrame):
        inner = {}
    elif isinstance(value, Mapping):
        inner = value
    elif isinstance(value, list | tuple | set | frozenset | Iterator):
        inner = dict(enumerate(value))
    else:
        # A property such as `mirrored` makes a new value of its own type each time, without end.
        names = [name for name in dir(value) if not name.startswith("_") and path.count(f"/{name}") < 2]
        inner = {name: getattr(value, name) for name in names}
    for name, part in inner.items():
        parts(part, f"{path}/{name}", found)
    return found


def can_be_changed(value):
    if isinstance(value, np.ndarray):
        return value.flags.writeable
    if dataclasses.is_dataclass(value):
        return not value.__dataclass_params__.frozen
    if isinstance(value, dict):
        try:
            value.update({})
        except TypeError:
            return False
    return isinstance(value, dict | list | set | bytearray | pd.DataFrame)


def shared_and_changeable(ask):
    first, second = (parts(ask(), "", {}) for _ in range(2))
    arrays = [value for _, value in second.values() if isinstance(value, np.ndarray)]

    def is_shared(value):
        if isinstance(value, np.ndarray):
            return any(np.shares_memory(value, other) for other in arrays)
        return id(value) in second

    return [path for path, value in first.values() if can_be_changed(value) and is_shared(value)]


def test_the_walk_finds_a_shared_dict_list_or_array_and_passes_fresh_ones():
    facts, numbers = {"cards": []}, np.zeros(4)

    assert shared_and_changeable(lambda: [facts, numbers[:2], {}, np.zeros(4)]) == ["/0", "/0/cards", "/1"]


@pytest.mark.parametrize("name", gin_core.__all__)
def test_no_export_hands_two_callers_the_same_changeable_thing(name):
    export = getattr(gin_core, name)
    use = CALLS[name] if inspect.isfunction(inspect.unwrap(export)) else lambda value: value

    assert not shared_and_changeable(lambda: use(export))


def test_nor_do_the_shipped_studies():
    def ask():
        study = shipped()
        return study, study.finding("feeding"), study.cells(), study.rule(), tactics.shipped()

    assert not shared_and_changeable(ask)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_an_attempt_to_change_an_answer_is_refused_and_spoils_no_later_one(change):
    before = dict(knock_or_wait(KNOCK).plans)

    with pytest.raises(TypeError, match="change a copy"):
        change(knock_or_wait(KNOCK).plans)

    assert knock_or_wait(KNOCK).plans == before and len(before) == 4


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_an_answer_equals_it_and_is_the_callers_own(duplicate):
    answer = assess(KNOCK)
    mine = duplicate(answer)
    assert mine == answer and explain(mine) == explain(answer)

    mine.knock_or_wait.plans.pop("knock_now")
    mine.candidates[0].outcomes.clear()

    assert "knock_now" in knock_or_wait(KNOCK).plans and assess(KNOCK).candidates[0].outcomes


def test_a_shared_dict_reads_prints_and_dumps_as_a_plain_one_and_its_copies_are_plain():
    best = assess(KNOCK).candidates[0]
    shares, plain = best.outcomes, dict(best.outcomes)
    copies = shares.copy(), copy.copy(shares), shares | {}, {} | shares, dataclasses.asdict(best)["outcomes"]

    assert isinstance(shares, dict) and repr(shares) == repr(plain)
    assert json.loads(json.dumps(shares)) == pd.Series(shares).to_dict() == plain
    assert [(type(each), each) for each in copies] == [(dict, plain)] * 5


def test_read_only_hands_need_no_second_compile():
    read_opponent(KNOCK)
    deadwoods(assess(KNOCK).evidence.hands)

    assert all(hands.mutable for hands, _ in deadwood_batch.signatures)
