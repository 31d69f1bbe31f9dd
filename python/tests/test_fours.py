"""Other chances of a 4."""

import pickle

import numpy as np
import pytest

from slide2048 import LEFT, Bot, Game, GameVectorEnv, drill, spawns


def test_every_copy_and_every_later_episode_keeps_the_chance():
    game = Game(seed=1, fours=np.float32(0.3))
    copies = [
        game.reseeded(2),
        pickle.loads(pickle.dumps(game)),
        eval(repr(game)),
        drill("finish", fours=0.3),
    ]
    assert [copy.fours for copy in copies] == [0.3] * 4
    envs = GameVectorEnv(4, size=2, fours=1)
    envs.reset(seed=1)
    assert not any((envs.step([step % 4] * 4)[0] == 1).any() for step in range(300))


@pytest.mark.parametrize("fours", [0, 0.25, 1])
def test_spawns_keep_their_places(fours):
    boards, chances = spawns("10/01", fours=fours)
    assert chances.tolist() == [0, 0, *[(1 - fours) / 2, fours / 2] * 2, 0, 0]
    assert boards[3, 0, 1] == (2 if fours else 0)
    assert boards[4, 1, 0] == (1 if fours < 1 else 0)


def test_a_bot_expects_its_chance_and_a_review_that_of_the_game():
    # Only a new 4 after left makes 16.
    bot = pickle.loads(pickle.dumps(Bot(fours=0.7)))
    assert bot.odds("02/13", target=16)[LEFT] == pytest.approx(0.7)
    assert Bot().review(Game(board="02/13", fours=0.7), [LEFT])["moves"] == 1
