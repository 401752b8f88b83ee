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
TO_DRAW = parse_position("hand: Js Qs Ks 8c 8d 6h Ac 2s 3h 4d\npile: Kd Qc 2c")
OFFERED = parse_position("hand: Js Qs Ks 8c 8d 6h Ac 2s 3h 4d\nupcard: 2c\ndealer: opponent\nmoves: none")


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


@pytest.mark.parametrize("start", [{}, {"scores": (85, 40)}, {"position": TO_DRAW}])
def test_a_comparison_leads_to_the_positions_where_the_two_differed(start):
    a, b = bot("strong"), bot("patient")
    gain = compare(a, b, deals=12, **start)
    table, by_deal = gain.differences(), gain.to_frame()

    assert table.deal.is_unique and set(table.deal) >= set(by_deal.query("gain != 0").deal) > set()
    assert list(table.gain) == list(by_deal.gain[table.deal])
    for row in table.sort_values("gain").itertuples():
        view = table.position(row)
        assert a(view) == row.a_move != row.b_move == b(view)
        assert (sorted(row.hand.split()), view.scores) == (
            sorted(map(str, view.hand)),
            start.get("scores", (0, 0)),
        )
        assert row.decision != "take" or row.top == view.pile[-1]
    with pytest.raises(GinError, match="not come from"):
        table.position(compare(a, b, deals=12, seed=1).differences().iloc[0])


@pytest.mark.parametrize("rule", ["take", "discard", "knock"])
def test_a_difference_is_named_for_the_rule_that_made_it(rule):
    gain = compare(bot("strong", **{rule: "novice"}), "strong", deals=20)

    assert set(gain.differences().decision) == {rule}


def test_from_a_score_a_comparison_gives_the_chance_of_the_match_too():
    options = {"deals": 400, "scores": (85, 40)}
    gain = compare("strong", "novice", **options)
    gains = simulate("strong", **options).deals.match_win - simulate("novice", **options).deals.match_win

    assert (gain.match_win, gain.match_win_error) == pytest.approx((gains.mean(), gains.sem()))
    assert f"From 85–40, the chance of winning the match is {100 * gains.mean():.2f} ±" in explain(
        gain, lang="en"
    )
    assert "match" not in explain(compare("strong", "novice", deals=400), lang="en")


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
    assert (
        action(lambda view: "knock 9s", CAN_KNOCK)
        != action(lambda view: "discard 9s", CAN_KNOCK)
        == "discard"
    )
    assert action(lambda view: False, GIN) == "knock"
    assert action(lambda view: 1 / 0, FAR) == "discard", "it is not asked where no knock is legal"


@pytest.mark.parametrize("level", ["novice", "strong", "expert"])
def test_a_take_rule_decides_whether_the_face_up_card_is_taken(level):
    def moves(answer):
        return [str(bot(level, take=lambda view: answer)(view)) for view in (TO_DRAW, OFFERED)]

    assert moves(True) == moves(np.True_) == moves("take") == moves(TO_DRAW.check("take")) == ["take"] * 2
    assert moves(False) == moves("draw") == moves("pass") == ["draw", "pass"]


def test_a_take_rule_is_asked_only_where_a_card_can_be_taken():
    player = bot("novice", take=lambda view: 1 / 0)
    both_passed = "hand: Js Qs Ks 8c 8d 6h Ac 2s 3h 4d\nupcard: 2c\nmoves: me pass, opponent pass"

    assert player(both_passed) == player("Js Qs Ks 8c 8d 6h Ac 2s 3h 4d") == "draw"
    assert player(FAR).action == "discard" and repr(player) == "bot('novice', take=<lambda>)"
    assert compare(bot("casual", take="casual"), "casual", deals=20).differences().empty


@pytest.mark.parametrize("answer", ["9d", "方块9", "discard 9d", FAR.hand[7], FAR.check("discard 9d")])
def test_a_discard_rule_picks_the_card_and_leaves_the_knock_alone(answer):
    player = bot("novice", discard=lambda view: answer)

    assert str(player.choose(FAR)) == "discard 9d" and str(player.choose(CAN_KNOCK)) == "knock 9s"


@pytest.mark.parametrize(
    "rules", [{"knock": 4}, {"discard": "novice"}, {"knock": 0, "discard": "quick"}, {"take": "novice"}]
)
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
        ({"take": True}, FAR, "take must be a function"),
        ({"take": lambda view: None}, TO_DRAW, "take rule must return True or False, but returned None"),
        ({"take": lambda view: "no"}, TO_DRAW, "but returned 'no'"),
        ({"take": lambda view: view.pile[-1]}, TO_DRAW, "but returned 2c"),
        ({"knock": lambda view: "no"}, CAN_KNOCK, "but returned 'no'"),
        ({"seed": "lucky"}, FAR, "seed must be"),
    ],
)
def test_a_bad_rule_is_refused_in_words(rules, view, cause):
    with pytest.raises(GinError, match=cause):
        bot("strong", **rules).choose(view)
