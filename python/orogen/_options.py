"""Keyword arguments that several functions share. None stands for the default of each."""
from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Union

from ._errors import ArgumentTypeError

if TYPE_CHECKING:
    from ._steps import Steps

PathLike = Union[str, "os.PathLike[str]"]
Cells = tuple[int, int]
"""(width, height). A grid has one more vertex than cells each way."""
Window = tuple[int, int, int, int]
"""(x, y, width, height) in cells, from the grid's south-west corner. Neighbours share the vertices of their edge."""
Region = tuple[float, float, float, float]
"""(x0, y0, x1, y1) in the game's own axes and units."""
Point = tuple[float, float, float]

Dialect = Literal["guess", "q3", "qfusion"]
ObjAxes = Literal["y-up", "z-up", "cartographer"]
SampleType = Literal["guess", "u8", "u16", "u16be", "i16", "i16be", "f32", "f32be", "terrarium", "mapbox"]


class ShapeOptions(TypedDict, total=False):
    """The keyword arguments of `generate`, `create`, `convert`, `convert_earth` and `World.convert`.

    cells: (width, height), rounded up where the format needs it.
    z_scale: multiplies heights.
    sea_level: in cells.
    cell_size: game units in a cell, where the format allows a choice.
    seed: decides all chance.
    tileset: one of the game's sets of ground; a letter in Warcraft III.
    paint: rules such as "rock: slope > 30", or a dict from surface to formula. Later rules win.
    region: only this part of the source.
    steps: as for `World.do`. They run after all of the above.
    name, author: of the new map.
    input_size, input_type: (width, height) and the kind of samples, of a raw height file.
    max_error: in game units; simplifies the terrain of a mesh.
    obj_axes: of an OBJ file.
    objects: whether a .glb holds doodads and buildings, as it does by default.
    data: the game's folders or archives.
    replace: a WoW patch may take the name of a map that the game has.
    max_faces: a new Mount&Blade map gets an adaptive mesh of at most so many.
    engine: heights get a size that this engine takes, and its masks beside them.
    """
    cells: Cells | None
    z_scale: float | None
    sea_level: float | None
    cell_size: float | None
    seed: int
    tileset: str | None
    paint: str | Iterable[str] | Mapping[str, str] | None
    region: Region | None
    steps: Steps | None
    name: str | None
    author: str | None
    input_size: tuple[int, int] | None
    input_type: SampleType | None
    max_error: float | None
    obj_axes: ObjAxes | None
    objects: bool
    data: PathLike | Iterable[PathLike] | None
    replace: bool
    max_faces: int | None
    engine: Literal["unity", "unreal", "godot"] | None


class RenderOptions(TypedDict, total=False):
    """The keyword arguments of `World.render`. Angles are in degrees, and what is left out is the map's own view.

    size: (width, height) in pixels, by default (1280, 720).
    eye: (x, y, z) in the game's own axes and units.
    yaw: 0 looks along +X, and 90 along +Y.
    pitch: positive looks down.
    fov: horizontal.
    top: the whole map from above, north up.
    time: in seconds.
    frames: so many are drawn, 1/60 s apart, and the last is the picture.
    settings: the viewer's variables, such as {"r_labels": 0}, or texts such as "r_labels=0".
    """
    size: tuple[int, int] | None
    eye: Point | None
    yaw: float | None
    pitch: float | None
    fov: float | None
    top: bool
    time: float
    frames: int
    settings: Mapping[str, object] | Iterable[str] | None


KEYWORDS = {*ShapeOptions.__annotations__, *RenderOptions.__annotations__, "map", "dialect", "parties", "degrees",
            "input_cell_size"}


def several(value: object) -> object:
    """Lets one text or path stand for a list of them."""
    return [value] if isinstance(value, (str, bytes, os.PathLike)) else value


def render_options(given: RenderOptions) -> dict[str, object]:
    settings = given.get("settings")
    if isinstance(settings, Mapping):
        settings = [f"{name}={int(value) if isinstance(value, bool) else value}" for name, value in settings.items()]
    return {**given, "settings": several(settings)}


def handle_of(name: str, value: Any, kind: type) -> object:
    """The native object inside an argument."""
    if not isinstance(value, kind):
        raise ArgumentTypeError(f"{name} must be an orogen.{kind.__name__}, not {type(value).__name__}")
    return getattr(value, "_handle")
