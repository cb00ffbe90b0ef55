// Doodads, buildings, units, starts, parties and entities, as the verbs see them.
#pragma once

#include <memory>
#include <vector>

#include "field/motion.h"
#include "orogen/layers.h"

namespace orogen {

inline constexpr size_t max_objects = 1'000'000;

// Whatever else a game keeps of an object: owner, drops, tilt, flags. The verbs carry it along without looking, also to
// another map of the same game.
struct ObjectRecord {
  virtual ~ObjectRecord() = default;
};

struct Object : MapObject {
  [[nodiscard]] DVec2 place() const { return {position[0], position[1]}; }

  std::shared_ptr<const ObjectRecord> record;  // Null gives a new object the game's defaults.
  size_t traits = 0;  // A hash of what can be edited besides id, name, position, yaw and scale.
  double radius = 0;  // Cells of ground that it takes, in which nothing is scattered.
};

// With its position, yaw and bounds moved in the game's axes. Its height stays.
Object moved(Object object, const Motion& motion);

struct ObjectChanges {
  std::vector<std::string> removed;  // Ids.
  // Each replaces the one of its id. Where a member equals the old one, the game keeps the bytes that it had for it.
  // Bounds are not read: the game moves them along itself.
  std::vector<Object> changed;
  // Each keeps its id if that is free and of the game's form. Otherwise, as for an empty id, it gets a new one.
  std::vector<Object> added;

  [[nodiscard]] bool empty() const { return removed.empty() && changed.empty() && added.empty(); }
};

// One thing that can be placed, and how it varies when it is scattered.
struct ObjectType {
  Object model;       // Its id and position mean nothing.
  bool turns = true;  // If not, it keeps the model's yaw.
  double least_scale = 1;
  double most_scale = 1;
  double snap = 0;     // Cells. Above 0, it is scattered only on multiples of this.
  double spacing = 2;  // Cells between two of them, unless the step says otherwise.
};

}  // namespace orogen
