"""The exceptions and the warning."""
from __future__ import annotations


class Error(Exception):
    """Every failure of Orogen. The message names the file, the place and the cause; `code` is stable."""
    code = "internal"


class ArgumentError(Error, ValueError):
    """An option, step or array that makes no sense."""
    code = "bad_argument"


class ArgumentTypeError(ArgumentError, TypeError):
    """An argument of the wrong type, or an option that does not exist."""


class FormulaError(Error, ValueError):
    """A mistake in a formula. The message shows it with a caret."""
    code = "bad_formula"


class BadFileError(Error, ValueError):
    """A file that is cut, damaged or foreign."""
    code = "bad_file"


class NotFoundError(Error, FileNotFoundError, LookupError):
    """A file, map, member or name that is not there."""
    code = "not_found"


class UnsupportedError(Error):
    """The input is sound, but the operation does not apply to it."""
    code = "unsupported"


class ProtectedMapError(Error):
    """An archive that was made so that it cannot be rewritten."""
    code = "protected_map"


class LimitError(Error):
    """Past one of the documented limits."""
    code = "limit"


class FileError(Error, OSError):
    """The operating system refused to read or write."""
    code = "io"


class GraphicsError(Error):
    """There is no usable OpenGL, which only pictures need."""
    code = "graphics"


class CancelledError(Error):
    """`Report.cancel` stopped the work."""
    code = "cancelled"


class OrogenWarning(UserWarning):
    """Something that the work survived. `code` is stable, such as "missing_texture"."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code
