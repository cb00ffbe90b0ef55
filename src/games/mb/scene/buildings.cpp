#include "games/mb/scene/buildings.h"

namespace orogen::mb {
namespace {

constexpr float foundation = -1.2F;
constexpr Vec3 stone{0.72F, 0.69F, 0.63F};
constexpr Vec3 plaster{0.90F, 0.85F, 0.74F};
constexpr Vec3 terracotta{0.66F, 0.27F, 0.17F};
constexpr Vec3 slate{0.27F, 0.33F, 0.44F};
constexpr Vec3 thatch{0.60F, 0.45F, 0.23F};

Vec2 heading(float radians) { return {std::cos(radians), std::sin(radians)}; }

class Mason {
 public:
  // Convex, and counter-clockwise from outside.
  void face(const std::vector<Vec3>& corners, const Vec3& color) {
    const auto first = static_cast<uint32_t>(mesh_.positions.size());
    const Vec3 normal = normalize_or(glm::cross(corners[1] - corners[0], corners.back() - corners[0]), {0, 0, 1});
    for (const Vec3& corner : corners) {
      mesh_.positions.push_back(corner);
      mesh_.normals.push_back(normal);
      mesh_.colors.push_back(to_rgba({color * (corner.z <= foundation ? 0.55F : 1.0F), 1}));
    }
    for (uint32_t i = 2; i < corners.size(); ++i)
      mesh_.indices.insert(mesh_.indices.end(), {first, first + i - 1, first + i});
  }

  void prism(const std::vector<Vec2>& outline, float bottom, float top, const Vec3& color) {
    std::vector<Vec3> lid;
    for (size_t i = 0; i < outline.size(); ++i) {
      const Vec2 next = outline[(i + 1) % outline.size()];
      face({{outline[i], bottom}, {next, bottom}, {next, top}, {outline[i], top}}, color);
      lid.emplace_back(outline[i], top);
    }
    face(lid, color);
  }

  void wall(Vec2 from, Vec2 to, float thickness, float top, const Vec3& color) {
    const Vec2 side = glm::normalize(Vec2(from.y - to.y, to.x - from.x)) * thickness / 2.0F;
    prism({from - side, to - side, to + side, from + side}, foundation, top, color);
  }

  void house(Vec2 at, float radians, float size, float height, const Vec3& walls, const Vec3& roof) {
    const Vec2 along = heading(radians) * size;
    wall(at - along, at + along, 1.3F * size, height, walls);
    const Vec3 ridge(0, 0, 0.75F * size);
    for (const float way : {1.0F, -1.0F}) {
      const Vec3 end(along * way, 0);
      const Vec3 side = Vec3(-end.y, end.x, 0) * 0.65F;
      const Vec3 eaves(at, height);
      face({eaves + end - side, eaves + end + side, eaves + end + ridge}, walls);
      face({eaves + 1.12F * (end + side), eaves + 1.12F * (side - end), eaves - 1.12F * end + ridge,
            eaves + 1.12F * end + ridge},
           roof);
    }
  }

  void tower(Vec2 at, float radius, float height, const Vec3& roof) {
    constexpr int sides = 6;
    const auto corner = [&](int i, float reach) { return at + heading(2 * pi * i / sides) * radius * reach; };
    std::vector<Vec2> outline;
    for (int i = 0; i < sides; ++i) {
      outline.push_back(corner(i, 1));
      face({{corner(i, 1.25F), height}, {corner(i + 1, 1.25F), height}, {at, height + 2 * radius}}, roof);
    }
    prism(outline, foundation, height, stone);
  }

  void ring_wall(int sides, float radius, float height, const Vec3& roof) {
    for (int i = 0; i < sides; ++i) {
      const Vec2 corner = heading(2 * pi * i / sides) * radius;
      wall(corner, heading(2 * pi * (i + 1) / sides) * radius, 0.18F, height, stone);
      tower(corner, 0.25F, 1.5F * height, roof);
    }
  }

  // On a sunflower's spiral, which spaces them evenly without rows.
  void houses(int first, int last, float spacing, int variation, const Vec3& roof) {
    for (int i = first; i <= last; ++i) {
      const float angle = 2.39996F * i;
      house(heading(angle) * spacing * std::sqrt(static_cast<float>(i)), angle + 1.5F * hash01(i, variation, 1),
            0.22F + 0.08F * hash01(i, variation, 2), 0.3F + 0.2F * hash01(i, variation, 3), plaster,
            roof * (0.8F + 0.4F * hash01(i, variation, 4)));
    }
  }

  ModelRef finish(const std::string& name) {
    Stage stage;
    stage.color.kind = ColorSource::Kind::vertex;
    stage.sunlit = true;
    const Part part{std::make_shared<const Material>(Material{name, Stages{{stage}}}),
                    {0, static_cast<uint32_t>(mesh_.indices.size())}};
    return make_model(name, std::move(mesh_), {part});
  }

 private:
  Mesh mesh_;
};

}  // namespace

ModelRef settlement_model(int rank, int variation) {
  Mason mason;
  if (rank == 1) {
    mason.houses(1, 6 + variation, 0.46F, variation, thatch);
    return mason.finish("village");
  }
  mason.house({0, 0}, 0, 0.42F, 1.15F, stone, slate);
  mason.tower({0.42F, 0.25F}, 0.22F, 1.7F, slate);
  if (rank == 2) {
    mason.ring_wall(4 + variation % 2, 1.15F, 0.6F, slate);
    return mason.finish("castle");
  }
  mason.ring_wall(7 + variation, 2.5F, 0.6F, terracotta);
  mason.houses(4, 24, 0.385F, variation, terracotta);
  return mason.finish("town");
}

ModelRef bridge_model() {
  constexpr int segments = 10;
  constexpr float half_width = 0.42F;
  const auto deck = [](float x) { return 0.42F * (1 - x * x); };
  const auto vault = [](float x) {
    return std::abs(x) < 0.7F ? 0.32F * std::sqrt(1 - x * x / 0.36F + 1e-4F) : foundation;
  };
  Mason mason;
  for (int i = 0; i < segments; ++i) {
    for (const float way : {1.0F, -1.0F}) {
      // The second half is the first, turned half round.
      const float a = 2.0F * i / segments - 1;
      const float b = 2.0F * (i + 1) / segments - 1;
      const auto strip = [&](float y0, float z0a, float z0b, float y1, float z1a, float z1b, const Vec3& color) {
        mason.face(
            {{a * way, y0 * way, z0a}, {b * way, y0 * way, z0b}, {b * way, y1 * way, z1b}, {a * way, y1 * way, z1a}},
            color);
      };
      const float inner = 0.1F - half_width;
      const float rail_a = deck(a) + 0.12F;
      const float rail_b = deck(b) + 0.12F;
      strip(-half_width, vault(a), vault(b), -half_width, rail_a, rail_b, stone);
      strip(-half_width, rail_a, rail_b, inner, rail_a, rail_b, stone);
      strip(inner, rail_a, rail_b, inner, deck(a), deck(b), stone);
      strip(inner, deck(a), deck(b), 0, deck(a), deck(b), {0.58F, 0.50F, 0.40F});
    }
  }
  return mason.finish("bridge");
}

}  // namespace orogen::mb
