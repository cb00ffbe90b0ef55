// Brushes and entities as the text of a .map, in the format that every Quake 3 editor reads.
#pragma once

#include "games/q3/formats/entities.h"

namespace orogen::q3 {

using WholePoint = glm::ivec3;

// Shaders are named without "textures/".
class BrushText {
 public:
  enum class Kind { structural, detail };

  // Upright, from `bottom` to a flat top whose corners run counter-clockwise from above.
  void add_column(std::span<const WholePoint> top, int bottom, std::string_view top_shader,
                  std::string_view other_shader, Kind kind);
  // `shown` is the one side with `shown_shader`: twice its axis, plus 1 for the high one.
  void add_box(WholePoint low, WholePoint high, int shown, std::string_view shown_shader, std::string_view other_shader,
               Kind kind);

  [[nodiscard]] size_t count() const { return count_; }
  // The entity that holds these brushes.
  [[nodiscard]] std::string within(const Entity& entity) const;

 private:
  // The points run counter-clockwise from outside.
  void add_side(WholePoint a, WholePoint b, WholePoint c, std::string_view shader, Kind kind);

  std::string text_;
  size_t count_ = 0;
};

}  // namespace orogen::q3
