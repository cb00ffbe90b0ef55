"""The worlds of Warcraft III, World of Warcraft, Quake 3 and Mount&Blade.

    orogen.generate("5*fbm(2*xt, 2*yt, 5)", "land.w3x", sea_level=-1)
    world = orogen.open("land.w3x")
    world.with_heights(world.heights() * 1.5).do('paint rock where="slope > 30"').save("steep.w3x")

Failure raises `Error`, and what can be survived is an `OrogenWarning`. Work releases the GIL, and Ctrl-C stops it.
"""
from . import _native
from ._data import ShaderLibrary, find_in_data, list_archive, pack_archive, read_member
from ._errors import (ArgumentError, ArgumentTypeError, BadFileError, CancelledError, Error, FileError, FormulaError,
                      GraphicsError, LimitError, NotFoundError, OrogenWarning, ProtectedMapError, UnsupportedError)
from ._field import Field
from ._formula import Formula, Statistics, formula_examples, formula_reference
from ._history import History
from ._new_worlds import convert, convert_earth, create, generate
from ._options import RenderOptions, ShapeOptions
from ._picture import Picture
from ._process import set_max_threads
from ._renderer import Renderer
from ._report import Report
from ._results import (LIQUID_KINDS, SURFACE_CLASSES, Bounds, Change, Conflict, Finding, Layer, Liquid, MapInfo,
                       MapObject, Mesh, Placement, Probe, RayHit, Start)
from ._steps import GALLERY_CELLS, GalleryScript, Script, StepHelp, gallery, gallery_script, read_script, step_reference
from ._terrain import Surface, Terrain
from ._world import Merged, World, merge, open

__version__ = _native.version()

__all__ = [
    "open", "generate", "create", "convert", "convert_earth", "merge", "set_max_threads",
    "World", "History", "Field", "Formula", "Terrain", "Surface", "Picture", "Renderer", "Report",
    "Script", "read_script", "step_reference", "gallery", "gallery_script", "formula_examples", "formula_reference",
    "list_archive", "read_member", "pack_archive", "find_in_data", "ShaderLibrary",
    "ShapeOptions", "RenderOptions", "Layer", "SURFACE_CLASSES", "LIQUID_KINDS", "GALLERY_CELLS",
    "Bounds", "Change", "Conflict", "Finding", "GalleryScript", "Liquid", "MapInfo", "MapObject", "Merged", "Mesh",
    "Placement", "Probe", "RayHit", "Start", "Statistics", "StepHelp",
    "Error", "ArgumentError", "ArgumentTypeError", "BadFileError", "CancelledError", "FileError", "FormulaError",
    "GraphicsError", "LimitError", "NotFoundError", "ProtectedMapError", "UnsupportedError", "OrogenWarning",
]
