"""Many games as a Gymnasium vector environment."""

import copy
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

from ._native import Games, checked
from ._task import RENDER_FPS, RENDER_MODES, Task, draw_seed, frame, start_option
from ._types import Bytes, Flags, Floats, Info, SizeLike

MOST_ENVS = 2**20


class GameVectorEnv(VectorEnv[Bytes, ArrayLike, NDArray[Any]]):
    """Games that are all stepped in one native call, which `gymnasium.make_vec` makes.

    It gives what a `SyncVectorEnv` of `GameEnv`s would, and takes that class's arguments too.

    Args:
        num_envs: The number of games, up to 2**20.
        max_episode_steps: Truncates an episode after this many actions, illegal ones included.
        autoreset_mode: When an episode that has ended is started again; by default on the next step.
    """

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        size: SizeLike = "4x4",
        observation: str = "exponents",
        goal: int | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        illegal: str = "ignore",
        fours: float = 0.1,
    ) -> None:
        self._task = Task(size, observation, goal, render_mode, illegal, fours)
        self._games: Games | None = None
        self._step_limit = (
            None if max_episode_steps is None else _count(max_episode_steps, "max_episode_steps", 2**63)
        )
        self.num_envs = _count(num_envs, "num_envs", MOST_ENVS)
        self.render_mode = render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._task.observation_space()
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Setting it changes the tiles to come, in every game."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        if self._games is not None:
            self._games.reseed([draw_seed(value) for _ in range(self.num_envs)])
        self._np_random, self._np_random_seed = value, -1

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, Info]:
        """Starts new games: the ith from `seed + i`, or from the ith of a list of seeds.

        The option "reset_mask" picks the games to start, and "board" gives a position to start from,
        or a batch with one for each game.
        """
        seeds, chosen = self._seeds(seed), np.ones(self.num_envs, np.bool_)
        if isinstance(options, dict) and "reset_mask" in options:
            options = dict(options)
            chosen = self._reset_mask(options.pop("reset_mask"))
        boards = self._boards(start_option(options))
        old = self._games if chosen.all() else self._started()
        # All are made before any is replaced, so that a bad seed changes nothing.
        games = {
            at: self._task.start(seeds[at], old.game(at) if old else None, boards[at], self.np_random)
            for at in np.flatnonzero(chosen).tolist()
        }
        if old is None:
            self._games = Games(list(games.values()), self._task.goal is not None, self._step_limit)
        else:
            for index, game in games.items():
                old.replace(index, game)
        if isinstance(seed, Integral):
            super().reset(seed=int(seed))
        return self._observe(chosen)

    def step(self, actions: ArrayLike) -> tuple[Bytes, Floats, Flags, Flags, Info]:
        """Plays one action in each game."""
        games = self._started()
        if self.autoreset_mode is AutoresetMode.DISABLED and games.has_ended():
            raise ResetNeeded("an episode has ended; reset it with the option 'reset_mask'")
        rewards, terminated, truncated = games.step(actions, self._task.illegal)
        final: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and games.has_ended():
            final = self._final(terminated | truncated)
            games.restart()
        observations, info = self._observe()
        return observations, rewards, terminated, truncated, info | final

    def action_masks(self) -> Flags:
        """Whether each action is legal in each game."""
        return self._started().observe()[1].view(np.bool_)

    def render(self) -> Any:
        """A frame for each game."""
        games = self._started()
        return tuple(frame(games.game(index), self.render_mode) for index in range(self.num_envs))

    def __copy__(self) -> Self:
        # A shallow copy would play the same games.
        return copy.deepcopy(self)

    def _started(self) -> Games:
        if self._games is None:
            raise ResetNeeded("call reset first")
        return self._games

    def _observe(self, chosen: Flags | None = None) -> tuple[Bytes, Info]:
        """All the observations, and the chosen games' info. Gymnasium marks those under "_key"."""
        boards, masks, scores, tiles, illegal = self._started().observe()
        if chosen is None:
            chosen = np.ones(self.num_envs, np.bool_)
        else:
            masks[~chosen] = scores[~chosen] = tiles[~chosen] = illegal[~chosen] = 0
        info = {"action_mask": masks, "score": scores, "max_tile": tiles, "illegal": illegal}
        return self._task.observe(boards), info | {f"_{key}": chosen.copy() for key in info}

    def _final(self, ended: Flags) -> Info:
        observations, info = self._observe(ended)
        last = np.full(self.num_envs, None, dtype=object)
        for index in np.flatnonzero(ended):
            # A view would keep the whole batch alive.
            last[index] = observations[index].copy()
        return {"final_obs": last, "_final_obs": ended, "final_info": info, "_final_info": ended.copy()}

    def _seeds(self, seed: object) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Integral) and not isinstance(seed, bool):
            return range(int(seed), int(seed) + self.num_envs)
        if not isinstance(seed, list | tuple | range | np.ndarray):
            raise TypeError(f"seed must be an integer or a list of them, not {type(seed).__name__}")
        if len(seed) != self.num_envs:
            raise ValueError(f"a list of seeds must have {self.num_envs} of them, not {len(seed)}")
        return list(seed)

    def _boards(self, start: ArrayLike | None) -> Sequence[Bytes | None]:
        if start is None:
            return [None] * self.num_envs
        boards = checked(start)
        if boards.shape[:-2] not in [(), (1,), (self.num_envs,)]:
            raise ValueError(f"board must be one board or a batch of {self.num_envs}, not {boards.shape}")
        return list(np.broadcast_to(boards, (self.num_envs, *boards.shape[-2:])))

    def _reset_mask(self, value: ArrayLike) -> Flags:
        mask = np.asarray(value)
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold booleans, not {mask.dtype}")
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have the shape ({self.num_envs},), not {mask.shape}")
        return mask


def _count(value: object, name: str, most: int) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not 1 <= int(value) <= most:
        raise ValueError(f"{name} must be 1 to {most:,}, not {value}")
    return int(value)
