"""The types that the package's signatures share."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Info: TypeAlias = dict[str, Any]
SizeLike: TypeAlias = str | SupportsIndex | Sequence[SupportsIndex]
Policy: TypeAlias = Callable[[Bytes], SupportsIndex]
