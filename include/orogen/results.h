// What questions about a map return. Positions use the game's own axes and units, Z up.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "orogen/terrain.h"
#include "orogen/value.h"

namespace orogen {

using Point = std::array<double, 3>;

struct Bounds {
  Point min{};
  Point max{};
};

struct MapInfo {
  std::string game;  // Such as "wc3", "wow", "q3" or "mb".
  Bounds bounds;     // Of the ground as stored.
  Value details;     // The game's own figures; see docs/commands.md.
};

struct LiquidLevel {
  LiquidKind kind = LiquidKind::water;
  double height = 0;
};

struct Probe {
  std::optional<double> height;  // Empty off the map or over a hole.
  std::string surface;           // The game's own name: tile id, texture, shader or terrain name.
  bool hole = false;
  std::optional<LiquidLevel> liquid;  // What stands over the ground.
  std::optional<bool> walkable;       // Empty where the game has no such thing.
  int level = 0;                      // The cliff layer, or 0.
  std::string area;                   // The name of the zone, where the game data has one.
};

enum class Severity { error, warning, note };
std::string_view to_string(Severity severity);

// One way in which two versions of a map differ.
struct Change {
  std::string kind;  // "grid", "heights", "surfaces", "water", "holes", "object", "member" or "file".
  std::string message;
  size_t count = 1;             // Of vertices, objects or members.
  std::optional<Bounds> where;  // Empty for what has no place in the world.
};

// A problem that a player would meet.
struct Finding {
  Severity severity = Severity::warning;
  std::string code;  // Stable, such as "seam".
  std::string message;
  std::string fix;                // What to do about it.
  std::string file;               // File or archive member, with ":line" for text; may be empty.
  std::optional<Point> position;  // Where in the world.
};

}  // namespace orogen
