// Between the picture and a map: where the pointer meets the ground, and where a place shows.
#pragma once

#include "edit/symmetry.h"
#include "orogen/steps.h"
#include "world/open_map.h"

namespace orogen::editor {

// A camera with the size of its picture. Pixels count from the top left.
class Lens {
 public:
  Lens(const Camera& camera, Vec2 size);

  [[nodiscard]] Ray ray(Vec2 pixel) const;
  // Empty behind the eye.
  [[nodiscard]] std::optional<Vec2> pixel_of(const Vec3& point) const;
  // How large one unit of the world looks there.
  [[nodiscard]] float pixels_per_unit(const Vec3& point) const;
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] Vec2 size() const { return size_; }

 private:
  Camera camera_;
  Vec2 size_;
  glm::mat3 axes_;  // Right, down and forward.
};

// One version of a map, with the symmetry that its next step has. Places are in the game's own axes and units.
class Ground {
 public:
  explicit Ground(const History& history);

  [[nodiscard]] const Map& map() const { return *open_.map; }
  [[nodiscard]] const OpenMap& open() const { return open_; }
  [[nodiscard]] Report& report() const { return *unheard_; }
  [[nodiscard]] const GridFrame& frame() const { return frame_; }
  [[nodiscard]] double cell() const { return frame_.cell_size; }
  [[nodiscard]] Symmetry symmetry() const { return symmetry_; }
  // The identity, then one motion for each symmetric twin.
  [[nodiscard]] const std::vector<Motion>& copies() const { return copies_; }

  // In the game's units; NaN off the map. A hole has a height too.
  [[nodiscard]] double height(DVec2 place) const;
  [[nodiscard]] std::vector<double> heights(std::span<const DVec2> places) const;
  [[nodiscard]] Probe probe(DVec2 place) const { return map().probe(place, std::nullopt, report()); }
  [[nodiscard]] std::optional<DVec3> hit(const Ray& ray) const;
  // "X,Y" for a step, to a hundredth of a cell.
  [[nodiscard]] std::string typed(DVec2 place) const;

 private:
  std::shared_ptr<Report> unheard_ = std::make_shared<Report>();  // The scene has said all that reading can.
  OpenMap open_;
  GridFrame frame_;
  Symmetry symmetry_;
  std::vector<Motion> copies_;
  FieldRef heights_;
};

// A number for a step, with no more digits than a hand can mean.
std::string typed_number(double value);

}  // namespace orogen::editor
