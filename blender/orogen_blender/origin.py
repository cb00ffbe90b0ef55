"""Where a ground object came from. It is kept on the object, and so in the .blend file."""
from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import orogen

Floats = NDArray[np.float64]

VERSION = 1
MAP_KEY = "orogen_map"  # Apart from the rest, so that a user can point it at a map that has moved.
KIND_KEY = "orogen_kind"  # Of each thing that stands on the ground.
_ORIGIN_KEY = "orogen_origin"
_HEIGHTS_KEY = "orogen_heights"


@dataclass
class Origin:
    id: str
    """Tells this import from others of the same map."""
    data: list[str]
    map_name: str
    cells: tuple[int, int]
    placement: orogen.Placement
    window: tuple[int, int, int, int]
    metres_per_unit: float
    centre: tuple[float, float]
    """The game's X and Y that lie at Blender's origin."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.window[3] + 1, self.window[2] + 1

    @property
    def metres_per_cell(self) -> float:
        """Of height."""
        return self.placement.cell_size * self.metres_per_unit

    def to_blender(self, x: Any, y: Any) -> tuple[Any, Any]:
        """From the game's X and Y."""
        return (x - self.centre[0]) * self.metres_per_unit, (y - self.centre[1]) * self.metres_per_unit

    def vertex_places(self) -> tuple[Floats, Floats]:
        """Blender's X and Y for each entry of an array of heights."""
        rows, columns = np.indices(self.shape)
        x, y, _, height = self.window
        return self.to_blender(*self.placement.position(x + columns, y + height - rows))

    def to_array(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """From Blender's X and Y to the row and column, with fractions, in an array of heights."""
        east, north = grid_cells(self.placement, x / self.metres_per_unit + self.centre[0],
                                 y / self.metres_per_unit + self.centre[1])
        return self.window[1] + self.window[3] - north, east - self.window[0]

    def store(self, ground: Any) -> None:
        ground[_ORIGIN_KEY] = json.dumps({"version": VERSION, **asdict(self)})


def grid_cells(placement: orogen.Placement, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """From the game's X and Y to cells east and north of the grid's corner."""
    east, north = (((x - placement.origin[0]) * dx + (y - placement.origin[1]) * dy) / (dx * dx + dy * dy)
                   for dx, dy in (placement.east, placement.north))
    return east, north


def is_ground(thing: Any) -> bool:
    return thing is not None and thing.type == "MESH" and _ORIGIN_KEY in thing


def origin_of(ground: Any) -> Origin:
    try:
        stored = json.loads(ground[_ORIGIN_KEY])
        version = stored.pop("version")
        if version == VERSION:
            corner, east, north, cell_size = stored.pop("placement")
            placement = orogen.Placement(*(tuple(pair) for pair in (corner, east, north)), cell_size)  # type: ignore
            pairs: dict[str, Any] = {key: tuple(stored.pop(key)) for key in ("cells", "window", "centre")}
            return Origin(placement=placement, **pairs, **stored)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise orogen.BadFileError(f"{ground.name}: its property {_ORIGIN_KEY} is damaged ({error})") from error
    raise orogen.UnsupportedError(f"{ground.name} was imported by a later Orogen, whose record has version {version}")


def store_heights(ground: Any, heights: Floats) -> None:
    """The ground's heights in metres when they were imported or last sent."""
    ground[_HEIGHTS_KEY] = heights.astype("<f4").tobytes()


def stored_heights(ground: Any, origin: Origin) -> Floats:
    stored = ground.get(_HEIGHTS_KEY)
    if not isinstance(stored, bytes) or len(stored) != 4 * origin.shape[0] * origin.shape[1]:
        raise orogen.BadFileError(f"{ground.name}: its property {_HEIGHTS_KEY} is damaged")
    return np.frombuffer(stored, "<f4").reshape(origin.shape).astype(np.float64)
