// Scattering by throwing darts: places are tried in a random order, and each is taken if there is room around it.
#include <unordered_map>

#include "edit/ground_fields.h"
#include "edit/objects.h"
#include "field/weights.h"

namespace orogen {
namespace {

// The circles of ground that are taken, in cells.
class TakenGround {
 public:
  explicit TakenGround(double spacing) : spacing_(spacing), square_(std::max(spacing, 1.0)) {}

  // `peer` is one of those that are being scattered, which keep the full spacing.
  void take(DVec2 centre, double radius, bool peer) {
    const Circle circle{centre, std::min(radius, widest), peer};
    for_each_square(centre, std::max(circle.radius, peer ? spacing_ : 0),
                    [&](uint64_t key) { circles_[key].push_back(circle); });
  }

  [[nodiscard]] bool has_room(DVec2 centre, double radius) const {
    bool room = true;
    for_each_square(centre, std::min(radius, widest), [&](uint64_t key) {
      const auto found = circles_.find(key);
      if (!room || found == circles_.end()) return;
      room = std::ranges::none_of(found->second, [&](const Circle& other) {
        const double least = other.peer ? spacing_ : other.radius + radius;
        return glm::distance(centre, other.centre) < least - 1e-9;
      });
    });
    return room;
  }

  static constexpr double widest = 64;  // Cells that one object is taken to cover around it, at most.

 private:
  struct Circle {
    DVec2 centre;
    double radius;
    bool peer;
  };

  template <class Visit>
  void for_each_square(DVec2 centre, double reach, const Visit& visit) const {
    const glm::ivec2 first(glm::floor((centre - reach) / square_));
    const glm::ivec2 last(glm::floor((centre + reach) / square_));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x)
        visit(uint64_t{static_cast<uint32_t>(y)} << 32 | static_cast<uint32_t>(x));
    }
  }

  double spacing_;
  double square_;
  std::unordered_map<uint64_t, std::vector<Circle>> circles_;
};

struct Dart {
  DVec2 cell{0};
  uint32_t luck = 0;  // Decides its turn, its type and its looks.
};

class Scatterer {
 public:
  Scatterer(const Map& map, const Scattering& scattering, Report& report)
      : map_(map),
        plan_(scattering),
        report_(report),
        frame_(map.frame()),
        seed_(static_cast<uint32_t>(scattering.seed ^ scattering.seed >> 32)),
        height_(map.field(Layer::height, report)),
        slope_(slope_field(map, report)),
        liquid_(map.field<LiquidFill>(Layer::liquid, report)),
        taken_(scattering.spacing) {}

  std::vector<Object> run() {
    const Extents support = plan_.weight->support();
    const Extent reach = hull_of(support).within(Extent::of(map_.cells()));
    if (reach.empty()) return {};
    take_old_objects(reach);
    // Four darts to each square of the spacing leave few gaps that another would fit.
    const double pitch = plan_.spacing / 2;
    const glm::ivec2 counts(DVec2(map_.cells().width, map_.cells().height) / (pitch * block_darts) + 1.0);
    const std::vector<glm::ivec2> blocks = blocks_reached(support, pitch * block_darts, counts);
    for (size_t i = 0; i < blocks.size(); ++i) {
      throw_darts(darts_in(blocks[i], pitch, reach));
      if (i > 0) report_.progress("Scattering", static_cast<double>(i) / static_cast<double>(blocks.size()));
    }
    return std::move(objects_);
  }

 private:
  static constexpr int block_darts = 64;  // A side.

  void take_old_objects(const Extent& reach) {
    Extent near;
    for (const Motion& copy : plan_.copies) near.add(frame_.motion().then(copy).then(frame_.motion().inverse())(reach));
    near = near.grown(TakenGround::widest);
    for (const Object& object : map_.objects_in(near, report_)) {
      const auto is_peer = [&](const ObjectType& type) { return type.model.name == object.name; };
      taken_.take(frame_.to_cell(object.place()), object.radius, std::ranges::any_of(plan_.types, is_peer));
    }
  }

  [[nodiscard]] const ObjectType& type_of(const Dart& dart) const {
    return plan_.types[hash(static_cast<int>(dart.luck), 0) % plan_.types.size()];
  }

  // One at a random place in each square of a fine lattice, in a random order.
  [[nodiscard]] std::vector<Dart> darts_in(glm::ivec2 block, double pitch, const Extent& reach) const {
    std::vector<Dart> darts;
    PointList places;
    for (int i = 0; i < block_darts * block_darts; ++i) {
      const glm::ivec2 square = block * block_darts + glm::ivec2(i % block_darts, i / block_darts);
      const DVec2 within(hash01(square.x, square.y, seed_), hash01(square.x, square.y, seed_ + 1));
      Dart dart{(DVec2(square) + within) * pitch, hash(square.x, square.y, seed_ + 2)};
      if (const double snap = type_of(dart).snap; snap > 0) dart.cell = glm::round(dart.cell / snap) * snap;
      if (!reach.contains(dart.cell)) continue;
      darts.push_back(dart);
      places.add(dart.cell);
    }
    const std::vector<double> weights = plan_.weight->values(places);
    std::vector<Dart> wanted;
    for (size_t i = 0; i < darts.size(); ++i) {
      if (weights[i] >= half_weight) wanted.push_back(darts[i]);
    }
    std::ranges::stable_sort(wanted, {}, &Dart::luck);
    return wanted;
  }

