// A plane's layers: its source, and what steps have laid over it.
#pragma once

#include "kit/block_grid.h"
#include "plane/plane.h"

namespace orogen {

// Each layer has a value at every vertex. Copies share what they have in common.
class PlaneGround {
 public:
  // The parts of a Terrain, each of which needs those before it.
  enum class Upto { heights, liquids, surfaces };

  explicit PlaneGround(TerrainSourceRef source) : source_(std::move(source)) {}

  [[nodiscard]] GridSize cells() const { return source_->cells(); }
  [[nodiscard]] bool has_new_heights() const { return has_new_heights_; }

  // Only `Upto::surfaces` needs the landscape's range. Without `classifies`, the source's surfaces show.
  [[nodiscard]] Terrain sample(const GridWindow& window, Upto upto, const Landscape& landscape, bool classifies,
                               Report& report) const;
  // Of the layers that no Terrain has, at the nearest vertex.
  [[nodiscard]] double number_at(Layer layer, glm::ivec2 vertex) const;
  [[nodiscard]] Tint tint_at(glm::ivec2 vertex) const;
  [[nodiscard]] bool is_painted(glm::ivec2 vertex) const { return surfaces_.at(vertex) != unset_surface; }

  // Returns how many heights had to be clamped to the limits.
  size_t apply(const Edit& edit, const GameLimits& limits, Report& report);

  // On another grid, where each vertex takes the values of the old vertex that `old_vertex` gives. That function must
  // take a rectangle to a rectangle.
  [[nodiscard]] PlaneGround remapped(GridSize cells, const std::function<glm::ivec2(glm::ivec2)>& old_vertex) const;
  [[nodiscard]] Extents changed_since(const PlaneGround& other) const;

 private:
  static constexpr int block_side = 16;
  static constexpr uint16_t unset_surface = UINT16_MAX;
  template <class T>
  using Overlay = BlockGrid<T, block_side>;
  struct StoredLiquid {
    float level = 0;
    LiquidKind kind = LiquidKind::none;
    bool is_set = false;
  };

  template <class T, class Store>
  void apply_blockwise(const Edit& edit, Mixing mixing, Report& report, const Store& store);
  uint16_t palette_index(const Surface* surface);
  void lay_liquids(Terrain& terrain, const GridWindow& window) const;
  void lay_surfaces(Terrain& terrain, const GridWindow& window) const;

  TerrainSourceRef source_;
  // NaN where no step has set a number.
  Overlay<float> heights_{static_cast<float>(no_number)};
  Overlay<float> holes_{static_cast<float>(no_number)};
  Overlay<float> areas_{0};
  Overlay<Vec3> tints_{Vec3(127)};
  Overlay<StoredLiquid> liquids_;
  Overlay<uint16_t> surfaces_{unset_surface};  // Places in the palette.
  std::vector<const Surface*> palette_;
  bool has_new_heights_ = false;
};

}  // namespace orogen
