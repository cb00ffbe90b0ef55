// Doodads and trees as static instances: the game's models, or built-in trees, shrubs and boulders.
#pragma once

#include "games/wc3/scene/build_cliffs.h"

namespace orogen::wc3 {

class DoodadBuilder {
 public:
  DoodadBuilder(const Landform& land, const SceneArt& art, const CliffBuilder& cliffs)
      : land_(land), art_(art), cliffs_(cliffs) {}

  // Nothing is added for a doodad with no model of either kind.
  void add(Region& region, const Placement& doodad, Report& report) const;

 private:
  [[nodiscard]] DoodadLook look_of(const Placement& doodad, glm::ivec2 cell, Report& report) const;

  const Landform& land_;
  const SceneArt& art_;
  const CliffBuilder& cliffs_;
};

}  // namespace orogen::wc3
