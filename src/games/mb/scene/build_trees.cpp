#include "art/art.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"

namespace orogen::mb {
namespace {

constexpr double most_trees = 9000;
constexpr double area_per_tree = 1.1;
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

void add_trees(const Ground& ground, std::span<const Party> parties, Region& region) {
  const WorldMesh& mesh = ground.mesh();
  const auto area_of = [&](const Triangle& triangle) {
    return has_trees(triangle.code) ? std::abs(mesh.area_vector(triangle.corners).z) / 2 : 0;
  };
  double wooded = 0;
  for (const Triangle& triangle : ground.triangles()) wooded += area_of(triangle);
  // Vast forests get fewer and larger trees.
  const double spacing = std::max(area_per_tree, wooded / most_trees);
  const float height = tree_height * static_cast<float>(std::min(std::pow(spacing / area_per_tree, 0.35), 2.5));

  double owed = 0;
  int serial = 0;
  for (const Triangle& triangle : ground.triangles()) {
    owed += area_of(triangle) / spacing;
    while (serial + 1 <= owed) {
      const auto random = [&, tree = serial++](int draw) { return hash01(tree, draw); };
      DVec2 t(random(0), random(1));
      if (t.x + t.y > 1) t = 1.0 - t;
      const auto corner = [&](int i) { return mesh.vertices[triangle.corners[i]]; };
      const DVec3 foot = corner(0) + (corner(1) - corner(0)) * t.x + (corner(2) - corner(0)) * t.y;
      const auto in_the_way = [&](const Party& party) {
        const DVec2 apart = party.position - DVec2(foot);
        return glm::dot(apart, apart) < (party.rank() == 3 ? 14 : 5) && party.rank() > 0;
      };
      if (std::ranges::any_of(parties, in_the_way)) continue;
      const Vec3 tint =
          (triangle.code == steppe_forest ? Vec3(1.25F, 1.08F, 0.75F) : Vec3(1)) * (0.85F + 0.3F * random(2));
      region.instances.push_back({art::tree_model(tree_for(triangle.code, Vec2(foot), random(3)), serial % 3),
                                  placed(foot, 2 * pi * random(4), Vec3(height * (0.75F + 0.5F * random(5)))),
                                  Role::prop, tint});
    }
  }
}

}  // namespace orogen::mb
