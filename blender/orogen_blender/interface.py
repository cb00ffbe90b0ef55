"""The operators, the panel, the menus and the preferences.

Blender reads a class's properties from its annotations. They are given as a dict, since they are no types.
"""
from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatVectorProperty, StringProperty

from .importing import import_map
from .library import orogen, printable
from .origin import MAP_KEY, is_ground
from .sending import send_heights

_GAMES = {"wc3": "Warcraft III", "wow": "World of Warcraft", "q3": "Quake 3 or Warsow", "mb": "Mount&Blade"}
_MOST_WARNINGS = 10


def _run(operator: Any, context: Any, work: Callable[[], object]) -> set[str]:
    """Shows the work's progress, and its warnings or its error."""
    manager = context.window_manager
    manager.progress_begin(0, 100)
    report = orogen.Report(on_progress=lambda task, done: manager.progress_update(100 * done))
    try:
        with report:
            work()
    except orogen.Error as error:
        operator.report({"ERROR"}, printable(error))
        return {"CANCELLED"}
    finally:
        manager.progress_end()
    for warning in report.warnings[:_MOST_WARNINGS]:
        operator.report({"WARNING"}, printable(warning))
    if len(report.warnings) > _MOST_WARNINGS:
        operator.report({"WARNING"}, f"And {len(report.warnings) - _MOST_WARNINGS} more warnings")
    return {"FINISHED"}


def _ground(context: Any) -> Any:
    """That of the map to which the active object belongs, or else the scene's only one."""
    active = context.view_layer.objects.active
    if is_ground(active):
        return active
    grounds = [thing for thing in context.view_layer.objects if is_ground(thing)]
    if active is not None and len(grounds) > 1:
        grounds = [ground for ground in grounds if ground.parent == (active.parent or active)]
    return grounds[0] if len(grounds) == 1 else None


def _enter_mode(context: Any, mode: str) -> None:
    active = context.view_layer.objects.active
    if active is not None and active.mode != mode:
        bpy.ops.object.mode_set(mode=mode)


def _send(operator: Any, context: Any, copy: str | None) -> set[str]:
    ground = _ground(context)

    def work() -> None:
        outcome = send_heights(context, ground, copy)
        if outcome.changed == 0 and copy is None:
            operator.report({"INFO"}, "Nothing was sculpted since the heights were last sent")
        else:
            operator.report({"INFO"}, f"{outcome.changed} heights changed in {copy or ground[MAP_KEY]}")
        if outcome.uncovered > 0:
            operator.report({"WARNING"}, f"{outcome.uncovered} vertices of the map have no mesh over them, "
                                         "and keep their heights")

    mode = ground.mode
    if mode != "OBJECT":
        _enter_mode(context, "OBJECT")  # Leaving a mode is what stores its work in the mesh.
    try:
        return _run(operator, context, work)
    finally:
        if mode != "OBJECT":
            _enter_mode(context, mode)


class Preferences(bpy.types.AddonPreferences):  # type: ignore[misc]
    bl_idname = __package__
    __annotations__ = {game: StringProperty(name=title, subtype="DIR_PATH") for game, title in _GAMES.items()}

    def draw(self, context: Any) -> None:
        self.layout.label(text="Where the games are installed, for their own art. Without it, built-in art stands in.")
        for game in _GAMES:
            self.layout.prop(self, game)


