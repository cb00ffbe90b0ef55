#pragma once

#include "map/map.h"

namespace orogen::fuzz {

// Asks a map what `info`, `probe`, `check`, `diff` and `convert` would.
inline void question(const Map& map) {
  Report report;
  (void)map.info(report);
  (void)map.check(report);
  (void)map.objects(report);
  (void)map.beyond_terrain(report);
  (void)map.sample({0, 0, {1, 1}}, report);
  (void)map.probe(map.frame().to_world({0.5, 0.5}), std::nullopt, report);
}

}  // namespace orogen::fuzz
