"""The games' data: MPQ and PK3 archives, and Quake's shader scripts."""
from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _native
from ._options import Dialect, PathLike, several


def list_archive(archive: PathLike) -> dict[str, int]:
    """The size of each member, by its name. The path may lead on through nested archives: "war3.mpq/A.mpq"."""
    return {member["name"]: member["size"] for member in _native.list_archive(archive)["members"]}


def read_member(archive: PathLike, member: str) -> bytes:
    """One member of an archive."""
    return _native.read_member(archive, member)


def pack_archive(folder: PathLike, out: PathLike, *, base: PathLike | None = None, map: str | None = None,
                 data: PathLike | Iterable[PathLike] | None = None, dialect: Dialect | None = None) -> dict[str, int]:
    """Packs a folder's files, less hidden ones, over the members of `base`. Returns the size of each, by its name.

    With `map`, it packs only those that this Quake map needs and `data` lacks.
    """
    packed = _native.pack_archive(folder, base, out, dict(map=map, data=several(data), dialect=dialect))
    return {member["name"]: member["size"] for member in packed["members"]}


def find_in_data(path: str, *, data: PathLike | Iterable[PathLike]) -> dict[str, Any]:
    """Which archives of the game data hold a path: {"path", "winner", "losers"}."""
    return _native.find_in_data(path, dict(data=several(data)))


class ShaderLibrary:
    """The shader scripts in the data of Quake 3 or Warsow, read as the game's engine reads them.

    Names may have either slash, any case and an extension.
    """

    def __init__(self, data: PathLike | Iterable[PathLike], *, dialect: Dialect | None = None) -> None:
        self._handle = _native.open_shaders(dict(data=several(data), dialect=dialect))

    def count(self) -> dict[str, Any]:
        """How many "files" and "names" there are, and the "dialect"."""
        return _native.shaders_count(self._handle)

    def names(self, containing: str = "") -> list[str]:
        """Sorted."""
        return _native.shaders_list(self._handle, containing)

    def info(self, name: str) -> dict[str, Any]:
        """The winning definition as parsed, its file and line, and the definitions that lost."""
        return _native.shaders_info(self._handle, name)

    def resolve(self, name: str) -> dict[str, Any]:
        """The material that the renderer would draw."""
        return _native.shaders_resolve(self._handle, name)

    def deps(self, name: str) -> dict[str, Any]:
        """Each image, with the archive that it comes from or that it is missing."""
        return _native.shaders_deps(self._handle, name)
