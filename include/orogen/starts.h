// How good each start location of a melee map is.
#pragma once

#include "orogen/results.h"

namespace orogen {

// Lengths are in cells, on foot and with the trees standing. One is empty where no way leads to any such place.
struct StartMeasures {
  Point position{};
  int player = 0;                   // From 0.
  std::optional<double> mine;       // To its own gold mine, which is the nearest.
  int trees = 0;                    // Within 12 cells.
  double buildable = 0;             // Free cells within 12 cells, and within 24 on foot.
  std::optional<double> expansion;  // To the nearest mine that is no start's own.
  std::optional<double> rival;      // To the nearest other start.
};

}  // namespace orogen
