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

from .ground import ground_mesh, painting_of, quads_of
from .library import orogen, printable
from .origin import KIND_KEY, MAP_KEY, Origin, grid_cells, store_heights

_MOST_CELLS = 3072 * 3072  # Blender needs several gigabytes for so many faces.
# Names in the .glb, with the number that Blender adds to one that is taken.
_GROUND = re.compile(r"ground(_\d+)?(\.\d{3})?")
_FIXED = re.compile(r"(water|movers)(\.\d{3})?")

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


def _import_glb(path: Path) -> list[Any]:
    """Returns the new objects."""
    known = set(bpy.data.objects)
    lacks_bool = "bool" not in vars(np)  # Blender 3.4's importer names it, and NumPy 1.24 to 1.26 do not have it.
    if lacks_bool:
        setattr(np, "bool", bool)
    try:
        bpy.ops.import_scene.gltf(filepath=str(path), loglevel=40)
    finally:
        if lacks_bool:
            delattr(np, "bool")
    return [thing for thing in bpy.data.objects if thing not in known]


def _new_collection(context: Any, name: str) -> Any:
    collection = bpy.data.collections.new(name)
    context.scene.collection.children.link(collection)
    context.view_layer.active_layer_collection = context.view_layer.layer_collection.children[collection.name]
    return collection


def _unlink(context: Any, things: list[Any]) -> None:
    """Asking each object for its collections would take the square of their number."""
    loose = set(things)
    for collection in [context.scene.collection, *bpy.data.collections]:
        for thing in loose.intersection(collection.objects):
            collection.objects.unlink(thing)


def _is_within(origin: Origin, x: float, y: float) -> bool:
    row, column = origin.to_array(np.array(x), np.array(y))
    return bool(0 <= row <= origin.window[3] and 0 <= column <= origin.window[2])


def _models_by_object(places: list[tuple[float, float]], models: list[Any], reach: float) -> dict[int, Any]:
    """The nearest pairs come first, since a built-in tree stands a little off its object's place."""
    tree = KDTree(len(models))
    for index, model in enumerate(models):
        tree.insert((*model.location[:2], 0), index)
    tree.balance()
    pairs = sorted((distance, number, index) for number, place in enumerate(places)
                   for _, index, distance in tree.find_range((*place, 0), reach))
    free = dict(enumerate(models))
    found = {}
    for _, number, index in pairs:
        if number not in found and index in free:
            found[number] = free.pop(index)
    return found


def _gather_objects(world: orogen.World, origin: Origin, models: list[Any], collection: Any) -> None:
    """Gives each model the id of its object. An object that has no model becomes an empty."""
    entries = world.objects()
    places = [origin.to_blender(*entry.position[:2]) for entry in entries]
    found = _models_by_object(places, models, origin.metres_per_cell / 2)
    for number, (entry, place) in enumerate(zip(entries, places)):
        thing = found.get(number)
        if thing is None:
            if origin.window[2:] != origin.cells and not _is_within(origin, *place):
                continue
            thing = bpy.data.objects.new(printable(entry.id), None)
            thing.location = (*place, entry.position[2] * origin.metres_per_unit)
            thing.rotation_euler.z = np.radians(entry.yaw)
            collection.objects.link(thing)
        for key, text in {"orogen_id": entry.id, KIND_KEY: entry.kind, "orogen_name": entry.name}.items():
            thing[key] = printable(text)


def _sculptable_ground(world: orogen.World, origin: Origin, name: str, drawn: list[Any]) -> Any:
    heights = (world.heights(origin.window) * origin.metres_per_cell).astype(np.float32).astype(np.float64)
    holes = world.layer("hole", origin.window) > 0 if "hole" in world.layers else np.zeros(heights.shape, bool)
    quads = quads_of(heights, holes)
    paintings = [painting_of(piece, slot) for piece in drawn for slot, material in enumerate(piece.data.materials)
                 if _GROUND.fullmatch(material.name)]
    ground = bpy.data.objects.new(name, ground_mesh(name, origin, heights, quads, list(filter(None, paintings))))
    # Its own transform counts as an edit, so a slip of the mouse must not shift it. Its parent moves the whole map.
    ground.lock_location = ground.lock_scale = (True, True, False)
    ground.lock_rotation = (True, True, True)
    origin.store(ground)
    is_in_mesh = np.bincount(quads.ravel(), minlength=heights.size).reshape(heights.shape) > 0
    store_heights(ground, np.where(is_in_mesh, heights, np.nan))
    return ground


