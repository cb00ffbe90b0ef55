"""The form of a landscape that is the same for every game."""
from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import grid, numbers, south_first
from ._errors import ArgumentError
from ._options import Cells
from ._results import LIQUID_KINDS, SurfaceClass


class Surface(NamedTuple):
    """What ground is painted with. A game uses the name if it is one of its own, and else the class."""
    kind: SurfaceClass = "grass"
    name: str = ""


def _places(name: str, value: ArrayLike, shape: tuple[int, ...], among: str, count: int) -> NDArray[Any]:
    array = numbers(name, value, shape)
    is_sound = (array >= 0) & (array < count)
    if array.dtype.kind == "f":
        is_sound &= array == np.floor(array)
    if not is_sound.all():
        raise ArgumentError(f"{name} must be places in {among}, whole numbers from 0 to {count - 1}, "
                            f"not {array[~is_sound][0]}")
    return array


class Terrain:
    """Arrays with an entry for each vertex, northern row first. Change them as you like.

    heights: in cells, so that a slope is the same in every game. They are finite, in a hole too.
    surfaces: places in `palette`, a list of `Surface`.
    liquids: places in `LIQUID_KINDS`, so 0 is dry.
    liquid_heights: in cells, where there is a liquid.
    holes: true where there is no ground.

    What is not given is dry grass.
    """

    def __init__(self, heights: ArrayLike, *, surfaces: ArrayLike | None = None,
                 palette: Iterable[Surface] = (Surface(),), liquids: ArrayLike | None = None,
                 liquid_heights: ArrayLike | None = None, holes: ArrayLike | None = None) -> None:
        self.heights: NDArray[np.float32] = grid("heights", heights).astype(np.float32, copy=False)
        shape = self.heights.shape

        def layer(name: str, given: ArrayLike | None, dtype: type) -> NDArray[Any]:
            return np.zeros(shape, dtype) if given is None else numbers(name, given, shape)

        self.palette = list(palette)
        self.surfaces: NDArray[np.uint16] = layer("surfaces", surfaces, np.uint16)
        self.liquids: NDArray[np.uint8] = layer("liquids", liquids, np.uint8)
        self.liquid_heights: NDArray[np.float32] = layer("liquid_heights", liquid_heights, np.float32)
        self.holes: NDArray[np.bool_] = layer("holes", holes, np.bool_)

    @property
    def cells(self) -> Cells:
        """(width, height)"""
        rows, columns = grid("heights", self.heights).shape
        return columns - 1, rows - 1

    def surface_index(self, kind: SurfaceClass, name: str = "") -> int:
        """The surface's place in the palette, where it is added if need be."""
        if Surface(kind, name) not in self.palette:
            self.palette.append(Surface(kind, name))
        return self.palette.index(Surface(kind, name))

    def __repr__(self) -> str:
        return "<orogen.Terrain of {}x{} cells>".format(*self.cells)

    def _packed(self) -> tuple[object, ...]:
        heights = grid("heights", self.heights)
        shape = heights.shape
        most_surfaces = min(len(self.palette), 1 << 16)
        return (self.cells,
                south_first(heights, np.float32),
                south_first(_places("surfaces", self.surfaces, shape, "the palette", most_surfaces), np.uint16),
                self.palette,
                south_first(_places("liquids", self.liquids, shape, "LIQUID_KINDS", len(LIQUID_KINDS)), np.uint8),
                south_first(numbers("liquid_heights", self.liquid_heights, shape), np.float32),
                south_first(numbers("holes", self.holes, shape) != 0, np.uint8))
