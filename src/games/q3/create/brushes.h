// The brushes that a new map's players collide with and swim in.
#pragma once

#include <unordered_map>

#include "games/q3/create/look.h"

namespace orogen::q3 {

class BrushWriter {
 public:
  explicit BrushWriter(Bsp& bsp) : bsp_(bsp) {}

  // The plane's number; equal planes share one.
  int32_t plane(const Plane& plane);
  // `more` cuts the box further.
  void add_brush(const Box& box, int32_t shader, std::span<const Plane> more = {});
  // A column under each triangle of ground, and the liquid over them.
  void add_block(const CellBlock& block, const Land& land, Look& look);
  // An eight-sided prism for its trunk or its bulk, from under the ground up.
  void add_prop(const Prop& prop, const Land& land, Look& look);

 private:
  using PlaneBits = std::array<uint32_t, 4>;
  struct PlaneHash {
    size_t operator()(const PlaneBits& bits) const {
      return hash(static_cast<int>(bits[0] ^ bits[2] * 31), static_cast<int>(bits[1]), bits[3]);
    }
  };
  void add_column(std::span<const Vec3> top, float bottom, int32_t shader);
  void add_liquids(const CellBlock& block, const Land& land, Look& look);

  Bsp& bsp_;
  std::unordered_map<PlaneBits, int32_t, PlaneHash> planes_;
};

}  // namespace orogen::q3
