// Trees and boulders of a few dozen triangles. Foliage takes the normals of its crown, so that it is lit as one mass.
#include <fmt/format.h>

#include "art/art.h"
#include "art/field.h"
#include "art/foliage.h"
#include "core/once.h"

namespace orogen::art {
namespace {

constexpr Vec3 up(0, 0, 1);

class TreeMesh {
 public:
  explicit TreeMesh(uint32_t seed) : random(seed) { mesh.uv_sets.resize(1); }

  uint32_t vertex(const Vec3& position, const Vec3& normal, Vec2 uv, float light) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(glm::normalize(normal));
    mesh.uv_sets[0].push_back(uv);
    mesh.colors.push_back(to_rgba({Vec3(light), 1}));
    return mesh.positions.size() - 1;
  }
  void triangle(uint32_t a, uint32_t b, uint32_t c) { mesh.indices.insert(mesh.indices.end(), {a, b, c}); }
  void quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
  }

  // Trunks start under the ground, so that they do not float on a slope.
  void trunk(const Vec3& from, const Vec3& to, float from_radius, float to_radius) {
    constexpr uint32_t faces = 4;
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (uint32_t i = 0; i < faces; ++i) {
      const Vec3 out(Random::heading(2 * pi * i / faces), 0);
      const float u = i % 2 == 0 ? 0.91F : 0.99F;
      vertex(from + out * from_radius, out, {u, 1}, 0.9F);
      vertex(to + out * to_radius, out, {u, 0}, 0.75F);
      const uint32_t next = first + (i + 1) % faces * 2;
      quad(first + i * 2, next, next + 1, first + i * 2 + 1);
    }
  }

  Random random;
  Mesh mesh;
};

Vec2 foliage_uv(float u, float v) { return {0.01F + u * (foliage_width - 0.02F), v}; }

void grow_conifer(TreeMesh& tree) {
  constexpr int tiers = 5;
  constexpr int faces = 6;
  const float girth = tree.random.between(0.27F, 0.32F);
  tree.trunk({0, 0, -0.1F}, {0, 0, 0.4F}, 0.045F, 0.025F);
  for (int tier = tiers; tier-- > 0;) {  // From the top, which hides most.
    const float t = static_cast<float>(tier) / (tiers - 1);
    const float radius = girth * (1 - 0.68F * t);
    const Vec3 apex(tree.random.direction() * 0.012F, 0.5F + 0.5F * t);
    const float turn = tree.random.between(0, pi);
    std::array<Vec3, faces> rim{};
    for (int i = 0; i < faces; ++i) {
      const float reach = radius * tree.random.between(0.9F, 1.15F);
      rim[i] = {Random::heading(turn + 2 * pi * i / faces) * reach,
                0.08F + 0.62F * t + tree.random.between(-0.02F, 0.02F)};
    }
    const auto normal = [](const Vec3& point) { return Vec3(glm::normalize(Vec2(point)), 0.75F); };
    for (int i = 0; i < faces; ++i) {
      const Vec3& next = rim[(i + 1) % faces];
      const float u = i % 2 * 0.5F;
      const uint32_t top =
          tree.vertex(apex, normal(rim[i] + next), foliage_uv(u + 0.25F, 0), tier == tiers - 1 ? 1 : 0.55F);
      tree.vertex(rim[i], normal(rim[i]), foliage_uv(u, 1), 0.85F + 0.15F * t);
      tree.vertex(next, normal(next), foliage_uv(u + 0.5F, 1), 0.85F + 0.15F * t);
      tree.triangle(top, top + 1, top + 2);
    }
  }
}

// From afar a tree is a few solid cones, which are several times quicker to draw. Each is the height of its tip, and
// the radius and height of its rim.
void grow_solid(TreeMesh& tree, const std::array<Vec3, 3>& cones, Vec2 top_uv, Vec2 bottom_uv, float top_light,
                float rim_light) {
  constexpr uint32_t faces = 5;
  const float turn = tree.random.between(0, pi);
  for (size_t cone = 0; cone < cones.size(); ++cone) {
    const Vec2 rim(cones[cone].y, cones[cone].z);
    const bool hangs = cones[cone].x < rim.y;
    const uint32_t top = tree.vertex(up * cones[cone].x, hangs ? -up : up, top_uv, cone == 0 ? 1 : top_light);
    for (uint32_t i = 0; i < faces; ++i) {
      const Vec2 out = Random::heading(turn + (i + (cone == 0 ? 0.5F : 0)) * 2 * pi / faces);
      tree.vertex({out * rim.x, rim.y}, {out, 1.15F}, bottom_uv + Vec2(i % 2 * 0.25F, 0), rim_light);
      const uint32_t next = top + 1 + (i + 1) % faces;
      tree.triangle(top, hangs ? next : top + 1 + i, hangs ? top + 1 + i : next);
    }
  }
}

