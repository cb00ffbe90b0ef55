"""The formula language: an expression that gives a height, in cells, at each vertex of a grid."""
from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, array_of, numbers, shape_of, south_first
from ._errors import ArgumentError
from ._options import Cells, Window
from ._results import Placement


class Statistics(NamedTuple):
    """Of a formula over a whole grid."""
    min: float
    max: float
    mean: float


class Formula:
    """A parsed formula, safe on any thread. It gives the same bits on any number of threads, and never NaN.

    seed: for noise, fbm and ridged.
    has_slope: it is over a ground, and may name slope, depth and level.
    placement: what wx and wy are. By default they count cells from the grid's middle.
    coarse_cells: for a quick preview. Above 0, mountains and erode work on at most so many cells a side.
    """

    def __init__(self, text: str, *, seed: int = 0, has_slope: bool = False, placement: Placement | None = None,
                 coarse_cells: int = 0) -> None:
        self._handle = _native.parse_formula(text, seed, has_slope, placement, coarse_cells)
        self.text = text

    def __repr__(self) -> str:
        return f"orogen.Formula({self.text!r})"

    @property
    def is_integer(self) -> bool:
        """Whether its values are whole numbers."""
        return _native.formula_traits(self._handle)[0]

    @property
    def uses_z(self) -> bool:
        """Whether it names the old height."""
        return _native.formula_traits(self._handle)[1]

    @property
    def uses_grid_functions(self) -> bool:
        """Whether it has functions that see the whole grid. They may take seconds, and are kept for the last grid."""
        return _native.formula_traits(self._handle)[2]

    def prepare(self, cells: Cells) -> None:
        """Works out the functions of the grid now. Otherwise the first evaluation does."""
        _native.formula_prepare(self._handle, cells)

    def at(self, cells: Cells, xn: int, yn: int, *, z: float = 0) -> int | float:
        """The value at the vertex that is xn cells east and yn north of the south-west corner."""
        return _native.formula_at(self._handle, cells, xn, yn, z)

    def statistics(self, cells: Cells) -> Statistics:
        """Over the whole grid, in constant memory."""
        return Statistics(*_native.formula_statistics(self._handle, cells))

    def evaluate(self, cells: Cells, window: Window | None = None, *, z: ArrayLike | None = None,
                 slope: ArrayLike | None = None, depth: ArrayLike | None = None,
                 level: ArrayLike | None = None) -> Floats:
        """The values at the vertices of a grid of (width, height) cells, or of a window of it, northern row first.

        The other arguments are arrays of the result's shape, and 0 if they are left out.
        """
        if window is None:
            width, height = numbers("cells", cells, (2,)).tolist()
            window = (0, 0, width, height)
        shape = shape_of(*np.nan_to_num(numbers("window", window, (4,))[2:]))
        inputs = [b"" if value is None else south_first(numbers(name, value, shape))
                  for name, value in dict(z=z, slope=slope, depth=depth, level=level).items()]
        return array_of(_native.formula_evaluate(self._handle, cells, window, *inputs), np.float64, *shape)

    def evaluate_points(self, cells: Cells, xn: ArrayLike, yn: ArrayLike, *, z: ArrayLike | None = None,
                        slope: ArrayLike | None = None, depth: ArrayLike | None = None,
                        level: ArrayLike | None = None) -> Floats:
        """The values at points, in cells from the south-west corner. The arrays are broadcast to one shape."""
        given = {name: numbers(name, value) for name, value in dict(z=z, slope=slope, depth=depth, level=level).items()
                 if value is not None} | {"xn": numbers("xn", xn), "yn": numbers("yn", yn)}
        try:
            shape = np.broadcast_shapes(*(array.shape for array in given.values()))
        except ValueError:
            shapes = ", ".join(f"{name} {array.shape}" for name, array in given.items())
            raise ArgumentError(f"the arrays must have one shape, not {shapes}") from None
        inputs = [np.broadcast_to(given[name], shape).astype(np.float64).tobytes() if name in given else b""
                  for name in ("xn", "yn", "z", "slope", "depth", "level")]
        return array_of(_native.formula_points(self._handle, cells, *inputs), np.float64, *shape)


def formula_examples() -> dict[str, str]:
    """Formulas to start from, by name."""
    return dict(_native.formula_examples())


def formula_reference() -> dict[str, str]:
    """The meaning of every variable, constant and function, by its signature."""
    return dict(_native.formula_reference())
