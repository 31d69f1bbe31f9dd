"""A board as an RGB image, drawn with NumPy alone."""

import colorsys
from functools import lru_cache

import numpy as np

from ._types import Bytes, Flags

BOARD, HOLLOW, INK = (0xA9, 0x9C, 0x8D), (0xC4, 0xB9, 0xAB), (0x2A, 0x24, 0x1E)
# The picture is about this wide, until its cells would be too small to read.
PIXELS, LEAST_CELL = 384, 32

GLYPHS = "0123456789^"
FONT = [
    ".###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..#..",
    "#...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# .#.#.",
    "#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# #...#",
    "#...# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .#### .....",
    "#...# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....# .....",
    "#...# ..#.. .#... ....# ...#. #...# #...# .#... #...# ....# .....",
    ".###. .###. ##### ####. ...#. .###. .###. .#... .###. .###. .....",
]


def picture(board: Bytes) -> Bytes:
    """(height, width, 3) bytes. Both sides are even, as video encoders want."""
    cell = max(LEAST_CELL, PIXELS // max(board.shape) // 2 * 2)
    rows = [np.hstack([_tile(exponent, cell) for exponent in row]) for row in board.tolist()]
    gap = cell // 24
    image = np.empty((len(rows) * cell + 2 * gap, board.shape[1] * cell + 2 * gap, 3), np.uint8)
    image[:] = BOARD
    image[gap:-gap, gap:-gap] = np.vstack(rows)
    return image


@lru_cache(maxsize=128)
def _tile(exponent: int, cell: int) -> Bytes:
    image, gap = np.full((cell, cell, 3), BOARD, np.uint8), cell // 24
    image[gap:-gap, gap:-gap] = _colour(exponent)
    if exponent:
        room = cell - 4 * gap
        label = _label(str(2**exponent))
        if label.shape[1] > room:
            label = _label(f"2^{exponent}")
        scale = min(room // label.shape[1], cell // 18)
        label = label.repeat(scale, axis=0).repeat(scale, axis=1)
        top, left = ((cell - side) // 2 for side in label.shape)
        image[top : top + label.shape[0], left : left + label.shape[1]][label] = INK
    return image


def _colour(exponent: int) -> tuple[int, ...]:
    """Tiles start pale, and go round the hues."""
    if exponent == 0:
        return HOLLOW
    hue, lightness = (0.2 - 0.055 * exponent) % 1, max(0.68, 0.98 - 0.07 * exponent)
    return tuple(round(255 * share) for share in colorsys.hls_to_rgb(hue, lightness, 0.8))


def _label(text: str) -> Flags:
    lines = [".".join(line.split()[GLYPHS.index(glyph)] for glyph in text) for line in FONT]
    return np.array([[dot == "#" for dot in line] for line in lines])
