import sys
from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from gin_core import OKLAHOMA, arena, bot, house_rules, parse_position, simulate
from gin_core.env import ACTIONS, as_player, env, observe
from gin_core.message import GinError

VARIANTS = [
    "standard",
    OKLAHOMA,
    "straight",
    house_rules(gin_bonus=50, big_gin_bonus=100, spades_double=True),
]


def episode(table, choose, seed=None):
    """Play a deal with `choose(agent, observation)`, and return each agent's reward."""
    table.reset(seed=seed)
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        table.step(None if over else choose(agent, seen))
    return rewards


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")  # A mask needs a Dict.
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_passes_pettingzoos_own_tests(variant):
    api_test(env(variant), num_cycles=200)
    seed_test(lambda: env(variant))


def test_it_renders_the_position_of_the_agent_on_turn():
    render_test(env)
    table = env(render_mode="ansi")
    table.reset(seed=1)

    assert parse_position(table.render()) == table.unwrapped.view(table.agent_selection)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_mask_is_the_legal_moves_and_the_reward_the_deals_points(variant):
    table, player = env(variant), bot("strong")

    def choose(agent, seen):
        view = table.unwrapped.view(agent)
        assert {ACTIONS[number] for number in np.flatnonzero(seen["action_mask"])} == set(view.legal_moves())
        assert table.observation_space(agent).contains(seen)
        assert not table.observe(*{*table.agents} - {agent})["action_mask"].any()
        return ACTIONS.index(player.choose(view))

    for seed in range(4):
        rewards, result = episode(table, choose, seed), table.unwrapped._deal.result
        assert rewards == {"player_0": result.points_for(0), "player_1": result.points_for(1)}


def test_an_observation_is_blind_to_the_other_hand_and_the_stock():
    table = env()
    table.reset(seed=3)
    before, deal = table.observe("player_0"), table.unwrapped._deal

    hidden = (deal.hands[0], deal.stock[:10])
    table.unwrapped._deal = replace(deal, hands=hidden, deck=(*deal.deck[:21], *deal.stock[::-1]))

    assert all((before[part] == table.observe("player_0")[part]).all() for part in before)


def test_a_seed_fixes_the_deals_that_follow_and_either_agent_may_start():
    def openings():
        table = env()
        return [
            (table.reset(seed), table.agent_selection, table.unwrapped.view("player_0")) for seed in seeds
        ]

    seeds = [7, *[None] * 9]
    assert openings() == openings() and len(set(openings())) == 10
    assert {agent for _, agent, _ in openings()} == {"player_0", "player_1"}


@pytest.mark.parametrize(
    ("action", "cause"), [(2, "upcard"), (-1, "0 to 106"), (0.5, "0 to"), (None, "0 to")]
)
def test_a_bad_action_is_refused_and_changes_nothing(action, cause):
    table = env()
    table.reset(seed=1)
    before = table.unwrapped.view(table.agent_selection)

    with pytest.raises(GinError, match=cause):
        table.step(action)
    assert table.unwrapped.view(table.agent_selection) == before


def test_an_agent_trained_in_it_takes_an_arena_seat():
    table, teacher = env(), bot("novice", seed=1)
    weights = np.zeros((len(ACTIONS), len(observe("As 2s 3s 4d 5d 6d 9c 8h Kh Qd")["observation"])))

    def agent(seen):
        return np.where(seen["action_mask"], weights @ seen["observation"], -np.inf).argmax()

    def imitate(name, seen):
        right, guess = ACTIONS.index(teacher.choose(table.unwrapped.view(name))), agent(seen)
        weights[right] += seen["observation"]
        weights[guess] -= seen["observation"]
        return right

    def deadwood_kept():
        return simulate(as_player(agent), "novice", deals=30).query("seat == 0").deadwood.mean()

    untrained = deadwood_kept()
    for seed in range(100):
        episode(table, imitate, seed)

    assert deadwood_kept() < untrained - 10
    assert arena(as_player(agent), "novice", matches=2).matches == 2


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
def test_with_an_opponent_it_passes_pettingzoos_own_tests():
    api_test(env(opponent="casual"), num_cycles=50)
    seed_test(lambda: env(opponent="casual"), num_cycles=50)


def test_an_opponent_plays_the_other_seat_as_it_would_if_stepped_by_hand():
    player, both = bot("strong"), env()

    def rewards(table, seed):
        return episode(table, lambda agent, _: ACTIONS.index(player(table.unwrapped.view(agent))), seed)

    for seed, opponent in enumerate(["strong", player, lambda view: str(player(view))]):
        alone = env(opponent=opponent)
        assert rewards(alone, seed) == {"player_0": rewards(both, seed)["player_0"]}
        assert alone.unwrapped._deal == both.unwrapped._deal
    with pytest.raises(GinError, match="only player_0"):
        alone.unwrapped.view("player_1")


def test_a_deal_lost_before_the_agents_first_move_is_still_an_episode():
    table = env(opponent="novice")

    assert episode(table, lambda *_: 1 / 0, seed=249) == {"player_0": -47}


def test_an_opponents_fault_names_it_and_changes_nothing():
    table = env(opponent=lambda view: "pass")
    table.reset(seed=1)
    with pytest.raises(GinError, match="<lambda> chose “pass”"):
        while True:
            before = table.unwrapped.view("player_0")
            table.step(ACTIONS.index(bot("novice")(before)))

    assert table.unwrapped.view("player_0") == before
    with pytest.raises(GinError, match="no opponent “master”"):
        env(opponent="master")


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils.wrappers", None)

    with pytest.raises(GinError, match="uv sync --extra env"):
        env()
