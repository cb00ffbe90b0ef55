// Noticing that a height file, its scale file and its map no longer belong together.
#pragma once

#include "exchange/elevation.h"

namespace orogen {

// Of the heights in a window, as 16 hexadecimal digits. It is the same on every machine.
std::string height_digest(const TerrainSource& source, const GridWindow& window, Report& report);
std::string text_digest(std::string_view text);

// The look of a height file: 8x8 of its samples from the north-west, as two hexadecimal digits from black to white.
class Sketch {
 public:
  explicit Sketch(const HeightScale& scale) : scale_(scale) {}
  // Each row in turn, in cells.
  void add_row(std::span<const float> heights);
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  const HeightScale& scale_;
  int row_ = 0;
  std::string text_;
};

// Which scale counts: that of the companion, or what `file` has inside it, which may be none. A doubt is a warning.
std::optional<HeightScale> trusted_scale(const Elevation& file, const HeightScale& companion, const std::string& name,
                                         Report& report);

}  // namespace orogen
