"""A picture that NumPy, notebooks and files all take."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import Block, array_of, numbers
from ._errors import ArgumentError, ArgumentTypeError
from ._options import PathLike


def _rgba(pixels: ArrayLike) -> NDArray[np.uint8]:
    array = numbers("pixels", pixels)
    if array.dtype != np.uint8:
        raise ArgumentTypeError(f"pixels must be an array of uint8, not one of {array.dtype}")
    if array.ndim != 3 or array.shape[2] != 4:
        raise ArgumentError(f"pixels must have the shape (height, width, 4), not {array.shape}")
    return array


class Picture:
    """It shows itself in a notebook. `pixels`, or `numpy.asarray(picture)`, is RGBA of shape (height, width, 4)."""

    def __init__(self, pixels: ArrayLike) -> None:
        self.pixels = _rgba(pixels)

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)"""
        return self.pixels.shape[1], self.pixels.shape[0]

    def save(self, path: PathLike) -> None:
        """Writes a PNG file, whole or not at all."""
        _native.save_picture(self._packed(), path)

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return _native.png(self._packed())

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return self.pixels.astype(np.uint8 if dtype is None else dtype, copy=bool(copy))

    def __repr__(self) -> str:
        return "<orogen.Picture of {}x{} pixels>".format(*self.size)

    def _repr_png_(self) -> bytes:
        return self.to_png()

    def _packed(self) -> tuple[object, ...]:
        pixels = _rgba(self.pixels)
        return self.size, pixels.tobytes()


def picture_of(width: int, height: int, rgba: Block) -> Picture:
    return Picture(array_of(rgba, np.uint8, height, width, 4))
