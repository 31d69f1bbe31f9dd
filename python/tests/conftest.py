import json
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
    """The command line's binary."""
    command = ["cargo", "build", "--locked", "--quiet", "--message-format", "json"]
    messages = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(path for line in messages.splitlines() if (path := json.loads(line).get("executable")))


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
