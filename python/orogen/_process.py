"""What concerns the whole process: its threads, its forks and its end."""
import atexit
import os
import sys
import time

from . import _native


def set_max_threads(threads: int) -> None:
    """Caps the worker threads of the whole process; 0 lifts the cap."""
    _native.set_max_threads(threads)


@atexit.register
def _stop_daemons() -> None:
    """Python would end a daemon thread in the middle of our work, which crashes and leaves files half made."""
    deadline = time.monotonic() + 30  # Its callback may wait for what never comes.
    while time.monotonic() < deadline:
        try:
            if _native.stop_other_calls() == 0:
                return
            time.sleep(0.01)
        except KeyboardInterrupt:
            os._exit(130)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_native.forget_other_calls)
