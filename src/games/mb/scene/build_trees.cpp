#include "art/art.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"

namespace orogen::mb {
namespace {

constexpr float tree_height = 1.7F;

art::Tree tree_for(int32_t code, Vec2 position, float chance) {
  switch (code) {
    case mountain_forest: return art::Tree::conifer;
    case snow_forest: return art::Tree::snowy_conifer;
    case desert_forest: return art::Tree::palm;
    case steppe_forest: return chance < 0.08F ? art::Tree::dead : art::Tree::broadleaf;
    default:
      return value_noise(position / 14.0F) + chance > 0.95F ? art::Tree::conifer : art::Tree::broadleaf;  // In stands.
  }
}

}  // namespace

void add_trees(const Ground& ground, const Layout& layout, const Numbers& triangles, double thinning,
               std::span<const Party> parties, Region& region) {
  const double area = layout.area_per_tree * thinning;
  const float height = tree_height * static_cast<float>(std::min(std::pow(area / least_area_per_tree, 0.35), 2.5));
  for (const uint32_t triangle : triangles) {
    const int32_t code = ground.code(triangle);
    if (!has_trees(code)) continue;
    // A tree is known by a serial number, which decides all about it. A new forest's start anywhere.
    const bool is_old = triangle < layout.trees_before.size() && layout.trees_before[triangle] >= 0;
    const double before = is_old ? layout.trees_before[triangle] : hash(static_cast<int>(triangle), 0) / 256.0;
    const double after = before + wooded_area(ground, triangle) / area;
    const auto [a, b, c] = ground.points(triangle);
    for (int tree = static_cast<int>(before); tree + 1 <= after; ++tree) {
      const auto random = [&](int draw) { return hash01(tree, draw); };
      DVec2 t(random(0), random(1));
      if (t.x + t.y > 1) t = 1.0 - t;
      const DVec3 foot = a + (b - a) * t.x + (c - a) * t.y;
      const auto in_the_way = [&](const Party& party) {
        const DVec2 apart = party.position - DVec2(foot);
        return glm::dot(apart, apart) < (party.rank() == 3 ? 14 : 5) && party.rank() > 0;
      };
      if (std::ranges::any_of(parties, in_the_way)) continue;
      const Vec3 tint = (code == steppe_forest ? Vec3(1.25F, 1.08F, 0.75F) : Vec3(1)) * (0.85F + 0.3F * random(2));
      region.instances.push_back({art::tree_model(tree_for(code, Vec2(foot), random(3)), (tree + 1) % 3),
                                  placed(foot, 2 * pi * random(4), Vec3(height * (0.75F + 0.5F * random(5)))),
                                  Role::prop, tint});
    }
  }
}

}  // namespace orogen::mb
