"""Steps for each CPU second of random legal play, beside the other 2048 environments that are installed.

    pip install pgx gymnasium-2048    # optional
    python benches/speed.py

Choosing the actions is timed too. The contestants take turns, and each one's median round is reported.
"""

import importlib
import importlib.metadata
import importlib.util
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import slide2048

BATCH, ROUNDS, SECONDS = 1024, 7, 1.0

# Plays a little, and says how many steps that was.
Play = Callable[[], int]


def single() -> Play:
    env = gymnasium.make("slide2048/Game-v0")
    _, info = env.reset(seed=1)

    def play() -> int:
        nonlocal info
        for _ in range(1000):
            mask = info["action_mask"]
            while not mask[action := random.getrandbits(2)]:
                pass
            _, _, terminated, _, info = env.step(action)
            if terminated:
                _, info = env.reset()
        return 1000

    return play


def gymnasium_2048() -> Play:
    """It has no mask, so it tries actions blindly. Its illegal steps are counted too, in its favour."""
    env = gymnasium.make("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0")
    env.reset(seed=1)

    def play() -> int:
        for _ in range(200):
            if env.step(random.getrandbits(2))[2]:
                env.reset()
        return 200

    return play


def batch(**settings: Any) -> Play:
    envs, generator = gymnasium.make_vec("slide2048/Game-v0", BATCH, **settings), np.random.default_rng(1)
    _, info = envs.reset(seed=1)

    def play() -> int:
        nonlocal info
        steps = 0
        for _ in range(100):
            actions = (generator.random((BATCH, 4), np.float32) + info["action_mask"]).argmax(axis=1)
            _, _, terminated, _, info = envs.step(actions)
            # The step after an ending only resets.
            steps += BATCH - int(np.count_nonzero(terminated))
        return steps

    return play


def pgx() -> Play:
    """The choice, the step and the reset are compiled into one function."""
    jax, library = importlib.import_module("jax"), importlib.import_module("pgx")
    env = library.make("2048")
    step = jax.vmap(importlib.import_module("pgx.experimental").auto_reset(env.step, env.init))

    def advance(state: Any, key: Any) -> tuple[Any, Any]:
        key, choice, tiles = jax.random.split(key, 3)
        actions = (jax.random.uniform(choice, (BATCH, 4)) + state.legal_action_mask).argmax(axis=1)
        return step(state, actions, jax.random.split(tiles, BATCH)), key

    compiled, key = jax.jit(advance), jax.random.PRNGKey(1)
    state = jax.vmap(env.init)(jax.random.split(key, BATCH))

    def play() -> int:
        nonlocal state, key
        for _ in range(100):
            state, key = compiled(state, key)
        jax.block_until_ready(state)
        return 100 * BATCH

    return play


def speed(play: Play) -> float:
    """The CPU time is that of all threads."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        steps += play()
    return steps / spent


def race(title: str, ours: dict[str, Play], peer: str, make: Callable[[], Play]) -> None:
    plays = {f"slide2048 {slide2048.__version__}{name}": play for name, play in ours.items()}
    has_peer = importlib.util.find_spec(peer.replace("-", "_")) is not None
    if has_peer:
        plays[f"{peer} {importlib.metadata.version(peer)}"] = make()
    for play in plays.values():
        play()
    rounds = [[speed(play) for play in plays.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(speeds) for speeds in zip(*rounds, strict=True)]
    print(title if has_peer else f"{title} ({peer} is not installed)")
    for name, median in zip(plays, medians, strict=True):
        print(f"  {name:28}{median:12,.0f}" + (f"{median / medians[-1]:8.1f}x" if has_peer else ""))


if __name__ == "__main__":
    race("one game", {"": single()}, "gymnasium-2048", gymnasium_2048)
    race(f"{BATCH:,} games at once", {"": batch(), ", one-hot": batch(observation="one_hot")}, "pgx", pgx)
