// The heights of a square of chunks, with each shared vertex held once.
#pragma once

#include "games/wow/formats/adt.h"

namespace orogen::wow {

// Two copies of a vertex that are this close, in yards, are the same height; further apart there is a crack.
inline constexpr float weld_distance = 0.01F;

// Yards. Just under the step between the heights that an edit stores.
inline constexpr double height_precision = 0.9 / 4096;

// Places are in half cells from the corner of a chunk: corners are even both ways and centres odd.
class Relief {
 public:
  // It holds the places from `first` to `last` both ways, which are even.
  Relief(int first, int last) : first_(first), last_(last), heights_(index({last, last}) + 1, NAN) {}
  // So many cells a side, and a margin of one.
  static Relief around(int cells) { return {-2, 2 * cells + 2}; }

  // NaN where there is no ground.
  float& operator[](glm::ivec2 at) { return heights_[index(at)]; }
  float operator[](glm::ivec2 at) const { return heights_[index(at)]; }

  // Adds a chunk that lies `step` chunks from the corner. Of several copies of a vertex, the last one added stays.
  void add(const Heights& heights, glm::ivec2 step);
  void add(const Tile& tile);

  // Rise over run, to the east and to the south, at a vertex inside the margin.
  [[nodiscard]] Vec2 gradient(glm::ivec2 at) const;

  template <class Visit>
  void for_each_place(Visit visit) const {
    for (int y = first_; y <= last_; ++y) {
      for (int x = first_ + (y & 1); x <= last_; x += 2) visit(glm::ivec2(x, y));
    }
  }

 private:
  [[nodiscard]] size_t index(glm::ivec2 at) const {
    return static_cast<size_t>((at.y - first_) * (last_ - first_ + 1) + at.x - first_) / 2;
  }

  int first_;
  int last_;
  std::vector<float> heights_;
};

Vec3 normal_of(Vec2 gradient);
PackedNormal packed(const Vec3& normal);

// Heights on this grid add and subtract exactly as floats, so that chunks with different bases still meet.
inline float snapped_height(double yards) { return static_cast<float>(std::nearbyint(yards * 4096) / 4096); }

}  // namespace orogen::wow
