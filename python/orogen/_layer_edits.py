"""Changing a layer. The library mixes a layer with fields; here arrays become fields of only what they change."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Floats, numbers, shape_of
from ._errors import ArgumentError, ArgumentTypeError
from ._field import Field
from ._options import Window
from ._results import SURFACE_CLASSES, Layer

if TYPE_CHECKING:
    from ._world import World


def _is_array(value: object) -> bool:
    return isinstance(value, (list, tuple)) or (hasattr(value, "__array__") and not np.isscalar(value))


def _window_weight(world: World, window: Window) -> Field:
    x, y, width, height = window
    return Field.rectangle((*world.placement.position(x, y), *world.placement.position(x + width, y + height)))


def _field_of(name: str, value: Any, window: Window) -> Field:
    if _is_array(value):
        return Field.samples(numbers(name, value, shape_of(*window[2:])), corner=window[:2])
    return Field(value)


def _mixed(world: World, layer: Layer, value: Any, weight: Field, window: Window) -> object:
    if layer == "surface":
        return _native.with_surface(world._handle, value, weight._recipe)
    if layer != "tint":
        return _native.with_layer(world._handle, layer, Field(value)._recipe, weight._recipe)
    if not isinstance(value, (list, tuple)) or len(value) != 3:
        raise ArgumentTypeError(f"a tint is (red, green, blue), or an array of shape {(*shape_of(*window[2:]), 3)}")
    red, green, blue = (_field_of("a channel", channel, window)._recipe for channel in value)
    return _native.with_tint(world._handle, red, green, blue, weight._recipe)


def _around(changed: NDArray[np.bool_], window: Window) -> tuple[tuple[slice, slice], Window]:
    """The smallest part of the array that holds the changes and their neighbours, and where that lies on the grid."""
    rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() for axis in (1, 0))
    top, bottom = max(rows[0] - 1, 0), min(rows[-1] + 1, window[3])
    left, right = max(columns[0] - 1, 0), min(columns[-1] + 1, window[2])
    return ((slice(top, bottom + 1), slice(left, right + 1)),
            (window[0] + left, window[1] + window[3] - bottom, right - left, bottom - top))


def _differences(layer: Layer, new: Floats, old: Floats) -> NDArray[np.bool_]:
    """Going through float32 and back is no change."""
    differs: NDArray[np.bool_] = ~(np.isnan(new) | np.isclose(new, old, rtol=2e-7, atol=0))
    if layer == "tint":
        return np.asarray(differs.any(axis=2))
    return differs & ~np.isnan(old) if layer == "height" else differs


def _with_classes(world: World, classes: Floats, changed: NDArray[np.bool_], weight: Field, window: Window) -> World:
    for number in np.unique(classes[changed]).tolist():
        if number not in range(len(SURFACE_CLASSES)):
            raise ArgumentError("surfaces must be places in SURFACE_CLASSES, whole numbers from 0 to "
                                f"{len(SURFACE_CLASSES) - 1}, not {number}")
        there = Field.samples(changed & (classes == number), corner=window[:2])
        world = type(world)(_mixed(world, "surface", SURFACE_CLASSES[int(number)], there * weight, window))
    return world


def _with_array(world: World, layer: Layer, values: Any, weight: Field, window: Window) -> World:
    old = world.layer(layer, window)
    new = numbers("heights" if layer == "height" else f"the {layer} layer", values, old.shape).astype(np.float64)
    if layer != "liquid" and np.isinf(new).any():
        raise ArgumentError(f"the {layer} layer must be finite, or NaN where it is to stay as it is")
    changed = _differences(layer, new, old)
    if not changed.any():
        return world
    part, window = _around(changed, window)
    old, new, changed = old[part], new[part], changed[part]
    if layer == "surface":
        return _with_classes(world, new, changed, weight, window)

    value: object
    if layer == "height":
        # Adding the change keeps what lies between vertices: cliffs, the middles of cells, a mesh's own points.
        value = Field("z") + Field.samples(np.where(changed, new - old, 0), corner=window[:2])
        there = _window_weight(world, window)
    else:
        new = np.where(np.isnan(new), old, new)
        value = tuple(np.moveaxis(new, 2, 0)) if layer == "tint" else Field.samples(new, corner=window[:2])
        there = Field.samples(changed, corner=window[:2])
    return type(world)(_mixed(world, layer, value, there * weight, window))


def with_layer(world: World, layer: Layer, value: object, where: object, window: Window | None) -> World:
    if not isinstance(layer, str):
        raise ArgumentTypeError(f"the layer must be text, not {type(layer).__name__}")
    covered = world._window(window)
    weight = _field_of("where", where, covered)
    is_channels = layer == "tint" and (isinstance(value, (list, tuple)) or np.shape(value) == (3,))  # type: ignore
    if _is_array(value) and not is_channels:
        return _with_array(world, layer, value, weight, covered)
    if window is not None:
        weight *= _window_weight(world, window)
    channels = value.tolist() if isinstance(value, np.ndarray) else value
    return type(world)(_mixed(world, layer, channels, weight, covered))
