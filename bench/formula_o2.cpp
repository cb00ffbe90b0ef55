#include "formula_peers.h"

double orogen::bench::plain_cpp(int race, int cells) { return run_race(race, cells); }
