import copy
import pickle

import numpy as np
import pytest

import slide2048
from slide2048 import DOWN, LEFT, RIGHT, UP, Bot, Game

BOARD = [[1, 1, 2], [0, 0, 3]]


def test_a_move_merges_scores_and_adds_one_tile():
    game = Game(board=BOARD, seed=1)
    assert game.play(LEFT) == 4
    new = game.board - np.array([[2, 2, 0], [3, 0, 0]], np.uint8)
    assert sorted(new[new > 0]) in ([1], [2])
    assert (game.score, game.moves, game.max_tile, game.size, game.board.dtype) == (4, 1, 8, (2, 3), np.uint8)


def test_an_illegal_action_changes_nothing_and_gains_nothing():
    game = Game(board=BOARD, seed=1)
    assert game.action_mask.tolist() == [1, 0, 1, 1]
    assert game.play(UP) == 0
    assert game == Game(board=BOARD, seed=1)


def test_the_board_is_a_copy():
    game = Game(board=BOARD)
    game.board[:] = 0
    assert game.position == "112/003"


def test_afterstates_and_masks_of_one_board_and_of_a_batch():
    after, gains = slide2048.afterstates(BOARD)
    assert after[RIGHT].tolist() == [[0, 2, 2], [0, 0, 3]]
    assert after[UP].tolist() == BOARD
    assert after[DOWN].tolist() == [[0, 0, 2], [1, 1, 3]]
    assert gains.tolist() == [4, 0, 4, 0]
    batch = [BOARD, [[1, 2, 1], [2, 1, 2]]]
    assert [part.shape for part in slide2048.afterstates(batch)] == [(2, 4, 2, 3), (2, 4)]
    assert slide2048.action_mask(batch).tolist() == [[1, 0, 1, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize("size", [(4, 4), (3, 5)])
def test_an_action_is_legal_when_it_changes_the_board(size):
    tiles = np.random.default_rng(1).choice([0, *range(1, 18), *range(1, 15), 35], (3000, *size))
    for boards in (tiles, tiles % 15):
        changes = (slide2048.afterstates(boards)[0] != boards[:, None]).any(axis=(2, 3))
        assert np.array_equal(slide2048.action_mask(boards), changes)


@pytest.mark.parametrize(
    ("spec", "size"), [("corner", "4x4"), ("random", "3x5"), ("expectimax:depth=2", "4x3")]
)
def test_a_seed_gives_the_game_of_the_command_line(cli, spec, size):
    game, bot = Game(size=size, seed=7), Bot(spec, seed=7)
    while not game.over:
        game.play(bot.choose(game.board))
    wanted = cli("autoplay --seed 7 --bot", spec, "--size", size)["games"][0]
    assert (game.position, game.score, game.moves) == (wanted["position"], wanted["score"], wanted["moves"])


def test_a_drawn_seed_is_told():
    game = Game()
    assert game == Game(seed=game.seed)
    assert game.seed != Game().seed


@pytest.mark.parametrize("size", ["4x3", " 4 X 3", (4, 3), [np.int8(4), 3]])
def test_a_size_is_rows_then_columns(size):
    assert Game(size).board.shape == (4, 3)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("settings", [{"size": 2}, {"size": 5, "goal": 16, "index": 3, "seed": 2**64 - 1}])
def test_a_copy_goes_on_with_the_same_tiles_and_leaves_the_original_alone(clone, settings):
    game = Game(**{"seed": 1, **settings})
    for action in range(3):
        game.play(action)
    twin = clone(game)
    assert twin == game == eval(repr(game))
    for action in range(40):
        twin.play(action % 4)
    assert twin.moves > game.moves
    for action in range(40):
        game.play(action % 4)
    assert twin == game


def test_a_reseeded_copy_has_the_same_position_and_other_tiles():
    def future(game):
        return tuple((game.play(action % 4), game.position) for action in range(20))

    game = Game(seed=7, goal=64)
    future(game)
    twins = [game.reseeded(seed) for seed in (*range(10), None)]
    kept = {(one.position, one.score, one.moves, one.goal) for one in (game, *twins)}
    assert len(kept) == 1
    assert twins[3] == game.reseeded(3) == pickle.loads(pickle.dumps(twins[3]))
    assert len({future(one) for one in (game, *twins)}) == 12