def _child_collection(parent: Any, name: str) -> Any:
    child = bpy.data.collections.new(f"{parent.name} {name}")
    parent.children.link(child)
    return child


def _hidden_collection(context: Any, parent: Any, name: str) -> Any:
    hidden = _child_collection(parent, name)
    hidden.hide_render = True
    context.view_layer.layer_collection.children[parent.name].children[hidden.name].hide_viewport = True
    return hidden


def _name_of(path: str, map_name: str) -> str:
    """Every Mount&Blade map is a map.txt, and known by its module."""
    return printable(map_name or (Path(path).parent.name if Path(path).name == "map.txt" else Path(path).stem))


def _arrange(context: Any, world: orogen.World, origin: Origin, imported: list[Any], collection: Any,
             with_objects: bool) -> list[Any]:
    """Sorts the objects of the .glb into collections. Returns the pieces of ground, which are in none yet."""
    _unlink(context, imported)
    objects = _child_collection(collection, "objects") if with_objects else collection
    shift = origin.to_blender(0, 0)  # A WoW map may lie kilometres out, where Blender's floats are coarse.
    # Mount&Blade's water is its ground, and two faces in one place are drawn black.
    water_lift = origin.metres_per_cell / 10 if world.info().game == "mb" else 0
    drawn, models = [], []
    for thing in imported:
        thing.location.x += shift[0]
        thing.location.y += shift[1]
        if thing.type == "MESH" and _GROUND.fullmatch(thing.name):
            drawn.append(thing)
        elif thing.type == "MESH" and _FIXED.fullmatch(thing.name):
            thing.location.z += water_lift
            collection.objects.link(thing)
        elif thing.type in ("MESH", "EMPTY"):
            thing[KIND_KEY] = "scenery"
            models.append(thing)
            objects.objects.link(thing)
        else:
            collection.objects.link(thing)
    if with_objects:
        _gather_objects(world, origin, models, objects)
    return drawn


def import_map(context: Any, path: str, data: list[str], map_name: str, region: Region | None,
               with_objects: bool) -> None:
    """Leaves the ground active or, if that cannot be changed, the empty that holds it all."""
    world = orogen.open(path, data=data, map=map_name)
    placement = world.placement
    x, y, width, height = window = _window_of(world, region)
    if region is not None:
        region = (*placement.position(x, y), *placement.position(x + width, y + height))
    with tempfile.TemporaryDirectory() as folder:
        written = world.convert(Path(folder, "map.glb"), region=region, objects=with_objects)
        imported = _import_glb(Path(folder, "map.glb"))
    origin = Origin(uuid.uuid4().hex, data, map_name, world.cells, placement, window, written["metres_per_unit"],
                    centre=placement.position(x + width / 2, y + height / 2))

    name = _name_of(path, map_name)
    collection = _new_collection(context, name)
    drawn = _arrange(context, world, origin, imported, collection, with_objects)
    root = chosen = bpy.data.objects.new(name, None)
    holder = collection
    if world.info().game != "q3":
        chosen = _sculptable_ground(world, origin, f"{name} ground", drawn)
        chosen[MAP_KEY] = path
        collection.objects.link(chosen)
        holder = _hidden_collection(context, collection, "as drawn")
    for piece in drawn:
        holder.objects.link(piece)
    for thing in list(collection.all_objects):
        thing.parent = root
    collection.objects.link(root)
    context.view_layer.update()
    for thing in context.selected_objects:
        thing.select_set(False)
    chosen.select_set(True)
    context.view_layer.objects.active = chosen
