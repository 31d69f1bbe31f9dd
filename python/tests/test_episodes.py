"""How episodes end, and where their tiles come from. Each test is of both environments."""

import copy

import gymnasium
import numpy as np
import pytest
from numpy.random import default_rng

from slide2048 import DOWN, LEFT, UP

ID = "slide2048/Game-v0"
# Only down changes it.
TOP_ROW = {"board": "1234/0000/0000/0000"}


class Both:
    """A single environment, or the first game of a vector one."""

    def __init__(self, is_vector, **settings):
        self.is_vector = is_vector
        self.env = gymnasium.make_vec(ID, 2, **settings) if is_vector else gymnasium.make(ID, **settings)

    def step(self, action):
        *outcome, info = self.env.step([action] * 2 if self.is_vector else action)
        return [part[0] if self.is_vector else part for part in (*outcome, info["illegal"])]

    def boards(self, steps):
        return [self.step(step % 4)[0].tolist() for step in range(steps)]


@pytest.fixture(params=[False, True], ids=["single", "vector"])
def make(request):
    return lambda **settings: Both(request.param, **settings)


def test_by_default_100_illegal_actions_in_a_row_truncate_the_episode(make):
    game = make()
    for _ in range(2):
        assert not np.any(game.env.reset(seed=1, options=TOP_ROW)[1]["illegal"])
        outcomes = [game.step(UP) for _ in range(100)]
        assert [outcome[1:] for outcome in outcomes] == [[0, False, n == 99, True] for n in range(100)]
        assert outcomes[-1][0].tolist() == [[1, 2, 3, 4], [0] * 4, [0] * 4, [0] * 4]


def test_a_legal_action_starts_the_count_again_and_a_copy_keeps_it(make):
    game = make()
    game.env.reset(seed=1, options=TOP_ROW)
    assert not any(game.step(LEFT)[3] for _ in range(99))
    twin = copy.deepcopy(game)
    assert twin.step(LEFT)[2:] == [False, True, True]
    assert game.step(DOWN)[2:] == [False, False, False]
    steps = [game.step(DOWN)[3:] for _ in range(100)]
    assert not any(truncated for truncated, _ in steps[:99])


@pytest.mark.parametrize("action", range(4))
def test_repeating_one_action_ends_the_episode(make, action):
    game = make()
    game.env.reset(seed=7)
    assert any(any(game.step(action)[2:4]) for _ in range(1000))


def test_an_illegal_action_can_terminate_the_episode(make):
    game = make(illegal="terminate")
    for action, is_illegal in [(DOWN, False), (UP, True)]:
        game.env.reset(options=TOP_ROW)
        assert game.step(action)[1:] == [0, is_illegal, False, is_illegal]


def test_an_illegal_action_can_raise_and_then_changes_nothing(make):
    game = make(illegal="raise")
    game.env.reset(options=TOP_ROW)
    twin = copy.deepcopy(game)
    with pytest.raises(ValueError, match="is 1, which is illegal in 1234/0000/0000/0000"):
        game.step(UP)
    assert np.array_equal(game.step(DOWN)[0], twin.step(DOWN)[0])


@pytest.mark.parametrize("illegal", ["ignore", "terminate", "raise"])
def test_an_episode_that_starts_with_no_move_ends_at_once(make, illegal):
    game = make(size=2, illegal=illegal)
    game.env.reset(options={"board": "12/21"})
    assert game.step(UP)[1:] == [0, True, False, True]


def test_setting_np_random_changes_the_tiles_of_that_copy_alone(make):
    game = make()
    game.env.reset(seed=7)
    game.boards(10)
    untouched = copy.deepcopy(game)

    def future(seed):
        twin = copy.deepcopy(game)
        twin.env.np_random = default_rng(seed)
        assert twin.env.np_random_seed == -1
        return str(twin.boards(20)), str(twin.env.reset()[0])

    futures = [future(seed) for seed in range(10)]
    assert futures[3] == future(3)
    real = str(game.boards(20)), str(game.env.reset()[0])
    assert real == (str(untouched.boards(20)), str(untouched.env.reset()[0]))
    assert len({boards for boards, _ in [real, *futures]}) == 11
    assert len({start for _, start in [real, *futures]}) > 5


def test_np_random_decides_the_games_of_a_first_reset_with_no_seed(make):
    def play(seed):
        game = make()
        game.env.np_random = default_rng(seed)
        game.env.reset()
        return game.boards(20)

    assert play(1) == play(1) != play(2)


def test_setting_np_random_keeps_the_boards_and_gives_each_game_its_own_tiles():
    envs = gymnasium.make_vec(ID, 8)
    envs.reset(seed=[1] * 8, options={"board": "1122/0000/0000/0000"})
    envs.step([LEFT] * 8)
    envs.np_random = default_rng(1)
    for step in range(12):
        boards, *_, info = envs.step([step % 4] * 8)
        assert (info["score"] >= 12).all()
    assert len(np.unique(boards, axis=0)) == 8
