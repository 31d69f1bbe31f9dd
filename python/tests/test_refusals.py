import re

import numpy as np
import pytest

from slide2048 import (
    Bot,
    Game,
    GameEnv,
    GameVectorEnv,
    action_mask,
    afterstates,
    autoplay,
    compare,
    dataset,
    drill,
    spawns,
    symmetries,
)

GREEDY = Bot("greedy")


def started(env):
    env.reset()
    return env


WRONG_VALUES = {
    "'4x' is not rows x columns": lambda: Game("4x"),
    "2 to 64 rows, not 65": lambda: Game("65x4"),
    "must be 2 to 64, not -1": lambda: Game((-1, 4)),
    "two sides, not 3": lambda: Game((4, 4, 4)),
    "seed must be 0 to 2**64 - 1, not -1": lambda: Game(seed=-1),
    "not 18446744073709551616": lambda: GameEnv().reset(seed=2**64),
    "100 is not a power of two": lambda: Game(goal=100),
    "a 2x2 board cannot make 64": lambda: GameEnv(size=2, goal=64),
    "the position is 2x2, but the size is 4x4": lambda: Game(4, board="11/00"),
    "0 to 3 (right, up, left, down), not 4": lambda: Game().play(4),
    "down), not -1": lambda: started(GameEnv()).step(np.int8(-1)),
    "down), not 1000000000000000000000000": lambda: Game().play(10**24),
    "board[1, 0] is 2048, but a cell holds an exponent": lambda: GREEDY.choose([[0, 1], [2048, 0]]),
    "boards[1, 0, 1] is -1": lambda: GREEDY.values([[[0, 1], [1, 0]], [[0, -1], [1, 0]]]),
    "is 257": lambda: action_mask(np.full((2, 2), 257, np.uint16)),
    "is 18446744073709551615": lambda: action_mask(np.full((2, 2), 2**64 - 1, np.uint64)),
    "(n, rows, columns), not (16,)": lambda: GREEDY.choose([0] * 16),
    "boards[1, 2, 0, 1] is 36": lambda: spawns(36 * (np.arange(24) == 21).reshape(2, 3, 2, 2)),
    "boards[1]: this board is 2x3, but the first is 2x2": lambda: action_mask(["11/00", "110/000"]),
    "starts[2]: ": lambda: autoplay("greedy", starts=["11/00", "12/00", "1?/00"]),
    "one board, not a batch of 2": lambda: Game(board=["11/00", "12/00"]),
    "one board or a batch of 3, not (2, 2, 2)": lambda: GameVectorEnv(3, 2).reset(
        options={"board": ["11/00", "12/00"]}
    ),
    "the batch of starts has no board": lambda: autoplay("greedy", starts=np.zeros((0, 4, 4), int)),
    "more than 4 GiB; give fewer": lambda: spawns(np.full((129, 64, 64), 2)),
    "actions must have the shape (2,) or (2, 4), not (3,)": lambda: symmetries(["11/00"] * 2, [0, 1, 2]),
    "down), not -2": lambda: symmetries(["11/00"] * 2, [0, -2]),
    "there is no drill 'L9'; the drills are finish": lambda: drill("L9"),
    "(n, rows, columns), not (0,)": lambda: GREEDY.values([]),
    "2 to 64 columns, not 1": lambda: GREEDY.choose([[1], [0]]),
    "there is no bot 'strongest'": lambda: Bot("strongest"),
    "has no setting 'deep'": lambda: Bot("expectimax:deep=1"),
    "depth": lambda: Bot("expectimax:depth=many"),
    "missing.bin": lambda: Bot("ntuple:weights=missing.bin"),
    "bot perfect": lambda: Bot("perfect").choose(Game().board),
    "the bot is for 3x3, but the board is 4x4": lambda: Bot("greedy", size=3).choose(Game().board),
    "target must be a tile": lambda: GREEDY.odds([Game().board], target=11),
    "threads must be 1 to 1024, not 0": lambda: Bot("greedy", threads=0),
    "observation must be one of": lambda: GameEnv(observation="pixels"),
    "illegal must be one of": lambda: GameVectorEnv(illegal="penalize"),
    "render_mode must be": lambda: GameEnv(render_mode="human"),
    "reset has no option 'bord'": lambda: GameEnv().reset(options={"bord": "11/00"}),
    "must sum to less than 64": lambda: GameEnv(size=2).reset(options={"board": "55/00"}),
    "num_envs must be 1 to 1,048,576, not 0": lambda: GameVectorEnv(0),
    "must have 2 of them, not 1": lambda: GameVectorEnv(2).reset(seed=[1]),
    "actions must have the shape (2,), not (3,)": lambda: started(GameVectorEnv(2)).step([0, 0, 0]),
    "actions[1] must be 0 to 3 (right, up, left, down), not 256": lambda: started(GameVectorEnv(2)).step(
        [0, 256]
    ),
    "reset_mask must have the shape": lambda: GameVectorEnv(2).reset(options={"reset_mask": [True]}),
    "games must be 1 to": lambda: autoplay("greedy", games=0),
    "until must be 'end' or 'goal'": lambda: autoplay("greedy", until="won"),
    "positive number of seconds, not NaN": lambda: autoplay("greedy", time_limit=float("nan")),
    "goal='next' needs starts or board": lambda: dataset("greedy", goal="next"),
    "down), not 7": lambda: compare([lambda board: 7]),
    "from 0 to 1, such as 0.1, not 1.5": lambda: GameVectorEnv(fours=1.5),
    "such as 0.1, not NaN": lambda: Bot(fours=float("nan")),
    "the bot is for fours=0.5, but the games have fours=0.1": lambda: autoplay(Bot("greedy", fours=0.5)),
    "but the game has fours=0.1": lambda: Bot("greedy", fours=0.5).review(Game(), []),
    "bots is empty": lambda: compare([]),
    "tests two bots, not 1": lambda: compare(["greedy"], until_decided=True),
    "margin must be a share": lambda: compare(["greedy", "random"], until_decided=True, margin=2),
}

