"""2048 on any board: Gymnasium environments, and strong bots to learn from and to beat.

A board is a uint8 array of exponents: 0 for no tile, 1 for a 2, and 11 for a 2048. Actions are 0 to 3:
right, up, left, down. Importing the package registers the environment "slide2048/Game-v0".
"""

import gymnasium

from . import _native
from ._arena import autoplay, compare, dataset
from ._env import GameEnv
from ._native import Bot, Game, action_mask, afterstates, drill, drills, spawns
from ._symmetries import symmetries
from ._vector import GameVectorEnv

__all__ = [
    "DOWN",
    "LEFT",
    "RIGHT",
    "UP",
    "Bot",
    "Game",
    "GameEnv",
    "GameVectorEnv",
    "action_mask",
    "afterstates",
    "autoplay",
    "compare",
    "dataset",
    "drill",
    "drills",
    "spawns",
    "symmetries",
]
__version__ = _native.VERSION

RIGHT, UP, LEFT, DOWN = range(4)

gymnasium.register(
    "slide2048/Game-v0", entry_point="slide2048:GameEnv", vector_entry_point="slide2048:GameVectorEnv"
)
