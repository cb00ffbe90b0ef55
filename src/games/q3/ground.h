// What can be stood on in a level, and the liquid over it.
#pragma once

#include "games/q3/level.h"
#include "orogen/results.h"
#include "terrain/footprints.h"

namespace orogen::q3 {

class Ground {
 public:
  explicit Ground(const Level& level);

  struct Hit {
    double height = 0;
    int32_t shader = 0;
    float vertex_alpha = 1;
  };
  // The topmost solid, drawn surface of the world that faces up, no higher than `top`.
  [[nodiscard]] std::optional<Hit> below(DVec2 at, double top) const;
  // The liquid whose brushes hold the point just above this ground.
  [[nodiscard]] std::optional<LiquidLevel> liquid_over(DVec2 at, double ground) const;

 private:
  struct Facet {
    std::array<Vec3, 3> corners;
    std::array<uint8_t, 3> alphas;
    int32_t shader;
  };
  void add_facets(std::span<const Vertex> vertices, std::span<const int32_t> indices, int32_t shader);
  void index_liquids();

  const Level& level_;
  std::vector<Facet> facets_;
  FootprintIndex facet_index_;
  std::vector<const Brush*> liquids_;
  FootprintIndex liquid_index_;
};

}  // namespace orogen::q3
