// Water coloured by its depth, and what breaks on its shores.
#pragma once

#include "games/wc3/scene/scene_art.h"
#include "kit/batch.h"

namespace orogen::wc3 {

// For one thread.
class WaterBuilder {
 public:
  WaterBuilder(const Ground& ground, const SceneArt& art, Report& report)
      : ground_(ground), land_(ground.land), scene_art_(art), report_(report), tint_(to_color(art.water_tint)) {}

  // The first use makes it. Its material is null when the tileset draws no water.
  [[nodiscard]] const WaterArt& art() const;
  [[nodiscard]] const MaterialRef& material() const { return art().material; }
  [[nodiscard]] Vec3 deep_color() const { return material()->liquid->color; }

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
  const SceneArt& scene_art_;
  Report& report_;
  Vec4 tint_;
  mutable const WaterArt* art_ = nullptr;
};

}  // namespace orogen::wc3
