"""A map of any of the games, and what can be done with it."""
from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _layer_edits, _native
from ._arrays import Floats, array_of, numbers, shape_of
from ._errors import ArgumentError
from ._field import FieldLike
from ._options import (Cells, Dialect, ObjAxes, PathLike, Point, Region, RenderOptions, SampleType, ShapeOptions,
                       Window, handle_of, render_options, several)
from ._picture import Picture, picture_of
from ._results import (Bounds, Change, Conflict, Finding, Layer, Liquid, MapInfo, MapObject, Mesh, Placement, Probe,
                       RayHit, Start, bounds_of)
from ._steps import Steps, scripts_of
from ._terrain import Surface, Terrain

if TYPE_CHECKING:
    from typing_extensions import Unpack


def shape_options(given: ShapeOptions) -> dict[str, object]:
    paint, steps = given.get("paint"), given.get("steps")
    if isinstance(paint, Mapping):
        paint = [f"{surface}: {formula}" for surface, formula in paint.items()]
    return {**given, "paint": several(paint), "data": several(given.get("data")),
            "steps": None if steps is None else scripts_of(steps)}


class World:
    """A map, from `orogen.open`. It never changes, and is safe on any thread: an edit gives another World.

    Positions are in the game's own axes and units. Arrays have a row for each line of vertices, the northern one first
    as in a picture, and their heights are in cells. A `window` is (x, y, width, height) in cells from the south-west
    corner; without one, an array covers the whole map.
    """
    __slots__ = ("_handle", "__weakref__")

    def __init__(self, handle: object) -> None:
        self._handle = handle

    def __repr__(self) -> str:
        return "<orogen.World {!r} of {}x{} cells>".format("".join(file.name for file in self.files[:1]), *self.cells)

    def __deepcopy__(self, memo: object) -> World:
        return self

    @property
    def files(self) -> list[Path]:
        """The files on disk that hold the map, its main one first."""
        return [Path(file) for file in _native.files(self._handle)]

    @property
    def cells(self) -> Cells:
        """(width, height) of the grid."""
        return _native.cells(self._handle)

    @property
    def placement(self) -> Placement:
        """Where the grid lies in the game's own X and Y."""
        return Placement(*_native.placement(self._handle))

    @property
    def layers(self) -> list[Layer]:
        """The layers that this game holds."""
        return _native.layers(self._handle)

    def info(self) -> MapInfo:
        """The game, the bounds, and the game's own figures."""
        game, bounds, details = _native.info(self._handle)
        return MapInfo(game, Bounds(*bounds), details)

    def probe(self, x: float, y: float, *, below: float | None = None) -> Probe:
        """The topmost ground at a point, or the first below a height. All three are in the game's units."""
        height, surface, hole, liquid, *rest = _native.probe(self._handle, x, y, below)
        return Probe(height, surface, hole, liquid and Liquid(*liquid), *rest)

    def check(self) -> list[Finding]:
        """The problems that a player would meet, the gravest first."""
        return [Finding(*row) for row in _native.check(self._handle)]

    def starts(self) -> list[Start]:
        """How good each player's start is. Empty unless it is a melee map."""
        return [Start(*row) for row in _native.starts(self._handle)]

    def objects(self) -> list[MapObject]:
        """Doodads, buildings, units, starts, parties and entities."""
        return [MapObject(id, kind, name, position, yaw, scale, bounds_of(bounds))
                for id, kind, name, position, yaw, scale, bounds in _native.objects(self._handle)]

    def diff(self, after: World) -> list[Change]:
        """From this version of a map to another of the same game. Empty if nothing changed."""
        changes = _native.diff(self._handle, handle_of("after", after, World))
        return [Change(kind, message, count, bounds_of(where)) for kind, message, count, where in changes]

    # ---- Arrays

    def heights(self, window: Window | None = None) -> Floats:
        """The ground's height in cells at each vertex, with NaN where there is none."""
        return self.layer("height", window)

    def layer(self, layer: Layer, window: Window | None = None) -> Floats:
        """One of `layers` at each vertex, with NaN where there is no ground.

        A surface is a place in `SURFACE_CLASSES`. A liquid is its level in cells, or minus infinity where it is dry.
        A tint has a third axis of red, green and blue, from 0 to 255.
        """
        window = self._window(window)
        channels = (3,) if isinstance(layer, str) and layer == "tint" else ()
        return array_of(_native.layer(self._handle, layer, window), np.float64, *shape_of(*window[2:]), *channels)

    def terrain(self, window: Window | None = None) -> Terrain:
        """Heights, surfaces with the game's own names, liquids with their kinds, and holes."""
        window = self._window(window)
        shape = shape_of(*window[2:])
        heights, surfaces, palette, liquids, liquid_heights, holes = _native.terrain(self._handle, window)
        return Terrain(array_of(heights, np.float32, *shape), surfaces=array_of(surfaces, np.uint16, *shape),
                       palette=[Surface(*surface) for surface in palette], liquids=array_of(liquids, np.uint8, *shape),
                       liquid_heights=array_of(liquid_heights, np.float32, *shape),
                       holes=array_of(holes, np.bool_, *shape))

    def positions(self, window: Window | None = None) -> tuple[Floats, Floats]:
        """The game's own X and Y of each vertex, as two arrays."""
        x, y, width, height = self._window(window)
        columns, rows = np.arange(x, x + width + 1), np.arange(y + height, y - 1, -1)
        return self.placement.position(columns[np.newaxis], rows[:, np.newaxis])

    def meshes(self, region: Region | None = None) -> list[Mesh]:
        """The ground and its liquids as they are drawn, without objects. With a region, the blocks that touch it."""
        return [Mesh(material, is_liquid, array_of(positions, np.float32, -1, 3), array_of(normals, np.float32, -1, 3),
                     array_of(uvs, np.float32, -1, 2), array_of(indices, np.uint32, -1, 3))
                for material, is_liquid, positions, normals, uvs, indices in _native.meshes(self._handle, region)]

    def cast_ray(self, origin: Point, direction: Point) -> RayHit | None:
        """The first solid ground or wall that a ray meets. The first call builds the scene, which later ones reuse."""
        hit = _native.cast_ray(self._handle, origin, direction)
        return None if hit is None else RayHit(*hit)

    # ---- Pictures

    def render(self, **options: Unpack[RenderOptions]) -> Picture:
        """A picture, for which no display is needed. See `RenderOptions`. For many pictures, keep a `Renderer`."""
        return picture_of(*_native.render(self._handle, render_options(options)))

    def render_diff(self, after: World, **options: Unpack[RenderOptions]) -> Picture:
        """What `diff` finds, as colours over `after` seen from above."""
        other = handle_of("after", after, World)
        return picture_of(*_native.render_diff(self._handle, other, render_options(options)))

    # ---- Edits

    def do(self, steps: Steps, *, seed: int = 0) -> World:
        """The world after some steps, such as "raise 2 at=0,0 radius=4". All happen or none does.

        `steps` is text with a step on each line, a `Script`, the `Path` of one, or a list of these. `seed` decides
        all chance. `step_reference` lists the verbs.
        """
        return World(_native.with_steps(self._handle, scripts_of(steps), seed))

    def with_heights(self, heights: ArrayLike | Terrain, window: Window | None = None) -> World:
        """The world with other heights, shaped as `heights(window)` gives them. All else is kept.

        Where a height is NaN or what it was, the map stays exactly as it is, with its cliffs and its detail between
        vertices. What stands on the ground moves with it. Of a `Terrain`, only the heights are taken.
        """
        covered = self._window(window)
        shape = shape_of(*covered[2:])
        if not isinstance(heights, Terrain):
            return self.with_layer("height", numbers("heights", heights, shape), window=window)
        numbers("the terrain's heights", heights.heights, shape)
        return World(_native.with_heights(self._handle, heights._packed(), *covered[:2]))

    def with_layer(self, layer: Layer, value: ArrayLike | FieldLike | Sequence[ArrayLike | FieldLike], *,
                   where: ArrayLike | FieldLike = 1, window: Window | None = None) -> World:
        """The world with a layer mixed towards `value`, by the weight `where` from 0 to 1.

        Each of the two is a number, a formula, a function of X and Y, a `Field`, or an array as `layer(...)` gives.
        An array changes only the vertices at which it differs from the layer. What cannot be mixed changes where the
        weight is at least a half. New liquid is water.
        """
        return _layer_edits.with_layer(self, layer, value, where, window)

    def with_surface(self, surface: str, *, where: ArrayLike | FieldLike = 1, window: Window | None = None) -> World:
        """The world painted with a class, such as "rock", or with one of the game's own names."""
        return self.with_layer("surface", surface, where=where, window=window)

    def with_tint(self, color: ArrayLike | Sequence[ArrayLike | FieldLike], *, where: ArrayLike | FieldLike = 1,
                  window: Window | None = None) -> World:
        """The world with vertex colours of (red, green, blue) from 0 to 255, of which 127 changes nothing."""
        return self.with_layer("tint", color, where=where, window=window)

    def with_formula(self, formula: str, *, z_scale: float | None = None, seed: int = 0,
                     region: Region | None = None) -> World:
        """The world with the heights of a formula, in which z is the old one. It fades out at a region's edge."""
        return World(_native.with_formula(self._handle, formula, dict(z_scale=z_scale, seed=seed, region=region)))

    def with_heightmap(self, path: PathLike, *, z_scale: float | None = None, region: Region | None = None,
                       input_size: tuple[int, int] | None = None, input_type: SampleType | None = None) -> World:
        """The world with the heights of a picture or an elevation file. See `ShapeOptions` for the options."""
        options = dict(z_scale=z_scale, region=region, input_size=input_size, input_type=input_type)
        return World(_native.with_heightmap(self._handle, path, options))

    # ---- Files

    def save(self, path: PathLike) -> None:
        """Writes the map in the form that was opened, whole or not at all. It may go over the files it came from."""
        _native.save(self._handle, path)

    def convert(self, out: PathLike, **options: Unpack[ShapeOptions]) -> dict[str, Any]:
        """Writes the game or format that `out` ends in, and says what it wrote. See `ShapeOptions`."""
        return _native.convert_world(self._handle, out, shape_options(options))

    def _window(self, window: Window | None) -> Window:
        width, height = self.cells
        if window is None:
            return 0, 0, width, height
        given = numbers("window", window, (4,))
        x, y, across, up = given.tolist()
        if given.dtype.kind == "f" or min(x, y, across, up) < 0 or x + across > width or y + up > height:
            raise ArgumentError(f"window must be (x, y, width, height) in whole cells within (0, 0, {width}, {height}),"
                                f" not {(x, y, across, up)}")
        return x, y, across, up


