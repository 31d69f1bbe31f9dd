"""Planning and data: next boards, mirror images, and batches wherever a board is taken."""

from collections import Counter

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
    dataset,
    spawns,
    symmetries,
)

STARTS = ["1100/0000/0020/000b", "a987/3456/2100/1000", "1212/2121/1212/2121"]
BOARDS = np.array([Game(board=position).board for position in STARTS])


def test_spawns_are_a_2_and_a_4_for_each_cell():
    boards, chances = spawns("30/05")
    assert boards.reshape(8, 4).tolist() == [
        *[[3, 0, 0, 5]] * 2,
        *([3, 1, 0, 5], [3, 2, 0, 5], [3, 0, 1, 5], [3, 0, 2, 5]),
        *[[3, 0, 0, 5]] * 2,
    ]
    assert chances == pytest.approx([0, 0, 0.45, 0.05, 0.45, 0.05, 0, 0])
    assert not spawns("12/21")[1].any()


def test_reseeded_games_get_the_next_boards_as_often_as_spawns_says():
    game = Game(board="120/345", seed=1)
    boards, chances = spawns(afterstates(game.board)[0][0])
    seen = Counter()
    for seed in range(4000):
        guess = game.reseeded(seed)
        guess.play(0)
        seen[guess.board.tobytes()] += 1
    assert [seen[board.tobytes()] / 4000 for board in boards] == pytest.approx(chances, abs=0.015)


def test_the_afterstates_of_a_batch_are_a_batch(positions):
    after, _ = afterstates(positions[:5])
    boards, chances = spawns(after)
    assert (boards.shape, chances.shape) == ((5, 4, 32, 4, 4), (5, 4, 32))
    assert np.array_equal(boards[3, 2], spawns(after[3, 2])[0])
    assert chances.sum(axis=-1)[action_mask(positions[:5]) == 1] == pytest.approx(1)
    assert Bot("greedy").values(boards).shape == (5, 4, 32, 4)


@pytest.mark.parametrize(("size", "count"), [((4, 4), 8), ((3, 5), 4)])
def test_a_mapped_action_does_to_an_image_what_the_action_does_to_the_board(size, count):
    random = np.random.default_rng(1)
    boards, actions = random.integers(5, size=(40, *size)), random.integers(4, size=40)
    images, mapped = symmetries(boards, actions)
    assert (images.shape, mapped.shape) == ((40, count, *size), (40, count))
    assert np.array_equal(images[:, 0], boards)
    assert len({image.tobytes() for image in images[0]}) == count
    slid = np.take_along_axis(afterstates(images)[0], mapped[..., None, None, None], axis=2)[:, :, 0]
    assert np.array_equal(slid, symmetries(afterstates(boards)[0][np.arange(40), actions]))
    assert np.array_equal(symmetries(boards[7], actions[7])[1], mapped[7])


def test_four_numbers_for_a_board_follow_their_actions(positions):
    bot = Bot("expectimax:depth=1")
    for boards in (positions[0], positions[:4]):
        images, values = symmetries(boards, bot.values(boards))
        np.testing.assert_allclose(values, bot.values(images), rtol=1e-5)


@pytest.mark.parametrize("function", [action_mask, symmetries, Bot("greedy").values, Bot("greedy").odds])
def test_a_batch_gives_what_its_boards_give(function):
    for batch in (BOARDS, STARTS, [STARTS[0], *BOARDS[1:]]):
        np.testing.assert_array_equal(function(batch), [function(board) for board in BOARDS])


def test_a_bot_chooses_and_advises_for_a_batch():
    bot = Bot("fast")
    assert bot.choose(BOARDS).tolist() == [bot.choose(STARTS[0]), bot.choose(STARTS[1]), -1]
    assert bot.advise(STARTS[:2], precision=10) == [bot.advise(board, precision=10) for board in BOARDS[:2]]


def test_random_choices_for_a_batch_vary_but_not_with_the_threads():
    one, three = (Bot("random", seed=1, threads=threads) for threads in (1, 3))
    boards = ["000/010/000"] * 50
    first = one.choose(boards).tolist()
    assert set(first) == {0, 1, 2, 3}
    assert three.choose(boards).tolist() == first != one.choose(boards).tolist()


def test_a_batch_of_one_is_a_board():
    assert Game(board=BOARDS[:1], seed=1) == Game(board=STARTS[0], seed=1)
    assert np.array_equal(GameEnv().reset(options={"board": BOARDS[:1]})[0], BOARDS[0])


def test_starts_as_boards_play_as_their_file_does(tmp_path):
    def games(**start):
        result = autoplay("random", games=5, seed=1, goal="next", **start)
        return [(game["start"], game["position"], game["score"]) for game in result["games"]]

    (tmp_path / "starts.txt").write_text("\n".join(STARTS))
    wanted = games(starts=tmp_path / "starts.txt")
    assert [start for start, _, _ in wanted] == STARTS + STARTS[:2]
    assert games(starts=BOARDS) == games(starts=list(BOARDS)) == games(starts=STARTS) == wanted
    assert games(board=BOARDS) == wanted
    assert np.array_equal(dataset("random", 2, starts=BOARDS[0], move_limit=1)["boards"], BOARDS[[0, 0]])


def test_each_game_of_a_vector_environment_gets_its_own_start():
    envs = GameVectorEnv(3)
    assert np.array_equal(envs.reset(options={"board": BOARDS})[0], BOARDS)
    boards, _ = envs.reset(options={"board": STARTS[::-1], "reset_mask": np.array([True, False, False])})
    assert np.array_equal(boards, BOARDS[[2, 1, 2]])


@pytest.mark.parametrize("spec", ["expectimax:depth=2", "montecarlo"])
def test_a_dataset_with_values_has_the_same_games_and_the_bots_values(spec):
    settings = {"games": 3, "seed": 1, "move_limit": 20, "threads": 2}
    plain, data = dataset(spec, **settings), dataset(spec, values=True, **settings)
    assert data.keys() - plain.keys() == {"values", "next_boards"}
    assert all(np.array_equal(plain[key], data[key]) for key in plain)
    np.testing.assert_array_equal(data["values"], Bot(spec).values(data["boards"]))
    game = Game(seed=1, index=2)
    for action, board in zip(data["actions"][40:], data["next_boards"][40:], strict=True):
        game.play(action)
        assert np.array_equal(board, game.board)


def test_a_functions_values_are_its_choices():
    calls = []

    def first_legal(board):
        calls.append(board)
        return action_mask(board).argmax()

    data = dataset(first_legal, board="1100/0000/0000/0000", move_limit=1, values=True)
    np.testing.assert_array_equal(data["values"], [[1, np.nan, 0, 0]])
    assert len(calls) == 1
