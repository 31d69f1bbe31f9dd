import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import slide2048
from slide2048 import LEFT, UP

ID = "slide2048/Game-v0"


@pytest.mark.parametrize("size", ["2x2", "4x4", "3x7", "64x64"])
@pytest.mark.parametrize("observation", ["exponents", "one_hot"])
def test_it_passes_gymnasiums_checks(size, observation):
    check_env(gymnasium.make(ID, size=size, observation=observation).unwrapped)


def test_episodes_are_the_games_of_the_command_lines_run(cli):
    env, bot = gymnasium.make(ID), slide2048.Bot("greedy")
    for wanted in cli("autoplay --bot greedy --seed 7 --games 3")["games"]:
        board, info = env.reset(seed=7 if wanted["index"] == 0 else None)
        rewards, terminated = [], False
        while not terminated:
            board, reward, terminated, truncated, info = env.step(bot.choose(board))
            rewards.append(reward)
            assert not truncated
        assert (sum(rewards), len(rewards)) == (wanted["score"], wanted["moves"])
        assert (info["score"], info["max_tile"]) == (wanted["score"], wanted["max_tile"])
        assert not info["action_mask"].any()


def test_illegal_actions_change_nothing_until_the_episode_is_truncated():
    env = gymnasium.make(ID, size="2x3", max_episode_steps=3)
    start, info = env.reset(options={"board": "112/003"})
    assert env.unwrapped.action_masks().tolist() == [True, False, True, True]
    assert UP not in {env.action_space.sample(info["action_mask"]) for _ in range(50)}
    for step in range(3):
        board, *outcome, _ = env.step(UP)
        assert np.array_equal(board, start)
        assert outcome == [0, False, step == 2]


def test_a_goal_ends_the_episode():
    for goal, ends in [(None, False), (16, True), (32, False)]:
        env = gymnasium.make(ID, size="2x3", goal=goal)
        env.reset(options={"board": "330/000"})
        assert env.step(LEFT)[1:3] == (16, ends)


def test_one_hot_has_a_plane_for_each_tile_that_the_board_can_make():
    planes, _ = gymnasium.make(ID, observation="one_hot").reset(options={"board": "h000/0100/0000/000b"})
    assert planes.shape == (4, 4, 18)
    assert (planes.sum(axis=2) == 1).all()
    assert planes.argmax(axis=2).diagonal().tolist() == [17, 1, 0, 11]


def test_text_shows_the_tiles_and_the_score():
    env = gymnasium.make(ID, size="2x3", render_mode="ansi")
    env.reset(options={"board": "120/005"})
    assert [word for word in env.render().split() if word.isalnum()] == ["2", "4", "32", "score", "0"]


@pytest.mark.parametrize("side", [6, 40])
def test_each_tile_has_a_picture_of_its_own_in_its_place(side):
    env, board = gymnasium.make(ID, size=(6, side), render_mode="rgb_array"), np.zeros((6, side), int)
    board[:, :6] = np.arange(36).reshape(6, 6)
    env.reset(options={"board": board})
    image = env.render()
    cell = (image.shape[1] - image.shape[0]) // (side - 6) if side > 6 else 64
    edge = (len(image) - 6 * cell) // 2
    cells = image[edge:-edge, edge : edge + 6 * cell].reshape(6, cell, 6, cell, 3).swapaxes(1, 2)
    inks = (cells.max(axis=4) < 100).reshape(36, -1)
    assert len(np.unique(inks, axis=0)) == 36
    assert not inks[0].any()


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("vector", [False, True])
def test_a_copy_goes_on_as_the_original_does(clone, vector):
    env = (
        gymnasium.make_vec(ID, 3, max_episode_steps=5) if vector else slide2048.GameEnv(observation="one_hot")
    )

    def play(env, steps):
        return [env.step([step % 4] * 3 if vector else step % 4) for step in range(steps)]

    env.reset(seed=1)
    for steps in (3, 2):
        play(env, steps)
        twin, other = clone(env), clone(env)
        assert data_equivalence(play(twin, 20), play(other, 20))
    twin = clone(env)
    assert data_equivalence((play(twin, 20), twin.reset()), (play(env, 20), env.reset()))


def test_a_wrapped_environment_can_be_pickled():
    env = gymnasium.make(ID, size=5, max_episode_steps=9)
    env.reset(seed=1)
    assert data_equivalence(pickle.loads(pickle.dumps(env)).step(0), env.step(0))


def test_a_step_needs_a_reset():
    with pytest.raises(ResetNeeded):
        slide2048.GameEnv().step(0)
    with pytest.raises(ResetNeeded):
        slide2048.GameVectorEnv(1).step([0])
