import threading

import numpy as np
import pytest

import slide2048
from slide2048 import DOWN, LEFT, RIGHT, UP, Bot, Game, autoplay, compare, dataset


def untimed(value):
    if isinstance(value, dict):
        return {key: None if "second" in key else untimed(item) for key, item in value.items()}
    return [untimed(item) for item in value] if isinstance(value, list) else value


def my_corner(board):
    legal = slide2048.action_mask(board)
    return next(action for action in (DOWN, LEFT, RIGHT, UP) if legal[action])


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({}, ""),
        ({"games": 5, "size": "3x4", "threads": 3}, "--games 5 --size 3x4"),
        ({"games": 3, "goal": 64, "until": "goal"}, "--games 3 --max 64 --until goal"),
        ({"board": "123/400", "goal": "next", "move_limit": 4}, "--from 123/400 --max next --move-limit 4"),
        ({"games": 3, "fours": 0.5}, "--games 3 --fours 0.5"),
        ({"time_limit": 600}, "--time-limit 10m"),
    ],
)
def test_autoplay_returns_what_the_command_prints(cli, keywords, options):
    assert untimed(autoplay("random", seed=1, **keywords)) == untimed(
        cli("autoplay --bot random --seed 1", options)
    )


@pytest.mark.parametrize(
    ("bots", "keywords", "options"),
    [
        (["greedy", "expectimax:depth=1..2"], {"size": 3}, "--size 3"),
        (["greedy", "random"], {"size": 5, "games": 3}, "--size 5 --games 3"),
        (["greedy", "random"], {"until_decided": True}, "--until-decided"),
    ],
)
def test_compare_returns_what_the_command_prints(cli, bots, keywords, options):
    wanted = cli("compare --seed 1", options, *(f"--bot {bot}" for bot in bots))
    assert untimed(compare(bots, seed=1, **keywords)) == untimed(wanted)


def test_games_take_the_starts_of_a_file_in_turn(tmp_path):
    (tmp_path / "starts").write_text("12/00\n00/31\n")
    games = autoplay("corner", 3, starts=tmp_path / "starts")["games"]
    assert [game["start"] for game in games] == ["12/00", "00/31", "12/00"]
    with pytest.raises(FileNotFoundError, match="none"):
        autoplay("corner", starts=tmp_path / "none")


@pytest.mark.parametrize("threads", [None, 3])
def test_a_function_plays_the_same_games_as_the_bot_that_it_copies(threads):
    result = compare([Bot("corner"), my_corner], games=6, seed=1, threads=threads)
    assert [report["bot"] for report in result["bots"]] == ["corner", "my_corner"]
    assert untimed(result["bots"][0]["games"]) == untimed(result["bots"][1]["games"])
    assert (result["pairs"][0]["games"], result["pairs"][0]["mean_difference"]) == (6, 0)


def test_a_dict_names_the_bots_and_a_function_may_ask_a_bot():
    result = compare({"ours": "greedy", "mine": Bot("greedy").choose}, games=2, seed=1)
    assert [report["bot"] for report in result["bots"]] == ["ours", "mine"]
    assert result["pairs"][0]["mean_difference"] == 0


def test_a_function_sees_whole_games_in_order_on_the_callers_thread():
    seen = []

    def watcher(board):
        assert threading.current_thread() is threading.main_thread()
        seen.append(board)
        return my_corner(board)

    compare(["random", watcher], games=4, seed=1)
    assert np.array_equal(seen, dataset("corner", 4, seed=1)["boards"])


@pytest.mark.parametrize(
    "run", [autoplay, dataset, lambda bot, **keywords: compare(["corner", bot], **keywords)]
)
@pytest.mark.parametrize("games", [1, 10**15])
def test_an_exception_in_a_function_ends_the_run_and_reaches_the_caller(run, games):
    calls, fault = [], KeyError("mine")

    def faulty(board):
        calls.append(board)
        if len(calls) == 5:
            raise fault
        return my_corner(board)

    with pytest.raises(KeyError) as raised:
        run(faulty, games=games, threads=2)
    assert raised.value is fault
    assert raised.traceback[-1].name == "faulty"
    assert len(calls) == 5


def test_an_illegal_action_forfeits_and_is_told(caplog):
    games = autoplay(lambda board: LEFT, games=2, seed=1)["games"]
    assert [game["ending"] for game in games] == ["forfeit"] * 2
    assert (
        "<lambda> forfeited 2 of 2 games; in the first, it played left, which changes nothing" in caplog.text
    )
    with pytest.raises(RuntimeError, match="played left"):
        dataset(lambda board: LEFT)


def test_a_notice_names_the_keyword(caplog):
    dataset("corner", size=5, move_limit=1)
    assert "until='end' plays on" in caplog.text


def test_a_dataset_replays_as_the_games_of_autoplay():
    data = dataset("random", games=7, seed=1, size="3x4", threads=3)
    rows = iter(zip(*(data[key] for key in data), strict=True))
    assert list(data) == ["boards", "action_masks", "actions", "rewards", "terminated", "games"]
    for wanted in autoplay("random", games=7, seed=1, size="3x4")["games"]:
        game = Game("3x4", seed=1, index=wanted["index"])
        while not game.over:
            board, mask, action, reward, terminated, index = next(rows)
            assert np.array_equal(board, game.board)
            assert np.array_equal(mask, game.action_mask)
            assert (reward, terminated, index) == (game.play(action), game.over, game.index)
        assert game.position == wanted["position"]
    assert next(rows, None) is None


def test_a_goal_terminates_and_a_limit_does_not():
    assert dataset("corner", 2, seed=1, move_limit=3)["terminated"].tolist() == [False] * 6
    assert dataset("corner", 2, seed=1, goal=16, until="goal")["terminated"].sum() == 2
    assert dataset("corner", board="12/21")["boards"].shape == (0, 2, 2)
