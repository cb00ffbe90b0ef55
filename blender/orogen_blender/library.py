"""The Python package `orogen`, which the add-on's zip holds beside this file."""
import platform
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import orogen
else:
    try:
        from . import orogen
    except ImportError as error:
        raise ImportError(f"This zip of Orogen does not run on {platform.system()} for {platform.machine()}. "
                          f"A release serves 64-bit Windows, and Linux with glibc 2.35 or later ({error})") from error

__all__ = ["orogen", "printable"]


def printable(text: object) -> str:
    """The library keeps bytes that are not UTF-8 as surrogates, which Blender refuses."""
    return str(text).encode(errors="replace").decode()
