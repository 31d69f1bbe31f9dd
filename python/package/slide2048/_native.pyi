from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, ClassVar, Final, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

from ._types import Bytes, Flags, Floats, Policy, SizeLike

__all__ = [
    "MOST_ILLEGAL",
    "VERSION",
    "Bot",
    "Game",
    "Games",
    "Schedule",
    "action_mask",
    "afterstates",
    "autoplay",
    "checked",
    "compare",
    "dataset",
    "drill",
    "drills",
    "largest_exponent",
    "one_hot",
    "run_program",
    "spawns",
]

MOST_ILLEGAL: Final[int]
VERSION: Final[str]

_Player: TypeAlias = tuple[str | None, str | Policy]

@final
class Game:
    """A game of 2048. With the same `seed`, the tiles are those of `slide2048 --seed`."""

    def __new__(
        cls,
        size: SizeLike | None = None,
        seed: SupportsIndex | None = None,
        board: ArrayLike | None = None,
        goal: SupportsIndex | None = None,
        index: SupportsIndex | None = None,
        score: SupportsIndex | None = None,
        moves: SupportsIndex | None = None,
        fours: float | None = None,
    ) -> Self: ...
    def play(self, action: SupportsIndex) -> int:
        """Makes a move (0 to 3: right, up, left, down), and returns the points gained."""

    def reseeded(self, seed: SupportsIndex | None = None) -> Game:
        """A copy with the same board, score, moves and goal, and other tiles to come."""

    @property
    def board(self) -> Bytes: ...
    @property
    def position(self) -> str: ...
    @property
    def action_mask(self) -> NDArray[np.int8]: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def score(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def max_tile(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def goal(self) -> int: ...
    @property
    def fours(self) -> float: ...
    @property
    def won(self) -> bool: ...
    @property
    def seed(self) -> int: ...
    @property
    def index(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Bot:
    """A built-in bot, by a spec such as "strong" or "expectimax:depth=3"."""

    def __new__(
        cls,
        spec: str = "strong",
        size: SizeLike | None = None,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = None,
        fours: float | None = None,
    ) -> Self: ...
    # With `None` in place of `Any`, every loop that has checked `game.over` would have to check again.
    def choose(self, board: ArrayLike) -> int | Any:
        """The action for one board, or None if no move is left. A batch gives an array, with -1 for none."""

    def values(self, boards: ArrayLike) -> Floats:
        """What each action is worth: (4,) for one board and (n, 4) for a batch, with NaN where illegal."""

    def odds(
        self, boards: ArrayLike, target: SupportsIndex | None = None, precision: float | None = None
    ) -> Floats:
        """The chance of making `target` after each action; NaN where illegal or unknown."""

    def advise(
        self, board: ArrayLike, target: SupportsIndex | None = None, precision: float | None = None
    ) -> dict[str, Any] | Any:
        """What `slide2048 analyze --json` prints for one board. A batch gives a list of those."""

    def review(
        self,
        start: Game | str | PathLike[str],
        actions: Iterable[SupportsIndex] | None = None,
        top: SupportsIndex | None = None,
    ) -> dict[str, Any]:
        """What `slide2048 review --json` prints for a replay, or for a `Game` that goes on with `actions`."""

    @property
    def spec(self) -> str: ...
    @property
    def fours(self) -> float | None: ...

def action_mask(boards: ArrayLike) -> NDArray[np.int8]:
    """1 for each action that changes a board, or each board of a batch."""

def afterstates(boards: ArrayLike) -> tuple[Bytes, NDArray[np.int64]]:
    """The board after each action, before the new tile, and the points that the action gains."""

def spawns(afterstates: ArrayLike, fours: float | None = None) -> tuple[Bytes, Floats]:
    """Every board that a new tile can make, and its chance: a 2 and a 4 for each cell; 0 if taken."""

def drills() -> dict[str, str]:
    """The name and the task of each drill of `slide2048 practice`."""

def drill(name: str, seed: SupportsIndex | None = None, fours: float | None = None) -> Game:
    """The game that `slide2048 practice NAME` starts. Its goal is the first tile above its tile sum."""

def checked(boards: ArrayLike) -> Bytes: ...
def one_hot(boards: Bytes, planes: int) -> Bytes: ...
def largest_exponent(size: SizeLike) -> int: ...

@final
class Games:
    def __new__(cls, games: Sequence[Game], ends_at_goal: bool, step_limit: int | None) -> Self: ...
    def game(self, index: int) -> Game: ...
    def replace(self, index: int, game: Game) -> None: ...
    def reseed(self, seeds: Sequence[int]) -> None: ...
    def step(self, actions: ArrayLike, illegal: str) -> tuple[Floats, Flags, Flags]: ...
    def restart(self) -> None: ...
    def has_ended(self) -> bool: ...
    def observe(self) -> tuple[Bytes, NDArray[np.int8], NDArray[np.int64], NDArray[np.int64], Flags]: ...

@final
class Schedule:
    def __new__(
        cls,
        games: SupportsIndex,
        seed: SupportsIndex | None,
        size: SizeLike | None,
        *,
        board: ArrayLike | None = None,
        starts: str | PathLike[str] | ArrayLike | None = None,
        goal: SupportsIndex | str | None = None,
        until: str | None = None,
        move_limit: SupportsIndex | None = None,
        time_limit: float | None = None,
        threads: SupportsIndex | None = None,
        fours: float | None = None,
    ) -> Self: ...

def autoplay(player: _Player, schedule: Schedule) -> str: ...
def compare(players: Sequence[_Player], schedule: Schedule, margin: float | None) -> str: ...
def dataset(player: _Player, schedule: Schedule, values: bool) -> dict[str, NDArray[Any]]: ...
def run_program(arguments: Sequence[str]) -> int: ...
