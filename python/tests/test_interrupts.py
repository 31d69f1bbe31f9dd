"""Work that would last for hours lets other threads run, and ends at Ctrl-C."""

import faulthandler
import signal
import threading

import numpy as np
import pytest

from slide2048 import Bot, Game, autoplay, compare, dataset

ENDLESS = "expectimax:depth=30"
BOARD = Game(seed=1).board


def interrupt(work):
    # The timer's thread needs the GIL, so with work that held it, only the fault handler would end the test.
    faulthandler.dump_traceback_later(120, exit=True)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    old = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, old)
        faulthandler.cancel_dump_traceback_later()


@pytest.mark.parametrize(
    "work",
    [
        lambda: Bot(ENDLESS).choose(BOARD),
        lambda: Bot(ENDLESS).values([BOARD] * 1000),
        lambda: Bot(ENDLESS).odds([BOARD] * 1000),
        lambda: Bot("perfect", size=3),
        lambda: autoplay(ENDLESS),
        lambda: autoplay("corner", games=10**15),
        lambda: compare(["corner", ENDLESS]),
        lambda: compare([Bot(ENDLESS).choose]),
        lambda: dataset(ENDLESS, games=10**15),
    ],
)
def test_ctrl_c_ends_it(work):
    interrupt(work)


def test_a_bot_is_whole_after_an_interrupt(positions):
    bot = Bot("expectimax:depth=4")
    interrupt(lambda: bot.values(np.tile(positions, (20_000, 1, 1))))
    np.testing.assert_array_equal(bot.values(positions[:4]), Bot("expectimax:depth=4").values(positions[:4]))
