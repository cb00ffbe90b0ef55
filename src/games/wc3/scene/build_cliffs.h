// Cliffs, ramps and caves from the game's models, fitted to the relief. A piece that the data lacks is built in.
#pragma once

#include "games/wc3/edit/version.h"
#include "games/wc3/scene/build_ground.h"

namespace orogen::wc3 {

// "AABB": how far the corners NW, NE, SE and SW stand above the lowest. Empty where the game has no model.
std::string cliff_name(const std::array<int, 4>& layers);
int highest_cliff_variation(std::string_view folder, std::string_view name);

// A private copy of `model`, turned by -90 degrees about `origin`, in cells, and lifted onto `layer` and the relief.
// Its positions are measured from `anchor`.
void add_fitted(Batch& batch, const Model& model, const Landform& land, Vec2 origin, int layer,
                const Vec3& anchor = Vec3(0));

class CliffBuilder {
 public:
  CliffBuilder(const Ground& ground, const GroundBuilder& tiles, const SceneArt& art)
      : ground_(ground), land_(ground.land), tiles_(tiles), art_(art), assets_(*art.assets), models_(art.models) {}

  // A special doodad that has a model takes the place of the cells under it.
  void place_cave(const Cave& special, Report& report);
  [[nodiscard]] bool is_replaced(glm::ivec2 cell) const;
  [[nodiscard]] const CliffType& type_at(glm::ivec2 cell) const {
    return listed(ground_.cliffs(), land_.cliff_index(cell));
  }
  // What a doodad's replaceable cliff texture shows at a cell.
  [[nodiscard]] TextureRef texture_at(glm::ivec2 cell, Report& report) const;

  // For a cell that is not ground.
  void add_cell(Batch& shapes, Batch& pieces, glm::ivec2 cell, Report& report) const;
  // Those whose centre lies in first <= cell < end.
  void add_caves(Region& region, glm::ivec2 first, glm::ivec2 end) const;

 private:
  struct PlacedCave {
    ModelRef model;
    glm::ivec2 first{0};  // Its cells.
    glm::ivec2 end{0};
    Vec2 centre{0};
    int layer = 0;
  };

  // `name` is the model's, after that of its folder. Null if the data lacks it.
  [[nodiscard]] ModelRef piece(const std::string& folder, const std::string& name, glm::ivec2 cell,
                               Report& report) const;

  const Ground& ground_;
  const Landform& land_;
  const GroundBuilder& tiles_;
  const SceneArt& art_;
  const Assets& assets_;
  const ModelLibrary& models_;
  std::vector<PlacedCave> caves_;
};

}  // namespace orogen::wc3
