"""What the single and the vector environment share: their settings, and how an episode starts and looks."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from ._native import Game, largest_exponent, one_hot
from ._picture import picture
from ._types import Bytes, SizeLike

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 8
OBSERVATIONS = ["exponents", "one_hot"]
ILLEGAL_RULES = ["ignore", "terminate", "raise"]
MOST_EXPONENT = largest_exponent(64)
# A seed that is drawn has this many values, which keeps it short enough to type.
DRAWN_SEEDS = 10**12


class Task:
    """The checked settings of an environment."""

    # A pickle of release 0.1 has no values of its own.
    illegal = "ignore"
    fours = 0.1

    def __init__(
        self,
        size: SizeLike,
        observation: str,
        goal: int | None,
        render_mode: str | None,
        illegal: str,
        fours: float,
    ) -> None:
        if illegal not in ILLEGAL_RULES:
            raise ValueError(f"illegal must be one of {ILLEGAL_RULES}, not {illegal!r}")
        if observation not in OBSERVATIONS:
            raise ValueError(f"observation must be one of {OBSERVATIONS}, not {observation!r}")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {render_mode!r}")
        game = Game(size, goal=goal, fours=fours)
        self.size, self.fours = game.size, game.fours
        self.goal = goal
        self.illegal = illegal
        self.largest = largest_exponent(self.size)
        self.planes = self.largest + 1 if observation == "one_hot" else None

    def observation_space(self) -> spaces.Space[Any]:
        if self.planes is None:
            return spaces.Box(0, self.largest, self.size, np.uint8)
        return spaces.Box(0, 1, (*self.size, self.largest + 1), np.uint8)

    def observe(self, boards: Bytes) -> Bytes:
        return boards if self.planes is None else one_hot(boards, self.largest + 1)

    def start(
        self, seed: int | None, last: Game | None, board: ArrayLike | None, random: np.random.Generator
    ) -> Game:
        """The first game of a seed's run, or without a seed the one that follows `last`.

        With neither, the seed is drawn from `random`.
        """
        if seed is None and last is not None:
            game = Game(self.size, last.seed, board, self.goal, last.index + 1, fours=self.fours)
        else:
            game = Game(
                self.size, draw_seed(random) if seed is None else seed, board, self.goal, fours=self.fours
            )
        if board is not None and self.largest < MOST_EXPONENT:
            # With a smaller sum, the board jams before it can make a tile outside the observation space.
            limit = 2 ** (self.largest + 1)
            if sum(2**exponent for exponent in game.board.ravel().tolist() if exponent) >= limit:
                raise ValueError(f"on this board the tiles must sum to less than {limit}, as in any game")
        return game


def start_option(options: dict[str, Any] | None) -> ArrayLike | None:
    """The board or the boards that the options of `reset` start from."""
    if not isinstance(options, dict | None):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    if options and (unknown := options.keys() - {"board"}):
        raise ValueError(f"reset has no option {unknown.pop()!r}; 'board' starts from a position")
    return options.get("board") if options else None


def draw_seed(random: np.random.Generator) -> int:
    if not isinstance(random, np.random.Generator):
        raise TypeError(f"np_random must be a numpy.random.Generator, not {type(random).__name__}")
    return int(random.integers(DRAWN_SEEDS))


def frame(game: Game, render_mode: str | None) -> str | Bytes | None:
    if render_mode == "ansi":
        return f"{game}\nscore {game.score}\n"
    return picture(game.board) if render_mode == "rgb_array" else None
