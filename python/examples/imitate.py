"""Teaches a small n-tuple network to imitate `fast`, and tests it against `greedy`. It needs only NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import slide2048

CELLS = np.arange(16).reshape(4, 4)
IMAGES = [np.rot90(cells, turns) for cells in (CELLS, CELLS.T) for turns in range(4)]
# Two rows and three squares. Each has one table of weights, which its eight mirror images share.
SHAPES = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6], [5, 6, 9, 10]]
TUPLES = np.array([image.ravel()[shape] for shape in SHAPES for image in IMAGES])
TABLES = np.arange(len(SHAPES)).repeat(len(IMAGES)) * 16**4


def features(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The weights that each action's afterstate reads: (n, 4, 40)."""
    after, _ = slide2048.afterstates(boards)
    cells = np.minimum(after.reshape(-1, 4, 16), 15)
    return np.asarray(cells[:, :, TUPLES] @ 16 ** np.arange(4) + TABLES)


def train(data: dict[str, NDArray[Any]], epochs: int) -> NDArray[np.float64]:
    """Softmax regression on the teacher's actions."""
    weights, random = np.zeros(len(SHAPES) * 16**4), np.random.default_rng(1)
    squares = np.full_like(weights, 1.0)
    for _ in range(epochs):
        order = random.permutation(len(data["actions"]))
        for rows in np.array_split(order, len(order) // 2048):
            read = features(data["boards"][rows])
            logits = np.where(data["action_masks"][rows], weights[read].sum(axis=2), -np.inf)
            chances = np.exp(logits - logits.max(axis=1, keepdims=True))
            errors = np.eye(4)[data["actions"][rows]] - chances / chances.sum(axis=1, keepdims=True)
            gradient = np.bincount(read.ravel(), errors.repeat(len(TUPLES)), len(weights))
            # AdaGrad, since some patterns are a thousand times as common as others.
            squares += gradient**2
            weights += 0.1 * gradient / np.sqrt(squares)
    return weights


def experiment(lessons: int, epochs: int, games: int) -> dict[str, Any]:
    """Learns from the openings of `lessons` games, and then plays `games` others."""
    weights = train(slide2048.dataset("fast", games=lessons, seed=1, move_limit=1500), epochs)

    def student(board: NDArray[np.uint8]) -> int:
        values = weights[features(board)[0]].sum(axis=1)
        return int(np.where(slide2048.action_mask(board), values, -np.inf).argmax())

    return slide2048.compare([student, "greedy"], games=games, seed=2)


if __name__ == "__main__":
    result = experiment(lessons=500, epochs=3, games=200)
    for bot in result["bots"]:
        score, wins = bot["summary"]["mean_score"], bot["summary"]["win_rate"]
        print(f"{bot['bot']:8} mean score {score:7,.0f}, makes 2048 in {wins:.1%}")
    pair = result["pairs"][0]
    low, high = pair["ci95"]
    print(f"{pair['a']} - {pair['b']} = {pair['mean_difference']:,.0f} (95%: {low:,.0f} to {high:,.0f})")