def open(path: PathLike, *, data: PathLike | Iterable[PathLike] | None = None, map: str | None = None,
         dialect: Dialect | None = None, cell_size: float | None = None, obj_axes: ObjAxes | None = None,
         parties: PathLike | None = None) -> World:
    """Opens a map: a file, a folder, or a name in the game data. The game is recognised from its content.

    data: the game's folders or archives, for its art; later ones win.
    map: which map, when an archive holds several.
    dialect: whose rules read Quake shader scripts.
    cell_size: game units in a cell, where the format has no grid of its own.
    obj_axes: of an OBJ file.
    parties: a module_parties.py, whose coordinates follow when a Mount&Blade map is saved.
    """
    options = dict(data=several(data), map=map, dialect=dialect, cell_size=cell_size, obj_axes=obj_axes,
                   parties=parties)
    return World(_native.open(path, options))


class Merged(NamedTuple):
    """At each conflict, the world is as `ours` has it."""
    world: World
    conflicts: list[Conflict]


def merge(base: World, ours: World, theirs: World) -> Merged:
    """Joins two edits of `base`, layer by layer and object by object."""
    world, conflicts = _native.merge(handle_of("base", base, World), handle_of("ours", ours, World),
                                     handle_of("theirs", theirs, World))
    return Merged(World(world), [Conflict(kind, message, bounds_of(where)) for kind, message, where in conflicts])
