"""The PettingZoo environment. It imports the optional extra, so only `env()` imports it."""

import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from gin_core.formats.position import format_position
from gin_core.message import GinError, excerpt
from gin_core.rules.deal import Deal
from gin_core.rules.match import shuffled_deck
from gin_core.rules.variants import Variant, as_variant
from gin_core.rules.view import View

from .spaces import ACTIONS, OBSERVATION_SIZE, Observation, move_of, observe

AGENTS = ("player_0", "player_1")


class GinEnv(AECEnv):
    """One deal an episode. An agent acts twice in a turn, to draw and to discard."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "gin_tutor_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, variant: Variant | str, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise GinError("lab.bad_render_mode", text=excerpt(repr(render_mode)))
        self.variant, self.render_mode = as_variant(variant), render_mode
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in AGENTS
        }
        self._seed, self._dealt = secrets.randbits(63), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal again. A seed fixes this deal and those of the resets that follow without one."""
        if seed is not None:
            self._seed, self._dealt = seed, 0
        deck = shuffled_deck(self._seed, self._dealt)
        # The two hands are shuffled alike, so the order of their first cards is a fair coin.
        self._deal = Deal.from_deck(self.variant, deck, dealer=int(deck[0] < deck[1]))
        self._dealt += 1
        self.agents = list(AGENTS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0), dict.fromkeys(AGENTS, 0)
        self.terminations, self.truncations = dict.fromkeys(AGENTS, False), dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[self._deal.to_move]

    def step(self, action: Any) -> None:
        """Play an action. An illegal one raises `ValueError` with the reason, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._deal = self._deal.play(move_of(action))
        self.agent_selection = AGENTS[self._deal.to_move]
        if result := self._deal.result:
            self.rewards = {agent: result.points_for(seat) for seat, agent in enumerate(AGENTS)}
            self.terminations = dict.fromkeys(AGENTS, True)
            self.infos = {agent: {"ending": str(result.ending)} for agent in AGENTS}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """Return all that an agent may know, which is what a built-in bot needs to play its part."""
        if agent not in AGENTS:
            raise GinError("lab.no_such_agent", text=excerpt(repr(agent)))
        return self._deal.view(AGENTS.index(agent))

    def observe(self, agent: str) -> Observation:
        return observe(self.view(agent))

    def render(self) -> str | None:
        """Give the position of the agent on turn as text: returned for "ansi", printed for "human"."""
        text = format_position(self.view(self.agent_selection), "en")
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
