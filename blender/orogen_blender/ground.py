"""The mesh that is sculpted: one vertex for each of the map's grid, welded, and dressed in the map's own ground."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from numpy.typing import DTypeLike, NDArray

from .origin import Floats, Origin


def read_all(items: Any, member: str, dtype: DTypeLike, width: int = 1) -> NDArray[Any]:
    """One member of each item of a Blender collection, as a row."""
    values = np.empty(len(items) * width, dtype)
    items.foreach_get(member, values)
    return values.reshape(-1, width)


@dataclass
class Painting:
    """A picture of some of the ground, as seen from above."""
    image: Any
    low: Floats
    high: Floats
    to_uv: Floats
    """A matrix that takes (x, y, 1) there."""


def painting_of(drawn: Any, slot: int) -> Painting | None:
    """Of the faces that have one material, in an object of the imported .glb."""
    mesh = drawn.data
    images = [node.image for node in mesh.materials[slot].node_tree.nodes if node.type == "TEX_IMAGE"]
    is_painted = np.repeat(read_all(mesh.polygons, "material_index", np.int32)[:, 0] == slot, 3)  # All are triangles.
    if not images or not is_painted.any():
        return None
    corners = read_all(mesh.loops, "vertex_index", np.int32)[is_painted, 0]
    places = read_all(mesh.vertices, "co", np.float32, 3)[corners, :2] + np.array(drawn.location[:2])
    uvs = read_all(mesh.uv_layers[0].data, "uv", np.float32, 2)[is_painted]
    to_uv = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), uvs, rcond=None)[0]
    return Painting(images[0], places.min(axis=0), places.max(axis=0), to_uv)


def _material(name: str, image: Any) -> Any:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.roughness = 1
    nodes = material.node_tree.nodes
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Roughness"].default_value = 1
    if image is not None:
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = image
        texture.extension = "EXTEND"
        texture.location = (-400, 300)
        material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return material


def _dress(mesh: Any, corners: Floats, paintings: list[Painting]) -> None:
    """`corners` has the X and Y of each face's four. A face that no painting covers stays plain."""
    x, y = corners.mean(axis=1).T
    slots = np.full(len(corners), len(paintings), np.int32)
    uvs = np.zeros(corners.shape, np.float32)
    for slot, painting in enumerate(paintings):
        inside = (x >= painting.low[0]) & (x <= painting.high[0]) & (y >= painting.low[1]) & (y <= painting.high[1])
        slots[inside] = slot
        uvs[inside] = corners[inside] @ painting.to_uv[:2] + painting.to_uv[2]
        mesh.materials.append(_material(mesh.name, painting.image))
    if (slots == len(paintings)).any():
        mesh.materials.append(_material(mesh.name, None))
    mesh.polygons.foreach_set("material_index", slots)
    mesh.uv_layers.new().data.foreach_set("uv", uvs.ravel())


def quads_of(heights: Floats, holes: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The corners of each cell that has ground, as places in the flattened arrays."""
    numbers = np.arange(heights.size).reshape(heights.shape)
    quads = np.stack([numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:], numbers[:-1, :-1]], axis=-1).reshape(-1, 4)
    is_open = holes[:-1, :-1].ravel()  # A vertex tells of the cell to its south-east.
    return np.asarray(quads[~np.isnan(heights.ravel()[quads]).any(axis=1) & ~is_open])


def ground_mesh(name: str, origin: Origin, heights: Floats, quads: NDArray[np.intp], paintings: list[Painting]) -> Any:
    """`heights` are in metres."""
    (east_x, east_y), (north_x, north_y) = origin.placement.east, origin.placement.north
    if east_x * north_y < east_y * north_x:  # A mirrored grid would face down.
        quads = quads[:, ::-1]
    used, loops = np.unique(quads.ravel(), return_inverse=True)
    vertices = np.stack([*origin.vertex_places(), heights], axis=-1).reshape(-1, 3)

    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(len(used))
    mesh.vertices.foreach_set("co", vertices[used].astype(np.float32).ravel())
    mesh.loops.add(len(loops))
    mesh.loops.foreach_set("vertex_index", loops.astype(np.int32))
    mesh.polygons.add(len(quads))
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(loops), 4, dtype=np.int32))
    if not bpy.types.MeshPolygon.bl_rna.properties["loop_total"].is_readonly:  # Later Blenders work it out.
        mesh.polygons.foreach_set("loop_total", np.full(len(quads), 4, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.ones(len(quads), bool))
    mesh.update(calc_edges=True)
    _dress(mesh, vertices[quads, :2], paintings)
    return mesh
