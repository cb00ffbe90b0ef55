// Small scenes made of plain quads.
#pragma once

#include "scene/scene.h"

namespace orogen::test {

inline MaterialRef plain_material(std::string name, const Vec3& color, bool sunlit = false) {
  const Stage stage{.color = {.scale = color}, .sunlit = sunlit};
  return std::make_shared<const Material>(Material{std::move(name), Stages{{stage}}});
}

// Its own look is half-transparent magenta.
inline MaterialRef liquid_material(std::string name, LiquidKind kind = LiquidKind::water) {
  const Stage stage{
      .color = {.scale = {1, 0, 1}}, .alpha = {.scale = 0.5F}, .blend = blend_alpha, .depth_write = false};
  return std::make_shared<const Material>(Material{.name = std::move(name),
                                                   .shading = Stages{{stage}},
                                                   .sort = sort_blended,
                                                   .sides = Sides::both,
                                                   .liquid = Liquid{kind}});
}

class Shapes {
 public:
  // Its front faces cross(a, b).
  Part& quad(const MaterialRef& material, const Vec3& corner, const Vec3& a, const Vec3& b) {
    const auto first = static_cast<uint32_t>(mesh_.positions.size());
    for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
      mesh_.positions.push_back(corner + a * uv.x + b * uv.y);
      mesh_.normals.push_back(glm::normalize(glm::cross(a, b)));
      mesh_.uv_sets[0].push_back(uv);
    }
    parts_.push_back({material, {static_cast<uint32_t>(mesh_.indices.size()), 6}});
    mesh_.indices.insert(mesh_.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    return parts_.back();
  }
  Part& floor(const MaterialRef& material, const Vec3& corner, Vec2 size) {
    return quad(material, corner, {size.x, 0, 0}, {0, size.y, 0});
  }
  // Seen from inside.
  void room(const MaterialRef& material, const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 a(0);
      Vec3 b(0);
      a[(axis + 1) % 3] = box.size()[(axis + 1) % 3];
      b[(axis + 2) % 3] = box.size()[(axis + 2) % 3];
      quad(material, box.min, a, b);
      quad(material, box.max, -b, -a);
    }
  }

  [[nodiscard]] ModelRef model() const { return make_model("shapes", mesh_, parts_); }
  [[nodiscard]] RegionRef region(std::vector<Light> lights = {}) const {
    return std::make_shared<const Region>(Region{{Instance{model()}}, std::move(lights)});
  }

 private:
  Mesh mesh_{.uv_sets = {{}}};
  std::vector<Part> parts_;
};

}  // namespace orogen::test
