"""The sculpted heights back into the map."""
from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from .ground import read_all
from .library import orogen
from .origin import KIND_KEY, MAP_KEY, Floats, Origin, origin_of, store_heights, stored_heights

_SLACK = 1e-3  # Cells. Less than this is rounding, sideways or up.

# What was last sent, by the id of the import. Undo takes the object's own record back, but not the map on disk.
_sent: dict[str, Floats] = {}


@dataclass
class Outcome:
    changed: int
    """Vertices of the map's grid."""
    uncovered: int
    """Those that the mesh no longer lies over, and which keep their heights."""


def _cast_down(vertices: Floats, triangles: Any, x: Floats, y: Floats) -> list[float]:
    tree = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist(), all_triangles=True)
    top = vertices[:, 2].max() + 1
    hits = (tree.ray_cast((*place, top), (0, 0, -1))[0] for place in zip(x.tolist(), y.tolist()))
    return [np.nan if hit is None else hit.z for hit in hits]


def _sculpted_heights(context: Any, ground: Any, origin: Origin, wanted: Any) -> Floats:
    """The mesh as it is seen from above, with its modifiers, however it was moved, divided or remeshed."""
    evaluated = ground.evaluated_get(context.evaluated_depsgraph_get())
    mesh = evaluated.to_mesh()
    try:
        matrix = np.array(evaluated.matrix_local if ground.parent else evaluated.matrix_basis)
        vertices = read_all(mesh.vertices, "co", np.float32, 3) @ matrix[:3, :3].T + matrix[:3, 3]
        if not np.isfinite(vertices).all():
            raise orogen.ArgumentError(f"{ground.name} has vertices that are not finite")
        # Most vertices still stand on the grid, and need no ray.
        places = np.column_stack(origin.to_array(vertices[:, 0], vertices[:, 1]))
        nearest = np.rint(places)
        stands = ((np.abs(places - nearest) < _SLACK) & (nearest >= 0) & (nearest < origin.shape)).all(axis=1)
        heights = np.full(origin.shape, np.nan)
        np.fmax.at(heights, tuple(nearest[stands].astype(int).T), vertices[stands, 2])

        missing = wanted & np.isnan(heights)
        if missing.any() and len(mesh.polygons) > 0:
            mesh.calc_loop_triangles()
            x, y = origin.vertex_places()
            triangles = read_all(mesh.loop_triangles, "vertices", np.int32, 3)
            heights[missing] = _cast_down(vertices, triangles, x[missing], y[missing])
        return np.where(wanted, heights, np.nan)
    finally:
        evaluated.to_mesh_clear()


def _lift_objects(ground: Any, origin: Origin, rise: Floats) -> None:
    """In the map, what stands on the ground has moved with it."""
    things = [thing for thing in (ground.parent.children if ground.parent else ()) if KIND_KEY in thing]
    places = np.array([thing.location[:2] for thing in things]).reshape(-1, 2)
    rows, columns = (np.clip(along, 0, size - 1.001)
                     for along, size in zip(origin.to_array(places[:, 0], places[:, 1]), origin.shape))
    row, column = rows.astype(int), columns.astype(int)
    north, south = (rise[line, column] + (rise[line, column + 1] - rise[line, column]) * (columns - column)
                    for line in (row, row + 1))
    for thing, lift in zip(things, north + (south - north) * (rows - row)):
        thing.location.z += lift


def _open_map(path: str, origin: Origin) -> orogen.World:
    # Heights need no art, so game data that has moved since does no harm.
    world = orogen.open(path, data=filter(os.path.exists, origin.data), map=origin.map_name)
    corners = [np.array(it.position(0, 0) + it.position(*origin.cells)) for it in (world.placement, origin.placement)]
    if world.cells != origin.cells or np.abs(corners[0] - corners[1]).max() > _SLACK * origin.placement.cell_size:
        raise orogen.ArgumentError(f"{path} no longer has the size and the place that were imported. Import it again")
    return world


def send_heights(context: Any, ground: Any, copy: str | None = None) -> Outcome:
    """Changes the map where the ground was sculpted since it was last sent. With `copy`, that is written instead.

    The map is read afresh, so what another program has done to it in the meantime is kept.
    """
    origin = origin_of(ground)
    path = bpy.path.abspath(str(ground.get(MAP_KEY, "")))
    world = _open_map(path, origin)
    recorded = stored_heights(ground, origin)
    sent = _sent.get(origin.id, recorded)
    sculpted = _sculpted_heights(context, ground, origin, ~np.isnan(recorded))
    changed = np.abs(sculpted - sent) > _SLACK * origin.metres_per_cell
    outcome = Outcome(int(changed.sum()), int((np.isnan(sculpted) & ~np.isnan(recorded)).sum()))
    edited = world.with_heights(np.where(changed, sculpted / origin.metres_per_cell, np.nan), origin.window)
    if copy is not None and os.path.realpath(copy) != os.path.realpath(path):
        edited.save(copy)
        return outcome
    if edited is not world:
        edited.save(path)
    _sent[origin.id] = np.where(changed, sculpted, sent)
    store_heights(ground, _sent[origin.id])
    _lift_objects(ground, origin, np.nan_to_num(_sent[origin.id] - recorded))
    return outcome
