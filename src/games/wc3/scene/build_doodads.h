// Doodads and trees as static instances: the game's models, or built-in trees, shrubs and boulders.
#pragma once

#include "games/wc3/scene/build_cliffs.h"

namespace orogen::wc3 {

class DoodadBuilder {
 public:
  DoodadBuilder(const Landform& land, const DoodadTypes& types, const Assets& assets, const ModelLibrary& models,
                const CliffBuilder& cliffs)
      : land_(land), types_(types), assets_(assets), models_(models), cliffs_(cliffs) {}

  // Nothing is added for a doodad with no model of either kind.
  void add(Region& region, const Placement& doodad, const Vec3& position, Report& report) const;

 private:
  struct Appearance {
    ModelRef model;
    float size = 1;
    Vec3 tint{1};
    bool built_in = false;
  };
  [[nodiscard]] Appearance appearance_of(const Placement& doodad, Report& report) const;

  const Landform& land_;
  const DoodadTypes& types_;
  const Assets& assets_;
  const ModelLibrary& models_;
  const CliffBuilder& cliffs_;
  mutable Once<std::pair<std::string, int>, Appearance> appearances_;
};

}  // namespace orogen::wc3
