// Mines, shops and creeps of a few plain solids.
#include "art/art.h"
#include "core/once.h"

namespace orogen::art {
namespace {

class FigureMesh {
 public:
  // A prism or cone with flat faces, standing on `foot`. Its top is `taper` times as wide, and moved by `lean`.
  void solid(const Vec3& foot, const Vec3& half_size, int faces, float taper, uint32_t color, Vec2 lean = Vec2(0)) {
    const auto rim = [&](int i, bool is_top) {
      const float angle = (static_cast<float>(i) + 0.5F) * 2 * pi / static_cast<float>(faces);
      const Vec2 out =
          Vec2(std::cos(angle), std::sin(angle)) / std::cos(pi / static_cast<float>(faces)) * Vec2(half_size);
      return foot + (is_top ? Vec3(out * taper + lean, half_size.z * 2) : Vec3(out, 0));
    };
    for (int i = 0; i < faces; ++i) {
      facet({rim(i, false), rim(i + 1, false), rim(i, true)}, color);
      if (taper == 0) continue;
      facet({rim(i + 1, false), rim(i + 1, true), rim(i, true)}, color);
      facet({rim(i, true), rim(i + 1, true), foot + Vec3(lean, half_size.z * 2)}, color);
    }
  }

  ModelRef finish(const std::string& name) {
    static const MaterialRef material = std::make_shared<Material>(Material{
        .name = "built-in/figures", .shading = Stages{{Stage{.color = {ColorSource::Kind::vertex}, .sunlit = true}}}});
    const Part whole{material, {0, static_cast<uint32_t>(mesh_.indices.size())}};
    return make_model("built-in/" + name, std::move(mesh_), {whole});
  }

 private:
  void facet(const std::array<Vec3, 3>& points, uint32_t color) {
    for (const Vec3& point : points) {
      mesh_.indices.push_back(mesh_.positions.size());
      mesh_.positions.push_back(point);
      mesh_.normals.push_back(normalize_or(glm::cross(points[1] - points[0], points[2] - points[0]), {0, 0, 1}));
      mesh_.colors.push_back(to_rgba({rgb(color), 1}));
    }
  }

  Mesh mesh_;
};

constexpr uint32_t timber = 0x6B4A2B;
constexpr uint32_t doorway = 0x17120E;

ModelRef build_mine() {
  FigureMesh mine;
  mine.solid({-0.1F, 0, -0.2F}, {0.52F, 0.6F, 0.46F}, 7, 0.42F, 0x8A8378, {-0.06F, 0.04F});
  mine.solid({-0.05F, 0.42F, -0.2F}, {0.3F, 0.28F, 0.3F}, 5, 0.4F, 0x776F66);
  mine.solid({0, -0.45F, -0.2F}, {0.28F, 0.25F, 0.26F}, 5, 0.45F, 0x7E776C);
  mine.solid({0.33F, 0, -0.1F}, {0.14F, 0.17F, 0.23F}, 4, 1, doorway);
  for (const float side : {-0.2F, 0.2F}) mine.solid({0.47F, side, -0.1F}, {0.04F, 0.04F, 0.24F}, 4, 1, timber);
  mine.solid({0.34F, 0, 0.36F}, {0.19F, 0.28F, 0.035F}, 4, 1, timber);
  for (const Vec3& foot : {Vec3(-0.15F, 0.04F, 0.68F), Vec3(-0.05F, 0.42F, 0.36F), Vec3(0, -0.45F, 0.28F),
                           Vec3(0.5F, 0.42F, -0.03F), Vec3(0.52F, -0.38F, -0.03F)})
    mine.solid(foot, {0.12F, 0.12F, 0.09F}, 5, 0.35F, 0xFFCB2E);
  return mine.finish("mine");
}

ModelRef build_house() {
  FigureMesh house;
  house.solid({0, 0, -0.2F}, {0.4F, 0.48F, 0.32F}, 4, 1, 0xDDD0B4);
  for (const Vec2 post : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)})
    house.solid({post * Vec2(0.39F, 0.47F), -0.2F}, {0.04F, 0.04F, 0.32F}, 4, 1, timber);
  house.solid({0.39F, 0, -0.1F}, {0.03F, 0.11F, 0.21F}, 4, 1, doorway);
  house.solid({-0.15F, 0.28F, 0.5F}, {0.06F, 0.06F, 0.24F}, 4, 1, 0x77706A);
  return house.finish("house");
}

ModelRef build_roof() {
  FigureMesh roof;
  roof.solid({0, 0, 0.42F}, {0.5F, 0.58F, 0.24F}, 4, 0.12F, 0xFFFFFF);
  return roof.finish("roof");
}

ModelRef build_creep() {
  FigureMesh creep;
  for (const float side : {-1.0F, 1.0F}) {
    creep.solid({0, 0.13F * side, -0.05F}, {0.08F, 0.07F, 0.2F}, 4, 1.2F, 0x707070);
    creep.solid({0.14F, 0.33F * side, 0.3F}, {0.07F, 0.06F, 0.22F}, 4, 1.2F, 0xD0D0D0, {-0.09F, -0.06F * side});
    creep.solid({0.12F, 0.09F * side, 0.92F}, {0.03F, 0.03F, 0.08F}, 4, 0, 0xFFFFFF, {0, 0.08F * side});
  }
  creep.solid({0, 0, 0.33F}, {0.13F, 0.18F, 0.22F}, 6, 1.4F, 0xE0E0E0, {0.05F, 0});
  creep.solid({0.13F, 0, 0.74F}, {0.12F, 0.11F, 0.1F}, 6, 0.75F, 0xFFFFFF);
  return creep.finish("creep");
}

}  // namespace

ModelRef figure_model(Figure kind) {
  static Once<Figure, ModelRef> models;
  constexpr std::array builders{build_mine, build_house, build_roof, build_creep};
  return models.get(kind, builders.at(static_cast<size_t>(kind)));
}

}  // namespace orogen::art
