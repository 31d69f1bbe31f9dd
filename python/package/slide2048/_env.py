"""One game as a Gymnasium environment."""

import copy
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from typing_extensions import Self

from ._native import MOST_ILLEGAL, Game
from ._task import RENDER_FPS, RENDER_MODES, Task, draw_seed, frame, start_option
from ._types import Bytes, Flags, Info, SizeLike


class GameEnv(gymnasium.Env[Bytes, SupportsIndex]):
    """A game of 2048, which `gymnasium.make("slide2048/Game-v0")` makes.

    Actions are 0 to 3: right, up, left, down. The reward is the points gained. An illegal action changes
    nothing and earns 0. `info` has "action_mask", "score", "max_tile" and "illegal".

    Args:
        size: Such as "4x3" (rows x columns), (4, 3) or 5.
        observation: "exponents" as (rows, columns), or "one_hot" with a last axis for the exponent.
        goal: A tile that ends the episode. By default it goes on until no move is left.
        render_mode: "ansi" or "rgb_array".
        illegal: What else an illegal action does. With "ignore", 100 in a row truncate the episode;
            "terminate" ends it at the first; "raise" raises ValueError.
        fours: The chance that a new tile is a 4.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012
    _illegal_in_a_row = 0

    def __init__(
        self,
        size: SizeLike = "4x4",
        observation: str = "exponents",
        goal: int | None = None,
        render_mode: str | None = None,
        illegal: str = "ignore",
        fours: float = 0.1,
    ) -> None:
        self._task = Task(size, observation, goal, render_mode, illegal, fours)
        self._game: Game | None = None
        self.render_mode = render_mode
        self.observation_space = self._task.observation_space()
        self.action_space = gymnasium.spaces.Discrete(4)

    @property
    def game(self) -> Game:
        """The game that is being played."""
        if self._game is None:
            raise ResetNeeded("call reset first")
        return self._game

    @property
    def np_random(self) -> np.random.Generator:
        """Gymnasium's generator. Setting it changes the tiles to come, in this episode and the later ones."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        if self._game is not None:
            self._game = self._game.reseeded(draw_seed(value))
        self._np_random, self._np_random_seed = value, -1

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Bytes, Info]:
        """Starts the game of `slide2048 --seed`, or without a seed the next game of the same run.

        The option "board" gives a position to start from.
        """
        game = self._game = self._task.start(seed, self._game, start_option(options), self.np_random)
        self._illegal_in_a_row = 0
        super().reset(seed=None if seed is None else game.seed)
        return self._task.observe(game.board), _info(game, False)

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, Info]:
        """Plays one action."""
        game, task = self.game, self._task
        moves = game.moves
        reward = float(game.play(action))
        illegal, over = game.moves == moves, game.over
        # On a board with no move every action is illegal, and the episode must still end.
        if illegal and task.illegal == "raise" and not over:
            raise ValueError(f"the action is {action}, which is illegal in {game.position}")
        self._illegal_in_a_row = self._illegal_in_a_row + 1 if illegal else 0
        terminated = over or (task.goal is not None and game.won) or (illegal and task.illegal == "terminate")
        truncated = self._illegal_in_a_row >= MOST_ILLEGAL
        return task.observe(game.board), reward, terminated, truncated, _info(game, illegal)

    def action_masks(self) -> Flags:
        """Whether each action is legal, as sb3-contrib's MaskablePPO asks for it."""
        return self.game.action_mask.view(np.bool_)

    def render(self) -> Any:
        """The board as text, or as (height, width, 3) bytes."""
        return frame(self.game, self.render_mode)

    def __copy__(self) -> Self:
        # A shallow copy would play the same game object.
        return copy.deepcopy(self)


def _info(game: Game, illegal: bool) -> Info:
    return {
        "action_mask": game.action_mask,
        "score": game.score,
        "max_tile": game.max_tile,
        "illegal": illegal,
    }
