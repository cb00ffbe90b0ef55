// How much of its quality the picture gives up to keep pace with the hand, on a slow driver.
#pragma once

#include <algorithm>
#include <cmath>

#include "view/variables.h"

namespace orogen::editor {

class Pace {
 public:
  static constexpr float slow_frame = 0.05F;  // Seconds, as are the next two.
  static constexpr float wanted_frame = 0.033F;
  static constexpr float rest = 0.25F;  // After the last motion, before the picture sharpens.

  [[nodiscard]] bool is_slow() const { return full_frame_ > slow_frame; }

  // For a frame while the user moves or draws.
  [[nodiscard]] Settings hurried(Settings settings) const {
    settings.render_scale = std::min(settings.render_scale, scale_);
    settings.render.supersample = 1;
    // An edit has the whole shadow map drawn again.
    settings.render.shadow_size = scale_ < 0.5F ? 0 : std::min(settings.render.shadow_size, 1024);
    return settings;
  }

  void drew(float seconds, bool was_hurried) {
    if (!was_hurried && !is_slow()) scale_ = 1;
    if (!was_hurried) full_frame_ = seconds;
    if (!was_hurried && scale_ < 1) return;
    // Cost goes with the area. Eighths, so that the size of the picture seldom changes.
    const float fitting = scale_ * std::sqrt(wanted_frame / std::max(seconds, 1e-4F));
    scale_ = std::clamp(std::round(fitting * 8) / 8, 0.375F, 1.0F);
  }

 private:
  float full_frame_ = 0;
  float scale_ = 1;
};

}  // namespace orogen::editor
