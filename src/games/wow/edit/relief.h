// A tile's heights with each shared vertex held once, and a margin of one cell from its neighbours.
#pragma once

#include "games/wow/formats/adt.h"

namespace orogen::wow {

// Two copies of a vertex that are this close, in yards, are the same height; further apart there is a crack.
inline constexpr float weld_distance = 0.01F;

// Places are in half cells from the tile's corner: corners are even both ways and centres odd.
class Relief {
 public:
  static constexpr int first = -2;
  static constexpr int last = 2 * tile_cells + 2;

  // NaN where there is no ground.
  float& operator[](glm::ivec2 at) { return heights_[index(at)]; }
  float operator[](glm::ivec2 at) const { return heights_[index(at)]; }

  // Adds the tile itself or one that is `step` tiles away. Of several copies of a vertex, the last one added stays.
  void add(const Tile& tile, glm::ivec2 step = {0, 0});

  // Rise over run, to the east and to the south, at a vertex of the tile.
  [[nodiscard]] Vec2 gradient(glm::ivec2 at) const;

  template <class Visit>
  static void for_each_place(Visit visit) {
    for (int y = first; y <= last; ++y) {
      for (int x = first + (y & 1); x <= last; x += 2) visit(glm::ivec2(x, y));
    }
  }

 private:
  static constexpr int side = last - first + 1;
  static size_t index(glm::ivec2 at) { return static_cast<size_t>((at.y - first) * side + at.x - first) / 2; }

  std::vector<float> heights_ = std::vector<float>(side * side / 2 + 1, NAN);
};

Vec3 normal_of(Vec2 gradient);
PackedNormal packed(const Vec3& normal);

// Heights on this grid add and subtract exactly as floats, so that chunks with different bases still meet.
inline float snapped_height(double yards) { return static_cast<float>(std::nearbyint(yards * 4096) / 4096); }

}  // namespace orogen::wow