// Sprays of leaves over a dome, each turned a little from facing straight out.
void grow_crown(TreeMesh& tree, const Vec3& centre, const Vec3& radii, int sprays, float size) {
  for (int spray = 0; spray < sprays; ++spray) {
    const float rise = 1 - 1.55F * (spray + 0.3F) / sprays;
    const Vec3 out(Random::heading(spray * 2.4F + tree.random.unit()) * std::sqrt(1 - rise * rise), rise);
    const Vec3 middle = centre + out * radii * tree.random.between(0.7F, 1.1F);
    const Vec3 facing = glm::normalize(out + Vec3(tree.random.direction() * 0.45F, 0.2F));
    const Vec3 right = normalize_or(glm::cross(up, facing), {1, 0, 0});
    const Vec3 top = glm::cross(facing, right);
    const float shade = tree.random.between(0.88F, 1.05F);
    const auto first = static_cast<uint32_t>(tree.mesh.positions.size());
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
      const Vec3 position = middle + (right * corner.x + top * corner.y) * size;
      const Vec3 outward = glm::normalize(position - centre);
      tree.vertex(position, outward + facing * 0.4F + up * 0.35F, foliage_uv(0.5F + corner.x / 2, 0.5F - corner.y / 2),
                  shade * (0.78F + 0.25F * outward.z));
    }
    tree.quad(first, first + 1, first + 2, first + 3);
  }
}

void grow_palm(TreeMesh& tree) {
  const Vec3 head(tree.random.direction() * 0.12F, 0.85F);
  const Vec3 bend = head * Vec3(0.25F, 0.25F, 0.5F);
  tree.trunk({0, 0, -0.1F}, bend, 0.045F, 0.03F);
  tree.trunk(bend, head, 0.03F, 0.022F);
  for (int frond = 0; frond < 11; ++frond) {
    const Vec3 out(Random::heading(frond * 2.4F), 0);
    const Vec3 across = glm::cross(up, out) * 0.11F;
    const float lift = 0.45F - 0.04F * frond;
    for (int joint = 0; joint <= 3; ++joint) {
      const float t = joint / 3.0F;
      const Vec3 spine = head + out * (0.42F * t) + up * (lift * t - 0.34F * t * t);
      const uint32_t left =
          tree.vertex(spine - across, up + out * t - across * 4.0F, foliage_uv(0, t), 0.7F + 0.3F * t);
      tree.vertex(spine + across, up + out * t + across * 4.0F, foliage_uv(1, t), 0.7F + 0.3F * t);
      if (joint > 0) tree.quad(left - 2, left, left + 1, left - 1);
    }
  }
}

void grow_dead_tree(TreeMesh& tree) {
  tree.trunk({0, 0, -0.1F}, {0, 0, 0.75F}, 0.055F, 0.012F);
  for (int limb = 0; limb < 7; ++limb) {
    const Vec3 out(Random::heading(limb * 2.4F + tree.random.unit()), 0);
    const Vec3 foot = up * (0.22F + 0.055F * limb);
    const Vec3 along = glm::normalize(up + out * (1.1F - 0.15F * limb)) * 0.46F;
    const Vec3 across = glm::cross(up, out) * 0.2F;
    const uint32_t first = tree.vertex(foot - across, out + up, foliage_uv(0, 1), 0.9F);
    tree.vertex(foot + across, out + up, foliage_uv(1, 1), 0.9F);
    tree.vertex(foot + across + along, out + up, foliage_uv(1, 0), 1);
    tree.vertex(foot - across + along, out + up, foliage_uv(0, 0), 1);
    tree.quad(first, first + 1, first + 2, first + 3);
  }
}

ModelRef finish_prop(std::string name, Mesh mesh, const MaterialRef& material, bool is_plant,
                     ModelRef distant = nullptr) {
  float top = 0;
  for (const Vec3& position : mesh.positions) top = std::max(top, position.z);
  for (Vec3& position : mesh.positions) position /= top;
  const Part whole{material, {0, static_cast<uint32_t>(mesh.indices.size())}};
  return make_model(std::move(name), std::move(mesh), {whole}, std::move(distant), is_plant);
}

