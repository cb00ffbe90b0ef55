"""Steps with undo and redo."""
from __future__ import annotations

from . import _native
from ._options import handle_of
from ._steps import Steps, scripts_of
from ._world import World


class History:
    """A map with the steps that led to it. Versions share what they have in common, so a stroke costs kilobytes.

    `len(history)` counts its entries, the undone ones too. Saving does not end it.
    """
    __slots__ = ("_handle", "__weakref__")

    def __init__(self, start: World, *, seed: int = 0) -> None:
        self._handle = _native.new_history(handle_of("start", start, World), seed)

    @property
    def world(self) -> World:
        """The map at `position`."""
        return World(_native.history_world(self._handle))

    @property
    def symmetry(self) -> str:
        """The mode that later steps repeat by, such as "none" or "turn-2"."""
        return _native.history_symmetry(self._handle)

    @property
    def entries(self) -> list[str]:
        """The text of each `do`. Those from `position` on are undone."""
        return _native.history_entries(self._handle)

    @property
    def position(self) -> int:
        """How many entries are done."""
        return _native.history_position(self._handle)

    def do(self, steps: Steps) -> World:
        """As `World.do`. One undo takes them all back, and what was undone before is forgotten."""
        return World(_native.history_do(self._handle, scripts_of(steps)))

    def undo(self) -> bool:
        """False if there is nothing to undo."""
        return _native.history_undo(self._handle)

    def redo(self) -> bool:
        """False if there is nothing to redo."""
        return _native.history_redo(self._handle)

    def go_to(self, position: int) -> None:
        """Undoes or redoes until so many entries are done."""
        _native.history_go_to(self._handle, position)

    def join(self) -> None:
        """Makes one entry of the last two that are done, as for a stroke that is drawn piece by piece."""
        _native.history_join(self._handle)

    def script(self) -> str:
        """The steps that are done. Run on the starting map, they give the same bytes."""
        return _native.history_script(self._handle)

    def copy(self) -> History:
        """One that goes its own way from here."""
        other = object.__new__(History)
        other._handle = _native.history_copy(self._handle)
        return other

    def __copy__(self) -> History:
        return self.copy()

    def __deepcopy__(self, memo: object) -> History:
        return self.copy()

    def __len__(self) -> int:
        return _native.history_size(self._handle)

    def __repr__(self) -> str:
        return f"<orogen.History at {self.position} of {len(self)} entries>"
