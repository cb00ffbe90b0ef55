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

// A built-in figure for a gold mine, a neutral building or a creep; nothing for any other unit.
void add_figure(Region& region, const Placement& unit, int most_players);

}  // namespace orogen::wc3
