"""Steps are edits as lines of text, such as "raise 2 at=0,0 radius=4"."""
from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Union

from . import _native
from ._errors import ArgumentTypeError
from ._options import PathLike

GALLERY_CELLS = 128
"""The gallery's scripts suit about so many cells a side."""


class Script(NamedTuple):
    """Steps, one a line, with what a message should call them."""
    text: str
    source: str = ""


_Step = Union[str, Script, "os.PathLike[str]"]
Steps = Union[_Step, Iterable[_Step]]
"""Text, a `Script`, the `pathlib.Path` of one, or a list of these."""


@dataclass(frozen=True)
class StepHelp:
    """One verb."""
    name: str
    usage: str
    """"[WHERE]" stands for the options that say where a step acts."""
    meaning: str
    game: str
    """The only game that has it, such as "wc3"; empty for all."""


@dataclass(frozen=True)
class GalleryScript:
    """A short script that makes a whole landscape of flat land, in any game."""
    name: str
    title: str
    script: Script


def read_script(path: PathLike) -> Script:
    """Reads steps from a file, in any line ending, with or without a byte order mark."""
    return Script(*_native.read_script(path))


def step_reference() -> list[StepHelp]:
    """Every verb, with its options."""
    return [StepHelp(*row) for row in _native.step_reference()]


def gallery() -> list[GalleryScript]:
    """The ready-made landscapes."""
    return [GalleryScript(name, title, Script(*script)) for name, title, script in _native.gallery()]


def gallery_script(name: str) -> Script:
    """One of the gallery, such as "fjord"."""
    return Script(*_native.gallery_script(name))


def _script_of(step: object) -> Script:
    if isinstance(step, Script):
        return step
    if isinstance(step, str):
        return Script(step)
    if isinstance(step, os.PathLike):
        return read_script(step)
    raise ArgumentTypeError(f"steps must be text, a Script, a Path or a list of these, not {type(step).__name__}")


def scripts_of(steps: object) -> tuple[tuple[str, str], ...]:
    if isinstance(steps, str):  # A dab of a brush takes microseconds, so the usual case goes straight through.
        return ((steps, ""),)
    if isinstance(steps, Iterable) and not isinstance(steps, (Script, bytes)):
        return tuple(map(_script_of, steps))
    return (_script_of(steps),)
