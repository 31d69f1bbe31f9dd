"""A forked process has only the thread that forked it, so it must never wait for another."""

import logging
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from slide2048 import DOWN, Bot, autoplay, dataset

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there is fork usual")

# It is only there to end a hang.
PATIENCE = 120


def in_a_fork(work):
    fork = multiprocessing.get_context("fork")
    results = fork.Queue()
    child = fork.Process(target=lambda: results.put(work()))
    child.start()
    try:
        return results.get(timeout=PATIENCE)
    finally:
        child.kill()
        child.join()


def test_a_bot_works_in_a_process_that_was_forked_after_its_use(positions):
    bot = Bot("expectimax:depth=2")

    def work():
        return np.nansum(bot.values(positions)), dataset("corner", 4, seed=1)["rewards"].sum()

    assert work() == in_a_fork(work)


def test_an_idle_bot_goes_on_from_where_it_was():
    bot = Bot("random", size=3, seed=5)

    def work():
        return [bot.choose("000/010/000") for _ in range(20)]

    first = work()
    assert in_a_fork(work) == work() != first


def test_a_bot_works_in_a_process_that_was_forked_while_another_thread_used_it(positions):
    bot, done = Bot("expectimax:depth=2"), threading.Event()
    wanted = bot.values(positions)

    def keep_busy():
        while not done.is_set():
            bot.values(positions)

    with ThreadPoolExecutor(2) as threads:
        busy = [threads.submit(keep_busy) for _ in range(2)]
        try:
            for _ in range(11):
                np.testing.assert_array_equal(in_a_fork(lambda: bot.values(positions)), wanted)
        finally:
            done.set()
    assert [work.exception() for work in busy] == [None, None]


def test_bots_are_set_up_in_a_process_that_was_forked_while_another_was(monkeypatch):
    bot, is_solving, was_forked = Bot("perfect", threads=1), threading.Event(), threading.Event()

    def hold(_notice):
        is_solving.set()
        was_forked.wait()
        raise InterruptedError

    def work():
        return bot.choose("12/00"), Bot("fast").choose("1234/0000/0000/0000")

    monkeypatch.setattr(logging.getLogger("slide2048"), "warning", hold)
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(bot.choose, "110/000/000")
        try:
            assert is_solving.wait(PATIENCE)
            assert in_a_fork(work) == (DOWN, DOWN)
        finally:
            was_forked.set()
    assert isinstance(solving.exception(), InterruptedError)


def test_a_forked_process_leaves_its_parents_program_alone(program):
    bots = [Bot(f"exec:'{program}' engine --bot corner", size=2)]
    assert in_a_fork(lambda: bots[0].choose("12/00")) == DOWN
    in_a_fork(bots.clear)
    assert bots[0].choose("12/00") == DOWN


def test_a_run_ends_with_an_error_in_a_process_that_its_function_forked():
    parent, children = os.getpid(), []

    def policy(_board):
        children.append(os.fork())
        return DOWN

    try:
        result = autoplay(policy, board="12/00", move_limit=1)
    except RuntimeError as error:
        if os.getpid() != parent:
            os._exit(0 if "forked during the call" in str(error) else 1)
        raise
    assert result["games"][0]["moves"] == 1
    assert os.waitpid(children[0], 0)[1] == 0


FIRST_CALLS = f"""
import contextlib, os, signal, threading
from slide2048 import *

def attempt(call):
    with contextlib.suppress(TypeError):
        call()

for call in (
    lambda: Game().board,
    lambda: action_mask([[1, 0], [0, 0]]),
    lambda: Game(seed="7"),
    lambda: Bot(7),
    lambda: Bot("strong").choose("edc2/ba92/5321/4110"),
):
    thread = threading.Thread(target=attempt, args=[call])
    thread.start()
    if os.fork() == 0:
        signal.alarm({PATIENCE})
        attempt(call)
        os._exit(0)
    assert os.wait()[1] == 0
    thread.join()
"""


def test_a_fork_during_another_threads_first_call_does_not_hang():
    assert subprocess.run([sys.executable, "-c", FIRST_CALLS]).returncode == 0