MaterialRef prop_material(const TextureRef& texture, bool has_holes) {
  Stage stage{.frames = {texture}, .color = {ColorSource::Kind::vertex}, .sunlit = true};
  if (has_holes) stage.alpha_test = {AlphaTest::Kind::at_least, 0.45F};
  return std::make_shared<Material>(
      Material{.name = texture->name, .shading = Stages{{stage}}, .sides = has_holes ? Sides::both : Sides::front});
}

}  // namespace

ModelRef tree_model(Tree kind, int variation) {
  static Once<Tree, std::array<MaterialRef, 2>> materials;  // With holes, and solid.
  static Once<std::pair<Tree, uint32_t>, ModelRef> models;
  const uint32_t shape = static_cast<uint32_t>(variation) % prop_variations;
  return models.get({kind, shape}, [&] {
    TreeMesh tree(shape + 1);
    switch (kind) {
      case Tree::conifer:
      case Tree::snowy_conifer: grow_conifer(tree); break;
      case Tree::palm: grow_palm(tree); break;
      case Tree::dead: grow_dead_tree(tree); break;
      case Tree::shrub: grow_crown(tree, up * 0.25F, {0.4F, 0.4F, 0.3F}, 9, 0.5F); break;
      case Tree::broadleaf:
        grow_crown(tree, up * 0.58F, {0.22F, 0.22F, 0.25F}, 20, 0.2F);
        tree.trunk({0, 0, -0.1F}, {0.02F, 0, 0.62F}, 0.055F, 0.025F);
        break;
    }
    const auto& [near, far] = materials.get(kind, [&] {
      const TextureRef texture = foliage_texture(kind);
      return std::array{prop_material(texture, true), prop_material(texture, false)};
    });
    const std::string name = fmt::format("{}-{}", near->name, shape);
    TreeMesh solid(shape + 1);
    if (kind == Tree::conifer || kind == Tree::snowy_conifer) {
      grow_solid(solid, {{{1, 0.12F, 0.64F}, {0.84F, 0.2F, 0.38F}, {0.62F, 0.27F, 0.12F}}}, {0.3F, 0.05F},
                 {0.2F, 0.72F}, 0.62F, 0.82F);
    } else if (kind == Tree::broadleaf) {
      grow_solid(solid, {{{1, 0.3F, 0.8F}, {1, 0.4F, 0.5F}, {0.12F, 0.4F, 0.5F}}}, {0.44F, 0.3F}, {0.3F, 0.6F}, 0.62F,
                 0.74F);
    }
    const ModelRef distant =
        solid.mesh.indices.empty() ? nullptr : finish_prop(name + "-far", std::move(solid.mesh), far, true);
    return finish_prop(name, std::move(tree.mesh), near, true, distant);
  });
}

ModelRef boulder_model(int variation) {
  static const MaterialRef material = prop_material(ground_texture(SurfaceClass::rock), false);
  static Once<uint32_t, ModelRef> models;
  const uint32_t shape = static_cast<uint32_t>(variation) % prop_variations;
  return models.get(shape, [&] {
    constexpr int faces = 6;
    TreeMesh rock(shape + 1);
    std::vector<Vec3> points;
    for (const Vec2 ring : {Vec2(0.85F, -0.35F), Vec2(0.95F, 0.35F), Vec2(0.5F, 0.85F)}) {
      for (int i = 0; i < faces; ++i) {
        const Vec2 out = Random::heading((i + ring.y * 0.8F + rock.random.between(-0.2F, 0.2F)) * 2 * pi / faces);
        const float radius = ring.x * rock.random.between(0.75F, 1.15F);
        points.emplace_back(out * radius * Vec2(1, 0.8F), ring.y + rock.random.between(-0.12F, 0.12F));
      }
    }
    points.push_back(up);
    const auto facet = [&](int a, int b, int c) {
      const Vec3 normal = glm::normalize(glm::cross(points[b] - points[a], points[c] - points[a]));
      const Vec3 across = normalize_or(glm::cross(up, normal), {1, 0, 0});
      for (const Vec3& point : {points[a], points[b], points[c]}) {
        const Vec2 uv(glm::dot(point, across), glm::dot(point, glm::cross(across, normal)));
        rock.mesh.indices.push_back(rock.vertex(point, normal + point * 0.6F, uv * 0.16F, 0.8F + 0.3F * point.z));
      }
    };
    for (int i = 0; i < faces * 2; ++i) {
      const int next = i / faces * faces + (i + 1) % faces;
      facet(i, next, i + faces);
      facet(next, next + faces, i + faces);
      if (i >= faces) facet(i + faces, next + faces, faces * 3);
    }
    return finish_prop(fmt::format("built-in/boulder-{}", shape), std::move(rock.mesh), material, false);
  });
}

}  // namespace orogen::art
