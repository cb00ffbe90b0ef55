#include "formula_peers.h"

double orogen::bench::fast_math_cpp(int race, int cells) { return run_race(race, cells); }
