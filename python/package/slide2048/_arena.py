"""Whole games between bots: their statistics, and their moves."""

import json
import logging
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from . import _native
from ._native import Bot, Game, Schedule
from ._types import Policy, SizeLike

BotLike: TypeAlias = str | Bot | Policy

GAMES = 10
MOST_GAMES_UNTIL_DECIDED = 100_000


class Options(TypedDict, total=False):
    """The keywords that `autoplay` describes."""

    board: ArrayLike | None
    starts: str | PathLike[str] | ArrayLike | None
    goal: int | Literal["next"] | None
    fours: float | None
    until: Literal["end", "goal"] | None
    move_limit: int | None
    time_limit: float | None
    threads: int | None


def autoplay(
    bot: BotLike = "strong",
    games: int = 1,
    *,
    seed: int | None = None,
    size: SizeLike | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Has a bot play whole games, and returns what `slide2048 autoplay --json` prints.

    A bot is a spec, a `Bot`, or a function from a board of exponents to an action. An illegal action
    forfeits that game, and an exception ends the run and is raised here.

    Keyword Args:
        seed: Decides the tiles of all the games; by default a fresh one.
        size: Such as "4x3", (4, 3) or 5; by default that of the start, or 4x4.
        board: The position that every game starts from.
        starts: A batch of boards, or a file with a position on each line. The games take them in turn.
        goal: The tile that wins (2048), or "next" for the first power of two above a start's tile sum.
        fours: The chance that a new tile is a 4; by default 0.1.
        until: "goal" stops a game there, and "end" plays on.
        move_limit: The most moves of a game.
        time_limit: The most seconds of a game.
        threads: By default all cores; with a function, one, so that it sees whole games in order.
    """
    result: dict[str, Any] = json.loads(
        _native.autoplay(_player(bot, options), Schedule(games, seed, size, **options))
    )
    _tell_of_forfeits(result)
    return result


def compare(
    bots: Iterable[BotLike] | Mapping[str, BotLike] | None = None,
    games: int | None = None,
    *,
    seed: int | None = None,
    size: SizeLike | None = None,
    until_decided: bool = False,
    margin: float = 0.02,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Has bots play the same games, and returns what `slide2048 compare --json` prints.

    Its "pairs" hold the paired test of every two bots. The bots and the other keywords are as for
    `autoplay`, except that on more than 16 cells games stop at the goal, unless `until` is "end".

    Args:
        bots: A list, in which a spec may sweep ("expectimax:depth=1..3"), or a dict that gives each bot
            its name. By default, the built-in bots that are quick on the board.
        games: For each bot, by default 10. With `until_decided` it is the most, by default 100,000.
        until_decided: Stop once one of two bots is better, or they are too close to matter.
        margin: The least difference that matters, as a share of the mean score or in the win rate.
    """
    if bots is None:
        players = []
    elif isinstance(bots, Mapping):
        players = [_player(bot, options, str(name)) for name, bot in bots.items()]
    elif isinstance(bots, Iterable) and not isinstance(bots, str):
        players = [_player(bot, options) for bot in bots]
    else:
        raise TypeError(f"bots must be a list or a dict of bots, not {type(bots).__name__}")
    if bots is not None and not players:
        raise ValueError("bots is empty")
    if games is None:
        games = MOST_GAMES_UNTIL_DECIDED if until_decided else GAMES
    schedule = Schedule(games, seed, size, **options)
    result: dict[str, Any] = json.loads(_native.compare(players, schedule, margin if until_decided else None))
    for report in result["bots"]:
        _tell_of_forfeits(report)
    return result


def dataset(
    bot: BotLike = "strong",
    games: int = 1,
    *,
    seed: int | None = None,
    size: SizeLike | None = None,
    values: bool = False,
    **options: Unpack[Options],
) -> dict[str, NDArray[Any]]:
    """Has a bot play whole games, and returns arrays with a row for each move, game after game.

    The arguments are as for `autoplay`, and so are the games, except that on more than 16 cells they
    stop at the goal, unless `until` is "end". A bot that forfeits raises RuntimeError.

    Returns:
        "boards" (uint8 exponents, before the move), "action_masks" (int8), "actions", "rewards",
        "terminated" (whether the move ended the game, other than by a limit) and "games" (its index).
        With `values`, also "values" (as `Bot.values` gives them; for a function, 1 for its action and 0
        for the other legal ones) and "next_boards" (after the move and its new tile).
    """
    return _native.dataset(_player(bot, options), Schedule(games, seed, size, **options), values)


def _player(bot: BotLike, options: Options, name: str | None = None) -> tuple[str | None, str | Policy]:
    if isinstance(bot, Bot):
        if bot.fours not in (None, fours := Game(fours=options.get("fours")).fours):
            raise ValueError(f"the bot is for fours={bot.fours}, but the games have fours={fours}")
        return name, bot.spec
    if isinstance(bot, str):
        return name, bot
    if callable(bot):
        return name or getattr(bot, "__name__", type(bot).__name__), bot
    raise TypeError(f"a bot must be a spec, a Bot or a function, not {type(bot).__name__}")


def _tell_of_forfeits(report: dict[str, Any]) -> None:
    """A low score would otherwise pass for weak play."""
    reasons = [game["reason"] for game in report["games"] if game["ending"] == "forfeit"]
    if reasons:
        logging.getLogger("slide2048").warning(
            "%s forfeited %d of %d games; in the first, it %s",
            report["bot"],
            len(reasons),
            len(report["games"]),
            reasons[0],
        )
