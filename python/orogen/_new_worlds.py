"""New maps and files. Each function writes what `out` ends in, and returns {"output", "format", "cells", ...}."""
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from . import _native
from ._arrays import numbers
from ._options import Dialect, PathLike, ShapeOptions, several
from ._terrain import Terrain
from ._world import shape_options

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate(formula: str, out: PathLike, **options: Unpack[ShapeOptions]) -> dict[str, Any]:
    """Writes a new world whose heights are a formula's, such as "5*fbm(2*xt, 2*yt, 5)". See `ShapeOptions`."""
    return _native.generate(formula, out, shape_options(options))


def create(terrain: Terrain | ArrayLike, out: PathLike, **options: Unpack[ShapeOptions]) -> dict[str, Any]:
    """Writes a new world from a `Terrain`, or from heights in cells, northern row first. See `ShapeOptions`."""
    if not isinstance(terrain, Terrain):
        terrain = Terrain(terrain)
    return _native.create(terrain._packed(), out, shape_options(options))


def convert(source: PathLike, out: PathLike, *, map: str | None = None, dialect: Dialect | None = None,
            input_cell_size: float | None = None, **options: Unpack[ShapeOptions]) -> dict[str, Any]:
    """Converts a map, a height picture or elevation data. What is lost becomes a warning. See `ShapeOptions`.

    `map`, `dialect` and `input_cell_size` say how the source is opened, as for `open`.
    """
    shape = shape_options(options)
    if isinstance(shape["data"], Iterable):
        shape["data"] = list(shape["data"])  # It is read twice.
    opening = dict(data=shape["data"], obj_axes=shape.get("obj_axes"), map=map, dialect=dialect,
                   cell_size=input_cell_size)
    return _native.convert(source, out, opening, shape)


def convert_earth(files: PathLike | Iterable[PathLike], out: PathLike, *,
                  degrees: tuple[float, float, float, float] | None = None,
                  **options: Unpack[ShapeOptions]) -> dict[str, Any]:
    """Converts files of elevation data that lie side by side on Earth. See `ShapeOptions`.

    `degrees` is (south, west, north, east). Without it, the result holds all that the files cover.
    """
    area = None
    if degrees is not None:
        south, west, north, east = numbers("degrees", degrees, (4,)).tolist()
        area = (west, south, east, north)
    return _native.convert_earth(several(files), area, out, shape_options(options))
