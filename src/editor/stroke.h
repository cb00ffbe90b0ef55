// A brush drawn along the ground, as steps. They fall at even distances along the path, so it does not matter how fast
// the path is drawn, or in how many pieces.
#pragma once

#include "editor/ground.h"
#include "editor/tools.h"

namespace orogen::editor {

struct Held {
  bool control = false;  // Reverses a tool.
  bool shift = false;
  bool alt = false;
};

class Stroke {
 public:
  // `ground` is the map before the stroke, and stays so: what is drawn never moves the pointer's place.
  Stroke(ToolId tool, Brush brush, Ground ground, DVec2 start, Held held);

  void extend(DVec2 to);
  // Draws the rest of the path, which is shorter than a stride.
  void finish();
  // Those that have come since the last time, a line each.
  [[nodiscard]] std::string take_steps() { return std::exchange(steps_, {}); }
  [[nodiscard]] const Ground& ground() const { return ground_; }

 private:
  void touch(DVec2 place);
  [[nodiscard]] std::string dab(DVec2 place) const;
  [[nodiscard]] std::string sweep(const std::string& path) const;
  [[nodiscard]] std::string water(const std::string& path) const;
  [[nodiscard]] std::string dry_risen_sea(DVec2 place) const;

  ToolId tool_;
  Brush brush_;
  Ground ground_;
  Held held_;
  Probe start_;
  double start_height_;  // In cells.
  uint32_t seed_;
  bool is_gradual_;
  double stride_;  // In the game's units, as are the next three.
  DVec2 end_;
  DVec2 touched_;
  double since_touch_ = 0;
  std::string steps_;
};

}  // namespace orogen::editor