class ImportMap(bpy.types.Operator):  # type: ignore[misc]
    """Import a map of Warcraft III, World of Warcraft, Quake 3 or Mount&Blade"""
    bl_idname = "orogen.import_map"
    bl_label = "Import Map"
    bl_options = {"UNDO"}
    __annotations__ = {
        "filepath": StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"}),
        "filter_glob": StringProperty(options={"HIDDEN"},
                                      default="*.w3x;*.w3m;*.w3n;*.w3e;*.wdt;*.adt;*.mpq;*.bsp;*.pk3;*.dpk;*.txt"),
        "data": StringProperty(name="Game Data", description="The game's folder or archive, for its art. "
                               "By default, the one in the add-on's preferences"),
        "map": StringProperty(name="Map", description="Which map, when an archive holds several"),
        "objects": BoolProperty(name="Objects", description="Trees, doodads, buildings and units", default=True),
        "use_region": BoolProperty(name="Only a Region", description="Import a rectangle of the map"),
        "region_from": FloatVectorProperty(name="From", description="A corner, in the game's own X and Y", size=2),
        "region_to": FloatVectorProperty(name="To", description="The opposite corner", size=2),
    }

    def invoke(self, context: Any, event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        return _run(self, context, lambda: self._import(context))

    def _import(self, context: Any) -> None:
        path = bpy.path.abspath(self.filepath)
        if os.path.exists(path):  # Otherwise it may be a name in the game data.
            path = os.path.abspath(path)
        folder = self.data or self._preferred_data(context, path)
        data = [os.path.abspath(bpy.path.abspath(folder))] if folder else []
        region = (self.region_from[0], self.region_from[1], self.region_to[0], self.region_to[1])
        _enter_mode(context, "OBJECT")
        import_map(context, path, data, self.map, region if self.use_region else None, self.objects)
        _fit_views(context)

    def _preferred_data(self, context: Any, path: str) -> str:
        addon = context.preferences.addons.get(__package__)
        if addon is None or not any(getattr(addon.preferences, game) for game in _GAMES):
            return ""
        with orogen.Report():  # Its warnings come again when the map is opened with its art.
            return str(getattr(addon.preferences, orogen.open(path, map=self.map).info().game))


def _fit_views(context: Any) -> None:
    """A map may be kilometres wide, and Blender's views reach one."""
    width = max((max(thing.dimensions) for thing in context.collection.objects), default=1)
    for area in context.screen.areas if context.screen else ():
        if area.type == "VIEW_3D":
            view = area.spaces.active
            view.clip_end = max(view.clip_end, 10 * width)
            view.clip_start = max(view.clip_start, width / 5000)
            view.region_3d.view_location = (0, 0, sum(corner[2] for corner in context.active_object.bound_box) / 8)
            view.region_3d.view_distance = 1.2 * width
            view.overlay.show_relationship_lines = False  # Every tree would have one to the parent.
            if view.shading.color_type == "MATERIAL":
                view.shading.color_type = "TEXTURE"


class NeedsGround:
    @classmethod
    def poll(cls: Any, context: Any) -> bool:
        cls.poll_message_set("Select the ground of an imported map. That of a compiled Quake map cannot be changed")
        return _ground(context) is not None


class Sculpt(NeedsGround, bpy.types.Operator):  # type: ignore[misc]
    """Sculpt the map's ground, with brushes that move it only up and down"""
    bl_idname = "orogen.sculpt"
    bl_label = "Sculpt Ground"
    bl_options = {"UNDO"}

    def execute(self, context: Any) -> set[str]:
        ground = _ground(context)
        _enter_mode(context, "OBJECT")
        ground.hide_set(False)
        ground.select_set(True)
        context.view_layer.objects.active = ground
        _enter_mode(context, "SCULPT")
        context.tool_settings.sculpt.lock_x = context.tool_settings.sculpt.lock_y = True
        return {"FINISHED"}


class SendHeights(NeedsGround, bpy.types.Operator):  # type: ignore[misc]
    """Write the sculpted heights into the map that was imported. All else in it is kept"""
    bl_idname = "orogen.send_heights"
    bl_label = "Send Heights to Map"
    bl_options = {"UNDO"}

    def invoke(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_confirm(self, event)

    def execute(self, context: Any) -> set[str]:
        return _send(self, context, None)


class SaveCopy(NeedsGround, bpy.types.Operator):  # type: ignore[misc]
    """Write a copy of the map with the sculpted heights, and leave the map itself as it is"""
    bl_idname = "orogen.save_copy"
    bl_label = "Save a Copy"
    __annotations__ = {
        "filepath": StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"}),
        "check_existing": BoolProperty(default=True, options={"HIDDEN"}),
    }

    def invoke(self, context: Any, event: Any) -> set[str]:
        stem, ending = os.path.splitext(_ground(context).get(MAP_KEY, ""))
        self.filepath = f"{stem}_sculpted{ending}"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        return _send(self, context, bpy.path.abspath(self.filepath))


class Panel(bpy.types.Panel):  # type: ignore[misc]
    bl_idname = "OROGEN_PT_map"
    bl_label = bl_category = "Orogen"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Any) -> None:
        self.layout.operator(ImportMap.bl_idname, icon="IMPORT")
        ground = _ground(context)
        if ground is not None and MAP_KEY in ground:
            self.layout.prop(ground, f'["{MAP_KEY}"]', text="Map")
        self.layout.operator(Sculpt.bl_idname, icon="SCULPTMODE_HLT")
        self.layout.operator(SendHeights.bl_idname, icon="EXPORT")
        self.layout.operator(SaveCopy.bl_idname, icon="DUPLICATE")


def _import_entry(menu: Any, context: Any) -> None:
    menu.layout.operator(ImportMap.bl_idname, text="Game Map (.w3x, .wdt, .bsp, map.txt)")


def _export_entry(menu: Any, context: Any) -> None:
    menu.layout.operator(SaveCopy.bl_idname, text="Game Map with the Sculpted Heights")


_CLASSES = (Preferences, ImportMap, Sculpt, SendHeights, SaveCopy, Panel)


def register() -> None:
    for kind in _CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.TOPBAR_MT_file_import.append(_import_entry)
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
    bpy.types.TOPBAR_MT_file_import.remove(_import_entry)
    for kind in reversed(_CLASSES):
        bpy.utils.unregister_class(kind)
