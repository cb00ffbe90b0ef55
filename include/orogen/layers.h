// What a map is made of: layers, which have a value at every point of the ground, and objects, which stand on it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "orogen/results.h"

namespace orogen {

// Each game holds some of these.
enum class Layer {
  height,      // Of the ground in cells, with cliffs and ramps.
  surface,     // What the ground is painted with.
  liquid,      // What stands over it.
  hole,        // 1 where there is no ground, else 0.
  tint,        // Red, green and blue from 0 to 255, of which 127 changes nothing.
  area,        // The id of a named zone.
  blight,      // 1 or 0.
  relief,      // The height without cliffs and ramps, in cells.
  cliff,       // The cliff layer, from 0 to 14.
  cliff_kind,  // Which of the map's kinds of cliff.
  ramp,        // 1 or 0.
  variation,   // Which of a surface's pictures is shown.
  boundary,    // The game's own marks for ground that is out of play.
  undecided,   // 1 where the ground of a new world is still to be painted by its height and slope. It is only read.
};
std::string_view to_string(Layer layer);

enum class ObjectKind { doodad, building, unit, start, party, entity };
std::string_view to_string(ObjectKind kind);

// In the game's own axes and units.
struct MapObject {
  std::string id;  // Unique in the map, and the same after edits and saves.
  ObjectKind kind = ObjectKind::doodad;
  std::string name;  // Its type or model.
  Point position{};
  double yaw = 0;  // Degrees anticlockwise from above; 0 faces +X.
  double scale = 1;
  std::optional<Bounds> bounds;
};

// Something that both sides of a merge changed, each in its own way.
struct Conflict {
  std::string kind;  // A layer's name, "object", "grid" or "member".
  std::string message;
  std::optional<Bounds> where;  // Empty for what has no place in the world.
};

}  // namespace orogen