  // The height of the ground at each place, or NaN where nothing can stand.
  [[nodiscard]] std::vector<double> footing(const Points& places) const {
    constexpr double freeboard = 0.05;  // Cells between the water and the lowest root.
    std::vector<double> heights = height_->values(places);
    const std::vector<double> slopes = slope_->values(places);
    const std::vector<LiquidFill> fills = liquid_->values(places);
    for (size_t i = 0; i < heights.size(); ++i) {
      const bool is_wet = fills[i].kind != LiquidKind::none && fills[i].level > heights[i] - freeboard;
      if (is_wet || slopes[i] > plan_.steepest) heights[i] = no_number;
    }
    const auto forbid_where_not = [&](Layer layer, DVec2 offset, const std::vector<double>& wanted) {
      const std::vector<double> found =
          map_.field(layer, report_)->values(moved_points(places, Motion::shifting(offset)));
      for (size_t i = 0; i < heights.size(); ++i)
        heights[i] = std::abs(found[i] - wanted[i]) > 0 ? no_number : heights[i];
    };
    const std::vector<double> zeros(places.size());
    for (const Layer layer : {Layer::hole, Layer::ramp}) {
      if (map_.holds(layer)) forbid_where_not(layer, DVec2(0), zeros);
    }
    if (map_.holds(Layer::cliff)) {
      const std::vector<double> levels = map_.field(Layer::cliff, report_)->values(places);
      for (const DVec2 corner : {DVec2(-1, -1), DVec2(1, -1), DVec2(-1, 1), DVec2(1, 1)})
        forbid_where_not(Layer::cliff, corner * 0.99, levels);
    }
    return heights;
  }

  [[nodiscard]] Object object_of(const Dart& dart) const {
    const ObjectType& type = type_of(dart);
    const auto luck = static_cast<int>(dart.luck);
    Object object = type.model;
    const DVec2 place = frame_.to_world(dart.cell);
    object.id.clear();
    object.bounds.reset();
    object.position = {place.x, place.y, 0};
    if (type.turns) object.yaw = std::floor(360 * hash01(luck, 1));
    object.scale = std::round(std::lerp(type.least_scale, type.most_scale, hash01(luck, 2)) * 64) / 64;
    return object;
  }

  void throw_darts(const std::vector<Dart>& darts) {
    // For each copy: where the darts land, and on what.
    std::vector<PointList> places(plan_.copies.size());
    std::vector<std::vector<double>> heights;
    for (size_t copy = 0; copy < places.size(); ++copy) {
      for (const Dart& dart : darts) places[copy].add(frame_.to_cell(plan_.copies[copy](frame_.to_world(dart.cell))));
      heights.push_back(footing(places[copy]));
    }
    std::vector<size_t> standing;
    for (size_t i = 0; i < darts.size(); ++i) {
      const double radius = type_of(darts[i]).model.radius;
      const auto cell_of = [&](size_t copy) { return Points(places[copy])[i]; };
      standing.clear();
      bool crowds_its_twin = false;
      for (size_t copy = 0; copy < places.size(); ++copy) {
        crowds_its_twin = crowds_its_twin || (copy > 0 && glm::distance(cell_of(copy), cell_of(0)) < plan_.spacing);
        if (has_value(heights[copy][i]) && taken_.has_room(cell_of(copy), radius)) standing.push_back(copy);
      }
      if (crowds_its_twin || standing.empty() || standing[0] != 0) continue;
      for (const size_t copy : standing) {
        Object& object = objects_.emplace_back(moved(object_of(darts[i]), plan_.copies[copy]));
        object.position[2] = heights[copy][i] * frame_.cell_size;
        if (!type_of(darts[i]).turns) object.yaw = type_of(darts[i]).model.yaw;
        taken_.take(cell_of(copy), radius, true);
      }
    }
    if (objects_.size() > max_objects)
      fail(ErrorCode::limit, "that would pass the limit of {} objects; choose a wider spacing", max_objects);
  }

  const Map& map_;
  const Scattering& plan_;
  Report& report_;
  GridFrame frame_;
  uint32_t seed_;
  FieldRef height_;
  FieldRef slope_;
  FieldRefOf<LiquidFill> liquid_;
  TakenGround taken_;
  std::vector<Object> objects_;
};

}  // namespace

std::vector<Object> scattered(const Map& map, const Scattering& scattering, Report& report) {
  return Scatterer(map, scattering, report).run();
}

}  // namespace orogen
