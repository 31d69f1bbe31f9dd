"""The ways to turn and mirror a board, which leave the game as it is."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import checked
from ._types import Bytes

# What right, up, left and down become in each image. The last four are the first four, transposed.
MIRRORED = np.array([[0, 1, 2, 3], [2, 1, 0, 3], [0, 3, 2, 1], [2, 3, 0, 1]])
MAPPED = np.concatenate([MIRRORED, 3 - MIRRORED])


@overload
def symmetries(boards: ArrayLike, actions: None = None) -> Bytes: ...
@overload
def symmetries(boards: ArrayLike, actions: ArrayLike) -> tuple[Bytes, NDArray[Any]]: ...
def symmetries(boards: ArrayLike, actions: ArrayLike | None = None) -> Bytes | tuple[Bytes, NDArray[Any]]:
    """The eight images of each board, and with `actions` those too, mapped to match.

    One board gives (8, rows, columns), and a batch has its own axes before those. The images are the board
    itself, mirrored left to right, top to bottom, and both ways, and then those four transposed. A board
    that is not square has only the first four, which keep its shape.

    Args:
        boards: One board or a batch.
        actions: An action for each board, which gives (8,) for each. Or four numbers for each board, such as
            its values or its mask, which give (8, 4) with each number at its action's new place.
    """
    ranks = checked(boards)
    views = [ranks, ranks[..., ::-1], ranks[..., ::-1, :], ranks[..., ::-1, ::-1]]
    if ranks.shape[-2] == ranks.shape[-1]:
        views += [view.swapaxes(-2, -1) for view in views]
    images = np.stack(views, axis=-3)
    if actions is None:
        return images
    return images, _mapped(np.asarray(actions), ranks.shape[:-2], MAPPED[: len(views)])


def _mapped(actions: NDArray[Any], batch: tuple[int, ...], mapped: NDArray[Any]) -> NDArray[Any]:
    if actions.shape == (*batch, 4):
        return actions.take(mapped.argsort(), axis=-1)
    if actions.shape != batch:
        raise ValueError(f"actions must have the shape {batch} or {(*batch, 4)}, not {actions.shape}")
    if actions.size and actions.dtype.kind not in "iu":
        raise TypeError(f"actions must hold integers, not {actions.dtype}")
    if (wrong := actions[(actions < 0) | (actions > 3)]).size:
        raise ValueError(f"an action must be 0 to 3 (right, up, left, down), not {wrong[0]}")
    return mapped.T.take(actions.astype(np.intp), axis=0)