WRONG_TYPES = {
    "size must be such as '4x3', (4, 3) or 5, not float": lambda: Game(4.0),
    "seed must be an integer, not str": lambda: Game(seed="7"),
    "an action must be an integer from 0 to 3, not float": lambda: Game().play(1.0),
    "from 0 to 3, not bool": lambda: Game().play(True),
    "from 0 to 3, not str": lambda: Game().play("left"),
    "from 0 to 3, not ndarray": lambda: Game().play(np.array([1, 2])),
    "from 0 to 3, not NoneType": lambda: autoplay(lambda board: None),
    "a board must hold integers, not float64": lambda: GREEDY.choose(np.ones((4, 4))),
    "boards must hold integers, not bool": lambda: GREEDY.values(np.ones((1, 4, 4), bool)),
    "a board must be an array of integers, not Game": lambda: GREEDY.choose(Game()),
    "actions must hold integers": lambda: started(GameVectorEnv(1)).step([0.5]),
    "num_envs must be an integer": lambda: GameVectorEnv(2.0),
    "np_random must be a numpy.random.Generator": lambda: setattr(started(GameEnv()), "np_random", 7),
    "options must be a dict": lambda: GameEnv().reset(options="11/00"),
    "a spec, a Bot or a function, not int": lambda: autoplay(3),
    "a list or a dict of bots, not str": lambda: compare("greedy"),
    "actions must hold integers, not float64": lambda: symmetries("11/00", 1.0),
    "a review of a Game needs its actions": lambda: GREEDY.review(Game()),
    "a replay has its own actions": lambda: GREEDY.review("game.jsonl", [0]),
    "a Game or a replay's path, not int": lambda: GREEDY.review(3),
    "fours must be a number from 0 to 1, not str": lambda: Game(fours="0.5"),
    "'move_limt'": lambda: autoplay("greedy", move_limt=1),
}


@pytest.mark.parametrize("cause", WRONG_VALUES)
def test_a_wrong_value_is_a_value_error_with_its_cause(cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        WRONG_VALUES[cause]()


@pytest.mark.parametrize("cause", WRONG_TYPES)
def test_a_wrong_type_is_a_type_error_with_its_cause(cause):
    with pytest.raises(TypeError, match=re.escape(cause)):
        WRONG_TYPES[cause]()


TAKERS = [
    action_mask,
    afterstates,
    spawns,
    symmetries,
    GREEDY.advise,
    lambda board: dataset("greedy", starts=board),
    GREEDY.choose,
    GREEDY.values,
    GREEDY.odds,
    lambda board: Game(board=board),
    lambda board: GameEnv().reset(options={"board": board}),
    lambda board: GameVectorEnv().reset(options={"board": board}),
    lambda board: autoplay("greedy", board=board),
]


@pytest.mark.parametrize("size", ["2x2", "2x3", "4x4", "5x3", "8x8", "64x64"])
def test_one_hot_boards_are_refused_wherever_boards_are_taken(size):
    batch, _ = GameVectorEnv(3, size, "one_hot").reset(seed=1)
    sixteen_planes = np.eye(16, dtype=int)[batch.argmax(axis=-1)]
    for take in TAKERS:
        for boards in (batch, batch[0], batch[0].tolist(), sixteen_planes[0]):
            with pytest.raises(ValueError, match=r"one-hot.*argmax\(axis=-1\)"):
                take(boards)
            with pytest.raises(ValueError, match=r"one-hot.*argmax\(axis=-3\)"):
                take(np.moveaxis(boards, -1, -3))


@pytest.mark.parametrize(("count", "size"), [(4, (4, 18)), (18, (4, 4)), (2, (2, 2)), (2, (2, 4))])
def test_a_batch_of_exponents_is_not_taken_for_one_hot(count, size):
    for seed in range(50):
        boards, info = GameVectorEnv(count, size).reset(seed=seed)
        assert np.array_equal(action_mask(boards), info["action_mask"])
