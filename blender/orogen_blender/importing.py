"""A map into a scene. What is seen comes through a .glb; the ground is then built again, to be sculpted."""
from __future__ import annotations

import re
import tempfile
import uuid
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils.kdtree import KDTree

from .ground import ground_mesh, painting_of
from .library import orogen
from .origin import MAP_KEY, Origin, grid_cells, store_heights

ID_KEY = "orogen_id"
_MOST_CELLS = 3072 * 3072  # Blender needs several gigabytes for so many faces.
_GROUND = re.compile(r"ground(_\d+)?(\.\d+)?")  # Its name in the .glb. Blender numbers a name that is taken.

Region = tuple[float, float, float, float]


def _window_of(world: orogen.World, region: Region | None) -> tuple[int, int, int, int]:
    window = (0, 0, *world.cells)
    (x0, y0, _), (x1, y1, _) = world.info().bounds
    span = f"X {x0:.0f} to {x1:.0f} and Y {y0:.0f} to {y1:.0f}"
    if region is not None:
        corners = grid_cells(world.placement, np.array(region[0::2]), np.array(region[1::2]))
        (west, east), (south, north) = (sorted(np.clip(np.rint(ends), 0, size).astype(int).tolist())
                                        for ends, size in zip(corners, world.cells))
        window = (west, south, east - west, north - south)
        if min(window[2:]) == 0:
            raise orogen.ArgumentError(f"The region covers no cell of the map, which spans {span}")
    if window[2] * window[3] > _MOST_CELLS:
        raise orogen.LimitError(f"{window[2]}x{window[3]} cells are too many for Blender. Import a region of the map, "
                                f"which spans {span}")
    return window


def _import_glb(path: Path) -> None:
    lacks_bool = "bool" not in vars(np)  # Blender 3.4's importer names it, and NumPy 1.24 to 1.26 do not have it.
    if lacks_bool:
        setattr(np, "bool", bool)
    try:
        bpy.ops.import_scene.gltf(filepath=str(path), loglevel=40)
    finally:
        if lacks_bool:
            delattr(np, "bool")


def _new_collection(context: Any, name: str) -> Any:
    collection = bpy.data.collections.new(name)
    context.scene.collection.children.link(collection)
    context.view_layer.active_layer_collection = context.view_layer.layer_collection.children[collection.name]
    return collection


def _move_to(thing: Any, collection: Any) -> None:
    for old in thing.users_collection:
        old.objects.unlink(thing)
    collection.objects.link(thing)


def _is_within(origin: Origin, x: float, y: float) -> bool:
    row, column = origin.to_array(np.array(x), np.array(y))
    return bool(0 <= row <= origin.window[3] and 0 <= column <= origin.window[2])


def _gather_objects(world: orogen.World, origin: Origin, models: list[Any], collection: Any) -> None:
    """Gives each model the id of its object. An object that has no model becomes an empty."""
    tree = KDTree(len(models))
    for index, model in enumerate(models):
        tree.insert((*model.location[:2], 0), index)
        _move_to(model, collection)
    tree.balance()
    is_whole = origin.window[2:] == origin.cells
    for entry in world.objects():
        x, y = origin.to_blender(*entry.position[:2])
        near = (models[index] for _, index, _ in tree.find_range((x, y, 0), 0.01))
        thing = next((model for model in near if ID_KEY not in model), None)
        if thing is None:
            if not is_whole and not _is_within(origin, x, y):
                continue
            thing = bpy.data.objects.new(entry.id.encode(errors="replace").decode(), None)
            thing.location = (x, y, entry.position[2] * origin.metres_per_unit)
            thing.rotation_euler.z = np.radians(entry.yaw)
            collection.objects.link(thing)
        for key, text in {ID_KEY: entry.id, "orogen_kind": entry.kind, "orogen_name": entry.name}.items():
            thing[key] = text.encode(errors="replace").decode()


def _sculptable_ground(world: orogen.World, origin: Origin, name: str, drawn: list[Any]) -> Any:
    heights = (world.heights(origin.window) * origin.metres_per_cell).astype(np.float32).astype(np.float64)
    holes = world.layer("hole", origin.window) > 0 if "hole" in world.layers else np.zeros(heights.shape, bool)
    paintings = [painting_of(piece, slot) for piece in drawn for slot, material in enumerate(piece.data.materials)
                 if _GROUND.fullmatch(material.name)]
    ground = bpy.data.objects.new(name, ground_mesh(name, origin, heights, holes, list(filter(None, paintings))))
    # Its own transform counts as an edit, so a slip of the mouse must not shift it. Its parent moves the whole map.
    ground.lock_location = ground.lock_scale = (True, True, False)
    ground.lock_rotation = (True, True, True)
    origin.store(ground)
    store_heights(ground, heights)
    return ground


def _child_collection(parent: Any, name: str) -> Any:
    child = bpy.data.collections.new(f"{parent.name} {name}")
    parent.children.link(child)
    return child


def import_map(context: Any, path: str, data: list[str], map_name: str, region: Region | None,
               with_objects: bool) -> Any:
    """Returns the ground, or for a map whose ground cannot be changed, the empty that holds it all."""
    world = orogen.open(path, data=data, map=map_name)
    is_editable = world.info().game != "q3"
    window = _window_of(world, region)
    placement = world.placement
    x, y, width, height = window
    if region is not None:
        region = (*placement.position(x, y), *placement.position(x + width, y + height))
    name = map_name or (Path(path).resolve().parent.name if Path(path).name == "map.txt" else Path(path).stem)
    with tempfile.TemporaryDirectory() as folder:
        written = world.convert(Path(folder, "map.glb"), region=region, objects=with_objects)
        collection = _new_collection(context, name)
        _import_glb(Path(folder, "map.glb"))
    origin = Origin(uuid.uuid4().hex, data, map_name, world.cells, placement, window, written["metres_per_unit"],
                    centre=placement.position(x + width / 2, y + height / 2))

    imported = list(collection.objects)
    fixed = [thing for thing in imported if thing.type == "MESH" and thing.matrix_basis.is_identity]
    drawn = [thing for thing in fixed if _GROUND.fullmatch(thing.data.name)]
    models = [thing for thing in set(imported) - set(fixed) if thing.type in ("MESH", "EMPTY")]
    shift = origin.to_blender(0, 0)  # A WoW map may lie kilometres out, where Blender's floats are coarse.
    for thing in imported:
        thing.location.x += shift[0]
        thing.location.y += shift[1]
    if with_objects:
        _gather_objects(world, origin, sorted(models, key=lambda it: str(it.name)),
                        _child_collection(collection, "objects"))

    root = chosen = bpy.data.objects.new(name, None)
    if is_editable:
        chosen = _sculptable_ground(world, origin, f"{name} ground", drawn)
        chosen[MAP_KEY] = path
        collection.objects.link(chosen)
        hidden = _child_collection(collection, "as drawn")
        hidden.hide_render = True
        context.view_layer.layer_collection.children[collection.name].children[hidden.name].hide_viewport = True
        for piece in drawn:
            _move_to(piece, hidden)
    for thing in list(collection.all_objects):
        thing.parent = root
        thing.select_set(False)
    collection.objects.link(root)
    context.view_layer.update()
    chosen.select_set(True)
    context.view_layer.objects.active = chosen
    return chosen
