import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDE2048_HOME", str(tmp_path))


@pytest.fixture(scope="session")
def program():
    """The command line's binary: the one that SLIDE2048 names, or else as `cargo test` builds it."""
    if named := os.environ.get("SLIDE2048"):
        return named
    # `cargo build` would compile it all again.
    command = ["cargo", "test", "--locked", "--no-run", "--test", "train", "--message-format", "json"]
    output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    built = [message for message in map(json.loads, output.splitlines()) if message.get("executable")]
    return next(message["executable"] for message in built if message["target"]["kind"] == ["bin"])


@pytest.fixture
def cli(program):
    """Runs the command line with --json, and gives what it printed."""

    def run(*words):
        command = [program, *(word for part in words for word in str(part).split()), "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    return run


@pytest.fixture(scope="session")
def positions():
    """Boards from 4x4 games between bots."""
    lines = (ROOT / "benches/positions.txt").read_text().split()[::10]
    return np.array(
        [[[int(cell, 36) for cell in row] for row in line.split("/")] for line in lines], np.uint8
    )
