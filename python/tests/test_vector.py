"""The native vector environment, against Gymnasium's own over single games."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import slide2048

ID = "slide2048/Game-v0"


def both(mode, **settings):
    native = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **settings)
    assert isinstance(native, slide2048.GameVectorEnv)
    return native, gymnasium.make_vec(ID, 5, "sync", vector_kwargs={"autoreset_mode": mode}, **settings)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"size": "2x3", "max_episode_steps": 25, "observation": "one_hot"},
        {"size": "5x4", "goal": 32, "render_mode": "ansi"},
        {"illegal": "terminate"},
        {"size": 3, "fours": 0.5},
    ],
)
def test_it_gives_what_a_sync_vector_env_gives(mode, settings):
    native, sync = both(mode, **settings)
    assert (native.observation_space, native.action_space) == (sync.observation_space, sync.action_space)
    assert native.metadata["autoreset_mode"] is mode
    assert data_equivalence(native.reset(seed=3), sync.reset(seed=3), exact=True)
    endings = 0
    for actions in np.random.default_rng(1).integers(4, size=(400, 5)):
        outcome = native.step(actions)
        assert data_equivalence(outcome, sync.step(actions), exact=True)
        ended = outcome[2] | outcome[3]
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            resets = [envs.reset(options={"reset_mask": ended}) for envs in (native, sync)]
            assert data_equivalence(*resets, exact=True)
    assert endings > 5
    if "render_mode" in settings:
        assert native.render() == sync.render()
    for seed in (None, [9, None, 2**64 - 1, 0, 9]):
        assert data_equivalence(native.reset(seed=seed), sync.reset(seed=seed), exact=True)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_illegal_actions_truncate_as_in_a_sync_vector_env(mode):
    outcomes = []
    for envs in both(mode):
        envs.reset(seed=1)
        outcomes.append([envs.step([0, 1, 2, 3, 0]) for _ in range(300)])
    assert data_equivalence(*outcomes, exact=True)
    assert sum(truncated for _, _, _, truncated, _ in outcomes[0]).tolist() == [2] * 5


def test_a_refused_illegal_action_changes_no_other_game():
    envs = gymnasium.make_vec(ID, 2, size=2, illegal="raise")
    envs.reset(options={"board": "12/00"})
    with pytest.raises(ValueError, match=r"actions\[1\] is 1"):
        envs.step([3, 1])
    assert envs.action_masks().tolist() == [[False, False, False, True]] * 2


def test_a_reset_takes_the_place_of_the_autoreset():
    native, sync = both(AutoresetMode.NEXT_STEP, max_episode_steps=1)
    outcomes = []
    for envs in (native, sync):
        envs.reset(seed=1)
        envs.step([0] * 5)
        envs.reset(options={"reset_mask": np.arange(5) < 2, "board": "1100/0000/0000/0000"})
        outcomes.append(envs.step([2] * 5))
    assert data_equivalence(*outcomes, exact=True)
    assert outcomes[0][1].tolist() == [4, 4, 0, 0, 0]


def test_without_autoreset_an_ended_episode_must_be_reset():
    envs = gymnasium.make_vec(ID, 2, autoreset_mode="Disabled", max_episode_steps=1)
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(ResetNeeded, match="reset_mask"):
        envs.step([0, 0])


def test_a_refused_call_changes_no_game():
    native, sync = both(AutoresetMode.NEXT_STEP)
    native.reset(seed=1)
    sync.reset(seed=1)
    with pytest.raises(ValueError, match=r"actions\[4\]"):
        native.step([0, 1, 2, 3, 4])
    with pytest.raises(ValueError, match="seed"):
        native.reset(seed=[5, 6, 7, 8, -1])
    assert data_equivalence(native.step([1] * 5), sync.step([1] * 5), exact=True)


def test_gymnasiums_statistics_wrapper_counts_the_scores():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 8, size=2))
    envs.reset(seed=1)
    for step in range(100):
        *_, terminated, _, info = envs.step(np.full(8, step % 4))
        if terminated.any():
            assert np.array_equal(info["episode"]["r"][terminated], info["score"][terminated])
    assert envs.episode_count > 8


@pytest.mark.parametrize("context", ["spawn", None])
def test_it_runs_in_subprocesses(context):
    native = gymnasium.make_vec(ID, 2)
    workers = gymnasium.make_vec(ID, 2, "async", vector_kwargs={"context": context})
    outcomes = [(envs.reset(seed=1), envs.step([0, 1])) for envs in (native, workers)]
    workers.close()
    assert data_equivalence(*outcomes, exact=True)
