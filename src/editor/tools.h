// The table of tools, and what they are set to.
#pragma once

#include "world/open_map.h"

namespace orogen::editor {

enum class ToolId {
  go,
  dropper,
  raise,
  lower,
  smooth,
  flatten,
  noise,
  erode,
  formula,
  cliff,
  ramp,
  paint,
  water,
  road,
  blight,
  hole,
  tint,
  area,
  select,
  place,
  scatter,
  region,
};

enum class Gesture {
  none,
  stroke,  // A round brush, drawn along.
  click,
  span,  // From one point to another.
  select,
  region,
};

struct Tool {
  ToolId id;
  std::string_view name;  // Also its icon's.
  char key;
  int group;  // Tools of one group stand together.
  Gesture gesture;
  std::string_view verb;  // Of the steps that it makes.
  std::string_view help;
  std::string_view reversed;  // What it does with Ctrl held.
  std::optional<Layer> layer;
};

std::span<const Tool> tools();
const Tool& tool_of(ToolId id);
// Whether the table of steps has the verb for this map's game.
bool has_step(const OpenMap& open, std::string_view verb);
// Those that the map's game can hold; of a map that cannot be edited, only `go`.
std::vector<ToolId> tools_for(const OpenMap& open);
// Whether the tool can act by degrees.
bool has_strength(ToolId id, const Map& map);

struct Brush {
  static constexpr double smallest = 0.5;  // Cells of radius.
  static constexpr double largest = 64;

  double radius = 6;
  double strength = 0.5;
  std::string surface = "rock";
  std::string object = "trees";
  std::string formula;
  LiquidKind liquid = LiquidKind::water;
  bool digs = true;  // Water makes its own bed and banks.
  double road_width = 3;
  double spacing = 0;  // Of scattered objects; 0 is their usual one.
  double yaw = 270;    // Of a placed object.
  std::array<int, 3> tint{160, 127, 96};
  int area = 1;
  std::string typed;  // From the console: a step without its place, which is drawn instead of the tool's own.
};

}  // namespace orogen::editor
