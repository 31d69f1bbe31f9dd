import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import slide2048
from slide2048 import Bot, Game

DIRECTIONS = ["right", "up", "left", "down"]


def column(analysis, key):
    return np.array([(analysis["moves"][way] or {}).get(key) for way in DIRECTIONS], float)


@pytest.mark.parametrize("spec", ["fast", "expectimax:depth=2", "greedy", "montecarlo"])
def test_values_and_odds_are_those_of_analyze(cli, spec):
    games = [Game(board=position) for position in ("dcba/6789/4321/1100", "a987/3456/2100/1000")]
    bot, boards = Bot(spec), [game.board for game in games]
    for game, values, odds in zip(games, bot.values(boards), bot.odds(boards), strict=True):
        wanted = cli("analyze", game.position, "--bot", spec)
        np.testing.assert_array_equal(values, column(wanted, "value"))
        np.testing.assert_array_equal(odds, column(wanted, "odds"))


def test_odds_are_for_the_target(cli):
    wanted = column(cli("analyze a987/3456/2100/1000 --bot fast --max 32768"), "odds")
    assert 0 < np.nanmax(wanted) < 1
    odds = Bot("fast").odds([Game(board="a987/3456/2100/1000").board], target=32768)
    np.testing.assert_array_equal(odds, [wanted])


def test_advice_is_that_of_analyze_and_as_precise_as_asked(cli):
    position = "0345/4567/5678/6789"
    advice = Bot("fast").advise(position, precision=5)
    assert advice == cli("analyze", position, "--bot", "fast", "--precision", "5")
    low, high = advice["moves"]["up"]["odds_ci95"]
    assert 0.03 < high - low <= 0.1
    with pytest.raises(ValueError, match="precision must be from"):
        Bot("fast").advise(position, precision=0)


def test_a_review_finds_the_fatal_move_and_leaves_the_game_alone():
    game = Game(board="0345/4567/5678/6789", seed=1)
    down, left = 3, 2
    review = Bot("fast").review(game, [down, left])
    worst = review["worst"][0]
    assert (review["moves"], worst["played"], worst["grade"], game.moves) == (1, "left", "blunder", 0)
    assert worst["line"] == [{"tile": 2, "cell": "d1", "move": None}]


def test_a_replay_is_reviewed_as_the_command_does(cli, tmp_path):
    path = tmp_path / "game.jsonl"
    cli("autoplay --bot random --size 2x3 --seed 1 --record", path)
    wanted = cli("review", path, "--top 3")
    del wanted["standing"]
    assert Bot().review(path, top=3) == wanted
    with pytest.raises(FileNotFoundError, match="missing"):
        Bot().review(tmp_path / "missing")


def test_every_drill_is_a_game_that_is_yet_to_be_won():
    games = {name: slide2048.drill(name, seed=1) for name in slide2048.drills()}
    assert not any(game.won or game.over for game in games.values())
    assert (games["finish"].position, games["finish"].goal) == ("a987/2346/1200/1000", 2048)
    assert slide2048.drill("L3-256").max_tile == games["L3-512"].max_tile // 2


def test_the_chosen_move_is_worth_most_and_illegal_ones_are_nan(positions):
    bot = Bot("expectimax:depth=2")
    values = bot.values(positions)
    assert np.array_equal(np.isnan(values), slide2048.action_mask(positions) == 0)
    assert [bot.choose(board) for board in positions] == np.nanargmax(values, axis=1).tolist()


def test_threads_do_not_change_the_values(positions):
    values = [Bot("montecarlo", threads=threads).values(positions[:9]) for threads in (1, 3)]
    np.testing.assert_array_equal(*values)


def test_a_board_with_no_move_and_a_batch_with_no_board():
    bot = Bot("fast")
    assert bot.choose("12/21") is None
    assert np.isnan(bot.values(np.zeros((1, 4, 4), int))).all()
    assert bot.values(np.zeros((0, 4, 4), int)).shape == bot.odds(np.zeros((0, 4, 4), int)).shape == (0, 4)


@pytest.mark.parametrize("size", [(4, 4), (2, 2), (4, 3), (2, 9), (6, 6)])
def test_boards_that_no_game_reaches_get_answers(size):
    random = np.random.default_rng(1)
    boards = random.integers(36, size=(12, *size)) * (random.random((12, *size)) < 0.8)
    bot, illegal = Bot("fast"), slide2048.action_mask(boards) == 0
    assert np.array_equal(np.isnan(bot.values(boards)), illegal)
    assert np.isnan(bot.odds(boards)[illegal]).all()


def test_every_listed_bot_plays(cli):
    listings = {size: cli("bots --size", size)["bots"] for size in ("8x8", "5x5", "4x4", "2x3")}
    sizes = {kind["name"]: size for size, kinds in listings.items() for kind in kinds if kind["plays"]}
    assert sizes.keys() == {kind["name"] for kind in listings["4x4"]} - {"exec"}
    for name, size in sizes.items():
        game = Game(size, seed=1)
        assert game.action_mask[Bot(name).choose(game.board)], name


def test_another_program_is_a_bot(program):
    assert Bot(f"exec:'{program}' engine --bot corner").choose("11/00") == slide2048.DOWN


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", "i8", "u8", ">i4", ">i8"])
def test_any_integer_type_and_layout_is_read(positions, dtype):
    bot, boards = Bot("expectimax:depth=1"), positions.astype(dtype)
    unaligned = np.frombuffer(b"\0" + boards.tobytes(), dtype, offset=1).reshape(boards.shape)
    views = [boards, boards[::-2, ::-1, 1:], boards.transpose(0, 2, 1), np.asfortranarray(boards), unaligned]
    for view in [*views, np.broadcast_to(boards[0], (3, 4, 4))]:
        np.testing.assert_array_equal(bot.values(view), bot.values(view.tolist()))
        assert Game(board=view[1]).board.tolist() == view[1].tolist()


def test_python_threads_can_share_a_bot(positions):
    bot = Bot("expectimax:depth=2")
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(bot.choose, positions)) == [bot.choose(board) for board in positions]


def test_a_pickled_bot_keeps_its_settings():
    bot = Bot("random", size=3, seed=5)
    twin = pickle.loads(pickle.dumps(bot))
    assert [twin.choose("000/010/000") for _ in range(20)] == [bot.choose("000/010/000") for _ in range(20)]
    assert repr(twin) == "Bot('random')"


def test_values_that_are_chances_lie_from_0_to_1():
    values = Bot("strong").values([Game(board="12be/04ac/2356/3135").board])
    assert 0 <= np.nanmin(values) <= np.nanmax(values) <= 1
