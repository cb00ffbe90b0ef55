// A rectangle of a map that was copied, and the step that pastes it.
#pragma once

#include "editor/ground.h"
#include "editor/keeper.h"
#include "editor/pictures.h"

namespace orogen::editor {

// How it is laid down.
struct Pose {
  double turn = 0;  // Degrees anticlockwise, after the mirror.
  bool mirrored = false;
  double fade = 2;      // Cells.
  bool follows = true;  // Its rim comes to the height of the ground that it lands on.
};

class Clip {
 public:
  // `cells` is of the source's grid. `file` holds the source as it is, if any does. `work` tells maps apart.
  Clip(Ground source, const Extent& cells, std::optional<OnDisk> file, uint64_t work);

  // From the source's cells to the target's, as `paste` has it.
  [[nodiscard]] Motion motion(const Ground& target, DVec2 to, const Pose& pose) const;
  // Cells that are added to its heights.
  [[nodiscard]] double lift(const Ground& target, DVec2 to, const Pose& pose) const;
  // A step can only name a file, or the map that it runs on. If neither holds what was copied, that is first saved in
  // `spare_folder`. Not for the window's thread.
  [[nodiscard]] std::string step(const Ground& target, uint64_t work, DVec2 to, const Pose& pose,
                                 const Path& spare_folder, Report& report);

  [[nodiscard]] const Extent& cells() const { return cells_; }
  [[nodiscard]] const LandSketch& sketch() const { return sketch_; }

 private:
  [[nodiscard]] bool is_still_in(const Ground& target) const;

  Ground source_;
  Extent cells_;
  std::optional<OnDisk> file_;
  Path spare_;
  uint64_t work_;
  LandSketch sketch_;
};

}  // namespace orogen::editor
