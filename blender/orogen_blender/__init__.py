"""Orogen for Blender: import a game's map, sculpt its ground, and send the heights back."""
from .interface import register, unregister
from .library import orogen

bl_info = {
    "name": "Orogen",
    "description": "Import maps of Warcraft III, World of Warcraft, Quake 3 and Mount&Blade, and sculpt their ground",
    "author": "The Orogen project",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Game Map, and the Orogen tab of the 3D view's sidebar",
    "category": "Import-Export",
}

__all__ = ["orogen", "register", "unregister"]
