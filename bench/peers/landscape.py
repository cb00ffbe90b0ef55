"""Times the peers of the landscape benchmark, and prints their CPU seconds.

    landscape.py fastscape VERTICES_A_SIDE
    landscape.py richdem SQUARE_FILE_OF_FLOATS
"""

import math
import sys
import time

import numpy

UPLIFT = 1e-3  # Metres a year.
STEP = 1e6  # Years. The solver is implicit, so long steps are its quickest way.
SETTLED = 0.02  # Mature land changes in a step by less than this share of its mean height.
PATIENCE = 60  # Seconds. After that it is stopped, and the ratio is a lower bound.


def fastscape_seconds(side: int) -> float:
    """From a rough plain to land whose valleys have found their places."""
    import fastscapelib_fortran as fastscape

    count = side * side
    fastscape.fastscape_init()
    fastscape.fastscape_set_nx_ny(side, side)
    fastscape.fastscape_setup()
    fastscape.fastscape_set_xl_yl(100e3, 100e3)
    fastscape.fastscape_set_dt(STEP)
    fastscape.fastscape_set_bc(1111)  # Water leaves by every edge.
    fastscape.fastscape_init_h(numpy.random.default_rng(0).random(count))
    fastscape.fastscape_set_u(numpy.pad(numpy.full((side - 2, side - 2), UPLIFT), 1).ravel())
    erodibility = numpy.full(count, 2e-5)
    creep = numpy.full(count, 1e-2)
    # One receiver for each vertex and no deposition, as in `mountains`.
    fastscape.fastscape_set_erosional_parameters(erodibility, -1, 0.4, 1, creep, -1, 0, 0, -2)

    heights = numpy.zeros(count)
    start = time.process_time()
    while True:
        before = heights.copy()
        fastscape.fastscape_execute_step()
        fastscape.fastscape_copy_h(heights)
        seconds = time.process_time() - start
        if numpy.abs(heights - before).mean() < SETTLED * heights.mean() or seconds > PATIENCE:
            return seconds


def richdem_seconds(path: str) -> float:
    """Fills the hollows so that they drain, and adds up the flow."""
    import richdem

    values = numpy.fromfile(path, dtype="<f4")
    heights = richdem.rdarray(values.reshape(math.isqrt(values.size), -1), no_data=-1e9)
    heights.geotransform = [0, 1, 0, 0, 0, -1]
    start = time.process_time()
    richdem.FillDepressions(heights, epsilon=True, in_place=True)
    richdem.FlowAccumulation(heights, method="D8")
    return time.process_time() - start


if __name__ == "__main__":
    peer, argument = sys.argv[1:]
    print(fastscape_seconds(int(argument)) if peer == "fastscape" else richdem_seconds(argument))
