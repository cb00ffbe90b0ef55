"""The Python side of python.cpp. It prints the CPU seconds of one call: python_side.py step|layer|strips MAP [STEP]"""
import sys
import time
import timeit
from collections.abc import Callable

import orogen


def seconds_of(work: Callable[[], object]) -> float:
    """The best of three timings, as the C++ side takes."""
    timer = timeit.Timer(work, timer=time.process_time)
    calls, _ = timer.autorange()
    return min(timer.repeat(3, calls)) / calls


def read_in_strips(world: orogen.World) -> None:
    """Touches all the ground, and never holds much of a layer."""
    width, height = world.cells
    for y in range(0, height, 16):
        world.heights((0, y, width, 16))


def main(mode: str, path: str, step: str = "") -> None:
    orogen.set_max_threads(1)
    world = orogen.open(path)
    if mode == "step":
        print(seconds_of(lambda: world.do(step)))
    elif mode == "layer":
        print(seconds_of(world.heights))
    else:
        read_in_strips(world)


if __name__ == "__main__":
    main(*sys.argv[1:])
