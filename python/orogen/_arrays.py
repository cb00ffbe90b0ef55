"""Between NumPy's arrays and the native module's memory."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import ArgumentError, ArgumentTypeError

Block = tuple[object, int, int]  # Its owner, its address and its size in bytes.
Floats = NDArray[np.float64]


class _Memory:
    """The base of an array, which keeps the library's memory for as long as any view of it lives."""

    def __init__(self, owner: object, address: int, size: int) -> None:
        self.owner = owner
        self.__array_interface__ = {"version": 3, "typestr": "|u1", "shape": (size,), "data": (address, False)}


def array_of(block: Block, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    """Without a copy."""
    memory = np.asarray(_Memory(*block)) if block[2] > 0 else np.empty(0, np.uint8)
    return memory.view(dtype).reshape(shape)


def numbers(name: str, value: ArrayLike, shape: tuple[int, ...] | None = None) -> NDArray[Any]:
    """`value` as an array of real numbers, or an error that says what it should have been. Masked ones become NaN."""
    wanted = "an array of real numbers" + ("" if shape is None else f" of shape {shape}")
    try:
        array = np.asarray(value)
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(f"{name} must be {wanted}: {error}") from None
    if array.dtype.kind not in "biuf":
        found = f"one of {array.dtype}" if array.ndim > 0 else type(value).__name__
        raise ArgumentTypeError(f"{name} must be {wanted}, such as float64, not {found}")
    if shape is not None and array.shape != shape:
        raise ArgumentError(f"{name} must have the shape {shape}, not {array.shape}")
    mask = getattr(value, "mask", None) if isinstance(value, np.ndarray) else None
    return array if mask is None else np.where(mask, np.nan, array)


def grid(name: str, value: ArrayLike) -> NDArray[Any]:
    """An array of any size with a number for each vertex."""
    array = numbers(name, value)
    if array.ndim != 2 or min(array.shape) < 2:
        raise ArgumentError(f"{name} must have the shape (rows, columns), at least (2, 2), not {array.shape}")
    return array


def south_first(array: NDArray[Any], dtype: DTypeLike = np.float64) -> bytes:
    """Rows in the library's order."""
    return array[::-1].astype(dtype, copy=False).tobytes()


def shape_of(width: int, height: int) -> tuple[int, int]:
    """Of the array for so many cells."""
    return int(height) + 1, int(width) + 1
