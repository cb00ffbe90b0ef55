"""A number at every point of a map: what an edit sets a layer to, and the weight that says where."""
from __future__ import annotations

from collections.abc import Callable
from numbers import Real
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Block, Floats, array_of, grid, numbers, south_first
from ._errors import ArgumentError, ArgumentTypeError, LimitError
from ._options import Region

_MOST_PARTS = 100_000

Function = Callable[[Floats, Floats], ArrayLike]
FieldLike = Union["Field", float, str, Function]
"""A field, or the number, formula or function to make one of."""


class Field:
    """A recipe, which is worked out on the map that it is used with. Fields can be added, subtracted and multiplied.

    Positions are in the game's own axes and units; heights, radii and fades are in cells. NaN changes nothing.
    As a weight, a product costs only the ground that its narrowest brush or rectangle covers.
    """
    __slots__ = ("_recipe", "_parts")
    __array_ufunc__ = None  # So that a NumPy number on the left leaves the arithmetic to us.
    _recipe: tuple[Any, ...]
    _parts: int

    def __new__(cls, value: FieldLike = 0) -> Field:
        """A number is the same everywhere. Text is as for `formula`, and a function as for `function`."""
        if isinstance(value, Field):
            return value
        if isinstance(value, str):
            return cls.formula(value)
        if callable(value):
            return cls.function(value)
        if isinstance(value, (Real, np.bool_)):
            return _checked("constant", value)
        raise ArgumentTypeError(f"a field is a number, a formula, a function or a Field, not {type(value).__name__}; "
                                "Field.samples makes one of an array")

    @staticmethod
    def formula(text: str, *, seed: int = 0) -> Field:
        """It may name z, slope, depth, level, wx and wy. A mistake in it is raised when it is used."""
        return _checked("formula", text, seed)

    @staticmethod
    def brush(path: ArrayLike, radius: float, *, fade: float | None = None) -> Field:
        """1 at a point (x, y) or along a list of them, and 0 past the radius. By default half of that is the fade."""
        points = np.atleast_2d(numbers("path", path))
        if points.ndim != 2 or points.shape[1] != 2:
            raise ArgumentError(f"path must have the shape (2,) or (points, 2), not {np.shape(path)}")
        return _checked("brush", points.tolist(), radius, fade)

    @staticmethod
    def rectangle(region: Region, *, fade: float = 0) -> Field:
        """1 within (x0, y0, x1, y1), edges included."""
        return _checked("rectangle", numbers("region", region, (4,)).tolist(), fade)

    @staticmethod
    def samples(values: ArrayLike, *, corner: tuple[int, int] = (0, 0)) -> Field:
        """A value for each vertex, northern row first; bilinear between them, and NaN outside.

        The array's south-west corner lies `corner` cells east and north of the grid's.
        """
        array = grid("values", values)
        window = (*numbers("corner", corner, (2,)).tolist(), array.shape[1] - 1, array.shape[0] - 1)
        return _checked("samples", window, south_first(array))

    @staticmethod
    def function(function: Function) -> Field:
        """`function(x, y)` gets arrays of positions, and returns an array as long. Several threads may call it."""
        if not callable(function):
            raise ArgumentTypeError(f"function must be callable, not {type(function).__name__}")

        def on_blocks(x_block: Block, y_block: Block) -> bytes:
            x, y = array_of(x_block, np.float64, -1), array_of(y_block, np.float64, -1)
            shape = x.shape
            values = function(x, y)
            if isinstance(values, Real):
                values = np.full(shape, values)
            return numbers("the result of a field's function", values, shape).astype(np.float64).tobytes()

        return _checked("function", on_blocks)

    def __add__(self, other: FieldLike) -> Field:
        return _joined("sum", self, Field(other))

    def __radd__(self, other: FieldLike) -> Field:
        return Field(other) + self

    def __mul__(self, other: FieldLike) -> Field:
        return _joined("product", self, Field(other))

    def __rmul__(self, other: FieldLike) -> Field:
        return Field(other) * self

    def __neg__(self) -> Field:
        return self * -1

    def __sub__(self, other: FieldLike) -> Field:
        return self + -Field(other)

    def __rsub__(self, other: FieldLike) -> Field:
        return Field(other) + -self

    def __repr__(self) -> str:
        return f"<orogen.Field: {self._recipe[0]}>"


def _field(recipe: tuple[Any, ...], parts: int) -> Field:
    field = object.__new__(Field)
    field._recipe = recipe
    field._parts = parts
    return field


def _checked(*recipe: object) -> Field:
    _native.check_field(recipe)
    return _field(recipe, 1)


def _joined(kind: str, first: Field, second: Field) -> Field:
    """A sum of sums is one long sum, so that a loop which adds brushes does not nest."""
    parts = first._parts + second._parts
    if parts > _MOST_PARTS:
        raise LimitError(f"a field may have at most {_MOST_PARTS} parts")
    left, right = (one._recipe[1:] if one._recipe[0] == kind else (one._recipe,) for one in (first, second))
    return _field((kind, *left, *right), parts)
