// What the verbs share about objects.
#pragma once

#include "map/map.h"

namespace orogen {

// False where objects can at most be moved.
bool takes_new_objects(const Map& map, Report& report);

// Where the objects stand, in the map's cells.
PointList cells_of(std::span<const Object> objects, const GridFrame& frame);
// The ground under each, in the game's units; NaN off the map.
std::vector<double> ground_under(std::span<const Object> objects, const Map& map, Report& report);
// Those that stand where the weight is at least a half.
std::vector<Object> objects_under(const FieldOf<double>& weight, const Map& map, Report& report);

// Sets an object's height, with its bounds.
void set_height(Object& object, double height);

struct Scattering {
  std::vector<ObjectType> types;  // Each is as likely as any other.
  FieldRef weight;                // They stand where it is at least a half.
  double spacing = 2;             // Cells; no two are closer.
  uint64_t seed = 0;
  std::vector<Motion> copies{Motion()};  // In the game's axes.
  double steepest = 1;                   // Rise over run.
};

// New objects, spread evenly but not in rows, and off water, holes, cliffs and the map's own objects.
// Throws Error(limit) past max_objects.
std::vector<Object> scattered(const Map& map, const Scattering& scattering, Report& report);

}  // namespace orogen
