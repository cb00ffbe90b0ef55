// Water coloured by its depth, and what breaks on its shores.
#pragma once

#include "games/wc3/ground.h"
#include "games/wc3/scene/models.h"
#include "kit/batch.h"

namespace orogen::wc3 {

class WaterBuilder {
 public:
  // `tint` is the map's own.
  WaterBuilder(const Ground& ground, Rgba tint, const Assets& assets, const ModelLibrary& models, Report& report);

  // Null when the map draws no water.
  [[nodiscard]] const MaterialRef& material() const { return material_; }
  [[nodiscard]] Vec3 deep_color() const { return material_->liquid->color; }

  // A point of the surface, in world units.
  void add_vertex(Batch& batch, const Vec3& position, float depth) const;
  void add_cell(Batch& batch, glm::ivec2 cell) const;
  // The table's shore model where it has anything static to draw, else foam.
  void add_shore(Batch& batch, glm::ivec2 cell) const;

 private:
  [[nodiscard]] float level_depth(glm::ivec2 corner) const;
  [[nodiscard]] float distance_from_land(glm::ivec2 corner) const;
  [[nodiscard]] bool add_shore_model(Batch& batch, glm::ivec2 cell) const;

  const Ground& ground_;
  const Landform& land_;
  Vec4 tint_;
  float repeat_ = 1;  // World units that one copy of the texture covers.
  MaterialRef material_;
  MaterialRef foam_;
  std::array<std::vector<ModelRef>, 3> shore_models_;
};

}  // namespace orogen::wc3
