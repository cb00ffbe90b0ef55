"""A renderer that is kept between pictures."""
from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._errors import ArgumentError
from ._options import RenderOptions, handle_of, render_options
from ._picture import Picture, picture_of
from ._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Renderer:
    """Keeps shaders, art and geometry, until `close` or the end of its `with` block. Threads take turns at it."""

    def __init__(self) -> None:
        self._handle: object | None = _native.new_renderer()

    def render(self, world: World, **options: Unpack[RenderOptions]) -> Picture:
        """As `World.render`.

        For another version of the world that it drew last, it builds again only what differs. The default camera and
        the fog then stay as they were, so that the two pictures can be compared.
        """
        if self._handle is None:
            raise ArgumentError("the renderer is closed")
        return picture_of(*_native.render_with(self._handle, handle_of("world", world, World), render_options(options)))

    def close(self) -> None:
        """Frees its memory and its OpenGL context."""
        self._handle = None

    def __enter__(self) -> Renderer:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
