#include "games/wc3/create/woods.h"

#include "games/wc3/edit/object_types.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/melee/survey.h"

namespace orogen::wc3 {
namespace {

class Forester {
 public:
  Forester(const Version& draft, const Ground& ground, const Settlement& settlement, uint32_t seed)
      : draft_(draft),
        ground_(ground),
        land_(ground.land),
        settlement_(settlement),
        seed_(seed),
        trees_(placements_of(draft, List::doodads)),
        serial_(static_cast<int>(draft.next_serials[0])) {}

  Placements plant() {
    constexpr float most_trees = 7600;  // The classic editor refuses many more.
    std::vector<glm::ivec2> sites;
    for_each_cell(land_.cells(), [&](glm::ivec2 at) {
      if (is_wooded(at) && is_free(at)) sites.push_back(at);
    });
    const float density = std::min(0.42F, most_trees / std::max<size_t>(sites.size(), 1));
    for (const glm::ivec2 at : sites) {
      if (bases_near(at, base_reach + 1) == 0) plant_by_chance(at, density);
    }
    if (!sites.empty() && !draft_.is_laid_out) plant_base_woods();
    return std::move(trees_);
  }

 private:
  [[nodiscard]] bool is_wooded(glm::ivec2 at) const { return (draft_.plan.at(at) & plan_bit::wooded) != 0; }

  // Not what was painted as a road, a beach or a bare field.
  [[nodiscard]] bool is_soil(glm::ivec2 at) const {
    const Tile& tile = ground_.tile(at);
    const std::vector<std::string>& usual = ground_.tileset().tile_of_class;
    return is_wooded(at) ||
           std::ranges::any_of(std::array{SurfaceClass::grass, SurfaceClass::steppe, SurfaceClass::snow},
                               [&](SurfaceClass kind) { return tile.id == usual[static_cast<size_t>(kind)]; });
  }

  [[nodiscard]] bool is_free(glm::ivec2 at) const {
    if (!land_.has_cell(at) || !land_.has_cell(at - 1)) return false;
    if (settlement_.keep_clear[land_.terrain().index(at.x, at.y)] != 0) return false;
    const auto is_level = [&](glm::ivec2 step) { return land_.kind(at - step) == CellKind::level; };
    return ground_.depth(at) <= -16 * land_.corner(at).has_water() && land_.normal(at).z > 0.7F &&
           std::ranges::all_of(cell_corners, is_level);
  }

  [[nodiscard]] ptrdiff_t bases_near(glm::ivec2 at, double reach) const {
    return std::ranges::count_if(settlement_.bases,
                                 [&](const Base& base) { return glm::length(DVec2(at - base.start)) <= reach; });
  }

  void add(Vec2 point, glm::ivec2 luck) {
    trees_.placed.push_back({.id = ground_.tileset().tree,
                             .variation = static_cast<int>((hash(luck.x, luck.y, seed_ + 2) >> 2) % stock_variations),
                             .position = {land_.terrain().to_world(point), land_.height_at(point)},
                             .angle = facing_south,
                             .scale = Vec3(0.8F + 0.4F * hash01(luck.x, luck.y, seed_ + 3)),
                             .serial = serial_++});
  }

  // A corner has the luck of the first of its copies.
  void plant_by_chance(glm::ivec2 at, float density) {
    glm::ivec2 first = at;
    Motion to_first;
    for (const Motion& copy : draft_.symmetry) {
      const glm::ivec2 twin = glm::round(copy(DVec2(at)));
      if (std::pair(twin.y, twin.x) < std::pair(first.y, first.x)) std::tie(first, to_first) = std::pair(twin, copy);
    }
    if (hash01(first.x, first.y, seed_ + 1) > density * (1 + 0.9F * value_noise(Vec2(first) / 4.0F, seed_))) return;
    const auto stays = [&](const Motion& copy) { return copy(DVec2(at)) == DVec2(at); };
    const uint32_t bits = std::ranges::count_if(draft_.symmetry, stays) > 1 ? 0 : hash(first.x, first.y, seed_ + 2);
    const DVec2 shift = DVec2(bits & 1, bits >> 1 & 1) / 2.0;  // Trees snap to half cells.
    add(DVec2(at) - to_first.inverse().direction(shift), first);
  }

  // Behind the mine, and on forest ground where there is some.
  void plant_base_woods() {
    constexpr int reach = static_cast<int>(base_reach);
    size_t count = 80;
    std::vector<std::vector<glm::ivec2>> woods;
    for (const Base& base : settlement_.bases) {
      std::vector<glm::ivec2>& wood = woods.emplace_back();
      for_each_point(base.start - reach, base.start + reach, [&](glm::ivec2 at) {
        const bool is_own = glm::length(DVec2(at - base.start)) < base_reach && bases_near(at, base_reach) == 1;
        if (is_own && glm::length(DVec2(at - base.mine)) > 3 && is_free(at) && is_soil(at)) wood.push_back(at);
      });
      const Motion back = base.copy.inverse();
      std::ranges::sort(wood, {}, [&](glm::ivec2 at) {
        const DVec2 original = back(DVec2(at));
        return std::tuple(glm::length(DVec2(at - base.mine)) + (is_wooded(at) ? 0 : 6), original.x, original.y);
      });
      count = std::min(count, wood.size());
    }
    for (const std::vector<glm::ivec2>& wood : woods) {
      for (const glm::ivec2 at : std::span(wood).first(count)) add(at, at);
    }
  }

  const Version& draft_;
  const Ground& ground_;
  const Landform& land_;
  const Settlement& settlement_;
  uint32_t seed_;
  Placements trees_;
  int serial_;
};

}  // namespace

Placements with_default_trees(const Version& draft, const Ground& ground, const Settlement& settlement, uint32_t seed) {
  return Forester(draft, ground, settlement, seed).plant();
}

}  // namespace orogen::wc3
