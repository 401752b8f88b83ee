import re
import warnings

import numpy as np
import pytest

from gin_core import bot, compare, explain, parse_position, simulate
from gin_core.charts.comparison import comparison_chart
from gin_core.charts.style import render
from gin_core.message import GinError

CAN_KNOCK = parse_position("hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s\npile: Kd Qc 8s")  # with 10
GIN = parse_position("hand: Js Qs Ks 8c 8d 8h Ac 2c 3c 4c 9h")
FAR = parse_position("hand: Js Qs Ks 8c 8d 6h Ac 2s 3h 4d 9d\njust took: Ks")


def test_the_gain_is_the_paired_difference_of_the_two_simulations():
    options = {"deals": 300, "seed": 2, "variant": "oklahoma"}
    gain = compare("strong", "novice", against="casual", **options)

    def points(player):
        last = simulate(player, "casual", **options).groupby("deal").last()
        return last.points.where(last.seat == 0, -last.points)

    gains, table = points("strong") - points("novice"), gain.to_frame()
    assert (gain.points, gain.error) == pytest.approx((gains.mean(), gains.sem()))
    assert list(table.gain) == list(gains) and gain.differed == np.count_nonzero(gains)
    assert set(table.query("a_points > 0").a_outcome) == {"gin", "knock", "undercut"}
    assert set(table.query("b_points < 0").b_outcome) == {"lost_to_gin", "lost_to_knock", "lost_to_undercut"}


def test_the_interval_covers_the_true_gain_about_as_often_as_it_says():
    truth = compare("quick", "novice", against="novice", deals=10_000, seed=-1).points
    gains = [compare("quick", "novice", against="novice", deals=100, seed=seed) for seed in range(100)]

    assert 89 <= sum(gain.interval[0] < truth < gain.interval[1] for gain in gains) < 100


@pytest.mark.parametrize(
    ("a", "b", "deals", "verdict", "sentence"),
    [
        ("strong", "novice", 1000, "better", r"Against Novice, Strong scores \S+ ± \S+ points a deal more"),
        ("novice", "strong", 1000, "worse", r"Novice scores \S+ ± \S+ points a deal less than Strong"),
        ("quick", "guide", 400, "close", "too close to call"),
        ("strong", "novice", 2, "close", "scored differently in only . of 2 deals"),
        ("novice", bot("novice", knock=10), 50, "close", "the same in every one of 50 deals"),
    ],
)
def test_a_comparison_claims_only_what_it_can_tell_in_words_and_on_a_chart(a, b, deals, verdict, sentence):
    gain = compare(a, b, against="novice", deals=deals, seed=1)

    assert gain.verdict == verdict and re.search(sentence, explain(gain, lang="en"))
    assert str(gain) == f"{explain(gain)} / {explain(gain, lang='en')}"
    with warnings.catch_warnings(action="error"):  # such as of a character missing from the font
        assert render(comparison_chart(gain, "en"), "svg") and "<img" in gain._repr_html_()


def test_names_are_escaped_and_told_apart():
    html = compare(lambda view: bot("novice")(view), lambda view: bot("quick")(view), deals=2)._repr_html_()

    assert "&lt;lambda&gt; (a)" in html and "&lt;lambda&gt; (b)" in html and "<lambda>" not in html


def test_progress_counts_every_deal_and_an_error_needs_two():
    done = []
    compare(bot("novice", knock=3), "novice", deals=50, progress=done.append)

    assert sum(done) == 50 and len(done) > 1
    with pytest.raises(GinError, match="at least 2"):
        compare("strong", "novice", deals=1)


@pytest.mark.parametrize("level", ["novice", "casual", "strong", "expert", "patient"])
def test_a_knock_rule_decides_every_knock_short_of_gin(level):
    def action(rule, view):
        return bot(level, seed=1, knock=rule).choose(view).action

    assert action(10, CAN_KNOCK) == action(lambda view: np.True_, CAN_KNOCK) == "knock"
    assert action(9, CAN_KNOCK) == action(lambda view: False, CAN_KNOCK) == "discard"
    assert (action("quick", CAN_KNOCK), action("patient", CAN_KNOCK)) == ("knock", "discard")
    assert action(lambda view: False, GIN) == "knock"
    assert action(lambda view: 1 / 0, FAR) == "discard", "it is not asked where no knock is legal"


@pytest.mark.parametrize("answer", ["9d", "方块9", "discard 9d", FAR.hand[7], FAR.check("discard 9d")])
def test_a_discard_rule_picks_the_card_and_leaves_the_knock_alone(answer):
    player = bot("novice", discard=lambda view: answer)

    assert str(player.choose(FAR)) == "discard 9d" and str(player.choose(CAN_KNOCK)) == "knock 9s"


@pytest.mark.parametrize("rules", [{"knock": 4}, {"discard": "novice"}, {"knock": 0, "discard": "quick"}])
def test_a_changed_player_plays_the_same_when_asked_only_for_what_was_changed(rules):
    changed = bot("casual", **rules)

    assert compare(changed, lambda view: changed(view), deals=30).differed == 0
    assert compare(changed, "casual", deals=30).differed > 0


@pytest.mark.parametrize(
    ("rules", "view", "cause"),
    [
        ({"knock": 11}, FAR, "from 0 to 10"),
        ({"knock": True}, FAR, "from 0 to 10"),
        ({"knock": "soon"}, FAR, "no opponent “soon”"),
        ({"knock": lambda view: None}, CAN_KNOCK, "True or False, but returned None"),
        ({"discard": 3}, FAR, "discard must be a function"),
        ({"discard": lambda view: None}, FAR, "one card, but returned None"),
        ({"discard": lambda view: "Kh"}, FAR, "K♥ is not in the hand"),
        ({"discard": lambda view: "Ks"}, FAR, "K♠"),
        ({"seed": "lucky"}, FAR, "seed must be"),
    ],
)
def test_a_bad_rule_is_refused_in_words(rules, view, cause):
    with pytest.raises(GinError, match=cause):
        bot("strong", **rules).choose(view)
