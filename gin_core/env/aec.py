"""The PettingZoo environment. It imports the optional extra, so only `env()` imports it."""

import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from gin_core.analysis.worlds import kernel_seed
from gin_core.bots import lending
from gin_core.formats.position import format_position
from gin_core.lab.seats import Entrant, Seat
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

    def __init__(
        self, variant: Variant | str, render_mode: str | None, opponent: Entrant | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise GinError("lab.bad_render_mode", text=excerpt(repr(render_mode)))
        self.variant, self.render_mode = as_variant(variant), render_mode
        self._opponent = None if opponent is None else Seat.of(opponent)
        self.possible_agents = list(AGENTS[:1] if self._opponent else AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._dealt = secrets.randbits(63), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal again. A seed fixes this deal and those of the resets that follow without one.

        An opponent who knocks on his first turn can end the episode here. To deal again would hide that loss.
        """
        if seed is not None:
            self._seed, self._dealt = seed, 0
        deck = shuffled_deck(self._seed, self._dealt)
        self._dealt += 1
        self.agents = agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0), dict.fromkeys(agents, 0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in agents}
        # The two hands are shuffled alike, so the order of their first cards is a fair coin.
        self._go_on(Deal.from_deck(self.variant, deck, dealer=int(deck[0] < deck[1])))

    def step(self, action: Any) -> None:
        """Play an action. An illegal one raises `ValueError` with the reason, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._go_on(self._deal.play(move_of(action)))
        if self.render_mode == "human":
            self.render()

    def _go_on(self, deal: Deal) -> None:
        """Let the opponent, if there is one, make his moves; then stop at an agent's turn or at the end."""
        while self._opponent and deal.to_move == 1 and not deal.result:
            with lending(kernel_seed(self._seed, self._dealt, len(deal.table.history)), to_seeded=True):
                deal = deal.play(self._opponent(deal.view(1)))
        self._deal, self.agent_selection = deal, AGENTS[0 if self._opponent else deal.to_move]
        if result := deal.result:
            self.rewards = {agent: result.points_for(seat) for seat, agent in enumerate(self.agents)}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"ending": str(result.ending)} for agent in self.agents}
            self._accumulate_rewards()

    def view(self, agent: str) -> View:
        """Return all that an agent may know, which is what a built-in bot needs to play its part."""
        if agent not in self.possible_agents:
            agents = ", ".join(self.possible_agents)
            raise GinError("lab.no_such_agent", text=excerpt(repr(agent)), agents=agents)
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
