"""What work has to say besides its result. The native module calls `make_error`, `warn` and `current_report`."""
from __future__ import annotations

import re
import sys
import warnings
from collections.abc import Callable
from contextvars import ContextVar, Token

from ._errors import ArgumentTypeError, CancelledError, Error, FormulaError, OrogenWarning
from ._options import KEYWORDS

_current: ContextVar[Report | None] = ContextVar("orogen.Report", default=None)
current_report = _current.get

_ERRORS = {kind.code: kind for kind in Error.__subclasses__()} | {"bad_type": ArgumentTypeError}
_FLAG = re.compile(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)(?=$|[ ,;])")


class Report:
    """Hears the work that is done in its `with` block, on the thread that entered it.

    Warnings are gathered in `warnings`, instead of going to Python's module of that name. `on_progress(task, done)`
    is called on that same thread, some 20 times a second at most, with `done` from 0 to 1. An exception that it
    raises stops the work and comes out of the call.

        with orogen.Report(on_progress=print) as report:
            world.do("erode 0.6")
    """

    def __init__(self, on_progress: Callable[[str, float], object] | None = None,
                 on_warning: Callable[[OrogenWarning], object] | None = None) -> None:
        self.on_progress = on_progress
        self.on_warning = on_warning
        self.warnings: list[OrogenWarning] = []
        self.cancelled = False
        self._entries: list[Token[Report | None]] = []

    def cancel(self) -> None:
        """From any thread: makes the work, and all later work in the block, raise `CancelledError`."""
        self.cancelled = True

    def clear(self) -> None:
        """Forgets the warnings and a `cancel`."""
        self.warnings.clear()
        self.cancelled = False

    def __enter__(self) -> Report:
        self._entries.append(_current.set(self))
        return self

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._entries.pop())

    def _tell(self, task: str, done: float) -> None:
        if self.on_progress is not None:
            entry = _current.set(None)  # The callback's own calls are not the work.
            try:
                self.on_progress(task, done)
            finally:
                _current.reset(entry)

    def _hear(self, task: str | None, done: float) -> None:
        if task is not None:
            self._tell(task, done)
        if self.cancelled:
            raise CancelledError(f"{task or 'The work'} was cancelled")


def _with_keywords(message: str) -> str:
    """The library calls an option by its flag, such as --z-scale, which in Python is z_scale."""
    def keyword_for(flag: re.Match[str]) -> str:
        keyword = flag[1].replace("-", "_")
        return f"`{keyword}`" if keyword in KEYWORDS else flag[0]

    return _FLAG.sub(keyword_for, message)


def make_error(code: str, message: str) -> Error:
    kind = _ERRORS.get(code, Error)
    return kind(message if kind is FormulaError else _with_keywords(message))


def warn(code: str, message: str) -> None:
    warning = OrogenWarning(_with_keywords(message), code)
    report = current_report()
    if report is not None:
        report.warnings.append(warning)
        if report.on_warning is not None:
            report.on_warning(warning)
        return
    # It points at the user's line, however deep in this package the call was made.
    level = 1
    frame = sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(warning, stacklevel=level)
