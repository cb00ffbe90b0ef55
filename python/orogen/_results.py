"""What questions about a map return. Positions are in the game's own axes and units, with Z up."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from ._options import Point

Layer = Literal["height", "surface", "liquid", "hole", "tint", "area", "blight", "relief", "cliff", "cliff_kind",
                "ramp", "variation", "boundary", "undecided"]
SurfaceClass = Literal["grass", "steppe", "forest", "dirt", "mud", "sand", "gravel", "rock", "snow", "ice", "road",
                       "lava"]
LiquidKind = Literal["none", "water", "ocean", "lava", "slime"]

SURFACE_CLASSES: tuple[SurfaceClass, ...] = get_args(SurfaceClass)
"""What the numbers in `World.layer("surface")` stand for."""
LIQUID_KINDS: tuple[LiquidKind, ...] = get_args(LiquidKind)
"""What the numbers in `Terrain.liquids` stand for."""

_Number = TypeVar("_Number", float, NDArray[Any])


class Bounds(NamedTuple):
    """The lowest and the highest corner of a box."""
    min: Point
    max: Point


def bounds_of(corners: tuple[Point, Point] | None) -> Bounds | None:
    return None if corners is None else Bounds(*corners)


class Placement(NamedTuple):
    """Where a map's grid lies: its south-west corner, one cell to the east, and one to the north."""
    origin: tuple[float, float]
    east: tuple[float, float]
    north: tuple[float, float]
    cell_size: float
    """Game units in one cell of height."""

    def position(self, x: _Number, y: _Number) -> tuple[_Number, _Number]:
        """The game's X and Y of the point that is x cells east and y north of the corner. They may be arrays."""
        return (self.origin[0] + x * self.east[0] + y * self.north[0],
                self.origin[1] + x * self.east[1] + y * self.north[1])


@dataclass(frozen=True)
class MapInfo:
    """A map at a glance."""
    game: str
    """"wc3", "wow", "q3" or "mb"."""
    bounds: Bounds
    details: dict[str, Any]
    """The game's own figures, as `orogen info --json` gives them."""


@dataclass(frozen=True)
class Liquid:
    """What stands over the ground."""
    kind: LiquidKind
    height: float


@dataclass(frozen=True)
class Probe:
    """What is at one point."""
    height: float | None
    """None off the map or over a hole."""
    surface: str
    """The game's own name: a tile, texture, shader or terrain."""
    hole: bool
    liquid: Liquid | None
    walkable: bool | None
    """None where the game has no such thing."""
    level: int
    """The cliff layer, or 0."""
    area: str
    """The name of the zone, where the game data has one."""


@dataclass(frozen=True)
class Finding:
    """A problem that a player would meet."""
    severity: Literal["error", "warning", "note"]
    code: str
    """Stable, such as "seam"."""
    message: str
    fix: str
    file: str
    """A file or a member of an archive, with ":line" for text. It may be empty."""
    position: Point | None


@dataclass(frozen=True)
class Start:
    """How good a start of a melee map is. Lengths are in cells on foot, and None where no way leads."""
    position: Point
    player: int
    """From 0."""
    mine: float | None
    trees: int
    """Within 12 cells."""
    buildable: float
    """Free cells within 12 cells, and within 24 on foot."""
    expansion: float | None
    """To the nearest mine that is no start's own."""
    rival: float | None
    """To the nearest other start."""


@dataclass(frozen=True)
class Change:
    """One way in which two versions of a map differ."""
    kind: str
    """"grid", "heights", "surfaces", "water", "holes", "object", "member" or "file"."""
    message: str
    count: int
    """Of vertices, objects or members."""
    where: Bounds | None


@dataclass(frozen=True)
class Conflict:
    """Something that both sides of a merge changed, each in its own way."""
    kind: str
    """A layer's name, "object", "grid" or "member"."""
    message: str
    where: Bounds | None


@dataclass(frozen=True)
class MapObject:
    """Something that stands on the ground."""
    id: str
    """Unique in the map, and the same after edits and saves."""
    kind: Literal["doodad", "building", "unit", "start", "party", "entity"]
    name: str
    """Its type or model."""
    position: Point
    yaw: float
    """Degrees anticlockwise from above; 0 faces +X."""
    scale: float
    bounds: Bounds | None


@dataclass(frozen=True, eq=False)
class Mesh:
    """The triangles of one material in one part of the world."""
    material: str
    is_liquid: bool
    positions: NDArray[np.float32] = field(repr=False)
    """Of shape (vertices, 3), as are the normals."""
    normals: NDArray[np.float32] = field(repr=False)
    uvs: NDArray[np.float32] = field(repr=False)
    """Of shape (vertices, 2)."""
    triangles: NDArray[np.uint32] = field(repr=False)
    """Of shape (triangles, 3), anticlockwise from the front."""


@dataclass(frozen=True)
class RayHit:
    """Where a ray met the world."""
    position: Point
    normal: Point
    distance: float
    material: str
