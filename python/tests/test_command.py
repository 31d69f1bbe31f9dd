import json
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import slide2048

COMMAND = Path(sysconfig.get_path("scripts")) / "slide2048"


def test_the_installed_command_plays_the_packages_games():
    words = ["autoplay", "--bot", "corner", "--seed", "3", "--json"]
    played = json.loads(subprocess.run([COMMAND, *words], check=True, stdout=subprocess.PIPE).stdout)
    assert played["games"][0]["score"] == slide2048.autoplay("corner", seed=3)["games"][0]["score"]


def test_a_refusal_keeps_its_message_and_its_status():
    result = subprocess.run([sys.executable, "-m", "slide2048", "--size", "1x1"], capture_output=True)
    assert (result.returncode, result.stderr[:7], result.stderr.count(b"\n")) == (2, b"error: ", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_ctrl_c_ends_a_command_that_waits_for_input():
    words = ["analyze", "--batch", "--bot", "greedy"]
    with subprocess.Popen([COMMAND, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(b"12/21\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"12/21 no move\n"
        child.send_signal(signal.SIGINT)
        assert child.wait(30) in (130, -signal.SIGINT)
